import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/engine/base/problems.ts';
import { check } from '../../src/engine/commands/check.ts';
import { openProject } from '../../src/engine/commands/open/project.ts';
import { Draft } from '../../src/engine/edit/draft.ts';
import { layersOf } from '../../src/engine/edit/layout/layers.ts';
import { changeLook } from '../../src/engine/edit/themes/change-look.ts';
import { THEMES } from '../../src/engine/edit/themes/themes.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { diagnosticsOf, edit, makeDeck } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, openBackend, soon } from './support.ts';

const FACE = 'templates/cards/cards.svg.hbs';
const BACK = 'templates/backs/cards.svg.hbs';
const OWN = '<svg xmlns="http://www.w3.org/2000/svg"><textbox x="9" y="9" width="40">{{title}}</textbox></svg>\r\n';
const MONSTERS = `Title,Subtitle,Type,Cost,HP,Flying,Home,Art,Text,When slain,Flavor
Ember Drake,The Unsleeping,Beast,5,41,TRUE,Cinder Peak,spiked-dragon-head,Deal 2 damage to each other creature.,Draw a card and gain a coin for each of its wounds.,It hoards only what burns.
Mud Crab,,Pest,0,17,FALSE,n/a,,Pinches.,,
`;
const monsters = (settings = '', files = {}) =>
  makeDeck({ 'cards.yaml': `title: Bestiary\ncards: cards.csv\n${settings}`, 'cards.csv': MONSTERS, ...files });
const table = (csv, settings = '') => makeDeck({ 'cards.yaml': `cards: cards.csv\n${settings}`, 'cards.csv': csv });

async function dressed(deck, look) {
  const draft = new Draft(nodeHost, deck);
  const open = () => openProject(draft.host, { deck }, new Problems());
  const before = await open();
  await changeLook(draft, before, before.game.components[0], { look }, open);
  const project = await open();
  const wordsOn = (at, side = 'face') => {
    const words = [];
    const onTextBox = ({ spans }) => words.push(spans.map(({ text }) => text).join(''));
    const edition = new Edition(project, new Problems(), { onTextBox });
    edition[side](edition.game.cards[at]);
    return words.join('|').replace(/\s+/g, ' ').toLowerCase();
  };
  const { diagnostics } = await check(draft.host, { deck, target: 'press' });
  return { project, wordsOn, faults: diagnostics.map(({ message }) => message) };
}

describe.each([...THEMES.keys()])('the theme %s', (look) => {
  it.each(['poker', 'mini-us', '88x63mm'])('prints every column at %s, fit for a press', async (size) => {
    const { wordsOn, faults } = await dressed(monsters(`size: ${size}\n`), look);
    expect(faults).toEqual([]);
    const [drake, crab] = [wordsOn(0), wordsOn(1)];
    const all = ['ember drake', 'unsleeping', 'beast', '5', 'hp', '41', 'flying', '✓', 'home', 'cinder peak'];
    for (const words of [...all, 'each other creature', 'when slain', 'its wounds', 'what burns'])
      expect(drake).toContain(words);
    expect(crab).toMatch(/\b0\b/);
    expect(crab).not.toMatch(/flying|home|n\/a|slain/);
    expect(wordsOn(0, 'back')).toBe('bestiary');
  });

  it('puts the answers on the backs', async () => {
    const deck = table('Question,Answer\nWhat is a baby swan called?,A cygnet\nWhat do bees make?,Honey\nWhy?,\n');
    const { wordsOn, faults } = await dressed(deck, look);
    expect([wordsOn(1), wordsOn(1, 'back'), faults]).toEqual(['what do bees make?', 'honey', []]);
  });

  it('has boxes that can be dragged', async () => {
    const { project } = await dressed(monsters(), look);
    const { layers } = layersOf(new Edition(project, new Problems()), project.game.cards[0], 'face');
    const named = layers.filter(({ label }) => ['Title', 'Text', 'Cost', 'Type'].includes(label));
    expect(named.map(({ locked }) => [locked.x, locked.y])).toEqual(Array(4).fill([undefined, undefined]));
  });
});

it("keeps the words on a back that happen to be another card's name", async () => {
  const { project, wordsOn } = await dressed(table('Name,Back\nHot,Cold\nCold,Hot\nUp,Down\n'), 'modern');
  expect(project.game.cards.map(({ count, reverse }) => [count, reverse])).toEqual(Array(3).fill([1, undefined]));
  expect(wordsOn(0, 'back')).toBe('cold');
});

it('prints columns with awkward names and values', async () => {
  const cards = `cards:
  - { name: Axe, text: Chop., deck: Forest, 'size "x" & y]': 3, 2nd: 7, stats: { might: 8, wits: 9 }, loot: { kind: gold } }
  - { name: Bow, text: Twang. }
`;
  const { wordsOn, faults } = await dressed(makeDeck({ 'cards.yaml': cards }), 'modern');
  expect(faults).toEqual([]);
  for (const words of ['forest', '3', '2nd', 'might 8, wits 9', 'kind gold']) expect(wordsOn(0)).toContain(words);
});

it('lets a text that fits on no card go on to the next', async () => {
  const long = `${'Pass a card to the left. '.repeat(90)}The end.`;
  const { wordsOn } = await dressed(table(`Name,Text\nLong,${long}\nShort,Draw.\n`), 'ink-saver');
  expect(wordsOn(1)).toMatch(/the end\..*2\/2/);
});

it('turns round in a deck that is read from the right', async () => {
  const xOf = async (language) => {
    const { project } = await dressed(
      table('name,cost,text\nجمل,3,تحرك ثلاث خطوات\n', `language: ${language}\n`),
      'starship',
    );
    const { layers } = layersOf(new Edition(project, new Problems()), project.game.cards[0], 'face');
    return layers.find(({ label }) => label === 'Cost').box.x;
  };
  expect([(await xOf('ar')) < 10, (await xOf('en')) > 45]).toEqual([true, true]);
});

describe('choosing a look', () => {
  const component = 'cards';

  it('is one step, and leaves nothing behind on the way back', async () => {
    const deck = monsters();
    const { call } = await openBackend(deck);
    await call('look.choose', { component, look: 'party', colour: '#b3261e' });
    expect(await call('look.inUse', { component })).toMatchObject({
      look: 'party',
      colour: '#b3261e',
      hasBacks: true,
      workedOn: [],
      missing: [],
      mayFitBetter: false,
    });
    await call('look.choose', { component, look: 'modern', hasBacks: false });
    expect([fileIn(deck, FACE), fileIn(deck, BACK)]).toEqual([expect.stringContaining('theme: modern'), undefined]);
    await call('undo');
    expect(fileIn(deck, BACK)).toContain('theme: party');
    await call('look.choose', { component, look: 'built-in' });
    expect(readdirSync(deck, { recursive: true }).filter((path) => path.endsWith('.hbs'))).toEqual([]);
  });

  it('sets a hand-written design aside, and brings it back byte for byte', async () => {
    const deck = monsters('', { 'templates/cards/default.svg.hbs': OWN, 'templates/cards/pest.svg.hbs': OWN });
    const { call } = await openBackend(deck);
    expect((await call('look.inUse', { component })).workedOn).toHaveLength(2);
    const { note } = await call('look.choose', { component, look: 'parlour' });
    expect(note).toContain('earlier-looks/cards/1');
    expect(await diagnosticsOf(deck)).toEqual([]);
    const { kept, missing } = await call('look.inUse', { component });
    expect(missing).toEqual([]);
    await call('look.choose', { component, look: kept[0] });
    expect([fileIn(deck, 'templates/cards/pest.svg.hbs'), fileIn(deck, FACE), fileIn(deck, BACK)]).toEqual([
      OWN,
      undefined,
      undefined,
    ]);
    expect((await call('look.inUse', { component })).kept).toEqual([]);
  });

  it('keeps a theme that was edited, but not one whose line ends changed', async () => {
    const deck = monsters();
    const { call } = await openBackend(deck);
    await call('look.choose', { component, look: 'modern' });
    writeFileSync(join(deck, FACE), fileIn(deck, FACE).replaceAll('\n', '\r\n'));
    expect(await call('look.inUse', { component })).toMatchObject({ isEdited: false, mayFitBetter: false });
    edit(deck, FACE, 'data-name="Title"', 'data-name="Heading"');
    await call('look.choose', { component, look: 'grimoire' });
    expect(fileIn(deck, 'earlier-looks/cards/1/cards/cards.svg.hbs')).toContain('Heading');
  });

  it('tells of a new column, a renamed one and a new size, until the theme is applied again', async () => {
    const deck = table('Name,Text,Speed\nAxe,Chop a tree down.,2\n');
    const { call } = await openBackend(deck);
    await call('look.choose', { component, look: 'ink-saver' });
    writeFileSync(
      join(deck, 'cards.csv'),
      'Name,Text,Pace,Colour of hat,Art\nAxe,Chop a tree down.,2,tartan,battle-axe\n',
    );
    writeFileSync(join(deck, 'cards.yaml'), 'cards: cards.csv\nsize: square\n');
    expect(await call('look.inUse', { component })).toMatchObject({
      missing: ['Pace', 'Colour of hat', 'Art'],
      formerSize: '63.5 × 88.9 mm',
    });
    await call('look.choose', { component, look: 'ink-saver' });
    expect(await call('look.inUse', { component })).toMatchObject({ missing: [], formerSize: undefined });
    expect(await diagnosticsOf(deck)).toEqual([]);
  });

  it('dresses one component, and leaves the template that it shared to the others', async () => {
    const settings = `components:
  heroes: { cards: [{ name: Ann, title: Queen }] }
  foes: { cards: [{ name: Orc, title: Chief }] }
  coins: { shape: circle, size: 20mm, cards: [{ name: Coin, title: Gold }] }
`;
    const deck = makeDeck({ 'cards.yaml': settings, 'templates/cards/default.svg.hbs': OWN });
    const { call } = await openBackend(deck);
    await call('look.choose', { component: 'foes', look: 'starship' });
    expect(readdirSync(join(deck, 'templates/cards'))).toEqual(['default.svg.hbs', 'foes.svg.hbs']);
    expect(await diagnosticsOf(deck)).toEqual([]);
    expect((await call('look.choose', { component: 'foes', look: 'built-in' })).note).toContain('shared');
    await expect(call('look.choose', { component: 'coins', look: 'starship' })).rejects.toThrow('rectangular');
  });

  it('covers the templates of an expansion’s base game, and leaves them as they are', async () => {
    const root = makeDeck({
      'base/cards.yaml': 'cards: [{ name: Ann, title: Queen }]\n',
      'base/templates/cards/default.svg.hbs': OWN,
      'cards.yaml': 'extends: base\ncards: [{ name: Bob, title: King }]\n',
    });
    const { call } = await openBackend(root);
    expect((await call('look.choose', { component, look: 'party' })).note).toBeUndefined();
    expect(await call('look.inUse', { component })).toMatchObject({ look: 'party' });
    expect(fileIn(root, 'base/templates/cards/default.svg.hbs')).toBe(OWN);
  });

  it('refuses what is no theme or no colour, and draws samples without saving', async () => {
    const deck = monsters();
    const { call } = await openBackend(deck);
    await expect(call('look.choose', { component, look: '../x' })).rejects.toThrow('no theme');
    await expect(call('look.choose', { component, look: 'party', colour: 'blurple' })).rejects.toThrow('not a colour');
    const samples = await call('look.samples', { component, look: 'party', turn: 0 });
    expect(samples.map(({ side }) => side)).toEqual(['face', 'face', 'back']);
    expect(existsSync(join(deck, 'templates'))).toBe(false);
  });
});

describeStudio('the Look screen', ({ open }) => {
  it('replaces a design after asking, and offers the theme again for a new column', async () => {
    const deck = monsters('', { 'templates/cards/default.svg.hbs': OWN });
    const { page } = await open(deck, 'screen=look');
    const button = (name) => page.getByRole('button', { name, exact: true });
    await page.getByRole('img', { name: 'The back' }).first().waitFor();
    await button('Teal').press('Enter');
    await button('Use Grimoire').press('Enter');
    await page.getByRole('dialog').getByText('templates/cards/default.svg.hbs').waitFor();
    expect(fileIn(deck, FACE)).toBeUndefined();
    await button('Replace it').press('Enter');
    await button('In use: Grimoire').waitFor();
    expect(fileIn(deck, FACE)).toContain('theme: grimoire, #17707c');
    writeFileSync(join(deck, 'cards.csv'), MONSTERS.replace('Flavor', 'Flavor,Speed').replace('burns.', 'burns.,3'));
    await page.getByText('Your cards do not show “Speed”.').waitFor();
    expect(await axeFaults(page)).toEqual([]);
    await button('Apply Grimoire again').press('Enter');
    await soon(() => fileIn(deck, FACE)).toContain('{{speed}}');
    await button('Use Earlier design 1').press('Enter');
    await soon(() => fileIn(deck, 'templates/cards/default.svg.hbs')).toBe(OWN);
  }, 60_000);
});
