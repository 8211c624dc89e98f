import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parsePo, poText } from '../support/catalogue.ts';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { getDocument } from '../support/pdfjs.ts';
import { partial } from '../template/support.ts';
import { built, poLine, textOf, tinyDeck, translated } from './languages-support.ts';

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

  const passagesOf = async (folder) =>
    (await translated(folder, 'de')).filter(({ key }) => key.startsWith('rulebook.')).map(({ source }) => source);

  /** The bookmarks with those under them, and where the links of the text lead. */
  async function navigationOf(folder) {
    const data = new Uint8Array(readBytes(join(folder, 'output/de/rulebook-a4.pdf')));
    const pdf = await getDocument({ data }).promise;
    const nested = (items) => items.map(({ dest, items }) => ({ dest, under: nested(items) }));
    const [bookmarks, links] = [nested(await pdf.getOutline()), []];
    for (let page = 1; page <= pdf.numPages; page++)
      links.push(...(await (await pdf.getPage(page)).getAnnotations()).map(({ dest }) => dest));
    await pdf.destroy();
    return { bookmarks, links };
  }

  it.each(['\n', '\r\n'])('finds every passage, with lines that end in %j', async (end) => {
    expect([...new Set(await passagesOf(deck(RULEBOOK.replaceAll('\n', end))))]).toEqual(Object.keys(WORDS));
  });

  it('prints each of them translated, and its links lead where they did', async () => {
    const folder = deck();
    await translated(folder, 'de', { ...WORDS, Mill: 'Mühle', sites: 'Orte', Contents: 'Inhalt', Total: 'Summe' });
    const text = textOf(await built(folder, 'de', 'rulebook-a4'));
    const plain = Object.values(WORDS).filter((words) => !/[[{]/.test(words));
    for (const words of [...plain, 'Siehe mehr und Schluss.', 'Schleife Mühle', 'Orte', 'Inhalt', 'Summe'])
      expect(text).toContain(words);
    const anchors = ['setup', 'setup-1', 'the-end', 'item'];
    const { bookmarks, links } = await navigationOf(folder);
    // The contents have the first bookmark, and a link to each heading.
    expect(bookmarks.slice(1)).toEqual(anchors.map((dest) => ({ dest, under: [] })));
    expect(links).toEqual([...anchors, 'setup-1', 'the-end']);
  });

  /** Builds with one text for every passage that `check` allows it for, and gives where each line starts. */
  async function structureWith(text) {
    const folder = deck();
    const plain = Object.keys(WORDS).filter((source) => !/[[{]/.test(source));
    const words = Object.fromEntries(plain.map((source) => [source, text]));
    await translated(folder, 'de', words);
    const { entries, placeOf } = parsePo(poText(folder));
    for (const { severity, line } of await diagnosticsOf(folder, '--lang', 'de'))
      if (severity === 'error') words[entries.findLast(({ key }) => placeOf(key).line <= line).source] = 'a';
    await translated(folder, 'de', words);
    const { pages } = await built(folder, 'de', 'rulebook-a4');
    const lines = pages.flatMap(({ items }, page) =>
      items
        .filter(({ y }, at) => at === 0 || Math.abs(y - items[at - 1].y) > 0.1)
        .map(({ x, y, size }) => ({ page, x: Math.round(x), y: Math.round(y), size: Math.round(size) })),
    );
    return { lines, ...(await navigationOf(folder)) };
  }

  it('keeps its structure, whatever is typed for a passage', { tags: 'long' }, async () => {
    const [expected, longer] = [await structureWith('a'), await structureWith('aaaa')];
    // A centred line starts where its length puts it.
    for (const [at, line] of expected.lines.entries()) if (line.x !== longer.lines[at].x) line.x = expect.any(Number);
    const slips = ['a\n\n# b', '- a', '-', '1. a', '2)', '> a', '# a', 'a #', 'a {#item}', '---', '===', '* * *'];
    slips.push('```', '~~~', 'a | b', 'a\\', '[!WARNING] a', '[a]: b', '![a](b)', 'a <!-- b', 'a {{!-- b }}');
    slips.push('a {{! b', 'a"\'', 'a]', '{{~cards.mill.name~}}');
    for (const text of slips) expect(await structureWith(text), text).toEqual(expected);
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
