// Props' keys, and props in saved scenes, links and exports.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Box3 } from 'three';
import { armGltf, assertNotLoaded, joinGlb, poseAtRandom, splitGlb, withoutExtras } from './file-support.mjs';
import { propOf, rodBytes, slipOn } from './prop-support.mjs';
import { Y, about, angleBetween, assertBelow, assertNear, limber } from './support.mjs';
import { glbInThree, validationErrors } from './three-support.mjs';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const savedJson = (scene) => JSON.parse(Buffer.from(scene.export('scene')));

/** Two figures that hold hands; a sword in the first's free hand; a keyed chair; and a keyed and a held model. */
async function tableau({ withModels = true } = {}) {
  const scene = limber.figure('mannequin');
  scene.applyPreset('Stand');
  scene.add(scene.clone());
  const other = scene.figures[1].firstJoint;
  scene.moveFigure({ translation: [0.8, 0, 0] }, other);
  scene.holdHands(scene.findJoint('leftHand', 0), scene.findJoint('rightHand', other));
  scene.removeProp(await scene.addProp('box'));
  scene.hold(await scene.addProp('sword'), scene.findJoint('rightHand', 0));
  const keyed = [await scene.addProp('chair', { translation: [-1, 0, 0] })];
  if (withModels) {
    keyed.push(await scene.addProp(rodBytes(), { translation: [0, 0, 2] }));
    scene.hold(await scene.addProp(Buffer.from(armGltf()), { scale: [0.1, 0.1, 0.1] }), scene.findJoint('head', other));
  }
  for (const id of keyed) {
    scene.keyProp(id, 0);
    scene.moveProp(id, { translation: [-2, 0, id], rotation: about(Y, 90), scale: [1, 2, 1] });
    scene.keyProp(id, 10, 'smooth');
  }
  scene.setFrame(5);
  return scene;
}

function assertSameProps(actual, expected, tolerance, where = '') {
  const facts = ({ props, heldHands }) => [props.map(({ id, name, heldBy }) => [id, name, heldBy]), heldHands];
  assert.deepEqual(facts(actual), facts(expected), where);
  actual.props.forEach(({ transform: { translation, rotation, scale } }, p) => {
    const wanted = expected.props[p].transform;
    assertNear([...translation, ...scale], [...wanted.translation, ...wanted.scale], tolerance, where);
    assertBelow(angleBetween(rotation, wanted.rotation), 100 * tolerance, where);
  });
}

function assertPlaysAlike(actual, expected, tolerance) {
  assertSameProps(actual, expected, tolerance);
  const [a, b] = [actual.clone(), expected.clone()];
  a.activeClip = 0;
  for (const frame of [0, 7, 10]) {
    for (const scene of [a, b]) scene.setFrame(frame);
    assertSameProps(a, b, tolerance, `frame ${frame}`);
  }
}

test('props are keyed, and their keys are edited with the rest', async () => {
  const scene = limber.figure('mannequin');
  const id = await scene.addProp('box');
  const at = (frame, of = scene, prop = id) => (of.setFrame(frame), propOf(of, prop).transform);
  scene.keyPose(0);
  scene.moveProp(id, { translation: [2, 0, 0], rotation: about(Y, 90), scale: [3, 1, 1] });
  scene.keyPose(10);
  assertNear(Object.values(at(5)).flat(), [1, 0, 0, ...about(Y, 45), 2, 1, 1]);
  scene.deleteKeys([0, 10], { joints: [0] });
  scene.moveKeys([10, 10], 10);
  scene.moveFigure({ translation: [0, 0, 4] });
  await scene.bakeKeyframes({ simplify: true });
  assertNear(at(5).translation, [0.5, 0, 0]);

  const both = limber.figure('tentacle');
  await both.addProp('cup');
  both.add(scene);
  both.activeClip = 0;
  assertNear(at(20, both, 1).translation, [2, 0, 0]);
  assertNear(at(20, both, 0).translation, [0, 0, 0]);
  const walker = limber.figure('mannequin');
  walker.activeClip = await walker.retarget(scene);
  assert.deepEqual(walker.props, []);

  const keys = scene.clips[0].keyCount;
  scene.removeProp(id);
  assert.equal(scene.clips[0].keyCount, keys - 6);
});

test('a saved scene has everything, and a shared model once', async () => {
  const scene = await tableau();
  const reopened = await limber.load(scene.export('scene'));
  assert.deepEqual(reopened.export('scene'), scene.export('scene'));
  assertPlaysAlike(reopened, scene, 1e-6);
  scene.add(scene.clone());
  const buffersOf = (json) => json.propModels.map(({ buffer }) => buffer);
  assert.deepEqual(buffersOf(savedJson(scene)), [0, 1, 0, 1]);
  assert.deepEqual(buffersOf(savedJson(await limber.load(scene.export('scene')))), [0, 1, 0, 1]);
});

test('damaged props in a saved scene are refused by name', async () => {
  const text = Buffer.from((await tableau()).export('scene')).toString();
  const refused = (change, pattern, code = 'invalid-file') => {
    const json = JSON.parse(text);
    change(
      json.sections.find(({ tag }) => tag === 'props'),
      json,
    );
    return assertNotLoaded(JSON.stringify(json), code, pattern);
  };
  await refused(({ props }) => (props[0].grips[0].joint = 900), /joint of a grip/);
  await refused(({ clasps }) => (clasps[0].second = -1), /joint of a clasp/);
  await refused(({ props }) => (props[1].id = 0), /each prop's id/);
  await refused(({ props }) => (props[0].name = 'harp'), /"harp" needs a newer/, 'newer-version');
  await refused((_, json) => json.propModels.pop(), /propModels/);
  await refused((_, json) => (json.clips[0].propTracks[0].prop = 0), /prop that the scene has not/);
  await refused((section) => (section.props = Array(501).fill({})), /500 props/, 'too-large');
});

test('a link has the built-in props, and says that it lacks the others', async () => {
  const plain = await tableau({ withModels: false });
  const sent = limber.fromLink(plain.toLink());
  assertPlaysAlike(sent, plain, 2e-3);
  assert.deepEqual(sent.warnings, []);
  const lacking = limber.fromLink((await tableau()).toLink());
  assertPlaysAlike(lacking, plain, 2e-3);
  assert.match(lacking.warnings.join(), /lacks the props that came from files/);
});

test('a figure with every joint posed and a prop in both hands takes under 600 characters', async () => {
  const scene = limber.figure('mannequin');
  poseAtRandom(scene);
  const id = await scene.addProp('staff');
  for (const hand of ['rightHand', 'leftHand']) scene.hold(id, hand);
  assertBelow(scene.toLink().length, 600);
  const sent = limber.fromLink(scene.toLink());
  assertBelow(slipOn(scene, id)(sent), 2e-3);
});

test('stored props open as they were', async () => {
  const { link, props, heldHands } = JSON.parse(fixture('props-link-version-2.json'));
  assertSameProps(limber.fromLink(link), { props, heldHands }, 2e-3);
  const saved = await limber.load(fixture('version-2-props.limber'));
  assert.deepEqual(
    saved.props.map(({ name, heldBy }) => [name, heldBy]),
    [
      ['cup', [2]],
      ['rod', []],
    ],
  );
  saved.setFrame(5);
  assertNear(saved.props[1].transform.translation, [1, 0, 0]);
});

test('a GLB is valid, plays in three.js, and opens again with its props', async () => {
  const scene = await tableau();
  const glb = scene.export('glb');
  assert.deepEqual(await validationErrors(glb), []);
  const { nodes, positions } = await glbInThree(glb);
  const nodeOf = (name) => splitGlb(glb).json.nodes.findIndex((node) => node.name === name);
  assert.equal(nodes[nodeOf('sword')].parent.name, 'rightHand');
  scene.setFrame(7);
  for (const { name, transform } of scene.props)
    assertNear(positions(0, 7 / 30)[nodeOf(name)], transform.translation, 1e-4, name);
  scene.setFrame(5);

  const reopened = await limber.load(glb);
  assert.deepEqual([reopened.warnings, reopened.joints.length], [[], scene.joints.length]);
  assertPlaysAlike(reopened, scene, 1e-4);
  const again = (await limber.load(reopened.export('scene'))).export('glb');
  assert.deepEqual(await validationErrors(again), []);
  const boundsOf = async (file) => {
    const { min, max } = new Box3().setFromObject((await glbInThree(file)).scene, true);
    return [...min, ...max];
  };
  assertNear(await boundsOf(again), await boundsOf(glb), 1e-4);

  // Another tool may drop the record or move a prop. The meshes then stay, as parts of the model.
  const moved = splitGlb(glb);
  moved.json.nodes[nodeOf('chair')].translation = [9, 0, 0];
  for (const file of [withoutExtras(glb), joinGlb(moved)]) {
    const opened = await limber.load(file);
    assert.deepEqual(opened.props, []);
    assert.equal(splitGlb(opened.export('glb')).json.meshes.length, moved.json.meshes.length);
  }
  assert.match(scene.exportOmissions('bvh').find(({ code }) => code === 'props').message, /props are left out/);
});

test('the built-in props have their sizes, and each part is a piece of mesh', async () => {
  const sizes = {
    box: [0.45, 0.45, 0.45, 1],
    cylinder: [0.4, 0.45, 0.4, 1],
    sphere: [0.3, 0.3, 0.3, 1],
    chair: [0.44, 0.88, 0.433, 6],
    table: [1.2, 0.74, 0.75, 5],
    stairs: [1, 0.85, 1.4, 5],
    wall: [2, 2.4, 0.12, 1],
    cup: [0.08, 0.1, 0.11, 4],
    phone: [0.072, 0.15, 0.009, 2],
    sword: [0.21, 1.1, 0.048, 4],
    staff: [0.032, 1.7, 0.032, 1],
  };
  const scene = limber.figure('tentacle');
  for (const name of limber.props) await scene.addProp(name, { translation: [0, 0, 0], scale: [1, 1, 1] });
  const { nodes } = await glbInThree(scene.export('glb'));
  for (const name of limber.props) {
    const mesh = nodes.find((node) => node.name === name);
    const { min, max } = new Box3().setFromObject(mesh, true);
    const leaders = Array.from({ length: mesh.geometry.attributes.position.count }, (_, v) => v);
    const leaderOf = (v) => (leaders[v] === v ? v : (leaders[v] = leaderOf(leaders[v])));
    mesh.geometry.index.array.forEach((v, i, all) => (leaders[leaderOf(v)] = leaderOf(all[i - (i % 3)])));
    const pieces = new Set(leaders.map(leaderOf)).size;
    assertNear([min.y, ...max.sub(min), pieces], [0, ...sizes[name]], 1e-3, name);
  }
});
