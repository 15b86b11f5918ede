import type { Scene } from '../api/file-types.js';
import type { DragRecord, HumanoidPose, Light, OpenPose } from '../api/posing-types.js';
import type { Dimensions, Vec3 } from '../api/types.js';

export type { DragRecord, HumanoidPose, Light, OpenPose };

/** The element's scene is like any other of `limber`. */
export type StudioScene = Scene;

export interface PictureSize {
  /** In pixels. Default: as on screen; given one, the other keeps the element's shape. */
  width?: number;
  height?: number;
}

export interface PictureOptions extends PictureSize {
  /** Default: 'color'. In 'depth', nearer is lighter. 'normal' is in the camera's axes. */
  pass?: 'color' | 'depth' | 'normal' | 'openpose';
  /** False leaves the background clear. Default: true. */
  background?: boolean;
}

/** A file, or a string: a pose link or a model's URL. Undefined opens nothing. */
export type Content = Blob | Uint8Array | ArrayBuffer | string | undefined;

export interface OpenOptions {
  /** Default: true. Otherwise the undo steps are dropped. */
  undoable?: boolean;
  /** The file's name, which downloads are named after. */
  name?: string;
}

export interface MenuItem {
  label: string;
  action: () => void;
}

/**
 * `<limber-viewer src figure pose dimensions ui readonly alt>`. Attributes and properties mirror each other.
 *
 * Events: 'load'; 'progress', a ProgressEvent in bytes; 'stalled', when a download brings nothing for two
 * seconds; 'error', whose `error` is a LimberError; 'select', whose
 * `detail.joint` is an index or -1; 'input' while the user drags; 'change' once the edit is done; and 'replace', whose
 * `detail.by` is 'link', 'file' or 'figure', as another scene takes this one's place.
 */
export interface LimberViewer extends HTMLElement {
  /** Settles when the current src, figure or pose is on screen. */
  readonly ready: Promise<void>;
  /** The live scene, once ready: changing it redraws. The element owns it, and it is the same object after a load. */
  readonly scene: StudioScene;
  /** Grows with every change to the scene but those of its camera, whoever makes them. */
  readonly editCount: number;
  /** The user's last gesture, to replay on another scene: one drag, or several if the wheel changed its chain. */
  readonly lastDrags: DragRecord[];
  src: string;
  figure: string;
  /** A link, or only its fragment. With `src`, that model is put on the link's skeleton. */
  pose: string;
  dimensions: Dimensions;
  /** Default: 'compact', a toolbar without menu or panels. */
  ui: 'full' | 'compact' | 'none';
  readonly: boolean;
  alt: string;
  /** Default: 'lazy', which starts when the element is about to be seen. */
  loading: 'lazy' | 'eager';
  /** Default: 'auto', the system's. It follows the user's switch. */
  theme: 'auto' | 'light' | 'dark';
  /** The address of the Limber page that Share's links open. Default: the folder of element.js. */
  page: string;
  /** The address of the folder with the detector that finds poses in photos. Default: detector/, beside element.js. */
  detector: string;
  /** Added to the menu of ui="full". */
  menuItems: readonly MenuItem[];

  /** Opens it as a drop would, after any loads under way. It cancels those whose downloads stall. */
  open(content: Content | Promise<Content>, options?: OpenOptions): Promise<void>;
  /** Shows a warning in the status line. */
  notify(message: string): void;
  /** Shows a warning until it is withdrawn, by giving the same `id` and no message. It can be set before `ready`. */
  setWarning(id: string, message: string | undefined): void;
  /** A world point in CSS pixels from the element's top left. */
  project(point: Vec3): [x: number, y: number];
  /** The middle of the panel control with this label, in the same pixels, if it is on screen. */
  locateControl(label: string): [x: number, y: number] | undefined;
  undo(): void;
  redo(): void;
  /** A PNG of the figures, without the skeleton or the panels. */
  toBlob(options?: PictureOptions): Promise<Blob>;
  /** The keypoints of the 'openpose' picture of that size. */
  toOpenPose(size?: PictureSize): OpenPose;
}

declare global {
  interface HTMLElementTagNameMap {
    'limber-viewer': LimberViewer;
  }
}
