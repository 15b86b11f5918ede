// Seeded drags into and across a figure's own body, and how deep its skin ends up.
import { add, slide, subtract, unit } from '../api/support.mjs';
import { between, makeRandom } from './cases.mjs';
import { centimetreOf } from './drag-paths.mjs';
import { skinOf } from './skin-depth.mjs';

/** What is dragged, and the box that its targets are in: centimetres to the left of, above and before `about`. */
const KINDS = [
  { joint: 'leftHand', about: 'hips', from: [-35, -30, -15], to: [35, 80, 35] },
  { joint: 'rightHand', about: 'hips', from: [-35, -30, -15], to: [35, 80, 35] },
  { joint: 'leftFoot', about: 'leftFoot', from: [-45, -15, -40], to: [40, 110, 60] },
  { joint: 'rightFoot', about: 'rightFoot', from: [-40, -15, -40], to: [45, 110, 60] },
  { joint: 'hips', about: 'hips', from: [-25, -95, -30], to: [25, 0, 30] },
];
const PARTS = ['leftForearm', 'rightForearm', 'leftShin', 'rightShin'];

/** Each drag starts from Stand. Depths are in centimetres, beyond those that the figure has as it stands. */
export async function dragIntoBody(scene, drags, options = {}) {
  scene.applyPreset('Stand');
  const centimetre = centimetreOf(scene);
  const [x, , z] = unit(subtract(scene.worldPosition('leftUpperLeg'), scene.worldPosition('rightUpperLeg')));
  const turned = ([left, up, forward]) => [left * x - forward * z, up, left * z + forward * x];
  const skin = await skinOf(scene);
  const measure = () => (skin.pose(), [skin.underFloor(), ...PARTS.map(skin.depthOf)]);
  const standing = measure();
  const runs = [];
  for (let seed = 0; seed < drags; seed++) {
    const { joint, about, from, to } = KINDS[seed % KINDS.length];
    const random = makeRandom(seed, joint);
    scene.applyPreset('Stand');
    const offset = turned(from.map((least, k) => between(random, least, to[k]) * centimetre));
    const viewed = random() < 0.5 && joint !== 'hips' ? { toViewer: turned([0, 0, 1]) } : {};
    const stepTimes = [];
    let last = performance.now();
    const each = () => stepTimes.push(-last + (last = performance.now()));
    slide(scene, joint, add(scene.worldPosition(about), offset), { step: centimetre, each, ...viewed, ...options });
    const [floor, ...parts] = measure().map((depth, k) => Math.max(0, depth - standing[k]) / centimetre);
    runs.push({ seed, joint, floor, lowest: skin.lowestPart(), body: Math.max(...parts), parts, stepTimes });
  }
  return runs;
}
