/** Collects a file as Blobs, which the browser keeps outside the page's memory, and on disk when they are large. */
export class BlobWriter {
  #parts: Blob[] = [];
  #size = 0;

  get size(): number {
    return this.#size;
  }

  /** Copies the bytes. A video's container goes back to fill in lengths, and skips room for its index. */
  write(bytes: Uint8Array<ArrayBuffer>, position = this.#size): void {
    if (position >= this.#size) {
      this.#parts.push(new Blob([new Uint8Array(position - this.#size), bytes]));
    } else {
      const before = new Blob(this.#parts);
      this.#parts = [before.slice(0, position), new Blob([bytes]), before.slice(position + bytes.length)];
    }
    this.#size = Math.max(this.#size, position + bytes.length);
  }

  toBlob(type: string): Blob {
    return new Blob(this.#parts, { type });
  }
}
