import { Face, type Theme } from '../face.ts';
import { edges, element, inset, type Pen, SANS, squareIn } from '../pen.ts';

const [INK, GREY] = ['#1a1a1a', '#8c8c8c'];
const CAPITALS = { 'text-transform': 'uppercase', 'letter-spacing': '0.06em' };

function corners(pen: Pen, box = pen.safe) {
  const { left, top, right, bottom } = edges(box);
  return `M${left} ${top + 3}v-3h3M${right - 3} ${top}h3v3M${right} ${bottom - 3}v3h-3M${left + 3} ${bottom}h-3v-3`;
}

export const inkSaver: Theme = {
  name: 'Ink saver',
  about: 'Thin lines on bare paper, for playtests at home.',
  colour: '#30343a',
  face(pen) {
    const inner = inset(pen.safe, 1, 0.6);
    const face = new Face(pen, {
      inner,
      order: ['head', 'kind', 'art'],
      head: 8,
      kind: 3.4,
      badge: 8.2,
      gap: 1.2,
      padding: [0, 0.8],
      art: 0.34,
    });
    const { art, head, body, words, isBeside } = face.room;
    const thin = { fill: 'none', stroke: pen.tint(), 'stroke-width': 0.25 };
    const window = art && (isBeside ? { ...art, width: art.width - 1.5 } : art);
    return pen.svg({ fill: INK, 'font-family': SANS }, [
      head
        ? pen.line('Rule', `M${head.x} ${edges(head).bottom + 0.4}h${head.width}`, pen.tint(), 0.5)
        : pen.line('Rule', `M${body.x} ${inner.y - 0.6}h${body.width}`, pen.tint(), 0.5),
      window && [
        face.art(window, {
          within: squareIn(window, 0.8),
          icon: { fill: 'white', stroke: pen.tint(), 'stroke-width': 0.45 },
        }),
        pen.line('Corners', corners(pen, window), GREY, 0.18),
      ],
      face.title({ 'font-size': 5.2, 'line-height': 0.95, 'font-weight': 'bold' }, { fill: '#555' }),
      face.cost((box) => pen.rect(undefined, inset(box, 0.4), { rx: 3.6, ...thin }), { 'font-size': 4.4 }),
      face.kind({ ...CAPITALS, 'font-size': 2.6, fill: pen.tint() }),
      face.body(
        { accent: pen.tint(), quiet: '#555', align: 'start', valign: words.isStatement ? 'middle' : 'top' },
        '#b5b5b5',
        { 'text-transform': 'uppercase' },
      ),
      face.badges({
        ground: ({ width, height }) => element('rect', { width, height, rx: 0.8, ...thin, 'stroke-width': 0.18 }),
        value: {},
        label: { 'font-size': 2.1, 'text-transform': 'uppercase', fill: pen.tint() },
        justify: 'start',
      }),
    ]);
  },
  back(pen, title, words) {
    const room = inset(pen.safe, 2);
    const style = { align: 'center', fill: INK };
    return pen.svg({ 'font-family': SANS }, [
      pen.line('Corners', corners(pen, room), pen.tint(), 0.25),
      words
        ? words(inset(room, 2), style)
        : pen.text('Title', inset(room, 3), title, { ...style, ...CAPITALS, 'font-size': 5, 'line-height': 1.15 }),
    ]);
  },
};
