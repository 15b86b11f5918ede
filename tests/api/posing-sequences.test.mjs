// Seeded runs of the viewer's and the API's edits together. Whatever they leave must solve, save and open again.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LimberError } from 'limber';
import { pictureOf, tubeOf } from './binding-support.mjs';
import { avatarGltf, faceGltf } from './face-files.mjs';
import { ornateFbx } from './fbx-files.mjs';
import { loadRig, positionsOf, sizeOf } from './file-support.mjs';
import { walk } from './generated-rigs.mjs';
import { mediaPipeOf, openPoseOf } from './landmark-support.mjs';
import { rodBytes } from './prop-support.mjs';
import { alongBones, bvhOf, gltfOf } from './rig-files.mjs';
import { PLAIN, animal, person } from './rig-generator.mjs';
import {
  SOLVERS,
  add,
  assertBelow,
  assertNear,
  chainOf,
  distance,
  limber,
  needsRigs,
  seeded,
  times,
} from './support.mjs';
import { walkingBvh } from './walker.mjs';

const stroll = await limber.load(walkingBvh({ frames: 8 }).text);

const TOOLS = ['move', 'move', 'move', 'rotate', 'ik', 'look', 'place', 'draw', 'handle', 'body'];
/** The tools under which every pin but that of the dragged joint stays put. */
const HOLDING = ['move', 'rotate', 'ik', 'look', 'body'];

const runner = limber.figure('mannequin');
runner.applyPreset('Run');
const LANDMARKS = { mediapipe: mediaPipeOf(runner, 30), openpose: openPoseOf(runner, 30) };

function editsOf(scene, random) {
  const { pick, between } = random;
  const joint = () => Math.floor(between(0, scene.joints.length));
  const above = (j, bones) =>
    bones === 0 || scene.joints[j].parent < 0 ? j : above(scene.joints[j].parent, bones - 1);
  const near = (j) => add(scene.worldPosition(j), times(random.direction(), between(0, 0.5)));
  const handle = () => pick(scene.handles) ?? 0;

  function drag() {
    const tool = pick(TOOLS);
    const dragged = tool === 'body' ? part(pick(['hips', 'head', 'leftHand', 'rightFoot'])) : joint();
    const together = tool === 'move' ? pick([[], [], [joint(), ...scene.pins.slice(0, 1)]]) : [];
    const pins = scene.pins.filter((pin) => pin !== dragged && !together.includes(pin));
    const symmetry = between(0, 1) < 0.3;
    const isHeld = HOLDING.includes(tool) && !symmetry && scene.handles.every((id) => !scene.getHandle(id).enabled);
    scene.solve();
    const places = pins.map((pin) => scene.worldPosition(pin));
    const before = scene.export('scene');
    const gesture = scene.beginDrag(dragged, {
      tool,
      symmetry,
      together,
      plain: between(0, 1) < 0.2,
      handle: handle(),
      toViewer: pick([undefined, [0, 0, 1]]),
    });
    for (let move = 0; move < 3; move++) gesture.to(near(dragged));
    if (between(0, 1) < 0.2) {
      gesture.cancel();
      return assert.deepEqual(scene.export('scene'), before, `a cancelled ${tool} drag`);
    }
    gesture.end();
    if (!isHeld) return;
    pins.forEach((pin, i) =>
      assertBelow(distance(scene.worldPosition(pin), places[i]), 2e-3, `${tool} ${dragged}, pin ${pin}:`),
    );
  }

  function addHandle() {
    const end = joint();
    const solver = pick([...SOLVERS, 'aim']);
    const curve = () => ({ curve: [near(end), near(end)], fitCurve: pick([true, false]) });
    const aim = solver === 'spline' ? curve() : { target: near(end) };
    scene.addHandle({ solver, root: above(end, pick([2, 2, 3])), end, enabled: pick([true, false]), ...aim });
  }

  const part = (name) => Math.max(scene.findJoint(name), 0);
  function addLegHandle() {
    const [root, end] = [part('leftUpperLeg'), part('leftFoot')];
    scene.addHandle({ solver: pick(SOLVERS), root, end, goal: pick(['position', 'both']), target: near(end) });
  }
  function mapHumanoid() {
    const chosen = (name) => pick([part(name), part(name), part(name), joint()]);
    scene.mapHumanoid({
      hips: chosen('hips'),
      head: chosen('head'),
      hand: chosen('rightHand'),
      foot: chosen('leftFoot'),
    });
  }

  const clip = () => Math.floor(between(0, scene.clips.length));
  function keyLongTurn() {
    const turned = joint();
    scene.keyPose(0, { joints: [turned] });
    scene.keyPose(5, { joints: [turned], turn: { joint: turned, from: 0, axis: [0, 1, 0], degrees: 400 } });
  }
  const animating = [
    keyLongTurn,
    () => scene.holdJoint(part(pick(['leftFoot', 'rightHand'])), [1, 4], { ease: pick([0, 2]) }),
    () => (scene.bodyPlayback = pick([true, true, false])),
    () => (scene.activeClip = pick([scene.addClip(`Take ${scene.clips.length}`), scene.copyClip(clip())])),
    () => scene.removeClip(clip()),
    () => scene.moveKeys([0, 3], 1),
    () => scene.bakeKeyframes({ frameRange: pick(['all', [1, 3]]), simplify: pick([true, false]) }),
  ];

  function setMorph() {
    const { name, figure } = pick(scene.morphs);
    scene.setMorph(name, pick([0, 1, between(0, 1)]), scene.figures[figure].firstJoint);
  }
  const ofFaces = [
    ...Array(5).fill(setMorph),
    () => scene.gazeAt(near(joint()), joint()),
    () => scene.resetMorphs(joint()),
    async () => scene.figures.length < 3 && scene.add(await limber.load(faceGltf())),
  ];

  const reshape = () =>
    scene.setShape(pick([{ height: between(0.5, 2.5) }, { age: between(1, 30) }, { weight: between(0, 1) }]));

  return [
    ...(scene.morphs.length > 0 ? ofFaces : []),
    ...(scene.getShape() ? [reshape, reshape, reshape] : []),
    ...animating,
    addLegHandle,
    mapHumanoid,
    async function retarget() {
      const options = { figure: joint(), inPlace: pick([true, false]) };
      scene.activeClip = await scene.retarget(pick([stroll, stroll, scene]), options);
    },
    () => scene.updateJoint(part(pick(['leftFoot', 'leftLowerLeg'])), { humanoid: pick([undefined, 'leftHand']) }),
    ...Array(6).fill(drag),
    addHandle,
    addHandle,
    () => scene.updateHandle(handle(), { enabled: pick([true, false]) }),
    () => scene.handles.forEach((id) => scene.updateHandle(id, { enabled: false })),
    () => scene.keyHandle(handle(), pick([0, 5]), { target: near(joint()) }),
    () => scene.removeHandle(handle()),
    () => (scene.pins = [joint(), joint(), joint()]),
    () => scene.reach(joint(), near(joint()), pick([{}, { chainLength: 0 }, { solid: true, balance: true }])),
    () =>
      scene.poseBody(
        { head: near(part('head')), leftHand: near(part('leftHand')) },
        { continuous: pick([true, false]) },
      ),
    () => {
      const format = pick(Object.keys(LANDMARKS));
      scene.fitLandmarks(LANDMARKS[format], { format, figure: joint(), continuous: pick([true, false]) });
    },
    () => (scene[pick(['solid', 'balance'])] = pick([true, false])),
    () => between(0, 1) < 0.2 && scene.unmapHumanoid(),
    () => scene.addJoint(near(joint()), pick([joint(), joint(), undefined])),
    () => scene.removeJoint(joint()),
    () => scene.removeJoint(above(scene.getHandle(handle()).end, pick([0, 1, 2]))),
    () => scene.reparentJoint(pick([joint(), scene.getHandle(handle()).end]), pick([joint(), undefined])),
    () =>
      scene.updateJoint(joint(), {
        limits: pick([undefined, { min: [0, 0, 0], max: [0, 0, 0] }, { swing: 40, twist: [-9, 9] }]),
      }),
    () => scene.applyPreset(pick(limber.presets.body), joint()),
    () => scene.shapeHand('left', pick(limber.presets.hands)),
    () => scene.mirror(pick(['flip', 'leftToRight'])),
    () => scene.moveFigure({ translation: random.direction(), rotation: random.rotation(40) }, joint()),
    () => scene.dropToGround(joint()),
    () => (scene.floor = between(-0.3, 0.1)),
    () => scene.keyPose(pick([0, 5])),
    () => scene.setFrame(between(0, 5)),
    () => scene[pick(['setRestPose', 'assumeRestPose', 'applyPose'])](),
    () => (scene.dimensions = pick(['2D', '3D', '3D'])),
    () => scene.figures.length < 2 && scene.add(limber.figure(pick(['tentacle', 'mannequin']))),
  ];
}

function propEditsOf(scene, random) {
  const { pick, between } = random;
  const joint = () => Math.floor(between(0, scene.joints.length));
  const prop = () => pick(scene.props)?.id ?? 0;
  const hand = () => Math.max(scene.findJoint(pick(['leftHand', 'rightHand']), joint()), 0);
  async function takeProp() {
    const id = await scene.addProp(pick([...limber.props, rodBytes(), rodBytes()]));
    for (const holder of pick([[], [joint()], [hand(), hand()], [hand(), joint()]])) scene.hold(id, holder);
  }
  return [
    () => scene.bindMesh(tubeOf(0, 0.2, 0.5, 1, 2, 4), pick([{ figure: joint() }, { joint: joint() }])),
    takeProp,
    takeProp,
    () =>
      scene.moveProp(prop(), pick([{ translation: scene.worldPosition(joint()) }, { rotation: random.rotation() }])),
    () => scene.keyProp(prop(), pick([0, 5])),
    () => scene[pick(['release', 'removeProp'])](prop()),
    () => scene.holdHands(hand(), hand()),
  ];
}

async function assertExportsReopen(scene, where) {
  const places = positionsOf(scene);
  const tolerance = 2e-3 * sizeOf(places);
  const glb = await limber.load(scene.export('glb'));
  const settingsOf = ({ figures, solid, balance, joints, props, heldHands }) => [
    props.map(({ name, heldBy }) => [name, heldBy]),
    heldHands,
    figures.length,
    solid,
    balance,
    joints.map(({ humanoid }) => humanoid),
  ];
  assert.deepEqual(settingsOf(glb), settingsOf(scene), where);
  assertNear([glb.floor, ...positionsOf(glb).flat()], [scene.floor, ...places.flat()], tolerance, `${where}: GLB`);
  if (scene.morphs.length > 0 || scene.skinnedMeshes().some(({ uvs }) => uvs.length > 0)) {
    const sorted = (each) => each.skinnedPositions().sort();
    assertNear(sorted(glb), sorted(scene), tolerance, `${where}: the GLB's vertices`);
  }
  const bvh = await limber.load(scene.export('bvh', { motion: 'pose' }));
  const inBvh = positionsOf(bvh);
  for (const place of places.filter((_, j) => scene.joints[j].posable))
    assertBelow(Math.min(...inBvh.map((other) => distance(other, place))), tolerance, `${where}: BVH`);
  for (const each of [glb, bvh]) each.dispose();
}

const switchesOf = (scene) => [
  scene.solid,
  scene.balance,
  scene.bodyPlayback,
  scene.getShape(),
  scene.handles.map((id) => scene.getHandle(id).fitCurve),
];

async function run(first, seed, hasProps = false) {
  const random = seeded(seed);
  let scene = first;
  for (let step = 1; step <= 80; step++) {
    const isOfProps = hasProps && step % 6 === 1;
    const edit = isOfProps ? random.pick(propEditsOf(scene, random)) : random.pick(editsOf(scene, random));
    const where = `seed ${seed}, step ${step}, ${edit.name || edit}`;
    try {
      await edit();
    } catch (error) {
      if (!(error instanceof LimberError)) assert.fail(`${where}: ${error.message}`);
    }
    const solved = scene.clone();
    assert.doesNotThrow(() => solved.solve(), where);
    assert.ok(solved.worldMatrices().every(Number.isFinite), where);
    solved.dispose();
    if (step % 4 !== 0) continue;

    const saved = scene.export('scene');
    const reopened = await limber.load(saved);
    assert.ok(Buffer.from(saved).equals(reopened.export('scene')), `${where}: saving and opening changed the scene`);
    const keypoints = scene.toOpenPose({ width: 64, height: 64 }).people.flatMap(Object.values).flat();
    assert.ok(
      keypoints.every((value) => value >= 0 && value <= 64),
      `${where}: OpenPose`,
    );
    const sent = limber.fromLink(scene.toLink());
    assert.deepEqual([sent.pins, sent.handles.length], [scene.pins, scene.handles.length], where);
    assert.deepEqual(switchesOf(sent), switchesOf(scene), where);
    const builtIn = ({ props }) => props.filter(({ name }) => name !== 'rod').map(({ id, heldBy }) => [id, heldBy]);
    assert.deepEqual([builtIn(sent), sent.heldHands], [builtIn(scene), scene.heldHands], where);
    const setMorphs = ({ morphs }) => morphs.filter(({ weight }) => weight !== 0);
    assert.deepEqual(new Set(setMorphs(sent)), new Set(setMorphs(scene)), where);
    sent.dispose();
    scene.dispose();
    scene = reopened;
  }
  await assertExportsReopen(scene, `seed ${seed}`);
}

const STARTS = {
  mannequin: () => limber.figure('mannequin'),
  woman: () => limber.figure('woman'),
  puppet: () => limber.figure('puppet'),
  'drawn bones': () => limber.createScene({ joints: chainOf([0.3, 0.3, 0.3, 0.3, 0.3, 0.3]) }),
  'loose feet and a constraint': () => {
    const { bones } = person(1, {
      ...PLAIN,
      scheme: 'vroid',
      hasLooseFeet: true,
      hasFingers: false,
      extras: ['skirt'],
    });
    const constraint = { rotation: { source: bones.findIndex(({ part }) => part === 'leftUpperLeg'), weight: 0.5 } };
    const constrain = (json) => (json.nodes[bones.length - 2].extensions = { VRMC_node_constraint: { constraint } });
    return limber.load(gltfOf(bones, undefined, constrain));
  },
  'a capture with no rest pose': () => {
    const { bones } = person(1, { ...PLAIN, scheme: 'capture', armsDown: 0, hasFingers: false });
    return limber.load(bvhOf(bones, alongBones(bones, [1, 0, 0]), 8, walk(0)).text, { standing: true });
  },
  'an animal with loose feet': () => limber.load(gltfOf(animal(5, { isDinosaur: false, hasLooseFeet: true }).bones)),
  async 'a picture and a mesh, bound to a skeleton'() {
    const scene = limber.createScene({ joints: limber.figure('puppet').joints }, { dimensions: '2D' });
    const cross = pictureOf(16, 18, (x, y) => Math.abs(x - 8) < 2 || Math.abs(y - 7.5) < 1);
    await scene.bindImage(cross, { bounds: { min: [-0.8, 0], max: [0.8, 1.8] } });
    scene.bindMesh(tubeOf(0, 0.2, 1.3, 1.6, 1, 4), { joint: 'head' });
    return scene;
  },
  'a VRM with a face': () => limber.load(avatarGltf({ version: 1, usesBones: false })),
  'an FBX': () => limber.load(ornateFbx().binary()),
  'George.glb': () => loadRig('gltf/George.glb'),
  'CesiumMan.glb': () => loadRig('gltf/CesiumMan.glb'),
};

/** Saving and opening these takes time, as a mesh is made or written. Each start also has a run with props. */
const SEED_COUNTS = { woman: 0, 'a picture and a mesh, bound to a skeleton': 2 };

for (const [name, make] of Object.entries(STARTS)) {
  test(
    `${name}: after any edits, the scene solves, saves and opens again`,
    name.endsWith('.glb') ? needsRigs : {},
    async () => {
      for (let seed = 0; seed < Number(process.env.SEEDS ?? SEED_COUNTS[name] ?? 6); seed++)
        await run(await make(), seed);
      await run(await make(), Number(process.env.PROP_SEED ?? 7), true);
    },
  );
}
