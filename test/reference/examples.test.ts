// Builds the manual's pictured examples from its own text. `npm run references` renews the pictures that differ.

import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { PICTURED } from '../docs/manual.ts';
import { memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { exists } from '../support/host.ts';
import { EXAMPLES, examplesOn, filesAfter, pictureOf } from './examples.ts';
import { differenceBetween, pixelsOf } from './pictures.ts';

const FAILED = join(ROOT, 'output/reference');
const LOSSY_SLACK = 2;
const isRenewing = import.meta.env.MODE === 'renew';
const examples = PICTURED.flatMap((page) => examplesOn(`docs/${page}`));
const named = (name) => examples.find((example) => example.name === name);
const start = filesAfter({}, named('start'));

/** The manual's pictures are lossy, and halving them evens out most of what that changes. */
async function halved(image) {
  const { data, width, height } = await pixelsOf(image.clone());
  return pixelsOf(sharp(data, { raw: { width, height, channels: 3 } }).resize({ width: width >> 1, kernel: 'linear' }));
}

async function differenceFrom(file, picture) {
  const path = join(EXAMPLES, file);
  if (!exists(path)) return 'there is no such picture';
  return differenceBetween(await halved(picture), await halved(sharp(readFileSync(path))), LOSSY_SLACK);
}

test.each(examples)('the example $name builds, and looks like its picture', async (example) => {
  const deck = memoryDeck(example.name === 'start' ? start : filesAfter(start, example));
  const { status, stderr } = await scrollwork('build', deck, '--strict');
  expect(status, stderr).toBe(0);
  const [file, picture] = [`${example.name}.webp`, await pictureOf(deck, example.shown)];
  let difference = await differenceFrom(file, picture);
  if (difference) {
    if (!isRenewing) mkdirSync(FAILED, { recursive: true });
    const lossy = picture.clone().webp({ quality: 80, smartSubsample: true, effort: 6 });
    await lossy.toFile(join(isRenewing ? EXAMPLES : FAILED, file));
    difference = await differenceFrom(file, picture);
  }
  expect(difference, `look at output/reference/${file}; if it is right, "npm run references" keeps it`).toBeUndefined();
});

test.each([
  ['one digit', '2 damage', '3 damage'],
  ['a colour', '#3d7a4a', '#3d904a'],
])('a picture that is out of date by %s is noticed', async (_, from, to) => {
  const deck = memoryDeck({ ...start, 'cards.yaml': start['cards.yaml'].replace(from, to) });
  expect(await differenceFrom('start.webp', await pictureOf(deck))).toMatch(/differs at/);
});

test("every example's picture is shown once, and is under 24 KiB", () => {
  const files = readdirSync(EXAMPLES).filter((file) => file.endsWith('.webp'));
  expect(files.sort()).toEqual(examples.map(({ name }) => `${name}.webp`).sort());
  expect(files.filter((file) => statSync(join(EXAMPLES, file)).size > 24 * 1024)).toEqual([]);
});
