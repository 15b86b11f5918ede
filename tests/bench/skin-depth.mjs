// How deep one part of a figure is inside the rest, judged on its mesh as three.js skins it.
import { Box3, Triangle, Vector3 } from 'three';
import { glbInThree } from '../api/three-support.mjs';

/** The part that a humanoid bone, and whatever hangs from it, belongs to. */
function partOf(scene, joint) {
  for (let at = joint; at >= 0; at = scene.joints[at].parent) {
    const [, side, bone] = /^(left|right)?(.*)$/.exec(scene.joints[at].humanoid ?? '');
    if (/^(LowerArm|Hand)$/.test(bone)) return `${side}Forearm`;
    if (/^(LowerLeg|Foot)$/.test(bone)) return `${side}Shin`;
    if (/^Upper(Arm|Leg)$/.test(bone)) return `${side}${bone}`;
    if (/^(head|hips|spine|chest|upperChest|neck|Shoulder)$/.test(bone)) return bone === 'head' ? 'head' : 'trunk';
  }
  return 'trunk';
}

const [a, b, c, nearest] = Array.from({ length: 4 }, () => new Vector3());

/** The share of the whole sphere round a point that a triangle covers, with its sign. */
function windingOf(triangle, point) {
  const [p, q, r] = [a.subVectors(triangle.a, point), b.subVectors(triangle.b, point), c.subVectors(triangle.c, point)];
  const [lp, lq, lr] = [p.length(), q.length(), r.length()];
  const below = lp * lq * lr + p.dot(q) * lr + q.dot(r) * lp + r.dot(p) * lq;
  return Math.atan2(p.dot(q.cross(r)), below) / (2 * Math.PI);
}

const MOST_SAMPLES = 80;

/** `scene` must have Y up. Call pose() after each change of it. */
export async function skinOf(scene) {
  const gltf = await glbInThree(scene.export('glb'));
  gltf.scene.updateMatrixWorld(true);
  const isNode = (joint, n) =>
    joint.node === undefined ? joint.name === gltf.parser.json.nodes[n].name : joint.node === n;
  const jointOf = new Map(gltf.nodes.map((node, n) => [node, scene.joints.findIndex((joint) => isNode(joint, n))]));
  const [vertices, triangles] = [[], []];
  gltf.scene.traverse((mesh) => {
    if (!mesh.isSkinnedMesh) return;
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
    const parts = mesh.skeleton.bones.map((bone) => partOf(scene, jointOf.get(bone)));
    const own = new Map();
    const vertexAt = (index) => {
      if (own.has(index)) return own.get(index);
      const weights = [0, 1, 2, 3].map((k) => skinWeight.getComponent(index, k));
      const part = parts[skinIndex.getComponent(index, weights.indexOf(Math.max(...weights)))];
      own.set(index, vertices[vertices.push({ mesh, index, part, at: new Vector3() }) - 1]);
      return own.get(index);
    };
    const corners = mesh.geometry.index?.array ?? Array.from({ length: position.count }, (_, i) => i);
    for (let i = 0; i < corners.length; i += 3) {
      const three = [0, 1, 2].map((k) => vertexAt(corners[i + k]));
      triangles.push({ part: three[0].part, shape: new Triangle(...three.map(({ at }) => at)) });
    }
  });
  const byPart = new Map(vertices.map(({ part }) => [part, []]));
  for (const vertex of vertices) byPart.get(vertex.part).push(vertex);
  const boxes = new Map();

  return {
    pose() {
      const matrices = scene.worldMatrices();
      for (const [node, joint] of jointOf) if (joint >= 0) node.matrixWorld.fromArray(matrices, 16 * joint);
      for (const { mesh, index, at } of vertices) mesh.getVertexPosition(index, at).applyMatrix4(mesh.matrixWorld);
      for (const [part, own] of byPart) boxes.set(part, new Box3().setFromPoints(own.map(({ at }) => at)));
    },
    lowestPart: () => [...boxes].reduce((lowest, one) => (one[1].min.y < lowest[1].min.y ? one : lowest))[0],
    underFloor: () => Math.max(0, scene.floor - Math.min(...[...boxes.values()].map((box) => box.min.y))),
    heightOf: (part) => boxes.get(part).min.y - scene.floor,
    /** Between the skins of a forearm with its hand, and another part. */
    gapBetween(part, other) {
      const shapes = triangles.filter((triangle) => triangle.part === other).map(({ shape }) => shape);
      const box = boxes.get(other);
      const own = byPart.get(part).toSorted((p, q) => box.distanceToPoint(p.at) - box.distanceToPoint(q.at));
      let gap = Infinity;
      for (
        let i = 0;
        i < own.length && box.distanceToPoint(own[i].at) < gap;
        i += Math.ceil(own.length / (3 * MOST_SAMPLES))
      ) {
        for (const shape of shapes)
          gap = Math.min(gap, shape.closestPointToPoint(own[i].at, nearest).distanceTo(own[i].at));
      }
      return gap;
    },
    /** Of a forearm with its hand, or a shin with its foot, inside all but its own limb. */
    depthOf(part) {
      const limb = [part, part.replace('Forearm', 'UpperArm').replace('Shin', 'UpperLeg')];
      const others = triangles.filter((triangle) => !limb.includes(triangle.part));
      const own = byPart.get(part) ?? [];
      let deepest = 0;
      for (let i = 0; i < own.length; i += Math.ceil(own.length / MOST_SAMPLES)) {
        const { at } = own[i];
        if (![...boxes].some(([name, box]) => !limb.includes(name) && box.containsPoint(at))) continue;
        if (Math.abs(others.reduce((sum, { shape }) => sum + windingOf(shape, at), 0)) < 0.5) continue;
        const distances = others.map(({ shape }) => shape.closestPointToPoint(at, nearest).distanceTo(at));
        deepest = Math.max(
          deepest,
          distances.reduce((least, one) => (one < least ? one : least), Infinity),
        );
      }
      return deepest;
    },
  };
}
