import { fork } from 'node:child_process';
import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { numbersAsTyped } from '../../src/engine/base/language.ts';
import { attempt } from '../../src/engine/base/problems.ts';
import { parseCardText } from '../../src/engine/model/card-text/parse.ts';
import { resolvePhrase } from '../../src/engine/model/card-text/resolve.ts';
import { Phrase } from '../../src/engine/model/card-text/runs.ts';
import { diagnosticsOf, memoryDeck, WITH_TYPESCRIPT } from '../support/deck.ts';

const CARD = {
  cost: 60,
  count: 1,
  none: 0,
  few: 3,
  code: '007',
  tags: ['a', 'b'],
  effect: { percent: -33 },
  loop: '{loop}',
};
const GLOBALS = { rules: { revolt: { major: 4 } }, cards: { 'fire-brigade': { name: 'Fire Brigade' } } };

/** The text with bold as B(…), italic as I(…) and an icon as [name]. */
function resolve(text, language = 'en') {
  const problems = [];
  const report = (code, _place, _message, hint) => problems.push({ code, hint });
  const context = {
    globals: GLOBALS,
    language,
    numbers: numbersAsTyped(language),
    follow: (owner, key) => owner[key],
    cardOf: () => undefined,
    namesOf: (owner) => [...Object.keys(owner), 'flavor'],
  };
  const pieces = attempt(report, () => resolvePhrase(new Phrase(text, CARD, () => ({ file: '' })), context, report));
  const shown = pieces?.map(({ text, isIcon, bold, italic }) => {
    const style = (bold ? 'B' : '') + (italic ? 'I' : '');
    const content = isIcon ? `[${text}]` : text;
    return style ? `${style}(${content})` : content;
  });
  return { shown: shown?.join(''), problems };
}

test.each([
  ['**bold** and *italic*', 'B(bold) and I(italic)'],
  ['***both***', 'BI(both)'],
  ['**a *b* c**', 'B(a )BI(b)B( c)'],
  ['(*aside*), **Action:** go', '(I(aside)), B(Action:) go'],
  ['**6* or more**', 'B(6* or more)'],
  ['**+1** and *{cost}*', 'B(+1) and I(60)'],
  ['これは**太字**です', 'これはB(太字)です'],
  ['<b>a</b><STRONG>b</STRONG> <i>c</i><em>d</em>', 'B(ab) I(cd)'],
  ['a%nb 2%nC, 50%non-stop, 5% now \\%n', 'a\nb 2\nC, 50%non-stop, 5% now %n'],
  ['a\\newline b\\newline{}c\\newt', 'a\nb\nc\newt'],
  ['a\nb<br>c<br/>d<br />e\\n*f*', 'a\nb\nc\nd\ne\nI(f)'],
  ['gain :coins::coins: or **:viking-helmet:**', 'gain [coins][coins] or B([viking-helmet])'],
  ["l'{cost} { code } {tags} {none}", "l'60 007 a, b 0"],
  ['{effect.percent} {effect.percent, abs} {effect.percent, signed} {cost, signed}', '-33 33 −33 +60'],
  ['{rules.revolt.major} {cards.fire-brigade.name}', '4 Fire Brigade'],
  ['{count, plural, one {# card} other {# cards}}', '1 card'],
  ['{cost, plural, one {# card} other {**#** cards for {count}}}', 'B(60) cards for 1'],
  ['{none, plural, =0 {no cards} other {# cards}}', 'no cards'],
  ['\\*a\\* \\:coins: \\{cost} \\<b> \\\\n', '*a* :coins: {cost} <b> \\n'],
])('%j prints as %j', (text, shown) => {
  expect(resolve(text)).toEqual({ shown, problems: [] });
});

test("a plural takes the language's form", () => {
  expect(resolve('{few, plural, one {# karta} few {# karty} other {# kart}}', 'pl').shown).toBe('3 karty');
});

test.each([
  '6*',
  '2*3*4',
  '2 * 3 * 4',
  '*a footnote',
  'a */* beast and a */* bird',
  'one (*) or two (*)',
  '12:30:45',
  'https://example.org/a_b_c',
  '{T}: tap {{icon}} {{cost}} {2} {}',
  'a < b & c > d',
  '<script> &c; #1 _a_ `b` [c](d)',
  'a\\b\\',
  '{constructor} {__proto__}',
])('%j is plain text', (text) => {
  expect(resolve(text)).toEqual({ shown: text, problems: [] });
});

test.each([
  ['{cots}', 'near-placeholder', 'did you mean "cost"?'],
  ['{Cost}', 'near-placeholder', 'did you mean "cost"?'],
  ['{flavor}', 'unknown-value', 'give this card a value'],
  ['{effect.precent}', 'unknown-value', 'did you mean "percent"?'],
  ['{cards.fire-brigde.name}', 'unknown-value', 'did you mean "fire-brigade"?'],
  ['{cost.cost}', 'unknown-value', 'write {cost}'],
  ['{effect}', 'bad-placeholder', '{effect.percent}'],
  ['{cost, abss}', 'bad-placeholder', 'did you mean "abs"?'],
  ['{tags, abs}', 'bad-placeholder', 'write {tags}'],
  ['{cost gold', 'bad-placeholder', 'write {cost}'],
  ['{count, plural, one {# card}}', 'bad-placeholder', 'other {# cards}'],
  ['**bold', 'stray-stars', '\\*\\*'],
])('%j is reported as %s, and stays as typed', (text, code, hint) => {
  expect(resolve(text)).toEqual({ shown: text, problems: [{ code, hint: expect.stringContaining(hint) }] });
});

test('a text that includes itself is refused', () => {
  expect(resolve('{loop}').problems).toMatchObject([{ code: 'bad-placeholder' }]);
});

test('a problem points at its place inside the text', async () => {
  const deck = memoryDeck({
    'cards.yaml': 'cards:\n  - name: A\n    cost: 1\n    text: |\n      Pay\n      {cots} or :coinz:.\n',
  });
  expect(await diagnosticsOf(deck)).toMatchObject([
    { code: 'near-placeholder', line: 6, column: 7, card: 'a' },
    { code: 'unknown-icon', line: 6, column: 17, card: 'a' },
  ]);
});

describe('any text', () => {
  const PARTS = [
    ...'*{}:<\\# a,',
    '**',
    '<b>',
    '</b>',
    '<li>',
    '<ul>',
    '</ul>',
    '<p>',
    '<x>',
    '</x>',
    '{cost',
    '{{',
    '{cost, plural, other {',
    '}}',
    ' one {',
  ];
  const markup = fc.array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 12 }).map((parts) => parts.join(''));
  const anyText = fc.oneof(markup, fc.string({ unit: 'binary' }));

  test('is unchanged if it has no markup, or if its markup is escaped', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const plain = text.replace(/[*:{<\\]/g, '');
        expect(resolve(plain)).toEqual({ shown: plain, problems: [] });
        expect(resolve(text.replace(/[*:{<\\]/g, '\\$&'))).toEqual({ shown: text, problems: [] });
      }),
      { numRuns: 500 },
    );
  });

  test('resolves, and its emphasis ends with it', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        expect(resolve(text).shown).toBeTypeOf('string');
        const marks = parseCardText(text).filter(({ kind }) => kind === 'emphasis');
        expect(marks.filter(({ opens }) => opens).length * 2).toBe(marks.length);
      }),
      { numRuns: 500 },
    );
  });

  test('is parsed in steps that grow as its length does', { tags: 'long' }, async () => {
    const counter = fork(new URL('count-steps.mjs', import.meta.url), { execArgv: WITH_TYPESCRIPT });
    onTestFinished(() => counter.disconnect());
    const stepsFor = async (text) => {
      counter.send(text);
      return (await once(counter, 'message'))[0];
    };
    await fc.assert(
      fc.asyncProperty(markup, async (unit) => {
        expect(await stepsFor(unit.repeat(600))).toBeLessThan(2.5 * (await stepsFor(unit.repeat(300))));
      }),
      { numRuns: 20, examples: [['{cost, plural, other {'], ['{cost, plural, one {a} other {'], ['*a ']] },
    );
  });
});
