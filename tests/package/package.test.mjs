// Installs the package in a folder outside the checkout, and poses a rig with it in each place where it should run.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { publint } from 'publint';
import sirv from 'sirv';
import * as vite from 'vite';
import webpack from 'webpack';
import { projectRoot } from '../../scripts/shell.mjs';
import { armFbx } from '../api/fbx-files.mjs';
import { launchChromium } from '../browser/support.mjs';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'limber-')));
const installed = join(folder, 'node_modules/limber');
const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const typeCheck = (...args) => {
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  const { stdout, stderr } = spawnSync(join(projectRoot, 'node_modules/.bin/tsc'), [...flags, ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  return stdout + stderr;
};
let browser;
let installing;

/** It needs two of the scripts that load on first use. */
const ZIPPED_FBX = zipSync({ 'arm.fbx': armFbx().binary() });

const solving = (from) => `
  import { init } from '${from('limber')}';
  import { init as initSolver } from '${from('limber/solver')}';
  export async function solve() {
    const limber = await init();
    const scene = await limber.load(limber.figure('mannequin').export('glb'));
    if ((await limber.load(Uint8Array.of(${ZIPPED_FBX}))).joints.length !== 2) return false;
    const small = (await initSolver()).createScene({ joints: scene.joints });
    return [scene, small].every((one) => one.reach('leftHand', [0.35, 1.7, 0.3]).reached);
  }`;
const inPage = (from, solver) => `
  import '${from('limber/element')}';
  import { bindThree } from '${from('limber/three')}';
  import { solve } from './${solver}';
  const viewer = document.body.appendChild(document.createElement('limber-viewer'));
  window.outcome = Promise.all([solve(), viewer.ready]).then(([isSolved]) => isSolved && !!bindThree && viewer.scene.joints.length > 50);`;
const byName = (name) => name;
const byPath = (name) => `/node_modules/limber/dist/${name.split('/')[1] ?? 'index'}.js`;

before(async () => {
  write('package.json', '{"name": "host", "private": true, "type": "module"}');
  const pack = () => run('npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', folder], projectRoot);
  const source =
    process.env.LIMBER_INSTALL_FROM === 'git' ? `git+file://${projectRoot}` : `./${JSON.parse(pack())[0].filename}`;
  installing = spawnSync('npm', ['install', '--no-audit', '--no-fund', source], { cwd: folder, encoding: 'utf8' });
  assert.equal(installing.status, 0, installing.stderr);
  write('solve.js', solving(byName));
  write('main.js', inPage(byName, 'solve.js'));
  write('index.html', '<!doctype html><body><script type="module" src="/main.js"></script>');
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function outcomeAt(url) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url);
  await page.waitForFunction(() => window.outcome).catch((error) => errors.push(error.message));
  assert.deepEqual(errors, []);
  const outcome = await page.evaluate(() => window.outcome);
  await page.close();
  return outcome;
}

async function outcomeServing(root, path = '') {
  const server = createServer(sirv(root, { dev: true }));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return outcomeAt(`http://127.0.0.1:${server.address().port}/${path}`).finally(() => server.close());
}

test('publint has nothing to say', async () => {
  assert.deepEqual((await publint({ pkgDir: installed, pack: false })).messages, []);
});

test('it installs with no warning of scripts, and has the pages that its README links to', () => {
  assert.doesNotMatch(installing.stdout + installing.stderr, /warn.*script/i);
  const pages = [...readFileSync(join(installed, 'README.md'), 'utf8').matchAll(/\]\((docs\/[^)#]+)/g)];
  assert.ok(pages.length > 10);
  for (const [, page] of pages) assert.ok(existsSync(join(installed, page)), page);
});

test('each entry point is within its budget', () => {
  const budgets = [
    [170_000, 'solver.js', 'limber-solver.wasm'],
    [450_000, 'index.js', 'limber.wasm'],
    [900_000, 'index.html', 'page.css', 'page.js', 'element.js', 'limber-viewer.wasm'],
  ];
  for (const [most, ...files] of budgets) {
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(installed, 'dist', file))).length, 0);
    assert.ok(bytes <= most, `${files.join(', ')}: ${bytes} bytes`);
  }
});

test('Node, and one of its workers, pose a rig; every entry point can be imported with no DOM', () => {
  write(
    'in-node.js',
    `import { Worker, isMainThread } from 'node:worker_threads';
     import 'limber/element';
     import 'limber/three';
     import { solve } from './solve.js';
     console.log(await solve());
     if (isMainThread) new Worker(new URL(import.meta.url));`,
  );
  assert.equal(run(process.execPath, ['in-node.js']), 'true\ntrue\n');
});

test('npx runs the command', () => {
  assert.match(
    run('npx', ['--no', 'limber', 'pose', 'mannequin', '--preset', 'run', '--to', 'bvh', '-o', '-']),
    /^HIERARCHY/,
  );
});

test('the types stand on their own, under strict settings', () => {
  write(
    'typed.ts',
    `import { init, LimberError, type Scene } from 'limber';
     import { init as initSolver } from 'limber/solver';
     import { bindThree } from 'limber/three';
     import 'limber/element';
     const scene: Scene = (await init()).figure('puppet');
     bindThree(await initSolver(), {}).scene.solve();
     document.createElement('limber-viewer').pose = scene.toLink();
     // @ts-expect-error: the solver has no figures
     (await initSolver()).figure(LimberError);

     const viewer = document.createElement('limber-viewer');
     viewer.addEventListener('select', (event) => scene.getLocal(event.detail.joint));
     viewer.addEventListener('error', ({ error }) => error.code === 'too-large');
     viewer.addEventListener('pointerdown', ({ clientX }) => clientX.toFixed());
     // @ts-expect-error: no tool has this name
     viewer.addEventListener('toolchange', ({ detail }) => detail.tool === 'lasso');
     viewer.selection = ['head', ...viewer.selection];
     const local = scene.getLocal(0);
     const [[x, y, z], [, , , w], [left]] = [local.translation, scene.joints[0].rotation, viewer.camera.position];
     const [depth] = scene.getHandle(0).target;
     local.translation = new Float32Array([x, y, z + w + left + depth]);
     new Blob([scene.export('glb')]);`,
  );
  assert.equal(typeCheck('typed.ts'), '');
});

test("with React's types, the element has its own in JSX", () => {
  mkdirSync(join(folder, 'node_modules/@types'));
  symlinkSync(join(projectRoot, 'node_modules/@types/react'), join(folder, 'node_modules/@types/react'));
  write(
    'typed.tsx',
    `import type { LimberViewer } from 'limber/element';
     import { useRef } from 'react';
     export const Good = () => (
       <limber-viewer ref={useRef<LimberViewer>(null)} key="a" style={{ height: 300 }} tool="pin" selection={['head']}
         onselect={({ detail, currentTarget }) => currentTarget.scene.getLocal(detail.joint)}>
         <button slot="toolbar" />
       </limber-viewer>
     );
     // @ts-expect-error: no tool has this name
     export const Bad = () => <limber-viewer tool="lasso" />;`,
  );
  assert.equal(typeCheck('typed.tsx', '--jsx', 'react-jsx'), '');
});

test('a plain page, and its worker', async () => {
  write('plain-solve.js', solving(byPath));
  write('worker.js', "import { solve } from './plain-solve.js'; postMessage(await solve());");
  const inWorker = "new Promise((done) => (new Worker('worker.js', { type: 'module' }).onmessage = done))";
  write(
    'plain.js',
    `${inPage(byPath, 'plain-solve.js')}; window.outcome = outcome.then(async (ok) => ok && (await ${inWorker}).data);`,
  );
  write('plain.html', '<!doctype html><body><script type="module" src="plain.js"></script>');
  assert.equal(await outcomeServing(folder, 'plain.html'), true);
});

test("Vite's dev server", async () => {
  const server = await vite.createServer({ root: folder, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  await server.listen();
  assert.equal(await outcomeAt(server.resolvedUrls.local[0]).finally(() => server.close()), true);
});

test("Vite's build", async () => {
  await vite.build({ root: folder, logLevel: 'error' });
  assert.equal(await outcomeServing(join(folder, 'dist')), true);
});

test('webpack', async () => {
  const output = { path: join(folder, 'packed') };
  const stats = await new Promise((resolve, reject) =>
    webpack({ context: folder, entry: './main.js', mode: 'production', output }, (error, result) =>
      error ? reject(error) : resolve(result),
    ),
  );
  assert.deepEqual(stats.toJson().errors, []);
  write('packed/index.html', '<!doctype html><body><script src="main.js"></script>');
  assert.equal(await outcomeServing(output.path), true);
});

test('the Node example moves a bone of a GLB', async () => {
  write('move-bone.mjs', readFileSync(join(projectRoot, 'web/examples/move-bone.mjs')));
  const limber = await (await import(join(installed, 'dist/index.js'))).init();
  write('in.glb', limber.figure('mannequin').export('glb'));
  assert.equal(
    run(process.execPath, ['move-bone.mjs', 'in.glb', 'leftLowerArm', '0.4', '1.6', '0.3', 'out.glb']),
    'reached\n',
  );
  const tail = (await limber.load(readFileSync(join(folder, 'out.glb')))).worldPosition('leftHand');
  assert.ok(Math.hypot(tail[0] - 0.4, tail[1] - 1.6, tail[2] - 0.3) < 1e-3);
});
