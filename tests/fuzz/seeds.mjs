// The fuzzers' first inputs, all made by the project itself.
import { pictureOf, tubeOf } from '../api/binding-support.mjs';
import { avatarGltf, faceGltf } from '../api/face-files.mjs';
import { armFbx, ornateFbx, tubeFbx } from '../api/fbx-files.mjs';
import { LEG_BVH, PNG, armGltf } from '../api/file-support.mjs';
import { bitsOfLink } from '../api/link-support.mjs';
import { rodBytes } from '../api/prop-support.mjs';
import { chainOf, limber, seeded } from '../api/support.mjs';

const FIGURES = ['puppet', 'mannequin', 'quadruped'].map((name) => limber.figure(name).joints);

const bitsOf = (link) => Uint8Array.from(bitsOfLink(link).match(/.{1,8}/g), (byte) => parseInt(byte.padEnd(8, '0'), 2));

function animated() {
  const limits = {
    1: { limits: { swing: 60, twist: [-20, 30] } },
    2: { limits: { min: [0, 0, -90], max: [0, 0, 10] } },
  };
  const scene = limber.createScene({ joints: chainOf([1, 1.5, 0.7, 1, 1], [0, 1, 0], limits) });
  const arm = scene.addHandle({ solver: 'twoBone', root: 0, end: 2, pole: [0, 0, 3] });
  scene.addHandle({ solver: 'spline', root: 2, end: 4 });
  scene.addHandle({ solver: 'multiChain', root: 4, end: 5, goal: 'both' });
  for (const frame of [0, 10]) {
    scene.keyHandle(arm, frame, { target: [1, 2 - frame / 10, 0] }, 'smooth');
    scene.keyPose(frame, { joints: [1] });
  }
  scene.pins = [2];
  scene.camera = { position: [0, 1, 4], target: [0, 1, 0], focalLength: 35 };
  return scene;
}

/** With each part of glTF that Limber reads and does not write. */
const ornate = armGltf((json, accessor, view) => {
  const [primitive] = json.meshes[0].primitives;
  const sparse = {
    count: 1,
    indices: { bufferView: view(Uint8Array.of(1)), componentType: 5121 },
    values: { bufferView: view(Int16Array.of(1, 2, 3)) },
  };
  const packed = { buffer: 0, byteLength: 36, byteStride: 4, count: 3, mode: 'ATTRIBUTES', filter: 'OCTAHEDRAL' };
  json.bufferViews.push({ buffer: 0, byteLength: 12, extensions: { EXT_meshopt_compression: packed } });
  primitive.attributes.TEXCOORD_0 = accessor(new Uint8Array(6), 'VEC2', { normalized: true });
  primitive.attributes.COLOR_0 = accessor(new Uint16Array(9), 'VEC3', { normalized: true });
  primitive.targets = [{ POSITION: accessor(new Int16Array(9), 'VEC3', { normalized: true, sparse }) }];
  Object.assign(primitive, { mode: 5, material: 0, indices: accessor(Uint16Array.of(0, 1, 2, 1), 'SCALAR') });
  json.meshes[0].weights = [0.5];
  json.nodes.push({ mesh: 0, matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 1, 1, 1, 1] });
  json.nodes[1].children = [3];
  const baseColorTexture = { index: 0, extensions: { KHR_texture_transform: { rotation: 1, texCoord: 0 } } };
  const samplers = [
    { input: accessor([0, 1], 'SCALAR'), output: accessor(Array(24).fill(0.5), 'VEC4'), interpolation: 'CUBICSPLINE' },
  ];
  Object.assign(json, {
    materials: [{ alphaMode: 'MASK', pbrMetallicRoughness: { baseColorTexture } }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071 }],
    images: [{ uri: `data:image/png;base64,${PNG.toString('base64')}` }],
    animations: [{ samplers, channels: [{ sampler: 0, target: { node: 1, path: 'rotation' } }] }],
    extensions: { VRMC_vrm: { humanoid: { humanBones: { hips: { node: 0 }, spine: { node: 1 } } } } },
  });
});

/** A built-in skeleton with a few joints moved, re-hung or renamed, which changes to bytes seldom come upon. */
function misshapen(seed) {
  const random = seeded(seed);
  const below = (size) => Math.floor(random.between(0, size));
  const joints = FIGURES[seed % FIGURES.length].map((joint) => ({ ...joint, name: seed % 2 ? joint.name : '' }));
  for (let edits = 1 + below(6); edits > 0; edits--) {
    const j = below(joints.length);
    const { name } = joints[below(joints.length)];
    Object.assign(
      joints[j],
      [{ parent: below(j + 1) - 1 }, { name }, { translation: [below(3) - 1, 0, 0] }, { scale: [below(2) - 1, 1, 1] }][
        below(4)
      ],
    );
  }
  const nodes = joints.map(({ name, translation, rotation, scale }, j) => {
    return {
      name,
      translation,
      rotation,
      scale,
      children: [...joints.keys()].filter((child) => joints[child].parent === j),
    };
  });
  return JSON.stringify({ asset: {}, nodes, skins: [{ joints: [...joints.keys()] }] });
}

const biped = limber.createScene({ joints: limber.figure('puppet').joints });
const face = await limber.load(faceGltf());
face.setMorph('jaw', 0.3);
const furnished = animated();
furnished.keyProp(await furnished.addProp('box'), 3);
const rod = await furnished.addProp(rodBytes());
furnished.hold(rod, 5);
const phone = await furnished.addProp('phone');
for (const joint of [1, 4]) furnished.hold(phone, joint);
const drawn = animated();
drawn.addHandle({ solver: 'aim', root: 3, end: 3, target: [1, 1, 0] });
drawn.addHandle({ solver: 'ccd', root: 0, end: 1, fromPose: true });
await drawn.bindImage(
  pictureOf(4, 4, () => true),
  { bounds: { min: [-1, 0], max: [1, 5] }, joint: 1 },
);
drawn.bindMesh(tubeOf(0, 0.2, 0.5, 2, 2, 3));
const shaped = limber.figure('woman', { weight: 0.7 });
const scenes = [animated(), furnished, drawn, biped, face, await limber.load(armGltf()), await limber.load(LEG_BVH)];
const glbs = scenes.map((scene) => scene.export('glb'));

export const SEEDS = {
  link: [...scenes, shaped, limber.figure('tentacle')].map((scene) => bitsOf(scene.toLink())),
  bvh: [LEG_BVH, ...scenes.map((scene) => scene.export('bvh'))],
  scene: [...scenes, shaped].map((scene) => scene.export('scene')),
  gltf: [
    armGltf(),
    JSON.stringify(JSON.parse(ornate)),
    (await limber.load(ornate)).export('glb'),
    ...glbs,
    ...[0, 1].map((version) => JSON.stringify(JSON.parse(avatarGltf({ version })))),
    ...Array.from({ length: 600 }, (_, seed) => misshapen(seed)),
  ],
  fbx: [
    ornateFbx(PNG),
    armFbx(undefined, { lower: { InheritType: 2, 'Lcl Scaling': [1, 2, 1], PreRotation: [0, 0, 30] } }),
    tubeFbx({ bones: 3, rings: 3, sides: 3, frames: 3 }),
  ].flatMap((fbx) => [fbx.text(), fbx.binary()]),
  pose: [Buffer.concat([Buffer.of(1), Buffer.from(Float32Array.of(0, 0, 30, 0, 1, 0, 1, 2, 1).buffer)])],
};
