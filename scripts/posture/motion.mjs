// Real poses, put on the mannequin's skeleton, so that every actor has the same proportions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Quaternion, Vector3 } from 'three';

/** How often a pose of each file is drawn. Climbing and dance would otherwise outweigh what people mostly do. */
export const FITTED_TAKES = {
  'cmu_01_playground.bvh': 0.7,
  'cmu_02_everyday.bvh': 2.5,
  'cmu_03_terrain.bvh': 1.5,
  'cmu_05_modern_dance.bvh': 1,
  'cmu_salsa.bvh': 0.6,
  'cmu_martial_arts.bvh': 1.5,
  'mesh2motion_base.glb': 1,
  'mesh2motion_addon.glb': 1,
};
/** The model is judged on these, so it never sees them. */
export const HELD_OUT_TAKES = ['cmu_86_mixed.bvh', 'cmu_indian_dance.bvh'];
const POSES_OF_CLIP = 12;

/** @typedef {Record<string, number[]>} Turns as getHumanoidPose() gives them */

/**
 * Every frame of a capture but the first, which is a T-pose; or a few of each game clip.
 * @param {any} limber
 * @param {string} folder
 * @param {string} file
 * @returns {Promise<Turns[]>}
 */
export async function readPoses(limber, folder, file) {
  const scene = await limber.load(readFileSync(join(folder, file)));
  scene.floor = 0; // It would be worked out for every pose.
  const poses = [];
  for (let clip = 0; clip < scene.clips.length; clip++) {
    scene.activeClip = clip;
    const frames = Math.round(scene.clips[clip].duration * scene.fps);
    const count = file.endsWith('.bvh') ? frames : POSES_OF_CLIP;
    for (let i = 1; i <= count; i++) {
      scene.setFrame((i * frames) / count);
      poses.push(scene.getHumanoidPose().bones);
    }
  }
  scene.dispose();
  return poses;
}

/** @type {(turns: Turns) => Turns} */
export const mirrored = (turns) =>
  Object.fromEntries(
    Object.entries(turns).map(([bone, [x, y, z, w]]) => [
      bone.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left')),
      [x, -y, -z, w],
    ]),
  );

/** @typedef {Record<string, {at: Vector3, bearing: Quaternion, turn: Quaternion}>} Placed */

/**
 * Each bone of the mannequin in a pose, with its hips at the origin and its hip joints along X.
 * @param {{name: string, parent: number, translation: number[]}[]} joints the mannequin's
 * @param {Turns} turns
 * @returns {Placed}
 */
export function place(joints, turns) {
  /** @type {Placed} */
  const bones = {};
  for (const { name, parent, translation } of joints) {
    const turn = new Quaternion().fromArray(turns[name] ?? [0, 0, 0, 1]).normalize();
    if (parent < 0) {
      const left = new Vector3(1, 0, 0).applyQuaternion(turn);
      const unturn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.atan2(left.z, left.x));
      bones[name] = { at: new Vector3(), bearing: unturn.multiply(turn), turn };
    } else {
      const above = bones[joints[parent].name];
      const at = new Vector3().fromArray(translation).applyQuaternion(above.bearing).add(above.at);
      bones[name] = { at, bearing: above.bearing.clone().multiply(turn), turn };
    }
  }
  return bones;
}
