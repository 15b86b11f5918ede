// What was exported opens as it looked: presets, on every humanoid, in GLB and in BVH.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { joinGlb, loadRig, positionsOf, rigFiles, sizeOf, splitGlb, withoutExtras } from './file-support.mjs';
import { angleBetween, assertBelow, assertNear, limber, needsRigs, somePresets, subtract } from './support.mjs';
import { bvhInThree, glbInThree } from './three-support.mjs';

const describeJoints = (scene) => scene.joints.map((joint) => ({ ...joint, node: undefined }));
const assertSameWayUp = (a, b, what) => assertBelow(angleBetween(a.upright, b.upright), 0.01, `${what}: upright`);

/** A file may order joints in its own way and add a root, so they are matched by name, as BVH spells it. */
const nameOf = ({ name, humanoid }) => (name || humanoid)?.replaceAll(' ', '_');
const namesOf = (scene) => scene.joints.filter(({ posable }) => posable).map(nameOf);

function placesOf(scene, names) {
  const joints = new Map(scene.joints.flatMap((joint, j) => (joint.posable ? [[nameOf(joint), j]] : [])));
  return names.map((name) => scene.worldPosition(joints.get(name)));
}

/** Where the joints go when a copy of the scene is changed, from the first of them. */
function shapeOf(scene, names, change) {
  const copy = scene.clone();
  change(copy);
  const places = placesOf(copy, names);
  copy.dispose();
  return places.flatMap((place) => subtract(place, places[0]));
}

const toRest = (scene) => scene.assumeRestPose();

/**
 * A map that is worked out again may also have bones that a VRM's author left out. Without its mesh, George's loose foot
 * cannot be told from the joint that ends his shin, which is at the same place.
 */
function assertSameMap(again, scene, tolerance, what) {
  const mapped = new Map(again.joints.map(({ humanoid }, j) => [humanoid, j]));
  scene.joints.forEach(({ humanoid, name }, j) => {
    if (!humanoid) return;
    assert.ok(mapped.has(humanoid), `${what}: no ${humanoid}`);
    const found = nameOf(again.joints[mapped.get(humanoid)]);
    if (found.startsWith('FootBack'))
      assertNear(again.worldPosition(found), scene.worldPosition(j), 10 * tolerance, what);
    else assert.equal(found, nameOf({ name, humanoid }), `${what}: ${humanoid}`);
  });
}

/** Without clips and meshes, which take long to load and move no node. */
function nodesOnly(glb) {
  const { asset, scenes, nodes } = splitGlb(glb).json;
  const bare = nodes.map((node) => ({ ...node, mesh: undefined, skin: undefined, camera: undefined }));
  return joinGlb({ json: { asset, scenes, nodes: bare }, binary: Buffer.alloc(0) });
}

async function assertGlbTrip(scene, tolerance, what) {
  const glb = scene.export('glb');
  const again = await limber.load(glb);
  assert.deepEqual(again.warnings, scene.warnings, what);
  assertNear(positionsOf(again).flat(), positionsOf(scene).flat(), tolerance, what);
  const [skin, skinAgain] = [scene.skinnedPositions(), again.skinnedPositions()];
  assert.ok(
    skin.length === skinAgain.length && skin.every((value, i) => Math.abs(value - skinAgain[i]) < tolerance),
    `${what}: skin`,
  );
  assertSameWayUp(again, scene, what);
  assertNear(again.floor, scene.floor, tolerance, `${what}: floor`);
  assert.deepEqual(describeJoints(again), describeJoints(scene), what);
  const inThree = (await glbInThree(nodesOnly(glb))).positions();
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
  const names = namesOf(scene);
  const places = placesOf(scene, names).flat();
  assertNear(placesOf(again, names).flat(), places, tolerance, what);
  assertSameWayUp(again, scene, what);
  assertSameMap(again, scene, tolerance, what);
  assertNear(shapeOf(again, names, toRest), shapeOf(scene, names, toRest), tolerance, `${what}: rest`);
  const inThree = bvhInThree(bvh);
  const played = inThree.positions(0);
  assertNear(
    names.flatMap((name) => played[inThree.names.indexOf(name)]),
    places,
    tolerance,
    `${what} in three.js`,
  );
  again.dispose();
}

/** Their files' nodes do not stand as their skins were bound, and only the bind pose is left to go by. */
const RESTS_UNBOUND = /Astronaut|George|PalmKnight|RobotExpressive|cryptovoxels/;

/** Without `extras`, and perhaps as written by another program. */
async function assertBindPoseTells(name, scene, presets, generator) {
  const tolerance = 2e-4 * sizeOf(positionsOf(scene));
  const names = namesOf(scene);
  let rest = RESTS_UNBOUND.test(name) ? undefined : shapeOf(scene, names, toRest);
  for (const preset of presets) {
    scene.applyPreset(preset);
    const again = await limber.load(withoutExtras(scene.export('glb'), generator));
    assertNear(placesOf(again, names).flat(), placesOf(scene, names).flat(), tolerance, preset);
    assertSameWayUp(again, scene, preset);
    assertSameMap(again, scene, tolerance, preset);
    rest ??= shapeOf(again, names, toRest);
    assertNear(shapeOf(again, names, toRest), rest, tolerance, `${preset}: rest`);
    again.dispose();
  }
}

async function assertPresets(t, name, scene) {
  const tolerance = 1e-4 * sizeOf(positionsOf(scene));
  await t.test(name, async () => {
    for (const preset of somePresets(scene.joints.length, 2)) {
      scene.applyPreset(preset);
      await assertGlbTrip(scene, tolerance, `${preset} as GLB`);
      await assertBvhTrip(scene, tolerance, `${preset} as BVH`);
    }
  });
  await t.test(`${name} without extras`, () => assertBindPoseTells(name, scene, ['Lie', 'Sit', 'Crouch'], 'Another'));
}

test('presets come back on the built-in humanoids', async (t) => {
  for (const name of ['mannequin', 'puppet']) await assertPresets(t, name, limber.figure(name));
});

test('a file that still names Limber as its generator rests as it was bound, even if it stands', () =>
  assertBindPoseTells('mannequin', limber.figure('mannequin'), ['Stand', 'Wave']));

test('presets come back on every real humanoid', needsRigs, async (t) => {
  for (const path of rigFiles(/\.(gltf|glb|vrm|bvh)$/)) {
    const scene = await loadRig(path);
    if (scene.joints.some(({ humanoid }) => humanoid === 'hips')) await assertPresets(t, path, scene);
    scene.dispose();
  }
});
