// Google's Draco decoder. This is bundled apart, with its wasm inside, and imported only when a file needs it.
import type { DracoRequest } from '#wasm/limber.js';
import wasmBinary from 'draco3dgltf/draco_decoder_gltf.wasm';
import createDraco, { type Draco } from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { LimberError } from './error.js';
import type { Decoder, Supply } from './load.js';

/** From glTF's component types to Draco's, with their sizes. */
const TYPES: Record<number, [name: `DT_${string}`, bytes: number] | undefined> = {
  5120: ['DT_INT8', 1],
  5121: ['DT_UINT8', 1],
  5122: ['DT_INT16', 2],
  5123: ['DT_UINT16', 2],
  5125: ['DT_UINT32', 4],
  5126: ['DT_FLOAT32', 4],
};

function decode(draco: Draco, { encoded, ids, componentTypes }: DracoRequest, supply: Supply): void {
  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  const copyOut = (array: number, size: number, fill: (address: number) => boolean): void => {
    const address = draco._malloc(size);
    if (address === 0) throw new LimberError('too-large', 'there is not enough memory for a Draco mesh');
    if (fill(address)) supply(array, draco.HEAPU8.subarray(address, address + size));
    draco._free(address);
  };
  try {
    const status = decoder.DecodeArrayToMesh(encoded, encoded.length, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    ids.forEach((id, array) => {
      if (id < 0) {
        const size = 12 * mesh.num_faces();
        return copyOut(array, size, (address) => decoder.GetTrianglesUInt32Array(mesh, size, address));
      }
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const type = TYPES[componentTypes[array]];
      if (attribute.ptr === 0 || !type) return;
      const size = mesh.num_points() * attribute.num_components() * type[1];
      copyOut(array, size, (address) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type[0]], size, address),
      );
    });
  } catch (cause) {
    if (cause instanceof LimberError) throw cause;
    throw new LimberError('invalid-file', `a Draco mesh is damaged, and cannot be decoded: ${String(cause)}`, {
      cause,
    });
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}

/** Each load has a decoder of its own, whose memory goes when the load is done. */
export async function startDecoder(): Promise<Decoder> {
  const draco = await createDraco({ wasmBinary });
  return (request, supply) => decode(draco, request, supply);
}
