// The little that is needed of three.js, by shape, so that any version will do and none is bundled.

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Vector3 extends Vector {
  clone(): Vector3;
  fromArray(numbers: ArrayLike<number>, offset: number): unknown;
}

export interface Quaternion extends Vector {
  w: number;
  clone(): Quaternion;
  fromArray(numbers: ArrayLike<number>, offset: number): unknown;
}

export interface Matrix4 {
  elements: ArrayLike<number>;
  decompose(position: Vector3, quaternion: Quaternion, scale: Vector3): unknown;
}

export interface Placed {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

export interface Object3D extends Placed {
  name: string;
  parent: Object3D | null;
  isBone?: boolean;
  skeleton?: { bones: Object3D[] };
  matrixWorld: Matrix4;
  traverse(visit: (object: Object3D) => void): void;
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

/** One entry of CCDIKSolver's `iks`. Indices are into the skeleton's bones, and angles are in radians. */
export interface Ik {
  target: number;
  effector: number;
  links: readonly {
    index: number;
    enabled?: boolean;
    limitation?: Vector;
    rotationMin?: Vector;
    rotationMax?: Vector;
  }[];
  blendFactor?: number;
}
