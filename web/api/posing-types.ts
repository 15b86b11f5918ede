import type { Camera, JointRef, ReachOptions, Quat, QuatTuple, SolveResult, Vec3, Vec3Tuple } from './types.js';

/** A pose that any humanoid can take. */
export interface HumanoidPose<Rotation = Quat> {
  /** By VRM name: each bone's turn from the T-pose, in the T-pose's axes. A missing one is not turned. */
  bones: Record<string, Rotation>;
  /** Of the lowest point above the floor, in lengths of a leg. Default: 0. */
  lift?: number;
}

/** The build of a woman, a man or a child. What is left out stays as it is. */
export interface BodyShape {
  /** Metres from the soles to the crown, from 0.5 to 2.5. Until it is set, it follows `age`. */
  height?: number;
  /** Years, from 1 to 100. */
  age?: number;
  /** These run from 0 to 1. */
  femininity?: number;
  weight?: number;
  muscle?: number;
  headSize?: number;
}

/** In degrees. The azimuth runs from the figures' front towards their left. */
export interface Light {
  azimuth: number;
  elevation: number;
}

/**
 * OpenPose's JSON, with COCO's 18 body points, 21 for each hand and 70 for the face. Each point is x and y in pixels,
 * and 1; or 0, 0, 0 if it is turned away or off the canvas.
 */
export interface OpenPose {
  version: number;
  canvas_width: number;
  canvas_height: number;
  people: Record<
    'pose_keypoints_2d' | 'hand_left_keypoints_2d' | 'hand_right_keypoints_2d' | 'face_keypoints_2d',
    number[]
  >[];
}

export interface DragOptions {
  /** The direction to the viewer. Along it a foot may leave the point, to slide over the floor. */
  toViewer?: Vec3;
  /** The limb on the other side mirrors this one, unless it is pinned somewhere else. Default: false. */
  symmetry?: boolean;
  /** Suspends the scene's `solid` and `balance` for this drag. */
  plain?: boolean;
  /** For 'place': moves only the pose, so that it can be keyed. Default: false, and the rest pose and keys go too. */
  poseOnly?: boolean;
  /** What is held, in the joint's own space. Default: its origin. */
  point?: Vec3;
  /** The highest joint that turns. Default: the top of the limb, and the body leans after a hand. */
  root?: JointRef;
  /** For 'move': other joints that go as far and the same way, with their pins. The body then does not lean. */
  together?: readonly JointRef[];
  /** Which of the viewer's drags it is. Default: 'move'. */
  tool?: 'move' | 'rotate' | 'ik' | 'look' | 'place' | 'draw' | 'handle' | 'body';
  /**
   * Makes a 'rotate', 'place' or 'handle' drag turn by as much as its points go round this circle. `first` and `second`
   * lead from its centre to no turn and a quarter turn. For 'rotate', `axis` is which of the joint's three turns.
   */
  ring?: { centre: Vec3; first: Vec3; second: Vec3; axis?: number };
  /** For 'handle': its id. */
  handle?: number;
  /** For 'ik' and 'handle': what the points are. Default: 'target'. */
  part?: 'target' | 'pole' | 'curve';
  /** Which of a handle's curve points. */
  curvePoint?: number;
  /** The rest are for 'ik', and are as in pose(). Default: 'twoBone'. */
  solver?: 'twoBone' | 'ccd' | 'fabrik' | 'singleChain';
  /** Default: 100. */
  iterations?: number;
  tolerance?: number;
  ikWeight?: number;
  /** Whichever of these two is not being dragged. */
  target?: Vec3;
  pole?: Vec3;
  /** The pose to solve from, as getRotations() gives it. Default: the scene's. */
  rotations?: ArrayLike<number>;
}

export interface BodyResult extends SolveResult {
  /** Where a goal is not met for something in the way: the floor, a prop, a part of a figure, or a pinned or planted joint. */
  obstacle?: { kind: 'floor' } | { kind: 'prop'; id: number } | { kind: 'solid' | 'held'; joint: number };
}

/** `orientation` is the joint's own, in the world. `weight` is its share where goals conflict. */
export type BodyGoal = Vec3 | { position?: Vec3; orientation?: Quat; weight?: number };

export interface BodyOptions {
  figure?: JointRef;
  /** The way that the hips face. Default: worked out from the goals. */
  facing?: Vec3;
  /** Default: the scene's. */
  solid?: boolean;
  /** Follows on from the figure's pose, as for a tracker's stream. Default: false. */
  continuous?: boolean;
}

/** A point that a detector has found on a person. */
export interface PoseLandmark {
  x: number;
  y: number;
  z?: number;
  /** From 0 to 1. Default: 1. */
  visibility?: number;
}

export interface LandmarkOptions {
  /**
   * 'mediapipe': its 33 world landmarks, as it gives them (metres, Y down, Z away from the camera, which looks along
   * the scene's -Z). 'openpose': one person of its JSON, in pixels, or the whole file, whose first person counts.
   */
  format: 'mediapipe' | 'openpose';
  figure?: JointRef;
  /** Follows on from the figure's pose, as for a camera's stream. Default: false. */
  continuous?: boolean;
}

/** With either switch, the joint goes to the target as in a drag. Neither can be given with `pins`. */
export interface BodyReachOptions extends ReachOptions {
  /** Default: false. */
  solid?: boolean;
  /** Default: false. */
  balance?: boolean;
}

export interface Drag {
  /** Moves what is held. With `toViewer`, `distance` is measured across the view. */
  to(point: Vec3): BodyResult;
  /** The last point asked for more turn than a step that small may make. The same point again brings it nearer. */
  readonly trailing: boolean;
  /** Catches up with the last point, if the pose is trailing it. */
  end(): void;
  /** Takes the drag back. */
  cancel(): void;
}

/** A drag that the user made: give `joint` and `options` to beginDrag(), each point to to(), and then call end(). */
export interface DragRecord {
  joint: number;
  options: DragOptions;
  points: Vec3Tuple[];
}

/** Four joints of one figure. The hand and the foot may be of either side. */
export interface Landmarks {
  hips: JointRef;
  head: JointRef;
  hand: JointRef;
  foot: JointRef;
}

/** `figure` is any joint of the figure that is meant. Default: the first figure. */
export interface PosingTools {
  readonly figures: readonly { name: string; firstJoint: number; jointCount: number }[];
  /** By its name, or else by its humanoid name; -1 if there is none. With no `figure`, the first in any figure. */
  findJoint(name: string, figure?: JointRef): number;
  /** The floor's height along the scene's up. Until it is set, it is under the figures as they stand. */
  floor: number;
  light: Light;
  /** In drags and poseBody(), no part of a humanoid enters another, another humanoid or the floor. Default: true. */
  solid: boolean;
  /** In drags, a standing humanoid keeps its weight over its feet. Default: true. */
  balance: boolean;
  /**
   * setFrame() and bakes play a humanoid's keys through the body's solver: between two keys, a foot that is planted at
   * both stays, and limbs go round the body and stay above the floor. Default: false.
   */
  bodyPlayback: boolean;

  /**
   * Keeps a foot or a hand, over these frames of the active clip, as it is at the first of them. It eases in over `ease`
   * frames before (default: 4), and out after. Returns the id of the handle that does it.
   */
  holdJoint(joint: JointRef, frames: readonly [start: number, end: number], options?: { ease?: number }): number;

  /** What the viewer's Move tool does, or with `tool`, any of its others. It holds the pins, and leaves FK values. */
  beginDrag(joint: JointRef, options?: DragOptions): Drag;

  /** A humanoid's elbow or knee also goes where a person's would. */
  reach(joint: JointRef, target: Vec3, options?: BodyReachOptions): BodyResult;

  /** The pose that a person would take to meet the goals, whatever the figure's was. Keys are humanoid names. */
  poseBody(goals: Record<string, BodyGoal>, options?: BodyOptions): BodyResult;
  /** Takes the pose of a person that a detector has found. The figure keeps its own size and place. */
  fitLandmarks(points: readonly PoseLandmark[] | object, options: LandmarkOptions): BodyResult;

  /** Works out the figure's humanoid map and limits from these joints, in place of those that it has. */
  mapHumanoid(landmarks: Landmarks): void;
  /** Takes away the map, and the limits that came with it. */
  unmapHumanoid(figure?: JointRef): void;
  getHumanoidPose(figure?: JointRef): HumanoidPose<QuatTuple>;
  /** As far as the figure's limits allow. */
  setHumanoidPose(pose: HumanoidPose, figure?: JointRef): void;
  /** `limber.presets` lists the names. */
  applyPreset(name: string, figure?: JointRef): void;
  shapeHand(side: 'left' | 'right', shape: string, figure?: JointRef): void;
  /** Turns the neck and the head, as far as their limits allow. */
  lookAt(point: Vec3, figure?: JointRef): void;
  /** Undefined unless the figure is a woman, a man or a child. */
  getShape(figure?: JointRef): Required<BodyShape> | undefined;
  /** Of one of those three. It keeps its pose, its place, what it rests on, its pins and its grips. */
  setShape(shape: BodyShape, figure?: JointRef): void;
  /** Turns the eyes: a VRM's by its own look-at. A humanoid that cannot move its eyes turns its head. */
  gazeAt(point: Vec3, figure?: JointRef): void;
  /** Morph targets by name and, first, a VRM's expressions by their 1.0 names. `figure` is an index into `figures`. */
  readonly morphs: readonly { name: string; figure: number; weight: number }[];
  /** `weight` runs from 0 to 1. It sets every target of the figure that has the name. */
  setMorph(name: string, weight: number, figure?: JointRef): void;
  /** Back to the weights that the figure's file has. */
  resetMorphs(figure?: JointRef): void;
  dropToGround(figure?: JointRef): void;
  /** Turns it about the origin, then shifts it, with its rest pose, pins, handles and keys. The floor stays. */
  moveFigure(by: { translation?: Vec3; rotation?: Quat }, figure?: JointRef): void;
  /** These return the joint's index. Other joints' indices may change. With no parent, it is a root. */
  addJoint(position: Vec3, parent?: JointRef): number;
  reparentJoint(joint: JointRef, parent?: JointRef): number;
  removeJoint(joint: JointRef): void;

  /** The keypoints in a picture of that many pixels. The camera defaults to the scene's, or one that frames it. */
  toOpenPose(picture: { width: number; height: number; camera?: Camera }): OpenPose;
}
