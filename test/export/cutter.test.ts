import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, namesIn, readBytes, readText } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { edgesOf, mismatch, readDxf, readPdfLines, readSvg } from './cut-lines.ts';

const [RED, BLUE, BLACK] = ['#ff0000', '#0000ff', '#000000'];

const svg = (content: string, size = 'viewBox="0 0 {{@width}} {{@height}}"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${content}</svg>`;

/** A tab on one side, a curve that is no arc, and a hole. */
const DIVIDER = '<path d="M0 0H15V10H50C50 30 40 22 30 36H0Z"/><circle cx="9" cy="20" r="3"/>';
const HEIGHT = 60 / Math.sqrt(3);
const HEXAGON = [15, 0, 30, HEIGHT / 4, 30, 0.75 * HEIGHT, 15, HEIGHT, 0, 0.75 * HEIGHT, 0, HEIGHT / 4];

/** Each face draws the edge that its piece should have in red, without Scrollwork's help. */
const SHAPES = {
  card: [{ size: '63x88mm', corner: '3mm' }, '<rect width="63" height="88" rx="3"/>'],
  tile: [{ size: '70x45mm', corner: 0 }, '<rect width="70" height="45"/>'],
  coin: [{ shape: 'circle', size: '45mm' }, '<circle cx="22.5" cy="22.5" r="22.5"/>'],
  hex: [{ shape: 'hexagon', size: '30mm' }, `<polygon points="${HEXAGON}"/>`],
  divider: [{ shape: 'divider.svg' }, DIVIDER],
} as const;

function gameOf(parts: Record<string, object>, print = {}) {
  const components = Object.entries(parts).map(([name, { count = 1, ...own }]: [string, { count?: number }]) => [
    name,
    { cards: [{ name, count }], ...SHAPES[name]?.[0], ...own },
  ]);
  const faces = Object.entries(SHAPES).map(([name, [, edge]]) => [
    `templates/cards/${name}.svg.hbs`,
    svg(`<g fill="none" stroke="red" stroke-width="0.2">${edge}</g>`),
  ]);
  const score = '<path id="score" d="M0 30H25" stroke-dasharray="1 1"/>';
  return memoryDeck({
    ...Object.fromEntries(faces),
    'templates/backs/default.svg.hbs': svg('<circle cx="9" cy="9" r="2" fill="lime"/>'),
    'divider.svg': svg(
      `<g fill="none" stroke="black">${DIVIDER}${score}</g>`,
      'width="50mm" height="36mm" viewBox="0 0 50 36"',
    ),
    'cards.yaml': JSON.stringify({ print, components: Object.fromEntries(components) }, null, 1),
  });
}

async function run(...args: string[]) {
  const { status, stdout } = await scrollwork(...args, '--json');
  const result = JSON.parse(stdout);
  expect([status, result.diagnostics]).toEqual([0, []]);
  return result;
}

const inColour = (lines, colour: string) => lines.filter((line) => line.colour === colour);
const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 1));

function cutFiles(deck: string, name: string) {
  const stem = join(deck, 'output/en/cutter', name);
  const { width, height, lines } = readSvg(readText(`${stem}.svg`));
  return { width, height, svg: lines, dxf: readDxf(readText(`${stem}.dxf`), height) };
}

describe('cut files match the sheets that build makes, to 0.05 mm', () => {
  const shared = { print: { with: 'card' } };
  it.each([
    ['card', { card: { count: 11 } }, '--marks silhouette --paper letter'],
    ['card', { card: { count: 10 } }, '--backs none'],
    ['tile', { tile: { count: 17 } }, '--marks silhouette-4 --gap 2mm --orientation landscape'],
    ['coin', { coin: { count: 12 } }, '--marks silhouette --paper a5 --bleed 1mm --mark-inset 0.5in'],
    ['hex', { hex: { count: 27 } }, '--marks silhouette --paper a5 --backs duplex-short --back-offset 1,1'],
    ['divider', { divider: { count: 12 } }, '--marks silhouette --paper a5 --margin 12mm'],
    [
      'card',
      { card: { count: 7 }, coin: { count: 5, ...shared }, divider: { count: 3, ...shared } },
      '--marks silhouette',
    ],
  ])('for %s in %j with %s', async (name, parts, typed) => {
    const [deck, flags] = [gameOf(parts), typed.split(' ')];
    const [built] = (await run('build', deck, ...flags)).files;
    await run('export', 'cutter', deck, ...flags);
    const stem = built.path.match(/([^/]+)\.pdf$/)[1];
    expect(stem).toMatch(new RegExp(`^${name}-`));
    const pages = await readPdfLines(readBytes(built.path));
    expect(await readPdfLines(readBytes(join(deck, `output/en/cutter/${stem}.pdf`)))).toEqual(pages);
    const fronts = pages.filter(({ lines }) => inColour(lines, RED).length > 0);
    expect(fronts.length).toBeGreaterThan(1);
    for (const [at, { width, height, lines }] of fronts.entries()) {
      const own = `${stem}-sheet-${at + 1}`;
      const files = cutFiles(deck, exists(join(deck, `output/en/cutter/${own}.dxf`)) ? own : stem);
      expect([files.width, files.height]).toEqual(near([width, height]));
      for (const cuts of [files.svg, files.dxf].map((all) => inColour(all, RED))) {
        expect(mismatch(cuts, inColour(lines, RED))).toBeLessThan(0.05);
        expect(cuts.every(({ isClosed }) => isClosed)).toBe(true);
      }
    }
  });
});

describe('export cutter', () => {
  it('says which sheets a file serves, and where its lines lie', async () => {
    const deck = gameOf({ card: { count: 27 } }, { marks: 'silhouette' });
    const { files } = await run('export', 'cutter', deck);
    expect(files.map(({ path, note }) => `${path.split('/').at(-1)}: ${note}`)).toEqual([
      'card-a4-sheet-4.dxf: for sheet 4; 189 × 88 mm at X 22.5, Y 17 on a landscape page',
      'card-a4-sheet-4.svg: for sheet 4',
      'card-a4.dxf: for sheets 1 to 3; 252 × 176 mm at X 22.5, Y 17 on a landscape page',
      'card-a4.pdf: in Silhouette Studio, set 3 marks, length 10 mm, thickness 0.5 mm, inset 10 mm',
      'card-a4.svg: for sheets 1 to 3',
    ]);
    expect(edgesOf(...cutFiles(deck, 'card-a4-sheet-4').dxf)).toEqual(near([22.5, 17, 211.5, 105]));
    const { pages } = await readPdf(readBytes(files[3].path));
    expect(pages[6].text).toContain('Cut lines: 189 × 88 mm at X 22.5, Y 17');
  });

  it('gives true circles and arcs, and scores and holes before the edge that frees a piece', async () => {
    const deck = gameOf({ card: {}, coin: { size: '190mm' }, divider: {} });
    await run('export', 'cutter', deck);
    const entities = (name: string) => cutFiles(deck, name).dxf.map(({ layer, entity }) => `${layer} ${entity}`);
    expect(entities('coin-a4')).toEqual(['CUT CIRCLE']);
    expect(entities('divider-a4')).toEqual(['SCORE POLYLINE', expect.stringMatching(/^CUT/), 'CUT POLYLINE']);
    const { svg: lines, dxf } = cutFiles(deck, 'divider-a4');
    const widths = dxf.map((line) => edgesOf(line)).map(([left, , right]) => right - left);
    expect([widths, lines.map(({ colour }) => colour)]).toEqual([near([25, 6, 50]), [BLUE, RED, RED]]);
    const card = readText(join(deck, 'output/en/cutter/card-a4.dxf'));
    expect([card.match(/VERTEX/g).length, card.match(/-0\.414214/g).length]).toEqual([8, 4]);
    expect(card).toMatch(/\$INSUNITS\s+70\s+4\s/);
  });

  it('cuts a standee as one strip, and scores its three folds', async () => {
    const deck = gameOf({ tile: { size: '20x30mm', print: { backs: 'standee' } } });
    await run('export', 'cutter', deck);
    const { dxf } = cutFiles(deck, 'tile-a4');
    const [left, top, right, bottom] = edgesOf(...inColour(dxf, RED));
    expect([right - left, bottom - top]).toEqual(near([20, 80]));
    const scores = inColour(dxf, BLUE).map((line) => [line.isClosed, edgesOf(line)]);
    expect(scores).toEqual([10, 40, 70].map((y) => [false, near([left, top + y, right, top + y])]));
  });

  it('cuts the pieces that share a file with a tiled board as build lays them out', async () => {
    const guest = { count: 3, print: { with: 'board' } };
    const deck = gameOf({ board: { size: '300x300mm' }, coin: guest, hex: guest }, { marks: 'silhouette' });
    const [built] = (await run('build', deck)).files;
    await run('export', 'cutter', deck);
    const [{ lines }] = await readPdfLines(readBytes(built.path));
    expect([inColour(lines, RED).length, built.note]).toEqual([6, expect.stringContaining('3 marks')]);
    expect(mismatch(cutFiles(deck, 'board-a4').dxf, inColour(lines, RED))).toBeLessThan(0.05);
  });

  it('leaves out a tiled board, and says so', async () => {
    const deck = gameOf({ card: {}, board: { size: '400x400mm' } });
    const { notes } = await run('export', 'cutter', deck);
    expect(notes).toEqual([expect.stringMatching(/"board".*left out/)]);
    expect(namesIn(join(deck, 'output/en/cutter')).sort()).toEqual(['card-a4.dxf', 'card-a4.pdf', 'card-a4.svg']);
    const alone = await scrollwork('export', 'cutter', deck, '--component', 'board');
    expect([alone.status, alone.stderr]).toEqual([1, expect.stringMatching(/cards.yaml:\d+.*"board"/s)]);
  });
});

describe('--marks silhouette', () => {
  const sheetsOf = async (deck: string, ...flags: string[]) => {
    const [file] = (await run('build', deck, ...flags)).files;
    const bytes = readBytes(file.path);
    const { pages } = await readPdf(bytes);
    return (await readPdfLines(bytes)).map(({ lines }, at) => ({ ...pages[at], lines }));
  };
  /** The ruler is black too, but its lines are open. */
  const marksOn = ({ lines }) => inColour(lines, BLACK).filter(({ isClosed }) => isClosed);

  it.each([
    ['63x88mm', 'letter', 7],
    ['63x88mm', 'a4', 10],
    ['poker', 'letter', 7],
    ['poker', 'a4', 9],
  ])('puts eight cards of %s on %s, with arms of %i mm', async (size, paper, arm) => {
    const deck = gameOf({ card: { size, count: 9 } }, { marks: 'silhouette', paper });
    const [front, back, last] = await sheetsOf(deck);
    const { width, height } = front;
    expect([inColour(front.lines, RED).length, marksOn(back), marksOn(last)]).toEqual([8, [], marksOn(front)]);
    expect(marksOn(front).map((mark) => edgesOf(mark))).toEqual([
      near([9.75, 9.75, 15.25, 15.25]),
      near([width - 10 - arm, 9.75, width - 9.75, 10 + arm]),
      near([9.75, height - 10 - arm, 10 + arm, height - 9.75]),
    ]);
    expect(front.text).toContain(`3 marks, length ${arm} mm, thickness 0.5 mm, inset 10 mm`);
    // Nothing else is drawn but the ruler: no tick, and no line around a card.
    const rest = front.lines.filter((line) => line.colour !== RED && !marksOn(front).includes(line));
    const [left, top, right, bottom] = edgesOf(...rest);
    expect([right - left, bottom - top < 3]).toEqual([expect.closeTo(50, 1), true]);
  });

  it('draws four black corners in low ink too, inside a wide margin', async () => {
    const deck = gameOf({ card: { size: '100x100mm' } });
    const [page] = await sheetsOf(deck, '--marks', 'silhouette-4', '--low-ink', '--margin', '14mm');
    const [{ width, height }, marks] = [page, marksOn(page).filter(({ points }) => points.length === 7)];
    expect([marks.length, edgesOf(...marks)]).toEqual([4, near([14.75, 14.75, width - 14.75, height - 14.75])]);
    expect(page.text).toContain('4 marks, length 20 mm, thickness 0.5 mm, inset 15 mm');
  });

  it.each([
    [{ coin: { count: 30 } }, 2, 'duplex-long'],
    [{ hex: { count: 70 } }, 3, 'none'],
    [{ tile: { count: 9 } }, 1, 'gutterfold'],
    [{ card: { count: 2 }, divider: { count: 25, print: { with: 'card' } } }, 0, 'none'],
  ])('keeps %j, %i mm of bleed and the small print out of the corners', async (parts, bleed, backs) => {
    const pages = await sheetsOf(gameOf(parts), '--marks', 'silhouette-4', '--bleed', `${bleed}`, '--backs', backs);
    const side = 10 + Number(pages[0].text.match(/length (\d+)/)[1]) + 1.9;
    for (const { width, height, lines, items } of pages) {
      const inside = ([x, y]: number[]) => Math.max(Math.min(x, width - x), Math.min(y, height - y));
      for (const { points } of inColour(lines, RED))
        expect(Math.min(...points.map(inside))).toBeGreaterThan(side + bleed);
      for (const { x, y, width: length, rotation } of items) {
        const angle = (rotation * Math.PI) / 180;
        const ends = [0, length].map((along) => inside([x + along * Math.cos(angle), y + along * Math.sin(angle)]));
        expect(Math.min(...ends)).toBeGreaterThan(side);
      }
    }
  });

  it('moves the pieces of a shared sheet aside for long arms, if that takes no more paper', async () => {
    const deck = gameOf({ coin: { count: 7 }, hex: { count: 7, print: { with: 'coin' } } });
    const pages = await sheetsOf(deck, '--marks', 'silhouette', '--backs', 'none');
    expect(pages.map(({ text }) => text)).toEqual([expect.stringContaining('length 20 mm')]);
  });

  it('refuses an inset that Studio would not take, or that has no marks', async () => {
    const [problem] = await diagnosticsOf(gameOf({ card: {} }, { marks: 'silhouette', 'mark-inset': '3mm' }));
    expect(problem).toMatchObject({ line: 4, hint: expect.stringContaining('from 10mm to 86mm') });
    const said = async (...flags: string[]) => (await scrollwork('build', gameOf({ card: {} }), ...flags)).stderr;
    expect(await said('--marks', 'silhouette', '--mark-inset', '0.5')).toContain('from 10mm to 86mm');
    expect(await said('--mark-inset', '12mm')).toContain('add --marks silhouette');
  });
});
