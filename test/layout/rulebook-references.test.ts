import { describe, expect, it } from 'vitest';
import { alphabetOf } from '../../src/engine/layout/rulebook/alphabet.ts';
import { getDocument } from '../support/pdfjs.ts';
import { MIDDLE, problemsIn, prose, typeset } from './rulebook-support.ts';

const BREAK = '\n\n{{page-break}}\n\n';
const inLanguage = (language, names) => ({
  'cards.yaml': `title: Harbour\nlanguage: ${language}\ncards:\n${names.map((name, at) => `  - { id: c${at}, name: ${name} }\n`).join('')}`,
});
const summary = (problems) => problems.map(({ code, line, hint }) => `${code} ${line}: ${hint}`);

describe('a page reference', () => {
  it('gives the page of a heading, a chart, a figure and a card, and leads there', async () => {
    const markdown = [
      'See {{page "end"}}, {{page "chart:end"}}, {{page "stall"}}, {{page cards.lighthouse}}.',
      '{{picture "market" id="stall"}}\n\n{{picture "lighthouse" side="back"}}',
      '{{chart "end"}}',
      '{{picture "lighthouse"}}',
      '## End',
    ].join(BREAK);
    const book = await typeset(markdown, { 'templates/charts/end.svg.hbs': '<svg><rect width="9" height="9"/></svg>' });
    expect(book.text).toContain('See 6, 4, 3, 5.');
    const pdf = await getDocument({ data: new Uint8Array(book.bytes()) }).promise;
    const links = await (await pdf.getPage(2)).getAnnotations();
    const pageOf = async ({ dest }) => (await pdf.getPageIndex((await pdf.getDestination(dest))[0])) + 1;
    expect(await Promise.all(links.map(pageOf))).toEqual([6, 4, 3, 5]);
  });

  it('takes a name as it prints', async () => {
    const markdown = ['See {{page "Your turn"}}, {{page "Market"}}.', '{{picture "market"}}', '## Your turn'];
    expect((await typeset(markdown.join(BREAK))).text).toContain('See 4, 3.');
  });

  it('is true when each number would move the heading to the page of the other', async () => {
    // So many tens push the heading on to page 11, and so many elevens, which are narrower, bring it back.
    const book = await typeset(
      `${`x${BREAK}`.repeat(8)}x\n\n{{column-break}}\n\n${'{{page "end"}}, '.repeat(820)}\n\n## End`,
    );
    expect(book.at('End').page).toBe(11);
    expect(new Set(book.text.match(/\d+/g))).toEqual(new Set(['11']));
  });

  it('is an error if it names nothing, or a card that is not shown', async () => {
    expect(summary(await problemsIn('## Looting\n\n{{page "lootng"}}\n\n{{page "market"}}'))).toEqual([
      'broken-link 3: did you mean "looting"?',
      'broken-link 5: show it with {{picture "market"}} or in a {{gallery}}',
    ]);
  });
});

describe('footnotes', () => {
  it('are numbered as cited, from wherever they stand', async () => {
    const { text } = await typeset(`[^b]: Bee.
[^A]: Ay, see[^c].

    More of it.

One[^a][^b] two^[In *line*.] \\[^b]

- item[^b]

> Box[^e\u0301]

| Head |
|---|
| 3[^e] |

[^c]: Cee[^a].
[^é]: Dee
    goes on.
[^e]:
    Ee.
`);
    expect(text.replaceAll(' ', '')).toBe(
      'One1,3two4[^b]•item3Box5Head361Ay,see2.Moreofit.2Cee1.3Bee.4Inline.5Deegoeson.6Ee.',
    );
  });

  it('stand at the foot of the column that cites them, clear of its text', async () => {
    const numbers = Array.from({ length: 24 }, (_, at) => 100 + at);
    const cited = numbers.map(
      (n) => `${prose(1 + (n % 9))} C${n}[^${n}] ${prose(n % 4)}\n\n[^${n}]: N${n} ${'note '.repeat((n % 7) * 9)}`,
    );
    const book = await typeset(cited.join('\n\n'));
    const columnOf = ({ page, x }) => `${page} ${x > MIDDLE}`;
    for (const n of numbers) {
      const note = book.at(`N${n}`);
      expect(columnOf(note), `note ${n}`).toBe(columnOf(book.at(`C${n}`)));
      const text = book.all('tide').filter((line) => columnOf(line) === columnOf(note));
      expect(note.y).toBeGreaterThan(Math.max(...text.map(({ y }) => y)) + 4);
    }
    expect(Math.max(...book.all('note').map(({ y }) => y))).toBeLessThan(275);
  });

  it('go on in the next columns if they are very long', async () => {
    const book = await typeset(`Start[^1] here.\n\nAfter.\n\n[^1]: First ${'note '.repeat(2500)} last`);
    expect([book.at('First').page, book.at('last').page, book.text.match(/note/g).length]).toEqual([2, 3, 2500]);
    expect(Math.max(...book.all('note').map(({ y }) => y))).toBeLessThan(275);
  });

  it('are reported if they have no text, no mark or one name', async () => {
    const problems = await problemsIn('A[^fogs] b[^1]\n\n[^fog]: Thick.\n\n[^1]: One.\n[^1]: Two.');
    expect(problems.map(({ code, line }) => `${code} ${line}`).sort()).toEqual([
      'duplicate-id 6',
      'stray-markup 1',
      'unused-footnote 3',
    ]);
  });
});

describe('the index and the glossary', () => {
  it('list keywords, cards, terms and entries without marks in the text', async () => {
    const rules = 'keywords:\n  Stun: It misses a turn.\n  Ambush: { reminder: Short., text: It strikes first. }\n';
    const markdown = [
      'A stunned boat passes the Lighthouse and a market. Roll dice.{{index-entry "Combat" "retreat"}}',
      'Stuns and stunts. Lighthouses.',
      '{{picture "lighthouse"}}\n\nStunts.',
      '{{glossary}}',
      '{{index "die|dice" "absent"}}',
    ].join(BREAK);
    const cards = 'rules: rules.yaml\ncards: [{ name: Lighthouse }, { name: Market }]';
    const { pages } = await typeset(markdown, { 'rules.yaml': rules, 'cards.yaml': cards });
    const [glossary, index] = pages.slice(4).map(({ text }) => text.replace(/\u2060/g, '').replace(/\s+/g, ' '));
    expect(glossary).toBe('Ambush It strikes first. Stun It misses a turn.');
    expect(index).toBe('Ambush 5 Combat retreat 2 die 2 Lighthouse 2–3, 4 Stun 2–3, 5');
  });

  it.each([
    ['de', 'Große Stadt', 'in den Großen Städten', 'Großer Stadtrat'],
    ['ru', 'Варяжская гвардия', 'с «Варяжской гвардией»', 'Варяжская гвоздика'],
    ['ar', 'الحرس الملكي', 'وللحرس الملكي', 'الحرب الملكية'],
  ])('finds a name in its other forms in %s', async (language, name, inflected, other) => {
    const { pages } = await typeset(
      [other, inflected, '{{index}}'].join(BREAK),
      inLanguage(language, [name]),
      language,
    );
    expect(pages[3].text.match(/\d+/g)).toEqual(['3']);
  });

  it.each([
    ['de', 'A Ärger, A Axt, Z Zoll'],
    ['sv', 'A Axt, Z Zoll, Ä Ärger'],
    ['cs', 'C Cena, H Hrad, Ch Chata'],
    ['ru', 'Е Ёж, Е Ель, И Иго, Й Йомен'],
    ['ar', 'ا أمير, ح الحرس, س سيف'],
    ['en', 'B The Bay, C Cove'],
  ])('sorts and groups as %s does', (language, expected) => {
    const { compare, letterOf } = alphabetOf(language);
    const titles = expected.split(', ').map((entry) => entry.replace(/^\S+ /, ''));
    expect(
      titles
        .toReversed()
        .sort(compare)
        .map((title) => `${letterOf(title)} ${title}`)
        .join(', '),
    ).toBe(expected);
  });

  it('can take the terms that are in bold', async () => {
    const markdown = ['**Example.** A **run** or two **Runs**.', '- No runs.', '{{index bold=true}}'].join(BREAK);
    expect((await typeset(markdown)).pages[3].text.replace(/[\s\u2060]/g, '')).toBe('run2–3');
  });

  it('leave a field called index its meaning', async () => {
    const cards = 'cards: [{ name: Lighthouse, index: 7 }, { name: Market }]';
    const { text } = await typeset('{{#each cards}}{{name}} ({{index}}) {{/each}}\n\n{{index}}', {
      'cards.yaml': cards,
    });
    expect(text.trim()).toBe('Lighthouse (7) Market () Lighthouse 2 Market 2');
  });
});
