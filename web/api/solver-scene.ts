import * as read from './arguments.js';
import { bake } from './bake.js';
import { DISPOSE, freeWhenCollected } from './dispose.js';
import { LimberError } from './error.js';
import { FrameCalls } from './frame-calls.js';
import { CHANNEL_KEYS, describeHandle, readChannels, readHandle, readResult, readResults } from './handles.js';
import {
  JOINT_KEYS,
  SETTING_KEYS,
  TRANSFORM_KEYS,
  deeplyFrozen,
  describeJoint,
  dimensionsIn,
  jointIn,
  jointsByObject,
  readJointSettings,
  sceneOf,
} from './joints.js';
import { warnOnce } from './misspelt.js';
import { readPoseData, writePoseData } from './pose-data.js';
import { pose } from './pose-operation.js';
import type * as Api from './types.js';
import { type Native, type Wasm, checked, heapOf } from './wasm.js';

export const readCamera: read.Read<Native.Camera> = (value, what) => {
  const { position, target, focalLength } = read.record(value, what, ['position', 'target', 'focalLength']);
  return {
    position: read.vec3(position, `${what}.position`),
    target: read.vec3(target, `${what}.target`),
    focalLength: read.number(focalLength, `${what}.focalLength`),
  };
};

export const REACH_KEYS = ['point', 'root', 'chainLength', 'pins'];

export class SolverScene<Module extends Wasm = Wasm> implements Api.SolverScene {
  readonly #wasm: Module;
  #native: Native.Scene | undefined;
  readonly #address: number;
  readonly #frame: FrameCalls;
  /** `described` lacks the joints that have changed since they were last asked for. */
  #joints: { revision: number; described: (Api.JointInfo | undefined)[]; list?: readonly Api.JointInfo[] } | undefined;

  constructor(wasm: Module, native: Native.Scene, tenure: 'owned' | 'borrowed' = 'owned') {
    if (tenure === 'owned') freeWhenCollected(this, native);
    this.#wasm = wasm;
    this.#native = native;
    this.#address = native.address();
    this.#frame = FrameCalls.of(wasm);
  }

  protected get wasm(): Module {
    return this.#wasm;
  }

  protected get native(): Native.Scene {
    if (this.#native === undefined) throw new LimberError('disposed', 'this scene has been disposed of');
    return this.#native;
  }

  /** By way of `native`, which checks that the scene is alive, and which a subclass may watch. */
  #liveAddress(): number {
    return this.native && this.#address;
  }

  dispose(): void {
    this.#native?.delete();
    this.#native = undefined;
  }

  [DISPOSE](): void {
    this.dispose();
  }

  #joint(joint: unknown): number {
    return jointIn(this.native)(joint, 'joint');
  }

  protected jointList(joints: unknown, what: string): number[] | undefined {
    return read.optional(read.listOf(jointIn(this.native)), joints, what);
  }

  get joints(): readonly Api.JointInfo[] {
    const { native } = this;
    const revision = native.skeletonRevision();
    if (this.#joints?.revision !== revision) this.#joints = { revision, described: [] };
    const { described } = this.#joints;
    return (this.#joints.list ??= Object.freeze(
      Array.from(
        { length: native.jointCount() },
        (_, j) => (described[j] ??= deeplyFrozen(describeJoint(this.#wasm, native.joint(j)))),
      ),
    ));
  }

  /** Runs a change that only adds joints, or alters this one, so that `joints` need not describe the others again. */
  protected keepingJoints(change: () => void, altered?: number): void {
    const known = this.#joints?.revision === this.native.skeletonRevision() ? this.#joints.described : [];
    change();
    if (altered !== undefined) known[altered] = undefined;
    this.#joints = { revision: this.native.skeletonRevision(), described: known };
  }

  get warnings(): string[] {
    return this.native.warnings();
  }

  get dimensions(): Api.Dimensions {
    return this.native.dimensions() === this.#wasm.Dimensions.two ? '2D' : '3D';
  }

  set dimensions(value: Api.Dimensions) {
    this.native.setDimensions(dimensionsIn(this.#wasm)(value, 'dimensions'));
  }

  get camera(): Api.CameraInfo | undefined {
    return this.native.camera();
  }

  set camera(value: Api.Camera | undefined) {
    this.native.setCamera(read.optional(readCamera, value, 'camera'));
  }

  get upright(): Api.QuatTuple {
    return this.native.upright();
  }

  set upright(value: Api.Quat) {
    this.native.setUpright(read.quat(value, 'upright'));
  }

  get limitsEnabled(): boolean {
    return this.native.obeysLimits();
  }

  set limitsEnabled(value: boolean) {
    this.native.setObeysLimits(read.boolean(value, 'limitsEnabled'));
  }

  getLocal(joint: Api.JointRef): Api.TransformInfo {
    return this.native.local(this.#joint(joint));
  }

  setLocal(joint: Api.JointRef, transform: Partial<Api.Transform>): void {
    const index = this.#joint(joint);
    const { translation, rotation, scale } = read.record(transform, 'transform', TRANSFORM_KEYS);
    this.native.setLocal(
      index,
      read.optional(read.vec3, translation, 'translation'),
      read.optional(read.quat, rotation, 'rotation'),
      read.optional(read.scale, scale, 'scale'),
    );
  }

  getRotations(out?: Float32Array): Float32Array {
    const frame = this.#frame;
    const index = frame.shareRotations(this.#liveAddress());
    return frame.copyOut(index + 1, frame.heap[index] | 0, out);
  }

  setRotations(rotations: ArrayLike<number>): void {
    const values = read.numbers(rotations, 'rotations');
    const { length } = values;
    this.#frame.copyIn(values);
    checked(this.#frame.takeRotations(this.#liveAddress(), length));
  }

  worldMatrices(out?: Float32Array): Float32Array {
    const frame = this.#frame;
    const address = this.#liveAddress();
    return frame.copyOut(frame.shareWorldMatrices(address), 16 * frame.jointCount(address), out);
  }

  #point(point: unknown): Native.BonePoint {
    return read.oneOf<Native.BonePoint>(this.#wasm.BonePoint)(point, 'point');
  }

  worldPosition(joint: Api.JointRef, point: 'head' | 'tail' = 'head'): [number, number, number] {
    return this.native.worldPosition(this.#joint(joint), this.#point(point));
  }

  getPoseData(): string {
    return writePoseData(this.native.poseData(), this.joints);
  }

  setPoseData(poseData: string): void {
    this.native.setPoseData(readPoseData(this.native, poseData));
  }

  updateJoint(joint: Api.JointRef, change: Partial<Api.Joint>): void {
    const index = this.#joint(joint);
    const given = read.record(change, 'change', JOINT_KEYS);
    const before = this.native.joint(index);
    // A program may hand back a whole entry of `joints`, with one setting changed.
    const shown: Record<string, unknown> = { ...describeJoint(this.#wasm, before) };
    for (const key in given) {
      if (!JOINT_KEYS.includes(key) || SETTING_KEYS.includes(key) || String(given[key]) === String(shown[key]))
        continue;
      const other =
        key === 'parent'
          ? 'reparentJoint()'
          : TRANSFORM_KEYS.includes(key)
            ? 'setLocal() and setRestPose()'
            : 'createScene()';
      warnOnce(`updateJoint() ignores "${key}", as it changes only ${SETTING_KEYS.join(', ')}. Use ${other}.`);
    }
    const settings = Object.entries(readJointSettings(this.#wasm, given, 'change')).filter(([field]) => field in given);
    this.keepingJoints(() => this.native.updateJoint(index, { ...before, ...Object.fromEntries(settings) }), index);
  }

  assumeRestPose(): void {
    this.#wasm._assume_rest_pose(this.#liveAddress());
  }

  setRestPose(): void {
    this.native.setRestPose();
  }

  mirror(how: Api.Mirroring, figure?: Api.JointRef): void {
    const { native } = this;
    const mirroring = read.oneOf<Native.Mirroring>(this.#wasm.Mirroring)(how, 'how');
    native.mirror(mirroring, read.optional(jointIn(native), figure, 'figure'));
  }

  reach(joint: Api.JointRef, target: Api.Vec3, options?: Api.ReachOptions): Api.SolveResult {
    const { native } = this;
    const { point, root, chainLength, pins } = read.options(options, 'options', REACH_KEYS);
    const index = native.reach(
      this.#joint(joint),
      read.vec3(target, 'target'),
      this.#point(point ?? 'tail'),
      read.optional(jointIn(native), root, 'root'),
      read.optional(read.integer, chainLength, 'chainLength'),
      this.jointList(pins, 'pins'),
    );
    return readResult(this.#wasm, index) as Api.SolveResult;
  }

  get pins(): readonly number[] {
    return this.native.pins();
  }

  set pins(joints: readonly Api.JointRef[]) {
    this.native.setPins(read.listOf(jointIn(this.native))(joints, 'pins'));
  }

  addHandle(handle: Api.Handle): number {
    return this.native.addHandle(readHandle(this.#wasm, this.native, handle));
  }

  getHandle(id: number): Api.HandleInfo {
    return describeHandle(this.#wasm, this.native.handle(read.integer(id, 'handle id')));
  }

  updateHandle(id: number, change: Partial<Api.Handle>): void {
    this.native.updateHandle(read.integer(id, 'handle id'), readHandle(this.#wasm, this.native, change));
  }

  removeHandle(id: number): void {
    this.native.removeHandle(read.integer(id, 'handle id'));
  }

  get handles(): number[] {
    return this.native.handles();
  }

  setTarget(id: number, target: Api.Vec3): void {
    const point = read.isVec3(target) ? target : read.vec3(target, 'target');
    checked(this.#frame.setTarget(this.#liveAddress(), read.integer(id, 'handle id'), point[0], point[1], point[2]));
  }

  solve(): (Api.SolveResult & { handle: number })[] {
    return readResults(this.#wasm, checked(this.#wasm._solve_handles(this.#liveAddress())));
  }

  update(): void {
    checked(this.#frame.runHandles(this.#liveAddress()));
  }

  /** For limber/three, and not public: see solve_exchanged() in the bindings. Allocates nothing. */
  solveExchanged(numbers: Float32Array): void {
    const wasm = this.#wasm;
    const address = this.#liveAddress();
    this.#frame.copyIn(numbers);
    checked(wasm._solve_exchanged(address, numbers.length));
    const index = wasm._reserve_exchange(numbers.length);
    const heap = heapOf(wasm);
    for (let i = 0; i < numbers.length; i++) numbers[i] = heap[index + i];
  }

  /** For limber/three, and not public. */
  nameJointsBy(objects: ReadonlyMap<object, number>): void {
    jointsByObject.set(this.native, objects);
  }

  applyPose(): void {
    this.native.applyPose();
  }

  get fps(): number {
    return this.native.fps();
  }

  set fps(value: number) {
    this.native.setFps(read.number(value, 'fps'));
  }

  get clips(): Api.SolverScene['clips'] {
    return this.native.clips() as Api.SolverScene['clips'];
  }

  get activeClip(): number {
    return this.native.activeClip();
  }

  set activeClip(index: number) {
    this.native.setActiveClip(read.integer(index, 'activeClip'));
  }

  get frame(): number {
    return this.native.frame();
  }

  setFrame(frame: number): void {
    this.native.setFrame(read.number(frame, 'frame'));
  }

  #interpolation(name: unknown): Native.Interpolation {
    return read.oneOf<Native.Interpolation>(this.#wasm.Interpolation)(name ?? 'linear', 'interpolation');
  }

  #owners(of: unknown): [joints: number[] | undefined, handles: number[] | undefined] {
    const { joints, handles } = read.options(of, 'of', ['joints', 'handles']);
    return [this.jointList(joints, 'joints'), read.optional(read.listOf(read.integer), handles, 'handles')];
  }

  keyPose(frame: number, options?: object): void {
    const { joints, interpolation } = read.options(options, 'options', ['joints', 'interpolation']);
    this.native.keyPose(
      read.number(frame, 'frame'),
      this.jointList(joints, 'joints'),
      this.#interpolation(interpolation),
    );
  }

  keyHandle(id: number, frame: number, values: Api.HandleChannels, interpolation?: Api.Interpolation): void {
    this.native.keyHandle(
      read.integer(id, 'handle id'),
      read.number(frame, 'frame'),
      readChannels(read.record(values, 'values', CHANNEL_KEYS)),
      this.#interpolation(interpolation),
    );
  }

  deleteKeys(range: [number, number], of?: Api.KeyOwners): void {
    this.native.deleteKeys(...read.pair(range, 'range'), ...this.#owners(of));
  }

  moveKeys(range: [number, number], byFrames: number, of?: Api.KeyOwners): void {
    this.native.moveKeys(...read.pair(range, 'range'), read.number(byFrames, 'byFrames'), ...this.#owners(of));
  }

  runIK(options?: Api.RunIKOptions): Promise<Api.BakeReport> {
    return bake(this.#wasm, () => this.native, options, false);
  }

  bakeKeyframes(options?: Api.RunIKOptions): Promise<Api.BakeReport> {
    return bake(this.#wasm, () => this.native, options, true);
  }
}

/** The calls that every entry point has. `wrap` gives a scene its public form. */
export function solverOn<Scene>(wasm: Wasm, wrap: (native: Native.Scene) => Scene): Api.Solver<Scene> {
  return {
    pose: (parameters) => pose(wasm, parameters),
    createScene: (skeleton, options) =>
      wrap(
        sceneOf(
          wasm,
          skeleton,
          dimensionsIn(wasm)(read.options(options, 'options', ['dimensions']).dimensions ?? '3D', 'dimensions'),
        ),
      ),
  };
}

export function wasmUrlIn(options: unknown): URL | string | undefined {
  const { wasmUrl } = read.options(options, 'options', ['wasmUrl']);
  return wasmUrl instanceof URL ? wasmUrl : read.optional(read.string, wasmUrl, 'wasmUrl');
}
