// Finds a model's side files among those that came with it, in a folder or a zip.

/** Decoded, as a file's name is; then as written, for callers who keep files by their URIs. */
export function spellingsOf(uri: string): string[] {
  try {
    return [...new Set([decodeURIComponent(uri), uri])];
  } catch {
    return [uri];
  }
}

/** From the file's name up. */
function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.reverse();
}

const DRAWABLE = /\.(png|jpe?g|webp|avif)$/;
const NOT_DRAWABLE = /\.(tga|tiff?|bmp|dds|psd|exr)$/;
const stemOf = (name = ''): string => name.replace(DRAWABLE, '').replace(NOT_DRAWABLE, '');

/**
 * People gather files from their folders, so the one whose path ends most like the URI is taken. They also convert
 * textures, so skin.png or skin.tga.png will do for skin.tga.
 */
export function sideFileFinder<File>(files: [string, File][], modelPath: string): (uri: string) => File | undefined {
  const byStem = new Map<string, [steps: string[], file: File][]>();
  for (const [path, file] of files) {
    const steps = stepsOf(path);
    const stem = stemOf(steps[0]);
    if (!byStem.get(stem)?.push([steps, file])) byStem.set(stem, [[steps, file]]);
  }
  const find = (spelling: string): File | undefined => {
    const [name = '', ...folders] = stepsOf(`${modelPath}/../${spelling}`);
    const namesakes = byStem.get(stemOf(name)) ?? [];
    const exact = namesakes.filter(([steps]) => steps[0] === name);
    const converted = stemOf(name) === name ? [] : namesakes.filter(([steps]) => DRAWABLE.test(steps[0]));
    const choices = (NOT_DRAWABLE.test(name) ? [converted, exact] : [exact, converted]).find(({ length }) => length);
    const likeness = (steps: string[]): number => [...steps.slice(1), ''].findIndex((step, i) => step !== folders[i]);
    return choices?.reduce((a, b) => (likeness(b[0]) > likeness(a[0]) ? b : a))[1];
  };
  return (uri) => spellingsOf(uri).map(find).find(Boolean);
}
