// Running programs, and telling the user what is going on.
import { spawn } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('..', import.meta.url));

/** A failure whose message is all that the user needs to see. */
export class ScriptError extends Error {}

/**
 * Progress goes to stderr, which keeps the output of `npm pack --json` parseable.
 * @param {string} message
 */
export function say(message) {
  console.error(`limber: ${message}`);
}

/**
 * The first of these programs that is on the PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** @type {Set<import('node:child_process').ChildProcess>} */
const running = new Set();

/**
 * @param {string} program
 * @param {string[]} args
 * @param {{cwd?: string, env?: NodeJS.ProcessEnv, output?: 'progress' | 'result' | 'capture'}} [options]
 *   Captured output is returned, and shown only if the program fails.
 * @returns {Promise<string>}
 */
export function run(program, args, { cwd = projectRoot, env = {}, output = 'progress' } = {}) {
  const stdout = /** @type {const} */ ({ progress: 2, result: 1, capture: 'pipe' })[output];
  const stderr = output === 'capture' ? 'pipe' : 2;
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', stdout, stderr] });
  running.add(child);
  let captured = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (captured += String(chunk)));
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new ScriptError(`could not run ${program}: ${error.message}`)));
    child.on('close', (code) => {
      running.delete(child);
      if (code === 0) resolve(captured);
      else reject(new ScriptError(`${captured}${program} ${args.slice(0, 3).join(' ')} failed`));
    });
  });
}

/**
 * Runs `task` if `moduleUrl` is the script that Node was started with.
 * @param {string} moduleUrl
 * @param {() => Promise<unknown>} task
 */
export async function runAsScript(moduleUrl, task) {
  if (fileURLToPath(moduleUrl) !== process.argv[1]) return;
  // A script that fails or is stopped leaves no work going on behind it.
  process.on('exit', () => running.forEach((child) => child.kill()));
  process.on('SIGTERM', () => process.exit(1));
  try {
    await task();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    say(error.message);
    process.exit(1);
  }
}

/** @returns {string} */
export function findChromium() {
  // The headless shell opens a page in a third of the time.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const path = process.env.CHROME_PATH ?? findProgram(...names);
  if (!path) throw new ScriptError('install Chromium or Chrome, which the browser tests need, or set CHROME_PATH');
  return path;
}
