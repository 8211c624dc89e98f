import { Resvg } from '@resvg/resvg-js';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { WHITE } from '../../src/engine/base/colour.ts';
import { toPng } from '../../src/engine/output/rasterise.ts';
import { testHost } from '../support/host.ts';
import { attemptToDraw, draw, fault, faultOf, svg } from './support.ts';

const STOPS = '<stop offset="0.2" stop-color="red"/><stop offset="80%" style="stop-color:blue;stop-opacity:.5"/>';
const BOX = 'x="10" y="10" width="40" height="60"';
const STAR = 'd="M30 5 45 60 5 25H58L15 60Z"';
const painted = (gradient) => `<defs>${gradient}</defs><rect ${BOX} fill="url(#g)"/>`;
const clipped = (content, more = '') =>
  `<clipPath id="c" ${more}>${content}</clipPath><rect ${BOX} clip-path="url(#c)"/>`;

const PICTURES = {
  shapes: `<rect x="5" y="5" width="30" height="20" ry="6" fill="teal"/><circle cx="45" cy="40" r="10"/>
    <ellipse cx="20" cy="45" rx="15" ry="6"/><line x2="60" y2="80" stroke="red"/>
    <polyline points="5,60 20,80 30,60" fill="none" stroke="blue"/><polygon points="40 60 60 60 50 85"/>`,
  'an ellipse with one radius': '<ellipse cx="30" cy="40" ry="15"/>',
  curves: '<path d="m5 40q10-30 20 0t20 0a12 18 20 1 1-20 20s-20 10-20-20z"/>',
  percentages: '<circle cx="50%" cy="50%" r="30%" fill="gold" stroke="red" stroke-width="10%"/>',
  'fill rules': `<path ${STAR} fill-rule="evenodd"/>`,
  strokes: `<g fill="none" stroke="navy" stroke-width="5"><path d="M8 30 20 8 32 30" stroke-linejoin="bevel" stroke-linecap="square"/>
    <path d="M8 50H58V80" stroke-dasharray="3 9 6" stroke-dashoffset="2" stroke-linecap="round"/></g>`,
  'paint order': `<rect ${BOX} fill="gold" stroke="red" stroke-width="8" paint-order="stroke"/>`,
  transforms: `<g transform="translate(30,10) rotate(20 5 5)"><rect width="9" height="20" transform="skewX(-20)scale(2 1.5)"/></g>
    <rect width="9" height="9" transform="matrix(1 .5 0 2 5 50) skewY(10)"/><rect ${BOX} transform="scale(0)"/>`,
  opacities: `<g opacity=".5"><rect ${BOX}/><circle r="30" fill="red"/></g>
    <circle cx="40" cy="60" r="15" fill="#00f8" fill-opacity=".7" stroke="lime" stroke-width="6" stroke-opacity=".4"/>`,
  hiding: `<rect ${BOX} display="none"/><rect ${BOX} visibility="collapse"/>
    <g visibility="hidden"><rect ${BOX}/><circle r="20" visibility="visible"/></g>`,
  inheritance: `<g color="red" fill="blue"><g stroke="lime"><rect ${BOX} fill="currentColor"/><circle r="20" fill="inherit"/></g></g>`,
  'a linear gradient': painted(
    `<linearGradient id="g" x2="0" y2="1" gradientTransform="rotate(-20)">${STOPS}</linearGradient>`,
  ),
  'a radial gradient': painted(`<radialGradient id="g" fx=".3">${STOPS}</radialGradient>`),
  'linked gradients': painted(`<linearGradient id="s">${STOPS}</linearGradient>
    <radialGradient id="g" xlink:href="#s" gradientUnits="userSpaceOnUse" cx="20" cy="30" r="40%"><title>t</title></radialGradient>`),
  'one stop': painted('<linearGradient id="g"><stop stop-color="red"/></linearGradient>'),
  'a clip': clipped(
    `<title>t</title><path ${STAR} clip-rule="evenodd" clip-path="none"/>`,
    'transform="translate(2 9)"',
  ),
  'a clip of shapes that run opposite ways': clipped(
    '<circle cx="30" cy="30" r="18"/><path d="M15 20V60C30 70 40 70 45 60V20Z"/>',
  ),
  'a clip with a hidden shape': clipped(`<rect ${BOX} display="none"/><circle cx="30" cy="30" r="9"/>`),
  'an empty clip': `${clipped('')}<circle r="20"/>`,
  'a clip in box units': `<g stroke="red" stroke-width="16">${clipped('<circle cx=".5" cy=".5" r=".5"/>', 'clipPathUnits="objectBoundingBox"')}</g>`,
  'a turned clip in box units': clipped(
    '<rect width=".6" height=".6"/>',
    'clipPathUnits="objectBoundingBox" transform="translate(15 2) rotate(20)"',
  ),
  'a clip that inherits its rule': `<g clip-rule="evenodd">${clipped(`<path ${STAR}/>`)}</g>`,
  'a clip with an invisible shape': clipped(`<rect ${BOX} visibility="hidden"/><circle cx="30" cy="30" r="9"/>`),
  'a clip of a shape with a hole, and another in the hole': clipped(
    `<path ${STAR} clip-rule="evenodd"/><circle cx="30" cy="33" r="3"/>`,
  ),
  'a clip in box units on a group with an unpainted frame': `<clipPath id="c" clipPathUnits="objectBoundingBox">
    <circle cx=".5" cy=".5" r=".4"/></clipPath><g clip-path="url(#c)"><rect width="60" height="80" fill-opacity="0"/><rect ${BOX}/></g>`,
  'a stop in the colour of its own group': `<g color="red">${painted(
    '<linearGradient id="g"><stop stop-color="currentColor"/><stop offset="1"/></linearGradient>',
  )}</g>`,
  'a paint that falls back': `<linearGradient id="g">${STOPS}</linearGradient><rect ${BOX} fill="url(#gone) teal"/>
    <path d="M5 80H55" stroke="url(#g) lime" stroke-width="6"/>`,
  'dashes in percent': '<path d="M5 40H60" stroke="red" stroke-width="20" stroke-dasharray="10%"/>',
  'comments in a style': `<rect ${BOX} style="/* was: blue; */ fill: /* now */ red; stroke: lime /* ; stroke: none */"/>`,
  'a style sheet in another language': `<style type="text/xsl">rect { fill: red }</style><rect ${BOX}/>`,
  'prefixes for SVG and XLink': `<s:g xmlns:s="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" xmlns="urn:notes">
    <s:circle id="a" r="20"/><s:use l:href="#a" x="30" y="40"/><rect ${BOX} fill="red"/></s:g>`,
  use: '<defs><circle id="a" r="9"/></defs><use href="#a" x="20" y="20" fill="red" transform="scale(2)"/>',
  'a clipped use': `<defs><circle id="a" r="20"/><clipPath id="c"><rect width="30" height="40"/></clipPath></defs>
    <use href="#a" x="25" y="30" clip-path="url(#c)"/>`,
  symbol: `<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol><use xlink:href="#s" ${BOX} fill="red"/>`,
  'an inner svg': `<svg ${BOX} viewBox="0 0 10 10" preserveAspectRatio="xMinYMax slice"><circle cx="5" cy="5" r="50%"/></svg>`,
  'a style sheet': `<style><![CDATA[/* c */ #b{fill:blue} .a,.z{fill:red} rect{fill:gold}]]></style>
    <rect width="20" height="20" fill="black"/><rect y="20" class="x a" width="20" height="20"/>
    <rect y="40" id="b" class="a" width="20" height="20"/><rect y="60" class="a" style="fill:teal" width="20" height="20"/>`,
};

test.each(Object.entries(PICTURES))(
  '%s: the picture is the one that resvg draws from the same SVG',
  async (_, body) => {
    const png = await toPng(
      testHost,
      [(await draw(body)).face],
      { x: 0, y: 0, width: 63.5, height: 88.9 },
      { dpi: 80, background: WHITE },
    );
    const ours = await sharp(png).ensureAlpha().raw().toBuffer();
    const source = svg(body, 'width="200" height="280" viewBox="0 0 63.5 88.9"');
    const { pixels } = new Resvg(source, { background: 'white', font: { loadSystemFonts: false } }).render();
    expect(pixels.filter((value) => value < 200).length).toBeGreaterThan(1000);
    expect(ours.length).toBe(pixels.length);
    expect(ours.filter((value, index) => Math.abs(value - pixels[index]) > 40).length).toBeLessThan(100);
  },
);

// resvg does not know !important.
test('!important outranks a style attribute', async () => {
  const { shapes } = await draw('<style>circle { fill: lime !important }</style><circle r="1" style="fill:red"/>');
  expect(shapes[0].fill.rgb).toEqual([0, 255, 0]);
});

test("a card's value cannot comment out the rest of a style", async () => {
  const { shapes } = await draw('<circle r="1" style="x-note:{{note}};fill:lime"/>', { card: { note: 'a /* b' } });
  expect(shapes[0].fill.rgb).toEqual([0, 255, 0]);
});

test('a saturation above 100% counts as 100%', async () => {
  expect((await draw('<circle r="1" fill="hsl(0 300% 25%)"/>')).shapes[0].fill.rgb).toEqual([128, 0, 0]);
});

test('of two elements with one id in a <defs>, the first counts', async () => {
  const { boxes } = await draw('<defs><circle id="a" r="1"/><circle id="a" r="2"/></defs><use href="#a"/>');
  expect(boxes).toEqual([[-1, -1, 2, 2]]);
});

test('a hidden root draws nothing', async () => {
  expect((await draw('<circle r="1"/>', { root: 'display="none"' })).shapes).toEqual([]);
});

test('a level line that a gradient cannot paint is reported', async () => {
  const body = `<linearGradient id="g">${STOPS}</linearGradient><path d="M0 9H50" stroke="url(#g)"/>`;
  expect(await faultOf(body)).toMatchObject(fault('broken-reference', 2, 'userSpaceOnUse'));
});

test.each([
  ['viewBox="0 0 825 1125"', {}, [37.5, 37.5, 750, 1050]],
  ['width="825" height="1125"', { size: 'poker' }, [37.5, 37.5, 750, 1050]],
  ['viewBox="0 0 822 1122"', {}, [36, 36, 750, 1050]],
  ['viewBox="0 0 198 270"', {}, [9, 9, 180, 252]],
  ['viewBox="0 0 69.5 94.9"', {}, [3, 3, 63.5, 88.9]],
])("a printer's canvas with %s gets the viewBox that fits it", async (root, deck, [x, y, width, height]) => {
  const viewBox = `viewBox="${x} ${y} ${width} ${height}"`;
  expect(await faultOf('', { root, deck })).toMatchObject(fault('bad-attribute', 1, `write ${viewBox};`));
  const { boxes } = await attemptToDraw(`<rect x="${x}" y="${y}" width="${width}" height="${height}"/>`, {
    root: viewBox,
  });
  expect(boxes).toEqual([[0, 0, 63.5, 88.9]]);
});

test('a file as Inkscape saves it draws with no complaint', async () => {
  const defaults = `font-variant-ligatures:normal;font-variant-caps:normal;font-variation-settings:normal;font-stretch:normal;
    -inkscape-font-specification:'Alegreya, Normal';text-align:center;writing-mode:lr-tb;word-spacing:0px;letter-spacing:0px;
    text-indent:0;text-decoration-line:none;white-space:pre;solid-opacity:1;stop-color:#000000;stop-opacity:1;marker:none;
    color-rendering:auto;color-interpolation-filters:linearRGB;vector-effect:none;stroke-dasharray:none;opacity:1`;
  const { boxes, lines } = await draw(
    `<sodipodi:namedview id="n"><inkscape:grid/></sodipodi:namedview><metadata><rdf:RDF>x</rdf:RDF></metadata><defs id="d"/>
    <g inkscape:label="Layer 1"><rect style="${defaults}" x="1" y="2" width="3" height="4"/>
    <text xml:space="preserve" style="font-size:3.5px;font-family:sans-serif;${defaults}" x="9" y="9"><tspan sodipodi:role="line"
      x="9" y="9" style="${defaults}">{{name}}</tspan><tspan x="9" y="14">Two</tspan></text></g>`,
    { root: 'width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9" version="1.1" id="svg5" inkscape:version="1.3"' },
  );
  expect({ boxes, lines }).toEqual({ boxes: [[1, 2, 3, 4]], lines: ['Knight', 'Two'] });
});
