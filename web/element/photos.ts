// Photos and OpenPose's files: the reference image, and the offers to take its pose or to pose it as a drawing.
import { messageOf } from '../api/error.js';
import { numbersOfMediaPipe, readOpenPose } from '../api/landmarks.js';
import type { PoseLandmark } from '../api/posing-types.js';
import type { Detection } from '../detector/messages.js';
import { findPerson } from './detector.js';
import { type Choice, add, asSentence } from './dom.js';
import type { Drawings } from './drawings.js';
import { useAsReference } from './files.js';
import type { Mount } from './mount.js';
import type { Questions } from './questions.js';
import type { Source } from './sources.js';
import type { LimberViewer } from './types.js';

const IMAGE = /\.(png|jpe?g|jfif|webp|avif|gif|bmp|hei[cf])$/i;

/** Not `new URL('./', import.meta.url)`, which bundlers take for a file to copy. */
const DEFAULT_DETECTOR = import.meta.url.replace(/[^/]*$/, 'detector/');

export const isOpenPose = (text: string): boolean => /"pose_keypoints(_2d)?"\s*:|"people"\s*:\s*\[\s*\]/.test(text);

/** Throws if the JSON is bad. If the figure cannot take the pose, the viewer says why. */
export function takeOpenPose(mount: Mount, text: string): void {
  const { numbers, size = [0, 0] } = readOpenPose(JSON.parse(text));
  mount.wasm.takePicturedPose(mount.viewer, numbers, new Float32Array(), ...size);
  mount.update();
}

export class Photos {
  readonly #element: LimberViewer;
  readonly #banner: HTMLElement;
  readonly #questions: Questions;
  readonly #mount: Mount;
  readonly #drawings: Drawings;
  /** A card's button takes the focus away with it, and the keys, such as undo's, would go unheard. */
  readonly #refocus = (): void => this.#element.focus({ preventScroll: true });

  constructor(element: LimberViewer, banner: HTMLElement, questions: Questions, mount: Mount, drawings: Drawings) {
    this.#element = element;
    this.#banner = banner;
    this.#questions = questions;
    this.#mount = mount;
    this.#drawings = drawings;
  }

  /** Resolves to whether the file was a picture or OpenPose's. Several pictures are the parts of a cut-out figure. */
  async open(source: Source, signal: AbortSignal): Promise<boolean> {
    const { name, sideFiles = [] } = source;
    if (sideFiles.length > 1 && sideFiles.every(([path]) => IMAGE.test(path)) && this.#isEditable) {
      const files = sideFiles.map(([, file]) => file);
      await (this.#drawings.takesPictures ? this.#drawings.add(files) : this.#drawings.open(files));
      return true;
    }
    if (sideFiles.length > 1 || !(IMAGE.test(name) || /\.json$/i.test(name))) return false;
    const bytes = await source.read({
      signal,
      onProgress: (...sizes) => this.#mount.wasm.checkFileSize(Math.max(...sizes)),
    });
    if (signal.aborted) return true;
    if (IMAGE.test(name)) {
      const type = /\.(png|webp|avif|gif|bmp)$/i.test(name) ? '' : 'image/jpeg';
      await this.use(new File([bytes as Uint8Array<ArrayBuffer>], name, { type }));
      return true;
    }
    const text = new TextDecoder().decode(bytes);
    if (isOpenPose(text)) takeOpenPose(this.#mount, text);
    return isOpenPose(text);
  }

  /** Makes it the reference image, unless a drawing is being edited, which it then joins. */
  async use(image: File): Promise<void> {
    const mount = this.#mount;
    if (this.#drawings.takesPictures) return this.#drawings.add([image]);
    if (!(await useAsReference(mount, image)) || this.#questions.isOpen || !this.#isEditable) return;
    const edits = mount.viewer.editCount();
    // The scene that the drawing takes the place of is left as it was before the picture came.
    const takeBack = (): void => {
      if (mount.viewer.editCount() === edits) mount.viewer.undo();
      mount.update();
    };
    const choices: Choice[] = [
      { label: 'Not now', action: this.#refocus },
      { label: 'Pose this drawing', action: () => (this.#refocus(), void this.#drawings.open([image], takeBack)) },
    ];
    let offer = 'A drawing of a figure can be given bones, and posed.';
    if (!this.#hindrance) {
      choices.push({ label: 'Take this pose', action: () => (this.#refocus(), void this.takePose()) });
      offer = 'The figure can take the pose of a person in a photo, and a drawing can be posed itself.';
    }
    this.#questions.ask({
      words: `${offer} The picture stays on this device.`,
      choices,
      isTrue: () => mount.viewer.editCount() === edits,
    });
  }

  /** That of the person in the reference image. */
  async takePose(): Promise<void> {
    const mount = this.#mount;
    const { wasm, viewer } = mount;
    if (this.#hindrance) return mount.notify(this.#hindrance, 'warning');
    const life = new AbortController();
    const image = wasm.referenceId(viewer);
    this.#questions.ask({
      words: 'Loading the pose detector…',
      choices: [{ label: 'Cancel', action: this.#refocus }],
      isTrue: () => wasm.referenceId(viewer) === image,
      end: () => life.abort(),
    });
    const words = this.#banner.querySelector('p') as HTMLElement;
    words.after(add(this.#banner, 'progress', { ariaLabel: 'Finding the pose' }));
    try {
      const person = await findPerson(new Blob([wasm.referenceBytes(viewer) as Uint8Array<ArrayBuffer>]), {
        folder: new URL((this.#element.detector || DEFAULT_DETECTOR).replace(/\/?$/, '/'), document.baseURI),
        parent: this.#banner,
        signal: life.signal,
        onLoaded: () => (words.textContent = 'Looking for a person…'),
      });
      if (life.signal.aborted) return;
      if (person) this.#take(person);
      else mount.notify('No person was found in the picture, so the pose is as it was.', 'warning');
    } catch (error) {
      if (!life.signal.aborted) mount.notify(asSentence(messageOf(error)), 'bad');
    }
    if (!life.signal.aborted) this.#questions.withdraw();
    mount.update();
  }

  get #isEditable(): boolean {
    return this.#element.ui !== 'none' && !this.#element.readonly;
  }

  /** Why no pose can be taken now. */
  get #hindrance(): string | undefined {
    const { wasm, viewer, scene } = this.#mount;
    if (wasm.activeHumanoid(viewer) === undefined) return 'Only a humanoid can take the pose in a picture.';
    return scene.dimensions === '2D' ? 'Switch to 3D to take the pose in a picture.' : undefined;
  }

  #take({ inPicture, inSpace, width, height }: Detection): void {
    // The detector's guess at a point that the body hides is worth having, unlike that at one outside the picture.
    const isInside = ({ x, y }: PoseLandmark): boolean => Math.min(x, y) >= 0 && Math.max(x, y) <= 1;
    const seen = (point: PoseLandmark, i: number): PoseLandmark =>
      isInside(inPicture[i]) ? { ...point, visibility: 1 } : point;
    const pixels = inPicture.map((point, i) => seen({ ...point, x: point.x * width, y: point.y * height, z: 0 }, i));
    const { wasm, viewer } = this.#mount;
    wasm.takePicturedPose(viewer, numbersOfMediaPipe(pixels), numbersOfMediaPipe(inSpace.map(seen)), width, height);
  }
}
