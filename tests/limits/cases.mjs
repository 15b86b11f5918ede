// Each stated limit, just under and far over. Run with a case's name, it prints its outcome and its peak memory.
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { gridOf } from '../api/binding-support.mjs';
import { Fbx, SQUARE, armFbx } from '../api/fbx-files.mjs';
import { armGltf } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';

const MB = 2 ** 20;
const JOINTS = 65_535;
const load = (file, options) => limber.load(file, options);
const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));
const primitiveOf = (json) => json.meshes[0].primitives[0];
/** An accessor with no buffer view is all zeros, which lets a small file reach a limit. */
const zeros = (json, count, type, componentType = 5126) => json.accessors.push({ count, type, componentType }) - 1;

const chain = (length) => ({
  joints: listOf(length, (j) => ({ name: `j${j}`, parent: j - 1, translation: [0.01 * Math.sin(j), 0.01, 0] })),
});

const bvhChain = (joints, rows) =>
  `HIERARCHY\n${listOf(joints, (j) => `${j ? 'JOINT' : 'ROOT'} j${j}\n{\nOFFSET 0 1 0\nCHANNELS 1 Zrotation\n`).join('')}` +
  `${'}\n'.repeat(joints)}MOTION\nFrames: ${rows}\nFrame Time: 0.01\n${`${'1 '.repeat(joints)}\n`.repeat(rows)}`;

function paddedBvh(bytes) {
  const file = Buffer.alloc(bytes, ' ');
  file.write(bvhChain(2, 1));
  return file;
}

const withVertices = (count) =>
  armGltf((json) => (primitiveOf(json).attributes = { POSITION: zeros(json, count, 'VEC3') }));

const withIndices = (count) => armGltf((json) => (primitiveOf(json).indices = zeros(json, count, 'SCALAR', 5125)));

const withKeys = (millions) =>
  armGltf((json) => {
    const samplers = [{ input: zeros(json, 1e6, 'SCALAR'), output: zeros(json, 1e6, 'VEC3') }];
    const channels = [{ sampler: 0, target: { node: 0, path: 'translation' } }];
    json.animations = listOf(millions, () => ({ samplers, channels }));
  });

const withMorphs = (count) =>
  armGltf((json) => {
    const POSITION = zeros(json, 1e6, 'VEC3');
    json.meshes[0] = {
      primitives: [{ attributes: { POSITION }, targets: listOf(count, () => ({ POSITION })) }],
      weights: listOf(count, () => 1),
    };
  });

const withSideFiles = (count) => armGltf((json) => (json.images = listOf(count, (i) => ({ uri: `${i}.png` }))));

const nodeChain = (length) =>
  JSON.stringify({ asset: {}, nodes: listOf(length, (j) => (j ? { children: [j - 1] } : {})) });

const withNodes = (count) => armGltf().replace(/"skin": 0\s*}/, `$&${',{}'.repeat(count - 3)}`);

const withValues = (count) => armGltf().replace('{', `{"extras":[0${',0'.repeat(count)}],`);

const withNesting = (depth) => armGltf().replace('{', `{"extras":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)},`);

function fbxChain(length) {
  const fbx = new Fbx();
  for (let j = 0, parent = 0n; j < length; j++) parent = fbx.node(`j${j}`, 'LimbNode', parent);
  return fbx.text();
}

/** Each instance of the mesh counts its million points again. */
const fbxWithVertices = (millions) =>
  armFbx((fbx, { upper }) => {
    const geometry = fbx.geometry(fbx.node('prop', 'Mesh', upper), { ...SQUARE, points: new Float64Array(3e6) });
    for (let copy = 1; copy < millions; copy++) fbx.connect(geometry, fbx.node('copy', 'Mesh', upper));
  }).binary();

/** The array holds what it claims only if `isTrue`. */
function fbxWithArray(bytes, isTrue) {
  const points = Object.assign(new Float64Array(isTrue ? bytes / 8 : 3e6), { claimedLength: bytes / 8 });
  return armFbx((fbx) => fbx.geometry(undefined, { ...SQUARE, points })).binary();
}

/** One curve of 10,000 keys drives every bone. */
const fbxWithKeys = (millions) =>
  armFbx((fbx, { upper }) => {
    const times = listOf(1e4, (frame) => frame / 30);
    const curves = fbx.animate(
      fbx.take('long'),
      upper,
      'Lcl Translation',
      times,
      times.map((t) => [t, 0, 0]),
    );
    for (let j = 1; j < 100 * millions; j++)
      fbx.connect(curves, fbx.node(`j${j}`, 'LimbNode', upper), 'Lcl Translation');
  }).binary();

/** The model is the first entry, so `statedBytes` may replace its size. */
function zippedBvh(bytes, statedBytes = bytes) {
  const zip = Buffer.from(zipSync({ 'a.bvh': paddedBvh(bytes) }, { level: 0 }));
  zip.writeUInt32LE(statedBytes, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

const zipWithFiles = (count) =>
  zipSync(
    Object.fromEntries(
      listOf(count, (i) => (i ? [`${i}.png`, new Uint8Array()] : ['a.gltf', Buffer.from(withSideFiles(count))])),
    ),
    { level: 0 },
  );

function layCurve(points) {
  const scene = limber.createScene(chain(50));
  scene.addHandle({ solver: 'spline', root: 0, end: 49, curve: listOf(points, (i) => [i / points, Math.sin(i), 0]) });
  scene.solve();
}

/** Every joint is held, so no pose meets them all. */
function pinAll(pins) {
  const scene = limber.createScene(chain(Math.min(pins + 2, JOINTS)));
  scene.pins = listOf(scene.joints.length - 2, (j) => j + 1);
  scene.reach(scene.joints.length - 1, [1, 1, 1]);
}

function addHandles(handles, joints, solver) {
  const scene = limber.createScene(chain(joints));
  for (let h = 0; h < handles; h++)
    scene.addHandle({ solver, root: 0, end: joints - 1, target: [Math.sin(h) / 9, 0, 0] });
  scene.solve();
}

function bake(steps) {
  const scene = limber.createScene(chain(2));
  scene.addHandle({ solver: 'multiChain', root: 0, end: 1 });
  return scene.runIK({ frameRange: [0, 1e4], sampleRate: 1e4 / steps });
}

/** Each frame keys the rotations of the thousand joints that turn. */
function bakeKeys(keys) {
  const scene = limber.createScene(chain(1001));
  scene.addHandle({ solver: 'multiChain', root: 0, end: 1000 });
  return scene.runIK({ frameRange: [0, keys / 1000] });
}

async function useLongestChain() {
  const scene = limber.createScene(chain(JOINTS));
  scene.reach(JOINTS - 1, [1, 1, 1]);
  scene.mirror('flip');
  scene.setRotations(new Float32Array(4 * JOINTS).fill(0.5));
  scene.setPoseData(scene.getPoseData());
  for (const format of ['glb', 'bvh', 'scene']) (await load(scene.export(format))).dispose();
  scene.keyPose(0);
  scene.keyPose(2);
  await scene.bakeKeyframes({ simplify: true });
}

async function addProps(count) {
  const scene = limber.figure('mannequin');
  for (let p = 0; p < count; p++) await scene.addProp(limber.props[p % limber.props.length]);
  for (const format of ['glb', 'scene']) await load(scene.export(format));
  limber.fromLink(scene.toLink());
}

/** A square of one unit, with bones along its diagonal. */
const squareRig = (bones) =>
  limber.createScene({ joints: listOf(bones, (j) => ({ parent: j - 1, translation: [0.9 / bones, 0.9 / bones] })) });

function bindSquare(width, height, options) {
  const data = new Uint8Array(width > 16_384 ? 0 : 4 * width * height).fill(255, 0, (4 * width * height) / 2);
  return squareRig(20).bindImage({ width, height, data }, { bounds: { min: [0, 0], max: [1, 1] }, ...options });
}

function bindRibbon(vertices, bones) {
  const [across, columns] = [50, vertices / 50];
  const scene = limber.createScene({
    joints: listOf(bones, (j) => ({ parent: j - 1, translation: j === 0 ? [0, across / 2] : [columns / bones, 0] })),
  });
  scene.bindMesh(gridOf(columns - 1, across - 1, 1));
}

function longestLink() {
  const link = limber.createScene(chain(13_500)).toLink();
  if (link.length < 190_000) throw new Error(`${link.length} characters is not near the limit`);
  return link;
}

/** `megabytes` caps the process under the limit. Over it, the cap is `inputMegabytes` more than an idle one's. */
export const LIMITS = {
  'file size': {
    under: () => load(paddedBvh(512 * MB)),
    over: () => load(new Uint8Array(2000 * MB)),
    megabytes: 1400,
  },
  'joints in a call': {
    under: useLongestChain,
    over: () => limber.createScene({ joints: Array(20e6).fill({ parent: -1 }) }),
    megabytes: 900,
    inputMegabytes: 200,
  },
  'joints in BVH': {
    under: () => load(bvhChain(JOINTS, 1)),
    over: () => load(bvhChain(1e6, 1)),
    inputMegabytes: 450,
  },
  'joints in glTF': { under: () => load(nodeChain(JOINTS)), over: () => load(nodeChain(240_000)), inputMegabytes: 100 },
  nodes: { under: () => load(withNodes(250_000)), over: () => load(withNodes(2e6)), inputMegabytes: 150 },
  'values in JSON': {
    under: () => load(withValues(9.99e6)),
    over: () => load(withValues(40e6)),
    megabytes: 800,
    inputMegabytes: 250,
  },
  vertices: { under: () => load(withVertices(10e6)), over: () => load(withVertices(2e9)) },
  indices: { under: () => load(withIndices(60e6)), over: () => load(withIndices(2e9)), megabytes: 800 },
  keys: { under: () => load(withKeys(80)), over: () => load(withKeys(10_000)), megabytes: 1400 },
  'numbers read': { under: () => load(withMorphs(160)), over: () => load(withMorphs(100_000)) },
  'side files': { under: () => load(withSideFiles(10_000)), over: () => load(withSideFiles(200_000)) },
  'joints in FBX': {
    under: () => load(fbxChain(JOINTS)),
    over: () => load(fbxChain(70_000)),
    megabytes: 900,
    inputMegabytes: 500,
  },
  'vertices in FBX': { under: () => load(fbxWithVertices(9)), over: () => load(fbxWithVertices(5000)) },
  'FBX unpacked': {
    under: () => load(fbxWithArray(720e6, true)),
    over: () => load(fbxWithArray(1.6e9, false)),
    megabytes: 1400,
  },
  // Baking takes most of a second for each million keys, so this case stays well under.
  'keys in FBX': { under: () => load(fbxWithKeys(3)), over: () => load(fbxWithKeys(100)) },
  'unzipped size': { under: () => load(zippedBvh(511 * MB)), over: () => load(zippedBvh(MB, 4e9)), megabytes: 2400 },
  'files in a zip': { under: () => load(zipWithFiles(10_000)), over: () => load(zipWithFiles(60_000)) },
  nesting: { under: () => load(withNesting(200)), over: () => load(withNesting(10e6)) },
  'curve points': { under: () => layCurve(10_000), over: () => layCurve(1e6), inputMegabytes: 200 },
  pins: { under: () => [100, 500].forEach(pinAll), over: () => pinAll(60_000), inputMegabytes: 100 },
  handles: {
    under: () => [100, 10_000].forEach((count) => addHandles(count, 20, 'multiChain')),
    over: () => addHandles(1e6, 2, 'ccd'),
  },
  'joints under handles': {
    under: () => addHandles(100, 10_000, 'fabrik'),
    over: () => addHandles(10_000, 10_000, 'fabrik'),
  },
  props: { under: () => addProps(500), over: () => addProps(1e6) },
  'vertices in a prop': {
    under: () => limber.figure('tentacle').addProp(Buffer.from(withVertices(10e6))),
    over: () => limber.figure('tentacle').addProp(Buffer.from(withVertices(2e9))),
  },
  "a picture's side": { under: () => bindSquare(16_384, 16_384), over: () => bindSquare(1e6, 1e6), megabytes: 1400 },
  'pixels on paper': {
    under: () => bindSquare(8192, 8192, { paperThreshold: 0.15 }),
    over: () => bindSquare(16_384, 5000, { paperThreshold: 0.15 }),
    megabytes: 1400,
    inputMegabytes: 200,
  },
  'vertices to bind': {
    under: () => bindRibbon(500_000, 20),
    over: () => squareRig(3).bindMesh({ positions: new Float32Array(30e6), indices: [0, 1, 2] }),
    megabytes: 700,
    inputMegabytes: 150,
  },
  'vertices times bones': {
    under: () => bindRibbon(50_000, 1000),
    over: () => bindRibbon(50_000, 60_000),
    inputMegabytes: 100,
  },
  'bake steps': { under: () => bake(1.99e6), over: () => bake(1e12) },
  'baked keys': { under: () => bakeKeys(19.9e6), over: () => bakeKeys(1e9), megabytes: 1400 },
  'link length': {
    under: () => limber.fromLink(longestLink()),
    over: () => limber.fromLink(`L1${'z'.repeat(100e6)}`),
    inputMegabytes: 150,
  },
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, side] = process.argv.slice(2);
  let outcome = 'works';
  try {
    await LIMITS[name][side]();
  } catch (error) {
    outcome = `${error.code}: ${error.message}`;
  }
  const isAlive = limber.figure('tentacle').reach(8, [0.1, 0.3, 0]).distance >= 0;
  console.log(JSON.stringify({ outcome, isAlive, megabytes: process.resourceUsage().maxRSS / 1024 }));
}
