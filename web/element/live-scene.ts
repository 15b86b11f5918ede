// The viewer's own scene.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import { LimberError } from '../api/error.js';
import { Scene } from '../api/scene.js';
import type { Mount } from './mount.js';

/** Any use of it may have changed it, and only the element can end it. */
export class LiveScene extends Scene {
  readonly #mount: Mount;

  constructor(mount: Mount) {
    super(mount.wasm, mount.viewer.scene() as NativeScene, 'borrowed');
    this.#mount = mount;
  }

  protected override get native(): NativeScene {
    if (this.#mount.signal.aborted) throw new LimberError('disposed', "this scene's element has left the page");
    this.#mount.stage.wake();
    return super.native;
  }

  override toLink(): string {
    return this.native && this.#mount.echoes.note(this.#mount.viewer.toLink(undefined));
  }

  override getPoseData(): string {
    return this.#mount.echoes.note(super.getPoseData());
  }

  /** The same, for the element's own use. */
  peekPoseData(): string {
    return super.getPoseData();
  }

  override dispose(): void {}
}
