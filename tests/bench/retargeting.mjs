// Retargets a capture beside three.js's SkeletonUtils.retargetClip, and judges both by the places of the bones.
//   node tests/bench/retargeting.mjs
import { AnimationMixer, LoopOnce, Matrix4, Quaternion, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { retargetClip } from 'three/addons/utils/SkeletonUtils.js';
import { readRig, rigFiles } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';
import { glbInThree } from '../api/three-support.mjs';
import { walkingBvh } from '../api/walker.mjs';
import { directionErrors, legOf, mean, playOf, slidesOf, timesOf } from './motion-judge.mjs';
import { heading, report, short } from './report.mjs';

const ROUNDS = 7;
/** Half a minute at 120 frames a second. */
const USUAL_FRAMES = 3600;

/** The capture with its frames over and over. */
function lengthened(bvh) {
  const [, head, frameTime, motion] = /([^]*)Frames:.*\s+(Frame Time:.*)\s+([^]*)/.exec(bvh);
  const rows = motion.trim().split(/[\r\n]+/);
  const more = Array.from({ length: USUAL_FRAMES }, (_, f) => rows[f % rows.length]);
  return `${head}Frames: ${USUAL_FRAMES}\n${frameTime}\n${more.join('\n')}\n`;
}

/** three.js is given what it cannot work out: the map of names, the scale, and each bone's offset between T-poses. */
async function inThree(bvh, source, figure) {
  const { skeleton, clip } = new BVHLoader().parse(bvh);
  const { nodes, scene } = await glbInThree(figure.export('glb'));
  const nodeOf = (j) => nodes.find((node) => node.userData.name === figure.joints[j].name);
  const rig = new SkinnedMesh();
  const bones = figure.joints.flatMap(({ posable }, j) => (posable ? [nodeOf(j)] : []));
  scene.updateMatrixWorld(true);
  rig.add(bones[0]).bind(new Skeleton(bones));

  const turnIn = (posed, j) => {
    const turn = new Quaternion();
    new Matrix4().fromArray(posed.worldMatrices(), 16 * j).decompose(new Vector3(), turn, new Vector3());
    return turn;
  };
  const [theirs, ours] = [source, figure].map((each) => each.clone());
  for (const each of [theirs, ours]) each.setHumanoidPose({ bones: {} });
  const options = { names: {}, localOffsets: {}, hip: source.joints[source.findJoint('hips')].name };
  const mapped = figure.joints.flatMap(({ humanoid }, j) => (humanoid ? [[humanoid, j]] : []));
  for (const [humanoid, j] of mapped) {
    const from = source.joints.findIndex((joint) => joint.humanoid === humanoid);
    if (from < 0) continue;
    options.names[nodeOf(j).name] = source.joints[from].name;
    const offset = turnIn(theirs, from).invert().multiply(turnIn(ours, j));
    options.localOffsets[nodeOf(j).name] = new Matrix4().makeRotationFromQuaternion(offset);
  }
  options.scale = legOf(playOf(ours, -1, [0])) / legOf(playOf(theirs, -1, [0]));

  function play(made, times) {
    const mixer = new AnimationMixer(rig);
    Object.assign(mixer.clipAction(made).setLoop(LoopOnce), { clampWhenFinished: true }).play();
    return times.map((seconds) => {
      mixer.setTime(seconds);
      return Object.fromEntries(mapped.map(([name, j]) => [name, nodeOf(j).getWorldPosition(new Vector3()).toArray()]));
    });
  }
  return { retarget: () => retargetClip(rig, skeleton, clip, { ...options }), play };
}

async function compareMotion(name, bvh, figure) {
  const source = await limber.load(bvh);
  const peer = await inThree(bvh, source, figure);
  const times = timesOf(source.clips[0].duration);
  const scene = figure.clone();
  const [ours, theirs] = [playOf(scene, await scene.retarget(source), times), peer.play(peer.retarget(), times)];
  const truth = playOf(source, 0, times);
  const error = (play) => mean(directionErrors(truth, play));
  report(`${name}: limbs' directions, mean`, error(ours), '°', { most: 5 }, `three.js ${short(error(theirs))}°`);
  const slides = (play) => slidesOf(truth, play, times);
  const worst = (play) => Math.max(...slides(play));
  const notes = `of ${slides(truth).length} steps; three.js ${short(worst(theirs))} cm; the source ${short(worst(truth))} cm`;
  report(`${name}: a planted foot's worst slide`, worst(ours), ' cm', { most: 1 }, notes);
}

/** The two take turns, and each has its best round. */
async function compareSpeed(name, bvh, figure) {
  const source = await limber.load(bvh);
  const peer = await inThree(bvh, source, figure);
  const scene = figure.clone();
  const best = [Infinity, Infinity];
  const runs = [async () => scene.removeClip(await scene.retarget(source)), peer.retarget];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [k, run] of runs.entries()) {
      const start = performance.now();
      await run();
      best[k] = Math.min(best[k], performance.now() - start);
    }
  }
  const frames = Math.round(source.clips[0].duration * source.fps) + 1;
  const notes = `limber ${short(best[0])} ms; three.js ${short(best[1])} ms`;
  report(`${name}: speed, ${frames} frames`, best[1] / best[0], 'x', { least: 10 }, notes);
}

// Written again, in the layout that three.js can read.
const generated = (await limber.load(walkingBvh().text)).export('bvh', { motion: 0 });
const captures = { 'Generated walk': new TextDecoder().decode(generated) };
for (const path of rigFiles(/cmu_12_01_walk\.bvh$/)) captures['CMU walk'] = readRig(path).toString();
heading('Retargeting to the mannequin, beside three.js', 'CMU walk' in captures ? '' : '../shared/rigs/ is not there');
const mannequin = limber.figure('mannequin');
for (const [name, bvh] of Object.entries(captures)) {
  await compareMotion(name, bvh, mannequin);
  if (name === 'CMU walk') await compareSpeed(name, bvh, mannequin);
  await compareSpeed(name, lengthened(bvh), mannequin);
}
