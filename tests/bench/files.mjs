// Times opening files beside three.js's loaders, and measures memory.
//   node tests/bench/files.mjs
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { init } from 'limber';
import { tubeFbx } from '../api/fbx-files.mjs';
import { heading, report, short } from './report.mjs';

const JOINTS = 60;
/** Half a minute at 120 frames a second. */
const USUAL_FRAMES = 3600;

/** Five limbs on a root, with four decimal places as most capture has. */
function motionCapture(frames) {
  const joint = (j) => `JOINT j${j}\n{\nOFFSET 0 5 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n`;
  const limb = (l) => {
    const joints = Array.from({ length: JOINTS / 5 }, (_, k) => joint((l * JOINTS) / 5 + k));
    return `${joints.join('')}End Site\n{\nOFFSET 0 5 0\n}\n${'}\n'.repeat(joints.length)}`;
  };
  const root = 'ROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n';
  const row = (_, frame) =>
    Array.from({ length: 6 + 3 * JOINTS }, (_, c) => (60 * Math.sin(c + frame / (20 + c))).toFixed(4)).join(' ');
  const motion = `MOTION\nFrames: ${frames}\nFrame Time: 0.008333\n${Array.from({ length: frames }, row).join('\n')}\n`;
  return Buffer.from(`HIERARCHY\n${root}${[0, 1, 2, 3, 4].map(limb).join('')}}\n${motion}`);
}

const REAL_FBX = fileURLToPath(new URL('../../../shared/rigs/fbx/', import.meta.url));

/** A character of about the size of one of Mixamo's, a long capture, and real files if they are there. */
function fbxFiles() {
  const character = tubeFbx({ bones: JOINTS, rings: 300, sides: 100, frames: 120 });
  const real = existsSync(REAL_FBX) ? readdirSync(REAL_FBX).filter((name) => name.endsWith('.fbx')) : [];
  return {
    'a character': character.binary(),
    'the same as text': Buffer.from(character.text()),
    'a capture': tubeFbx({ bones: JOINTS, rings: 0, frames: USUAL_FRAMES }).binary(),
    ...Object.fromEntries(real.map((name) => [name, readFileSync(join(REAL_FBX, name))])),
  };
}

/** Each starts from bytes, as a download gives them. */
const OPENERS = {
  async limber() {
    const limber = await init();
    return async (bytes) => (await limber.load(bytes)).dispose();
  },
  async bvh() {
    const { BVHLoader } = await import('three/addons/loaders/BVHLoader.js');
    return (bytes) => new BVHLoader().parse(new TextDecoder().decode(bytes));
  },
  async fbx() {
    const { FBXLoader } = await import('three/addons/loaders/FBXLoader.js');
    return (bytes) => new FBXLoader().parse(bytes.buffer, '');
  },
  async glb() {
    const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
    return (bytes) => new GLTFLoader().parseAsync(bytes.buffer, '');
  },
};

/** The best of a few runs, and how far the first raised the process's peak memory. */
async function measure(opener, path) {
  const open = await OPENERS[opener]();
  const bytes = readFileSync(path);
  const before = process.memoryUsage.rss();
  const runs = [];
  let peak;
  while (runs.length < 5) {
    const start = performance.now();
    await open(bytes);
    runs.push(performance.now() - start);
    peak ??= 1024 * process.resourceUsage().maxRSS - before;
  }
  return { milliseconds: Math.min(...runs), first: runs[0], peak };
}

async function compare() {
  const folder = mkdtempSync(join(tmpdir(), 'limber-bench-'));
  const limber = await init();
  // Each in a process of its own, or one's memory would hide another's.
  const apart = (...args) => JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...args]));
  heading('Opening files, beside three.js');
  try {
    for (const frames of [USUAL_FRAMES, 10 * USUAL_FRAMES]) {
      const bvh = motionCapture(frames);
      const scene = await limber.load(bvh);
      for (const [format, bytes] of Object.entries({ bvh, glb: scene.export('glb') })) {
        const path = join(folder, format);
        writeFileSync(path, bytes);
        const [ours, theirs] = [apart('limber', path), apart(format, path)];
        const name = `${format.toUpperCase()} of ${short(bytes.length / 1e6)} MB`;
        const times = `limber ${short(ours.milliseconds)} ms; three.js ${short(theirs.milliseconds)} ms`;
        const isBvh = format === 'bvh';
        report(name, theirs.milliseconds / ours.milliseconds, 'x', isBvh ? { least: 5 } : {}, times);
        const peer = `three.js ${short(theirs.peak / bytes.length)}x`;
        report(`${name}: peak memory, to the file`, ours.peak / bytes.length, 'x', isBvh ? { most: 4 } : {}, peer);
      }
      scene.dispose();
    }
    for (const [what, bytes] of Object.entries(fbxFiles())) {
      const path = join(folder, 'fbx');
      writeFileSync(path, bytes);
      const [ours, theirs] = [apart('limber', path), apart('fbx', path)];
      const times = ({ milliseconds, first }) => `${short(milliseconds)} ms, and ${short(first)} the first time`;
      const name = `FBX of ${short(bytes.length / 1e6)} MB: ${what}`;
      report(
        name,
        theirs.milliseconds / ours.milliseconds,
        'x',
        { least: 1 },
        `limber ${times(ours)}; three.js ${times(theirs)}`,
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv.length > 2) console.log(JSON.stringify(await measure(process.argv[2], process.argv[3])));
else await compare();
