import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { countIn } from '../output/inspect.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { getDocument, OPS, Util } from '../support/pdfjs.ts';

const svg = (content) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{@width}} {{@height}}">${content}</svg>`;

/** Middle tones that change slowly, on which a black or white mark, or a gap, stands out. */
const GROUND = `<linearGradient id="g" x2="1" y2="1"><stop stop-color="#c64"/><stop offset="1" stop-color="#48c"/></linearGradient>
<rect x="-5" y="-5" width="{{add @width 10}}" height="{{add @height 10}}" fill="url(#g)"/>`;

/** Faint pins that are named after their place on the face. On the back, each starts behind its namesake. */
const pins = (
  x,
) => `{{#each (list 20 110 200 290 380 470 560) as |x|}}{{#each (list 20 110 200 290 380 470 560) as |y|}}
<text x="${x}" y="{{y}}" font-size="2" fill-opacity="0.02">pin{{x}}x{{y}}</text>{{/each}}{{/each}}`;

const BACK = { 'templates/backs/board.svg.hbs': svg(GROUND + pins('{{sub @width x}}')) };

const boardDeck = (settings, files = {}, cards = '[{ name: Harbour }]') =>
  memoryDeck({
    'cards.yaml': `title: Game\ncomponents:\n  board:\n    cards: ${cards}\n    ${settings.replaceAll('\n', '\n    ')}`,
    'templates/cards/board.svg.hbs': svg(GROUND + pins('{{x}}')),
    ...files,
  });

async function built(deck, ...flags) {
  const { stdout, status } = await scrollwork('build', deck, '--json', ...flags);
  const { files, diagnostics } = JSON.parse(stdout);
  expect(status, JSON.stringify(diagnostics)).toBe(0);
  return Promise.all(
    files.map(async (file) => ({ ...file, bytes: readBytes(file.path), ...(await readPdf(readBytes(file.path))) })),
  );
}

const nameOn = ({ items }) => items.map(({ text }) => /^([A-Z]+\d+) · .* sheet /.exec(text)?.[1]).find(Boolean);
const pinsOn = ({ items }) => items.filter(({ text }) => /^pin\d+x\d+$/.test(text));

/** The dashed lines and the tips of the arrows on each page, in mm. */
async function marksIn(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { fnArray, argsArray } = await page.getOperatorList();
    const stack = [{ matrix: page.getViewport({ scale: 25.4 / 72 }).transform, isDashed: false }];
    const marks = { cuts: [], arrows: [] };
    for (const [at, op] of fnArray.entries()) {
      const [state, args] = [stack.at(-1), argsArray[at]];
      if (op === OPS.save || op === OPS.paintFormXObjectBegin) stack.push({ ...state });
      else if (op === OPS.restore || op === OPS.paintFormXObjectEnd) stack.pop();
      else if (op === OPS.transform) state.matrix = Util.transform(state.matrix, args);
      else if (op === OPS.setDash) state.isDashed = args[0].length > 0;
      if (op !== OPS.constructPath) continue;
      const [one, two, three] = [0, 2, 4].map((start) => Util.applyTransform(args[1].slice(start), state.matrix));
      const across = (from, to) => (Math.abs(from[0] - to[0]) < 0.01 ? 0 : 1);
      if (args[1].length === 4 && state.isDashed)
        marks.cuts.push({ axis: across(one, two), at: one[across(one, two)] });
      if (args[1].length === 6 && fnArray[at + 1] === OPS.fill)
        marks.arrows.push({ axis: across(two, three), at: one[across(two, three)] });
    }
    pages.push(marks);
  }
  await pdf.destroy();
  return pages;
}

/** A cut runs along the inner edge of its line, and the arrows stop just short of where it is laid. */
const [PAST_LINE, BEFORE_TIP] = [0.175, 0.1];

/** Does what the sheets say: cuts each tile's left and top lines, and lays those edges at its neighbours' arrows. */
async function joined({ bytes, pages }) {
  const marks = await marksIn(bytes);
  const tiles = pages.flatMap((page, at) => {
    const name = nameOn(page);
    if (!name) return [];
    const least = (list, axis) => Math.min(...list.filter((each) => each.axis === axis).map((each) => each.at));
    const place = [name.charCodeAt(0) - 65, Number(name.slice(1)) - 1];
    const cut = [0, 1].map((axis) => (place[axis] > 0 ? least(marks[at].cuts, axis) + PAST_LINE : 0));
    const tip = [0, 1].map((axis) => least(marks[at].arrows, axis) - BEFORE_TIP);
    return [{ page, number: at + 1, place, cut, tip }];
  });
  const originOf = (axis, index) => {
    if (index === 0) return 0;
    const under = Math.min(...tiles.filter(({ place }) => place[axis] === index - 1).map(({ tip }) => tip[axis]));
    return originOf(axis, index - 1) + under - tiles.find(({ place }) => place[axis] === index).cut[axis];
  };
  return tiles.map((tile) => ({ ...tile, origin: tile.place.map((index, axis) => originOf(axis, index)) }));
}

const PIXELS_PER_MM = 2;
const NOTCHED = `<svg xmlns="http://www.w3.org/2000/svg" width="500mm" height="500mm" viewBox="0 0 500 500"><path d="M290 0H500V500H0V300H290Z"/></svg>`;

describe('tiles that are laid together by their marks', () => {
  it.each([
    ['size: 400x400mm', 6],
    ['size: 380x278mm\nprint: { overlap: 12mm }', 2],
    ['size: 420x297mm\nprint: { bleed: 3mm }', 4],
    ['size: 450mm\nshape: hexagon', 6],
    ['shape: notched.svg', 5],
  ])('are the whole board, with no mark in sight: %j', async (settings, count) => {
    const deck = boardDeck(settings, { 'notched.svg': NOTCHED });
    const [[tiled], [whole]] = [await built(deck), await built(deck, '--paper', '560x560mm', '--marks', 'none')];
    const tiles = await joined(tiled);
    expect([tiled.pages.length, tiles.length, whole.pages.length]).toEqual([count, count, 1]);

    // Every pin of every tile is then where it is on the whole, but for one shift.
    const places = new Map(pinsOn(whole.pages[0]).map((pin) => [pin.text, pin]));
    const shifts = tiles.flatMap(({ page, origin }) =>
      pinsOn(page).flatMap(({ text, x, y }) =>
        places.has(text) ? [[origin[0] + x - places.get(text).x, origin[1] + y - places.get(text).y]] : [],
      ),
    );
    expect(shifts.length).toBeGreaterThan(count);
    const [shift] = shifts;
    expect(Math.max(...shifts.map(([x, y]) => Math.hypot(x - shift[0], y - shift[1])))).toBeLessThan(0.05);

    const render = (file, number) => renderPdfPage(file.bytes, number, 25.4 * PIXELS_PER_MM);
    const pixelAt = ({ width, pixels }, x, y) => {
      const start = 4 * (Math.floor(y * PIXELS_PER_MM) * width + Math.floor(x * PIXELS_PER_MM));
      return [pixels[start], pixels[start + 1], pixels[start + 2]];
    };
    const [wanted, ...pictures] = await Promise.all([
      render(whole, 1),
      ...tiles.map(({ number }) => render(tiled, number)),
    ]);
    // The bleed is cut off, and the edge has its own line.
    const inset = settings.includes('bleed') ? 4.5 : 1.5;
    const isBoard = (x, y) =>
      [-inset, inset].every((dx) => [-inset, inset].every((dy) => pixelAt(wanted, x + dx, y + dy)[1] < 150));
    let [seen, worst] = [0, 0];
    for (let y = 15; y < 545; y += 1.5) {
      for (let x = 15; x < 545; x += 1.5) {
        if (!isBoard(x, y)) continue;
        const onTile = ({ origin }) => [x + shift[0] - origin[0], y + shift[1] - origin[1]];
        const top = tiles.findLastIndex((tile) =>
          onTile(tile).every((at, axis) => at >= tile.cut[axis] && at < [tile.page.width, tile.page.height][axis]),
        );
        const at = onTile(tiles[top]);
        // The pixels on a join are half mark.
        if (at.some((each, axis) => each - tiles[top].cut[axis] < 0.6 || Math.abs(each - tiles[top].tip[axis]) < 0.6))
          continue;
        const [mine, theirs] = [pixelAt(pictures[top], ...at), pixelAt(wanted, x, y)];
        worst = Math.max(worst, ...mine.map((value, channel) => Math.abs(value - theirs[channel])));
        seen++;
      }
    }
    expect(seen).toBeGreaterThan(40_000);
    expect(worst).toBeLessThan(12);
  });
});

it('takes no more sheets than any grid that leaves a lane for the small print, and makes them alike', async () => {
  const side = fc.integer({ min: 290, max: 800 });
  await fc.assert(
    fc.asyncProperty(side, side, fc.constantFrom(4, 10, 20), async (width, height, overlap) => {
      const files = { 'templates/cards/board.svg.hbs': svg('') };
      const [file] = await built(boardDeck(`size: ${width}x${height}mm\nprint: { overlap: ${overlap} }`, files));
      const along = (length, room) => Math.ceil((length - overlap) / (room - overlap));
      const rooms = [
        [197.3, 280.9],
        [193.9, 284.3],
      ].flatMap((room) => [room, room.toReversed()]);
      const tiles = await joined(file);
      expect(tiles.length).toBe(Math.min(...rooms.map(([wide, tall]) => along(width, wide) * along(height, tall))));
      for (const axis of [0, 1]) {
        const cuts = tiles.filter(({ place }) => place[axis] > 0).map(({ cut }) => cut[axis]);
        expect(Math.max(...cuts) - Math.min(...cuts)).toBeLessThan(0.05);
      }
    }),
    { numRuns: 6 },
  );
});

describe('the back of each tile is behind its front', () => {
  it.each([
    ['400x300mm', ['--backs', 'duplex-long'], 'portrait', 'x'],
    ['400x300mm', ['--backs', 'duplex-short', '--back-offset', '1,-0.5'], 'portrait', 'y'],
    ['270x370mm', ['--backs', 'duplex-long'], 'landscape', 'y'],
    ['270x370mm', ['--backs', 'duplex-long', '--orientation', 'portrait', '--back-offset', '1,-0.5'], 'portrait', 'x'],
    ['370x270mm', ['--backs', 'separate', '--orientation', 'landscape'], 'landscape', 'x'],
  ])('%s with %j', async (size, flags, lies, mirrored) => {
    const own = lies === 'portrait' && !flags.includes('--orientation') ? ['--orientation', lies] : [];
    const [one, other] = await built(boardDeck(`size: ${size}`, BACK), ...flags, ...own);
    const [fronts, backs] = other
      ? [one.pages, other.pages]
      : [0, 1].map((side) => one.pages.filter((_, at) => at % 2 === side));
    const [right, down] = flags.includes('--back-offset') ? [1, -0.5] : [0, 0];
    expect([fronts.length, backs.length]).toEqual([one.sheets, one.sheets]);
    for (const [at, front] of fronts.entries()) {
      expect(front.width > front.height).toBe(lies === 'landscape');
      const behind = new Map(pinsOn(backs[at]).map((pin) => [pin.text, pin]));
      const pairs = pinsOn(front).filter(({ text }) => behind.has(text));
      expect(pairs.length).toBeGreaterThan(1);
      for (const { text, x, y } of pairs) {
        expect(behind.get(text).x).toBeCloseTo((mirrored === 'x' ? front.width - x : x) + right, 1);
        expect(behind.get(text).y).toBeCloseTo((mirrored === 'y' ? front.height - y : y) + down, 1);
      }
    }
  });

  it('and its flaps are cut too, since they show from behind', async () => {
    const cuts = async (files) =>
      (await marksIn((await built(boardDeck('size: 370x270mm', files)))[0].bytes)).map((page) => page.cuts.length);
    expect([await cuts({}), await cuts(BACK)]).toEqual([
      [0, 1],
      [1, 0, 1, 0],
    ]);
  });

  it('or has tiles of its own, where the paper is printed on one side', async () => {
    const [{ pages }] = await built(boardDeck('size: 370x270mm', BACK), '--backs', 'gutterfold');
    expect(pages.map((page) => `${nameOn(page)} ${/fronts|backs/.exec(page.text)}`)).toEqual([
      'A1 fronts',
      'B1 fronts',
      'A1 backs',
      'B1 backs',
    ]);
  });
});

it('names the neighbours at each join, and has the key on every tile', async () => {
  const [{ pages, note }] = await built(boardDeck('size: 400x400mm'));
  expect(note).toBe('"board" is in 6 tiles (3 × 2)');
  expect(pages.map(nameOn)).toEqual(['A1', 'B1', 'C1', 'A2', 'B2', 'C2']);
  const said = pages[4].items.map(({ text }) => text);
  expect(said).toEqual(
    expect.arrayContaining(['Cut here, and join to A2', 'Cut here, and join to B1', 'Glue C2 here']),
  );
  for (const { items, text } of pages) {
    expect(items.filter((item) => /^[A-C][12]$/.test(item.text))).toHaveLength(6);
    expect(text).toContain('50 mm');
  }
});

it.each([
  ['380x278mm', 2, 2],
  ['565x278mm', 3, 3],
  ['565x820mm', 10, 9],
])('finds room for the key of a %s board, whose tiles fill the paper, in %i sheets', async (size, sheets, tiles) => {
  const [{ pages }] = await built(boardDeck(`size: ${size}`, { 'templates/cards/board.svg.hbs': svg('') }));
  const names = pages[0].items.map(({ text }) => text).filter((text) => /^([A-C]\d ?)+$/.test(text));
  expect([pages.length, names.join('').replaceAll(' ', '').length / 2]).toEqual([sheets, tiles]);
});

it('tiles every copy of every board, and stores each drawing and picture once', async () => {
  const photo = await sharp({ create: { width: 900, height: 700, channels: 3, background: 'teal' } })
    .jpeg()
    .toBuffer();
  const face = svg(
    '<image href="sea.jpg" width="70" height="50"/><path d="M1 1L123.45 67.89L2 90Z"/><text x="9" y="99">{{name}}</text>',
  );
  const files = { 'templates/cards/board.svg.hbs': face, 'sea.jpg': photo };
  const [{ pages, bytes, cards }] = await built(
    boardDeck('size: 370x270mm', files, '[{ name: North, count: 2 }, { name: South }]'),
  );
  expect(pages.map(({ text }) => /[AB]1 · \w+/.exec(text)[0])).toEqual(
    ['North', 'North', 'South'].flatMap((name) => [`A1 · ${name}`, `B1 · ${name}`]),
  );
  expect([cards, countIn(bytes, '123.45 67.89'), countIn(bytes, '/Subtype /Image')]).toEqual([3, 2, 1]);
});

it('tiles in low ink, marks every tile of a draft, and speaks the language', async () => {
  const deck = boardDeck('size: 370x270mm', {}, '[{ name: Harbour, count: many }]');
  const [draft] = await built(deck, '--draft', '--low-ink');
  expect(draft.pages.map(({ text }) => text.includes('Harbour · DRAFT'))).toEqual([true, true]);
  const { pixels, width } = await renderPdfPage(draft.bytes, 1, 10);
  expect(pixels[4 * (50 * width + 40) + 1]).toBeGreaterThan(200);

  const sound = boardDeck('size: 370x270mm');
  await scrollwork('translate', 'de', sound);
  expect(readText(join(sound, 'locales/de.po'))).toContain('msgid "Glue {tile} here"');
  const [pseudo] = await built(sound, '--lang', 'pseudo');
  expect(pseudo.pages[0].text).not.toContain('Glue');
});

it('gives a one-sided board blank backs on the sheets of two-sided pieces', async () => {
  const deck = boardDeck('size: 370x270mm\nprint: { with: coins }\n', { 'templates/backs/coins.svg.hbs': svg('') });
  const text = `${readText(join(deck, 'cards.yaml'))}\n  coins: { cards: [{ name: One }], size: 20mm }`;
  const [{ pages }] = await built(
    memoryDeck({
      'cards.yaml': text,
      'templates/backs/coins.svg.hbs': svg(''),
      'templates/cards/board.svg.hbs': svg(pins('{{x}}')),
    }),
  );
  expect(pages.map((page) => pinsOn(page).length > 0)).toEqual([false, false, true, false, true, false]);
});

it('says what would keep a piece whole that only just needs tiles', async () => {
  const [{ note }] = await built(boardDeck('size: 195x280mm\nprint: { bleed: 3mm }'));
  expect(note).toMatch(/2 tiles.*would fit one sheet with --bleed 1.1mm or less, or --margin 4.5mm or less/);
});

describe('a piece that is not tiled is an error at its line', () => {
  it.each([
    ['size: 400x400mm\nprint: { tile: false }', 5, /does not fit/, /tile: true/],
    ['size: 400x400cm', 5, /tiled over 3\d\d sheets/, /unit/],
    ['size: 400x400mm\nprint: { backs: standee }', 5, /does not fit/, /larger paper/],
    ['size: 400x400mm\nprint: { overlap: 20cm }', 6, /cannot overlap by 200 mm/, /65mm or less/],
    ['size: 400x400mm\nprint: { margin: 11cm }', 5, /does not fit/, /larger paper/],
    ['size: 380x278mm\nprint: { backs: duplex-long, back-offset: [9, 0] }', 6, /off the a4 paper/, /calibrate/],
  ])('%j', async (settings, line, message, hint) => {
    expect(await diagnosticsOf(boardDeck(settings))).toMatchObject([
      { code: 'card-too-large', line, message: expect.stringMatching(message), hint: expect.stringMatching(hint) },
    ]);
  });

  it('as the top-level cards are, unless the deck asks for tiles', async () => {
    const deck = (print) => memoryDeck({ 'cards.yaml': `size: 370x270mm\ncards: [{ name: Map }]\n${print}` });
    expect(await diagnosticsOf(deck(''))).toMatchObject([{ code: 'card-too-large', line: 1 }]);
    expect(await built(deck('print: { tile: true }'))).toMatchObject([{ sheets: 2 }]);
  });
});
