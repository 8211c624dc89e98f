// Holds the written PDFs to the pictures in pictures/. `npm run references` renews those that differ.

import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { copyExpansion, edit, ROOT } from '../support/deck.ts';
import { cameraOn, differenceBetween, readPicture, writePicture } from './pictures.ts';
import { BUILT_IN, EXPANSION, plainDeck } from './subjects.ts';

const LANGUAGES = ['en', 'ar'];
const KEPT = join(ROOT, 'test/reference/pictures');
const FAILED = join(ROOT, 'output/reference');
const isRenewing = import.meta.env.MODE === 'renew';

const fileOf = (name, language) => `${name}-${language}.webp`;

async function differenceFrom(file, picture) {
  const path = join(KEPT, file);
  return existsSync(path) ? differenceBetween(picture, await readPicture(path)) : 'there is no such picture';
}

describe.each(LANGUAGES)('in %s', (language) => {
  for (const [deck, subjects] of [
    [ROOT, EXPANSION],
    [plainDeck(language), BUILT_IN],
  ]) {
    const pictureOf = cameraOn(deck, language);
    test.each(Object.entries(subjects))('%s looks like its reference picture', async (name, subject) => {
      const [file, picture] = [fileOf(name, language), await pictureOf(subject)];
      if (await differenceFrom(file, picture)) {
        if (!isRenewing) mkdirSync(FAILED, { recursive: true });
        await writePicture(picture, join(isRenewing ? KEPT : FAILED, file));
      }
      const advice = `look at output/reference/${file}; if it is right, "npm run references" keeps it`;
      expect(await differenceFrom(file, picture), advice).toBeUndefined();
    });
  }
});

test('every picture is in use, and under 20 KiB', () => {
  const names = Object.keys({ ...EXPANSION, ...BUILT_IN });
  const used = names.flatMap((name) => LANGUAGES.map((language) => fileOf(name, language)));
  expect(readdirSync(KEPT).sort()).toEqual(used.sort());
  expect(used.filter((file) => statSync(join(KEPT, file)).size > 20 * 1024)).toEqual([]);
});

describe('a misprint is caught', () => {
  let pictureOf;
  // One copy of the expansion holds them all, each in a picture of its own.
  beforeAll(() => {
    const deck = copyExpansion();
    edit(
      deck,
      'templates/cards/intrigue.svg.hbs',
      '{{> rules-text}}',
      '<column grow="1" fill-opacity="0">{{> rules-text}}</column>',
    );
    edit(deck, 'templates/cards/calamity.svg.hbs', '#8f231c', '#8f3c1c');
    edit(deck, 'templates/cards/revolt.svg.hbs', 'height="10.6"', 'height="10.6" transform="translate(1 0)"');
    edit(deck, 'templates/partials/chart-note.svg.hbs', 'fill="#4a2f17"', 'fill="none"');
    edit(deck, 'cards.yaml', 'tint: "#f9f1dc"', 'tint: "#f9f1ce"');
    edit(deck, 'cards.yaml', 'rulebook:', 'print: { back-offset: "0,1" }\nrulebook:');
    pictureOf = cameraOn(deck, 'en');
  });

  test.each([
    ['invisible rules text', 'face-intrigue', /shape/],
    ['an invisible note under a chart', 'charts-revolts-loot', /shape/],
    ['a number in a slightly wrong red', 'face-calamity', /colour/],
    ['a slightly wrong tint on a page', 'rulebook-figures', /colour/],
    ['one text that is 1 mm to the right', 'face-revolt', /shape/],
    ['a sheet of backs that is 1 mm too low', 'sheet-backs', /shape/],
  ])('%s', async (_, name, difference) => {
    expect(await differenceFrom(fileOf(name, 'en'), await pictureOf(EXPANSION[name]))).toMatch(difference);
  });

  test.each(['face-prosperity', 'rulebook-cover'])('and %s, which has none, still passes', async (name) => {
    expect(await differenceFrom(fileOf(name, 'en'), await pictureOf(EXPANSION[name]))).toBeUndefined();
  });
});
