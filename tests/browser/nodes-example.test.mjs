// The example of limber.pose() as a node, which also has the browser decode a picture that Limber encoded.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

/** The RGBA at a point of a canvas, in the skeleton's pixels. */
const colorAt = (page, id, point) =>
  page.locator(id).evaluate((canvas, [x, y]) => {
    const scale = canvas.width / 400;
    return Array.from(canvas.getContext('2d').getImageData(x * scale, y * scale, 1, 1).data);
  }, point);

site.test(
  'the chain of nodes reaches for the pointer, and the picture and the field follow',
  async ({ page }) => {
    const drawn = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const placeOf = (joint) => page.evaluate((name) => window.scene.worldPosition(name).slice(0, 2), joint);
    await page.waitForFunction(() => window.scene);
    const box = await page.locator('#picture').boundingBox();
    const target = [300, 230];
    await page.mouse.move(box.x + (target[0] * box.width) / 400, box.y + (target[1] * box.height) / 400);
    await drawn();
    assert.ok(distance(await placeOf('leftWrist'), target) < 2);
    assert.deepEqual(await colorAt(page, '#picture', target), [0xf6, 0xcf, 0xa8, 255]);
    assert.equal((await colorAt(page, '#picture', [354, 168]))[3], 0);

    await page.getByLabel('Wave').fill('0');
    await page.getByLabel('Lean').fill('0');
    await drawn();
    assert.ok(distance(await placeOf('rightWrist'), [46, 168]) < 0.01);
    assert.ok((await colorAt(page, '#field', [60, 190]))[3] < 128);
    await page.getByLabel('Arm radius').fill('30');
    await drawn();
    assert.equal((await colorAt(page, '#field', [60, 190]))[3], 255);

    const size = await page.evaluate(async () => {
      const glb = window.scene.export('glb');
      const end = 20 + new DataView(glb.buffer).getUint32(12, true);
      const json = JSON.parse(new TextDecoder().decode(glb.subarray(20, end)));
      const { byteOffset, byteLength } = json.bufferViews[json.images[0].bufferView];
      const { width, height } = await createImageBitmap(
        new Blob([glb.subarray(end + 8 + byteOffset).subarray(0, byteLength)]),
      );
      return [width, height];
    });
    assert.deepEqual(size, [800, 800]);
  },
  { path: 'examples/nodes.html', waits: 'for nothing', viewport: { width: 1024, height: 800 } },
);
