import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { build } from '../../src/engine/commands/build.ts';
import { printSettings } from '../../src/engine/commands/shared/options.ts';
import { cardSheets } from '../../src/engine/layout/sheets/card-sheets.ts';
import { runsOf } from '../../src/engine/layout/sheets/runs.ts';
import { pdfOf } from '../output/scenes.ts';
import { makeDeck, memoryDeck, openEdition, ROOT, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, testHost } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';

const DPI = 127;
/** The page is the card. */
const ONE_CARD = 'print: { paper: 63.5x88.9mm, margin: 0, marks: none }\ncards: [{ name: Axe }]';
const NIGHT = '<rect x="-4" y="-4" width="72" height="97" fill="#14306e"/>';
const deckOf = (body, files = {}, newDeck = memoryDeck) =>
  newDeck({ 'cards.yaml': ONE_CARD, 'templates/cards/default.svg.hbs': `<svg>${body}</svg>`, ...files });

const cardsOf = async (deck, options) => readBytes((await build(testHost, { deck, ...options })).files[0].path);
const printed = async (deck, lowInk = true) => renderPdfPage(await cardsOf(deck, { lowInk }), 1, DPI);

/** Cyan, magenta and yellow together, as a share of what solid black would take. */
function inkOf({ pixels }) {
  let ink = 0;
  for (let at = 0; at < pixels.length; at += 4) ink += 765 - pixels[at] - pixels[at + 1] - pixels[at + 2];
  return ink / 765 / (pixels.length / 4);
}

/** The darkest and the lightest colour in a box that is given in millimetres. */
function extremes({ width, pixels }, x, y, across = 1, down = across) {
  const colours = [];
  for (let row = 5 * y; row < 5 * (y + down); row++)
    for (let at = row * width + 5 * x; at < row * width + 5 * (x + across); at++)
      colours.push([...pixels.slice(4 * at, 4 * at + 3)]);
  const grey = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;
  colours.sort((one, other) => grey(one) - grey(other));
  return { dark: grey(colours[0]), light: grey(colours.at(-1)), hue: colours[0].indexOf(Math.max(...colours[0])) };
}

describe('in low ink', () => {
  it('light words, symbols and lines turn dark, in the hue of the ground that has gone', async () => {
    const page = await printed(
      deckOf(`${NIGHT}<g fill="white"><text x="5" y="15" font-size="9" font-weight="bold">Axe</text>
        <icon name="battle-axe" x="5" y="20" size="7"/><path d="M5 35h9" stroke="white" stroke-width="0.6"/></g>`),
    );
    for (const y of [8, 20, 32]) {
      const { dark, light, hue } = extremes(page, 5, y, 7);
      expect([dark < 110, light > 225, hue]).toEqual([true, true, 2]);
    }
    expect(inkOf(page)).toBeLessThan(0.1);
  });

  it('a field still hides what it hid, and has an edge in its colour', async () => {
    const page = await printed(
      deckOf('<text x="12" y="22" font-size="8">Secret</text><rect x="10" y="10" width="40" height="20" fill="#b00"/>'),
    );
    expect(extremes(page, 11, 11, 38, 18).dark).toBeGreaterThan(215);
    expect(extremes(page, 9, 20, 2)).toMatchObject({ dark: expect.toSatisfy((grey) => grey < 180), hue: 0 });
  });

  it('white words on a shape too thin to be emptied stay white', async () => {
    const page = await printed(
      deckOf(
        '<icon name="plain-circle" x="6" y="6" size="8"/><text x="8" y="12" font-size="7" fill="white" font-weight="bold">H</text>',
      ),
    );
    expect(extremes(page, 8, 8, 4)).toMatchObject({ dark: 0, light: expect.closeTo(255) });
  });

  it('white words turn dark though a dark line crosses behind them', async () => {
    const line = '<rect x="0" y="11.5" width="60" height="0.6" fill="black"/>';
    const page = await printed(deckOf(`${NIGHT}${line}<text x="5" y="15" font-size="10" fill="white">HHH</text>`));
    expect(extremes(page, 5, 13, 12, 2).dark).toBeLessThan(110);
  });

  it('a broad stroke is hollowed', async () => {
    const page = await printed(deckOf('<path d="M10 0V80" stroke="black" stroke-width="6"/>'));
    expect([extremes(page, 8, 9, 4).dark > 225, extremes(page, 6, 9, 2).dark < 150]).toEqual([true, true]);
  });

  it('a picture takes under a third, keeps its lines, and is not taken from the cache for its original', async () => {
    const art = `<svg width="750" height="1050"><rect width="750" height="1050" fill="#c86"/><path d="M0 236h750" stroke="black" stroke-width="5"/></svg>`;
    const deck = deckOf(
      '<image href="a.png" width="63.5" height="88.9"/>',
      {
        'a.png': await sharp(Buffer.from(art)).png().toBuffer(),
      },
      makeDeck,
    );
    const [full, low] = [await printed(deck, false), await printed(deck)];
    expect(inkOf(low) / inkOf(full)).toBeLessThan(1 / 3);
    expect(extremes(low, 30, 19, 2).dark).toBeLessThan(120);
  });

  it('a white picture on a clear ground gets an edge', async () => {
    const art = '<svg width="240" height="240"><circle cx="120" cy="120" r="96" fill="white"/></svg>';
    const files = { 'a.png': await sharp(Buffer.from(art)).png().toBuffer() };
    const page = await printed(deckOf(`${NIGHT}<image href="a.png" width="20" height="20"/>`, files));
    expect([extremes(page, 1, 9, 2).dark < 170, extremes(page, 8, 8, 4).dark > 250]).toEqual([true, true]);
  });

  it('a drawing that cards share is still one object, unless its grounds differ', async () => {
    const dots = Array.from({ length: 9 }, (_, at) => `<circle cx="${at}" cy="${at}" r=".3"/>`).join('');
    const face =
      '<rect width="60" height="80" fill="{{hue}}"/><icon name="dots" x="9" y="9" size="9"/><text y="50">{{name}}</text>';
    async function drawingsFor(...hues) {
      const deck = deckOf(face, {
        'cards.yaml': JSON.stringify(hues.map((hue, at) => ({ name: `C${at}`, hue }))),
        'templates/icons/dots.svg': `<svg viewBox="0 0 9 9"><g fill="#fff">${dots}</g></svg>`,
      });
      return (await cardsOf(deck, { lowInk: true })).toString('latin1').match(/\/Subtype \/Form/g).length;
    }
    const alone = await drawingsFor('navy');
    expect(await drawingsFor('navy', 'navy', 'navy')).toBe(alone);
    expect(await drawingsFor('navy', 'navy', 'maroon', 'maroon')).toBe(alone + 1);
  });

  it('templates know it, files are named for it, and a chart keeps its shades', async () => {
    const deck = deckOf('<text y="9">{{#if @lowInk}}Thrifty{{else}}Lavish{{/if}}</text>', {
      'cards.yaml': 'print: { low-ink: true, backs: separate }\ncards: [{ name: Axe }]',
      'templates/charts/bars.svg.hbs': `<svg>${['#eee', '#999', '#111'].map((fill, at) => `<rect y="${20 * at}" width="186" height="20" fill="${fill}"/>`).join('')}</svg>`,
    });
    await scrollwork('build', deck);
    const read = (name) => readBytes(join(deck, 'output/en', name));
    const names = namesIn(join(deck, 'output/en')).sort();
    expect(names).toEqual(['cards-a4-low-ink-backs.pdf', 'cards-a4-low-ink.pdf', 'charts-a4-low-ink.pdf']);
    expect((await readPdf(read(names[1]))).pages[0].text).toContain('Thrifty');
    expect((await readPdf(await cardsOf(deck, { lowInk: false }))).pages[0].text).toContain('Lavish');
    const chart = await renderPdfPage(read(names[2]), 1, DPI);
    const greys = [22, 42, 62].map((y) => extremes(chart, 100, y).dark);
    expect([255, ...greys].slice(0, 3).map((above, at) => above - greys[at] > 12)).toEqual([true, true, true]);
    expect(greys[2]).toBeGreaterThan(180);
  });

  it('the expansion takes at most a third of the ink, on fronts and on backs', { tags: 'long' }, async () => {
    const edition = await openEdition(ROOT);
    // One sheet of cards from all through the deck, since pages are slow to read back.
    const cards = edition.game.cards.filter((_, at) => at % 8 === 0).map((card) => ({ card, copies: 1 }));
    const sheet = (lowInk) =>
      pdfOf(
        [],
        cardSheets(
          edition,
          runsOf(edition.game, { cards: cards.slice(0, 9) }, printSettings(edition.project, { lowInk }))[0],
        ),
      );
    const [full, low] = [await sheet(false), await sheet(true)];
    for (const side of [1, 2]) {
      // At a coarser resolution, pdf.js would widen every outline to a whole pixel.
      const [before, after] = await Promise.all([full, low].map((pdf) => renderPdfPage(pdf, side, 150)));
      expect(inkOf(after) / inkOf(before)).toBeLessThan(1 / 3);
    }
    expect(low.length).toBeLessThan(1.5 * full.length);
  });
});
