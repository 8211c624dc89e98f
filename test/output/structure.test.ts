import { describe, expect, it, onTestFinished } from 'vitest';
import { translation } from '../../src/engine/base/geometry.ts';
import { group } from '../../src/engine/scene/nodes.ts';
import { renderPdfPage } from '../support/pdf.ts';
import { getDocument, OPS } from '../support/pdfjs.ts';
import { countIn } from './inspect.ts';
import { FEATURES, filled, line, pdfOf, RED, square, star, VIEW } from './scenes.ts';

const page = (nodes, more = {}) => ({ width: VIEW.width, height: VIEW.height, nodes, ...more });
const box = { x: 12.7, y: 0, width: 25.4, height: 12.7 };
const words = (text, structure) => group([line(text, 2, 2, 4)], { structure });

async function open(pages, rest = {}) {
  const bytes = await pdfOf([], { pages, ...rest });
  const pdf = await getDocument({ data: new Uint8Array(bytes), stopAtErrors: true, verbosity: 0 }).promise;
  onTestFinished(() => pdf.destroy());
  return { pdf, bytes };
}

/** A page's structure as `P(words Link(…))`, and its words that are in no element. */
async function structureOf(pdf, number) {
  const read = await pdf.getPage(number);
  const texts = {};
  const open = [];
  for (const item of (await read.getTextContent({ includeMarkedContent: true })).items) {
    if (item.type === 'endMarkedContent') open.pop();
    else if (item.type) open.push(item.id ?? item.tag);
    else if (item.str.trim()) texts[open[0]] = (texts[open[0]] ?? '') + item.str;
  }
  const shown = ({ role, children, type, id, alt }) =>
    role ? `${role}${alt ? `[${alt}]` : ''}(${children.map(shown).join(' ')})` : type === 'content' ? texts[id] : '@';
  return { tree: shown((await read.getStructTree()).children[0]), artifact: texts.Artifact, loose: texts.undefined };
}

describe('links', () => {
  it('lead to the right point of a later page, whatever the names are', async () => {
    const names = ['setup', 'Zebra', 'правила', '10', '9', 'a-b', 'ab', '(100%)', '__proto__'];
    const { pdf } = await open([
      page([], { links: names.map((name) => ({ box, to: `#${name}` })) }),
      page([], { anchors: names.map((name, index) => ({ name, x: (index * 25.4) / 72, y: 12.7 })) }),
    ]);
    const links = await (await pdf.getPage(1)).getAnnotations();
    expect(links).toHaveLength(names.length);
    expect(links[0]).toMatchObject({ subtype: 'Link', dest: 'setup', rect: [36, 108, 108, 144] });
    for (const [index, { dest }] of links.entries()) {
      const [target, , x, y] = await pdf.getDestination(dest);
      expect([await pdf.getPageIndex(target), x, y]).toEqual([1, index, 108]);
    }
  });

  it('open web and mail addresses, and no other kind', async () => {
    const to = [
      'https://example.org/ä b?x=(1)%20',
      'HTTP://example.org/',
      'mailto:a@example.org',
      'file:///a',
      'b.pdf',
    ];
    const { pdf } = await open([page([], { links: to.map((each) => ({ box, to: each })) })]);
    expect((await (await pdf.getPage(1)).getAnnotations()).map(({ unsafeUrl }) => unsafeUrl)).toEqual([
      'https://example.org/%C3%A4%20b?x=(1)%20',
      'HTTP://example.org/',
      'mailto:a@example.org',
    ]);
  });
});

it('nests bookmarks whose levels skip', async () => {
  const levels = { Early: 2, One: 1, Deep: 3, Middle: 2, Inner: 4, Два: 1 };
  const bookmarks = Object.entries(levels).map(([title, level]) => ({ title, level, anchor: title }));
  const { pdf } = await open(
    bookmarks.map(({ anchor }) => page([], { anchors: [{ name: anchor, x: 0, y: 0 }] })),
    { bookmarks },
  );
  const outline = await pdf.getOutline();
  const shown = (list) => list.map(({ title, items }) => title + (items.length ? `(${shown(items)})` : '')).join(' ');
  expect(shown(outline)).toBe('Early One(Deep Middle(Inner)) Два');
  expect(await pdf.getPageIndex((await pdf.getDestination(outline[2].dest))[0])).toBe(5);
});

describe('a tagged document', () => {
  const paragraph = { type: 'P' };
  const link = { type: 'Link', parent: paragraph };
  const row = { type: 'TR', parent: { type: 'Table' } };
  const art = group([filled(star(25, 25, 20), RED), line('Card', 2, 30, 4)], { repeated: true });
  const pages = [
    page(
      [
        line('Head', 2, 40, 4),
        group([group([words('Title', { type: 'H1' }), filled(square(0, 0, 3), RED)], { repeated: true })], {
          transform: translation(1, 1),
          opacity: 0.5,
        }),
        words('See', paragraph),
        words('this', link),
        words('and', paragraph),
      ],
      { links: [{ box, to: 'https://example.org/', structure: link }] },
    ),
    page(
      [
        words('more', paragraph),
        words('Cost', { type: 'TH', parent: row }),
        group([], { structure: { type: 'TD', parent: row } }),
        group([art], { structure: { type: 'Figure', alt: 'Ein Stern, groß' } }),
        art,
      ],
      { links: [{ box, to: 'https://example.org/' }] },
    ),
  ];

  it('has its elements in reading order, and the rest as decoration', async () => {
    const { pdf, bytes } = await open(pages, { isTagged: true });
    expect((await pdf.getMarkInfo()).Marked).toBe(true);
    expect(await structureOf(pdf, 1)).toEqual({
      tree: 'Document(H1(Title) P(See Link(this @) and))',
      artifact: 'Head',
    });
    expect(await structureOf(pdf, 2)).toEqual({
      tree: 'Document(P(more) Table(TR(TH(Cost))) Figure[Ein Stern, groß](Card) Link(@))',
      artifact: 'Card',
    });
    const written = ['/S /P\n', '/S /TD\n', '/Scope /Column', '/Tabs /S'].map((each) => countIn(bytes, each));
    expect(written).toEqual([1, 1, 1, 2]);
  });

  it('paints nothing outside a mark, and keeps its marks out of forms', async () => {
    const { pdf } = await open(pages, { isTagged: true });
    for (const number of [1, 2]) {
      let depth = 0;
      for (const operator of (await (await pdf.getPage(number)).getOperatorList()).fnArray) {
        if (operator === OPS.beginMarkedContent || operator === OPS.beginMarkedContentProps) depth++;
        if (operator === OPS.endMarkedContent) depth--;
        if ([OPS.fill, OPS.showText, OPS.paintFormXObjectBegin].includes(operator)) expect(depth).toBe(1);
      }
      expect(depth).toBe(0);
    }
  });

  it('looks the same as an untagged one', async () => {
    const parts = ['a clip', 'a repeated group', 'nested opacity'].map((name) =>
      group(FEATURES[name], { structure: { type: 'Figure' } }),
    );
    const nodes = [group(parts, { transform: translation(3, 2), clip: { path: square(0, 0, 40) } })];
    const pixels = async (isTagged) =>
      Buffer.from((await renderPdfPage(await pdfOf([nodes], { isTagged }), 1, 40)).pixels);
    expect((await pixels(true)).equals(await pixels(false))).toBe(true);
  });

  it('leaves no trace when it is not asked for', async () => {
    const bytes = await pdfOf([[words('Title', { type: 'H1' })]]);
    expect(bytes.equals(await pdfOf([[words('Title')]]))).toBe(true);
    for (const name of ['Struct', 'Annots', 'Outlines', 'Artifact']) expect(countIn(bytes, name)).toBe(0);
  });
});
