import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import * as game from '../../src/engine/model/games/swords-and-sails/index.ts';
import { ROOT } from '../support/deck.ts';
import { readText } from '../support/host.ts';

const read = (name) => readText(join(ROOT, name));
const rules = parse(read('rules.yaml'));
const { cards } = parse(read('cards.yaml'));
const VALUES = game.EXPANSION_VALUES;
const FACES = [1, 2, 3, 4, 5, 6];

it('the exported values are those of rules.yaml', () => {
  expect(VALUES).toEqual(Object.fromEntries(Object.keys(VALUES).map((name) => [name, rules.values[name]])));
});

it('the manual names everything that is exported', () => {
  const manual = read('docs/swords-and-sails.md');
  expect(Object.keys(game).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

describe('setup', () => {
  it.each([
    [[2, 3, 4], 42, 78, 132],
    [[5, 6, 7], 28, 92, 146],
    [[8, 11], 14, 106, 160],
    [[12, 40], 0, 120, 174],
  ])('for %j players removes %i, leaving %i, or %i with the base deck', (counts, removed, left, withBase) => {
    for (const players of counts) {
      const bracket = game.bracketFor(rules.setup, players);
      expect(game.deckSizes(cards, rules.setup, bracket)).toEqual({ removed, left, withBase });
    }
  });

  it('has no bracket for one player', () => expect(game.bracketFor(rules.setup, 1)).toBeUndefined());
});

describe('who is paid', () => {
  const guard = { cost: 60, shields: ['north-sea', 'byzantine'], playing: ['north-sea', 'france'] };
  it.each([
    ['france', false, 30, 30],
    ['france', true, 30, 30],
    ['north-sea', false, 0, 30],
    ['north-sea', true, 0, 60],
  ])('for the Varangian Guard, hired by %s, keeping: %s', (hirer, keeping, northSea, bank) => {
    expect(game.whoIsPaid({ ...guard, hirer, keeping })).toEqual({
      to: { 'north-sea': northSea, byzantine: 0 },
      bank,
      total: northSea + bank,
    });
  });

  it.each([
    ['england', false, { to: { england: 45 }, bank: 0, total: 45 }],
    ['fatimid', false, { to: { fatimid: 0 }, bank: 45, total: 45 }],
    ['france', false, { to: { france: 0 }, bank: 0, total: 0 }],
    ['france', true, { to: { france: 0 }, bank: 45, total: 45 }],
  ])('by France for one shield of %s, keeping: %s', (shield, keeping, payout) => {
    const hire = { cost: 45, shields: [shield], hirer: 'france', playing: ['england', 'france'], keeping };
    expect(game.whoIsPaid(hire)).toEqual(payout);
  });
});

describe('looting', () => {
  it.each([
    [[3, 7], 6, [56, 104, 56]],
    [[2, 6], 9, [108, 88, 20]],
  ])('%j at morale %i has the odds %j in 216', (loot, morale, ways) => {
    const { none, one, two, any } = game.lootOdds(loot, morale, VALUES);
    expect([none.ways, one.ways, two.ways]).toEqual(ways);
    expect(any).toMatchObject({ ways: 216 - ways[0], of: 216 });
  });

  it('is one turn at exactly the first number, and two at exactly the second', () => {
    expect([8, 9, 12, 13].map((rolled) => game.lootTurns([3, 7], rolled, 6))).toEqual([0, 1, 1, 2]);
  });

  it('counts the three highest survivors, or those there are', () => {
    expect([[1, 10, 2, 3], [2, 2], []].map((survivors) => game.commandMorale(survivors, VALUES))).toEqual([15, 4, 0]);
  });
});

it('a volley hits only on a 1 or 2, and adds that', () => {
  expect(FACES.map((rolled) => game.volleyDamage(rolled, VALUES))).toEqual([1, 2, 0, 0, 0, 0]);
  expect(FACES.map((rolled) => game.volleyDamage(rolled, VALUES, 4))).toEqual([1, 2, 0, 0, 0, 0]);
});

describe('revolts', () => {
  const territories = [0, 1, 2].map((major) => ({ minor: 2 * major, major }));
  it.each([
    ['peasants', [1, 6, 11]],
    ['cards', [1, 6, 11]],
    ['morale', [1, 6, 11]],
    ['support', [1, 3, 5]],
  ])('paid with %s cost %j', (payment, prices) => {
    expect(territories.map((cities) => game.revoltPrice(payment, cities, VALUES))).toEqual(prices);
  });

  it('take two blue cards for a supporter', () => expect(game.cardsForSupporters(3, VALUES)).toBe(6));
});

describe('cities', () => {
  it.each([
    [{ minor: 0, major: 1 }, { minor: 0, major: 0 }, 3],
    [{ minor: 0, major: 1 }, { minor: 0, major: 1 }, 1],
    [{ minor: 2, major: 2 }, { minor: 1, major: 1 }, 5],
    [{ minor: 1, major: 1 }, { minor: 3, major: 3 }, 1],
  ])('%j against the engines %j roll %i dice', (cities, engines, dice) => {
    expect(game.siegeDice(cities, engines, VALUES)).toBe(dice);
  });

  it.each([
    [{ minor: 1, major: 1 }, 'minor', { minor: 0, major: 1 }],
    [{ minor: 1, major: 1 }, 'major', { minor: 3, major: 0 }],
    [{ minor: 1, major: 0 }, 'major', { minor: 1, major: 0 }],
    [{ minor: 0, major: 1 }, 'minor', { minor: 0, major: 1 }],
  ])('%j with a fire in a %s one become %j', (cities, burnt, after) => {
    expect(game.afterFire(cities, burnt, VALUES)).toEqual(after);
  });
});

describe('events', () => {
  it('are drawn on 13 and 7, in 21 and 15 of 216 rolls', () => {
    expect([13, 7, 10].map((total) => game.eventDrawn(total, VALUES))).toEqual(['calamity', 'prosperity', undefined]);
    expect(game.eventOdds(VALUES)).toMatchObject({
      calamity: { ways: 21, of: 216 },
      prosperity: { ways: 15, of: 216 },
    });
  });

  it('in the variant stay at 1 in 6 through season 6, and then fall', () => {
    const seasons = Array.from({ length: 10 }, (_, index) => game.eventOdds(VALUES, index + 1));
    expect(seasons.map(({ calamity }) => calamity.ways)).toEqual([1, 2, 3, 4, 5, 6, 5, 4, 3, 2]);
    expect(seasons.map(({ prosperity }) => prosperity.ways)).toEqual([5, 4, 3, 2, 1, 0, 0, 0, 0, 0]);
    expect(seasons.map(({ any }) => `${any.ways}/${any.of}`).slice(4, 7)).toEqual(['6/36', '6/36', '5/36']);
  });

  it('round the whole purchase up', () => {
    expect([1, 2].map((units) => game.changedPrice(10, units, -25, VALUES))).toEqual([10, 15]);
  });

  it.each([
    [100, -33, 70],
    [100, 33, 135],
    [150, -33, 105],
    [50, 10, 55],
  ])('turn an income of %i at %i percent into %i', (amount, percent, changed) => {
    expect(game.changedIncome(amount, percent, VALUES)).toBe(changed);
  });

  it('give the least whole number of coins that covers the exact amount', () => {
    fc.assert(
      fc.property(fc.nat(10_000), fc.integer({ min: -100, max: 100 }), (amount, percent) => {
        const changed = game.changedIncome(amount, percent, VALUES);
        const over = 100 * changed - amount * (100 + percent);
        return changed % 5 === 0 && over >= 0 && over < 500;
      }),
    );
  });
});
