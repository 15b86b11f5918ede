// Clips and their keys, and turns of more than half a circle.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { armGltf, splitGlb } from './file-support.mjs';
import { Y, Z, about, angleBetween, assertBelow, assertNear, assertRefuses, chainOf, limber } from './support.mjs';
import { glbInThree, validationErrors } from './three-support.mjs';

const namesOf = ({ clips }) => clips.map(({ name }) => name);
const wheel = () => limber.createScene({ joints: chainOf([1, 1]) });

test('clips are added, copied, renamed and removed, and the active one stays the same clip', () => {
  const scene = wheel();
  assert.deepEqual([scene.addClip('Idle'), scene.addClip('Walk'), scene.activeClip], [0, 1, -1]);
  scene.activeClip = 1;
  scene.setLocal(1, { rotation: about(Z, 30) });
  scene.keyPose(15, { joints: [1] });
  assert.deepEqual([scene.copyClip('Walk'), scene.copyClip(1), scene.copyClip(1, 'Run')], [2, 3, 4]);
  scene.keyPose(30, { joints: [1] });
  scene.renameClip('Walk', 'Stroll');
  scene.renameClip('Stroll', 'Stroll');
  scene.removeClip('Idle');
  assert.deepEqual(namesOf(scene), ['Stroll', 'Walk copy', 'Walk copy 2', 'Run']);
  assert.equal(scene.activeClip, 0);

  const { times, values } = scene.getKeys('Stroll', 'j1', 'rotation');
  assert.deepEqual(times, Float64Array.of(0.5, 1));
  assertNear(values, [...about(Z, 30), ...about(Z, 30)]);
  assert.deepEqual(scene.getKeys('Run', 1, 'translation'), {
    times: Float64Array.of(0.5),
    values: Float32Array.from(Y),
  });
  assert.deepEqual(scene.getKeys(0, 1, 'scale').values, new Float32Array(6).fill(1));
  assert.deepEqual(scene.getKeys(0, 0, 'scale'), { times: new Float64Array(), values: new Float32Array() });

  scene.removeClip(0);
  assert.deepEqual([scene.activeClip, scene.getLocal(1).rotation], [-1, [0, 0, 0, 1]]);
});

test('the clip that a key makes has a name of its own', () => {
  const scene = wheel();
  scene.addClip('Clip 2');
  scene.keyPose(0);
  assert.deepEqual(namesOf(scene), ['Clip 2', 'Clip 3']);
});

test('bad names and indices are refused, and change nothing', () => {
  const scene = wheel();
  for (const name of ['A', 'B']) scene.addClip(name);
  const other = wheel();
  other.addClip('B');
  scene.add(other);
  const before = scene.export('scene');
  for (const [call, pattern] of [
    [() => scene.addClip(' '), /blank/],
    [() => scene.addClip(7), /name must be a string/],
    [() => scene.addClip('A'), /already a clip named "A"/],
    [() => scene.renameClip('A', 'B'), /already a clip named "B"/],
    [() => scene.copyClip('A', ''), /blank/],
    [() => scene.removeClip('C'), /no clip named "C"/],
    [() => scene.removeClip('B'), /several clips/],
    [() => scene.removeClip(3), /no clip 3.*has 3/],
    [() => scene.renameClip(-1, 'C'), /no clip -1/],
    [() => scene.copyClip(0.5), /whole number/],
    [() => scene.removeClip(), /an index or a name/],
    [() => scene.getKeys(0, 0, 'position'), /one of 'translation', 'rotation', 'scale'/],
  ])
    assertRefuses(call, 'invalid-argument', pattern);
  assertRefuses(() => scene.getKeys(0, 99, 'scale'), 'unknown-joint', /99/);
  assert.deepEqual(scene.export('scene'), before);
});

test('any name comes back from a saved scene, a link and a GLB', async () => {
  const scene = wheel();
  scene.keyPose(3);
  const name = '歩く "%s" <b>##1 🕺';
  scene.renameClip(0, name);
  for (const copy of [scene.export('scene'), scene.export('glb')])
    assert.deepEqual(namesOf(await limber.load(copy)), [name]);
  assert.deepEqual(namesOf(limber.fromLink(scene.toLink())), [name]);
});

test("a file's own animations export rightly after a rename, a copy and a removal", async () => {
  const file = armGltf((json, accessor) => {
    json.animations = [1, 2, 3].map((x) => ({
      name: `Slide ${x}`,
      extras: { x },
      samplers: [{ input: accessor([0, 1], 'SCALAR'), output: accessor([0, 1, 0, x, 1, 0], 'VEC3') }],
      channels: [{ sampler: 0, target: { node: 1, path: 'translation' } }],
    }));
  });
  const scene = await limber.load(file);
  scene.removeClip('Slide 1');
  scene.renameClip('Slide 3', 'Far');
  scene.copyClip('Slide 2');
  scene.activeClip = scene.copyClip('Far', 'Further');
  scene.setLocal('lower', { translation: [9, 1, 0] });
  scene.keyPose(scene.fps, { joints: ['lower'] });
  for (const source of [scene, await limber.load(scene.export('scene'))]) {
    const glb = source.export('glb');
    assert.deepEqual(await validationErrors(glb), []);
    const { positions } = await glbInThree(glb);
    assert.deepEqual(
      splitGlb(glb).json.animations.map(({ name, extras }, clip) => [name, extras.x, positions(clip, 0.5)[1][0]]),
      [
        ['Slide 2', 2, 1],
        ['Far', 3, 1.5],
        ['Slide 2 copy', 2, 1],
        ['Further', 3, 4.5],
      ],
    );
  }
  while (scene.clips.length > 0) scene.removeClip(0);
  assert.equal(splitGlb(scene.export('glb')).json.animations, undefined);
  assert.deepEqual(await validationErrors(scene.export('glb')), []);
});

function turning(degrees, interpolation, frames = 30, end = about(Z, degrees)) {
  const scene = wheel();
  scene.keyPose(0, { interpolation });
  scene.setLocal(0, { rotation: end });
  scene.keyPose(frames, { interpolation, turn: { joint: 0, from: 0, axis: Z, degrees } });
  return scene;
}

test('a long turn goes the long way, and the same after a save, a link and a GLB', async () => {
  for (const [degrees, interpolation, frames] of [
    [270, 'linear', 30],
    [720, 'linear', 30],
    [-360, 'linear', 3],
    [180, 'linear', 30],
    [720, 'smooth', 30],
    [-270, 'smooth', 11],
  ]) {
    const scene = turning(degrees, interpolation, frames);
    const copies = [await limber.load(scene.export('scene')), limber.fromLink(scene.toLink())];
    const { positions } = await glbInThree(scene.export('glb'));
    for (let step = 0; step <= 40; step++) {
      const [share, frame] = [step / 40, (frames * step) / 40];
      const where = `${degrees}, ${interpolation}, at ${frame}`;
      for (const each of [scene, ...copies]) each.setFrame(frame);
      const eased = interpolation === 'smooth' ? share * share * (3 - 2 * share) : share;
      const error = angleBetween(scene.getLocal(0).rotation, about(Z, degrees * eased));
      assertBelow(error, interpolation === 'smooth' ? 6 : 0.05, where);
      for (const copy of copies) assertNear(copy.worldPosition(1), scene.worldPosition(1), 2e-3, where);
      assertNear(positions(0, frame / 30)[1], scene.worldPosition(1), 2e-3, where);
    }
  }
});

test('a long turn ends in the shown pose, and keying it again replaces it; the default is the short way', () => {
  const end = about([0.6, 0, 0.8], 50);
  const scene = turning(400, 'linear', 30, end);
  const keys = scene.getKeys(0, 0, 'rotation');
  assertNear(keys.values.slice(-4), end);
  scene.keyPose(30, { turn: { joint: 0, from: 0, axis: [0, 0, 5], degrees: 400 } });
  assert.deepEqual(scene.getKeys(0, 0, 'rotation'), keys);

  scene.deleteKeys([1, 30]);
  scene.setLocal(0, { rotation: about(Z, 270) });
  scene.keyPose(30);
  scene.setFrame(15);
  assertBelow(angleBetween(scene.getLocal(0).rotation, about(Z, -45)), 0.05);
});

test('a bad turn is refused, and keys nothing', () => {
  const scene = wheel();
  scene.keyPose(5, { joints: [0] });
  const before = scene.export('scene');
  for (const [change, pattern] of [
    [{ from: 4 }, /needs a rotation key at frame 4/],
    [{ joint: 1 }, /needs a rotation key/],
    [{ axis: [0, 0, 0] }, /turn.axis/],
    [{ degrees: NaN }, /turn.degrees/],
    [{ degrees: 1e9 }, /turn.degrees/],
    [{ from: undefined }, /turn.from/],
    [{ to: 5 }, /needs time/],
    [{ to: 2 }, /needs time/],
  ]) {
    const { to = 20, ...turn } = { joint: 0, from: 5, axis: Z, degrees: 360, ...change };
    assertRefuses(() => scene.keyPose(to, { turn }), 'invalid-argument', pattern);
  }
  assert.deepEqual(scene.export('scene'), before);
});
