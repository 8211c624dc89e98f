import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const RULES = `keywords:
  First Strike: Hits first.
  armour: { name: Armour, reminder: "Ignore {armour}.", text: Counted anew. }
  slow:
fields: { armour: integer, abilities: { of: { refers: keywords } } }
`;

const TEMPLATE =
  '<svg xmlns="http://www.w3.org/2000/svg"><textbox x="5" y="5" width="50" height="70">{{text}}</textbox></svg>';

const deckOf = (cards: string, files = {}) =>
  memoryDeck({
    'cards.yaml': `rules: rules.yaml\ncards: ${cards}`,
    'rules.yaml': RULES,
    'templates/cards/default.svg.hbs': TEMPLATE,
    ...files,
  });

async function printed(deck: string, language = 'en') {
  const { status, stderr } = await scrollwork('build', deck, '--lang', language, '--out', join(deck, 'out'));
  expect(status, stderr).toBe(0);
  const { pages } = await readPdf(readBytes(join(deck, `out/${language}/cards-a4.pdf`)), 1);
  return pages[0].text.replace(/\s+/g, ' ');
}

test('card text prints a keyword with its reminder, which reads the card', async () => {
  const text = '{first-strike, keyword}. {abilities, reminder}';
  const deck = deckOf(`[{ name: Knight, armour: 2, abilities: [armour, slow], text: "${text}" }]`);
  expect(await printed(deck)).toMatch(/First Strike ?\. Armour \( ?Ignore 2 ?\. ?\) slow/);
});

test('a keyword that is not declared is an error', async () => {
  const found = await diagnosticsOf(deckOf('[{ name: Knight, text: "{armor, reminder}" }]'));
  expect(found).toMatchObject([{ code: 'unknown-value', hint: 'did you mean "armour"?' }]);
});

test('a name and a reminder are translated', async () => {
  const entry = (key: string, from: string, to: string) =>
    `msgctxt "rules.keywords.First Strike.${key}"\nmsgid "${from}"\nmsgstr "${to}"\n\n`;
  const deck = deckOf('[{ name: Knight, text: "{first-strike, reminder}" }]', {
    'locales/de.po': entry('name', 'First Strike', 'Erstschlag') + entry('reminder', 'Hits first.', 'Trifft zuerst.'),
  });
  expect(await printed(deck, 'de')).toMatch(/Erstschlag \( ?Trifft zuerst/);
});

test("an expansion has its base game's keywords, and can reword one", async () => {
  const deck = memoryDeck({
    'cards.yaml':
      'extends: base\nrules: rules.yaml\ncards: [{ name: Page, text: "{armour, reminder} {slow, keyword}" }]',
    'rules.yaml': 'keywords: { armour: Stops arrows. }',
    'base/cards.yaml': 'rules: rules.yaml\ncards: [{ name: Knight }]',
    'base/rules.yaml': RULES,
    'base/templates/cards/default.svg.hbs': TEMPLATE,
  });
  expect(await printed(deck)).toMatch(/Armour \( ?Stops arrows\. ?\) slow/);
});

test('a value named keywords keeps its meaning', async () => {
  const deck = deckOf('[{ name: Knight, text: "{rules.keywords} {slow, reminder}" }]', {
    'rules.yaml': 'values: { keywords: [slow, fast] }',
  });
  expect(await printed(deck)).toContain('slow, fast {slow, reminder}');
});

test('keywords alone leave the cards free to have any field', async () => {
  const files = {
    'rules.yaml': 'format: 1\nkeywords: { Haste: May attack at once. }',
    'cards.csv': 'name,clan,flavour,text\nScout,Crab,Run.,"{haste, reminder}"\n',
    'templates/cards/default.svg.hbs': TEMPLATE.replace('{{text}}', '{{clan}} {{flavour}} {{text}}'),
  };
  expect(await printed(deckOf('cards.csv', files))).toMatch(/Crab Run\. Haste \( ?May attack/);
  const declared = deckOf('cards.csv', { ...files, 'rules.yaml': `${files['rules.yaml']}\nfields: { cost: integer }` });
  expect((await diagnosticsOf(declared)).map(({ code }) => code)).toContain('unknown-field');
});
