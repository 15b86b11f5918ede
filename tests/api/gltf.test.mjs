import assert from 'node:assert/strict';
import { test } from 'node:test';
import draco from 'draco3dgltf';
import { LimberError } from 'limber';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { PNG, armGltf, assertNotLoaded, splitGlb } from './file-support.mjs';
import { X, Z, about, assertNear, limber, rotate, seeded } from './support.mjs';

const REST = [0, 0, 0, 1, 0, 0, 0, 2, 0];
const BENT = [0, 0, 0, 1, 0, 0, -1, 1, 0];
const primitiveOf = (json) => json.meshes[0].primitives[0];

async function bentArm(file, options) {
  const scene = await limber.load(file, options);
  scene.setLocal('lower', { rotation: about(Z, 90) });
  return scene.skinnedPositions();
}

/** The arm with its buffer in a file of this name. */
function withSideFile(uri, change) {
  const json = JSON.parse(armGltf(change));
  const data = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64');
  json.buffers[0].uri = uri;
  return [JSON.stringify(json), data];
}

test('however it is saved, a .gltf gives the same scene', async () => {
  const text = armGltf();
  const ways = [text, `\ufeff${text}`, `\r\n${text.replaceAll('\n', '\r\n')}`, Buffer.from(`\ufeff${text}`, 'utf16le')];
  ways.push(
    text.replaceAll('/', '\\/'),
    text.replace(/=*"\n {2}\}\n \]\n\}$/, '"}]}'),
    text.replace('"count": 3', '"count": 3.0'),
  );
  for (const file of ways) assertNear(await bentArm(file), BENT);
});

test('nodes may come in any order, with matrices and plain nodes between joints', async () => {
  const scene = await limber.load(
    armGltf((json) => {
      const matrix = [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1];
      json.nodes = [
        { translation: X },
        { matrix, children: [0] },
        { mesh: 0, skin: 0, translation: [9, 9, 9] },
        { children: [1] },
      ];
      json.scenes[0].nodes = [2, 3];
      json.skins = [{ joints: [3, 0] }];
    }),
  );
  assert.deepEqual(
    scene.joints.map(({ node, parent, posable, name }) => [node, parent, posable, name]),
    [
      [3, -1, true, ''],
      [1, 0, false, ''],
      [0, 1, true, ''],
    ],
  );
  // With no inverse bind matrices, vertices are in their joints' own spaces.
  assertNear(scene.skinnedPositions(), [0, 0, 0, 1, 0, 0, -4, 3, 0]);
});

test('quantised, interleaved and sparse accessors are read', async () => {
  const quantised = armGltf((json, accessor, view) => {
    const positions = Int16Array.of(-32768, 0, 0, 7, 32767, 0, 0, 7, 0, 0, 0, 7);
    primitiveOf(json).attributes.POSITION = accessor(positions, 'VEC3', {
      count: 3,
      normalized: true,
      sparse: {
        count: 1,
        indices: { bufferView: view(Uint8Array.of(2)), componentType: 5121 },
        values: { bufferView: view(Int16Array.of(0, 32767, 32767)) },
      },
    });
    json.bufferViews.at(-1).byteStride = 8;
  });
  assertNear((await limber.load(quantised)).skinnedPositions(), [-1, 0, 0, 1, 0, 0, 0, 1, 1]);
});

test('weights past the fourth count, and all are made to sum to one', async () => {
  const file = armGltf((json, accessor) => {
    const { attributes } = primitiveOf(json);
    attributes.JOINTS_1 = accessor(new Uint16Array(12), 'VEC4');
    attributes.WEIGHTS_1 = accessor(Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0), 'VEC4', { normalized: true });
  });
  assertNear((await bentArm(file)).slice(6), [-0.5, 1.5, 0]);
});

test('a weight that is not a number counts as zero, with a warning', async () => {
  const file = armGltf((json, accessor) => {
    primitiveOf(json).attributes.WEIGHTS_0 = accessor([1, NaN, 0, 0, NaN, NaN, 0, 0, 1, Infinity, 0, 0], 'VEC4');
  });
  assertNear(await bentArm(file), BENT);
  assert.match((await limber.load(file)).warnings[0], /skin weights/);
});

test("default morph weights apply, a node's before its mesh's", async () => {
  for (const nodeWeights of [undefined, [1]]) {
    const file = armGltf((json, accessor, view) => {
      const sparse = {
        count: 1,
        indices: { bufferView: view(Uint16Array.of(1)), componentType: 5123 },
        values: { bufferView: view(Float32Array.of(0, 0, 4)) },
      };
      primitiveOf(json).targets = [
        { POSITION: json.accessors.push({ componentType: 5126, count: 3, type: 'VEC3', sparse }) - 1 },
      ];
      json.meshes[0].weights = [0.25];
      json.nodes[2].weights = nodeWeights;
    });
    assertNear((await limber.load(file)).skinnedPositions(), REST.with(5, nodeWeights ? 4 : 1));
  }
});

test('STEP, LINEAR and CUBICSPLINE keys play as the specification says', async () => {
  const file = armGltf((json, accessor) => {
    const input = accessor([1, 3], 'SCALAR');
    const xs = { STEP: [0, 4], LINEAR: [0, 4], CUBICSPLINE: [9, 0, 2, -2, 4, 9] };
    json.animations = Object.entries(xs).map(([interpolation, values]) => ({
      samplers: [
        {
          input,
          interpolation,
          output: accessor(
            values.flatMap((x) => [x, 0, 0]),
            'VEC3',
          ),
        },
      ],
      channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
    }));
  });
  const scene = await limber.load(file);
  [0, 2, 3].forEach((halfway, clip) => {
    scene.activeClip = clip;
    const xAt = (seconds) => (scene.setFrame(seconds * scene.fps), scene.worldPosition(0)[0]);
    assertNear([0, 2, 5].map(xAt), [0, halfway, 4]);
  });
});

test('nulls, an index of -1 and faults in parts that Limber does not read are passed over', async () => {
  const file = armGltf((json) => {
    Object.assign(json.nodes[1], { mesh: null, children: null, camera: 9 });
    Object.assign(primitiveOf(json), { material: -1, targets: [{ NORMAL: -1, extra: { name: 'smile' } }] });
    json.meshes[0].weights = [1];
    json.cameras = 'none';
    json.scenes[0].nodes.push(1);
  });
  assertNear(await bentArm(file), BENT);
});

test('names keep what JSON has to escape', async () => {
  const name = 'a"b\\c\n\0é😀';
  const file = armGltf((json) => (json.nodes[0].name = name)).replace('😀', '\\ud83d\\ude00');
  assert.equal((await limber.load(file)).joints[0].name, name);
});

test('side files are asked for decoded, then as written', async () => {
  const [file, data] = withSideFile('my%20arm.bin');
  for (const name of ['my arm.bin', 'my%20arm.bin'])
    assertNear(await bentArm(file, { resolve: async (uri) => (uri === name ? data : undefined) }), BENT);
});

test('a missing buffer is an error, and a missing texture a warning', async () => {
  const [file, data] = withSideFile('arm.bin', (json) => (json.images = [{ uri: 'skin.png' }, { uri: 'eyes.png' }]));
  await assertNotLoaded(file, 'missing-resource', /"arm.bin"/);
  await assertNotLoaded(file, 'missing-resource', /"arm.bin".*no disk/, {
    resolve: () => Promise.reject(new Error('no disk')),
  });
  await assertNotLoaded(file, 'invalid-file', /claims \d+ bytes, but "arm.bin" has 20/, {
    resolve: () => data.subarray(0, 20),
  });
  const scene = await limber.load(file, { resolve: (uri) => ({ 'arm.bin': data, 'eyes.png': PNG })[uri] });
  assert.deepEqual(scene.warnings, ['The texture "skin.png" was not found.']);
  assert.equal(splitGlb(scene.export('glb')).json.images[0].uri, 'skin.png');
});

test('Draco meshes are decoded', async () => {
  const module = await draco.createEncoderModule();
  const [mesh, builder, encoder, out] = [module.Mesh, module.MeshBuilder, module.Encoder, module.DracoInt8Array].map(
    (Type) => new Type(),
  );
  builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2));
  const attributes = {
    POSITION: builder.AddFloatAttribute(mesh, module.POSITION, 3, 3, Float32Array.from(REST)),
    JOINTS_0: builder.AddUInt8Attribute(mesh, module.GENERIC, 3, 4, new Uint8Array(12).with(8, 1)),
  };
  encoder.SetEncodingMethod(module.MESH_SEQUENTIAL_ENCODING);
  const encoded = Int8Array.from({ length: encoder.EncodeMeshToDracoBuffer(mesh, out) }, (_, i) => out.GetValue(i));
  const compressed = (bytes) =>
    armGltf((json, accessor, view) => {
      for (const name of Object.keys(attributes)) delete json.accessors[primitiveOf(json).attributes[name]].bufferView;
      primitiveOf(json).extensions = { KHR_draco_mesh_compression: { bufferView: view(bytes), attributes } };
      json.extensionsRequired = ['KHR_draco_mesh_compression'];
    });
  assertNear(await bentArm(compressed(encoded)), BENT);
  await assertNotLoaded(compressed(encoded.slice(0, 20)), 'invalid-file', /Draco/);
});

test('VRM humanoid maps make joints without a skin, and 0.x is turned to face the camera', async () => {
  const vrms = [
    [
      {
        VRM: {
          humanoid: {
            humanBones: [
              { bone: 'spine', node: 1 },
              { bone: 'jaw', node: -1 },
            ],
          },
        },
      },
      -1,
    ],
    [{ VRMC_vrm: { humanoid: { humanBones: { spine: { node: 1 } } } } }, 1],
  ];
  for (const [extensions, front] of vrms) {
    const scene = await limber.load(
      JSON.stringify({ asset: { version: '2.0' }, nodes: [{ children: [1] }, {}], extensions }),
    );
    assert.deepEqual(
      scene.joints.map(({ posable, humanoid }) => [posable, humanoid]),
      [
        [false, undefined],
        [true, 'spine'],
      ],
    );
    assertNear(rotate(scene.upright, [0, 0, front]), Z);
  }
});

test('a model with no skeleton says so', async () => {
  const unskinned = (nodes) => armGltf((json) => Object.assign(json, { nodes, skins: undefined, scenes: undefined }));
  await assertNotLoaded(unskinned([{ children: [1, 2] }, { mesh: 0 }, { mesh: 0 }]), 'unsupported', /no skeleton/);
  const jointed = await limber.load(unskinned([{ mesh: 0, children: [1] }, { mesh: 0 }]));
  assert.match(jointed.warnings[0], /no skeleton/);
  assert.equal(jointed.joints.length, 2);
});

test('a damaged file is refused, naming the field', async () => {
  const refused = (change, pattern, code = 'invalid-file') => assertNotLoaded(armGltf(change), code, pattern);
  await refused((json) => (json.nodes[1].children = [0]), /cycle/);
  await refused((json) => (json.nodes[2].children = [1]), /nodes\[2\].children\[0\].*already a child/);
  await refused((json) => (json.skins[0].joints[1] = 7), /skins\[0\].joints\[1\] is 7, but the file has 3 nodes/);
  await refused((json) => json.skins[0].joints.pop(), /uses joint 1/);
  await refused((json) => (json.nodes[1].rotation = [1, 2]), /nodes\[1\].rotation must have 4 numbers/);
  await refused((json) => (json.accessors[0].count = 1e6), /accessors\[0\] claims 1000000 elements/);
  await refused((json) => (json.bufferViews[1].byteLength = 1e9), /bufferViews\[1\] runs to byte/);
  await refused(
    (json, accessor) => (primitiveOf(json).indices = accessor(Uint8Array.of(0, 1, 3), 'SCALAR')),
    /indices point past/,
  );
  await refused(
    (json, accessor) => (primitiveOf(json).attributes.POSITION = accessor(REST.with(1, NaN), 'VEC3')),
    /not finite/,
  );
  await refused(
    (json) => (json.accessors[0] = { componentType: 5126, type: 'VEC3', count: 2e9 }),
    /vertices/,
    'too-large',
  );
  await refused((json) => (json.extensionsRequired = ['ACME_secret']), /ACME_secret/, 'unsupported');
  await refused((json) => (json.asset.version = '1.0'), /glTF "1.0"/, 'unsupported');
  await refused((json) => (json.asset.minVersion = '2.1'), /glTF "2.1"/, 'unsupported');
  await refused((json) => (json.nodes[2].mesh = '0'), /nodes\[2\].mesh must be a number/);
  await refused((json) => (json.animations = [{ samplers: [{ input: 0 }] }]), /samplers\[0\].output is missing/);
  await refused((json) => (json.accessors[0].componentType = 5124), /accessors\[0\] has a type or a componentType/);
  await assertNotLoaded(armGltf().slice(0, 300), 'invalid-file', /cut short.*line \d+/);
  await assertNotLoaded(`{"asset":${'['.repeat(1e5)}`, 'too-large', /nests/);
  await assertNotLoaded(
    (await limber.load(armGltf())).export('glb').subarray(0, 900),
    'invalid-file',
    /cut short.*900/,
  );
});

test('other formats are named, with what to do instead', async () => {
  const formats = [
    ['BLENDER-v304', /\.blend.*Export/],
    [Buffer.from('28b52ffd0000', 'hex'), /\.blend/],
    ['# cube\nv 0 0 0\n', /OBJ.*no skeleton/],
    ['{"skeleton":{"spine":"4.2"},"bones":[]}', /Spine/],
    ['{"armature":[]}', /DragonBones/],
    [PNG, /image/],
  ];
  for (const [file, pattern] of formats) await assertNotLoaded(file, 'unsupported', pattern);
  await assertNotLoaded('', 'invalid-file', /empty/);
  await assertNotLoaded('<!DOCTYPE html>', 'invalid-file', /web page/);
  await assertNotLoaded('hello', 'invalid-file', /glTF, GLB, VRM, BVH/);
  await assertNotLoaded(7, 'invalid-argument', /file must be/);
  await assertNotLoaded(new Uint8Array(513 * 2 ** 20), 'too-large', /513 MB.*512 MB/);
});

test('with any byte changed, a GLB is refused or else works', async () => {
  const scene = await limber.load(armGltf());
  scene.keyPose(1);
  const glb = scene.export('glb');
  const random = seeded(5);
  const outcomes = new Set();
  for (let trial = 0; trial < 3000; trial++) {
    const at = Math.floor(random.between(0, glb.length));
    const byte = glb[at] >= 48 && glb[at] <= 57 ? random.between(48, 58) : random.between(0, 256);
    try {
      const damaged = await limber.load(glb.with(at, byte));
      assert.ok(damaged.skinnedPositions().every(Number.isFinite));
      damaged.export('glb');
      damaged.dispose();
      outcomes.add('works');
    } catch (error) {
      if (!(error instanceof LimberError)) throw error;
      outcomes.add('refused');
    }
  }
  assert.equal(outcomes.size, 2);
});

test('JSON is read as the spec allows it to be written, and control characters survive an export', async () => {
  const name = 'a\u0001b\u001f';
  const file = armGltf((json) => Object.assign(json.nodes[1], { name, translation: 'HERE', scale: [9, 9, 9] }))
    .replace('"HERE"', '[1E-1, -0.25e+1, 123456789012345678901234567890e-29]')
    .replace(/"scale": ?\[[^\]]*]/, '$&, "sc\\u0061le": [1, 2, 3]')
    .replace(/"skin": ?0/, '"skin": 0.0e1');
  for (const scene of [await limber.load(file), await limber.load((await limber.load(file)).export('glb'))]) {
    assert.equal(scene.joints[1].name, name);
    assertNear(scene.getLocal(1).translation, [0.1, -2.5, 1.2345679], 1e-6);
    assertNear(scene.getLocal(1).scale, [1, 2, 3], 0);
    assert.ok(scene.skinnedPositions().length > 0);
  }
  await assertNotLoaded(file.replace('1E-1', '1e999'), 'invalid-file', /overflow.*1e999/);
  await assertNotLoaded(file.replace('\\u001f', '\u001f'), 'invalid-file', /line \d+.*U\+001F/);
});

test('KHR_meshopt_compression’s newer encoding opens, is saved, and gets an error if it is damaged', async () => {
  await MeshoptEncoder.ready;
  const compressed = (damage = () => {}) =>
    armGltf((json, accessor, view) => {
      const encoded = MeshoptEncoder.encodeVertexBufferLevel(
        new Uint8Array(Float32Array.from(REST).buffer),
        3,
        12,
        2,
        1,
      );
      assert.equal(encoded[0], 0xa1);
      damage(encoded);
      const stored = json.bufferViews[view(encoded.slice())];
      const meshopt = { ...stored, byteStride: 12, count: 3, mode: 'ATTRIBUTES' };
      json.bufferViews[0].extensions = { KHR_meshopt_compression: meshopt };
      json.extensionsUsed = json.extensionsRequired = ['KHR_meshopt_compression'];
    });
  assertNear(await bentArm(compressed()), BENT);
  const scene = await limber.load(compressed());
  for (const format of ['scene', 'glb']) assertNear(await bentArm(scene.export(format)), BENT);
  await assertNotLoaded(
    compressed((encoded) => encoded.fill(255, 1, 12)),
    'invalid-file',
    /damaged/,
  );
});

test('animation through KHR_animation_pointer is not played, and a warning says so', async () => {
  const file = armGltf((json, accessor) => {
    const extensions = { KHR_animation_pointer: { pointer: '/nodes/1/rotation' } };
    const samplers = [{ input: accessor([0, 1], 'SCALAR'), output: accessor([0, 0, 0, 1, ...about(Z, 90)], 'VEC4') }];
    json.animations = [{ samplers, channels: [{ sampler: 0, target: { path: 'pointer', extensions } }] }];
  });
  assert.match((await limber.load(file)).warnings.join(), /KHR_animation_pointer is kept, but not played/);
});
