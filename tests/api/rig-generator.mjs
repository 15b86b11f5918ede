// Seeded people and animals, as lists of bones (see rig-files.mjs). They stand on Y and face +Z. A person's bones have
// `part`, the VRM name that is right for them.
import { boneList } from './rig-files.mjs';
import { X, Z, about, add, multiply, rotate, seeded, subtract, times } from './support.mjs';

const PARTS = 'hips spine neck head Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes'.split(' ');
const FINGERS = 'Thumb Index Middle Ring Pinky';

/** A pattern for sided names, the words for PARTS, and those for the fingers. */
export const SCHEMES = {
  mixamo: [
    'mixamorig:{Side}*',
    'Hips Spine Neck Head Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase',
    'HandThumb HandIndex HandMiddle HandRing HandPinky',
  ],
  rigify: [
    'DEF-*.{S}',
    'DEF-spine DEF-spine. DEF-spine.8 DEF-spine.9 shoulder upper_arm forearm hand thigh shin foot toe',
    'thumb f_index f_middle f_ring f_pinky',
  ],
  unreal: [
    '*_{s}',
    'pelvis spine_ neck_01 head clavicle upperarm lowerarm hand thigh calf foot ball',
    FINGERS.toLowerCase(),
  ],
  acclaim: [
    '{s}*',
    'root back lowerneck head clavicle humerus radius hand femur tibia foot toes',
    FINGERS.toLowerCase(),
  ],
  daz: [
    '{s}*',
    'hip abdomen neck head Collar ShldrBend ForearmBend Hand ThighBend Shin Foot Toe',
    'Thumb Index Mid Ring Pinky',
  ],
  biped: [
    'Bip01 {S} *',
    'Pelvis Spine Neck Head Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0',
    'Finger0 Finger1 Finger2 Finger3 Finger4',
  ],
  smpl: ['{side}_*', 'pelvis spine neck head collar shoulder elbow wrist hip knee ankle foot', FINGERS.toLowerCase()],
  vroid: [
    'J_Bip_{S}_*',
    'Hips Spine Neck Head Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot ToeBase',
    'Thumb Index Middle Ring Little',
  ],
  capture: ['*_{S}', 'Hips Spine Neck Head Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes', FINGERS],
  fists: ['*.{S}', 'Body Torso Neck Head Shoulder UpperArm LowerArm Fist UpperLeg LowerLeg Foot Toe', FINGERS],
  numbered: ['*_{S}', 'Root Spine Neck Head Shoulder Arm1 Arm2 Hand Leg1 Leg2 Foot Toe', FINGERS],
  mmd: ['{kanji}*', 'センター 上半身 首 頭 肩 腕 ひじ 手首 足 ひざ 足首 つま先', '親指 人指 中指 薬指 小指'],
  german: [
    '*.{S}',
    'Becken Ruecken Hals Kopf Schulter Oberarm Unterarm Pranke Oberschenkel Wade Fuss Zehen',
    'Daumen Zeige Mittel Vierter Kleiner',
  ],
  unnamed: ['', '', ''],
};
const JAPANESE = {
  hair: '髪',
  ear: '耳',
  tail: '尻尾',
  wing: '羽',
  skirt: 'スカート',
  sleeve: '袖',
  twist: '腕捩',
  IK: '足ＩＫ',
  weapon: 'ダミー',
};
export const SIDES = [
  ['left', 1],
  ['right', -1],
];

function namer(scheme) {
  const [pattern, words, fingers] = SCHEMES[scheme].map((part, k) => (k > 0 ? part.split(' ') : part));
  const sided = (word, side) => {
    const Side = side[0].toUpperCase() + side.slice(1);
    const spellings = { side, Side, s: side[0], S: Side[0], kanji: side === 'left' ? '左' : '右' };
    return pattern.replace(/{(\w+)}/, (_, key) => spellings[key]).replace('*', word);
  };
  return (what, side, number = '') => {
    if (scheme === 'unnamed') return '';
    const capital = (word) => (scheme === 'mmd' ? JAPANESE[word] : word[0].toUpperCase() + word.slice(1));
    const word = typeof what === 'number' ? fingers[what] : (words[PARTS.indexOf(what)] ?? capital(what));
    return side ? sided(word + number, side) : word + number;
  };
}

const between = (from, to, share) => add(from, times(subtract(to, from), share));

/** What is not given is chosen by the seed. */
export function person(seed, given = {}) {
  const random = seeded(seed);
  const chance = (share) => random.between(0, 1) < share;
  const vary = (value, by = 0.15) => value * random.between(1 - by, 1 + by);
  const traits = {
    scheme: random.pick(Object.keys(SCHEMES)),
    armsDown: random.pick([0, 0, 45, 45, 75]),
    isCartoon: chance(0.2),
    hasRoot: chance(0.5),
    hasCollars: chance(0.8),
    hasFingers: chance(0.6),
    hasToes: chance(0.8),
    twists: random.pick(['none', 'none', 'beside', 'inline']),
    hasLooseFeet: chance(0.1),
    extras: ['hair', 'ear', 'tail', 'wing', 'skirt', 'sleeve', 'IK', 'weapon'].filter(() => chance(0.25)),
    ...given,
  };
  const name = namer(traits.scheme);
  const { bones, bone } = boneList();
  const has = (extra) => traits.extras.includes(extra);
  const strand = (what, side, parent, start, step, count) => {
    for (let k = 0; k < count; k++)
      parent = bone(
        name(what, side, k + 1),
        parent,
        add(start, times(step, k)),
        k + 1 === count && { tip: add(start, times(step, count)) },
      );
  };

  const stature = traits.isCartoon ? 0.55 : 1;
  const [thigh, shin, ankle] = [vary(0.43 * stature, 0.1), vary(0.42 * stature, 0.1), vary(0.08)];
  const [trunk, hipWidth, shoulderWidth] = [vary(0.48), vary(0.09), vary(0.18)];
  const [upperArm, forearm] = [vary(0.28 * stature ** 0.5, 0.1), vary(0.26 * stature ** 0.5, 0.1)];
  const crotch = thigh + shin + ankle;
  const root =
    traits.hasRoot || traits.hasLooseFeet || has('IK')
      ? bone(traits.scheme === 'unnamed' ? '' : 'Origin', -1, [0, 0, 0], { isIdle: true })
      : -1;
  const hips = bone(name('hips'), root, [0, crotch + 0.05, 0], { part: 'hips' });
  const spines = random.pick([2, 3, 3, 4]);
  let chest = hips;
  for (let k = 1; k <= spines; k++)
    chest = bone(name('spine', '', k), chest, [
      0,
      crotch + 0.05 + (0.65 * trunk * k) / spines,
      random.between(-0.01, 0.01),
    ]);
  const neck = bone(name('neck'), chest, [0, crotch + trunk + 0.05, -0.01], { part: 'neck' });
  const skull = [0, crotch + trunk + vary(0.15), 0];
  const head = bone(name('head'), neck, skull, { part: 'head', tip: add(skull, [0, 0.2 / stature, 0]) });
  if (has('tail'))
    strand('tail', '', hips, [0, crotch, -0.1], [0, -vary(0.08, 0.9), -vary(0.12, 0.5)], random.pick([3, 5, 7]));

  const elbowBend = random.between(0, 12);
  const kneeBend = random.between(0, 0.02);
  const [hairStep, skirtStep, wingStep] = [vary(0.2, 0.4), vary(0.13 * stature, 0.3), vary(0.3, 0.4)];
  for (const [side, sign] of SIDES) {
    const at = ([x, y, z]) => [sign * x, y, z];
    const part = (what, parent, place, extras) =>
      bone(name(what, side), parent, at(place), { part: side + what, ...extras });
    const twisted = (parent, from, to) => {
      if (traits.twists === 'none') return parent;
      const twist = bone(name('twist', side, parent), parent, at(between(from, to, 0.5)));
      return traits.twists === 'inline' ? twist : parent;
    };

    const shoulder = [shoulderWidth, crotch + trunk, -0.01];
    const down = about(Z, -traits.armsDown);
    const bent = multiply(down, about([0, 1, 0], -elbowBend));
    const elbow = add(shoulder, rotate(down, times(X, upperArm)));
    const wrist = add(elbow, rotate(bent, times(X, forearm)));
    const inHand = (offset) => at(add(wrist, rotate(bent, offset)));
    const collar = traits.hasCollars ? part('Shoulder', chest, [0.03, crotch + trunk - 0.02, 0.01]) : chest;
    const lowerArm = part('LowerArm', twisted(part('UpperArm', collar, shoulder), shoulder, elbow), elbow);
    const hand = part(
      'Hand',
      twisted(lowerArm, elbow, wrist),
      wrist,
      !traits.hasFingers && { tip: inHand([0.17, 0, 0]) },
    );
    for (let finger = 0; finger < (traits.hasFingers ? 5 : 0); finger++) {
      const [start, step] =
        finger === 0
          ? [
              [0.025, -0.01, 0.03],
              [0.025, 0, 0.022],
            ]
          : [
              [0.09, 0, 0.05 - 0.02 * finger],
              [0.028, 0, 0],
            ];
      strand(finger, side, hand, inHand(start), at(rotate(bent, step)), 3);
    }
    if (has('weapon') && sign < 0) bone(name('weapon'), hand, inHand([0.07, -0.02, 0]));
    for (const z of has('sleeve') ? [-0.04, 0.04] : [])
      strand('sleeve', side, lowerArm, at(add(between(elbow, wrist, 0.4), [0, -0.05, z])), [0, -0.1, 0], 2);

    const [hip, knee, heel] = [
      [hipWidth, crotch, 0],
      [hipWidth, shin + ankle, kneeBend],
      [hipWidth, ankle, -0.01],
    ];
    const upperLeg = part('UpperLeg', hips, hip);
    const lowerLeg = part('LowerLeg', twisted(upperLeg, hip, knee), knee, traits.hasLooseFeet && { tip: at(heel) });
    const toeTip = { tip: at([hipWidth, 0.01, 0.19]) };
    const foot = part(
      'Foot',
      traits.hasLooseFeet ? root : twisted(lowerLeg, knee, heel),
      heel,
      !traits.hasToes && toeTip,
    );
    if (traits.hasToes) part('Toes', foot, [hipWidth, 0.02, 0.12], toeTip);

    for (const z of has('skirt') ? [-1, 1] : [])
      strand(
        'skirt',
        side,
        (traits.isSkirtOnThighs ?? seed % 2) ? upperLeg : hips,
        at([hipWidth + 0.03, crotch, 0.1 * z]),
        at([0.03, -skirtStep, 0.03 * z]),
        3,
      );
    if (has('hair')) strand('hair', side, head, at(add(skull, [0.1, 0.15, -0.06])), at([0.03, -hairStep, -0.02]), 4);
    if (has('ear')) strand('ear', side, head, at(add(skull, [0.07, 0.18, 0])), at([0.015, 0.07, 0]), 3);
    if (has('wing'))
      strand(
        'wing',
        side,
        chest,
        at([0.06, crotch + 0.85 * trunk, -0.12]),
        at(times([0.85, 0.35, -0.35], wingStep)),
        4,
      );
    if (has('IK'))
      bone(name('IK', side, 1), bone(name('IK', side), root, at(heel), { isIdle: true }), at([hipWidth, 0, 0.15]), {
        isIdle: true,
      });
  }
  return { bones, traits };
}

/** For person(): nothing odd. */
export const PLAIN = {
  isCartoon: false,
  hasRoot: false,
  hasCollars: true,
  hasFingers: true,
  hasToes: true,
  twists: 'none',
  hasLooseFeet: false,
  extras: [],
};

/** With no names, and a second pair of arms just under the first, so that nothing tells which are its own. */
export function fourArmed() {
  const { bones } = person(4, { ...PLAIN, scheme: 'unnamed', hasFingers: false, armsDown: 0 });
  const lower = (point) => point && subtract(point, [0, 0.1, 0]);
  const copies = new Map();
  bones.forEach(({ part, parent, at, tip }, j) => {
    if (/Shoulder|Arm|Hand/.test(part))
      copies.set(j, bones.push({ parent: copies.get(parent) ?? parent, at: lower(at), tip: lower(tip) }) - 1);
  });
  return bones;
}

const ANIMAL_SCHEMES = {
  legs: ['FrontUpLeg FrontLowLeg FrontCannon FrontFoot', 'BackUpLeg BackLowLeg BackCannon BackFoot'],
  human: ['UpperArm ForeArm Hand Finger', 'Thigh Calf Foot Toe'],
  rigify: ['front_thigh front_shin front_foot front_toe', 'thigh shin foot toe'],
  unnamed: ['', ''],
};

/** A four-legged animal or, if `isDinosaur`, one that runs on its hind legs. Its feet have `isFoot`. */
export function animal(seed, given = {}) {
  const random = seeded(seed);
  const chance = (share) => random.between(0, 1) < share;
  const traits = {
    scheme: random.pick(Object.keys(ANIMAL_SCHEMES)),
    isDinosaur: chance(0.25),
    hasLooseFeet: chance(0.3),
    hasTail: chance(0.85),
    earStep: random.pick([0, 0.04, 0.08, 0.2]),
    ...given,
  };
  const { bones, bone } = boneList();
  const name = (word, side) => (traits.scheme === 'unnamed' ? '' : word + (side ? `.${side[0].toUpperCase()}` : ''));
  const strand = (word, side, parent, step, count) => {
    for (let k = 1; k <= count; k++)
      parent = bone(name(word + k, side), parent, add(bones[parent].at, step), {
        tip: (k === count && add(bones[parent].at, times(step, 2))) || undefined,
      });
    return parent;
  };
  const [height, back, width] = [random.between(0.4, 1.2), random.between(0.6, 1.4), random.between(0.08, 0.2)];
  const slope = traits.isDinosaur ? random.between(0, 35) : random.between(-10, 15);
  const root = bone(name('Root'), -1, [0, 0, 0], { isIdle: true });
  const hips = bone(name('Hips'), root, [0, height, -back / 2], { isTrunk: true });
  const chest = strand('Spine', '', hips, rotate(about(X, -slope), times(Z, back / 3)), 3);
  const neck = strand(
    'Neck',
    '',
    chest,
    rotate(about(X, -random.between(10, 85)), times(Z, random.between(0.08, 0.4))),
    2,
  );
  bones[chest].tip = bones[neck].tip = undefined;
  const head = bone(name('Head'), neck, add(bones[neck].at, [0, 0.08, 0.08]));
  strand('Nose', '', head, [0, -0.03, 0.12], 1);
  if (traits.hasTail || traits.isDinosaur)
    strand('Tail', '', hips, [0, -random.between(0, 0.15) * height, -random.between(0.1, 0.3)], 5);
  const armShare = traits.isDinosaur ? random.between(0.2, 0.55) : 1;
  for (const [side, sign] of SIDES) {
    if (traits.earStep > 0) strand('Ear', side, head, [sign * 0.04, traits.earStep, -0.01], 3);
    [chest, hips].forEach((base, isHind) => {
      const [, top, z] = bones[base].at;
      const reach = isHind ? top : armShare * top;
      // Each point is how far down it is, and how far forward.
      const points = isHind
        ? [
            [0.08, 0],
            [0.42, 0.12],
            [0.7, -0.1],
            [0.95, -0.02],
          ]
        : [
            [0.08, 0],
            [0.4, -0.08],
            [0.72, -0.03],
            [0.95, -0.02],
          ];
      const words = ANIMAL_SCHEMES[traits.scheme][isHind].split(' ');
      let parent = base;
      points.forEach(([down, ahead], k) => {
        const at = [sign * width, top - down * reach, z + ahead * reach];
        const isLoose = k === 3 && traits.hasLooseFeet && reach === top;
        if (isLoose) bones[parent].tip = at;
        parent = bone(
          name(words[k], side),
          isLoose ? root : parent,
          at,
          k === 3 && { tip: add(at, [0, -0.05 * reach, 0.08 * reach]), isFoot: reach === top },
        );
      });
    });
  }
  return { bones, traits };
}
