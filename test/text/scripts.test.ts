import { describe, expect, it } from 'vitest';
import { FontLibrary } from '../../src/engine/text/fonts/library.ts';
import { Typesetter } from '../../src/engine/text/typesetter.ts';
import { testHost } from '../support/host.ts';
import { familiesOf, fixture, glyphsOf, idsOf, library, marksOf, readLines, setIn } from './support.ts';

it('knows which languages run from right to left', () => {
  const languages = ['ar', 'he', 'fa-IR', 'ur', 'yi', 'az-Arab', 'az', 'pt_BR', 'pseudo', 'not a tag'];
  const rightToLeft = languages.filter((language) => new Typesetter(library, { language }).rightToLeft);
  expect(rightToLeft).toEqual(['ar', 'he', 'fa-IR', 'ur', 'yi', 'az-Arab']);
});

describe('Thai', () => {
  const set = setIn('th');

  it('breaks between words, without hyphens', () => {
    expect(readLines(set('ต้องจ่ายเงินให้ทหาร', { width: 5, hyphenate: true }))).toEqual([
      'ต้อง',
      'จ่าย',
      'เงิน',
      'ให้',
      'ทหาร',
    ]);
  });

  it('stacks marks on their letter', () => {
    const glyphs = glyphsOf(set('ที่'));
    expect(glyphs.map(({ text }) => text)).toEqual(['ที่', '', '']);
    expect(glyphs.map(({ advance }) => advance > 0)).toEqual([true, false, false]);
  });
});

describe('Devanagari', () => {
  const set = setIn('hi');

  it('draws the short i before its consonant', () => {
    const layout = set('कि');
    expect(idsOf(layout)[1]).toBe(idsOf(set('क'))[0]);
    expect(readLines(layout)).toEqual(['कि']);
  });

  it('forms conjuncts', () => {
    expect(glyphsOf(set('क्ष')).map(({ text }) => text)).toEqual(['क्ष']);
  });
});

describe('Japanese', async () => {
  const set = setIn('ja', await FontLibrary.open(testHost, [fixture('japanese.otf')]));
  const text = '傭兵は「都市」を攻撃し、25を受け取る。ショックで、プレイヤーはカードを一枚引く。';

  it('takes the deck’s font for letters, digits and punctuation alike', () => {
    expect(familiesOf(set(text))).toEqual(['Fixture Japanese']);
  });

  it.each([4, 5, 6, 7, 8, 9, 10, 11])('keeps its punctuation rules in lines of %i characters', (count) => {
    const layout = set(text, { width: 3 * count });
    expect(layout.excess).toBe(0);
    expect(readLines(layout).join('')).toBe(text);
    for (const line of readLines(layout)) expect(line).not.toMatch(/^[、。」ョッー]|「$/);
  });

  it('is justified between characters', () => {
    const marks = marksOf(set('傭兵は都市を攻撃し', { width: 13.5, align: 'justify' }).lines[0]);
    expect(marks.map(({ left }) => left)).toEqual([0, 3.5, 7, 10.5].map((x) => expect.closeTo(x)));
  });
});
