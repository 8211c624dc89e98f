import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { WITH_TYPESCRIPT } from '../support/deck.ts';
import { familiesOf, glyphsOf, idsOf, library, readLines, runsOf, setIn, span } from './support.ts';

const set = setIn('en');
const TITLE = { families: ['Grenze Gotisch'] };

describe('font fallback', () => {
  it('sets a Cyrillic title in one font, with its spaces and digits', () => {
    expect(familiesOf(setIn('ru')([span('2 стражи, 3 лодки!', TITLE)]))).toEqual(['Alegreya']);
  });

  it('moves a whole word for one letter, and leaves its neighbours', () => {
    const layout = set([span('The Vaǥa Guard', TITLE)]);
    const texts = runsOf(layout).map(({ font, glyphs }) => [font.family, glyphs.map(({ text }) => text).join('')]);
    expect(texts).toEqual([
      ['Grenze Gotisch', 'The '],
      ['Alegreya', 'Vaǥa'],
      ['Grenze Gotisch', ' Guard'],
    ]);
  });

  it('keeps a word in its font when only a symbol beside it is lacking', () => {
    expect(familiesOf(set([span('Guard→', TITLE)]))).toEqual(['Grenze Gotisch', 'Alegreya']);
  });

  it('keeps the weight', () => {
    expect(runsOf(set([span('שלום', { weight: 700 })]))[0]?.font.postscriptName).toBe('FrankRuhlLibre-Bold');
  });

  it('passes over a family that is not there', () => {
    expect(familiesOf(set([span('Guard', { families: ['Papyrus', 'Amiri'] })]))).toEqual(['Amiri']);
  });

  it('follows a language’s choices', () => {
    const chosen = setIn({ language: 'de', fonts: { 'grenze gotisch': ['Amiri'], Alegreya: ['Frank Ruhl Libre'] } });
    expect(familiesOf(chosen([span('Wache', TITLE), span('Wache')]))).toEqual(['Amiri', 'Frank Ruhl Libre']);
    const lacking = [span('ḥ', { families: ['Noto Sans Thai'] })];
    expect(familiesOf(set(lacking))).toEqual(['Alegreya']);
    expect(familiesOf(setIn({ language: 'en', fonts: { '*': ['Amiri'] } })(lacking))).toEqual(['Amiri']);
  });

  it('reads only the fonts that a text needs', () => {
    const script = fileURLToPath(new URL('fonts-read.mjs', import.meta.url));
    const printed = execFileSync(process.execPath, [...WITH_TYPESCRIPT, script, 'Pay 25 gold.', 'שלם 25']);
    expect(String(printed).trim().split('\n')).toEqual([
      'Alegreya-Regular.ttf',
      'Alegreya-Regular.ttf FrankRuhlLibre-Regular.ttf',
    ]);
  });
});

describe('missing characters', () => {
  it('are reported once, with their span’s tag, at every use of the cache', () => {
    const text = [span('a 龍 𓀀', {}, 'first'), span('\n龍 虎', {}, 'second')];
    const missing = [
      { character: '龍', tag: 'first' },
      { character: '𓀀', tag: 'first' },
      { character: '虎', tag: 'second' },
    ];
    expect([set(text).missing, set(text).missing]).toEqual([missing, missing]);
  });

  it.each(
    [...'\u00a0\u202f\u2009\u3000\u00ad\u200b\u200c\u200d\u200e\u2060\u2066\ufe0f\ufeff\u3164\u2011\t\0\u0301'].map(
      (character) => [character.charCodeAt(0).toString(16), character],
    ),
  )('never include U+%s', (_code, character) => {
    const layout = set([span(`a${character}b`, TITLE)]);
    expect(layout.missing).toEqual([]);
    expect(idsOf(layout)).not.toContain(0);
  });
});

describe('styles', () => {
  it('give each span its own face, size and tag, end to end on one baseline', () => {
    const layout = set([span('a', { weight: 700 }, 'bold'), span('b', { italic: true, scale: 2 }, 'big')]);
    const [bold, big] = runsOf(layout);
    expect(layout.lines[0]?.items.map(({ tag }) => tag)).toEqual(['bold', 'big']);
    expect(bold).toMatchObject({ font: library.pick('Alegreya', 700, false), size: 3, x: 0 });
    expect(big).toMatchObject({ font: { italic: true }, size: 6, x: bold?.width, y: bold?.y });
  });

  it('use lining figures unless they are switched off', () => {
    expect(idsOf(set('10'))).not.toEqual(idsOf(set([span('10', { features: { lnum: 0 } })])));
  });

  it('space letters without ligatures, and not after the last one', () => {
    expect(glyphsOf(set('fin')).map(({ text }) => text)).toEqual(['fi', 'n']);
    const spaced = set([span('fin', { letterSpacing: 0.1 })]);
    expect(glyphsOf(spaced).map(({ text }) => text)).toEqual(['f', 'i', 'n']);
    expect(spaced.width).toBeCloseTo(set([span('fin', { features: { liga: 0 } })]).width + 2 * 0.3);
  });

  it.each([
    ['tr', 'uppercase', 'iyi ılık', 'İYİ ILIK'],
    ['tr', 'lowercase', 'ILIK', 'ılık'],
    ['de', 'uppercase', 'Straße', 'STRASSE'],
    ['en', 'uppercase', 'iron', 'IRON'],
  ] as const)('in %s, %s makes %s into %s', (language, transform, text, printed) => {
    expect(readLines(setIn(language)([span(text, { transform })]))).toEqual([printed]);
  });

  it('draw small capitals that still read as typed', () => {
    const small = set([span('Guard', { smallCaps: true })]);
    const plain = idsOf(set('Guard'));
    expect(idsOf(small).map((id, index) => id === plain[index])).toEqual([true, false, false, false, false]);
    expect(readLines(small)).toEqual(['Guard']);
  });
});

it('sets a tilde beside its letter and not on top of it, and keeps other ligatures', () => {
  const texts = glyphsOf(set([span('~gold ~Energy ~fish')])).map(({ text }) => text);
  expect(texts.filter((text) => text.length > 1)).toEqual(['fi']);
});
