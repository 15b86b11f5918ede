// Writes presets as the bytes that src/posing/preset_library.cpp reads.

/**
 * @typedef {object} Preset As BodyPreset has it.
 * @property {string} name
 * @property {number} group
 * @property {boolean} [isOriginal]
 * @property {boolean} [kneels]
 * @property {number[]} supports The bits of the middle, the left and the right.
 * @property {number} lift
 * @property {number[]} trunk The bends of the hips, the spine and the head.
 * @property {{angles: number[], shape: string, touch?: {bone: string, inBox: number[]}}[]} arms
 * @property {number[][]} legs
 */

// The order of Part, in src/humanoid/bones.h.
const MIDDLE_BONES = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'];
const SIDE_BONES = ['Eye', 'Shoulder', 'UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot', 'Toes'];
const FINGER_BONES = Array(15).fill('Finger');
const BONES = [
  ...MIDDLE_BONES,
  ...['left', 'right'].flatMap((side) => [...SIDE_BONES, ...FINGER_BONES].map((bone) => side + bone)),
];

/** @type {(value: number) => number[]} */
const bytesOf = (value) =>
  Math.abs(value) < 127 ? [value] : [127 * Math.sign(value), ...bytesOf(value - 127 * Math.sign(value))];

/** @type {(preset: Preset, handShapes: string[]) => number[]} */
function rowOf({ group, isOriginal = false, kneels = false, supports, lift, trunk, arms, legs }, handShapes) {
  const armNumbers = arms.flatMap(({ angles, shape, touch }) => [
    ...angles,
    handShapes.indexOf(shape),
    ...(touch ? [BONES.indexOf(touch.bone) + 1, ...touch.inBox.map((v) => 10 * v)] : [0]),
  ]);
  return [group, Number(isOriginal), Number(kneels), ...supports, 100 * lift, ...trunk, ...armNumbers, ...legs.flat()]
    .map((value) => Math.round(value) || 0)
    .flatMap(bytesOf);
}

/** @type {(presets: Preset[], handShapes: string[]) => string} */
export function packed(presets, handShapes) {
  const rows = presets.map((preset) => rowOf(preset, handShapes));
  return `// Written by scripts/poses/make.mjs, from the goals in scripts/poses/groups.
constexpr const char* kPresetNames =
${presets.map(({ name }) => `"${name}\\0"`).join('\n')};

constexpr std::array<std::int8_t, ${rows.flat().length}> kPresetBytes = {
${rows.map((row, p) => `${row.join(',')}, // ${presets[p].name}`).join('\n')}
};
`;
}
