// What a call on one figure costs in a scene of 200 figures, beside a scene of 20. Times are the process's CPU time.
import { init } from 'limber';
import { median } from './judge.mjs';
import { heading, report, short } from './report.mjs';

const limber = await init();
const mannequin = limber.figure('mannequin');
const SPACING = 3;
const ROW = 5;

const cpuMicroseconds = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system);

/** Microseconds that a job takes. @param {() => unknown} job */
function timeOnce(job) {
  const start = cpuMicroseconds();
  job();
  return cpuMicroseconds() - start;
}

/** Mannequins in rows, and what the calls need to know of the eighth. @param {number} figures */
function crowd(figures) {
  const scene = mannequin.clone();
  for (let f = 1; f < figures; f++) {
    scene.add(mannequin);
    scene.moveFigure(
      { translation: [SPACING * (f % ROW), 0, SPACING * Math.floor(f / ROW)] },
      f * mannequin.joints.length,
    );
  }
  const figure = scene.figures[7].firstJoint;
  const [hand, arm, hips] = ['leftHand', 'leftUpperArm', 'hips'].map((name) => scene.findJoint(name, figure));
  const [x, , z] = scene.worldPosition(hips);
  const near = (/** @type {number} */ i) => [x + 0.3, 1.3 + 0.1 * (i % 2), z + 0.3];
  return { scene, figure, hand, arm, near, pose: scene.getHumanoidPose(figure) };
}

/** @type {Record<string, (one: ReturnType<typeof crowd>, i: number) => unknown>} */
const CALLS = {
  'setLocal, then worldPosition': ({ scene, arm, hand }, i) => {
    scene.setLocal(arm, { rotation: [0, 0, 0.1 * (i % 2), 1] });
    scene.worldPosition(hand);
  },
  findJoint: ({ scene, figure }) => scene.findJoint('rightFoot', figure),
  updateJoint: ({ scene, arm }, i) => scene.updateJoint(arm, { stiffness: [0.1 * (i % 2), 0, 0] }),
  reach: ({ scene, hand, near }, i) => scene.reach(hand, near(i)),
  'reach, solid': ({ scene, hand, near }, i) => scene.reach(hand, near(i), { solid: true }),
  poseBody: ({ scene, figure, near }, i) => scene.poseBody({ leftHand: near(i) }, { figure, continuous: true }),
  applyPreset: ({ scene, figure }, i) => scene.applyPreset(i % 2 ? 'Run' : 'Wave', figure),
  'get and setHumanoidPose': ({ scene, figure, pose }) => {
    scene.getHumanoidPose(figure);
    scene.setHumanoidPose(pose, figure);
  },
  shapeHand: ({ scene, figure }, i) => scene.shapeHand('left', limber.presets.hands[i % 2], figure),
  lookAt: ({ scene, figure, near }, i) => scene.lookAt(near(i), figure),
  dropToGround: ({ scene, figure }) => scene.dropToGround(figure),
  mirror: ({ scene, figure }) => scene.mirror('flip', figure),
  moveFigure: ({ scene, figure }, i) => scene.moveFigure({ translation: [i % 2 ? -0.01 : 0.01, 0, 0] }, figure),
  'addHandle, setTarget and removeHandle': ({ scene, arm, hand, near }, i) => {
    const id = scene.addHandle({ solver: 'twoBone', root: arm, end: hand });
    scene.setTarget(id, near(i));
    scene.removeHandle(id);
  },
  'a drag of ten steps': ({ scene, hand }) => {
    const [x, y, z] = scene.worldPosition(hand);
    const drag = scene.beginDrag(hand);
    for (let step = 1; step <= 10; step++) drag.to([x - 0.01 * step, y, z + 0.01 * step]);
    drag.cancel();
  },
  'keyPose of two joints': ({ scene, arm, hand }, i) => scene.keyPose(i % 2, { joints: [arm, hand] }),
};

/** @param {string} name @param {number[][]} rounds microseconds for each of the two sizes */
function compare(name, rounds) {
  const [small, large] = [0, 1].map((size) => median(rounds.map((round) => round[size])));
  report(name, large / small, 'x', { most: 1.5 }, `${short(large)} us against ${short(small)} us`);
}

heading('One figure of 200, against one of 20', `mannequins ${SPACING} m apart`);
for (const [name, call] of Object.entries(CALLS)) {
  const crowds = [crowd(20), crowd(200)];
  const timeEach = (/** @type {number} */ calls) =>
    crowds.map((one) => timeOnce(() => Array.from({ length: calls }, (_, i) => call(one, i))) / calls);
  timeEach(2);
  const calls = 2 * Math.ceil(5000 / Math.max(...timeEach(10), 1));
  compare(
    name,
    Array.from({ length: 9 }, () => timeEach(calls)),
  );
  for (const { scene } of crowds) scene.dispose();
}

/** Microseconds for each figure that is added to a scene, until it has so many. @param {number} figures */
function timeAdding(figures) {
  const scenes = Array.from({ length: 200 / figures }, () => mannequin.clone());
  for (const scene of scenes) scene.floor = 0;
  const elapsed = timeOnce(() => {
    for (const scene of scenes) for (let f = 1; f < figures; f++) scene.add(mannequin);
  });
  for (const scene of scenes) scene.dispose();
  return elapsed / (scenes.length * (figures - 1));
}
compare(
  'add, up to that many',
  Array.from({ length: 7 }, () => [20, 200].map(timeAdding)),
);

/** Microseconds for each joint of a chain that is given limits. @param {number} joints */
function timeLimiting(joints) {
  const scene = limber.createScene({
    joints: Array.from({ length: joints }, (_, j) => ({ parent: j - 1, translation: [0, 1, 0] })),
  });
  const elapsed = timeOnce(() => {
    for (let j = 0; j < 3000; j++) scene.updateJoint(j % joints, { limits: { swing: 30, twist: [-10, 10] } });
  });
  scene.dispose();
  return elapsed / 3000;
}
compare(
  'updateJoint on a chain of 3,000 joints, against 300',
  Array.from({ length: 5 }, () => [300, 3000].map(timeLimiting)),
);
