// Decodes exported moving pictures with the browser's own decoders, and compares their frames with stills.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../scripts/shell.mjs';

/** Lets a page's `movies.unzip()` import fflate. */
export const serveUnzip = (site) =>
  site.files.set('/fflate.js', readFileSync(join(projectRoot, 'node_modules/fflate/esm/browser.js')));

/** An init script, which makes `window.movies`. Pixels are RGBA bytes. */
export function addMovieTools() {
  const pixelsOf = (
    image,
    { x = 0, y = 0, w = image.displayWidth ?? image.width, h = image.displayHeight ?? image.height } = {},
  ) => {
    const pen = new OffscreenCanvas(w, h).getContext('2d', { willReadFrequently: true });
    pen.drawImage(image, -x, -y);
    return pen.getImageData(0, 0, w, h).data;
  };
  const once = (target, type) =>
    new Promise((resolve, reject) => ((target[`on${type}`] = resolve), (target.onerror = reject)));
  window.movies = {
    png: async (bytes, part) => pixelsOf(await createImageBitmap(new Blob([bytes])), part),
    unzip: async (blob) => (await import('/fflate.js')).unzipSync(new Uint8Array(await blob.arrayBuffer())),
    /** The share of the bytes that differ by more than `levels`. */
    mismatch: (a, b, levels = 0) =>
      a.length === b.length ? a.filter((value, i) => Math.abs(value - b[i]) > levels).length / a.length : 1,
    async gif(blob) {
      const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type: blob.type });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
      const gif = { frames: [], milliseconds: [], repeats: repetitionCount > 0 };
      for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        gif.size = [image.displayWidth, image.displayHeight];
        gif.frames.push(pixelsOf(image));
        gif.milliseconds.push(image.duration / 1000);
        image.close();
      }
      return gif;
    },
    /** With the frames that are shown at these times. */
    async video(blob, times) {
      const video = Object.assign(document.createElement('video'), { src: URL.createObjectURL(blob), muted: true });
      await once(video, 'loadeddata');
      const shownSeconds = () => {
        const frame = new VideoFrame(video);
        const { timestamp } = frame;
        frame.close();
        return timestamp / 1e6;
      };
      const frames = [];
      for (const time of times) {
        video.currentTime = time;
        await once(video, 'seeked');
        // The frame itself may come later than the event.
        for (let tries = 0; tries < 100 && Math.abs(shownSeconds() - time) > 1 / 30; tries++)
          await new Promise((resolve) => setTimeout(resolve, 30));
        frames.push(pixelsOf(video, { w: video.videoWidth, h: video.videoHeight }));
      }
      return { size: [video.videoWidth, video.videoHeight], seconds: video.duration, frames };
    },
  };
}
