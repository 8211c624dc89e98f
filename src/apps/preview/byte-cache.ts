import type { PictureCache } from '../../engine/base/host.ts';

/** Holds up to so many bytes in memory, and forgets what was used longest ago. A preview writes no file. */
export class ByteCache implements PictureCache {
  private readonly entries = new Map<string, Uint8Array>();
  private bytes = 0;

  constructor(private readonly capacity: number) {}

  async get(key: string): Promise<Uint8Array | undefined> {
    const content = this.entries.get(key);
    if (content) await this.set(key, content);
    return content;
  }

  async set(key: string, content: Uint8Array): Promise<void> {
    this.forget(key);
    this.entries.set(key, content);
    this.bytes += key.length + content.length;
    for (const oldest of this.entries.keys()) {
      if (this.bytes <= this.capacity) break;
      this.forget(oldest);
    }
  }

  private forget(key: string): void {
    const content = this.entries.get(key);
    if (content) this.bytes -= key.length + content.length;
    this.entries.delete(key);
  }
}
