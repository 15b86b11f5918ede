// The part of limber-viewer.wasm that scripts/split.mjs takes out. This is bundled apart, with that wasm inside.
export { default } from '#wasm/limber-viewer-deferred.wasm';
