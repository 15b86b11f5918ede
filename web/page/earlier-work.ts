// The dialog that lists the autosaves, to open or delete them.
import { messageOf } from '../api/error.js';
import { add, addButton, openDialog } from '../element/dom.js';
import type { LimberViewer } from '../element/types.js';
import type { Autosave } from './autosave.js';
import type { Library } from './library.js';
import type { Label } from './shelf.js';
import { drawThumbnailOf } from './thumbnails.js';

const whenOf = ({ savedAt }: Label): string =>
  new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function showPicture(image: HTMLImageElement, png: Uint8Array<ArrayBuffer>): void {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([png], { type: 'image/png' }));
}

function confirmDeletion(label: Label, deleteIt: () => Promise<void>): void {
  const dialog = openDialog(document.body, 'Delete this work?');
  add(dialog, 'p', { textContent: `“${label.name}”, of ${whenOf(label)}, will be gone from this browser for good.` });
  const trouble = add(dialog, 'p', { role: 'alert' });
  const footer = add(dialog, 'footer');
  addButton(footer, 'Keep', () => dialog.close()).focus();
  const button = addButton(footer, 'Delete', () => {
    button.disabled = true;
    deleteIt().then(
      () => dialog.close(),
      (error: unknown) => {
        trouble.textContent = `It could not be deleted: ${messageOf(error)}`;
        button.disabled = false;
      },
    );
  });
  button.className = 'danger';
}

export async function showEarlierWork(viewer: LimberViewer, autosave: Autosave, library: Library): Promise<void> {
  await autosave.updatePicture();
  const labels = (await library.labels()).filter(({ draft }) => !draft);
  const dialog = openDialog(document.body, 'Earlier work');
  dialog.className = 'earlier-work';
  add(dialog, 'p', { textContent: 'Nothing is autosaved in this browser yet. Work appears here once you edit it.' });

  // Drawing a picture means opening its scene, so it is done one at a time, and only for rows that come into view.
  let drawing = Promise.resolve();
  const redraw = async (label: Label, image: HTMLImageElement): Promise<void> => {
    if (!image.isConnected) return;
    const png = await drawThumbnailOf(await library.file(label), viewer.theme);
    if (image.isConnected) showPicture(image, png);
    await library.shelf.putPicture(label.id, { savedAt: label.savedAt, png });
  };
  const rows = new Map<Element, Label>();
  const fill = async (image: HTMLImageElement): Promise<void> => {
    inView.unobserve(image);
    const label = rows.get(image) as Label;
    const picture = await library.picture(label);
    if (picture && image.isConnected) showPicture(image, picture.png);
    if (picture?.savedAt !== label.savedAt) drawing = drawing.then(() => redraw(label, image)).catch(() => {});
  };
  const inView = new IntersectionObserver((changes) => {
    for (const { isIntersecting, target } of changes) if (isIntersecting) void fill(target as HTMLImageElement);
  });
  dialog.addEventListener('close', () => {
    inView.disconnect();
    for (const image of rows.keys()) URL.revokeObjectURL((image as HTMLImageElement).src);
  });

  for (const label of labels) {
    const row = addButton(dialog, '', () => {
      dialog.close();
      void autosave.open(Promise.resolve(label), { canBeUndone: true, keepsLink: false });
    });
    const image = add(row, 'img', { alt: '', width: 64, height: 64 });
    rows.set(image, label);
    inView.observe(image);
    const words = add(row, 'span');
    add(words, 'strong', { textContent: label.name, title: label.name });
    add(words, 'small', { textContent: whenOf(label) });
    if (label.id === autosave.shownId) add(words, 'small', { textContent: 'On screen', className: 'shown' });
    const side = add(dialog, 'span');
    const deleteIt = async (): Promise<void> => {
      await autosave.delete(label);
      row.remove();
      side.remove();
    };
    addButton(side, 'Delete', () => confirmDeletion(label, deleteIt)).ariaLabel =
      `Delete ${label.name}, of ${whenOf(label)}`;
  }
}
