// embed.html: a viewer for an iframe, and its messages. See docs/embedding.md.
import 'limber/element';
import * as read from '../api/arguments.js';
import { messageOf } from '../api/error.js';
import type { ExportFormat } from '../api/file-types.js';
import type { Camera, JointRef } from '../api/types.js';
import { COLOR_NAMES } from '../element/host-colors.js';
import type { Content, LimberViewer, MovieOptions, PictureFrame, Tool } from '../element/types.js';

const settings = new URLSearchParams(location.search);
const viewer: LimberViewer = document.createElement('limber-viewer');
for (const name of ['src', 'figure', 'dimensions', 'ui', 'readonly', 'alt', 'theme', 'tool']) {
  // A model is fetched unasked only on the word of the page around this one, never on that of a bare link.
  if (settings.has(name) && (name !== 'src' || parent !== window)) viewer.setAttribute(name, settings.get(name) ?? '');
}

/** A colour that is left out stays as it is, and null goes back to the theme's. */
function setColors(colors: unknown): void {
  const given = read.record(colors, 'colors', COLOR_NAMES);
  const values = COLOR_NAMES.filter((name) => given[name] !== undefined).map((name) => {
    const color = read.optional(read.string, given[name], `colors.${name}`) ?? '';
    return [
      name,
      color === '' || CSS.supports('color', color) ? color : read.refuse(`colors.${name}`, 'a CSS colour', color),
    ];
  });
  for (const [name, color] of values) viewer.style.setProperty(`--limber-${name}`, color);
}

for (const name of COLOR_NAMES) {
  const color = settings.get(name) ?? '';
  if (CSS.supports('color', color)) setColors({ [name]: color });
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
  format?: ExportFormat | 'png' | 'zip' | 'movie' | 'openpose';
  frame?: Partial<PictureFrame>;
  options?: MovieOptions;
  tool?: Tool;
  selection?: JointRef[];
  camera?: Camera;
  colors?: unknown;
}

const pose = (): { link: string; poseData: string } => ({
  link: viewer.scene.toLink(),
  poseData: viewer.scene.getPoseData(),
});

/** The link of the user's last edit, until the parent sets a pose. Sending it back does nothing. */
let editedLink: string | undefined;

function setPose({ link, poseData }: Request): unknown {
  const fragment = link?.replace(/^.*#/s, '');
  const isEcho = fragment === editedLink;
  editedLink = undefined;
  if (fragment !== undefined) return isEcho ? undefined : viewer.open(`#${fragment}`);
  // The property would wait for the scene that has stalled.
  if (isStalled) viewer.scene.setPoseData(poseData as string);
  else viewer.poseData = read.string(poseData, 'poseData');
}

function exported({ format, options }: Request): unknown {
  if (format === 'png') return viewer.toBlob(options);
  if (format === 'zip') return viewer.toZip(options);
  if (format === 'movie') return viewer.toMovie(options);
  return format === 'openpose' ? viewer.toOpenPose(options) : viewer.scene.export(format ?? 'glb');
}

const ANSWERS = new Map<string, (request: Request) => unknown>([
  ['load', ({ content }) => viewer.open(content, { undoable: false })],
  ['getPose', pose],
  ['setPose', setPose],
  ['getTool', () => viewer.tool],
  ['setTool', ({ tool }) => void (viewer.tool = tool as Tool)],
  ['getSelection', () => viewer.selection],
  ['setSelection', ({ selection }) => void (viewer.selection = selection as JointRef[])],
  ['getCamera', () => viewer.camera],
  ['setCamera', ({ camera }) => void (viewer.camera = camera)],
  ['setColors', ({ colors }) => setColors(colors)],
  ['undo', () => viewer.undo()],
  ['redo', () => viewer.redo()],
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
  viewer.addEventListener('replace', () => (editedLink = undefined));
  viewer.addEventListener('input', () => send({ limber: 'input' }));
  viewer.addEventListener('change', () => {
    const edited = pose();
    editedLink = edited.link;
    send({ limber: 'change', ...edited });
  });
  for (const type of ['select', 'toolchange', 'camerachange'] as const)
    viewer.addEventListener(type, ({ detail }) => send({ limber: type, ...detail }));
  viewer.addEventListener('framechange', () => send({ limber: 'framechange', frame: viewer.frame }));
}
