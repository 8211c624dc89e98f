import { expect, test } from 'vitest';
import { built, withFace } from '../pictures/support.ts';
import { memoryDeck } from '../support/deck.ts';
import { readPdf } from '../support/pdf.ts';
import { draw, fault, faultOf, svg } from './support.ts';

const FILE = 'templates/icons/sun.svg';
const own = (body, root = 'viewBox="0 0 20 10"') => ({ [FILE]: svg(body, root) });
const files = own('<rect width="20" height="10" fill="currentColor"/><rect width="10" height="10"/>');

test("the deck's own icon comes first, is centred, and takes the fill as currentColor", async () => {
  const { boxes, shapes } = await draw(
    '<icon name="sun" x="1" y="2" size="8" fill="red"/><icon name="sun" height="3" fill="blue"/>',
    { files },
  );
  expect([boxes[0], boxes[2]]).toEqual([
    [1, 4, 8, 4],
    [0, 0, 6, 3],
  ]);
  expect(shapes.map(({ fill }) => fill.rgb.join())).toEqual(['255,0,0', '0,0,0', '0,0,255', '0,0,0']);
});

test('a game-icons.net icon has its outline behind its fill', async () => {
  const { shapes } = await draw('<icon name="sun" x="10" size="20" fill="red" stroke="blue" stroke-width="2"/>');
  expect(shapes).toMatchObject([{ stroke: { paint: { rgb: [0, 0, 255] } } }, { fill: { rgb: [255, 0, 0] } }]);
  expect(shapes[0].box.width - shapes[1].box.width).toBeCloseTo(2);
  expect(shapes[1].box.x + shapes[1].box.width / 2).toBeCloseTo(20, 0);
});

test.each([
  ['game-icons.net', {}, true],
  ["the deck's own", files, false],
])('a sheet credits game-icons.net only for its icons: %s', async (_, more, isCredited) => {
  const pdf = await built(memoryDeck(withFace('<icon name="sun" size="20"/>', more)));
  expect((await readPdf(pdf)).pages[0].text.includes('game-icons.net')).toBe(isCredited);
});

test.each([':sun:', '<icon name="sun"/>', ':{{art}}:', '{{text}}'])('%s stands in the line', async (icon) => {
  const { shapes, runs } = await draw(`<textbox font-size="4">a {{! }}${icon} b</textbox>`, {
    files,
    card: { art: 'sun', text: ':sun:' },
  });
  const { x, width } = shapes[0].box;
  expect(width).toBeCloseTo(8);
  expect(x).toBeGreaterThan(runs[0].right - 0.01);
  expect(runs.at(-1).x).toBeGreaterThan(x + width - 0.01);
});

test('an icon is a symbol, which role="art" overrules', async () => {
  const roles = (node) => [node.role ?? [], ...(node.children ?? []).map(roles)].flat();
  expect(roles((await draw('<icon name="sun" size="5" role="art"/>')).face)).toEqual(['art', 'symbol']);
});

test('a misspelt icon is reported where it is named', async () => {
  expect(await faultOf('<icon name="crosed-swords" size="5"/>')).toMatchObject(
    fault('unknown-icon', 2, '"crossed-swords"'),
  );
  expect(await faultOf('<icon name="{{sign}}" size="5"/>', { card: { sign: 'crosed-swords' } })).toMatchObject(
    fault('unknown-icon', 7, '"crossed-swords"', 'cards.yaml'),
  );
});

test.each([
  [own('<g>'), 'template-syntax', 2, '</g>'],
  [own('', ''), 'bad-attribute', 1, 'viewBox'],
  [own('<foreignObject/>'), 'unsupported-svg', 2, 'shapes'],
  [own('<icon name="sun" size="5"/>'), 'unsupported-svg', 2, 'partial'],
])("a fault in an icon's file is reported there, once (%#)", async (files, code, line, hint) => {
  const problem = await faultOf('<icon name="sun" size="5"/><icon name="sun" size="6" fill="red"/>', { files });
  expect(problem).toMatchObject(fault(code, line, hint, FILE));
});
