// The library of poses: what it lists, and how each pose fits figures of other builds.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { skinOf } from '../bench/skin-depth.mjs';
import { loadRig } from './file-support.mjs';
import { gltfOf } from './rig-files.mjs';
import { PLAIN, person } from './rig-generator.mjs';
import {
  ORIGINAL_PRESETS,
  about,
  assertBelow,
  assertNear,
  assertRefuses,
  assertWithinLimits,
  distance,
  limber,
  needsRigs,
  poseOf,
  somePresets,
  subtract,
} from './support.mjs';

const { body, groups } = limber.presets;
const IN_THE_AIR = ['Run', 'Jump', 'Flee', 'Hurdle', 'Jump shot', 'Dive', 'Flying kick', 'Leap'];
const SIDES = ['left', 'right'];

function lowestOf(scene) {
  const positions = scene.skinnedPositions();
  let lowest = Infinity;
  for (let i = 1; i < positions.length; i += 3) lowest = Math.min(lowest, positions[i]);
  return lowest - scene.floor;
}

test('there are over a hundred poses, each in one of eight groups, and a wrong name is refused briefly', () => {
  assert.ok(body.length > 100);
  assert.deepEqual(
    Object.keys(groups).sort(),
    'dance fighting floor gesture sitting sport standing walking'.split(' '),
  );
  assert.deepEqual(Object.values(groups).flat().sort(), [...new Set(body)].sort());
  assert.equal(new Set(body.map((name) => name.toLowerCase())).size, body.length, 'the command ignores case');
  for (const names of Object.values(groups)) assert.ok(names.length >= 10 && Object.isFrozen(names));
  assertRefuses(
    () => limber.figure('mannequin').applyPreset('Fly'),
    'invalid-argument',
    /Stand, .*Lie or \d+ more, but is/,
  );
});

test('the presets of release 0.1 come first, and give what they did', () => {
  const released = JSON.parse(readFileSync(new URL('fixtures/presets-0.1.json', import.meta.url)));
  assert.deepEqual(ORIGINAL_PRESETS, Object.keys(released));
  const scene = limber.figure('mannequin');
  const ends = ['head', 'leftIndexDistal', 'rightIndexDistal', 'leftToes', 'rightToes'];
  for (const [name, places] of Object.entries(released)) {
    scene.applyPreset(name);
    assertNear(
      ends.flatMap((joint) => [...scene.worldPosition(joint, 'tail')]),
      places,
      2e-4,
      name,
    );
  }
});

test('every pose keeps the mannequin within its limits, and on the floor unless it is in the air', () => {
  const scene = limber.figure('mannequin');
  for (const name of body) {
    scene.applyPreset(name);
    assertWithinLimits(scene.joints, poseOf(scene), name);
    if (IN_THE_AIR.includes(name)) assert.ok(lowestOf(scene) > 0.04, name);
    else assertNear(lowestOf(scene), 0, 1e-3, name);
  }
});

/** For some poses, the parts that rest on the floor, and pairs of parts that touch. */
const CONTACTS = {
  Akimbo: ['leftShin', 'rightShin', 'leftForearm trunk', 'rightForearm trunk'],
  'Hand on hip': ['leftShin', 'rightShin', 'rightForearm trunk'],
  Winded: ['leftShin', 'rightShin', 'leftForearm leftUpperLeg', 'rightForearm rightUpperLeg'],
  Facepalm: ['rightForearm head'],
  Pray: ['leftShin', 'rightShin', 'leftForearm rightForearm'],
  Crawl: ['leftShin', 'rightShin', 'leftForearm', 'rightForearm'],
  'Push-up': ['leftShin', 'rightShin', 'leftForearm', 'rightForearm'],
  Sunbathe: ['rightShin', 'leftForearm', 'rightForearm'],
};

const BUILDS = {
  'the mannequin': () => limber.figure('mannequin'),
  'a heavy man': () => limber.figure('man', { weight: 1 }),
  'a child': () => limber.figure('child'),
  'CesiumMan.glb': () => loadRig('gltf/CesiumMan.glb'),
};
for (const [build, open] of Object.entries(BUILDS)) {
  const isFile = build.endsWith('.glb');
  // On other figures the original presets are as they were released, and are not fitted like this.
  const isShaped = !isFile && build !== 'the mannequin';
  test(
    `on ${build}, poses keep their contacts, and stay out of the body and the floor`,
    isFile ? needsRigs : {},
    async () => {
      const scene = await open();
      const skin = await skinOf(scene);
      // A centimetre, were the figure as tall as the mannequin.
      const centimetre = (scene.worldPosition('head')[1] - scene.floor) / 156.5;
      const sample = somePresets(build.length).slice(ORIGINAL_PRESETS.length);
      for (const name of ['Stand', ...Object.keys(CONTACTS), ...sample]) {
        if (!isShaped && ORIGINAL_PRESETS.includes(name)) continue;
        scene.applyPreset(name);
        skin.pose();
        assertBelow(skin.underFloor(), 0.1 * centimetre, name);
        for (const part of ['leftForearm', 'rightForearm'])
          assertBelow(skin.depthOf(part), 2 * centimetre, `${name}: ${part}`);
        for (const [part, other] of (CONTACTS[name] ?? []).map((contact) => contact.split(' ')))
          assertBelow(
            other ? skin.gapBetween(part, other) : skin.heightOf(part),
            (other ? 4 : 3) * centimetre,
            `${name}: ${part} on ${other ?? 'the floor'}`,
          );
      }
    },
  );
}

test('a heavy man who leans forward keeps both feet in front of his seat', () => {
  const scene = limber.figure('man', { weight: 1 });
  for (const name of ['Thinker', 'Despair']) {
    scene.applyPreset(name);
    const seat = scene.worldPosition('hips');
    for (const side of SIDES) assert.ok(scene.worldPosition(`${side}Foot`)[2] > seat[2] + 0.15, `${name}, ${side}`);
  }
});

test('generated rigs of every kind take poses within their limits, with both ankles level where both feet are flat', async () => {
  for (let seed = 1; seed <= 4; seed++) {
    const scene = await limber.load(gltfOf(person(seed, seed === 1 ? PLAIN : {}).bones));
    for (const name of ['Warrior', 'Hand on hip', ...somePresets(seed).slice(ORIGINAL_PRESETS.length)]) {
      scene.applyPreset(name);
      assertWithinLimits(scene.joints, poseOf(scene), `${seed}, ${name}`);
      if (name !== 'Warrior' && name !== 'Hand on hip') continue;
      const [left, right, hips] = ['leftFoot', 'rightFoot', 'hips'].map((joint) => scene.worldPosition(joint));
      assertNear(left[1], right[1], 0.02 * distance(hips, left), `${seed}, ${name}`);
    }
  }
});

test('a pose is the same whatever came before it, whoever stands near, and however the figure is turned', () => {
  const [alone, crowded] = [limber.figure('mannequin'), limber.figure('mannequin')];
  crowded.add(limber.figure('mannequin'));
  crowded.moveFigure({ translation: [0.3, 0, 0.3] }, crowded.figures[1].firstJoint);
  const turned = limber.figure('mannequin');
  turned.moveFigure({ translation: [3, 0, -2], rotation: about([0, 1, 0], 130) });
  for (const name of ['Thinker', 'Crawl', 'Arms crossed']) {
    crowded.applyPreset('Handstand');
    const spans = [alone, crowded, turned].map((scene) => {
      scene.applyPreset(name);
      return ['head', 'leftHand', 'rightHand', 'rightFoot'].map((joint) =>
        distance(...[joint, 'leftFoot'].map((end) => scene.worldPosition(scene.findJoint(end, 0)))),
      );
    });
    for (const other of spans.slice(1)) assertNear(other, spans[0], 5e-3, name);
  }
});

test('the puppet’s feet both point the way that it faces, when it is in profile', () => {
  const scene = limber.figure('puppet');
  for (const name of ['Sit', 'Run', 'Lie', 'Walk', 'Stride']) {
    scene.applyPreset(name);
    for (const side of SIDES) {
      const ankle = scene.worldPosition(`${side}Foot`);
      const shin = subtract(ankle, scene.worldPosition(`${side}LowerLeg`));
      const foot = subtract(scene.worldPosition(`${side}Foot`, 'tail'), ankle);
      const forwards = Math.atan2(shin[0] * foot[1] - shin[1] * foot[0], shin[0] * foot[0] + shin[1] * foot[1]);
      assert.ok(forwards > 0.3 && forwards < 2, `${name}, ${side}: ${forwards}`);
    }
  }
  const toesIn = (name) => {
    scene.applyPreset(name);
    return SIDES.map((side) =>
      subtract(scene.worldPosition(`${side}Foot`, 'tail'), scene.worldPosition(`${side}Foot`)).slice(0, 2),
    );
  };
  assertNear(toesIn('Sit').flat(), [0.135, -0.06, 0.135, -0.06], 0.03, 'flat on the floor');
  assertNear(toesIn('Stand').flat(), [0.135, -0.06, -0.135, -0.06], 0.03, 'outwards again');
});
