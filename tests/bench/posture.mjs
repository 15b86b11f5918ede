// How near poseBody() comes to poses that people really took, by ../shared/motion/judge.mjs, and how many of those
// poses the limits allow.
//   node tests/bench/posture.mjs [more BVH files]
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FITTED_TAKES, HELD_OUT_TAKES, place, readPoses } from '../../scripts/posture/motion.mjs';
import { limber, rigsFolder } from '../api/support.mjs';
import { heading, report, short } from './report.mjs';

const folder = join(rigsFolder, '../motion');
const TAKES = [...HELD_OUT_TAKES.map((file) => join(folder, file)), join(rigsFolder, 'bvh/cmu_12_01_walk.bvh')];
const GOALS = { five: 6.5, limbs: 4 };
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

heading(
  'Poses from a few points',
  existsSync(folder) ? 'on takes that the model was not fitted on' : 'skipped: ../shared/motion/ is not there',
);
if (existsSync(folder)) {
  const { TASKS, judge, readTake } = await import(pathToFileURL(join(folder, 'judge.mjs')).href);
  const takes = await Promise.all(
    [...TAKES, ...process.argv.slice(2)].map((path) => readTake(limber, readFileSync(path, 'utf8'), 200)),
  );
  for (const [task, most] of Object.entries(GOALS)) {
    const [marks, times] = [[], []];
    for (const take of takes) {
      const solve = (scene, goals, facing) => {
        const start = performance.now();
        scene.poseBody(goals, { facing, solid: false });
        times.push(performance.now() - start);
      };
      marks.push(await judge(limber, take, TASKS[task], solve));
    }
    const errors = marks.map((take) => mean(take.map(({ error }) => error)));
    const met = marks.map((take) => 100 * mean(take.map(({ miss }) => Number(miss <= 1))));
    const microseconds = 1000 * times.toSorted((a, b) => a - b)[times.length >> 1];
    report(`${task}: mean error`, mean(errors), ' cm', { most }, `by take: ${errors.map(short).join(', ')}`);
    report(
      `${task}: every goal within 1 cm`,
      mean(met),
      '%',
      { least: 97 },
      `by take: ${met.map(short).join(', ')}; median ${short(microseconds)} µs`,
    );
  }

  // Captures put a forearm's roll in the elbow, so angles cannot be compared. Places can.
  const mannequin = limber.figure('mannequin');
  const limbs = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot', 'Toes'];
  const bones = ['hips', 'head', ...limbs.flatMap((part) => [`left${part}`, `right${part}`])];
  const missOf = (pose) => {
    const placed = place(mannequin.joints, pose);
    const goals = Object.fromEntries(bones.map((bone) => [bone, placed[bone].at.toArray()]));
    return mannequin.poseBody(goals, { facing: [0, 0, 1], solid: false }).distance;
  };
  const files = [...Object.keys(FITTED_TAKES), ...HELD_OUT_TAKES];
  const poses = (await Promise.all(files.map((file) => readPoses(limber, folder, file)))).flat();
  const misses = poses.filter((_, i) => i % 5 === 0).map(missOf);
  const within = (metres) => 100 * mean(misses.map((miss) => Number(miss <= metres)));
  report(
    'poses that the limits allow, within 1 cm',
    within(0.01),
    '%',
    { least: 99 },
    `${misses.length} poses; ${short(within(0.03))}% within 3 cm`,
  );
}
