// Reading bodies and drawing them, as the viewer shows it.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { armGltf } from '../api/file-support.mjs';
import { walk } from '../api/generated-rigs.mjs';
import { alongBones, bvhOf, gltfOf } from '../api/rig-files.mjs';
import { fourArmed, person } from '../api/rig-generator.mjs';
import { difference, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

site.test('a rig that cannot be read says so, and four clicks map it as one undo step', async (page) => {
  const bones = fourArmed();
  await page.drop({ 'odd.gltf': gltfOf(bones) });
  assert.match(await page.spoken(), /not sure which bones/);
  await page.press('Poses', 'Map the body');
  const click = async (...parts) => {
    for (const part of parts) await page.click(bones.find((bone) => bone.part === part).at);
  };
  const handAt = () => page.run(({ scene }) => scene.joints[scene.findJoint('leftHand')]?.node);

  await click('hips', 'head', 'leftHand', 'rightHand');
  assert.match(await page.spoken(), /No body has.*try again/);
  await click('hips', 'head', 'leftHand', 'rightFoot');
  assert.match(await page.spoken(), /The body is mapped/);
  assert.equal(bones[await handAt()].part, 'leftHand');
  await page.press('Sit');
  await page.run((viewer) => viewer.undo());
  assert.notEqual(await handAt(), undefined);
  await page.run((viewer) => viewer.undo());
  assert.equal(await handAt(), undefined);
});

site.test(
  'a capture whose rest pose is no pose opens standing and framed, and stays so under a preset',
  async (page) => {
    const { bones } = person(5, {
      scheme: 'capture',
      isCartoon: false,
      armsDown: 0,
      hasRoot: false,
      hasLooseFeet: false,
      extras: [],
    });
    await page.drop({ 'walk.bvh': bvhOf(bones, alongBones(bones, [1, 0, 0]), 60, walk(0, 0.05)).text });
    const assertFramed = async () => {
      const [head, foot] = [await page.pixel('head'), await page.pixel('leftFoot')];
      assert.ok(foot[1] - head[1] > 250 && head[1] > 50 && foot[1] < 620, `${head} to ${foot}`);
      assert.ok(Math.abs(head[0] - foot[0]) < 80 && head[0] > 200 && head[0] < 700);
    };
    await assertFramed();
    await page.press('Poses', 'Stand');
    await assertFramed();
  },
);

/** Unlit squares across the view, each `{z, color, ...material}`. Resolves to the picture's middle pixel. */
async function drawSquares(page, squares, change = () => {}) {
  const file = armGltf((json, accessor, view) => {
    json.materials = squares.map(({ color, extensions, alphaMode = 'BLEND' }) => ({
      alphaMode,
      doubleSided: true,
      pbrMetallicRoughness: { baseColorFactor: color },
      extensions: { KHR_materials_unlit: {}, ...extensions },
    }));
    json.meshes[0].primitives = squares.map(({ z }, material) => ({
      material,
      attributes: { POSITION: accessor([-1, 0, z, 1, 0, z, 1, 2, z, -1, 2, z], 'VEC3') },
      indices: accessor(Uint16Array.of(0, 1, 2, 0, 2, 3), 'SCALAR'),
    }));
    change(json, accessor, view);
  });
  assert.equal(await page.drop({ 'squares.gltf': file }), 'load');
  await page.run((viewer) => (viewer.scene.camera = { position: [0, 1, 5], target: [0, 1, 0], focalLength: 100 }));
  await page.settle();
  return page.picture({ width: 16, height: 16 });
}
const middleOf = (picture) => Array.from(picture).slice(4 * (16 * 8 + 8), 4 * (16 * 8 + 8) + 3);

site.test('blended parts are sorted, write no depth, and heed MToon’s queue', async (page) => {
  const pane = { z: 0.3, color: [0, 0, 1, 0.1] };
  const quad = { z: 0, color: [1, 0, 0, 1] };
  const mtoon = (square, settings) => ({ ...square, extensions: { VRMC_materials_mtoon: settings } });
  const draw = async (...squares) => middleOf(await drawSquares(page, squares));
  const [red, , blue] = await draw(pane, quad);
  assert.ok(red > 200 && blue > 15, `the quad shows through the pane: ${red}, ${blue}`);
  assert.deepEqual(await draw(quad, pane), await draw(pane, quad));
  assert.deepEqual(
    await draw(mtoon(quad, { renderQueueOffsetNumber: 0 }), mtoon(pane, { renderQueueOffsetNumber: -1 })),
    [255, 0, 0],
  );
  assert.deepEqual(await draw(quad, mtoon(pane, { transparentWithZWrite: true })), await draw(pane), 'depth hides it');
});

site.test('MToon ignores vertex colours, and a sampler’s minFilter counts', async (page) => {
  const white = { z: 0, color: [1, 1, 1, 1], alphaMode: 'OPAQUE' };
  const blacken = (json, accessor) =>
    (json.meshes[0].primitives[0].attributes.COLOR_0 = accessor(Array(12).fill(0), 'VEC3'));
  assert.deepEqual(middleOf(await drawSquares(page, [white], blacken)), [0, 0, 0]);
  assert.deepEqual(
    middleOf(await drawSquares(page, [{ ...white, extensions: { VRMC_materials_mtoon: {} } }], blacken)),
    [255, 255, 255],
  );

  // From afar, mipmaps make fine stripes an even grey, and the nearest texel leaves them black or white.
  const stripes = await page.run(async () => {
    const canvas = new OffscreenCanvas(2, 2);
    const context = canvas.getContext('2d');
    ['#000', '#fff'].forEach((color, x) => Object.assign(context, { fillStyle: color }).fillRect(x, 0, 1, 2));
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  const striped = (minFilter) =>
    drawSquares(page, [white], (json, accessor) => {
      json.meshes[0].primitives[0].attributes.TEXCOORD_0 = accessor([0, 0, 333.3, 0, 333.3, 1, 0, 1], 'VEC2');
      json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
      json.images = [{ uri: `data:image/png;base64,${Buffer.from(stripes).toString('base64')}` }];
      Object.assign(json, { textures: [{ source: 0, sampler: 0 }], samplers: [{ minFilter }] });
    });
  assert.ok(difference(await striped(9728), await striped(9987)) > 0.2);
});
