// fitLandmarks(): poses taken to a detector's points and back, judged by where the joints then are.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadRig, positionsOf } from './file-support.mjs';
import {
  degreesBetween,
  flatLimbErrors,
  limbDirections,
  limbErrors,
  mean,
  mediaPipeOf,
  openPoseOf,
  placeOf,
  pointOn,
  seenFrom,
} from './landmark-support.mjs';
import { gltfOf } from './rig-files.mjs';
import { PLAIN, person } from './rig-generator.mjs';
import {
  ORIGINAL_PRESETS,
  X,
  Y,
  Z,
  assertBelow,
  assertNear,
  assertRefuses,
  assertWithinLimits,
  distance,
  limber,
  needsRigs,
  poseOf,
  seeded,
  subtract,
} from './support.mjs';

const MEDIAPIPE = { format: 'mediapipe' };
const OPENPOSE = { format: 'openpose' };

function posed(preset) {
  const scene = limber.figure('mannequin');
  scene.applyPreset(preset);
  return scene;
}

/** Each original preset, from another side. */
const CASES = ORIGINAL_PRESETS.map((name, i) => {
  const [source, degrees] = [posed(name), 77 * i];
  return { name, source, degrees, wanted: limbDirections(source).map((way) => seenFrom(degrees, way)) };
});

const hidden = (points, ...indices) =>
  points.map((point, i) => (indices.includes(i) ? { x: 5, y: -7, z: 3, visibility: 0.1 } : point));
const from = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

function assertGrounded(scene, message) {
  const grounded = scene.clone();
  grounded.dropToGround();
  assertNear(placeOf(scene, 'hips'), placeOf(grounded, 'hips'), 1e-3, message);
  grounded.dispose();
}

const generated = (seed, given) => () => limber.load(gltfOf(person(seed, { ...PLAIN, ...given }).bones));
const RIGS = {
  mannequin: () => limber.figure('mannequin'),
  'lowered arms and twist bones': generated(2, { scheme: 'mixamo', armsDown: 45, twists: 'inline' }),
  'loose feet and no collar bones': generated(3, { scheme: 'vroid', hasLooseFeet: true, hasCollars: false }),
  'gltf/CesiumMan.glb': () => loadRig('gltf/CesiumMan.glb'),
  'vrm/cool_loops.vrm': () => loadRig('vrm/cool_loops.vrm'),
};

for (const [rig, make] of Object.entries(RIGS)) {
  test(
    `${rig}: takes each preset within its limits, on the floor and in its place`,
    rig.includes('/') ? needsRigs : {},
    async () => {
      const scene = await make();
      scene.moveFigure({ translation: [2, 0, -1] });
      const [x, , z] = placeOf(scene, 'hips');
      const shin = () => distance(placeOf(scene, 'leftLowerLeg'), placeOf(scene, 'leftFoot'));
      const shinLength = shin();
      const errors = CASES.flatMap(({ name, source, degrees, wanted }) => {
        scene.fitLandmarks(mediaPipeOf(source, degrees), MEDIAPIPE);
        assertWithinLimits(scene.joints, poseOf(scene), name);
        assertGrounded(scene, name);
        const hips = placeOf(scene, 'hips');
        assertNear([hips[0], hips[2], shin()], [x, z, shinLength], 1e-3, name);
        return limbErrors(scene, wanted);
      });
      assertBelow(mean(errors), 5);
    },
  );
}

test('the head, the hands and the feet turn as their own points do', () => {
  const scene = limber.figure('mannequin');
  scene.solid = false; // The presets' hands are not all clear of the body.
  const axisOf = (of, bone, axis) => subtract(pointOn(of, bone, axis), placeOf(of, bone));
  for (const name of ['Think', 'Point', 'Dance', 'Guard']) {
    const source = posed(name);
    scene.fitLandmarks(mediaPipeOf(source), MEDIAPIPE);
    for (const [bone, ...axes] of [
      ['head', Z, X],
      ['leftHand', X, Y],
      ['rightHand', X, Y],
      ['leftFoot', Z],
      ['rightFoot', Z],
    ]) {
      for (const axis of axes)
        assertBelow(degreesBetween(axisOf(scene, bone, axis), axisOf(source, bone, axis)), 10, `${name}, ${bone}`);
    }
  }
});

test('the pose owes nothing to the one before, nor to the size or the place of the points', () => {
  const points = mediaPipeOf(posed('Kick'), 30);
  const [fresh, used] = [limber.figure('mannequin'), posed('Crouch')];
  for (const side of ['left', 'right']) [fresh, used].forEach((scene) => scene.shapeHand(side, 'Fist'));
  fresh.fitLandmarks(points, MEDIAPIPE);
  used.fitLandmarks(
    points.map(({ x, y, z }) => ({ x: 3 * x + 1, y: 3 * y, z: 3 * z - 2 })),
    MEDIAPIPE,
  );
  assertNear(positionsOf(used).flat(), positionsOf(fresh).flat(), 2e-3);
});

test('points that are not visible are not heeded', () => {
  const source = posed('Guard');
  const [points, wanted] = [mediaPipeOf(source), limbDirections(source)];
  const scene = limber.figure('mannequin');
  scene.fitLandmarks(hidden(points, 13), MEDIAPIPE);
  assertBelow(
    distance(...[scene, source].map((of) => subtract(placeOf(of, 'leftHand'), placeOf(of, 'leftUpperArm')))),
    0.03,
  );
  assertBelow(Math.max(...limbErrors(scene, wanted).slice(2)), 5);

  // From the waist up, as a webcam sees it.
  scene.fitLandmarks(hidden(points, ...from(23, 32)), MEDIAPIPE);
  assertBelow(mean(limbErrors(scene, wanted).slice(0, 4)), 5);
  assert.ok(placeOf(scene, 'hips')[1] > 0.85, 'it stands');
  assertGrounded(scene);
});

test('a hand that the points put in the chest stays out of it, unless the scene is not solid', () => {
  const points = mediaPipeOf(posed('Stand'));
  const [shoulder, elbow] = [points[11], points[13]];
  points[15] = { x: elbow.x - 0.24, y: elbow.y - 0.05, z: shoulder.z - 0.05 };
  const scene = limber.figure('mannequin');
  const ahead = () => placeOf(scene, 'leftHand')[2] - placeOf(scene, 'spine')[2];
  const result = scene.fitLandmarks(hidden(points, 17, 19, 21), MEDIAPIPE);
  assert.deepEqual([result.reached, result.obstacle?.kind], [false, 'solid']);
  const solid = ahead();
  scene.solid = false;
  scene.fitLandmarks(hidden(points, 17, 19, 21), MEDIAPIPE);
  assert.ok(solid > ahead() + 0.03, `${solid} against ${ahead()}`);
});

test('a stream shakes less, and still follows', () => {
  const random = seeded(1);
  const source = posed('Wave');
  const frames = from(1, 20).map(() =>
    mediaPipeOf(source).map(({ x, y, z }) => {
      const [dx, dy, dz] = random.direction();
      return { x: x + 0.01 * dx, y: y + 0.01 * dy, z: z + 0.01 * dz };
    }),
  );
  const scene = posed('Wave');
  const shake = (continuous) =>
    mean(
      frames.flatMap((points) => {
        const before = limbDirections(scene);
        scene.fitLandmarks(points, { ...MEDIAPIPE, continuous });
        return limbErrors(scene, before);
      }),
    );
  assertBelow(shake(true), 0.6 * shake(false));
  scene.fitLandmarks(mediaPipeOf(posed('Run')), { ...MEDIAPIPE, continuous: true });
  assertBelow(mean(limbErrors(scene, limbDirections(posed('Run')))), 3);
});

test("Limber's own OpenPose comes back, and its depth is guessed far better than as none", () => {
  const scene = limber.figure('mannequin');
  const [inPlane, inSpace, withNoDepth] = [[], [], []];
  for (const { name, source, degrees, wanted } of CASES) {
    scene.fitLandmarks(openPoseOf(source, degrees), OPENPOSE);
    assertWithinLimits(scene.joints, poseOf(scene), name);
    assertGrounded(scene, name);
    inPlane.push(...flatLimbErrors(scene, wanted));
    inSpace.push(...limbErrors(scene, wanted));
    withNoDepth.push(...wanted.map(([x, y, z]) => degreesBetween([x, y, z], [x, y, 0])));
  }
  assertBelow(mean(inPlane), 5);
  assertBelow(mean(inSpace), 0.7 * mean(withNoDepth));
});

test('OpenPose is read in each form that it is saved in', () => {
  const file = openPoseOf(posed('Run'), 50);
  const coco = file.people[0].pose_keypoints_2d;
  const fitted = (points) => {
    const scene = limber.figure('mannequin');
    scene.fitLandmarks(points, OPENPOSE);
    return positionsOf(scene).flat();
  };
  assert.deepEqual(fitted(file.people[0]), fitted(file));
  assert.deepEqual(fitted([file]), fitted(file));
  const plain = fitted({ pose_keypoints_2d: coco });
  const midHip = [0, 1, 2].map((k) => (coco[24 + k] + coco[33 + k]) / 2);
  const shares = coco.map((value, i) => value / [file.canvas_width, file.canvas_height, 1][i % 3]);
  const forms = {
    BODY_25: { pose_keypoints_2d: [...coco.slice(0, 24), ...midHip, ...coco.slice(24), ...Array(18).fill(0)] },
    'version 1.0': { people: [{ pose_keypoints: coco }] },
    'no hands': { pose_keypoints_2d: coco, hand_left_keypoints_2d: null, hand_right_keypoints_2d: [] },
    shares: { ...file, people: [{ pose_keypoints_2d: shares }] },
    numbers: coco,
    landmarks: from(0, 17).map((i) => ({ x: coco[3 * i], y: coco[3 * i + 1], visibility: coco[3 * i + 2] })),
  };
  for (const [form, points] of Object.entries(forms)) assertNear(fitted(points), plain, 2e-3, form);
});

test('with any points missing or astray, there is a sound pose or a refusal', () => {
  const random = seeded(7);
  const scene = limber.figure('mannequin');
  let fits = 0;
  for (let round = 0; round < 60; round++) {
    const { source, degrees } = random.pick(CASES);
    const [lost, noise] = [random.between(0, 0.6), random.pick([0, 0.05, 1])];
    const astray = (value) => value + random.between(-noise, noise);
    const format = round % 3 === 0 ? 'openpose' : 'mediapipe';
    const points = mediaPipeOf(source, degrees)
      .map(({ x, y, z }) => ({ x: astray(x), y: astray(y), z: astray(z), visibility: +(random.between(0, 1) > lost) }))
      .slice(format === 'openpose' ? 8 : 0);
    try {
      scene.fitLandmarks(points, { format, continuous: round % 2 === 0 });
    } catch (error) {
      assert.match(error.message, /too few points|no trunk/);
      continue;
    }
    fits++;
    assertWithinLimits(scene.joints, poseOf(scene), `round ${round}`);
    assertGrounded(scene, `round ${round}`);
  }
  assert.ok(fits > 40);
});

test('only the figure that is named moves, and its pins go along', () => {
  const scene = limber.figure('mannequin');
  scene.add(limber.figure('mannequin'));
  const figure = scene.joints.length - 1;
  scene.moveFigure({ translation: [1.5, 0, 0] }, figure);
  const hand = scene.findJoint('rightHand', figure);
  scene.pins = [hand];
  const first = positionsOf(scene).slice(0, scene.joints.length / 2);
  scene.fitLandmarks(mediaPipeOf(posed('Wave')), { ...MEDIAPIPE, figure });
  scene.solve();
  assert.deepEqual(positionsOf(scene).slice(0, first.length), first);
  assertBelow(mean(limbErrors(scene, limbDirections(posed('Wave')), figure)), 3);
});

test('bad points are refused by name, and change nothing', () => {
  const scene = posed('Walk');
  const before = scene.export('scene');
  const points = mediaPipeOf(posed('Run'));
  const refuses = (given, options, pattern) =>
    assertRefuses(() => scene.fitLandmarks(given, options), 'invalid-argument', pattern);
  refuses(points, undefined, /format must be one of/);
  refuses(points.slice(1), MEDIAPIPE, /33 world landmarks, but is a list of 32/);
  refuses(points.with(12, { x: NaN, y: 0, z: 0 }), MEDIAPIPE, /points\[12\]\.x must be a finite number/);
  refuses(points.with(12, { x: 0, y: 0 }), MEDIAPIPE, /points\[12\]\.z/);
  refuses(points.with(12, { x: 1e30, y: 0, z: 0 }), MEDIAPIPE, /each landmark/);
  refuses(hidden(points, ...from(13, 32)), MEDIAPIPE, /too few points.*there are 2/);
  refuses(Array(33).fill({ x: 1, y: 1, z: 1 }), MEDIAPIPE, /no trunk/);
  refuses({ people: [] }, OPENPOSE, /a person/);
  refuses({}, OPENPOSE, /pose_keypoints_2d must be 18 or 25 points/);
  refuses(null, OPENPOSE, /points must be an object/);
  refuses({ pose_keypoints_2d: Array(51).fill(1) }, OPENPOSE, /18 or 25 points/);
  refuses({ pose_keypoints_2d: Array(54).fill(0) }, OPENPOSE, /too few points/);
  assert.deepEqual(scene.export('scene'), before);
  assertRefuses(() => limber.figure('tentacle').fitLandmarks(points, MEDIAPIPE), 'invalid-argument', /not a humanoid/);
  assertRefuses(() => limber.figure('puppet').fitLandmarks(points, MEDIAPIPE), 'invalid-argument', /2D/);
});

test('a saved scene keeps its aids for tracing, and bad ones are refused', async () => {
  const text = readFileSync(new URL('fixtures/version-2-tracing.limber', import.meta.url), 'utf8');
  const sectionOf = (json) => JSON.parse(json).sections.find(({ tag }) => tag === 'tracing');
  const saved = Buffer.from((await limber.load(text)).export('scene')).toString();
  assert.deepEqual(sectionOf(saved), sectionOf(text));
  const bad = JSON.parse(text);
  bad.sections[0].scale = 0;
  await assert.rejects(limber.load(JSON.stringify(bad)), /scale/);
});
