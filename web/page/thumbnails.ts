// The pictures of Earlier work.
import type { LimberViewer } from '../element/types.js';

const SIDE_PIXELS = 128;

/** As a PNG's bytes, since some browsers refuse to store a Blob. */
export async function drawThumbnail(viewer: LimberViewer): Promise<Uint8Array<ArrayBuffer>> {
  const png = await viewer.toBlob({ width: SIDE_PIXELS, height: SIDE_PIXELS });
  return new Uint8Array(await png.arrayBuffer());
}

/** Of a saved scene that is not on screen, which is opened in a viewer that nobody sees. */
export async function drawThumbnailOf(
  file: Uint8Array,
  theme: LimberViewer['theme'],
): Promise<Uint8Array<ArrayBuffer>> {
  const viewer = Object.assign(document.createElement('limber-viewer'), { className: 'unseen', ui: 'none', theme });
  document.body.append(viewer);
  try {
    await viewer.open(file, { undoable: false });
    return await drawThumbnail(viewer);
  } finally {
    viewer.remove();
  }
}
