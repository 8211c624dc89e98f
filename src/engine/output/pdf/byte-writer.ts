const FIRST_SIZE = 2048;

/** Collects text as one byte a character. Joining strings would leave the collector several objects for each part. */
export class ByteWriter {
  private buffer = Buffer.allocUnsafe(FIRST_SIZE);
  /** The buffer's length, which is slower to ask for. */
  private room = FIRST_SIZE;
  private length = 0;

  write(text: string): void {
    const start = this.length;
    const count = text.length;
    if (start + count > this.room) this.grow(4 * (start + count));
    const { buffer } = this;
    for (let index = 0; index < count; index++) buffer[start + index] = text.charCodeAt(index);
    this.length = start + count;
  }

  writeByte(byte: number): void {
    if (this.length === this.room) this.grow(4 * this.room);
    this.buffer[this.length++] = byte;
  }

  private grow(room: number): void {
    const larger = Buffer.allocUnsafe(room);
    larger.set(this.bytes());
    this.buffer = larger;
    this.room = room;
  }

  bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }
}
