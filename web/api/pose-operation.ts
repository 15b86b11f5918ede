import * as read from './arguments.js';
import { readResult } from './handles.js';
import { dimensionsIn, jointIn, sceneOf } from './joints.js';
import { readPoseData } from './pose-data.js';
import type { PoseParameters, SkeletonOut } from './types.js';
import { type Native, type Wasm, copyCounted, copyOut } from './wasm.js';

const solverFor = read.oneOf({ FK: undefined, 'IK Two Bone': 'twoBone', 'IK CCD': 'ccd', 'IK FABRIK': 'fabrik' });

const KEYS = [
  'skeleton',
  'mode',
  'dimensions',
  'poseData',
  'target',
  'poleTarget',
  'chainEnd',
  'chainStart',
  'iterations',
  'tolerance',
  'ikWeight',
  'fromPose',
];

/** An empty collection is no target at all. */
const firstPoint: read.Read<Native.Vec3 | undefined> = (given, what) => {
  const value = read.revived(given);
  if (read.isList(value)) {
    if (value.length === 0) return undefined;
    return typeof value[0] === 'object' ? read.vec3(value[0], `${what}[0]`) : read.vec3(value, what);
  }
  const { joints, translations } = typeof value === 'object' ? (value as Record<string, unknown>) : ({} as never);
  if (!read.isList(joints)) return read.refuse(what, 'a point, a list of points or a skeleton', value);
  if (joints.length === 0) return undefined;
  // The first joint is a root, so its local position is its world one.
  const posed = read.revived(translations);
  if (read.isList(posed)) return read.vec3([posed[0], posed[1], posed[2]], `${what}.translations`);
  const { translation } = read.record(joints[0], `${what}.joints[0]`);
  return read.optional(read.vec3, translation, `${what}.joints[0].translation`) ?? [0, 0, 0];
};

export function pose(wasm: Wasm, parameters: PoseParameters): SkeletonOut {
  const given = read.record(parameters, 'parameters', KEYS);
  const scene = sceneOf(wasm, given.skeleton, dimensionsIn(wasm)(given.dimensions ?? '2D', 'dimensions'));
  try {
    const resultIndex = scene.poseOperation(
      solverFor(given.mode ?? 'FK', 'mode'),
      readPoseData(scene, given.poseData ?? ''),
      read.optional(firstPoint, given.target, 'target'),
      read.optional(firstPoint, given.poleTarget, 'poleTarget'),
      jointIn(scene)(given.chainEnd ?? -1, 'chainEnd'),
      jointIn(scene)(given.chainStart ?? -1, 'chainStart'),
      read.integer(given.iterations ?? 10, 'iterations'),
      read.number(given.tolerance ?? 0.1, 'tolerance'),
      read.number(given.ikWeight ?? 1, 'ikWeight'),
      read.boolean(given.fromPose ?? false, 'fromPose'),
    );
    const result = readResult(wasm, resultIndex);
    const address = scene.address();
    return {
      joints: parameters.skeleton.joints,
      translations: copyCounted(wasm, wasm._share_translations(address)),
      rotations: copyCounted(wasm, wasm._share_rotations(address)),
      scales: copyCounted(wasm, wasm._share_scales(address)),
      worldMatrices: copyOut(wasm, wasm._share_world_matrices(address), 16 * scene.jointCount()),
      ...(result && { result }),
    };
  } finally {
    scene.delete();
  }
}
