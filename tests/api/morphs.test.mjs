// Morph targets: read, set, played, keyed, stored and exported, with three.js as the reference.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { faceGltf, inThree, weightsClip } from './face-files.mjs';
import { armGltf, loadRig, readRig, splitGlb } from './file-support.mjs';
import { assertBelow, assertNear, assertRefuses, chainOf, limber, needsRigs, range, seeded } from './support.mjs';
import { validationErrors } from './three-support.mjs';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const weightsOf = (scene) => Object.fromEntries(scene.morphs.map(({ name, weight }) => [name, weight]));
const loadFace = (change) => limber.load(faceGltf(change));

function positionsAt(scene, clip, seconds) {
  scene.activeClip = clip;
  scene.setFrame(seconds * scene.fps);
  return scene.skinnedPositions();
}

const SECONDS = range(0.013, 2.2, 23);

async function assertPlaysLike(scene, file, tolerance = 1e-5) {
  const three = await inThree(file);
  assert.equal(three.animations.length, scene.clips.length);
  for (let clip = 0; clip < scene.clips.length; clip++) {
    for (const seconds of SECONDS)
      assertNear(positionsAt(scene, clip, seconds), three.positions(clip, seconds), tolerance, `${clip} at ${seconds}`);
  }
}

test('a name on several meshes is one morph, which moves them all', async () => {
  const scene = await loadFace();
  assert.deepEqual(
    scene.morphs,
    ['smile', 'frown', 'jaw'].map((name) => ({ name, figure: 0, weight: 0 })),
  );
  scene.setMorph('smile', 0.5);
  scene.setMorph('jaw', 0.25);
  scene.setLocal('lower', { rotation: [0.6, 0, 0, 0.8] });
  const three = await inThree(faceGltf());
  three.nodes[1].quaternion.set(0.6, 0, 0, 0.8);
  three.meshes[0].morphTargetInfluences = [0.5, 0];
  three.meshes[1].morphTargetInfluences = [0.25, 0.5];
  assertNear(scene.skinnedPositions(), three.positions());
  assert.deepEqual(weightsOf(scene), { smile: 0.5, frown: 0, jaw: 0.25 });
  assert.deepEqual(limber.figure('mannequin').morphs, []);
});

test('each node has its own default weights, to which it is reset', async () => {
  const change = (json) => {
    json.meshes[0].weights = [0.25, 1];
    json.scenes[0].nodes.push(json.nodes.push({ mesh: 0, skin: 0, weights: [0.75, 0] }) - 1);
  };
  const scene = await loadFace(change);
  const opened = (await inThree(faceGltf(change))).positions();
  assertNear(scene.skinnedPositions(), opened);
  assert.deepEqual(weightsOf(scene), { smile: 0.75, frown: 1, jaw: 0 });
  for (const name of ['smile', 'frown']) scene.setMorph(name, 0);
  assertNear(scene.skinnedPositions(), Array(3).fill([0, 0, 0, 1, 0, 0, 0, 2, 0]).flat());
  scene.resetMorphs();
  assertNear(scene.skinnedPositions(), opened);
});

test('sparse and quantized targets read as three.js reads them, and those without names are numbered', async () => {
  const file = armGltf((json, accessor, view) => {
    const sparse = () => ({
      count: 1,
      indices: { bufferView: view(Uint8Array.of(2)), componentType: 5121 },
      values: { bufferView: view(Float32Array.of(1, 2, 3)) },
    });
    json.extensionsUsed = json.extensionsRequired = ['KHR_mesh_quantization'];
    json.meshes[0].extras = { targetNames: [7, '', null] };
    json.meshes[0].primitives[0].targets = [
      json.accessors.push({ componentType: 5126, count: 3, type: 'VEC3', sparse: sparse() }) - 1,
      accessor([1, 1, 1, 0, 0, 0, 5, 5, 5], 'VEC3', { sparse: sparse() }),
      accessor(Int16Array.of(0, 32767, 0, -9000, 0, 0, 0, 0, 0), 'VEC3', { normalized: true }),
    ].map((POSITION) => (Object.assign(json.accessors[POSITION], { min: [-5, -5, -5], max: [5, 5, 5] }), { POSITION }));
  });
  const [scene, three] = [await limber.load(file), await inThree(file)];
  assert.deepEqual(Object.keys(weightsOf(scene)), ['morph 1', 'morph 2', 'morph 3']);
  scene.morphs.forEach(({ name }, m) => {
    scene.setMorph(name, (three.meshes[0].morphTargetInfluences[m] = 0.3 * (m + 1)));
    assertNear(scene.skinnedPositions(), three.positions());
  });
});

test('a Draco mesh takes targets and keys that meshopt compressed, in a saved scene and an export too', async () => {
  await MeshoptEncoder.ready;
  const module = await draco.createEncoderModule();
  const [mesh, builder, encoder, out] = ['Mesh', 'MeshBuilder', 'Encoder', 'DracoInt8Array'].map(
    (k) => new module[k](),
  );
  const corners = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 2, 0);
  builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2));
  const POSITION = builder.AddFloatAttribute(mesh, module.POSITION, 3, 3, corners);
  encoder.SetEncodingMethod(module.MESH_SEQUENTIAL_ENCODING); // It keeps the vertices' order, as targets need.
  const encoded = Int8Array.from({ length: encoder.EncodeMeshToDracoBuffer(mesh, out) }, (_, i) => out.GetValue(i));
  const file = armGltf((json, accessor, view) => {
    function packed(numbers, type, byteStride) {
      const count = (4 * numbers.length) / byteStride;
      const bytes = new Uint8Array(Float32Array.from(numbers).buffer);
      const stored =
        json.bufferViews[view(MeshoptEncoder.encodeGltfBuffer(bytes, count, byteStride, 'ATTRIBUTES').slice())];
      const index = accessor(Array(numbers.length).fill(0), type);
      json.bufferViews.at(-1).extensions = {
        EXT_meshopt_compression: { ...stored, byteStride, count, mode: 'ATTRIBUTES' },
      };
      return index;
    }
    Object.assign(json.meshes[0].primitives[0], {
      indices: accessor(Uint16Array.of(0, 1, 2), 'SCALAR'),
      extensions: { KHR_draco_mesh_compression: { bufferView: view(encoded), attributes: { POSITION } } },
      targets: [{ POSITION: packed([0, 0, 2, 0, 0, 4, 0, 0, 6], 'VEC3', 12) }],
    });
    json.animations = [
      weightsClip('Lean', 2, { input: accessor([0, 1], 'SCALAR'), output: packed([0, 1], 'SCALAR', 4) }),
    ];
    json.extensionsUsed = json.extensionsRequired = ['KHR_draco_mesh_compression', 'EXT_meshopt_compression'];
  });
  const scene = await limber.load(file);
  for (const each of [scene, await limber.load(scene.export('scene')), await limber.load(scene.export('glb'))])
    assertNear(positionsAt(each, 0, 0.5), [0, 0, 1, 1, 0, 2, 0, 2, 3], 1e-3);
});

test('a bad call changes nothing', async () => {
  const scene = await loadFace();
  const before = scene.export('scene');
  assertRefuses(() => scene.setMorph('grin', 1), 'invalid-argument', /no morph named "grin"/);
  for (const weight of [NaN, Infinity, -0.1, 1.5, '1'])
    assertRefuses(() => scene.setMorph('smile', weight), 'invalid-argument', /weight/);
  assertRefuses(() => scene.setMorph('smile', 1, 99), 'unknown-joint');
  assert.deepEqual(scene.export('scene'), before);
});

test('STEP, LINEAR and CUBICSPLINE weights play as in three.js, and are let go with their clip', async () => {
  const scene = await loadFace();
  await assertPlaysLike(scene, faceGltf());
  scene.activeClip = -1;
  assert.deepEqual(weightsOf(scene), { smile: 0, frown: 0, jaw: 0 });
});

test('keyPose keys the face, unless it is given joints; its keys move and go with the others', async () => {
  const scene = await loadFace();
  scene.activeClip = scene.addClip('Grin');
  scene.keyPose(0);
  scene.setMorph('jaw', 1);
  scene.keyPose(10);
  scene.setMorph('jaw', 0);
  scene.keyPose(5, { joints: ['lower'] });
  const jawAt = (frame) => (scene.setFrame(frame), weightsOf(scene).jaw);
  assertNear([jawAt(0), jawAt(5), jawAt(10)], [0, 0.5, 1]);
  scene.moveKeys([10, 10], 10);
  assertNear([jawAt(5)], [0.25]);
  scene.deleteKeys([20, 20], { joints: ['upper', 'lower'] });
  assertNear([jawAt(20)], [1]);
  scene.deleteKeys([20, 20]);
  assertNear([jawAt(20)], [0]);
});

/** Two faces about a figure that has none, with their clips edited and a new one that has every kind of key. */
async function animatedCrowd() {
  const scene = await loadFace();
  scene.add(limber.createScene({ joints: chainOf([1, 1]) }));
  scene.add(await loadFace());
  const random = seeded(4);
  const key = (frame, interpolation) => {
    for (const { name, figure } of scene.morphs)
      scene.setMorph(name, random.between(0, 1), scene.figures[figure].firstJoint);
    scene.keyPose(frame, { interpolation });
  };
  for (const clip of [0, 1, 2, 5]) {
    scene.activeClip = clip;
    key(21, 'linear');
  }
  scene.activeClip = scene.addClip('Mixed');
  ['smooth', 'step', 'linear', 'smooth', 'smooth'].forEach((interpolation, k) => key(12 * k, interpolation));
  scene.setFrame(7);
  return scene;
}

function assertSameMotion(scene, other, tolerance) {
  assertNear(other.skinnedPositions(), scene.skinnedPositions(), tolerance);
  assert.equal(other.clips.length, scene.clips.length);
  for (let clip = 0; clip < scene.clips.length; clip++) {
    for (const seconds of SECONDS)
      assertNear(positionsAt(other, clip, seconds), positionsAt(scene, clip, seconds), tolerance, `clip ${clip}`);
  }
}

test('each figure has its own face', async () => {
  const scene = await loadFace();
  scene.add(limber.figure('tentacle'));
  scene.add(await loadFace());
  const last = scene.figures[2].firstJoint;
  scene.setMorph('jaw', 1, last);
  const set = () => scene.morphs.filter(({ weight }) => weight > 0);
  assert.deepEqual(set(), [{ name: 'jaw', figure: 2, weight: 1 }]);
  assertRefuses(() => scene.setMorph('jaw', 1, last - 1), 'invalid-argument', /"tentacle" has no morph/);
  positionsAt(scene, 4, 1);
  assert.deepEqual(new Set(set().map(({ figure }) => figure)), new Set([2]));
});

test('when a figure goes, later figures keep their morphs and keys', async () => {
  const scene = limber.createScene({ joints: [{ name: 'lone', parent: -1 }] });
  scene.add(await loadFace());
  const played = positionsAt(scene, 1, 0.75);
  scene.removeJoint('lone');
  assert.ok(scene.morphs.every(({ figure }) => figure === 0));
  positionsAt(scene, 0, 2);
  assertNear(positionsAt(scene, 1, 0.75), played);
});

test('a saved scene has the weights and the keys', async () => {
  const scene = await animatedCrowd();
  const saved = scene.export('scene');
  const reopened = await limber.load(saved);
  assert.deepEqual(reopened.morphs, scene.morphs);
  assert.deepEqual(reopened.export('scene'), saved);
  assertSameMotion(scene, reopened, 0);
});

test('a GLB is valid, and looks and plays the same in three.js and when it is opened again', async () => {
  const scene = await animatedCrowd();
  const glb = scene.export('glb');
  assert.deepEqual(await validationErrors(glb), []);
  const three = await inThree(glb);
  assertNear(three.positions(), scene.skinnedPositions());
  const reopened = await limber.load(glb);
  assert.deepEqual(reopened.morphs, scene.morphs);

  // A clip leaves what it does not key as the file's nodes have it, so the rest is exported with no weights set.
  scene.activeClip = -1;
  const plain = scene.export('glb');
  await assertPlaysLike(scene, plain, 1e-4);
  scene.activeClip = -1;
  assertSameMotion(scene, await limber.load(plain), 1e-4);
});

test('an export keeps keys of one kind as they are, and a model that was not touched gains nothing', async () => {
  const scene = await loadFace();
  const { json } = splitGlb(scene.export('glb'));
  assert.deepEqual([json.extras, json.nodes[2].weights], [undefined, undefined]);
  for (const [interpolation, written] of Object.entries({ step: 'STEP', linear: undefined, smooth: 'CUBICSPLINE' })) {
    scene.activeClip = scene.addClip(interpolation);
    [0, 1, 0.4].forEach((weight, k) => (scene.setMorph('jaw', weight), scene.keyPose(9 * k, { interpolation })));
    const { animations, accessors } = splitGlb(scene.export('glb')).json;
    const { channels, samplers } = animations.at(-1);
    const sampler = samplers[channels.find(({ target }) => target.path === 'weights').sampler];
    assert.deepEqual([sampler.interpolation, accessors[sampler.input].count], [written, 3]);
  }
});

test('an export that leaves the face out says so', async () => {
  const scene = await loadFace((json) => delete json.animations);
  const omission = (from, format) => from.exportOmissions(format).find(({ code }) => code === 'morphs');
  assert.equal(omission(scene, 'bvh'), undefined);
  scene.setMorph('jaw', 1);
  assert.equal(omission(scene, 'bvh').expected, false);
  assert.equal(omission(scene, 'glb'), undefined);
  assert.equal(omission(limber.fromLink(scene.toLink()), 'glb').expected, false);
});

test('a link has the face before and after it is dressed, and when it is saved or sent on', async () => {
  const scene = await loadFace();
  scene.add(await loadFace());
  for (let clip = 5; clip > 2; clip--) scene.removeClip(clip);
  scene.activeClip = 2;
  scene.setMorph('jaw', 0.123456, 2);
  scene.keyPose(40, { interpolation: 'smooth' });
  scene.setMorph('frown', 0.37, 2);
  const link = limber.fromLink(scene.toLink());
  assert.deepEqual(link.morphs, scene.morphs);
  for (const received of [limber.fromLink(link.toLink()), await limber.load(link.export('scene')), link]) {
    assert.ok(received.dress(await loadFace()));
    assert.deepEqual(received.morphs, scene.morphs);
    assertSameMotion(scene.clone(), received, 1e-5);
  }
});

/** The arm with many targets, each of which moves one of its vertices. */
const manyTargets = (count, vertices = 3, change = () => {}) =>
  armGltf((json, accessor, view) => {
    const [primitive] = json.meshes[0].primitives;
    const zeros = (type, more) => json.accessors.push({ componentType: 5126, count: vertices, type, ...more }) - 1;
    if (vertices > 3) primitive.attributes = { POSITION: zeros('VEC3') };
    const sparse = {
      count: 1,
      indices: { bufferView: view(Uint8Array.of(1)), componentType: 5121 },
      values: { bufferView: view(Float32Array.of(0, 0, 0.01)) },
    };
    primitive.targets = Array.from({ length: count }, () => ({ POSITION: zeros('VEC3', { sparse }) }));
    change(json, accessor);
  });

test('a link names only the morphs that are used, though keyPose keys hundreds', async () => {
  const scene = await limber.load(manyTargets(400));
  scene.keyPose(0);
  scene.setMorph('morph 300', 1);
  scene.keyPose(10);
  assertBelow(scene.toLink().length, 400);
  const received = limber.fromLink(scene.toLink());
  received.dress(await limber.load(manyTargets(400)));
  assert.equal(received.morphs.length, 400);
  assertSameMotion(scene, received, 1e-5);
});

test('sparse targets cost only their data', async () => {
  const before = process.memoryUsage().rss;
  // As whole arrays, these would be 60 GB.
  const scene = await limber.load(manyTargets(10_000, 500_000));
  assert.equal(scene.morphs.length, 10_000);
  assertBelow(process.memoryUsage().rss - before, 200e6);
});

test('a model past a limit opens without its morphs, says so, and keeps them in its export', async () => {
  const longClip = (json, accessor) => {
    const input = accessor(range(0, 5, 5000), 'SCALAR');
    const output = json.accessors.push({ componentType: 5126, count: 5001 * 9000, type: 'SCALAR' }) - 1;
    json.animations = [weightsClip('Long', 2, { input, output })];
  };
  for (const [file, what] of [
    [manyTargets(10_001), /10000 morph targets/],
    [manyTargets(9000, 3, longClip), /morph keys/],
  ]) {
    const scene = await limber.load(file);
    assert.deepEqual(scene.morphs, []);
    assert.match(scene.warnings.join(), what);
    assert.ok(splitGlb(scene.export('glb')).json.meshes[0].primitives[0].targets.length >= 9000);
  }
});

test('a damaged target or channel gets a warning, and the others work', async () => {
  const scene = await loadFace((json, accessor) => {
    json.meshes[1].primitives[0].targets[0] = { POSITION: accessor([NaN, ...Array(8).fill(0)], 'VEC3') };
    json.meshes[0].primitives[0].targets[1] = { POSITION: accessor([1, 1, 1], 'VEC3') };
    json.animations[0].samplers[0].output = accessor([1], 'SCALAR');
  });
  assert.match(scene.warnings.join('\n'), /morph target is damaged.*\n.*morph weights are not played/);
  const rest = scene.skinnedPositions();
  for (const name of ['jaw', 'frown']) scene.setMorph(name, 1);
  assert.deepEqual(scene.skinnedPositions(), rest);
  assertNear([positionsAt(scene, 1, 1)[2]], [1]);
});

test('what release 0.1 stored of a model with morph clips opens whole, and plays them', async () => {
  const { saved, link } = JSON.parse(fixture('face-before-morphs.json'));
  const dressed = limber.fromLink(link);
  dressed.dress(await loadFace());
  for (const scene of [await limber.load(JSON.stringify(saved)), dressed]) {
    assert.deepEqual([scene.warnings, scene.activeClip], [[], 1]);
    await assertPlaysLike(scene, faceGltf());
    scene.activeClip = -1;
    await assertPlaysLike(scene, scene.export('glb'));
  }
});

test('the stored samples of the morphs section open', async () => {
  const { saved, link } = JSON.parse(fixture('face-with-morphs.json'));
  const dressed = limber.fromLink(link);
  dressed.dress(await loadFace());
  for (const scene of [await limber.load(JSON.stringify(saved)), dressed]) {
    assert.deepEqual(weightsOf(scene), { smile: 0.5, frown: 0, jaw: 0.25 });
    scene.resetMorphs();
    await assertPlaysLike(scene, faceGltf());
  }
});

test("RobotExpressive's face is exported to the nodes that three.js reads", needsRigs, async () => {
  const scene = await loadRig('gltf/RobotExpressive.glb');
  assert.deepEqual(Object.keys(weightsOf(scene)), ['Angry', 'Surprised', 'Sad']);
  scene.setMorph('Sad', 0.75);
  const glb = scene.export('glb');
  assert.deepEqual(await validationErrors(glb), await validationErrors(readRig('gltf/RobotExpressive.glb')));
  const faces = (await inThree(glb)).meshes.filter((mesh) => mesh.morphTargetInfluences);
  assert.deepEqual(
    faces.map((mesh) => mesh.morphTargetInfluences),
    Array(3).fill([0, 0, 0.75]),
  );
});
