// Loads a wasm module, and moves errors and numbers across its edge.
import type { MainModule as SolverModule } from '#wasm/limber-solver.js';
import { LimberError, type LimberErrorCode, messageOf } from './error.js';

export type * as Native from '#wasm/limber-solver.js';
/** The other modules have all of this, and more. */
export type Wasm = SolverModule;

const compiled = new Map<string, Promise<WebAssembly.Module>>();

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(path: URL | string): Promise<BufferSource> };
}

async function download(url: URL | string): Promise<WebAssembly.Module> {
  // Asking the process, rather than importing, keeps Node's modules out of the sight of bundlers.
  const node = (globalThis as { process?: Partial<NodeProcess> }).process;
  if (node?.getBuiltinModule && !/^(https?|data|blob):/.test(String(url))) {
    const path = String(url).startsWith('file:') ? new URL(url) : url;
    return WebAssembly.compile(await node.getBuiltinModule('node:fs/promises').readFile(path));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** The same wasm as base64 in a script, for where a bundler has moved this script and left the wasm file behind. */
export type Spare = () => Promise<{ default: string }>;

export const fromBase64 = (base64: string): BufferSource => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

function compile(url: URL | string, spare?: Spare): Promise<WebAssembly.Module> {
  const key = String(url);
  let module = compiled.get(key);
  if (!module) {
    module = download(url).catch(async (cause: unknown) => {
      try {
        if (spare) return await WebAssembly.compile(fromBase64((await spare()).default));
      } catch {
        // The first failure is the one to explain.
      }
      compiled.delete(key);
      const code = cause instanceof WebAssembly.CompileError ? 'unsupported' : 'missing-resource';
      throw new LimberError(code, `could not load ${key}: ${messageOf(cause)}`, { cause });
    });
    compiled.set(key, module);
  }
  return module;
}

type Callable = (this: unknown, ...args: unknown[]) => unknown;

let reported: LimberError | undefined;

/** Throws the error that the last call reported, if any: see src/bindings/guard.h. */
export function checked<T>(result: T): T {
  if (reported === undefined) return result;
  const error = reported;
  reported = undefined;
  throw error;
}

/** The plain exports of src/bindings/frame.cpp. A wrapper would cost more than their work: callers use checked(). */
const UNWRAPPED = /^_/;

function throwReportedErrors(module: Record<string, unknown>): void {
  const wrapAll = (owner: Record<string, unknown>): void => {
    for (const [name, value] of Object.entries(owner)) {
      if (typeof value !== 'function' || UNWRAPPED.test(name)) continue;
      if (/^[A-Z]/.test(name)) {
        wrapAll(value.prototype as Record<string, unknown>);
        continue;
      }
      owner[name] = function (this: unknown, ...args: unknown[]): unknown {
        return checked((value as Callable).apply(this, args));
      };
    }
  };
  wrapAll(module);
  module.onError = (code: LimberErrorCode, message: string): void => {
    reported = new LimberError(code, message);
  };
}

/** Instances share one download and one compilation. */
export async function instantiate<Module extends Wasm>(
  factory: (options: unknown) => Promise<Module>,
  url: URL | string,
  spare?: Spare,
  settings: object = {},
): Promise<Module> {
  const code = await compile(url, spare);
  let exports: WebAssembly.Exports | undefined;
  const module = await new Promise<Module>((resolve, reject) => {
    const fail = (cause: unknown): void =>
      reject(new LimberError('unsupported', `could not start ${String(url)}: ${messageOf(cause)}`, { cause }));
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void =>
      void WebAssembly.instantiate(code, imports)
        .then((instance) => {
          exports = instance.exports;
          done(instance);
        })
        .catch(fail);
    factory({ ...settings, instantiateWasm }).then(resolve, fail);
  });
  throwReportedErrors(module as unknown as Record<string, unknown>);
  return Object.assign(module, { exports });
}

export const exportsOf = (wasm: Wasm): WebAssembly.Exports => (wasm as Wasm & WebAssembly.Instance).exports;

/** Take it after the call that gave the index: a call may grow the memory, which replaces this array. */
export const heapOf = (wasm: Wasm): Float32Array => wasm.HEAPF32 as Float32Array;

export const copyOut = (wasm: Wasm, index: number, length: number): Float32Array =>
  checked(heapOf(wasm)).slice(index, index + length);

/** For numbers that follow their count. */
export const copyCounted = (wasm: Wasm, index: number): Float32Array =>
  copyOut(wasm, index + 1, heapOf(wasm)[index] | 0);

/** The name under which an embind enum has a value. */
export const nameIn = <Names extends object>(names: Names, value: unknown): keyof Names =>
  (Object.keys(names) as (keyof Names)[]).find((name) => names[name] === value) as keyof Names;
