import { expect, test } from 'vitest';
import { draw, faultOf, printed } from './support.ts';

const card = {
  name: 'Große Straße',
  cost: 7,
  traits: 'Quick, Hidden ,, Rare',
  tags: ['fire', 'ice', 'wind'],
  text: 'Deal **{cost} harm** :sword-wound: to {name}',
  word: 'e\u0301te\u0301',
  code: '#ff8800',
  lines: 'one<br>two\nthree',
};
const items = (list: string) => `{{#each ${list}}}[{{this}}]{{/each}}`;

test.each([
  ['{{upper name}}', 'GROSSE STRASSE'],
  ['{{lower name}}', 'große straße'],
  ['{{upper tags}}', 'FIRE, ICE, WIND'],
  ['{{pad cost 3}} {{pad -4 3}} {{pad 1234 2}} {{pad "7b" 3}}', '007 -04 1234 07b'],
  ['{{pad "ab" 4 "." side="end"}}', 'ab..'],
  [items('(pad tags 5 "-")'), '[fire][ice][wind][-][-]'],
  [items('(split traits)'), '[Quick][Hidden][Rare]'],
  [items('(split "1:2:3" ":")'), '[1][2][3]'],
  [items('(split lines "\\n")'), '[one][two][three]'],
  [items('(split cost "")'), '[7]'],
  ['{{length (split word "")}}', '3'],
  ['{{slice name 0 1}} {{slice name -6}} {{slice code 1 3}}|{{slice name 4 2}}|', 'G Straße ff||'],
  ['{{slice tags 1}}; {{slice tags -1}}', 'ice, wind; wind'],
  ['{{#if (eq (lower (slice code 0 3)) "#ff")}}same{{/if}}', 'same'],
  ['{{add (slice "2d6" 0 1) 1}}', '3'],
  ['{{upper (t "{n, plural, one {# turn} other {# turns}}" n=2)}}', '2 TURNS'],
  ['{{upper "a \\{name} &lt;b>"}}', 'A {NAME} <B>'],
])('%s prints %s', async (content, expected) => {
  expect(await printed(content, { card })).toBe(expected);
});

test('a letter keeps its accent', async () => {
  expect((await printed('{{slice word 0 1}}', { card })).normalize()).toBe('é');
});

test("capitals are the language's", async () => {
  const turkish = { card: { name: 'Işık ili' }, deck: { language: 'tr' } };
  expect(await printed('{{upper name}} {{lower name}}', turkish)).toBe('IŞIK İLİ ışık ili');
});

test.each([
  ['{{upper text}}', 'DEAL <b>7 HARM</b> :sword-wound: TO GROSSE STRASSE'],
  ['{{slice text 7 13}}', '<b>harm</b> :sword-wound:'],
  ['{{slice (split text " ") 2 4}}', '<b>harm</b>, :sword-wound:'],
  ['{{t "*{x}*" x=(slice text 0 6)}}', '<i>Deal <b>7</b></i>'],
])('%s keeps the markup and the icons', async (content, same) => {
  const [got, wanted] = await Promise.all([content, same].map((each) => draw(`<textbox>${each}</textbox>`, { card })));
  const letters = ({ runs }) => runs.flatMap(({ font, glyphs }) => glyphs.map(({ text }) => `${font.name} ${text}`));
  expect(letters(got)).toEqual(letters(wanted));
  expect(got.boxes).toEqual(wanted.boxes);
});

test('a fault in a changed text is reported in the card', async () => {
  const fault = await faultOf('<textbox>{{upper text}}</textbox>', { card: { text: 'Take :swordd-wound:' } });
  expect(fault).toMatchObject({ code: 'unknown-icon', file: 'cards.yaml', line: 7 });
});

test('a card that lacks the field prints nothing', async () => {
  const content = `a{{upper note}}{{pad note 3}}{{slice note 1}}${items('(split note)')}`;
  expect(await printed(content, { others: [{ name: 'Page', note: 'x' }] })).toBe('a');
});

test("fields with the helpers' names keep their meaning", async () => {
  const own = { upper: 'Head', split: ['a', 'b'], pad: 3, outline: 'Plot', slice: { of: 'cake' } };
  const content = `{{upper}} ${items('split')} {{#pad}}{{this}}{{/pad}} {{outline}} {{slice.of}} {{upper upper}}`;
  expect(await printed(content, { card: own })).toBe('Head [a][b] 3 Plot cake HEAD');
});

test.each([
  '{{pad cost}}',
  '{{pad cost 99999}}',
  '{{pad cost 3 "ab"}}',
  '{{pad cost 3 side="left"}}',
  '{{slice name 0.5}}',
  '{{split text ":sword-wound:"}}',
  '{{upper cards}}',
  '{{outline "wide"}}',
])('%s is refused', async (content) => {
  expect(await faultOf(`<textbox>${content}</textbox>`, { card })).toMatchObject({ code: 'bad-argument', line: 2 });
});
