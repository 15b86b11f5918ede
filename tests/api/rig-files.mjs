// Turns a list of bones into what people bring: joints for createScene(), a skinned glTF, or a BVH.
// A bone is {name, parent, at, tip?, isIdle?}, with world positions; an idle one moves none of the mesh.
import { armGltf } from './file-support.mjs';
import { IDENTITY, RADIANS, X, Y, Z, about, add, conjugate, cross, dot, length, multiply } from './support.mjs';
import { rotate, subtract, times, unit } from './support.mjs';

/** Adds bones by name, and returns each one's index. */
export function boneList() {
  const bones = [];
  return { bones, bone: (name, parent, at, extras) => bones.push({ name, parent, at, ...extras }) - 1 };
}

/** `axesOf(j)` is the way that a joint's own axes lie in the world. */
export function jointsOf(bones, axesOf = () => IDENTITY) {
  const axes = bones.map((_, j) => axesOf(j));
  return bones.map(({ name, parent, at, tip }, j) => {
    const undo = conjugate(axes[parent] ?? IDENTITY);
    return {
      name,
      parent,
      translation: rotate(undo, subtract(at, bones[parent]?.at ?? [0, 0, 0])),
      rotation: multiply(undo, axes[j]),
      tip: tip && rotate(conjugate(axes[j]), subtract(tip, at)),
    };
  });
}

const tailOf = (bones, j) => bones[j].tip ?? bones.find(({ parent }) => parent === j)?.at ?? bones[j].at;

/** Each bone that is not idle has one triangle. `change` is as for armGltf(). */
export function gltfOf(bones, axesOf = () => IDENTITY, change = () => {}) {
  const axes = bones.map((_, j) => axesOf(j));
  return armGltf((json, accessor, view) => {
    json.nodes = jointsOf(bones, (j) => axes[j]).map(({ name, translation, rotation }, j) => {
      const children = bones.flatMap(({ parent }, child) => (parent === j ? [child] : []));
      return { name, translation, rotation, ...(children.length > 0 && { children }) };
    });
    const moving = bones.flatMap(({ isIdle }, j) => (isIdle ? [] : [j]));
    const corners = moving.flatMap((j) => {
      const [head, tail] = [bones[j].at, tailOf(bones, j)];
      return [head, tail, add(times(add(head, tail), 0.5), times(X, 0.01 * length(subtract(tail, head))))];
    });
    const bound = (pick) => [0, 1, 2].map((k) => Math.fround(pick(...corners.map((corner) => corner[k]))));
    json.meshes[0].primitives[0].attributes = {
      POSITION: accessor(corners.flat(), 'VEC3', { min: bound(Math.min), max: bound(Math.max) }),
      JOINTS_0: accessor(Uint16Array.from(corners.flatMap((_, v) => [moving[Math.floor(v / 3)], 0, 0, 0])), 'VEC4'),
      WEIGHTS_0: accessor(
        corners.flatMap(() => [1, 0, 0, 0]),
        'VEC4',
      ),
    };
    const inverses = bones.flatMap(({ at }, j) => {
      const undo = (v) => rotate(conjugate(axes[j]), v);
      return [...[X, Y, Z].flatMap((axis) => [...undo(axis), 0]), ...undo(times(at, -1)), 1];
    });
    json.skins = [{ joints: bones.map((_, j) => j), inverseBindMatrices: accessor(inverses, 'MAT4') }];
    const roots = bones.flatMap(({ parent }, j) => (parent < 0 ? [j] : []));
    json.scenes = [{ nodes: [...roots, json.nodes.push({ mesh: 0, skin: 0 }) - 1] }];
    change(json, accessor, view);
  });
}

/** The smallest turn from one direction to another. */
export function arcBetween(from, to) {
  const [a, b] = [unit(from), unit(to)];
  if (dot(a, b) < -0.999999) return about(Math.abs(a[2]) < 0.9 ? cross(a, cross(Z, a)) : X, 180);
  return unit([...cross(a, b), 1 + dot(a, b)]);
}

/** Axes in which every bone lies along `axis`, as in a capture whose rest pose is no pose. */
export const alongBones = (bones, axis) => (j) => {
  const bone = subtract(tailOf(bones, j), bones[j].at);
  return length(bone) > 1e-6 ? arcBetween(axis, bone) : IDENTITY;
};

function eulerXyz(rotation) {
  const [x, y, z] = [X, Y, Z].map((axis) => rotate(rotation, axis));
  const isAtPole = Math.abs(z[0]) > 0.9999999;
  const angles = isAtPole
    ? [Math.atan2(y[2], y[1]), Math.sign(z[0]) * (Math.PI / 2), 0]
    : [Math.atan2(-z[1], z[2]), Math.asin(z[0]), Math.atan2(-y[0], x[0])];
  return angles.map((angle) => angle / RADIANS);
}

/**
 * A BVH with six channels a joint, and the order in which it lists the bones. Its OFFSETs are in the joints' own axes,
 * so it rests as those make it. `motion(frame, bone)` gives a `turn` in the world's axes on top of the parent's, and a
 * `shift`.
 */
export function bvhOf(bones, axesOf, frames, motion = () => ({})) {
  const axes = bones.map((_, j) => axesOf(j));
  const joints = jointsOf(bones, (j) => axes[j]);
  const order = [];
  const describe = (j) => {
    order.push(j);
    const children = bones.flatMap(({ parent }, child) => (parent === j ? [describe(child)] : []));
    return [
      `${bones[j].parent < 0 ? 'ROOT' : 'JOINT'} ${bones[j].name || 'j'} {`,
      `OFFSET ${joints[j].translation.join(' ')}`,
      'CHANNELS 6 Xposition Yposition Zposition Xrotation Yrotation Zrotation',
      ...(children.length > 0 ? children : [`End Site { OFFSET ${(joints[j].tip ?? [0, 0, 0]).join(' ')} }`]),
      '}',
    ].join('\n');
  };
  const hierarchy = describe(0);
  const rows = Array.from({ length: frames }, (_, frame) =>
    order.flatMap((j) => {
      const { turn = IDENTITY, shift = [0, 0, 0] } = motion(frame, bones[j]) ?? {};
      const local = multiply(conjugate(axes[bones[j].parent] ?? IDENTITY), turn, axes[j]);
      return [...add(joints[j].translation, shift), ...eulerXyz(local)].map((v) => v.toFixed(5));
    }),
  );
  const text = ['HIERARCHY', hierarchy, 'MOTION', `Frames: ${frames}`, 'Frame Time: 0.04'];
  return { text: [...text, ...rows.map((row) => row.join(' ')), ''].join('\n'), order };
}
