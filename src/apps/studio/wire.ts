// JSON that can hold bytes: a line of JSON, and then the bytes that it refers to.

import { strFromU8, strToU8 } from 'fflate';
import { joinBytes } from '../../engine/base/bytes.ts';
import { valueAt } from '../../engine/base/values.ts';

/** No field of a deck has a control character in its name. */
const BYTES = '\u0001';

export function pack(value: unknown): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const json = JSON.stringify(value, (_key, each) => {
    // A Buffer would have been turned into a list of numbers by now, so its owner is looked into.
    if (typeof each !== 'object' || !Object.values(each ?? {}).some(ArrayBuffer.isView)) return each;
    const copy = Array.isArray(each) ? [...each] : { ...each };
    for (const [key, bytes] of Object.entries(copy)) {
      if (!(bytes instanceof Uint8Array)) continue;
      copy[key] = { [BYTES]: [length, length + bytes.length] };
      length += bytes.length;
      parts.push(bytes);
    }
    return copy;
  });
  return joinBytes([strToU8(`${json}\n`), ...parts]);
}

export function unpack(packed: Uint8Array): unknown {
  const start = packed.indexOf(10) + 1;
  const json = strFromU8(packed.subarray(0, start));
  if (!json.includes('\\u0001')) return JSON.parse(json);
  return JSON.parse(json, (_key, each) => {
    const range = valueAt(each, BYTES);
    return Array.isArray(range) ? new Uint8Array(packed.subarray(start + range[0], start + range[1])) : each;
  });
}
