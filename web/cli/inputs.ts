// Opens what the command line names.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, parse, relative, resolve, sep } from 'node:path';
import type { FigureName, Limber, Scene } from 'limber';

const FIGURES: Record<FigureName, true> = {
  mannequin: true,
  woman: true,
  man: true,
  child: true,
  puppet: true,
  quadruped: true,
  tentacle: true,
};

const isFigure = (input: string): input is FigureName => Object.hasOwn(FIGURES, input) && !existsSync(input);

/** A link is a URL with a fragment, or the fragment alone. */
const isLink = (input: string): boolean => /^(\w+:\/\/[^#]*)?#/.test(input) && !existsSync(input);

/** What messages call an input. */
export const labelOf = (input: string): string => (isLink(input) ? 'link' : input);

/** What its output and its clip are named after. */
export const stemOf = (input: string): string => parse(labelOf(input)).name;

/** A model from a stranger must not be able to pack any file of this computer into the output. */
function readSideFile(path: string, root: string): Uint8Array | undefined {
  if (!existsSync(path)) return undefined;
  const fromRoot = relative(realpathSync(root), realpathSync(path));
  if (fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot))
    throw new Error(`it is outside ${root}; name a folder that holds both with --root`);
  return statSync(path).isFile() ? readFileSync(path) : undefined;
}

export async function openInput(limber: Limber, input: string, root?: string): Promise<Scene> {
  if (isFigure(input)) return limber.figure(input);
  if (isLink(input)) return limber.fromLink(input);
  if (!existsSync(input)) throw new Error('there is no such file');
  if (statSync(input).isDirectory()) throw new Error('this is a folder; name the files in it');
  const folder = dirname(input);
  return limber.load(readFileSync(input), {
    standing: true,
    resolve: (uri) => readSideFile(resolve(folder, uri), root ?? folder),
  });
}

/** The index of the clip with this name, or else of this number. */
export function clipIn(scene: Scene, clip: string): number {
  const names = scene.clips.map(({ name }) => name);
  if (names.includes(clip)) return names.indexOf(clip);
  if (/^\d+$/.test(clip) && Number(clip) < names.length) return Number(clip);
  const choice = names.length > 0 ? `its clips are "${names.join('", "')}"` : 'it has no clips';
  throw new Error(`it has no clip "${clip}"; ${choice}`);
}
