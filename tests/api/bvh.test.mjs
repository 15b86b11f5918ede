import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LEG_BVH, assertNotLoaded } from './file-support.mjs';
import { X, Y, Z, about, angleBetween, assertBelow, assertNear, limber, multiply, rotate, seeded } from './support.mjs';

async function played(file, frame = 1, options) {
  const scene = await limber.load(file, options);
  scene.activeClip = 0;
  scene.setFrame(frame);
  return scene;
}

const oneJoint = (channels, rows, offset = '0 0 0') =>
  `HIERARCHY\nROOT a\n{\nOFFSET ${offset}\nCHANNELS ${channels.length} ${channels.join(' ')}\n}\n` +
  `MOTION\nFrames: ${rows.length}\nFrame Time: 0.1\n${rows.map((row) => row.join(' ')).join('\n')}`;

const utf16 = (text) => Buffer.from(text, 'utf16le');
const WAYS_OF_SAVING = {
  'as it is': LEG_BVH,
  CRLF: LEG_BVH.replaceAll('\n', '\r\n'),
  'CR alone': LEG_BVH.replaceAll('\n', '\r'),
  'no last line break': LEG_BVH.trimEnd(),
  'blank lines and trailing spaces': `\n\n${LEG_BVH.replaceAll('\n', ' \t\n\n')}`,
  tabs: LEG_BVH.replace(/ (?!Kn)/g, '\t'),
  'lower case': LEG_BVH.replace(/[A-Z]{4,}|End Site|Frame|Time|[XYZ]/g, (word) => word.toLowerCase()),
  'upper case': LEG_BVH.replace(/rotation|position|End Site|Frames?|Time/g, (word) => word.toUpperCase()),
  'braces after names': LEG_BVH.replace(/\n *\{/g, ' {'),
  'spaces around colons': LEG_BVH.replaceAll(': ', ' :'),
  'decimal commas': LEG_BVH.replaceAll('.', ','),
  exponents: LEG_BVH.replace(/\d+\.\d+/g, (number) => Number(number).toExponential(3).toUpperCase()),
  'plus signs and bare points': LEG_BVH.replace(/ 0\./g, ' +.').replace(/90\.0/g, '90.'),
  'very long numbers': LEG_BVH.replace(/\d+\.\d+/g, (number) => number + '0'.repeat(400)),
  'wrapped frames': LEG_BVH.replace(/^([\d.]+ [\d.]+) /gm, '$1\n'),
  'a comment first': `# exported today\n${LEG_BVH}`,
  'a DOS end-of-file mark': `${LEG_BVH}\x1a`,
  'a byte order mark': `\ufeff${LEG_BVH}`,
  'UTF-16': utf16(`\ufeff${LEG_BVH}`),
  'UTF-16, big-endian, unmarked': utf16(LEG_BVH).swap16(),
  'UTF-32': Uint32Array.from(`\ufeff${LEG_BVH}`, (letter) => letter.codePointAt(0)),
  'Windows-1252': Buffer.from(LEG_BVH, 'latin1'),
  'an ArrayBuffer': new TextEncoder().encode(LEG_BVH).buffer,
};

test('however it is saved, a BVH file gives the same scene', async () => {
  for (const [way, file] of Object.entries(WAYS_OF_SAVING)) {
    const scene = await played(file);
    assert.deepEqual(
      [scene.joints.map(({ name }) => name), scene.warnings, scene.fps],
      [['Hips', 'Left Knée'], [], 25],
      way,
    );
    assertNear([...scene.worldPosition(1), ...scene.worldPosition(1, 'tail')], [6, 10, 0, 6, 10, -5], 1e-5, way);
  }
});

test('rotation channels turn in the order that they are listed', async () => {
  const random = seeded(1);
  for (const order of ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX', 'ZXZ', 'YX', 'Z']) {
    const angles = [...order].map(() => random.between(-2000, 2000).toFixed(2));
    const channels = [...order].map((axis) => `${axis}rotation`);
    const scene = await played(oneJoint(channels.toSpliced(1, 0, 'Yposition'), [angles.toSpliced(1, 0, 7)], '1 6 3'));
    const expected = multiply(...[...order].map((axis, k) => about({ X, Y, Z }[axis], angles[k])));
    assertBelow(angleBetween(scene.getLocal(0).rotation, expected), 1e-3, order);
    assertNear(scene.worldPosition(0), [1, 7, 3]);
  }
});

test('position channels replace or add, whichever keeps the bones their length, unless told', async () => {
  const heightOf = async (y, positionChannels) => {
    const file = oneJoint(['Xposition', 'Yposition', 'Zposition'], [[0, y, 0]], '0 10 0');
    return (await played(file, 0, { positionChannels })).worldPosition(0)[1];
  };
  assert.deepEqual(
    [await heightOf(9), await heightOf(1), await heightOf(9, 'add'), await heightOf(1, 'replace')],
    [9, 11, 19, 1],
  );
  await assertNotLoaded(LEG_BVH, 'invalid-argument', /positionChannels/, { positionChannels: 'both' });
});

test('the data decides how many frames there are, with a warning', async () => {
  for (const claimed of [0, 1, 3, 99999999999]) {
    const scene = await limber.load(LEG_BVH.replace('Frames: 2', `Frames: ${claimed}`));
    assert.equal(scene.clips[0].duration, 0.04);
    assert.deepEqual(scene.warnings, [`The header says ${claimed} frames, but the file has 2.`]);
  }
  const cut = await limber.load(LEG_BVH.slice(0, -12));
  assert.equal(cut.clips[0].duration, 0);
  assert.match(cut.warnings.join(), /cut short/);
  const still = await limber.load(LEG_BVH.split('MOTION')[0]);
  assert.deepEqual([still.clips, still.joints.length], [[], 2]);
});

test('a damaged file is refused, naming the line', async () => {
  const refused = (from, to, pattern) => assertNotLoaded(LEG_BVH.replace(from, to), 'invalid-file', pattern);
  await refused('1.5', 'NaN', /line 20: .*"NaN"/);
  await refused('1.5', '1e40', /line 20: .*"1e40"/);
  await refused('1.5', '1,234.5', /line 20: .*"1,234.5"/);
  await refused('-4.5', 'down', /line 8: .*OFFSET.*"down"/);
  await refused('3 Xrot', '3 Wrot', /line 9: .*"Wrotation"/);
  await refused('0.04\n0.0 ', '0.04\n', /line 19 has 8 numbers, but the joints have 9 channels/);
  await refused(/^(?=[\d.]+ )/gm, '0 ', /line 19 has 10 numbers/);
  await refused('0.04\n', '0.04\n0 ', /line 19 has 10 numbers/);
  await refused('}\nMOTION', 'MOTION', /line 15: .*"Hips".*"MOTION"/);
  await refused(/End Site[^]*/, '', /cut short/);
});

test('a chain may be 20,000 joints deep, and no file may have more than 65,535', async () => {
  const chain = (joints) =>
    `HIERARCHY\n${'JOINT j\n{\nOFFSET 0 1 0\nCHANNELS 1 Zrotation\n'.repeat(joints)}${'}\n'.repeat(joints)}`;
  const scene = await limber.load(`${chain(20_000)}MOTION\nFrames: 1\nFrame Time: 1\n${'0 '.repeat(20_000)}`);
  for (const format of ['bvh', 'glb', 'scene']) {
    const again = await limber.load(scene.export(format));
    assertNear(again.worldPosition(19_999), [0, 20_000, 0], 1e-5, format);
    again.dispose();
  }
  await assertNotLoaded(chain(65_536), 'too-large', /65535 joints/);
});

test('a skeleton is stood upright whichever axis is up, and its data is left alone', async () => {
  for (const turn of [about(X, 0), about(X, 90), about(X, -90), about(Z, 90), about(Y, 180), about(Z, 180)]) {
    const joint = (name, offset, ...children) =>
      `JOINT ${name}\n{\nOFFSET ${rotate(turn, offset).join(' ')}\n${children.join('')}}\n`;
    const leg = (side, x) => joint(`${side}UpLeg`, [x, 0, 0], joint(`${side}Foot`, [0, -90, 0]));
    const scene = await limber.load(
      `HIERARCHY\n${joint('Hips', [0, 0, 0], joint('Head', [0, 70, 0]), leg('Left', 9), leg('Right', -9))}`,
    );
    assertBelow(angleBetween(multiply(scene.upright, turn), about(X, 0)), 1e-3);
    assertNear(scene.worldPosition('Head'), rotate(turn, [0, 70, 0]));
  }
});
