import { expect, test } from 'vitest';
import { fault, faultOf, printed } from './support.ts';

const card = {
  cost: 10,
  count: 3,
  type: 'a',
  tags: ['x', 'y'],
  by: { x: { n: 7 } },
  key: 'x',
  units: [{ n: 2 }, { n: 5 }],
};
const others = [
  { name: 'Page', cost: 9, type: 'a', rare: 1 },
  { name: 'King', cost: 100, type: 'b' },
];

test.each([
  ['{{t "Cost"}}', 'Cost'],
  ['{{t "{n, plural, one {# turn} other {# turns}}" n=2}}', '2 turns'],
  ['{{add 4 (mul 2 6) 1}} {{sub 5 2}} {{div 7 2}} {{mod -1 3}} {{add 0.1 0.2}}', '17 3 3.5 2 0.3'],
  [
    '{{min 3 1 2}} {{max 3 1}} {{abs -2}} {{floor 1.9}} {{ceil 1.1}} {{round 2.5}} {{round 1.256 2}}',
    '1 3 2 1 2 3 1.26',
  ],
  [
    '{{eq cost "10"}} {{ne cost 10}} {{lt 9 cost}} {{lte cost 10}} {{gt cost 10}} {{gte cost 10}}',
    'true false true true false true',
  ],
  ['{{lt rare 5}} {{gte rare 5}}', 'false false'],
  ['{{and 0 cost}} {{and rare cost}} {{or rare 0}} {{not rare}}', 'true false true true'],
  ['{{includes tags "x"}} {{includes tags "z"}} {{includes rare "x"}}', 'true false false'],
  ['{{#eq cost 10}}yes{{else}}no{{/eq}}', 'yes'],
  ['{{default rare "" 0 5}}', '0'],
  ['{{lookup by key "n"}} {{lookup tags 1}} {{default (lookup by name) "none"}}', '7 y none'],
  ['{{list 1 rare 2}}', '1, 2'],
  ['{{range 1 3}}; {{range 6 0 -3}}; [{{range 1 0}}]', '1, 2, 3; 6, 3, 0; []'],
  ['{{length tags}} {{length rare}} {{concat name "-" cost}}', '2 0 Knight-10'],
  ['{{concat (t "Cost") " " cost}}', 'Cost 10'],
  ['{{signed 25}} {{signed -33}}', '+25 −33'],
  ['{{mix "black" "white" 0.25}}', '#404040'],
  ['{{#each (sort cards "cost")}}{{name}} {{/each}}', 'Page Knight King'],
  ['{{sum units "n"}} {{copies (where cards type="a")}}', '7 4'],
])('%s prints %s', async (content, expected) => {
  expect(await printed(content, { card, others })).toBe(expected);
});

test.each([
  ['{{mull 1 2}}', 'unknown-helper', '"mul"'],
  ['{{sum cards}}', 'bad-argument', 'numbers'],
  ['{{div 1 0}}', 'bad-argument', 'division by 0'],
  ['{{add "one" 1}}', 'bad-argument', 'digits'],
  ['{{eq cost}}', 'bad-argument', 'missing'],
  ['{{range 1 5 0}}', 'bad-argument', 'step'],
  ['{{mix "rde" "white" 0.5}}', 'bad-argument', 'red'],
  ['{{mix "red" "white" 25}}', 'bad-argument', '0.25'],
  ['{{length (where cards tpye="a")}}', 'unknown-name', '"type"'],
])('%s is one error', async (content, code, hint) => {
  expect(await faultOf(`<textbox>${content}</textbox>`, { card, others })).toMatchObject(fault(code, 2, hint));
});

test('a value that is no number is reported in the data', async () => {
  const problem = await faultOf('<textbox>{{add cost 1}}</textbox>', { card: { cost: 'X' } });
  expect(problem).toMatchObject(fault('bad-argument', 7, 'digits', 'cards.yaml'));
});
