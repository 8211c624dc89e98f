import { expect, test } from 'vitest';
import { asLatin1 } from '../../src/engine/base/bytes.ts';

test.each([0, 256, 16_384, 300_001])('each of %i bytes is read as one character', (length) => {
  const bytes = Uint8Array.from({ length }, (_, at) => at * 7);
  expect(asLatin1(bytes)).toBe(Buffer.from(bytes).toString('latin1'));
});
