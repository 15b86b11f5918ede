import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { init as initSolver } from 'limber/solver';
import { bindHumanoid } from 'limber/three';
import { Bone, Object3D, Quaternion, Vector3 } from 'three';
import * as s from './support.mjs';
import { assertBelow, assertNear, assertRefuses, limber, needsRigs } from './support.mjs';
import * as t from './three-characters.mjs';
import { at, degreesBetween, turnOf } from './three-characters.mjs';

const UP = new Vector3(0, 1, 0);

async function person(name = 'woman') {
  const { model, stage } = t.staged(await t.builtIn(name));
  const rig = bindHumanoid(limber, model);
  return { model, stage, rig, bones: t.bonesOf(rig, model) };
}

/** Feet, a hand and a look at once, over frames of the model's clip, wherever `place` puts its stage. */
function exercise(loaded, place, object = loaded.scene) {
  const { model, mixer, stage } = t.staged(loaded);
  const rig = bindHumanoid(limber, object);
  const bones = t.bonesOf(rig, model);
  // A model may rest in a pose of its own, so its face is found by a look along the axis that its hips face.
  const hips = at(bones.leftUpperLeg).sub(at(bones.rightUpperLeg)).normalize().round();
  const ahead = hips.clone().cross(UP);
  rig.lookAt(at(bones.head).addScaledVector(ahead, 1e6));
  const rested = turnOf(bones.head);
  rig.update();
  assertBelow(degreesBetween(turnOf(bones.head), rested), 15, 'the face at rest:');
  const gaze = t.facing(bones.head, ahead);
  // Some rigs hang their fingers from the forearm.
  const wrist = () =>
    bones.leftHand ? at(bones.leftHand) : at(bones.leftMiddleProximal ?? bones.leftLowerArm.children[0]);
  const lengthOf = (...names) =>
    names.slice(1).reduce((sum, name, i) => sum + at(bones[name]).distanceTo(at(bones[names[i]])), 0);
  place(stage);
  const leg = lengthOf('leftUpperLeg', 'leftLowerLeg', 'leftFoot');
  const arm = lengthOf('leftUpperArm', 'leftLowerArm') + wrist().distanceTo(at(bones.leftLowerArm));
  const floor = at(model);
  const ground = t.slope(0.2, -0.15, floor.y - 0.2 * floor.x + 0.15 * floor.z + 0.05 * leg);
  const towards = (x, y, z) =>
    stage.localToWorld(hips.clone().multiplyScalar(x).addScaledVector(ahead, z).setY(y)).sub(at(stage)).normalize();
  for (let frame = 0; frame < 12; frame++) {
    mixer.update(0.09);
    for (const clear of [() => rig.plantFeet(), () => rig.lookAt(), () => rig.reach('leftHand')]) clear();
    rig.update();
    const animated = t.localsOf(model);
    const feet = [bones.leftFoot, bones.rightFoot].map((foot) => ({ foot, was: at(foot) }));

    rig.plantFeet(() => ({ height: floor.y, normal: [0, 1, 0] }));
    rig.reach('leftHand', wrist());
    if (!bones.leftEye) rig.lookAt(at(bones.head).addScaledVector(gaze(), 3 * leg));
    assert.ok(rig.update().every(({ reached }) => reached));
    assertNear(t.localsOf(model), animated, 2e-5, 'targets where the animation has them:');

    const sight = at(bones.head).addScaledVector(towards(Math.sin(frame), 0.3 * Math.cos(frame), 1), 4 * leg);
    rig.plantFeet(ground);
    rig.lookAt(sight);
    rig.update();
    const grip = at(bones.leftUpperArm).addScaledVector(towards(0.6, 0.4 * Math.sin(frame) - 0.2, 1), 0.7 * arm);
    rig.reach('leftHand', grip);
    const results = rig.update();
    assert.deepEqual(
      results.map(({ goal, status }) => `${goal} ${status}`),
      ['look', 'leftHand', 'leftFoot', 'rightFoot'].map((goal) => `${goal} reached`),
    );
    assertBelow(wrist().distanceTo(grip), 1e-3 * arm, 'hand:');
    assertBelow(degreesBetween(gaze(), sight.sub(at(bones.head))), 0.2, 'look:');
    for (const { foot, was } of feet) {
      const wanted = was.clone().setY(was.y - floor.y + ground(was.x, was.z).height);
      assertBelow(at(foot).distanceTo(wanted), 1e-3 * leg, 'foot:');
    }
  }
  rig.dispose();
}

const PLACES = {
  'at the origin': () => {},
  'moved far, turned and scaled': (stage) => {
    stage.position.set(5000, 30, -2000);
    stage.rotation.y = 2;
    stage.scale.setScalar(0.37);
  },
  'mirrored and stretched': (stage) => {
    stage.rotation.y = -0.6;
    stage.scale.set(-1, 1.2, 1);
  },
};

describe('feet, a hand and a look are met, and change nothing where the animation meets them', () => {
  for (const [where, place] of Object.entries(PLACES)) {
    test(`the built-in people, ${where}`, async () => {
      for (const name of ['mannequin', 'child']) exercise(await t.builtIn(name), place);
    });
  }
  const files = ['CesiumMan', 'Knight', 'RobotExpressive', 'PalmKnight', 'George', 'Astronaut.draco'];
  for (const file of files) {
    test(file, needsRigs, async () =>
      exercise(await t.shared(`gltf/${file}.glb`), PLACES['moved far, turned and scaled']),
    );
  }
  for (const file of ['cool_loops', 'cryptovoxels', 'debug_robot']) {
    test(`${file}, by three-vrm's normalized and raw bones`, needsRigs, async () => {
      for (const autoUpdateHumanBones of [true, false]) {
        const loaded = await t.sharedVrm(`vrm/${file}.vrm`, { autoUpdateHumanBones });
        const { vrm } = loaded.userData;
        exercise(loaded, PLACES['moved far, turned and scaled'], vrm);

        const rig = bindHumanoid(limber, loaded);
        const [shoulder, hand] = ['leftUpperArm', 'leftHand'].map((name) => vrm.humanoid.getRawBoneNode(name));
        const grip = at(hand).lerp(at(shoulder), 0.3);
        rig.reach('leftHand', grip);
        rig.update();
        assertBelow(at(hand).distanceTo(grip), 1e-4, 'before vrm.update():');
        vrm.update(0.016);
        assertBelow(at(hand).distanceTo(grip), 1e-4, 'after it:');
      }
    });
  }
});

test('a model, its mesh and its root bone are all bound alike, even in mid-stride', async () => {
  const { scene: model } = await t.builtIn('man');
  const [head, hips] = ['head', 'hips'].map((name) => model.getObjectByName(name));
  const gaze = t.facing(head, new Vector3(0, 0, 1));
  head.rotation.y = 0.6;
  model.getObjectByName('leftUpperLeg').rotation.x = -1;
  for (const object of [model, model.getObjectByProperty('isSkinnedMesh', true), hips]) {
    const rig = bindHumanoid(limber, object);
    rig.lookAt([-1, 1.5, 2]);
    rig.update();
    assertBelow(degreesBetween(gaze(), new Vector3(-1, 1.5, 2).sub(at(head))), 0.1);
    rig.dispose();
  }
});

test('soles lie on a slope, and knees bend forwards from a straight leg', async () => {
  const { rig, bones } = await person();
  const ground = t.slope(0.45, 0.2);
  const soles = [bones.leftFoot, bones.rightFoot].map((foot) => t.facing(foot, UP));
  const hips = at(bones.hips);
  rig.plantFeet(ground);
  rig.update();
  for (const sole of soles) assertBelow(degreesBetween(sole(), ground(0, 0).normal), 0.05);
  const right = at(bones.rightFoot);
  assertNear(at(bones.hips).y - hips.y, ground(right.x, right.z).height, 1e-5, 'the hips go with the lower foot:');
  const bulge = at(bones.leftLowerLeg).sub(at(bones.leftUpperLeg).lerp(at(bones.leftFoot), 0.5));
  assert.ok(bulge.z > 0.1 && Math.abs(bulge.x) < 0.01, `the knee is off by ${bulge.toArray()}`);
});

test('where a knee cannot fold enough for a step, the hips stay higher and the other leg straightens', async () => {
  const { rig, bones } = await person();
  for (const side of ['left', 'right']) {
    bones[`${side}UpperLeg`].rotation.x = -0.9;
    bones[`${side}LowerLeg`].rotation.x = 1.8;
  }
  const [hips, left, right] = [bones.hips, bones.leftFoot, bones.rightFoot].map(at);
  const step = at(bones.leftUpperLeg).y - left.y - 0.1;
  rig.plantFeet((x) => ({ height: x > 0 ? step : 0 }));
  assert.ok(rig.update().every(({ reached }) => reached));
  assertBelow(at(bones.leftFoot).distanceTo(left.setY(left.y + step)), 1e-3);
  assertBelow(at(bones.rightFoot).distanceTo(right), 1e-3);
  assert.ok(at(bones.hips).y > hips.y + 0.02);
});

test('with no mixer nothing builds up, and the bones come back exactly', async () => {
  const { rig, model, bones } = await person();
  bones.spine.rotation.x = 0.123456789;
  const rest = t.localsOf(model);
  const aim = (weight) => {
    rig.plantFeet(t.slope(0.3, 0, -0.1), { weight });
    rig.lookAt([2, 1, 1], { weight });
    rig.reach('rightHand', [-0.2, 1.3, 0.3], { weight });
    return rig.update();
  };
  assert.deepEqual(new Set(aim(0.5).map(({ status }) => status)), new Set(['blended']));
  const first = t.localsOf(model);
  for (let frame = 0; frame < 300; frame++) rig.update();
  assert.deepEqual(t.localsOf(model), first);
  aim(0);
  assert.deepEqual(t.localsOf(model), rest);
  aim(1);
  rig.dispose();
  assert.deepEqual(t.localsOf(model), rest);
  assertRefuses(() => rig.update(), 'disposed');
});

/** The most that any bone turns between steps, in degrees. Every pose must be within the limits. */
function largestStep({ rig, bones }, steps, set) {
  let largest = 0;
  let last;
  for (const share of s.range(0, 1, steps)) {
    set(share);
    rig.update();
    const turns = Object.values(bones).map(({ quaternion }) => quaternion.clone());
    if (last) largest = Math.max(largest, ...turns.map((turn, b) => degreesBetween(turn, last[b])));
    last = turns;
    for (const bone of Object.values(bones)) {
      const excess = s.limitExcess(rig.scene.joints[rig.jointOf(bone)], bone.quaternion.toArray(), s.X);
      assertBelow(excess, 0.5, `${bone.name} at ${share}:`);
    }
  }
  return largest;
}

test('weights fade, and targets go all round, with no jump and within the limits', async () => {
  const character = await person();
  const { rig, bones } = character;
  const fading = (weight) => {
    rig.lookAt([2, 2, 1], { weight });
    rig.reach('leftHand', [0.1, 1.6, 0.3], { weight });
  };
  assertBelow(largestStep(character, 50, fading), 3);
  const round = (share, radius) => [radius * Math.sin(2 * Math.PI * share), radius * Math.cos(2 * Math.PI * share)];
  rig.reach('leftHand', undefined);
  const circling = (share) => rig.lookAt([round(share, 2)[0], 1.8, round(share, 2)[1]]);
  assertBelow(largestStep(character, 360, circling), 3);
  rig.lookAt([0.3, 1.5, -2]);
  assert.equal(rig.update()[0].status, 'limited');

  rig.lookAt(undefined);
  const { x, y } = at(bones.leftUpperArm);
  const stirring = (share) => rig.reach('leftHand', [x + round(share, 0.35)[0], y + round(share, 0.35)[1], 0.15]);
  assertBelow(largestStep(character, 360, stirring), 5);
  rig.reach('leftHand', [x + 3, y, 1]);
  assert.equal(rig.update()[0].status, 'out-of-reach');
});

test('a look is shared from the spine to the eyes, and keeps the head level', async () => {
  const { rig, bones } = await person();
  const gazes = [bones.leftEye, bones.rightEye].map((eye) => t.facing(eye, new Vector3(0, 0, 1)));
  const ears = t.facing(bones.head, new Vector3(1, 0, 0));
  const target = new Vector3(1, 1.1, 0.4);
  rig.lookAt(target);
  rig.update();
  for (const name of ['spine', 'chest', 'neck', 'head', 'leftEye'])
    assert.ok(degreesBetween(bones[name].quaternion, new Quaternion()) > 1, name);
  [bones.leftEye, bones.rightEye].forEach((eye, e) =>
    assertBelow(degreesBetween(gazes[e](), target.clone().sub(at(eye))), 0.05),
  );
  assertBelow(Math.abs(ears().y), 0.03);
});

test('hands follow objects, even one that the other hand carries', async () => {
  const { rig, bones, stage } = await person();
  const [cup, staff] = [new Object3D(), new Object3D()];
  stage.add(cup);
  bones.rightHand.add(staff);
  cup.rotation.z = Math.PI / 2;
  rig.reach('rightHand', cup, { offset: new Vector3(0.05, 0, 0) });
  rig.reach('leftHand', staff, { offset: [0, 0.1, 0] });
  rig.plantFeet(t.slope(0.2, 0, -0.1));
  rig.lookAt(cup);
  for (const x of [-0.05, 0, 0.05]) {
    cup.position.set(x, 1, 0.25);
    rig.update();
    assertNear(at(bones.rightHand).toArray(), [x, 1.05, 0.25], 1e-4);
    assertBelow(at(bones.leftHand).distanceTo(staff.localToWorld(new Vector3(0, 0.1, 0))), 1e-4);
  }
});

test("its scene follows the bones, takes three's own values, and has the limits", async () => {
  const { rig, bones, stage } = await person();
  stage.position.set(1, 0, 2);
  const grip = new Vector3(1.2, 1.3, 2.15);
  rig.reach('leftHand', grip);
  rig.update();
  assertNear(rig.scene.worldPosition(bones.leftHand), grip.toArray(), 1e-4);
  const { limits } = rig.scene.joints[rig.jointOf(bones.leftLowerArm)];
  rig.scene.updateJoint(bones.leftLowerArm, { limits: { ...limits, min: [-100, 0, 0] } });
  const [{ status, limitingJoint }] = rig.update();
  assert.deepEqual([status, limitingJoint], ['limited', rig.jointOf(bones.leftLowerArm)]);
  rig.scene.setLocal(bones.head, { rotation: turnOf(bones.leftHand), translation: grip });
  assertNear(rig.scene.getLocal('head').translation, grip.toArray());
});

test('what is no humanoid, and bad values, are named, and change nothing', async () => {
  for (const name of ['quadruped', 'tentacle']) {
    const { scene } = await t.builtIn(name);
    assertRefuses(() => bindHumanoid(limber, scene), 'unsupported', /no humanoid/);
  }
  assertRefuses(() => bindHumanoid(limber, new Bone()), 'unsupported', /no humanoid/);
  assertRefuses(() => bindHumanoid(limber, {}), 'invalid-argument', /SkinnedMesh/);
  const { rig, model, bones, stage } = await person();
  const solver = await initSolver();
  assertRefuses(() => bindHumanoid(solver, model), 'invalid-argument', /limber\/solver/);
  assertRefuses(() => rig.reach('leftFoot', [0, 0, 0]), 'invalid-argument', /hand must be/);
  assertRefuses(() => rig.lookAt([0, NaN, 0]), 'invalid-argument', /target/);
  assertRefuses(() => rig.lookAt([0, 0, 1], { weight: 2 }), 'invalid-argument', /weight/);
  assert.equal(rig.update().length, 0);

  const rest = t.localsOf(model);
  rig.lookAt([1, 1, 1]);
  rig.plantFeet(() => ({ height: NaN }));
  assertRefuses(() => rig.update(), 'invalid-argument', /ground's height/);
  assert.deepEqual(t.localsOf(model), rest);
  rig.plantFeet(t.slope(0.2, 0));
  stage.scale.setScalar(0);
  rig.update();
  assert.deepEqual(t.localsOf(model), rest);
  bones.chest.position.y = NaN;
  assertRefuses(() => rig.update(), 'invalid-argument', /chest/);
});

test('animals are no humanoids', needsRigs, async () => {
  for (const file of ['Horse.glb', 'Fox.meshopt.glb', 'Spider.glb', 'Wasp.glb']) {
    const { scene } = await t.shared(`gltf/${file}`);
    assertRefuses(() => bindHumanoid(limber, scene), 'unsupported', /no humanoid/);
  }
});
