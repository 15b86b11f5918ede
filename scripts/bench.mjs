// Builds the package, then measures it against its goals, and prints one Markdown table.
//   node scripts/bench.mjs [any of BENCHMARKS...]
// Default: all.
import { TABLE_HEAD } from '../tests/bench/report.mjs';
import { build } from './build.mjs';
import { ScriptError, run, runAsScript } from './shell.mjs';
import { setUp } from './toolchain.mjs';

const BENCHMARKS = [
  'solving',
  'games',
  'drags',
  'crowd',
  'posture',
  'body',
  'landmarks',
  'photos',
  'scaling',
  'one-of-many',
  'files',
  'recognition',
  'bake',
  'retargeting',
  'binding',
  'viewer',
  'movies',
  'sizes',
];

await runAsScript(import.meta.url, async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : BENCHMARKS;
  const unknown = names.find((name) => !BENCHMARKS.includes(name));
  if (unknown) throw new ScriptError(`there is no benchmark "${unknown}"; choose from ${BENCHMARKS.join(', ')}`);
  await build(await setUp());
  console.log(TABLE_HEAD);
  for (const name of names) await run(process.execPath, [`tests/bench/${name}.mjs`], { output: 'result' });
});
