import { describe, expect, test } from 'vitest';
import { numbersAsTyped } from '../../src/engine/base/language.ts';
import { replacer } from '../../src/engine/model/card-text/parse.ts';
import { plainText, resolvePhrase } from '../../src/engine/model/card-text/resolve.ts';
import { Phrase } from '../../src/engine/model/card-text/runs.ts';
import { textContextOf } from '../../src/engine/template/edition.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';

const ICONS = { has: (name) => ['coins', 'Coin'].includes(name), files: { host: nodeHost } };
const SIGNS = { break: '|', gap: '¶', rule: '―' };

function resolve(text, { replace, path = 'cards.yaml', card = {}, others = [] } = {}) {
  const fields = { text, ...card };
  const cards = [fields, ...others].map((each, id) => ({ id, fields: each, component: {} }));
  const game = { cards, settings: { replace }, language: 'en', files: [{ path }] };
  const problems = [];
  const report = (code, _place, message, hint) => problems.push({ code: code.code ?? code, message, hint });
  const context = textContextOf(game, undefined, numbersAsTyped('en'), ICONS);
  const pieces = resolvePhrase(new Phrase(text, fields, () => ({ file: '' }), true), context, report);
  const shown = pieces.map(({ text, isIcon, bold, italic, look = {} }) => {
    if (look.role) return SIGNS[look.role] ?? `${'>'.repeat(Math.ceil(look.indent / 1.6))}${text.trim()} `;
    const flags = { B: bold, I: italic, U: look.underline, S: look.strike, '^': look.rise > 0, _: look.rise < 0 };
    const style =
      Object.keys(flags)
        .filter((flag) => flags[flag])
        .join('') + (look.align ?? '');
    const content = isIcon ? `[${text}]` : text;
    return style ? `${style}(${content})` : content;
  });
  return { shown: shown.join(''), plain: plainText(pieces), problems };
}

test.each([
  ['<u>a</u> <s>b</s> <del>c</del> <STRIKE>d</STRIKE> <cite>e</cite>', 'U(a) S(b) S(c) S(d) I(e)'],
  ['2<sup>nd</sup> H<sub>2</sub>O <u><b>x</b></u>', '2^(nd) H_(2)O BU(x)'],
  ['<b class="key">a</b> <span class=\'x\'>b</span> <a href="https://example.org/">c</a>', 'B(a) b c'],
  ['<span style="font-weight: 700; text-decoration: underline">a</span>', 'BU(a)'],
  ['<span font_style="italic" foreground="red">a</span> <color=#f00>b</color>', 'I(a) b'],
  ['<p>a</p>\n  <p> b </p>c', '¶a¶b¶c'],
  ['a<p>b<p>c', 'a¶b¶c¶'],
  ['<div>a</div><div>b<br></div>', '|a|b|'],
  ['<h2>Title</h2>text', '¶B(Title)¶text'],
  ['a\n<hr />\nb', 'a|―|b'],
  ['One:<ul><li>a</li>\n<li><b>b</b></li></ul>then', 'One:|>• a|>• B(b)|then'],
  ['<ol start="9"><li>a<li>b</ol>', '|>9. a|>10. b|'],
  [
    '<ul><li>a<ol type="i"><li>b<li>c<li><li>d</ol></li><li>e<ul><li>f</ul></ul>',
    '|>• a|>>i. b|>>ii. c|>>iv. d|>• e|>>– f|',
  ],
  ['<ol type="A" start="26"><li><p>a</p></li><li>:coins:</li></ol>', '¶>Z. a¶>AA. [coins]|'],
  ['<li>a</li>', '|>• a|'],
  ['<center>a</center><p align="right">b</p>', '|center(a)¶right(b)¶'],
  ['<table><tr><th>a</th><td>b</td></tr><tr><td>c</td></tr></table>', '|B(a)\u2003b|c|'],
  ['a</br>b', 'a\nb'],
  ['R&amp;D&nbsp;&mdash; &#9733;&#x2665; &lt;b&gt; &amp;amp;', 'R&D\u00a0— ★♥ <b> &amp;'],
  ['\\&amp; \\& \\<u>', '&amp; \\& <u>'],
  [
    ':art/coin.png: 2:coin.WEBP: :my art/a b.svg: <img alt="" src="art/x.jpg">',
    '[art/coin.png] 2[coin.WEBP] [my art/a b.svg] [art/x.jpg]',
  ],
  ['2:coins: a:coins:b x:Coin:y 获得:coinz:个 2:coinz:', '2[coins] a[coins]b x[Coin]y 获得[coinz]个 2[coinz]'],
  ['**登場：**3点 A**「太字」**B **効果**2 X：**１**２', 'B(登場：)3点 AB(「太字」)B B(効果)2 X：B(１)２'],
])('%j prints as %j', (text, shown) => {
  expect(resolve(text)).toMatchObject({ shown, problems: [] });
});

test.each([
  'R&D, AT&T; a&b;c &copy 2020 &nosuch; &#;',
  'press <A>, <S> or <P>, then <left> or <Strike>',
  '<script> <n> <VP> </nothing>',
  'a<b and c>d, x <3, <-->',
  'Wood:Cloth:String',
  'random:subtype:weakness 1:x:3 Action:Attack: hit',
  '効果:攻撃:二',
  'Art: see coin.png: nice, https://example.org/a.png: or C:\\art\\a.png:',
  '（攻）*2、（防）*3',
])('%j is plain text', (text) => {
  expect(resolve(text)).toMatchObject({ shown: text, problems: [] });
});

test.each([
  ['<b>Fly:</b> move.</i>', 'B(Fly:) move.', '</i> closes nothing, and is left out'],
  ['a <b>bold', 'a B(bold)', '<b> is never closed'],
  ['<b>Action:<b> go', 'B(Action:) go', '<b> is never closed'],
  ['<b>Action:<b/> go', 'B(Action:) go', '<b> is never closed'],
  ['<ul><li>a</li><li>b', '|>• a|>• b|', '<ul> is never closed'],
  ['a</p>', 'a', '</p> closes nothing, and is left out'],
])('the mistake in %j has one reading, and is a warning', (text, shown, message) => {
  expect(resolve(text)).toMatchObject({ shown, problems: [{ code: 'stray-tag', message }] });
});

test('a style that is left open ends with its own field', () => {
  expect(resolve('{a} b', { card: { a: '<u>a' } }).shown).toBe('U(a) b');
});

test('plain text keeps the lines and the markers', () => {
  expect(resolve('<p>Pick:</p><ol><li>a</li></ol><hr><p><u>b</u></p>').plain).toBe('Pick:\n1.\u00a0a\n—\nb');
});

describe('replace', () => {
  test('takes the longest match, in one pass, and nothing in it is a pattern', () => {
    const replace = replacer({
      '[c]': '[cc]',
      '[cc]': '$&',
      '[c': 'x',
      '.*': undefined,
      '': 'never',
      constructor: 'C',
    });
    expect(replace('[c][cc][c.*. constructor')).toBe('[cc]$&x. C');
  });

  test('reaches the fields that a text quotes, once', () => {
    const replace = { '<levy>': '<b>', '</levy>': '</b>', '[coin]': ':coins:', a: 'aa' };
    expect(resolve('<levy>{x}</levy>[coin]', { replace, card: { x: 'a[coin]' } })).toMatchObject({
      shown: 'B(aa)B([coins])[coins]',
      problems: [],
    });
  });
});

describe('an unknown tag', () => {
  test("prints as typed, and the hint has the lines for all of the deck's notation", () => {
    const others = [{ text: 'Gain [coin] and [zzz].' }];
    expect(resolve('<levy>3</levy>', { others })).toMatchObject({
      shown: '<levy>3</levy>',
      problems: [
        {
          code: 'unknown-tag',
          hint: expect.stringContaining(
            'replace:\n  "<levy>": "<b>"\n  "</levy>": "</b>"\n  "[coin]": ":two-coins:"\n  "[zzz]": "<b>zzz</b>"',
          ),
        },
      ],
    });
  });

  test.each(['<span class="icon icon-skull-ring"></span>', '<img src="https://example.org/skull-ring.png">'])(
    '%s stands for a picture, so it is not dropped',
    (text) => {
      const hint = expect.stringContaining(`${JSON.stringify(text)}: ":skull-ring:"`);
      expect(resolve(text)).toMatchObject({ shown: text, problems: [{ code: 'unknown-tag', hint }] });
    },
  );
});

test.each(['{attack}', '{art}', '{cost gold', '{text}'])("%s in a stranger's file prints as typed", (text) => {
  const options = { card: { cost: 1 }, others: [{ attack: 2 }] };
  expect(resolve(text, { ...options, path: 'core.json' })).toMatchObject({
    shown: text,
    problems: [{ code: 'near-placeholder' }],
  });
  expect(resolve(text, options).problems[0].code).toMatch(/^(unknown-value|bad-placeholder)$/);
});
