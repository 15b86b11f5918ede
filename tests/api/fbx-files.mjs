// Writes FBX files, as text or binary. A record is [name, values, children].
import { deflateSync } from 'node:zlib';

const TICKS_PER_SECOND = 46_186_158_000;
const ARRAY_CODES = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' };
const INTERPOLATION_FLAGS = { step: 0x2, linear: 0x4, cubic: 0x408 };
const ticks = (seconds) => BigInt(Math.round(seconds * TICKS_PER_SECOND));
const field = (name, ...values) => [name, values];

function properties(values) {
  const typeOf = (name, value) => {
    if (name.startsWith('Lcl')) return name;
    if (Array.isArray(value)) return /Color$/.test(name) ? 'Color' : 'Vector3D';
    return { bigint: 'KTime', string: 'KString' }[typeof value] ?? 'Number';
  };
  const rows = Object.entries(values).map(([name, value]) =>
    field('P', name, typeOf(name, value), '', 'A', ...[value].flat()),
  );
  return ['Properties70', [], rows];
}

function asText([name, values, children], indent = '') {
  const [first] = values;
  if (ARRAY_CODES[first?.constructor.name])
    return `${indent}${name}: *${first.length} {\n${indent}\ta: ${first.join()}\n${indent}}\n`;
  if (first instanceof Uint8Array) return `${indent}${name}: ,\n "${Buffer.from(first).toString('base64')}"\n`;
  const spelled = values.map((value) => (typeof value === 'string' ? `"${value}"` : value)).join(', ');
  const body = children ? ` {\n${children.map((child) => asText(child, `${indent}\t`)).join('')}${indent}}` : '';
  return `${indent}${name}: ${spelled}${body}\n`;
}

const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

function valueInBinary(value) {
  const coded = (code, ...parts) => Buffer.concat([Buffer.from(code), ...parts]);
  if (typeof value === 'bigint') return coded('L', Buffer.from(BigInt64Array.of(value).buffer));
  if (typeof value === 'number')
    return value === (value | 0) ? coded('I', words(value)) : coded('D', Buffer.from(Float64Array.of(value).buffer));
  if (value instanceof Uint8Array) return coded('R', words(value.length), value);
  if (typeof value === 'string') {
    const bytes = Buffer.from(value.replace(/^(\w+)::(.*)/s, '$2\0\x01$1'));
    return coded('S', words(bytes.length), bytes);
  }
  const packed = deflateSync(value, { level: 1 });
  return coded(
    ARRAY_CODES[value.constructor.name],
    words(value.claimedLength ?? value.length, 1, packed.length),
    packed,
  );
}

function asBinary(records) {
  const parts = [];
  let size = 0;
  const put = (part) => (parts.push(part), (size += part.length), part);
  const putRecords = (list) => {
    for (const [name, values, children] of list) {
      const data = Buffer.concat(values.map(valueInBinary));
      const header = put(words(0, values.length, data.length));
      put(Buffer.concat([Buffer.of(name.length), Buffer.from(name), data]));
      if (children) putRecords(children);
      header.writeUInt32LE(size);
    }
    put(Buffer.alloc(13));
  };
  put(Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(7400)]));
  putRecords(records);
  return Buffer.concat([...parts, Buffer.alloc(160)]);
}

export const movedBy = ([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** Each method adds an object and gives its id. A parent of 0n is the scene's root. */
export class Fbx {
  #objects = [];
  #connections = [];

  constructor(settings = {}) {
    this.settings = { UpAxis: 1, UpAxisSign: 1, FrontAxis: 2, FrontAxisSign: 1, CoordAxis: 0, CoordAxisSign: 1 };
    Object.assign(this.settings, { UnitScaleFactor: 1, TimeMode: 6 }, settings);
  }

  object(type, name, kind, children, parent, property) {
    const id = BigInt(1000 + this.#objects.length);
    this.#objects.push([type, [id, name, kind], children]);
    if (parent !== undefined) this.connect(id, parent, property);
    return id;
  }

  connect(child, parent, property) {
    this.#connections.push(property ? field('C', 'OP', child, parent, property) : field('C', 'OO', child, parent));
  }

  /** `kind` is 'LimbNode', 'Null', 'Mesh', 'Camera' or the like. */
  node(name, kind, parent, values = {}) {
    const id = this.object('Model', `Model::${name}`, kind, [properties({ InheritType: 1, ...values })], parent);
    if (kind !== 'Mesh') this.object('NodeAttribute', 'NodeAttribute::', kind, [], id);
    return id;
  }

  /** `normals`, `uvs` and `colors` are for each corner of the faces, and `materials` for each face. */
  geometry(node, { points, faces, normals, uvs, colors, materials }) {
    const layer = (kind, mapping, array, reference = 'Direct') => {
      const how = [field('MappingInformationType', mapping), field('ReferenceInformationType', reference)];
      return [`LayerElement${kind}`, [0], [...how, array]];
    };
    const byCorner = (kind, name, values) =>
      values && layer(kind, 'ByPolygonVertex', field(name, Float64Array.from(values.flat())));
    const corners = faces.flatMap((face) => face.map((point, k) => (k === face.length - 1 ? ~point : point)));
    const children = [
      field('Vertices', ArrayBuffer.isView(points) ? points : Float64Array.from(points.flat())),
      field('PolygonVertexIndex', Int32Array.from(corners)),
      byCorner('Normal', 'Normals', normals),
      byCorner('UV', 'UV', uvs),
      byCorner('Color', 'Colors', colors),
      materials && layer('Material', 'ByPolygon', field('Materials', Int32Array.from(materials)), 'IndexToDirect'),
    ];
    return this.object('Geometry', 'Geometry::', 'Mesh', children.filter(Boolean), node);
  }

  /** A cluster is {bone, at, weights}: where the bone was bound, and its weight by point. `meshAt` is where the mesh was. */
  skin(geometry, clusters, meshAt = [0, 0, 0]) {
    const skin = this.object('Deformer', 'Deformer::', 'Skin', [], geometry);
    for (const { bone, at, weights } of clusters) {
      const children = [
        field('Indexes', Int32Array.from(Object.keys(weights))),
        field('Weights', Float64Array.from(Object.values(weights))),
        field('Transform', Float64Array.from(movedBy(at.map((v, k) => meshAt[k] - v)))),
        field('TransformLink', Float64Array.from(movedBy(at))),
      ];
      this.connect(bone, this.object('Deformer', 'SubDeformer::', 'Cluster', children, skin));
    }
  }

  /** `shapes` is {name: {offsets, percent}}, with offsets by point. Gives the channels' ids by name. */
  blendShapes(geometry, shapes) {
    const deformer = this.object('Deformer', 'Deformer::', 'BlendShape', [], geometry);
    const add = ([name, { offsets, percent = 0 }]) => {
      const settings = [field('DeformPercent', percent), field('FullWeights', Float64Array.of(100))];
      const channel = this.object('Deformer', `SubDeformer::${name}`, 'BlendShapeChannel', settings, deformer);
      const arrays = [
        field('Indexes', Int32Array.from(Object.keys(offsets))),
        field('Vertices', Float64Array.from(Object.values(offsets).flat())),
      ];
      this.object('Geometry', `Geometry::${name}`, 'Shape', arrays, channel);
      return [name, channel];
    };
    return Object.fromEntries(Object.entries(shapes).map(add));
  }

  material(node, name, values = {}) {
    return this.object('Material', `Material::${name}`, '', [field('ShadingModel', 'phong'), properties(values)], node);
  }

  texture(material, path, { content, slot = 'DiffuseColor', ...values } = {}) {
    const names = [field('FileName', path), field('RelativeFilename', path)];
    const texture = this.object('Texture', 'Texture::', '', [properties(values), ...names], material, slot);
    this.object('Video', 'Video::', 'Clip', content ? [...names, field('Content', content)] : names, texture);
    return texture;
  }

  /** Gives the id of its layer. */
  take(name, start = 0, stop = 0) {
    const range = properties({ LocalStart: ticks(start), LocalStop: ticks(stop) });
    const stack = this.object('AnimationStack', `AnimStack::${name}`, '', [range]);
    return this.object('AnimationLayer', 'AnimLayer::', '', [], stack);
  }

  /** `values` has a number or a vector for each of the times, which are in seconds. Cubic keys have flat tangents. */
  animate(layer, target, property, times, values, interpolation = 'linear') {
    const name = { 'Lcl Translation': 'T', 'Lcl Rotation': 'R', 'Lcl Scaling': 'S' }[property] ?? property;
    const node = this.object('AnimationCurveNode', `AnimCurveNode::${name}`, '', [], layer);
    this.connect(node, target, property);
    (Array.isArray(values[0]) ? ['X', 'Y', 'Z'] : [property]).forEach((part, k) => {
      const children = [
        field('KeyTime', BigInt64Array.from(times, ticks)),
        field(
          'KeyValueFloat',
          Float32Array.from(values, (value) => value[k] ?? value),
        ),
        field('KeyAttrFlags', Int32Array.of(INTERPOLATION_FLAGS[interpolation])),
        field('KeyAttrDataFloat', new Float32Array(4)),
        field('KeyAttrRefCount', Int32Array.of(times.length)),
      ];
      this.object('AnimationCurve', 'AnimCurve::', '', children, node, `d|${part}`);
    });
    return node;
  }

  get #records() {
    return [
      ['FBXHeaderExtension', [], [field('FBXHeaderVersion', 1003), field('FBXVersion', 7400)]],
      ['GlobalSettings', [], [properties(this.settings)]],
      ['Objects', [], this.#objects],
      ['Connections', [], this.#connections],
    ];
  }

  text() {
    return `; FBX 7.4.0 project file\n${this.#records.map((record) => asText(record)).join('')}`;
  }

  binary() {
    return asBinary(this.#records);
  }
}

export const SQUARE = {
  points: [
    [0, 0, 0],
    [1, 0, 0],
    [1, 2, 0],
    [0, 2, 0],
  ],
  faces: [[0, 1, 2, 3]],
  uvs: [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ],
};

/** Two bones along Y, and a quad whose top follows the second. `change(fbx, ids)` may add to it. */
export function armFbx(change = () => {}, { settings, lower: lowerValues, mesh: meshValues } = {}) {
  const fbx = new Fbx(settings);
  const upper = fbx.node('upper', 'LimbNode', 0n);
  const lower = fbx.node('lower', 'LimbNode', upper, { 'Lcl Translation': [0, 1, 0], ...lowerValues });
  const mesh = fbx.node('sleeve', 'Mesh', 0n, meshValues);
  const geometry = fbx.geometry(mesh, SQUARE);
  const clusters = [
    { bone: upper, at: [0, 0, 0], weights: { 0: 1, 1: 1 } },
    { bone: lower, at: [0, 1, 0], weights: { 2: 1, 3: 1 } },
  ];
  fbx.skin(geometry, clusters, meshValues?.['Lcl Translation']);
  change(fbx, { upper, lower, mesh, geometry });
  return fbx;
}

export const texturedArmFbx = (path, options) =>
  armFbx((fbx, { mesh }) => fbx.texture(fbx.material(mesh, 'cloth'), path, options));

/** With a little of all that Limber reads. */
export const ornateFbx = (content) =>
  armFbx((fbx, { upper, lower, mesh, geometry }) => {
    fbx.texture(fbx.material(mesh, 'cloth', { Opacity: 0.5 }), 'cloth.png', { content, Scaling: [2, 2, 1] });
    const { smile } = fbx.blendShapes(geometry, { smile: { offsets: { 2: [0, 0, 1] } } });
    const ring = fbx.node('ring', 'Mesh', lower, { GeometricScaling: [0.2, 0.1, 1], RotationPivot: [0, 1, 0] });
    const points = [...SQUARE.points, [-1, 1, 0]];
    const colors = Array(8).fill([1, 0, 0, 1]);
    fbx.geometry(ring, {
      points,
      faces: [
        [0, 1, 2, 3, 4],
        [0, 2, 1],
      ],
      colors,
      materials: [0, 1],
    });
    for (const name of ['gold', 'stone']) fbx.material(ring, name);
    const wave = fbx.take('wave', 0, 1);
    fbx.animate(
      wave,
      lower,
      'Lcl Rotation',
      [0, 1],
      [
        [0, 0, 0],
        [0, 0, 90],
      ],
      'cubic',
    );
    fbx.animate(wave, smile, 'DeformPercent', [0, 1], [0, 100]);
    fbx.animate(
      fbx.take('grow', 1, 2),
      upper,
      'Lcl Scaling',
      [0, 3],
      [
        [1, 1, 1],
        [2, 3, 2],
      ],
      'step',
    );
  });

/** A tube of quads on a chain of bones, each keyed on every frame at 30 a second. */
export function tubeFbx({ bones, rings, sides, frames }) {
  const fbx = new Fbx();
  const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));
  const ids = [];
  for (let b = 0; b < bones; b++)
    ids.push(fbx.node(`bone${b}`, 'LimbNode', ids.at(-1) ?? 0n, { 'Lcl Translation': [0, b && 1, 0] }));
  if (rings > 0) {
    const outwards = (p) => [Math.cos((2 * Math.PI * p) / sides), 0, Math.sin((2 * Math.PI * p) / sides)];
    const heightOf = (p) => (Math.floor(p / sides) * (bones - 1)) / rings;
    const points = listOf(rings * sides, (p) =>
      outwards(p).map((v, k) => (k === 1 ? heightOf(p) : v + Math.sin(p) / 50)),
    );
    const next = (p) => p - (p % sides) + ((p + 1) % sides);
    const faces = listOf((rings - 1) * sides, (p) => [p, p + sides, next(p) + sides, next(p)]);
    const [normals, uvs] = [outwards, (p) => [(p % sides) / sides, p / points.length]].map((of) =>
      faces.flat().map(of),
    );
    const clusters = ids.map((bone, b) => ({ bone, at: [0, b, 0], weights: {} }));
    points.forEach(([, y], p) =>
      [1 - (y % 1), y % 1].forEach((weight, k) => (clusters[Math.floor(y) + k].weights[p] = weight)),
    );
    fbx.skin(fbx.geometry(fbx.node('tube', 'Mesh', 0n), { points, faces, normals, uvs }), clusters);
  }
  const layer = fbx.take('sway', 0, frames / 30);
  const times = listOf(frames, (frame) => frame / 30);
  if (frames > 0)
    ids.forEach((bone, b) =>
      fbx.animate(
        layer,
        bone,
        'Lcl Rotation',
        times,
        times.map((t) => [1, 2, 3].map((k) => 9 * Math.sin(k * t + b))),
      ),
    );
  return fbx;
}
