// A walk on flat ground for Limber's built-in people, who rest in a T-pose with no joint turned.
import * as THREE from './three.js';

const KEYS = 32;
/** The share of a cycle for which a foot is on the ground. */
const STANCE = 0.6;
const { smoothstep, clamp, lerp } = THREE.MathUtils;

/** Where an ankle is at a phase of its cycle, in leg lengths from under the hip, and how far its toes point down. */
function footAt(phase, stride) {
  const half = (stride * STANCE) / 2;
  if (phase < STANCE) {
    const heelUp = smoothstep(phase, 0.38, 0.68);
    const toesUp = 1 - smoothstep(phase, 0, 0.1);
    return { ahead: half - stride * phase + 0.05 * heelUp, up: 0.11 * heelUp, pitch: 0.8 * heelUp - 0.25 * toesUp };
  }
  const from = footAt(STANCE - 1e-6, stride);
  const swing = (phase - STANCE) / (1 - STANCE);
  const eased = smoothstep(swing, 0, 1);
  return {
    ahead: lerp(from.ahead, half, eased),
    up: from.up * (1 - eased) + 0.07 * Math.sin(Math.PI * swing),
    pitch: lerp(from.pitch, -0.25, eased),
  };
}

/** Each bone's XYZ angles at a phase, and the hips' height in leg lengths. */
function poseAt(phase, stride) {
  const swing = Math.cos(2 * Math.PI * phase);
  const height = 0.972 - 0.018 * Math.cos(4 * Math.PI * phase);
  const angles = { spine: [0.03, 0.05 * swing, 0], chest: [0.02, 0.05 * swing, 0], neck: [0, -0.1 * swing, 0] };
  for (const [side, sign] of Object.entries({ left: 1, right: -1 })) {
    const { ahead, up, pitch } = footAt((phase + (sign > 0 ? 0 : 0.5)) % 1, stride);
    const lean = Math.atan2(ahead, height - up);
    const halfBend = Math.acos(clamp(Math.hypot(ahead, height - up), 0, 1));
    angles[`${side}UpperLeg`] = [-lean - halfBend + 0.03, 0, 0];
    angles[`${side}LowerLeg`] = [2 * halfBend - 0.06, 0, 0];
    angles[`${side}Foot`] = [lean - halfBend + 0.03 + pitch, 0, 0];
    angles[`${side}Toes`] = [-Math.max(pitch, 0), 0, 0];
    angles[`${side}UpperArm`] = [0.05 + 0.3 * sign * swing, 0, -1.38 * sign];
    angles[`${side}LowerArm`] = [0, -0.35 * sign + 0.15 * swing, 0];
  }
  return { angles, height };
}

/** A looping clip for a model at rest, and the speed at which its feet do not slide. */
export function walkFor(model, stride = 1.15) {
  const bone = (name) => model.getObjectByName(name);
  const leg = bone('leftLowerLeg').position.length() + bone('leftFoot').position.length();
  const duration = 1.25 * Math.sqrt(leg); // A leg swings like a pendulum.
  const poses = Array.from({ length: KEYS + 1 }, (_, key) => poseAt((key % KEYS) / KEYS, stride));
  const times = poses.map((_, key) => (duration * key) / KEYS);
  const rotation = (angles) => new THREE.Quaternion().setFromEuler(new THREE.Euler(...angles)).toArray();
  const tracks = Object.keys(poses[0].angles).map((name) => {
    const values = poses.flatMap(({ angles }) => rotation(angles[name]));
    return new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, times, values);
  });
  const hips = poses.flatMap(({ height }) => [0, bone('hips').position.y - leg * (1 - height), 0]);
  tracks.push(new THREE.VectorKeyframeTrack('hips.position', times, hips));
  return { clip: new THREE.AnimationClip('Walk', duration, tracks), speed: (stride * leg) / duration };
}
