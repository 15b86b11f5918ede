// bindMesh() and bindImage(): the mesh, its weights, and the model that they make.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { init } from 'limber';
import { AnimationMixer, Vector3 } from 'three';
import {
  HANGING_ARM,
  bonesInYaml,
  coverOf,
  decodePng,
  gridOf,
  imagesIn,
  inPixels,
  joined,
  pictureOf,
  pointsOf,
  rigAt,
  signedArea,
  trianglesOf,
  tubeOf,
  within,
} from './binding-support.mjs';
import { armGltf, poseAtRandom, readRig, splitGlb } from './file-support.mjs';
import { Z, about, assertBelow, assertNear, assertRefuses, distance, limber, needsRigs, seeded } from './support.mjs';
import { glbInThree, validationErrors } from './three-support.mjs';

const hangingArm = pictureOf(200, 300, HANGING_ARM.isOpaque);
const turn = (scene, joint, degrees) => scene.setLocal(joint, { rotation: about(Z, degrees) });

async function bound(picture, bones, options) {
  const scene = rigAt(bones);
  await scene.bindImage(picture, { ...inPixels(picture), ...options });
  return scene;
}

/** How far the vertices that `isChosen` picks where they are now go, at most, when a joint is turned. */
function travel(scene, joint, degrees, isChosen) {
  const before = pointsOf(scene.skinnedPositions());
  const turned = scene.clone();
  turn(turned, joint, degrees);
  const after = pointsOf(turned.skinnedPositions());
  const travels = before.flatMap((point, v) => (isChosen(...point) ? [distance(point, after[v])] : []));
  assert.ok(travels.length > 3);
  return { most: Math.max(...travels), least: Math.min(...travels) };
}

/** Every pixel that shows is covered once. Returns how many clear ones are covered too, as a share of those. */
function assertCovers(scene, picture, where) {
  const triangles = trianglesOf(scene);
  assert.ok(
    triangles.every((triangle) => signedArea(triangle) >= 0),
    `${where}: a triangle faces away`,
  );
  let [opaque, spare] = [0, 0];
  coverOf(triangles, picture).forEach((cover, p) => {
    const shows = picture.data[4 * p + 3] >= 8;
    if (cover > 1 || (shows && cover === 0)) assert.fail(`${where}: pixel ${p} is covered ${cover} times`);
    if (shows) opaque++;
    else spare += cover;
  });
  return spare / opaque;
}

async function verticesInThree(glb, seconds) {
  const { scene, animations } = await glbInThree(glb);
  const mixer = new AnimationMixer(scene);
  if (seconds !== undefined) mixer.clipAction(animations[0]).play();
  mixer.setTime(seconds ?? 0);
  scene.updateMatrixWorld(true);
  const numbers = [];
  scene.traverse((mesh) => {
    for (let v = 0; mesh.isSkinnedMesh && v < mesh.geometry.attributes.position.count; v++)
      numbers.push(...mesh.localToWorld(mesh.getVertexPosition(v, new Vector3())));
  });
  return numbers;
}

test('the mesh covers holes, islands, hairlines, soft edges and specks, and little else', async () => {
  const picture = pictureOf(320, 240, (x, y) => {
    const fromMiddle = Math.hypot(x - 110, y - 120);
    const ring = Math.min(90 - fromMiddle, fromMiddle - 40, 1);
    const island = Math.min(12 - Math.hypot(x - 110, y - 120), 1);
    const isHair = x > 190 && Math.floor(x - 190) === Math.floor(y - 100) && y < 200;
    const isSpeck = Math.floor(x) % 50 === 19 && Math.floor(y) % 239 === 0;
    return Math.max(ring, island, isHair, isSpeck, 0);
  });
  const scene = await bound(picture, { a: [45, 120], b: [110, 55, 'a'], c: [175, 120, 'b'] });
  assertBelow(assertCovers(scene, picture, 'ring'), 0.03);
  assertBelow(scene.skinnedPositions().length / 3, 5000);
});

test('seeded blots, noise and tiny pictures are covered exactly once', async () => {
  for (let seed = 0; seed < 60; seed++) {
    const { between, pick } = seeded(seed);
    const [width, height] = [0, 0].map(() => pick([1, 2, 7, 64, 65, 150, 260]));
    const waves = Array.from({ length: 5 }, () => [between(-0.3, 0.3), between(-0.3, 0.3), between(0, 7)]);
    const [grain, level] = [pick([0, 0, 1, 8]), between(-1.5, 1.5)];
    const isInk = (x, y) =>
      waves.reduce((sum, [a, b, c]) => sum + Math.sin(a * x + b * y + c), between(-grain, grain)) > level;
    const picture = pictureOf(width, height, (x, y) => x + y === 1 || isInk(x, y));
    assertCovers(await bound(picture, { a: [0.5, 0.5], b: [width, height, 'a'] }), picture, `seed ${seed}`);
  }
});

test('a spray too fine to outline is covered all the same', async () => {
  const { between } = seeded(1);
  const picture = pictureOf(701, 603, () => between(0, 1) < 0.3);
  const scene = await bound(picture, { a: [50, 50], b: [600, 500, 'a'] });
  assertCovers(scene, picture, 'spray');
  assertBelow(scene.skinnedPositions().length / 3, 40_000);
});

test('an arm two pixels from the body is not joined to it, and does not pull it', async () => {
  const scene = await bound(hangingArm, HANGING_ARM.bones);
  const cover = coverOf(trianglesOf(scene), hangingArm);
  for (let y = 57; y < 250; y++) assert.equal(cover[200 * y + 130] + cover[200 * y + 131], 0, `row ${y}`);
  assertBelow(travel(scene, 'shoulder', -90, (x, y) => x < 131 && y > 110).most, 0.01);
  assertBelow(travel(scene, 'elbow', -90, (x) => x < 131).most, 0.01);
  assert.ok(travel(scene, 'shoulder', -90, (x, y) => x > 131 && y > 110).least > 95);
});

test('an elbow bent to 120 degrees keeps its area and its thickness', async () => {
  const picture = pictureOf(400, 400, (x, y) => within(x, 20, 380) && within(y, 180, 220));
  for (const degrees of [120, -120]) {
    const scene = await bound(picture, {
      shoulder: [30, 200],
      elbow: [200, 200, 'shoulder'],
      wrist: [370, 200, 'elbow'],
    });
    turn(scene, 'elbow', degrees);
    const triangles = trianglesOf(scene);
    assert.ok(triangles.reduce((sum, triangle) => sum + signedArea(triangle), 0) > 0.9 * 360 * 40);
    // Along the line that halves the bend, the arm is no thinner than it was.
    const cover = coverOf(triangles, picture);
    const [dx, dy] = [-Math.cos(Math.PI / 6), Math.sign(degrees) * Math.sin(Math.PI / 6)];
    const isCovered = (step) => cover[400 * Math.floor(200 + dy * step) + Math.floor(200 + dx * step)] > 0;
    for (let step = -8; step < 32; step++) assert.ok(isCovered(step), `${degrees} degrees, ${step} pixels in`);
  }
});

test('a bone that runs beside a thin line moves it', async () => {
  const picture = pictureOf(
    300,
    60,
    (x, y) => Math.abs(y - 30 - (x > 150 ? 5 : 0)) < 1.6 || (within(x, 148, 152) && within(y, 29, 36)),
  );
  const scene = await bound(picture, { a: [5, 30], b: [150, 30, 'a'], c: [295, 30, 'b'] });
  assert.ok(travel(scene, 'b', 90, (x) => x > 220).least > 95);
});

test('a last joint with no tip carries what lies beyond it', async () => {
  const picture = pictureOf(100, 200, (x, y) => Math.hypot(x - 50, y - 50) < 45 || (within(x, 40, 60) && y > 50));
  const scene = await bound(picture, { body: [50, 190], head: [50, 100, 'body'] });
  assert.ok(travel(scene, 'head', 90, (x, y) => y < 50).least > 65);
});

test('the same picture binds alike in metres with Y up, and as the bones lie now', async () => {
  const inMetres = Object.entries(HANGING_ARM.bones).map(([name, [x, y, parent]]) => [
    name,
    [x / 200, 1.5 - y / 200, parent],
  ]);
  const scene = rigAt(Object.fromEntries(inMetres));
  scene.setLocal('hips', { translation: [5.4, 0.2, 0] });
  await scene.bindImage(hangingArm, { bounds: { min: [5, 0, 0], max: [6, 1.5, 0] } });
  const pixels = await bound(hangingArm, HANGING_ARM.bones);
  turn(scene, 'elbow', 70);
  turn(pixels, 'elbow', -70);
  const converted = pointsOf(scene.skinnedPositions()).flatMap(([x, y]) => [200 * (x - 5), 300 - 200 * y, 0]);
  assertNear(converted, pixels.skinnedPositions(), 0.2);
});

test('what is done to the pose or the pixels before a first bindImage() is awaited does not count', async () => {
  const scene = (await init()).createScene({ joints: rigAt(HANGING_ARM.bones).joints });
  const data = hangingArm.data.slice();
  const binding = scene.bindImage({ ...hangingArm, data }, inPixels(hangingArm));
  turn(scene, 'elbow', 50);
  data.fill(0);
  await binding;
  const expected = await bound(hangingArm, HANGING_ARM.bones);
  turn(expected, 'elbow', 50);
  assertNear(scene.skinnedPositions(), expected.skinnedPositions(), 1e-3);
});

test('a flat mesh keeps its vertices, and its arm leaves its body alone however it is stored', () => {
  const welded = gridOf(100, 150, 2, HANGING_ARM.isOpaque);
  const soup = {
    positions: welded.indices.flatMap((v) => welded.positions.slice(3 * v, 3 * v + 3)),
    indices: welded.indices.map((_, i) => i),
  };
  const twoSided = { ...welded, indices: [...welded.indices, ...welded.indices.toReversed(), 0, 0, 0, 0, 1, 2] };
  for (const mesh of [welded, soup, twoSided]) {
    const scene = rigAt(HANGING_ARM.bones);
    scene.bindMesh(mesh);
    const positions = scene.skinnedPositions();
    assertBelow(
      mesh.positions.reduce((most, value, i) => Math.max(most, Math.abs(value - positions[i])), 0),
      1e-3,
    );
    assertBelow(travel(scene, 'shoulder', -90, (x, y) => within(x, 100, 131) && within(y, 110, 279)).most, 0.01);
    assert.ok(travel(scene, 'shoulder', -90, (x, y) => within(x, 131, 163) && within(y, 110, 249)).least > 95);
  }
});

test('bones may lie along either edge of a strip', () => {
  for (const y of [0, 1]) {
    const scene = rigAt({ a: [0, y], b: [2.5, y, 'a'], c: [5, y, 'b'] });
    scene.bindMesh(gridOf(5, 1, 1));
    assert.ok(travel(scene, 'b', 90, (x) => x > 3.5).least > 1.9);
  }
});

test('open tubes that nearly touch follow their own bones, and their seams stay shut', () => {
  const bones = {
    hips: [0, 0],
    chest: [0, 1, 'hips'],
    shoulder: [0.36, 1, 'chest'],
    elbow: [0.36, 0.5, 'shoulder'],
    wrist: [0.36, 0, 'elbow'],
  };
  const scene = rigAt(bones, '3D');
  scene.bindMesh(joined(tubeOf(0, 0.3, 0, 1), tubeOf(0.36, 0.05, 0, 1)));
  assertBelow(travel(scene, 'elbow', 120, (x) => x < 0.305).most, 1e-5);
  assertBelow(travel(scene, 'shoulder', 90, (x, y) => x < 0.305 && y < 0.8).most, 1e-5);
  assertBelow(travel(scene, 'elbow', 120, (x, y) => x > 0.305 && y > 0.7).most, 1e-5);
  assert.ok(travel(scene, 'elbow', 120, (x, y) => x > 0.305 && y < 0.3).least > 0.34);
  turn(scene, 'elbow', 120);
  const points = pointsOf(scene.skinnedPositions());
  for (let v = 0; v < points.length; v += 17) assertNear(points[v], points[v + 16]);
});

test("bound afresh, the woman's mesh moves nearly as her own weights move it", () => {
  const woman = limber.figure('woman');
  const bare = limber.createScene({ joints: woman.joints });
  const positions = woman.skinnedPositions();
  const indices = woman.skinnedMeshes().flatMap((mesh) => Array.from(mesh.indices, (v) => v + mesh.firstVertex));
  bare.bindMesh({ positions, indices });
  woman.applyPreset('Run');
  woman.joints.forEach((_, j) => bare.setLocal(j, woman.getLocal(j)));
  const theirs = pointsOf(woman.skinnedPositions());
  const errors = pointsOf(bare.skinnedPositions()).map((point, v) => distance(point, theirs[v]));
  assertBelow(errors.reduce((sum, error) => sum + error) / errors.length, 0.005);
  assertBelow(
    errors.reduce((most, error) => Math.max(most, error)),
    0.08,
  );
});

test('pictures stack in order, and one that is bound to a joint moves as one piece', async () => {
  const scene = await bound(hangingArm, HANGING_ARM.bones);
  const badge = pictureOf(9, 9, () => 1);
  await scene.bindImage(badge, { bounds: { min: [300, 9, 0], max: [309, 0, 0] }, joint: 'elbow' });
  const [, { firstVertex }] = scene.skinnedMeshes();
  const before = pointsOf(scene.skinnedPositions()).slice(firstVertex);
  assert.ok(before.every(([, , z]) => within(z, 0, 0.1)));
  turn(scene, 'elbow', 90);
  const expected = before.flatMap(([x, y, z]) => [147 - (y - 140), 140 + (x - 147), z]);
  assertNear(scene.skinnedPositions().subarray(3 * firstVertex), expected, 1e-3);
});

test('its texture is the picture exactly, or the PNG that was given', async () => {
  const { between } = seeded(3);
  const picture = pictureOf(403, 330, (x, y) => y > 100);
  for (let at = 4 * 403 * 130; at < picture.data.length; at++)
    picture.data[at] = at % 4 === 3 ? 255 : 256 * between(0, 1) ** 9;
  const [png] = imagesIn((await bound(picture, HANGING_ARM.bones)).export('glb'));
  assert.ok(Buffer.from(decodePng(png).data).equals(Buffer.from(picture.data)));
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const end = at + 8 + png.readUInt32BE(at);
    assert.equal(png.readUInt32BE(end), crc32(png.subarray(at + 4, end)));
  }
  const marked = Buffer.concat([png, Buffer.from('mine')]);
  assert.deepEqual(imagesIn((await bound(picture, HANGING_ARM.bones, { png: marked })).export('glb')), [marked]);
});

const belt = tubeOf(0, 0.25, 0.9, 1.1, 2);
const MODELS = {
  async 'a cut-out figure'() {
    const scene = await bound(hangingArm, HANGING_ARM.bones);
    await scene.bindImage(hangingArm, { ...inPixels(hangingArm), joint: 'wrist' });
    scene.bindMesh(gridOf(10, 15, 20));
    return scene;
  },
  'a skeleton with two roots'() {
    const scene = rigAt({ a: [1, 5], b: [4, 5, 'a'], c: [6, 5], d: [9, 5, 'c'] }, '3D');
    scene.bindMesh(gridOf(10, 10, 1));
    return scene;
  },
  'a second figure'() {
    const scene = limber.figure('tentacle');
    scene.add(rigAt({ low: [0, 0.9], high: [0, 1.1, 'low'] }, '3D'));
    scene.bindMesh(belt, { figure: 'high' });
    return scene;
  },
  'a built-in figure'() {
    const scene = limber.figure('mannequin');
    scene.bindMesh(belt);
    return scene;
  },
  async 'a model from a file'() {
    const scene = await limber.load(armGltf());
    scene.bindMesh(belt);
    await scene.bindImage(hangingArm, { bounds: { min: [-0.5, 0, 0], max: [0.5, 2, 0] } });
    return scene;
  },
};

for (const [name, make] of Object.entries(MODELS)) {
  test(`${name}, once bound, is cloned, saved, linked and exported, and plays alike in three.js`, async () => {
    const scene = await make();
    scene.keyPose(0);
    poseAtRandom(scene).keyPose(30);
    scene.setFrame(30);
    const posed = scene.skinnedPositions();
    const tolerance = 1e-4 * posed.reduce((most, value) => Math.max(most, Math.abs(value)));
    assert.deepEqual(scene.clone().skinnedPositions(), posed);
    const saved = await limber.load(scene.export('scene'));
    assertNear(saved.skinnedPositions(), posed, tolerance, 'saved');
    for (const source of [scene, saved]) {
      const glb = source.export('glb');
      assert.deepEqual(await validationErrors(glb), []);
      const reopened = await limber.load(glb);
      assert.deepEqual(reopened.warnings, []);
      assertNear(reopened.skinnedPositions(), posed, tolerance, 'exported');
      scene.setFrame(15);
      // A file has first the figures that came from files.
      const inOrder = (numbers) => (scene.figures.length > 1 ? Float32Array.from(numbers).sort() : numbers);
      assertNear(inOrder(await verticesInThree(glb, 0.5)), inOrder(scene.skinnedPositions()), tolerance, 'three.js');
      scene.setFrame(30);
    }
    if (scene.figures.length > 1) return;
    const linked = limber.fromLink(scene.toLink());
    assert.equal(linked.skinnedPositions().length, 0);
    assert.ok(linked.dress(await limber.load(scene.export('glb'))));
    assertNear(linked.skinnedPositions(), posed, 50 * tolerance, 'linked');
    saved.bindMesh(belt, { joint: 0 });
    assert.equal(
      (await limber.load(saved.export('scene'))).skinnedPositions().length,
      posed.length + belt.positions.length,
    );
  });
}

test('a picture is exported unlit, blended and with its texture', async () => {
  const { json } = splitGlb((await bound(hangingArm, HANGING_ARM.bones)).export('glb'));
  const [{ alphaMode, extensions, pbrMetallicRoughness }] = json.materials;
  assert.deepEqual(
    [alphaMode, extensions, pbrMetallicRoughness.baseColorTexture],
    ['BLEND', { KHR_materials_unlit: {} }, { index: 0 }],
  );
});

test('bad input is refused by name, and nothing changes', async () => {
  const scene = await bound(hangingArm, HANGING_ARM.bones);
  scene.add(limber.figure('tentacle'));
  const before = scene.export('scene');
  const rejects = (image, options, code, message) =>
    assert.rejects(scene.bindImage(image, { ...inPixels(hangingArm), ...options }), {
      name: 'LimberError',
      code,
      message,
    });
  await rejects(
    pictureOf(30, 30, () => 0),
    {},
    'invalid-argument',
    /wholly clear/,
  );
  await rejects({ width: 16_385, height: 1, data: [] }, {}, 'too-large', /16384/);
  await rejects({ width: 0, height: 1, data: [] }, {}, 'invalid-argument', /empty/);
  await rejects({ ...hangingArm, width: 199 }, {}, 'invalid-argument', /four for each pixel/);
  await rejects({ width: 1, height: 1, data: [0, 0, 0, NaN] }, {}, 'invalid-argument', /data\[3]/);
  await rejects(hangingArm, { bounds: undefined }, 'invalid-argument', /bounds/);
  await rejects(hangingArm, { bounds: { min: [0, 0], max: [NaN, 1] } }, 'invalid-argument', /bounds/);
  await rejects(hangingArm, { bounds: { min: [0, 0], max: [0, 1] } }, 'invalid-argument', /width and a height/);
  await rejects(hangingArm, { bounds: { min: [500, 0], max: [700, 300] } }, 'invalid-argument', /bones all miss/);
  const frame = pictureOf(200, 300, (x, y) => !within(x, 10, 190) || !within(y, 10, 290));
  await rejects(frame, {}, 'invalid-argument', /bones all miss/);
  await rejects(hangingArm, { png: new Uint8Array(40) }, 'invalid-argument', /not a PNG/);
  await rejects(hangingArm, { paperThreshold: 2 }, 'invalid-argument', /threshold/);
  await rejects(hangingArm, { figure: 'hips', joint: 6 }, 'invalid-argument', /another figure/);

  const triangle = { positions: [0, 0, 0, 200, 0, 0, 80, 300, 0], indices: [0, 1, 2] };
  const refuses = (change, message) =>
    assertRefuses(() => scene.bindMesh({ ...triangle, ...change }), 'invalid-argument', message);
  refuses({ indices: [0, 1, 3] }, /indices\[2] is 3, but there are 3 vertices/);
  for (const index of [-1, 0.5, NaN, '1']) refuses({ indices: [0, index, 2] }, /indices\[1]/);
  for (const indices of [[], [0, 1]]) refuses({ indices }, /3 numbers for each triangle/);
  refuses({ positions: [0, 0, 0, 1] }, /3 numbers for each vertex/);
  for (const value of [NaN, Infinity]) refuses({ positions: triangle.positions.with(4, value) }, /positions/);
  refuses({ positions: Array(9).fill(1) }, /one point/);
  refuses(tubeOf(900, 20, 0, 300), /bones all miss/);
  assertRefuses(() => scene.bindMesh(triangle, { figure: 'nobody' }), 'unknown-joint');
  assert.deepEqual(scene.export('scene'), before);
  scene.bindMesh(triangle);
});

test('paper is cut out under uneven light, but for what a line encloses', async () => {
  const picture = pictureOf(300, 300, () => 1);
  for (let p = 0; p < 300 * 300; p++) {
    const [x, y] = [p % 300, Math.floor(p / 300)];
    const isLine = Math.abs(Math.hypot(x - 150, y - 150) - 90) < 2 && x !== 150;
    const isDust = x === 20 && y === 200;
    picture.data.fill(isLine || isDust ? 30 : 240 - x / 4, 4 * p, 4 * p + 3);
  }
  const scene = await bound(picture, { a: [100, 150], b: [200, 150, 'a'] }, { paperThreshold: 0.12 });
  const area = trianglesOf(scene).reduce((sum, triangle) => sum + signedArea(triangle), 0);
  assertNear(area / (Math.PI * 92 ** 2), 1, 0.03);
  assert.ok(pointsOf(scene.skinnedPositions()).every(([x, y]) => Math.hypot(x - 150, y - 150) < 96));
});

test('the real drawings are covered, and a raised arm leaves their legs alone', needsRigs, async () => {
  const drawing = (name) => decodePng(readRig(`drawings/${name}.png`));
  const bonesOf = (name) => bonesInYaml(readRig(`drawings/${name}.yaml`).toString());
  for (const name of ['candy', 'marker_man']) {
    const picture = drawing(name);
    const scene = await bound(picture, bonesOf(name));
    assertBelow(assertCovers(scene, picture, name), 0.04);
    assertBelow(travel(scene, 'left_shoulder', -60, (x, y) => y > 400 || x < 250).most, 0.5, name);
  }
  const candy = drawing('candy');
  const cover = coverOf(
    trianglesOf(await bound(drawing('candy_on_paper'), bonesOf('candy'), { paperThreshold: 0.15 })),
    candy,
  );
  const differing = cover.filter((covered, p) => covered > 0 !== candy.data[4 * p + 3] > 127).length;
  assertBelow(differing / cover.filter(Boolean).length, 0.08);
});

test('a drawing with thick feet keeps them planted while a hand is dragged out of reach', () => {
  const places = { hips: [0, 0.8], spine: [0, 1, 'hips'], chest: [0, 1.2, 'spine'], head: [0, 1.5, 'chest'] };
  for (const [side, x] of Object.entries({ left: 1, right: -1 })) {
    const limbs = {
      UpperLeg: [0.15 * x, 0.75, 'hips'],
      LowerLeg: [0.2 * x, 0.5, `${side}UpperLeg`],
      Foot: [0.25 * x, 0.25, `${side}LowerLeg`],
      UpperArm: [0.3 * x, 1.25, 'chest'],
      LowerArm: [0.45 * x, 1.2, `${side}UpperArm`],
      Hand: [0.6 * x, 1.15, `${side}LowerArm`],
    };
    for (const [part, place] of Object.entries(limbs)) places[side + part] = place;
  }
  const joints = rigAt(places).joints.map((joint) => ({ ...joint, humanoid: joint.name }));
  const scene = limber.createScene({ joints }, { dimensions: '2D' });
  scene.floor = 0;
  const drag = scene.beginDrag('leftHand');
  drag.to([0.6, 2, 0]);
  drag.end();
  assert.ok(scene.worldPosition('leftHand')[1] > 1.5);
  assertNear(scene.worldPosition('leftFoot'), [0.25, 0.25, 0], 0.01);
  assertNear(scene.worldPosition('rightFoot'), [-0.25, 0.25, 0], 0.01);
});

test('the distance field takes a radius for each joint', () => {
  const scene = rigAt({ a: [0, 0], b: [100, 0, 'a'], c: [200, 0, 'b'] });
  const points = [50, 30, 0, 150, 30, 0];
  assertNear(scene.distanceField(points, { radius: [20, 5, 0], smoothness: 0 }), [10, 25]);
  assertNear(
    scene.distanceField(points, { radius: Float32Array.of(7, 7, 7) }),
    scene.distanceField(points, { radius: 7 }),
  );
  for (const radius of [[], [1, 2], [1, -2, 3], [1, NaN, 3]])
    assertRefuses(() => scene.distanceField(points, { radius }), 'invalid-argument', /radius/);
});
