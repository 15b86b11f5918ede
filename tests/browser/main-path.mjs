// What every user does, for the browsers that the rest of this folder does not run in. One page is open at a time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { PNG, armGltf } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';
import { distance } from './support.mjs';

const texturedArm = armGltf((json) => {
  json.images = [{ uri: `data:image/png;base64,${PNG.toString('base64')}` }];
  json.textures = [{ source: 0 }];
  json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
  json.meshes[0].primitives[0].material = 0;
});

/** Drivers share no way to take a download, so this takes it from the link that would start one. */
async function download(page, action) {
  await page.run(() => {
    window.download = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
        resolve({ name: this.download, bytes: [...bytes] });
      };
    });
  });
  await action();
  const { name, bytes } = await page.run(() => window.download);
  return { name, bytes: Uint8Array.from(bytes) };
}

export function testMainPath(site) {
  /** The page is closed whatever happens, as the next test could not open its own beside it. */
  async function onPage(options, body) {
    const page = await site.open({ deviceScaleFactor: 1, ...options });
    try {
      return await body(page);
    } finally {
      await page.close();
    }
  }

  test('a hand is dragged and undone; a pose is back after a reload, and opens from its link', async () => {
    const { url, hand } = await onPage({}, async (page) => {
      const rest = await page.rotations();
      const end = await page.drag('leftHand', [-60, 50]);
      await page.settle();
      assert.ok(distance(await page.pixel('leftHand'), end) < 2);
      await page.page.keyboard.down('Control');
      await page.page.keyboard.press('z');
      await page.page.keyboard.up('Control');
      assert.deepEqual(await page.rotations(), rest);
      await page.press('Redo', 'Poses', 'Run');
      const hand = await page.position('leftHand');
      if (process.env.SCREENSHOT) await page.screenshot(process.env.SCREENSHOT);

      await page.press('Share');
      const url = await page.run((viewer) => viewer.shadowRoot.querySelector('dialog input').value);
      await setTimeout(1000); // for the autosave
      await page.reload();
      assert.deepEqual(await page.position('leftHand'), hand);
      return { url, hand };
    });
    await onPage({ path: new URL(url).hash }, async (page) =>
      assert.ok(distance(await page.position('leftHand'), hand) < 2e-3),
    );
  });

  test('a dropped model opens, every kind of picture shows it, and it is saved in its pose', () =>
    onPage({}, async (page) => {
      assert.equal(await page.drop({ 'arm.gltf': texturedArm }), 'load');
      for (const pass of ['color', 'depth', 'normal'])
        assert.ok(new Set(await page.picture({ pass, width: 64, height: 64 })).size > 3, pass);
      await page.run(({ scene }) => scene.setLocal('upper', { rotation: [0, 0, 1, 1] }));
      const elbow = await page.position('lower');

      const saved = await download(page, () => page.press('Menu', 'Save the scene'));
      assert.equal(saved.name, 'arm.limber');
      const exported = Uint8Array.from(await page.run(({ scene }) => [...scene.export('glb')]));
      for (const bytes of [saved.bytes, exported])
        assert.ok(distance((await limber.load(bytes)).worldPosition('lower'), elbow) < 1e-4);

      await setTimeout(1000); // for the autosave
      await page.reload();
      assert.deepEqual(await page.position('lower'), elbow);
      assert.ok((await page.run(({ scene }) => scene.skinnedPositions().length)) > 0);
    }));
}
