import { basename, join } from 'node:path';
import { decode } from 'fast-png';
import { expect, it } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText } from '../support/host.ts';

/** Two pixels to the millimetre, near enough. */
const DPI = 51;

const side = (content: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{@width}} {{@height}}">${content}</svg>`;

/** The faces leave their paper bare, and the backs paint far past their edges. */
const gameOf = (components: object) =>
  memoryDeck({
    'cards.yaml': JSON.stringify({ components }, null, 1),
    'templates/cards/default.svg.hbs': side('<circle cx="50%" cy="60%" r="2" fill="red"/>'),
    'templates/backs/default.svg.hbs': side('<rect x="-20" y="-20" width="200" height="200" fill="blue"/>'),
    'tab.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" width="50mm" height="36mm" viewBox="0 0 50 36"><path d="M0 0H15V10H50V36H0Z"/></svg>',
  });

const copies = (count: number, name = 'a') => [{ name, count }];

async function exported(deck: string, ...flags: string[]) {
  const { status, stdout } = await scrollwork('export', 'cricut', deck, '--json', '--dpi', `${DPI}`, ...flags);
  const { files, diagnostics, notes } = JSON.parse(stdout);
  expect([status, diagnostics]).toEqual([0, []]);
  const pictures = files
    .filter(({ path }) => path.endsWith('.png'))
    .map(({ path, note }) => [basename(path), { ...decode(readBytes(path)), note }]);
  return { pictures: Object.fromEntries(pictures), notes };
}

/** The areas in square millimetres of the patches that are not clear, which is what Design Space traces. */
function patchesIn({ width, data }): number[] {
  const solid = Uint8Array.from({ length: data.length / 4 }, (_, at) => data[4 * at + 3]);
  const areas: number[] = [];
  for (let start = 0; start < solid.length; start++) {
    let area = 0;
    for (const open = [start]; open.length > 0; ) {
      const at = open.pop();
      if (!solid[at]) continue;
      area += solid[at] / 255;
      solid[at] = 0;
      open.push(at - width, at + width, at % width > 0 ? at - 1 : -1, (at + 1) % width > 0 ? at + 1 : -1);
    }
    if (area > 0) areas.push(area * (25.4 / DPI) ** 2);
  }
  return areas;
}

it.each(['letter', 'a4'])('puts six poker cards on %s, and paints sheets that are alike once', async (paper) => {
  const deck = gameOf({ cards: { cards: copies(22), size: 'poker' } });
  const { pictures } = await exported(deck, '--paper', paper);
  expect(Object.keys(pictures)).toEqual(['1', '4', 'backs-1', 'backs-4'].map((end) => `cards-${paper}-${end}.png`));
  const full = pictures[`cards-${paper}-1.png`];
  const said = '7.118 × 7.736 in (18.08 × 19.65 cm), for sheets 1 to 3; make it 3 times';
  expect([patchesIn(full).length, full.note]).toEqual([6, said]);
  expect([full.width, full.height]).toEqual([7.118, 7.736].map((inches) => Math.round(inches * DPI)));
  expect(full.resolution).toMatchObject({ x: Math.round(DPI / 0.0254), unit: 1 });
  expect(readText(join(deck, 'output/en/cricut/sizes.txt'))).toContain(`cards-${paper}-1.png: ${said}`);
});

it.each([
  [{ shape: 'circle', size: '25mm' }, Math.PI * 12.5 ** 2],
  [{ shape: 'hexagon', size: '30mm', print: { bleed: 3 } }, (Math.sqrt(3) / 2) * 30 ** 2],
  [{ shape: 'tab.svg' }, 50 * 26 + 150],
  [{ size: '20x30mm', corner: 0, print: { backs: 'standee' } }, 20 * 80],
  [{ shape: 'circle', size: '25mm', print: { backs: 'fold-over' } }, Math.PI * 12.5 ** 2],
])('gives each piece of %j whole and apart, clear of the marks', async (shape, area) => {
  const { pictures } = await exported(gameOf({ bits: { cards: copies(70), ...shape } }), '--paper', 'letter');
  for (const picture of Object.values(pictures)) {
    const [across, down] = [picture.width / DPI, picture.height / DPI];
    const fits = (width: number, height: number) => across <= width && down <= height;
    expect(fits(6.77, 9.27) || fits(7.44, 7.94) || fits(5.44, 9.94)).toBe(true);
    const shares = patchesIn(picture).map((patch) => patch / area);
    expect([Math.min(...shares), Math.max(...shares)]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
  }
  const counts = Object.entries(pictures).map(([name, picture]) =>
    name.includes('backs') ? 0 : patchesIn(picture).length * Number(picture.note.match(/(\d+) times/)?.[1] ?? 1),
  );
  expect(counts.reduce((total, count) => total + count)).toBe(70);
});

it('mirrors the outlines of the backs, so that each can be glued to its front', async () => {
  const { pictures } = await exported(gameOf({ bits: { cards: copies(4), shape: 'tab.svg' } }));
  const [fronts, backs] = [pictures['bits-a4-1.png'], pictures['bits-a4-backs-1.png']];
  const pixel = ({ width, data }, x: number, y: number) => [...data.subarray(4 * (y * width + x)).subarray(0, 4)];
  const last = fronts.width - 6;
  expect([pixel(fronts, 5, 5), pixel(backs, last, 5)]).toEqual([
    [255, 255, 255, 255],
    [0, 0, 255, 255],
  ]);
  expect([pixel(fronts, last, 5)[3], pixel(backs, 5, 5)[3]]).toEqual([0, 0]);
});

it('leaves out what is too large with a note, and refuses what cannot work', async () => {
  const deck = gameOf({ bits: { cards: copies(1), size: '20mm' }, mat: { cards: copies(1, 'b'), size: '190x270mm' } });
  const { pictures, notes } = await exported(deck, '--backs', 'none');
  expect([Object.keys(pictures), notes]).toEqual([['bits-a4-1.png'], [expect.stringMatching(/"mat".*left out/)]]);
  const said = async (...flags: string[]) => (await scrollwork('export', 'cricut', deck, ...flags)).stderr;
  expect(await said('--component', 'mat')).toMatch(/card-too-large.*cards.yaml:\d+.*"mat"/s);
  expect(await said('--gap', '0')).toContain('use --gap 1mm or more');
  expect(await said('--dpi', '5000')).toContain('too many pixels');
  expect(await said('--bleed', '3mm')).toContain('--bleed means nothing to cricut');
});
