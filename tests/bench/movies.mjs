// Measures how the page's memory grows over one long export of each streamed format.
import { execFileSync } from 'node:child_process';
import { launchChromium, startSite } from '../browser/support.mjs';
import { heading, report, short } from './report.mjs';

const [FRAMES, SIDE] = [1020, 256];
const FRAME_KILOBYTES = (4 * SIDE * SIDE) / 1000;

const browser = await launchChromium();
const site = await startSite(async () => browser);
const system = await browser.newBrowserCDPSession();

/** Resident in the largest renderer process, after a collection: the heap, the wasm, canvases and video frames. */
async function pageKilobytes(session) {
  await session.send('HeapProfiler.collectGarbage');
  const { processInfo } = await system.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return 1.024 * Math.max(...sizes.trim().split(/\s+/).map(Number));
}

heading('Moving pictures', `${FRAMES} frames of ${SIDE}², each ${short(FRAME_KILOBYTES)} kB as pixels`);
for (const format of ['mp4', 'webm', 'gif', 'frames']) {
  const page = await site.open({ html: '<limber-viewer figure="mannequin"></limber-viewer>' });
  const session = await page.page.context().newCDPSession(page.page);
  const exported = page.run(
    async (viewer, [format, frames, side]) => {
      for (let frame = 0; frame <= frames; frame += 30) {
        viewer.scene.applyPreset(frame % 60 ? 'Run' : 'Stand');
        viewer.scene.keyPose(frame);
      }
      const onProgress = (fraction) => (window.fraction = fraction);
      // A clear WebM has a second encoder, for its alpha.
      const look = { width: side, height: side, background: format !== 'webm' };
      return (await viewer.toMovie({ ...look, format, onProgress })).size;
    },
    [format, FRAMES, SIDE],
  );
  const samples = [];
  for (const share of [0.2, 0.95]) {
    const reached = await page.page.waitForFunction((least) => window.fraction >= least && window.fraction, share, {
      polling: 100,
      timeout: 0,
    });
    samples.push({ frame: FRAMES * (await reached.jsonValue()), kilobytes: await pageKilobytes(session) });
  }
  const [early, late] = samples;
  const growth = (late.kilobytes - early.kilobytes) / (late.frame - early.frame);
  const notes = `${short(early.kilobytes / 1000)} MB, then ${short(late.kilobytes / 1000)}. The file has ${short((await exported) / 1e6)} MB`;
  report(`${format}: growth for each frame`, growth, ' kB', { most: Math.round(FRAME_KILOBYTES / 20) }, notes);
  await page.close();
}
await site.stop();
