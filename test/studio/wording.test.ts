import { expect, test } from 'vitest';
import { inOurWords } from '../../src/apps/studio/page/wording.ts';
import { FACE } from '../preview/support.ts';
import { GERMAN } from '../support/catalogue.ts';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';

const PLAGUE = 'cards: [{ id: plague, name: Plague, text: Lose 2 gold. }]';
const COMMAND_LINE = /scrollwork |--[a-z]|size:|min-size|fuzzy|catalogue|templates.icons|deck's folder/;

// The studio rewords by pattern, which a change to the engine's words would undo in silence.
test.each([
  ['missing-translation', { 'locales/de.po': '' }, '--lang de'],
  ['stale-translation', { 'locales/de.po': GERMAN.replace('msgctxt', '#, fuzzy\nmsgctxt') }, '--lang de'],
  ['stale-translation', { 'locales/de.po': GERMAN.replace('Lose 2', 'Lose two') }, '--lang de'],
  [
    'two-translations',
    { 'cards.yaml': 'cards: a.csv', 'a.csv': 'id,name,name_de\nplague,Plague,Seuche', 'locales/de.po': GERMAN },
    '--lang de',
  ],
  [
    'text-overflow',
    {
      'cards.yaml': PLAGUE.replace('Lose', 'Lose '.repeat(90)),
      'templates/cards/default.svg.hbs': FACE.replace(/\{\{co\w+\}\}/g, 'red'),
    },
    '--strict',
  ],
  ['unknown-icon', { 'cards.yaml': PLAGUE.replace('gold', ':qqqqqq:') }, '--strict'],
  ['missing-picture', { 'cards.yaml': 'cards: [{ name: Axe, art: C:/art/axe.png }]' }, '--strict'],
  ['unsupported-size', { 'cards.yaml': `size: 60x81mm\n${PLAGUE}` }, '--target gamecrafter'],
])('%s is told without the words of the command line', async (code, files, flags) => {
  const found = await diagnosticsOf(memoryDeck({ 'cards.yaml': PLAGUE, ...files }), ...flags.split(' '));
  const { message, hint } = found.find((each) => each.code === code);
  expect(message + hint).toMatch(COMMAND_LINE);
  expect(inOurWords(message) + inOurWords(hint)).not.toMatch(COMMAND_LINE);
});
