// The mannequin as the poses are measured on it, in centimetres.
import { Box3, Quaternion, SkinnedMesh, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { undone } from './angles.mjs';

/** A part that is nearer the floor than this rests on it. */
const RESTING = 3;
/** The bones of each bit of BodyPreset::supports: those of the middle, and those of a side. */
const MIDDLE_SUPPORTS = [['hips'], ['spine', 'chest', 'upperChest'], ['head']];
const SIDE_SUPPORTS = [['UpperArm', 'LowerArm'], ['Hand'], ['UpperLeg', 'LowerLeg'], ['Foot', 'Toes']];

export class Mannequin {
  /** For each joint, the vertices that it moves most. @type {Map<string, number[]>} */
  #vertices = new Map();
  /** For each joint, where it rests, and the box around those vertices from there. @type {Map<string, {place: Vector3, box: Box3}>} */
  #rest = new Map();

  /** @param {any} scene The built package's, whose types do not exist until it is built. */
  constructor(scene) {
    this.scene = scene;
  }

  /** @param {any} limber */
  static async of(limber) {
    const mannequin = new Mannequin(limber.figure('mannequin'));
    const { scene } = await new GLTFLoader().parseAsync(Uint8Array.from(mannequin.scene.export('glb')).buffer, '');
    const positions = mannequin.scene.skinnedPositions();
    for (const { name } of mannequin.scene.joints) {
      mannequin.#vertices.set(name, []);
      mannequin.#rest.set(name, { place: mannequin.placeOf(name), box: new Box3() });
    }
    let vertex = 0;
    scene.traverse((mesh) => {
      if (!(mesh instanceof SkinnedMesh)) return;
      const { skinIndex, skinWeight } = mesh.geometry.attributes;
      for (let v = 0; v < skinIndex.count; v++, vertex++) {
        const weights = [0, 1, 2, 3].map((k) => skinWeight.getComponent(v, k));
        const { name } = mesh.skeleton.bones[skinIndex.getComponent(v, weights.indexOf(Math.max(...weights)))];
        const { place, box } = mannequin.#restOf(name);
        box.expandByPoint(
          new Vector3()
            .fromArray(positions, 3 * vertex)
            .multiplyScalar(100)
            .sub(place),
        );
        mannequin.#vertices.get(name)?.push(vertex);
      }
    });
    return mannequin;
  }

  /** @param {string} bone */
  #restOf(bone) {
    return /** @type {{place: Vector3, box: Box3}} */ (this.#rest.get(bone));
  }

  /** @param {string} bone */
  placeOf(bone) {
    return new Vector3(...this.scene.worldPosition(bone)).multiplyScalar(100);
  }

  /** In the world, from the T-pose. @param {string} bone */
  turnOf(bone) {
    const turn = new Quaternion();
    const { joints } = this.scene;
    for (let joint = this.scene.findJoint(bone); joint >= 0; joint = joints[joint].parent)
      turn.premultiply(new Quaternion(...this.scene.getLocal(joint).rotation));
    return turn;
  }

  /** @param {string} bone @param {Quaternion} turn from its parent */
  turn(bone, turn) {
    this.scene.setLocal(bone, { rotation: turn.toArray() });
  }

  /** Where a point of the T-pose has gone with a bone. @param {string} bone @param {Vector3} point */
  carried(bone, point) {
    return point.clone().sub(this.#restOf(bone).place).applyQuaternion(this.turnOf(bone)).add(this.placeOf(bone));
  }

  /** How low each support comes: those of the middle, the left and the right. */
  heights() {
    const positions = this.scene.skinnedPositions();
    /** @type {(bone: string) => number} */
    const heightOf = (bone) => 100 * Math.min(...(this.#vertices.get(bone) ?? []).map((v) => positions[3 * v + 1]));
    return ['', 'left', 'right'].map((side) =>
      (side ? SIDE_SUPPORTS : MIDDLE_SUPPORTS).map((bones) => Math.min(...bones.map((bone) => heightOf(side + bone)))),
    );
  }

  /** The same three, as bits for those that rest on the floor. */
  supports() {
    return this.heights().map((heights) =>
      heights.reduce((bits, height, bit) => bits | (Number(height < RESTING) << bit), 0),
    );
  }

  /** Where the middle of a palm is in the box around a bone's flesh. @param {string} side @param {string} [bone] */
  touchOf(side, bone) {
    if (!bone) return undefined;
    const hand = this.#restOf(`${side}Hand`);
    const { box } = this.#restOf(bone);
    const palm = this.carried(`${side}Hand`, hand.box.getCenter(new Vector3()).add(hand.place));
    palm.sub(this.placeOf(bone)).applyQuaternion(undone(this.turnOf(bone)));
    return { bone, inBox: box.getParameter(palm, new Vector3()).multiplyScalar(2).subScalar(1).toArray() };
  }
}
