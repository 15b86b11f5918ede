// What was exported opens as it looked: every preset, on every humanoid, in GLB and in BVH.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boundsOf, loadRig, positionsOf, rigFiles, sizeOf, withoutExtras } from './file-support.mjs';
import { angleBetween, assertBelow, assertNear, limber, needsRigs, subtract } from './support.mjs';
import { bvhInThree, glbInThree } from './three-support.mjs';

const mapOf = (scene) => scene.joints.flatMap(({ posable, humanoid }) => (posable ? [humanoid] : []));
const posablePlaces = (scene) => positionsOf(scene).filter((_, j) => scene.joints[j].posable);
const describeJoints = (scene) => scene.joints.map((joint) => ({ ...joint, node: undefined }));

function restOf(scene, read = posablePlaces) {
  const copy = scene.clone();
  copy.assumeRestPose();
  const places = read(copy);
  copy.dispose();
  return places;
}

const fromFirst = (places) => places.map((place) => subtract(place, places[0]));
const assertSameWayUp = (a, b, what) => assertBelow(angleBetween(a.upright, b.upright), 0.01, `${what}: upright`);

async function assertGlbTrip(scene, tolerance, what) {
  const glb = scene.export('glb');
  const again = await limber.load(glb);
  assert.deepEqual(again.warnings, scene.warnings, what);
  assertNear(positionsOf(again).flat(), positionsOf(scene).flat(), tolerance, what);
  assertNear(
    boundsOf(again.skinnedPositions()).flat().filter(isFinite),
    boundsOf(scene.skinnedPositions()).flat().filter(isFinite),
    tolerance,
    what,
  );
  assertSameWayUp(again, scene, what);
  assertNear(again.floor, scene.floor, tolerance, `${what}: floor`);
  assert.deepEqual(describeJoints(again), describeJoints(scene), what);
  const inThree = (await glbInThree(glb)).positions();
  assertNear(
    again.joints.flatMap(({ node }) => inThree[node]),
    positionsOf(scene).flat(),
    tolerance,
    `${what} in three.js`,
  );
  again.dispose();
}

async function assertBvhTrip(scene, tolerance, what) {
  const bvh = scene.export('bvh');
  const again = await limber.load(bvh);
  // Several roots get one above them.
  const added = again.joints.length - mapOf(scene).length;
  assertNear(posablePlaces(again).slice(added).flat(), posablePlaces(scene).flat(), tolerance, what);
  assertSameWayUp(again, scene, what);
  assert.deepEqual(mapOf(again).slice(added), mapOf(scene), `${what}: map`);
  assertNear(fromFirst(restOf(again).slice(added)).flat(), fromFirst(restOf(scene)).flat(), tolerance, `${what}: rest`);
  const { names, positions } = bvhInThree(bvh);
  const inThree = positions(0);
  assertNear(
    again.joints.flatMap(({ name }) => inThree[names.indexOf(name)]),
    positionsOf(again).flat(),
    tolerance,
    `${what} in three.js`,
  );
  again.dispose();
}

async function assertEveryPreset(t, name, scene) {
  const tolerance = 1e-4 * sizeOf(positionsOf(scene));
  for (const [format, assertTrip] of Object.entries({ GLB: assertGlbTrip, BVH: assertBvhTrip })) {
    await t.test(`${name} as ${format}`, async () => {
      for (const preset of limber.presets.body) {
        scene.applyPreset(preset);
        await assertTrip(scene, tolerance, preset);
      }
    });
  }
}

test('every preset comes back on the built-in humanoids', async (t) => {
  for (const name of ['mannequin', 'puppet']) await assertEveryPreset(t, name, limber.figure(name));
});

test('every preset comes back on every real humanoid', needsRigs, async (t) => {
  for (const path of rigFiles(/\.(gltf|glb|vrm|bvh)$/)) {
    const scene = await loadRig(path);
    if (mapOf(scene).includes('hips')) await assertEveryPreset(t, path, scene);
    scene.dispose();
  }
});

/** Without `extras`, and perhaps as written by another program. */
async function assertBindPoseTells(scene, presets, generator) {
  const tolerance = 2e-4 * sizeOf(positionsOf(scene));
  const rest = restOf(scene);
  for (const preset of presets) {
    scene.applyPreset(preset);
    const again = await limber.load(withoutExtras(scene.export('glb'), generator));
    assertNear(posablePlaces(again).flat(), posablePlaces(scene).flat(), tolerance, preset);
    assertSameWayUp(again, scene, preset);
    assert.deepEqual(mapOf(again), mapOf(scene), preset);
    assertNear(restOf(again).flat(), rest.flat(), tolerance, `${preset}: rest`);
    again.dispose();
  }
}

test('without extras, the bind pose gives the rest pose and the map', async () => {
  await assertBindPoseTells(limber.figure('mannequin'), limber.presets.body);
  await assertBindPoseTells(limber.figure('mannequin'), ['Lie', 'Sit', 'Crouch', 'Kneel', 'Kick'], 'Another');
});

test('without extras, real humanoids keep their picture, their way up and their map', needsRigs, async (t) => {
  for (const path of rigFiles(/\.(gltf|glb|vrm|bvh)$/)) {
    const scene = await loadRig(path);
    if (!mapOf(scene).includes('hips')) continue;
    await t.test(path, () => assertBindPoseTells(scene, ['Lie', 'Sit', 'Crouch'], 'Another'));
    scene.dispose();
  }
});
