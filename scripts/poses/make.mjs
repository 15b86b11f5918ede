// Solves the poses in scripts/poses/groups on the mannequin, and writes src/posing/preset_library.inc. It needs a build,
// and another afterwards.
//   node scripts/poses/make.mjs
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectRoot, say } from '../shell.mjs';
import { solveLibrary } from './library.mjs';
import { Mannequin } from './mannequin.mjs';
import { packed } from './pack.mjs';

/** Centimetres. A goal that is missed by more is out of reach, or past a joint's limit. */
const NOTICEABLE_MISS = 4;

const limber = await (await import(pathToFileURL(join(projectRoot, 'dist/index.js')).href)).init();
const presets = solveLibrary(await Mannequin.of(limber));
for (const { name, misses = {} } of presets) {
  for (const [bone, miss] of Object.entries(misses))
    if (!(miss < NOTICEABLE_MISS)) say(`${name}: ${bone} is ${miss.toFixed(0)} cm from its goal`);
}
writeFileSync(join(projectRoot, 'src/posing/preset_library.inc'), packed(presets, limber.presets.hands));
say(`wrote ${presets.length} poses`);
