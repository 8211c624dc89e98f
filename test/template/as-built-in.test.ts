import { expect, it } from 'vitest';
import { AS_BUILT_IN } from '../../src/engine/model/read/deck-facts.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';

const showing = (field) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><textbox x="9" y="9" width="40">{{${field}}}</textbox></svg>`;
const deckWith = (first) =>
  memoryDeck({
    'cards.yaml': 'cards: cards.csv\n',
    'cards.csv': 'Question,Answer,Template\nWhat is a baby swan called?,A cygnet,quiz\nWhat do bees make?,Honey,quiz\n',
    'templates/cards/default.svg.hbs': `${first}\n${showing('name')}`,
    'templates/backs/default.svg.hbs': `${first}\n${showing('back')}`,
  });

it('reads columns as for the built-in face under a template that says so', async () => {
  const deck = deckWith(AS_BUILT_IN);
  const { game, project } = await openEdition(deck);
  expect(game.cards[1].fields).toMatchObject({ name: 'What do bees make?', back: 'Honey' });
  expect(['face', 'back'].map((side) => project.templates.nameFor(game.cards[1], side))).toEqual([
    'default',
    'default',
  ]);
  expect(await diagnosticsOf(deck)).toEqual([]);
});

it('still misses the template that a card names under any other', async () => {
  expect((await diagnosticsOf(deckWith(''))).map(({ code }) => code)).toContain('missing-template');
});

it('gives a template the colours and the words of the built-in face', async () => {
  const words =
    '{{@colour}} {{vivid @colour 0.7}} {{vivid "grey" 1}} {{@printed.can_fly.label}} {{@printed.can_fly.value}}';
  const deck = memoryDeck({
    'cards.yaml': 'cards: [{ name: Owl, text: Hoot., colour: navy, can_fly: true }]\n',
    'templates/cards/default.svg.hbs': showing('name').replace('{{name}}', words),
  });
  const { project, problems, game } = await openEdition(deck);
  let printed;
  const onTextBox = ({ spans }) => {
    printed = spans.map(({ text }) => text).join('');
  };
  new Edition(project, problems, { onTextBox }).face(game.cards[0]);
  expect(printed).toBe('#000080 #aaaaf6 #ffffff Can fly ✓');
});
