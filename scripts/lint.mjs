// Runs the formatters, the linters and the type check.
//   node scripts/lint.mjs [--fix] [--no-build]      --fix only formats; --no-build takes the last build as it is
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { build } from './build.mjs';
import { ScriptError, projectRoot, run, runAsScript, say } from './shell.mjs';
import { condaPrefix, setUp } from './toolchain.mjs';

/** @typedef {import('./toolchain.mjs').Toolchain} Toolchain */

/**
 * Checks each target's unity file as the wasm build compiles it, which covers the viewer and the bindings too.
 * @param {string} clangTools
 * @param {Toolchain} toolchain
 */
async function tidy(clangTools, { wasmEnv }) {
  /** @type {{file: string, output: string}[]} */
  const commands = JSON.parse(readFileSync(join(projectRoot, 'build/wasm/compile_commands.json'), 'utf8'));
  const units = commands.map(({ file }) => file).filter((file) => file.includes('/Unity/'));
  const queue = units.filter((file) => !file.includes('_hot.dir/'));
  const flags = await run('em++', ['--cflags'], { env: wasmEnv, output: 'capture' });
  const sysroot = /--sysroot=(\S+)/.exec(flags)?.[1];
  const extra = ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-DEMSCRIPTEN', '-DEIGEN_DONT_VECTORIZE']
    .concat('-DDOCTEST_COUNTER=__COUNTER__', '-Wno-c2y-extensions') // line numbers repeat in a unity file

    .concat(['c++/v1', 'compat'].map((folder) => `-isystem${sysroot}/include/${folder}`))
    .map((flag) => `--extra-arg=${flag}`);
  /** @type {string[]} */
  const failures = [];
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const args = [file, '-p', 'build/wasm', '--quiet', '--config-file=.clang-tidy', '--removed-arg=-msse2', ...extra];
      // Most of the time goes on Eigen's headers, so a folder's hot files are checked together with the rest.
      const hot = file.replace('.dir/Unity/', '_hot.dir/Unity/');
      if (units.includes(hot)) args.push(`--extra-arg=-include${hot}`);
      await run(join(clangTools, 'clang-tidy'), args, { output: 'capture' }).catch((error) =>
        failures.push(String(error)),
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures.length > 0) throw new ScriptError(failures.join('\n'));
}

await runAsScript(import.meta.url, async () => {
  const fixes = process.argv.includes('--fix');
  const toolchain = await setUp();
  const clangTools = join(await condaPrefix('clang-tools', ['clang-tools=22.1.0']), 'bin');
  const { env } = toolchain;

  say('clang-format and Prettier');
  const sources = ['*.cpp', '*.h', ':!tests/consumer/release_*']; // A program frozen at a release is never edited.
  const listed = await run('git', ['ls-files', '-co', '--exclude-standard', ...sources], { output: 'capture' });
  const mode = fixes ? ['-i'] : ['--dry-run', '--Werror'];
  await run(join(clangTools, 'clang-format'), [...mode, ...listed.trim().split('\n')]);
  await run('prettier', [fixes ? '--write' : '--check', '--log-level=warn', '**/*.{ts,tsx,mjs,js,html,css}'], { env });
  if (fixes) return;

  // The bindings' types come from the build, which runs tsc on web/.
  if (!process.argv.includes('--no-build')) await build(toolchain);
  say('tsc and ESLint');
  for (const project of ['scripts', 'web/cli']) await run('tsc', ['--project', project], { env });
  await run('eslint', ['--max-warnings=0', '.'], { env });
  say('clang-tidy');
  await tidy(clangTools, toolchain);
});
