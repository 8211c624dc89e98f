import type { Box } from '../../../base/geometry.ts';
import { Face, type Theme } from '../face.ts';
import { disc, edges, element, inset, type Pen, polar, SANS, squareIn, star, times } from '../pen.ts';

const [INK, SUN, CREAM] = ['#33284a', '#ffd43b', '#fffaf0'];
const ROUND = { 'stroke-linejoin': 'round' };

function confetti(pen: Pen) {
  const { bleed, card } = pen;
  const [across, down] = [Math.ceil(card.width / 9) + 1, Math.ceil(card.height / 9) + 1];
  const dots = times(across * down, (at) => {
    const row = Math.floor(at / across);
    return `M${9 * (at % across) + (row % 2) * 4.5} ${9 * row}h0.01`;
  });
  return [
    pen.rect('Background', bleed, { fill: pen.vivid(0.6) }),
    pen.line('Dots', dots, pen.vivid(0.72), 3.6, { 'stroke-linecap': 'round' }),
  ];
}

/** A box with an edge of scallops, which bulge out of it. */
function cloud(box: Box): string {
  const side = (length: number, dx: number, dy: number) => {
    const count = Math.max(1, Math.round(length / 6.5));
    const step = length / count;
    return times(count, () => `a${step * 0.72} ${step * 0.72} 0 0 1 ${dx * step} ${dy * step}`);
  };
  return `M${box.x} ${box.y}${side(box.width, 1, 0)}${side(box.height, 0, 1)}${side(box.width, -1, 0)}${side(box.height, 0, -1)}Z`;
}

const rays = (x: number, y: number, r: number) =>
  times(12, (at) => `M${x} ${y}L${polar(x, y, r, at / 12)}L${polar(x, y, r, (at + 0.5) / 12)}Z`);

function pebble(box: Box): string {
  const r = Math.min(7, box.height / 2.5);
  const turn = (dx: number, dy: number) => `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}`;
  const [across, down] = [box.width - 2 * r, box.height - 2 * r];
  return `M${box.x + r} ${box.y}h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}Z`;
}

const bubbleLetters = (pen: Pen) => ({
  align: 'center',
  'font-weight': 900,
  'line-height': 0.95,
  fill: 'white',
  stroke: pen.vivid(0.2),
  'stroke-width': 1.2,
});

export const playtime: Theme = {
  name: 'Playtime',
  about: 'Dots, clouds and bubble letters, for children.',
  colour: '#1c7ed6',
  face(pen) {
    const face = new Face(pen, {
      inner: inset(pen.safe, 1),
      order: ['head', 'art', 'kind'],
      head: 9.5,
      kind: 4.2,
      badge: 9.4,
      gap: 1.2,
      padding: [2.8, 2.4],
      art: 0.44,
      hasInitials: true,
    });
    const { art, body, panel } = face.room;
    const { cx, cy } = edges(art ?? body);
    const dark = pen.vivid(0.2);
    const drawn = { stroke: dark, 'stroke-width': 0.45, ...ROUND };
    return pen.svg({ fill: INK, 'font-family': SANS }, [
      confetti(pen),
      art &&
        face.art(art, {
          outline: pebble(art),
          ground: [
            pen.rect(undefined, art, { fill: '#fff3bf' }),
            pen.path(undefined, rays(cx, cy, art.width + art.height), { fill: '#ffe484' }),
          ],
          icon: { fill: pen.vivid(0.34), stroke: 'white', 'stroke-width': 1.4 },
          initial: { 'font-weight': 900 },
          frame: pen.line('Art frame', pebble(art), 'white', 1.1),
        }),
      face.title({ ...bubbleLetters(pen), 'font-size': 6.6 }, { fill: dark, 'font-weight': 'bold' }, 0.6),
      face.cost(
        (box) =>
          box.width > box.height + 1
            ? pen.rect(undefined, box, { rx: 4.5, fill: SUN, ...drawn })
            : pen.path(undefined, star(edges(box).cx, edges(box).cy, 5.2, 4.2, 11), { fill: SUN, ...drawn }),
        { 'font-weight': 900 },
      ),
      body.height > 5 && pen.path('Cloud', cloud(inset(panel, 1.3)), { fill: CREAM }),
      face.kind({ align: 'center', 'font-size': 2.9, 'font-weight': 'bold', fill: 'white' }, 3, (box) =>
        pen.rect(undefined, inset(box, 1.5, 0), { rx: 2.1, fill: dark }),
      ),
      face.body({ accent: pen.vivid(0.32), quiet: '#675c7e' }, pen.vivid(0.8), { 'font-weight': 'bold' }),
      face.badges({
        ground: ({ width, height }) =>
          element('rect', { x: 0.2, y: 0.2, width: width - 0.4, height: height - 0.2, rx: 3, fill: SUN, ...drawn }),
        value: { 'font-weight': 900, 'font-size': 5.4 },
        label: { 'font-weight': 'bold' },
      }),
    ]);
  },
  back(pen, title, words) {
    const room = inset(pen.safe, 2);
    const { cx, cy } = edges(room);
    const sun = squareIn(room);
    const r = sun.width / 2;
    return pen.svg({ fill: INK, 'font-family': SANS }, [
      confetti(pen),
      words
        ? [
            pen.path('Cloud', cloud(room), { fill: CREAM }),
            words(inset(room, 2), { align: 'center', 'font-weight': 'bold' }),
          ]
        : [
            pen.path('Sun', star(cx, cy, r + 1, r - 3.5, 18), {
              fill: SUN,
              stroke: 'white',
              'stroke-width': 1.1,
              ...ROUND,
            }),
            pen.path('Middle', disc(cx, cy, r - 6), { fill: '#ffe484' }),
            pen.text('Title', inset(sun, r * 0.25, r * 0.5), title, {
              ...bubbleLetters(pen),
              'font-size': 9,
              'stroke-width': 1.5,
            }),
          ],
    ]);
  },
};
