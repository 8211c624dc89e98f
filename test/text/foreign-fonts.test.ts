import { join } from 'node:path';
import { describe, expect, it, test } from 'vitest';
import { FontLibrary } from '../../src/engine/text/fonts/library.ts';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';
import { readBytes, testHost } from '../support/host.ts';
import { fixture, glyphsOf, idsOf, readLines, runsOf, setIn, span } from './support.ts';

const font = (name) => ({ [`fonts/${name}`]: readBytes(new URL(`fonts/${name}`, import.meta.url)) });
const deckOf = (texts, files = {}, settings = {}) =>
  memoryDeck({
    'cards.yaml': JSON.stringify({ ...settings, cards: texts.map((text, id) => ({ id: `c${id}`, name: text, text })) }),
    ...files,
  });

describe('a script that has no font', () => {
  test.each([
    ['Noto Sans JP', ['傭兵', '【3】', 'カードを引く。', '都市']],
    ['Noto Sans SC', ['这张牌', '攻击，然后抽牌']],
    ['Noto Sans TC', ['傭兵', '這張牌']],
    ['Noto Sans KR', ['「3」', '용병', '都市']],
    ['Noto Sans Tamil', ['அட்டை', 'விளையாட்டு']],
    ['Noto Sans Georgian', ['ბარათი', 'თამაში']],
    ['Noto Serif Tibetan', ['ཤོག་བུ', 'རྩེད་མོ']],
    ['Noto Sans Runic', ['ᚠᚢ', 'ᚦᚨ']],
  ])('gets one message, which names %s', async (name, texts) => {
    const deck = deckOf(texts);
    const found = await diagnosticsOf(deck);
    expect(found).toMatchObject([
      { code: 'missing-glyph', severity: 'error', hint: expect.stringContaining(`download ${name},`) },
    ]);
    expect(found[0].hint).toContain(join(deck, 'fonts'));
  });

  test("goes by the deck's language where its characters do not tell", async () => {
    const found = await diagnosticsOf(deckOf(['傭兵'], {}, { language: 'ja' }));
    expect(found).toMatchObject([{ message: 'no font has Japanese characters, such as "傭" (U+50AD)' }]);
  });

  test('is not blamed for the odd character that its font lacks', async () => {
    const found = await diagnosticsOf(deckOf(['傭兵', '龍', '一龍'], font('japanese.otf')));
    const missing = found.filter(({ code }) => code === 'missing-glyph').map(({ message }) => message);
    expect(missing).toEqual(['no font has "龍" (U+9F8D)']);
  });
});

describe('a word in two fonts', () => {
  const face = (content) => ({
    'templates/cards/default.svg.hbs': `<svg viewBox="0 0 63.5 88.9"><textbox font-family="Fixture Sans">${content}</textbox></svg>`,
    ...font('plain.ttf'),
  });

  test.each(['a żaba', 'a <u>ż</u>aba'])(
    "is one warning where the deck's own font lacks a letter of %s",
    async (text) => {
      expect(await diagnosticsOf(deckOf([text, 'a koń'], face('{{text}}')))).toMatchObject([
        {
          code: 'mixed-fonts',
          severity: 'warning',
          message: expect.stringMatching(/"Alegreya".*"Fixture Sans"/),
          hint: expect.stringContaining('"żaba"'),
        },
      ]);
    },
  );

  test.each([
    ['{{text}}', 'ham, дом; don’t ham♠ hamДом'],
    ['<tspan font-family="Fixture Sans, Alegreya">{{text}}</tspan>', 'a żaba'],
    ['{{text}}', 'żaba 2'],
    ['<tspan font-family="Grenze Gotisch">H</tspan>{{text}}', 'am'],
  ])('is not found in %s with %s', async (content, text) => {
    expect(await diagnosticsOf(deckOf([text], face(content)))).toEqual([]);
  });
});

describe('small capitals', () => {
  const set = setIn('en');
  const gothic = (text, smallCaps = true) => [span(text, { families: ['Grenze Gotisch'], smallCaps })];

  it('are made from the capitals of a font that has none, and read as typed', () => {
    const layout = set(gothic('Scout 2'));
    expect(idsOf(layout)).toEqual(idsOf(set(gothic('SCOUT 2', false))));
    expect(readLines(layout)).toEqual(['Scout 2']);
    const [large, small, digit] = runsOf(layout);
    expect([large?.size, digit?.size]).toEqual([3, 3]);
    expect(small?.size).toBeGreaterThan(2.1);
    expect(small?.size).toBeLessThan(2.6);
    expect(digit?.x).toBeCloseTo((small?.x ?? 0) + (small?.width ?? 0));
  });

  it("follow the language's capitals", () => {
    expect(idsOf(setIn('tr')(gothic('iß')))).toEqual(idsOf(setIn('tr')(gothic('İSS', false))));
  });

  it.each(['Scout', 'Дозор', 'Φρουρά'])("of %s are the font's own where it has them", (text) => {
    const layout = set([span(text, { smallCaps: true })]);
    expect(runsOf(layout).map(({ size }) => size)).toEqual([3]);
    expect(idsOf(layout)).not.toEqual(idsOf(set(text)));
  });

  it('leave alone a font whose small letters are capitals already', async () => {
    const own = setIn('en', await FontLibrary.open(testHost, [fixture('capitals.ttf')]));
    const style = { families: ['Fixture Capitals'] };
    const layout = own([span('Hex', { ...style, smallCaps: true })]);
    expect(glyphsOf(layout)).toEqual(glyphsOf(own([span('Hex', style)])));
    expect(runsOf(layout)).toMatchObject([{ size: 3, font: { family: 'Fixture Capitals' } }]);
  });
});
