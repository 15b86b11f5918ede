// A model in a zip, as people and sites pack it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Zip, ZipDeflate, zipSync } from 'fflate';
import { armFbx, texturedArmFbx } from './fbx-files.mjs';
import { LEG_BVH, PNG, armGltf, assertNotLoaded } from './file-support.mjs';
import { limber } from './support.mjs';

const zipOf = (files, options) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, data]) => [path, Buffer.from(data)])), options),
  );
const namesOf = (scene) => scene.joints.map(({ name }) => name).join();
const OTHER_PNG = Buffer.concat([PNG, Buffer.from('other')]);
const holds = (scene, image) => Buffer.from(scene.export('glb')).includes(image);

const arm = JSON.parse(armGltf());
const armData = Buffer.from(arm.buffers[0].uri.split(',')[1], 'base64');
const armWith = (buffer, image) =>
  JSON.stringify({ ...arm, buffers: [{ ...arm.buffers[0], uri: buffer }], images: [{ uri: image }] });

/** `change(view)` is given the zip from the first entry of its directory on. */
function withEntry(zip, change) {
  change(zip.subarray(zip.indexOf('PK\x01\x02')));
  return zip;
}

test('each format opens from a zip, stored or deflated', async () => {
  const glb = (await limber.load(armGltf())).export('glb');
  const files = {
    'a.gltf': armGltf(),
    'a.GLB': glb,
    'a.vrm': glb,
    'a.fbx': armFbx().binary(),
    'b.Fbx': armFbx().text(),
  };
  for (const level of [0, 6]) {
    for (const [name, data] of Object.entries(files))
      assert.equal(
        namesOf(await limber.load(zipOf({ 'readme.txt': 'hello', [name]: data }, { level }))),
        'upper,lower',
      );
    assert.equal(namesOf(await limber.load(zipOf({ 'walk.bvh': LEG_BVH }, { level }))), 'Hips,Left Knée');
  }
});

test('the caller may reuse its buffer at once', async () => {
  for (const file of [zipOf({ 'a.gltf': armGltf() }), armFbx().binary()]) {
    const loading = limber.load(file);
    file.fill(0);
    assert.equal(namesOf(await loading), 'upper,lower');
  }
});

test('side files are found through folders, litter, case and backslashes', async () => {
  const model = armWith('my%20arm.bin', 'textures/peau%20dorée.png');
  const layouts = [
    {
      'Arm/v2/arm.gltf': model,
      'Arm/v2/My Arm.BIN': armData,
      'Arm/v1/textures/peau dorée.png': PNG,
      'Arm/v2/Textures/peau dorée.PNG': OTHER_PNG,
    },
    { 'Arm\\arm.gltf': model, 'Arm\\my arm.bin': armData, 'Arm\\textures\\peau dorée.png': OTHER_PNG },
    {
      '__MACOSX/._arm.gltf': 'x'.repeat(9000),
      '.old/arm.gltf': 'x'.repeat(9000),
      'textures/': '',
      './arm.gltf': model,
      'my arm.bin': armData,
      'peau dore\u0301e.png': OTHER_PNG,
    },
  ];
  for (const files of layouts) {
    const scene = await limber.load(zipOf(files));
    assert.deepEqual(scene.warnings, []);
    assert.ok(holds(scene, OTHER_PNG));
  }
  const lacking = zipOf({ 'arm.gltf': model });
  await assertNotLoaded(lacking, 'missing-resource', /my arm\.bin/);
  const resolve = (uri) => (uri === 'my arm.bin' ? armData : undefined);
  assert.match((await limber.load(lacking, { resolve })).warnings.join(), /dorée.png" was not found/);
});

test('Sketchfab’s layout opens, with its converted textures and the author’s zip inside', async () => {
  const fbx = texturedArmFbx('E:\\work\\Skin_D.tga').binary();
  const sources = [
    { 'source/arm.fbx': fbx },
    { 'source/arm.zip': zipOf({ 'arm/arm.fbx': fbx, 'arm/Skin_D.tga': 'targa' }) },
  ];
  for (const source of sources) {
    for (const name of ['skin_d.png', 'Skin_D.tga.png']) {
      const scene = await limber.load(zipOf({ ...source, [`textures/${name}`]: PNG }));
      assert.deepEqual(scene.warnings, []);
      assert.ok(holds(scene, PNG));
    }
  }
});

test('of several models the largest opens, and says so; with none, the error says what there is', async () => {
  const pack = { 'a.bvh': LEG_BVH.padEnd(1e5), 'idle.fbx': '; FBX', 'z/hero.fbx': armFbx().text() };
  assert.match((await limber.load(zipOf(pack))).warnings.join(), /"hero.fbx" is one of 3 models/);
  await assertNotLoaded(zipOf({}), 'unsupported', /holds no model/);
  await assertNotLoaded(
    zipOf({ 'skin.png': PNG, 'source/hero.blend': 'BLENDER' }),
    'unsupported',
    /no model.*"hero.blend"/,
  );
});

test('a streamed zip, one with a comment, and Zip64 open', async () => {
  const parts = [];
  const stream = new Zip((_, part) => parts.push(part));
  const file = new ZipDeflate('arm.gltf');
  stream.add(file);
  file.push(Buffer.from(armGltf()), true);
  stream.end();

  const commented = Buffer.concat([zipOf({ 'arm.gltf': armGltf() }), Buffer.from('hello')]);
  commented.writeUInt16LE(5, commented.length - 7);

  const size = Buffer.from(BigUint64Array.of(BigInt(armGltf().length)).buffer);
  const plain = withEntry(zipOf({ 'arm.gltf': armGltf() }, { extra: { 9: size } }), (entry) =>
    entry.fill(255, 24, 28).writeUInt16LE(1, 46 + 'arm.gltf'.length),
  );
  const [record, locator, end] = [Buffer.alloc(56), Buffer.alloc(20), Buffer.from(plain.subarray(-22))];
  record.write('PK\x06\x06');
  record.writeUInt32LE(1, 32);
  record.writeUInt32LE(end.readUInt32LE(16), 48);
  locator.write('PK\x06\x07');
  locator.writeUInt32LE(plain.length - 22, 8);
  const zip64 = Buffer.concat([plain.subarray(0, -22), record, locator, end.fill(255, 8, 20)]);

  for (const zip of [Buffer.concat(parts), commented, zip64])
    assert.equal(namesOf(await limber.load(zip)), 'upper,lower');
});

test('a zip that is cut, damaged, locked or a bomb is refused by its cause', async () => {
  const sound = (options) => zipOf({ 'arm.gltf': armGltf() }, options);
  for (let length = 4; length < sound().length; length += 37)
    await assertNotLoaded(sound().subarray(0, length), 'invalid-file', /zip is cut short/);
  for (const level of [0, 6])
    await assertNotLoaded(sound({ level }).fill(32, 200, 201).fill(7, 300, 301), 'invalid-file', /zip.*damaged/);
  await assertNotLoaded(
    withEntry(sound(), (entry) => (entry[8] |= 1)),
    'unsupported',
    /password/,
  );
  await assertNotLoaded(
    withEntry(sound(), (entry) => (entry[10] = 14)),
    'unsupported',
    /Deflate.*Unzip/,
  );
  await assertNotLoaded(
    withEntry(sound(), (entry) => entry.writeUInt32LE(4e9, 24)),
    'too-large',
    /unzipped.*512 MB/,
  );
  const understated = withEntry(zipOf({ 'a.glb': Buffer.alloc(4e6) }), (entry) => entry.writeUInt32LE(1e4, 24));
  await assertNotLoaded(understated, 'invalid-file', /damaged/);

  const withHugeExtra = withEntry(zipOf({ 'film.mp4': 'x', 'arm.gltf': armGltf() }), (entry) =>
    entry.writeUInt32LE(4e9, 24),
  );
  assert.equal(namesOf(await limber.load(withHugeExtra)), 'upper,lower');
});
