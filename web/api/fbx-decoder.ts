// Turns FBX into GLB. This is bundled apart, with its wasm inside, and imported only when a file needs it.
import createModule from '#wasm/limber-fbx.js';
import wasmBinary from '#wasm/limber-fbx.wasm';
import { LimberError, type LimberErrorCode, messageOf } from './error.js';

type Module = Awaited<ReturnType<typeof createModule>>;

/** A wasm memory never shrinks, so an instance that has grown past this is let go after its load. */
const MOST_KEPT_BYTES = 16 * 2 ** 20;

let compiled: Promise<WebAssembly.Module> | undefined;
let idle: Module | undefined;

async function start(): Promise<Module> {
  const code = await (compiled ??= WebAssembly.compile(wasmBinary));
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void =>
      void WebAssembly.instantiate(code, imports).then(done).catch(reject);
    createModule({ instantiateWasm }).then(resolve, reject);
  });
}

/** It adds to `warnings`. */
export async function fbxToGlb(file: Uint8Array, warnings: string[]): Promise<Uint8Array> {
  const module = idle ?? (await start());
  idle = undefined;
  let reported: LimberError | undefined;
  Object.assign(module, {
    onError: (code: LimberErrorCode, message: string) => (reported = new LimberError(code, message)),
  });
  let glb: Uint8Array;
  try {
    glb = module.fbxToGlb(file, warnings);
  } catch (cause) {
    throw new LimberError('invalid-file', `the FBX file cannot be read: ${messageOf(cause)}`, { cause });
  }
  if (reported) throw reported;
  if ((module.HEAPU8 as Uint8Array).length <= MOST_KEPT_BYTES) idle = module;
  return glb;
}

/** An FBX file's paths are those of its author's disk, so a texture is also looked for where people tend to put it. */
export function placesOfTexture(uri: string): string[] {
  const name = uri.replace(/.*\//s, '');
  return [...new Set([uri, name, `textures/${name}`, `../textures/${name}`])];
}
