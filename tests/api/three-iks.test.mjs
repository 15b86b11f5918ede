// `iks` beside three.js's own CCDIKSolver, each on its own copy of one leg.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bindThree } from 'limber/three';
import { Bone, Group, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { CCDIKSolver } from 'three/addons/animation/CCDIKSolver.js';
import { assertBelow, assertNear, distance, limber } from './support.mjs';

const [THIGH, KNEE, ANKLE, TOE, NEAR, FAR] = [1, 2, 3, 4, 5, 6];
const links = (...indices) => indices.map((index) => ({ index }));
const legIk = (more) => ({ target: NEAR, effector: ANKLE, links: links(KNEE, THIGH), iteration: 200, ...more });

/** Gives Limber's leg and three.js's. `makeIks` is called for each, and `place` with each one's two groups. */
function pair(makeIks, place = () => {}) {
  return [(mesh, iks) => bindThree(limber, mesh, { iks }), (mesh, iks) => new CCDIKSolver(mesh, iks)].map((bind) => {
    const bones = Array.from({ length: 7 }, () => new Bone());
    bones[0].add(bones[THIGH].add(bones[KNEE].add(bones[ANKLE].add(bones[TOE]))), bones[NEAR], bones[FAR]);
    bones[KNEE].position.y = bones[ANKLE].position.y = -1;
    bones[KNEE].rotation.x = 0.3;
    bones[TOE].position.z = 0.3;
    bones[NEAR].position.set(0.4, -1.4, 0.3);
    bones[FAR].position.set(-0.6, -1.2, 1.1);
    const mesh = new SkinnedMesh().add(bones[0]);
    mesh.bind(new Skeleton(bones));
    const inner = new Group().add(mesh);
    const outer = new Group().add(inner);
    place(outer, inner);
    const iks = makeIks();
    const solver = bind(mesh, iks);
    const update = () => (outer.updateMatrixWorld(true), solver.update());
    update();
    return { bones, iks, update, at: (bone) => bones[bone].getWorldPosition(new Vector3()).toArray() };
  });
}

test('a toe that cannot reach does not pull its leg, in either order', () => {
  const toeIk = () => ({ target: FAR, effector: TOE, links: links(ANKLE), iteration: 20 });
  for (const order of [() => [legIk(), toeIk()], () => [toeIk(), legIk()]]) {
    const [ours, theirs] = pair(order);
    theirs.update();
    assertNear(ours.at(ANKLE), ours.at(NEAR), 1e-3);
    assertNear(ours.at(TOE), theirs.at(TOE), 2e-3);
  }
});

test('of entries that turn the same bones, the last wins; but both are met where they can be', () => {
  for (const { at } of pair(() => [legIk(), legIk({ target: FAR })])) assertBelow(distance(at(ANKLE), at(FAR)), 0.02);
  const [{ at, bones, update }] = pair(() => [
    legIk(),
    legIk({ target: FAR, effector: TOE, links: links(ANKLE, KNEE) }),
  ]);
  bones[FAR].position.copy(bones[NEAR].position).x += 0.3;
  update();
  assertNear([...at(ANKLE), ...at(TOE)], [...at(NEAR), ...at(FAR)], 1e-3);
});

test('a blendFactor above 1 is the whole solution', () => {
  for (const { at } of pair(() => [legIk({ blendFactor: 1.01 })])) assertNear(at(ANKLE), at(NEAR), 1e-3);
});

test('a turned group under an uneven scale', () => {
  const legs = pair(
    () => [legIk()],
    (outer, inner) => (outer.scale.set(1, 1.3, 1), inner.rotation.set(0.5, 0.3, 0.7)),
  );
  for (const { at } of legs) assertNear(at(ANKLE), at(NEAR), 1e-3);
});

test('targets, links and entries can be changed later', () => {
  for (const { at, iks, update } of pair(() => [legIk()])) {
    iks[0].target = FAR;
    update();
    assertNear(at(ANKLE), at(FAR), 1e-3);
    const knee = at(KNEE);
    Object.assign(iks[0], { target: NEAR }).links[1].enabled = false;
    update();
    assertNear(at(KNEE), knee, 1e-5);
    assert.ok(distance(at(ANKLE), at(FAR)) > 0.1);
    iks.splice(0, 1, legIk());
    update();
    assertNear(at(ANKLE), at(NEAR), 1e-3);
  }
});

test('an oblique limitation keeps its range', () => {
  const limitation = new Vector3(0.8, 0, 0.6);
  const range = { rotationMin: new Vector3(0, -1, -1), rotationMax: new Vector3(0.5, 1, 1) };
  const [ours, theirs] = pair(() => [legIk({ links: [{ index: KNEE, limitation, ...range }, { index: THIGH }] })]);
  for (const { bones } of [ours, theirs]) assertNear([bones[KNEE].rotation.x], [0.5], 3e-3);
  assertBelow(new Vector3().copy(ours.bones[KNEE].quaternion).cross(limitation).length(), 1e-4);
});
