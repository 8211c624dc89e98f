import { expect, test } from 'vitest';
import { draw, fault, faultOf, printed } from './support.ts';

const card = {
  cost: 0,
  free: false,
  none: [],
  tags: ['a', 'b'],
  effect: { percent: 33 },
  units: [
    { unit: 'HI', table: [1, 2] },
    { unit: 'LC', table: [3] },
  ],
};
const others = [{ name: 'Plague', rare: 'yes' }];

test.each([
  ['{{name}} {{effect.percent}} {{cost}}', 'Knight 33 0'],
  ['[{{rare}}{{none}}{{tags.[5]}}]', '[]'],
  ['{{tags}}; {{tags.[1]}}; {{tags.length}}', 'a, b; b; 2'],
  ['{{cards.plague.rare}} {{deck.title}} {{deck.language}} {{@rtl}}', 'yes Test en false'],
  ['{{@width}} {{@height}}', '63.5 88.9'],
  ['{{#if cost}}a{{/if}}{{#if none}}b{{/if}}{{#if free}}c{{/if}}{{#if rare}}d{{/if}}', 'a'],
  ['{{#if rare}}a{{else if cost}}b{{else}}c{{/if}}{{#unless rare}}d{{/unless}}', 'bd'],
  ['{{#each tags}}{{@index}}{{this}}{{#if @first}}F{{/if}}{{#if @last}}L{{/if}}{{/each}}', '0aF1bL'],
  ['{{#each none}}a{{else}}b{{/each}}{{#each rare}}c{{else}}d{{/each}}', 'bd'],
  ['{{#each effect}}{{@key}}={{this}}{{/each}}', 'percent=33'],
  ['{{#with effect}}{{percent}} {{../name}} {{@card.name}} {{deck.title}}{{/with}}', '33 Knight Knight Test'],
  ['{{#each units as |u i|}}{{#each table as |n|}}{{i}}{{u.unit}}{{n}} {{/each}}{{/each}}', '0HI1 0HI2 1LC3'],
  ['{{#each units}}{{#each table}}{{@../index}}{{../unit}}{{../../cost}} {{/each}}{{/each}}', '0HI0 0HI0 1LC0'],
  ['{{#each units as |unit|}}{{this.unit}}{{/each}}', 'HILC'],
  ['a  {{~name~}}  b{{! note }}', 'aKnightb'],
])('%s prints %s', async (content, expected) => {
  expect(await printed(content, { card, others })).toBe(expected);
});

test('a field hides a name of the deck or a helper, and @ reaches past it', async () => {
  expect(await printed('{{deck}} {{@deck.title}} {{range}}', { card: { deck: 'red', range: 2 } })).toBe('red Test 2');
});

test('@assumed leaves out the count', async () => {
  expect(await printed('{{@assumed}}', { card: { cost: 1, count: 1, assumed: ['count', 'cost'] } })).toBe('cost');
});

test('@fields, @cost and @tint serve a template that knows no field', async () => {
  const content = '{{#each @fields}}{{name}}|{{label}}|{{value}}{{/each}} [{{@cost}}] {{@tint}}';
  expect(await printed(content, { card: { hit_points: [3, 4], colour: '#102030' } })).toBe(
    'hit_points|Hit points|3, 4 [] #102030',
  );
});

test.each([
  ['{{nmae}}', 'unknown-name', '"name"'],
  ['{{effect.precent}}', 'unknown-name', '"percent"'],
  ['{{#if cots}}a{{/if}}', 'unknown-name', '"cost"'],
  ['{{#each units}}{{cost}}{{/each}}', 'unknown-name', '../cost'],
  ['{{../name}}', 'unknown-name', 'take out a ../'],
  ['{{@widht}}', 'unknown-name', '"@width"'],
  ['{{units.unit}}', 'unknown-name', '#each'],
  ['{{constructor}}', 'unknown-name', 'use '],
  ['{{wingspan}}', 'unknown-name', 'add it to a card, or use cost'],
  ['{{units}}', 'bad-argument', '#each'],
  ['{{effect}}', 'bad-argument', '.percent'],
  ['{{#if cost 0}}a{{/if}}', 'bad-argument', '(eq cost 0)'],
  ['{{#eahc tags}}a{{/eahc}}', 'unknown-helper', '"each"'],
  ['{{if cost}}', 'unknown-helper', '{{#if'],
])('%s is one error', async (content, code, hint) => {
  expect(await faultOf(`<textbox>\n${content}</textbox>`, { card })).toMatchObject(fault(code, 3, hint));
});

test('a misspelt name is reported once for all cards, and not again by the attribute that it fills', async () => {
  const problem = await faultOf('<g transform="translate({{cots}})"><circle r="1"/></g>', { card, others });
  expect(problem).toMatchObject(fault('unknown-name', 2, '"cost"'));
});

test.each(['</textbox><rect width="9" height="9"/>', 'a < b & c &nothing;', `"it's"`, '{{icon}} {T}', ']]> -->'])(
  'the value %s stays text',
  async (text) => {
    const { lines, shapes } = await draw('<textbox>{{text}}<br/>{{{text}}}</textbox>', { card: { text } });
    expect({ lines, shapes }).toEqual({ lines: [text, text], shapes: [] });
  },
);

test.each([
  ['fill="{{paint}}"', 'red" opacity="0'],
  ['style="fill:{{paint}}"', 'red;opacity:0'],
])('a value cannot add an attribute to %s', async (attribute, paint) => {
  const problem = await faultOf(`<circle r="1" ${attribute}/>`, { card: { paint } });
  expect(problem).toMatchObject({ code: 'bad-attribute', file: 'cards.yaml', line: 7 });
});

test('an empty cell in an attribute leaves what the group gives', async () => {
  const body = '<g fill="red"><circle r="1" fill="{{rare}}"/><icon name="{{rare}}" size="5"/>{{none}}</g>';
  const { shapes } = await draw(body, { card, others: [{ name: 'Other', rare: '' }] });
  expect(shapes.map(({ fill }) => fill.rgb)).toEqual([[255, 0, 0]]);
});
