// The share of a model's loading time that goes on working out its humanoid map.
//   node tests/bench/recognition.mjs
import { joinGlb, readRig, rigFiles, splitGlb } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';
import { heading, report, short } from './report.mjs';

const RUNS = 300;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The same file twice: with no map, and with the one that Limber finds, as a VRM has it. */
async function withAndWithoutMap(path) {
  const { json, binary } = splitGlb(readRig(path));
  const mapped = (humanBones) =>
    joinGlb({ json: { ...json, extensions: { VRMC_vrm: { humanoid: { humanBones } } } }, binary });
  const { joints } = await limber.load(mapped({}));
  const bones = joints.filter(({ humanoid }) => humanoid).map(({ humanoid, node }) => [humanoid, { node }]);
  return [mapped({}), mapped(Object.fromEntries(bones))];
}

heading('Recognition', 'as a share of loading');
for (const path of rigFiles(/(CesiumMan|Knight|George|RobotExpressive)\.glb$|(cool_loops|cryptovoxels)\.vrm$/)) {
  const files = await withAndWithoutMap(path);
  const times = [[], []];
  for (let run = 0; run < 2 * RUNS; run++) {
    const start = performance.now();
    const scene = await limber.load(files[run % 2]);
    times[run % 2].push(performance.now() - start);
    scene.dispose();
  }
  const [whole, without] = times.map(median);
  report(
    path.split('/').at(-1),
    (100 * (whole - without)) / whole,
    '%',
    { most: 10 },
    `${short(whole - without)} of ${short(whole)} ms`,
  );
}
