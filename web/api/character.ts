// For bindHumanoid() in limber/three, and not public. The numbers are those of src/game/exchange.h.
import type { MainModule } from '#wasm/limber.js';
import type { CharacterCore } from '../three/character-core.js';
import { freeWhenCollected } from './dispose.js';
import { type Native, checked, exportsOf, fromBase64, heapOf } from './wasm.js';

const linked = new WeakSet<MainModule>();

/** Puts the functions that characters need into the instance's tables. They are few, so this need not be awaited. */
export function linkGameCode(wasm: MainModule, base64: string): void {
  if (linked.has(wasm)) return;
  new WebAssembly.Instance(new WebAssembly.Module(fromBase64(base64)), { '': exportsOf(wasm) });
  linked.add(wasm);
}

export function characterOn(
  wasm: MainModule,
  owner: Native.Scene,
  names: string[],
  flesh: Float32Array,
): CharacterCore {
  const native = wasm.makeCharacter(owner, names, flesh);
  const address = native.address();
  const scene = owner.address();
  const core: CharacterCore = {
    joints: native.joints(),
    isAlive: () => !native.isDeleted() && !owner.isDeleted(),
    reserve: (size) => checked(wasm._reserve_exchange(size)),
    heap: () => heapOf(wasm),
    begin: () => checked(wasm._begin_character(address, scene)),
    solve: () => checked(wasm._solve_character(address, scene)),
    dispose: () => void (native.isDeleted() || native.delete()),
  };
  freeWhenCollected(core, native);
  return core;
}
