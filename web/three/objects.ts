// The little that is needed of three.js, by shape, so that any version will do and none is bundled.

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Vector3 extends Vector {
  clone(): Vector3;
  set(x: number, y: number, z: number): Vector3;
  applyMatrix4(matrix: Matrix4): Vector3;
  fromArray(numbers: ArrayLike<number>, offset: number): unknown;
}

export interface Quaternion extends Vector {
  w: number;
  clone(): Quaternion;
  normalize(): unknown;
  fromArray(numbers: ArrayLike<number>, offset: number): unknown;
}

export interface Matrix4 {
  elements: ArrayLike<number>;
  copy(other: Matrix4): Matrix4;
  clone(): Matrix4;
  identity(): Matrix4;
  invert(): Matrix4;
  multiply(other: Matrix4): Matrix4;
  compose(position: Vector3, quaternion: Quaternion, scale: Vector3): Matrix4;
  decompose(position: Vector3, quaternion: Quaternion, scale: Vector3): unknown;
}

export interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
  getW(index: number): number;
}

export interface Placed {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

export interface Object3D extends Placed {
  name: string;
  parent: Object3D | null;
  children: Object3D[];
  isBone?: boolean;
  isGroup?: boolean;
  isMesh?: boolean;
  geometry?: { attributes: Record<string, Attribute | undefined> };
  bindMatrix?: Matrix4;
  skeleton?: { bones: Object3D[]; boneInverses: Matrix4[] };
  userData?: { name?: unknown };
  matrix: Matrix4;
  matrixAutoUpdate: boolean;
  matrixWorld: Matrix4;
  traverse(visit: (object: Object3D) => void): void;
  updateMatrix(): void;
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
