// Characters in three.js for bindHumanoid(), and measures of them by three's own world matrices.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { AnimationMixer, Group, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { limber, rigsFolder } from './support.mjs';
import { glbInThree } from './three-support.mjs';

export const at = (object) => object.getWorldPosition(new Vector3());
export const turnOf = (object) => object.getWorldQuaternion(new Quaternion()).normalize();
export const degreesBetween = (a, b) => (a.angleTo(b) * 180) / Math.PI;

export const builtIn = (name) => glbInThree(limber.figure(name).export('glb'));
export const shared = (file) => glbInThree(readFileSync(join(rigsFolder, file)));

export function sharedVrm(file, options) {
  const loader = new GLTFLoader()
    .register(() => ({ name: 'no images', loadTexture: () => Promise.resolve(null) }))
    .register((parser) => new VRMLoaderPlugin(parser, options));
  return loader.parseAsync(Uint8Array.from(readFileSync(join(rigsFolder, file))).buffer, '');
}

/** A model in a group of its own, with the clip that `pattern` names ready to play. */
export function staged({ scene: model, animations }, pattern = /walk/i) {
  const mixer = new AnimationMixer(model);
  const clip = animations.find(({ name }) => pattern.test(name)) ?? animations[0];
  if (clip) mixer.clipAction(clip).play();
  return { model, mixer, stage: new Group().add(model) };
}

/** Gives a binding's bone by its humanoid name. */
export function bonesOf(rig, root) {
  const bones = {};
  root.traverse((object) => {
    const name = rig.scene.joints[rig.jointOf(object)]?.humanoid;
    if (name) bones[name] = object;
  });
  return bones;
}

/** Every local value under an object. */
export function localsOf(root) {
  const numbers = [];
  root.traverse(({ position, quaternion }) => numbers.push(...position.toArray(), ...quaternion.toArray()));
  return numbers;
}

/** A function that gives the world direction in which a bone faces, given that it faces `ahead` now. */
export function facing(bone, ahead) {
  const local = bone.worldToLocal(at(bone).add(ahead));
  return () => bone.localToWorld(local.clone()).sub(at(bone)).normalize();
}

export function slope(byX, byZ, height = 0) {
  const normal = new Vector3(-byX, 1, -byZ).normalize();
  return (x, z) => ({ height: height + byX * x + byZ * z, normal });
}
