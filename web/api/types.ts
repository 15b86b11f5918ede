/// <reference lib="esnext.disposable" preserve="true" />
/**
 * Lengths are in the rig's own units, angles in degrees, quaternions are x y z w, matrices are column-major, Euler
 * angles are intrinsic XYZ, and positions are in world space unless named local. Results are plain copies.
 */
import type { BakeReport, RunIKOptions } from './bake-types.js';

export type { BakeReport, RunIKOptions };

/** Two numbers mean z = 0, or 1 for a scale. */
export type Vec3 = ArrayLike<number>;
export type Quat = ArrayLike<number>;
/** What calls give back, which can be destructured and spread. */
export type Vec3Tuple = [x: number, y: number, z: number];
export type QuatTuple = [x: number, y: number, z: number, w: number];
export type Dimensions = '2D' | '3D';
/** An index, or a name that exactly one joint has. Where none has it, a humanoid name such as 'leftHand' does too. */
export type JointRef = number | string;
export type Interpolation = 'step' | 'linear' | 'smooth';

export interface Range3<Vector = Vec3> {
  min: Vector;
  max: Vector;
}

export interface Transform {
  translation: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/** A transform that a call gave back. */
export interface TransformInfo extends Transform {
  get translation(): Vec3Tuple;
  set translation(value: Vec3);
  get rotation(): QuatTuple;
  set rotation(value: Quat);
  get scale(): Vec3Tuple;
  set scale(value: Vec3);
}

/**
 * Bounds `turn`, where local rotation = rest * origin * frame * turn * frame^-1: by Euler angles, where min = max
 * locks an axis, or by a cone. A cone twists about the bone or, given a frame, about the frame's Y.
 * `origin` is how setRestPose() keeps the allowed poses in place.
 */
export type Limits<Vector = Vec3, Rotation = Quat> = (
  Range3<Vector> | { swing: number; twist: [min: number, max: number] }
) & { frame?: Rotation; origin?: Rotation };

/** The transform is the rest pose, local to the parent. */
export interface Joint extends Partial<Transform> {
  name?: string;
  /** An earlier joint, or -1 for a root. */
  parent: number;
  /** The bone's tail, local. Default: the main child's origin; for a leaf, the joint's own. */
  tip?: Vec3;
  limits?: Limits;
  /** How far multi-chain IK may slide the joint from rest, in its parent's space. Default: not at all. */
  translationLimits?: Range3;
  /** For each axis, from 0 to 1. Stiffer axes turn less, and 1 holds one still. */
  stiffness?: Vec3;
  /** Default: true. */
  posable?: boolean;
  humanoid?: string;
}

export interface JointInfo extends Joint, Transform {
  /** As in the file; '' where it has none. */
  name: string;
  translation: Vec3Tuple;
  rotation: QuatTuple;
  scale: Vec3Tuple;
  tip?: Vec3Tuple;
  limits?: Limits<Vec3Tuple, QuatTuple>;
  translationLimits?: Range3<Vec3Tuple>;
  stiffness?: Vec3Tuple;
  /** False for a file's plain nodes above or between joints, which solvers leave alone. */
  posable: boolean;
  /** The glTF node's index. */
  node?: number;
  /** The VRM humanoid name: 'hips', 'leftHand', ... */
  humanoid?: string;
}

export interface Skeleton {
  joints: readonly Joint[];
}

export interface SkeletonOut extends Skeleton {
  /** The posed local transforms: 3, 4 and 3 numbers a joint. */
  translations: Float32Array;
  rotations: Float32Array;
  scales: Float32Array;
  worldMatrices: Float32Array;
  /** Absent in FK mode. */
  result?: SolveResult;
}

export interface SolveResult {
  /** Measured by FK on the returned pose. */
  reached: boolean;
  distance: number;
  status: 'reached' | 'out-of-reach' | 'limited' | 'not-converged' | 'blended';
  iterations: number;
  /** Where the status is 'limited': the joint whose limits hold the goal back most. */
  limitingJoint?: number;
}

/** A point, a list of points (the first counts), or a skeleton (its first joint counts). */
export type Target = Vec3 | readonly Vec3[] | Skeleton;

export interface PoseParameters {
  /** A SkeletonOut's pose is the starting point, so calls chain. */
  skeleton: Skeleton;
  /** Default: 'FK'. */
  mode?: 'FK' | 'IK Two Bone' | 'IK CCD' | 'IK FABRIK';
  /** Default: '2D'. */
  dimensions?: Dimensions;
  /**
   * '' for no change, or JSON such as `{"joints": [{"joint": "elbow", "rotation": [0, 0, 30]}]}`. An entry's
   * `rotation` follows the joint's own, its `position` is added in the parent's space, and its `scale` multiplies.
   */
  poseData?: string;
  target?: Target;
  poleTarget?: Target;
  /** Default: -1, the last joint in the list. */
  chainEnd?: JointRef;
  /** Default: -1, which is chainEnd's root or, for two-bone, two bones above chainEnd. */
  chainStart?: JointRef;
  /** Default: 10. */
  iterations?: number;
  /** Default: 0.1. */
  tolerance?: number;
  /** Default: 1. */
  ikWeight?: number;
  /** CCD and FABRIK start their chain from the incoming pose, and not from the rest pose. Default: false. */
  fromPose?: boolean;
}

/** What can be keyed on a handle. */
export interface HandleChannels {
  /** Default: where the end is now, so that adding a handle moves nothing. */
  target?: Vec3;
  orientation?: Quat;
  pole?: Vec3;
  /** Turns a two-bone or single chain's plane; spreads along a spline chain. */
  twist?: number;
  /** Points that a spline passes through on its way from the root. The last is the target. */
  curve?: readonly Vec3[];
  /** A multi-chain handle's share where goals conflict. */
  weight?: number;
  /** 0 is the FK pose, 1 the solved one. */
  ikWeight?: number;
}

export interface Handle extends HandleChannels {
  solver: 'twoBone' | 'ccd' | 'fabrik' | 'singleChain' | 'multiChain' | 'spline' | 'aim';
  /** The highest joint that may turn. */
  root: JointRef;
  /** The joint whose origin goes to the target or, with 'aim', that points at it. */
  end: JointRef;
  /** Default: 'position'. */
  goal?: 'position' | 'orientation' | 'both';
  enabled?: boolean;
  /** Default: enough to converge. */
  iterations?: number;
  /** Default: 1e-4 of the chain's length. */
  tolerance?: number;
  /** The share of full reach over which a two-bone limb eases into being straight. Default: 0. */
  softness?: number;
  /** A spline's curve is flattened or deepened to the chain's length, so the tip is on the target. Default: false. */
  fitCurve?: boolean;
  /** CCD and FABRIK start from the FK pose, instead of from rest. Default: false. */
  fromPose?: boolean;
  /** What 'aim' points at the target, in the end's own axes. Default: a humanoid's face or chest, or else the bone. */
  axis?: Vec3;
}

/** A handle that a call gave back. */
export interface HandleInfo extends Handle {
  axis?: Vec3Tuple;
  get target(): Vec3Tuple;
  set target(value: Vec3 | undefined);
  get orientation(): QuatTuple;
  set orientation(value: Quat | undefined);
  pole?: Vec3Tuple;
  curve?: readonly Vec3Tuple[];
}

export interface ReachOptions {
  /** Default: 'tail'. */
  point?: 'head' | 'tail';
  root?: JointRef;
  /** How many bones turn; 0 is all the way to the root. */
  chainLength?: number;
  /** Default: the scene's. */
  pins?: readonly JointRef[];
}

export interface Camera {
  position: Vec3;
  target: Vec3;
  /** Millimetres, on a frame 24 mm high. */
  focalLength: number;
}

/** A camera that a call gave back. */
export interface CameraInfo extends Camera {
  get position(): Vec3Tuple;
  set position(value: Vec3);
  get target(): Vec3Tuple;
  set target(value: Vec3);
}

/** With neither list, every key; otherwise only those of the joints and handles named. */
export interface KeyOwners {
  joints?: readonly JointRef[];
  handles?: readonly number[];
}

export type Mirroring = 'flip' | 'leftToRight' | 'rightToLeft';

/**
 * A scene holds an FK pose and the pose that is shown. FK edits write both; solve() and setFrame() run the handles
 * to make the shown pose; every getter reads the shown pose.
 */
export interface SolverScene extends Disposable {
  dispose(): void;
  /** Frozen: change a joint with updateJoint(). */
  readonly joints: readonly JointInfo[];
  /** Of the file that it came from, and of what the last preset or rig edit did to pins or handles. */
  readonly warnings: readonly string[];
  dimensions: Dimensions;
  /** Saved with the scene. Undefined: the viewer frames the figures. */
  get camera(): CameraInfo | undefined;
  set camera(value: Camera | undefined);
  /** How the viewer turns the world so that the figures stand on Y and face +Z. No data changes with it. */
  get upright(): QuatTuple;
  set upright(value: Quat);
  /** While false, joints keep their rotation limits but no solver obeys them. */
  limitsEnabled: boolean;

  getLocal(joint: JointRef): TransformInfo;
  setLocal(joint: JointRef, transform: Partial<Transform>): void;
  getRotations(out?: Float32Array): Float32Array;
  setRotations(rotations: ArrayLike<number>): void;
  worldMatrices(out?: Float32Array): Float32Array;
  worldPosition(joint: JointRef, point?: 'head' | 'tail'): [number, number, number];
  /** The shown pose as pose data, relative to rest. After setPoseData() of this string, it gives the same string. */
  getPoseData(): string;
  /** Joints that it does not name go back to rest. */
  setPoseData(poseData: string): void;
  /** A property that is given as undefined is cleared. */
  updateJoint(
    joint: JointRef,
    change: Pick<Joint, 'name' | 'limits' | 'translationLimits' | 'stiffness' | 'humanoid'>,
  ): void;
  assumeRestPose(): void;
  /** Limits go on allowing the same poses. Turns every handle that is not multi-chain back on. */
  setRestPose(): void;
  /** Every figure, or only the one that the joint `figure` is part of. Handles follow their limbs. */
  mirror(how: Mirroring, figure?: JointRef): void;

  /**
   * Moves a bone's tail to a point, or as near as it gets, without stretching, and leaves plain FK values. Unless
   * `root` or `chainLength` is given, the chain is the joint's own limb.
   */
  reach(joint: JointRef, target: Vec3, options?: ReachOptions): SolveResult;
  /** Joints that reach() and drags hold where they were when pinned. An edit of the pose takes the pins along. */
  get pins(): readonly number[];
  set pins(joints: readonly JointRef[]);

  addHandle(handle: Handle): number;
  getHandle(id: number): HandleInfo;
  /** `pole`, `iterations` and `tolerance` are cleared by giving them as undefined. */
  updateHandle(id: number, change: Partial<Handle>): void;
  removeHandle(id: number): void;
  readonly handles: readonly number[];
  setTarget(id: number, target: Vec3): void;
  /** One result for each enabled handle. */
  solve(): (SolveResult & { handle: number })[];
  /** The same with no results, for every frame of a game: it is quicker, and allocates nothing. */
  update(): void;
  /** Makes the shown pose the FK pose. */
  applyPose(): void;

  fps: number;
  /** Durations are in seconds. */
  readonly clips: readonly { name: string; duration: number; keyCount: number }[];
  /** -1 after loading, which shows the rest pose. Setting a key with no active clip makes one. */
  activeClip: number;
  /** Samples the active clip at frame / fps seconds, then runs the enabled handles. */
  setFrame(frame: number): void;
  readonly frame: number;
  keyPose(frame: number, options?: { joints?: readonly JointRef[]; interpolation?: Interpolation }): void;
  keyHandle(id: number, frame: number, values: HandleChannels, interpolation?: Interpolation): void;
  deleteKeys(range: [start: number, end: number], of?: KeyOwners): void;
  moveKeys(range: [start: number, end: number], byFrames: number, of?: KeyOwners): void;
  /**
   * Writes IK into the active clip's joint curves, working from the scene as it is now. It rejects, with nothing
   * baked, if the skeleton, the active clip, its keys or the frame rate change before it is done.
   */
  runIK(options?: RunIKOptions): Promise<BakeReport>;
  /** Run IK for every kind of handle, leaving them all off, and for the joints' own curves: plain keys remain. */
  bakeKeyframes(options?: RunIKOptions): Promise<BakeReport>;
}

export interface InitOptions {
  /** Where the wasm file is, if not beside the script. */
  wasmUrl?: string | URL;
}

export interface Solver<SceneType = SolverScene> {
  /** The Pose operation: a pure function from a skeleton to a posed skeleton. */
  pose(parameters: PoseParameters): SkeletonOut;
  /** A SkeletonOut keeps its pose. `dimensions` defaults to '3D'. */
  createScene(skeleton: Skeleton, options?: { dimensions?: Dimensions }): SceneType;
}
