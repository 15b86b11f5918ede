// This is bundled apart, and imported only when a zip is first made.
import { zipSync } from 'fflate';

/** The files are stored as they are, as PNG is compressed already. */
export const makeZip = (files: Record<string, Uint8Array>): Uint8Array<ArrayBuffer> => zipSync(files, { level: 0 });
