const FIRST_SIZE = 4096;

/** Collects text as one byte a character. Joining strings would leave the collector several objects for each part. */
export class ByteWriter {
  private buffer = Buffer.allocUnsafe(FIRST_SIZE);
  private length = 0;

  write(text: string): void {
    const start = this.length;
    const count = text.length;
    if (start + count > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * (start + count));
    const { buffer } = this;
    for (let index = 0; index < count; index++) buffer[start + index] = text.charCodeAt(index);
    this.length = start + count;
  }

  bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }
}
