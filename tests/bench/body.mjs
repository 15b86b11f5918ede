// How solid drags are, judged on the skinned mesh, and what a drag step and a poseBody() cost beside closed-chain-ik.
//   node tests/bench/body.mjs [drags for each figure]
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadRig } from '../api/file-support.mjs';
import { ORIGINAL_PRESETS, limber, rigsFolder } from '../api/support.mjs';
import { heading, report, short } from './report.mjs';
import { dragIntoBody } from './solid-drags.mjs';

const DRAGS = Number(process.argv[2] ?? 250);
const RIGS = existsSync(rigsFolder) ? ['vrm/cool_loops.vrm', 'vrm/cryptovoxels.vrm', 'gltf/CesiumMan.glb'] : [];
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const stepTimes = [];
for (const path of [undefined, ...RIGS]) {
  const runs = await dragIntoBody(path ? await loadRig(path) : limber.figure('mannequin'), DRAGS);
  heading(
    `Solid drags of ${path ?? 'the mannequin'}`,
    `${DRAGS} drags${RIGS.length > 0 ? '' : '; ../shared/rigs/ is not there'}`,
  );
  for (const [key, where] of [
    ['body', 'inside the body'],
    ['floor', 'under the floor'],
  ]) {
    const depths = runs.map((run) => run[key]);
    report(
      `deepest ${where}`,
      Math.max(...depths),
      ' cm',
      { most: 1 },
      `${depths.filter((depth) => depth > 1).length} over 1 cm`,
    );
  }
  if (!path) stepTimes.push(...runs.flatMap((run) => run.stepTimes));
}

/** From the head, hands and feet of each preset. */
function timePoseBody() {
  const scene = limber.figure('mannequin');
  const goals = ORIGINAL_PRESETS.map((preset) => {
    scene.applyPreset(preset);
    return Object.fromEntries(
      ['head', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot'].map((bone) => [bone, scene.worldPosition(bone)]),
    );
  });
  return Array.from({ length: 3000 }, (_, i) => {
    const start = performance.now();
    scene.poseBody(goals[i % goals.length]);
    return performance.now() - start;
  });
}

const args = [
  '--json',
  '--count',
  '300',
  '--timed',
  '300',
  '--rounds',
  '3',
  '--suites',
  'body',
  '--peers',
  'closed-chain',
];
const peer = JSON.parse(execFileSync(process.execPath, [fileURLToPath(new URL('run.mjs', import.meta.url)), ...args]));
heading("Speed beside closed-chain-ik's `body`, by median", `it takes ${short(peer.medianUs)} us`);
for (const [name, times] of [
  ['a drag step', stepTimes],
  ['poseBody', timePoseBody()],
]) {
  report(name, peer.medianUs / (1000 * median(times)), 'x', { least: 10 }, `${short(1000 * median(times))} us`);
}
