/** What `limber` lends bindHumanoid(): the core's side of a character. See src/game/exchange.h. */
export interface CharacterCore {
  /** The scene's joint for each bone that crosses. */
  readonly joints: readonly number[];
  /** False once it or its scene has been disposed of. Only dispose() may then be called. */
  isAlive(): boolean;
  /** Makes room for the numbers, and gives their index in the heap. Any other call on Limber may move them. */
  reserve(size: number): number;
  heap(): Float32Array;
  begin(): void;
  solve(): void;
  dispose(): void;
}

/**
 * It throws if the skeleton is no humanoid. `names` and `flesh` are as make_character() in the bindings has them.
 * `code` is the part of the wasm that only characters need, in base64: see scripts/split.mjs.
 */
export type CreateCharacter<Scene> = (
  code: string,
  skeleton: object,
  names: string[],
  flesh: Float32Array,
) => { scene: Scene; core: CharacterCore };

export const BONE_STRIDE = 11;
export const HEAD_SIZE = 24;
