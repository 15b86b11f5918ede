// Sets up, builds and runs the tests.
//   node scripts/test.mjs [native] [wasm] [api] [limits] [browser] [package] [cmake] [firefox] [webkit] [git]
// Default: all but firefox and webkit, which need a display, and git, which builds everything a second time.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SANITIZING_COMPILER, build, compile } from './build.mjs';
import { ScriptError, findChromium, findProgram, projectRoot, run, runAsScript, say } from './shell.mjs';
import { setUp } from './toolchain.mjs';

/** @typedef {import('./toolchain.mjs').Toolchain} Toolchain */

/** @type {(folder: string, ...flags: string[]) => Promise<unknown>} */
function runNodeTests(folder, ...flags) {
  const files = readdirSync(join(projectRoot, folder)).filter((file) => file.endsWith('.test.mjs'));
  const args = ['--test', '--test-reporter=spec', ...flags, ...files.map((file) => join(folder, file))];
  return run(process.execPath, args, { output: 'result' });
}

const CONSUMERS = ['consumer', 'release_0_1'];

/** @param {Toolchain} toolchain */
async function testConsumer(toolchain) {
  const folder = mkdtempSync(join(tmpdir(), 'limber-'));
  /** @type {(...args: string[]) => Promise<string>} */
  const cmake = (...args) => run('cmake', args, { env: toolchain.env, output: 'capture' });
  await compile(toolchain, 'native', ['all']);
  await cmake('--install', 'build/native', '--prefix', join(folder, 'installed'));
  const routes = {
    installed: [
      `-Dlimber_ROOT=${join(folder, 'installed')}`,
      '-DCMAKE_CXX_FLAGS=-fsanitize=address,undefined',
      ...SANITIZING_COMPILER,
    ],
    fetched: [`-DLIMBER_SOURCE=${projectRoot}`],
  };
  for (const [name, args] of Object.entries(routes)) {
    const build = join(folder, `build-${name}`);
    await cmake('-S', 'tests/consumer', '-B', build, '-G', 'Ninja', ...toolchain.cmakeArgs, ...args);
    await cmake('--build', build, '--target', ...CONSUMERS);
    for (const program of CONSUMERS) await run(join(build, program), []);
    say(`${name}: passed`);
  }
  rmSync(folder, { recursive: true });
}

/** @type {Record<string, {title: string, start: (toolchain: Toolchain) => Promise<unknown>}>} */
const SUITES = {
  native: {
    title: 'unit tests, natively under AddressSanitizer and UndefinedBehaviorSanitizer',
    async start(toolchain) {
      await compile(toolchain, 'native', ['unit_tests']);
      await run('build/native/tests/unit/unit_tests', [], { output: 'result' });
    },
  },
  wasm: {
    title: 'unit tests, as wasm',
    async start(toolchain) {
      await compile(toolchain, 'wasm', ['unit_tests', 'print_sample_glb']);
      await run(process.execPath, ['build/wasm/tests/unit/unit_tests.cjs'], { output: 'result' });
      await runNodeTests('tests/unit/io');
    },
  },
  api: { title: 'API tests, in Node', start: () => runNodeTests('tests/api') },
  limits: { title: 'each limit, just under and far over', start: () => runNodeTests('tests/limits') },
  browser: { title: 'browser tests, in Chromium', start: () => runNodeTests('tests/browser', '--test-concurrency=1') },
  package: { title: 'the packed tarball, outside the checkout', start: () => runNodeTests('tests/package') },
  cmake: { title: 'a C++ program, by find_package and by FetchContent', start: testConsumer },
  firefox: { title: "the page's main path, in Firefox", start: () => runNodeTests('tests/firefox') },
  webkit: { title: "the page's main path, in WebKitGTK", start: () => runNodeTests('tests/webkit') },
  git: {
    title: 'the package, installed from git',
    start() {
      process.env.LIMBER_INSTALL_FROM = 'git';
      return runNodeTests('tests/package');
    },
  },
};

const ONLY_WHEN_NAMED = ['firefox', 'webkit', 'git'];
const NATIVE = ['native', 'cmake'];
const NEED_THE_BUILD = ['api', 'limits', 'browser', 'package', 'firefox', 'webkit'];

await runAsScript(import.meta.url, async () => {
  const names =
    process.argv.length > 2
      ? process.argv.slice(2)
      : Object.keys(SUITES).filter((name) => !ONLY_WHEN_NAMED.includes(name));
  const unknown = names.find((name) => !(name in SUITES));
  if (unknown) throw new ScriptError(`there is no suite "${unknown}"; choose from ${Object.keys(SUITES).join(', ')}`);
  if (names.includes('native') && !process.env.CXX && !findProgram('c++', 'g++', 'clang++')) {
    throw new ScriptError('install a C++20 compiler (g++ 12 or clang 16, or later), which the native tests need');
  }
  if (names.includes('browser')) findChromium();

  const toolchain = await setUp();
  const native = names.filter((name) => NATIVE.includes(name));
  const others = names.filter((name) => !NATIVE.includes(name));
  /** @type {(lane: string[]) => Promise<void>} */
  const runInTurn = async (lane) => {
    if (lane.some((name) => NEED_THE_BUILD.includes(name))) await build(toolchain);
    for (const name of lane) {
      say(SUITES[name].title);
      await SUITES[name].start(toolchain);
    }
  };
  if (native.length === 0 || others.length === 0) return runInTurn(names);
  // The others often leave a core idle, so the native suites go on beside them, at the lowest priority.
  const itself = [process.execPath, process.argv[1], ...native];
  await Promise.all([runInTurn(others), run('nice', ['-n', '19', ...itself], { output: 'result' })]);
});
