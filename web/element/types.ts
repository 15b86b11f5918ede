import type { LimberError } from '../api/error.js';
import type { Scene } from '../api/file-types.js';
import type { DragRecord, HumanoidPose, Light, OpenPose } from '../api/posing-types.js';
import type { Camera, CameraInfo, Dimensions, JointRef, Vec3 } from '../api/types.js';
import type { MovieOptions } from './movie-types.js';

export type { DragRecord, HumanoidPose, Light, OpenPose };
export type * from './movie-types.js';

/** The element's scene is like any other of `limber`. */
export type StudioScene = Scene;

export interface PictureSize {
  /** In pixels. Default: as on screen; given one, the other keeps the element's shape. */
  width?: number;
  height?: number;
}

/**
 * 'lineart' is black on white, and 'lineart-controlnet' white on black. In 'depth', nearer is lighter. Normals are in
 * the camera's axes: red is right in 'normal', and left in 'normal-controlnet'. 'mask' has one flat colour for each
 * figure and prop.
 */
export type PicturePass =
  'color' | 'toon' | 'lineart' | 'lineart-controlnet' | 'depth' | 'normal' | 'normal-controlnet' | 'mask' | 'openpose';

export interface PictureOptions extends PictureSize {
  /** Default: 'color'. */
  pass?: PicturePass;
  /** False leaves the background clear. Default: true. */
  background?: boolean;
  /** Default: true in 'color' and 'toon' with a background, and otherwise false. */
  floor?: boolean;
  /** Default: true. */
  props?: boolean;
}

/** The picture that the frame in the viewport shows. */
export interface PictureFrame extends Readonly<Required<Omit<PictureOptions, 'floor'>>> {
  readonly visible: boolean;
  /** Undefined leaves it to the pass. */
  readonly floor: boolean | undefined;
}

/** A file, or a string: a pose link or a model's URL. Undefined opens nothing. */
export type Content = Blob | Uint8Array | ArrayBuffer | string | undefined;

export interface OpenOptions {
  /** Default: true. Otherwise the undo steps are dropped. */
  undoable?: boolean;
  /** The file's name, which downloads are named after. */
  name?: string;
}

/** A pose that the user has saved. Any humanoid takes it, by setHumanoidPose(). */
export interface SavedPose extends HumanoidPose {
  name: string;
}

export interface MenuItem {
  label: string;
  action: () => void;
}

/** 'body' poses by six handles, 'draw' draws bones, and 'map' points out a humanoid's. */
export type Tool = 'move' | 'rotate' | 'ik' | 'pin' | 'place' | 'body' | 'draw' | 'map';

/** Setting a property fires none of these, but for those of the load that it may start. */
export interface LimberViewerEvents {
  /** A model, a figure or a pose is on screen. */
  load: Event;
  /** In bytes. */
  progress: ProgressEvent;
  /** A download has brought nothing for two seconds. */
  stalled: Event;
  error: Omit<ErrorEvent, 'error'> & { readonly error: LimberError };
  /** Another scene takes this one's place. */
  replace: CustomEvent<{ by: 'link' | 'file' | 'figure' }>;
  /** `joint` is the last of `selection`, or -1. */
  select: CustomEvent<{ joint: number; selection: readonly number[] }>;
  /** The user is dragging or typing. */
  input: Event;
  /** The user's edit is done, or was undone. */
  change: Event;
  toolchange: CustomEvent<{ tool: Tool }>;
  /** The camera has come to rest somewhere else. */
  camerachange: CustomEvent<{ camera: CameraInfo }>;
  framechange: Event;
  savedposeschange: Event;
}

export type LimberViewerEventMap = Omit<HTMLElementEventMap, keyof LimberViewerEvents> & LimberViewerEvents;

/**
 * `<limber-viewer src figure pose dimensions ui readonly alt>`. Attributes and properties mirror each other.
 *
 * `tool`, `selection`, `poseData` and `camera` can be set before `ready`. Setting one of them, or `pose`, to what was
 * just read does nothing, so a page can keep them in its own state.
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
  /** What a drag does. Default: 'move'. */
  tool: Tool;
  /** The picked joints, in the order of picking. It is the same frozen list until that changes. */
  get selection(): readonly number[];
  set selection(joints: readonly JointRef[]);
  /** As the scene's getPoseData() and setPoseData(). */
  poseData: string;
  /** The one that is in use, even where the viewer has framed the figures itself. Undefined has it frame them again. */
  get camera(): CameraInfo;
  set camera(camera: Camera | undefined);
  /** Added to the menu of ui="full". */
  menuItems: readonly MenuItem[];
  /** The user's own poses, under Poses in ui="full". The element stores nothing: keep them, and set them next time. */
  savedPoses: readonly SavedPose[];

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
  addEventListener<Type extends keyof LimberViewerEventMap>(
    type: Type,
    listener: (this: LimberViewer, event: LimberViewerEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof LimberViewerEventMap>(
    type: Type,
    listener: (this: LimberViewer, event: LimberViewerEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
  undo(): void;
  redo(): void;
  /** A PNG of the figures, without the skeleton or the panels. */
  toBlob(options?: PictureOptions): Promise<Blob>;
  /** A zip of every pass as `<pass>.png`, and of `openpose.json`. */
  toZip(options?: Omit<PictureOptions, 'pass'>): Promise<Blob>;
  /** The timeline's play range as a GIF, a video, or a zip of PNGs or of a sprite sheet. It plays a copy of the scene. */
  toMovie(options?: MovieOptions): Promise<Blob>;
  /** `toBlob(viewer.frame)` gives what it shows. At first it is 1024 × 1024, and not visible. */
  readonly frame: PictureFrame;
  /** What is left out stays as it is; a `floor` of null is left to the pass again. It can be called before `ready`. */
  setFrame(changes: Partial<Omit<PictureFrame, 'floor'>> & { floor?: boolean | null }): void;
  /** In CSS pixels from the element's top left, if it is visible. */
  locateFrame(): { x: number; y: number; width: number; height: number } | undefined;
  /** The keypoints of the 'openpose' picture of that size. */
  toOpenPose(size?: PictureSize): OpenPose;
}

declare global {
  interface HTMLElementTagNameMap {
    'limber-viewer': LimberViewer;
  }
}
