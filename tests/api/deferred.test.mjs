// `limber` starts without the code that only its asynchronous calls need.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { init } from 'limber';
import { inProject } from '../../scripts/bundle.mjs';

test('first loads may overlap, and their buffers be reused at once', async () => {
  const limber = await init();
  const figure = limber.figure('mannequin');
  const files = ['glb', 'bvh', 'scene'].map((format) => figure.export(format));
  const loading = files.map((file) => limber.load(file));
  for (const file of files) file.fill(0);
  for (const scene of await Promise.all(loading)) assert.ok(scene.findJoint('leftHand') >= 0);
});

test('where that script is not served, load() names it, and the rest works', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'limber-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  for (const file of ['index.js', 'limber.wasm']) copyFileSync(inProject('dist', file), join(folder, file));
  const limber = await (await import(join(folder, 'index.js'))).init();
  const scene = limber.fromLink(limber.figure('mannequin').toLink());
  assert.ok(scene.reach('leftHand', [0.35, 1.7, 0.3]).reached);
  const people = limber.figure('woman');
  people.hold(await people.addProp('cup'), 'leftHand');
  people.add(scene);
  people.keyPose(10);
  for (const written of [people, limber.figure('mannequin'), limber.createScene({ joints: scene.joints })]) {
    for (const format of ['glb', 'bvh', 'scene']) {
      written.exportOmissions(format);
      assert.ok(written.export(format).length > 1000, format);
    }
  }
  await assert.rejects(people.bakeKeyframes(), { code: 'missing-resource', message: /deferred-code\.js/ });
  await assert.rejects(limber.load(scene.export('glb')), { code: 'missing-resource', message: /deferred-code\.js/ });
});
