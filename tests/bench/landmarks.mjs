// Poses taken to landmarks and back: how far the eight bones of the limbs then point from where they did.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HELD_OUT_TAKES, readPoses } from '../../scripts/posture/motion.mjs';
import { loadRig } from '../api/file-support.mjs';
import {
  flatLimbErrors,
  limbDirections,
  limbErrors,
  mean,
  mediaPipeOf,
  openPoseOf,
  seenFrom,
} from '../api/landmark-support.mjs';
import { ORIGINAL_PRESETS, limber, needsRigs, rigsFolder } from '../api/support.mjs';
import { heading, report, short } from './report.mjs';

const SIDES = [0, 45, 90, 160, 240];
const RIGS = [
  'gltf/CesiumMan.glb',
  'gltf/Knight.glb',
  'gltf/PalmKnight.glb',
  'vrm/cool_loops.vrm',
  'bvh/rokoko_dance.bvh',
];
const motionFolder = join(rigsFolder, '../motion');

const source = limber.figure('mannequin');
const rigs = { mannequin: limber.figure('mannequin') };
for (const file of needsRigs.skip ? [] : RIGS)
  rigs[file.replace(/.*\/|\..*/g, '')] = await loadRig(file, { standing: true });

const sets = { presets: ORIGINAL_PRESETS.map((name) => () => source.applyPreset(name)) };
if (existsSync(motionFolder)) {
  const poses = (await Promise.all(HELD_OUT_TAKES.map((file) => readPoses(limber, motionFolder, file)))).flat();
  sets['real motion'] = poses.filter((_, i) => i % 40 === 0).map((bones) => () => source.setHumanoidPose({ bones }));
}

heading('Poses from landmarks', `the mannequin's, from ${SIDES.length} sides, on ${Object.keys(rigs).length} rigs`);
for (const [set, poses] of Object.entries(sets)) {
  for (const [format, landmarksOf] of Object.entries({ mediapipe: mediaPipeOf, openpose: openPoseOf })) {
    const marks = Object.keys(rigs).map(() => ({ inSpace: [], inPlane: [], times: [] }));
    const withNoDepth = [];
    for (const strike of poses) {
      strike();
      for (const degrees of SIDES) {
        const points = landmarksOf(source, degrees);
        const wanted = limbDirections(source).map((direction) => seenFrom(degrees, direction));
        withNoDepth.push(...wanted.map(([, , z]) => (Math.asin(Math.min(Math.abs(z), 1)) * 180) / Math.PI));
        Object.values(rigs).forEach((scene, r) => {
          const start = performance.now();
          scene.fitLandmarks(points, { format });
          marks[r].times.push(performance.now() - start);
          marks[r].inSpace.push(...limbErrors(scene, wanted));
          marks[r].inPlane.push(...flatLimbErrors(scene, wanted));
        });
      }
    }
    const row = (measure, key, goal, more = '') => {
      const errors = marks.map((mark) => mean(mark[key]));
      const byRig = Object.keys(rigs).map((name, r) => `${name} ${short(errors[r])}`);
      report(`${set}, ${measure}`, mean(errors), '°', goal, `${byRig.join(', ')}${more}`);
    };
    const time = `; ${short(mean(marks[0].times))} ms on the mannequin`;
    if (format === 'mediapipe') {
      row('exact landmarks', 'inSpace', { most: 5 }, time);
    } else {
      row('OpenPose, in the picture', 'inPlane', {});
      row('OpenPose, in 3D', 'inSpace', {}, `; with no depth, ${short(mean(withNoDepth))}${time}`);
    }
  }
}
