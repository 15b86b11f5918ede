// The dialog that exports a picture.
import { messageOf } from '../api/error.js';
import { add, openDialog } from './dom.js';
import { save } from './files.js';
import type { Mount } from './mount.js';
import { pictureSize, takePicture } from './pictures.js';
import type { LimberViewer, PictureOptions } from './types.js';

const KINDS = {
  color: 'Picture',
  depth: 'Depth map',
  normal: 'Normal map',
  openpose: 'OpenPose image',
  json: 'OpenPose JSON',
};

export function askForPicture(parent: ParentNode, host: LimberViewer, mount: Mount, name: string | undefined): void {
  const form = add(openDialog(parent, 'Export a picture'), 'form', { method: 'dialog' });
  const kind = add(add(form, 'label', { textContent: 'Kind' }), 'select');
  for (const [value, textContent] of Object.entries(KINDS)) add(kind, 'option', { value, textContent });
  const row = add(form, 'div', { className: 'row' });
  const [width, height] = pictureSize(host).map((pixels, k) => {
    const label = add(row, 'label', { textContent: ['Width', 'Height'][k] });
    return add(label, 'input', { type: 'number', required: true, min: '1', max: '16384', value: String(pixels) });
  });
  const backgroundLabel = add(form, 'label', { className: 'row' });
  const background = add(backgroundLabel, 'input', { type: 'checkbox', checked: true });
  backgroundLabel.append('With the background');
  add(add(form, 'footer'), 'button', { type: 'submit', textContent: 'Export', className: 'main' });

  const make = async (): Promise<void> => {
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    if ((kind.value === 'json' || kind.value === 'openpose') && host.toOpenPose(size).people.length === 0)
      throw new Error('OpenPose is for humanoids, and this scene has none.');
    if (kind.value === 'json') {
      const json = new Blob([JSON.stringify(host.toOpenPose(size))], { type: 'application/json' });
      return save(mount, json, name, '-openpose.json');
    }
    const pass = kind.value as PictureOptions['pass'];
    const picture = await takePicture(mount, host, { ...size, pass, background: background.checked });
    save(mount, picture, name, pass === 'color' ? '.png' : `-${pass}.png`);
  };
  form.onsubmit = (): void => void make().catch((error: unknown) => mount.notify(messageOf(error), 'bad'));
}
