// Props, and hands that hold them or each other.
import * as read from './arguments.js';
import { TRANSFORM_KEYS, jointIn } from './joints.js';
import { loadProp } from './load.js';
import { PosingScene } from './posing-scene.js';
import type { PropOptions, PropTools } from './prop-types.js';
import type { Interpolation, JointRef, Transform } from './types.js';
import type { Native } from './wasm.js';

type Point = [number, number, number];

function channelsIn({
  translation,
  rotation,
  scale,
}: Record<string, unknown>): [
  translation: Point | undefined,
  rotation: [...Point, number] | undefined,
  scale: Point | undefined,
] {
  return [
    read.optional(read.vec3, translation, 'translation'),
    read.optional(read.quat, rotation, 'rotation'),
    read.optional(read.scale, scale, 'scale'),
  ];
}

const idOf = (id: unknown): number => read.integer(id, 'prop id');

export class PropScene extends PosingScene implements PropTools {
  get props(): PropTools['props'] {
    return this.wasm.props(this.native) as PropTools['props'];
  }

  async addProp(source: unknown, transform?: Partial<Transform>, options?: PropOptions): Promise<number> {
    const { wasm } = this;
    const channels = channelsIn(read.options(transform, 'transform', TRANSFORM_KEYS));
    const prop = typeof source === 'string' ? wasm.makeProp(source) : await loadProp(wasm, source, options);
    try {
      return wasm.addProp(this.native, prop, ...channels);
    } finally {
      prop.delete();
    }
  }

  moveProp(id: number, transform: Partial<Transform>): void {
    this.wasm.moveProp(this.native, idOf(id), ...channelsIn(read.record(transform, 'transform', TRANSFORM_KEYS)));
  }

  removeProp(id: number): void {
    this.wasm.removeProp(this.native, idOf(id));
  }

  hold(id: number, joint: JointRef): void {
    this.wasm.hold(this.native, idOf(id), jointIn(this.native)(joint, 'joint'));
  }

  release(id: number, joint?: JointRef): void {
    this.wasm.release(this.native, idOf(id), read.optional(jointIn(this.native), joint, 'joint'));
  }

  keyProp(id: number, frame: number, interpolation?: Interpolation): void {
    const mode = read.oneOf<Native.Interpolation>(this.wasm.Interpolation)(interpolation ?? 'linear', 'interpolation');
    this.wasm.keyProp(this.native, idOf(id), read.number(frame, 'frame'), mode);
  }

  get heldHands(): PropTools['heldHands'] {
    const joints = this.wasm.claspedHands(this.native);
    return Array.from({ length: joints.length / 2 }, (_, pair) => [joints[2 * pair], joints[2 * pair + 1]]);
  }

  holdHands(a: JointRef, b: JointRef): void {
    const joint = jointIn(this.native);
    this.wasm.holdHands(this.native, joint(a, 'a'), joint(b, 'b'));
  }

  releaseHands(joint: JointRef): void {
    this.wasm.releaseHands(this.native, jointIn(this.native)(joint, 'joint'));
  }
}
