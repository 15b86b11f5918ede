import type { BindingTools } from './binding-types.js';
import type { ClipRef, ClipTools } from './clip-types.js';
import type { BodyShape, PosingTools } from './posing-types.js';
import type { PropName, PropTools } from './prop-types.js';
import type { JointRef, Solver, SolverScene } from './types.js';

export type ShapedFigureName = 'woman' | 'man' | 'child';
export type FigureName = 'mannequin' | ShapedFigureName | 'puppet' | 'quadruped' | 'tentacle';

export type ExportFormat = 'glb' | 'bvh' | 'scene';

/** `Uint8Array<ArrayBuffer>`, which a Blob takes, in words that TypeScript before 5.7 knows too. */
export type FileBytes = ReturnType<Uint8Array['slice']>;

/** Only BVH heeds these. */
export interface ExportOptions {
  /**
   * 'pose' is the shown pose, as one frame. 'clip' is the active clip or else the first, and a number is a clip's index.
   * 'auto', the default, is the active clip; with none, the shown pose; or the first clip, if nothing is posed.
   */
  motion?: 'auto' | 'pose' | 'clip' | number;
  /** 'three' spells names as three.js renames a glTF's nodes, so that the tracks bind to them. Default: 'own'. */
  names?: 'own' | 'three';
}

/** A part of a scene that a file would not hold. */
export interface Omission {
  code:
    | 'unbaked-handles'
    | 'body-playback'
    | 'vrm'
    | 'morphs'
    | 'expressions'
    | 'expression-materials'
    | 'pose'
    | 'clips'
    | 'figures'
    | 'meshes'
    | 'props'
    | 'grips'
    | 'settings'
    | 'handles'
    | 'pins'
    | 'reference';
  /** A sentence for the user. */
  message: string;
  /** It follows from the format or the options that were chosen, so a user need not be stopped for it. */
  expected: boolean;
}

export interface LoadOptions {
  /** Supplies a model's side files. `uri` is as in the file, with %20 and the like decoded. */
  resolve?: (uri: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;
  /** Whether a BVH joint's position channels replace its OFFSET or add to it. Default: 'auto'. */
  positionChannels?: 'auto' | 'replace' | 'add';
  /**
   * Opens a humanoid whose rest pose is no pose in the T-pose that is worked out for it, and any BVH of one frame in
   * that frame. Default: false.
   */
  standing?: boolean;
  /** Where the file came from, for links to name. It is not fetched. */
  url?: string | URL;
}

export interface FieldOptions {
  /**
   * Of every bone; or one for each joint, which is that of the bones from it to its children and its tip. Default: 3% of
   * the skeleton's largest extent at rest.
   */
  radius?: number | ArrayLike<number>;
  /** The distance over which bones blend; 0 gives the plain union. Default: half the mean radius. */
  smoothness?: number;
}

export interface RetargetOptions {
  /** Of the source. Default: its active clip, or else its first. */
  clip?: ClipRef;
  /** Default: that of the source's clip, with a number if it is taken. */
  name?: string;
  /** Any joint of the figure that takes the motion. Default: the first figure. */
  figure?: JointRef;
  /** The hips rise and fall, but stay over the place where the figure stands. Default: false. */
  inPlace?: boolean;
  /** Feet that are planted in the source are held still, by bending the legs. Default: true. */
  lockFeet?: boolean;
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

export interface Scene extends Omit<SolverScene, 'reach' | 'keyPose'>, PosingTools, ClipTools, PropTools, BindingTools {
  /** A copy that goes its own way. Models and keys are shared until they are changed, so it is cheap. */
  clone(): Scene;
  /** Copies another scene's figures in, after this one's joints. */
  add(other: Scene): void;
  /** Puts a clip of a scene's humanoid on a figure, as a new clip, and gives its index. `activeClip` stays as it is. */
  retarget(source: Scene, options?: RetargetOptions): Promise<number>;
  /** 'glb' holds the shown pose as its node transforms, and every clip. 'bvh' holds one or the other, and 'scene' all. */
  export(format: ExportFormat, options?: ExportOptions): FileBytes;
  /** What export() would leave out. */
  exportOmissions(format: ExportFormat, options?: ExportOptions): Omission[];
  /** The fragment, without its '#'. Keys travel too while a URL with it would stay under 2,000 characters. */
  toLink(): string;
  /** Gives a loaded model to each bare figure that has its skeleton, as one from a link has. False if none has. */
  dress(model: Scene): boolean;
  /** The URLs that a link names for figures that are still bare. They are the sender's word: ask before fetching. */
  readonly missingModels: readonly string[];
  /** Every vertex of every skinned mesh, posed: x y z. */
  skinnedPositions(): Float32Array;
  /** Signed distance from each x y z to the smooth union of the posed bones. 2D ignores z. */
  distanceField(points: ArrayLike<number>, options?: FieldOptions): Float32Array;
}

export type PresetGroup = 'standing' | 'sitting' | 'floor' | 'walking' | 'sport' | 'fighting' | 'dance' | 'gesture';

export interface Limber extends Solver<Scene> {
  /** The names that applyPreset() and shapeHand() take. Each of `body` is in one of the `groups`. */
  readonly presets: {
    body: readonly string[];
    hands: readonly string[];
    groups: Readonly<Record<PresetGroup, readonly string[]>>;
  };
  figure(name: FigureName): Scene;
  figure(name: ShapedFigureName, shape?: BodyShape): Scene;
  /** The names of the built-in props, which addProp() takes. */
  readonly props: readonly PropName[];
  /**
   * glTF, GLB, VRM, VRMA, FBX, BVH, a saved scene, or a zip that holds one, told apart by content. A string is a file's
   * text, never its address.
   */
  load(file: Uint8Array | ArrayBuffer | string, options?: LoadOptions): Promise<Scene>;
  /** A whole URL or only its fragment. Never fetches. */
  fromLink(link: string): Scene;
}
