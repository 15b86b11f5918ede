import { init } from '../index.js'; // 'limber'

const limber = await init();
const SIZE = 400;
const form = document.querySelector('form');
const [pictureCanvas, fieldCanvas] = document.querySelectorAll('canvas');
/** The picture is finer than the skeleton's pixels, so that it looks smooth. */
const TEXELS = pictureCanvas.width;

// ---- The skeleton node. Each joint is placed from its parent, in pixels, with Y down.

const joints = [
  { name: 'hips', parent: -1, translation: [200, 255] },
  { name: 'chest', parent: 0, translation: [0, -95] },
  { name: 'head', parent: 1, translation: [0, -32], tip: [0, -45] },
  ...['left', 'right'].flatMap((side, s) => {
    const [x, first] = [s === 0 ? 1 : -1, 3 + 6 * s];
    return [
      { name: `${side}Hip`, parent: 0, translation: [20 * x, 10] },
      { name: `${side}Knee`, parent: first, translation: [8 * x, 55] },
      { name: `${side}Ankle`, parent: first + 1, translation: [2 * x, 55] },
      { name: `${side}Shoulder`, parent: 1, translation: [38 * x, -4] },
      { name: `${side}Elbow`, parent: first + 3, translation: [58 * x, 12] },
      { name: `${side}Wrist`, parent: first + 4, translation: [58 * x, 0] },
    ];
  }),
];

// ---- The FK and IK nodes. Each takes a skeleton and gives one, so they chain in any order.

let target = [300, 85];

function posedSkeleton() {
  const turns = [
    { joint: 'chest', rotation: [0, 0, form.lean.valueAsNumber] },
    { joint: 'rightElbow', rotation: [0, 0, form.wave.valueAsNumber] },
  ];
  const turned = limber.pose({ skeleton: { joints }, mode: 'FK', poseData: JSON.stringify({ joints: turns }) });
  return limber.pose({
    skeleton: turned,
    mode: 'IK Two Bone',
    chainEnd: 'leftWrist',
    target,
    poleTarget: [SIZE, SIZE],
    ikWeight: form.weight.valueAsNumber,
  });
}

// ---- The two nodes that show a skeleton. They share a scene, which holds the picture.

const scene = limber.createScene({ joints }, { dimensions: '2D' });

/** Any picture with a clear background would do. This one is painted over the bones. */
function paintPicture() {
  const pen = new OffscreenCanvas(TEXELS, TEXELS).getContext('2d');
  pen.scale(TEXELS / SIZE, TEXELS / SIZE);
  pen.lineCap = pen.lineJoin = 'round';
  function line(color, width, ...places) {
    pen.beginPath();
    for (const place of places) pen.lineTo(...(Array.isArray(place) ? place : scene.worldPosition(place).slice(0, 2)));
    Object.assign(pen, { strokeStyle: color, lineWidth: width }).stroke();
  }
  const dot = (color, width, [x, y]) => line(color, width, [x, y], [x + 0.1, y]);
  for (const side of ['left', 'right']) {
    line('#3f6fa8', 28, `${side}Hip`, `${side}Knee`, `${side}Ankle`);
    dot('#6b4430', 34, scene.worldPosition(`${side}Ankle`));
    line('#e8604c', 26, 'chest', `${side}Shoulder`, `${side}Elbow`, `${side}Wrist`);
    dot('#f6cfa8', 32, scene.worldPosition(`${side}Wrist`));
  }
  line('#e8604c', 76, [200, 172], [200, 242]);
  for (const y of [180, 205, 230]) line('#fff4e0', 9, [170, y], [230, y]);
  dot('#6b4430', 80, [200, 94]);
  dot('#f6cfa8', 70, [200, 104]);
  for (const x of [187, 213]) dot('#2b2733', 8, [x, 98]);
  line('#2b2733', 4, [189, 116], [196, 121], [204, 121], [211, 116]);
  return pen.getImageData(0, 0, TEXELS, TEXELS);
}

const picture = paintPicture();
// `min` is the picture's bottom left corner, which here has the greater Y.
await scene.bindImage(picture, { bounds: { min: [0, SIZE], max: [SIZE, 0] } });
const [{ indices, uvs }] = scene.skinnedMeshes();
const texels = picture.data;

/** A 2D canvas cannot draw textured triangles without seams, so this fills them itself, from back to front. */
function drawPicture(pen) {
  const positions = scene.skinnedPositions().map((value) => (value * TEXELS) / SIZE);
  const image = pen.createImageData(TEXELS, TEXELS);
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.subarray(i, i + 3);
    const [ax, bx, cx] = [a, b, c].map((vertex) => positions[3 * vertex]);
    const [ay, by, cy] = [a, b, c].map((vertex) => positions[3 * vertex + 1]);
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    for (let y = Math.max(Math.round(Math.min(ay, by, cy)), 0); y < Math.min(Math.max(ay, by, cy), TEXELS); y++) {
      for (let x = Math.max(Math.round(Math.min(ax, bx, cx)), 0); x < Math.min(Math.max(ax, bx, cx), TEXELS); x++) {
        const [dx, dy] = [x + 0.5 - ax, y + 0.5 - ay];
        const ofB = (dx * (cy - ay) - dy * (cx - ax)) / area;
        const ofC = (dy * (bx - ax) - dx * (by - ay)) / area;
        if (!(ofB >= -1e-4 && ofC >= -1e-4 && ofB + ofC <= 1.0001)) continue;
        const texel = (k) =>
          Math.floor(TEXELS * ((1 - ofB - ofC) * uvs[2 * a + k] + ofB * uvs[2 * b + k] + ofC * uvs[2 * c + k]));
        const [from, to] = [4 * (texel(1) * TEXELS + texel(0)), 4 * (y * TEXELS + x)];
        if (texels[from + 3] < Math.min(image.data[to + 3], 128)) continue;
        for (let k = 0; k < 3; k++) image.data[to + k] = texels[from + k];
        image.data[to + 3] = Math.max(image.data[to + 3], texels[from + 3]);
      }
    }
  }
  pen.putImageData(image, 0, 0);
}

const CELLS = fieldCanvas.width;
const samples = new Float32Array(3 * CELLS * CELLS);
for (let cell = 0; cell < CELLS * CELLS; cell++)
  samples.set([(((cell % CELLS) + 0.5) * SIZE) / CELLS, ((Math.floor(cell / CELLS) + 0.5) * SIZE) / CELLS], 3 * cell);

function drawField(pen) {
  const radii = { hips: 24, chest: 17, head: 30 };
  const radius = joints.map(
    ({ name }) => radii[name] ?? (/Shoulder|Elbow/.test(name) ? form.radius.valueAsNumber : 12),
  );
  const image = pen.createImageData(CELLS, CELLS);
  scene.distanceField(samples, { radius, smoothness: 10 }).forEach((distance, cell) => {
    const inside = Math.min(Math.max(0.5 - distance / 2, 0), 1);
    const rings = (0.5 + 0.5 * Math.cos(distance / 2.5)) * Math.exp(-distance / 50) * 0.35;
    image.data.set([232, 96, 76, 255 * Math.max(inside, distance > 0 ? rings : 0)], 4 * cell);
  });
  pen.putImageData(image, 0, 0);
}

function drawTarget(pen) {
  const scale = pen.canvas.width / SIZE;
  pen.beginPath();
  pen.arc(target[0] * scale, target[1] * scale, 8 * scale, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: '#2ec4f0', lineWidth: 3 * scale }).stroke();
}

let frame = 0;
function update() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    scene.setRotations(posedSkeleton().rotations);
    const pens = [pictureCanvas, fieldCanvas].map((canvas) => canvas.getContext('2d'));
    drawPicture(pens[0]);
    drawField(pens[1]);
    pens.forEach(drawTarget);
  });
}

for (const canvas of [pictureCanvas, fieldCanvas]) {
  for (const type of ['pointerdown', 'pointermove']) {
    canvas.addEventListener(type, ({ offsetX, offsetY }) => {
      target = [(offsetX * SIZE) / canvas.clientWidth, (offsetY * SIZE) / canvas.clientHeight];
      update();
    });
  }
}
form.addEventListener('input', update);
update();
Object.assign(window, { scene }); // to look at in the console
