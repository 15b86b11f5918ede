// Runs MediaPipe's pose detector in a frame of its own, as it makes globals, adds scripts and writes to the console.
import type { Pose as Detector, Options, Results } from '@mediapipe/pose';
import type { Detection, DetectorMessage } from './messages.js';

declare const Pose: typeof Detector | undefined;

for (const method of ['log', 'info', 'warn', 'error'] as const) console[method] = (): void => {};
// That is how it says that there is no WebGL.
window.alert = (reason: string): never => {
  throw new Error(reason);
};

async function detect(detector: Detector, picture: Blob, onLoaded: () => void): Promise<Detection | undefined> {
  const image = await createImageBitmap(picture);
  const { width, height } = image;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  // Behind a cut-out, grey hides neither dark clothes nor light ones.
  pen.fillStyle = 'grey';
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0);

  let found: Partial<Results> = {};
  // For one picture, the CPU is done before the GPU has compiled its shaders.
  detector.setOptions({ modelComplexity: 1, smoothLandmarks: false, useCpuInference: true } as Options);
  detector.onResults((results) => void (found = results));
  await detector.initialize();
  onLoaded();
  await detector.send({ image: canvas });
  const { poseLandmarks: inPicture, poseWorldLandmarks: inSpace } = found;
  return inPicture && inSpace && { inPicture, inSpace, width, height };
}

addEventListener('message', ({ source, ports: [port] }) => {
  if (source !== parent || !port) return;
  const send = (message: DetectorMessage): void => port.postMessage(message);
  if (typeof Pose === 'undefined') return send({ state: 'missing' });
  const fail = (error: unknown): void =>
    send({ state: 'failed', reason: error instanceof Error ? error.message : 'one of its files did not load' });
  // It passes on no failure of its own downloads, and would wait for ever.
  const onUncaught = (event: Event): void => {
    event.preventDefault();
    fail(undefined);
  };
  for (const type of ['error', 'unhandledrejection']) addEventListener(type, onUncaught, true);
  port.onmessage = ({ data }: MessageEvent<Blob>): void => {
    detect(new Pose({ locateFile: (file) => file }), data, () => send({ state: 'looking' })).then(
      (person) => send({ state: 'done', person }),
      fail,
    );
  };
  send({ state: 'ready' });
});
