import fc from 'fast-check';
import Handlebars from 'handlebars';
import { expect, test } from 'vitest';
import { attemptToDraw, fault, faultOf, partial, printed } from './support.ts';

const card = {
  cost: 3,
  free: false,
  note: 'old',
  tags: ['a', 'b'],
  effect: { name: 'Fire' },
  'hit-points': 4,
};
const PARTIALS = {
  frame: '[{{> @partial-block}}]',
  twice: '{{#> frame}}={{> @partial-block}}{{/frame}}{{> @partial-block}}',
  passed: '({{> frame}})',
  maybe: '{{#if @partial-block}}{{> @partial-block}}{{else}}0{{/if}}',
  inner: '{{#*inline "own"}}.{{> @partial-block}}{{/inline}}{{> own}}{{#> own}}+{{> @partial-block}}{{/own}}',
};
const files = Object.assign({}, ...Object.entries(PARTIALS).map(([name, text]) => partial(name, text)));
const byHandlebars = (content) => Handlebars.compile(content)({ name: 'Knight', ...card }, { partials: PARTIALS });

test.each([
  ['{{#with free}}a{{else}}b{{/with}}', 'b'],
  ['{{#with free}}a{{else with effect}}{{name}}{{/with}}', 'Fire'],
  ['{{#each free}}a{{else}}b{{/each}}{{#each cost}}a{{else}}c{{/each}}{{#each note}}a{{else}}d{{/each}}', 'bcd'],
  [`{{"cost"}} {{'hit-points'}} {{#"tags"}}{{.}}{{/"tags"}}`, '3 4 ab'],
  ['{{#each tags as |tag|}}{{"tag"}}{{@root.cost}}{{/each}}', 'a3b3'],
  ['{{#note}}{{this}}{{/note}} {{note.length}}', 'old 3'],
  ['{{#> maybe}}a{{/maybe}} {{> maybe}}', 'a 0'],
  ['{{#> inner}}a{{/inner}}', '.a.+a'],
])('%s prints %s, as in Handlebars itself', async (content, expected) => {
  expect([await printed(content, { card, files }), byHandlebars(content)]).toEqual([expected, expected]);
});

test('partial blocks inside one another print as in Handlebars itself', async () => {
  const { block } = fc.letrec((tie) => ({
    block: fc
      .tuple(fc.constantFrom(...Object.keys(PARTIALS)), fc.oneof({ maxDepth: 2 }, fc.constant('x'), tie('block')))
      .map(([name, inside]) => `{{#> ${name}}}{{cost}}${inside}{{/${name}}}`),
  }));
  const contents = fc.sample(block, 40);
  expect((await printed(contents.join('<br/>'), { card, files })).split('\n')).toEqual(contents.map(byHandlebars));
});

test('a section over a text still sees the card, and quoted signs stand for themselves', async () => {
  expect(await printed('{{#note}}{{note}}{{"/"}}{{cost}}{{/note}}', { card })).toBe('old/3');
});

test.each([
  ['cost', '(range 1 cost)'],
  ['note', '(list note)'],
])('#each goes through nothing in the %s, and says so in the data', async (name, hint) => {
  const { lines, problems } = await attemptToDraw(`<textbox>{{#each ${name}}}a{{/each}}b</textbox>`, { card });
  expect(lines).toEqual(['b']);
  expect(problems()).toMatchObject([{ code: 'not-a-list', file: 'cards.yaml', hint: expect.stringContaining(hint) }]);
});

test('a single value is a list of one where another card has a list', async () => {
  const others = [{ name: 'Page', note: ['new', 'red'] }];
  expect(await printed('{{#each note}}{{@index}}{{this}}{{/each}}', { card, others })).toBe('0old');
});

test.each([
  ['Quick, Hidden', 'Quick', true],
  ['Quick, Hidden', 'Hidden', true],
  ['Draw a card.', 'a card', true],
  ['Quick', 'Quick', true],
  ['Gain :coins:', ':coins:', true],
  ['飛行と速攻', '速攻', true],
  ['10/2', 2, true],
  ['10/2', 1, false],
  ['Quick, Hidden', 'Slow', false],
  ['Warlord', 'War', false],
  ['north-sea', 'sea', false],
  ['Élan', 'lan', false],
  ['Quick', '', false],
])('whether %j includes %j is %s', async (traits, wanted, expected) => {
  expect(await printed('{{includes traits wanted}}', { card: { traits, wanted } })).toBe(String(expected));
});

const nested = (depth) => `{{add 1 ${'(add 1 '.repeat(depth)}0${')'.repeat(depth)}}}`;
const chained = (length) => `{{#if free}}${'{{else if free}}'.repeat(length)}{{else}}end{{/if}}`;

test('helper calls and {{else if}} may go deep', async () => {
  expect(await printed(`${nested(64)} ${chained(500)}`, { card })).toBe('65 end');
});

const DEEP = partial('deep', `${'{{#if cost}}'.repeat(60)}{{> deep}}${'{{/if}}'.repeat(60)}`);

test.each([
  ['2,000 helper calls', nested(2000), 'brackets'],
  ['2,000 calls in the name of a partial', `{{> ${'(concat '.repeat(2000)}"a"${')'.repeat(2000)}}}`, 'brackets'],
  ['3,000 {{else if}}', chained(3000), 'lookup'],
  ['blocks through partials', '{{> deep}}', 'lookup'],
])('%s are over the limit', async (_name, content, hint) => {
  const problem = await faultOf(`<textbox>${content}</textbox>`, { card, files: DEEP });
  expect(problem).toMatchObject({ code: 'over-limit', hint: expect.stringContaining(hint) });
});

test.each([
  ['{{"cots"}}', 'unknown-name', '"cost"'],
  ['{{> frame effect 4}}', 'bad-argument', 'size=4'],
  ['{{Hit Points}}', 'unknown-helper', 'hyphen: hit-points'],
  ['{{cost note}}', 'unknown-helper', 'cost is a field'],
  ['{{toUpperCase name}}', 'unknown-helper', 'did you mean "upper"'],
  ['{{#times cost}}a{{/times}}', 'unknown-helper', '(range 1 N)'],
  ['{{#if_eq cost 3}}a{{/if_eq}}', 'unknown-helper', '(eq A B)'],
  ['{{romanise cost}}', 'unknown-helper', 'docs/templates.md lists'],
])('%s is one error', async (content, code, hint) => {
  expect(await faultOf(`<textbox>${content}</textbox>`, { card, files })).toMatchObject(fault(code, 2, hint));
});
