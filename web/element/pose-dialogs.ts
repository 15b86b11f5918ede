// Saving, deleting, exporting and importing the user's own poses. docs/formats.md describes the file.
import { messageOf } from '../api/error.js';
import { add, askForText, openDialog } from './dom.js';
import { save } from './files.js';
import type { Mount } from './mount.js';
import { LONGEST_NAME, type SavedPoses } from './saved-poses.js';
import type { Openable } from './sources.js';

const FORMAT = 'limber-poses';
const VERSION = 1;
/** The most poses that can be saved take about a third of this, even if they are laid out for reading. */
const MOST_MEGABYTES = 16;

const counted = (count: number): string => (count === 1 ? '1 pose' : `${count} poses`);

export function askToSavePose(parent: ParentNode, mount: Mount, poses: SavedPoses): void {
  const pose = mount.scene.getHumanoidPose(mount.wasm.activeHumanoid(mount.viewer));
  const words = { title: 'Save this pose', label: 'Name', action: 'Save' };
  const value = `Pose ${poses.list.length + 1}`;
  askForText(parent, words, { value, required: true, pattern: '.*\\S.*', maxLength: LONGEST_NAME }, (name) => {
    try {
      const added = poses.add([{ name, ...pose }]).at(0);
      mount.notify(added ? `Saved the pose as "${added.name}".` : 'That pose is saved already.', 'good');
    } catch (error) {
      mount.notify(`The pose was not saved: ${messageOf(error)}`, 'bad');
    }
  });
}

export function askToDeletePoses(parent: ParentNode, mount: Mount, poses: SavedPoses): void {
  const form = add(openDialog(parent, 'Delete poses'), 'form', { method: 'dialog' });
  const boxes = poses.list.map(({ name }) => {
    const row = add(form, 'label', { className: 'row' });
    const box = add(row, 'input', { type: 'checkbox', value: name });
    add(row, 'bdi', { textContent: name });
    return box;
  });
  const chosen = (): string[] => boxes.filter(({ checked }) => checked).map(({ value }) => value);
  add(form, 'p', { textContent: 'This cannot be undone.' });
  const button = add(add(form, 'footer'), 'button', { textContent: 'Delete', className: 'main', disabled: true });
  // The element's own 'input' event means that the pose has changed.
  form.oninput = (event): void => {
    event.stopPropagation();
    button.disabled = chosen().length === 0;
  };
  form.onsubmit = (): void => {
    poses.remove(chosen());
    mount.notify(`Deleted ${counted(chosen().length)}.`, 'plain');
  };
}

export function exportPoses(mount: Mount, poses: SavedPoses): void {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, poses: poses.list });
  save(mount, new Blob([text], { type: 'application/json' }), 'limber', '.poses.json');
}

async function posesIn(file: File): Promise<unknown> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`a file of poses may have at most ${MOST_MEGABYTES} MB`);
  const json = (await new Response(file).json().catch(() => null)) as Record<string, unknown> | null;
  if (json?.format !== FORMAT) throw new Error('it is not a file of poses from Limber, or it is damaged');
  if (json.version !== VERSION) throw new Error('it is from a newer version of Limber');
  return json.poses;
}

/** Takes all of the file's poses, or none. */
export async function importPoses(file: File, mount: Mount, poses: SavedPoses): Promise<void> {
  try {
    const { length } = poses.add(await posesIn(file));
    mount.notify(length > 0 ? `Added ${counted(length)} to Mine, under Poses.` : 'It has no new poses.', 'good');
  } catch (error) {
    mount.notify(`${file.name}: ${messageOf(error)}`, 'bad');
  }
}

export function askForPosesFile(picker: HTMLInputElement, mount: Mount, poses: SavedPoses): void {
  Object.assign(picker, { multiple: false, webkitdirectory: false, accept: '.json', oncancel: null });
  picker.onchange = (): void => {
    if (picker.files?.[0]) void importPoses(picker.files[0], mount, poses);
    picker.value = '';
  };
  picker.click();
}

/** What was dropped or opened, if it is one file that is named as an export is. A browser numbers later downloads. */
export function posesFileIn(chosen: Openable): File | undefined {
  const files = typeof chosen === 'string' ? [] : (chosen.sideFiles ?? []);
  return files.length === 1 && /\.poses[\s\d()-]*\.json$/i.test(files[0][0]) ? files[0][1] : undefined;
}
