// The core reads files. This fetches what it asks for along the way: side files, and decoders.
import type { DracoRequest, Loader, MainModule, PositionChannels, Prop } from '#wasm/limber.js';
import * as read from './arguments.js';
import { loadDeferred } from './deferred.js';
import { LimberError, messageOf } from './error.js';
import type { LoadOptions } from './file-types.js';
import { nextTask } from './next-task.js';
import type { PropOptions } from './prop-types.js';
import { spellingsOf } from './side-files.js';
import type { Native } from './wasm.js';

export { spellingsOf };

/** `bytes` is valid only during the call. */
export type Supply = (array: number, bytes: Uint8Array) => void;
export type Decoder = (request: DracoRequest, supply: Supply) => void;

export function bytesIn(value: unknown, what: string): Uint8Array {
  if (typeof value === 'string') return new TextEncoder().encode(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // By its tag, as a buffer from another frame is no instance of this one's class.
  if (/ArrayBuffer]$/.test(Object.prototype.toString.call(value))) return new Uint8Array(value as ArrayBuffer);
  return read.refuse(what, 'a Uint8Array, an ArrayBuffer or a string', value);
}

/** Returns what `resolve` threw, if anything: a file that cannot be had is missing, and the core says if it matters. */
async function supplySideFiles(
  loader: Loader,
  resolve: (uri: string) => unknown,
  spell: typeof spellingsOf,
): Promise<unknown> {
  let cause: unknown;
  const find = async (uri: string): Promise<unknown> => {
    for (const spelling of spell(uri)) {
      try {
        const found = await resolve(spelling);
        if (found !== undefined && found !== null) return found;
      } catch (error) {
        if (error instanceof LimberError && error.code === 'too-large') throw error;
        cause ??= error;
      }
    }
  };
  const uris = loader.sideFiles();
  (await Promise.all(uris.map(find))).forEach((found, index) => {
    const bytes = read.optional(bytesIn, found, `what resolve gave for ${JSON.stringify(uris[index])}`);
    if (bytes) loader.supply(index, bytes);
  });
  return cause;
}

/** Explains the failure of a script that is imported on first use. */
const needed = <T>(name: string, loading: Promise<T>): Promise<T> =>
  loading.catch((cause: unknown) => {
    const file = `${name.toLowerCase()}-decoder.js`;
    const message = `the model needs the ${name} decoder, ${file}, which did not load: ${messageOf(cause)}`;
    throw new LimberError('missing-resource', message, { cause });
  });

// eslint-disable-next-line no-control-regex
const ZIP_START = /^PK(\x03\x04|\x05\x06)/;
const FBX_START = /^Kaydara FBX|^[ \t]*(; FBX|FBXHeaderExtension:)/m;

/** Without the zeros and marks of wide encodings. */
const startOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes.slice(0, 2048)).replace(/\0|\ufffd/g, '');

/** Each is imported, and started, when a file first needs it. */
const DECODERS = {
  Draco: () => import('./draco-decoder.js'),
  meshopt: () => import('./meshopt-decoder.js'),
};

async function decodeMeshes(loader: Loader): Promise<void> {
  const started: Partial<Record<keyof typeof DECODERS, Decoder>> = {};
  for (let mesh = 0, meshes = loader.dracoMeshCount(); mesh < meshes; mesh++) {
    const name = loader.dracoMesh(mesh).meshopt ? 'meshopt' : 'Draco';
    const starting = async (): Promise<Decoder> => (await DECODERS[name]()).startDecoder();
    const decode = (started[name] ??= await needed(name, starting()));
    decode(loader.dracoMesh(mesh), (array, bytes) => loader.supplyDraco(mesh, array, bytes));
  }
}

/** The bytes are copied before anything is awaited, as the caller may reuse its buffer at once. */
async function openFile(wasm: MainModule, bytes: Uint8Array): Promise<Loader> {
  const file = wasm.holdFile(bytes);
  try {
    await loadDeferred(wasm);
    return file.open();
  } finally {
    file.delete();
  }
}

interface Reading<Result> {
  resolve?: (uri: string) => unknown;
  spell: typeof spellingsOf;
  isProp?: boolean;
  finish: (loader: Loader, warnings: string[]) => Result;
}

/** Takes a file through all the loader's steps but the last. */
async function readFile<Result>(wasm: MainModule, file: Uint8Array, reading: Reading<Result>): Promise<Result> {
  const { spell, isProp, finish } = reading;
  let { resolve } = reading;
  let bytes = file;
  wasm.checkFileSize(bytes.length);
  const warnings: string[] = [];
  if (ZIP_START.test(startOf(bytes))) {
    bytes = bytes.slice(); // The caller may reuse its buffer as soon as this call returns.
    const { openZip } = await needed('zip', import('./zip-decoder.js'));
    const zip = openZip(bytes, warnings, (size) => wasm.checkFileSize(size));
    const beside = resolve;
    resolve = (uri): unknown => zip.sideFile(uri) ?? beside?.(uri);
    bytes = zip.bytes;
  }
  let spellings = spell;
  if (FBX_START.test(startOf(bytes))) {
    bytes = bytes.slice();
    const fbx = await needed('FBX', import('./fbx-decoder.js'));
    bytes = await fbx.fbxToGlb(bytes, warnings);
    spellings = (uri): string[] => fbx.placesOfTexture(uri).flatMap(spell);
  }
  const loader = await openFile(wasm, bytes);
  let cause: unknown;
  try {
    if (isProp) loader.expectProp();
    if (resolve) cause = await supplySideFiles(loader, resolve, spellings);
    await decodeMeshes(loader);
    // Dropped scenes are freed only between tasks, which a loop of loads would otherwise never reach.
    await nextTask();
    return finish(loader, warnings);
  } catch (error) {
    if (cause === undefined || !(error instanceof LimberError) || error.code !== 'missing-resource') throw error;
    throw new LimberError(error.code, `${error.message} (${messageOf(cause)})`, { cause });
  } finally {
    loader.delete();
  }
}

/** `limber.load()`, for any module that links the file bindings. The caller owns the result. */
export async function loadNative(
  wasm: MainModule,
  file: unknown,
  options?: LoadOptions,
  spell = spellingsOf,
): Promise<Native.Scene> {
  const given = read.options(options, 'options', ['resolve', 'positionChannels', 'url', 'standing']);
  const resolve = read.optional(read.callback, given.resolve, 'resolve');
  const readReading = read.oneOf<PositionChannels>(wasm.PositionChannels);
  const reading = readReading(given.positionChannels ?? 'auto', 'positionChannels');
  const url = read.optional(read.string, given.url instanceof URL ? given.url.href : given.url, 'url');
  const standing = read.optional(read.boolean, given.standing, 'standing') ?? false;
  const finish = (loader: Loader, warnings: string[]): Native.Scene => {
    const scene = loader.finish(reading, standing);
    for (const warning of warnings) wasm.addWarning(scene, warning);
    if (url) wasm.setModelUrl(scene, url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1')); // a password stays out of links
    return scene;
  };
  return readFile(wasm, bytesIn(file, 'file'), { resolve, spell, finish });
}

/** The same for a model that is to be a prop. */
export async function loadProp(
  wasm: MainModule,
  file: unknown,
  options?: PropOptions,
  spell = spellingsOf,
): Promise<Prop> {
  const given = read.options(options, 'options', ['name', 'resolve']);
  const resolve = read.optional(read.callback, given.resolve, 'resolve');
  const name = read.optional(read.string, given.name, 'name') ?? '';
  const finish = (loader: Loader): Prop => loader.finishProp(name);
  return readFile(wasm, bytesIn(file, 'source'), { resolve, spell, isProp: true, finish });
}

/** The caller owns the result. */
export function nativeFromLink(wasm: MainModule, link: unknown): Native.Scene {
  // Enough of it for the core to refuse as too large, without its memory growing to hold the rest.
  return wasm.fromLink(read.string(link instanceof URL ? link.href : link, 'link').slice(0, 2 ** 20));
}
