// A drag among ten shaped figures and twenty props, beside the same drag of one figure alone.
import { init } from 'limber';
import { launchChromium, startSite } from '../browser/support.mjs';
import { meterPage } from './frame-meter.mjs';
import { median } from './judge.mjs';
import { heading, report, short } from './report.mjs';

const PROPS = ['box', 'cylinder', 'sphere', 'chair', 'table', 'stairs', 'cup', 'phone', 'sword', 'staff'];
const limber = await init();

async function sceneOf(figures, props) {
  const scene = limber.figure('woman');
  for (let f = 1; f < figures; f++) scene.add(limber.figure(['woman', 'man', 'child'][f % 3], { weight: f / figures }));
  const onRing = (share, radius) => [radius * Math.sin(2 * Math.PI * share), 0, radius * Math.cos(2 * Math.PI * share)];
  scene.figures.forEach(({ firstJoint }, f) => {
    scene.applyPreset('Stand', firstJoint);
    const hips = scene.findJoint('hips', firstJoint);
    const place = onRing(f / (figures - 1 || 1), f === 0 ? 0 : 1.4);
    scene.setLocal(hips, { translation: place.map((v, k) => v + scene.getLocal(hips).translation[k]) });
  });
  for (let p = 0; p < props; p++)
    await scene.addProp(PROPS[p % PROPS.length], { translation: onRing((p + 0.5) / props, p % 2 ? 2.4 : 1.5) });
  return scene;
}

/** Microseconds for a step of a centimetre round a circle, with the world matrices that drawing needs. */
function timeSteps(scene, bone, centre) {
  const joint = scene.findJoint(bone, 0);
  const from = scene.worldPosition(joint);
  const matrices = new Float32Array(16 * scene.joints.length);
  const steps = Math.ceil(200 * Math.PI * Math.hypot(...centre));
  const drag = scene.beginDrag(joint, { toViewer: [0, 0, 1] });
  const start = performance.now();
  for (let step = 1; step <= steps; step++) {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((2 * Math.PI * step) / steps));
    const [x, y] = centre;
    drag.to([from[0] + x - (x * cos - y * sin), from[1] + y - (x * sin + y * cos), from[2]]);
    scene.worldMatrices(matrices);
  }
  const elapsed = performance.now() - start;
  drag.cancel();
  return (1000 * elapsed) / steps;
}

heading('Ten shaped figures and twenty props', 'all near enough to be in the way');
const scenes = [await sceneOf(1, 0), await sceneOf(10, 20)];
for (const [joint, centre] of Object.entries({ leftHand: [0, 0.3], leftFoot: [0, 0.2], hips: [0, -0.15] })) {
  const rounds = Array.from({ length: 12 }, () => scenes.map((scene) => timeSteps(scene, joint, centre))).slice(3);
  const [alone, crowded] = scenes.map((_, s) => median(rounds.map((round) => round[s])));
  const notes = `${short(crowded)} us against ${short(alone)} us`;
  report(`a step of dragging ${joint}, beside one figure's`, crowded / alone, 'x', { most: 2 }, notes);
}

/** In the page: opens the scene, and presses on the first figure's left hand. */
async function grabHand(viewer, link) {
  await viewer.open(link);
  const hand = viewer.scene.findJoint('leftHand', 0);
  const [clientX, clientY] = viewer.project(viewer.scene.worldPosition(hand));
  const surface = viewer.shadowRoot.querySelector('.surface');
  const before = viewer.scene.worldPosition(hand);
  surface.dispatchEvent(new PointerEvent('pointerdown', { clientX, clientY, pointerId: 1 }));
  window.round = async () => {
    const milliseconds = await window.timeDrag(surface, [clientX + 40, clientY - 10], 24);
    if (String(viewer.scene.worldPosition(hand)) === String(before)) throw new Error('nothing was dragged');
    return milliseconds;
  };
}

const site = await startSite(() => launchChromium([]));
const pages = [];
for (const scene of scenes) {
  scene.camera = { position: [0, 4, 6], target: [0, 0.8, 0], focalLength: 35 };
  const html = '<body style="margin: 0"><limber-viewer style="width: 800px; height: 560px"></limber-viewer>';
  pages.push(await site.open({ html, initScript: meterPage }));
  await pages.at(-1).run(grabHand, scene.toLink());
}
const frames = pages.map(() => []);
for (let round = 0; round < 6; round++) {
  for (const [p, page] of pages.entries()) frames[p].push(await page.run(() => window.round()));
}
const [alone, crowded] = frames.map((rounds) => median(rounds.slice(1)));
const notes = `${short(crowded)} ms against ${short(alone)} ms`;
report("the viewer's frame while dragging, beside one figure's", crowded / alone, 'x', { most: 2 }, notes);
await site.stop();
