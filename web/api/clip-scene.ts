// The calls on clips and keys that `limber/solver` has not.
import type { MainModule } from '#wasm/limber.js';
import * as read from './arguments.js';
import type { ClipRef, ClipTools, JointChannel } from './clip-types.js';
import { jointIn } from './joints.js';
import { SolverScene } from './solver-scene.js';
import type { JointRef } from './types.js';
import type { Native } from './wasm.js';

/** Numbered as the core's Channel. */
const readChannel = read.oneOf({ translation: 1, rotation: 0, scale: 2 });

export class ClipScene extends SolverScene<MainModule> implements ClipTools {
  #clip(clip: unknown): number {
    if (typeof clip === 'string') return this.wasm.findClip(this.native, clip);
    return typeof clip === 'number' ? read.integer(clip, 'clip') : read.refuse('clip', 'an index or a name', clip);
  }

  addClip(name: string): number {
    return this.wasm.addClip(this.native, read.string(name, 'name'));
  }

  copyClip(clip: ClipRef, name?: string): number {
    return this.wasm.copyClip(this.native, this.#clip(clip), read.optional(read.string, name, 'name'));
  }

  renameClip(clip: ClipRef, name: string): void {
    this.wasm.renameClip(this.native, this.#clip(clip), read.string(name, 'name'));
  }

  removeClip(clip: ClipRef): void {
    this.wasm.removeClip(this.native, this.#clip(clip));
  }

  getKeys(clip: ClipRef, joint: JointRef, channel: JointChannel): ReturnType<ClipTools['getKeys']> {
    const { wasm, native } = this;
    const track = [this.#clip(clip), jointIn(native)(joint, 'joint'), readChannel(channel, 'channel')] as const;
    return { times: wasm.keyTimes(native, ...track), values: wasm.keyValues(native, ...track) };
  }

  override keyPose(frame: number, options?: object): void {
    const { joints, interpolation, turn } = read.options(options, 'options', ['interpolation', 'joints', 'turn']);
    if (turn === undefined || turn === null) return super.keyPose(frame, { joints, interpolation });
    const given = read.record(turn, 'turn', ['joint', 'from', 'axis', 'degrees']);
    this.wasm.keyTurningPose(
      this.native,
      read.number(frame, 'frame'),
      this.jointList(joints, 'joints'),
      read.oneOf<Native.Interpolation>(this.wasm.Interpolation)(interpolation ?? 'linear', 'interpolation'),
      jointIn(this.native)(given.joint, 'turn.joint'),
      read.number(given.from, 'turn.from'),
      read.vec3(given.axis, 'turn.axis'),
      read.number(given.degrees, 'turn.degrees'),
    );
  }
}
