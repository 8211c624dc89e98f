import { expect, test } from 'vitest';
import { draw, FACE, fault, faultOf, partial, printed, svg } from './support.ts';

const card = { kind: 'badge', effect: { name: 'Fire' }, tags: ['a', 'b'] };
const others = [{ name: 'Page', rare: '' }];
const files = {
  ...partial('badge', '({{name}}{{size}})'),
  ...partial('frame', '[{{> @partial-block}}]'),
  ...partial('double', '{{#> frame}}={{> @partial-block}}{{/frame}}'),
  ...partial('layout', '{{#> head}}none{{/head}}'),
  ...partial('stars', '{{#if (gt n 0)}}x{{> stars n=(sub n 1)}}{{/if}}'),
};

test.each([
  ['{{> badge size=4}}{{> badge}}', '(Knight4)(Knight)'],
  ['{{> badge effect size=1}}', '(Fire1)'],
  ['{{> (concat kind) size=1}}[{{> (concat rare)}}]', '(Knight1)[]'],
  ['{{#> frame}}{{name}}{{/frame}}', '[Knight]'],
  ['{{#> double}}{{#> frame}}a{{/frame}}{{/double}}', '[=[a]]'],
  ['{{#each tags as |tag|}}{{#> frame}}{{tag}}{{@index}}{{../name}}{{/frame}}{{/each}}', '[a0Knight][b1Knight]'],
  ['{{#> special}}usual{{/special}}', 'usual'],
  ['{{> dot n=1}}{{#*inline "dot"}}.{{n}}{{/inline}}{{> dot n=2}}', '.1.2'],
  ['{{#> layout}}{{#*inline "head"}}{{name}}{{/inline}}{{/layout}} {{> layout}}', 'Knight none'],
  ['{{> stars n=3}}', 'xxx'],
])('%s prints %s', async (content, expected) => {
  expect(await printed(content, { card, others, files })).toBe(expected);
});

test.each([
  ['{{> bagde}}', 'missing-template', '"badge"'],
  ['{{> crown}}', 'missing-template', 'templates/partials/crown.svg.hbs'],
  ['{{#> frmae}}a{{/frmae}}', 'missing-template', '"frame"'],
  ['{{> badge size=1}}{{> badge sise=2}}', 'unknown-name', '"size"'],
  ['{{#*inlin "a"}}b{{/inlin}}', 'template-syntax', 'inline'],
])('%s is one error', async (content, code, hint) => {
  expect(await faultOf(`<textbox>${content}</textbox>`, { files })).toMatchObject(fault(code, 2, hint));
});

test.each([
  ['\n{{> part}}', 'over-limit', 'leads back'],
  ['\n{{> part}}{{> part}}', 'over-limit', 'leads back'],
  ['\n{{> @partial-block}}', 'missing-template', '{{#> NAME}}'],
  ['\n<circle r="1" fil="red"/>', 'unknown-attribute', '"fill"'],
  ['\n{{#if name}}<linearGradient id="g"/>', 'template-syntax', '{{/if}}'],
])('a fault in the partial %j is reported there, once', async (text, code, hint) => {
  const user = text.includes('id="g"') ? '<circle r="1" fill="url(#g)"/>' : '';
  const problem = await faultOf(`{{> part}}{{> part}}${user}`, { others, files: partial('part', text) });
  expect(problem).toMatchObject(fault(code, 2, hint, 'templates/partials/part.svg.hbs'));
});

test('a missing partial that holds the <svg> is the only error', async () => {
  const problem = await faultOf('', { files: { [FACE]: '{{> whole}}' } });
  expect(problem).toMatchObject(fault('missing-template', 1, 'whole.svg.hbs'));
});

test('a partial may be a whole file from a drawing program', async () => {
  const drawing = svg('<rect width="50" height="100"/>', 'width="10mm" height="10mm" viewBox="0 0 100 100"');
  const head = '<?xml version="1.0"?>\n<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">\n';
  expect((await draw('{{> logo}}', { files: partial('logo', head + drawing) })).boxes).toEqual([[0, 0, 5, 10]]);
});

test('each use of a partial paints with its own gradient', async () => {
  const gradient = '<linearGradient id="g"><stop stop-color="{{c}}"/><stop offset="1"/></linearGradient>';
  const files = partial('dot', `${gradient}<circle r="1" fill="url(#g)"/>`);
  const { shapes } = await draw('{{> dot c="red"}}{{> dot c="blue"}}', { files });
  expect(shapes.map(({ fill }) => fill.stops[0].colour.rgb.join())).toEqual(['255,0,0', '0,0,255']);
});
