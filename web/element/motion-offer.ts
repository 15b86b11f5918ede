// Offers to put the motion of a file that the user opens on the figure whose place it takes.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import { messageOf } from '../api/error.js';
import { Scene } from '../api/scene.js';
import { add, asSentence } from './dom.js';
import type { Mount } from './mount.js';
import type { Question, Questions } from './questions.js';
import { listNames } from './scene-files.js';

/** Quicker work comes and goes without a card. */
const CARD_MILLISECONDS = 150;

/** What exporters call a file's only clip. The file's own name says more. */
const STOCK_NAME = /^(|motion|animation|take ?\d+|.*mixamo\.com.*)$/i;

/** Owns `source`. The figure is the one that has this joint. */
async function putMotion(
  mount: Mount,
  questions: Questions,
  source: Scene,
  clip: number,
  joint: number,
): Promise<void> {
  const { wasm, viewer } = mount;
  wasm.undoOpening(viewer);
  mount.focus();
  mount.update();
  const opening = wasm.openingNumber(viewer);
  const native = wasm.cloneScene(viewer.scene() as NativeScene);
  const copy = new Scene(wasm, native);
  const life = new AbortController();
  const bar = Object.assign(document.createElement('progress'), { value: 0, ariaLabel: 'Putting the motion on' });
  const card: Question = {
    words: 'Putting the motion on the figure…',
    choices: [{ label: 'Cancel' }],
    complete(element) {
      element.querySelector('footer')?.before(bar);
      element.onkeydown = ({ key }): void => void (key === 'Escape' && questions.withdraw());
      element.querySelector('button')?.focus();
    },
    isTrue: () => wasm.openingNumber(viewer) === opening,
    end() {
      life.abort();
      if (document.activeElement === document.body) mount.focus();
    },
  };
  const timer = setTimeout(() => life.signal.aborted || questions.ask(card), CARD_MILLISECONDS);
  mount.signal.addEventListener('abort', () => life.abort(), { signal: life.signal });
  try {
    const onProgress = (fraction: number): void => void (bar.value = fraction);
    const made = await copy.retarget(source, { clip, figure: joint, onProgress, signal: life.signal });
    if (card.isTrue()) wasm.playNewClip(viewer, native, made, joint);
  } catch (error) {
    if (life.signal.aborted) mount.notify('The motion was not put on the figure.', 'plain');
    else mount.notify(asSentence(messageOf(error)), 'bad');
  } finally {
    clearTimeout(timer);
    if (bar.isConnected) questions.withdraw();
    life.abort();
    for (const scene of [copy, source]) scene.dispose();
    mount.update();
  }
}

/**
 * Call before `file` is shown. If it has a humanoid's motion, and a humanoid is on screen, this gives what makes the
 * offer, to call once the file has taken that one's place as an undo step.
 */
export function motionOffer(
  mount: Mount,
  questions: Questions,
  file: NativeScene,
  name: string,
): ((onDeclined: () => void) => void) | undefined {
  const { wasm, viewer } = mount;
  const joint = wasm.figureToMove(viewer);
  const clips = wasm.clipsOfHumanoids(file);
  // A saved scene is someone's work, to carry on with.
  if (joint < 0 || clips.length === 0 || name.endsWith('.limber')) return undefined;
  return (onDeclined) => {
    const opening = wasm.openingNumber(viewer);
    const source = new Scene(wasm, wasm.cloneScene(file));
    const names = source.clips.map((clip) => clip.name);
    const stem = name.replace(/\.\w+$/, '').trim();
    if (names.length === 1 && stem && STOCK_NAME.test(names[0])) source.renameClip(0, stem);
    let list: HTMLSelectElement | undefined;
    const put = (): void => void putMotion(mount, questions, source.clone(), Number(list?.value ?? clips[0]), joint);
    const keep = (): void => {
      mount.focus();
      onDeclined();
    };
    questions.ask({
      words: `${listNames([name])} has motion that the figure you had open can take.`,
      choices: [
        { label: 'Keep this file open', action: keep },
        { label: 'Put this motion on the figure', action: put },
      ],
      complete(element) {
        element.className = 'offer';
        if (clips.length === 1) return;
        const label = add(element, 'label', { textContent: 'Clip' });
        element.querySelector('footer')?.before(label);
        list = add(label, 'select');
        for (const clip of clips)
          add(list, 'option', { value: `${clip}`, textContent: names[clip] || `Clip ${clip + 1}` });
      },
      // The user may look through the file's clips first.
      isTrue: () => wasm.openingNumber(viewer) === opening && !wasm.isEdited(viewer),
      end: () => source.dispose(),
    });
  };
}
