// Reads the command line, and refuses a wrong one before any file is touched.
import { parseArgs } from 'node:util';
import { messageOf } from '../api/error.js';

export class UsageError extends Error {}

const OPTIONS = {
  out: { type: 'string', short: 'o' },
  to: { type: 'string' },
  clip: { type: 'string' },
  frame: { type: 'string' },
  root: { type: 'string' },
  onto: { type: 'string' },
  'in-place': { type: 'boolean' },
  'no-lock-feet': { type: 'boolean' },
  preset: { type: 'string' },
  link: { type: 'string' },
  range: { type: 'string' },
  simplify: { type: 'boolean' },
  size: { type: 'string' },
  quiet: { type: 'boolean', short: 'q' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

type Option = keyof typeof OPTIONS;

const FOR_FILES: Option[] = ['out', 'clip', 'root', 'quiet'];
const OPTIONS_OF = {
  convert: [...FOR_FILES, 'to', 'frame'],
  retarget: [...FOR_FILES, 'to', 'onto', 'in-place', 'no-lock-feet'],
  pose: [...FOR_FILES, 'to', 'frame', 'preset', 'link'],
  bake: [...FOR_FILES, 'to', 'range', 'simplify'],
  openpose: [...FOR_FILES, 'frame', 'size'],
  presets: [],
} satisfies Record<string, Option[]>;

export type Command = keyof typeof OPTIONS_OF;

export function parseCommandLine(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export type CommandLine = ReturnType<typeof parseCommandLine>;

export interface Request extends Omit<CommandLine['values'], 'frame' | 'range' | 'size'> {
  command: Command;
  inputs: string[];
  frame?: number;
  range?: [start: number, end: number];
  size: [width: number, height: number];
}

function numbersIn(option: Option, text: string, pattern: RegExp, example: string): [number, number] {
  const match = pattern.exec(text);
  if (!match) throw new UsageError(`--${option} takes a value such as ${example}, not "${text}"`);
  return [Number(match[1]), Number(match[2])];
}

const isCommand = (name: string): name is Command => Object.hasOwn(OPTIONS_OF, name);

export function requestIn({ values, positionals: [command = '', ...inputs] }: CommandLine): Request {
  if (!isCommand(command)) {
    const problem = command ? `there is no command "${command}"` : 'a command is needed';
    throw new UsageError(`${problem}; choose from ${Object.keys(OPTIONS_OF).join(', ')}`);
  }
  const stray = Object.keys(values).find((option) => !(OPTIONS_OF[command] as string[]).includes(option));
  if (stray) throw new UsageError(`${command} does not take --${stray}`);
  if (inputs.length === 0 && command !== 'presets') throw new UsageError(`${command} needs at least one input`);
  if (command === 'retarget' && !values.onto) throw new UsageError('retarget needs --onto, which names the figure');
  if (command === 'pose' && !values.preset === !values.link)
    throw new UsageError('pose needs one of --preset and --link');

  const { frame, range, size = '1024x1024' } = values;
  return {
    ...values,
    command,
    inputs,
    frame: frame === undefined ? frame : numbersIn('frame', frame, /^(\d+(?:\.\d+)?)$/, '12')[0],
    range: range === undefined ? range : numbersIn('range', range, /^(\d+):(\d+)$/, '0:48'),
    size: numbersIn('size', size, /^(\d+)[x×](\d+)$/i, '832x1216'),
  };
}

/** Capitals do not matter. */
export function presetNamed(name: string, presets: readonly string[]): string {
  const preset = presets.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!preset) throw new UsageError(`there is no preset "${name}"; choose from ${presets.join(', ')}`);
  return preset;
}
