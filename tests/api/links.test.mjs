import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { armGltf, loadRig, positionsOf, rigFiles, sizeOf } from './file-support.mjs';
import {
  about,
  assertBelow,
  assertNear,
  assertRefuses,
  chainOf,
  largestTurn,
  limber,
  needsRigs,
  poseOf,
  seeded,
} from './support.mjs';

function posedMannequin(seed) {
  const random = seeded(seed);
  const scene = limber.figure('mannequin');
  scene.joints.forEach((_, j) => scene.setLocal(j, { rotation: random.rotation() }));
  scene.setLocal('hips', { translation: [0.123, 0.77, -0.31] });
  scene.camera = { position: [1.234, 1.567, 3.21], target: [0.01, 0.93, 0.02], focalLength: 35 };
  return scene;
}

test('a mannequin with every joint posed fits in 500 characters, within 0.1 degrees a joint', () => {
  for (let seed = 0; seed < 30; seed++) {
    const scene = posedMannequin(seed);
    const link = scene.toLink();
    assert.match(link, /^L1[0-9A-Za-z]+$/);
    assertBelow(link.length, 500);
    const opened = limber.fromLink(link);
    assertBelow(largestTurn(poseOf(scene), poseOf(opened)), 0.1);
    assert.deepEqual(opened.joints, scene.joints);
    assert.deepEqual(opened.camera, scene.camera);
    assert.equal(opened.skinnedPositions().length, scene.skinnedPositions().length);
  }
});

test('figures, mode, handles, pins and the limits switch travel, and the solved pose is not solved again', () => {
  const scene = limber.figure('puppet');
  scene.add(limber.figure('quadruped'));
  scene.pins = [3, 20];
  scene.limitsEnabled = false;
  scene.updateJoint(1, { name: '背骨 %s', stiffness: [0.5, 0, 0] });
  const hand = scene.joints.findIndex(({ name }) => name === 'leftHand');
  const id = scene.addHandle({ solver: 'multiChain', root: 1, end: hand, target: [0.4, 1.4, 0], weight: 2 });
  scene.solve();
  scene.setTarget(id, [0.1, 0.2, 0]);
  const opened = limber.fromLink(`https://example.com/limber/?x=1#${scene.toLink()}`);
  for (const key of ['dimensions', 'pins', 'handles', 'joints', 'limitsEnabled'])
    assert.deepEqual(opened[key], scene[key], key);
  assert.deepEqual(opened.getHandle(id), scene.getHandle(id));
  assertNear(opened.worldMatrices(), scene.worldMatrices(), 2e-3);
});

test('joints that share a name, or have none, keep their own poses', () => {
  const scene = limber.createScene({
    joints: chainOf([1, 1, 1]).map((joint, j) => ({ ...joint, name: j < 2 ? 'Bone' : '' })),
  });
  scene.setLocal(1, { rotation: about([0, 0, 1], 40) });
  assert.deepEqual(poseOf(limber.fromLink(scene.toLink())), poseOf(scene));
});

test('keys travel while they fit; past that the pose does, with a warning', () => {
  const scene = limber.figure('mannequin');
  const random = seeded(1);
  const key = (frame) => {
    scene.setLocal('head', { rotation: random.rotation(30) });
    scene.keyPose(frame, { joints: ['head'], interpolation: 'smooth' });
  };
  [0, 10, 20].forEach(key);
  const opened = limber.fromLink(scene.toLink());
  assert.deepEqual(opened.clips, scene.clips);
  for (const one of [scene, opened]) one.setFrame(13.5);
  assertBelow(largestTurn(poseOf(scene), poseOf(opened)), 0.1);

  for (let frame = 21; frame < 600; frame++) key(frame);
  assertBelow(scene.toLink().length, 1900);
  const without = limber.fromLink(scene.toLink());
  assert.deepEqual(without.clips, []);
  assert.match(without.warnings[0], /keys did not fit/);
  assertBelow(largestTurn(poseOf(scene), poseOf(without)), 0.1);
});

test('every cut and every altered character is refused', () => {
  const link = posedMannequin(1).toLink();
  for (let at = 0; at < link.length; at++) {
    assertRefuses(
      () => limber.fromLink(`#${link.slice(0, at)}`),
      'invalid-link',
      at > 0 ? /cut short/ : /not a Limber link/,
    );
    const altered = link.slice(0, at) + (link[at] === 'a' ? 'b' : 'a') + link.slice(at + 1);
    assertRefuses(() => limber.fromLink(altered), 'invalid-link');
  }
  assertRefuses(() => limber.fromLink(`L4${link.slice(2)}`), 'newer-version', /version 4/);
  assertRefuses(() => limber.fromLink(`L1${'z'.repeat(5e6)}`), 'too-large');
  assertRefuses(() => limber.fromLink(7), 'invalid-argument', /link/);
});

test('stray punctuation, percent-encoding and folded lines are harmless', () => {
  const link = posedMannequin(2).toLink();
  const escaped = [...link].map((letter) => `%${letter.charCodeAt(0).toString(16)}`).join('');
  const url = `https://example.com/#${link}`;
  const forms = [
    `${url}.`,
    `(${url})`,
    `<${url}>`,
    `${url}%29`,
    `${url}。`,
    `${url}, see?`,
    ` #${link}\n`,
    `#${escaped}`,
  ];
  forms.push(encodeURIComponent(url), url.replace(/.{72}/g, '$&\r\n'));
  for (const form of forms) assert.deepEqual(poseOf(limber.fromLink(form)), poseOf(limber.fromLink(link)), form);
});

test("a model's link has its skeleton and its URL, and the model dresses it again", async () => {
  const file = armGltf();
  const scene = await limber.load(file, { url: 'https://me:secret@example.com/arm.gltf' });
  scene.setLocal(scene.joints.length - 1, { rotation: about([0, 0, 1], 30) });
  const opened = limber.fromLink(scene.toLink());
  assert.deepEqual(opened.missingModels, ['https://example.com/arm.gltf']);
  assert.equal(opened.skinnedPositions().length, 0);
  assert.equal(opened.dress(await limber.load(limber.figure('tentacle').export('glb'))), false);
  assert.equal(opened.dress(await limber.load(file)), true);
  assertNear(opened.skinnedPositions(), scene.skinnedPositions(), 1e-3);
});

test('every real rig comes through a link in its pose', needsRigs, async () => {
  for (const path of rigFiles(/\.(glb|gltf|vrm|bvh)$/)) {
    const scene = await loadRig(path);
    if (scene.clips.length > 0) {
      scene.activeClip = 0;
      scene.setFrame(7);
    }
    const opened = limber.fromLink(scene.toLink());
    const positions = positionsOf(scene);
    assertNear(positionsOf(opened).flat(), positions.flat(), 3e-3 * sizeOf(positions), path);
    assert.deepEqual(
      opened.joints.map(({ humanoid }) => humanoid),
      scene.joints.map(({ humanoid }) => humanoid),
      path,
    );
  }
});

const limitNumbersOf = (scene) =>
  scene.joints.flatMap(({ limits = {} }) =>
    [limits.min, limits.max, limits.swing, limits.twist].flatMap((n) => n ?? []),
  );

test('links of every released version still open as they did', () => {
  const folder = new URL('fixtures/', import.meta.url);
  const files = readdirSync(folder).filter((file) => file.startsWith('links-'));
  assert.ok(files.length > 0);
  for (const sample of files.flatMap((file) => JSON.parse(readFileSync(new URL(file, folder))))) {
    const scene = limber.fromLink(sample.link);
    assertNear(positionsOf(scene).flat(), sample.positions, 2e-5, sample.what);
    for (const [key, value] of Object.entries(sample.has))
      assert.deepEqual(scene[key], value, `${sample.what}: ${key}`);
    for (const [list, key] of Object.entries({ names: 'name', bones: 'humanoid' }))
      if (sample[list])
        assert.deepEqual(
          scene.joints.map((joint) => joint[key] ?? ''),
          sample[list],
          sample.what,
        );
    // A compact link holds only changes to the usual limits, so it depends on those staying as they are.
    if (sample.limits) assertNear(limitNumbersOf(scene), sample.limits, 0.06, `${sample.what}: limits`);
    if (sample.later === undefined) continue;
    scene.setFrame(5);
    assertNear(positionsOf(scene).flat(), sample.later, 1e-3, sample.what);
  }
});

test('a model dresses a link whose rest pose was taken from one of its frames', needsRigs, async () => {
  const scene = await loadRig('gltf/CesiumMan.glb');
  scene.activeClip = 0;
  scene.setFrame(7);
  scene.setRestPose();
  const opened = limber.fromLink(scene.toLink());
  assert.equal(opened.dress(await loadRig('gltf/CesiumMan.glb')), true);
  assertNear(opened.skinnedPositions(), scene.skinnedPositions(), 2e-3);
});
