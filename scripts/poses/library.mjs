// Solves every pose of the library.
import dance from './groups/dance.mjs';
import fighting from './groups/fighting.mjs';
import floor from './groups/floor.mjs';
import gesture from './groups/gesture.mjs';
import sitting from './groups/sitting.mjs';
import sport from './groups/sport.mjs';
import standing from './groups/standing.mjs';
import walking from './groups/walking.mjs';
import { ORIGINALS } from './originals.mjs';
import { solvePose } from './solve.mjs';

/** @import { Mannequin } from './mannequin.mjs' */
/** @import { Preset } from './pack.mjs' */

/** In the order of kPresetGroups. */
export const GROUPS = { standing, sitting, floor, walking, sport, fighting, dance, gesture };

/** @type {(mannequin: Mannequin) => Preset[]} */
function measureOriginals(mannequin) {
  return Object.entries(ORIGINALS).map(([name, { group, trunk, arms, hands, legs, lift = 0, kneels, touches }]) => {
    mannequin.scene.applyPreset(name);
    return {
      ...{ name, group: Object.keys(GROUPS).indexOf(group), isOriginal: true, kneels, lift, trunk },
      supports: mannequin.supports(),
      arms: ['left', 'right'].map((side, s) => ({
        angles: [...arms[s], 0, 0, 0],
        shape: hands[s],
        touch: mannequin.touchOf(side, touches?.[s]),
      })),
      legs: legs.map((angles) => [...angles, 0, 0]),
    };
  });
}

/** @type {(mannequin: Mannequin) => (Preset & {misses?: Record<string, number>})[]} */
export const solveLibrary = (mannequin) => [
  ...measureOriginals(mannequin),
  ...Object.values(GROUPS).flatMap((poses, group) =>
    Object.entries(poses).map(([name, pose]) => ({ name, group, ...solvePose(mannequin, pose) })),
  ),
];
