// Decides where each result goes, and writes it.
import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve, sep } from 'node:path';
import { labelOf, stemOf } from './inputs.js';
import { type Request, UsageError } from './request.js';

export const STANDARD_OUTPUT = '-';

const FORMATS = ['glb', 'bvh', 'limber', 'link'] as const;
export type Format = (typeof FORMATS)[number] | 'json';

/** One file to write. Only retarget makes one from several inputs. */
export interface Job {
  inputs: string[];
  path: string;
  format: Format;
}

const isFolder = (path: string): boolean =>
  path.endsWith('/') || path.endsWith(sep) || (existsSync(path) ? statSync(path).isDirectory() : !extname(path));

const canonical = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

function formatOf({ command, to }: Request, file?: string): Format {
  const extension = extname(file ?? '').slice(1);
  if (command === 'openpose') {
    if (/^(json)?$/i.test(extension)) return 'json';
    throw new UsageError(`openpose writes JSON, so its file cannot be a .${extension}`);
  }
  const name = (to ?? (extension || 'glb')).toLowerCase();
  const format = FORMATS.find((known) => known === name);
  if (!format) throw new UsageError(`"${name}" cannot be written; choose from ${FORMATS.join(', ')} with --to`);
  return format;
}

/** Refuses a plan in which one result would replace another, or an input. */
export function planJobs(request: Request): Job[] {
  const { command, inputs, onto, out = '.' } = request;
  const file = out === STANDARD_OUTPUT || !isFolder(out) ? out : undefined;
  const format = formatOf(request, file);
  if (file && inputs.length > 1 && (command !== 'retarget' || format === 'bvh'))
    throw new UsageError(`there are ${inputs.length} inputs, so --out must be a folder`);
  const jobs = file
    ? [{ inputs, path: file, format }]
    : inputs.map((input) => ({ inputs: [input], path: join(out, `${stemOf(input)}.${format}`), format }));

  const sources = new Set([...inputs, ...(onto ? [onto] : [])].map(canonical));
  const writers = new Map<string, string>();
  for (const job of jobs) {
    const path = canonical(job.path);
    const label = labelOf(job.inputs[0]);
    if (sources.has(path)) throw new UsageError(`${job.path} is an input; choose another place with --out`);
    if (writers.has(path)) throw new UsageError(`${writers.get(path)} and ${label} would both become ${job.path}`);
    writers.set(path, label);
  }
  return jobs;
}

/** A file is replaced whole, or not at all. */
export function writeOutput(path: string, contents: Uint8Array | string): void {
  if (path === STANDARD_OUTPUT) return void process.stdout.write(contents);
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  try {
    writeFileSync(partial, contents);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
