// The posing tools, which every scene of `limber` and of the element has.
import type { MainModule } from '#wasm/limber.js';
import * as read from './arguments.js';
import { poseBody, reachAsBody } from './body.js';
import { ClipScene } from './clip-scene.js';
import { beginDrag } from './drag.js';
import { jointIn } from './joints.js';
import { fitLandmarks } from './landmarks.js';
import { checkPictureSide, describeOpenPose } from './open-pose.js';
import type {
  BodyGoal,
  BodyOptions,
  BodyReachOptions,
  BodyResult,
  BodyShape,
  Drag,
  DragOptions,
  HumanoidPose,
  LandmarkOptions,
  Landmarks,
  Light,
  OpenPose,
  PosingTools,
} from './posing-types.js';
import { numbersOfShape, shapeOfNumbers } from './shape.js';
import { readCamera } from './solver-scene.js';
import type { JointRef, Mirroring, Quat, QuatTuple, Vec3 } from './types.js';
import type { Native } from './wasm.js';

/** As the bindings take it: four numbers for each bone, then the lift. */
export function numbersOfPose(wasm: MainModule, value: unknown): Float32Array {
  const pose = read.record(value, 'pose', ['bones', 'lift', 'name']);
  const bones = read.record(pose.bones, 'pose.bones');
  const names = wasm.humanoidBones();
  const stray = Object.keys(bones).find((name) => !names.includes(name));
  if (stray !== undefined) read.refuse('each key of pose.bones', "a VRM humanoid bone's name", stray);
  const turns = names.flatMap((name) => read.optional(read.quat, bones[name], `pose.bones.${name}`) ?? [0, 0, 0, 1]);
  return Float32Array.from([...turns, read.optional(read.number, pose.lift, 'pose.lift') ?? 0]);
}

export class PosingScene extends ClipScene implements PosingTools {
  #optionalJoint(joint: unknown, what = 'figure'): number | undefined {
    return read.optional(jointIn(this.native), joint, what);
  }

  get figures(): PosingTools['figures'] {
    return this.wasm.figures(this.native) as PosingTools['figures'];
  }

  findJoint(name: string, figure?: JointRef): number {
    return this.wasm.findJoint(this.native, read.string(name, 'name'), this.#optionalJoint(figure));
  }

  get floor(): number {
    return this.wasm.floorOf(this.native);
  }

  set floor(height: number) {
    this.wasm.setFloor(this.native, read.number(height, 'floor'));
  }

  beginDrag(joint: JointRef, options?: DragOptions): Drag {
    return beginDrag(this.wasm, () => this.native, joint, options);
  }

  get solid(): boolean {
    return this.wasm.isSolid(this.native);
  }

  set solid(isOn: boolean) {
    this.wasm.setSolid(this.native, read.boolean(isOn, 'solid'));
  }

  get balance(): boolean {
    return this.wasm.keepsBalance(this.native);
  }

  set balance(isOn: boolean) {
    this.wasm.setBalance(this.native, read.boolean(isOn, 'balance'));
  }

  get bodyPlayback(): boolean {
    return this.wasm.playsThroughBody(this.native);
  }

  set bodyPlayback(isOn: boolean) {
    this.wasm.setBodyPlayback(this.native, read.boolean(isOn, 'bodyPlayback'));
  }

  override setFrame(frame: number): void {
    this.wasm.playFrame(this.native, read.number(frame, 'frame'));
  }

  holdJoint(joint: JointRef, frames: readonly [number, number], options?: { ease?: number }): number {
    const ease = read.optional(read.number, read.options(options, 'options', ['ease']).ease, 'ease');
    return this.wasm.holdJoint(this.native, jointIn(this.native)(joint, 'joint'), ...read.pair(frames, 'frames'), ease);
  }

  poseBody(goals: Record<string, BodyGoal>, options?: BodyOptions): BodyResult {
    return poseBody(this.wasm, this.native, goals, options);
  }

  fitLandmarks(points: object, options: LandmarkOptions): BodyResult {
    return fitLandmarks(this.wasm, this.native, points, options);
  }

  override reach(joint: JointRef, target: Vec3, options?: BodyReachOptions): BodyResult {
    return reachAsBody(this.wasm, this.native, joint, target, options);
  }

  override mirror(how: Mirroring, figure?: JointRef): void {
    const joint = this.#optionalJoint(figure);
    if (joint === undefined) return super.mirror(how);
    this.wasm.mirrorFigure(this.native, read.oneOf<Native.Mirroring>(this.wasm.Mirroring)(how, 'how'), joint);
  }

  toOpenPose(picture: object): OpenPose {
    const given = read.record(picture, 'picture', ['width', 'height', 'camera']);
    const [width, height] = ['width', 'height'].map((side) => checkPictureSide(read.integer(given[side], side)));
    const camera = read.optional(readCamera, given.camera, 'camera');
    return describeOpenPose(this.wasm.openPose(this.native, width, height, camera), width, height);
  }

  getHumanoidPose(figure?: JointRef): HumanoidPose<QuatTuple> {
    const { wasm } = this;
    const numbers = Array.from(wasm.humanoidPose(this.native, this.#optionalJoint(figure)), (v) => +v.toFixed(5) || 0);
    const turns = wasm
      .humanoidBones()
      .map((name, b): [string, QuatTuple] => [name, numbers.slice(4 * b, 4 * b + 4) as QuatTuple]);
    return { bones: Object.fromEntries(turns.filter(([, [x, y, z]]) => x || y || z)), lift: numbers.at(-1) };
  }

  setHumanoidPose(pose: HumanoidPose, figure?: JointRef): void {
    const { wasm } = this;
    wasm.setHumanoidPose(this.native, numbersOfPose(wasm, pose), this.#optionalJoint(figure));
  }

  getShape(figure?: JointRef): Required<BodyShape> | undefined {
    return shapeOfNumbers(this.wasm.getShape(this.native, this.#optionalJoint(figure)));
  }

  setShape(shape: BodyShape, figure?: JointRef): void {
    this.wasm.setShape(this.native, numbersOfShape(shape), this.#optionalJoint(figure));
  }

  applyPreset(name: string, figure?: JointRef): void {
    this.wasm.applyPreset(this.native, read.string(name, 'preset'), this.#optionalJoint(figure));
  }

  shapeHand(side: 'left' | 'right', shape: string, figure?: JointRef): void {
    const isLeft = read.oneOf({ left: true, right: false })(side, 'side');
    this.wasm.shapeHand(this.native, isLeft, read.string(shape, 'shape'), this.#optionalJoint(figure));
  }

  lookAt(point: Vec3, figure?: JointRef): void {
    this.wasm.lookAt(this.native, read.vec3(point, 'point'), this.#optionalJoint(figure));
  }

  gazeAt(point: Vec3, figure?: JointRef): void {
    this.wasm.gazeAt(this.native, read.vec3(point, 'point'), this.#optionalJoint(figure));
  }

  get morphs(): PosingTools['morphs'] {
    return this.wasm.morphs(this.native) as PosingTools['morphs'];
  }

  setMorph(name: string, weight: number, figure?: JointRef): void {
    const joint = this.#optionalJoint(figure);
    this.wasm.setMorph(this.native, read.string(name, 'name'), read.number(weight, 'weight'), joint);
  }

  resetMorphs(figure?: JointRef): void {
    this.wasm.resetMorphs(this.native, this.#optionalJoint(figure));
  }

  dropToGround(figure?: JointRef): void {
    this.wasm.dropToGround(this.native, this.#optionalJoint(figure));
  }

  moveFigure(by: { translation?: Vec3; rotation?: Quat }, figure?: JointRef): void {
    const { translation, rotation } = read.record(by, 'by', ['translation', 'rotation']);
    const shift = read.vec3(translation ?? [0, 0, 0], 'translation');
    const turn = read.quat(rotation ?? [0, 0, 0, 1], 'rotation');
    this.wasm.moveFigure(this.native, shift, turn, this.#optionalJoint(figure));
  }

  addJoint(position: Vec3, parent?: JointRef): number {
    return this.wasm.addJoint(this.native, this.#optionalJoint(parent, 'parent'), read.vec3(position, 'position'));
  }

  reparentJoint(joint: JointRef, parent?: JointRef): number {
    const index = jointIn(this.native)(joint, 'joint');
    return this.wasm.reparentJoint(this.native, index, this.#optionalJoint(parent, 'parent'));
  }

  removeJoint(joint: JointRef): void {
    this.wasm.removeJoint(this.native, jointIn(this.native)(joint, 'joint'));
  }

  mapHumanoid(landmarks: Landmarks): void {
    const given = read.record(landmarks, 'landmarks', ['hips', 'head', 'hand', 'foot']);
    const joint = (part: keyof Landmarks): number => jointIn(this.native)(given[part], part);
    this.wasm.mapHumanoid(this.native, joint('hips'), joint('head'), joint('hand'), joint('foot'));
  }

  unmapHumanoid(figure?: JointRef): void {
    this.wasm.unmapHumanoid(this.native, this.#optionalJoint(figure));
  }

  get light(): Light {
    return this.wasm.light(this.native);
  }

  set light(value: Light) {
    const { azimuth, elevation } = read.record(value, 'light', ['azimuth', 'elevation']);
    const light = {
      azimuth: read.number(azimuth, 'light.azimuth'),
      elevation: read.number(elevation, 'light.elevation'),
    };
    this.wasm.setLight(this.native, light);
  }
}
