// The part of limber.wasm that scripts/split.mjs takes out. This is bundled apart, with that wasm inside.
import binary from '#wasm/limber-deferred.wasm';

let compiled: Promise<WebAssembly.Module> | undefined;

/** Puts the missing functions into the tables of the instance that has these exports. */
export async function link(primary: WebAssembly.ModuleImports): Promise<void> {
  await WebAssembly.instantiate(await (compiled ??= WebAssembly.compile(binary)), { primary });
}
