// A module may start without the code that only asynchronous calls need: see scripts/split.mjs.
import { LimberError, messageOf } from './error.js';
import { type Wasm, exportsOf } from './wasm.js';

const incomplete = new WeakMap<Wasm, () => Promise<void>>();

/** `importCode` imports the script `file`, which has the rest of the module. */
export function deferCode(wasm: Wasm, file: string, importCode: () => Promise<{ default: BufferSource }>): void {
  incomplete.set(wasm, async () => {
    try {
      // This puts the missing functions into the instance's tables.
      await WebAssembly.instantiate((await importCode()).default, { '': exportsOf(wasm) });
      incomplete.delete(wasm);
    } catch (cause) {
      const message = `this needs ${file}, from beside Limber's script, which did not load: ${messageOf(cause)}`;
      throw new LimberError('missing-resource', message, { cause });
    }
  });
}

/** Calls that overlap link the code twice, which is harmless. */
export async function loadDeferred(wasm: Wasm): Promise<void> {
  await incomplete.get(wasm)?.();
}

/** Whether there is nothing left for loadDeferred() to wait for. */
export const isComplete = (wasm: Wasm): boolean => !incomplete.has(wasm);
