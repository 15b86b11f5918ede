// limber: everything, for Node, browsers and workers.
import createModule from '#wasm/limber.js';
import { deferCode } from './api/deferred.js';
import type { Limber } from './api/file-types.js';
import { limberOn } from './api/scene.js';
import { wasmUrlIn } from './api/solver-scene.js';
import type { InitOptions } from './api/types.js';
import { instantiate } from './api/wasm.js';

export { LimberError, type LimberErrorCode } from './api/error.js';
export type * from './api/binding-types.js';
export type * from './api/clip-types.js';
export type * from './api/file-types.js';
export type * from './api/posing-types.js';
export type * from './api/prop-types.js';
export type * from './api/types.js';

export async function init(options?: InitOptions): Promise<Limber> {
  const url = wasmUrlIn(options);
  const spare = url === undefined ? () => import('./limber.wasm.js') : undefined;
  const wasm = await instantiate(createModule, url ?? new URL('./limber.wasm', import.meta.url), spare);
  deferCode(wasm, 'deferred-code.js', () => import('./deferred-code.js'));
  return limberOn(wasm);
}
