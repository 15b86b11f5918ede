// Which bone is which: on generated rigs, on the odd ones that people have brought, and when pointed out by hand.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { loadRig, positionsOf, rigFiles } from './file-support.mjs';
import { faultsOf, openGenerated, walk } from './generated-rigs.mjs';
import { alongBones, boneList, bvhOf, gltfOf, jointsOf } from './rig-files.mjs';
import { PLAIN, animal, fourArmed, person } from './rig-generator.mjs';
import { IDENTITY, X, Y, about, assertNear, assertRefuses, limber, somePresets } from './support.mjs';
import { dot, needsRigs, seeded, subtract, unit } from './support.mjs';

const hasMap = ({ joints }) => joints.some(({ humanoid }) => humanoid);
const nameOf = (scene, part) => scene.joints.find(({ humanoid }) => humanoid === part)?.name;
const isUnsure = ({ warnings }) => warnings.some((warning) => /not sure which bones/.test(warning));
const bonesOf = (scene, bones) => scene.joints.map(({ node }) => bones[node]);

test('of 2,000 generated rigs, none gets a wrong map, and at least 98% of the people get one', async (t) => {
  let [people, mapped] = [0, 0];
  for (let seed = 0; seed < 2000; seed++) {
    const { scene, bones, isPerson, traits } = await openGenerated(seed);
    if (hasMap(scene)) assert.deepEqual(faultsOf(scene, bones), [], `seed ${seed}: ${JSON.stringify(traits)}`);
    people += isPerson;
    mapped += hasMap(scene);
    scene.dispose();
  }
  t.diagnostic(`${mapped} of ${people} people were mapped`);
  assert.ok(mapped >= 0.98 * people, `${mapped} of ${people}`);
});

describe('names', () => {
  test('MMD’s give the same map with two tails of hair as without', () => {
    for (const extras of [[], ['hair']]) {
      const { bones } = person(1, { ...PLAIN, scheme: 'mmd', extras });
      const scene = limber.createScene({ joints: jointsOf(bones) });
      assert.deepEqual(faultsOf(scene, bones), []);
      assert.deepEqual(
        ['leftUpperArm', 'leftHand', 'rightFoot'].map((part) => nameOf(scene, part)),
        ['左腕', '左手首', '右足首'],
      );
    }
  });

  test('of MMD’s two sets of legs, the one that moves the mesh is mapped', async () => {
    const { bones } = person(1, { ...PLAIN, scheme: 'mmd' });
    const copies = new Map();
    bones.forEach((bone, j) => {
      if (!/Leg|Foot|Toes/.test(bone.part)) return;
      copies.set(j, bones.push({ ...bone, name: `${bone.name}D`, parent: copies.get(bone.parent) ?? bone.parent }) - 1);
      bones[j] = { ...bone, part: undefined, isIdle: true };
    });
    const scene = await limber.load(gltfOf(bones));
    assert.equal(nameOf(scene, 'leftLowerLeg'), '左ひざD');
    assert.deepEqual(faultsOf(scene, bonesOf(scene, bones)), []);
  });

  test('a hand may be a fist, and an arm may have no collar bone', () => {
    const { bones } = person(2, { ...PLAIN, scheme: 'fists', hasCollars: false, hasFingers: false });
    const joints = jointsOf(bones).map((joint) => ({ ...joint, name: joint.name.toLowerCase() }));
    const scene = limber.createScene({ joints });
    assert.deepEqual(
      ['leftShoulder', 'leftUpperArm', 'leftHand'].map((part) => nameOf(scene, part)),
      [undefined, 'upperarm.l', 'fist.l'],
    );
  });

  test('a character’s own name, before a colon, says nothing of its bones', () => {
    const { bones } = person(2, { ...PLAIN, scheme: 'capture' });
    const joints = jointsOf(bones).map((joint) => ({ ...joint, name: `Wing_Sword:${joint.name}` }));
    assert.deepEqual(faultsOf(limber.createScene({ joints }), bones), []);
  });
});

describe('when it is not sure', () => {
  test('a squat figure is not taken for a person by its names alone', async () => {
    const { bones } = person(3, { ...PLAIN, scheme: 'mixamo', armsDown: 0 });
    const joints = jointsOf(bones).map((joint, j) =>
      bones[j].part?.endsWith('UpperLeg') ? { ...joint, rotation: about(X, -80) } : joint,
    );
    assert.ok(!hasMap(limber.createScene({ joints })));
  });

  /** As Rigify's deforming bones are exported: the limbs and the spine all hang from the root. */
  function flattened(isAll) {
    const { bones } = person(3, { ...PLAIN, scheme: 'rigify', hasRoot: true });
    return bones.map((bone, j) =>
      j > 0 && (isAll || /Shoulder|UpperArm|UpperLeg|hips/.test(bone.part)) ? { ...bone, parent: 0 } : bone,
    );
  }

  for (const isAll of [true, false]) {
    test(`bones that ${isAll ? 'all' : 'mostly'} hang from the root get no map, and a warning`, async () => {
      const scene = await limber.load(gltfOf(flattened(isAll)));
      assert.ok(!hasMap(scene) && isUnsure(scene));
      assert.ok(scene.joints.every(({ limits }) => !limits));
    });
  }

  const landmarksIn = (bones, side = 'left') =>
    Object.fromEntries(
      Object.entries({ hips: 'hips', head: 'head', hand: `${side}Hand`, foot: 'rightFoot' }).map(([key, part]) => [
        key,
        bones.findIndex((bone) => bone.part === part),
      ]),
    );

  test('four joints mend it, with limits and presets, and the warning goes', async () => {
    const made = fourArmed();
    const scene = await limber.load(gltfOf(made));
    assert.ok(!hasMap(scene) && isUnsure(scene));
    const bones = bonesOf(scene, made);
    scene.mapHumanoid(landmarksIn(bones));
    assert.deepEqual(faultsOf(scene, bones), []);
    assert.deepEqual(scene.warnings, []);
    assert.ok(scene.joints[scene.findJoint('leftLowerLeg')].limits);
    scene.applyPreset('Sit');
    for (const copy of [await limber.load(scene.export('scene')), limber.fromLink(scene.toLink())]) {
      assert.deepEqual(faultsOf(copy, bones), []);
      assertNear(copy.worldPosition('leftFoot'), scene.worldPosition('leftFoot'), 2e-3);
    }
  });

  test('pointing them out gives any generated person the right map, by either hand or a finger', async () => {
    for (let seed = 1; seed < 300; seed++) {
      const { scene, bones, isPerson } = await openGenerated(seed);
      if (!isPerson) continue;
      const landmarks = landmarksIn(bones, seed % 2 ? 'left' : 'right');
      const finger = scene.joints.findIndex(({ humanoid }) => humanoid === 'leftIndexIntermediate');
      scene.mapHumanoid(seed % 3 === 0 && finger >= 0 ? { ...landmarks, hand: finger } : landmarks);
      assert.deepEqual(faultsOf(scene, bones), [], `seed ${seed}`);
      scene.dispose();
    }
  });

  test('a new map takes the old one’s limits away', async () => {
    const made = fourArmed();
    const scene = await limber.load(gltfOf(made));
    const landmarks = landmarksIn(bonesOf(scene, made));
    scene.mapHumanoid({ ...landmarks, hand: scene.joints.findIndex(({ node }) => node === made.length - 1) });
    const otherElbow = scene.findJoint('leftLowerArm');
    scene.mapHumanoid(landmarks);
    assert.notEqual(scene.findJoint('leftLowerArm'), otherElbow);
    assert.equal(scene.joints[otherElbow].limits, undefined);
    scene.unmapHumanoid();
    assert.ok(!hasMap(scene) && scene.joints.every(({ limits }) => !limits));
  });

  test('joints that make no body are refused, and nothing changes', () => {
    const scene = limber.figure('mannequin');
    const before = scene.toLink();
    const landmarks = { hips: 'hips', head: 'head', hand: 'leftHand', foot: 'leftFoot' };
    assertRefuses(
      () => scene.mapHumanoid({ ...landmarks, foot: 'leftHand' }),
      'invalid-argument',
      /hand cannot be.*foot/,
    );
    assertRefuses(() => scene.mapHumanoid({ ...landmarks, head: 'spine' }), 'invalid-argument', /hand cannot be.*head/);
    assertRefuses(() => scene.mapHumanoid({ ...landmarks, foot: 'rightHand' }), 'invalid-argument', /No body has/);
    assertRefuses(() => scene.mapHumanoid({ ...landmarks, hips: undefined }), 'invalid-argument', /hips/);
    scene.mapHumanoid(landmarks);
    assert.deepEqual(limber.fromLink(before).joints, scene.joints);
  });
});

describe('a rest pose that is no pose', () => {
  const { bones, traits } = person(5, { ...PLAIN, scheme: 'capture', armsDown: 0 });
  const capture = (axis) => bvhOf(bones, alongBones(bones, axis), 120, walk(traits.armsDown, 0.035));
  const wayOf = (scene, from, to) => unit(subtract(scene.worldPosition(to), scene.worldPosition(from)));

  for (const [name, axis] of Object.entries({ X, Y })) {
    test(`along ${name}, it gets its map and a true T-pose, and keeps its rest pose`, async () => {
      const { text, order } = capture(axis);
      const scene = await limber.load(text, { standing: true });
      assert.deepEqual(
        faultsOf(
          scene,
          order.map((j) => bones[j]),
        ),
        [],
      );
      assert.deepEqual(scene.upright, IDENTITY);
      for (const [from, to, way] of [
        ['leftUpperArm', 'leftHand', X],
        ['rightHand', 'rightUpperArm', X],
        ['rightUpperArm', 'leftUpperArm', X],
        ['leftFoot', 'leftUpperLeg', Y],
        ['spine', 'head', Y],
      ])
        assertNear(wayOf(scene, from, to), way, 0.03, `${from} to ${to}`);
      assert.deepEqual(scene.getHumanoidPose().bones.hips, undefined);
      assert.ok(wayOf(scene, 'leftRingProximal', 'leftIndexProximal')[2] > 0.98, 'the palm is down');
      assert.ok(wayOf(scene, 'leftFoot', 'leftToes')[2] > 0.8);
      scene.assumeRestPose();
      assert.deepEqual(positionsOf(scene), positionsOf(await limber.load(text)));
    });
  }

  test('presets come out as on the same figure with an ordinary rest pose', async () => {
    const [odd, plain] = await Promise.all(
      [capture(X), bvhOf(bones, () => IDENTITY, 1)].map(({ text }) => limber.load(text)),
    );
    for (const preset of somePresets(2)) {
      for (const scene of [odd, plain]) scene.applyPreset(preset);
      for (const [from, to] of [
        ['leftUpperArm', 'leftLowerArm'],
        ['rightLowerArm', 'rightHand'],
        ['leftUpperLeg', 'leftLowerLeg'],
        ['rightLowerLeg', 'rightFoot'],
        ['hips', 'head'],
      ])
        assert.ok(dot(wayOf(odd, from, to), wayOf(plain, from, to)) > 0.98, `${preset}: ${from}`);
    }
  });

  test('a walker that is flipped at frame 100 stays on its path', async () => {
    const scene = await limber.load(capture(X).text);
    scene.activeClip = 0;
    scene.setFrame(100);
    const [hips, hand] = ['hips', 'leftHand'].map((joint) => scene.worldPosition(joint));
    assert.ok(hips[2] > 3);
    scene.mirror('flip');
    assertNear(scene.worldPosition('hips'), hips, 1e-3);
    assertNear(scene.worldPosition('rightHand'), [-hand[0], hand[1], hand[2]], 0.01);
  });

  test('a model that was exported on all fours is known by the pose that its skin was bound in', async () => {
    const turns = { hips: 90, leftUpperLeg: -90, rightUpperLeg: -90 };
    const { bones: made } = person(6, { ...PLAIN, scheme: 'unnamed' });
    const file = gltfOf(made, undefined, (json) =>
      made.forEach(({ part = '' }, j) => {
        if (part in turns) json.nodes[j].rotation = about(X, turns[part]);
        if (part.endsWith('UpperArm')) json.nodes[j].rotation = about(Y, part.startsWith('left') ? -90 : 90);
      }),
    );
    const scene = await limber.load(file);
    assert.deepEqual(faultsOf(scene, bonesOf(scene, made)), []);
    scene.applyPreset('Stand');
    assert.ok(wayOf(scene, 'leftFoot', 'head')[1] > 0.95);
  });

  test('an animal’s capture is still an animal’s', async () => {
    const { bones: dog } = animal(1, { scheme: 'human', isDinosaur: false, hasTail: true, hasLooseFeet: false });
    const scene = await limber.load(bvhOf(dog, alongBones(dog, X), 2).text);
    assert.ok(!hasMap(scene) && !isUnsure(scene));
  });
});

test('a blocky arm, built bent to the side, curls forward', async () => {
  const { bones, bone } = boneList();
  const hips = bone('Hips', -1, [0, 2, 0]);
  const chest = bone('Chest', hips, [0, 3.2, 0]);
  bone('Head', chest, [0, 4, 0], { tip: [0, 5, 0] });
  for (const [side, x] of [
    ['L', 1],
    ['R', -1],
  ]) {
    const limb = (parent, joints) =>
      joints.reduce((above, [name, across, y]) => bone(`${name}.${side}`, above, [x * across, y, 0]), parent);
    limb(chest, [
      ['UpperArm', 1, 3.76],
      ['LowerArm', 1.5, 3.03],
      ['Hand', 1.5, 2.27],
    ]);
    limb(hips, [
      ['UpperLeg', 0.5, 2],
      ['LowerLeg', 0.5, 1.1],
      ['Foot', 0.5, 0.2],
    ]);
  }
  const random = seeded(1);
  const scene = await limber.load(gltfOf(bones, () => random.rotation()));
  assert.ok(scene.reach('leftHand', [1.5, 3.03, 0.76], { point: 'head', chainLength: 1 }).distance < 0.01);
  const sideways = scene.reach('rightHand', [-0.74, 3.03, 0], { point: 'head', chainLength: 1 });
  assert.equal(sideways.status, 'limited');
});

describe('real rigs', needsRigs, () => {
  const LIMBS = 'UpperArm LowerArm Hand UpperLeg LowerLeg Foot'.split(' ');
  const CMU = 'LeftArm,LeftForeArm,LeftHand,LeftUpLeg,LeftLeg,LeftFoot';
  const SPACED = 'Left arm,Left elbow,Left wrist,Left leg,Left knee,Left ankle';
  const HANDLESS = 'UpperArm.L,LowerArm.L,,UpperLeg.L,LowerLeg.L,Foot.L';
  /** The left limbs of each shared humanoid. Every other shared rig has no map. */
  const LEFT_LIMBS = {
    'bvh/blender_spaces.bvh': SPACED,
    'bvh/cmu_12_01_walk.bvh': CMU,
    'bvh/makehuman_benchmark.bvh': 'upperarm01.L,lowerarm01.L,wrist.L,upperleg01.L,lowerleg01.L,foot.L',
    'bvh/mixed_orders.bvh': CMU,
    'bvh/rokoko_dance.bvh': CMU,
    'gltf/Astronaut.draco.glb': HANDLESS,
    'gltf/CesiumMan.glb': ',,,,,',
    'gltf/George.glb': HANDLESS,
    'gltf/KenneySoldier/character-soldier.glb': 'arm-left,,,leg-left,,',
    'gltf/Knight.glb': 'upperarm.l,lowerarm.l,hand.l,upperleg.l,lowerleg.l,foot.l',
    'gltf/PalmKnight.glb': 'UpperArm.L,LowerArm.L,Palm.L,UpperLeg.L,LowerLeg.L,Foot.L',
    'gltf/RobotExpressive.glb': HANDLESS,
    'vrm/cool_loops.vrm': CMU.replaceAll('Left', 'mixamorig:Left'),
    'vrm/cryptovoxels.vrm': SPACED,
    'vrm/debug_robot.vrm': 'upper_arm.L,lower_arm.L,hand.L,upper_leg.L,lower_leg.L,foot.L',
  };

  for (const path of rigFiles(/\.(glb|gltf|vrm|bvh)$/)) {
    test(`${path} has ${path in LEFT_LIMBS ? 'the right' : 'no'} map`, async () => {
      const scene = await loadRig(path);
      assert.ok(!isUnsure(scene));
      assert.equal(hasMap(scene), path in LEFT_LIMBS);
      if (!hasMap(scene)) return assert.ok(scene.joints.every(({ limits }) => !limits));
      assert.equal(LIMBS.map((part) => nameOf(scene, `left${part}`)).join(), LEFT_LIMBS[path]);
    });
  }

  test('thumbs have VRM 1.0’s names in a VRM 0.x, and are mapped where they hang from a forearm', async () => {
    const thumbs = ['Metacarpal', 'Proximal', 'Intermediate', 'Distal'].map((part) => `leftThumb${part}`);
    const vrm = await loadRig('vrm/cool_loops.vrm');
    assert.deepEqual(
      thumbs.map((part) => nameOf(vrm, part)?.at(-1)),
      ['1', '2', undefined, '3'],
    );
    const knight = await loadRig('gltf/PalmKnight.glb');
    assert.equal(knight.joints[knight.findJoint(thumbs[0])].parent, knight.findJoint('leftLowerArm'));
  });
});
