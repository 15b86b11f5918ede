// Decodes the user's pictures for the editor, which makes figures of them.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import { loadDeferred } from '../api/deferred.js';
import { messageOf } from '../api/error.js';
import { asSentence } from './dom.js';
import type { Mount } from './mount.js';

/** Enough for any GPU, and for a phone to bind at once. */
const LONGEST_SIDE = 2048;
const MOST_PICTURES = 64;

/** As the editor's struct of that name. */
interface DecodedPicture {
  name: string;
  width: number;
  height: number;
  rgba: Uint8Array | Uint8ClampedArray;
  png: Uint8Array;
}

async function bitmapOf(mount: Mount, file: File): Promise<ImageBitmap> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`This browser cannot read “${file.name}” as a picture. Try a PNG, a JPEG or a WebP.`);
  });
  try {
    mount.wasm.checkDrawingSize(bitmap.width, bitmap.height);
    return bitmap;
  } catch (error) {
    bitmap.close();
    throw error;
  }
}

/** They are all shrunk alike, so that the parts of one figure still fit each other. */
async function decode(mount: Mount, files: File[]): Promise<DecodedPicture[]> {
  if (files.length > MOST_PICTURES) throw new Error(`choose up to ${MOST_PICTURES} pictures, not ${files.length}`);
  const bitmaps: ImageBitmap[] = [];
  try {
    for (const file of files) bitmaps.push(await bitmapOf(mount, file));
    const scale = Math.min(...bitmaps.map(({ width, height }) => LONGEST_SIDE / Math.max(width, height)), 1);
    const pictures: DecodedPicture[] = [];
    for (const [i, bitmap] of bitmaps.entries()) {
      const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
      const canvas = new OffscreenCanvas(width, height);
      const pen = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
      pen.imageSmoothingQuality = 'high';
      pen.drawImage(bitmap, 0, 0, width, height);
      const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
      pictures.push({ name: files[i].name, width, height, rgba: pen.getImageData(0, 0, width, height).data, png });
    }
    return pictures;
  } finally {
    for (const bitmap of bitmaps) bitmap.close();
  }
}

/** Through WebGL, because a 2D canvas loses the colour of clear pixels, and that is where the paper is kept. */
async function decodeWithClearPixels(png: Uint8Array<ArrayBuffer>): Promise<DecodedPicture> {
  const bitmap = await createImageBitmap(new Blob([png]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const gl = document.createElement('canvas').getContext('webgl2') as WebGL2RenderingContext;
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  bitmap.close();
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const rgba = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  gl.getExtension('WEBGL_lose_context')?.loseContext(); // a page may have only a few
  return { name: '', width, height, rgba, png };
}

/** Each call tells the user what goes wrong, and then has changed nothing. */
export class Drawings {
  readonly #mount: Mount;
  readonly #show: (scene: NativeScene) => void;

  /** `show` puts a scene in the place of the one on screen, as an undo step. */
  constructor(mount: Mount, show: (scene: NativeScene) => void) {
    this.#mount = mount;
    this.#show = show;
  }

  /** Whether the user is editing a drawing, which a picture would join. */
  get takesPictures(): boolean {
    return this.#mount.wasm.takesPictures(this.#mount.viewer);
  }

  /** As one figure. `makeWay` is called just before it takes the scene's place. */
  open(files: File[], makeWay?: () => void): Promise<void> {
    return this.#withPictures(files, (pictures) => this.#startOn(this.#mount.wasm.makeDrawing(pictures), makeWay));
  }

  /** To the drawing that is being edited. */
  add(files: File[]): Promise<void> {
    return this.#withPictures(files, (pictures) => this.#mount.wasm.addPictures(this.#mount.viewer, pictures));
  }

  /** Opens the picked prop as a figure. */
  openProp(): Promise<void> {
    return this.#withPictures([], () => this.#startOn(this.#mount.wasm.makeFigureOfProp(this.#mount.viewer)));
  }

  /** Gives the editor the pixels that its slider cuts the paper out of. */
  supplyPaper(): Promise<void> {
    const { wasm, viewer, signal } = this.#mount;
    return this.#attempt(async () => {
      const png = wasm.paperBytes(viewer) as Uint8Array<ArrayBuffer>;
      const picture = png.length > 0 && (await decodeWithClearPixels(png));
      if (picture && !signal.aborted) wasm.supplyPaper(viewer, [picture]);
    });
  }

  #startOn(scene: NativeScene | null, makeWay?: () => void): void {
    try {
      makeWay?.();
      this.#show(scene as NativeScene);
      this.#mount.wasm.startRigging(this.#mount.viewer);
      this.#mount.focus();
    } finally {
      scene?.delete();
    }
  }

  #withPictures(files: File[], use: (pictures: DecodedPicture[]) => void): Promise<void> {
    const mount = this.#mount;
    mount.notify('Binding…', 'plain');
    return this.#attempt(async () => {
      await loadDeferred(mount.wasm);
      const pictures = await decode(mount, files);
      if (!mount.signal.aborted) use(pictures);
    });
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#mount.notify(asSentence(messageOf(error)), 'bad');
    }
    this.#mount.update();
  }
}
