// Where a model's bytes come from: the user's files, or a URL.
import { LimberError, messageOf } from '../api/error.js';
import { sideFileFinder, spellingsOf } from '../api/side-files.js';

export interface Reading {
  /** Aborts when nobody wants the result any more. */
  signal: AbortSignal;
  /** `total` is 0 where it is not known. It may throw, to stop a file that is too large. */
  onProgress(loaded: number, total: number): void;
}

export interface Source {
  name: string;
  /** For the user, once it is open. */
  remark?: string;
  /** Where others could fetch it from, for links to name. */
  url?: string;
  /** The user's files, if none is named as a model is: they may be what the open model lacks. */
  sideFiles?: FileAt[];
  read(reading: Reading): Promise<Uint8Array>;
  /** `uri` is as the model spells it. */
  readSideFile(uri: string, reading: Reading): Promise<Uint8Array>;
}

/** The name of bytes that came without one. */
export const UNNAMED = 'figure';

/** A file, or a pose link. */
export type Openable = Source | string;

/** Only by how it starts: a damaged link is still a link, and gets the core's reasons. */
export const isLink = (text: string): boolean => /^#|(#|%23)L[1-9]|^\W*L[1-9][0-9A-Za-z]{9}/.test(text);

export const openableAt = (url: string): Openable => (isLink(url) ? url : urlSource(url));

/** With the folders above it, as far as the user gave them. */
export type FileAt = [path: string, file: File];

const MODEL = /\.(limber|glb|vrma?|gltf|fbx|bvh)$/i;
const ZIP = /\.zip$/i;
const SIDE_FILE = /\.(bin|png|jpe?g|webp|avif|ktx2|tga|txt|md)$/i;

async function readAll(stream: ReadableStream<Uint8Array>, size: number, reading: Reading): Promise<Uint8Array> {
  const reader = stream.getReader();
  try {
    reading.onProgress(0, size);
    let bytes = new Uint8Array(size);
    let loaded = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      reading.signal.throwIfAborted();
      const start = loaded;
      loaded += next.value.length;
      reading.onProgress(loaded, loaded > size ? 0 : size); // a compressed response outgrows its stated length
      if (loaded > bytes.length) {
        const earlier = bytes;
        (bytes = new Uint8Array(2 * loaded)).set(earlier);
      }
      bytes.set(next.value, start);
    }
    return bytes.subarray(0, loaded);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Gives other failures than Limber's own a message that says what was being read. */
async function explained(what: string, read: () => Promise<Uint8Array>): Promise<Uint8Array> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof LimberError) throw cause;
    throw new LimberError('missing-resource', `could not ${what}: ${messageOf(cause)}`, { cause });
  }
}

const refuseEmptyFolder = (): Promise<never> =>
  Promise.reject(new LimberError('invalid-file', 'it is empty, so there is nothing to open'));

/** The model among some files, which supply its side files. */
export function filesSource(given: FileAt[]): Source {
  const depth = ([path]: FileAt): number => path.split('/').length;
  const files = given
    .filter(([path]) => given.length === 1 || !/(^|\/)\./.test(path))
    .sort((a, b) => depth(a) - depth(b) || a[0].localeCompare(b[0]));
  const models = files.filter(([path]) => MODEL.test(path));
  const chosen =
    models.at(0) ??
    files.find(([path]) => ZIP.test(path)) ??
    files.find(([path]) => !SIDE_FILE.test(path)) ??
    files.at(0);
  if (!chosen) return { name: 'The folder', read: refuseEmptyFolder, readSideFile: refuseEmptyFolder };
  const [modelPath, model] = chosen;
  const findSideFile = sideFileFinder(files, modelPath);

  const readFile = (file: File, reading: Reading): Promise<Uint8Array> =>
    explained(`read ${file.name}`, () => readAll(file.stream(), file.size, reading));
  return {
    name: model.name,
    remark: models.length > 1 ? `Opened ${model.name}, the first of ${models.length} models.` : undefined,
    sideFiles: models.length === 0 ? files : undefined,
    read: (reading) => readFile(model, reading),
    readSideFile(uri, reading) {
      const file = findSideFile(uri);
      if (!file) throw new Error('choose the model together with its other files, or drop their folder');
      return readFile(file, reading);
    },
  };
}

export function bytesSource(name: string, bytes: Uint8Array): Source {
  return {
    name,
    read: () => Promise.resolve(bytes),
    readSideFile: () => Promise.reject(new Error('only the model itself was given')),
  };
}

/** `limits` are for the model's own request. */
export function urlSource(url: string, limits?: RequestInit): Source {
  const { href } = Object.assign(document.createElement('a'), { href: url });
  let home = url;
  const download = (address: string, reading: Reading, options?: RequestInit): Promise<Uint8Array> =>
    explained(`fetch ${address}`, async () => {
      const response = await fetch(address, { ...options, signal: reading.signal }).catch((cause: unknown) => {
        throw new Error('its server cannot be reached, or does not let other sites read it (CORS)', { cause });
      });
      if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
      if (address === url) home = response.url;
      return readAll(response.body, Number(response.headers.get('content-length')) || 0, reading);
    });
  return {
    name: /^(data|blob):/.test(url) ? UNNAMED : spellingsOf(url.split(/[?#]/)[0].split('/').at(-1) || url)[0],
    url: /^https?:/.test(href) ? href : undefined,
    read: (reading) => download(url, reading, limits),
    readSideFile(uri, reading) {
      const { origin, href } = new URL(uri, home);
      if (origin === 'null' || origin !== new URL(home).origin)
        throw new Error("a model's files are fetched only from the model's own origin");
      // Nor may a redirect lead away. Only for the page's own origin can fetch tell one that stays from one that leaves.
      return download(href, reading, origin === location.origin ? { mode: 'same-origin' } : { redirect: 'error' });
    },
  };
}
