// Finds a person in a picture, by the detector that web/detector runs in a hidden frame.
import type { Detection, DetectorMessage } from '../detector/messages.js';
import { add } from './dom.js';

/** After the frame has loaded. What does not answer by then is some other page, such as a server's "not found". */
const ANSWER_MILLISECONDS = 2500;

export interface DetectorOptions {
  /** The detector's own. */
  folder: URL;
  /** Holds the frame while it works. */
  parent: ParentNode;
  signal: AbortSignal;
  /** The download is over. */
  onLoaded: () => void;
}

/** Resolves to undefined if there is nobody. Each picture gets a new frame, so its memory and its WebGL context go after. */
export function findPerson(picture: Blob, options: DetectorOptions): Promise<Detection | undefined> {
  const { folder, parent, signal, onLoaded } = options;
  const frame = add(parent, 'iframe', { hidden: true, src: new URL('index.html', folder).href });
  const { port1: port, port2: farPort } = new MessageChannel();
  let timer: number | undefined;
  return new Promise<Detection | undefined>((resolve, reject) => {
    const onMissing = (): void =>
      reject(new Error(`this site does not serve the pose detector at ${folder.href}, or cannot be reached`));
    signal.addEventListener('abort', () => reject(signal.reason as Error));
    frame.onload = (): void => {
      // A frame loads again when its element is moved in the page.
      frame.onload = (): void => reject(new Error('the pose detector was interrupted. Try again'));
      timer = setTimeout(onMissing, ANSWER_MILLISECONDS);
      // The port carries nothing until the detector has answered. A page that failed to load has no origin to name.
      frame.contentWindow?.postMessage('limber-detector', '*', [farPort]);
    };
    port.onmessage = ({ data }: MessageEvent<DetectorMessage>): void => {
      clearTimeout(timer);
      if (data.state === 'ready') port.postMessage(picture);
      else if (data.state === 'looking') onLoaded();
      else if (data.state === 'done') resolve(data.person);
      else if (data.state === 'failed') reject(new Error(`the pose detector could not run: ${data.reason}`));
      else onMissing();
    };
  }).finally(() => {
    clearTimeout(timer);
    port.close();
    frame.remove();
  });
}
