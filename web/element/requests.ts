// What the editor asks of the DOM.
import { messageOf } from '../api/error.js';
import type { ExportFormat } from '../api/file-types.js';
import { askForFiles, askForImages, askForUrl } from './choosers.js';
import { useClipboard } from './clipboard.js';
import { askForText } from './dom.js';
import type { Downloads } from './downloads.js';
import { startExport } from './export-dialog.js';
import { download } from './files.js';
import { showHelp } from './help.js';
import type { Mount } from './mount.js';
import { downloadMovie } from './movie-downloads.js';
import type { Addition, Opener } from './opener.js';
import { downloadPicture } from './picture-downloads.js';
import { askForPosesFile, askToDeletePoses, askToSavePose, exportPoses } from './pose-dialogs.js';
import type { SavedPoses } from './saved-poses.js';
import type { Shadow } from './shadow.js';
import { share } from './share.js';
import type { Openable } from './sources.js';
import type { LimberViewer } from './types.js';
import { showWarnings } from './warnings-dialog.js';

export interface Running {
  host: LimberViewer;
  shadow: Shadow;
  mount: Mount;
  opener: Opener;
  downloads: Downloads;
  poses: SavedPoses;
  /** For what the user has chosen. A file is added to the scene as `addition` says, or else takes its place. */
  open: (chosen: Openable, addition?: Addition) => void;
}

/** Not `new URL('./', import.meta.url)`, which bundlers take for a file to copy. */
const scriptFolder = import.meta.url.replace(/[^/]*$/, '');

const REQUESTS: Record<string, (running: Running, detail: string) => void> = {
  open({ shadow, mount, open }, how) {
    // A browser reports an empty folder as it does a dialog that was closed.
    const sayNoFolder = (): void => mount.notify('Nothing was opened: no folder was chosen, or it is empty.', 'plain');
    const addition = how === 'add' ? 'figure' : how === 'prop' ? how : undefined;
    if (how === 'url') askForUrl(shadow.frame, open);
    else askForFiles(shadow.picker, how === 'folder', (chosen) => open(chosen, addition));
    if (how === 'folder') shadow.picker.oncancel = sayNoFolder;
  },
  figure({ host, downloads }) {
    downloads.cancel();
    host.dispatchEvent(new CustomEvent('replace', { detail: { by: 'figure' } }));
  },
  theme: ({ host }, theme) => host.setAttribute('theme', theme),
  export: ({ shadow, mount, opener }, format) => startExport(shadow.frame, mount, format as ExportFormat, opener.name),
  copy: ({ mount, open }) => void useClipboard(mount, 'copy', open),
  paste: ({ mount, open }) => void useClipboard(mount, 'paste', open),
  share({ host, shadow, mount, opener }) {
    const page = new URL(host.page || scriptFolder, document.baseURI);
    share(shadow.frame, mount, page, () => download(mount, 'scene', opener.name));
  },
  picture({ host, mount, opener }, kind) {
    downloadPicture(mount, host, kind, opener.name).catch((error: unknown) => mount.notify(messageOf(error), 'bad'));
  },
  movie: ({ host, shadow, mount, opener }) => void downloadMovie(mount, host, shadow.frame, opener.name),
  reference: ({ shadow, opener }) => askForImages(shadow.picker, false, ([file]) => void opener.photos.use(file)),
  drawing({ shadow, opener: { drawings } }, how) {
    askForImages(shadow.picker, true, (files) => void (how === 'add' ? drawings.add(files) : drawings.open(files)));
  },
  rigProp: ({ opener }) => void opener.drawings.openProp(),
  paper: ({ opener }) => void opener.drawings.supplyPaper(),
  takePose: ({ opener }) => void opener.photos.takePose(),
  rename({ shadow, mount }, value) {
    askForText(shadow.frame, { title: 'Rename the joint', label: 'Name', action: 'Rename' }, { value }, (name) => {
      mount.wasm.renamePicked(mount.viewer, name);
      mount.update();
    });
  },
  renameClip({ shadow, mount }, value) {
    askForText(shadow.frame, { title: 'Rename the clip', label: 'Name', action: 'Rename' }, { value }, (name) => {
      mount.wasm.renameActiveClip(mount.viewer, name);
      mount.update();
    });
  },
  savePose: ({ shadow, mount, poses }) => askToSavePose(shadow.frame, mount, poses),
  deletePoses: ({ shadow, mount, poses }) => askToDeletePoses(shadow.frame, mount, poses),
  exportPoses: ({ mount, poses }) => exportPoses(mount, poses),
  importPoses: ({ shadow, mount, poses }) => askForPosesFile(shadow.picker, mount, poses),
  help: ({ shadow }) => showHelp(shadow.frame),
  warnings: ({ shadow, mount }) => showWarnings(shadow.frame, mount),
  type: ({ mount }, id) => mount.controls.startTyping(Number(id)),
  hostItem: ({ host }, index) => host.menuItems[Number(index)]?.action(),
  announce: ({ shadow }, words) => (shadow.spoken.textContent = words),
};

export function serve(running: Running, request: string, detail: string): void {
  try {
    REQUESTS[request]?.(running, detail);
  } catch (error) {
    running.mount.notify(messageOf(error), 'bad');
  }
}
