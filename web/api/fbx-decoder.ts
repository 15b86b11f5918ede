// Turns FBX into GLB. This is bundled apart, with its wasm inside, and imported only when a file needs it.
import createModule from '#wasm/limber-fbx.js';
import wasmBinary from '#wasm/limber-fbx.wasm';
import { LimberError, type LimberErrorCode, messageOf } from './error.js';

let compiled: Promise<WebAssembly.Module> | undefined;

/** Each load has an instance of its own, whose memory goes when the load is done. It adds to `warnings`. */
export async function fbxToGlb(file: Uint8Array, warnings: string[]): Promise<Uint8Array> {
  const code = await (compiled ??= WebAssembly.compile(wasmBinary));
  let reported: LimberError | undefined;
  const module = await new Promise<Awaited<ReturnType<typeof createModule>>>((resolve, reject) => {
    createModule({
      instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void =>
        void WebAssembly.instantiate(code, imports).then(done).catch(reject),
      onError: (code: LimberErrorCode, message: string): void => void (reported = new LimberError(code, message)),
    }).then(resolve, reject);
  });
  try {
    const glb = module.fbxToGlb(file, warnings);
    if (!reported) return glb;
  } catch (cause) {
    throw new LimberError('invalid-file', `the FBX file cannot be read: ${messageOf(cause)}`, { cause });
  }
  throw reported;
}

/** An FBX file's paths are those of its author's disk, so a texture is also looked for where people tend to put it. */
export function placesOfTexture(uri: string): string[] {
  const name = uri.replace(/.*\//s, '');
  return [...new Set([uri, name, `textures/${name}`, `../textures/${name}`])];
}
