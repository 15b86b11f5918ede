// Opens a seeded rig in one of the ways that rigs arrive, and judges its humanoid map.
import { alongBones, bvhOf, gltfOf, jointsOf } from './rig-files.mjs';
import { animal, person } from './rig-generator.mjs';
import { IDENTITY, X, Y, Z, about, limber, multiply, rotate, seeded, times } from './support.mjs';

/** For bvhOf(): a person who rests with the arms `armsDown` walks along Z, swaying. */
export const walk =
  (armsDown, stride = 0) =>
  (frame, { part = '', parent }) => {
    const sign = part.startsWith('right') ? -1 : 1;
    const phase = 0.4 * frame + 1;
    const swing = sign * Math.sin(phase);
    if (part === 'hips')
      return { turn: about(Y, 9 * Math.sin(phase)), shift: parent < 0 ? times(Z, stride * frame) : undefined };
    if (part.endsWith('UpperLeg')) return { turn: about(X, -10 - 22 * swing) };
    if (part.endsWith('LowerLeg')) return { turn: about(X, 25 + 22 * sign * Math.cos(phase)) };
    if (part.endsWith('UpperArm')) return { turn: multiply(about(X, 20 * swing), about(Z, sign * (armsDown - 78))) };
    if (part.endsWith('LowerArm'))
      return { turn: about(rotate(about(Z, -sign * armsDown), Y), -sign * (25 - 10 * swing)) };
    return {};
  };

/** One in five is an animal. Resolves to the scene, and to the bone that each of its joints is. */
export async function openGenerated(seed) {
  const random = seeded(seed + 1e6);
  const isPerson = seed % 5 !== 0;
  const { bones: made, traits } = isPerson ? person(seed) : animal(seed);
  const form = random.pick(['joints', 'gltf', 'gltf', 'bvh', 'bvh in a line']);
  const scale = random.pick([1, 1, 100, 0.01, 39.4]);
  const isInLine = form === 'bvh in a line';
  const turn = isInLine
    ? IDENTITY
    : random.pick([IDENTITY, IDENTITY, about(X, 90), about(Y, 180), about(Y, 90), random.rotation()]);
  const placed = (point) => point && times(rotate(turn, point), scale);
  const bones = made.map((bone) => ({ ...bone, at: placed(bone.at), tip: placed(bone.tip) }));
  const axesOf = random.pick([() => IDENTITY, () => random.rotation(), alongBones(bones, Y)]);
  const common = { isPerson, traits: { ...traits, form } };
  if (form === 'joints') return { ...common, bones, scene: limber.createScene({ joints: jointsOf(bones, axesOf) }) };
  if (form === 'gltf') {
    const scene = await limber.load(gltfOf(bones, axesOf));
    return { ...common, scene, bones: scene.joints.map(({ node }) => bones[node]) };
  }
  // A loose foot would stay behind in a walk that only turns joints.
  const motion = isInLine && isPerson && !traits.hasLooseFeet ? walk(traits.armsDown) : undefined;
  const { text, order } = bvhOf(
    bones,
    isInLine ? alongBones(bones, random.pick([X, Y])) : () => IDENTITY,
    motion ? 16 : 1,
    motion,
  );
  return { ...common, scene: await limber.load(text), bones: order.map((j) => bones[j]) };
}

const CORE = /^(hips|head|(left|right)(UpperArm|LowerArm|Hand|UpperLeg|LowerLeg|Foot))$/;

/** What is wrong with a map: any bone of the body's frame that is missing, or any of the truth's that is misplaced. */
export const faultsOf = (scene, bones) =>
  scene.joints.flatMap(({ humanoid = '' }, j) => {
    const { part = '', name } = bones[j];
    const isWrong =
      humanoid !== part && (CORE.test(humanoid) || CORE.test(part) || /neck|Shoulder|Toes/.test(humanoid));
    return isWrong ? [`joint ${j} "${name}" is ${part || 'no bone'}, but was taken for ${humanoid || 'none'}`] : [];
  });
