// @module-tag long
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, namesIn, readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { faultsOf, hasGhostscript } from './pdf-x.ts';
import { separationsOf } from './separations.ts';

const CARDS = `id,name,name_de,name_fr,text,text_de,text_fr,count
a,Storm,Sturm,Orage,Sink :coins: a ship.,Versenke ein :coins: Schiff.,Coulez un navire :coins:.,2
b,Taxi,Taxi,Taxi,Go.,Fahre los.,Partez.,1
`;

const deckOf = (inside, files = {}) =>
  memoryDeck({
    'cards.yaml': 'size: 50x50mm\ncards: [cards.csv]\nallow: { untranslated-text: a loan word }\n',
    'cards.csv': CARDS,
    'templates/cards/default.svg.hbs': `<svg xmlns="http://www.w3.org/2000/svg">
      <rect x="-4" y="-4" width="58" height="58" fill="cmyk(30 0 20 0)"/>\n${inside}</svg>`,
    ...files,
  });

const name = (rest = '') => `<textbox x="5" y="5" width="40" height="12" font-size="22pt" ${rest}>{{name}}</textbox>`;
const band = (fill) => `<rect x="4" y="4" width="42" height="14" fill="${fill}"/>`;
const fileOf = (deck, file, folder = 'co-edition') => readBytes(join(deck, 'output', folder, 'press', file));

async function split(deck, ...flags) {
  const { stdout } = await scrollwork('export', 'press', deck, '--text-plate', '--lang', 'all', '--json', ...flags);
  const { diagnostics, notes } = JSON.parse(stdout);
  return { errors: diagnostics.filter(({ severity }) => severity === 'error'), notes };
}

describe('--text-plate', () => {
  it('reprints in every language a card that changed in one', async () => {
    const deck = deckOf(name(), { 'cards.csv': CARDS.replace('Sturm', 'Orkan') });
    expect((await split(deck, '--since', deckOf(name()))).errors).toEqual([]);
    const textsIn = async (language) => {
      const { pages } = await readPdf(
        readBytes(join(deck, `output/co-edition/press-errata/cards-text-${language}.pdf`)),
      );
      return pages.map(({ text }) => text);
    };
    expect([await textsIn('en'), await textsIn('de')]).toEqual([
      ['Storm', 'Storm'],
      ['Orkan', 'Orkan'],
    ]);
  });

  it.skipIf(!hasGhostscript)('gives art and black plates that add up to the ordinary file', async () => {
    const deck = deckOf(`${band('cmyk(0 0 0 100)')}${name('fill="white"')}
      <textbox x="5" y="20" width="40" height="16" font-size="14pt" fill="#222">{{text}}</textbox>
      <circle cx="14" cy="19" r="5" fill="cmyk(0 90 0 0)"/>
      <textbox x="5" y="38" width="40" height="8" font-size="14pt" fill="cmyk(0 90 90 0)">42</textbox>`);
    expect((await split(deck)).errors).toEqual([]);
    await scrollwork('export', 'press', deck, '--lang', 'en,de');
    const files = ['cards-art.pdf', 'cards-text-de.pdf', 'cards-text-en.pdf', 'cards-text-fr.pdf'];
    expect(namesIn(join(deck, 'output/co-edition/press')).filter((each) => each.endsWith('.pdf'))).toEqual(files);
    for (const file of files) expect(faultsOf(fileOf(deck, file), 'PDF/X-4')).toEqual([]);
    expect((await readPdf(fileOf(deck, 'cards-art.pdf'))).pages.map(({ text }) => text.replace(/\s+/g, ' '))).toEqual([
      '42',
      '42',
      'Taxi 42',
    ]);

    const art = (await separationsOf(fileOf(deck, 'cards-art.pdf'))).plates;
    for (const language of ['en', 'de']) {
      const text = (await separationsOf(fileOf(deck, `cards-text-${language}.pdf`))).plates;
      const whole = (await separationsOf(fileOf(deck, 'cards.pdf', language))).plates;
      expect(text.Black.filter((ink) => ink > 0).length).toBeGreaterThan(5000);
      expect(whole.Black.filter((ink, at) => ink !== art.Black[at] + text.Black[at])).toHaveLength(0);
      for (const ink of ['Cyan', 'Magenta', 'Yellow']) {
        expect(text[ink].some((each) => each > 0)).toBe(false);
        // The ordinary file knocks its letters out of the art, and a plate prints over it.
        expect(whole[ink].filter((each, at) => each !== art[ink][at] && text.Black[at] === 0)).toHaveLength(0);
      }
    }
  });

  const panel = (fill) => `<row x="5" y="5"><textbox padding="1" background="${fill}">{{name}}</textbox></row>`;

  it.each([
    ['text', 'is coloured', name('fill="#4a2f17"'), true],
    ['text', 'is knocked out of colour', band('navy') + name('fill="white"'), true],
    [
      'text',
      'is knocked out of colour',
      `${band('cmyk(0 0 0 100)')}<path d="M4 10H46" stroke="red"/>${name('fill="white"')}`,
      true,
    ],
    ['shape', 'is coloured', panel('teal'), true],
    ['text', 'lies under something translucent', name() + band('rgb(255 0 0 / 0.3)'), true],
    ['shape', 'is lighter than the art behind it', panel('white'), false],
    ['text', 'has a light outline, which would cut into the art', name('stroke="white" stroke-width="0.5"'), false],
    ['element', 'has a plate or an effect', name('plate="Foil"'), false],
  ])('refuses the %s that %s', async (what, why, inside, canRecolour) => {
    const deck = deckOf(inside);
    expect((await split(deck)).errors).toMatchObject([
      { code: 'not-black', line: 3, card: 'a', message: `this ${what} differs between languages, and ${why}` },
    ]);
    expect(exists(join(deck, 'output/co-edition'))).toBe(false);
    expect((await split(deck, '--black-text')).errors).toHaveLength(canRecolour ? 0 : 1);
  });

  it('is not put off by a translucent frame that goes round the text', async () => {
    const frame = '<rect x="2" y="2" width="46" height="46" fill="none" stroke="red" opacity="0.5"/>';
    expect((await split(deckOf(name() + frame))).errors).toEqual([]);
  });

  it.skipIf(!hasGhostscript)('makes a coloured box black on every card, with no art under it', async () => {
    const deck = deckOf(band('navy') + name('fill="gold"'));
    await split(deck, '--black-text');
    for (const page of [1, 3]) {
      expect((await separationsOf(fileOf(deck, 'cards-art.pdf'), page)).at(44, 10)).toEqual({});
      expect((await separationsOf(fileOf(deck, 'cards-text-fr.pdf'), page)).at(44, 10)).toEqual({ Black: 100 });
    }
    expect((await readPdf(fileOf(deck, 'proofs/cards-fr.pdf'))).pages[0].text).toBe('Orage');
  });

  it.skipIf(!hasGhostscript)('keeps the shades of an icon that has several colours', async () => {
    const icon =
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0z" fill="gold"/><path d="M3 3H6V6H3z" fill="navy"/></svg>';
    const deck = deckOf(`<icon name="sun" x="{{#if (eq name 'Storm')}}9{{else}}5{{/if}}" y="5" size="18"/>`, {
      'templates/icons/sun.svg': icon,
    });
    await split(deck, '--black-text');
    const { at } = await separationsOf(fileOf(deck, 'cards-text-de.pdf'));
    expect(at(7, 7).Black).toBeLessThan(40);
    expect(at(14, 14)).toEqual({ Black: 100 });
  });

  it('writes a rulebook whole if it cannot be split, and says why', async () => {
    const deck = deckOf(name(), { 'rulebook.md': '# Rules\n\n## {{cards.a.name}}\n\nDeal.\n' });
    expect((await split(deck)).notes).toContainEqual(
      expect.stringMatching(/^rulebook.pdf is written whole .* coloured/),
    );
    expect((await readPdf(fileOf(deck, 'rulebook-de.pdf'))).pages[0].text).toContain('Sturm');
  });

  it.each([
    [['--text-plate'], 'needs two languages'],
    [['--black-text'], 'add --text-plate'],
    [['--text-plate', '--lang', 'en,xx'], 'not translated into "xx"'],
  ])('refuses %s', async (flags, words) => {
    const { status, stderr } = await scrollwork('export', 'press', deckOf(name()), ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  });
});
