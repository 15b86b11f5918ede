// The build writes these beside the wasm files: see Spare in wasm.ts.
declare module '*.wasm.js' {
  const base64: string;
  export default base64;
}

// The bundler inlines this.
declare module '#wasm/limber-fbx.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

// scripts/split.mjs writes these, and the bundler inlines them.
declare module '*-deferred.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '#wasm/limber-game.wasm' {
  const base64: string;
  export default base64;
}
