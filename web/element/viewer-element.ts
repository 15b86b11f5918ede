import * as read from '../api/arguments.js';
import { describeDrag } from '../api/drag.js';
import type { DragRecord } from '../api/posing-types.js';
import { LimberError, messageOf } from '../api/error.js';

import { dimensionsIn } from '../api/joints.js';
import { bytesIn } from '../api/load.js';
import type { CameraInfo, Dimensions, Vec3 } from '../api/types.js';
import { ATTRIBUTES, ReflectingElement, STATE_ATTRIBUTES } from './attributes.js';
import { acceptDrops, askForFiles } from './choosers.js';
import { listenToClipboard } from './clipboard.js';
import { Controlled, valueOfAttribute } from './controlled.js';
import { asSentence, ask } from './dom.js';
import { Downloads, isCancellation } from './downloads.js';
import { giveBackOnTouchElsewhere, shareInputWithPage } from './guest-input.js';
import { type HostColors, watchColors } from './host-colors.js';
import { type Load, Loads } from './loads.js';
import { Mount } from './mount.js';
import type { MovieOptions } from './movie-types.js';
import { takeMovie } from './movies.js';
import { type Addition, Opener } from './opener.js';
import { FIRST_FRAME, changedFrame, readFrame, showFrame } from './picture-frame.js';
import { openPoseOf, takePicture, zipPasses } from './pictures.js';
import { importPoses, posesFileIn } from './pose-dialogs.js';
import { type Running, serve } from './requests.js';
import { SavedPoses } from './saved-poses.js';
import { adoptStyles, attachShadowTo } from './shadow.js';
import { type Openable, UNNAMED, bytesSource, filesSource, openableAt } from './sources.js';
import { Stage } from './stage.js';
import { matchTextures } from './textures.js';
import type {
  Content,
  LimberViewer,
  MenuItem,
  OpenOptions,
  OpenPose,
  PictureFrame,
  PictureOptions,
  PictureSize,
  SavedPose,
  StudioScene,
  Tool,
} from './types.js';
import { WORK, Work } from './work.js';

const readDimensions = read.oneOf<Dimensions>({ '2D': '2D', '3D': '3D' });
const prefersLight = (): MediaQueryList => matchMedia('(prefers-color-scheme: light)');

type Step = (running: Running, signal: AbortSignal) => Promise<void>;

export class ViewerElement extends ReflectingElement implements LimberViewer {
  static readonly observedAttributes = [...ATTRIBUTES, ...Object.keys(STATE_ATTRIBUTES)];

  declare addEventListener: LimberViewer['addEventListener'];
  declare removeEventListener: LimberViewer['removeEventListener'];

  readonly [WORK] = new Work(
    () => this.#running,
    (step) => (this.#start(), this.#load(step)),
  );
  readonly #shadow = attachShadowTo(this);
  readonly #loads = new Loads(this);
  readonly #downloads = new Downloads(this, this.#shadow.frame);
  /** Starts a little before the element is scrolled to. */
  readonly #visibility = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.#start(),
    { rootMargin: '200px' },
  );
  readonly #warnings = new Map<string, string>();
  readonly #poses = new SavedPoses(this, () => this.#running?.mount);
  readonly #controlled = new Controlled(() => (this.#isShowingSomething ? this.#running?.mount : undefined));
  readonly #readColors = watchColors(this.#shadow.frame, () => this.#applyLook());
  #running: Running | undefined;
  /** Aborts when the running viewer leaves its place in a document. */
  #placement: AbortController | undefined;
  /** The last load of what the attributes name. */
  #attributesLoad: Promise<void> | undefined;
  #isStarted = false;
  #isShowingSomething = false;
  #isReflecting = false;
  #loadedDimensions: Dimensions = '3D';
  #menuItems: readonly MenuItem[] = [];
  #frame = FIRST_FRAME;

  constructor() {
    super();
    this.#shadow.toolbar.addEventListener('slotchange', () => this.#applyLook());
    const isWelcome = (): boolean => this.ui !== 'none' && !this.readonly;
    acceptDrops(this.#shadow.frame, this.#shadow.surface, isWelcome, this.#openForUser.bind(this), (image) => {
      const mount = this.#running?.mount;
      if (!mount) return;
      if (matchTextures(mount, [[image.name, image]]).length > 0) this.#openForUser(filesSource([[image.name, image]]));
      else void this.#running?.opener.photos.use(image);
    });
  }

  connectedCallback(): void {
    this.adoptEarlyProperties([...ATTRIBUTES, 'menuItems', 'savedPoses', 'tool', 'selection', 'poseData', 'camera']);
    adoptStyles(this);
    // Share's snippet holds an iframe, for pages where this script cannot be loaded.
    this.querySelector(':scope > iframe[data-fallback]')?.remove();
    this.#listenToDocument();
    this.#configure();
    // The browser skips an element that was not yet defined when it looked for one to focus.
    if (this.autofocus)
      requestAnimationFrame(() => document.activeElement === document.body && this.focus({ preventScroll: true }));
    if (this.#isStarted) return;
    if (this.loading === 'eager') this.#start();
    else this.#visibility.observe(this);
  }

  disconnectedCallback(): void {
    this.#visibility.disconnect();
    this.#placement?.abort();
    // An element that is only being moved is back before this runs.
    setTimeout(() => {
      if (this.isConnected || !this.#isStarted) return;
      this.#loads.abandon();
      this.#controlled.keepTool();
      this.#running?.mount.end();
      this.#running = undefined;
      this.#isStarted = this.#isShowingSomething = false;
      this.#shadow.banner.replaceChildren();
    });
  }

  attributeChangedCallback(
    name: (typeof ATTRIBUTES)[number] | keyof typeof STATE_ATTRIBUTES,
    before: string | null,
    now: string | null,
  ): void {
    if (name === 'loading' && this.isConnected && this.loading === 'eager') this.#start();
    if (this.#isReflecting) return;
    if (name === 'src' || name === 'figure' || name === 'pose') {
      // As with an image, setting one again goes back to it.
      if (this.#isStarted && (name === 'pose' ? !(now && this.#controlled.isShowing(now)) : now !== before))
        this.#openAttributes();
    } else if (name === 'tool' || name === 'selection' || name === 'posedata') {
      this.#controlled[STATE_ATTRIBUTES[name]] = valueOfAttribute(name, now);
    } else if (name === 'dimensions') {
      this.#applyDimensions();
    } else {
      this.#configure();
    }
  }

  get ready(): Promise<void> {
    return this.#loads.ready;
  }

  get scene(): StudioScene {
    return (this.#isShowingSomething ? this.#running?.mount.scene : undefined) as StudioScene;
  }

  get editCount(): number {
    return this.#running?.mount.viewer.editCount() ?? 0;
  }

  get lastDrags(): DragRecord[] {
    const mount = this.#running?.mount;
    return mount?.viewer.lastDrags().map(({ options, points }) => describeDrag(mount.wasm, options, points)) ?? [];
  }

  get dimensions(): Dimensions {
    return this.#isShowingSomething && !this.#loads.isBusy ? this.scene.dimensions : (this.#askedDimensions ?? '3D');
  }

  set dimensions(value: Dimensions) {
    this.setAttribute('dimensions', readDimensions(value, 'dimensions'));
  }

  get tool(): Tool {
    return this.#controlled.tool;
  }

  set tool(tool: unknown) {
    this.#controlled.tool = tool;
  }

  get selection(): readonly number[] {
    return this.#controlled.selection;
  }

  set selection(joints: unknown) {
    this.#controlled.selection = joints;
  }

  get poseData(): string {
    return this.#controlled.poseData;
  }

  set poseData(poseData: unknown) {
    this.#controlled.poseData = poseData;
  }

  get camera(): CameraInfo {
    return this.#controlled.camera;
  }

  set camera(camera: unknown) {
    this.#controlled.camera = camera;
  }

  get menuItems(): readonly MenuItem[] {
    return this.#menuItems;
  }

  set menuItems(items: readonly MenuItem[]) {
    this.#menuItems = read.listOf((item, what) => {
      const { label, action } = read.record(item, what, ['label', 'action']);
      return { label: read.string(label, `${what}.label`), action: read.callback(action, `${what}.action`) };
    })(items, 'menuItems');
    this.#configure();
  }

  get savedPoses(): readonly SavedPose[] {
    return this.#poses.list;
  }

  set savedPoses(poses: readonly SavedPose[]) {
    this.#poses.replace(poses);
  }

  async open(content: Content | Promise<Content>, options?: OpenOptions): Promise<void> {
    const given = read.options(options, 'options', ['name', 'undoable']);
    const name = read.optional(read.string, given.name, 'name');
    const canBeUndone = read.optional(read.boolean, given.undoable, 'undoable') ?? true;
    if (!this.isConnected) throw new LimberError('invalid-argument', 'put the viewer in the page before opening');
    this.#start();
    let takeTurn!: () => void;
    const turn = new Promise<void>((resolve) => (takeTurn = resolve));
    // What an earlier load brings would only be replaced by this, so it is not worth a long wait.
    const hurry = (value: Content): unknown => value === undefined || this.#downloads.cancelStalledUntil(turn);
    Promise.resolve(content).then(hurry, () => {}); // the load reports a failure
    await this.#load(async ({ opener }, signal) => {
      takeTurn();
      const value = await content;
      if (value === undefined || signal.aborted) return;
      const bytes = value instanceof Blob ? await value.arrayBuffer() : value;
      const chosen =
        typeof bytes === 'string'
          ? openableAt(bytes)
          : bytesSource(name ?? (value as Partial<File>).name ?? UNNAMED, bytesIn(bytes, 'content'));
      await opener.open(chosen, canBeUndone && this.#isShowingSomething, signal);
    }).finally(takeTurn);
  }

  notify(message: string): void {
    this.#mount.notify(read.string(message, 'message'), 'warning');
  }

  setWarning(id: string, message: string | undefined): void {
    const [key, words] = [read.string(id, 'id'), read.optional(read.string, message, 'message')];
    if (words) this.#warnings.set(key, words);
    else this.#warnings.delete(key);
    this.#running?.mount.viewer.setWarning(key, words ?? '');
    this.#running?.mount.update();
  }

  project(point: Vec3): [number, number] {
    const [x, y] = this.#mount.viewer.project(read.vec3(point, 'point'));
    return [x, y];
  }

  locateControl(label: string): [number, number] | undefined {
    const place = this.#mount.wasm.locateControl(this.#mount.viewer, read.string(label, 'label'));
    return place && [place[0], place[1]];
  }

  undo(): void {
    this.#running?.mount.viewer.undo();
    this.#running?.mount.update();
  }

  redo(): void {
    this.#running?.mount.viewer.redo();
    this.#running?.mount.update();
  }

  async toBlob(options?: PictureOptions): Promise<Blob> {
    return this.#whenShown(() => takePicture(this.#mount, this, options));
  }

  async toZip(options?: PictureOptions): Promise<Blob> {
    return this.#whenShown(() => zipPasses(this.#mount, this, options));
  }

  async toMovie(options?: MovieOptions): Promise<Blob> {
    return this.#whenShown(() => takeMovie(this.#mount, this, options));
  }

  get frame(): PictureFrame {
    return this.#frame;
  }

  setFrame(changes: unknown): void {
    this.#frame = changedFrame(this.#frame, changes);
    if (this.#running) showFrame(this.#running.mount, this.#frame);
  }

  locateFrame(): ReturnType<LimberViewer['locateFrame']> {
    if (!this.#frame.visible) return undefined;
    const [x, y, width, height] = this.#mount.wasm.pictureBox(this.#mount.viewer);
    return { x, y, width, height };
  }

  toOpenPose(size?: PictureSize): OpenPose {
    return openPoseOf(this.#mount, this, size);
  }

  get #mount(): Mount {
    if (this.#running) return this.#running.mount;
    throw new LimberError('invalid-argument', 'the viewer is not running: put it in the page and await `ready`');
  }

  get #askedDimensions(): Dimensions | undefined {
    const value = this.getAttribute('dimensions')?.toUpperCase();
    return value === '2D' || value === '3D' ? value : undefined;
  }

  /** Waits for the newest scene, unless its download has stalled. */
  async #whenShown(take: () => Promise<Blob>): Promise<Blob> {
    if (this.isConnected) this.#start();
    if (this.#isStarted && !this.#isShowingSomething) await this.ready;
    if (this.#loads.isBusy) {
      const { ready } = this;
      await this.#attributesLoad?.catch(() => {});
      await this.#downloads.unlessStalled(ready);
    }
    return take();
  }

  get #isLight(): boolean {
    return this.theme === 'auto' ? prefersLight().matches : this.theme === 'light';
  }

  /** The theme, the page's own colours and its toolbar. */
  #applyLook(): void {
    const { frame, toolbar } = this.#shadow;
    const mount = this.#running?.mount;
    const { accent, background, panel, text } = mount ? this.#readColors() : ({} as Partial<HostColors>);
    const isPale = (color: typeof panel): boolean | undefined => color && mount?.wasm.isPale(color);
    frame.classList.toggle('light', isPale(panel) ?? this.#isLight);
    frame.classList.toggle('light-back', isPale(background) ?? this.#isLight);
    frame.classList.toggle('light-accent', isPale(accent) ?? false);
    frame.classList.toggle('tinted', Boolean(panel ?? text));
    mount?.wasm.setHostColors(mount.viewer, accent, background, panel, text);
    mount?.wasm.setHostToolbar(mount.viewer, toolbar.assignedElements({ flatten: true }).length > 0);
    mount?.stage.wake();
  }

  #configure(): void {
    this.#applyLook();
    this.#shadow.surface.ariaLabel = this.alt || 'A figure that can be posed';
    const mount = this.#running?.mount;
    mount?.viewer.configure(mount.wasm.Chrome[this.ui], this.readonly, this.#isLight);
    mount?.viewer.setHostItems(this.#menuItems.map(({ label }) => label));
    mount?.update();
  }

  #applyDimensions(): void {
    const asked = this.#askedDimensions;
    if (!this.#isShowingSomething || !asked) return;
    const mount = this.#mount;
    mount.quietly(() => mount.viewer.setDimensions(dimensionsIn(mount.wasm)(asked, 'dimensions')));
  }

  /** A figure's own mode is left unsaid, so that the next figure may have its own too. */
  #reflectDimensions(): void {
    if (!this.#isShowingSomething || this.#loads.isBusy) return;
    const { dimensions } = this.scene;
    if (dimensions === (this.#askedDimensions ?? this.#loadedDimensions)) return;
    this.#isReflecting = true;
    this.setAttribute('dimensions', dimensions);
    this.#isReflecting = false;
  }

  #onViewerEvent(type: string, detail: string): void {
    if (type === 'frame' || type === 'change') this.#reflectDimensions();
    if (type === 'change') this.#running?.opener.review();
    if (type === 'framechange' && this.#running) this.#frame = readFrame(this.#running.mount);
    if (type === 'input' || type === 'change') this.#running?.mount.echoes.expect(type);
    if (type === 'update') {
      this.#tellOfToolAndCamera();
    } else if (type === 'select') {
      this.#emit(type, { joint: Number(detail), selection: this.selection });
    } else if (type === 'input' || type === 'change' || type === 'framechange') {
      this.dispatchEvent(new Event(type, { bubbles: true }));
    } else if (this.#running) {
      serve(this.#running, type, detail);
    }
  }

  #emit(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }

  /** Many of the viewer's commands change these, so they are compared rather than announced. */
  #tellOfToolAndCamera(): void {
    const mount = this.#running?.mount;
    if (!mount || !this.#isShowingSomething) return;
    if (this.#controlled.takeToolChange(mount)) this.#emit('toolchange', { tool: this.tool });
    if (this.#controlled.takeCameraMove(mount)) this.#emit('camerachange', { camera: this.camera });
  }

  #start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    this.#visibility.disconnect();
    this.#openAttributes();
  }

  #openAttributes(): void {
    this.#loads.abandon();
    this.#controlled.expectScene();
    this.#attributesLoad = this.#load(({ opener }, signal) => opener.openAttributes(this.#askedDimensions, signal));
  }

  #openForUser(chosen: Openable, addition?: Addition): void {
    if (this.readonly) return;
    const posesFile = posesFileIn(chosen);
    if (posesFile && this.#running) return void importPoses(posesFile, this.#running.mount, this.#poses);
    this.#loads.abandon();
    const isFile = typeof chosen !== 'string';
    const step: Step = ({ opener }, signal) =>
      addition && isFile
        ? opener.add(chosen, addition, signal)
        : opener.open(chosen, this.#isShowingSomething, signal, true);
    void this.#load(step, isFile ? `${chosen.name}: ` : '');
  }

  #load(step: Step, prefix = ''): Promise<void> {
    const load = this.#controlled.beginLoad();
    const end = (): void =>
      this.#controlled.endLoad(load, (error) =>
        this.dispatchEvent(new ErrorEvent('error', { error, message: messageOf(error) })),
      );
    return this.#loads.add(async (signal) => {
      try {
        const stage = await Stage.shared();
        if (signal.aborted) return;
        await step(this.#running ?? this.#run(stage), signal);
        if (signal.aborted) return;
        if (!this.#isShowingSomething) this.#controlled.applyTool(this.#mount);
        this.#isShowingSomething = true;
        end();
        this.#loadedDimensions = this.scene.dimensions;
        this.#shadow.message.textContent = '';
        await stage.settle();
      } catch (error) {
        if (!signal.aborted) this.#report(error, prefix);
        end();
        throw error;
      }
    });
  }

  #run(stage: Stage): Running {
    const shadow = this.#shadow;
    const mount = new Mount(stage, shadow.surface, (type, detail) => this.#onViewerEvent(type, detail));
    const open = this.#openForUser.bind(this);
    const downloads = this.#downloads;
    const queue = (load: Load): void => void this.#load((_, signal) => load(signal));
    const chooseFiles = (): void => askForFiles(shadow.picker, false, open);
    const opener = new Opener({ element: this, banner: shadow.banner, downloads, queue, chooseFiles }, mount);
    this.#running = { host: this, shadow, mount, opener, downloads, open, poses: this.#poses };
    this.#poses.show();
    shareInputWithPage(this, shadow.surface, mount);
    this.#listenToDocument();
    prefersLight().addEventListener('change', () => this.#configure(), { signal: mount.signal });
    for (const [id, words] of this.#warnings) mount.viewer.setWarning(id, words);
    showFrame(mount, this.#frame);
    this.#configure();
    return this.#running;
  }

  #listenToDocument(): void {
    this.#placement?.abort();
    if (!this.#running || !this.isConnected) return;
    const { shadow, mount, open } = this.#running;
    const { signal } = (this.#placement = new AbortController());
    listenToClipboard(shadow.surface, mount, signal, (pasted) => this.ui !== 'none' && open(pasted));
    giveBackOnTouchElsewhere(this, signal);
  }

  #report(error: unknown, prefix: string): void {
    const message = prefix + messageOf(error);
    const wasCancelled = isCancellation(error);
    const isOfLink = error instanceof LimberError && prefix === '' && /\blink\b/.test(message);
    if (isOfLink && this.ui !== 'none' && this.#isShowingSomething) {
      // What is on screen must not pass for the link's pose.
      ask(this.#shadow.banner, asSentence(message), [{ label: 'Go on without it' }], true);
    } else if (this.#running && this.ui !== 'none' && !isOfLink) {
      this.#mount.notify(wasCancelled ? asSentence(messageOf(error)) : message, wasCancelled ? 'plain' : 'bad');
    } else if (!this.#isShowingSomething) {
      this.#shadow.message.textContent = asSentence(message);
    }
  }
}
