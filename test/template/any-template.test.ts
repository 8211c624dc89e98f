import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attempt, Problems, SourceText } from '../../src/engine/base/problems.ts';
import { toSvg } from '../../src/engine/output/svg.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { HELPERS } from '../../src/engine/template/handlebars/helpers.ts';
import { parseTemplate } from '../../src/engine/template/handlebars/syntax.ts';
import { testHost } from '../support/host.ts';
import { draw, partial, svg } from './support.ts';

const oneOf = (words) => fc.constantFrom(...words.split(/\s+/));
const several = (item, maxLength, joint = '') => fc.array(item, { maxLength }).map((all) => all.join(joint));
const joined = (write, ...parts) => fc.tuple(...parts).map((values) => write(...values));

const operand = oneOf('name cost tags units this ../name @index @card cards nope 0 -1 2.5 "" "red" null true (list)');
const call = fc.oneof(
  operand,
  joined((name, given) => `${name} ${given}`, fc.constantFrom('t', ...Object.keys(HELPERS)), several(operand, 3, ' ')),
);
const mustache = call.map((inside) => `{{${inside}}}`);
const attribute = fc.tuple(
  oneOf(`x y width height r rx size gap grow padding fill stroke stroke-width opacity font-size min-size line-height
    letter-spacing transform clip-path href id viewBox d points name wrap align background style dy stroke-dasharray
    shape-inside shape-subtract shape-margin startOffset path`),
  fc.oneof(
    oneOf(
      '0 1 5 40 -3 1e6 1e-9 50% 2em red none true url(#g) url(#c) url(#a) #g #a a sun scale(0) 0,0,9,9 M0,0L5,5 inherit',
    ),
    mustache.map((each) => each.replaceAll('"', "'")),
  ),
);
const attributes = fc
  .uniqueArray(attribute, { maxLength: 5, selector: ([name]) => name })
  .map((all) => all.map(([name, value]) => ` ${name}="${value}"`).join(''));
const { content } = fc.letrec((tie) => ({
  content: several(
    fc.oneof(
      { maxDepth: 3 },
      fc.oneof(mustache, oneOf('word :sun: **a** <br/> {{>frame}}')),
      tie('element'),
      tie('element'),
      tie('block'),
    ),
    3,
  ),
  element: joined(
    (name, own, inside) => `<${name}${own}>${inside}</${name}>`,
    oneOf('g svg row column textbox text tspan textPath b icon rect circle path polygon use symbol clipPath style'),
    attributes,
    tie('content'),
  ),
  block: joined(
    (name, subject, inside) => `{{#${name} ${subject}}}${inside}{{/${name.replace('>', '')}}}`,
    oneOf('if each with >frame'),
    operand,
    tie('content'),
  ),
}));
const DEFINITIONS =
  '<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient><clipPath id="c"><circle r="9"/></clipPath>';
const whole = content.map((body) => svg(DEFINITIONS + body));
const damaged = joined(
  (text, at, cut, typed) => text.slice(0, at % text.length) + typed + text.slice((at % text.length) + cut),
  whole,
  fc.nat(),
  fc.nat(4),
  fc.oneof(oneOf('{{ }} < > " & {{else}} {{{{ <!--'), fc.string({ unit: 'binary', maxLength: 3 })),
);

test('any template gives a drawing or a diagnostic with a line and a hint', async () => {
  const card = { cost: 0, tags: ['a', 'b'], units: [{ n: 1 }] };
  const { project } = (await draw('', { card, files: partial('frame', '<g>{{> @partial-block}}</g>') })).edition;
  let drawings = 0;
  const holds = async (text) => {
    const problems = new Problems();
    const template = attempt(problems.report, () => parseTemplate(new SourceText('any.svg.hbs', text)));
    project.templates.cards.set('default', template);
    const face = new Edition(project, problems).face(project.game.cards[0]);
    for (const { place, hint } of problems.list()) expect([place.line > 0, hint.length > 0]).toEqual([true, true]);
    expect(await toSvg(testHost, [face], { x: 0, y: 0, width: 63.5, height: 88.9 })).not.toMatch(
      /NaN|Infinity|undefined/,
    );
    if (face.children.length > 0) drawings++;
  };
  await fc.assert(fc.asyncProperty(fc.oneof(whole, whole, damaged), holds), { numRuns: 1500 });
  expect(drawings).toBeGreaterThan(500);
}, 60_000);
