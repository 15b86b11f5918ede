// Getting files into the viewer and out again.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { LEG_BVH, PNG, armGltf, splitGlb } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';
import { distance, startSite } from './support.mjs';

const arm = JSON.parse(armGltf());
const armData = Buffer.from(arm.buffers[0].uri.split(',')[1], 'base64');
const armWith = (buffer, ...images) =>
  JSON.stringify({ ...arm, buffers: [{ ...arm.buffers[0], uri: buffer }], images: images.map((uri) => ({ uri })) });

const folder = mkdtempSync(join(tmpdir(), 'limber-'));
let site;
let driver;

before(async () => {
  mkdirSync(join(folder, 'arm/Textures'), { recursive: true });
  writeFileSync(join(folder, 'arm/arm.gltf'), armWith('my%20arm.bin', 'textures/skin.png'));
  writeFileSync(join(folder, 'arm/my arm.bin'), armData);
  writeFileSync(join(folder, 'arm/Textures/skin.png'), PNG);
  site = await startSite();
  driver = await site.open({
    permissions: ['clipboard-read', 'clipboard-write'],
    viewport: { width: 800, height: 720 },
  });
});

after(async () => {
  rmSync(folder, { recursive: true });
  await driver.close().finally(() => site.stop());
});

/** Opens something by `action`, and gives the joints' names and the warnings, or the error. */
async function opening(action) {
  await driver.run((viewer) => {
    window.outcome = new Promise((resolve) => {
      viewer.addEventListener('load', () =>
        resolve([...viewer.scene.joints.map(({ name }) => name), ...viewer.scene.warnings].join()),
      );
      viewer.addEventListener('error', ({ error }) => resolve(`${error.code}: ${error.message}`));
    });
  });
  await action();
  return driver.run(() => window.outcome);
}

async function pick(item, paths) {
  const [chooser] = await Promise.all([driver.page.waitForEvent('filechooser'), driver.press('Menu', item)]);
  await chooser.setFiles(paths);
}

/** As a file manager would. */
async function dropPaths(files) {
  const session = await driver.page.context().newCDPSession(driver.page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
}

const question = () => driver.page.locator('.banner:not(.downloads)').innerText();

async function save(item) {
  const choose = async () => {
    await driver.press('Menu', item);
    if (item === 'Export as BVH') await driver.page.getByRole('button', { name: 'Export', exact: true }).click();
  };
  const [download] = await Promise.all([driver.page.waitForEvent('download'), choose()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test('a model opens with its side files, picked or dropped, loose or in their folder', async () => {
  const loose = ['my arm.bin', 'Textures/skin.png', 'arm.gltf'].map((path) => join(folder, 'arm', path));
  assert.equal(await opening(() => pick('Open a model…', loose)), 'upper,lower');
  assert.equal(await opening(() => pick('Open a folder…', join(folder, 'arm'))), 'upper,lower');
  for (const files of [loose, [join(folder, 'arm')]])
    assert.equal(await opening(() => dropPaths(files)), 'upper,lower');
});

test('an empty folder says so, dropped or picked', async () => {
  mkdirSync(join(folder, 'empty'));
  assert.match(await opening(() => dropPaths([join(folder, 'empty')])), /^invalid-file.*empty/);
  assert.match(await driver.spoken(), /folder.*empty/);
  await Promise.all([driver.page.waitForEvent('filechooser'), driver.press('Menu', 'Open a folder…')]);
  await driver.page.locator('input[type=file]').dispatchEvent('cancel'); // all that a browser tells of one
  assert.match(await driver.spoken(), /Nothing was opened.*empty/);
});

test('a model asks for the texture that it lacks, and takes it in its pose; another image is a backdrop', async () => {
  const model = armGltf((json) => {
    json.images = [{ uri: 'textures/skin.png' }];
    json.textures = [{ source: 0 }];
    json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
    json.meshes[0].primitives[0].material = 0;
  });
  const brightest = async () =>
    Math.max(...(await driver.picture({ width: 32, height: 32, background: false })).filter((_, i) => i % 4 === 0));
  await driver.drop({ 'arm.gltf': model });
  assert.match(await question(), /Choose “skin.png”/);
  await driver.run(({ scene }) => scene.setLocal('upper', { rotation: [0, 0, 0.1, 1] }));
  const pose = await driver.rotations();

  writeFileSync(join(folder, 'photo.png'), PNG);
  await dropPaths([join(folder, 'photo.png')]);
  await driver.page.waitForFunction(() =>
    /"reference"/.test(new TextDecoder().decode(window.viewer.scene.export('scene'))),
  );
  assert.ok((await brightest()) > 150);

  const black = await driver.run(() => {
    const pen = document.createElement('canvas').getContext('2d');
    pen.fillRect(0, 0, 300, 150);
    return pen.canvas.toDataURL().split(',')[1];
  });
  writeFileSync(join(folder, 'skin.png'), black, 'base64');
  assert.equal(await opening(() => dropPaths([join(folder, 'skin.png')])), 'upper,lower');
  assert.equal(await question(), '');
  assert.deepEqual(await driver.rotations(), pose);
  assert.ok((await brightest()) < 100);
  const { json } = splitGlb(Uint8Array.from(await driver.run(({ scene }) => [...scene.export('glb')])));
  assert.deepEqual([json.images[0].uri, json.images[0].mimeType], [undefined, 'image/png']);
  await driver.press('Undo');
  assert.ok((await brightest()) > 150);
});

test('a model that fits the open skeleton opens as it is, and dresses it only when asked to', async () => {
  const figure = limber.figure('tentacle');
  const tip = figure.joints.length - 1;
  const model = figure.export('glb');
  const rest = figure.worldPosition(tip);
  const bvh = figure.export('bvh');
  const vertexCount = () => driver.run(({ scene }) => scene.skinnedPositions().length);
  await driver.drop({ 'figure.bvh': bvh });
  await driver.run(({ scene }) => scene.setLocal(1, { rotation: [0, 0, 0.6, 0.8] }));
  const raised = await driver.position(tip);
  assert.ok(distance(raised, rest) > 0.3);
  assert.equal(await vertexCount(), 0);

  await driver.drop({ 'figure.glb': model });
  assert.ok(distance(await driver.position(tip), rest) < 1e-4);
  await driver.page.getByRole('button', { name: 'Put it on that skeleton' }).click();
  assert.ok(distance(await driver.position(tip), raised) < 1e-4);
  assert.ok((await vertexCount()) > 0);
});

test('a URL that hangs can be cancelled, and neither a picture nor a link waits on it', async (t) => {
  const closings = [];
  const server = createServer((_, response) => closings.push(once(response, 'close')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const hang = async () => {
    await driver.press('Menu', 'Open from a URL…');
    await driver.page.keyboard.insertText(`http://127.0.0.1:${server.address().port}/slow.glb`);
    await Promise.all([once(server, 'request'), driver.page.keyboard.press('Enter')]);
  };
  const cancel = driver.page.locator('.downloads').getByRole('button', { name: 'Cancel' });
  await driver.drop({ 'leg.bvh': LEG_BVH });

  await hang();
  assert.equal((await driver.picture({ width: 8, height: 8 })).length, 256);
  assert.match(await opening(() => cancel.click()), /cancelled/);
  assert.equal((await save('Save the scene')).name, 'leg.limber');

  await hang();
  await driver.run((viewer, link) => viewer.open(`#${link}`), limber.figure('puppet').toLink());
  assert.equal(await driver.run(({ scene }) => scene.dimensions), '2D');
  assert.equal(await cancel.count(), 0);
  assert.equal((await Promise.all(closings)).length, 2);
});

test('a download is named after what is on screen, through a link, undo and a failed load', async () => {
  const savedName = async () => (await save('Save the scene')).name;
  await driver.drop({ 'arm.gltf': armGltf() });
  await driver.drop({ 'leg.bvh': LEG_BVH });
  await driver.drop({ 'broken.glb': 'glTF' });
  assert.equal(await savedName(), 'leg.limber');
  await driver.run((viewer, link) => viewer.open(`#${link}`), limber.figure('tentacle').toLink());
  assert.equal(await savedName(), 'tentacle.limber');
  await driver.press('Undo', 'Undo');
  assert.equal(await savedName(), 'arm.limber');
});

test('a failed load leaves the scene as it was', async () => {
  await driver.drop({ 'leg.bvh': LEG_BVH });
  assert.match(
    await opening(() => driver.drop({ 'arm.gltf': armWith('arm.bin') })),
    /^missing-resource.*"arm.bin".*folder/,
  );
  assert.equal(await driver.run((viewer) => viewer.scene.joints[0].name), 'Hips');
});

test("a URL opens with progress, and its side files come only from the model's origin", async (t) => {
  const strays = [];
  const listen = async (handle) => {
    const server = createServer(handle);
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    t.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  };
  const cors = { 'access-control-allow-origin': '*' };
  const elsewhere = await listen((request, response) => {
    strays.push(request.url);
    response.writeHead(200, cors).end(PNG);
  });
  const files = {
    '/models/arm.gltf': armWith(
      '../my%20arm.bin?key=a%26b',
      `${elsewhere}/a.png`,
      `${elsewhere.slice(5)}/b.png`,
      'moved.png',
    ),
    '/models/stray.gltf': armWith(`${elsewhere}/arm.bin`),
    '/my%20arm.bin?key=a%26b': armData,
  };
  const home = await listen(({ url }, response) => {
    if (url === '/huge.glb') response.writeHead(200, { ...cors, 'content-length': 1e9 }).write('glTF');
    else if (url in files) response.writeHead(200, cors).end(files[url]);
    else response.writeHead(302, { ...cors, location: `${elsewhere}/c.png` }).end();
  });
  const visit = (path) =>
    opening(async () => {
      await driver.press('Menu', 'Open from a URL…');
      await driver.page.keyboard.insertText(home + path);
      await driver.page.keyboard.press('Enter');
    });

  await driver.run((viewer) => viewer.addEventListener('progress', ({ loaded }) => (window.loaded = loaded)));
  assert.match(await visit('/models/arm.gltf'), /^upper,lower(,The texture "[^"]+" was not found\.){3}$/);
  assert.equal(await driver.run(() => window.loaded), files['/models/arm.gltf'].length + armData.length);
  assert.match(await visit('/models/stray.gltf'), /^missing-resource.*own origin/);
  assert.match(await visit('/huge.glb'), /^too-large/);
  assert.deepEqual(strays, []);
});

test('the menu saves and exports the pose that is shown', async () => {
  await driver.drop({ 'my leg.bvh': LEG_BVH });
  await driver.run((viewer) => viewer.scene.setLocal(0, { rotation: [0, 0, 1, 1] }));
  const names = {
    'Save the scene': 'my leg.limber',
    'Export as GLB': 'my leg-posed.glb',
    'Export as BVH': 'my leg-posed.bvh',
  };
  for (const [item, expected] of Object.entries(names)) {
    const { name, bytes } = await save(item);
    const scene = await limber.load(bytes);
    if (name.endsWith('.bvh')) scene.activeClip = 0;
    assert.equal(name, expected);
    assert.ok(Math.abs(scene.worldPosition(1)[0] - 4.5) < 1e-4, item);
  }
});

test('a pose is copied and pasted by menu and by keys, as one undo step', async () => {
  await driver.drop({ 'leg.bvh': LEG_BVH });
  const kneeX = async () => Math.round((await driver.position(1))[0] * 10) / 10;
  const key = (name) => () => driver.page.keyboard.press(name);
  const item = (label) => () => driver.press('Menu', label);
  for (const [copy, paste] of [
    [item('Copy the pose'), item('Paste a pose')],
    [key('Control+c'), key('Control+v')],
  ]) {
    await driver.run(() => navigator.clipboard.writeText(''));
    await driver.run((viewer) => viewer.scene.setLocal(0, { rotation: [0, 0, 1, 1] }));
    await copy();
    assert.deepEqual(JSON.parse(await driver.run(() => navigator.clipboard.readText())), {
      joints: [{ joint: 'Hips', rotation: [0, 0, 90] }],
    });
    await driver.run((viewer) => viewer.scene.assumeRestPose());
    await paste();
    await driver.page.waitForFunction(() => window.viewer.scene.worldPosition(1)[0] > 4);
    assert.equal(await kneeX(), 4.5);
    await driver.run((viewer) => viewer.undo());
    assert.equal(await kneeX(), 0);
  }
});

test('the up axis can be chosen, which turns the view and not the data', async () => {
  await driver.drop({ 'leg.bvh': LEG_BVH });
  await driver.press('Menu', '–Y');
  await driver.page.keyboard.press('Escape');
  assert.deepEqual(await driver.position(1), [0, 5.5, 0]);
  assert.ok((await driver.pixel(1))[1] < (await driver.pixel(0))[1] - 50);
});

test('the view follows captured motion to where it takes place', async () => {
  await driver.drop({ 'far.bvh': LEG_BVH.replace(/^(0\.0|1\.5) 10/gm, '500 10') });
  await driver.run((viewer) => (viewer.scene.activeClip = 0));
  const [x, y] = await driver.pixel(0);
  assert.ok(x > 0 && x < 800 && y > 0 && y < 720, `the hips are at ${x}, ${y}`);
});

test("a bare skeleton has a body, whose outline is the distance field's zero", async () => {
  await driver.drop({ 'leg.bvh': LEG_BVH });
  await driver.run((viewer) => (viewer.theme = 'dark'));
  const measure = () =>
    driver.run(
      async (viewer, point) => {
        const picture = await createImageBitmap(await viewer.toBlob({ width: viewer.clientWidth }));
        const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
        context.drawImage(picture, 0, 0);
        // With no panels to make room for, the picture has the figure in its middle.
        const row = context.getImageData(0, picture.height / 2, picture.width, 1).data;
        const lit = row.filter((value, i) => i % 4 === 2 && value > 110).length;
        const [top, bottom] = [10, 0.5].map((y) => viewer.project([0, y, 0])[1]);
        return { radius: (lit / 2) * (9.5 / (bottom - top)), field: -viewer.scene.distanceField(point)[0] };
      },
      [0, 5.25, 0],
    );
  for (const mode of ['2D', '3D']) {
    await driver.press(mode);
    const { radius, field } = await measure();
    assert.ok(Math.abs(radius / field - 1) < 0.2, `${mode}: drawn ${radius}, but the field has ${field}`);
  }
  await driver.press('Menu', 'Hide the smooth body');
  assert.equal((await measure()).radius, 0);
});

test("a one-sided face is drawn only from its front, also when mirrored; a texture past the GPU's size is drawn", async () => {
  const redImage = await driver.run(async () => {
    const pen = Object.assign(document.createElement('canvas'), { width: 20_000, height: 1 }).getContext('2d');
    pen.fillStyle = '#f00';
    pen.fillRect(0, 0, 20_000, 1);
    return pen.canvas.toDataURL();
  });
  async function isDrawn({ corners, doubleSided, scale, hasMaterial = true }) {
    const file = armGltf((json, accessor) => {
      json.images = [{ uri: redImage }];
      json.textures = [{ source: 0 }];
      json.materials = [{ doubleSided, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
      json.nodes[0].scale = scale;
      Object.assign(json.meshes[0].primitives[0], {
        material: hasMaterial ? 0 : undefined,
        indices: accessor(Uint8Array.from(corners), 'SCALAR'),
      });
      json.meshes[0].primitives[0].attributes.COLOR_0 = hasMaterial
        ? undefined
        : accessor([1, 0, 0, 1, 0, 0, 1, 0, 0], 'VEC3');
    });
    assert.equal(await driver.drop({ 'arm.gltf': file }), 'load');
    const bytes = await driver.picture({ width: 48, height: 48, background: false });
    return bytes.some((red, i) => i % 4 === 0 && red > bytes[i + 1] + 80);
  }
  assert.equal(await isDrawn({ corners: [0, 1, 2] }), true);
  assert.equal(await isDrawn({ corners: [0, 1, 2], scale: [-1, 1, 1] }), true);
  assert.equal(await isDrawn({ corners: [0, 2, 1] }), false);
  assert.equal(await isDrawn({ corners: [0, 2, 1], doubleSided: true }), true);
  assert.equal(await isDrawn({ corners: [0, 1, 2], hasMaterial: false }), true);
  assert.equal(await isDrawn({ corners: [0, 2, 1], hasMaterial: false }), false);
});
