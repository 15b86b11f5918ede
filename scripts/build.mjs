// Builds the package into dist/ and the static site into site/.
//   node scripts/build.mjs [entry point...]      only these, and no site: quicker while working
import { existsSync, rmSync } from 'node:fs';
import { ENTRY_POINTS, assembleSite, bundlePackage, bundlePage, inProject, pruneTypes } from './bundle.mjs';
import { run, runAsScript, say } from './shell.mjs';
import { setUp } from './toolchain.mjs';

/** @typedef {import('./toolchain.mjs').Toolchain} Toolchain */

/** CMake's arguments for whatever is built with sanitizers. clang does that in half of g++'s time. */
export const SANITIZING_COMPILER = process.env.LIMBER_TEST_CXX
  ? [`-DCMAKE_CXX_COMPILER=${process.env.LIMBER_TEST_CXX}`]
  : [];

/**
 * @param {Toolchain} toolchain
 * @param {'wasm' | 'native'} platform native is built with sanitizers, for the tests
 * @param {string[]} targets none: only configure
 */
export async function compile({ env, wasmEnv, cmakeArgs, wasmLinkFlags }, platform, targets) {
  const folder = `build/${platform}`;
  const options = { env: platform === 'wasm' ? wasmEnv : env };
  if (!existsSync(inProject(folder, 'build.ninja'))) {
    const switches = ['CMAKE_EXPORT_COMPILE_COMMANDS', 'LIMBER_FILES', 'LIMBER_TESTS'].map((name) => `-D${name}=ON`);
    const common = ['-B', folder, '-G', 'Ninja', ...switches, ...cmakeArgs];
    const wasm = ['cmake', ...common, '-DCMAKE_BUILD_TYPE=Release', `-DCMAKE_EXE_LINKER_FLAGS=${wasmLinkFlags}`];
    if (process.env.LIMBER_QUICK) wasm.push('-DLIMBER_QUICK=ON');
    const native = [...common, '-DLIMBER_SANITIZE=ON', '-DCMAKE_CXX_FLAGS=-g1', ...SANITIZING_COMPILER];
    say(`configuring ${folder}`);
    await run(platform === 'wasm' ? 'emcmake' : 'cmake', platform === 'wasm' ? wasm : native, {
      ...options,
      output: 'capture',
    });
  }
  if (targets.length === 0) return;
  say(`compiling ${targets.join(', ')} in ${folder}`);
  if (platform === 'wasm') say("on a machine's first build, Emscripten also spends some minutes on its own libraries");
  await run('cmake', ['--build', folder, '--target', ...targets], options);
}

/**
 * @param {Toolchain} toolchain
 * @param {string[]} [only] names of entry points
 */
export async function build(toolchain, only = []) {
  const entries = ENTRY_POINTS.filter(({ name }) => only.length === 0 || only.includes(name));
  await compile(toolchain, 'wasm', [...entries.map(({ target }) => target), 'fbx_module']);

  say('bundling');
  if (only.length === 0) rmSync(inProject('dist'), { recursive: true, force: true });
  await bundlePackage(entries);
  if (only.length > 0) return;

  await run('tsc', ['--project', 'tsconfig.json'], { env: toolchain.env });
  pruneTypes();
  await bundlePage();
  await assembleSite();
  say('the package is in dist/, and the site in site/');
}

await runAsScript(import.meta.url, async () => build(await setUp(), process.argv.slice(2)));
