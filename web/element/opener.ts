// Puts files, links and figures into a running viewer.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import { messageOf } from '../api/error.js';
import { dimensionsIn } from '../api/joints.js';
import { nativeFromLink } from '../api/load.js';
import type { Dimensions } from '../api/types.js';
import { ask } from './dom.js';
import { loadSource } from './files.js';
import type { Mount } from './mount.js';
import { type Openable, type Source, bytesSource, urlSource } from './sources.js';
import type { LimberViewer } from './types.js';
import type { Restorable } from './work.js';

/** A link may name any number of models, and each costs a download. */
const MOST_MODELS = 16;

async function using<T>(scene: NativeScene | null, use: (scene: NativeScene) => T | Promise<T>): Promise<T> {
  try {
    return await use(scene as NativeScene);
  } finally {
    scene?.delete();
  }
}

export class Opener {
  /** Of the file or the figure that is on screen. */
  name: string | undefined;
  readonly #host: LimberViewer;
  readonly #mount: Mount;
  readonly #banner: HTMLElement;
  /** Kept while the element has a `pose`, so that the next pose needs no download. */
  #model: { src: string; scene: NativeScene } | undefined;

  constructor(host: LimberViewer, mount: Mount, banner: HTMLElement) {
    this.#host = host;
    this.#mount = mount;
    this.#banner = banner;
    mount.signal.addEventListener('abort', () => this.#dropModel());
  }

  /** What the element's attributes name, as a fresh start. */
  async openAttributes(dimensions: Dimensions | undefined, isCurrent: () => boolean): Promise<void> {
    const { src, figure, pose } = this.#host;
    const { wasm, viewer } = this.#mount;
    const mode = dimensionsIn(wasm)(dimensions ?? '3D', 'dimensions');
    if (!pose || src !== this.#model?.src) this.#dropModel();
    const show = (scene: NativeScene, name?: string): void => {
      if (!isCurrent()) return;
      if (dimensions) scene.setDimensions(mode);
      this.#show(scene, name, false);
    };
    if (pose) {
      await using(nativeFromLink(wasm, pose), async (scene) => {
        const trouble = await (src ? this.#dressWithSrc(scene, src, isCurrent) : this.#dressFromHome(scene, isCurrent));
        show(scene);
        if (isCurrent()) this.#afterLink(trouble);
      });
    } else if (src) {
      const source = urlSource(src);
      await using(await this.#load(source, isCurrent), (scene) => show(scene, source.name));
    } else if (figure) {
      await using(wasm.figure(figure), (scene) => show(scene, figure));
    } else {
      viewer.openDefault(mode);
      this.name = undefined;
    }
  }

  /** A model that fits a bare skeleton on screen dresses it, rather than take its place. A saved scene opens. */
  async open(chosen: Openable, canBeUndone: boolean, isCurrent: () => boolean): Promise<void> {
    if (typeof chosen === 'string') {
      return using(nativeFromLink(this.#mount.wasm, chosen), async (scene) => {
        const trouble = await this.#dressFromHome(scene, isCurrent);
        if (!isCurrent()) return;
        this.#show(scene, undefined, canBeUndone);
        this.#afterLink(trouble);
      });
    }
    await using(await this.#load(chosen, isCurrent), (scene) => {
      if (!isCurrent()) return;
      this.#banner.replaceChildren();
      const { wasm, viewer } = this.#mount;
      if (!wasm.holdsWork(scene) && viewer.dress(scene, canBeUndone)) this.name = chosen.name;
      else this.#show(scene, chosen.name, canBeUndone);
      if (chosen.remark && scene.warnings().length === 0) this.#mount.notify(chosen.remark, 'plain');
    });
  }

  /** Always takes the scene's place. */
  async restore({ file, name, onShown }: Restorable, canBeUndone: boolean, isCurrent: () => boolean): Promise<void> {
    await using(
      file ? await this.#load(bytesSource(name, file), isCurrent) : this.#mount.wasm.figure(name),
      (scene) => {
        if (!isCurrent()) return;
        this.#show(scene, name, canBeUndone);
        onShown?.();
      },
    );
  }

  /** Beside the figures that are there. */
  async add(source: Source, isCurrent: () => boolean): Promise<void> {
    await using(await this.#load(source, isCurrent), (scene) => isCurrent() && this.#mount.viewer.add(scene));
  }

  #show(scene: NativeScene, name: string | undefined, canBeUndone: boolean): void {
    // Only links have no name.
    this.#host.dispatchEvent(new CustomEvent('replace', { detail: { by: name === undefined ? 'link' : 'file' } }));
    this.#banner.replaceChildren();
    this.#mount.viewer.open(scene, canBeUndone);
    this.name = name;
  }

  #load(source: Source, isCurrent: () => boolean): Promise<NativeScene> {
    return loadSource(this.#mount, this.#host, source, isCurrent);
  }

  #dropModel(): void {
    this.#model?.scene.delete();
    this.#model = undefined;
  }

  /** These give what went wrong, if anything did. The pose shows either way. */
  async #dressWithSrc(scene: NativeScene, src: string, isCurrent: () => boolean): Promise<string | undefined> {
    try {
      const model = this.#model?.scene ?? (await this.#load(urlSource(src), isCurrent));
      if (isCurrent()) this.#model = { src, scene: model };
      else return void (model !== this.#model?.scene && model.delete());
      return this.#mount.wasm.dress(scene, model) ? undefined : 'The pose was made on another skeleton.';
    } catch (error) {
      return `The pose is shown without its model: ${messageOf(error)}`;
    }
  }

  async #dressFromHome(scene: NativeScene, isCurrent: () => boolean): Promise<string | undefined> {
    const { wasm } = this.#mount;
    const own = this.#modelUrls(scene).filter(({ origin }) => origin === location.origin);
    return this.#dressFrom(own, { mode: 'same-origin' }, isCurrent, (model) => wasm.dress(scene, model));
  }

  async #dressFrom(
    urls: URL[],
    limits: RequestInit,
    isCurrent: () => boolean,
    dress: (model: NativeScene) => boolean,
  ): Promise<string | undefined> {
    let trouble: string | undefined;
    for (const { href } of urls) {
      try {
        const fits = await using(await this.#load(urlSource(href, limits), isCurrent), (m) => !isCurrent() || dress(m));
        if (!fits) throw new Error('the model at its address has another skeleton now');
      } catch (error) {
        trouble = `The pose is shown without its model: ${messageOf(error)}`;
      }
    }
    return trouble;
  }

  #modelUrls(scene: NativeScene): URL[] {
    const named = [...new Set(this.#mount.wasm.missingModels(scene))].slice(0, MOST_MODELS);
    return named.filter((url) => /^https?:/.test(url) && URL.canParse(url)).map((url) => new URL(url));
  }

  #afterLink(trouble: string | undefined): void {
    const mount = this.#mount;
    if (trouble) mount.notify(trouble, 'warning');
    const urls = this.#modelUrls(mount.viewer.scene() as NativeScene).filter((url) => url.origin !== location.origin);
    if (urls.length === 0 || this.#host.ui === 'none') return;
    const fetchThem = async (): Promise<void> => {
      const limits: RequestInit = { credentials: 'omit', referrerPolicy: 'no-referrer' };
      const isAlive = (): boolean => !mount.signal.aborted;
      const failure = await this.#dressFrom(urls, limits, isAlive, (model) => mount.viewer.dress(model, false));
      if (failure) mount.notify(failure, 'warning');
      mount.update();
    };
    const hosts = [...new Set(urls.map(({ host }) => host))].join(', ');
    ask(this.#banner, `This pose was made on a model at ${hosts}. If you fetch it, that site will see your visit.`, [
      { label: 'Keep the skeleton' },
      { label: 'Fetch the model', action: () => void fetchThem() },
    ]);
  }
}
