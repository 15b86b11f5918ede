// retarget(), judged by where the bones and the skin of the result are.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { directionErrors, legOf, mean, playOf, slidesOf, timesOf } from '../bench/motion-judge.mjs';
import { LEG_BVH, loadRig, positionsOf, rigFiles } from './file-support.mjs';
import { alongBones, gltfOf, jointsOf } from './rig-files.mjs';
import { PLAIN, person } from './rig-generator.mjs';
import {
  IDENTITY,
  X,
  Y,
  about,
  add,
  assertBelow,
  assertNear,
  conjugate,
  distance,
  limber,
  somePresets,
} from './support.mjs';
import { needsRigs, rigsFolder, rotate, seeded, subtract, times, under } from './support.mjs';
import { glbInThree, validationErrors } from './three-support.mjs';
import { walkingBvh } from './walker.mjs';

const TIMES = timesOf(2.4, 25);
const walking = (options) => limber.load(walkingBvh({ frames: 61, ...options }).text);
const walk = await walking();
const truth = playOf(walk.clone(), 0, TIMES);
const mannequin = () => limber.figure('mannequin');
const upright = (scene) => ({ turn: (point) => rotate(scene.upright, point) });

const rejects = (promise, code, pattern) => assert.rejects(promise, { name: 'LimberError', code, message: pattern });

/** The height above the floor of the lowest skin or bone, in each frame, in lengths of a leg. */
function clearancesOf(scene, play, seconds, leg = legOf(play)) {
  return seconds.map((time, f) => {
    scene.setFrame(time * scene.fps);
    const skin = scene.skinnedPositions();
    let lowest = Math.min(...Object.values(play[f]).map(([, y]) => y));
    for (let v = 1; v < skin.length; v += 3) lowest = Math.min(lowest, skin[v]);
    return (lowest - scene.floor) / leg;
  });
}

function assertWalks(play, what, source = truth) {
  assertBelow(mean(directionErrors(source, play)), 3, `${what}: directions`);
  const slides = slidesOf(source, play, TIMES);
  assert.ok(slides.length >= 4, what);
  assertBelow(Math.max(...slides), 0.3, `${what}: slide`);
  const travel = (frames) => times(subtract(frames.at(-1).hips, frames[0].hips), 1 / legOf(frames));
  assertNear(travel(play), travel(source), 0.04, `${what}: travel`);
  for (const pair of ['leftLowerLeg leftFoot', 'rightUpperLeg rightLowerLeg', 'leftUpperArm leftLowerArm']) {
    const lengths = play.map((bones) => distance(...pair.split(' ').map((name) => bones[name])));
    assertBelow(Math.max(...lengths) / Math.min(...lengths), 1.001, `${what}: ${pair} stretches`);
  }
}

test('the mannequin walks as the source does, on the floor, and curls the same fingers', async () => {
  const scene = mannequin();
  assert.equal(await scene.retarget(walk), 0);
  assert.deepEqual([scene.activeClip, scene.clips[0].name], [-1, 'Motion']);
  assertNear(scene.clips[0].duration, walk.clips[0].duration);
  const play = playOf(scene, 0, TIMES);
  assertWalks(play, 'mannequin');
  for (const clearance of clearancesOf(scene, play, TIMES)) assertNear(clearance, 0, 0.003);
  const fingers = ['left', 'right'].map((side) => [`${side}IndexIntermediate`, `${side}IndexDistal`]);
  assert.equal(directionErrors(truth, play, fingers).length, 2 * TIMES.length);
  assertBelow(Math.max(...directionErrors(truth, play, fingers)), 2);
});

test('any person takes the walk of any other, however each is rigged', async () => {
  for (let seed = 0; seed < 16; seed++) {
    const random = seeded(seed);
    const { bones } = person(seed, { scheme: random.pick(['mixamo', 'unreal', 'rigify']), extras: [] });
    const axes = bones.map(() => random.rotation());
    const scene = await limber.load(gltfOf(bones, (j) => axes[j]));
    const traits = { twists: random.pick(['none', 'inline']), hasCollars: seed % 3 > 0, hasToes: seed % 4 > 0 };
    const axesOf = seed % 2 ? undefined : (list) => alongBones(list, X);
    const source = await walking({ seed: 100 + seed, traits, axesOf });
    const play = playOf(scene, await scene.retarget(source), TIMES);
    assertWalks(play, `seed ${seed}`, playOf(source, 0, TIMES));
    for (const clearance of clearancesOf(scene, play, TIMES)) assertNear(clearance, 0.02, 0.025, `seed ${seed}`);
  }
});

test('units, axes, mirrors and uneven scales above the hips make no difference, to a figure or a source', async () => {
  const { bones } = person(3, { ...PLAIN, scheme: 'mixamo', hasRoot: true });
  const swapped = (play) =>
    play.map((frame) =>
      Object.fromEntries(
        Object.entries(frame).map(([name, at]) => [
          name.replace(/^left|^right/, (s) => (s === 'left' ? 'right' : 'left')),
          at,
        ]),
      ),
    );
  for (const { rotation = IDENTITY, scale = [1, 1, 1], translation } of [
    { scale: [100, 100, 100], translation: [300, 0, -200] },
    { rotation: about(X, 90) },
    { rotation: about(Y, 140), scale: [0.01, 0.01, 0.01] },
    { scale: [-1, 1, 1] },
    { scale: [1.05, 1.1, 1] },
  ]) {
    const what = JSON.stringify({ rotation, scale });
    const placed = ({ nodes }) => Object.assign(nodes[0], { scale, translation });
    // A glTF whose root is turned would be taken for one that was exported in a pose.
    const scene =
      rotation === IDENTITY
        ? await limber.load(gltfOf(bones, undefined, placed))
        : limber.createScene({ joints: under({ rotation, scale }, jointsOf(bones)) });
    const turn = (point) => rotate(conjugate(rotation), point).map((v, k) => v / Math.abs(scale[k]));
    const play = playOf(scene, await scene.retarget(walk), TIMES, { turn });
    // What is seen on the left follows the source's left, whatever its name.
    assertWalks(scale[0] < 0 ? swapped(play) : play, what);
    const again = mannequin();
    assertWalks(playOf(again, await again.retarget(scene), TIMES), `from ${what}`);
  }
});

test('a capture that rests on Y, but moves on Z and far away, walks upright from where the figure stands', async () => {
  const source = walk.clone();
  const poses = TIMES.map((time) => {
    source.activeClip = 0;
    source.setFrame(time * source.fps);
    return source.joints.map((_, j) => source.getLocal(j));
  });
  source.activeClip = source.addClip('On Z');
  poses.forEach((pose, f) => {
    pose.forEach((local, j) => source.setLocal(j, local));
    source.setLocal(0, {
      rotation: about(X, 90),
      translation: add(rotate(about(X, 90), pose[0].translation), [40, 0, 0]),
    });
    source.keyPose(f);
  });
  const scene = mannequin();
  const play = playOf(scene, await scene.retarget(source), TIMES);
  assertWalks(play, 'on Z');
  assertBelow(Math.hypot(play[0].hips[0], play[0].hips[2]), 0.05);
});

test('inPlace keeps the hips over one spot, and without lockFeet the legs only follow the source', async () => {
  const scene = await limber.load(gltfOf(person(2, { ...PLAIN, scheme: 'unreal', isCartoon: true }).bones));
  const [x, , z] = scene.worldPosition('hips');
  const [locked, still, free] = [{}, { inPlace: true }, { lockFeet: false }].map((options) =>
    scene.retarget(walk, options),
  );
  const travelling = playOf(scene, await locked, TIMES);
  playOf(scene, await still, TIMES).forEach(({ hips, leftFoot }, f) => {
    assertNear(hips, [x, travelling[f].hips[1], z]);
    assertNear(subtract(leftFoot, hips), subtract(travelling[f].leftFoot, travelling[f].hips));
  });
  const play = playOf(scene, await free, TIMES);
  assertBelow(Math.max(...directionErrors(truth, play)), 0.1);
  assertBelow(-Math.min(...clearancesOf(scene, play, TIMES)), 0.002);
  assert.deepEqual(
    scene.clips.map(({ name }) => name),
    ['Motion', 'Motion 2', 'Motion 3'],
  );
});

test('a jump leaves the floor, and no pose of a thin source sinks a stout figure into it', async () => {
  const source = await limber.load(gltfOf(person(4, { ...PLAIN, scheme: 'mixamo' }).bones));
  const presets = somePresets(3);
  presets.forEach((preset, k) => {
    source.applyPreset(preset);
    source.keyPose(15 * k);
  });
  const last = 15 * presets.length;
  source.assumeRestPose();
  source.setLocal('hips', { translation: add(source.getLocal('hips').translation, [0, 0.4, 0]) });
  source.keyPose(last);
  const scene = mannequin();
  scene.floor = -0.5;
  const seconds = timesOf(last / 30, 10);
  const clearances = clearancesOf(scene, playOf(scene, await scene.retarget(source), seconds), seconds);
  assertNear(Math.min(...clearances), 0, 0.01);
  assertNear(clearances.at(-1), 0.4 / legOf(playOf(source, 0, [0])), 0.02);
});

test('a second figure takes the motion where it stands, whatever its pose and pins, and the first stays', async () => {
  const scene = limber.figure('tentacle');
  scene.add(mannequin());
  const figure = scene.figures[1].firstJoint;
  const rotation = about(Y, 90);
  scene.moveFigure({ translation: [2, 0, 1], rotation }, figure);
  const place = scene.worldPosition('hips');
  scene.applyPreset('Sit', figure);
  scene.pins = ['leftHand'];
  const before = positionsOf(scene).slice(0, figure);
  const clip = await scene.retarget(walk, { figure, name: 'Stroll' });
  const play = playOf(scene, clip, TIMES, {
    figure: 1,
    turn: (at) => rotate(conjugate(rotation), subtract(at, place)),
  });
  assertWalks(play, 'second figure');
  assertBelow(Math.hypot(play[0].hips[0], play[0].hips[2]), 0.05);
  assert.deepEqual(positionsOf(scene).slice(0, figure), before);

  // A scene can be its own source, and the figure that its clip moves is found.
  scene.add(mannequin());
  const third = await scene.retarget(scene, { clip: 'Stroll', figure: scene.figures[2].firstJoint });
  assertWalks(playOf(scene, third, TIMES, { figure: 2 }), 'third figure');
});

test("what a source's handles do is part of its motion", async () => {
  const source = mannequin();
  const id = source.addHandle({ solver: 'multiChain', root: 'leftUpperArm', end: 'leftHand' });
  source.keyHandle(id, 0, { target: [0.4, 1.1, 0.2] });
  source.keyHandle(id, 30, { target: [0.3, 1.7, 0.3] });
  const scene = mannequin();
  const play = playOf(scene, await scene.retarget(source), [0, 0.5, 1]);
  play.forEach(({ leftHand }, k) => assertNear(leftHand, [0.4 - 0.05 * k, 1.1 + 0.3 * k, 0.2 + 0.05 * k], 0.005));
});

test('in 2D, a figure stays in its plane', async () => {
  const scene = limber.figure('puppet');
  const depths = positionsOf(scene).map(([, , z]) => z);
  const play = playOf(scene, await scene.retarget(walk), TIMES);
  assertNear(
    positionsOf(scene).map(([, , z]) => z),
    depths,
  );
  const shadow = truth.map((bones) => ({ a: bones.leftUpperArm.with(2, 0), b: bones.leftLowerArm.with(2, 0) }));
  const arm = play.map((bones) => ({ a: bones.leftUpperArm.with(2, 0), b: bones.leftLowerArm.with(2, 0) }));
  assertBelow(Math.max(...directionErrors(shadow, arm, [['a', 'b']])), 0.5);
});

test('the clip is saved, linked and exported like any other', async () => {
  const scene = await limber.load(gltfOf(person(5, { ...PLAIN, scheme: 'vroid', hasLooseFeet: true }).bones));
  scene.fps = 25;
  const play = playOf(scene, await scene.retarget(walk), TIMES);
  const glb = scene.export('glb');
  for (const format of ['scene', 'glb', 'bvh']) {
    const again = playOf(await limber.load(scene.export(format)), 0, TIMES);
    again.forEach(({ leftFoot }, f) => assertNear(leftFoot, play[f].leftFoot, 2e-3, `${format}, frame ${f}`));
  }
  assertNear(positionsOf(limber.fromLink(scene.toLink())).flat(), positionsOf(scene).flat(), 5e-3);
  assert.deepEqual(await validationErrors(glb), []);
  assertNear((await glbInThree(glb)).positions(0, 1)[scene.findJoint('leftHand')], play[25].leftHand, 1e-4);
});

test('what cannot be retargeted is refused, with the reason, and changes nothing', async () => {
  const scene = mannequin();
  scene.addClip('Taken');
  const saved = scene.export('scene');
  const endless = mannequin();
  for (const frame of [0, 1e7]) endless.keyPose(frame);
  for (const [source, options, pattern, code = 'invalid-argument'] of [
    [await limber.load(LEG_BVH), {}, /source is not a humanoid/],
    [mannequin(), {}, /source has no clip/],
    [scene, {}, /"Taken" moves no humanoid/],
    [walk, { clip: 3 }, /no clip 3, as the source has 1/],
    [walk, { clip: 'Run' }, /no clip named "Run"/],
    [walk, { name: 'Taken' }, /already a clip/],
    [walk, { name: ' ' }, /blank/],
    [walk, { inPlace: 1 }, /inPlace/],
    [walk, { figure: 'tail' }, /tail/, 'unknown-joint'],
    [{}, {}, /source must be a scene/],
    [endless, {}, /too long/, 'too-large'],
  ])
    await rejects(scene.retarget(source, options), code, pattern);
  await rejects(limber.figure('quadruped').retarget(walk), 'invalid-argument', /figure "quadruped" is not a humanoid/);
  assert.deepEqual(scene.export('scene'), saved);
});

test('progress rises to 1; a job that is cancelled, or whose scene is changed or gone, adds nothing', async () => {
  const long = await walking({ frames: 400 });
  const scene = mannequin();
  const saved = scene.export('scene');
  const midway = (action, options) => {
    let isDone = false;
    const onProgress = (fraction) => fraction > 0.3 && !isDone && ((isDone = true), action());
    return scene.retarget(long, { onProgress, ...options });
  };
  const life = new AbortController();
  await assert.rejects(
    midway(() => life.abort(), { signal: life.signal }),
    { name: 'AbortError' },
  );
  await assert.rejects(scene.retarget(long, { signal: life.signal }), { name: 'AbortError' });
  await assert.rejects(
    midway(() => assert.fail('from the callback')),
    /from the callback/,
  );
  assert.deepEqual(scene.export('scene'), saved);

  const fractions = [];
  await scene.retarget(long, { onProgress: (fraction) => fractions.push(fraction) });
  assert.ok(fractions.length > 5 && fractions.every((fraction, k) => fraction > (fractions[k - 1] ?? 0)));
  assert.equal(fractions.at(-1), 1);
  assert.equal(await midway(() => scene.addClip('Meanwhile')), 2);
  assert.deepEqual(scene.getKeys(2, 'hips', 'translation'), scene.getKeys(0, 'hips', 'translation'));
  await rejects(
    midway(() => scene.addClip('Late'), { name: 'Late' }),
    'invalid-argument',
    /already a clip/,
  );
  await rejects(
    midway(() => scene.add(mannequin())),
    'invalid-argument',
    /skeleton changed/,
  );
  assert.equal(scene.clips.length, 4);
  const copy = long.clone();
  assert.equal(await scene.retarget(copy, { onProgress: () => copy.dispose() }), 4);
  await rejects(
    midway(() => scene.dispose()),
    'disposed',
    /disposed/,
  );
});

test(
  'every real humanoid takes a real walk, with its feet planted and nothing under the floor',
  needsRigs,
  async () => {
    const source = await loadRig('bvh/cmu_12_01_walk.bvh');
    const seconds = timesOf(4);
    const real = playOf(source, 0, seconds);
    let tried = 0;
    for (const path of rigFiles(/\.(glb|vrm|bvh)$/)) {
      const scene = await loadRig(path);
      if (scene.findJoint('leftFoot') < 0) continue;
      const play = playOf(scene, await scene.retarget(source), seconds, upright(scene));
      // George's legs fold, and the other two have arms that must bend to stay above the floor.
      if (!/George|Astronaut|RobotExpressive/.test(path)) assertBelow(mean(directionErrors(real, play)), 5, path);
      assertBelow(Math.max(...slidesOf(real, play, seconds)), 1, path);
      const some = (list) => list.filter((_, f) => f % 10 === 0);
      assertBelow(-Math.min(...clearancesOf(scene, some(play), some(seconds))), 0.015, path);
      tried++;
    }
    assert.ok(tried >= 12);
  },
);

test('a capture whose head has its tail on the wrong axis leaves the head upright', needsRigs, async () => {
  const scene = limber.figure('mannequin');
  scene.activeClip = await scene.retarget(await loadRig('bvh/rokoko_dance.bvh'));
  for (const frame of [0, 30, 60]) {
    scene.setFrame(frame);
    const [from, to] = ['head', 'tail'].map((point) => scene.worldPosition('head', point));
    assertBelow(0.85, (to[1] - from[1]) / Math.hypot(...to.map((value, k) => value - from[k])));
  }
});

const gameClips = join(rigsFolder, '../motion/mesh2motion_base.glb');
const needsMotion = { skip: !existsSync(gameClips) && '../shared/motion/ is not there' };

test('game clips that kneel, roll and fall keep their shape, and stay above the floor', needsMotion, async () => {
  const source = await limber.load(readFileSync(gameClips));
  const scene = mannequin();
  for (const name of ['Fixing_Kneeling', 'Roll_RM', 'Death01', 'Sitting_Enter', 'Sprint_Loop']) {
    const clip = source.clips.findIndex((each) => each.name === name);
    const seconds = timesOf(source.clips[clip].duration, 10);
    const play = playOf(scene, await scene.retarget(source, { clip }), seconds);
    assertBelow(mean(directionErrors(playOf(source, clip, seconds), play)), 5, name);
    assertNear(Math.min(...clearancesOf(scene, play, seconds)), 0, 0.015, name);
  }
});
