import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { diagnosticsOf, makeDeck, ROOT, scrollwork } from '../support/deck.ts';
import { CARD, expectRefusal, FACE, face, icon, smallDeck, svg, words } from './support.ts';

const BLURRED =
  '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><rect width="9" height="9" filter="url(#f)"/>';
const OUTSIDE = {
  'cards.csv': 'name\nSecret',
  'cards.yaml': CARD,
  'rules.yaml': 'values: { secret: 1 }',
  'art.svg': svg('<rect id="a" width="9" height="9"/>'),
  'font.ttf': readFileSync(join(ROOT, 'test/text/fonts/plain.ttf')),
  'art.png': readFileSync(join(ROOT, 'test/art/samples/figma.png')),
  'words.md': 'Secret',
  'folder/default.svg.hbs': svg(''),
};

/** A deck in a folder of its own, with other files beside it. */
function deckAmongOthers(filesOf) {
  const outer = makeDeck(OUTSIDE);
  const folder = join(outer, 'deck');
  for (const [path, content] of Object.entries({ 'cards.yaml': CARD, ...filesOf(outer) })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return { outer, folder };
}

const linked = (href) => `<image width="9" height="9" xlink:href="${href}"/>`;

describe.each([
  ['cards:', 'cards.csv', (path) => ({ 'cards.yaml': `cards: ${path}` })],
  ['rules:', 'rules.yaml', (path) => ({ 'cards.yaml': `rules: ${path}\n${CARD}` })],
  ["a card's art", 'art.svg', (path) => ({ 'cards.yaml': `${CARD}    art: ${path}` })],
  ["a template's <image>", 'art.svg', (path) => face(linked(path))],
  ['a picture linked in art', 'art.svg', (path) => ({ ...face(linked('a.svg')), 'a.svg': svg(linked(path)) })],
  [
    'a picture linked in blurred art',
    'art.png',
    (path) => ({ ...face(linked('a.svg')), 'a.svg': svg(BLURRED + linked(path)) }),
  ],
])('%s', (_name, target, filesOf) => {
  test.each(['..', 'an absolute path', 'a symlink'])('leaves the deck by %s only with --root', async (way) => {
    const pathIn = (outer) =>
      way === '..' ? `../${target}` : way === 'a symlink' ? `link-${target}` : join(outer, target);
    const { outer, folder } = deckAmongOthers((outer) => filesOf(pathIn(outer)));
    symlinkSync(join(outer, target), join(folder, `link-${target}`));
    await expectRefusal(folder, 'outside-root');
    expect((await diagnosticsOf(folder, '--root', outer)).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

test.each([
  ['cards.yaml', 'cards.yaml', {}],
  [FACE, 'art.svg', {}],
  ['templates/cards', 'folder', {}],
  ['templates/partials/a.svg.hbs', 'art.svg', face('{{> a}}')],
  ['templates/charts/a.svg.hbs', 'art.svg', {}],
  ['templates/icons/own.svg', 'art.svg', icon('')],
  ['fonts/a.ttf', 'font.ttf', {}],
  ['fonts', 'folder', {}],
  ['rulebook.md', 'words.md', {}],
])('%s cannot be a symlink out of the deck, without --root', async (path, target, files) => {
  const { outer, folder } = deckAmongOthers(() => files);
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  rmSync(join(folder, path), { force: true });
  symlinkSync(join(outer, target), join(folder, path));
  await expectRefusal(folder, 'outside-root');
  expect((await diagnosticsOf(folder, '--root', outer)).map(({ code }) => code)).not.toContain('outside-root');
});

test.each([
  ['a template', { 'cards.yaml': `${CARD}    template: ../../../folder/default`, ...face('') }, 'missing-template'],
  ['a partial', face('{{> "../../../folder/default"}}'), 'missing-template'],
  ['a <use>', face('<use href="../art.svg#a"/>'), 'unsupported-svg'],
  [
    'an external entity',
    icon(`<!DOCTYPE svg [<!ENTITY a SYSTEM "../../../words.md">]>${svg('<text>&a;</text>')}`),
    'unsupported-svg',
  ],
  ['a <use> in blurred art', icon(svg(`${BLURRED}<use href="../../../art.svg#a"/>`)), 'unsupported-svg'],
  [
    'a filter',
    icon(svg('<filter id="f"><feImage href="../../../art.svg"/></filter><g filter="url(#f)"/>')),
    'outside-root',
  ],
])('%s does not reach a file beside the deck', (_name, files, code) =>
  expectRefusal(deckAmongOthers(() => files).folder, code),
);

test('a refusal does not tell whether the file outside exists', async () => {
  const said = async (name) => {
    const { folder } = deckAmongOthers(() => ({ 'cards.yaml': `cards: ../${name}` }));
    return JSON.stringify(await diagnosticsOf(folder)).replaceAll(name, '');
  };
  expect(await said('cards.csv')).toBe(await said('curds.csv'));
});

test('an address is refused and never fetched', async () => {
  let connections = 0;
  const server = createServer((_request, response) => response.end(svg('')));
  server.on('connection', () => connections++);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/a`;
  for (const files of [
    { 'cards.yaml': `cards: ${url}.csv` },
    { 'cards.yaml': `rules: ${url}.yaml\n${CARD}` },
    { 'rulebook.md': `![a](${url}.svg)` },
    face(linked(`${url}.svg`)),
    face(`<style>@import url(${url}.css);</style>`),
    icon(svg(linked(`${url}.png`))),
    icon(svg(BLURRED + linked(`${url}.png`))),
    icon(svg(`${BLURRED}<style>@import "${url}.css";</style>`)),
    icon(svg(`${BLURRED}<rect width="9" height="9" fill="url(${url}.svg#a)"/>`)),
    icon(svg(`${BLURRED}<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="${url}.svg"/>`)),
    icon(`<!DOCTYPE svg [<!ENTITY % a SYSTEM "${url}.dtd"> %a;]>${svg('')}`),
  ]) {
    expect((await scrollwork('build', smallDeck(files, makeDeck))).status, JSON.stringify(files)).toBe(1);
  }
  // As art, it is a placeholder with a warning.
  const online = smallDeck({ 'cards.yaml': `${CARD}    art: ${url}.svg` }, makeDeck);
  expect((await scrollwork('build', online, '--strict')).status).toBe(1);
  expect(connections).toBe(0);
});

describe.each(['constructor', '__proto__', 'toString'])('the name %s', (name) => {
  test.each([
    ['a value', words(`{{${name}}}`), 'unknown-name'],
    ['a part of a value', words(`{{deck.${name}}}`), 'unknown-name'],
    ['a helper', words(`{{${name} "1"}}`), 'unknown-helper'],
    ['a partial', words(`{{> ${name}}}`), 'missing-template'],
    ['an element', face(`<${name}/>`), 'unsupported-svg'],
    ['an icon', face(`<icon name="${name}" size="5"/>`), 'unknown-icon'],
    ['a colour', face(`<rect width="1" height="1" fill="${name}"/>`), 'bad-attribute'],
    ['an entity', face(`<text>&${name};</text>`), 'template-syntax'],
    ['a placeholder', { 'cards.yaml': `${CARD}    text: "{cards.one.${name}}"` }, 'unknown-value'],
    ['a size', { 'cards.yaml': `size: ${name}\n${CARD}` }, 'wrong-kind'],
    ['a game', { 'cards.yaml': `rules: r.yaml\n${CARD}`, 'r.yaml': `game: ${name}` }, 'unknown-game'],
    ["a rulebook's value", { 'rulebook.md': `{{cards.${name}}}` }, 'unknown-name'],
  ])('is not known as %s', (_kind, files, code) => expectRefusal(smallDeck(files), code));

  test('is a field like any other, and changes no other object', async () => {
    const folder = smallDeck({ 'cards.yaml': `${CARD}    ${name}: { spread: 1 }\n  - name: Two` });
    const [one, two] = JSON.parse((await scrollwork('list', folder, '--json')).stdout).cards;
    expect(Object.getOwnPropertyDescriptor(one, name).value).toEqual({ spread: 1 });
    expect([Object.hasOwn(two, name), {}.spread, Object.spread]).toEqual([false, undefined, undefined]);
  });
});

test.each([
  words('{{#with (lookup (lookup name "constructor") "constructor")}}{{this "globalThis.ran = 1"}}{{/with}}'),
  face('<script>globalThis.ran = 1</script>'),
  { 'cards.yaml': `${CARD}    a: !!js/function "function () { globalThis.ran = 1 }"\n    text: "{a.call}"` },
  {
    'cards.yaml': `rules: r.yaml\n${CARD}`,
    'r.yaml': `checks:\n  - code: a\n    require: name.constructor.constructor("globalThis.ran = 1")()`,
  },
])('code in a deck is refused, not run (%#)', async (files) => {
  const { status } = await scrollwork('build', smallDeck(files));
  expect([status, globalThis.ran]).toEqual([1, undefined]);
});
