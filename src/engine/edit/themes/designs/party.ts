import { Face, type Theme } from '../face.ts';
import { edges, element, inset, SANS, squareIn } from '../pen.ts';

const INK = '#141414';
const HEAVY = { 'font-weight': 900, 'line-height': 0.92 };

export const party: Theme = {
  name: 'Party',
  about: 'Loud colour, and type to be read across a table.',
  colour: '#b8860b',
  face(pen) {
    const { bleed, safe, content } = pen;
    const hasWords = content.columns.some(({ slot }) => slot === 'text' || slot === 'paragraph');
    const head = safe.height > 70 && hasWords ? 14 : 10;
    const face = new Face(pen, {
      inner: inset(safe, 1.6),
      order: ['kind', 'head', 'art'],
      head,
      kind: 4.6,
      badge: 9,
      gap: 1,
      padding: [0, 1],
      art: 0.3,
      largest: 7.4,
    });
    const { art, kind, words, isBeside } = face.room;
    const ground = pen.vivid(0.74);
    const { right, bottom } = edges(bleed);
    return pen.svg({ fill: INK, 'font-family': SANS }, [
      pen.rect('Background', bleed, { fill: ground }),
      pen.oval('Disc', { x: right - 48, y: bottom - 44, width: 70, height: 70 }, { fill: pen.vivid(0.82) }),
      kind &&
        pen.rect('Band', { ...bleed, x: isBeside ? kind.x - 1 : bleed.x, height: edges(kind).bottom - 0.3 - bleed.y }),
      art &&
        face.art(isBeside ? { ...art, width: art.width - 2 } : art, {
          within: squareIn(art, 0.96),
          icon: { fill: INK },
          initial: HEAVY,
        }),
      face.kind({
        'font-size': 3,
        'font-weight': 'bold',
        'text-transform': 'uppercase',
        'letter-spacing': '0.08em',
        fill: ground,
        valign: 'top',
      }),
      face.title({ ...HEAVY, 'font-size': 8, 'text-transform': 'uppercase' }, { 'font-weight': 'bold' }),
      face.cost((box) => pen.rect(undefined, box, { rx: 4.5 }), { fill: 'white', 'font-weight': 900 }),
      face.body(
        {
          accent: INK,
          quiet: '#2e2e2e',
          align: 'start',
          valign: 'top',
          'font-weight': words.isStatement ? 'bold' : undefined,
        },
        INK,
        { 'text-transform': 'uppercase' },
      ),
      face.badges({
        ground: ({ width, height }) => element('rect', { width, height, rx: 0.8 }),
        value: { fill: 'white', 'font-weight': 900 },
        label: { fill: ground, 'font-size': 2.1, 'font-weight': 'bold', 'text-transform': 'uppercase' },
        justify: 'start',
      }),
    ]);
  },
  back(pen, title, words) {
    const room = inset(pen.safe, 2);
    const bar = { ...room, y: edges(room).bottom - 2.4, width: 16, height: 2.4 };
    const above = { ...room, height: room.height - 5 };
    return pen.svg({ fill: 'white', 'font-family': SANS }, [
      pen.rect('Background', pen.bleed, { fill: INK }),
      words
        ? words(above, { valign: 'top', 'font-weight': 'bold' })
        : pen.text('Title', above, title, { ...HEAVY, 'font-size': 15, 'text-transform': 'uppercase', valign: 'top' }),
      pen.rect('Bar', bar, { fill: pen.vivid(0.74) }),
    ]);
  },
};
