import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../../src/apps/studio/page/components/kinds.ts';
import { diagnosticsOf, makeDeck, scrollwork } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, openBackend, soon } from './support.ts';

const SETTINGS =
  '# Mine\ntitle: Tools\ncards:\n  # The best one\n  - { name: Axe, type: tool, count: 2 }\n  - { name: Rain, type: event }\n';
const FACE =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">\n  <rect width="63.5" height="88.9" fill="red"/>\n</svg>\n';
const TEMPLATE = 'templates/cards/default.svg.hbs';
const outline = (content) => ({ path: 'shield.svg', bytes: Buffer.from(content) });

async function cutsOf(folder) {
  const { components } = JSON.parse((await scrollwork('list', folder, '--json')).stdout);
  return components.map(({ name, shape, width, height, copies }) => `${copies} ${name} ${shape} ${width}x${height}`);
}

describe('the pieces of a game', () => {
  test('every kind can be added to a game that has rules, and leaves it sound', async () => {
    const folder = makeDeck();
    const { call } = await openBackend(folder);
    await call('start.copy', { name: 'starter' });
    for (const { design, rows } of KINDS) await call('components.add', { design, filling: { rows } });
    expect(await diagnosticsOf(folder)).toEqual([]);
    expect((await cutsOf(folder)).map((cut) => cut.split(' ')[1])).toEqual([
      'cards',
      'more-cards',
      'tokens',
      'hex-tiles',
      'figures',
      'player-mats',
      'board',
    ]);
  });

  test('two cards that name each other become one piece when that is asked for', async () => {
    const folder = makeDeck({ 'cards.yaml': 'cards: cards.csv\n', 'cards.csv': 'Name,Back\nDay,Night\nNight,Day\n' });
    const { call } = await openBackend(folder);
    expect((await call('components.list', {})).components).toMatchObject([{ isPaired: false, copies: 2, kinds: [] }]);
    await call('components.pair', { name: 'cards', isPaired: true });
    expect((await call('components.list', {})).components).toMatchObject([{ isPaired: true, copies: 1 }]);
  });

  test('some cards become a set of their own, which keeps its size when the rest change theirs', async () => {
    const folder = makeDeck({ 'cards.yaml': SETTINGS });
    const { call } = await openBackend(folder);
    await call('components.add', {
      design: { title: 'Rulebook' },
      filling: { split: 'cards', field: 'type', value: 'event' },
    });
    await call('components.change', { name: 'cards', design: { size: 'square' } });
    expect(await cutsOf(folder)).toEqual(['2 cards rectangle 70x70', '1 rulebook-2 rectangle 63.5x88.9']);
    await expect(call('components.remove', { name: 'cards' })).rejects.toThrow('cannot be removed');
  });

  test('the cards keep their comments when they get an outline beside other pieces', async () => {
    const folder = makeDeck({ 'cards.yaml': SETTINGS });
    const { call } = await openBackend(folder);
    await call('components.add', { design: KINDS[1].design, filling: { rows: KINDS[1].rows } });
    const before = fileIn(folder, 'cards.yaml');
    for (const design of [{ outline: outline('no drawing') }, { size: 'huge' }, { corner: 'round' }])
      await expect(call('components.change', { name: 'cards', design })).rejects.toMatchObject({ kind: 'refused' });
    expect([fileIn(folder, 'cards.yaml'), fileIn(folder, 'shapes/shield.svg')]).toEqual([before, undefined]);
    const shield =
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 100"><path d="M0 0H50V80L25 100L0 80Z"/></svg>';
    await call('components.change', { name: 'cards', design: { outline: outline(shield) } });
    expect(await cutsOf(folder)).toEqual(
      expect.arrayContaining([expect.stringMatching(/^3 cards .* 44.45x88.9$/), '20 tokens circle 20x20']),
    );
    expect(fileIn(folder, 'cards.yaml')).toMatch(/^# Mine\n.*# The best one\n +- \{ name: Axe/s);
  });
});

describeStudio('the Pieces screen', ({ open }) => {
  test('says when a size does not suit the layout, stretches that, and adds, changes and removes tokens', async () => {
    const folder = makeDeck({ 'cards.yaml': SETTINGS, [TEMPLATE]: FACE });
    const { page } = await open(folder, 'screen=components');
    await page.getByLabel('Size', { exact: true }).selectOption('tarot');
    await page.getByText('These pieces cannot print yet').waitFor();
    expect(await axeFaults(page)).toEqual([]);
    await page.getByRole('button', { name: 'Stretch it to fit' }).click();
    await soon(() => fileIn(folder, TEMPLATE)).toBe(FACE.replace('88.9">', '88.9" preserveAspectRatio="none">'));
    await page.getByText('These pieces cannot print yet').waitFor({ state: 'detached' });
    await scrollwork('export', 'png', folder, '--dpi', '72');
    const { channels } = await sharp(join(folder, 'output/en/png/001-axe.png')).stats();
    expect(channels[1].max).toBe(0);

    await page.getByRole('button', { name: 'Add pieces' }).click();
    await page.getByRole('button', { name: 'Tokens' }).click();
    await page.getByRole('img', { name: 'Coin' }).waitFor();
    await page.getByRole('dialog').getByLabel('Name').fill('Money');
    expect(await axeFaults(page)).toEqual([]);
    await page.getByRole('button', { name: 'Add to the game' }).click();
    await page.getByRole('heading', { name: 'Money' }).waitFor();
    await page.getByLabel('Diameter').fill('1 inch');
    await page.keyboard.press('Enter');
    await soon(() => cutsOf(folder)).toEqual(['3 cards rectangle 69.85x120.65', '20 money circle 25.4x25.4']);
    await page.getByRole('button', { name: 'Remove from the game' }).click();
    await soon(() => fileIn(folder, 'cards.yaml')).toBe(SETTINGS.replace('cards:', 'size: tarot\ncards:'));
    expect(fileIn(folder, 'money.csv')).toBe(KINDS[1].rows);
  });
});
