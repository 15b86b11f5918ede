// What the tests of files share.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LimberError } from 'limber';
import { limber, multiply, rigsFolder, seeded } from './support.mjs';

/** Paths within the folder of real rigs, but for its props, which have no skeleton; none if it is not there. */
export const rigFiles = (pattern) =>
  existsSync(rigsFolder)
    ? readdirSync(rigsFolder, { recursive: true }).filter((path) => pattern.test(path) && !path.startsWith('props'))
    : [];

export const readRig = (path) => readFileSync(join(rigsFolder, path));

export const loadRig = (path, options) =>
  limber.load(readRig(path), { resolve: (uri) => readRig(join(dirname(path), uri)), ...options });

export const positionsOf = (scene) => scene.joints.map((_, j) => scene.worldPosition(j));

export function boundsOf(numbers) {
  const bounds = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  numbers.forEach((value, i) => {
    bounds[0][i % 3] = Math.min(bounds[0][i % 3], value);
    bounds[1][i % 3] = Math.max(bounds[1][i % 3], value);
  });
  return bounds;
}

/** The largest extent of a list of points. */
export function sizeOf(points) {
  const [min, max] = boundsOf(points.flat());
  return Math.max(...max.map((value, k) => value - min[k]));
}

/** Loading must fail with a LimberError of this code, whose message matches. */
export const assertNotLoaded = (file, code, pattern, options) =>
  assert.rejects(limber.load(file, options), (error) => {
    assert.ok(error instanceof LimberError, `not a LimberError: ${error}`);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, pattern);
    return true;
  });

export function splitGlb(glb) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.toString('utf8', 20, end)), binary: bytes.subarray(end + 8) };
}

export function joinGlb({ json, binary }) {
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + padded.length + binary.length, padded.length, 0x4e4f534a);
  return Buffer.concat([header, padded, words(binary.length, 0x004e4942), binary]);
}

/** Turns every posable joint a little, the same way each time. */
export function poseAtRandom(scene, seed = 1) {
  const random = seeded(seed);
  scene.joints.forEach(({ posable }, j) => {
    if (posable) scene.setLocal(j, { rotation: multiply(scene.getLocal(j).rotation, random.rotation(30)) });
  });
  return scene;
}

const COMPONENT_TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, undefined, Uint32Array, Float32Array];

/**
 * A .gltf of a two-joint arm along Y, skinned to one triangle, with its buffer in a data URI.
 * `change(json, accessor, view)` may alter it; `accessor(array, type, extras)` and `view(array)` add data.
 */
export function armGltf(change = () => {}) {
  const chunks = [];
  const json = { asset: { version: '2.0' }, accessors: [], bufferViews: [] };
  const view = (array) => {
    const byteOffset = Buffer.concat(chunks).length;
    chunks.push(Buffer.from(array.buffer), Buffer.alloc(-array.byteLength & 3));
    return json.bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength }) - 1;
  };
  const accessor = (numbers, type, extras) => {
    const array = Array.isArray(numbers) ? Float32Array.from(numbers) : numbers;
    const componentType = 5120 + COMPONENT_TYPES.indexOf(array.constructor);
    const count = array.length / { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    const range = type === 'SCALAR' && componentType === 5126 && { min: [array[0]], max: [array.at(-1)] };
    return json.accessors.push({ bufferView: view(array), componentType, count, type, ...range, ...extras }) - 1;
  };
  const lowered = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
  const attributes = {
    POSITION: accessor([0, 0, 0, 1, 0, 0, 0, 2, 0], 'VEC3', { min: [0, 0, 0], max: [1, 2, 0] }),
    JOINTS_0: accessor(Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0), 'VEC4'),
    WEIGHTS_0: accessor([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 'VEC4'),
  };
  Object.assign(json, {
    scenes: [{ nodes: [0, 2] }],
    nodes: [
      { name: 'upper', children: [1] },
      { name: 'lower', translation: [0, 1, 0] },
      { mesh: 0, skin: 0 },
    ],
    skins: [{ joints: [0, 1], inverseBindMatrices: accessor([...lowered(0), ...lowered(1)], 'MAT4') }],
    meshes: [{ primitives: [{ attributes }] }],
  });
  change(json, accessor, view);
  const data = Buffer.concat(chunks);
  json.buffers ??= [
    { byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString('base64')}` },
  ];
  return JSON.stringify(json, null, 1);
}

/** One white pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==',
  'base64',
);

export const LEG_BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 0.0 10.0 0.0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Knée
  {
    OFFSET 0.0 -4.5 0.0
    CHANNELS 3 Xrotation Yrotation Zrotation
    End Site
    {
      OFFSET 0.0 -5.0 0.0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.04
0.0 10.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0
1.5 10.0 0.0 90.0 0.0 0.0 90.0 0.0 0.0
`;

/** The GLB as a tool that drops all `extras` would leave it. Such a tool may also name itself as the generator. */
export function withoutExtras(glb, generator) {
  const { json, binary } = splitGlb(glb);
  if (generator) json.asset.generator = generator;
  return joinGlb({
    json: JSON.parse(JSON.stringify(json, (key, value) => (key === 'extras' ? undefined : value))),
    binary,
  });
}
