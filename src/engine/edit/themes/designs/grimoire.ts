import type { Box } from '../../../base/geometry.ts';
import { Face, type Theme } from '../face.ts';
import { cornered, disc, edges, element, inset, type Pen, polar, squareIn, star, times } from '../pen.ts';

const [GOLD, INK, PARCHMENT] = ['#d9b665', '#2b1d10', '#f6ebd0'];
const GOTHIC = { 'font-family': 'Grenze Gotisch', 'font-weight': 600, align: 'center', 'line-height': 0.9 };
const GILT = { stroke: GOLD, 'stroke-width': 0.4 };

function frame(pen: Pen) {
  const box = inset(pen.safe, -0.3);
  const { left, top, right, bottom } = edges(box);
  const studs = [left, right].flatMap((x) => [top, bottom].map((y) => star(x, y, 1.5, 0.5, 4)));
  return [
    pen.gradient(
      'ground',
      [
        [0, pen.tint(-0.3)],
        [1, pen.tint(-0.72)],
      ],
      true,
    ),
    pen.gradient(
      'parchment',
      [
        [0.45, PARCHMENT],
        [1, '#e0c999'],
      ],
      true,
    ),
    pen.rect('Background', pen.bleed, { fill: 'url(#ground)' }),
    pen.line('Frame', cornered(box, 2.4, true), GOLD, 0.45),
    pen.line('Inner frame', cornered(inset(box, 0.8), 2.3, true), GOLD, 0.16),
    pen.path('Corner studs', studs.join(' '), { fill: GOLD }),
  ];
}

function ribbon(box: Box): string {
  const { left, top, right, bottom, cy } = edges(box);
  return `M${left} ${top}H${right}L${right - 1.6} ${cy}L${right} ${bottom}H${left}L${left + 1.6} ${cy}Z`;
}

function arch(box: Box): string {
  const { left, top, right, bottom, cx } = edges(box);
  const rise = Math.min(7, box.height * 0.2);
  return `M${left} ${bottom}V${top + rise}h1.6Q${left + 2.4} ${top + rise * 0.3} ${cx - box.width * 0.2} ${top + rise * 0.3}Q${cx - 2} ${top + rise * 0.3} ${cx} ${top}Q${cx + 2} ${top + rise * 0.3} ${cx + box.width * 0.2} ${top + rise * 0.3}Q${right - 2.4} ${top + rise * 0.3} ${right - 1.6} ${top + rise}H${right}V${bottom}Z`;
}

const shield = ({ width, height }: Box) =>
  `M0.2 0.9Q${width * 0.3} 0.9 ${width / 2} 0Q${width * 0.7} 0.9 ${width - 0.2} 0.9V${height - 1.2}Q${width * 0.7} ${height - 0.2} ${width / 2} ${height + 0.7}Q${width * 0.3} ${height - 0.2} 0.2 ${height - 1.2}Z`;

export const grimoire: Theme = {
  name: 'Grimoire',
  about: 'Gilt, parchment and black letter, for fantasy.',
  colour: '#7a2430',
  face(pen) {
    const inner = inset(pen.safe, 2, 2.4);
    const face = new Face(pen, {
      inner,
      order: ['head', 'art', 'kind'],
      head: 8.5,
      kind: 3.6,
      badge: 8.4,
      gap: 1.1,
      padding: [2.4, 1.8],
      art: 0.44,
      hasInitials: true,
    });
    const { head, art, body, panel, cost } = face.room;
    const { cx, cy } = edges(art ?? body);
    const reach = art ? Math.min(art.width, art.height) * 0.42 : 0;
    return pen.svg({ fill: INK }, [
      frame(pen),
      art && [
        pen.gradient(
          'glow',
          [
            [0, pen.vivid(0.5)],
            [1, pen.tint(-0.6)],
          ],
          true,
        ),
        face.art(art, {
          outline: arch(art),
          ground: [
            pen.rect(undefined, art, { fill: 'url(#glow)' }),
            pen.line(
              'Halo',
              `${disc(cx, cy + 1, reach)} ${times(36, (at) => `M${polar(cx, cy + 1, reach + 1, at / 36)}L${polar(cx, cy + 1, reach + (at % 2 ? 4 : 40), at / 36)}`)}`,
              GOLD,
              0.16,
              { opacity: 0.5 },
            ),
          ],
          within: { ...squareIn(art, 0.66), y: squareIn(art, 0.66).y + 1 },
          icon: { fill: PARCHMENT },
          initial: { ...GOTHIC, fill: '#f0d68f' },
          frame: pen.line('Art frame', arch(art), GOLD, 0.45),
        }),
      ],
      head &&
        pen.path('Ribbon', ribbon({ ...head, width: head.width - (cost ? 3.6 : 0) }), {
          fill: 'url(#parchment)',
          ...GILT,
        }),
      face.title({ ...GOTHIC, 'font-size': 5.6 }, { fill: '#5d4526' }, 2),
      face.cost(
        (box) => [
          pen.rect(undefined, inset(box, -0.4), { rx: 4.7, fill: pen.tint(-0.55), ...GILT }),
          pen.rect(undefined, inset(box, 0.4), { rx: 3.9, fill: pen.tint(), stroke: GOLD, 'stroke-width': 0.16 }),
        ],
        { fill: 'white' },
      ),
      face.kind(
        {
          align: 'center',
          'font-size': 2.9,
          'font-weight': 'bold',
          'font-variant': 'small-caps',
          'letter-spacing': '0.08em',
          fill: '#f0d68f',
        },
        1,
      ),
      body.height > 5 && pen.path('Parchment', cornered(panel, 1.6, true), { fill: 'url(#parchment)', ...GILT }),
      face.body({ accent: pen.tint(-0.15), quiet: '#654c2b' }, '#b79a62', { 'font-variant': 'small-caps' }),
      face.badges({
        ground: (box) => element('path', { d: shield(box), fill: pen.tint(-0.2), ...GILT, 'stroke-width': 0.3 }),
        value: { fill: 'white' },
        label: { fill: '#f6e3ad', 'font-variant': 'small-caps' },
      }),
    ]);
  },
  back(pen, title, words) {
    const panel = inset(pen.safe, 2.4);
    if (words)
      return pen.svg({ fill: INK }, [
        frame(pen),
        pen.path('Parchment', cornered(panel, 1.6, true), { fill: 'url(#parchment)', ...GILT }),
        words(inset(panel, 3), { align: 'center' }),
      ]);
    const { cx, cy } = edges(panel);
    const r = Math.min(panel.width, panel.height) / 2;
    const plate = { x: cx - r + 1, y: cy - 6, width: 2 * r - 2, height: 12 };
    return pen.svg({ fill: INK }, [
      frame(pen),
      pen.line('Rings', [r - 1, r - 2, r * 0.62].map((each) => disc(cx, cy, each)).join(' '), GOLD, 0.22),
      pen.line(
        'Degrees',
        times(72, (at) => `M${polar(cx, cy, r - 2, at / 72)}L${polar(cx, cy, r - (at % 3 ? 3 : 4.5), at / 72)}`),
        GOLD,
        0.18,
      ),
      pen.path('Lesser star', star(cx, cy, r * 0.8, r * 0.36, 8), {
        fill: pen.tint(-0.6),
        ...GILT,
        'stroke-width': 0.25,
      }),
      pen.path(
        'Star',
        star(cx, cy, Math.min(r * 1.3, panel.height / 2 - 1), r * 0.24, 2).concat(star(cx, cy, r * 0.9, r * 0.22, 4)),
        { fill: GOLD },
      ),
      pen.path('Ribbon', ribbon(plate), { fill: 'url(#parchment)', ...GILT }),
      pen.text('Title', inset(plate, 2.5, 1), title, { ...GOTHIC, 'font-size': 7 }),
    ]);
  },
};
