import { expect, it } from 'vitest';
import { diagnosticsOf } from '../support/deck.ts';
import { built, textOf, tinyDeck, translated } from './languages-support.ts';

const GRIND = 'Grind[^why] on page {{page "milling"}}.^[At once.] A siege.';
const RULEBOOK = `## Milling

${GRIND}

[^why]: For flour.
[^how]:
    Slowly.

![a wheel](art/wheel.svg){width=5mm} turns[^how].
![The wheel](art/wheel.svg){#wheel right}

{{faq}}

{{index "siege" cards=false}}
`;

const deckOf = (files = {}) =>
  tinyDeck({
    card: { rulings: [{ q: 'Twice?', a: 'Never.' }] },
    files: {
      'rulebook.md': RULEBOOK,
      'art/wheel.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><circle r="9"/></svg>',
      'templates/rulebook/cover.svg.hbs': '<svg/>',
      'templates/rulebook/page.svg.hbs': '<svg/>',
      ...files,
    },
  });

it('translates footnotes, rulings and the terms of the index', async () => {
  const deck = deckOf();
  await translated(deck, 'de', {
    Milling: 'Mahlen',
    [GRIND]: 'Auf Seite {{page "milling"}}^[Sofort.] mahlen[^why]. Zwei Belagerungen.',
    '[^why]: For flour.': '[^warum]: Für Mehl.',
    '[^how]: Slowly.': 'Langsam.',
    '![a wheel](art/wheel.svg){width=5mm} turns[^how].': '![ein Rad](art/wheel.svg){width=5mm} dreht[^how].',
    'The wheel': 'Das Rad',
    'Twice?': 'Zweimal?',
    'Never.': 'Nie.',
    siege: 'Belagerung',
  });
  expect(textOf(await built(deck, 'de', 'rulebook-a4')).replaceAll(' ', '')).toBe(
    'MahlenAufSeite21mahlen2.ZweiBelagerungen.dreht3.DasRadMillZweimal?Nie.1Sofort.2FürMehl.3Langsam.Belagerung2Mahlen2',
  );
});

it('numbers pages and footnotes in the digits of the language', async () => {
  const deck = deckOf({ 'locales/ar.yaml': 'digits: arab' });
  await translated(deck, 'ar');
  const text = textOf(await built(deck, 'ar', 'rulebook-a4'));
  expect(new Set(text.match(/\p{Nd}/gu))).toEqual(new Set('١٢٣'));
});

it('keeps the marks in a made-up translation', async () => {
  expect(await diagnosticsOf(deckOf(), '--lang', 'pseudo')).toEqual([]);
});

it.each([
  ['Mahlen, Seite {{page "milling"}}.^[Sofort.]', 'lost the footnote [^why]'],
  ['Mahlen[^warum], Seite {{page "milling"}}.^[Sofort.]', 'the footnote [^warum] is not in the source'],
  ['Mahlen[^why], Seite {{page "milling"}}.', 'lost the footnote ^[…]'],
  ['Mahlen[^why], Seite 2.^[Sofort.]', 'lost the tag {{page "milling"}}'],
  ['Mahlen[^why], Seite {{page "mahlen"}}.^[Sofort.]', 'is not in the source'],
])('refuses the translation %s', async (translation, message) => {
  const deck = deckOf();
  await translated(deck, 'de', { [GRIND]: translation });
  const errors = (await diagnosticsOf(deck, '--lang', 'de')).filter(({ severity }) => severity === 'error');
  expect(errors).toEqual([
    expect.objectContaining({ code: 'changed-markup', message: expect.stringContaining(message) }),
  ]);
});
