import { Face, type Theme } from '../face.ts';
import { disc, edges, element, inset, type Pen, SANS, squareIn, times } from '../pen.ts';

const NIGHT = '#0d0f16';
const CAPITALS = {
  'font-family': SANS,
  'text-transform': 'uppercase',
  'letter-spacing': '0.1em',
  'font-weight': 'bold',
};

/** A low sun behind three ranges of hills, the nearest of which stands on `horizon`. */
function landscape(pen: Pen, horizon: number) {
  const { bleed } = pen;
  const range = (seed: number, rise: number) =>
    `M${bleed.x} ${edges(bleed).bottom}L${times(13, (at) => `${bleed.x + (at * bleed.width) / 12} ${horizon - rise - 3.4 * Math.sin(at * 0.9 + seed) - 1.5 * Math.sin(at * 2.7 + seed * 2)}`)}V${edges(bleed).bottom}Z`;
  return [
    pen.gradient('sky', [
      [0, pen.vivid(0.16)],
      [(horizon - 4 - bleed.y) / bleed.height, pen.vivid(0.68)],
    ]),
    pen.rect('Sky', bleed, { fill: 'url(#sky)' }),
    [0.42, 0.28, 0.14].map((light, at) =>
      pen.path('Hills', range(at * 2.1 + 1, 9 - at * 4.5), { fill: pen.vivid(light) }),
    ),
  ];
}

export const panorama: Theme = {
  name: 'Panorama',
  about: 'Your picture fills the card, from edge to edge.',
  colour: '#5c3f8f',
  face(pen) {
    const { bleed, safe } = pen;
    const face = new Face(pen, {
      inner: inset(safe, 1.2, 0.8),
      order: ['art', 'head', 'kind'],
      head: 8.5,
      kind: 3,
      badge: 8.4,
      gap: 0.6,
      padding: [0, 1.2],
      art: 0.56,
      hasInitials: true,
    });
    const { art, head, kind, body, isBeside, words } = face.room;
    const start = (head ?? kind ?? body).y;
    const at = (y: number) => Math.max(0, (y - bleed.y) / bleed.height);
    const along = (x: number) => (x - bleed.x) / bleed.width;
    const [from, to] = isBeside ? [along(body.x - 12), along(body.x + 2)] : [at(start - 10), at(start + 4)];
    const stops = [
      [from, 0],
      [to, 0.82],
      [1, 0.96],
    ].map(([offset, opacity]) => element('stop', { offset, 'stop-color': NIGHT, 'stop-opacity': opacity }));
    const way = isBeside ? (pen.content.isRightToLeft ? { x1: 1, x2: 0 } : {}) : { x2: 0, y2: 1 };
    return pen.svg({ fill: 'white' }, [
      art
        ? [
            face.art(bleed, {
              ground: landscape(pen, isBeside ? safe.height : start),
              within: squareIn({ ...art, height: art.height - (isBeside ? 0 : 5) }, 0.8),
              icon: { fill: 'white' },
              initial: { 'font-style': 'italic' },
            }),
            element('linearGradient', { id: 'shadow', ...way }, stops),
            pen.rect('Shadow', bleed, { fill: 'url(#shadow)' }),
          ]
        : [landscape(pen, safe.height), pen.rect('Shadow', bleed, { fill: NIGHT, opacity: 0.62 })],
      face.title({ 'font-size': 6, 'font-weight': 'bold', 'line-height': 0.92 }, { fill: '#d5d7df' }),
      face.cost((box) => pen.rect(undefined, box, { rx: 4.25, fill: 'white' }), { fill: NIGHT, 'font-family': SANS }),
      face.kind({ ...CAPITALS, 'font-size': 2.4, fill: pen.vivid(0.76) }),
      face.body(
        { accent: pen.vivid(0.8), quiet: '#c3c6d1', ...(words.isStatement ? {} : { align: 'start', valign: 'top' }) },
        '#777b88',
        { ...CAPITALS, 'letter-spacing': '0.04em' },
      ),
      face.badges({
        ground: ({ width, height }) =>
          element('rect', { width, height, rx: 1.6, 'fill-opacity': 0.1, stroke: pen.vivid(0.7), 'stroke-width': 0.2 }),
        value: { 'font-family': SANS },
        label: { ...CAPITALS, 'letter-spacing': '0.03em', 'font-size': 2, fill: pen.vivid(0.82) },
        justify: 'start',
      }),
    ]);
  },
  back(pen, title, words) {
    const { card, safe, bleed } = pen;
    const horizon = card.height * (words ? 0.92 : 0.66);
    const room = inset(safe, 2);
    const stars = times(26, (at) =>
      disc(((at * 0.618) % 1) * card.width, ((at * at * 0.137) % 1) * horizon * 0.6, 0.14 + (at % 3) * 0.09),
    );
    return pen.svg({ fill: 'white' }, [
      landscape(pen, horizon),
      words
        ? [pen.rect('Shadow', bleed, { fill: NIGHT, opacity: 0.62 }), words(room, { align: 'center' })]
        : [
            pen.path('Stars', stars, { opacity: 0.8 }),
            pen.path('Moon', disc(card.width / 2, horizon * 0.46, horizon * 0.15), { fill: pen.vivid(0.95) }),
            pen.text('Title', { ...room, y: horizon + 5, height: edges(room).bottom - horizon - 5 }, title, {
              align: 'center',
              'font-size': 7,
              'font-weight': 'bold',
              'line-height': 0.95,
            }),
          ],
    ]);
  },
};
