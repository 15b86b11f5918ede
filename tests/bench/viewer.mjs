// Times the page's first frame, and a frame of dragging on its main thread beside three.js with CCDIKSolver.
import { build } from 'esbuild';
import { projectRoot } from '../../scripts/shell.mjs';
import { launchChromium, startSite } from '../browser/support.mjs';
import { meterPage } from './frame-meter.mjs';
import { heading, report, short } from './report.mjs';

const [WIDTH, HEIGHT] = [480, 360];

async function setUp(viewer, { figures, width, height }) {
  const { scene } = viewer;
  const glb = scene.export('glb');
  const link = scene.toLink();
  const { THREE, GLTFLoader, CCDIKSolver, init } = await import('/peer.js');
  const limber = await init({ wasmUrl: '/some/path/limber.wasm' });
  const crowd = limber.fromLink(link);
  const size = crowd.joints.length;
  const placeOf = (f) => [((f + 2) % 5) * 1.9 - 3.8, 0, f < 5 ? 0 : -2];
  for (let f = 1; f < figures; f++) {
    crowd.add(limber.figure('mannequin'));
    crowd.setLocal(f * size, { translation: [placeOf(f)[0], 0.98, placeOf(f)[2]] });
  }
  crowd.camera = { position: [0, 1.2, figures > 1 ? 9 : 5], target: [0, 1, 0], focalLength: 50 };
  await viewer.open(crowd.toLink());
  const hand = scene.joints.findIndex(({ name }) => name === 'leftHand');
  const pixel = viewer.project(scene.worldPosition(hand));
  const surface = viewer.shadowRoot.querySelector('.surface');
  surface.dispatchEvent(new PointerEvent('pointerdown', { clientX: pixel[0], clientY: pixel[1], pointerId: 1 }));

  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(27, width / height);
  camera.position.set(...crowd.camera.position);
  camera.lookAt(0, 1, 0);
  const world = new THREE.Scene().add(
    new THREE.HemisphereLight(),
    new THREE.DirectionalLight(),
    new THREE.GridHelper(),
  );
  const models = [];
  for (let f = 0; f < figures; f++) {
    const { scene: model } = await new GLTFLoader().parseAsync(glb.buffer, '');
    model.position.set(...placeOf(f));
    models.push(model);
    world.add(model, new THREE.SkeletonHelper(model));
  }
  const mesh = models[0].getObjectByProperty('isSkinnedMesh', true);
  const target = new THREE.Bone();
  const bones = [...mesh.skeleton.bones, target];
  world.add(target);
  const index = (name) => bones.findIndex((bone) => bone.name === name);
  const links = ['leftLowerArm', 'leftUpperArm', 'leftShoulder'].map((name) => ({ index: index(name) }));
  const solver = new CCDIKSolver({ skeleton: { bones } }, [
    { target: bones.length - 1, effector: index('leftHand'), links, iteration: 10 },
  ]);
  const caster = new THREE.Raycaster();
  const wall = new THREE.Plane(new THREE.Vector3(0, 0, 1));
  renderer.domElement.addEventListener('pointermove', ({ clientX, clientY }) => {
    const box = renderer.domElement.getBoundingClientRect();
    caster.setFromCamera(new THREE.Vector2((2 * clientX) / box.width - 1, 1 - (2 * clientY) / box.height), camera);
    caster.ray.intersectPlane(wall, target.position);
    target.updateMatrixWorld();
    requestAnimationFrame(() => (solver.update(), renderer.render(world, camera)));
  });
  window.round = async () => [await window.timeDrag(surface, pixel), await window.timeDrag(renderer.domElement, pixel)];
}

const site = await startSite(() => launchChromium([]));
const contents = `export * as THREE from 'three'; export * from 'three/addons/loaders/GLTFLoader.js';
  export * from 'three/addons/animation/CCDIKSolver.js'; export { init } from './dist/index.js';`;
const peer = await build({
  stdin: { contents, resolveDir: projectRoot },
  bundle: true,
  format: 'esm',
  write: false,
  external: ['*.wasm.js', '*-decoder.js', '*/deferred-code.js'],
});
site.files.set('/peer.js', peer.outputFiles[0].text);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

heading('The viewer');
const starts = [];
while (starts.length < 5) {
  const initScript = () =>
    document.addEventListener(
      'load',
      ({ target }) => target.localName === 'limber-viewer' && (window.shownAt ??= performance.now()),
      true,
    );
  const page = await site.open({ initScript, deviceScaleFactor: 1 });
  starts.push(await page.run(() => window.shownAt));
  await page.close();
}
report('from opening the page to its first frame', median(starts), ' ms', {}, 'on loopback, with nothing cached');

for (const figures of [1, 10]) {
  const html = `<body style="margin: 0; display: flex"><limber-viewer ui="none" style="width: ${WIDTH}px; height: ${HEIGHT}px"></limber-viewer>`;
  const page = await site.open({ html, initScript: meterPage, deviceScaleFactor: 1 });
  await page.run(setUp, { figures, width: WIDTH, height: HEIGHT });
  const rounds = [];
  for (let round = 0; round < 4; round++) rounds.push(await page.run(() => window.round()));
  const [limber, three] = [0, 1].map((side) => median(rounds.slice(1).map((times) => times[side])));
  if ((await page.run(({ scene }) => scene.getPoseData())).indexOf('leftLowerArm') < 0 && figures === 1)
    throw new Error('nothing was dragged');
  report(
    `a frame of dragging with ${figures} mannequin${figures > 1 ? 's' : ''}, as a share of three.js's`,
    limber / three,
    'x',
    { most: 0.5 },
    `${short(limber)} ms against ${short(three)} ms`,
  );
  await page.close();
}
await site.stop();
