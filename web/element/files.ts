// What the viewer needs the DOM for to get data in and out: reading with progress, downloads and images.
import type { MainModule, Scene as NativeScene } from '#wasm/limber-viewer.js';
import { messageOf } from '../api/error.js';
import type { ExportFormat } from '../api/file-types.js';
import { loadNative } from '../api/load.js';
import { type Download, type Downloads, isCancellation } from './downloads.js';
import type { Mount } from './mount.js';
import { type Reading, type Source, UNNAMED } from './sources.js';

/** Past this, opening takes long enough that the user should first see that it has begun. */
const SLOW_BYTES = 4e6;

/** Makes something in wasm of a file's bytes. */
export type Parser<Made> = (bytes: Uint8Array, readSideFile: (uri: string) => Promise<Uint8Array>) => Promise<Made>;

export function sceneParser(wasm: MainModule, { url, name }: Source): Parser<NativeScene> {
  return async (bytes, resolve) => {
    const scene = await loadNative(wasm, bytes, { resolve, url, standing: true }, (uri) => [uri]);
    if (name !== UNNAMED) wasm.nameFile(scene, name);
    return scene;
  };
}

/** `host` gets 'progress' events, which count the model and its side files together. */
export async function loadSource<Made extends { delete(): void }>(
  mount: Mount,
  host: EventTarget,
  downloads: Downloads,
  source: Source,
  signal: AbortSignal,
  parse: Parser<Made>,
): Promise<Made> {
  const life = new AbortController();
  if (signal.aborted) life.abort();
  signal.addEventListener('abort', () => life.abort(), { signal: life.signal });
  const opening = `Opening ${source.name}…`;
  const parts = new Map<string, [loaded: number, total: number]>();
  let download: Download | undefined;
  const readingOf = (uri: string): Reading => ({
    signal: life.signal,
    onProgress(...progress) {
      if (life.signal.aborted) return;
      parts.set(uri, progress);
      const loaded = [...parts.values()].reduce((sum, part) => sum + part[0], 0);
      const total = [...parts.values()].reduce((sum, part) => sum + Math.max(...part), 0);
      mount.wasm.checkFileSize(total);
      const lengthComputable = [...parts.values()].every((part) => part[1] > 0);
      const share = lengthComputable ? `${Math.floor((100 * loaded) / total)}%` : `${(loaded / 1e6).toFixed(1)} MB`;
      mount.notify(`${opening} ${share}`, 'plain');
      download?.report(`${opening} ${share}`);
      host.dispatchEvent(new ProgressEvent('progress', { lengthComputable, loaded, total }));
    },
  });
  // Only time spent on the network counts towards a stall.
  let reads = 0;
  const watched = async (read: () => Promise<Uint8Array>): Promise<Uint8Array> => {
    if (reads++ === 0 && source.url) download = downloads.begin(opening, life);
    try {
      return await read();
    } finally {
      if (--reads === 0) download?.end();
    }
  };
  mount.notify(opening, 'plain');
  try {
    const bytes = await watched(() => source.read(readingOf('')));
    if (bytes.length > SLOW_BYTES) await new Promise((resolve) => setTimeout(resolve, 50));
    const resolve = (uri: string): Promise<Uint8Array> => watched(() => source.readSideFile(uri, readingOf(uri)));
    const made = await parse(bytes, resolve);
    if (!isCancellation(life.signal.reason)) return made;
    made.delete(); // a texture that was cancelled must not pass for a missing one
    throw life.signal.reason;
  } catch (error) {
    throw isCancellation(life.signal.reason) ? life.signal.reason : error;
  } finally {
    life.abort();
  }
}

const DOWNLOADS: Record<ExportFormat, [ending: string, type: string]> = {
  glb: ['-posed.glb', 'model/gltf-binary'],
  bvh: ['-posed.bvh', 'application/octet-stream'],
  scene: ['.limber', 'application/octet-stream'],
};

/** `openedName` is that of the file that the scene came from, if any. */
export function save(mount: Mount, file: Blob, openedName: string | undefined, ending: string): void {
  const stem = openedName?.replace(/(-posed)?\.\w+$/, '').replace(/[\p{C}/\\:*?"<>|]/gu, '_') || 'figure';
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  mount.notify(`Downloading ${stem}${ending}`, 'good');
}

export function download(
  mount: Mount,
  format: ExportFormat,
  openedName: string | undefined,
  write = (): Uint8Array => mount.scene.export(format),
): void {
  const [ending, type] = DOWNLOADS[format];
  try {
    save(mount, new Blob([write() as Uint8Array<ArrayBuffer>], { type }), openedName, ending);
  } catch (error) {
    mount.notify(messageOf(error), 'bad');
  }
}

const LONGEST_REFERENCE = 2048;

/** Made small enough for any GPU, and for the saved scene, and turned as its EXIF says. Resolves to whether it was used. */
export async function useAsReference(mount: Mount, file: File): Promise<boolean> {
  try {
    const image = await createImageBitmap(file);
    const scale = Math.min(LONGEST_REFERENCE / Math.max(image.width, image.height), 1);
    const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
    const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
    const kept = await canvas.convertToBlob({ type: file.type === 'image/jpeg' ? file.type : 'image/png' });
    const bytes = new Uint8Array(await kept.arrayBuffer());
    if (!mount.signal.aborted) mount.wasm.setReference(mount.viewer, bytes, kept.type);
    mount.update();
    return !mount.signal.aborted;
  } catch {
    mount.notify(`${file.name}: this browser cannot read that image. Try a PNG or a JPEG.`, 'bad');
    return false;
  }
}
