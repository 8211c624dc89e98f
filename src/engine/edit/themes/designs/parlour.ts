import type { Box } from '../../../base/geometry.ts';
import { Face, type Theme } from '../face.ts';
import { cornered, edges, element, inset, type Pen, squareIn, star, times } from '../pen.ts';

const [INK, PAPER] = ['#2c241b', '#f7efdc'];
const SMALL_CAPITALS = { 'font-variant': 'small-caps', 'letter-spacing': '0.05em' };

function border(pen: Pen) {
  const box = inset(pen.safe, -0.1);
  const { left, top, right, bottom } = edges(inset(box, 1));
  const knots = [
    [left, 1],
    [right, -1],
  ].flatMap(([x = 0, across = 0]) =>
    [
      [top, 1],
      [bottom, -1],
    ].map(
      ([y = 0, down = 0]) =>
        `M${x + 3 * across} ${y}v${1.5 * down}h${-3 * across}M${x} ${y + 3 * down}h${1.5 * across}v${-3 * down}`,
    ),
  );
  return [
    pen.rect('Paper', pen.bleed, { fill: PAPER }),
    pen.rect('Border', box, { fill: 'none', stroke: pen.tint(-0.15), 'stroke-width': 0.7 }),
    pen.line('Inner border', `${cornered(inset(box, 1), 0)} ${knots.join(' ')}`, pen.tint(-0.15), 0.18),
  ];
}

/** A rule that swells to a diamond in its middle. */
const flourish = (x: number, y: number, reach: number) =>
  `M${x - reach} ${y}L${x - 2} ${y - 0.22}v0.44Z M${x + reach} ${y}L${x + 2} ${y - 0.22}v0.44Z ${star(x, y, 1.1, 0.45, 4)}`;

const oval = ({ x, y, width, height }: Box) =>
  `M${x} ${y + height / 2}a${width / 2} ${height / 2} 0 1 0 ${width} 0a${width / 2} ${height / 2} 0 1 0 ${-width} 0Z`;

export const parlour: Theme = {
  name: 'Parlour',
  about: 'Cream paper and a cameo, like an old boxed game.',
  colour: '#2f5d50',
  face(pen) {
    const face = new Face(pen, {
      inner: inset(pen.safe, 3, 3.2),
      order: ['kind', 'art', 'head'],
      head: 8,
      kind: 3.2,
      badge: 8.2,
      gap: 1,
      padding: [0.4, 1.6],
      art: 0.42,
      hasInitials: true,
    });
    const { art, head, kind, body, cost } = face.room;
    const dark = pen.tint(-0.15);
    const cameo =
      art &&
      inset(art, Math.max(1, (art.width - art.height * 1.35) / 2), Math.max(1, (art.height - art.width * 1.35) / 2));
    return pen.svg({ fill: INK }, [
      border(pen),
      cameo &&
        face.art(cameo, {
          outline: oval(cameo),
          ground: [
            pen.rect(undefined, cameo, { fill: '#fdf8ec' }),
            pen.line(
              'Hatching',
              times(cameo.height / 0.8, (at) => `M${cameo.x} ${cameo.y + 0.4 + at * 0.8}h${cameo.width}`),
              pen.tint(0.35),
              0.16,
            ),
          ],
          within: squareIn(cameo, 0.72),
          icon: { fill: dark, stroke: '#fdf8ec', 'stroke-width': 1.4 },
          initial: { 'font-weight': 'bold' },
          frame: [
            pen.oval('Cameo', cameo, { fill: 'none', stroke: dark, 'stroke-width': 0.5 }),
            pen.oval('Beads', inset(cameo, -1), {
              fill: 'none',
              stroke: dark,
              'stroke-width': 0.5,
              'stroke-dasharray': '0.01 1.1',
              'stroke-linecap': 'round',
            }),
          ],
        }),
      face.kind({ align: 'center', 'font-size': 2.8, ...SMALL_CAPITALS, 'letter-spacing': '0.12em', fill: dark }, 1),
      face.title(
        {
          align: cost ? 'start' : 'center',
          'font-size': 5.2,
          'font-weight': 'bold',
          'line-height': 0.92,
          ...SMALL_CAPITALS,
          'letter-spacing': '0.02em',
        },
        { fill: '#65573f' },
      ),
      face.cost(
        (box) => [
          pen.rect(undefined, box, { rx: 4, fill: dark }),
          pen.rect(undefined, inset(box, 0.6), { rx: 3.4, fill: 'none', stroke: PAPER, 'stroke-width': 0.18 }),
        ],
        { fill: PAPER, 'font-size': cost && cost.column.widest > 6 ? 3 : 4.4 },
      ),
      (head || kind) &&
        body.height > 5 &&
        pen.path('Rule', flourish(edges(body).cx, body.y - 0.1, body.width * 0.45), { fill: dark, role: 'art' }),
      face.body({ accent: dark, quiet: '#65573f' }, '#bfae88', SMALL_CAPITALS),
      face.badges({
        ground: (box) =>
          element('path', { d: cornered(box, 1.1, true), fill: '#fdf8ec', stroke: dark, 'stroke-width': 0.22 }),
        value: {},
        label: { 'font-variant': 'small-caps', fill: dark },
      }),
    ]);
  },
  back(pen, title, words) {
    const field = inset(pen.safe, 2.2);
    if (words) return pen.svg({ fill: INK }, [border(pen), words(inset(field, 2), { align: 'center' })]);
    const { cx, cy } = edges(field);
    const [across, down] = [Math.round(field.width / 5), Math.round(field.height / 6.5)];
    const [wide, high] = [field.width / across, field.height / down];
    const lattice = times(
      across * down,
      (at) =>
        `M${field.x + wide * (at % across)} ${field.y + high * (Math.floor(at / across) + 0.5)}q${wide / 2} 0 ${wide / 2} ${-high / 2}q0 ${high / 2} ${wide / 2} ${high / 2}q${-wide / 2} 0 ${-wide / 2} ${high / 2}q0 ${-high / 2} ${-wide / 2} ${-high / 2}Z`,
    );
    const width = Math.min(field.width - 6, 46);
    const label = { x: cx - width / 2, y: cy - width * 0.31, width, height: width * 0.62 };
    return pen.svg({ fill: INK }, [
      border(pen),
      pen.rect('Field', field, { fill: pen.tint(-0.15) }),
      pen.path('Lattice', lattice, { fill: pen.tint(0.3) }),
      pen.oval('Label', label, { fill: PAPER, stroke: pen.tint(-0.15), 'stroke-width': 1 }),
      pen.oval('Label’s rule', inset(label, 1.4), { fill: 'none', stroke: pen.tint(-0.15), 'stroke-width': 0.2 }),
      pen.text('Title', inset(label, width * 0.13, width * 0.14), title, {
        align: 'center',
        'font-size': 6,
        'font-weight': 'bold',
        'line-height': 0.95,
        ...SMALL_CAPITALS,
      }),
    ]);
  },
};
