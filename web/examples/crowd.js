import { init } from '../index.js'; // 'limber'
import { bindHumanoid } from '../three.js'; // 'limber/three'
import * as THREE from './three.js';
import { walkFor } from './walk.js';

const COUNT = Math.min(Number(new URLSearchParams(location.search).get('count')) || 18, 200);
const SKY = 0xcfe3f2;

const heightAt = (x, z) => 0.42 * Math.sin(0.62 * x + 0.6) * Math.cos(0.55 * z) + 0.09 * Math.sin(1.3 * z - 0.9 * x);
const found = { height: 0, normal: new THREE.Vector3() }; // reused, so that a frame makes no garbage
function hills(x, z) {
  found.height = heightAt(x, z);
  found.normal.set(found.height - heightAt(x + 0.01, z), 0.01, found.height - heightAt(x, z + 0.01)).normalize();
  return found;
}

const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(32);
const sun = new THREE.DirectionalLight(0xfff2dd, 2.4);
sun.position.set(-7, 7, 6);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);
sun.shadow.normalBias = 0.03;
Object.assign(sun.shadow.camera, { left: -8, right: 8, top: 8, bottom: -8 });
const turf = new THREE.PlaneGeometry(60, 60, 240, 240).rotateX(-Math.PI / 2);
const corners = turf.attributes.position;
for (let i = 0; i < corners.count; i++) corners.setY(i, heightAt(corners.getX(i), corners.getZ(i)));
turf.computeVertexNormals();
const land = new THREE.Mesh(turf, new THREE.MeshLambertMaterial({ color: 0x7fa35c }));
land.receiveShadow = true;
const firefly = new THREE.Mesh(new THREE.SphereGeometry(0.07), new THREE.MeshBasicMaterial({ color: 0xffb703 }));
firefly.position.set(0, 1.5, 4.4);
const world = new THREE.Scene().add(land, firefly, sun, new THREE.HemisphereLight(SKY, 0x55603f, 1.3));
world.background = new THREE.Color(SKY);
world.fog = new THREE.Fog(SKY, 14, 36);

const limber = await init();
async function modelOf(name) {
  const figure = limber.figure(name); // any rigged GLB would do
  const { scene } = await new THREE.GLTFLoader().parseAsync(figure.export('glb').buffer, '');
  figure.dispose();
  return scene;
}
const models = await Promise.all(['woman', 'man', 'child', 'mannequin'].map(modelOf));
const walks = models.map((model) => walkFor(model));

const crowd = Array.from({ length: COUNT }, (_, i) => {
  const model = THREE.cloneSkinned(models[i % models.length]);
  const { clip, speed } = walks[i % models.length];
  model.traverse((part) => part.isMesh && Object.assign(part, { castShadow: true, frustumCulled: false }));
  world.add(model);
  const rig = bindHumanoid(limber, model);
  const mixer = new THREE.AnimationMixer(model);
  mixer.clipAction(clip).play().time = (0.37 * i) % clip.duration;
  // Those on one ring keep the same pace, so that nobody walks through anybody.
  const ring = (i % 3) + 3 * Math.floor(i / 24);
  const pace = (ring % 2 ? -1 : 1) * (0.8 + 0.05 * (ring % 3));
  mixer.timeScale = Math.abs(pace) / speed;
  return { model, rig, mixer, pace, radius: 1.7 + 1.15 * ring, angle: 2.4 * Math.floor(i / 3) + 1.1 * ring };
});

const caster = new THREE.Raycaster();
const wall = new THREE.Plane(new THREE.Vector3(0, 0, 1), -4.4);
function point({ offsetX, offsetY }) {
  const at = new THREE.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
  caster.setFromCamera(at, camera);
  caster.ray.intersectPlane(wall, firefly.position);
  firefly.position.y = Math.max(firefly.position.y, heightAt(firefly.position.x, firefly.position.z) + 0.1);
}
for (const type of ['pointermove', 'pointerdown']) canvas.addEventListener(type, point);

new ResizeObserver(() => {
  const ratio = Math.min(devicePixelRatio, 2);
  renderer.setSize(canvas.clientWidth * ratio, canvas.clientHeight * ratio, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.fov = camera.aspect < 1 ? 44 : 30;
  camera.position.set(0, 3, 11.5);
  camera.lookAt(0, 0.75, 1);
  camera.updateProjectionMatrix();
}).observe(canvas);

const form = document.querySelector('form');
const [feet, look] = [1, 1].map((weight) => ({ weight }));
const fade = (goal, isOn, seconds) => (goal.weight = THREE.MathUtils.damp(goal.weight, isOn ? 1 : 0, 6, seconds));
const toFirefly = new THREE.Vector3();
const reaching = { weight: 0 };
let last = performance.now();
let cost = 0;
renderer.setAnimationLoop(() => {
  const seconds = Math.min((performance.now() - last) / 1000, 0.1);
  last = performance.now();
  fade(feet, form.feet.checked, seconds);
  fade(look, form.look.checked, seconds);
  for (const walker of crowd) {
    const { model, rig, mixer, pace, radius } = walker;
    walker.angle += (pace * seconds) / radius;
    const [x, z] = [radius * Math.sin(walker.angle), radius * Math.cos(walker.angle)];
    model.position.set(x, heightAt(x, z), z);
    model.rotation.y = walker.angle + (Math.sign(pace) * Math.PI) / 2;
    mixer.update(seconds);

    rig.plantFeet(hills, feet);
    rig.lookAt(firefly, look);
    // A hand reaches while the firefly is near, ahead and on its side.
    model.worldToLocal(toFirefly.copy(firefly.position)).y -= 1.2;
    const nearness = 1 - THREE.MathUtils.smoothstep(toFirefly.length(), 0.8, 1.5);
    toFirefly.normalize();
    for (const side of [1, -1]) {
      reaching.weight = nearness * THREE.MathUtils.smoothstep(side * toFirefly.x + 0.5 * toFirefly.z, 0.1, 0.45);
      rig.reach(side > 0 ? 'leftHand' : 'rightHand', firefly, reaching);
    }
  }
  const start = performance.now();
  for (const { rig } of crowd) rig.update();
  cost += 0.05 * (performance.now() - start - cost);
  form.querySelector('output').value = `${COUNT} people: ${cost.toFixed(1)} ms a frame in Limber`;
  renderer.render(world, camera);
});
Object.assign(window, { crowd, firefly, heightAt }); // to look at in the console
