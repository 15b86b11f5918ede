// Takes out of a wasm module the code that few programs need. What only asynchronous calls reach goes into
// <module>-deferred.wasm, which is fetched on first use, and what only limber/three reaches into <module>-game.wasm.
//   node scripts/split.mjs <Binaryen's bin folder> <module.wasm> [feature flag...]
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ScriptError, run, runAsScript } from './shell.mjs';

/**
 * TypeScript must await `loadDeferred()` before any call that can reach one of these. List only large functions: the
 * linker merges small ones that are alike, so one of those may also serve a synchronous call. One that has a single
 * caller needs [[gnu::noinline]] to be found.
 */
const DEFERRED_ENTRIES = [
  /^limber::Loader::(Loader|finish|finish_prop)\(/,
  /^limber::(bind_picture|cut_out_paper)\(/,
  /^limber::(copy_materials|file_with_new_meshes)\(/, // only for a model that was loaded
  /^limber::retargeting::Job::(Job|advance|commit)\(/,
  /^limber::bindings::\(anonymous namespace\)::request_for\(/,
  /^meshopt::decodeFilter(Oct|Quat)Simd\(/,
  /^limber::(open_(glb|gltf|bvh|saved_scene)|read_static_model)\(/,
  /^limber::\(anonymous namespace\)::\w+Importer::(read|read_prop|unpack)\(/,
  // Exports reach these only for a model that came from a file, and so through load().
  /^limber::(parse_json|split_glb|merge_glb|add_skin_for_bones|differs_from_source)\(/,
  /^limber::MaterialWriter::add_texture\(/,
  /^limber::\(anonymous namespace\)::GlbWriter::(weigh_nodes|add_weight_channels|keep_unplayed_channels)\(/,
  /^limber::\(anonymous namespace\)::gaze_as_vrm\(/,
];

/** The viewer bakes from its own frames, so only `limber` does without these. */
const BAKING_ENTRIES = [/^limber::Bake::(Bake|advance|show|unshow|commit)\(/];

/** Only bindHumanoid() reaches these, and it links them first. */
const GAME_ENTRIES = [
  /^limber::game::Exchange::(begin|solve)\(/,
  /^limber::bindings::\(anonymous namespace\)::make_character\(/,
];

/** The entries of each part of each module. @type {Record<string, Record<string, RegExp[]>>} */
const PARTS = {
  'limber.wasm': { game: GAME_ENTRIES, deferred: [...DEFERRED_ENTRIES, ...BAKING_ENTRIES] },
  'limber-viewer.wasm': { deferred: DEFERRED_ENTRIES },
};

/** Binaryen writes punctuation in names as hexadecimal escapes. @type {(name: string) => string} */
const unescaped = (name) => name.replace(/\\([0-9a-f]{2})/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

/** @param {string} dot what `wasm-opt --print-call-graph` prints */
function readCallGraph(dot) {
  /** Of each function that the module defines. @type {Map<string, string[]>} */
  const callees = new Map();
  /** Exports, and whatever has its address taken. @type {string[]} */
  const roots = [];
  const functions = dot.slice(dot.indexOf('}')); // A key to the colours comes first.
  for (const [, name, style] of functions.matchAll(/^ *"([^"]+)" \[(.*)];$/gm)) {
    if (style.includes('white')) callees.set(name, []);
    if (/gray|rounded/.test(style)) roots.push(name);
  }
  for (const [, caller, callee] of functions.matchAll(/^ *"([^"]+)" -> "([^"]+)"/gm)) callees.get(caller)?.push(callee);
  return { callees, roots };
}

/**
 * For each part, the functions that cannot be reached except through its own entries.
 * @type {(dot: string, parts: Record<string, RegExp[]>) => [part: string, functions: string[]][]}
 */
function functionsOfParts(dot, parts) {
  const { callees, roots } = readCallGraph(dot);
  const names = [...callees.keys()];
  return Object.entries(parts).map(([part, patterns]) => {
    const entries = patterns.flatMap((pattern) => {
      const matches = names.filter((name) => pattern.test(unescaped(name)));
      if (matches.length === 0) throw new ScriptError(`no function in the module matches ${pattern}`);
      return matches;
    });
    const kept = new Set(roots.filter((name) => !entries.includes(name)));
    for (const caller of kept) {
      for (const callee of callees.get(caller) ?? []) if (!entries.includes(callee)) kept.add(callee);
    }
    return [part, names.filter((name) => !kept.has(name))];
  });
}

await runAsScript(import.meta.url, async () => {
  const [binaryen, module, ...features] = process.argv.slice(2);
  const graph = [module, '--print-call-graph', '--quiet', ...features];
  const dot = await run(join(binaryen, 'wasm-opt'), graph, { output: 'capture' });
  const prefix = module.replace(/\.wasm$/, '-');
  const lists = functionsOfParts(dot, PARTS[basename(module)]).map(([part, names]) => [part, ...names].join('\n'));
  writeFileSync(`${prefix}parts.txt`, lists.join('\n\n'));
  const options = ['--multi-split', `--manifest=${prefix}parts.txt`, `--out-prefix=${prefix}`, ...features];
  await run(join(binaryen, 'wasm-split'), [module, '-o', module, ...options]);
});
