// What the tests of autosave share: a browser whose profile is on disk, large models, and a look into the databases.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/shell.mjs';
import { joinGlb, splitGlb } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';

/** For startSite(). Closing a page's context quits the browser, and the next page starts it on the same profile. */
export function launchOnDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'limber-profile-'));
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing'];
  let context;
  return {
    newContext: async (settings) =>
      (context = await chromium.launchPersistentContext(folder, { executablePath: findChromium(), args, ...settings })),
    async close() {
      await context?.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** A built-in figure as a GLB, with this many megabytes of noise that nothing draws and nothing can compress. */
export function heavyModel(figure, megabytes) {
  const { json, binary } = splitGlb(limber.figure(figure).export('glb'));
  let state = 1;
  const noise = new Uint32Array((megabytes * 1e6) / 4).map(() => (state = Math.imul(state, 1664525) + 1013904223));
  json.buffers[0].byteLength = binary.length + noise.byteLength;
  return joinGlb({ json, binary: Buffer.concat([binary, Buffer.from(noise.buffer)]) });
}

/** Serves the file and opens it, which for a large one is much quicker than a drop. */
export async function openFile(site, page, name, bytes) {
  site.files.set(`/${name}`, bytes);
  await page.run(async (viewer, file) => viewer.open(new File([await (await fetch(`/${file}`)).blob()], file)), name);
  await page.settle();
}

/**
 * An init script. It refuses Blobs as Safari's private windows do, and keeps `window.storage`: the `connections`, how
 * many transactions are `open`, and the `bytes` that were put into each store.
 */
export function watchStorage() {
  const storage = (window.storage = { connections: new Set(), open: 0, bytes: {} });
  const sizeOf = (value) => {
    if (value instanceof Blob) throw new DOMException('Blobs cannot be stored', 'DataCloneError');
    if (typeof value !== 'object') return String(value).length;
    return value.byteLength ?? Object.values(value).reduce((sum, item) => sum + sizeOf(item), 0);
  };
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    storage.bytes[this.name] = (storage.bytes[this.name] ?? 0) + sizeOf(value);
    return put.call(this, value, key);
  };
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...args) {
    const started = transaction.apply(this, args);
    storage.connections.add(this);
    storage.open++;
    for (const type of ['complete', 'abort']) started.addEventListener(type, () => setTimeout(() => storage.open--));
    return started;
  };
}

/** Waits until what the page has begun to write is written. It needs watchStorage(). */
export const stored = (page) => page.page.waitForFunction(() => window.storage.open === 0, null, { polling: 20 });

/** Waits until `read()` gives something true, and returns that. */
export async function until(read) {
  for (const end = Date.now() + 60_000; Date.now() < end; await new Promise((done) => setTimeout(done, 50))) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`this never came true: ${read}`);
}

/**
 * A database as `{ name, version, stores: { [store]: { keyPath, records: [key, value][] } } }`, which is the fixtures'
 * form. Bytes are `{ base64 }` and Blobs `{ base64, type }`; without `withBytes`, both are `{ length }`.
 */
export const readDatabase = (page, name, withBytes = false) =>
  page.evaluate(
    async ([name, withBytes]) => {
      const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const plain = async (value) => {
        if (value instanceof Blob) return { ...(await plain(await value.bytes())), type: value.type };
        if (value instanceof Uint8Array)
          return withBytes
            ? { base64: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join('')) }
            : { length: value.length };
        if (value?.constructor !== Object) return value;
        return Object.fromEntries(await Promise.all(Object.entries(value).map(async ([k, v]) => [k, await plain(v)])));
      };
      if (!(await indexedDB.databases()).some((database) => database.name === name)) return undefined;
      const database = await outcome(indexedDB.open(name));
      const names = [...database.objectStoreNames];
      const transaction = database.transaction(names);
      const read = async (store) => {
        const [keys, values] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
        const records = await Promise.all(keys.map(async (key, i) => [key, await plain(values[i])]));
        return [store.name, { keyPath: store.keyPath, records }];
      };
      const stores = Object.fromEntries(await Promise.all(names.map((store) => read(transaction.objectStore(store)))));
      database.close();
      return { name, version: database.version, stores };
    },
    [name, withBytes],
  );

/** Adds the records to the database, which stays open as `window.database`, and is never closed for an upgrade. */
export const writeDatabase = (page, contents) =>
  page.evaluate(async ({ name, version, stores }) => {
    const real = (value) => {
      if (value?.constructor !== Object) return value;
      if (!('base64' in value)) return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, real(v)]));
      const bytes = Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0));
      return value.type ? new Blob([bytes], { type: value.type }) : bytes;
    };
    window.database ??= await new Promise((done) => {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () =>
        Object.entries(stores).forEach(([store, { keyPath }]) => request.result.createObjectStore(store, { keyPath }));
      request.onsuccess = () => done(request.result);
    });
    const transaction = window.database.transaction(Object.keys(stores), 'readwrite');
    for (const [store, { keyPath, records }] of Object.entries(stores))
      for (const [key, value] of records) transaction.objectStore(store).put(real(value), keyPath ? undefined : key);
    await new Promise((done, fail) => {
      transaction.oncomplete = done;
      transaction.onabort = () => fail(transaction.error);
    });
  }, contents);

export const readFixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8'));

/** The values in one store of today's database. */
export const recordsOf = async ({ page }, store) =>
  (await readDatabase(page, 'limber-2'))?.stores[store].records.map(([, value]) => value) ?? [];

/** The labels of the entries, newest first. */
export const entriesOf = async (page) =>
  (await recordsOf(page, 'labels')).filter(({ draft }) => !draft).sort((a, b) => b.savedAt - a.savedAt);

/** Limits the origin's storage, as a full disk does. It returns a function that lifts the limit. */
export async function limitStorage(page, origin, quotaSize) {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  return () => session.send('Storage.overrideQuotaForOrigin', { origin });
}

/** Opens Earlier work, and gives its rows. */
export async function showEarlierWork(page) {
  await page.press('Menu', 'Earlier work…');
  await page.page.locator('dialog.earlier-work').waitFor();
  return page.page.locator('dialog.earlier-work > button');
}

export async function openEarlierWork(page, index) {
  await (await showEarlierWork(page)).nth(index).click();
  await page.ready();
}
