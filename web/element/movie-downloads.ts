// Downloads the moving picture that the Picture panel describes, under a card that shows progress and can cancel it.
import { messageOf } from '../api/error.js';
import { add, addButton, asSentence } from './dom.js';
import { save } from './files.js';
import type { Mount } from './mount.js';
import type { MovieFormat } from './movie-types.js';
import { MOVIE_FORMATS, takeMovie } from './movies.js';
import type { LimberViewer } from './types.js';

const DOWNLOADS: Record<MovieFormat, { noun: string; ending: string }> = {
  gif: { noun: 'GIF', ending: '.gif' },
  mp4: { noun: 'video', ending: '.mp4' },
  webm: { noun: 'video', ending: '.webm' },
  frames: { noun: 'PNG sequence', ending: '-frames.zip' },
  sprites: { noun: 'sprite sheet', ending: '-sprites.zip' },
};

const exporting = new WeakSet<Mount>();

/** The card leaves the viewer usable. */
function showCard(parent: ParentNode, words: string, cancel: () => void): [HTMLElement, HTMLProgressElement] {
  const banner = add(parent, 'div', { className: 'banner downloads' });
  const card = add(banner, 'div', { role: 'group', ariaLabel: words });
  add(card, 'p', { textContent: `${words}…` });
  const bar = add(card, 'progress', { value: 0, ariaLabel: words });
  card.onkeydown = ({ key }): void => void (key === 'Escape' && cancel());
  addButton(add(card, 'footer'), 'Cancel', cancel).focus({ preventScroll: true });
  return [banner, bar];
}

/** `name` is that of the file that the scene came from, if any. */
export async function downloadMovie(
  mount: Mount,
  host: LimberViewer,
  parent: ParentNode,
  name: string | undefined,
): Promise<void> {
  if (exporting.has(mount)) return mount.notify('Wait for the export that is under way, or cancel it.', 'plain');
  exporting.add(mount);
  const { frame } = host;
  const chosen = mount.wasm.chosenMovie(mount.viewer);
  const format = MOVIE_FORMATS.find((one) => mount.wasm.MovieFormat[one] === chosen.format) ?? 'gif';
  const { noun, ending } = DOWNLOADS[format];
  const life = new AbortController();
  const [card, bar] = showCard(parent, `Making the ${noun}`, () => life.abort());
  const onProgress = (fraction: number): void => void (bar.value = fraction);
  try {
    const options = { ...frame, format, fps: chosen.fps || undefined, onProgress, signal: life.signal };
    const file = await takeMovie(mount, host, options);
    save(mount, file, name, frame.pass === 'color' ? ending : `-${frame.pass}${ending}`);
  } catch (error) {
    if (life.signal.aborted) mount.notify('The export was cancelled.', 'plain');
    else mount.notify(asSentence(messageOf(error)), 'bad');
  } finally {
    if (card.matches(':focus-within')) mount.focus();
    card.remove();
    exporting.delete(mount);
  }
}
