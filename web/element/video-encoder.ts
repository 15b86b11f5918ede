// This is bundled apart, and imported only when a video is first made.
import {
  CanvasSource,
  Mp4OutputFormat,
  Output,
  type OutputFormat,
  Quality,
  StreamTarget,
  type StreamTargetChunk,
  type VideoCodec,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from 'mediabunny';
import { LimberError } from '../api/error.js';
import { BlobWriter } from './blob-writer.js';
import type { Encoder, Footage } from './footage.js';

const CHUNK_BYTES = 1 << 20;

/** With the first of `codecs` that the browser has for this size. */
async function encodeVideo(footage: Footage, name: string, format: OutputFormat, codecs: VideoCodec[]): Promise<Blob> {
  const { pen, fps, frameCount, isClear } = footage;
  const { width, height } = pen.canvas;
  const quality = new Quality('very-high');
  const codec = await getFirstEncodableVideoCodec(codecs, { width, height, quality, frameRate: fps });
  if (!codec) {
    const advice = isSecureContext ? 'try another size or format' : 'video needs a page that is served by HTTPS';
    throw new LimberError('unsupported', `this browser cannot encode ${name} at ${width} × ${height}; ${advice}`);
  }
  const file = new BlobWriter();
  const stream = new WritableStream<StreamTargetChunk>({ write: ({ data, position }) => file.write(data, position) });
  const output = new Output({ format, target: new StreamTarget(stream, { chunked: true, chunkSize: CHUNK_BYTES }) });
  const source = new CanvasSource(pen.canvas, { codec, quality, alpha: isClear ? 'keep' : 'discard' });
  output.addVideoTrack(source, { frameRate: fps, maximumPacketCount: frameCount });
  try {
    await output.start();
    // Each waits until the encoder has room for another.
    for await (const index of footage.frames()) await source.add(index / fps, 1 / fps);
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return file.toBlob(format.mimeType);
}

/** Its index is at its start, so that it plays while it downloads. */
export const encodeMp4: Encoder = (footage) =>
  encodeVideo(footage, 'MP4', new Mp4OutputFormat({ fastStart: 'reserve' }), ['avc', 'vp9', 'av1']);

export const encodeWebm: Encoder = (footage) => encodeVideo(footage, 'WebM', new WebMOutputFormat(), ['vp9', 'vp8']);
