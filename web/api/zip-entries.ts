// Lists a zip's files and unpacks them one by one. fflate's own unzip tells nothing of passwords or checksums, and
// inflates to the end whatever size was stated, so only its inflater is used.
import { Inflate } from 'fflate';
import { LimberError } from './error.js';

export interface ZipEntry {
  /** With forward slashes. */
  path: string;
  /** As stated. `read` gives exactly this many bytes, or throws. */
  size: number;
  read(): Uint8Array;
}

const MOST_ENTRIES = 10_000;
/** Deflate unpacks to at most about a thousand times its size, so one piece cannot run far past the stated size. */
const PIECE_BYTES = 16_384;
const SIGNATURES = { end: 0x06054b50, zip64Locator: 0x07064b50, entry: 0x02014b50 };
const IN_ZIP64 = 0xffffffff;

const damaged = (cause?: unknown): LimberError =>
  new LimberError('invalid-file', 'the zip is cut short or damaged. Download it again', { cause });

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

function inflate(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const inflater = new Inflate((piece) => {
    bytes.set(piece, length); // This throws past the stated size.
    length += piece.length;
  });
  try {
    for (let at = 0; at < packed.length; at += PIECE_BYTES)
      inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  } catch (cause) {
    throw damaged(cause);
  }
  return bytes.subarray(0, length);
}

/** macOS writes UTF-8 without saying so. Any other code page is a guess. */
function nameIn(bytes: Uint8Array): string {
  const utf8 = new TextDecoder().decode(bytes);
  return (utf8.includes('\ufffd') ? new TextDecoder('latin1').decode(bytes) : utf8).replaceAll('\\', '/');
}

/** The offsets are those of PKWARE's APPNOTE.TXT, section 4.3. */
export function entriesOf(zip: Uint8Array): ZipEntry[] {
  const numberAt = (at: number, width: number): number => {
    if (at < 0 || at + width > zip.length) throw damaged();
    return zip.subarray(at, at + width).reduceRight((sum, byte) => 256 * sum + byte, 0);
  };

  /** Zip64 moves those of an entry's three numbers that do not fit into an extra field. */
  const widened = (numbers: number[], extra: number, extraEnd: number): number[] => {
    if (!numbers.includes(IN_ZIP64)) return numbers;
    while (extra < extraEnd && numberAt(extra, 2) !== 1) extra += 4 + numberAt(extra + 2, 2);
    let taken = 0;
    return numbers.map((number) => (number === IN_ZIP64 ? numberAt(extra + 4 + 8 * taken++, 8) : number));
  };

  const entryAt = (at: number, nameEnd: number, extraEnd: number): ZipEntry => {
    const path = nameIn(zip.slice(at + 46, nameEnd));
    const stated = [24, 20, 42].map((offset) => numberAt(at + offset, 4));
    const [size, packedSize, header] = widened(stated, nameEnd, extraEnd);
    const read = (): Uint8Array => {
      const method = numberAt(at + 10, 2);
      const advice = 'Unzip it, and open the model together with the files beside it';
      if (numberAt(at + 8, 2) & 1) throw new LimberError('unsupported', `the zip needs a password. ${advice}`);
      if (method !== 0 && method !== 8)
        throw new LimberError('unsupported', `the zip is packed by another method than Deflate. ${advice}`);
      if (packedSize > 2 * size + 1024) throw damaged();
      const start = header + 30 + numberAt(header + 26, 2) + numberAt(header + 28, 2);
      const packed = zip.subarray(start, start + packedSize);
      const bytes = method === 0 ? packed : inflate(packed, size);
      if (bytes.length !== size || crc32(bytes) !== numberAt(at + 16, 4)) throw damaged();
      return bytes;
    };
    return { path, size, read };
  };

  // A comment of up to 64 kB may follow the last record.
  let end = zip.length - 22;
  while (numberAt(end, 4) !== SIGNATURES.end) if (--end < zip.length - 22 - 0xffff) throw damaged();
  let [count, at] = [numberAt(end + 10, 2), numberAt(end + 16, 4)];
  if (end >= 20 && numberAt(end - 20, 4) === SIGNATURES.zip64Locator) {
    const record = numberAt(end - 12, 8);
    [count, at] = [numberAt(record + 32, 8), numberAt(record + 48, 8)];
  }
  if (count > MOST_ENTRIES)
    throw new LimberError('too-large', `the zip holds ${count} files, but it may hold ${MOST_ENTRIES}`);

  return Array.from({ length: count }, () => {
    if (numberAt(at, 4) !== SIGNATURES.entry) throw damaged();
    const nameEnd = at + 46 + numberAt(at + 28, 2);
    const extraEnd = nameEnd + numberAt(at + 30, 2);
    const entry = entryAt(at, nameEnd, extraEnd);
    at = extraEnd + numberAt(at + 32, 2);
    return entry;
  });
}
