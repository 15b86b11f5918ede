// Moving pictures. Each export is decoded, and compared with stills of the same frames.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { avatarGltf } from '../api/face-files.mjs';
import { addMovieTools, serveUnzip } from './movie-support.mjs';
import { startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());
serveUnzip(site);

const SMALL_VIEWER = {
  html: '<limber-viewer figure="mannequin" style="width: 240px; height: 240px"></limber-viewer>',
  initScript: addMovieTools,
};

/** Ten frames in which the figure raises its arms and comes towards the camera. `window.still` draws any of them. */
const keyTwoPoses = (page) =>
  page.run((viewer) => {
    const { scene } = viewer;
    scene.keyPose(0);
    for (const [hand, x] of [
      ['leftHand', 0.3],
      ['rightHand', -0.3],
    ])
      scene.reach(hand, [x, 1.9, 0]);
    const [x, y, z] = scene.getLocal('hips').translation;
    scene.setLocal('hips', { translation: [x, y, z + 0.8] });
    scene.keyPose(10);
    scene.setFrame(0);
    window.movie = (options) => viewer.toMovie({ frameRange: [0, 10], ...options });
    window.still = async (frame, options) => (scene.setFrame(frame), window.movies.png(await viewer.toBlob(options)));
  });

async function download(page, press) {
  const [file] = await Promise.all([page.page.waitForEvent('download'), press()]);
  return [file.suggestedFilename(), readFileSync(await file.path())];
}

site.test(
  'each format holds the frames of the play range, at their times',
  async (page) => {
    await keyTwoPoses(page);
    assert.ok(!site.requests.some((url) => url.includes('-encoder.js')), 'the encoders load on first use');

    const gif = await page.run(async () => {
      const { movies, still } = window;
      const size = { width: 75, height: 101 };
      const fractions = [];
      const { frames, ...plain } = await movies.gif(
        await window.movie({ ...size, onProgress: (f) => fractions.push(f) }),
      );
      const clear = await movies.gif(await window.movie({ ...size, background: false, loop: false, fps: 6 }));
      const quick = await movies.gif(await window.movie({ width: 8, height: 8, pass: 'openpose', fps: 120 }));
      const alphas = (pixels) => pixels.filter((_, i) => i % 4 === 3);
      return {
        ...plain,
        fractions,
        motion: movies.mismatch(frames[0], frames[9], 24),
        errors: [
          movies.mismatch(frames[0], await still(0, size), 12),
          movies.mismatch(frames[9], await still(9, size), 12),
        ],
        clear: [clear.milliseconds, clear.repeats],
        outline: movies.mismatch(alphas(clear.frames[2]), alphas(await still(10, { ...size, background: false })), 128),
        quick: [quick.frames.length, ...new Set(quick.milliseconds)],
      };
    });
    assert.deepEqual([gif.size, gif.repeats], [[75, 101], true]);
    assert.deepEqual(gif.milliseconds, [30, 40, 30, 30, 40, 30, 30, 40, 30, 30]);
    assert.ok(gif.motion > 0.03 && Math.max(...gif.errors) < 0.002, `${gif.motion}, ${gif.errors}`);
    assert.deepEqual(gif.clear, [[170, 160, 170], false]);
    assert.equal(gif.outline, 0, 'a clear GIF keeps nothing of its earlier frames');
    assert.deepEqual(gif.quick, [17, 20]);
    assert.deepEqual(
      gif.fractions,
      gif.fractions.toSorted((a, b) => a - b),
    );
    assert.deepEqual([gif.fractions.length, gif.fractions.indexOf(1)], [11, 10]);

    for (const format of ['mp4', 'webm']) {
      const video = await page.run(async (viewer, format) => {
        const { movies, still } = window;
        const blob = await window.movie({ format, width: 95, height: 127, background: false });
        const { frames, ...rest } = await movies.video(blob, [1.5 / 30, 9.5 / 30]);
        const last = await still(9, { width: 96, height: 128, background: format === 'mp4', floor: false });
        // The colour of a pixel that is all but clear means nothing.
        const premultiplied = (pixels) =>
          pixels.map((value, i) => (i % 4 === 3 ? value : (value * pixels[i | 3]) / 255));
        const [motion, error] = [frames[0], last].map((other) =>
          movies.mismatch(premultiplied(frames[1]), premultiplied(other), 40),
        );
        return {
          ...rest,
          motion,
          error,
          type: blob.type,
          corner: frames[1][3],
          bytes: [...new Uint8Array(await blob.arrayBuffer())],
        };
      }, format);
      assert.deepEqual([video.type, video.size], [`video/${format}`, [96, 128]]);
      // A video's alpha is lossy, as its colours are.
      assert.ok(
        format === 'mp4' ? video.corner === 255 : video.corner < 4,
        `${format} has an alpha of ${video.corner}`,
      );
      assert.ok(Math.abs(video.seconds - 1 / 3) < 0.002, `${format} lasts ${video.seconds} s`);
      assert.ok(video.motion > 0.03 && video.error < video.motion / 4, `${format}: ${video.motion}, ${video.error}`);
      const input = new Input({ source: new BufferSource(Uint8Array.from(video.bytes)), formats: ALL_FORMATS });
      assert.equal((await (await input.getPrimaryVideoTrack()).computePacketStats()).packetCount, 10);
    }

    const sheet = await page.run(async (viewer) => {
      const { movies, still } = window;
      viewer.scene.renameClip(0, 'Hop #2/é');
      const look = { width: 40, height: 60, background: false };
      const files = await movies.unzip(await window.movie({ ...look, format: 'sprites' }));
      const atlas = JSON.parse(new TextDecoder().decode(files['Hop_2_é.json']));
      const errors = [];
      for (const [frame, name] of atlas.animations['Hop #2/é'].entries())
        errors.push(
          movies.mismatch(
            await movies.png(files[atlas.meta.image], atlas.frames[name].frame),
            await still(frame, look),
            2,
          ),
        );
      const { width, height } = await createImageBitmap(new Blob([files[atlas.meta.image]]));
      return { atlas, errors, size: { w: width, h: height } };
    });
    assert.deepEqual(sheet.errors, Array(10).fill(0));
    assert.deepEqual(
      [sheet.atlas.meta.size, sheet.atlas.meta.scale, sheet.atlas.meta.frameRate],
      [sheet.size, '1', 30],
    );
    assert.deepEqual(sheet.atlas.frames['Hop_2_é_0005'], {
      frame: { x: 42, y: 62, w: 40, h: 60 },
      rotated: false,
      trimmed: false,
      spriteSourceSize: { x: 0, y: 0, w: 40, h: 60 },
      sourceSize: { w: 40, h: 60 },
    });

    const passes = await page.run(async () => {
      const { movies, still } = window;
      const framesOf = async (look) => {
        const files = await movies.unzip(await window.movie({ ...look, format: 'frames', fps: 6, loop: false }));
        return Promise.all(Object.values(files).map((png) => movies.png(png)));
      };
      const errors = {};
      for (const pass of ['lineart', 'mask', 'openpose']) {
        const look = { pass, width: 64, height: 64 };
        errors[pass] = movies.mismatch((await framesOf(look))[1], await still(5, look));
      }
      const depths = await framesOf({ pass: 'depth', width: 64, height: 64 });
      return { errors, nearest: depths.map((pixels) => Math.max(...pixels.filter((_, i) => i % 4 === 0))) };
    });
    assert.deepEqual(passes.errors, { lineart: 0, mask: 0, openpose: 0 });
    // With a range for each frame, the nearest point would be white in all three.
    const [far, middle, near] = passes.nearest;
    assert.ok(far + 30 < middle && middle + 10 < near && near > 235, `${passes.nearest}`);
  },
  SMALL_VIEWER,
);

site.test(
  'props, a body between its keys, a face and a 2D figure play as they do on screen',
  async (page) => {
    await page.run((viewer) => {
      const { png, unzip, mismatch } = window.movies;
      const { scene } = viewer;
      const look = { width: 96, height: 96, floor: false };
      // `change` alters what lies between two keys. The exported middle frame must follow it.
      window.follows = async (change) => {
        const middle = async () =>
          png(
            Object.values(
              await unzip(await viewer.toMovie({ ...look, format: 'frames', frameRange: [0, 10], fps: 6 })),
            )[1],
          );
        scene.setFrame(0);
        const before = await middle();
        await change();
        scene.setFrame(0);
        const now = await middle();
        scene.setFrame(5);
        return { differs: mismatch(before, now, 8) > 0, error: mismatch(now, await png(await viewer.toBlob(look))) };
      };
    });
    const outcomes = await page.run(async (viewer) => {
      const { scene } = viewer;
      for (const [frame, preset] of [
        [0, 'Stand'],
        [10, 'Squat'],
      ]) {
        scene.applyPreset(preset);
        scene.keyPose(frame);
      }
      const body = await window.follows(() => (scene.bodyPlayback = true));
      const box = await scene.addProp('box', { translation: [0.6, 0, 0] });
      scene.keyProp(box, 0);
      const prop = await window.follows(
        () => (scene.moveProp(box, { translation: [0.6, 1, 0] }), scene.keyProp(box, 10)),
      );
      viewer.figure = 'puppet';
      await viewer.ready;
      for (const frame of [0, 10]) scene.keyPose(frame);
      const flat = await window.follows(() => (scene.applyPreset('Run'), scene.keyPose(10)));
      return { body, prop, flat };
    });
    assert.equal(await page.drop({ 'face.gltf': avatarGltf({ version: 1 }) }), 'load');
    outcomes.face = await page.run(({ scene }) => {
      for (const frame of [0, 10]) scene.keyPose(frame);
      return window.follows(() => (scene.setMorph('happy', 1), scene.keyPose(10)));
    });
    for (const [what, outcome] of Object.entries(outcomes))
      assert.deepEqual(outcome, { differs: true, error: 0 }, what);
  },
  SMALL_VIEWER,
);

site.test(
  'an export changes nothing, nothing changes it, and it can be cancelled or refused',
  async (page) => {
    await page.run((viewer) => {
      window.failureOf = (options) =>
        viewer.toMovie({ frameRange: [0, 10], ...options }).then(
          () => 'none',
          ({ code, name, message }) => `${typeof code === 'string' ? code : name}: ${message}`,
        );
    });
    const failure = (options) => page.run((_, given) => window.failureOf(given), options);
    assert.match(await failure(), /^invalid-argument: Nothing moves yet. Key two poses/);
    await keyTwoPoses(page);
    assert.match(await failure({ format: 'avi' }), /^invalid-argument: format must be one of 'gif'/);
    assert.match(await failure({ fps: 0 }), /^invalid-argument: fps must be a number from 1 to 240/);
    assert.match(await failure({ frameRange: [5, 5] }), /^invalid-argument: frameRange must run forwards/);
    assert.match(await failure({ frameRange: [0, 60001] }), /^too-large: .* 60000 frames/);
    assert.match(await failure({ width: 4097, height: 8 }), /^too-large: .* 4096 pixels a side/);
    assert.match(
      await failure({ format: 'sprites', width: 2000, height: 2000 }),
      /^too-large: .* 10 frames of 1022 × 1022/,
    );

    const outcome = await page.run(async (viewer) => {
      const { movies, failureOf } = window;
      const { scene } = viewer;
      const size = { width: 48, height: 48 };
      scene.setFrame(3);
      scene.reach('leftFoot', [0.3, 0.4, 0.3]);
      const state = () => JSON.stringify([scene.toLink(), scene.getPoseData(), scene.frame, viewer.editCount]);
      const before = state();
      const events = [];
      for (const type of ['input', 'change', 'framechange']) viewer.addEventListener(type, () => events.push(type));
      const bytesOf = async (options) =>
        new Uint8Array(await (await window.movie({ ...size, ...options })).arrayBuffer());
      const undisturbed = await bytesOf();
      const cancels = [];
      for (const format of ['gif', 'webm', 'frames']) {
        const life = new AbortController();
        let calls = 0;
        const failed = await failureOf({
          ...size,
          format,
          signal: life.signal,
          onProgress: () => ++calls === 2 && life.abort(),
        });
        cancels.push(`${failed.split(':')[0]} after ${calls}`);
      }
      const thrown = await failureOf({ ...size, onProgress: () => JSON.parse('') });
      const untouched = [state() === before, ...events];

      const other = scene.toLink();
      const meddling = [
        () => scene.deleteKeys([0, 10]),
        () => (viewer.figure = 'puppet'),
        () => viewer.open(`#${other}`),
        () => (viewer.figure = 'tentacle'),
      ];
      const disturbed = await bytesOf({ onProgress: () => meddling.shift()?.() });
      await viewer.ready;
      const isTentacle = scene.findJoint('leftHand') < 0;
      await viewer.open(`#${other}`);
      scene.keyPose(0);
      scene.keyPose(10);
      const removed = await failureOf({ ...size, onProgress: () => viewer.remove() });
      return { cancels, thrown, untouched, change: movies.mismatch(undisturbed, disturbed), isTentacle, removed };
    });
    assert.deepEqual(outcome.cancels, Array(3).fill('AbortError after 2'));
    assert.match(outcome.thrown, /^SyntaxError/);
    assert.deepEqual([outcome.untouched, outcome.change, outcome.isTentacle], [[true], 0, true]);
    assert.match(outcome.removed, /^disposed/);
  },
  SMALL_VIEWER,
);

site.test(
  'the panel says what is missing, exports the range as the timeline plays it, and can cancel',
  async (page) => {
    await page.press('Menu', 'Export a GIF or video…');
    await page.run((viewer) => viewer.setFrame({ width: 64, height: 80 }));
    await page.page.getByText('Nothing moves yet.').waitFor({ state: 'attached' });

    // Its hands are on handles that depend on the frames before.
    await page.press('Menu', 'Animation example');
    await page.type('From frame', 20);
    await page.type('To frame', 26);
    await page.type('Current frame', 23);
    await page.press('Format', 'PNG sequence');
    const [name, zip] = await download(page, () => page.press('Export'));
    const files = unzipSync(zip);
    assert.equal(name, 'mannequin-frames.zip');
    assert.deepEqual(
      Object.keys(files),
      [0, 1, 2, 3, 4, 5].map((index) => `Wave_000${index}.png`),
    );
    const errors = await page.run(
      async (viewer, pngs) => {
        const { png, mismatch } = window.movies;
        const shown = await png(await viewer.toBlob(viewer.frame));
        return Promise.all(pngs.map(async (bytes) => mismatch(await png(Uint8Array.from(bytes)), shown)));
      },
      [[...files['Wave_0003.png']], [...files['Wave_0000.png']]],
    );
    assert.ok(errors[0] === 0 && errors[1] > 0.005, `${errors}`);

    await page.run((viewer) => viewer.setFrame({ width: 3000, height: 1500, pass: 'openpose' }));
    await page.press('Format', 'Sprite sheet', 'Shrink to fit');
    assert.deepEqual(await page.run(({ frame }) => [frame.width, frame.height]), [2047, 1023]);
    await page.run((viewer) => viewer.setFrame({ width: 32, height: 32 }));
    await page.type('Rate', 10);
    const [sheetName, sheet] = await download(page, () => page.press('Export'));
    assert.equal(sheetName, 'mannequin-openpose-sprites.zip');
    assert.deepEqual(JSON.parse(strFromU8(unzipSync(sheet)['Wave.json'])).animations, {
      Wave: ['Wave_0000', 'Wave_0001'],
    });

    await page.type('To frame', 6000);
    await page.press('Format', 'Video, WebM', 'Export');
    await page.page.locator('progress:not([value="0"])').waitFor();
    await page.page.getByRole('button', { name: 'Cancel' }).click();
    await page.page.locator('progress').waitFor({ state: 'detached' });
    assert.match(await page.spoken(), /The export was cancelled/);
    assert.equal(await page.run(({ scene }) => scene.frame), 23);
  },
  { initScript: addMovieTools },
);
