// `limber` starts without the code that only load() and retarget() need. The viewer's module is whole.
import { LimberError, messageOf } from './error.js';
import { type Wasm, exportsOf } from './wasm.js';

const incomplete = new WeakMap<Wasm, () => Promise<void>>();

export function deferCode(wasm: Wasm): void {
  incomplete.set(wasm, async () => {
    try {
      await (await import('./deferred-code.js')).link(exportsOf(wasm));
      incomplete.delete(wasm);
    } catch (cause) {
      const message = `this needs deferred-code.js, from beside Limber's script, which did not load: ${messageOf(cause)}`;
      throw new LimberError('missing-resource', message, { cause });
    }
  });
}

/** Calls that overlap link the code twice, which is harmless. */
export async function loadDeferred(wasm: Wasm): Promise<void> {
  await incomplete.get(wasm)?.();
}
