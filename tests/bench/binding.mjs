// Binding a picture, beside the browser's decoding of its PNG; and binding a mesh, as it grows.
import { tubeOf } from '../api/binding-support.mjs';
import { Y, chainOf, limber } from '../api/support.mjs';
import { startSite } from '../browser/support.mjs';
import { heading, report, short } from './report.mjs';

/** Runs in the page. Gives the median milliseconds of decoding and of binding, which take turns. */
async function timePicture({ side, isGrainy }) {
  const limber = await (window.starting ??= import('/some/path/index.js').then(({ init }) => init()));
  const pen = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
  Object.assign(pen, { lineCap: 'round', strokeStyle: '#d65', fillStyle: '#fc8' });
  // A starfish: five arms of four bones each.
  const joints = [{ parent: -1, translation: [side / 2, side / 2] }];
  for (let arm = 0; arm < 5; arm++) {
    const step = [Math.cos(1.257 * arm), Math.sin(1.257 * arm)].map((part) => 0.105 * side * part);
    for (let bone = 0; bone < 4; bone++) {
      joints.push({ parent: bone === 0 ? 0 : joints.length - 1, translation: step });
      pen.beginPath();
      for (const steps of [bone, bone + 1]) pen.lineTo(side / 2 + steps * step[0], side / 2 + steps * step[1]);
      Object.assign(pen, { lineWidth: (0.24 - 0.04 * bone) * side, strokeStyle: `hsl(${20 * bone} 70% 60%)` }).stroke();
    }
  }
  const image = pen.getImageData(0, 0, side, side);
  for (let at = 0, seed = 1; isGrainy && at < image.data.length; at++) {
    seed = Math.imul(seed, 1664525) + 1013904223;
    if (at % 4 !== 3) image.data[at] += seed >> 28;
  }
  pen.putImageData(image, 0, 0);
  const png = await pen.canvas.convertToBlob();

  const [decodings, bindings] = [[], []];
  let vertices = 0;
  for (let round = 0; round < 7; round++) {
    const scene = limber.createScene({ joints }, { dimensions: '2D' });
    const start = performance.now();
    (await createImageBitmap(png)).close();
    const decoded = performance.now();
    await scene.bindImage(image, { bounds: { min: [0, side], max: [side, 0] } });
    bindings.push(performance.now() - decoded);
    decodings.push(decoded - start);
    vertices = scene.skinnedPositions().length / 3;
    scene.dispose();
  }
  const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
  return { decoding: median(decodings), binding: median(bindings), first: bindings[0], vertices };
}

const site = await startSite();
const driver = await site.open({ path: 'examples/index.html', waits: 'for nothing' });
heading('Binding', 'a starfish of 20 bones, in Chromium');
for (const [kind, isGrainy] of Object.entries({ 'flat colours': false, 'a photo’s grain': true })) {
  const { decoding, binding, first, vertices } = await driver.page.evaluate(timePicture, { side: 2048, isGrainy });
  const notes = `${short(binding)} ms against ${short(decoding)} ms; ${short(first)} ms at first; ${vertices} vertices`;
  report(`2,048² with ${kind}, to decoding its PNG`, binding / decoding, '×', { most: 10 }, notes);
  const large = await driver.page.evaluate(timePicture, { side: 4096, isGrainy });
  report(
    `four times the pixels, with ${kind}`,
    large.binding / binding,
    '×',
    { most: 5 },
    `${short(large.binding)} ms`,
  );
}
await driver.close();
await site.stop();

function timeMesh(rings, sides) {
  const mesh = tubeOf(0, 0.5, 0, 20, rings, sides);
  const times = [0, 1, 2].map(() => {
    const scene = limber.createScene({ joints: chainOf(Array(20).fill(1), Y) });
    const start = performance.now();
    scene.bindMesh(mesh);
    return performance.now() - start;
  });
  return Math.min(...times);
}
const [small, large] = [timeMesh(250, 40), timeMesh(800, 125)];
report(
  'a tube of 100,000 vertices, to one of 10,000',
  large / small,
  '×',
  {},
  `${short(large)} and ${short(small)} ms, in Node`,
);
