// Mediabunny asks for @types/dom-webcodecs, which clashes with TypeScript's own types for WebCodecs. This takes its place.
export {};
