// The presets of release 0.1. They were written as angles, in the order of BodyPreset, and must stay as they are.

/**
 * `touches` are the bones that the hands lie on.
 * @type {Record<string, {group: string, trunk: number[], arms: number[][], hands: string[], legs: number[][],
 *   lift?: number, kneels?: boolean, touches?: (string | undefined)[]}>}
 */
// prettier-ignore
export const ORIGINALS = {
  Stand: {
    group: 'standing', trunk: [0, 0, 0, 0, 0, 0, 2, 0, 0],
    arms: [[-3, 10, 12, 14, 10, 4], [-3, 10, 12, 14, 10, 4]], hands: ['Relaxed', 'Relaxed'],
    legs: [[0, 3, 7, 2, -2, 0], [0, 3, 7, 2, -2, 0]],
  },
  Akimbo: {
    group: 'standing', trunk: [0, -6, -6, -4, 10, 12, -3, 8, -7], touches: ['hips', 'hips'],
    arms: [[-24, 42, 72, 92, 0, -30], [-24, 38, 72, 92, 0, -30]], hands: ['Relaxed', 'Relaxed'],
    legs: [[10, 16, 18, 16, -5, 0], [0, -5, 10, 1, 0, 0]],
  },
  Walk: {
    group: 'walking', trunk: [2, -7, 0, 2, 14, 0, -3, -7, 0],
    arms: [[-22, 8, 5, 14, 0, 0], [20, 13, 2, 26, 0, 0]], hands: ['Relaxed', 'Relaxed'],
    legs: [[24, 0, 10, 5, 4, 0], [-15, 0, 0, 20, -2, 30]],
  },
  Run: {
    group: 'walking', trunk: [14, -8, 0, 8, 22, 0, -18, -14, 0], lift: 0.06,
    arms: [[-56, 14, 4, 78, 0, 0], [48, 18, 2, 96, 0, 0]], hands: ['Fist', 'Fist'],
    legs: [[78, 2, 8, 84, 8, 0], [-16, 1, -4, 38, 38, 10]],
  },
  Jump: {
    group: 'sport', trunk: [0, 0, 0, -14, 0, 0, -14, 0, 0], lift: 0.3,
    arms: [[10, 142, -70, 20, 0, -12], [10, 142, -70, 20, 0, -12]], hands: ['Open', 'Open'],
    legs: [[42, 16, 10, 104, 42, 0], [4, 14, 10, 84, 48, 0]],
  },
  Sit: {
    group: 'sitting', trunk: [-6, 0, 0, 14, 0, 0, -5, 0, 0], touches: ['leftUpperLeg', 'rightUpperLeg'],
    arms: [[18, 10, 20, 52, 70, -14], [18, 10, 20, 52, 70, -14]], hands: ['Relaxed', 'Relaxed'],
    legs: [[80, 7, 0, 88, -2, 0], [80, 7, 0, 88, -2, 0]],
  },
  Crouch: {
    group: 'floor', trunk: [28, 0, 0, 24, 0, 0, -40, 0, 0],
    arms: [[66, 14, 32, 50, 40, 14], [66, 14, 32, 50, 40, 14]], hands: ['Relaxed', 'Relaxed'],
    legs: [[122, 16, 6, 134, -40, 0], [122, 16, 6, 134, -40, 0]],
  },
  Kneel: {
    group: 'floor', trunk: [4, 0, 0, 12, 0, 0, -4, 0, 0], kneels: true,
    arms: [[26, 10, 32, 58, 60, 10], [6, 10, 10, 16, 0, 0]], hands: ['Relaxed', 'Relaxed'],
    legs: [[92, 6, 0, 92, -4, 0], [-4, 3, 0, 96, -12, 62]],
  },
  Wave: {
    group: 'gesture', trunk: [0, 0, 3, 0, 0, -7, 0, -6, 7],
    arms: [[-3, 14, 12, 14, 10, 4], [12, 88, -84, 78, 0, -8]], hands: ['Relaxed', 'Open'],
    legs: [[0, -1, 7, 1, 0, 0], [4, 10, 12, 8, -4, 0]],
  },
  Point: {
    group: 'gesture', trunk: [0, 14, 0, -2, 14, 0, 0, -36, 0],
    arms: [[-10, 12, 12, 22, 10, 4], [94, 38, 0, 6, 50, 0]], hands: ['Relaxed', 'Point'],
    legs: [[-8, 5, 16, 4, -10, 0], [12, 8, 14, 8, 4, 0]],
  },
  Think: {
    group: 'gesture', trunk: [0, 0, 3, 8, 0, -5, 12, 10, 8], touches: [undefined, 'head'],
    arms: [[20, 4, 76, 92, 0, 0], [34, 2, 26, 142, -20, 24]], hands: ['Relaxed', 'Grip'],
    legs: [[0, -1, 7, 1, 0, 0], [8, 6, 16, 14, -6, 0]],
  },
  Guard: {
    group: 'fighting', trunk: [6, -34, 0, 12, 8, 0, -6, 24, 0],
    arms: [[58, 14, 10, 100, 0, 0], [36, 6, 16, 134, 0, 0]], hands: ['Fist', 'Fist'],
    legs: [[36, 16, 18, 36, -6, 0], [4, 16, 10, 34, -30, 6]],
  },
  Kick: {
    group: 'fighting', trunk: [-14, 14, 0, 8, -26, 0, 8, 12, 0],
    arms: [[48, 18, 20, 110, 0, 0], [-34, 36, 10, 48, 0, 0]], hands: ['Fist', 'Fist'],
    legs: [[-4, 2, 16, 16, -6, 0], [94, 12, 0, 8, 36, 0]],
  },
  Dance: {
    group: 'dance', trunk: [44, 0, 0, -42, 8, 0, -12, -8, 0],
    arms: [[0, 88, -10, 12, 0, 16], [40, 138, -70, 24, 40, 14]], hands: ['Relaxed', 'Relaxed'],
    legs: [[44, 0, 14, 2, 50, 50], [-44, 4, 16, 14, 58, 0]],
  },
  Lie: {
    group: 'floor', trunk: [-90, 0, 0, 4, 0, 0, 4, 24, 0], touches: [undefined, 'spine'],
    arms: [[-4, 22, 20, 12, 0, 0], [6, 14, 72, 88, 0, 0]], hands: ['Relaxed', 'Relaxed'],
    legs: [[-4, 6, 20, 3, 26, 0], [48, 5, 0, 98, 40, 0]],
  },
};
