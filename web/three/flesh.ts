// Which bones move the mesh tells a foot from its IK control, and where a limb with no hand ends.
import type { Object3D, Vector } from './objects.js';

const VERTICES_SAMPLED = 1000;
const COMPONENTS = ['getX', 'getY', 'getZ', 'getW'] as const;

/** For the base and then each object: the sum of its vertices in its own space, by weight, and the sum of the weights. */
export function fleshOf(objects: Object3D[], meshes: Object3D[]): Float32Array {
  const jointOf = new Map(objects.map((object, j) => [object, j + 1]));
  const flesh = new Float32Array(4 * (objects.length + 1));
  const add = (bone: Object3D, { x, y, z }: Vector, weight: number): void => {
    const joint = jointOf.get(bone);
    if (joint === undefined || !Number.isFinite(x + y + z)) return;
    [x, y, z, 1].forEach((value, k) => (flesh[4 * joint + k] += weight * value));
  };
  const vertices = meshes.reduce((sum, { geometry }) => sum + (geometry?.attributes.position?.count ?? 0), 0);
  const stride = 1 + Math.floor(vertices / VERTICES_SAMPLED);
  for (const mesh of meshes) {
    const { skeleton, bindMatrix } = mesh;
    const { position, skinIndex, skinWeight } = mesh.geometry?.attributes ?? {};
    const point = mesh.position.clone();
    for (let v = 0; position && v < position.count; v += stride) {
      const vertex = () => point.set(position.getX(v), position.getY(v), position.getZ(v));
      if (skeleton && bindMatrix && skinIndex && skinWeight) {
        for (const get of COMPONENTS) {
          const [b, weight] = [skinIndex[get](v), skinWeight[get](v)];
          if (weight > 0.1 && skeleton.bones[b])
            add(skeleton.bones[b], vertex().applyMatrix4(bindMatrix).applyMatrix4(skeleton.boneInverses[b]), weight);
        }
      } else {
        let part: Object3D | null = mesh;
        for (vertex(); part && !jointOf.has(part); part = part.parent) point.applyMatrix4(part.matrix);
        if (part) add(part, point, 1);
      }
    }
  }
  return flesh;
}
