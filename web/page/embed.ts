// embed.html: a viewer for an iframe, and its messages. See docs/embedding.md.
import 'limber/element';
import { messageOf } from '../api/error.js';
import type { ExportFormat } from '../api/file-types.js';
import type { Content, LimberViewer, PictureFrame, PictureOptions } from '../element/types.js';

const settings = new URLSearchParams(location.search);
const viewer: LimberViewer = document.createElement('limber-viewer');
for (const name of ['src', 'figure', 'dimensions', 'ui', 'readonly', 'alt', 'theme']) {
  // A model is fetched unasked only on the word of the page around this one, never on that of a bare link.
  if (settings.has(name) && (name !== 'src' || parent !== window)) viewer.setAttribute(name, settings.get(name) ?? '');
}
viewer.loading = 'eager';
viewer.pose = location.hash.slice(1);
document.body.append(viewer);
addEventListener('hashchange', () => (viewer.pose = location.hash.slice(1)));

interface Request {
  limber: string;
  id?: unknown;
  content?: Content;
  link?: string;
  poseData?: string;
  format?: ExportFormat | 'png' | 'zip' | 'openpose';
  frame?: Partial<PictureFrame>;
  options?: PictureOptions;
}

const pose = (): object => ({ link: viewer.scene.toLink(), poseData: viewer.scene.getPoseData() });

function exported({ format, options }: Request): unknown {
  if (format === 'png') return viewer.toBlob(options);
  if (format === 'zip') return viewer.toZip(options);
  return format === 'openpose' ? viewer.toOpenPose(options) : viewer.scene.export(format ?? 'glb');
}

const ANSWERS = new Map<string, (request: Request) => unknown>([
  ['load', ({ content }) => viewer.open(content, { undoable: false })],
  ['getPose', pose],
  [
    'setPose',
    ({ link, poseData }) =>
      link === undefined ? viewer.scene.setPoseData(poseData as string) : viewer.open(`#${link.replace(/^.*#/s, '')}`),
  ],
  ['export', exported],
  ['getFrame', () => viewer.frame],
  ['setFrame', ({ frame }) => viewer.setFrame(frame as PictureFrame)],
]);

let isStalled = false;
for (const type of ['stalled', 'progress', 'load', 'error'])
  viewer.addEventListener(type, () => (isStalled = type === 'stalled'));

/** Settles as `work` does, or resolves as soon as a download is stalled. */
function unlessStalled(work: Promise<void>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    if (isStalled) resolve(undefined);
    viewer.addEventListener('stalled', resolve);
    void work.then(resolve, reject).finally(() => viewer.removeEventListener('stalled', resolve));
  });
}

const named = settings.get('origin') ?? '';
const origin = URL.canParse(named) ? new URL(named).origin : 'null';
if (origin !== 'null' && parent !== window) {
  const send = (message: object): void => parent.postMessage(message, origin);
  const describe = (error: unknown): object => ({
    code: (error as { code?: string }).code ?? 'invalid-argument',
    message: messageOf(error),
  });
  const answer = async (request: Request): Promise<void> => {
    try {
      // Opening takes its own turn after other loads. The rest needs a scene, and the newest unless that has stalled.
      const opens = request.limber === 'load' || (request.limber === 'setPose' && request.link !== undefined);
      if (opens) {
        if ((request.content ?? request.link) !== undefined) isStalled = false; // it cancels what has stalled
      } else {
        await (viewer.scene ? unlessStalled(viewer.ready) : viewer.ready).catch((error: unknown) => {
          if (!viewer.scene) throw error;
        });
      }
      const run = ANSWERS.get(request.limber);
      if (!run) throw new Error(`limber must be one of ${[...ANSWERS.keys()].join(', ')}`);
      send({ limber: 'reply', id: request.id, result: await run(request) });
    } catch (error) {
      send({ limber: 'reply', id: request.id, error: describe(error) });
    }
  };
  let last: Promise<unknown> = Promise.resolve();
  addEventListener('message', (event: MessageEvent<Request | null>) => {
    const request = event.data;
    if (event.origin !== origin || event.source !== parent || typeof request?.limber !== 'string') return;
    last = last.then(() => unlessStalled(answer(request)));
  });
  viewer.addEventListener('load', () => send({ limber: 'load' }));
  viewer.addEventListener('error', (event) => send({ limber: 'error', error: describe(event.error) }));
  viewer.addEventListener('change', () => send({ limber: 'change', ...pose() }));
  viewer.addEventListener('framechange', () => send({ limber: 'framechange', frame: viewer.frame }));
}
