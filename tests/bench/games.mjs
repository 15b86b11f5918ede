// A crowd's feet, hands and looks, beside what three.js already spends on playing its clips.
import { getHeapSpaceStatistics } from 'node:v8';
import { init } from 'limber';
import { bindHumanoid } from 'limber/three';
import { AnimationClip, AnimationMixer, Euler, Quaternion, QuaternionKeyframeTrack, Scene, Vector3 } from 'three';
import { Object3D, VectorKeyframeTrack } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { median } from './judge.mjs';
import { heading, report, short } from './report.mjs';

const CHARACTERS = 200;
const limber = await init();
const figure = limber.figure('mannequin');
const { scene: mannequin } = await new GLTFLoader().parseAsync(figure.export('glb').buffer, '');

/** A walk on the spot with a track for every bone's rotation and the hips' position, as exporters write them. */
function walk() {
  const times = Array.from({ length: 31 }, (_, key) => key / 30);
  const anglesOf = (/** @type {string} */ name, /** @type {number} */ time) => {
    const side = name.startsWith('right') ? -1 : 1;
    const swing = side * Math.sin(2 * Math.PI * time);
    if (name.endsWith('UpperLeg')) return [-0.15 - 0.4 * swing, 0, 0];
    if (name.endsWith('LowerLeg')) return [0.4 + 0.3 * side * Math.cos(2 * Math.PI * time), 0, 0];
    if (name.endsWith('UpperArm')) return [0.3 * swing, 0, -1.3 * side];
    return [0, name.endsWith('LowerArm') ? -0.4 * side + 0.1 * swing : 0.03 * swing, 0];
  };
  const tracks = figure.joints.map(({ name }) => {
    const values = times.flatMap((time) => new Quaternion().setFromEuler(new Euler(...anglesOf(name, time))).toArray());
    return new QuaternionKeyframeTrack(`${name}.quaternion`, times, values);
  });
  const hips = times.flatMap((time) => [0, 0.95 + 0.015 * Math.cos(4 * Math.PI * time), 0]);
  return new AnimationClip('Walk', 1, [...tracks, new VectorKeyframeTrack('hips.position', times, hips)]);
}

const found = { height: 0.5, normal: new Vector3(0.5, 1, 0.5) };
/** @type {(x: number, z: number) => typeof found} */
function hills(x, z) {
  found.height = 0.4 * Math.sin(0.5 * x) + 0.3 * Math.sin(0.7 * z);
  found.normal.set(-0.2 * Math.cos(0.5 * x), 1, -0.21 * Math.cos(0.7 * z));
  return found;
}

const clip = walk();
const world = new Scene();
const crowd = Array.from({ length: CHARACTERS }, (_, i) => {
  const model = clone(mannequin);
  const [x, z] = [2 * (i % 20), 2 * Math.floor(i / 20)];
  model.position.set(x, hills(x, z).height, z);
  model.rotation.y = i;
  const rig = bindHumanoid(limber, model);
  const mixer = new AnimationMixer(model);
  mixer.clipAction(clip).play().time = i / CHARACTERS;
  const cup = new Object3D();
  model.localToWorld(cup.position.set(0.2 + 0.15 * Math.sin(i), 1.25, 0.3));
  world.add(model, cup);
  rig.plantFeet(hills);
  rig.reach('leftHand', cup);
  rig.lookAt(model.localToWorld(new Vector3(3 * Math.sin(2 * i), 1.6 + Math.cos(i), 2)));
  return { rig, mixer };
});

const young = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;
function updateAll() {
  for (let i = 0; i < CHARACTERS; i++) crowd[i].rig.update();
}

const frames = Array.from({ length: 600 }, () => {
  const start = performance.now();
  for (const { mixer } of crowd) mixer.update(1 / 60);
  const animated = performance.now();
  updateAll();
  const solved = performance.now();
  world.updateMatrixWorld();
  return { ours: solved - animated, theirs: animated - start + performance.now() - solved };
}).slice(300);
const [ours, theirs] = ['ours', 'theirs'].map((whose) => median(frames.map((frame) => frame[whose])));
const reached = crowd.flatMap(({ rig }) => rig.update().map((result) => result.reached));

/** Bytes that the young generation grows by in a frame's job. Reading the statistics makes it grow too. */
const growth = (/** @type {() => void} */ job) =>
  median(
    Array.from({ length: 51 }, () => {
      for (const { mixer } of crowd) mixer.update(1 / 60);
      const before = young();
      job();
      return young() - before;
    }),
  );

heading(`${CHARACTERS} characters in three.js`, 'two planted feet, a hand and a look each');
const times = `limber ${short(ours)} ms; three.js ${short(theirs)} ms`;
report("update(), beside three's mixer and matrices", ours / theirs, 'x', { most: 0.5 }, times);
report('goals reached', (100 * reached.filter(Boolean).length) / reached.length, '%', {});
report('allocated for each character', Math.max(growth(updateAll) - growth(() => {}), 0) / CHARACTERS, ' bytes', {
  most: 1,
});
