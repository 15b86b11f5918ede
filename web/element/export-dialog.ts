// Exports the scene, and first offers the format's choices and says what a user would not expect the file to leave out.
import { messageOf } from '../api/error.js';
import type { ExportFormat, ExportOptions, Scene } from '../api/file-types.js';
import { add, addButton, openDialog } from './dom.js';
import { download } from './files.js';
import type { Mount } from './mount.js';

function addCheckbox(form: HTMLElement, words: string, checked: boolean): HTMLInputElement {
  const label = add(form, 'label', { className: 'row' });
  const box = add(label, 'input', { type: 'checkbox', checked });
  label.append(words);
  return box;
}

/** Whether three.js would rename a joint. */
const hasOddNames = (scene: Scene): boolean => scene.joints.some(({ name }) => /[[\].:/]/.test(name));

/** Adds a BVH file's choices to the form, and gives a function that reads them. */
function addBvhChoices(form: HTMLElement, scene: Scene): () => ExportOptions {
  const { clips, activeClip } = scene;
  const motion = clips.length > 0 ? add(add(form, 'label', { textContent: 'What to export' }), 'select') : undefined;
  if (motion) {
    add(motion, 'option', { value: 'pose', textContent: 'The pose that is shown' });
    clips.forEach(({ name }, clip) =>
      add(motion, 'option', { value: String(clip), textContent: name ? `Clip: ${name}` : `Clip ${clip + 1}` }),
    );
    const isPosed = scene.exportOmissions('bvh', { motion: 'clip' }).some(({ code }) => code === 'pose');
    motion.value = isPosed ? 'pose' : String(Math.max(activeClip, 0));
  }
  const forThree = hasOddNames(scene) ? addCheckbox(form, 'Spell the names for three.js', false) : undefined;
  return () => ({
    motion: !motion || motion.value === 'pose' ? 'pose' : Number(motion.value),
    names: forThree?.checked ? 'three' : 'own',
  });
}

/** The scene on screen keeps its handles. */
async function downloadBaked(mount: Mount, name: string | undefined): Promise<void> {
  const copy = mount.scene.clone();
  try {
    mount.notify('Baking the handles…', 'plain');
    await copy.bakeKeyframes({ signal: mount.signal });
    download(mount, 'glb', name, () => copy.export('glb'));
  } catch (error) {
    if (!mount.signal.aborted) mount.notify(messageOf(error), 'bad');
  } finally {
    copy.dispose();
  }
}

export function startExport(parent: ParentNode, mount: Mount, format: ExportFormat, name: string | undefined): void {
  const { scene } = mount;
  const omissions = scene.exportOmissions(format);
  const hasChoices = format === 'bvh' && (scene.clips.length > 0 || hasOddNames(scene));
  if (!hasChoices && omissions.every(({ expected }) => expected)) return download(mount, format, name);

  const dialog = openDialog(parent, `Export as ${format.toUpperCase()}`);
  const form = add(dialog, 'form', { method: 'dialog' });
  const options = format === 'bvh' ? addBvhChoices(form, scene) : (): ExportOptions => ({});
  const canBake = omissions.some(({ code }) => code === 'unbaked-handles') && scene.activeClip >= 0;
  const bakes = canBake ? addCheckbox(form, 'Bake the handles into the file’s keyframes', true) : undefined;
  const notes = add(form, 'div', { ariaLive: 'polite' });
  const describe = (): void => {
    const left = scene.exportOmissions(format, options());
    notes.replaceChildren();
    const list = add(notes, 'ul');
    for (const { code, message } of left) {
      if (code !== 'unbaked-handles' || !bakes?.checked) add(list, 'li', { textContent: message });
    }
  };
  describe();
  const footer = add(form, 'footer');
  addButton(footer, 'Cancel', () => dialog.close());
  add(footer, 'button', { type: 'submit', textContent: 'Export', className: 'main' }).focus();
  form.onchange = describe;
  form.onsubmit = (): void => {
    if (bakes?.checked) void downloadBaked(mount, name);
    else download(mount, format, name, () => scene.export(format, options()));
  };
}
