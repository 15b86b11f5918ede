// A person who walks along +Z, and whose feet stay exactly where they are put.
import { bvhOf } from './rig-files.mjs';
import { PLAIN, person } from './rig-generator.mjs';
import { IDENTITY, RADIANS, X, Y, Z, about, distance, multiply, subtract } from './support.mjs';

/** A step of each foot takes this many frames, at 25 a second. */
const CYCLE = 30;
const STANCE = 0.6;

/** `motion` is for bvhOf(). The walker covers `stride` in each cycle, and curls the fingers of the left hand. */
export function walker(seed = 1, traits = {}) {
  const { bones } = person(seed, { ...PLAIN, scheme: 'capture', armsDown: 0, ...traits });
  const at = (part) => bones.find((bone) => bone.part === part).at;
  const [hip, knee, ankle] = ['leftUpperLeg', 'leftLowerLeg', 'leftFoot'].map(at);
  const [thigh, shin] = [distance(hip, knee), distance(knee, ankle)];
  const stride = 1.1 * (thigh + shin);
  const hipsShift = (frame) => [
    0,
    (thigh + shin) * (0.015 * Math.cos(4 * Math.PI * (frame / CYCLE - 0.3)) - 0.06),
    (stride * frame) / CYCLE,
  ];
  /** Degrees about X from straight down. */
  const pitchOf = ([, y, z]) => Math.atan2(-z, -y) / RADIANS;

  /** The turns of the thigh, the shin and the foot. */
  function legAt(frame, lag) {
    const cycles = frame / CYCLE + lag;
    const swung = Math.max(((cycles % 1) - STANCE) / (1 - STANCE), 0);
    const along = Math.floor(cycles) - lag + STANCE / 2 + swung * swung * (3 - 2 * swung);
    const goal = [hip[0], ankle[1] + 0.12 * (thigh + shin) * Math.sin(Math.PI * swung), ankle[2] + stride * along];
    const span = subtract(subtract(goal, hip), hipsShift(frame));
    const reach = Math.hypot(...span);
    const corner = (near, far) =>
      Math.acos(Math.min((near ** 2 + reach ** 2 - far ** 2) / (2 * near * reach), 1)) / RADIANS;
    const upper = pitchOf(span) - corner(thigh, shin) - pitchOf(subtract(knee, hip));
    const lower = pitchOf(span) + corner(shin, thigh) - pitchOf(subtract(ankle, knee));
    return { UpperLeg: about(X, upper), LowerLeg: about(X, lower - upper), Foot: about(X, -lower) };
  }

  function motion(frame, bone) {
    const [, side, part] = /^(left|right)?(.*)/.exec(bone.part ?? '');
    const sign = side === 'left' ? 1 : -1;
    const swing = Math.cos((2 * Math.PI * frame) / CYCLE);
    if (part === 'hips') return { shift: hipsShift(frame) };
    if (part === 'head') return { turn: about(Y, 20 * swing) };
    if (part === 'UpperArm') return { turn: multiply(about(X, 25 * sign * swing), about(Z, -72 * sign)) };
    if (part === 'LowerArm') return { turn: about(Y, -25 * sign) };
    if (/^Spine/.test(bone.name)) return { turn: multiply(about(X, 3), about(Y, 2 * swing)) };
    if (/(Index|Middle|Ring|Pinky)\d_L/.test(bone.name)) return { turn: about(Z, -40) };
    return { turn: legAt(frame, side === 'left' ? 0 : 0.5)[part] ?? IDENTITY };
  }
  return { bones, motion, stride };
}

export function walkingBvh({ seed, traits, frames = 4 * CYCLE + 1, axesOf = () => () => IDENTITY } = {}) {
  const { bones, motion, stride } = walker(seed, traits);
  return { ...bvhOf(bones, axesOf(bones), frames, motion), stride };
}
