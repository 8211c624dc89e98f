import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toHex } from '../../src/engine/base/colour.ts';
import { grownOutlineOf } from '../../src/engine/model/outline.ts';
import { encloses, flattened } from '../../src/engine/scene/polygon.ts';
import { plain } from '../pictures/support.ts';
import { parsePo, poText } from '../support/catalogue.ts';
import { diagnosticsOf, memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { contentOf, FACE, leavesOf, PT, svg } from '../template/support.ts';

const outline = (width: number, height: number, path: string) =>
  svg(`<path d="${path}"/>`, `width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}"`);
const SHAPES = {
  'clipped.svg': outline(90, 70, 'M0 0H38L45 10H90V57L77 70H0Z'),
  'tab.svg': outline(90, 70, 'M0 0H40V10H90V70H0Z'),
  'side.svg': outline(70, 90, 'M0 0H60V40H70V85H60V90H0Z'),
  'shield.svg': outline(50, 60, 'M0 0H50V25Q50 48 25 60Q0 48 0 25Z'),
};
const COIN = { shape: 'circle', size: '20mm' };
const KNIGHT = [{ name: 'Knight' }];

const deckOf = (components: object, files = {}, cards?: object[]) =>
  memoryDeck({ 'cards.yaml': JSON.stringify({ cards, components }, undefined, 1), ...SHAPES, ...files });

async function sidesOf(settings: object, card: object, files = {}) {
  const edition = await openEdition(deckOf({ bits: { ...settings, cards: [card] } }, files));
  const [piece] = edition.game.cards;
  const [face, back] = [edition.face(piece), edition.back(piece)];
  return { face, back, ...contentOf(face), codes: edition.problems.list().map(({ code }) => code), edition };
}

const notesOf = async (deck: string) => JSON.parse((await scrollwork('check', deck, '--json')).stdout).notes;

describe('a token', () => {
  test('shows its value large, in dark type on a light colour that fills the bleed', async () => {
    const { runs, shapes, boxes } = await sidesOf(COIN, { name: '5', colour: 'gold' });
    expect(runs).toMatchObject([{ text: '5' }]);
    expect(runs[0].size).toBeGreaterThan(10);
    expect(Math.max(...runs[0].fill.rgb)).toBeLessThan(80);
    expect([toHex(shapes[0].fill), boxes[0]]).toEqual(['#ffd700', [-5, -5, 30, 30]]);
  });

  test('keeps the places of its numbers when their labels do not fit', async () => {
    const cards = [
      { name: 'Hussars', art: 'cavalry', firepower: 5, manoeuvre: 9 },
      { name: 'Foot', firepower: 4, resilience: 3, manoeuvre: 6 },
    ];
    const edition = await openEdition(deckOf({ units: { size: '13mm', cards } }));
    expect(contentOf(edition.face(edition.game.cards[0])).lines.at(-1).replace(/\s/g, '')).toBe('5·9·–');
  });

  test('warns of what it leaves off, and refuses a name that cannot fit', async () => {
    const wordy = await sidesOf(COIN, { name: 'Curse', text: 'Lose a turn. '.repeat(40) });
    expect([wordy.lines, wordy.codes]).toEqual([['Curse'], ['no-room']]);
    const named = await sidesOf({ size: '10mm' }, { name: 'Donaudampfschifffahrtsgesellschaft' });
    expect(named.codes).toEqual(['text-overflow']);
  });

  test('is alike on both sides with one line, and otherwise has a back that gives nothing away', async () => {
    const twice = await sidesOf({ ...COIN, defaults: { back: 'face' } }, { name: 'Wood' });
    expect(twice.edition.project.backed).toEqual(new Set(['bits']));
    expect([twice.lines, contentOf(twice.back).lines]).toEqual([['Wood'], ['Wood']]);
    expect(contentOf((await sidesOf(COIN, { name: 'Wood' })).back).lines).toEqual(['Bits']);
    expect(contentOf((await sidesOf(COIN, { name: 'Port', back: 'Shut' })).back).lines).toEqual(['Shut']);
  });
});

test('a divider has its name on its tab, which is on the other side of its back', async () => {
  const card = { name: 'Village', text: 'Draw a card.', back: 'face' };
  const { runs, back } = await sidesOf({ shape: 'tab.svg' }, card);
  const [name, behind] = [runs[0], contentOf(back).runs[0]];
  expect(name.text).toBe('Village');
  expect(name.y).toBeLessThan(10);
  expect(name.right).toBeLessThan(37);
  expect(behind.x).toBeCloseTo(90 - name.right, 1);
  const [upright] = leavesOf((await sidesOf({ shape: 'side.svg' }, card)).face).filter(({ kind }) => kind === 'text');
  expect(upright.box.x).toBeGreaterThan(59);
  expect(upright.box.height).toBeGreaterThan(2 * upright.box.width);
});

test('a divider with a clipped corner has its words in the middle', async () => {
  const { runs } = await sidesOf({ shape: 'clipped.svg' }, { name: 'Village', text: 'Draw a card.' });
  expect((runs[1].x + runs[1].right) / 2).toBeCloseTo(45, 0);
});

test('the tiles of a set have nearly one size of type, clear of the border', async () => {
  const cards = [
    { name: 'Spot', text: 'Gives one capacity; if it is hit, discard it instead of repairing it.' },
    { name: 'Graphics Accelerator Node', text: 'Gives a point to any workload that it hosts; draw a card. '.repeat(2) },
  ];
  const edition = await openEdition(deckOf({ nodes: { shape: 'hexagon', size: '60mm', cards } }));
  const faces = edition.game.cards.map((card) => contentOf(edition.face(card)).runs);
  const [short, long] = faces.map((runs) => runs.at(-1).size);
  expect(long / short).toBeGreaterThan(0.85);
  for (const { x } of faces.flatMap((runs) => runs.filter(({ size }) => size <= short))) expect(x).toBeGreaterThan(5);
});

test.each([
  [600, [0, 0, 300, 200]],
  [300, [75, 0, 150, 200]],
])('a board shows all of a picture that is %i pixels wide, and not its name', async (pixels, expected) => {
  const files = { 'map.png': await plain(pixels, 400).png().toBuffer() };
  const { face, lines } = await sidesOf({ size: '300x200mm' }, { name: 'Bay', art: 'map.png' }, files);
  const { matrix } = leavesOf(face).find(({ kind }) => kind === 'picture');
  expect([matrix[4], matrix[5], matrix[0] * pixels, matrix[3] * 400].map(Math.round)).toEqual(expected);
  expect(lines).toEqual([]);
});

test('words stay in the safe zone of any shape, at 5 pt or more', async () => {
  const word = fc.constantFrom('Go', 'Fire', 'Quay', 'Jetty', 'Égypte', '7', '12', '+3', ':sun:');
  const words = (most: number) => fc.array(word, { minLength: 1, maxLength: most }).map((some) => some.join(' '));
  const fields = { name: words(2), art: fc.constant('crown'), type: word, text: words(6), hp: fc.nat(20) };
  const shapes = [
    ...['circle', 'hexagon', 'rectangle'].flatMap((shape) =>
      ['30mm', '45mm', '170mm'].map((size) => ({ shape, size })),
    ),
    ...Object.keys(SHAPES).map((shape) => ({ shape })),
  ];
  const cardsOf = (at: number) =>
    fc
      .sample(fc.record(fields, { requiredKeys: ['name'] }), { numRuns: 15, seed: at })
      .map((card, id) => ({ ...card, id: `p${at}-${id}` }));
  const edition = await openEdition(
    deckOf(Object.fromEntries(shapes.map((shape, at) => [`c${at}`, { ...shape, cards: cardsOf(at) }]))),
  );
  for (const card of edition.game.cards) {
    const zone = flattened(grownOutlineOf(card.component, -3.1), () => 16);
    const texts = leavesOf(edition.face(card)).filter(({ kind, box }) => kind === 'text' && box);
    if (card.name.replaceAll(':sun:', '').trim()) expect(texts.length).toBeGreaterThan(0);
    for (const { box, runs } of texts) {
      const corners = [0, 1].flatMap((across) =>
        [0, 1].map((down) => [box.x + across * box.width, box.y + down * box.height]),
      );
      expect(
        corners.filter((corner) => !encloses(zone, corner)),
        JSON.stringify(card.fields),
      ).toEqual([]);
      expect(runs[0].size).toBeGreaterThanOrEqual(5 * PT);
    }
  }
  expect(edition.problems.list()).toEqual([]);
});

describe("beside a deck's own templates", () => {
  const OWN = {
    [FACE]: svg('<text y="9">{{name}}</text>'),
    'templates/backs/default.svg.hbs': '{{> back}}',
    'templates/partials/back.svg.hbs': svg(''),
  };
  const coins = { coins: { ...COIN, cards: [{ name: 'Penny' }] } };

  test('a default of another shape is passed over, with a note', async () => {
    const deck = deckOf(coins, OWN, KNIGHT);
    expect(await diagnosticsOf(deck)).toEqual([]);
    expect((await openEdition(deck)).project.backed).toEqual(new Set(['cards']));
    expect(await notesOf(deck)).toEqual([
      expect.stringMatching(/"coins" gets the built-in face.* add templates\/cards\/coins\.svg\.hbs/),
      expect.stringMatching(/"coins" gets no back.* add templates\/backs\/coins\.svg\.hbs/),
    ]);
  });

  test('a template that is asked for by name must have the shape', async () => {
    const deck = deckOf({ coins: { ...coins.coins, defaults: { template: 'default' } } }, OWN, KNIGHT);
    expect(await diagnosticsOf(deck)).toMatchObject([{ hint: expect.stringContaining('cards/coins.svg.hbs') }]);
  });

  test("a component's templates leave the cards their built-in face, and no back", async () => {
    const round = svg('', 'viewBox="0 0 20 20"');
    const deck = deckOf(
      coins,
      { 'templates/cards/coins.svg.hbs': round, 'templates/backs/coins.svg.hbs': round },
      KNIGHT,
    );
    const edition = await openEdition(deck);
    expect(contentOf(edition.face(edition.game.cards[0])).lines).toEqual(['Knight']);
    expect(edition.project.backed).toEqual(new Set(['coins']));
  });

  test('other cards get their columns guessed, their labels translated and their long texts continued', async () => {
    const csv = `Omen,Danger,What happens\nStorm,3,${'Every ship goes home at once. '.repeat(110)}\nCalm,1,Nothing happens on this day.`;
    const deck = deckOf({ events: { size: 'tarot', cards: 'events.csv' } }, { ...OWN, 'events.csv': csv }, KNIGHT);
    expect((await openEdition(deck)).game.cards.map(({ id }) => id)).toEqual(['knight', 'storm', 'storm+2', 'calm']);
    await scrollwork('translate', 'de', deck);
    const sources = parsePo(poText(deck)).entries.map(({ source }) => source);
    expect(sources).toEqual(expect.arrayContaining(['Danger', 'Nothing happens on this day.']));
  });
});

test("one component's columns do not shape another's face", async () => {
  const files = {
    'cards.csv': 'Name,Move,HP\nKnight,2,3\nPage,1,1',
    'bits.csv':
      'Name,hp,move\nA,Lots of words that go on and on,Far and away\nB,More words that go on and on again,Near at hand',
  };
  const faceIn = async (components?: object) => {
    const edition = await openEdition(deckOf(components, files, ['cards.csv']));
    const { lines, boxes } = contentOf(edition.face(edition.game.cards[0]));
    return { lines, boxes };
  };
  expect(await faceIn({ bits: { size: 'tarot', cards: 'bits.csv' } })).toEqual(await faceIn());
});
