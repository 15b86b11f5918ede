// Props in the viewer, with real pointer, touch and key events.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { armGltf } from '../api/file-support.mjs';
import { Y, add, assertNear, rotate } from '../api/support.mjs';
import { difference, distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const propsOf = (page) => page.run(({ scene }) => scene.props);
const placeOf = async (page, id) => (await propsOf(page)).find((prop) => prop.id === id).transform.translation;
const SMALL = { width: 64, height: 64 };

/** A triangle with no skeleton. Its texture is in a file of its own. */
const sign = armGltf((json, accessor) => {
  const { POSITION } = json.meshes[0].primitives[0].attributes;
  const attributes = { POSITION, TEXCOORD_0: accessor([0, 0, 1, 0, 0, 1], 'VEC2') };
  delete json.skins;
  Object.assign(json, {
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, doubleSided: true }],
    textures: [{ source: 0 }],
    images: [{ uri: 'paint.png' }],
  });
});
/** One green pixel. */
const GREEN = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNg+M8AAAICAQB7CYF4AAAAAElFTkSuQmCC',
  'base64',
);
const greenPixels = (rgba) => rgba.filter((green, i) => i % 4 === 1 && green > 60 + rgba[i - 1]).length;

site.test('a figure sits on a chair that was slid over the floor, and holds a cup', async (page) => {
  await page.run((viewer) => viewer.addEventListener('change', () => (window.changes = (window.changes ?? 0) + 1)));
  const empty = await page.picture(SMALL);
  await page.press('Poses', 'Props', 'Add a chair');
  assert.ok(difference(empty, await page.picture(SMALL)) > 0.005);

  const start = await placeOf(page, 0);
  await page.page.keyboard.press('Escape');
  await page.drag(await page.pixel(add(start, [0, 0.44, 0])), [30, 12]);
  const slid = await placeOf(page, 0);
  assert.ok(distance(start, slid) > 0.1);
  assertNear([slid[1]], [start[1]], 1e-4);
  assert.equal(await page.run(() => window.changes), 2);
  assert.match(await page.spoken(), /^Chair; at/);
  await page.page.keyboard.press('Control+z');
  assertNear(await placeOf(page, 0), start);
  await page.type('Position X', 1);
  assertNear(await placeOf(page, 0), [1, start[1], start[2]]);

  await page.press('Sit here', 'Add a cup', 'Hold in right hand');
  assertNear(await page.position('hips'), [1, 0.58, start[2]], 0.1);
  assert.ok(distance(await placeOf(page, 1), await page.position('rightHand')) < 0.15);
  await page.press('Body', 'Sit', 'Props');
  assertNear(await page.position('hips'), [1, 0.58, start[2]], 0.1);
  assert.ok(rotate((await propsOf(page))[1].transform.rotation, Y)[1] > 0.9, 'a preset does not spill the cup');
  await page.press('Let go', 'Duplicate');
  await page.page.keyboard.press('Delete');
  assert.deepEqual(
    (await propsOf(page)).map(({ name, heldBy }) => [name, heldBy.length]),
    [
      ['chair', 0],
      ['cup', 0],
    ],
  );
});

site.test(
  'a dropped model with no skeleton is a prop, which a finger moves and a reload keeps, with its texture',
  async (page) => {
    assert.equal(await page.drop({ 'sign.gltf': sign }), 'load');
    assert.match(await page.spoken(), /"sign" is now a prop.*lacks “paint.png”/s);
    await page.run((viewer) => viewer.undo());
    assert.equal(await page.drop({ 'sign.gltf': sign, 'paint.png': GREEN }), 'load');
    assert.match(await page.spoken(), /"sign" is now a prop in this scene.$/);
    assert.equal(await page.drop({ 'bad.gltf': sign.replace('"count": 3', '"count": 3000000000') }), 'error');

    const [{ id }, ...others] = await propsOf(page);
    assert.deepEqual(others, []);
    const start = await placeOf(page, id);
    const from = await page.pixel(add(start, [0.3, 0.6, 0]));
    await page.touch([from, add(from, [-10, 25])]);
    const moved = await placeOf(page, id);
    assert.ok(moved[2] > start[2] + 0.1);

    await page.reload();
    assertNear(await placeOf(page, id), moved);
    assert.ok(greenPixels(await page.picture(SMALL)) > 20);
    await page.tap('Share');
    assert.match(await page.page.getByRole('dialog').textContent(), /prop.*A saved file has everything/s);
  },
  { viewport: { width: 390, height: 700 }, hasTouch: true },
);
