// FBX, judged by hand-worked positions, by three.js's FBXLoader and by the glTF validator.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnimationMixer, Box3, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { Fbx, SQUARE, armFbx, ornateFbx, texturedArmFbx, tubeFbx } from './fbx-files.mjs';
import {
  PNG,
  assertNotLoaded,
  boundsOf,
  poseAtRandom,
  positionsOf,
  readRig,
  rigFiles,
  sizeOf,
  splitGlb,
} from './file-support.mjs';
import { X, Y, Z, about, assertNear, distance, limber, needsRigs, rotate, seeded } from './support.mjs';
import { glbInThree, validationErrors } from './three-support.mjs';

const load = (fbx, options) => limber.load(fbx.text(), options);
const jsonOf = (scene) => splitGlb(scene.export('glb')).json;
const namesOf = (scene) => scene.joints.map(({ name }) => name);
const pointsIn = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, v) => [...numbers.slice(3 * v, 3 * v + 3)]);

function play(scene, clip, seconds) {
  scene.activeClip = clip;
  scene.setFrame(seconds * scene.fps);
  return scene;
}

/** In any order, and with any repeats. */
function assertSamePoints(actual, expected, tolerance) {
  for (const [some, others] of [
    [actual, expected],
    [expected, actual],
  ]) {
    for (const [x, y, z] of some) {
      const isNear = (other) => Math.abs(other[1] - y) <= tolerance && distance(other, [x, y, z]) <= tolerance;
      assert.ok(others.some(isNear), `nothing is near ${[x, y, z]}`);
    }
  }
}

function skinnedInThree(bytes, seconds) {
  const root = new FBXLoader().parse(Uint8Array.from(bytes).buffer, '');
  if (seconds !== undefined) {
    const mixer = new AnimationMixer(root);
    mixer.clipAction(root.animations[0]).play();
    mixer.setTime(seconds);
  }
  root.updateMatrixWorld(true);
  return root
    .getObjectsByProperty('isSkinnedMesh', true)
    .flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, v) =>
        mesh.localToWorld(mesh.getVertexPosition(v, new Vector3())).toArray(),
      ),
    );
}

async function boxInThree(scene, name) {
  const { scene: root } = await glbInThree(scene.export('glb'));
  root.updateMatrixWorld(true);
  const { min, max } = new Box3().setFromObject(root.getObjectByName(name), true);
  return [...min.toArray(), ...max.toArray()];
}

test('text and binary give the same scene, which is valid glTF', async () => {
  const [text, binary] = [await load(ornateFbx(PNG)), await limber.load(ornateFbx(PNG).binary())];
  assert.deepEqual(text.export('scene'), binary.export('scene'));
  assert.deepEqual([namesOf(text), text.warnings], [['upper', 'lower'], []]);
  assert.deepEqual(await validationErrors(text.export('glb')), []);
  text.setLocal('lower', { rotation: about(Z, 90) });
  assertSamePoints(
    pointsIn(text.skinnedPositions()),
    [
      [0, 0, 0],
      [1, 0, 0],
      [-1, 2, 0],
      [-1, 1, 0],
    ],
    1e-5,
  );
});

test('a text opens however it was saved', async () => {
  const text = armFbx((fbx, { lower }) => fbx.node('épée {', 'LimbNode', lower)).text();
  const variants = [
    `\ufeff${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    text.replace(/^;.*\n/, ''),
    `; a comment with a { and a "\n${text}`,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    Buffer.from(text, 'latin1'),
  ];
  for (const variant of variants) assert.deepEqual(namesOf(await limber.load(variant)), ['upper', 'lower', 'épée {']);
});

test('skinned vertices are where three.js has them, at rest and in motion', async () => {
  const placed = { 'Lcl Translation': [3, 0, 1], GeometricTranslation: [0, 0.5, 0], GeometricRotation: [0, 30, 0] };
  const turned = {
    PreRotation: [20, 0, 10],
    PostRotation: [0, 15, 0],
    'Lcl Rotation': [5, 10, 40],
    RotationOrder: 2,
    RotationActive: 1,
  };
  const files = [
    tubeFbx({ bones: 5, rings: 9, sides: 6, frames: 20 }),
    armFbx(undefined, { mesh: placed, lower: turned }),
  ];
  for (const [f, fbx] of files.entries()) {
    const scene = await limber.load(fbx.binary());
    assertSamePoints(pointsIn(scene.skinnedPositions()), skinnedInThree(fbx.binary()), 1e-4);
    if (f === 0)
      assertSamePoints(pointsIn(play(scene, 0, 0.41).skinnedPositions()), skinnedInThree(fbx.binary(), 0.41), 1e-4);
  }
});

test('a vertex keeps its eight strongest weights, and a skin may span several roots', async () => {
  const fbx = new Fbx();
  const bones = Array.from({ length: 10 }, (_, b) => fbx.node(`b${b}`, 'LimbNode', 0n));
  const clusters = bones.map((bone, b) => ({ bone, at: [0, 0, 0], weights: { 0: b + 1 } }));
  fbx.skin(fbx.geometry(fbx.node('mesh', 'Mesh', 0n), SQUARE), clusters);
  const scene = await load(fbx);
  assert.deepEqual(await validationErrors(scene.export('glb')), []);
  scene.setLocal('b2', { translation: [0, 0, 52] });
  scene.setLocal('b1', { translation: [0, 0, 1000] });
  // The weights from 3 to 10 sum to 52, and points with none follow the first bone.
  assertSamePoints(pointsIn(scene.skinnedPositions()), [[0, 0, 3], ...SQUARE.points.slice(1)], 1e-5);
});

test('a bone may ignore its parent’s scale, as Maya’s do', async () => {
  for (const [scale, InheritType, height] of [
    [[2, 2, 2], 1, 4],
    [[2, 2, 2], 2, 3],
    [[1, 2, 1], 2, 3],
  ]) {
    const fbx = new Fbx();
    const top = fbx.node('top', 'LimbNode', 0n, { 'Lcl Scaling': scale });
    const middle = fbx.node('middle', 'LimbNode', top, { 'Lcl Translation': Y, InheritType });
    fbx.node('end', 'LimbNode', middle, { 'Lcl Translation': Y });
    assertNear((await load(fbx)).worldPosition('end'), [0, height, 0]);
  }
});

test('a geometric transform moves a mesh and not its children, and parts with no skeleton turn about their pivots', async () => {
  const fbx = new Fbx();
  const wall = fbx.node('wall', 'Mesh', 0n, { GeometricTranslation: [0, 0, -5] });
  const door = fbx.node('door', 'Mesh', wall, { RotationPivot: X, ScalingPivot: X });
  for (const node of [wall, door]) fbx.geometry(node, SQUARE);
  fbx.node('camera', 'Camera', 0n);
  const scene = await load(fbx);
  assert.deepEqual(namesOf(scene), ['wall', 'door']);
  assertNear(await boxInThree(scene, 'wall'), [0, 0, -5, 1, 2, 0]);
  scene.setLocal('door', { rotation: about(Y, 180) });
  assertNear(await boxInThree(scene, 'door'), [1, 0, 0, 2, 2, 0]);
});

test('hidden props and lesser levels of detail are left out, and a model with nothing to pose is refused', async () => {
  const scene = await load(
    armFbx((fbx, { lower }) => {
      const group = fbx.node('hat', 'LodGroup', lower);
      const nodes = [
        fbx.node('fine', 'Mesh', group),
        fbx.node('coarse', 'Mesh', group),
        fbx.node('collider', 'Mesh', lower, { Visibility: 0 }),
      ];
      for (const node of nodes) fbx.geometry(node, SQUARE);
    }),
  );
  assert.deepEqual(
    jsonOf(scene)
      .meshes.map(({ name }) => name)
      .sort(),
    ['fine', 'sleeve'],
  );
  assert.match(scene.warnings.join(), /Hidden meshes/);
  const still = new Fbx();
  still.geometry(still.node('box', 'Mesh', 0n), SQUARE);
  await assertNotLoaded(still.text(), 'unsupported', /no skeleton/);
  await assertNotLoaded(new Fbx().text(), 'unsupported', /no skeleton/);
});

test('the data keeps its units and axes, and the view is stood up by what the file says', async () => {
  const settings = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 2.54, TimeMode: 11 };
  const scene = await load(armFbx(undefined, { settings }));
  for (const opened of [scene, await limber.load(scene.export('glb'))]) {
    assertNear(opened.worldPosition('lower'), Y);
    assertNear([...rotate(opened.upright, Z), ...rotate(opened.upright, X)], [...Y, ...X]);
    assert.equal(opened.fps, 24);
  }
});

test('each take with keys is a clip, baked so that steps, eases and whole turns play as they were keyed', async () => {
  const fbx = armFbx((file, { upper }) => {
    file.take('empty', 0, 5);
    const turn = (name, degrees, how) =>
      file.animate(
        file.take(name, 0, 1),
        upper,
        'Lcl Rotation',
        [0, 1],
        [
          [0, 0, 0],
          [0, 0, degrees],
        ],
        how,
      );
    turn('spin', 720, 'linear');
    turn('ease', 90, 'cubic');
    turn('snap', 90, 'step');
  });
  const scene = await load(fbx);
  assert.deepEqual(
    scene.clips.map(({ name, duration }) => [name, duration]),
    [
      ['spin', 1],
      ['ease', 1],
      ['snap', 1],
    ],
  );
  const smoothstep = (t) => t * t * (3 - 2 * t);
  for (const [clip, seconds, degrees] of [
    [0, 0.31, 0.31 * 720],
    [1, 0.2, 90 * smoothstep(0.2)],
    [2, 0.99, 0],
    [2, 1, 90],
  ])
    assertNear(play(scene, clip, seconds).worldPosition('lower'), rotate(about(Z, degrees), Y), 1e-3);
});

test('takes that are stretches of one timeline are cut to their own, and begin at 0', async () => {
  const fbx = armFbx((file, { upper }) => {
    for (const [name, start, stop] of [
      ['before', -2, -1],
      ['first', 1 / 30, 1],
      ['late', 6, 8],
    ])
      file.animate(
        file.take(name, start, stop),
        upper,
        'Lcl Translation',
        [-10, 10],
        [
          [-10, 0, 0],
          [10, 0, 0],
        ],
      );
  });
  const scene = await load(fbx);
  assertNear(
    scene.clips.map(({ duration }) => duration),
    [1, 1, 2],
  );
  [-1.5, 0.5, 6.5].forEach((x, clip) => assertNear(play(scene, clip, 0.5).worldPosition('upper'), [x, 0, 0]));
  assert.deepEqual(await validationErrors(scene.export('glb')), []);
});

test('blend shapes are morph targets, with their names, weights and animation', async () => {
  const fbx = armFbx((file, { geometry }) => {
    const { smile, blink } = file.blendShapes(geometry, {
      smile: { offsets: { 2: [0, 0, 1], 99: [1, 1, 1] } },
      blink: { offsets: { 3: [-2, 0, 0] } },
      puff: { offsets: { 0: [0, -4, 0] }, percent: 25 },
      idle: { offsets: { 1: [0, 0, 0] } },
    });
    const layer = file.take('talk', 0, 2);
    file.animate(layer, smile, 'DeformPercent', [0, 2], [0, 100]);
    file.animate(layer, blink, 'DeformPercent', [0, 0.5, 1], [0, 100, 0]);
  });
  const scene = await load(fbx);
  assertNear(boundsOf(scene.skinnedPositions()).flat(), [0, -1, 0, 1, 2, 0]);
  assert.equal(scene.clips[0].duration, 2);
  assert.deepEqual(await validationErrors(scene.export('glb')), []);

  const { scene: root, animations } = await glbInThree(scene.export('glb'));
  const mesh = root.getObjectByName('sleeve');
  assert.deepEqual(Object.keys(mesh.morphTargetDictionary), ['smile', 'blink', 'puff', 'idle']);
  const mixer = new AnimationMixer(root);
  mixer.clipAction(animations[0]).play();
  mixer.setTime(0.75);
  root.updateMatrixWorld(true);
  const points = [0, 1, 2, 3].map((v) => mesh.getVertexPosition(v, new Vector3()).toArray());
  assertSamePoints(
    points,
    [
      [0, -1, 0],
      [1, 0, 0],
      [1, 2, 0.375],
      [-1, 2, 0],
    ],
    1e-5,
  );
});

test('materials keep their colour, opacity, embedded textures and the placing of those', async () => {
  const materialOf = async (values, addTextures = () => {}) =>
    jsonOf(await load(armFbx((fbx, { mesh }) => addTextures(fbx, fbx.material(mesh, 'cloth', values))))).materials[0];
  const glass = await materialOf({ DiffuseColor: [1, 0.5, 0], TransparentColor: [1, 1, 1], TransparencyFactor: 0.75 });
  assert.deepEqual(
    [glass.name, glass.alphaMode, glass.pbrMetallicRoughness.baseColorFactor],
    ['cloth', 'BLEND', [1, 0.5, 0, 0.25]],
  );
  assert.equal((await materialOf({ TransparentColor: [0, 0, 0], TransparencyFactor: 1 })).alphaMode, undefined);
  const hair = await materialOf({ DiffuseColor: [0, 0, 0] }, (fbx, material) => {
    for (const slot of ['DiffuseColor', 'TransparentColor', 'NormalMap'])
      fbx.texture(material, 'hair.png', { slot, content: PNG });
  });
  assert.deepEqual([hair.alphaMode, hair.pbrMetallicRoughness.baseColorFactor], ['MASK', [1, 1, 1, 1]]);
  assert.ok(hair.normalTexture);

  const scene = await load(texturedArmFbx('C:\\a.png', { content: PNG, Scaling: [2, 3, 1], Translation: [0.5, 0, 0] }));
  assert.ok(Buffer.from(scene.export('glb')).includes(PNG));
  const { position, uv } = (await glbInThree(scene.export('glb'))).scene.getObjectByName('sleeve').geometry.attributes;
  for (let v = 0; v < 4; v++)
    assertNear([uv.getX(v), uv.getY(v)], [0.5 + 2 * position.getX(v), 1 - 1.5 * position.getY(v)]);
});

test('a side texture is asked for by its path, and then where people put it, but never by its author’s own', async () => {
  const cases = [
    ['maps\\my skin 100%.png', 'maps/my skin 100%.png'],
    ['maps\\skin.png', 'skin.png'],
    ['C:\\Users\\ann\\Desktop\\skin.png', 'skin.png'],
    ['..\\..\\..\\home\\ann\\skin.png', 'textures/skin.png'],
    ['/Users/ann/肌.png', '../textures/肌.png'],
  ];
  for (const [stated, actual] of cases) {
    const resolve = (uri) => (asked.push(uri), uri === actual ? PNG : undefined);
    const asked = [];
    const scene = await load(texturedArmFbx(stated), { resolve });
    assert.deepEqual(scene.warnings, [], stated);
    assert.ok(Buffer.from(scene.export('glb')).includes(PNG));
    assert.doesNotMatch(asked.join(), /ann/);
  }
  assert.deepEqual((await load(texturedArmFbx('D:\\art\\skin.png'))).warnings, [
    'The texture "skin.png" was not found.',
  ]);
  const targa = await load(texturedArmFbx('skin.tga', { content: Buffer.alloc(40, 2) }));
  assert.match(targa.warnings.join(), /"skin.tga".*not a PNG or a JPEG/);
});

test('it saves, exports and dresses its link like any model', async () => {
  const open = () => load(ornateFbx(PNG), { url: 'https://example.com/arm.fbx' });
  const scene = poseAtRandom(await open());
  const linked = limber.fromLink(scene.toLink());
  assert.deepEqual(linked.missingModels, ['https://example.com/arm.fbx']);
  assert.ok(linked.dress(await open()));
  for (const again of [linked, await limber.load(scene.export('scene')), await limber.load(scene.export('glb'))]) {
    assertNear(again.skinnedPositions(), scene.skinnedPositions(), 5e-3);
    assert.deepEqual(
      again.clips.map(({ name }) => name),
      ['wave', 'grow'],
    );
  }
  assertNear(
    positionsOf(await limber.load(scene.export('bvh'), { standing: true })).flat(),
    positionsOf(scene).flat(),
    1e-4,
  );
  scene.add(await open());
  assert.deepEqual(await validationErrors(scene.export('glb')), []);
});

test('a file that is cut anywhere says so', async () => {
  const fbx = ornateFbx(PNG);
  const [text, binary] = [fbx.text(), fbx.binary()];
  for (const [file, end] of [
    [text, text.length - 2],
    [binary, binary.length - 175],
  ]) {
    for (let length = end; length > 12; length -= 211)
      await assertNotLoaded(file.slice(0, length), 'invalid-file', /FBX file is (cut short|damaged)/);
    await assertNotLoaded(file.slice(0, file.length >> 1), 'invalid-file', /cut short/);
  }
  await assertNotLoaded(text.slice(0, text.indexOf('Connections:')), 'invalid-file', /cut short/);
  await assertNotLoaded(
    armFbx(undefined, { lower: { 'Lcl Translation': [1e30, 0, 0] } }).text(),
    'invalid-file',
    /number/,
  );
});

test('with any bytes changed, a file is refused or else works', async () => {
  const random = seeded(3);
  const below = (size) => Math.floor(random.between(0, size));
  const files = [Buffer.from(ornateFbx(PNG).text()), ornateFbx(PNG).binary()];
  const outcomes = new Set();
  for (let trial = 0; trial < 120; trial++) {
    const file = Buffer.from(files[trial % 2]);
    for (let edits = 1 + below(3); edits > 0; edits--) file[below(file.length)] = file[below(file.length)];
    const scene = await limber
      .load(file)
      .catch((error) => assert.ok(error.name === 'LimberError' && !error.cause, error.stack));
    outcomes.add(Boolean(scene));
    assert.ok(scene?.skinnedPositions().every(Number.isFinite) ?? true);
    scene?.dispose();
  }
  assert.equal(outcomes.size, 2);
});

test('real files match their reference values, and export as valid glTF', needsRigs, async () => {
  for (const path of rigFiles(/\.fbx$/)) {
    const scene = await limber.load(readRig(path));
    assert.deepEqual(await validationErrors(scene.export('glb')), [], path);
    if (!rigFiles(/\.json$/).includes(`${path}.expected.json`)) continue;
    const { joints, animation } = JSON.parse(readRig(`${path}.expected.json`));
    assert.deepEqual(
      scene.joints.flatMap(({ name, posable }) => (posable ? [name] : [])).sort(),
      joints.map(({ name }) => name).sort(),
    );
    const tolerance = 1e-3 * sizeOf(joints.map(({ rest }) => rest));
    const isSound = (joint) => !path.includes('human_ik') || joint.parent <= 0; // See the next test.
    for (const { name, rest } of joints.filter(isSound)) assertNear(scene.worldPosition(name), rest, tolerance, name);
    assert.deepEqual(
      scene.clips.map(({ name }) => name),
      animation ? [animation.name] : [],
    );
    animation?.times.forEach((seconds, i) => {
      assertNear(play(scene, 0, seconds).clips[0].duration, animation.duration, 1e-4);
      for (const { name, at } of joints) assertNear(scene.worldPosition(name), at[i], tolerance, name);
    });
  }
});

// Each of its bones has a scale of 0.01 and ignores its parent's. three.js lets those scales pile up from the second
// bone on, so the reference has a thigh of 4 mm. The file's own text tells how long each bone is.
test(
  'a real skeleton whose bones ignore their parents’ scale keeps its lengths, and stands on the floor',
  needsRigs,
  async () => {
    const file = readRig('fbx/human_ik_ascii.fbx');
    const scene = await limber.load(file);
    const stated = [...`${file}`.matchAll(/"Model::(\w+)", "LimbNode" {[^}]*?"Lcl Translation", "", "A\+?",(.*)/g)];
    assert.equal(stated.length, 62);
    for (const [, name, numbers] of stated) {
      const { parent } = scene.joints[scene.findJoint(name)];
      assertNear(
        distance(scene.worldPosition(name), scene.worldPosition(parent)),
        0.01 * Math.hypot(...numbers.split(',')),
        1e-5,
        name,
      );
    }
    assertNear([scene.worldPosition('leftToes')[1], scene.worldPosition('head')[1]], [0, 1.6], 0.1);
  },
);

test('a real character’s skin is where three.js has it, and a real capture is a humanoid', needsRigs, async () => {
  const file = readRig('fbx/kenney_character.fbx');
  const scene = await limber.load(file);
  for (const seconds of [undefined, 0.3]) {
    if (seconds) play(scene, 0, seconds);
    const expected = skinnedInThree(file, seconds);
    assertSamePoints(pointsIn(scene.skinnedPositions()), expected, 1e-3 * sizeOf(expected));
  }
  const capture = await limber.load(readRig('fbx/cmu_91_50.fbx'));
  assert.ok(capture.findJoint('leftFoot') >= 0 && capture.clips[0].duration > 1);
});
