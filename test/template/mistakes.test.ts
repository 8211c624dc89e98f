import { expect, test } from 'vitest';
import { attemptToDraw, FACE, fault, faultOf, svg } from './support.ts';

const DOT = '<circle r="1"';
const clipped = (content) => `<clipPath id="c">${content}</clipPath>${DOT} clip-path="url(#c)"/>`;

const MISTAKES = {
  'template-syntax': [
    ['{{#if name}}\n<g/>', '{{/if}}'],
    ['{{#if name}}\n{{!-- {{/if}} --}}', '{{/if}}'],
    ['{{#if name}}\n{{/each}}', '{{/if}}'],
    ['{{/if}}', '{{#block}}'],
    ['<textbox>{{name</textbox>\n<textbox>{{name}}</textbox>', '}}'],
    ['<textbox>{{name}</textbox>', '}}'],
    ['<textbox>{{add 1 (mul 2 3}}</textbox>', '( its )'],
    ['<g>\n<g/>', '</g>'],
    ['<textbox>a<br>b</textbox>', '/>'],
    ['</g>', 'take it out'],
    ['<textbox>a</textbx>', '</textbox>'],
    ['<circle r=1/>', 'quotes'],
    ['<circle {{name}}/>', 'not a tag'],
    ['<textbox>a & b</textbox>', '&amp;'],
    ['<textbox>caf&eacute;</textbox>', 'character itself'],
    ['Hello', '<textbox>'],
    ['{{name}}', '<textbox>'],
    [`${DOT}>Hello</circle>`, '<textbox>'],
  ],
  'unknown-attribute': [
    ['<rect widht="5" height="5"/>', '"width"'],
    ['<icon nmae="sun" size="5"/>', '"name"'],
    [`${DOT} style="strokewidth:1"/>`, '"stroke-width"'],
    ['<textbox text-align="center">a</textbox>', '"align"'],
    ['<textbox style="text-align:center">a</textbox>', '"align"'],
    [`<symbol id="s" viewbox="0 0 1 1"/><use href="#s"/>`, '"viewBox"'],
    [clipped('<circle r="1" cz="1"/>'), ''],
  ],
  'bad-attribute': [
    [`${DOT} fill="rde"/>`, 'colour'],
    [`${DOT} cx="5,5"/>`, 'length'],
    [`${DOT} transform="rotate(45"/>`, 'rotate(45)'],
    [`${DOT} visibility="hiden"/>`, '"hidden"'],
    [`<linearGradient id="gold"/>${DOT} fill="url(#glod)"/>`, '"gold"'],
    ['<textbox width="-1">a</textbox>', '0 or more'],
    [`${DOT} stroke="red" stroke-linecap="rond"/>`, '"round"'],
    [`${DOT} clip-path="circle(big)"/>`, 'circle(40%'],
    ['<path d="M0 0 X"/>', 'path data'],
    ['<use x="1"/>', 'href'],
    ['<icon name="sun"/>', 'size'],
    ['<icon name="sun" size="big"/>', 'length'],
    ['<textbox align="centre">a</textbox>', '"center"'],
  ],
  'unsupported-svg': [
    ['<textbx>a</textbx>', '"textbox"'],
    ['<b>a</b>', '<textbox>'],
    ['<flowRoot/>', '<textbox>'],
    ['<foreignObject/>', 'shapes'],
    ['<text style="text-shadow:1px 1px">a</text>', 'drop-shadow'],
    [`<lineargradient id="g"/>`, '"linearGradient"'],
    [`<linearGradient id="g"><stpo/></linearGradient>${DOT} fill="url(#g)"/>`, '<stop>'],
    [`${DOT}><textbox>a</textbox></circle>`, 'after the <circle>'],
    ['<text style="font:bold 9pt Alegreya">a</text>', ''],
    ['<textbox><textPath>a</textPath></textbox>', '<text>'],
    ['<text><tspan transform="scale(2)">a</tspan></text>', 'whole text'],
    ['<style>@media print { fill: red }</style>', 'class'],
    ['<use href="other.svg#a"/>', 'partial'],
    [clipped('<crcle/>'), 'paths'],
  ],
  'ignored-svg': [
    ['<circle cx="1"/>', 'r="5"'],
    ['<rect width="-1" height="1"/>', '0 or more'],
    ['<rect width="1"/>', 'add'],
    [clipped('<g/>'), 'paths'],
    ['<g id="a"><use href="#a"/></g>', 'outside'],
  ],
  'unknown-font': [['<textbox font-family="Alegraya">a</textbox>', '"Alegreya"']],
  'over-limit': [['{{#each (range 1 9999)}}{{#each (range 1 9999)}}{{/each}}{{/each}}', 'shorter loops']],
};

test.each(Object.entries(MISTAKES).flatMap(([code, cases]) => cases.map(([body, hint]) => [body, code, hint])))(
  '%j is one %s, at its line',
  async (body, code, hint) => {
    expect(await faultOf(`<g/>\n${body}`, { others: [{ name: 'Page' }] })).toMatchObject(fault(code, 3, hint));
  },
);

test.each([
  ['viewbox="0 0 635 889"', 'unknown-attribute', '"viewBox"'],
  ['filter="url(#f)"', 'bad-attribute', 'id="f"'],
  ['viewBox="0 0 100 100"', 'bad-attribute', '0 0 63.5 88.9'],
])('%s on the root is reported', async (root, code, hint) => {
  expect(await faultOf('', { root })).toMatchObject(fault(code, 1, hint));
});

test.each(['', '<g/>'])('the template %j is an error', async (text) => {
  expect(await faultOf('', { files: { [FACE]: text } })).toMatchObject({ code: 'template-syntax', file: FACE });
});

test.each(['\n', '\r\n'])('a place is exact after blocks and comments, with the line end %j', async (end) => {
  const text = svg('{{! note }}\n  {{#if name}}\n  <circle r="1"\n    fil="red"/>\n  {{/if}}').replaceAll('\n', end);
  expect(await faultOf('', { files: { [FACE]: text } })).toMatchObject({ line: 5, column: 5 });
});

test('separate mistakes come in one run, and the rest is drawn', async () => {
  const { problems, shapes } = await attemptToDraw(`<rct/>\n${DOT} fil="red"/>\n<icon name="snu" size="1"/>`);
  expect(problems().map(({ line }) => line)).toEqual([2, 3, 4]);
  expect(shapes).toHaveLength(1);
});
