// VRM animations, with three-vrm-animation as the reference.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { VRMAnimationLoaderPlugin, createVRMAnimationClip } from '@pixiv/three-vrm-animation';
import { AnimationMixer, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { armGltf } from './file-support.mjs';
import { gltfOf, jointsOf } from './rig-files.mjs';
import { IDENTITY, add, angleBetween, assertBelow, assertNear, conjugate, limber, multiply } from './support.mjs';
import { seeded, times } from './support.mjs';
import { validationErrors } from './three-support.mjs';
import { walker } from './walker.mjs';

const FRAMES = 31;
const { bones, motion } = walker(2, { hasFingers: false });
const spine = bones.flatMap(({ name }, j) => (/^Spine/.test(name) ? [j] : []));
const names = bones.map(({ part }, j) => part ?? ['spine', 'chest', 'upperChest'][spine.indexOf(j)]);
const humanBones = Object.fromEntries(names.flatMap((name, node) => (name ? [[name, { node }]] : [])));
const axesBy = (seed) => {
  const random = seeded(seed);
  const axes = bones.map(() => random.rotation());
  return (j) => axes[j] ?? IDENTITY;
};

/** Only the map tells which node is which. It has no mesh, but a smile and a gaze. */
function vrma() {
  const axesOf = axesBy(1);
  return armGltf((json, accessor) => {
    for (const key of ['skins', 'meshes']) delete json[key];
    json.nodes = jointsOf(bones, axesOf).map(({ translation, rotation }, j) => {
      const children = bones.flatMap(({ parent }, child) => (parent === j ? [child] : []));
      return { name: `n${j}`, translation, rotation, ...(children.length > 0 && { children }) };
    });
    const [smile, gaze] = ['smile', 'gaze'].map((name) => json.nodes.push({ name }) - 1);
    json.scenes = [{ nodes: [0, smile, gaze] }];
    const frames = Array.from({ length: FRAMES }, (_, frame) => frame);
    const input = accessor(times(frames, 1 / 25), 'SCALAR');
    const [channels, samplers] = [[], []];
    const animate = (node, path, valueAt) => {
      const output = accessor(frames.flatMap(valueAt), path === 'rotation' ? 'VEC4' : 'VEC3');
      channels.push({ target: { node, path }, sampler: samplers.push({ input, output }) - 1 });
    };
    bones.forEach((bone, j) => {
      const local = (frame) =>
        multiply(conjugate(axesOf(bone.parent)), motion(frame, bone).turn ?? IDENTITY, axesOf(j));
      if (names[j]) animate(j, 'rotation', local);
    });
    animate(0, 'translation', (frame) => add(bones[0].at, motion(frame, bones[0]).shift));
    animate(smile, 'translation', (frame) => [frame / FRAMES, 0, 0]);
    animate(gaze, 'rotation', () => IDENTITY);
    json.animations = [{ channels, samplers }];
    json.extensionsUsed = ['VRMC_vrm_animation'];
    const face = { expressions: { preset: { happy: { node: smile } } }, lookAt: { node: gaze } };
    json.extensions = { VRMC_vrm_animation: { specVersion: '1.0', humanoid: { humanBones }, ...face } };
  });
}

/** The same build, smaller, and with other axes. */
function avatar() {
  const smaller = bones.map((bone) => ({ ...bone, at: times(bone.at, 0.8), tip: bone.tip && times(bone.tip, 0.8) }));
  return gltfOf(smaller, axesBy(2), (json) => {
    const meta = { name: 'Test', authors: ['Limber'], licenseUrl: 'https://vrm.dev/licenses/1.0/' };
    json.extensionsUsed = ['VRMC_vrm'];
    json.extensions = { VRMC_vrm: { specVersion: '1.0', meta, humanoid: { humanBones } } };
  });
}

test('a VRMA opens with its own map, says that its face is left out, and is saved and exported', async () => {
  const scene = await limber.load(vrma());
  for (const [name, { node }] of Object.entries(humanBones))
    assert.equal(scene.joints[scene.findJoint(name)].name, `n${node}`);
  assert.equal(scene.warnings.length, 1);
  assert.match(scene.warnings[0], /expressions and gaze/);
  assert.equal(scene.getKeys(0, 'smile', 'translation').times.length, 0);
  assert.deepEqual(await validationErrors(scene.export('glb')), []);
  for (const format of ['scene', 'glb']) {
    const again = await limber.load(scene.export(format));
    assert.deepEqual(again.getKeys(0, 'leftFoot', 'rotation'), scene.getKeys(0, 'leftFoot', 'rotation'));
  }
});

test('a VRM plays a VRMA as it does in three-vrm', async () => {
  const loader = new GLTFLoader()
    .register((parser) => new VRMLoaderPlugin(parser))
    .register((parser) => new VRMAnimationLoaderPlugin(parser));
  const { vrm } = (await loader.parseAsync(avatar(), '')).userData;
  const [animation] = (await loader.parseAsync(vrma(), '')).userData.vrmAnimations;
  const mixer = new AnimationMixer(vrm.scene);
  mixer.clipAction(createVRMAnimationClip(animation, Object.assign(vrm, { lookAt: undefined }))).play();

  const scene = await limber.load(avatar());
  scene.activeClip = await scene.retarget(await limber.load(vrma()), { lockFeet: false });
  for (let frame = 0; frame < FRAMES - 1; frame += 3) {
    mixer.setTime(frame / 25);
    vrm.humanoid.update();
    scene.setFrame((frame / 25) * scene.fps);
    for (const name of Object.keys(humanBones)) {
      const node = vrm.humanoid.getRawBoneNode(name);
      assertNear(
        scene.worldPosition(name),
        node.getWorldPosition(new Vector3()).toArray(),
        2e-3,
        `${name} at ${frame}`,
      );
      assertBelow(
        angleBetween(scene.getLocal(name).rotation, new Quaternion().copy(node.quaternion).toArray()),
        0.2,
        name,
      );
    }
  }
});
