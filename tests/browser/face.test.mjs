// The Face panel, and morphs as they are drawn, with real pointer events.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { avatarGltf } from '../api/face-files.mjs';
import { armGltf } from '../api/file-support.mjs';
import { assertNear } from '../api/support.mjs';
import { difference, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const weightOf = (page, name) =>
  page.run(({ scene }, wanted) => scene.morphs.find((m) => m.name === wanted).weight, name);
const isShown = (page, label) => page.run((viewer, name) => Boolean(viewer.locateControl(name)), label);
const PICTURE = { width: 96, height: 96 };

async function openFace(page, file = avatarGltf({ version: 1 })) {
  assert.equal(await page.drop({ 'face.gltf': file }), 'load');
  await page.press('Poses', 'Face');
}

site.test('a slider changes the picture as one undo step, and the face is autosaved', async (page) => {
  await openFace(page);
  const before = await page.picture(PICTURE);
  await page.drag(await page.control('happy'), [100, 0]);
  await page.settle();
  assert.equal(await weightOf(page, 'happy'), 1);
  const smiling = await page.picture(PICTURE);
  assert.ok(difference(before, smiling) > 0.001);
  await page.run((viewer) => viewer.undo());
  assert.deepEqual(await page.picture(PICTURE), before);
  await page.run((viewer) => viewer.redo());
  await page.settle();
  await page.reload();
  assert.equal(await weightOf(page, 'happy'), 1);
  await page.press('Poses', 'Face', 'Reset face');
  assert.equal(await weightOf(page, 'happy'), 0);
});

site.test('the filter narrows the list as it is typed in, and names are only text', async (page) => {
  const odd = '%s%n ##<b>眉';
  await openFace(page, avatarGltf({ version: 1, change: (json) => (json.meshes[0].extras = { targetNames: [odd] }) }));
  await page.press('Filter by name');
  await page.page.keyboard.type('%N k');
  await page.page.keyboard.press('Backspace');
  await page.settle();
  assert.deepEqual([await isShown(page, 'happy'), await isShown(page, odd)], [false, true]);
  assert.deepEqual(await page.run(({ scene }) => scene.clips), []);
  await page.type(odd, 0.4);
  assertNear([await weightOf(page, odd)], [0.4]);
  assert.equal(await page.page.getByRole('slider', { name: odd }).count(), 1);
  await page.page.getByRole('searchbox').press('Escape');
  await page.settle();
  assert.ok(await isShown(page, 'happy'));
});

site.test('K and Auto-key key the face', async (page) => {
  await openFace(page);
  await page.press('Timeline');
  await page.run((viewer) => viewer.focus());
  await page.page.keyboard.press('k');
  await page.run(({ scene }) => scene.setFrame(20));
  await page.press('Auto-key');
  await page.type('happy', 1);
  await page.run(({ scene }) => scene.setFrame(10));
  assertNear([await weightOf(page, 'happy')], [0.5]);
  await page.run((viewer) => viewer.undo());
  await page.run(({ scene }) => scene.setFrame(10));
  assert.equal(await weightOf(page, 'happy'), 0);
});

site.test('Look at the camera does what gazeAt() does, with or without a face', async (page) => {
  async function assertLooks(joint) {
    await page.run(({ scene }) => (scene.camera = { position: [2, 2, 3], target: [0, 1, 0], focalLength: 50 }));
    const turn = () => page.run(({ scene }, name) => scene.getLocal(name).rotation, joint);
    const before = await turn();
    await page.press('Look at the camera');
    const pressed = await turn();
    assert.notDeepEqual(pressed, before);
    await page.run((viewer) => (viewer.undo(), viewer.scene.gazeAt([2, 2, 3])));
    assertNear(await turn(), pressed);
  }
  await page.press('Poses');
  assert.equal(await isShown(page, 'Face'), false);
  await page.page.mouse.move(...(await page.control('Sit')));
  await page.page.mouse.wheel(0, 200);
  await assertLooks('head');
  await page.press('Poses');
  await openFace(page);
  await assertLooks('leftEye');
});

site.test("an expression changes its material's colour and moves its texture", async (page) => {
  const redThenBlue = await page.run(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 1 });
    canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.of(255, 0, 0, 255, 0, 0, 255, 255), 2), 0, 0);
    return canvas.toDataURL();
  });
  const file = armGltf((json, accessor) => {
    const [primitive] = json.meshes[0].primitives;
    primitive.material = 0;
    primitive.attributes.TEXCOORD_0 = accessor([0.25, 0.5, 0.25, 0.5, 0.25, 0.5], 'VEC2');
    const extensions = { KHR_materials_unlit: {} };
    json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, doubleSided: true, extensions }];
    json.textures = [{ source: 0 }];
    json.images = [{ uri: redThenBlue }];
    const custom = {
      dark: { materialColorBinds: [{ material: 0, type: 'color', targetValue: [0, 0, 0, 1] }] },
      shifted: { textureTransformBinds: [{ material: 0, offset: [0.5, 0] }] },
    };
    json.extensions = { VRMC_vrm: { expressions: { custom } } };
  });
  await page.drop({ 'arm.gltf': file });
  async function colourWith(name) {
    await page.run(({ scene }, set) => (scene.resetMorphs(), set && scene.setMorph(set, 1)), name);
    const bytes = await page.picture({ ...PICTURE, background: false });
    const middles = bytes.flatMap((alpha, i) => (i % 4 === 3 && alpha === 255 ? [bytes.slice(i - 3, i)] : []));
    return middles[middles.length >> 1].map((value) => value > 128);
  }
  assert.deepEqual(await colourWith(''), [true, false, false]);
  assert.deepEqual(await colourWith('shifted'), [false, false, true]);
  assert.deepEqual(await colourWith('dark'), [false, false, false]);
  const codes = await page.run(({ scene }) => scene.exportOmissions('glb').map(({ code }) => code));
  assert.ok(codes.includes('expression-materials'));
});
