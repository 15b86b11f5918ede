// What the detector's frame sends through the port that it is given. After 'ready' it takes one picture, as a Blob.
import type { PoseLandmark } from '../api/posing-types.js';

export interface Detection {
  /** In shares of the picture's sides, from its top left. */
  inPicture: PoseLandmark[];
  /** MediaPipe's world landmarks. */
  inSpace: PoseLandmark[];
  width: number;
  height: number;
}

export type DetectorMessage =
  | { state: 'ready' | 'missing' | 'looking' }
  | { state: 'failed'; reason: string }
  | { state: 'done'; person: Detection | undefined };
