import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { getDocument, OPS, Util } from '../support/pdfjs.ts';

const MARKED = {
  'templates/cards/default.svg.hbs': '<svg><text y="9">F</text></svg>',
  'templates/backs/default.svg.hbs': '<svg><text x="{{@width}}" y="9">B</text></svg>',
};
const deckOf = (print = '{}') => memoryDeck({ 'cards.yaml': `print: ${print}\ncards: [{ name: Axe }]`, ...MARKED });

/** The straight lines of a page, each as its two ends in mm from the top left corner. */
async function linesOf(bytes, number) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const page = await pdf.getPage(number);
  const { fnArray, argsArray } = await page.getOperatorList();
  const matrices = [page.getViewport({ scale: 25.4 / 72 }).transform];
  await pdf.destroy();
  return fnArray.flatMap((operator, index) => {
    const args = argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) matrices.unshift(matrices[0]);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrices.shift();
    if (operator === OPS.transform) matrices[0] = Util.transform(matrices[0], args);
    if (operator !== OPS.constructPath) return [];
    const [steps, points] = args;
    if (!steps.every((step, at) => step === (at % 2 ? OPS.lineTo : OPS.moveTo))) return [];
    return Array.from({ length: steps.length / 2 }, (_, line) =>
      [4 * line, 4 * line + 2].map((at) => Util.applyTransform(points.slice(at, at + 2), matrices[0])),
    );
  });
}

/** Where a point of a back page shows through the front, from a printer that prints backs `drift` off. */
function printer({ width, height }, backs, drift) {
  const isSideways = backs === 'separate' || (backs === 'duplex-long') === height > width;
  return ([x, y]) => (isSideways ? [width - x - drift[0], y + drift[1]] : [x + drift[0], height - y - drift[1]]);
}

/** Does as the sheet says: finds the line that runs on into one behind it, and reads the number beside it. */
async function readAgainstLight(path, backs, drift) {
  const bytes = readBytes(path);
  const [page] = (await readPdf(bytes)).pages;
  const behind = (await linesOf(bytes, 2)).map((line) => line.map(printer(page, backs, drift)));
  const front = await linesOf(bytes, 1);
  const numbers = page.items.filter(({ text }) => /^[−+]?[\d.]+$/.test(text));
  return [0, 1].map((axis) => {
    const ticks = (lines) => lines.filter(([from, to]) => Math.abs(from[axis] - to[axis]) < 0.01);
    const span = (line) => line.map((end) => end[1 - axis]).sort((one, other) => one - other);
    const meet = (one, other) =>
      Math.abs(one[0][axis] - other[0][axis]) < 0.05 &&
      span(one)[0] <= span(other)[1] + 0.05 &&
      span(other)[0] <= span(one)[1] + 0.05;
    const met = ticks(front).filter((line) => ticks(behind).some((other) => meet(line, other)));
    expect(met).toHaveLength(1);
    const [[[x, y]]] = met;
    const distance = (item) => Math.hypot(item.x + item.width / 2 - x, item.y - 0.8 - y);
    return Number(numbers.toSorted((one, other) => distance(one) - distance(other))[0].text.replace('−', '-'));
  });
}

describe.each(['duplex-long', 'duplex-short', 'separate'])('a drifting printer with %s', (backs) => {
  it.each([
    ['portrait', 'a4', '', [1.25, -0.5], 0],
    ['landscape', 'a4', '-landscape', [-2.75, 1.5], 3],
    ['portrait', 'a5', '', [-1, 2.5], 0],
  ])('is put right on %s %s by what its sheet reads', async (orientation, paper, suffix, drift, bleed) => {
    const deck = deckOf(`{ paper: ${paper}, backs: ${backs}, bleed: ${bleed} }`);
    const path = join(deck, `output/calibration-${paper}${suffix}.pdf`);
    expect((await scrollwork('calibrate', deck)).stdout).toContain(`${orientation} card sheets, which this deck has`);
    const reading = await readAgainstLight(path, backs, drift);
    expect(reading).toEqual(drift.map((length) => -length));

    const { files } = JSON.parse((await scrollwork('build', deck, '--back-offset', reading.join(), '--json')).stdout);
    const pages = (await Promise.all(files.map((file) => readPdf(readBytes(file.path))))).flatMap((pdf) => pdf.pages);
    const [face, back] = ['F', 'B'].map((word, at) => pages[at].items.find(({ text }) => text === word));
    expect(pages[0].width > pages[0].height).toBe(orientation === 'landscape');
    expect(printer(pages[0], backs, drift)([back.x, back.y])).toEqual(
      [face.x, face.y].map((mm) => expect.closeTo(mm, 1)),
    );

    // A sheet that is already corrected, rightly or not, still reads the whole offset.
    await scrollwork('calibrate', deck, '--back-offset', `${reading[0]},${reading[1] + 1}`);
    expect(await readAgainstLight(path, backs, drift)).toEqual(reading);
  });
});

it('has true rulers, and asks the printer for its flip and for no scaling', async () => {
  const out = memoryDeck();
  await scrollwork('calibrate', '--out', out, '--paper', 'letter', '--backs', 'duplex-short');
  expect(namesIn(out).sort()).toEqual(['calibration-letter-landscape.pdf', 'calibration-letter.pdf']);
  const bytes = readBytes(join(out, 'calibration-letter.pdf'));
  const { metadata, pages } = await readPdf(bytes);
  expect(metadata).toMatchObject({ duplex: 'DuplexFlipShortEdge', printScaling: 'None' });
  expect(pages[0].text).toMatch(/short\s+edge.*8 cm.*3 in/s);
  const lengths = (await linesOf(bytes, 1)).map(([from, to]) => to[0] - from[0]).filter((length) => length > 20);
  expect(lengths).toEqual([expect.closeTo(80, 1), expect.closeTo(76.2, 1)]);
});

it.each([
  [['--backs', 'gutterfold'], 'no drift to measure'],
  [['--paper', '100x150mm'], 'too small'],
])('refuses %j', async (flags, words) => {
  const result = await scrollwork('calibrate', deckOf(), ...flags);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
