import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkPairs } from '../../src/engine/checks/translation/index.ts';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { FACE, svg } from '../template/support.ts';

/** What is found in one string. `names` has the translations of cards and terms. */
function check(text, translation, { syntax = 'card-text', source = 'en', target = 'de', names = {} } = {}) {
  const found = [];
  const pair = (string, text) => ({
    source: string,
    text,
    place: (snippet) => snippet,
    report: (code, snippet, message, hint) => found.push({ code, snippet, message, hint }),
  });
  const named = Object.entries(names).map(([text, name]) => pair({ key: 'name', text, syntax, isName: true }, name));
  checkPairs([...named, pair({ key: 'text', text, syntax }, translation)], { source, target });
  return found;
}

const codes = (...given) => check(...given).map(({ code }) => code);
const only = (code, snippet, hint = '') => [
  expect.objectContaining({ code, snippet, hint: expect.stringContaining(hint) }),
];
const CARDS = '{n, plural, one {# card} other {# cards}}';
const DICE = '{{plural rules.dice one="# die" other="# dice"}}';

describe('markup in card text', () => {
  test.each([
    ['Pay {cost} :coin: for {name}.', 'Für { name } zahle :coin: {cost}, ja {cost}.'],
    ['Draw {n} cards.', 'Ziehe {n, plural, one {eine Karte} other {# Karten}}.'],
    [CARDS, 'Karten: {n}'],
    ['{n} {n, plural, one {card} other {cards}}', '{n} Karten'],
    ['Gain {n} :coin:.', '{n, plural, one {# :coin:} other {# :coin:}}'],
    ['**Pay** *now*', '<b>Zahle</b> jetzt'],
    ['Roll 6* {T}: go', 'Wirf 6* {T}: los \\* \\{'],
  ])('%s may become %s', (text, translation) => expect(check(text, translation)).toEqual([]));

  test.each([
    ['Pay {cost}.', 'Zahle {Kosten}.', '{Kosten}', 'did you mean {cost}?'],
    ['Pay :coin:.', 'Zahle :Münze:.', ':Münze:', 'did you mean :coin:?'],
    ['{x, abs}%', '{x} %', '{x}', 'did you mean {x, abs}?'],
    ['Pay {cost}.', 'Zahle.', undefined, 'put {cost} back'],
    ['Pay {cost}.', 'Zahle {{cost}}.', undefined, 'put {cost} back'],
    ['Pay :coin::coin:.', 'Zahle.', undefined, 'put :coin: back'],
    ['Pay.', 'Zahle {rules.secret}.', '{rules.secret}', 'take {rules.secret} out'],
    [CARDS, '{n, plural, one {Karte} other {Karten}}', '{n', 'write #'],
    [CARDS, '{Zahl, plural, one {# Karte} other {# Karten}}', '{Zahl', 'did you mean {n}?'],
  ])('%s may not become %s', (text, translation, snippet, hint) =>
    expect(check(text, translation)).toEqual(only('changed-markup', snippet, hint)),
  );

  test.each([
    [CARDS, '{n, plural, one {# Karte} other {# Karten}', '{n'],
    [CARDS, '{n, plural, eins {# Karte} other {# Karten}}', '{n'],
    [CARDS, '{n, plural, one {# Karte}}', '{n'],
    [CARDS, '{n، plural، one {#} other {#}}', '{n'],
    ['Pay {cost} or 3.', 'Zahle {cost oder 4.', '{cost'],
    ['Pay {cost}.', 'Zahle cost}.', 'cost}'],
    ['**Pay** {cost}.', '**Zahle {cost}.', '**'],
    ['**Pay** now', 'و**ادفع** الآن', '**'],
    ['*Pay* now', '*Zahle jetzt', '*'],
    ['<b>Pay</b>', '<b>Zahle<b>', '<b>'],
  ])('%s is broken, once, in %s', (text, translation, snippet) =>
    expect(check(text, translation)).toEqual(only('broken-markup', snippet)),
  );

  test('bold that is lost whole is a warning', () => expect(codes('**Pay** now', 'Zahle')).toEqual(['lost-bold']));
});

describe('markup in the rulebook', () => {
  const inBook = (text, translation, target) => check(text, translation, { syntax: 'markdown', target });
  const IF = '{{#if a}}yes{{else}}no{{/if}}';

  test.each([
    ['{{card "plague"}} costs {{cost}}.', "{{ cost }} kostet {{card  'plague'}}, ja {{cost}}."],
    [DICE, 'Würfel: {{rules.dice}}'],
    ['{{sub a 1}} dice', '{{plural (sub a 1) one="ein „Würfel“" other="# Würfel"}}'],
    ['[Hire](#hiring) :{{icon}}: **now**', '**Jetzt** :{{icon}}: [anwerben](#hiring)'],
    [`${IF} {{#if b}}too{{/if}}`, '{{#if b}}auch{{/if}} {{#if a}}ja{{else}}nein{{/if}}'],
  ])('%s may become %s', (text, translation) => expect(inBook(text, translation)).toEqual([]));

  test.each([
    ['{{card "plague"}}', '{{card "Pest"}}', '{{card "Pest"}}', 'did you mean {{card "plague"}}?'],
    ['[Hire](#hiring)', '[Anwerben](#anwerben)', '(#anwerben)', 'did you mean (#hiring)?'],
    ['[Hire](#hiring)', '[Anwerben] (#hiring)', undefined, 'put […](#hiring) back'],
    ['[Hire](#hiring)', '[Anwerben](#hiring) ![Bild](a.png)', '(a.png)', 'out'],
    ['Go :assumed:', 'Los', undefined, 'put :assumed: back'],
    ['Go', 'Los {{> partial}}', '{{> partial}}', 'out'],
    ['Go', 'Los `{{rules.hand}}`', '{{rules.hand}}', 'out'],
    ['{{a}}', '\\{{a}}', '\\{{a}}', 'did you mean {{a}}?'],
    [DICE, '{{plural rules.dice one="# {rules.hand}" other="#"}}', '{rules.hand}', 'out'],
    [IF, '{{#if a}}ja{{else}}nein', undefined, 'put {{/if}} back'],
  ])('%s may not become %s', (text, translation, snippet, hint) =>
    expect(inBook(text, translation)).toEqual(only('changed-markup', snippet, hint)),
  );

  test.each([
    ['{{card "plague"}}', '{{card „plague“}}', '{{card „plague“}}', 'straight'],
    ['{{a}}', '{{\u200fa}}', '{{\u200fa}}', 'copy'],
    ['{{a}} and {{b}}', '{{a} und {{b}}', '{{a}', 'two braces'],
    ['{{a}}', '{{{a}}}', '{{{a}}}', 'two braces'],
    [DICE, '{{plural rules.dice one="#"}}', '{{plural rules.dice one="#"}}', '"other"'],
    [DICE, '{{plural rules.dice other=rules.hand}}', '{{plural rules.dice other=rules.hand}}', '"other"'],
    ['**Go.** Now', '**Los. Jetzt', '**', '**word**'],
    ['**Go.** Now', '**進め。**今', '**', 'punctuation'],
    ['**Go**', '<b>Los</b>', '<b>', '**bold**'],
    ['Go', 'Los <!-- x', '<!--', 'out'],
    [IF, '{{/if}}ja{{else}}nein{{#if a}}', '{{/if}}', '{{#if a}} … {{else}} … {{/if}}'],
    [IF, '{{#if a}}ja{{/if}}nein{{else}}', '{{/if}}', 'order'],
  ])('%s is broken, once, in %s', (text, translation, snippet, hint) =>
    expect(inBook(text, translation)).toEqual(only('broken-markup', snippet, hint)),
  );

  test('a plural tag needs the forms of its language', () =>
    expect(inBook(DICE, DICE, 'ru')).toEqual(only('plural-forms', DICE, '"few" (for 2, 3, 4) and "many"')));
});

describe('numbers', () => {
  test.each(['٢٥', '۲۵', '२५', '๒๕', '２５', '25'])('%s is 25 and not 26', (digits) => {
    expect(check('Pay 25.', `Zahle ${digits}.`)).toEqual([]);
    expect(check('Pay 26.', `Zahle ${digits}.`)).toEqual(only('changed-number', digits));
  });

  test.each([
    ['1.5 and 12,000.25', '12.000,25 und 1,5', 'de'],
    ['10,000', '10\u202f000', 'ru'],
    ['1,000 or 2.5', '١٬٠٠٠ أو ٢٫٥', 'ar'],
    ['100,000', '1,00,000', 'hi'],
    ['-25% on 1-3', '−25 % bei 1–3', 'de'],
    ['Draw 2 cards.', 'Ziehe zwei Karten.', 'de'],
    ['Draw 2 cards.', 'اسحب بطاقتين.', 'ar'],
    ['Draw a card.', 'カードを1枚引く。', 'ja'],
    ['Roll six-sided dice.', 'Wirf W6.', 'de'],
    ['{units.0.count} :d6:', ':d6: {units.0.count}', 'de'],
    [CARDS, '{n, plural, =0 {nichts} one {1 Karte} other {# Karten}}', 'de'],
  ])('%s is the same as %s', (text, translation, target) => expect(check(text, translation, { target })).toEqual([]));

  test.each([
    ['Pay 1.5', 'Zahle 15', 'the translation has 15 where the source text has 1.5'],
    ['Pay 1,000', 'Zahle 1', 'the translation has 1 where the source text has 1,000'],
    ['Get +2', 'Nimm -2', 'the translation has -2 where the source text has +2'],
    ['2, 2 or 3', '2, 3 oder 3', 'the translation has 3 where the source text has 2'],
    ['Draw 2 cards', 'Ziehe drei Karten', 'the source text has 2, and the translation does not'],
    ['Draw two cards', 'Ziehe 3 Karten', 'the translation has 3, and the source text does not'],
  ])('%s differs from %s', (text, translation, message) =>
    expect(check(text, translation)).toMatchObject([{ code: 'changed-number', message }]),
  );
});

describe('plural forms', () => {
  const plural = (forms) => `{n, plural, ${forms.replace(/\S+/g, '$& {#}')}}`;

  test.each([
    ['de', plural('=1 other')],
    ['ru', plural('one few many other')],
    ['ja', plural('other')],
    ['fr', plural('one many other')],
    ['ar', '{n, plural, =0 {لا شيء} one {بطاقة} two {بطاقتان} few {#} many {#} other {#}}'],
  ])('%s is content with %s', (target, translation) => expect(check(CARDS, translation, { target })).toEqual([]));

  test.each([
    ['ru', plural('=1 few many other'), 'add "one" (for 1, 21, 31)'],
    ['ar', plural('zero one few many other'), 'add "two" (for 2)'],
    ['de', plural('zero one other'), 'take out "zero"'],
    ['ja', plural('one other'), 'take out "one"'],
    ['ru', '{n, plural, one {#} few {карты} many {#} other {#}}', 'write #'],
  ])('%s is not content with %s', (target, translation, hint) =>
    expect(check(CARDS, translation, { target })).toEqual(only('plural-forms', '{n', hint)),
  );
});

describe('terms', () => {
  test.each([
    ['Тяжёлая конница', 'Сбросьте тяжелую конницу.', 'Сбросьте тяжёлую кавалерию.'],
    ['Огонь', 'Нет огня.', 'Нет пожара.'],
    ['Боец', 'Нет бойца.', 'Нет воина.'],
    ['Luz', 'Dos luces.', 'Dos velas.'],
    ['Oğul', 'Oğlunu at.', 'Çocuğu at.'],
    ['وباء', 'كل الأوبئة.', 'كل الطواعين.'],
    ['Бой', 'После боя.', 'После битвы.'],
    ['Bauernaufstand', 'Wirf Bauernaufstände ab.', 'Wirf die Bauernrevolte ab.'],
    ['Turm', 'Wirf Belagerungstürme ab.', 'Wirf Burgen ab.'],
    ['Stadteinkommen', 'Das Einkommen der Städte.', 'Der Ertrag der Städte.'],
    ['Der Schwarze Tod', 'Wegen des Schwarzen Todes.', 'Wegen der Pest.'],
    ['الفارس', 'ادفع للفرسان.', 'ادفع للخيالة.'],
    ['سفينة حربية', 'وبالسفن الحربية.', 'وبالمراكب الحربية.'],
    ['Kıtlık', 'KITLIĞI at.', 'Açlığı at.'],
    ['疫病', 'この疫病を捨てる。', 'このペストを捨てる。'],
    ['โรคระบาด', 'ทิ้งโรคระบาดนี้', 'ทิ้งกาฬโรคนี้'],
  ])('%s is in "%s" and not in "%s"', (name, right, wrong) => {
    const names = { Plague: name };
    expect(check('Discard the Plague.', right, { names })).toEqual([]);
    expect(codes('Discard the Plague.', wrong, { names })).toEqual(['inconsistent-term']);
  });

  const names = { War: 'Krieg', 'Trade War': 'Zollstreit', 'Heavy Cavalry': 'Panzerreiter' };

  test.each(['Go to war.', 'War is near.', 'Stop. **War** is near.', 'Join the Holy War.', 'Art of War', 'A Warden.'])(
    '"%s" mentions no name',
    (text) => expect(codes(text, '**Nichts**', { names })).toEqual([]),
  );

  test.each([
    ['Discard War.', 'War'],
    ['End all Wars.', 'War'],
    ['Play “War” now.', 'War'],
    ['Trade War ends.', 'Trade War'],
    ['Pay for heavy cavalry.', 'Heavy Cavalry'],
  ])('"%s" mentions %s', (text, name) =>
    expect(check(text, 'Nichts', { names }).map(({ message }) => message)).toEqual([
      `"${name}" is translated as "${names[name]}" in name, but not here`,
    ]),
  );
});

describe('a deck with a catalogue', () => {
  const PO = 'locales/de.po';
  const SOURCE = 'Pay {cost} gold and draw 2 cards.';
  const GERMAN = 'Zahle {cost} Gold und ziehe 2 Karten.';

  /** The card's text is translated as given, and each other string as itself. `line` is that of the card's text. */
  async function translated(text, above = '', files = {}) {
    const deck = memoryDeck({
      ...files,
      'cards.yaml': `title: Tiny\ncards:\n  - { id: a, name: Toll, cost: 7, text: "${SOURCE}" }`,
    });
    await scrollwork('translate', 'de', deck);
    const blank = readText(join(deck, PO));
    writeFile(join(deck, PO), blank.replace(/^msgid (".+")\nmsgstr ""/gm, 'msgid $1\nmsgstr $1'));
    edit(deck, PO, 'msgctxt "card.a.text"', `${above}\nmsgctxt "card.a.text"`);
    return { deck, line: edit(deck, PO, `msgstr "${SOURCE}"`, `msgstr "${text}"`) };
  }
  const found = (deck) => diagnosticsOf(deck, '--lang', 'de');
  const build = async (deck, ...flags) => (await scrollwork('build', deck, '--lang', 'de', ...flags)).status;
  async function printed(deck) {
    expect(await build(deck)).toBe(0);
    const { pages } = await readPdf(readBytes(join(deck, 'output/de/cards-a4.pdf')));
    return pages[0].text.replace(/\s+/g, ' ');
  }

  test('prints a sound translation', async () => {
    const { deck } = await translated(GERMAN);
    expect(await build(deck, '--strict')).toBe(0);
    expect(await printed(deck)).toContain('Zahle 7 Gold und ziehe 2 Karten.');
  });

  test('counts what is missing in one warning', async () => {
    const { deck } = await translated('');
    const line = edit(deck, PO, 'msgstr "Toll"', 'msgstr " "');
    expect(await found(deck)).toMatchObject([
      { code: 'missing-translation', file: PO, line, message: expect.stringContaining('2 strings have') },
    ]);
    expect(await build(deck, '--strict')).toBe(1);
    expect(await printed(deck)).toContain('Pay 7 gold and draw 2 cards.');
  });

  test.each([
    ['is fuzzy', '#, fuzzy', 2],
    ['was made for an earlier text', '', 3],
  ])('prints the source of a translation that %s', async (_, above, cards) => {
    const { deck, line } = await translated(GERMAN, above);
    edit(deck, 'cards.yaml', 'draw 2', `draw ${cards}`);
    expect(await found(deck)).toMatchObject([{ code: 'stale-translation', file: PO, line, card: 'a' }]);
    expect(await build(deck, '--strict')).toBe(1);
    expect(await printed(deck)).toContain(`Pay 7 gold and draw ${cards} cards.`);
  });

  test('points at a translated placeholder, once, and builds nothing', async () => {
    const { deck, line } = await translated(GERMAN.replace('cost', 'Kosten'));
    expect(await found(deck)).toMatchObject([{ code: 'changed-markup', file: PO, line, column: 15, card: 'a' }]);
    expect(await build(deck)).toBe(1);
  });

  test.each([
    ['', ['changed-number']],
    ['# allow: changed-number hier gilt eine Hausregel', []],
    ['# Checked.\n# allow: {changed-number: так задумано}', []],
    ['# allow for a longer word', ['changed-number']],
    ['# allow: lost-bold no need', ['changed-number']],
    ['# allow: changed-number\n# Checked.', ['bad-waiver', 'changed-number']],
    ['# allow: changed-numbr a house rule', ['bad-waiver', 'changed-number']],
  ])('with a changed number and the comment %j, reports %j', async (comment, expected) => {
    const { deck } = await translated(GERMAN.replace('2', '3'), comment);
    expect((await found(deck)).map(({ code }) => code)).toEqual(expected);
  });

  test('lets no comment waive an error', async () => {
    const { deck } = await translated('Zahle 2.', '# allow: changed-markup it is shorter');
    expect((await found(deck)).map(({ code }) => code)).toEqual(['bad-waiver', 'changed-markup']);
  });

  test('says at the entry how much to cut, and that is enough', async () => {
    const long = GERMAN + ' Und so weiter.'.repeat(200);
    const box = {
      [FACE]: svg('<textbox x="5" y="5" width="50" height="55" font-size="8pt" min-size="4.5pt">{{text}}</textbox>'),
    };
    const { deck, line } = await translated(long, '', box);
    const diagnostics = await found(deck);
    expect(diagnostics).toMatchObject([{ code: 'text-overflow', file: PO, line }]);
    const excess = Number(/cut about ([\d,]+) characters/.exec(diagnostics[0].hint)[1].replace(',', ''));
    expect(await found((await translated(long.slice(0, -excess - 20), '', box)).deck)).toEqual([]);
    expect(await found((await translated(long.slice(0, -excess + 200), '', box)).deck)).toHaveLength(1);
  });

  test('points at a letter that no font has', async () => {
    const { deck, line } = await translated(`ሀ ${GERMAN}`);
    expect(await found(deck)).toMatchObject([{ code: 'missing-glyph', file: PO, line, column: 9 }]);
  });
});

describe('digits in a name', () => {
  test.each([
    ['Ask g00ru for 2.', 'Frag den Guru nach 2.'],
    ['Ask the guru.', 'Frag g00ru.'],
    ['R2D2 gains 1.', 'Erzwo erhält 1.'],
    ['The Mk2b draws.', 'Der Mk 2b zieht.'],
  ])('are no number: %s may become %s', (text, translation) => expect(codes(text, translation)).toEqual([]));

  test.each([
    ['Ask g00ru for 2.', 'Frag g00ru nach 3.'],
    ['Roll 2d6.', 'Wirf 2W8.'],
    ['Roll d6s.', 'Wirf d8s.'],
    ['Go to Lv2.', 'Gehe zu Lv3.'],
    ['Draw 2 cards.', 'カードを3枚引く。'],
  ])('hide no number: %s may not become %s', (text, translation) =>
    expect(codes(text, translation)).toEqual(['changed-number']),
  );
});

test('another count of the same icons is a warning, which a comment waives', async () => {
  expect(check('Pay :coin:.', 'Zahle :coin: :coin:.')).toEqual(only('changed-icons', ':coin:'));
  const entry = 'msgctxt "card.a.name"\nmsgid "Pay :sun: or :sun:"\nmsgstr "Zahle :sun:"\n';
  const deck = memoryDeck({
    'cards.yaml': 'cards: [{ id: a, name: "Pay :sun: or :sun:" }]\nallow: { missing-translation: not yet }',
    'locales/de.po': entry,
  });
  expect(await diagnosticsOf(deck, '--lang', 'de')).toMatchObject([{ code: 'changed-icons', severity: 'warning' }]);
  writeFile(join(deck, 'locales/de.po'), `# allow: changed-icons said once\n${entry}`);
  expect(await diagnosticsOf(deck, '--lang', 'de')).toEqual([]);
});
