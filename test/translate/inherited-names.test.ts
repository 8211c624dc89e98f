import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { entryOf, poText } from '../support/catalogue.ts';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readText } from '../support/host.ts';
import { built, textOf, translated } from './languages-support.ts';

describe.each(['__proto__', 'constructor', 'toString'])('%s as an id, a value and a heading', (word) => {
  const csv = `id,name,type,text,"""${word}"""\n${word},${word},${word},${word},${word}\n`;
  const deckOf = () => memoryDeck({ 'cards.yaml': `title: ${word}\ncards: a.csv\ntranslate: [${word}]`, 'a.csv': csv });

  test.each(['de.csv', 'de.xlsx', 'de.xlf'])('survives the catalogue and %s', async (name) => {
    const [deck, copy] = [deckOf(), deckOf()];
    await translated(deck, 'de', { [word]: `${word} Wort` });
    edit(deck, 'locales/de.po', `"${word} Wort"`, `"${word}"`);
    edit(deck, 'locales/de.po', '#. The game', `# ${word}\n#. The game`);
    edit(deck, 'locales/de.po', 'msgctxt', `#, ${word}\nmsgctxt`);
    await scrollwork('translate', 'de', deck, '--export', join(deck, name));
    await scrollwork('translate', 'de', copy, '--import', join(deck, name));
    expect(poText(copy)).toBe(poText(deck));
    expect(entryOf(copy, 'deck.title')).toMatchObject({ translation: word, comment: word, flags: [word] });
    expect(textOf(await built(copy, 'de')).split(`${word} Wort`).length).toBeGreaterThan(3);
  });

  test('survives approvals', async () => {
    const deck = deckOf();
    expect(await diagnosticsOf(deck, '--approved')).toMatchObject([{ code: 'not-approved', card: word }]);
    await scrollwork('approve', deck);
    expect((await scrollwork('approve', deck)).stdout).toBe('en: nothing new to sign off\n');
    expect(readText(join(deck, 'approvals.yaml'))).toContain(`${word}: { face`);
    expect(await diagnosticsOf(deck, '--approved')).toEqual([]);
  });
});

test('ids of any spelling survive the catalogue, an export and approvals', async () => {
  const ids = ['1.1', '1.10', 'HB 02', 'a: b', '../x', '#3', 'say "no"', '007', 'null', '=1', 'a\\b', '{a}'];
  const cards = JSON.stringify(ids.map((id, index) => ({ id, text: `Text ${index}` })));
  const [deck, copy] = [
    memoryDeck({ 'cards.yaml': `title: Ids\ncards: ${cards}` }),
    memoryDeck({ 'cards.yaml': `title: Ids\ncards: ${cards}` }),
  ];
  await translated(deck, 'de', Object.fromEntries(ids.map((_, index) => [`Text ${index}`, `Wort ${index}`])));
  await scrollwork('translate', 'de', deck, '--export', join(deck, 'de.csv'));
  await scrollwork('translate', 'de', copy, '--import', join(deck, 'de.csv'));
  expect(ids.map((id) => entryOf(copy, `card.${id}.text`).translation)).toEqual(ids.map((_, index) => `Wort ${index}`));
  for (const _ of ['first', 'again']) await scrollwork('approve', copy, '--lang', 'all');
  expect(
    (await diagnosticsOf(copy, '--approved', '--lang', 'all')).filter(({ severity }) => severity === 'error'),
  ).toEqual([]);
});
