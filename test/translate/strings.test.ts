import { describe, expect, it } from 'vitest';
import { SourceText } from '../../src/engine/base/place.ts';
import { readRulebook } from '../../src/engine/layout/rulebook/read-rulebook.ts';
import { rulebookPassages, TranslatedRulebook } from '../../src/engine/model/translation/rulebook-strings.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { parseTemplate } from '../../src/engine/template/handlebars/syntax.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';
import { partial } from '../template/support.ts';
import { built, editionOf, poLine, textOf, tinyDeck, translated } from './languages-support.ts';

const box = (content) => `<textbox x="5" y="5" width="54" font-size="8pt">${content}</textbox>`;
const keysOf = (entries, family) => entries.map(({ key }) => key).filter((key) => key.startsWith(family));

describe('cards', () => {
  it('translates name, text, flavor and what translate: lists, and no other field', async () => {
    const folder = tinyDeck({
      card: { text: 'Pay {cost}.', flavor: 'Dusty', cost: 3, motto: 'Grind', code: 'AB', acts: [{ note: 'Turn' }] },
      deck: { translate: ['motto', 'acts.note'] },
      face: box('{{name}} {{text}} {{flavor}} {{motto}} {{code}} {{#each acts}}{{note}}{{/each}}'),
    });
    const words = { Mill: 'Mühle', 'Pay {cost}.': 'Zahle {cost}.', Dusty: 'Staubig', Grind: 'Mahle', Turn: 'Dreh' };
    expect(keysOf(await translated(folder, 'de', words), 'card.')).toEqual(
      ['name', 'text', 'flavor', 'motto', 'acts.0.note'].map((field) => `card.mill.${field}`),
    );
    expect(textOf(await built(folder, 'de'))).toContain('Mühle Zahle 3. Staubig Mahle AB Dreh');
  });

  it('translates fields of the kind text, terms and listed values under a rules model', async () => {
    const rules = `vocabulary: { crops: { rye: { name: Rye, short: R } } }
values: { motto: Onward }
types: { site: { name: Site, fields: { crop: { refers: crops }, acts: { of: { fields: { note: text } } } } } }`;
    const folder = tinyDeck({
      card: { type: 'site', crop: 'rye', acts: [{ note: 'Turn' }], text: 'Grind {crop.name}.' },
      deck: { rules: 'rules.yaml', translate: ['rules.motto'] },
      face: box('{{text}} {{crop.short}} {{rules.types.site.name}} {{#each acts}}{{note}}{{/each}} {{rules.motto}}'),
      files: { 'rules.yaml': rules },
    });
    const words = { Rye: 'Korn', R: 'K', Site: 'Ort', Turn: 'Dreh', Onward: 'Los' };
    await translated(folder, 'de', { ...words, 'Grind {crop.name}.': 'Mahle {crop.name}.' });
    expect(textOf(await built(folder, 'de'))).toContain('Mahle Korn. K Ort Dreh Los');
  });

  it('keeps apart the translations of two cards that share a YAML anchor', async () => {
    const folder = memoryDeck({
      'cards.yaml': 'translate: [acts]\ncards:\n- { id: a, name: A, acts: &x [Turn] }\n- { id: b, name: B, acts: *x }',
      'locales/de.po': [
        ['a', 'Drehen'],
        ['b', 'Wenden'],
      ]
        .map(([id, text]) => `msgctxt "card.${id}.acts.0"\nmsgid "Turn"\nmsgstr "${text}"\n`)
        .join('\n'),
    });
    expect(textOf(await built(folder, 'de'))).toMatch(/Drehen.*Wenden/);
  });

  it("translates the built-in face's headings and the sheets' labels", async () => {
    const folder = tinyDeck({ card: { type: 'site', upkeep: 1.5, yield: { grain: 2 } } });
    await translated(folder, 'de', {
      ...{ Mills: 'Mühlen', site: 'Ort', Upkeep: 'Pacht', Yield: 'Ertrag', grain: 'Korn' },
      '{title} · sheet {sheet} of {sheets} · fronts': '{title} · Bogen {sheet} von {sheets}',
      '{length} mm. Print at actual size.': '{length} mm. Nicht skalieren.',
    });
    const text = textOf(await built(folder, 'de')).toLowerCase();
    for (const words of ['pacht 1,5', 'ertrag korn 2', 'mühlen · bogen 1 von 1', 'nicht skalieren'])
      expect(text).toContain(words);
    expect(text).toMatch(/o ?r ?t/);
  });

  it.each([
    ['mottto', 'no card has a field "mottto"', 'did you mean "motto"?'],
    ['rules.motto', 'there is no value rules.motto', ''],
  ])('refuses translate: [%s]', async (path, message, hint) => {
    const folder = tinyDeck({ card: { motto: 'Grind', type: 'site' }, deck: { translate: [path] } });
    expect(await diagnosticsOf(folder)).toMatchObject([
      { code: 'untranslatable', message: expect.stringContaining(message), hint: expect.stringContaining(hint) },
    ]);
  });
});

describe('labels', () => {
  it("collects what t is given in quotes, in a field and in a partial's parameter", async () => {
    const folder = tinyDeck({
      card: { type: 'site', cost: 2 },
      face: box('{{t "Cost: "}}{{cost}} {{t type}} {{#if (eq type "site")}}{{> head words="Upkeep"}}{{/if}}'),
      files: partial('head', '{{t words}}'),
    });
    await translated(folder, 'de', { 'Cost: ': 'Preis:', site: 'Ort', Upkeep: 'Pacht' });
    expect(textOf(await built(folder, 'de'))).toContain('Preis: 2 Ort Pacht');
  });

  it.each(['(concat "A " this)', 'this'])('refuses {{t %s}}, even in the source language', async (argument) => {
    const folder = tinyDeck({ face: box(`{{#with name}}{{t ${argument}}}{{/with}}`) });
    expect(await diagnosticsOf(folder)).toMatchObject([{ code: 'untranslatable', line: 2 }]);
  });

  it("reports a letter that no font has in a sheet's label", async () => {
    const folder = tinyDeck();
    await translated(folder, 'ja', { 'Fold here': '折' });
    expect(await diagnosticsOf(folder, '--lang', 'ja')).toMatchObject([
      { code: 'missing-glyph', file: 'locales/ja.po', line: poLine(folder, 'ja', '折') },
    ]);
  });
});

describe('the rulebook', () => {
  const RULEBOOK = `# Title

## Setup ##

See [more](#setup-1) and [the end][last],
over two lines.
> [!TIP]
> Tip text

[last]: #the-end

- Item
  1. Inner

{{#each cards}}- Looped {{name}}
{{/each}}

| Head | Other |
|---|---|
{{! a note }}
| Cell | Last|

{{picture "mill" caption="Caption" side="face"}}

{{labelled "mill" width='Label'}}

![Alt](art/dot.svg)

\`\`\`
Typed
- Twice
\`\`\`

## Setup

{{components}}

The end
-------

## Named {#item}
`;
  const deck = (rulebook = RULEBOOK) =>
    tinyDeck({
      card: { category: 'sites' },
      face: '<textbox x="5" y="5" part="width">{{name}}</textbox>',
      files: {
        'rulebook.md': rulebook,
        'art/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 9"><circle r="4"/></svg>',
      },
    });
  const WORDS = {
    Title: 'Titel',
    Setup: 'Aufbau',
    'See [more](#setup-1) and [the end][last], over two lines.': 'Siehe [mehr](#setup-1) und [Schluss][last].',
    'Tip text': 'Rat',
    Item: 'Punkt',
    Inner: 'Innen',
    'Looped {{name}}': 'Schleife {{name}}',
    Head: 'Kopf',
    Other: 'Anderes',
    Cell: 'Zelle',
    Last: 'Letztes',
    Caption: 'Die "Legende"',
    Label: "Wie's heißt",
    Alt: 'Bild',
    Typed: 'Getippt',
    Twice: 'Zweimal',
    'The end': 'Item',
    Named: 'Benannt',
  };

  it.each(['\n', '\r\n'])('finds every passage, with lines that end in %j', (end) => {
    const passages = rulebookPassages(new SourceText('', RULEBOOK.replaceAll('\n', end)));
    expect([...new Set(passages.map(({ text }) => text))]).toEqual(Object.keys(WORDS));
  });

  it('prints each of them translated, and its links lead where they did', async () => {
    const folder = deck();
    await translated(folder, 'de', { ...WORDS, Mill: 'Mühle', sites: 'Orte', Contents: 'Inhalt', Total: 'Summe' });
    const text = textOf(await built(folder, 'de', 'rulebook-a4'));
    const plain = Object.values(WORDS).filter((words) => !/[[{]/.test(words));
    for (const words of [...plain, 'Siehe mehr und Schluss.', 'Schleife Mühle', 'Orte', 'Inhalt', 'Summe'])
      expect(text).toContain(words);
    const edition = await editionOf(folder, 'de');
    const { headings, blocks } = readRulebook(edition, edition.project.rulebook);
    expect(headings.map(({ anchor }) => anchor)).toEqual(['setup', 'setup-1', 'the-end', 'item']);
    expect(blocks[1].words.flatMap(({ link }) => link ?? [])).toEqual(['#setup-1', '#the-end']);
  });

  const shapeOf = ({ kind, look, level, anchor, blocks, items, rows }) => ({
    ...{ kind, look, level, anchor },
    blocks: blocks?.map(shapeOf),
    items: items?.map((item) => item.map(shapeOf)),
    rows: rows?.map((row) => row.map((cell) => cell.length > 0)),
  });

  it('keeps its structure, whatever is typed for a passage', async () => {
    const source = await openEdition(deck());
    const { project, problems } = source;
    const passages = rulebookPassages(project.rulebook.source);
    const expected = readRulebook(source, project.rulebook).blocks.map(shapeOf);
    const slips = ['a\n\n# b', '- a', '-', '1. a', '2)', '> a', '# a', 'a #', 'a {#item}', '---', '===', '* * *'];
    slips.push('```', '~~~', 'a | b', 'a\\', '[!WARNING] a', '[a]: b', '![a](b)', 'a <!-- b', 'a {{!-- b }}');
    slips.push('a {{! b', 'a"\'', 'a]', '{{~cards.mill.name~}}');
    for (const text of slips) {
      const place = () => ({ file: 'de.po' });
      const translations = new Map(passages.map((passage) => [passage, { text, place }]));
      const rulebook = parseTemplate(new TranslatedRulebook(project.rulebook.source, translations));
      expect(readRulebook(new Edition(project, problems), rulebook).blocks.map(shapeOf), text).toEqual(expected);
    }
  });

  it('reports a fault in a translation at its line of the PO file, and one in the source at its own', async () => {
    const folder = deck('# Title\n\nFirst\nparagraph.\n\nSecond.\n\n{{cards.mil.name}}\n');
    await translated(folder, 'de', { 'First paragraph.': 'Erster.', 'Second.': 'Zweiter 折.' });
    const found = await diagnosticsOf(folder, '--lang', 'de');
    expect(found.map(({ code, file, line }) => [code, file, line]).sort()).toEqual([
      ['missing-glyph', 'locales/de.po', poLine(folder, 'de', '折')],
      ['unknown-name', 'rulebook.md', 8],
    ]);
  });
});
