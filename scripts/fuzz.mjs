// Builds the fuzzers under AddressSanitizer and UndefinedBehaviorSanitizer, and runs each for ten minutes.
//   node scripts/fuzz.mjs [link] [bvh] [scene] [gltf] [fbx] [pose]      default: all
// FUZZ_SECONDS sets another time. A finding is left in build/fuzz; once it is mended, it belongs in tests/fuzz/findings.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from './build.mjs';
import { ScriptError, findProgram, projectRoot, run, runAsScript, say } from './shell.mjs';
import { setUp } from './toolchain.mjs';

/** @type {Record<string, string>} */
const PROGRAMS = { link: 'link', bvh: 'file', scene: 'file', gltf: 'file', fbx: 'fbx', pose: 'pose_data' };

await runAsScript(import.meta.url, async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROGRAMS);
  const unknown = names.find((name) => !(name in PROGRAMS));
  if (unknown)
    throw new ScriptError(`there is no fuzzer "${unknown}"; choose from ${Object.keys(PROGRAMS).join(', ')}`);
  const clang = findProgram('clang++-19', 'clang++-16', 'clang++');
  if (!clang)
    throw new ScriptError('install clang 16 or later with libFuzzer: on Debian, clang-16 and libclang-rt-16-dev');

  const toolchain = await setUp();
  const { env } = toolchain;
  if (!existsSync(join(projectRoot, 'dist/index.js'))) await build(toolchain, ['index']);
  const switches = ['FILES', 'TESTS', 'SANITIZE', 'FUZZ'].map((name) => `-DLIMBER_${name}=ON`);
  const flags = [`-DCMAKE_CXX_COMPILER=${clang}`, '-DCMAKE_CXX_FLAGS=-O1 -g1', ...switches, ...toolchain.cmakeArgs];
  await run('cmake', ['-B', 'build/fuzz', '-G', 'Ninja', ...flags], { env, output: 'capture' });
  await run('cmake', ['--build', 'build/fuzz', '--target', ...names.map((name) => `fuzz_${PROGRAMS[name]}`)], { env });

  /** @type {{SEEDS: Record<string, (string | Uint8Array)[]>}} */
  const { SEEDS } = await import(pathToFileURL(join(projectRoot, 'tests/fuzz/seeds.mjs')).href);
  for (const name of names) {
    const corpus = join(projectRoot, 'build/fuzz/corpus', name);
    mkdirSync(corpus, { recursive: true });
    SEEDS[name].forEach((seed, i) => writeFileSync(join(corpus, `seed-${i}`), seed));
    say(`fuzzing ${name}`);
    const limits = [`-max_total_time=${process.env.FUZZ_SECONDS ?? 600}`, '-timeout=20', '-rss_limit_mb=3000'];
    await run(`build/fuzz/tests/fuzz/fuzz_${PROGRAMS[name]}`, [
      corpus,
      ...limits,
      `-artifact_prefix=build/fuzz/${name}-`,
    ]);
  }
});
