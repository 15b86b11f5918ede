// Turns web/ and the wasm modules into the package in dist/, and the site in site/.
import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { projectRoot, say } from './shell.mjs';

export const ENTRY_POINTS = [
  { name: 'solver', source: 'web/solver.ts', target: 'solver_module', wasm: 'limber-solver.wasm' },
  { name: 'index', source: 'web/index.ts', target: 'main_module', wasm: 'limber.wasm', deferred: 'web/deferred-code' },
  {
    name: 'element',
    source: 'web/element/index.ts',
    target: 'viewer_module',
    wasm: 'limber-viewer.wasm',
    deferred: 'web/element/deferred-viewer-code',
  },
];

const ENCODERS = ['zip', 'gif', 'video'].map((name) => `${name}-encoder`);

/** Each is imported when a file first needs it. */
const CODECS = [...['draco', 'meshopt', 'fbx', 'zip'].map((name) => `${name}-decoder`), ...ENCODERS].map(
  (name) => `${name}.js`,
);

const PAGE_FILES = ['index.html', 'embed.html', 'page.css', 'icon.svg'];

/** What the detector needs of @mediapipe/pose. Every browser that runs Limber has SIMD. */
const DETECTOR_FILES = [
  'pose.js',
  'pose_landmark_full.tflite',
  'pose_solution_packed_assets.data',
  'pose_solution_packed_assets_loader.js',
  'pose_solution_simd_wasm_bin.js',
  'pose_solution_simd_wasm_bin.wasm',
  'pose_web.binarypb',
];

/** @type {(...parts: string[]) => string} */
export const inProject = (...parts) => join(projectRoot, ...parts);

/** @type {(source: string, name: string, options?: import('esbuild').BuildOptions) => Promise<unknown>} */
async function bundle(source, name, options = {}) {
  const esbuild = await import('esbuild'); // not there until the set-up has run
  // Node prints the line that an uncaught error comes from, so lines are kept short.
  const common = {
    bundle: true,
    target: 'es2022',
    minify: true,
    lineLimit: 400,
    sourcemap: true,
    external: ['./deferred-*.js', ...CODECS.map((file) => `./${file}`), '*.wasm.js'],
  };
  const outfile = inProject('dist', `${name}.js`);
  return esbuild.build({ entryPoints: [inProject(source)], outfile, format: 'esm', ...common, ...options });
}

/**
 * Imports an entry point from its file in dist/, instead of bundling it again.
 * @type {(name: string, path: string) => import('esbuild').Plugin}
 */
const beside = (name, path) => ({
  name,
  setup: (build) => build.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path, external: true })),
});

/** Of files in dist/. @type {(...files: string[]) => number} */
export const gzippedKilobytes = (...files) =>
  files.reduce((sum, file) => sum + gzipSync(readFileSync(inProject('dist', file))).length / 1000, 0);

/** @param {typeof ENTRY_POINTS} entries */
export async function bundlePackage(entries) {
  mkdirSync(inProject('dist'), { recursive: true });
  for (const { name, source, wasm, deferred } of entries) {
    await bundle(source, name);
    if (deferred)
      await bundle(`${deferred}.ts`, basename(deferred), { loader: { '.wasm': 'binary' }, sourcemap: false });
    copyFileSync(inProject('build/wasm', wasm), inProject('dist', wasm));
    writeFileSync(
      inProject('dist', `${wasm}.js`),
      `export default '${readFileSync(inProject('dist', wasm), 'base64')}';\n`,
    );
    say(`dist/${name}.js with its wasm: ${gzippedKilobytes(`${name}.js`, wasm).toFixed(1)} kB gzipped`);
  }
  // As a string, a user's bundler can drop the wasm from a program that never calls bindHumanoid().
  if (entries.some(({ name }) => name === 'index'))
    await bundle('web/three/index.ts', 'three', { loader: { '.wasm': 'base64' } });
  await bundle('web/cli/main.ts', 'cli', { platform: 'node', plugins: [beside('limber', './index.js')] });
  await bundle('web/api/draco-decoder.ts', 'draco-decoder', {
    loader: { '.wasm': 'binary' },
    // It is handed its wasm, so it has no use for Node's file system, which would trip users' bundlers.
    define: { 'globalThis.process': 'undefined', require: 'undefined' },
  });
  await bundle('web/api/meshopt-decoder.ts', 'meshopt-decoder');
  await bundle('web/api/fbx-decoder.ts', 'fbx-decoder', {
    loader: { '.wasm': 'binary' },
    // It is handed its wasm, which users' bundlers would otherwise look for beside it.
    define: { 'import.meta.url': 'undefined' },
    sourcemap: false,
  });
  await bundle('web/api/zip-decoder.ts', 'zip-decoder');
  for (const name of ENCODERS) await bundle(`web/element/${name}.ts`, name);
  const licenses = { inter: '@expo-google-fonts/inter/LICENSE_FONT', lucide: 'lucide-static/LICENSE' };
  for (const [name, file] of Object.entries(licenses))
    cpSync(inProject('node_modules', file), inProject('dist/licenses', `${name}.txt`));
}

/** The page is part of the package, so that Share's links open wherever element.js is served from. */
export async function bundlePage() {
  const plugins = [beside('limber/element', './element.js')];
  for (const name of ['page', 'embed']) await bundle(`web/page/${name}.ts`, name, { plugins });
  for (const file of PAGE_FILES) copyFileSync(inProject('web/page', file), inProject('dist', file));
  await bundle('web/detector/frame.ts', 'detector/frame', { format: 'iife' });
  copyFileSync(inProject('web/detector/index.html'), inProject('dist/detector/index.html'));

  const files = [
    ...PAGE_FILES,
    'page.js',
    'embed.js',
    'element.js',
    'limber-viewer.wasm',
    'deferred-viewer-code.js',
    ...CODECS,
  ];
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(inProject('dist', file)));
  const define = {
    FILES: JSON.stringify(files.map((file) => file.replace('index.html', './'))),
    CACHE_NAME: JSON.stringify(hash.digest('hex').slice(0, 16)),
  };
  await bundle('web/page/offline.ts', 'offline', { format: 'iife', define });
}

export async function assembleSite() {
  const site = inProject('site');
  rmSync(site, { recursive: true, force: true });
  cpSync(inProject('dist'), site, {
    recursive: true,
    filter: (path) => !/(types|\.wasm\.js|cli\.js(\.map)?)$/.test(path),
  });
  for (const file of ['LICENSE', 'NOTICES.md']) copyFileSync(inProject(file), join(site, file));
  for (const file of DETECTOR_FILES)
    copyFileSync(inProject('node_modules/@mediapipe/pose', file), join(site, 'detector', file));
  cpSync(inProject('web/examples'), join(site, 'examples'), { recursive: true });

  const esbuild = await import('esbuild');
  const contents = `export * from 'three';
    export * from 'three/addons/loaders/GLTFLoader.js';
    export { clone as cloneSkinned } from 'three/addons/utils/SkeletonUtils.js';`;
  const outfile = join(site, 'examples/three.js');
  await esbuild.build({
    stdin: { contents, resolveDir: projectRoot },
    outfile,
    bundle: true,
    format: 'esm',
    minify: true,
  });
  await esbuild.build({
    entryPoints: [inProject('web/examples/react.tsx')],
    outfile: join(site, 'examples/react.js'),
    bundle: true,
    format: 'esm',
    minify: true,
    // Strict mode does nothing in React's production build.
    define: { 'process.env.NODE_ENV': '"development"' },
    plugins: [beside('limber/element', '../element.js')],
  });
}

/** The declarations of the public entry points must not lead to the bindings', which are not shipped. */
export function pruneTypes() {
  const root = inProject('dist/types');
  const kept = new Set(['index', 'solver', 'element/index', 'three/index'].map((name) => join(root, `${name}.d.ts`)));
  for (const file of kept) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/['"](\.[^'"]*)\.js['"]/g))
      kept.add(join(file, '..', `${path}.d.ts`));
  }
  for (const name of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.d.ts') && !kept.has(join(root, name))) rmSync(join(root, name));
  }
}
