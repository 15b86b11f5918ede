// Random calls on the shipped wasm, with good arguments and bad.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LimberError, init } from 'limber';
import { SOLVERS, chainOf, limber, seeded } from './support.mjs';

const JUNK = [
  undefined,
  null,
  NaN,
  Infinity,
  -1,
  1e30,
  2 ** 31,
  0.5,
  '',
  'nobody',
  '%s%n',
  [],
  [NaN, 0, 0],
  [1e38, 0, 0],
  [0, 0, 0, 0],
  {},
  true,
  Symbol('junk'),
  7n,
  () => {},
];

function callsFor(random, pool) {
  const { pick, between } = random;
  /** Mostly the value; sometimes junk in its place, or in that of one of its parts. */
  const maybe = (value) => {
    if (between(0, 1) < 0.04) return pick(JUNK);
    if (Array.isArray(value)) return between(0, 1) < 0.3 ? value.map(maybe) : value;
    return value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, maybe(part)]))
      : value;
  };
  const joint = () => Math.floor(between(0, 6));
  const point = () => random.direction().map((v) => v * between(0, 4));
  const handle = () => Math.floor(between(0, 4));
  const frame = () => Math.floor(between(0, 12));
  const channels = () =>
    pick([
      { target: point() },
      { pole: point() },
      { twist: between(-400, 400) },
      { ikWeight: between(0, 1) },
      { orientation: random.rotation() },
      { curve: [point(), point()] },
    ]);
  const limits = () => pick([undefined, { min: [0, 0, -90], max: [0, 0, 20] }, { swing: 40, twist: [-10, 30] }]);
  const methods = {
    setLocal: () => [joint(), pick([{ rotation: random.rotation() }, { translation: point() }, { scale: point() }])],
    setRotations: (size) => [Array.from({ length: size }, () => random.rotation()).flat()],
    setPoseData: () => [
      JSON.stringify({ joints: [{ joint: joint(), rotation: point() }] }).slice(0, pick([999, 999, 20])),
    ],
    updateJoint: () => [joint(), { name: pick(['a', 'b\n', '']), limits: limits(), stiffness: [between(0, 1), 0, 0] }],
    reach: () => [
      joint(),
      point(),
      pick([{}, { root: joint() }, { chainLength: 2, point: 'head' }, { pins: [joint()] }]),
    ],
    addHandle: () => [{ solver: pick([...SOLVERS, 'aim']), root: pick([0, joint()]), end: joint(), ...channels() }],
    updateHandle: () => [
      handle(),
      pick([channels(), { enabled: pick([true, false]) }, { end: joint() }, { solver: pick([...SOLVERS, 'aim']) }]),
    ],
    removeHandle: () => [handle()],
    getHandle: () => [handle()],
    setTarget: () => [handle(), point()],
    keyPose: () => [frame(), { interpolation: pick(['step', 'smooth']) }],
    keyHandle: () => [handle(), frame(), channels()],
    deleteKeys: () => [[frame(), frame()]],
    moveKeys: () => [[0, frame()], frame() - 3],
    setFrame: () => [between(0, 12)],
    mirror: () => [pick(['flip', 'leftToRight'])],
    export: () => [pick(['glb', 'bvh', 'scene'])],
    distanceField: () => [point(), { radius: between(0, 1) }],
    worldPosition: () => [joint(), 'tail'],
    worldMatrices: () => [pick([undefined, new Float32Array(3)])],
    addProp: () => [pick(limber.props), { translation: point() }],
    moveProp: () => [handle(), pick([{ rotation: random.rotation() }, { translation: point() }, { scale: point() }])],
    hold: () => [handle(), joint()],
    release: () => [handle(), pick([undefined, joint()])],
    keyProp: () => [handle(), frame()],
    removeProp: () => [handle()],
    add: (size) => [size < 20 ? pick(pool) : undefined],
    ...Object.fromEntries(
      ['solve', 'applyPose', 'assumeRestPose', 'setRestPose', 'toLink', 'getPoseData'].map((name) => [name, () => []]),
    ),
  };
  const properties = {
    pins: () => [joint(), joint()],
    fps: () => between(1, 60),
    activeClip: () => pick([-1, 0, 1]),
    dimensions: () => pick(['2D', '3D']),
    limitsEnabled: () => pick([true, false]),
    camera: () => ({ position: point(), target: point(), focalLength: 50 }),
  };
  return (size) => {
    const name = pick([...Object.keys(methods), ...Object.keys(properties)]);
    if (name in properties) return [name, (scene) => (scene[name] = maybe(properties[name]()))];
    return [name, (scene) => scene[name](...methods[name](size).map(maybe))];
  };
}

const stateOf = (scene) => Buffer.from(scene.export('scene'));
const assertOurs = (error, where) => assert.ok(error instanceof LimberError, `${where}: ${error?.stack}`);

for (let seed = 0; seed < Number(process.env.SEEDS ?? 6); seed++) {
  test(`seed ${seed}: each call succeeds, or throws a LimberError and changes nothing`, async () => {
    const core = await init();
    const random = seeded(seed);
    const fresh = () => core.createScene({ joints: chainOf([1, 1, 1, 0.5, 1]) });
    const pool = [fresh(), fresh(), fresh()];
    const nextCall = callsFor(random, pool);
    const bakes = [];
    for (let step = 0; step < 600; step++) {
      const slot = step % pool.length;
      const scene = pool[slot];
      const [name, call] = nextCall(scene.joints.length);
      const before = stateOf(scene);
      try {
        const outcome = call(scene);
        if (name === 'addProp') await outcome;
      } catch (error) {
        assertOurs(error, `step ${step}, ${name}`);
        assert.ok(
          stateOf(scene).equals(before),
          `step ${step}: ${name} threw "${error.message}", but changed the scene`,
        );
      }
      assert.ok(scene.getRotations().every(Number.isFinite), `step ${step}, ${name}`);

      const chance = random.between(0, 1);
      if (chance < 0.03) {
        // Calls are made from inside the bake, and the loop goes on while it runs.
        const redraw = () =>
          assert.doesNotThrow(() => {
            try {
              const outcome = nextCall(6)[1](scene);
              if (outcome instanceof Promise) bakes.push(outcome.catch((error) => assertOurs(error, 'in a bake')));
            } catch (error) {
              assertOurs(error, 'in a bake');
            }
          });
        bakes.push(
          scene
            .bakeKeyframes({ frameRange: [0, 6], simplify: {}, redraw })
            .catch((error) => assertOurs(error, 'a bake')),
        );
      } else if (chance < 0.06) {
        await new Promise(setImmediate);
      } else if (chance < 0.07) {
        scene.distanceField(new Float32Array(3 * 500 * step)); // grows the memory
      } else if (chance < 0.09) {
        const saved = stateOf(scene);
        pool[slot] = await core.load(saved);
        assert.ok(stateOf(pool[slot]).equals(saved), `step ${step}: saving and loading changed the scene`);
        core.fromLink(scene.toLink()).dispose();
        scene.dispose();
        await assert.rejects(async () => call(scene), LimberError);
      }
    }
    await Promise.all(bakes);
    assert.ok(fresh().reach(5, [1, 2, 0]).reached);
  });
}

test('running out of memory is too-large, and the module lives on', async () => {
  const core = await init();
  const hoard = [];
  const seed = core.createScene({ joints: chainOf(Array(60_000).fill(1)) });
  assert.throws(
    () => {
      for (;;) {
        hoard.push(core.createScene({ joints: chainOf([]) }));
        hoard.at(-1).add(seed);
      }
    },
    (error) => error instanceof LimberError && error.code === 'too-large',
  );
  for (const scene of hoard) scene.dispose();
  assert.ok(core.figure('mannequin').reach('leftHand', [0.35, 1.7, 0.3]).reached);
});

test('names stay plain text in every export', async () => {
  const names = ['<img src=x onerror=alert(1)>', '%s%n', 'a##b', 'two\nlines', '"}]', 'MOTION {'];
  const scene = limber.createScene({
    joints: chainOf([1, 1, 1, 1, 1]).map((joint, j) => ({ ...joint, name: names[j] })),
  });
  const namesIn = ({ joints }) => joints.map(({ name }) => name);
  for (const format of ['glb', 'scene']) assert.deepEqual(namesIn(await limber.load(scene.export(format))), names);
  assert.deepEqual(namesIn(limber.fromLink(scene.toLink())), names);
  assert.equal((await limber.load(scene.export('bvh'))).joints.length, names.length);
});

test('pose data with any part changed is applied, or is refused and changes nothing', () => {
  const random = seeded(11);
  const below = (size) => Math.floor(random.between(0, size));
  const scene = limber.figure('tentacle');
  const entries = [
    { joint: scene.joints[2].name, rotation: [1, 2, 3], scale: [1, 2] },
    { joint: 3, rotation: 4, position: [0, 1, 0] },
  ];
  const tokens = JSON.stringify({ joints: entries }).match(/"[^"]*"|\d+|./g);
  const odd = [
    '1e999',
    '-1',
    '3e38',
    '0.5',
    'null',
    'true',
    '[]',
    '{}',
    '""',
    '"__proto__"',
    '{"length":2e9}',
    '{"length":-1}',
  ];
  const outcomes = new Set();
  for (let trial = 0; trial < 20_000; trial++) {
    const changed = [...tokens];
    for (let edits = 1 + below(2); edits > 0; edits--) {
      const from = [odd, tokens][below(2)];
      changed.splice(below(changed.length), below(4) > 0 ? 1 : below(9), from[below(from.length)]);
    }
    const before = scene.getRotations();
    try {
      scene.setPoseData(changed.join(''));
      outcomes.add('applied');
    } catch (error) {
      if (!(error instanceof LimberError)) throw error;
      assert.deepEqual(scene.getRotations(), before);
      outcomes.add('refused');
    }
    assert.ok(scene.worldMatrices().every(Number.isFinite), changed.join(''));
  }
  assert.equal(outcomes.size, 2);
});
