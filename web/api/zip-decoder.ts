// Finds the model in a zip, and its side files. This is bundled apart, and imported only when a file needs it.
import { LimberError } from './error.js';
import { sideFileFinder } from './side-files.js';
import { type ZipEntry, entriesOf } from './zip-entries.js';

export interface ZippedModel {
  bytes: Uint8Array;
  sideFile(uri: string): Uint8Array | undefined;
}

/** What opens, from the most wanted. A model with a mesh comes before bare motion. */
const KINDS = [/\.(glb|gltf|vrm|fbx|limber)$/i, /\.(bvh|vrma)$/i];
const OTHER_MODEL = /\.(blend|obj|dae|max|ma|mb|c4d|usd[acz]?|pmx|stl|rar|7z)$/i;
/** Folders, and what macOS adds. */
const LITTER = /\/$|(^|\/)(__MACOSX\/|\.[^./])/;
const MOST_INNER_ZIPS = 8;

const nameOf = ({ path }: ZipEntry): string => JSON.stringify(path.replace(/.*\//s, '').slice(-80));
const filesIn = (zip: Uint8Array): ZipEntry[] => entriesOf(zip).filter(({ path }) => !LITTER.test(path));

/** Of a character and its motions, the character is the largest. */
const modelsAmong = (files: ZipEntry[]): ZipEntry[] =>
  KINDS.flatMap((kind) => files.filter(({ path }) => kind.test(path)).sort((a, b) => b.size - a.size));

function refuseForNoModel(files: ZipEntry[]): never {
  const other = files.find(({ path }) => OTHER_MODEL.test(path));
  const advice = other ? `. Export ${nameOf(other)} as glTF Binary (.glb), from Blender for example` : '';
  throw new LimberError(
    'unsupported',
    `the zip holds no model that Limber opens: no glTF, GLB, VRM, FBX or BVH${advice}`,
  );
}

/** Only what is used is unpacked. `checkSize` throws if the total of that is too large. It adds to `warnings`. */
export function openZip(zip: Uint8Array, warnings: string[], checkSize: (bytes: number) => void): ZippedModel {
  let unpacked = 0;
  const read = (entry: ZipEntry): Uint8Array => {
    try {
      checkSize((unpacked += entry.size));
    } catch (cause) {
      throw new LimberError('too-large', `unzipped, ${(cause as Error).message}`, { cause });
    }
    return entry.read();
  };

  let files = filesIn(zip);
  // Sketchfab keeps an author's own zip inside the one that it makes.
  for (const inner of files.filter(({ path }) => /\.zip$/i.test(path)).slice(0, MOST_INNER_ZIPS)) {
    if (modelsAmong(files).length > 0) break;
    files = files.concat(filesIn(read(inner)).map((file) => ({ ...file, path: `${inner.path}/${file.path}` })));
  }
  const models = modelsAmong(files);
  const model = models.at(0) ?? refuseForNoModel(files);
  if (models.length > 1)
    warnings.push(`${nameOf(model)} is one of ${models.length} models in the zip. Unzip it to open another.`);

  const find = sideFileFinder(
    files.map((file) => [file.path, file]),
    model.path,
  );
  return {
    bytes: read(model),
    sideFile(uri) {
      const file = find(uri);
      return file && read(file);
    },
  };
}
