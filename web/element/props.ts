// Models that become props: those that the user adds as such, and those that have no skeleton.
import type { MainModule, Prop, Scene as NativeScene } from '#wasm/limber-viewer.js';
import { LimberError } from '../api/error.js';
import { loadProp } from '../api/load.js';
import { type Parser, sceneParser } from './files.js';
import type { Mount } from './mount.js';
import { listNames } from './scene-files.js';
import { type Source, UNNAMED } from './sources.js';

/** A model that has been read, and is not yet in the scene. */
export class LoadedProp {
  readonly #prop: Prop;
  readonly #warnings: string[];

  constructor(prop: Prop, warnings: string[]) {
    this.#prop = prop;
    this.#warnings = warnings;
  }

  /** As an undo step. */
  bringInto({ wasm, viewer }: Mount): void {
    wasm.bringInProp(viewer, this.#prop, this.#warnings);
  }

  delete(): void {
    this.#prop.delete();
  }
}

const fileNameOf = (uri: string): string => uri.replace(/.*[/\\]/s, '');
const withoutEnding = (name: string): string => name.replace(/\.\w+$/, '');

export function propParser(wasm: MainModule, source: Source): Parser<LoadedProp> {
  return async (bytes, readSideFile) => {
    // One texture may be looked for in several places, and under several endings.
    const asked = new Map<string, string>();
    const found = new Set<string>();
    const resolve = async (uri: string): Promise<Uint8Array> => {
      const stem = withoutEnding(fileNameOf(uri));
      if (!asked.has(stem)) asked.set(stem, fileNameOf(uri));
      const file = await readSideFile(uri);
      found.add(stem);
      return file;
    };
    const name = source.name === UNNAMED ? undefined : withoutEnding(source.name);
    const prop = await loadProp(wasm, bytes, { resolve, name }, (uri) => [uri]);
    const missing = listNames([...asked].flatMap(([stem, file]) => (found.has(stem) ? [] : file)));
    return new LoadedProp(prop, missing ? [`It lacks ${missing}. Add it again together with its textures.`] : []);
  };
}

const hasNoSkeleton = (error: unknown): boolean =>
  error instanceof LimberError && error.code === 'unsupported' && error.message.includes('model has no skeleton');

export function sceneOrPropParser(wasm: MainModule, source: Source): Parser<NativeScene | LoadedProp> {
  return (...file) =>
    sceneParser(
      wasm,
      source,
    )(...file).catch((error: unknown) => {
      if (!hasNoSkeleton(error)) throw error;
      return propParser(wasm, source)(...file);
    });
}
