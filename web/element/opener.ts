// Puts files, links and figures into a running viewer, and asks for what they lack.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import { messageOf } from '../api/error.js';
import { dimensionsIn } from '../api/joints.js';
import { nativeFromLink } from '../api/load.js';
import type { Dimensions } from '../api/types.js';
import { type Choice, asSentence } from './dom.js';
import type { Downloads } from './downloads.js';
import { Drawings } from './drawings.js';
import { type Parser, loadSource, sceneParser } from './files.js';
import type { Load } from './loads.js';
import { motionOffer } from './motion-offer.js';
import type { Mount } from './mount.js';
import { Photos } from './photos.js';
import { LoadedProp, propParser, sceneOrPropParser } from './props.js';
import { Questions } from './questions.js';
import { fileNameIn, isFetchable, listNames, nameOfScene } from './scene-files.js';
import { type Openable, type Source, bytesSource, urlSource } from './sources.js';
import { matchTextures, missingTextures, supplyTextures } from './textures.js';
import type { LimberViewer } from './types.js';
import type { Restorable } from './work.js';

/** A link may name any number of models, and each costs a download. */
const MOST_MODELS = 16;

async function using<Made extends { delete(): void }, T>(
  made: Made | null,
  use: (made: Made) => T | Promise<T>,
): Promise<T> {
  try {
    return await use(made as Made);
  } finally {
    made?.delete();
  }
}

/** What a file is added to the scene as. */
export type Addition = 'figure' | 'prop';

export interface OpenerHost {
  element: LimberViewer;
  banner: HTMLElement;
  downloads: Downloads;
  /** Runs after the element's other loads. */
  queue: (load: Load) => void;
  /** Has the user choose files, and opens them. */
  chooseFiles: () => void;
}

/** A load's `signal` aborts when a later one takes its place. */
export class Opener {
  readonly drawings: Drawings;
  readonly photos: Photos;
  readonly #questions: Questions;
  readonly #host: OpenerHost;
  readonly #mount: Mount;
  /** Kept while the element has a `pose`, so that the next pose needs no download. */
  #model: { src: string; scene: NativeScene } | undefined;

  /** The lacking models that were last looked at. */
  #lastLacking = '';

  constructor(host: OpenerHost, mount: Mount) {
    this.#questions = new Questions(host.banner);
    this.drawings = new Drawings(mount, (scene) => {
      host.downloads.cancel();
      this.#show(scene, 'file', true);
    });
    this.photos = new Photos(host.element, host.banner, this.#questions, mount, this.drawings);
    this.#host = host;
    this.#mount = mount;
    mount.signal.addEventListener('abort', () => {
      this.#dropModel();
      this.#questions.withdraw();
    });
  }

  /** Of the file or the figure that is on screen. */
  get name(): string | undefined {
    return nameOfScene(this.#mount.wasm, this.#scene);
  }

  /** Call when the scene may have changed. Undo can bring back one that lacks its model. */
  review(): void {
    this.#questions.review();
    const lacking = JSON.stringify(this.#lackingModels);
    if (lacking !== this.#lastLacking && !this.#questions.isOpen) this.#askForModels();
    this.#lastLacking = lacking;
  }

  /** What the element's attributes name, as a fresh start. */
  async openAttributes(dimensions: Dimensions | undefined, signal: AbortSignal): Promise<void> {
    const { src, figure, pose } = this.#host.element;
    const { wasm, viewer } = this.#mount;
    const mode = dimensionsIn(wasm)(dimensions ?? '3D', 'dimensions');
    if (!pose || src !== this.#model?.src) this.#dropModel();
    const show = (scene: NativeScene, by: 'link' | 'file'): void => {
      if (signal.aborted) return;
      if (dimensions) scene.setDimensions(mode);
      this.#show(scene, by, false);
    };
    if (pose) {
      await using(nativeFromLink(wasm, pose), async (scene) => {
        const trouble = await (src ? this.#dressWithSrc(scene, src, signal) : this.#dressFromHome(scene, signal));
        show(scene, 'link');
        if (!signal.aborted) this.#askForModels(trouble);
      });
    } else if (src) {
      await using(await this.#load(urlSource(src), signal), (scene) => show(scene, 'file'));
    } else if (figure) {
      await using(wasm.figure(figure), (scene) => show(scene, 'file'));
    } else {
      this.#questions.withdraw();
      viewer.openDefault(mode);
    }
  }

  /** A model or a texture that the scene on screen lacks completes it, and a model with no skeleton joins it as a
   * prop. Anything else takes its place. */
  async open(chosen: Openable, canBeUndone: boolean, signal: AbortSignal, isByUser = false): Promise<void> {
    const mount = this.#mount;
    if (typeof chosen === 'string') {
      return using(nativeFromLink(mount.wasm, chosen), async (scene) => {
        const trouble = await this.#dressFromHome(scene, signal);
        if (signal.aborted) return;
        this.#show(scene, 'link', canBeUndone);
        this.#askForModels(trouble);
      });
    }
    const matches = chosen.sideFiles ? matchTextures(mount, chosen.sideFiles) : [];
    if (matches.length > 0) {
      for (const match of matches) await supplyTextures(mount, match, signal);
      if (!signal.aborted) this.#askForTextures();
      return;
    }
    if (await this.photos.open(chosen, signal)) return;
    await using(await this.#loadSceneOrProp(chosen, signal), (file) => {
      if (signal.aborted) return;
      if (file instanceof LoadedProp) return file.bringInto(mount);
      const { wasm } = mount;
      const hasModel = wasm.modelUrls(file).length > wasm.lackingModels(file).length;
      // A file with a pose of its own is opened in that pose, unless it is the very one that the scene asks for.
      const isModel = hasModel && (!wasm.holdsWork(file) || this.#lackingModels.map(fileNameIn).includes(chosen.name));
      if (isModel && this.#lackingModels.length > 0) this.#supplyModel(file, chosen.name, canBeUndone);
      else this.#replaceWith(file, chosen.name, isModel, canBeUndone, isByUser);
      if (chosen.remark && file.warnings().length === 0) mount.notify(chosen.remark, 'plain');
    });
  }

  /** Always takes the scene's place. */
  async restore({ file, name, onShown }: Restorable, canBeUndone: boolean, signal: AbortSignal): Promise<void> {
    await using(file ? await this.#load(bytesSource(name, file), signal) : this.#mount.wasm.figure(name), (scene) => {
      if (signal.aborted) return;
      this.#show(scene, 'file', canBeUndone);
      onShown?.();
      this.#askForModels();
    });
  }

  /** Beside the figures that are there. */
  async add(source: Source, as: Addition, signal: AbortSignal): Promise<void> {
    const mount = this.#mount;
    const loading =
      as === 'prop'
        ? this.#read(source, signal, propParser(mount.wasm, source))
        : this.#loadSceneOrProp(source, signal);
    await using(await loading, (file) => {
      if (signal.aborted) return;
      if (file instanceof LoadedProp) file.bringInto(mount);
      else mount.viewer.add(file);
    });
  }

  get #scene(): NativeScene {
    return this.#mount.viewer.scene() as NativeScene;
  }

  /** The URL of each, or an empty string where a link did not name it. */
  get #lackingModels(): string[] {
    return this.#mount.wasm.lackingModels(this.#scene);
  }

  get #isEditable(): boolean {
    return this.#host.element.ui !== 'none' && !this.#host.element.readonly;
  }

  #show(scene: NativeScene, by: 'link' | 'file', canBeUndone: boolean): void {
    this.#host.element.dispatchEvent(new CustomEvent('replace', { detail: { by } }));
    this.#questions.withdraw();
    this.#mount.viewer.open(scene, canBeUndone);
    this.#lastLacking = JSON.stringify(this.#lackingModels);
  }

  #read<Made extends { delete(): void }>(source: Source, signal: AbortSignal, parse: Parser<Made>): Promise<Made> {
    return loadSource(this.#mount, this.#host.element, this.#host.downloads, source, signal, parse);
  }

  #load(source: Source, signal: AbortSignal): Promise<NativeScene> {
    return this.#read(source, signal, sceneParser(this.#mount.wasm, source));
  }

  /** A viewer that is read only takes no props. */
  #loadSceneOrProp(source: Source, signal: AbortSignal): Promise<NativeScene | LoadedProp> {
    if (this.#host.element.readonly) return this.#load(source, signal);
    return this.#read(source, signal, sceneOrPropParser(this.#mount.wasm, source));
  }

  #dropModel(): void {
    this.#model?.scene.delete();
    this.#model = undefined;
  }

  #clone(scene: NativeScene): NativeScene {
    return this.#mount.wasm.cloneScene(scene);
  }

  /** A choice that shows another scene, as an undo step. */
  #choiceOf(label: string, scene: NativeScene): Choice {
    const action = (): void => {
      this.#show(scene, 'file', true);
      this.#askForTextures();
      this.#mount.update();
    };
    return { label, action };
  }

  /** A model that would fit the bare skeleton whose place it takes can be put on that instead. */
  #replaceWith(file: NativeScene, name: string, isModel: boolean, canBeUndone: boolean, isByUser: boolean): void {
    const { wasm, viewer } = this.#mount;
    const dressed = this.#clone(this.#scene);
    const fits = isModel && this.#isEditable && wasm.dress(dressed, file);
    const offer = isByUser && canBeUndone && this.#isEditable && motionOffer(this.#mount, this.#questions, file, name);
    this.#show(file, 'file', canBeUndone);
    if (!fits) {
      dressed.delete();
      if (offer) return offer(() => this.#askForTextures());
      return this.#lackingModels.length > 0 ? this.#askForModels() : this.#askForTextures();
    }
    const edits = viewer.editCount();
    this.#questions.ask({
      words: `${listNames([name])} also fits the skeleton that was open, and could take its pose and motion.`,
      choices: [this.#choiceOf('Put it on that skeleton', dressed), { label: 'Keep it as it is' }],
      isTrue: () => viewer.editCount() === edits,
      end: () => dressed.delete(),
    });
  }

  /** The pose on screen is kept until the user says what becomes of a model that does not fit it. */
  #supplyModel(file: NativeScene, name: string, canBeUndone: boolean): void {
    const { wasm, viewer } = this.#mount;
    if (viewer.dress(file, canBeUndone))
      return this.#lackingModels.length > 0 ? this.#askForModels() : this.#askForTextures();
    // Nobody could answer, or the page has said that the scene is not to be kept.
    if (!this.#isEditable || !canBeUndone) return this.#show(file, 'file', canBeUndone);
    const [plain, posed] = [this.#clone(file), this.#clone(file)];
    const canTakePose = wasm.lendPose(this.#scene, posed);
    const lacking = this.#lackingModels;
    const wanted = listNames(lacking.map(fileNameIn)) || 'another model';
    const edits = viewer.editCount();
    this.#mount.notify('', 'plain');
    this.#questions.ask({
      words: `${listNames([name])} does not fit this pose’s skeleton, which is that of ${wanted}.`,
      choices: [
        { label: 'Back', action: () => this.#askForModels() },
        this.#choiceOf('Open it without the pose', plain),
        ...(canTakePose ? [this.#choiceOf('Give it the pose', posed)] : []),
      ],
      isTrue: () => viewer.editCount() === edits,
      end: () => [plain, posed].forEach((scene) => scene.delete()),
    });
  }

  /** These give what went wrong, if anything did. The pose shows either way. */
  async #dressWithSrc(scene: NativeScene, src: string, signal: AbortSignal): Promise<string | undefined> {
    try {
      const model = this.#model?.scene ?? (await this.#load(urlSource(src), signal));
      if (!signal.aborted) this.#model = { src, scene: model };
      else return void (model !== this.#model?.scene && model.delete());
      return this.#mount.wasm.dress(scene, model) ? undefined : 'The model that was given has another skeleton.';
    } catch (error) {
      return `It could not be put on: ${messageOf(error)}`;
    }
  }

  async #dressFromHome(scene: NativeScene, signal: AbortSignal): Promise<string | undefined> {
    const { wasm } = this.#mount;
    const own = this.#addressesLacking(scene).filter(({ origin }) => origin === location.origin);
    return this.#dressFrom(own, { mode: 'same-origin' }, signal, (model) => wasm.dress(scene, model));
  }

  async #dressFrom(
    urls: URL[],
    limits: RequestInit,
    signal: AbortSignal,
    dress: (model: NativeScene) => boolean,
  ): Promise<string | undefined> {
    let trouble: string | undefined;
    for (const { href } of urls) {
      try {
        const fits = await using(await this.#load(urlSource(href, limits), signal), (m) => signal.aborted || dress(m));
        if (!fits) throw new Error('the model at its address has another skeleton now');
      } catch (error) {
        trouble = `It could not be put on: ${messageOf(error)}`;
      }
    }
    return trouble;
  }

  #addressesLacking(scene: NativeScene): URL[] {
    const named = [...new Set(this.#mount.wasm.lackingModels(scene))].slice(0, MOST_MODELS);
    return named.filter(isFetchable).map((url) => new URL(url));
  }

  /** `trouble` is why a model could not be had from its address. */
  #askForModels(trouble?: string): void {
    const lacking = this.#lackingModels;
    const names = listNames(lacking.map(fileNameIn));
    const elsewhere = this.#addressesLacking(this.#scene).filter(({ origin }) => origin !== location.origin);
    const canFetch = elsewhere.length > 0 && !trouble;
    const lack = `This pose was made on ${names ? `the model ${names}` : 'a model'}, which its link does not hold.`;
    if (lacking.length === 0 || !(canFetch ? this.#host.element.ui !== 'none' : this.#isEditable)) {
      if (trouble || lacking.length > 0)
        this.#mount.notify(lacking.length > 0 ? `${lack} ${trouble ?? ''}` : (trouble ?? ''), 'warning');
      return;
    }
    const hosts = [...new Set(elsewhere.map(({ host }) => host))].join(', ');
    const advice = canFetch
      ? `It is at ${hosts}. If you fetch it, that site will see your visit.`
      : 'If you have the file, choose it or drop it here. If not, ask whoever sent the link.';
    const choices: Choice[] = [{ label: 'Keep the skeleton' }];
    if (this.#isEditable) choices.push({ label: 'Choose the file…', action: this.#host.chooseFiles, staysOpen: true });
    if (canFetch) choices.push({ label: 'Fetch the model', action: () => this.#fetchModels(elsewhere) });
    this.#questions.ask({
      words: trouble ? `${lack} ${asSentence(trouble)} ${advice}` : `${lack} ${advice}`,
      choices,
      isTrue: () => JSON.stringify(this.#lackingModels) === JSON.stringify(lacking),
    });
  }

  #fetchModels(urls: URL[]): void {
    this.#host.queue(async (signal) => {
      const limits: RequestInit = { credentials: 'omit', referrerPolicy: 'no-referrer' };
      const trouble = await this.#dressFrom(urls, limits, signal, (model) => this.#mount.viewer.dress(model, false));
      if (!signal.aborted) this.#askForModels(trouble);
    });
  }

  #askForTextures(): void {
    const missing = (): string => listNames(missingTextures(this.#scene).map((uri) => uri.replace(/.*[/\\]/s, '')));
    const names = missing();
    if (!names || !this.#isEditable) return this.#questions.withdraw();
    this.#questions.ask({
      words: `This model’s textures are in files of their own. Choose ${names}, or drop that here.`,
      choices: [{ label: 'Go on without' }, { label: 'Choose…', action: this.#host.chooseFiles, staysOpen: true }],
      isTrue: () => missing() === names,
    });
  }
}
