// Gives a model that is already open the textures that it was opened without.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import { loadNative, spellingsOf } from '../api/load.js';
import { sideFileFinder } from '../api/side-files.js';
import type { Mount } from './mount.js';
import type { FileAt } from './sources.js';

export interface TextureMatch {
  figure: number;
  /** By the URI that the model names each with. */
  files: Map<string, File>;
}

/** As the scene's warnings name them. */
export const missingTextures = (scene: NativeScene): string[] =>
  scene.warnings().flatMap((warning) => /^The texture "(.*)" was not found\.$/s.exec(warning)?.[1] ?? []);

/** The figures whose models ask for any of these files. A model keeps the URI of a texture that it lacks. */
export function matchTextures({ wasm, viewer }: Mount, given: FileAt[]): TextureMatch[] {
  const scene = viewer.scene() as NativeScene;
  const findSideFile = sideFileFinder(given, '');
  return wasm.figures(scene).flatMap((_, figure) => {
    const bytes = wasm.modelFile(scene, figure);
    if (bytes.length === 0) return [];
    const held = wasm.holdFile(bytes);
    const loader = held.open();
    held.delete();
    const files = new Map<string, File>();
    for (const uri of loader.sideFiles()) {
      const file = findSideFile(uri);
      if (file) files.set(uri, file);
    }
    loader.delete();
    return files.size > 0 ? [{ figure, files }] : [];
  });
}

/** The pose and the rig stay as they are. It is an undo step. */
export async function supplyTextures(
  mount: Mount,
  { figure, files }: TextureMatch,
  signal: AbortSignal,
): Promise<void> {
  const { wasm, viewer } = mount;
  const scene = viewer.scene() as NativeScene;
  const resolve = async (uri: string): Promise<Uint8Array | undefined> => {
    const file = files.get(uri);
    return file && new Uint8Array(await file.arrayBuffer());
  };
  const model = await loadNative(wasm, wasm.modelFile(scene, figure), { resolve }, (uri) => [uri]);
  try {
    if (signal.aborted) return;
    const names = [...files.keys()].map((uri) => spellingsOf(uri)[0]);
    wasm.retexture(viewer, figure, model, names);
    const trouble = scene.warnings().find((warning) => warning.startsWith('The texture '));
    const added = [...new Set(files.values())].map(({ name }) => name).join(', ');
    mount.notify(trouble ?? `The model now has ${added}.`, trouble ? 'warning' : 'good');
  } finally {
    model.delete();
  }
}
