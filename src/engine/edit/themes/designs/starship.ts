import type { Box } from '../../../base/geometry.ts';
import { Face, type Theme } from '../face.ts';
import { cornered, disc, edges, element, inset, type Pen, polar, SANS, squareIn, star, times } from '../pen.ts';

const [HULL, PANEL, LIGHT] = ['#090d14', '#141c29', '#e6eef7'];
const CAPITALS = { 'text-transform': 'uppercase', 'letter-spacing': '0.07em', 'font-weight': 'bold' };

function hull(pen: Pen) {
  const box = inset(pen.safe, -0.2);
  const { left, top, right, bottom, cy } = edges(box);
  const brackets = `M${left} ${top + 11}V${top + 3.5}L${left + 3.5} ${top}H${left + 17}M${right} ${bottom - 11}V${bottom - 3.5}L${right - 3.5} ${bottom}H${right - 17}`;
  const vents = times(6, (at) => `M${left - 0.5} ${cy + at * 1.5}l1 -0.8M${right - 0.5} ${cy - at * 1.5}l1 -0.8`);
  return [
    pen.rect('Background', pen.bleed, { fill: HULL }),
    pen.line('Frame', cornered(box, [3.5, 1, 3.5, 1]), pen.vivid(0.36), 0.22),
    pen.line('Brackets', `${brackets} ${vents}`, pen.vivid(0.66), 0.6),
  ];
}

function radar(pen: Pen, box: Box, r: number) {
  const { cx, cy } = edges(box);
  const arcs = times(
    3,
    (at) =>
      `M${polar(cx, cy, r * 1.08, at / 3 + 0.05)}A${r * 1.08} ${r * 1.08} 0 0 1 ${polar(cx, cy, r * 1.08, at / 3 + 0.24)}`,
  );
  const [across, down] = [box.width / 4, box.height / 4];
  const grid = `${times(across + 1, (at) => `M${cx + 4 * (at - Math.floor(across / 2))} ${box.y}v${box.height}`)} ${times(down + 1, (at) => `M${box.x} ${cy + 4 * (at - Math.floor(down / 2))}h${box.width}`)}`;
  return [
    pen.line('Grid', grid, pen.vivid(0.6), 0.14, { opacity: 0.22 }),
    pen.path('Scope', disc(cx, cy, r), {
      fill: HULL,
      'fill-opacity': 0.55,
      stroke: pen.vivid(0.55),
      'stroke-width': 0.18,
    }),
    pen.line('Arcs', arcs, pen.vivid(0.66), 0.6),
  ];
}

export const starship: Theme = {
  name: 'Starship',
  about: 'Dark panels and neon lines, for science fiction.',
  colour: '#17707c',
  face(pen) {
    const face = new Face(pen, {
      inner: inset(pen.safe, 1.8),
      order: ['head', 'kind', 'art'],
      head: 8,
      kind: 3.8,
      badge: 8.4,
      gap: 1.1,
      padding: [2, 1.6],
      art: 0.42,
      hasInitials: true,
    });
    const { art, body, panel, words } = face.room;
    const neon = pen.vivid(0.7);
    return pen.svg({ fill: LIGHT, 'font-family': SANS }, [
      hull(pen),
      art && [
        pen.gradient(
          'glow',
          [
            [0, pen.vivid(0.36)],
            [1, pen.vivid(0.08)],
          ],
          true,
        ),
        face.art(art, {
          outline: cornered(art, [0, 4, 0, 4]),
          ground: [pen.rect(undefined, art, { fill: 'url(#glow)' }), radar(pen, art, squareIn(art, 0.42).width)],
          within: squareIn(art, 0.62),
          icon: { fill: pen.vivid(0.86) },
          initial: { 'font-weight': 'bold' },
          frame: pen.line('Art frame', cornered(art, [0, 4, 0, 4]), neon, 0.28),
        }),
      ],
      face.title(
        { ...CAPITALS, 'letter-spacing': '0.04em', 'font-size': 4.8, fill: 'white' },
        { fill: '#a4b3c6' },
        0.8,
      ),
      face.cost((box) => pen.path(undefined, cornered(box, 2.3), { fill: PANEL, stroke: neon, 'stroke-width': 0.45 }), {
        fill: 'white',
      }),
      face.kind({ ...CAPITALS, 'font-size': 2.5, fill: HULL }, 1.5, (box) =>
        pen.path(undefined, cornered(box, [0, 0, 2.2, 0]), { fill: neon }),
      ),
      body.height > 5 &&
        pen.path('Panel', cornered(panel, [2, 0, 2, 0]), { fill: PANEL, stroke: pen.vivid(0.3), 'stroke-width': 0.18 }),
      face.body(
        { accent: pen.vivid(0.76), quiet: '#a4b3c6', ...(words.isStatement ? {} : { align: 'start' }) },
        '#3b4a60',
        { ...CAPITALS, 'letter-spacing': '0.03em' },
      ),
      face.badges({
        ground: (box) =>
          element('path', {
            d: cornered(box, [1.8, 0, 0, 0]),
            fill: pen.vivid(0.14),
            stroke: neon,
            'stroke-width': 0.25,
          }),
        value: { fill: 'white' },
        label: { ...CAPITALS, 'letter-spacing': '0.03em', 'font-size': 2, fill: pen.vivid(0.8) },
      }),
    ]);
  },
  back(pen, title, words) {
    const panel = inset(pen.safe, 1.8);
    const { cx, cy } = edges(panel);
    const r = squareIn(panel, 0.43).width;
    const plate = { x: cx - r - 2, y: cy - 5.5, width: 2 * r + 4, height: 11 };
    const plated = (box: Box) =>
      pen.path('Panel', cornered(box, [2.5, 0, 2.5, 0]), { fill: PANEL, stroke: pen.vivid(0.7), 'stroke-width': 0.3 });
    return pen.svg({ fill: LIGHT, 'font-family': SANS }, [
      hull(pen),
      words
        ? [plated(panel), words(inset(panel, 3), { align: 'center' })]
        : [
            pen.gradient(
              'glow',
              [
                [0, pen.vivid(0.4)],
                [0.8, HULL],
              ],
              true,
            ),
            pen.rect('Glow', panel, { fill: 'url(#glow)' }),
            radar(pen, panel, r),
            pen.line(
              'Hexagons',
              `${star(cx, cy, r * 0.88, r * 0.88, 3)} ${star(cx, cy, r * 0.62, r * 0.62, 3)}`,
              pen.vivid(0.7),
              0.35,
            ),
            plated(plate),
            pen.text('Title', inset(plate, 2, 1), title, { ...CAPITALS, align: 'center', 'font-size': 5 }),
          ],
    ]);
  },
};
