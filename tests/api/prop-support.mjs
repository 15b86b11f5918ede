// Props to test with, and a judge of grips that goes by the tests' own FK.
import { armGltf } from './file-support.mjs';
import { conjugate, distance, poseOf, rotate, subtract, worldPoint } from './support.mjs';

/** A static model: a rod along +Z, a metre long, on a node that another places. */
export const rodGltf = (change = () => {}) =>
  armGltf((json, accessor, view) => {
    const corners = [-0.02, 0, 0, 0.02, 0, 0, 0, 0.02, 1];
    const POSITION = accessor(corners, 'VEC3', { min: [-0.02, 0, 0], max: [0.02, 0.02, 1] });
    delete json.skins;
    json.scenes = [{ nodes: [0] }];
    json.nodes = [
      { children: [1], translation: [0, 0, -0.2] },
      { name: 'rod', mesh: 0 },
    ];
    json.meshes = [{ primitives: [{ attributes: { POSITION } }] }];
    change(json, accessor, view);
  });

export const rodBytes = (change) => Buffer.from(rodGltf(change));

export const propOf = (scene, id) => scene.props.find((prop) => prop.id === id);

export const placeOf = (scene, joint) =>
  worldPoint(scene.joints, poseOf(scene), typeof joint === 'string' ? scene.findJoint(joint) : joint);

/** Where a joint is from a prop's origin, along the prop's axes. */
export function placeOnProp(scene, id, joint) {
  const { translation, rotation } = propOf(scene, id).transform;
  return rotate(conjugate(rotation), subtract(placeOf(scene, joint), translation));
}

/** Gives a function that says how far any of a prop's holders has slipped on it since. */
export function slipOn(scene, id) {
  const places = (now) => propOf(now, id).heldBy.map((joint) => placeOnProp(now, id, joint));
  const first = places(scene);
  return (now = scene) => Math.max(...places(now).map((place, i) => distance(place, first[i])));
}
