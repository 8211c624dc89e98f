import { expect, test } from 'vitest';
import { pseudoTranslate } from '../../src/engine/model/translation/pseudo.ts';
import { DeckNotation } from '../../src/engine/model/translation/strings.ts';
import { entryOf } from '../support/catalogue.ts';
import { diagnosticsOf, scrollwork } from '../support/deck.ts';
import { built, textOf, tinyDeck, translated } from './languages-support.ts';

const replace = {
  '[coin]': ':two-coins:',
  '[Münze]': ':two-coins:',
  '[2suns]': ':sun::sun:',
  '~act': '<b>Act</b>',
  '[tap]': '→',
  '{T}': ':sun:',
  '<levy>': '<b>',
  '</levy>': '</b>',
};

const FACE = '<textbox x="5" y="5" width="50" height="40">{{text}}</textbox>';

async function found(text, translation) {
  const cards = [{ id: 'a', name: 'A', name_de: 'A', text, text_de: translation }];
  const deck = tinyDeck({ deck: { replace, cards }, face: FACE });
  return (await diagnosticsOf(deck, '--lang', 'de')).map(({ code, message, hint }) => `${code}: ${message}; ${hint}`);
}

test.each([
  ['Pay [coin] and {T}.', 'Zahle {T} und [Münze].'],
  ['Pay [coin].', 'Zahle :two-coins:.'],
  ['Gain [2suns].', 'Erhalte :sun::sun:.'],
  ['<levy>Pay</levy> now.', '**Zahle** jetzt.'],
  ['~act: go.', '<b>Tu</b>: geh.'],
  ['Wood:Cloth:String', 'Holz:Tuch:Schnur'],
  ['<p>Pick:</p><ul><li><u>Go</u><li>Stay</ul>', '<p>Wähle:</p><ul><li><u>Geh</u></li><li>Bleib</li></ul>'],
  ['Roll &#49;&nbsp;die.', 'Wirf 1 Würfel&#42;.'],
  ['<font size="3">Go</font>', 'Geh'],
])('%s may become %s', async (text, translation) => expect(await found(text, translation)).toEqual([]));

test.each([
  ['Pay [coin].', 'Zahle.', /^changed-markup: .*lost the icon \[coin\].*put \[coin\] back/],
  ['Pay [coin][coin].', 'Zahle [coin].', /^changed-icons: .*\[coin\] 1 time/],
  ['Pay [coin].', 'Zahle [Geld].', /^changed-markup: \[Geld\] is not.*did you mean \[coin\]/],
  ['[tap]: go.', '[tappen]: geh.', /^changed-markup: \[tappen\] is not.*did you mean \[tap\]/],
  ['~act: go.', '~Tat: geh.', /^changed-markup: ~Tat is not/],
  ['<levy>Pay</levy>.', '<levy>Zahle.', /^broken-markup: <levy> has no partner/],
  ['<levy>Pay</levy>.', 'Zahle.', /^lost-bold/],
  [
    '<ul><li>Go<li>Stay</ul>',
    '<ul><li>Geh</ul>',
    /^changed-list: the translation has 1 list item, and the source text 2/,
  ],
  ['Go<hr>Stay', 'Geh, bleib', /^changed-list: .*<hr>/],
  ['Deal 2<sup>3</sup>.', 'Mache 23.', /^changed-number/],
  ['Pay 2:sun:now.', 'Zahle 2.', /^changed-markup: .*:sun:/],
])('%s may not become %s', async (text, translation, problem) =>
  expect(await found(text, translation)).toEqual([expect.stringMatching(problem)]),
);

test('notation prints in a translation, whose note says to keep it', async () => {
  const text = '<p>[tap] Pay {T}.</p>';
  const deck = tinyDeck({
    card: { text, flavor: 'A :art/coin.png: a day.' },
    deck: { replace },
    face: FACE,
  });
  await translated(deck, 'de', { [text]: '<p>[tap] Zahle {T}.</p>' });
  expect(textOf(await built(deck, 'de'))).toMatch(/→ ?Zahle/);
  const { note } = entryOf(deck, 'card.mill.text');
  expect(note).toMatch(/Keep \[tap\] and \{T\} untranslated.*\nKeep the tags/);
  expect(note).not.toContain('braces');
  expect(entryOf(deck, 'card.mill.flavor').note).toContain('Keep art/coin.png untranslated');
  const { status, stderr } = await scrollwork('build', deck, '--lang', 'pseudo', '--strict');
  expect(status, stderr).toBe(0);
});

test('pseudo text leaves notation, tags, entities and pictures as they are, and its marks inside a paragraph', () => {
  const text =
    '<p align="center">Pay [coin] ~act <levy>&amp;</levy> :my art/coin.png: <img src="a.png"><ol start=2><li>once</li></ol></p>';
  const pseudo = pseudoTranslate({ text, syntax: 'card-text' }, new DeckNotation(replace));
  expect(pseudo.replace(/‹Þ\S+/, 'Pay').replace(/ö[^<]+›/, 'once')).toBe(text);
});
