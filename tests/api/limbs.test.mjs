// Limbs of every build, under reach(), drags, handles and presets: with things hanging from them, of three bones, with
// loose feet, and on four legs.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { loadRig, positionsOf, sizeOf } from './file-support.mjs';
import { gltfOf } from './rig-files.mjs';
import { PLAIN, animal, person } from './rig-generator.mjs';
import { X, add, angleBetween, assertBelow, assertNear, distance, dot, limber } from './support.mjs';
import { needsRigs, seeded, slide, subtract, times, unit, worldRotation, poseOf } from './support.mjs';

async function open(bones, seed = 1) {
  const random = seeded(seed);
  return limber.load(gltfOf(bones, () => random.rotation()));
}
const turnOf = (scene, joint) =>
  angleBetween(scene.getLocal(joint).rotation, scene.joints[scene.findJoint(joint)].rotation);
const legLengthOf = (scene) => distance(scene.worldPosition('leftUpperLeg'), scene.worldPosition('leftFoot'));

test('a humanoid’s limb is the map’s, with a skirt on its thighs and sleeves on its forearms', async () => {
  for (const scheme of ['vroid', 'unnamed']) {
    const { bones } = person(1, {
      ...PLAIN,
      scheme,
      armsDown: 0,
      extras: ['skirt', 'sleeve'],
      isSkirtOnThighs: true,
    });
    const scene = await open(bones);
    for (const [end, top, shift] of [
      ['leftFoot', 'leftUpperLeg', [0.1, 0.35, 0.35]],
      ['rightHand', 'rightUpperArm', [0.4, -0.1, 0.3]],
    ]) {
      const target = add(scene.worldPosition(end), shift);
      for (const move of [(copy) => copy.reach(end, target, { point: 'head' }), (copy) => slide(copy, end, target)]) {
        const copy = scene.clone();
        move(copy);
        assertNear(copy.worldPosition(end), target, 1e-3, end);
        assert.ok(turnOf(copy, top) > 15);
      }
    }
  }
});

/** With the knee forward and the hock back. */
function threeBoned(given) {
  const { bones } = person(2, { ...PLAIN, scheme: 'capture', ...given });
  const made = [];
  const places = bones.map(({ part = '', name, parent, at, ...rest }, j) => {
    const isShin = part.endsWith('LowerLeg');
    const moved = (share, z) => [at[0], bones[parent].at[1] * share, z];
    const above = parent < 0 ? -1 : made.findIndex(({ from }) => from === parent);
    const mid = isShin && made.push({ name: name.replace('Lower', 'Mid'), parent: above, at: moved(0.68, 0.2) }) - 1;
    return made.push({
      ...rest,
      part,
      name,
      from: j,
      parent: isShin ? mid : above,
      at: isShin ? moved(0.38, -0.15) : at,
    });
  });
  return made.slice(0, places.at(-1));
}

const BUILDS = [
  ['loose feet', () => open(person(2, { ...PLAIN, scheme: 'vroid', hasLooseFeet: true }).bones)],
  ['legs of three bones', () => open(threeBoned())],
  ['legs of three bones and loose feet', () => open(threeBoned({ hasLooseFeet: true }))],
  ...['George', 'PalmKnight', 'RobotExpressive'].map((name) => [
    `${name}.glb`,
    () => loadRig(`gltf/${name}.glb`),
    needsRigs,
  ]),
];

for (const [build, load, options = {}] of BUILDS) {
  describe(build, options, () => {
    /** A target for the left foot, and a check that the foot is still on its shin. */
    async function setUp() {
      const scene = await load();
      const leg = legLengthOf(scene);
      const shin = (of, side) => distance(of.worldPosition(`${side}LowerLeg`), of.worldPosition(`${side}Foot`));
      const lengths = ['left', 'right'].map((side) => shin(scene, side));
      const assertWhole = (of, what) =>
        assertNear(
          ['left', 'right'].map((side) => shin(of, side)),
          lengths,
          2e-3 * leg,
          what,
        );
      return { scene, leg, assertWhole, target: add(scene.worldPosition('leftFoot'), times([0.05, 0.3, 0.4], leg)) };
    }

    test('the whole leg lifts, by reach(), a drag and the IK tool', async () => {
      const { scene, leg, target, assertWhole } = await setUp();
      const step = 0.02 * leg;
      for (const move of [
        (copy) => copy.reach('leftFoot', target, { point: 'head' }),
        (copy) => slide(copy, 'leftFoot', target, { step }),
        (copy) => slide(copy, 'leftFoot', target, { step, tool: 'ik' }),
      ]) {
        const copy = scene.clone();
        move(copy);
        assertNear(copy.worldPosition('leftFoot'), target, 2e-3 * leg, String(move));
        assert.ok(turnOf(copy, 'leftUpperLeg') > 10);
        assertWhole(copy, String(move));
      }
    });

    for (const solver of ['twoBone', 'singleChain', 'ccd', 'fabrik', 'multiChain']) {
      test(`a ${solver} handle moves the foot, holds it under the hips, and is saved, linked and flipped`, async () => {
        const { scene, leg, target, assertWhole } = await setUp();
        scene.addHandle({ solver, root: 'leftUpperLeg', end: 'leftFoot', target });
        assert.ok(scene.solve()[0].reached);
        slide(scene, 'hips', add(scene.worldPosition('hips'), times([0, -0.05, 0.05], leg)), { step: 0.01 * leg });
        for (const copy of [scene, await limber.load(scene.export('scene')), limber.fromLink(scene.toLink())]) {
          copy.solve();
          assertNear(copy.worldPosition('leftFoot'), target, 3e-3 * leg);
          assertWhole(copy);
        }
        scene.mirror('flip');
        assert.ok(scene.solve()[0].reached);
        assert.ok(scene.worldPosition('rightFoot')[1] > target[1] - 0.1 * leg);
      });
    }

    test('a two-bone handle draws the foot up as far as reach() does', async () => {
      const { scene, leg } = await setUp();
      const target = add(scene.worldPosition('leftFoot'), times([0, 0.5, 0.1], leg));
      const { distance: least } = scene.clone().reach('leftFoot', target, { point: 'head' });
      scene.addHandle({ solver: 'twoBone', root: 'leftUpperLeg', end: 'leftFoot', target });
      assertBelow(scene.solve()[0].distance, least + 2e-3 * leg);
    });

    test('a handle turns the foot too, and bakes to keys that play alike', async () => {
      const { scene, leg, target, assertWhole } = await setUp();
      const facingOf = () => worldRotation(scene.joints, poseOf(scene), scene.findJoint('leftFoot'));
      const [start, orientation] = [scene.worldPosition('leftFoot'), facingOf()];
      const handle = scene.addHandle({
        solver: 'twoBone',
        root: 'leftUpperLeg',
        end: 'leftFoot',
        goal: 'both',
        orientation,
      });
      scene.keyHandle(handle, 0, { target: start });
      scene.keyHandle(handle, 10, { target: add(start, times(subtract(target, start), 0.5)) });
      scene.setFrame(10);
      const [foot, shown] = [scene.worldPosition('leftFoot'), facingOf()];
      assert.ok(distance(foot, start) > 0.2 * leg);
      assertBelow(angleBetween(shown, orientation), 1);
      await scene.bakeKeyframes();
      scene.removeHandle(handle);
      scene.setFrame(0);
      scene.setFrame(10);
      assertNear(scene.worldPosition('leftFoot'), foot, 5e-3 * leg);
      assertWhole(scene);
    });

    test('presets put the foot where they put the mannequin’s, and read back', async () => {
      const { scene, leg, assertWhole } = await setUp();
      const mannequin = limber.figure('mannequin');
      const spanOf = (of) => subtract(of.worldPosition('rightFoot'), of.worldPosition('rightUpperLeg'));
      for (const preset of ['Stand', 'Walk', 'Run', 'Sit', 'Kick']) {
        for (const figure of [scene, mannequin]) figure.applyPreset(preset);
        assert.ok(dot(unit(spanOf(scene)), unit(spanOf(mannequin))) > 0.95, preset);
        assertWhole(scene, preset);
        const copy = await load();
        copy.setHumanoidPose(scene.getHumanoidPose());
        assertNear(spanOf(copy), spanOf(scene), 0.02 * leg, preset);
      }
    });
  });
}

const generated = (seed, given) => async () => {
  const { bones } = animal(seed, { isDinosaur: false, ...given });
  const scene = await open(bones, seed);
  const where = (isIt) => scene.joints.flatMap(({ node }, j) => (isIt(bones[node]) ? [j] : []));
  const feet = where(({ isFoot }) => isFoot);
  const [hips] = where(({ isTrunk }) => isTrunk);
  return { scene, feet, trunk: [hips, hips + 1, hips + 3] };
};
const named = (load, feet, trunk) => async () => {
  const scene = await load();
  const where = (pattern) => scene.joints.flatMap(({ name }, j) => (pattern.test(name) ? [j] : []));
  return { scene, feet: where(feet), trunk: where(trunk) };
};
const ANIMALS = [
  ...[1, 2, 3].map((seed) => [`animal ${seed}`, generated(seed, { hasLooseFeet: false })]),
  ['an animal with no names', generated(4, { scheme: 'unnamed', hasLooseFeet: false })],
  ['an animal with loose feet', generated(5, { scheme: 'legs', hasLooseFeet: true })],
  ['one with loose feet and no names', generated(6, { scheme: 'unnamed', hasLooseFeet: true })],
  ['the quadruped', named(() => limber.figure('quadruped'), /Paw$/, /^(hips|spine|chest)$/)],
  ['Horse.glb', named(() => loadRig('gltf/Horse.glb'), /leg_foot/, /^(hips|spine_[1-4])$/), needsRigs],
  ['Fox.gltf', named(() => loadRig('gltf/Fox/Fox.gltf'), /Hand|Foot02/, /Hip|Spine/), needsRigs],
];

for (const [kind, load, options = {}] of ANIMALS) {
  describe(kind, options, () => {
    const heightOf = (scene, trunk) => scene.worldPosition(trunk[0])[1] - scene.floor;

    test('its feet stay planted when any joint of its trunk is dragged', async () => {
      const { scene, feet, trunk } = await load();
      assert.equal(feet.length, 4);
      const height = heightOf(scene, trunk);
      for (const joint of trunk) {
        const copy = scene.clone();
        const target = add(copy.worldPosition(joint), times([0.05, -0.2, 0.03], height));
        slide(copy, joint, target, { step: 0.01 * height });
        assertNear(copy.worldPosition(joint), target, 2e-3 * height, `joint ${joint}`);
        for (const foot of feet)
          assertNear(
            copy.worldPosition(foot),
            scene.worldPosition(foot),
            2e-3 * height,
            `foot ${foot} under joint ${joint}`,
          );
      }
    });

    test('lifted by its hips, it leaves the floor', async () => {
      const { scene, feet, trunk } = await load();
      const height = heightOf(scene, trunk);
      assert.ok(
        slide(scene, trunk[0], add(scene.worldPosition(trunk[0]), [0, height, 0]), { step: 0.02 * height }).reached,
      );
      for (const foot of feet) assert.ok(scene.worldPosition(foot)[1] - scene.floor > 0.5 * height);
    });

    test('each leg drags as a limb, and mirrors', async () => {
      const { scene, feet, trunk } = await load();
      const height = heightOf(scene, trunk);
      const size = sizeOf(positionsOf(scene));
      for (const foot of feet) {
        const copy = scene.clone();
        const target = add(copy.worldPosition(foot), times([0, 0.3, 0.15], height));
        slide(copy, foot, target, { step: 0.02 * height });
        assertNear(copy.worldPosition(foot), target, 2e-3 * height);
        for (const other of [...feet, ...trunk].filter((joint) => joint !== foot))
          assertNear(copy.worldPosition(other), scene.worldPosition(other), 1e-5 * size);
        const moved = positionsOf(copy).filter((at, j) => distance(at, scene.worldPosition(j)) > 0.01 * height);
        assert.ok(moved.length >= 2, 'the leg follows its foot');
        copy.mirror('flip');
        const reflected = subtract(target, times(X, 2 * target[0]));
        assertBelow(Math.min(...feet.map((other) => distance(copy.worldPosition(other), reflected))), 5e-3 * height);
      }
    });
  });
}
