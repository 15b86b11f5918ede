#!/usr/bin/env node
// The `limber` command.
import { readFileSync } from 'node:fs';
import { init } from 'limber';
import { messageOf } from '../api/error.js';
import { perform } from './commands.js';
import { HELP } from './help.js';
import { labelOf } from './inputs.js';
import { planJobs, writeOutput } from './outputs.js';
import { Report } from './report.js';
import { type Request, UsageError, parseCommandLine, presetNamed, requestIn } from './request.js';

const EXIT_CODES = { done: 0, failed: 1, usage: 2 };

function print(text: string): number {
  process.stdout.write(text);
  return EXIT_CODES.done;
}

function version(): string {
  const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

/** An input that fails does not stop the others. */
async function run(request: Request): Promise<number> {
  const limber = await init();
  if (request.command === 'presets') return print(`${limber.presets.body.join('\n')}\n`);
  if (request.preset) request.preset = presetNamed(request.preset, limber.presets.body);
  const jobs = planJobs(request);
  const report = new Report(request.quiet);
  let failures = 0;
  for (const [index, job] of jobs.entries()) {
    try {
      writeOutput(job.path, await perform({ limber, request, report }, job));
      report.done(`[${index + 1}/${jobs.length}] ${job.inputs.map(labelOf).join(', ')} -> ${job.path}`);
    } catch (error) {
      failures++;
      report.problem(`error: ${messageOf(error)}`);
      if (job.inputs.length > 1) report.problem(`${job.path} was not written, as it would lack that input.`);
    }
  }
  if (failures > 0 && jobs.length > 1) report.problem(`${failures} of ${jobs.length} inputs failed.`);
  return failures > 0 ? EXIT_CODES.failed : EXIT_CODES.done;
}

async function main(): Promise<number> {
  try {
    const line = parseCommandLine(process.argv.slice(2));
    if (line.values.help) return print(HELP);
    if (line.values.version) return print(`${version()}\n`);
    return await run(requestIn(line));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const report = new Report();
    report.problem(`error: ${error.message}`);
    report.problem('"limber --help" lists the commands and their options.');
    return EXIT_CODES.usage;
  }
}

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
process.exitCode = await main();
