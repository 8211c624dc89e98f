import type { Host } from './host.ts';

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Of a JPEG or a PNG. */
export const dataUriOf = (host: Host, picture: Uint8Array): string =>
  `data:image/${picture[0] === 0xff ? 'jpeg' : 'png'};base64,${host.base64(picture)}`;
