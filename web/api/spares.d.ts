// The build writes these beside the wasm files: see Spare in wasm.ts.
declare module '*.wasm.js' {
  const base64: string;
  export default base64;
}

// The bundler gives this one's bytes.
declare module '*/limber-fbx.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
