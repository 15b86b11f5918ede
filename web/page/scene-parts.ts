// A saved scene as a small head and large parts that go by their hashes, and the way from each form to the other.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { nextTask } from '../api/next-task.js';
import type { SplitScene } from '../element/work.js';

const BUFFERS_START = ',"buffers":[';
const URI_START = '{"uri":"data:application/octet-stream;base64,';
/** Base64 is decoded this much at a time, so that the page stays usable. It is a multiple of 4. */
const SLICE_BYTES = 2 ** 19;

const hashes = new WeakMap<Uint8Array, string>();
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** SHA-256, worked out once for each array. The browser's own is missing without HTTPS, and cannot answer at once. */
export function hashOf(part: Uint8Array): string {
  const hash = hashes.get(part) ?? bytesToHex(sha256(part));
  hashes.set(part, hash);
  return hash;
}

export const partsOf = ({ clips, buffers }: SplitScene): Uint8Array[] => [...clips, ...buffers];

/** For a scene that came from no named file, after its first figure. */
export function nameOf(head: string): string {
  const { figures } = JSON.parse(head) as { figures: { builtIn?: string; modelUrl?: string; model?: number }[] };
  const [{ builtIn, modelUrl, model }] = figures;
  const file = modelUrl?.split(/[?#]/)[0].split('/').at(-1);
  return builtIn ? capitalised(builtIn) : stemOf(file ?? '') || (model === undefined ? 'Skeleton' : 'Model');
}

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
export const stemOf = (fileName: string): string => fileName.replace(/\.\w+$/, '');

const base64Of = (bytes: Uint8Array): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve((reader.result as string).split(',')[1] ?? '');
    reader.onerror = (): void => reject(reader.error ?? new Error('the scene could not be read'));
    reader.readAsDataURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  });

/** The `.limber` file. */
export async function joinScene({ head, clips, buffers }: SplitScene): Promise<Uint8Array> {
  const pieces = [head.slice(0, -1)];
  if (clips.length > 0) pieces.push(`,"clips":[${clips.map(textOf).join()}]`);
  pieces.push(BUFFERS_START);
  for (const [index, base64] of (await Promise.all(buffers.map(base64Of))).entries())
    pieces.push(index > 0 ? ',' : '', URI_START, base64, '"}');
  return new Uint8Array(await new Blob([...pieces, ']}\n']).arrayBuffer());
}

async function decodePart(base64: Uint8Array): Promise<Uint8Array> {
  const padding = textOf(base64.subarray(-2)).replace(/[^=]/g, '').length;
  const part = new Uint8Array((base64.length / 4) * 3 - padding);
  const hash = sha256.create();
  for (let read = 0, written = 0; read < base64.length; read += SLICE_BYTES) {
    const letters = atob(textOf(base64.subarray(read, read + SLICE_BYTES)));
    for (let i = 0; i < letters.length; i++) part[written + i] = letters.charCodeAt(i);
    hash.update(part.subarray(written, (written += letters.length)));
    await nextTask();
  }
  hashes.set(part, bytesToHex(hash.digest()));
  return part;
}

/**
 * Takes the buffers out of a file that Limber wrote, and throws for any other. The rest stays in the head as it is
 * spelled, so joining gives the same file again.
 */
export async function splitFile(file: Uint8Array): Promise<SplitScene> {
  let at = file.lastIndexOf('['.charCodeAt(0)) + 1 - BUFFERS_START.length;
  const head = `${textOf(file.subarray(0, at))}}`;
  const take = (words: string): boolean => {
    const isThere = textOf(file.subarray(at, at + words.length)) === words;
    if (isThere) at += words.length;
    return isThere;
  };
  const expect = (words: string): void => {
    if (!take(words)) throw new Error('the saved scene is not laid out as Limber writes it');
  };
  const buffers = [];
  expect(BUFFERS_START);
  while (!take(']}')) {
    expect(buffers.length > 0 ? `,${URI_START}` : URI_START);
    const base64 = file.subarray(at, (at = file.indexOf('"'.charCodeAt(0), at)));
    expect('"}');
    buffers.push(await decodePart(base64));
  }
  return { head, clips: [], buffers };
}
