// The Share dialog: the link, two ways to embed it, and a QR code.
import { encode } from 'uqr';
import { nativeFromLink } from '../api/load.js';
import { add, addButton, openDialog } from './dom.js';
import type { Mount } from './mount.js';
import { fileNameIn, isFetchable, listNames } from './scene-files.js';

/** Some chat and mail programs cut a longer one. */
const LONGEST_URL = 1999;
/** The largest QR code holds 2,953 bytes. */
const LONGEST_CODE = 2900;

const inAttribute = (text: string): string => text.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function drawCode(parent: ParentNode, url: string): void {
  const { data, size } = encode(url, { border: 4 });
  const scale = Math.max(2, Math.floor(240 / size));
  const side = size * scale;
  const canvas = add(parent, 'canvas', { className: 'code', width: side, height: side, role: 'img' });
  canvas.ariaLabel = 'A QR code of the link';
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  data.forEach((row, y) =>
    row.forEach((isDark, x) => {
      pen.fillStyle = isDark ? '#000' : '#fff';
      pen.fillRect(x * scale, y * scale, scale, scale);
    }),
  );
}

/** Returns the function that copies it. */
function addCopyable(parent: ParentNode, label: string, value: string): () => void {
  const row = add(add(parent, 'label', { textContent: label }), 'span', { className: 'row' });
  const field = add(row, 'input', { readOnly: true, value, ariaLabel: label, onfocus: () => field.select() });
  const write = async (): Promise<boolean> => {
    try {
      await navigator.clipboard.writeText(value);
      return true;
    } catch {
      field.focus();
      return document.execCommand('copy'); // the only way on a page without HTTPS
    }
  };
  const copy = (): void =>
    void write().then((isCopied) => {
      for (const other of parent.querySelectorAll('.row button')) other.textContent = 'Copy';
      if (isCopied) button.textContent = 'Copied';
    });
  const button = addButton(row, 'Copy', copy, label === 'Link');
  if (label === 'Link') button.focus();
  return copy;
}

/**
 * Both fit their container. Another site can load the element's script only if this one sends CORS headers, so the
 * element holds an iframe, which shows where the script is refused.
 */
function snippetsFor(address: string, link: string, modelUrl?: string): { frame: string; element: string } {
  const beside = (file: string): string => inAttribute(new URL(file, address).href);
  const embed = beside(modelUrl ? `embed.html?src=${encodeURIComponent(modelUrl)}` : 'embed.html');
  const frameWith = (attributes: string): string =>
    `<iframe src="${embed}#${link}" title="A pose" ${attributes}></iframe>`;
  const size = 'width:100%;min-width:160px;max-width:640px;height:480px';
  const src = modelUrl ? ` src="${inAttribute(modelUrl)}"` : '';
  const fallback = frameWith('data-fallback loading="lazy" style="width:100%;height:100%;border:0"');
  return {
    frame: frameWith(`width="640" height="480" style="${size};border:0"`),
    element:
      `<script type="module" src="${beside('element.js')}"></script>` +
      `<limber-viewer pose="${link}"${src} style="display:block;${size}">${fallback}</limber-viewer>`,
  };
}

/** `page` is the address that opens links. Copies the link at once. */
export function share(parent: ParentNode, mount: Mount, page: URL, saveFile: () => void): void {
  const address = page.href.split('#')[0];
  const link = mount.viewer.toLink(LONGEST_URL - address.length - 1);
  const url = `${address}#${link}`;
  const received = nativeFromLink(mount.wasm, link);
  const caveats = received.warnings();
  const models = mount.wasm.lackingModels(received);
  const isOneFigure = mount.wasm.figures(received).length === 1;
  received.delete();
  if (url.length > LONGEST_URL) caveats.push(`This link has ${url.length} characters, and some programs will cut it.`);
  const unlinked = models.filter((model) => !isFetchable(model));
  if (unlinked.length > 0) {
    const names = listNames(unlinked.map(fileNameIn)) || 'its file';
    caveats.push(`The link has your skeleton, but not your model. Send ${names} too: the link will ask for it.`);
  }

  const dialog = openDialog(parent, 'Share this pose');
  const copyLink = addCopyable(dialog, 'Link', url);
  if (caveats.length > 0) {
    add(dialog, 'p', { textContent: `${caveats.join(' ')} A saved file has everything.` });
    addButton(add(dialog, 'p'), 'Save the file', saveFile);
  }
  const { frame, element } = snippetsFor(address, link, isOneFigure ? models.find(isFetchable) : undefined);
  addCopyable(dialog, 'As an iframe', frame);
  addCopyable(dialog, 'As an element', element);
  if (url.length <= LONGEST_CODE) drawCode(dialog, url);
  copyLink();
}
