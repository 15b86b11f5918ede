// Links to humanoids whose skeletons are too long to send as they are.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadRig, poseAtRandom, positionsOf, rigFiles, sizeOf } from './file-support.mjs';
import { gltfOf } from './rig-files.mjs';
import { person } from './rig-generator.mjs';
import { IDENTITY, angleBetween, assertBelow, assertNear, limber, needsRigs, seeded } from './support.mjs';

const LONGEST = 1900;
const EXTRAS = ['hair', 'ear', 'tail', 'wing', 'skirt', 'sleeve', 'IK', 'weapon'];

const isHumanoid = ({ joints }) => joints.some(({ humanoid }) => humanoid === 'hips');

function pose(scene) {
  scene.applyPreset('Run');
  scene.pins = scene.joints.flatMap(({ humanoid = '' }, j) => (humanoid.endsWith('Foot') ? [j] : []));
  return scene;
}

/** The link has the body's pose, and with its model it has everything. Returns the link. */
function assertArrives(scene, model, what) {
  const link = scene.toLink();
  const opened = limber.fromLink(link);
  const positions = positionsOf(scene);
  const tolerance = 3e-3 * sizeOf(positions);
  const ofBody = (points) => points.filter((_, j) => scene.joints[j].humanoid).flat();
  assertNear(ofBody(positionsOf(opened)), ofBody(positions), tolerance, what);
  const namesOf = ({ joints }) => joints.map(({ name }) => name);
  if (String(namesOf(opened)) !== String(namesOf(scene))) assert.match(String(opened.warnings), /leaves out/, what);

  if (model) {
    assert.equal(opened.dress(model), true, what);
    assert.doesNotMatch(String(opened.warnings), /leaves out/, what);
    assert.deepEqual(namesOf(opened), namesOf(scene), what);
    assertNear(positionsOf(opened).flat(), positions.flat(), tolerance, what);
    assertNear(opened.skinnedPositions(), scene.skinnedPositions(), 2 * tolerance, what);
  }
  assert.deepEqual(opened.pins, scene.pins, what);
  const theirs = opened.joints;
  scene.joints.forEach(({ humanoid, limits, name }, j) => {
    assert.equal(theirs[j].humanoid, humanoid, what);
    assertSameLimits(theirs[j].limits, limits, `${what}: ${name}`);
  });
  return link;
}

function assertSameLimits(actual = {}, expected = {}, what) {
  const turns = { frame: undefined, origin: undefined };
  assert.deepEqual({ ...actual, ...turns }, { ...expected, ...turns }, what);
  for (const key in turns) assertBelow(angleBetween(actual[key] ?? IDENTITY, expected[key] ?? IDENTITY), 0.6, what);
}

async function generated(seed) {
  const random = seeded(seed);
  const file = gltfOf(person(seed, { hasFingers: true, extras: EXTRAS }).bones, () => random.rotation());
  return [await limber.load(file), await limber.load(file)];
}

test('a humanoid with fingers, hair, wings and a skirt fits in a link, which its model completes', async () => {
  const versions = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    const [scene, model] = await generated(seed);
    assert.ok(isHumanoid(scene), `seed ${seed}`);
    const link = assertArrives(pose(scene), model, `seed ${seed}`);
    assertBelow(link.length, LONGEST, `seed ${seed}`);
    versions.add(link[1]);
  }
  assert.ok(versions.has('3'));
});

test('edited limits, stiffness and a posed extra bone travel in a shortened link, and again when it is passed on', async () => {
  const [scene, model] = await generated(2);
  const extra = scene.joints.findLastIndex(({ humanoid, parent }) => !humanoid && parent >= 0);
  scene.updateJoint('leftLowerArm', { limits: { min: [0, 0, -10], max: [0, 0, 77] }, stiffness: [0, 0.5, 0] });
  scene.updateJoint('head', { limits: null });
  pose(scene).setLocal(extra, { rotation: [0, 0, 0.6, 0.8] });
  const link = assertArrives(scene, model, 'edited');
  assert.match(link, /^L3/);
  const passedOn = limber.fromLink(limber.fromLink(link).toLink());
  assert.deepEqual(passedOn.joints.find(({ humanoid }) => humanoid === 'leftLowerArm').stiffness, [0, 0.5, 0]);
  assert.equal(passedOn.dress(model), true);
  assertNear(passedOn.skinnedPositions(), scene.skinnedPositions(), 0.01);
});

test('a skeleton that fits in no form is sent whole', async () => {
  const { bones } = person(3, { extras: [] });
  const random = seeded(3);
  const head = bones.findIndex(({ part }) => part === 'head');
  for (let k = 0; k < 200; k++)
    bones.push({ name: `strand${k}`, parent: head, at: bones[head].at.map((v) => v + random.between(0, 0.1)) });
  const scene = poseAtRandom(await limber.load(gltfOf(bones)));
  const opened = limber.fromLink(scene.toLink());
  assert.deepEqual([opened.joints.at(-1).name, opened.warnings], [scene.joints.at(-1).name, []]);
});

test('every real humanoid fits in a link', needsRigs, async () => {
  for (const path of rigFiles(/\.(glb|gltf|vrm|bvh)$/)) {
    const scene = await loadRig(path);
    if (!isHumanoid(scene)) continue;
    const model = scene.skinnedPositions().length > 0 && (await loadRig(path));
    assertBelow(assertArrives(pose(scene), model, path).length, LONGEST, path);
  }
});
