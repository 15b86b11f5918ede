// Props as solids: sitting, standing and leaning on them. Depths are judged on the skin, against plain boxes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import { loadRig } from './file-support.mjs';
import {
  Y,
  about,
  add,
  assertBelow,
  assertNear,
  distance,
  largestTurn,
  limber,
  needsRigs,
  poseOf,
  seeded,
  slide,
  subtract,
  times,
  unit,
} from './support.mjs';

/** The least and the greatest corner of each. */
const SEAT = [
  [-0.22, 0.415, -0.215],
  [0.22, 0.45, 0.215],
];
const CHAIR_BACK = [
  [-0.18, 0.66, -0.209],
  [0.18, 0.86, -0.187],
];
const TABLE_TOP = [
  [-0.6, 0.7, -0.375],
  [0.6, 0.74, 0.375],
];
const moved = (box, by) => box.map((corner) => add(corner, by));
/** The balls of the feet stay, though a short figure's heels may lift. */
const FEET = ['leftToes', 'rightToes'];

function standing(name = 'mannequin') {
  const scene = limber.figure(name);
  scene.applyPreset('Stand');
  return scene;
}

/** From the skin to a box, and negative inside it. */
function gapTo(scene, [least, most]) {
  const skin = scene.skinnedPositions();
  let gap = Infinity;
  for (let v = 0; v < skin.length; v += 3) {
    const beyond = [0, 1, 2].map((k) => Math.max(least[k] - skin[v + k], skin[v + k] - most[k]));
    gap = Math.min(
      gap,
      Math.max(...beyond) < 0 ? Math.max(...beyond) : Math.hypot(...beyond.map((d) => Math.max(d, 0))),
    );
  }
  return gap;
}

/** A thin box is no measure of depth, so it is taken down to this far below its top. */
const thickened = ([least, most], by = 0.08) => [[least[0], most[1] - by, least[2]], most];

function assertSits(scene, seat, message = '') {
  const gap = gapTo(scene, thickened(seat));
  assert.ok(gap > -0.02 && gap < 0.02, `${message}: the skin is ${gap} from the seat`);
  const hips = scene.worldPosition('hips');
  assert.ok(hips[2] < seat[1][2] - 0.08 && hips[1] < seat[1][1] + 0.24, `${message}: the hips are at ${hips}`);
  const back = unit(subtract(scene.worldPosition('head'), hips));
  assert.ok(back[1] > 0.9, `${message}: the trunk lies along ${back}`);
}

for (const figure of ['mannequin', 'woman', 'man']) {
  test(`${figure}: hips that are dragged into a chair sit on it, and get up again`, async () => {
    const scene = standing(figure);
    const place = [0, 0, -0.42];
    const id = await scene.addProp('chair', { translation: place, scale: [1, 1, 1] });
    const [start, feet, from] = [
      poseOf(scene),
      FEET.map((foot) => scene.worldPosition(foot)),
      scene.worldPosition('hips'),
    ];
    const to = [0, 0.42, -0.42];
    const drag = scene.beginDrag('hips');
    let result;
    const at = (step) => add(from, times(subtract(to, from), step / 60));
    for (let step = 1; step <= 60; step++) result = drag.to(at(step));
    assertSits(scene, moved(SEAT, place));
    assert.ok(gapTo(scene, moved(CHAIR_BACK, place)) > -0.01);
    assert.deepEqual([result.reached, result.obstacle], [false, { kind: 'prop', id }]);
    FEET.forEach((foot, f) => assertBelow(distance(scene.worldPosition(foot), feet[f]), 0.002, foot));
    for (let step = 59; step >= 0; step--) drag.to(at(step));
    drag.end();
    assertBelow(largestTurn(poseOf(scene), start), 1);
  });
}

test('seen from the front, hips that are dragged straight down find the seat, and stay on it as a hand reaches', async () => {
  for (const toViewer of [
    [0, 0, 1],
    [0.3, 0.2, 1],
  ]) {
    const scene = standing();
    const place = [0, 0, -0.42];
    await scene.addProp('chair', { translation: place, scale: [1, 1, 1] });
    slide(scene, 'hips', [0.4 * toViewer[0], 0.52 + 0.4 * toViewer[1], 0], { toViewer });
    assertSits(scene, moved(SEAT, place), `from ${toViewer}`);
    const hips = scene.worldPosition('hips');
    slide(scene, 'leftHand', [0.4, 1.9, 0.1], { step: 0.02 });
    assertBelow(distance(scene.worldPosition('hips'), hips), 0.03);
  }
});

test('a hand rests on a table, unless the scene is not solid', async () => {
  const place = [0, 0.1, 0.6];
  for (const options of [{}, { toViewer: [0, 0, 1] }, { toViewer: [1, 0.5, 0.2] }, { plain: true }]) {
    const scene = standing();
    await scene.addProp('table', { translation: place, scale: [1, 1, 1] });
    slide(scene, 'leftHand', [0.25, 1.2, 0.1], { step: 0.02 });
    slide(scene, 'leftHand', [0.25, 1.15, 0.35], { step: 0.02 });
    slide(scene, 'leftHand', [0.25, 0.8, 0.35], options);
    const gap = gapTo(scene, thickened(moved(TABLE_TOP, place)));
    if (options.plain) assertBelow(gap, -0.02);
    else assert.ok(gap > -0.01 && gap < 0.015, `${JSON.stringify(options)}: the skin is ${gap} from the table`);
  }
});

test('no drag of a hand takes the skin into a box, however it is turned and scaled', async () => {
  const random = seeded(17);
  for (let round = 0; round < 6; round++) {
    const scene = standing();
    const scale = [1, 2, 1].map((size) => size * random.between(0.7, 1.3));
    const place = [random.between(0, 0.3), 0.3, 0.6];
    await scene.addProp('box', { translation: place, rotation: about(Y, 90), scale });
    const half = [0.225 * scale[2], 0, 0.225 * scale[0]];
    const box = [subtract(place, half), add(add(place, half), [0, 0.45 * scale[1], 0])];
    slide(scene, 'leftHand', add(place, [0, 0.6, -0.1]), { step: 0.02 });
    const gap = gapTo(scene, box);
    assert.ok(gap > -0.012 && gap < 0.03, `round ${round}: the skin is ${gap} from the box`);
  }
});

test('feet stay planted on a prop, as on the floor', async () => {
  const scene = standing();
  await scene.addProp('box', { scale: [2, 1, 2] });
  scene.setLocal('hips', { translation: add(scene.getLocal('hips').translation, [0, 0.45, 0]) });
  const toes = () => ['leftToes', 'rightToes'].flatMap((toe) => [...scene.worldPosition(toe)]);
  const before = toes();
  const result = slide(scene, 'hips', add(scene.worldPosition('hips'), [0, -0.25, -0.05]));
  assertBelow(result.distance, 0.01);
  slide(scene, 'leftHand', [0.9, 1.2, 0.7], { step: 0.02 });
  assertNear(toes(), before, 2e-3);
});

test('poseBody keeps a figure out of a seat', async () => {
  const scene = standing();
  const id = await scene.addProp('box', { translation: [0, 0, -0.45], scale: [1, 1, 1] });
  const result = scene.poseBody({ hips: [0, 0.5, -0.4], leftFoot: [0.1, 0.08, 0.05], rightFoot: [-0.1, 0.08, 0.05] });
  assert.deepEqual(result.obstacle, { kind: 'prop', id });
  const gap = gapTo(scene, [
    [-0.225, 0, -0.675],
    [0.225, 0.45, -0.225],
  ]);
  assertBelow(Math.abs(gap), 0.02);
});

/** One welded, finely cut mesh, like a modelled shell chair: a thin seat, and a back that rises from its edge. */
function shellChair(cuts) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const mesh = document.createMesh();
  for (const box of [
    new BoxGeometry(0.5, 0.01, 0.5, cuts, 1, cuts).translate(0, 0.445, 0),
    new BoxGeometry(0.5, 0.5, 0.01, cuts, cuts, 1).translate(0, 0.69, -0.245),
  ]) {
    const primitive = document.createPrimitive().setIndices(accessor('SCALAR', box.index.array));
    mesh.addPrimitive(primitive.setAttribute('POSITION', accessor('VEC3', box.attributes.position.array)));
  }
  document.createScene().addChild(document.createNode().setMesh(mesh));
  return new NodeIO().writeBinary(document);
}

test("a model's hollows are left free, so a figure sits in a chair of one piece", async () => {
  for (const cuts of [1, 60]) {
    const scene = standing();
    await scene.addProp(await shellChair(cuts), { translation: [0, 0, -0.45], scale: [1, 1, 1] });
    slide(scene, 'hips', [0, 0.42, -0.45]);
    const seat = [
      [-0.25, 0.44, -0.7],
      [0.25, 0.45, -0.2],
    ];
    assertSits(scene, seat, `${cuts} cuts`);
  }
});

test('real rigs sit too', needsRigs, async () => {
  for (const path of ['gltf/CesiumMan.glb', 'vrm/cool_loops.vrm']) {
    const scene = await loadRig(path);
    scene.applyPreset('Stand');
    const [hips, knee, foot, toes] = ['hips', 'leftLowerLeg', 'leftFoot', 'rightFoot'].map((j) =>
      scene.worldPosition(j),
    );
    const forward = Math.sign(foot[0] - toes[0]);
    const [size, behind] = [0.9 * knee[1], -forward * 0.45 * hips[1]];
    await scene.addProp('box', {
      translation: [0, 0, behind],
      rotation: [0, 0, 0, 1],
      scale: Array(3).fill(size / 0.45),
    });
    slide(scene, 'hips', [0, size, behind]);
    const gap = gapTo(scene, [
      [-size / 2, 0, behind - size / 2],
      [size / 2, size, behind + size / 2],
    ]);
    assertBelow(Math.abs(gap), 0.025, path);
  }
});

test('a seated figure takes sitting poses on its seat, and gets up in front of it for others', async () => {
  const chair = [0, 0, -0.36];
  for (const name of ['woman', 'mannequin']) {
    const scene = standing(name);
    await scene.addProp('chair', { translation: chair });
    const from = scene.worldPosition('hips');
    const drag = scene.beginDrag('hips', { toViewer: [0, 0, 1] });
    for (let step = 1; step <= 50; step++) drag.to(subtract(from, [0, 0.01 * step, 0]));
    drag.end();
    for (const preset of ['With a cup', 'Legs crossed', 'Slouch', 'Sit']) {
      scene.applyPreset(preset);
      assertNear([gapTo(scene, moved(SEAT, chair))], [0], 0.025, `${name}, ${preset}: the seat`);
      assertBelow(-gapTo(scene, moved(CHAIR_BACK, chair)), 0.03, `${name}, ${preset}: the back`);
      assertBelow(Math.min(...FEET.map((toes) => scene.worldPosition(toes)[1])), 0.08, `${name}, ${preset}: the feet`);
    }
    scene.applyPreset('Stand');
    assertBelow(-gapTo(scene, moved(SEAT, chair)), 0.03, name);
  }
});

test('a figure that stands on a box takes its poses there', async () => {
  const scene = standing();
  await scene.addProp('box', { scale: [3, 1, 3] });
  const onFloor = scene.getLocal('hips').translation;
  scene.setLocal('hips', { translation: add(onFloor, [0, 0.45, 0]) });
  for (const preset of ['Wave', 'Stand']) scene.applyPreset(preset);
  assertNear(scene.getLocal('hips').translation, add(onFloor, [0, 0.45, 0]), 0.003);
});
