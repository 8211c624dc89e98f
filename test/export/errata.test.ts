import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, readText } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { hasGhostscript } from './pdf-x.ts';
import { separationsOf } from './separations.ts';

const side = (words) => `<svg><textbox x="6" y="6" width="30" height="9">${words}</textbox></svg>`;
const deckOf = (cards, rules = 'Deal.') =>
  memoryDeck({
    'cards.yaml': `title: Harbour\nsize: mini-us\nprint: { low-ink: true }\ncards: [${cards}]\n`,
    'rulebook.md': `# Rules\n\n${rules}\n`,
    'templates/rulebook/cover.svg.hbs': side('Rules'),
    'templates/cards/default.svg.hbs': side('{{name}}{{#if @lowInk}} pale{{/if}}'),
    'templates/backs/default.svg.hbs': side('Behind {{id}}'),
  });
const OLD = '{ id: a, name: Gull, count: 2 }, { id: b, name: Cog }, { id: c, name: Reef }, { id: d, name: Fog }';
const NEW = '{ id: a, name: Gull, count: 3 }, { id: b, name: Hulk, count: 2 }, { id: c, name: Reef }';

async function exported(deck, target, folder, ...flags) {
  expect(await scrollwork('export', target, deck, ...flags)).toMatchObject({ status: 0, stderr: '' });
  const path = join(deck, 'output/en', folder);
  const pages = async (name) => (await readPdf(readBytes(join(path, name)))).pages.map(({ text }) => text);
  return { path, pages, names: namesIn(path) };
}

describe('export --since', () => {
  it('gives a press only the copies that changed and the list of swaps, beside the whole export', async () => {
    const deck = deckOf(NEW);
    const whole = await exported(deck, 'press', 'press');
    const { pages, names } = await exported(deck, 'press', 'press-errata', '--since', deckOf(OLD), '--spec');
    expect(await pages('cards.pdf')).toEqual(['Gull', 'Behind a', 'Hulk', 'Behind b', 'Hulk', 'Behind b']);
    expect((await pages('errata.pdf')).join()).toContain('Fog');
    expect(names).not.toContain('rulebook.pdf');
    expect(readText(join(deck, 'output/en/press-errata/quote/specification.txt'))).toMatch(
      /only a part.*Cards: 3 cards/s,
    );
    expect(await whole.pages('cards.pdf')).toHaveLength(12);
  });

  it('sends a rulebook that changed, and leaves no card of the last pack', async () => {
    const deck = deckOf(NEW, 'Deal five.');
    await exported(deck, 'press', 'press-errata', '--since', deckOf(OLD));
    const { names } = await exported(deck, 'press', 'press-errata', '--since', deckOf(NEW));
    expect(names.filter((name) => /^\w+\.pdf$/.test(name))).toEqual(['errata.pdf', 'rulebook.pdf']);
  });

  it('works for pictures and for a cutter', async () => {
    const [deck, old] = [deckOf(NEW), deckOf(OLD)];
    const { path } = await exported(deck, 'png', 'png-errata', '--since', old, '--dpi', '20');
    expect(readText(join(path, 'quantities.csv')).match(/^\w,\w+,\d/gm)).toEqual(['a,Gull,1', 'b,Hulk,2']);
    const { pages } = await exported(deck, 'cutter', 'cutter-errata', '--since', old);
    expect((await pages('cards-a4.pdf'))[0].match(/Gull|Hulk|Reef/g)).toEqual(['Gull', 'Hulk', 'Hulk']);
  });

  it.each(['tts', 'box'])('is refused for %s', async (target) => {
    const { status, stderr } = await scrollwork('export', target, deckOf(NEW), '--since', deckOf(OLD));
    expect([status, stderr]).toEqual([2, expect.stringContaining('takes the whole game')]);
  });
});

describe('export press', () => {
  it('puts each back on the page of its front, in a file of backs, and pads the rulebook', async () => {
    const { pages, names } = await exported(deckOf(NEW), 'press', 'press', '--backs', 'separate');
    expect(await pages('cards-fronts.pdf')).toEqual(['Gull', 'Gull', 'Gull', 'Hulk', 'Hulk', 'Reef']);
    expect(await pages('cards-backs.pdf')).toEqual([...'aaabbc'].map((id) => `Behind ${id}`));
    expect(names).not.toContain('cards.pdf');
    expect((await pages('rulebook.pdf')).map(Boolean)).toEqual([true, true, false, false]);
  });

  it.skipIf(!hasGhostscript)('has ink on the plates of an errata back, and none on a page of padding', async () => {
    const { path } = await exported(
      deckOf(NEW, 'Go.'),
      'press',
      'press-errata',
      '--backs',
      'separate',
      '--since',
      deckOf(OLD),
    );
    const inksOn = async (name, page) => {
      const { plates } = await separationsOf(readBytes(join(path, name)), page, 30);
      return Object.keys(plates).filter((plate) => plates[plate].some(Boolean));
    };
    expect([await inksOn('cards-backs.pdf', 3), await inksOn('rulebook.pdf', 4)]).toEqual([['Black'], []]);
  });

  it('refuses backs for a home printer', async () => {
    const { status, stderr } = await scrollwork('export', 'press', deckOf(NEW), '--backs', 'gutterfold');
    expect([status, stderr]).toEqual([2, expect.stringContaining('--backs separate')]);
  });
});
