import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';
import { BLUE, built, expectColours, firstCard, GREEN, plain, RED, withFace } from './support.ts';

const BLACK = [0, 0, 0];
const IN_BLUE = 'fill="rgb(50 70 160)"';
const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">${body}</svg>`;
const inText = (text, attributes = '') => `<textbox font-size="20" line-height="1" ${attributes}>${text}</textbox>`;
const printed = async (face, files) => firstCard(await built(memoryDeck(withFace(face, files)), '--strict'));

describe('a raster icon', () => {
  it.each(['png', 'jpeg', 'webp'])('in a %s file is drawn by name, and in text', async (format) => {
    const files = { [`templates/icons/coin.${format}`]: await plain(200, 200).toFormat(format).toBuffer() };
    const at = await printed(`${inText(':coin:')}<icon name="coin" y="40" size="20" ${IN_BLUE}/>`, files);
    expectColours([at(10, 10), at(10, 50)], [RED, RED]);
  });

  it('is named in text by its path', async () => {
    const at = await printed(inText(':art/coin.png:'), { 'art/coin.png': await plain(200, 200).png().toBuffer() });
    expectColours([at(10, 10)], [RED]);
  });

  it('gives way to a drawing of its name', async () => {
    const files = {
      'templates/icons/coin.png': await plain(200, 200).png().toBuffer(),
      'templates/icons/coin.svg': svg('<rect width="2" height="2"/>'),
    };
    expectColours([(await printed('<icon name="coin" size="20"/>', files))(10, 10)], [BLACK]);
  });

  it.each(['templates/icons/gold-2.png', 'icons/gold-2.png'])('%s must stay clear of the cut', async (path) => {
    const folder = memoryDeck(
      withFace(inText(':gold-2:', 'x="1" y="20"'), { [path]: await plain(200, 200).png().toBuffer() }),
    );
    expect(await diagnosticsOf(folder, '--target', 'press')).toMatchObject([{ code: 'outside-safe-zone' }]);
  });
});

describe('fill, on an icon of the deck with no currentColor', () => {
  const halves = (left, right) =>
    svg(`<rect width="1" height="2" ${left}/><g transform="translate(1)"><rect width="1" height="2" ${right}/></g>`);
  const [IN_RED, IN_GREEN] = ['fill="rgb(200 40 40)"', 'fill="rgb(40 150 70)"'];
  const OWN = `<icon name="mine" size="20" ${IN_BLUE}/>`;
  const CHOSEN = `<icon name="{{concat 'mine'}}" size="20" ${IN_BLUE}/>`;
  const AROUND = `<g ${IN_BLUE}><icon name="mine" size="20"/></g>`;

  it.each([
    ['colours one that names no colour', halves('', ''), OWN, [BLUE, BLUE]],
    ['passes down to it', halves('', 'fill-rule="evenodd" stroke="none"'), AROUND, [BLUE, BLUE]],
    ['passes down from text', halves('', ''), inText(':mine:', IN_BLUE), [BLUE, BLUE]],
    ['colours one of a single colour', halves(IN_RED, 'style="fill: #c82828"'), OWN, [BLUE, BLUE]],
    ['colours its lines', svg('<path d="M0 1H2" fill="none" stroke="#000"/>'), OWN, [BLUE, BLUE]],
    ['keeps what is faint', halves('', 'fill-opacity="0.5"'), OWN, [BLUE, [152, 162, 207]]],
    ['does not pass down to one with a colour', halves(IN_RED, IN_RED), inText(':mine:', IN_BLUE), [RED, RED]],
    ['colours a white one that a value names', halves('fill="#fff"', 'fill="white"'), CHOSEN, [BLUE, BLUE]],
    ['leaves a red one that a value names', halves(IN_RED, IN_RED), CHOSEN, [RED, RED]],
    ['leaves one of several colours', halves(IN_RED, IN_GREEN), OWN, [RED, GREEN]],
    ['leaves its black too', halves('', IN_GREEN), OWN, [BLACK, GREEN]],
  ])('%s', async (_, icon, face, colours) => {
    const at = await printed(face, { 'templates/icons/mine.svg': icon });
    expectColours([at(5, 10), at(15, 10)], colours);
  });

  it('runs one gradient across all its parts', async () => {
    const stops = '<stop offset="0.5" stop-color="#c82828"/><stop offset="0.5" stop-color="#289646"/>';
    const face = `<linearGradient id="g">${stops}</linearGradient><icon name="mine" size="20" fill="url(#g)"/>`;
    const at = await printed(face, { 'templates/icons/mine.svg': halves('', '') });
    expectColours([at(8, 10), at(12, 10)], [RED, GREEN]);
  });

  it.each([
    [IN_RED, RED],
    ['fill="white"', BLUE],
  ])('colours a drawing that is named by its path only if it is black or white: %s', async (fill, colour) => {
    const at = await printed(`<icon name="a.svg" size="20" ${IN_BLUE}/>`, { 'a.svg': halves(fill, fill) });
    expectColours([at(5, 10)], [colour]);
  });
});
