// Puts a wasm module's functions in the order that gzip compresses best: each after those that it is most like.
//   node scripts/order.mjs <Binaryen's bin folder> <module.wasm> [feature flag...]
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, runAsScript } from './shell.mjs';

/** Functions are alike if they share runs of this many bytes. A run that one or many functions have tells nothing. */
const RUN_BYTES = 6;
const MOST_SHARERS = 60;
/** How far back a likeness counts. */
const WINDOW_BYTES = 16_000;
/** Added to a function's count of telling runs, so that one shared run does not decide for a tiny function. */
const PRIOR_RUNS = 5;
const CODE_SECTION = 10;
const CALL = 0x10;
/** An index below this takes one byte. */
const SHORT_INDICES = 128;

/** @param {Buffer} wasm */
function functionBodies(wasm) {
  let at = 8;
  const readNumber = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value += (wasm[at] & 127) << shift;
      if (wasm[at++] < 128) return value;
    }
  };
  const readSized = (size = readNumber()) => wasm.subarray(at, (at += size));
  while (wasm[at++] !== CODE_SECTION) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, () => readSized());
}

/** Greedy: the next is the one with the largest share of its runs in the window. @param {Buffer[]} bodies */
function orderByLikeness(bodies) {
  /** @type {Map<number, {sharers: number[], inWindow: number}>} */
  const runs = new Map();
  const runsOf = bodies.map((body, index) => {
    const starts = Array.from({ length: Math.max(body.length - RUN_BYTES + 1, 0) }, (_, start) => start);
    return [...new Set(starts.map((start) => body.readUIntLE(start, RUN_BYTES)))].map((bytes) => {
      const shared = runs.get(bytes) ?? { sharers: [], inWindow: 0 };
      shared.sharers.push(index);
      runs.set(bytes, shared);
      return shared;
    });
  });
  /** @type {(shared: {sharers: number[]}) => boolean} */
  const isTelling = ({ sharers }) => sharers.length > 1 && sharers.length <= MOST_SHARERS;
  const tellingRunsOf = runsOf.map((all) => all.filter(isTelling));
  const scores = new Float64Array(bodies.length);
  /** @type {(index: number, change: 1 | -1) => void} */
  const count = (index, change) => {
    for (const shared of tellingRunsOf[index]) {
      const was = Math.sign(shared.inWindow);
      shared.inWindow += change;
      if (was === Math.sign(shared.inWindow)) continue;
      for (const sharer of shared.sharers) scores[sharer] += change / (tellingRunsOf[sharer].length + PRIOR_RUNS);
    }
  };
  /** @type {number[]} */
  const order = [];
  for (let oldest = 0, bytes = 0; order.length < bodies.length;) {
    const next = scores.reduce((best, score, index) => (score > scores[best] ? index : best), 0);
    order.push(next);
    scores[next] = -Infinity;
    count(next, 1);
    for (bytes += bodies[next].length; bytes > WINDOW_BYTES && oldest < order.length - 1; oldest++) {
      bytes -= bodies[order[oldest]].length;
      count(order[oldest], -1);
    }
  }
  return order;
}

/**
 * The functions that should have short indices. A byte that only looks like a call is counted too, which does no harm.
 * @type {(bodies: Buffer[], imports: number) => number[]}
 */
function mostCalled(bodies, imports) {
  const calls = bodies.map(() => 0);
  for (const body of bodies) {
    for (let at = body.indexOf(CALL); at >= 0; at = body.indexOf(CALL, at + 1)) {
      const callee = (body[at + 1] < 128 ? body[at + 1] : body[at + 1] - 128 + 128 * body[at + 2]) - imports;
      if (callee in calls) calls[callee]++;
    }
  }
  return [...calls.keys()].sort((a, b) => calls[b] - calls[a]).slice(0, SHORT_INDICES - imports);
}

/** @type {(value: number) => number[]} */
const leb128 = (value) => (value < 128 ? [value] : [128 | (value & 127), ...leb128(value >> 7)]);
/** @type {(bytes: Iterable<number>) => number[]} */
const sized = (bytes) => leb128([...bytes].length).concat([...bytes]);

/** A name section that names each function by its place. @type {(order: number[], imports: number) => Buffer} */
function namesOfPlaces(order, imports) {
  const names = order.map((index, place) => ({ index, name: `f${String(place).padStart(6, '0')}` }));
  const entries = names
    .sort((a, b) => a.index - b.index)
    .flatMap(({ index, name }) => [...leb128(imports + index), ...sized(Buffer.from(name))]);
  const contents = [...sized(Buffer.from('name')), 1, ...sized([...leb128(order.length), ...entries])];
  return Buffer.from([0, ...sized(contents)]);
}

await runAsScript(import.meta.url, async () => {
  const [binaryen, path, ...features] = process.argv.slice(2);
  const wasm = readFileSync(path);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === 'function');
  const bodies = functionBodies(wasm);
  const order = [...new Set([...mostCalled(bodies, imports.length), ...orderByLikeness(bodies)])];
  writeFileSync(path, Buffer.concat([wasm, namesOfPlaces(order, imports.length)]));
  await run(join(binaryen, 'wasm-opt'), [
    path,
    '-o',
    path,
    '--reorder-functions-by-name',
    '--strip-debug',
    ...features,
  ]);
});
