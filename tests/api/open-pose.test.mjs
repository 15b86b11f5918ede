// toOpenPose(): the face's 70 points, how they fit a head, and what is left out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadRig } from './file-support.mjs';
import { Y, about, add, assertBelow, assertNear, distance, limber, needsRigs, rotate, times } from './support.mjs';

const SIDE = 1000;
const LENS = 400;
const pointsOf = (numbers) => Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3));
const meanOf = (points) => times(points.reduce(add), 1 / points.length);
const isSeen = (point) => point[2] === 1;

/** Through a long lens that takes in `span` around the head joint. Points are in world units from it, with Y up. */
function portrait(scene, { span = 1, degrees = 0, head = 'head' } = {}) {
  const target = scene.worldPosition(head);
  const position = add(target, rotate(about(Y, degrees), [0, 0, (span * LENS) / 24]));
  const { people } = scene.toOpenPose({ width: SIDE, height: SIDE, camera: { position, target, focalLength: LENS } });
  const inWorld = (numbers) =>
    pointsOf(numbers).map(([x, y, seen]) => [(x / SIDE - 0.5) * span, (0.5 - y / SIDE) * span, seen]);
  return { body: inWorld(people[0].pose_keypoints_2d), face: inWorld(people[0].face_keypoints_2d) };
}

test("the face has OpenPose's 70 points, in its order", () => {
  const { body, face } = portrait(limber.figure('mannequin'));
  assert.equal(face.filter(isSeen).length, 70);
  const rises = (axis, ...indices) =>
    indices.slice(1).forEach((index, k) => assert.ok(face[index][axis] > face[indices[k]][axis], `${indices}`));
  const run = (first, last) => Array.from({ length: last - first + 1 }, (_, k) => first + k);
  // The figure's right is on the picture's left.
  for (const row of [run(0, 16), run(17, 26), run(31, 35), [...run(36, 39), ...run(42, 45)], run(48, 54), run(60, 64)])
    rises(0, ...row);
  for (const row of [[36, 41, 40, 39, 42, 47, 46, 45], run(54, 59).reverse(), [60, 67, 66, 65, 64]]) rises(0, ...row);
  rises(1, 8, 57, 66, 62, 51, 33, 30, 29, 28, 27, 19);
  rises(1, 41, 68, 37);
  rises(1, 46, 69, 44);
  assertNear(face[68], meanOf(face.slice(36, 42)), 1e-3);
  assertNear(face[69], meanOf(face.slice(42, 48)), 1e-3);
  assert.deepEqual([body[0], body[14], body[15]], [face[30], face[68], face[69]]);
});

// Each is from the head joint, and read from the figure's source.
for (const [name, pupil, chin] of [
  ['mannequin', [0.031, 0.079], -0.045],
  ['puppet', [0.06, 0.148], -0.01],
]) {
  test(`the face lies on the ${name}'s own`, () => {
    const { face } = portrait(limber.figure(name));
    assertBelow(distance(face[69].slice(0, 2), pupil), 0.1 * (pupil[1] - chin));
    assertNear([face[8][1]], [chin], 0.1 * (pupil[1] - chin));
  });
}

test('eye bones place the eyes, and a scaled head scales the face', () => {
  const { joints } = limber.figure('mannequin');
  const parent = joints.findIndex(({ humanoid }) => humanoid === 'head');
  const eye = (side, x) => ({ name: `${side}Eye`, humanoid: `${side}Eye`, parent, translation: [x, 0.15, 0.12] });
  const { face } = portrait(limber.createScene({ joints: [...joints, eye('left', 0.06), eye('right', -0.06)] }));
  assertNear([...face[68], ...face[69]], [-0.06, 0.15, 1, 0.06, 0.15, 1], 3e-3);

  const scene = limber.figure('mannequin');
  const before = portrait(scene).face;
  scene.setLocal('head', { scale: [2, 2, 2] });
  portrait(scene).face.forEach((point, i) => assertNear(point.slice(0, 2), times(before[i].slice(0, 2), 2), 4e-3));
});

test('the face turns with the head, and what is turned away is left out', () => {
  const scene = limber.figure('mannequin');
  const fromTheSide = portrait(scene, { degrees: -60 });
  assert.ok(isSeen(fromTheSide.face[0]) && !isSeen(fromTheSide.face[16]));
  assert.equal(portrait(scene, { degrees: 180 }).face.filter(isSeen).length, 0);
  scene.setLocal('head', { rotation: about(Y, 60) });
  assertNear(portrait(scene).face.flat(), fromTheSide.face.flat(), 1e-3);
});

test('points off the canvas are 0, 0, 0', () => {
  const scene = limber.figure('mannequin');
  const camera = { position: [0, 1.2, 1.7], target: [0, 1.2, 0], focalLength: 50 };
  const [person] = scene.toOpenPose({ width: 400, height: 400, camera }).people;
  for (const [x, y, confidence] of Object.values(person).flatMap(pointsOf))
    assert.ok(confidence === 1 ? Math.min(x, y) >= 0 && Math.max(x, y) <= 400 : x === 0 && y === 0 && confidence === 0);
  const [body, face] = [person.pose_keypoints_2d, person.face_keypoints_2d].map(pointsOf);
  assert.deepEqual([body[1], face[8], body[10], face[19]].map(isSeen), [true, true, false, false]);
});

test("the face fills Knight.glb's large head", needsRigs, async () => {
  const scene = await loadRig('gltf/Knight.glb');
  const { face } = portrait(scene, { span: 4 });
  // The head is a little over one unit wide and high, and starts at its joint.
  assert.ok(face[16][0] - face[0][0] > 0.75 && face[16][0] - face[0][0] < 1.2, `${face[16]}`);
  assert.ok(face[69][1] > 0.3 && face[69][1] < 0.55, `${face[69]}`);
  assertNear([face[8][1]], [0], 0.15);
});
