// meshoptimizer's own decoder, for the encoding that KHR_meshopt_compression adds. It is bundled apart, and imported
// only when a file needs it.
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { LimberError } from './error.js';
import type { Decoder } from './load.js';

export async function startDecoder(): Promise<Decoder> {
  await MeshoptDecoder.ready;
  return ({ encoded, meshopt }, supply) => {
    const { count, stride, filter } = meshopt as NonNullable<typeof meshopt>;
    const decoded = new Uint8Array(count * stride);
    try {
      MeshoptDecoder.decodeGltfBuffer(decoded, count, stride, encoded, 'ATTRIBUTES', (filter as string) || 'NONE');
    } catch (cause) {
      const message = `a buffer view is damaged, and cannot be decompressed: ${String(cause)}`;
      throw new LimberError('invalid-file', message, { cause });
    }
    supply(0, decoded);
  };
}
