import * as read from './arguments.js';
import type { OpenPose } from './posing-types.js';

const LONGEST_SIDE = 16384;

export function checkPictureSide(side: number): number {
  return side >= 1 && side <= LONGEST_SIDE ? side : read.refuse("a picture's side", `from 1 to ${LONGEST_SIDE}`, side);
}

/** From what open_pose_numbers() in the bindings gives. */
export function describeOpenPose(keypoints: Float32Array, width: number, height: number): OpenPose {
  const numbers = Array.from(keypoints, (value) => +value.toFixed(2));
  const people: OpenPose['people'] = [];
  while (numbers.length > 0) {
    const [body, left, right, face] = [18, 21, 21, 70].map((points) => numbers.splice(0, 3 * points));
    people.push({
      pose_keypoints_2d: body,
      hand_left_keypoints_2d: left,
      hand_right_keypoints_2d: right,
      face_keypoints_2d: face,
    });
  }
  return { version: 1.3, canvas_width: width, canvas_height: height, people };
}
