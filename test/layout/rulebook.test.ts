import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { getDocument } from '../support/pdfjs.ts';

const FILES = {
  'cards.yaml': `title: Harbour
rules: rules.yaml
cards:
  - { name: Lighthouse, cost: 3, count: 2, text: "Costs {cost}, **at once**." }
  - { name: "# Market | [x](y)", id: market, cost: 0 }
`,
  'rules.yaml': 'fields: { cost: integer }\nvalues: { hand: 5 }\n',
  'templates/cards/default.svg.hbs': '<svg><textbox part="title" x="5" y="5">Card {{name}}</textbox></svg>',
  'templates/charts/tall.svg.hbs': '<svg width="170"><textbox>Tall chart</textbox><rect width="9" height="200"/></svg>',
  'templates/rulebook/cover.svg.hbs': '<svg><textbox x="20" y="20">Cover of {{@title}}</textbox></svg>',
};
const MIDDLE = 105;
const prose = (sentences) => 'The boats come in with the tide and leave with it. '.repeat(sentences);

async function typeset(markdown, files = {}, ...flags) {
  const deck = memoryDeck({ ...FILES, ...files, 'rulebook.md': markdown });
  const { stderr } = await scrollwork('build', deck, '--strict', '--out', join(deck, 'out'), ...flags);
  expect(stderr).toBe('');
  const language = /language: (\w+)/.exec(files['cards.yaml'] ?? '')?.[1] ?? 'en';
  const bytes = (name = 'rulebook-a4.pdf') => readBytes(join(deck, 'out', language, name));
  const { pages } = await readPdf(bytes());
  return {
    bytes,
    pages,
    text: pages
      .map(({ text }) => text)
      .join(' ')
      .replace(/\s+/g, ' '),
  };
}

const bodyOf = (page) => page.items.filter(({ y }) => y > 24 && y < 276);
const columnsOf = (page) => [bodyOf(page).filter(({ x }) => x < MIDDLE), bodyOf(page).filter(({ x }) => x > MIDDLE)];
const pageWith = (pages, words) => pages.findIndex(({ text }) => text.includes(words)) + 1;

describe('a rulebook of 120 headings', async () => {
  const titles = Array.from({ length: 120 }, (_, index) => `Topic ${1000 + index}`);
  const sections = titles.map(
    (title, index) => `${'#'.repeat(2 + (index % 3))} ${title}\n\n${prose(1 + ((index * 7) % 9))}\n`,
  );
  const { pages, bytes } = await typeset(`# Tides\n\n${sections.join('\n')}`);
  const mentions = (title) =>
    pages.flatMap((page, index) =>
      bodyOf(page).flatMap((item) => (item.text === title ? { item, page: index + 1 } : [])),
    );

  it('lists each with the number of the page that it is on', () => {
    for (const title of titles) {
      const [entry, heading, another] = mentions(title);
      const sameLine = pages[entry.page - 1].items.filter(
        ({ x, y }) => Math.abs(y - entry.item.y) < 0.1 && x > entry.item.x,
      );
      expect([sameLine.sort((a, b) => a.x - b.x)[0].text, another], title).toEqual([String(heading.page), undefined]);
    }
    expect(mentions(titles[119])[0].page).toBe(3);
  });

  it('prints that number on the page, under the title and a chapter', () => {
    for (const [index, page] of pages.entries()) {
      if (index === 0) expect(page.text).toBe('Cover of Tides');
      else expect(page.items.filter(({ y }) => y > 276).map(({ text }) => text)).toEqual([String(index + 1)]);
    }
    const chapter = titles.findLast(
      (title, index) => index % 3 === 0 && (mentions(title)[1].page < 6 || bodyOf(pages[5])[0].text === title),
    );
    expect(
      pages[5].items
        .filter(({ y }) => y < 24)
        .map(({ text }) => text)
        .join('')
        .replaceAll(' ', ''),
    ).toBe(`Tides${chapter.replace(' ', '')}`);
  });

  it('leaves no heading at the foot of a column', () => {
    const feet = pages
      .slice(3)
      .flatMap(columnsOf)
      .flatMap((items) => items.at(-1)?.text ?? []);
    expect(feet.length).toBeGreaterThan(15);
    expect(feet.filter((text) => titles.includes(text))).toEqual([]);
  });

  it('has nested bookmarks and links that lead to those pages', async () => {
    const pdf = await getDocument({ data: new Uint8Array(bytes()) }).promise;
    const pageAt = async (destination) => (await pdf.getPageIndex((await pdf.getDestination(destination))[0])) + 1;
    const outline = await pdf.getOutline();
    expect(outline.map(({ title }) => title)).toEqual(['Contents', ...titles.filter((_, index) => index % 3 === 0)]);
    const [deepest] = outline.at(-1).items[0].items;
    expect([deepest.title, await pageAt(deepest.dest)]).toEqual([titles[119], mentions(titles[119])[1].page]);
    const links = await (await pdf.getPage(2)).getAnnotations();
    expect(await pageAt(links[50].dest)).toBe(mentions(titles[50])[1].page);
  });
});

describe('the text', () => {
  it('takes its values from the deck, and never reads one as Markdown', async () => {
    const { text } = await typeset(
      'Deal {{rules.hand}}. {{card "market"}} costs {{cards.market.cost}}. {{cards.lighthouse.text}}\n' +
        '{{plural 1 one="# boat" other="# boats"}} or {{plural rules.hand one="# boat" other="# boats"}}. <!-- hidden -->a <b> \\:coin: 12:30:45',
    );
    expect(text).toContain(
      'Deal 5. # Market | [x](y) costs 0. Costs 3, at once. 1 boat or 5 boats. a <b> :coin: 12:30:45',
    );
  });

  it('numbers lists, nests them, and drops the marker of a call-out', async () => {
    const { text, pages } = await typeset('3. Three\n4. Four\n   - inner\n\n> [!EXAMPLE]\n> Like so.');
    expect(text).toContain('3. Three 4. Four • inner Like so.');
    const xOf = (words) => pages[1].items.find(({ text }) => text.includes(words)).x;
    expect(xOf('inner')).toBeGreaterThan(xOf('Four'));
  });

  it('is tagged', async () => {
    const { bytes } = await typeset(
      '## One\n\nSee [the site](https://example.com).\n\n- item\n\n| A |\n|---|\n| b |\n\n{{picture "lighthouse"}}',
    );
    const page = await (await getDocument({ data: new Uint8Array(bytes()) }).promise).getPage(2);
    const roles = (node) => (node.role ? [node.role, ...node.children.flatMap(roles)] : []);
    expect(roles(await page.getStructTree()).join(' ')).toBe(
      'Root Document H1 P Link L LI Lbl LBody P Table TR TH TR TD Figure',
    );
    expect((await page.getAnnotations()).map(({ url }) => url)).toEqual(['https://example.com/']);
  });

  it('starts in the right column in a right-to-left language', async () => {
    const { pages } = await typeset(`First\n\n${prose(20)}\n\nLast`, {
      'cards.yaml': `language: ar\n${FILES['cards.yaml']}`,
    });
    const xOf = (words) => pages[1].items.find(({ text }) => text === words).x;
    expect([xOf('First') > MIDDLE, xOf('Last') < MIDDLE]).toEqual([true, true]);
  });
});

describe('a long table', () => {
  const rows = (cells) => `{{#each (range 1 130)}}\n| Row {{this}} | ${cells} |\n{{/each}}\n`;

  it('goes on in each column under its header', async () => {
    const { pages, text } = await typeset(`| Boat | Crew |\n|---|--:|\n${rows('2')}`);
    expect(
      pages
        .slice(1)
        .flatMap(columnsOf)
        .map(([first]) => first.text),
    ).toEqual(Array(4).fill('Boat'));
    expect(text.match(/Row \d+/g)).toEqual(Array.from({ length: 130 }, (_, index) => `Row ${index + 1}`));
  });

  it('spans the page if it needs the room', async () => {
    const { pages } = await typeset(`| Boat | Crew | Log |\n|---|---|---|\n${rows(`2 | ${prose(3)}`)}`);
    expect(pages.length).toBeGreaterThan(4);
    for (const page of pages.slice(1)) {
      expect(bodyOf(page).filter(({ text }) => text === 'Boat')).toEqual([bodyOf(page)[0]]);
      expect(bodyOf(page).some(({ x, width }) => x < MIDDLE - 10 && x + width > MIDDLE + 10)).toBe(true);
    }
  });
});

describe('figures', () => {
  it('show cards, their parts and the components', async () => {
    const { text } = await typeset(
      '{{picture "lighthouse" caption="A light"}}\n\n{{labelled "lighthouse" title="Its name"}}\n\n{{page-break}}\n\n{{components}}',
    );
    expect(text).toMatch(
      /Card Lighthouse A light ?Card Lighthouse 1 1 Its name .* Cards Copies Lighthouse 2 # Market .* 1 Total 3/,
    );
  });

  it("list a card that has no name by its id, in the deck's order", async () => {
    const cards =
      '[{ id: gull, count: 2 }, { name: Cod, category: Fish }, { name: Net }, { name: Eel, category: Fish }]';
    const { text } = await typeset('{{components}}', {
      'cards.yaml': `cards: ${cards}\n`,
    });
    expect(text).toContain('Cards Copies gull 2 Fish 2 Net 1 Total 5');
  });

  it('let a chart wait for the next page while the text goes on', async () => {
    const { pages } = await typeset(`${prose(60)}\n\n{{chart "tall"}}\n\nAfterwards.`);
    expect([pageWith(pages, 'Afterwards'), pageWith(pages, 'Tall chart')]).toEqual([2, 3]);
  });

  it('keep a chart in its chapter', async () => {
    const { pages } = await typeset(`${prose(60)}\n\n{{chart "tall"}}\n\n## Later\n\nAfterwards.`);
    expect(['Tall chart', 'Afterwards'].map((words) => pageWith(pages, words))).toEqual([3, 3]);
  });

  it('take their heading with them', async () => {
    const { pages } = await typeset(`${prose(60)}\n\n## Heights\n\n{{chart "tall"}}\n\nAfterwards.`);
    expect(['Heights', 'Tall chart', 'Afterwards'].map((words) => pageWith(pages, words))).toEqual([3, 3, 3]);
  });
});

it.each([
  ['{{card "lighthuose"}}', 'unknown-card', '"lighthouse"'],
  ['{{picture "lighthuose"}}', 'unknown-card', '"lighthouse"'],
  ['{{cards.lighthuose.cost}}', 'unknown-name', '"lighthouse"'],
  ['{{rules.hnad}}', 'unknown-name', '"hand"'],
  ['{{cards.market.text}}', 'unknown-value', 'value'],
  ['{{chart "tal"}}', 'missing-template', '"tall"'],
  ['{{picture "market" captoin="x"}}', 'bad-argument', '"caption"'],
  ['{{labelled "market" titel="x"}}', 'unknown-part', '"title"'],
  ['See {{picture "market" caption="It"}} here.', 'unsupported-markdown', 'empty line'],
  ['> [!EXAMPEL]\n> So.', 'unsupported-markdown', '"EXAMPLE"'],
  ['Pay :coinz: now.', 'unknown-icon', '"coins"'],
  ['See [this](#strat).', 'broken-link', '"#start"'],
  ['See [this](javascript:alert).', 'broken-link', 'https'],
  ['Deal {rules.hand} cards.', 'stray-markup', 'double braces'],
  ['##Stalls', 'stray-markup', 'space'],
  ['| a | b |\n| 1 | 2 |', 'stray-markup', '|---|'],
  ['{{length (where cards name="Lighthuose")}}', 'bad-argument', '"Lighthouse"'],
  ['A 船 here.', 'missing-glyph', 'font'],
  [`A ${'x'.repeat(300)} word.`, 'text-overflow', 'shorten'],
  ['{{#if rules.hand}}', 'template-syntax', '{{/if}}'],
])('reports %j as %s at its line', async (line, code, hint) => {
  const deck = memoryDeck({
    ...FILES,
    'rulebook.md': `## Start\n\n{{#each (range 1 3)}}\nRound {{this}}.\n\n{{/each}}\n${line}\n`,
  });
  expect(await diagnosticsOf(deck)).toEqual([
    expect.objectContaining({ code, file: 'rulebook.md', line: 7, hint: expect.stringContaining(hint) }),
  ]);
});

it('refuses a row with more cells than its table has columns', async () => {
  const deck = memoryDeck({ ...FILES, 'rulebook.md': '| a | b |\n|---|---|\n| 1 \\| 2 | 3 |\n| 1 | 2 | 3 |\n' });
  expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'unsupported-markdown', line: 4 }]);
});

describe('a booklet', () => {
  const bookletOf = async (markdown, files) =>
    readPdf((await typeset(markdown, files, '--booklet')).bytes('rulebook-a4-booklet.pdf'));
  const halvesOf = (page) =>
    [true, false].map((isLeft) =>
      page.items.find(({ text, x }) => /^(Leaf|Cover)/.test(text) && x < 148.5 === isLeft)?.text.slice(0, 6),
    );

  it('has its pages in the order for folding, on sheets turned sideways', async () => {
    const { pages, metadata } = await bookletOf('{{#each (range 2 6)}}\nLeaf {{this}}\n\n{{page-break}}\n\n{{/each}}');
    expect(pages.map(halvesOf)).toEqual([
      [undefined, 'Cover '],
      ['Leaf 2', undefined],
      ['Leaf 6', 'Leaf 3'],
      ['Leaf 4', 'Leaf 5'],
    ]);
    expect([Math.round(pages[0].width), metadata.duplex]).toEqual([297, 'DuplexFlipShortEdge']);
  });

  it('is bound on the right in a right-to-left language', async () => {
    const markdown = ['B', 'C', 'D'].map((name) => `Leaf ${name}`).join('\n\n{{page-break}}\n\n');
    const { pages } = await bookletOf(markdown, { 'cards.yaml': `language: ar\n${FILES['cards.yaml']}` });
    expect(pages.map(halvesOf)).toEqual([
      ['Cover ', 'Leaf D'],
      ['Leaf C', 'Leaf B'],
    ]);
  });
});
