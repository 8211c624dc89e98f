import { expect, test } from 'vitest';
import { glyphsOf } from '../../src/engine/text/model.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';

const template = (body) => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
const box = (text) => `<textbox width="50" height="20">${text}</textbox>`;

const runsIn = (part) =>
  typeof part !== 'object' || !part ? [] : part.font && part.words ? [part] : Object.values(part).flatMap(runsIn);
const wordsOn = (scene) => runsIn(scene).flatMap((run) => glyphsOf(run).map(({ text }) => text));

test.each([
  ['a text', '{{note}}'],
  ['a list', '{{notes}}'],
  ['a label', '{{t "Pay {cost}"}}'],
  ["a label's value", '{{t "{what}" what=note}}'],
  ['the template', 'Pay {cost}'],
])('backs with a placeholder in %s are not taken for one another', async (_, text) => {
  const card = (cost) => `{ name: C${cost}, cost: ${cost}, note: "Pay {cost}", notes: ["Pay {cost}"] }`;
  const files = { 'templates/backs/default.svg.hbs': template(box(text)) };
  const backs = async (...costs) => {
    const edition = await openEdition(memoryDeck({ ...files, 'cards.yaml': `cards: [${costs.map(card)}]` }));
    return edition.game.cards.map((each) => wordsOn(edition.back(each)).join(''));
  };
  const alone = [...(await backs(3)), ...(await backs(5))];
  expect(alone[0]).toContain('Pay');
  expect(await backs(3, 5)).toEqual(alone);
});

test('a faulty card still hears of an unknown icon in its text, and of no other', async () => {
  const deck = memoryDeck({
    'cards.yaml': 'cards:\n  - name: A\n    count: many\n    sign: coinz\n    text: "Pay :shipz:"\n',
    'templates/cards/default.svg.hbs': template(`${box('{{text}}')}<icon name="{{sign}}" size="5"/>`),
  });
  expect(await diagnosticsOf(deck)).toMatchObject([
    { code: 'bad-count' },
    { code: 'unknown-icon', message: 'there is no icon "shipz"' },
  ]);
});
