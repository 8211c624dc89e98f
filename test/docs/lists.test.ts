import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CODES } from '../../src/engine/base/codes.ts';
import { LIMITS } from '../../src/engine/base/limits.ts';
import { BUILT_IN_FIELDS } from '../../src/engine/model/game.ts';
import { KINDS } from '../../src/engine/model/rules/schema.ts';
import { settingsSchema } from '../../src/engine/model/settings.ts';
import { CARD_SIZES } from '../../src/engine/model/sizes.ts';
import { BUNDLE_WORDS, WORDS } from '../../src/engine/model/translation/words.ts';
import { ELEMENTS } from '../../src/engine/template/elements/index.ts';
import { HELPERS } from '../../src/engine/template/handlebars/helpers.ts';
import { TEXT_HELPERS } from '../../src/engine/template/handlebars/text-helpers.ts';
import { blocksOf, proseOf, read, rowsIn, section, spansIn } from './manual.ts';

const rows = (page, heading) =>
  rowsIn(section(`docs/${page}`, heading)).map((cells) => cells.map((cell) => cell.replaceAll('`', '')));
const names = (page, heading) =>
  rows(page, heading)
    .flatMap(([cell]) => cell.split(', '))
    .sort();
const keys = (object) => Object.keys(object).sort();

test('diagnostics.md has every code once, with its severity, and no other', () => {
  const documented = rows('diagnostics.md', 'Codes').map(([code, severity]) => [code, severity]);
  expect(documented.sort()).toEqual(Object.entries(CODES).sort());
});

test('limits.md has every limit with its value', () => {
  const shown = ([name, value]) => [
    name,
    name.endsWith('Bytes') ? `${value / 2 ** 20} MB` : value.toLocaleString('en'),
  ];
  const documented = rows('limits.md', 'Limits').map(([name, value]) => [name, value]);
  expect(documented.sort()).toEqual(Object.entries(LIMITS).map(shown).sort());
});

test('deck.md has every setting, built-in field and card size', () => {
  expect(names('deck.md', 'Settings')).toEqual(Object.keys(settingsSchema.shape).sort());
  expect(names('deck.md', 'Fields')).toEqual([...BUILT_IN_FIELDS].sort());
  expect(rows('deck.md', 'Card sizes')).toEqual(
    Object.entries(CARD_SIZES).map(([name, { width, height }]) => [name, `${width} × ${height}`]),
  );
});

/** A setting may be a list, or have several forms; this finds the form that has settings of its own. */
const settingsOf = (node) =>
  node.properties ?? [node.items ?? [], node.anyOf ?? []].flat().map(settingsOf).find(Boolean);
const schema = (name) => settingsOf(JSON.parse(read(`schemas/${name}.schema.json`)));

test.each([
  ['printing.md', 'print'],
  ['rulebook.md', 'rulebook'],
])('the example in %s has every setting of %s', (page, name) => {
  const { content } = blocksOf(`docs/${page}`).find(({ content }) => content.startsWith(`${name}:`));
  expect(keys(parse(content)[name])).toEqual(keys(settingsOf(schema('cards')[name])));
});

test('rules.md has every setting of the file and of a check, and every kind of field', () => {
  const rules = schema('rules');
  expect(names('rules.md', 'The rules model')).toEqual(keys(rules));
  const [settings] = section('docs/rules.md', 'Your own checks').split('### Expressions');
  expect(
    rowsIn(settings)
      .flatMap(([cell]) => spansIn(cell))
      .sort(),
  ).toEqual(keys(settingsOf(rules.checks)));
  expect(names('rules.md', 'Types and fields')).toEqual(expect.arrayContaining([...KINDS]));
});

test('templates.md names every element that draws', () => {
  const page = read('docs/templates.md');
  const drawn = [...ELEMENTS].flatMap(([name, { draw }]) => (draw ? name : []));
  expect(drawn.filter((name) => !new RegExp(`\`<?${name}[\`> ]`).test(page))).toEqual([]);
});

test('templates.md has every helper', () => {
  expect(spansIn(section('docs/templates.md', 'Helpers'))).toEqual(
    expect.arrayContaining(keys({ ...HELPERS, ...TEXT_HELPERS })),
  );
});

test("translations.md has every setting of a language, and all of Scrollwork's own words", () => {
  expect(names('translations.md', "A language's settings")).toEqual(keys(schema('locale')));
  const given = [
    ...spansIn(proseOf('docs/translations.md')),
    ...blocksOf('docs/translations.md').flatMap(({ content }) => content.split('\n')),
  ];
  expect(given).toEqual(expect.arrayContaining([WORDS, BUNDLE_WORDS].flatMap(Object.values)));
});
