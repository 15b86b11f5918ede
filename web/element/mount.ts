// A running viewer, in one element.
import type { MainModule, Viewer } from '#wasm/limber-viewer.js';
import { type Control, ControlMirror } from './control-mirror.js';
import { Echoes } from './echoes.js';
import { forwardInput } from './input.js';
import { LiveScene } from './live-scene.js';
import type { Performer, Stage } from './stage.js';

export class Mount implements Performer {
  readonly stage: Stage;
  readonly viewer: Viewer;
  readonly scene: LiveScene;
  readonly echoes = new Echoes(this);
  readonly controls: ControlMirror;
  readonly #surface: HTMLElement;
  readonly #onEvent: (type: string, detail: string) => void;
  readonly #life = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.#resize());
  #still: HTMLCanvasElement | undefined;
  #cursor = '';
  /** A drag cannot switch between 2D and 3D, so its frames are not reported. */
  get #isDragging(): boolean {
    return this.#cursor === 'grabbing';
  }

  /** `onEvent` gets what the editor emits, 'update' after each batch of that, and 'frame' after each frame. */
  constructor(stage: Stage, surface: HTMLElement, onEvent: (type: string, detail: string) => void) {
    this.stage = stage;
    this.viewer = stage.wasm.createViewer();
    this.scene = new LiveScene(this);
    this.#surface = surface;
    this.#onEvent = onEvent;
    this.controls = new ControlMirror(surface, (id, action, value = 0) => {
      if (this.signal.aborted) return;
      const [number, words] = typeof value === 'string' ? [0, value] : [value, ''];
      this.wasm.operateControl(this.viewer, id, this.wasm.ControlAction[action], number, words);
      this.update();
    });
    forwardInput(surface, this.controls.layer, stage.wasm, this.viewer, this.signal, () => this.update());
    this.#measure();
    this.#resizes.observe(surface);
    this.#watchPixelRatio();
    stage.add(this);
  }

  get wasm(): MainModule {
    return this.stage.wasm;
  }

  /** Aborts when the viewer ends. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  end(): void {
    this.#life.abort();
    this.#resizes.disconnect();
    this.#still?.remove();
    this.controls.layer.remove();
    this.viewer.delete();
    this.stage.remove(this);
  }

  /** Call after anything that may have changed the viewer. */
  update(): void {
    if (this.signal.aborted) return;
    this.stage.wake();
    this.#passOnEvents();
  }

  /** For the page's own changes, which as with any element are no events. */
  quietly(change: () => void): void {
    const earlier = this.viewer.takeEvents();
    try {
      change();
    } finally {
      this.viewer.takeEvents();
      this.stage.wake();
      this.#passOnEvents(earlier);
    }
  }

  /** For when a button that had the focus has gone. */
  focus(): void {
    this.#surface.focus({ preventScroll: true });
  }

  notify(message: string, tone: 'plain' | 'good' | 'warning' | 'bad'): void {
    if (this.signal.aborted) return;
    this.viewer.notify(message, this.wasm.Tone[tone]);
    this.stage.wake();
  }

  #passOnEvents(earlier = ''): void {
    const cursor = this.viewer.cursor();
    if (cursor !== this.#cursor) this.#surface.style.cursor = this.#cursor = cursor;
    // Before the events, so that a dialog which a menu opens knows where the focus is to go back to.
    if (!this.#isDragging && this.wasm.haveControlsChanged(this.viewer))
      this.controls.show(this.wasm.listControls(this.viewer) as Control[]);
    const parts = (earlier + this.viewer.takeEvents()).split('\0');
    for (let i = 0; i + 1 < parts.length; i += 2) this.#onEvent(parts[i], parts[i + 1]);
    if (!this.#isDragging) this.#onEvent('update', '');
  }

  #measure(): void {
    const { width, height } = getComputedStyle(this.#surface); // fractional, and unaffected by transforms
    this.viewer.resize(parseFloat(width) || 1, parseFloat(height) || 1, devicePixelRatio);
  }

  #resize(): void {
    this.#measure();
    this.stage.drawChanged(); // before this frame is painted, so that it is never shown stretched
  }

  #watchPixelRatio(): void {
    const changed = (): void => {
      this.#resize();
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, {
      once: true,
      signal: this.signal,
    });
  }

  needsFrame(): boolean {
    return this.viewer.needsFrame();
  }

  requestFrames(): void {
    this.viewer.requestFrames();
  }

  draw(): void {
    this.viewer.draw();
  }

  show(canvas: HTMLCanvasElement): void {
    if (canvas.parentNode !== this.#surface) this.#surface.prepend(canvas);
    this.#still?.remove();
    this.#still = undefined;
  }

  showCopyOf(canvas: HTMLCanvasElement): void {
    this.#still ??= this.#surface.appendChild(document.createElement('canvas'));
    this.#still.width = canvas.width;
    this.#still.height = canvas.height;
    this.#still.getContext('2d')?.drawImage(canvas, 0, 0);
  }

  afterFrame(): void {
    this.#passOnEvents();
    if (!this.#isDragging) this.#onEvent('frame', '');
  }

  warn(message: string): void {
    this.notify(message, 'warning');
  }
}
