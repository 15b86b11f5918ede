// The `limber` command, run as a pipeline would run it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, test } from 'node:test';
import { projectRoot } from '../../scripts/shell.mjs';
import { positionsOf, splitGlb } from './file-support.mjs';
import { assertNear, limber } from './support.mjs';

let folder;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'limber-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const write = (name, bytes) => writeFileSync(join(folder, name), bytes);
const load = (name) => limber.load(readFileSync(join(folder, name)));

function command(code, ...args) {
  const result = spawnSync(process.execPath, [join(projectRoot, 'dist/cli.js'), ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  assert.equal(result.status, code, result.stderr);
  return result;
}

function posed(preset) {
  const scene = limber.figure('mannequin');
  scene.applyPreset(preset);
  return scene;
}

function waving() {
  const scene = limber.figure('mannequin');
  scene.keyPose(0);
  scene.reach('leftHand', [0.35, 1.7, 0.3]);
  scene.keyPose(10);
  return scene;
}

const assertSamePose = (a, b, tolerance = 1e-4) => assertNear(positionsOf(a).flat(), positionsOf(b).flat(), tolerance);

test('many files are converted, and one that fails does not stop the others', async () => {
  write('a walk.bvh', waving().export('bvh'));
  write('broken.glb', posed('Run').export('glb').subarray(0, 500));
  write('run.limber', posed('Run').export('scene'));
  const { stdout, stderr } = command(1, 'convert', 'a walk.bvh', 'broken.glb', 'gone.glb', 'run.limber', '-o', 'out');
  assert.equal(stdout, '');
  assert.match(
    stderr,
    /\[1\/4] a walk.bvh -> .*\nerror: broken.glb: .*\nerror: gone.glb: there is no such file\n\[4\/4]/,
  );
  assert.deepEqual(readdirSync(join(folder, 'out')), ['a walk.glb', 'run.glb']);
  assertSamePose(await load('out/run.glb'), posed('Run'));
});

test('a preset and a link pose a model, and a link is an input and an output', async () => {
  write('model.glb', limber.figure('mannequin').export('glb'));
  assert.equal(command(0, 'pose', 'mannequin', '--preset', 'run', '-o', 'run.glb', '-q').stderr, '');
  assertSamePose(await load('run.glb'), posed('Run'));
  const link = command(0, 'convert', 'run.glb', '--to', 'link', '-o', '-').stdout.trim();
  command(0, 'pose', 'model.glb', '--link', `https://example.com/${link}`, '-o', 'linked.limber');
  assertSamePose(await load('linked.limber'), posed('Run'), 5e-3);
  command(0, 'convert', link);
  assertSamePose(await load('link.glb'), posed('Run'), 5e-3);
});

test('retarget gathers the clips of many files in one', async () => {
  for (const name of ['wave', 'greet']) write(`${name}.bvh`, waving().export('bvh'));
  command(0, 'retarget', 'wave.bvh', 'greet.bvh', '--onto', 'mannequin', '-o', 'all.glb');
  const scene = await load('all.glb');
  assert.deepEqual(
    scene.clips.map(({ name }) => name),
    ['wave', 'greet'],
  );
  assertSamePose(scene, limber.figure('mannequin'));
  scene.activeClip = 1;
  scene.setFrame(scene.clips[1].duration * scene.fps);
  assertNear(scene.worldPosition('leftHand', 'tail'), [0.35, 1.7, 0.3], 0.03);
  assert.match(command(1, 'retarget', 'wave.bvh', '--onto', 'tentacle').stderr, /humanoid/);
});

test("bake turns a handle's motion into keys, which convert warns of leaving out", async () => {
  const scene = limber.figure('mannequin');
  const id = scene.addHandle({ solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand', target: [0.4, 1.2, 0.2] });
  scene.keyHandle(id, 0, { target: [0.4, 1.2, 0.2] });
  scene.keyHandle(id, 10, { target: [0.3, 1.6, 0.3] });
  write('reach.limber', scene.export('scene'));
  assert.match(command(0, 'convert', 'reach.limber', '-q').stderr, /^warning: reach.limber: .*baked/);
  command(0, 'bake', 'reach.limber', '--simplify');
  const baked = await load('reach.glb');
  baked.activeClip = 0;
  baked.fps = scene.fps;
  for (const one of [scene, baked]) one.setFrame(7);
  assertSamePose(baked, scene, 5e-3);
});

test('openpose writes the frame that is asked for', () => {
  const scene = waving();
  write('wave.limber', scene.export('scene'));
  scene.setFrame(4);
  const { stdout } = command(0, 'openpose', 'wave.limber', '--frame', '4', '--size', '832x1216', '-o', '-');
  assert.deepEqual(JSON.parse(stdout), scene.toOpenPose({ width: 832, height: 1216 }));
  assert.match(command(1, 'openpose', 'wave.limber', '--frame', '11').stderr, /the clip ends at frame 10/);
});

test('a wrong command line is explained, and nothing is written', () => {
  write('a.glb', 'kept');
  const wrong = [
    [[], /a command is needed/],
    [['convert', 'a.glb', '--colour'], /--colour/],
    [['convert', 'a.glb'], /a.glb is an input/],
    [['convert', 'x/b.bvh', 'y/b.fbx'], /would both become b.glb/],
    [['convert', 'a.glb', 'b.glb', '-o', 'c.glb'], /must be a folder/],
    [['convert', 'a.glb', '-o', 'a.fbx'], /"fbx" cannot be written/],
    [['bake', 'a.glb', '--preset', 'run'], /bake does not take --preset/],
    [['pose', 'mannequin', '--preset', 'fly'], /no preset "fly"/],
    [['openpose', 'a.glb', '-o', 'a.png'], /writes JSON/],
    [['openpose', 'a.glb', '--size', 'big'], /such as 832x1216/],
  ];
  for (const [args, message] of wrong) assert.match(command(2, ...args).stderr, message);
  assert.deepEqual(readdirSync(folder), ['a.glb']);
  assert.equal(readFileSync(join(folder, 'a.glb'), 'utf8'), 'kept');
  assert.match(command(0, '--help').stdout, /^Usage: limber/);
});

test("side files come only from the model's folder, and names in files cannot steer the terminal", () => {
  const scene = waving();
  scene.renameClip(0, 'wave\x1b[2J');
  const { json, binary } = splitGlb(scene.export('glb'));
  json.buffers[0].uri = '../shared%20data.bin';
  mkdirSync(join(folder, 'model'));
  write('model/figure.gltf', JSON.stringify(json));
  write('shared data.bin', binary);
  assert.match(command(1, 'convert', 'model/figure.gltf').stderr, /outside model.*--root/);
  command(0, 'convert', 'model/figure.gltf', '--root', '.');
  assert.match(command(1, 'convert', 'figure.glb', '--clip', 'walk', '--to', 'bvh').stderr, /"wave\ufffd\[2J"/);
});
