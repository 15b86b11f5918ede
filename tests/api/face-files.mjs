// Models with morph targets, and what three.js and three-vrm make of them.
import { VRMCoreLoaderPlugin } from '@pixiv/three-vrm';
import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { armGltf } from './file-support.mjs';
import { gltfOf } from './rig-files.mjs';
import { PLAIN, person } from './rig-generator.mjs';
import { IDENTITY, add, seeded } from './support.mjs';
import './three-support.mjs';

/** A target's offsets, with the bounds that glTF requires of them. */
export function offsets(accessor, numbers) {
  const bound = (pick) => [0, 1, 2].map((k) => Math.fround(pick(...numbers.filter((_, i) => i % 3 === k))));
  return accessor(numbers, 'VEC3', { min: bound(Math.min), max: bound(Math.max) });
}

const NO_BOUNDS = { min: undefined, max: undefined };

export const weightsClip = (name, node, sampler) => ({
  name,
  samplers: [sampler],
  channels: [{ sampler: 0, target: { node, path: 'weights' } }],
});

/**
 * The arm, with a mesh on node 2 that has "smile" and "frown", and one on node 3 that has "jaw" and "smile". Its clips
 * drive node 2 with each kind of interpolation.
 */
export const faceGltf = (change = () => {}) =>
  armGltf((json, accessor, view) => {
    const { attributes } = json.meshes[0].primitives[0];
    const target = (...numbers) => ({ POSITION: offsets(accessor, numbers) });
    const [smile, frown] = [target(0, 0, 1, 0, 0, 0, 0, 0, 0), target(0, 0, 0, 0, -1, 0, 0.5, 0, 0)];
    const jaw = target(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9);
    json.meshes = [
      { primitives: [{ attributes, targets: [smile, frown] }], extras: { targetNames: ['smile', 'frown'] } },
      { primitives: [{ attributes, targets: [jaw, smile], extras: { targetNames: ['jaw', 'smile'] } }] },
    ];
    json.scenes[0].nodes.push(json.nodes.push({ mesh: 1, skin: 0 }) - 1);
    const input = accessor([0.5, 1, 2], 'SCALAR');
    const plain = [0, 1, 1, 0.25, 0.5, 0];
    const cubic = [0, 0, 0, 1, 2, -1, 1, 0, 1, 0.25, -1, 0.5, 0, 1, 0.5, 0, 0, 0];
    json.animations = Object.entries({ STEP: plain, LINEAR: plain, CUBICSPLINE: cubic }).map(([kind, numbers]) =>
      weightsClip(kind, 2, { input, output: accessor(numbers, 'SCALAR', NO_BOUNDS), interpolation: kind }),
    );
    change(json, accessor, view);
  });

const TARGETS = ['Joy', 'Shut', 'Open', 'Glare', 'blink', 'Up', 'Down', 'Left', 'Right'];
/** The 1.0 name, the 0.x one, weights by target, and what else it has. */
const EXPRESSIONS = [
  ['happy', 'joy', { Joy: 1, Open: 0.3 }, { overrideBlink: 'blend', overrideMouth: 'blend' }],
  ['angry', 'angry', { Glare: 0.8 }, { overrideMouth: 'block', overrideLookAt: 'blend' }],
  ['sad', 'sorrow', { Joy: 0.2, Shut: 0.4 }, { isBinary: true, overrideLookAt: 'block' }],
  ['blink', 'blink', { Shut: 1, blink: 0.5 }],
  ['blinkLeft', 'blink_l', { blink: 1 }, { isBinary: true }],
  ['aa', 'a', { Open: 1 }],
  ...['Up', 'Down', 'Left', 'Right'].map((way) => [`look${way}`, `look${way.toLowerCase()}`, { [way]: 1 }]),
  ['Smirk', 'unknown', { Joy: 0.5, Left: 0.1 }],
];
export const EXPRESSION_NAMES = EXPRESSIONS.map(([name]) => name);
const RANGES = { HorizontalInner: [60, 8], HorizontalOuter: [80, 14], VerticalDown: [50, 11], VerticalUp: [70, 6] };

function vrm1(humanBones, node, usesBones) {
  const described = EXPRESSIONS.map(([name, , weights, more]) => {
    const binds = Object.entries(weights).map(([target, weight]) => ({ node, index: TARGETS.indexOf(target), weight }));
    return [name, { morphTargetBinds: binds, ...more }];
  });
  const maps = Object.entries(RANGES).map(([way, [inputMaxValue, most]]) => [
    `rangeMap${way}`,
    { inputMaxValue, outputScale: usesBones ? most : most / 12 },
  ]);
  return {
    specVersion: '1.0',
    meta: { name: 'Test', authors: ['Limber'], licenseUrl: 'https://vrm.dev/licenses/1.0/' },
    humanoid: { humanBones: Object.fromEntries(humanBones.map(({ bone, node }) => [bone, { node }])) },
    expressions: {
      preset: Object.fromEntries(described.slice(0, -1)),
      custom: Object.fromEntries(described.slice(-1)),
    },
    lookAt: {
      type: usesBones ? 'bone' : 'expression',
      offsetFromHeadBone: [0.01, 0.07, 0.04],
      ...Object.fromEntries(maps),
    },
  };
}

function vrm0(humanBones, usesBones) {
  const blendShapeGroups = EXPRESSIONS.map(([name, presetName, weights, more]) => ({
    name: presetName === 'unknown' ? name : presetName.toUpperCase(),
    presetName,
    isBinary: more?.isBinary,
    binds: Object.entries(weights).map(([target, w]) => ({ mesh: 0, index: TARGETS.indexOf(target), weight: 100 * w })),
  }));
  const maps = Object.entries(RANGES).map(([way, [xRange, most]]) => [
    `lookAt${way}`,
    { curve: [0, 0, 0, 1, 1, 1, 1, 0], xRange, yRange: usesBones ? most : most / 12 },
  ]);
  return {
    meta: { title: 'Test' },
    humanoid: { humanBones },
    blendShapeMaster: { blendShapeGroups },
    firstPerson: {
      lookAtTypeName: usesBones ? 'Bone' : 'BlendShape',
      firstPersonBoneOffset: { x: 0.01, y: 0.07, z: 0.04 },
      ...Object.fromEntries(maps),
    },
  };
}

/** A person with eyes and a face: a VRM of `version` 0 or 1, or with none a plain glTF. */
export function avatarGltf({ version, usesBones = true, axesOf = () => IDENTITY, change = () => {} } = {}) {
  const made = person(1, { ...PLAIN, scheme: 'vroid', armsDown: 0, hasFingers: false, extras: [] });
  let bones = made.bones;
  const head = bones.findIndex(({ part }) => part === 'head');
  bones.find(({ parent }) => bones[parent]?.part === 'hips').part = 'spine';
  for (const [part, x] of Object.entries({ leftEye: 0.03, rightEye: -0.03 })) {
    const at = add(bones[head].at, [x, 0.07, 0.06]);
    bones.push({ name: part, part, parent: head, at, tip: add(at, [0, 0, 0.02]) });
  }
  const turned = (point) => point && [-point[0], point[1], -point[2]];
  if (version === 0) bones = bones.map((bone) => ({ ...bone, at: turned(bone.at), tip: turned(bone.tip) }));
  return gltfOf(bones, axesOf, (json, accessor, view) => {
    const random = seeded(3);
    const [primitive] = json.meshes[0].primitives;
    const length = 3 * json.accessors[primitive.attributes.POSITION].count;
    const numbers = () => Array.from({ length }, () => random.between(-0.05, 0.05));
    primitive.targets = TARGETS.map(() => ({ POSITION: offsets(accessor, numbers()) }));
    json.meshes[0].extras = { targetNames: TARGETS };
    const humanBones = bones.flatMap(({ part }, node) => (part ? [{ bone: part, node }] : []));
    if (version === 0) json.extensions = { VRM: vrm0(humanBones, usesBones) };
    if (version === 1) json.extensions = { VRMC_vrm: vrm1(humanBones, bones.length, usesBones) };
    if (json.extensions) json.extensionsUsed = Object.keys(json.extensions);
    change(json, accessor, view);
  });
}

/** `positions(clip, seconds)` is as skinnedPositions(). With `asVrm`, `vrm` is three-vrm's. */
export async function inThree(file, { asVrm = false } = {}) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register(() => ({ name: 'in Node', loadTexture: () => Promise.resolve(new Texture()) }));
  if (asVrm) loader.register((parser) => new VRMCoreLoaderPlugin(parser, { autoUpdateHumanBones: false }));
  const gltf = await loader.parseAsync(typeof file === 'string' ? file : Uint8Array.from(file).buffer, '');
  const nodes = await gltf.parser.getDependencies('node');
  const meshes = nodes.flatMap((node, index) =>
    gltf.parser.json.nodes[index].mesh === undefined ? [] : node.isMesh ? [node] : node.children,
  );
  function positions(clip, seconds) {
    const mixer = new AnimationMixer(gltf.scene);
    if (clip !== undefined) {
      Object.assign(mixer.clipAction(gltf.animations[clip]).setLoop(LoopOnce), { clampWhenFinished: true }).play();
      mixer.setTime(seconds);
    }
    gltf.scene.updateMatrixWorld(true);
    const numbers = meshes
      .filter((mesh) => mesh.isSkinnedMesh)
      .flatMap((mesh) =>
        Array.from({ length: mesh.geometry.attributes.position.count }, (_, v) =>
          mesh.localToWorld(mesh.getVertexPosition(v, new Vector3())).toArray(),
        ).flat(),
      );
    mixer.stopAllAction();
    return numbers;
  }
  return { nodes, meshes, positions, animations: gltf.animations, vrm: gltf.userData.vrmCore };
}
