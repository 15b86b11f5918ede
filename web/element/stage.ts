// The one wasm instance and WebGL canvas that all of a page's viewers share.
import createModule, { type MainModule } from '#wasm/limber-viewer.js';
import { LimberError } from '../api/error.js';
import { deferCode } from '../api/deferred.js';
import { instantiate } from '../api/wasm.js';
import { letter } from './lettering.js';

/** What the stage needs of a viewer. */
export interface Performer {
  needsFrame(): boolean;
  requestFrames(): void;
  /** Into the stage's canvas. */
  draw(): void;
  /** Puts the canvas on screen in this viewer. */
  show(canvas: HTMLCanvasElement): void;
  /** Keeps a copy of what the canvas has now, as it is about to draw something else. */
  showCopyOf(canvas: HTMLCanvasElement): void;
  afterFrame(): void;
  warn(message: string): void;
}

/** With its colours as stored, as glTF asks, and shrunk if a side is longer than the GPU takes. */
async function decodeImage(file: Blob, longestSide: number): Promise<ImageBitmap> {
  const options = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' } as const;
  const bitmap = await createImageBitmap(file, options);
  if (Math.max(bitmap.width, bitmap.height) <= longestSide) return bitmap;
  const [resizeWidth, resizeHeight] = [bitmap.width, bitmap.height].map((side) => Math.min(side, longestSide));
  return createImageBitmap(bitmap, { ...options, resizeWidth, resizeHeight }).finally(() => bitmap.close());
}

/**
 * The canvas sits in whichever viewer drew last, so a lone viewer, or the one being used, pays for no copy.
 * The others show stills.
 */
export class Stage {
  static #shared: Promise<Stage> | undefined;

  readonly wasm: MainModule;
  readonly canvas: HTMLCanvasElement;
  readonly #performers = new Set<Performer>();
  readonly #decoding = new Set<Promise<void>>();
  #context: WebGL2RenderingContext | undefined;
  #holder: Performer | undefined;
  #isScheduled = false;
  #reservations = 0;

  static shared(): Promise<Stage> {
    return (Stage.#shared ??= Stage.#create().catch((error: unknown) => {
      Stage.#shared = undefined;
      throw error;
    }));
  }

  static async #create(): Promise<Stage> {
    const canvas = document.createElement('canvas');
    const url = new URL('./limber-viewer.wasm', import.meta.url);
    const wasm = await instantiate(createModule, url, () => import('./limber-viewer.wasm.js'), { canvas });
    deferCode(wasm, 'deferred-viewer-code.js', () => import('./deferred-viewer-code.js'));
    return new Stage(wasm, canvas);
  }

  private constructor(wasm: MainModule, canvas: HTMLCanvasElement) {
    this.wasm = wasm;
    this.canvas = canvas;
    Object.assign(wasm, { loadImage: this.#loadImage.bind(this), letter });
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // or the browser never gives it back
      wasm.releaseGraphics();
    });
    canvas.addEventListener('webglcontextrestored', () => this.#redrawAll());
  }

  get #gl(): WebGL2RenderingContext {
    return (this.#context ??= this.canvas.getContext('webgl2') as WebGL2RenderingContext);
  }

  add(performer: Performer): void {
    this.#performers.add(performer);
  }

  remove(performer: Performer): void {
    this.#performers.delete(performer);
    this.wasm.dropUnusedModels();
    if (this.#holder !== performer) return;
    this.#holder = undefined;
    this.canvas.remove();
  }

  /** Looks, at the next animation frame, for viewers that have changed. */
  wake(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    // A viewer that was moved to another window may be in sight while this one is hidden, and has no frames.
    let isDue = true;
    const draw = (): void => {
      if (!isDue) return;
      isDue = this.#isScheduled = false;
      this.drawChanged();
    };
    for (const view of new Set([window, this.canvas.ownerDocument.defaultView])) view?.requestAnimationFrame(draw);
  }

  drawChanged(): void {
    const changed = [...this.#performers].filter((performer) => performer.needsFrame());
    if (changed.length === 0 || this.#gl.isContextLost()) return;
    // The holder's picture is lost as soon as another draws, so it needs a still too.
    const turns = this.#holder && !changed.includes(this.#holder) ? [this.#holder, ...changed] : changed;
    if (turns.length > 1 || turns[0] !== this.#holder) for (const performer of turns) performer.requestFrames();
    this.#holder = this.#reservations > 0 ? undefined : turns.at(-1);
    if (!this.#holder) this.canvas.remove();
    for (const performer of turns) {
      performer.draw();
      if (performer === this.#holder) performer.show(this.canvas);
      else performer.showCopyOf(this.canvas);
    }
    // Only now, as the page's listeners may remove a viewer.
    for (const performer of turns) if (this.#performers.has(performer)) performer.afterFrame();
    if ([...this.#performers].some((performer) => performer.needsFrame())) this.wake();
  }

  /** Draws what has changed, and again once its textures are decoded. */
  async settle(): Promise<void> {
    this.drawChanged();
    if (this.#decoding.size === 0) return;
    await Promise.all(this.#decoding);
    this.drawChanged();
  }

  /** Lets `draw` use the canvas, then gives it back to the viewer that had it. */
  async borrow<T>(draw: () => T): Promise<T> {
    await this.settle();
    // Whatever was made in a lost context would be kept, and be useless in the restored one.
    if (this.#gl.isContextLost())
      throw new LimberError('unsupported', 'the browser has taken the graphics away for now; try again shortly');
    try {
      return draw();
    } finally {
      this.#holder?.requestFrames();
      this.drawChanged();
    }
  }

  /** While `work` runs, every viewer shows a still, so that none is drawn again each time the canvas is borrowed. */
  async reserve<T>(work: () => Promise<T>): Promise<T> {
    this.#reservations++;
    try {
      this.#holder?.requestFrames();
      return await work();
    } finally {
      this.#reservations--;
    }
  }

  #redrawAll(): void {
    for (const performer of this.#performers) performer.requestFrames();
    this.wake();
  }

  #loadImage(bytes: Uint8Array<ArrayBuffer>, type: string, id: number): void {
    const textures = (this.wasm.GL as { textures: (WebGLTexture | null)[] }).textures;
    const decoding = decodeImage(
      new Blob([bytes], { type }),
      this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE) as number,
    )
      .then((bitmap) => {
        const gl = this.#gl;
        if (textures[id]) {
          gl.bindTexture(gl.TEXTURE_2D, textures[id]);
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
          gl.generateMipmap(gl.TEXTURE_2D);
        }
        bitmap.close();
      })
      .catch(() => this.#holder?.warn('This browser could not decode one of the textures.'))
      .finally(() => {
        this.#decoding.delete(decoding);
        this.#redrawAll();
      });
    this.#decoding.add(decoding);
  }
}
