// The files that a scene came from, as its figures name them.
import type { MainModule, Scene as NativeScene } from '#wasm/limber-viewer.js';
import { spellingsOf } from '../api/load.js';

/** The core's kLocalFilePrefix. */
const LOCAL_FILE = 'local:/';

export const isFetchable = (url: string): boolean => /^https?:/.test(url) && URL.canParse(url);

/** Of a figure's model URL. Empty if it has none. */
export const fileNameIn = (url: string): string =>
  url.startsWith(LOCAL_FILE)
    ? url.slice(LOCAL_FILE.length)
    : spellingsOf(url.replace(/[?#].*/s, '').replace(/.*\//s, ''))[0];

/** What downloads of the scene are named after. It is part of the scene, so undo brings an earlier one back. */
export function nameOfScene(wasm: MainModule, scene: NativeScene): string | undefined {
  const origin = wasm.originOf(scene);
  return (origin.includes('/') ? fileNameIn(origin) : origin) || undefined;
}

/** For a sentence. A stranger's link may name any number of files, of any length. */
export function listNames(names: string[]): string {
  const distinct = [...new Set(names.filter(Boolean))];
  const shown = distinct.slice(0, 3).map((name) => `“${name.length > 80 ? `${name.slice(0, 79)}…` : name}”`);
  if (distinct.length > shown.length) shown.push(`${distinct.length - shown.length} more`);
  return new Intl.ListFormat('en-GB').format(shown);
}
