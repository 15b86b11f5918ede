// Rendered presets, dropped on the page and taken back through the real detector.
import { degreesBetween, limbDirections, mean } from '../api/landmark-support.mjs';
import { cross, dot, limber, subtract, unit } from '../api/support.mjs';
import { dropPhoto, photoOf, takeOfferedPose } from '../browser/photo-support.mjs';
import { startSite } from '../browser/support.mjs';
import { heading, report, short } from './report.mjs';

const PRESETS = ['Stand', 'Akimbo', 'Walk', 'Run', 'Sit', 'Kneel', 'Wave', 'Guard', 'Kick', 'Dance'];
const SIDES = [0, 40, -75];

/** Each limb's direction in the axes of the scene's camera. */
function asSeen(link) {
  const scene = limber.fromLink(link);
  const back = unit(subtract(scene.camera.position, scene.camera.target));
  const right = unit(cross([0, 1, 0], back));
  return limbDirections(scene).map((direction) =>
    [right, cross(back, right), back].map((axis) => dot(axis, direction)),
  );
}

const site = await startSite();
const page = await site.open({ viewport: { width: 800, height: 640 } });
const [inSpace, inPlane] = [[], []];
let found = 0;
for (const preset of PRESETS) {
  for (const degrees of SIDES) {
    await page.run((viewer) => viewer.open(viewer.scene.toLink())); // A link has no reference image.
    const photo = await photoOf(page, preset, degrees);
    const wanted = asSeen(await page.run(({ scene }) => scene.toLink()));
    await page.run(({ scene }) => scene.assumeRestPose());
    await dropPhoto(page, photo);
    if (!/^Took/.test(await takeOfferedPose(page))) continue;
    found++;
    asSeen(await page.run(({ scene }) => scene.toLink())).forEach(([x, y, z], i) => {
      inSpace.push(degreesBetween([x, y, z], wanted[i]));
      if (Math.abs(wanted[i][2]) <= 0.9) inPlane.push(degreesBetween([x, y, 0], [wanted[i][0], wanted[i][1], 0]));
    });
  }
}
await page.close();
await site.stop();

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const pictures = PRESETS.length * SIDES.length;
heading('Poses from pictures', `${PRESETS.length} presets of the mannequin, rendered from ${SIDES.length} sides`);
report('a person is found', (100 * found) / pictures, '%', {}, `${found} of ${pictures}`);
report('limbs, in the picture', mean(inPlane), '°', {}, `median ${short(median(inPlane))}`);
report('limbs, in 3D', mean(inSpace), '°', {}, `median ${short(median(inSpace))}`);
