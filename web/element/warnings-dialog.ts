// All of a file's warnings, in full.
import { add, addButton, asSentence, openDialog } from './dom.js';
import type { Mount } from './mount.js';

export function showWarnings(parent: ParentNode, mount: Mount): void {
  const dialog = openDialog(parent, 'Warnings from opening the file');
  const list = add(dialog, 'ul');
  for (const warning of mount.scene.warnings) add(list, 'li', { textContent: asSentence(warning) });
  addButton(add(dialog, 'footer'), 'Dismiss them', () => {
    mount.viewer.dismissWarnings();
    mount.update();
    dialog.close();
  });
}
