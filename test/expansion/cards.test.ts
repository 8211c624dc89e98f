import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import {
  boxOf,
  contains,
  grow,
  IDENTITY,
  multiply,
  scaleOf,
  toPoints,
  transformBox,
} from '../../src/engine/base/geometry.ts';
import { markedAssumptions } from '../../src/engine/model/game.ts';
import { toPng } from '../../src/engine/output/rasterise.ts';
import { boundsOf } from '../../src/engine/scene/walk.ts';
import { openEdition, ROOT } from '../support/deck.ts';
import { testHost } from '../support/host.ts';

const edition = await openEdition(ROOT);
const cards = edition.game.cards.filter(({ component }) => component.name === 'cards');
const [{ size }] = edition.game.components;
const byId = Object.fromEntries(cards.map(({ id, fields }) => [id, fields]));
const companies = cards.map(({ fields }) => fields).filter(({ category }) => category === 'mercenary');
const sides = cards.flatMap((card) => [
  [card.id, edition.face(card)],
  [`${card.id} back`, edition.back(card)],
]);

/** Each text and symbol, with its transform to the card. */
function* marksOf(node, toCard = IDENTITY) {
  if (node.kind === 'text' || node.role === 'symbol') yield [node, toCard];
  else if (node.kind === 'group' && node.role !== 'art') {
    for (const child of node.children) yield* marksOf(child, multiply(toCard, node.transform ?? IDENTITY));
  }
}

describe('the data', () => {
  it('has the 14 setup cards, the 14 events and 37 companies', () => {
    const tally = (types) => cards.filter(({ fields }) => types.includes(fields.type)).map(({ count }) => count);
    expect(tally(['revolt', 'intrigue']).sort()).toEqual([3, ...Array(13).fill(4)]);
    expect(tally(['calamity', 'prosperity'])).toEqual(Array(14).fill(2));
    expect(tally(['mercenary', 'privateer'])).toEqual(Array(37).fill(1));
  });

  it('gives each company a figure of its own', () => {
    expect(new Set(companies.map(({ scene }) => scene.figure)).size).toBe(37);
  });

  it('has what is published about the named companies', () => {
    expect(byId['varangian-guard'].shields).toEqual(['north-sea', 'byzantine']);
    expect(byId['khazar-elite'].grants).toBe('trade-agreement');
    expect(byId['vladimirs-elites'].units).toMatchObject([
      { unit: 'PS', count: 6, attack: 3, table: expect.any(Array) },
    ]);
    expect(byId['irish-fianna'].units[0]).toMatchObject({ unit: 'HI', volley: 2 });
    expect(byId['irish-fianna'].units[0].attack).toBeUndefined();
  });

  it('lists all that is invented about a company as assumed', () => {
    for (const card of cards.filter(({ fields }) => fields.category === 'mercenary')) {
      const invented = ['cost', 'units', 'loot', ...(card.id === 'varangian-guard' ? [] : ['shields'])];
      expect(markedAssumptions(card), card.id).toEqual(expect.arrayContaining(invented));
    }
    expect(markedAssumptions(cards.find(({ id }) => id === 'plague'))).toEqual([]);
  });

  it('prices every company by the stated formula', () => {
    const { pricing } = edition.project.rules.data;
    for (const { id, cost, units, loot, shields, grants } of companies) {
      const worth = ({ unit, count, attack = 0, defence = 0, armour = 0, volley = 0 }) =>
        count * (pricing.units[unit] + pricing.symbol * (attack + defence + armour + volley));
      const total = units.reduce(
        (sum, line) => sum + worth(line),
        pricing.loot * (loot[0] + loot[1]) + (grants ? pricing.grant : 0),
      );
      const step = 5 * shields.length;
      expect(cost, id).toBe(Math.round(total / step) * step);
    }
  });

  it('types no number into card text', () => {
    const typed = cards.filter(({ fields }) => /\d/.test(String(fields.text ?? '').replace(/\{[\w.-]+/g, '')));
    expect(typed.map(({ id }) => id)).toEqual([]);
  });
});

describe('the look', () => {
  it('draws without a problem', () => {
    expect(edition.problems.list()).toEqual([]);
  });

  it('keeps text and symbols 3.5 mm inside the trim', () => {
    const safe = grow(boxOf(size), -3.5);
    for (const [name, side] of sides) {
      const boxes = [...marksOf(side)].flatMap(([node, toCard]) =>
        boundsOf(node) ? transformBox(toCard, boundsOf(node)) : [],
      );
      expect(boxes.length, name).toBeGreaterThan(0);
      expect(
        boxes.filter((box) => !contains(safe, box)),
        name,
      ).toEqual([]);
    }
  });

  it('sets sentences at 7 pt or more, and labels at 6', () => {
    for (const [name, side] of sides) {
      for (const [node, toCard] of marksOf(side)) {
        const letters = node.runs?.flatMap(({ words }) => words.flat()).length;
        for (const run of node.runs ?? [])
          expect(toPoints(run.size * scaleOf(toCard)), name).toBeGreaterThan(letters > 25 ? 6.99 : 5.99);
      }
    }
  });

  it('runs the art 3.2 mm past the trim', async () => {
    const oneOfEach = new Map(cards.map((card) => [card.fields.category, card]));
    for (const side of [...oneOfEach.values()].flatMap((card) => [edition.face(card), edition.back(card)])) {
      expect((await sharp(await toPng(testHost, [side], grow(boxOf(size), 3.2), { dpi: 40 })).stats()).isOpaque).toBe(
        true,
      );
    }
  });

  it('has one back for each of the seven decks', () => {
    const backs = new Map(cards.map((card) => [edition.back(card), card.fields.category]));
    expect([...backs.values()]).toEqual(Object.keys(edition.project.rules.data.categories));
  });
});
