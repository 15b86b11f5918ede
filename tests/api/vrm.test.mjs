// VRM 1.0's node constraints, with three-vrm as the reference.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VRMAimConstraint, VRMNodeConstraintManager, VRMRollConstraint, VRMRotationConstraint } from '@pixiv/three-vrm';
import { Object3D, Vector3 } from 'three';
import { poseAtRandom, positionsOf, splitGlb } from './file-support.mjs';
import { gltfOf } from './rig-files.mjs';
import { person } from './rig-generator.mjs';
import { add, angleBetween, assertBelow, assertNear, dot, limber, seeded, slide, subtract, unit } from './support.mjs';

const constrain = (node, kind, settings) =>
  (node.extensions = { VRMC_node_constraint: { specVersion: '1.0', constraint: { [kind]: settings } } });

/** A person with a sleeve under the left collar bone, which aims at the elbow. `more` may add to the file. */
function avatar({ axesOf, more = () => {} } = {}) {
  const { bones } = person(1, {
    scheme: 'vroid',
    isCartoon: false,
    armsDown: 0,
    hasCollars: true,
    twists: 'none',
    hasLooseFeet: false,
    extras: ['hair'],
  });
  const at = (part) => bones.findIndex((bone) => bone.part === part);
  const shoulder = bones[at('leftUpperArm')].at;
  const sleeve = bones.push({ name: 'sleeve', parent: at('leftShoulder'), at: shoulder }) - 1;
  bones.push({ name: 'cuff', parent: sleeve, at: add(shoulder, [0.1, 0, 0]) });
  return gltfOf(bones, axesOf, (json) => {
    constrain(json.nodes[sleeve], 'aim', { source: at('leftLowerArm'), aimAxis: 'PositiveX' });
    more(json, at, sleeve);
  });
}

function assertFollowsArm(scene, what) {
  const way = (from, to) => unit(subtract(scene.worldPosition(to), scene.worldPosition(from)));
  assert.ok(way('leftUpperArm', 'leftLowerArm')[1] < -0.3, what);
  assert.ok(dot(way('sleeve', 'cuff'), way('leftUpperArm', 'leftLowerArm')) > 0.9999, what);
}

test('a sleeve follows the arm, whatever moves that, and wherever the scene goes', async () => {
  const target = [0.3, 0.95, 0.15];
  for (const move of [
    (scene) => scene.applyPreset('Stand'),
    (scene) => scene.reach('leftHand', target, { point: 'head' }),
    (scene) => slide(scene, 'leftHand', target),
    (scene) => scene.addHandle({ solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand', target }) + scene.solve(),
    (scene) => [scene.reach('rightHand', [-0.3, 0.95, 0.15], { point: 'head' }), scene.mirror('flip')],
    (scene) => [scene.applyPreset('Stand'), scene.setRestPose()],
  ]) {
    const scene = await limber.load(avatar());
    move(scene);
    const [linked, beside] = [limber.fromLink(scene.toLink()), limber.figure('tentacle')];
    assertFollowsArm(linked, `bare: ${move}`);
    assert.ok(linked.dress(await limber.load(avatar())));
    beside.add(scene);
    const reopened = await Promise.all(['scene', 'glb'].map((format) => limber.load(scene.export(format))));
    for (const copy of [scene, linked, beside, ...reopened]) assertFollowsArm(copy, String(move));
  }
});

test('aim, roll and rotation constraints, in chains and with weights, agree with three-vrm', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = seeded(seed);
    const file = avatar({
      axesOf: () => random.rotation(),
      more: (json, at, sleeve) => {
        const hair = json.nodes.flatMap(({ name = '' }, node) => (/Hair/.test(name) ? [node] : []));
        const weight = () => random.pick([undefined, 0.5, random.between(0, 1)]);
        const axis = () => random.pick(['X', 'Y', 'Z']);
        constrain(json.nodes[hair[0]], 'rotation', { source: hair[5], weight: weight() });
        constrain(json.nodes[hair[1]], 'aim', {
          source: sleeve + 1,
          aimAxis: random.pick(['Positive', 'Negative']) + axis(),
          weight: weight(),
        });
        constrain(json.nodes[hair[5]], 'roll', { source: at('leftHand'), rollAxis: axis(), weight: weight() });
      },
    });
    const { nodes } = JSON.parse(file);
    const objects = nodes.map(({ translation = [0, 0, 0], rotation = [0, 0, 0, 1] }) => {
      const object = new Object3D();
      object.position.fromArray(translation);
      object.quaternion.fromArray(rotation);
      return object;
    });
    const manager = new VRMNodeConstraintManager();
    nodes.forEach(({ children = [], extensions }, node) => {
      for (const child of children) objects[node].add(objects[child]);
      for (const [kind, { source, weight = 1, ...axes }] of Object.entries(
        extensions?.VRMC_node_constraint.constraint ?? {},
      )) {
        const Constraint = { aim: VRMAimConstraint, roll: VRMRollConstraint, rotation: VRMRotationConstraint }[kind];
        manager.addConstraint(Object.assign(new Constraint(objects[node], objects[source]), { weight }, axes));
      }
    });
    manager.setInitState();
    const scene = poseAtRandom(await limber.load(file), seed);
    assert.deepEqual(scene.warnings, []);
    scene.joints.forEach(
      ({ node }, j) => !nodes[node].extensions && objects[node].quaternion.fromArray(scene.getLocal(j).rotation),
    );
    manager.update();
    scene.joints.forEach(({ node, name }, j) => {
      assertBelow(angleBetween(scene.getLocal(j).rotation, objects[node].quaternion.toArray()), 0.05, name);
      assertNear(scene.worldPosition(j), objects[node].getWorldPosition(new Vector3()).toArray(), 1e-4, name);
    });
  }
});

test('a constrained node that is in no skin is a joint too, and a link that lacks it still dresses', async () => {
  const withBadge = (isConstrained) =>
    avatar({
      more: (json, at) => {
        const badge = { name: 'badge' };
        if (isConstrained) constrain(badge, 'rotation', { source: at('leftUpperArm') });
        json.nodes[at('hips')].children.unshift(json.nodes.push(badge) - 1);
      },
    });
  // Release 0.1 made no joint of such a node, as none is made here of one with no constraint.
  const old = await limber.load(withBadge(false));
  old.applyPreset('Stand');
  old.add(limber.figure('tentacle'));
  old.pins = [old.joints.length - 1];
  const linked = limber.fromLink(old.toLink());
  assert.ok(linked.dress(await limber.load(withBadge(true))));
  assertBelow(angleBetween(linked.getLocal('badge').rotation, linked.getLocal('leftUpperArm').rotation), 0.01);
  assert.deepEqual(linked.pins, [old.joints.length]);
  assertNear(positionsOf(linked).at(-1), positionsOf(old).at(-1), 1e-3);
  assert.ok(splitGlb(linked.export('glb')).json.nodes.some(({ name }) => name === 'badge'));
});

test('constraints that are broken, or go in a circle, are left out with a warning', async () => {
  const file = avatar({
    more: (json, at) => {
      constrain(json.nodes[at('neck')], 'rotation', { source: at('head') });
      constrain(json.nodes[at('head')], 'rotation', { source: at('neck') });
      constrain(json.nodes[at('leftFoot')], 'roll', { source: 1e6, rollAxis: 'X' });
      constrain(json.nodes[at('rightFoot')], 'aim', { source: 0, aimAxis: 'Up' });
    },
  });
  const scene = await limber.load(file);
  assert.match(scene.warnings.join(), /4 of the model's node constraints are ignored/);
  scene.applyPreset('Stand');
  assertFollowsArm(scene);
});
