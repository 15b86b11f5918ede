// What goes into an export: the choices, the scene's settings and credits, and the list of what is left out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnimationMixer, PropertyBinding, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { LEG_BVH, armGltf, joinGlb, loadRig, positionsOf, splitGlb, withoutExtras } from './file-support.mjs';
import { gltfOf } from './rig-files.mjs';
import { PLAIN, person } from './rig-generator.mjs';
import { X, about, assertNear, assertRefuses, chainOf, length, limber, needsRigs } from './support.mjs';
import { bvhInThree, glbInThree, validationErrors } from './three-support.mjs';

const textOf = (bytes) => Buffer.from(bytes).toString();
const framesOf = (bvh) => Number(/Frames: (\d+)/.exec(textOf(bvh))[1]);
const codesOf = (omissions) => omissions.map(({ code }) => code);
const surprisesOf = (scene, ...request) => codesOf(scene.exportOmissions(...request).filter((each) => !each.expected));

function offsetIn(bvh, name) {
  const lines = textOf(bvh).split(/\n\t*/);
  return lines[lines.indexOf(`JOINT ${name}`) + 2].split(' ').slice(1).map(Number);
}

/** The mannequin, waving, though its active clip goes from standing to running in 11 frames. */
function wavingOverClip() {
  const scene = limber.figure('mannequin');
  for (const [frame, preset] of ['Stand', 'Run'].entries()) {
    scene.applyPreset(preset);
    scene.keyPose(10 * frame);
  }
  scene.applyPreset('Wave');
  return scene;
}

test('a BVH holds the pose or the clip, as chosen, and says which it leaves out', async () => {
  const scene = wavingOverClip();
  const before = scene.export('scene');
  const posed = await limber.load(scene.export('bvh', { motion: 'pose' }));
  assertNear(posed.worldPosition('rightHand'), scene.worldPosition('rightHand'), 1e-4);
  const choices = [undefined, 'pose', 'clip', 0];
  assert.deepEqual(
    choices.map((motion) => framesOf(scene.export('bvh', { motion }))),
    [11, 1, 11, 11],
  );
  assert.deepEqual(surprisesOf(scene, 'bvh'), ['pose']);
  assert.deepEqual(codesOf(scene.exportOmissions('bvh', { motion: 'pose' })), ['clips', 'meshes', 'settings']);
  assert.deepEqual(scene.export('scene'), before);
  scene.setFrame(4);
  assert.deepEqual(surprisesOf(scene, 'bvh'), []);
  scene.activeClip = -1;
  scene.applyPreset('Wave');
  assert.deepEqual(surprisesOf(scene, 'bvh'), ['clips']);

  assertRefuses(() => scene.export('bvh', { motion: 1 }), 'invalid-argument', /clip/);
  assertRefuses(() => scene.export('bvh', { motion: 'all' }), 'invalid-argument', /motion/);
  assertRefuses(() => limber.figure('puppet').export('bvh', { motion: 'clip' }), 'invalid-argument', /no clip/);
});

test('handles, pins and further figures are listed where a format lacks them', () => {
  const scene = limber.figure('mannequin');
  assert.deepEqual(scene.exportOmissions('glb'), []);
  scene.pins = ['leftFoot'];
  const handle = scene.addHandle({ solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand', target: [0.3, 1, 0.2] });
  assert.deepEqual([codesOf(scene.exportOmissions('glb')), surprisesOf(scene, 'glb')], [['handles', 'pins'], []]);
  scene.keyHandle(handle, 5, { target: [0.3, 1.3, 0.2] });
  scene.add(limber.figure('puppet'));
  assert.deepEqual([surprisesOf(scene, 'glb'), surprisesOf(scene, 'bvh')], [['unbaked-handles'], ['figures']]);
  scene.bodyPlayback = true;
  assert.deepEqual(surprisesOf(scene, 'glb'), ['unbaked-handles', 'body-playback']);
  assert.deepEqual(surprisesOf(scene, 'bvh', { motion: 'pose' }), ['figures']);
  assert.deepEqual(scene.exportOmissions('scene'), []);
});

test('noise in a scale is not sliding, and a joint that does slide keeps its OFFSET', async () => {
  const extras = { 1: { name: 'thigh', scale: [0.99998, 1, 0.99994] }, 2: { name: 'shin' } };
  const scene = limber.createScene({ joints: chainOf([0.1, 0.4, 0.4], [0, -1, 0], extras) });
  scene.setLocal('shin', { rotation: about(X, 80) });
  const bent = scene.export('bvh');
  assertNear(offsetIn(bent, 'shin'), [0, -0.4, 0]);
  assert.equal(textOf(bent).match(/CHANNELS 6/g).length, 1);

  scene.setLocal('shin', { translation: [0.1, -0.5, 0] });
  const slid = scene.export('bvh');
  assertNear(offsetIn(slid, 'shin'), [0, -0.4, 0]);
  const { names, positions } = bvhInThree(slid);
  assertNear(positions(0)[names.indexOf('shin')], scene.worldPosition('shin'), 1e-4);
  for (const positionChannels of ['auto', 'add', 'replace'])
    assertNear(positionsOf(await limber.load(slid, { positionChannels })).flat(), positionsOf(scene).flat(), 1e-4);
});

test("Knight's walk has legs of their real lengths in BVH", needsRigs, async () => {
  const scene = await loadRig('gltf/Knight.glb');
  const motion = scene.clips.findIndex(({ name }) => name === 'Walking_A');
  const bvh = scene.export('bvh', { motion });
  for (const part of ['leftUpperLeg', 'leftLowerLeg', 'leftFoot', 'rightLowerLeg']) {
    const { name, translation } = scene.joints[scene.findJoint(part)];
    assertNear(length(offsetIn(bvh, name)), length(translation), 1e-4, name);
  }
  const again = await limber.load(bvh);
  [scene.activeClip, again.activeClip] = [motion, 0];
  for (const each of [scene, again]) each.setFrame(9);
  assertNear(again.worldPosition('leftFoot'), scene.worldPosition('leftFoot'), 1e-3);
});

test("with names: 'three', a BVH's tracks bind to the model in three.js", async () => {
  const scene = await limber.load(gltfOf(person(1, { ...PLAIN, scheme: 'mixamo' }).bones));
  const model = await glbInThree(scene.export('glb'));
  scene.applyPreset('Kick');
  const clipOf = (names) => new BVHLoader().parse(textOf(scene.export('bvh', { names }))).clip;
  const binds = ({ name }) => PropertyBinding.findNode(model.scene, PropertyBinding.parseTrackName(name).nodeName);
  assert.ok(
    !clipOf('own')
      .tracks.filter(({ name }) => name.startsWith('mixamorig:'))
      .some(binds),
  );
  assert.ok(!clipOf('own').tracks.every(binds));
  assert.ok(clipOf('three').tracks.every(binds));
  const mixer = new AnimationMixer(model.scene);
  mixer.clipAction(clipOf('three')).play();
  mixer.update(0);
  const inThree = scene.joints.flatMap(({ node }) => model.nodes[node].getWorldPosition(new Vector3()).toArray());
  assertNear(inThree, positionsOf(scene).flat(), 1e-4);
});

const LICENCE = 'https://vrm.dev/licenses/1.0/';

function loadVrm(version, author) {
  const { bones } = person(1, { ...PLAIN, scheme: 'vroid', armsDown: 0, hasFingers: false });
  const mapped = bones.flatMap(({ part }, node) => (part ? [{ bone: part, node }] : []));
  const humanBones = Object.fromEntries(mapped.map(({ bone, node }) => [bone, { node }]));
  const extensions = [
    { VRM: { meta: { author, otherLicenseUrl: LICENCE }, humanoid: { humanBones: mapped } } },
    { VRMC_vrm: { specVersion: '1.0', meta: { authors: [author], licenseUrl: LICENCE }, humanoid: { humanBones } } },
  ][version];
  const extensionsUsed = Object.keys(extensions);
  return limber.load(gltfOf(bones, undefined, (json) => Object.assign(json, { extensions, extensionsUsed })));
}

async function assertPlainWithCredits(scene, ...credits) {
  assert.deepEqual(surprisesOf(scene, 'glb'), ['vrm']);
  const glb = scene.export('glb');
  assert.deepEqual(await validationErrors(glb), []);
  const again = await limber.load(glb);
  assertNear(positionsOf(again).flat(), positionsOf(scene).flat());
  for (const { json } of [glb, again.export('glb')].map(splitGlb)) {
    assert.deepEqual([json.extensions, json.extensionsUsed], [undefined, undefined]);
    for (const credit of [...credits, LICENCE]) assert.ok(json.asset.copyright.includes(credit), json.asset.copyright);
  }
}

test('a VRM stays one only in its T-pose and alone, and always keeps its credits', async () => {
  for (const version of [0, 1]) {
    const scene = await loadVrm(version, 'Ada');
    assert.deepEqual(scene.exportOmissions('glb'), []);
    assert.match(JSON.stringify(splitGlb(scene.export('glb')).json.extensions), /^\{"VRM.*Ada/);
    const beside = limber.figure('mannequin');
    beside.add(scene);
    await assertPlainWithCredits(beside, 'Ada');
    scene.applyPreset('Sit');
    await assertPlainWithCredits(scene, 'Ada');
    scene.setRestPose();
    await assertPlainWithCredits(scene, 'Ada');
    scene.add(await loadVrm(1 - version, 'Grace'));
    await assertPlainWithCredits(scene, 'Ada', 'Grace');
  }
});

test('a GLB of several figures reopens as those figures, each with its own mesh and clips', async () => {
  const scene = limber.figure('mannequin');
  scene.add(await loadVrm(1, 'Ada'));
  scene.add(await limber.load(LEG_BVH));
  scene.applyPreset('Kick');
  scene.applyPreset('Sit', scene.figures[1].firstJoint);
  const rangesOf = ({ figures }) => figures.map(({ firstJoint, jointCount }) => [firstJoint, jointCount]);
  const again = await limber.load((await limber.load(scene.export('glb'))).export('glb'));
  assert.deepEqual([rangesOf(again), again.clips.length, again.warnings], [rangesOf(scene), 1, []]);
  for (const each of [scene, again]) {
    each.applyPreset('Wave', each.figures[1].firstJoint);
    each.activeClip = 0;
    each.setFrame(1);
  }
  assertNear(positionsOf(again).flat(), positionsOf(scene).flat(), 1e-4);
  assertNear(again.skinnedPositions(), scene.skinnedPositions(), 1e-4);
});

test("the floor and the body's switches survive in a GLB's extras, even if nothing is posed", async () => {
  for (const scene of [limber.figure('mannequin'), await limber.load(armGltf())]) {
    Object.assign(scene, { floor: -0.25, solid: false, balance: false, bodyPlayback: true });
    const glb = scene.export('glb');
    const [again, stripped] = [await limber.load(glb), await limber.load(withoutExtras(glb))];
    assert.deepEqual([again.floor, again.solid, again.balance, again.bodyPlayback], [-0.25, false, false, true]);
    assert.deepEqual([stripped.solid, stripped.balance, stripped.warnings], [true, true, []]);
  }
});

test('extras that are damaged, or that another program has outdated, give way to the nodes with a warning', async () => {
  const scene = limber.figure('mannequin');
  scene.applyPreset('Sit');
  for (const change of [
    (json) => (json.nodes[3].rotation = about(X, 20)),
    (json) => json.extras.limber.joints.pop(),
    (json) => (json.extras.limber.figures[0].endNode = 1e6),
    (json) => (json.extras.limber.version = 99),
    (json) => (json.extras.limber = 'mine'),
  ]) {
    const parts = splitGlb(scene.export('glb'));
    change(parts.json);
    const glb = joinGlb(parts);
    const again = await limber.load(glb);
    assert.match(again.warnings.join(), /no longer fit/, String(change));
    const inThree = (await glbInThree(glb)).positions();
    assertNear(
      positionsOf(again).flat(),
      again.joints.flatMap(({ node }) => inThree[node]),
    );
    assert.ok(again.findJoint('leftFoot') >= 0);
  }
});

test('a mesh that is all zeros opens with a warning', async () => {
  const zeroed = armGltf((json, accessor) => {
    json.meshes[0].primitives[0].attributes.POSITION = accessor(Array(9).fill(0), 'VEC3');
  });
  assert.match((await limber.load(zeroed)).warnings.join(), /all zeros/);
  assert.deepEqual((await limber.load(armGltf())).warnings, []);
});
