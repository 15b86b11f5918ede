// The ways in which a user chooses what to open: a picker, a drop, or an address.
import { askForText } from './dom.js';
import { type FileAt, type Openable, filesSource, openableAt } from './sources.js';

type Open = (chosen: Openable) => void;

/** More than any model has. A home folder that is dropped by mistake is not read to its end. */
const MOST_FILES = 5000;

const withPaths = (files: Iterable<File>): FileAt[] =>
  Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);

/** Must be called soon after a click or a key, or the browser will refuse. */
export function askForFiles(picker: HTMLInputElement, isFolder: boolean, open: Open): void {
  picker.multiple = true;
  picker.oncancel = null;
  picker.accept = '';
  picker.webkitdirectory = isFolder;
  picker.onchange = (): void => {
    if (isFolder || picker.files?.length) open(filesSource(withPaths(picker.files ?? [])));
    picker.value = '';
  };
  picker.click();
}

export function askForImages(picker: HTMLInputElement, multiple: boolean, use: (images: File[]) => void): void {
  Object.assign(picker, { multiple, webkitdirectory: false, accept: 'image/*', oncancel: null });
  picker.onchange = (): void => {
    if (picker.files?.length) use([...picker.files]);
    picker.value = '';
  };
  picker.click();
}

export function askForUrl(parent: ParentNode, open: Open): void {
  const words = { title: 'Open from a URL', label: 'A pose link, or the address of a model', action: 'Open' };
  askForText(parent, words, { type: 'url', required: true, placeholder: 'https://' }, (url) => open(openableAt(url)));
}

/** Breadth first. What cannot be read is left out. */
async function filesWithin(entries: FileSystemEntry[]): Promise<FileAt[]> {
  const files: FileAt[] = [];
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File | void>((done) => (entry as FileSystemFileEntry).file(done, () => done()));
      if (file) files.push([entry.fullPath.slice(1), file]);
    } else if (!entry.name.startsWith('.')) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      while (entries.length < MOST_FILES) {
        const batch = await new Promise<FileSystemEntry[]>((done) => reader.readEntries(done, () => done([])));
        if (batch.length === 0) break;
        entries.push(...batch);
      }
    }
  }
  return files;
}

/** Takes files, folders and links. An image on its own goes to `openImage`. `marked` shows that one would be taken. */
export function acceptDrops(
  target: HTMLElement,
  marked: HTMLElement,
  isAllowed: () => boolean,
  open: Open,
  openImage: (image: File) => void,
): void {
  const isWelcome = ({ dataTransfer }: DragEvent): boolean =>
    isAllowed() && (dataTransfer?.types.some((type) => type === 'Files' || type === 'text/uri-list') ?? false);
  target.addEventListener('dragover', (event) => {
    if (!isWelcome(event)) return;
    event.preventDefault();
    marked.toggleAttribute('data-dropping', true);
  });
  target.addEventListener('dragleave', () => marked.toggleAttribute('data-dropping', false));
  target.addEventListener('drop', (event) => {
    marked.toggleAttribute('data-dropping', false);
    const data = event.dataTransfer;
    if (!isWelcome(event) || !data) return;
    event.preventDefault();
    const entries = Array.from(data.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
    const link = /^https?:\S+/m.exec(data.getData('text/uri-list'));
    if (entries.some(({ isDirectory }) => isDirectory))
      void filesWithin(entries).then((files) => open(filesSource(files)));
    else if (data.files.length === 1 && data.files[0].type.startsWith('image/')) openImage(data.files[0]);
    else if (data.files.length > 0) open(filesSource(withPaths(data.files)));
    else if (link) open(openableAt(link[0]));
  });
}
