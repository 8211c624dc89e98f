import { Face, type Theme } from '../face.ts';
import { disc, edges, element, inset, SANS, squareIn } from '../pen.ts';

const INK = '#1b1d22';
const CAPITALS = { 'text-transform': 'uppercase', 'letter-spacing': '0.08em', 'font-weight': 'bold' };

export const modern: Theme = {
  name: 'Modern',
  about: 'Flat colour, clear type and plenty of white.',
  colour: '#17707c',
  face(pen) {
    const { bleed, safe } = pen;
    const inner = inset(safe, 1.4, 1);
    const face = new Face(pen, {
      inner,
      order: ['art', 'head', 'kind'],
      head: 8.5,
      kind: 3,
      badge: 8.6,
      gap: 0.6,
      padding: [0, 1.8],
      art: 0.47,
      hasInitials: true,
    });
    const { art, head, kind, body, isBeside, words } = face.room;
    const end = edges(art ?? safe);
    // The window slants on the side that faces the words.
    const window = isBeside ? { ...bleed, width: end.right - 1 - bleed.x } : { ...bleed, height: end.bottom - bleed.y };
    const { left, top, right, bottom } = edges(window);
    const outline = isBeside
      ? `M${left} ${top}H${right}L${right - 4} ${bottom}H${left}Z`
      : `M${left} ${top}H${right}V${bottom - 5}L${left} ${bottom}Z`;
    const within =
      art && squareIn(isBeside ? { ...art, width: art.width - 4 } : { ...art, height: art.height - 3 }, 0.86);
    const above = head ?? kind;
    // Without art, the title stands on the colour.
    const isOnBand = !art && above !== undefined;
    const hem = isOnBand ? body.y + 1 : inner.y - 1;
    return pen.svg({ fill: INK, 'font-family': SANS }, [
      art && within
        ? face.art(window, {
            outline,
            ground: [
              pen.rect(undefined, window, { fill: pen.vivid(0.39) }),
              pen.path(undefined, `${disc(right - 6, top + 6, 30)} ${disc(left + 4, bottom, 17)}`, {
                fill: 'white',
                opacity: 0.12,
              }),
            ],
            within,
            icon: { fill: 'white' },
            initial: { 'font-weight': 900 },
          })
        : pen.path('Band', `M${left} ${top}H${right}V${hem - 1.2}L${left} ${hem}Z`, { fill: pen.vivid(0.39) }),
      face.title(
        { 'font-size': 5.8, 'font-weight': 'bold', 'line-height': 0.95, fill: isOnBand ? 'white' : undefined },
        { fill: isOnBand ? 'white' : '#5c616b' },
      ),
      face.cost((box) => pen.rect(undefined, box, { rx: 4.25, fill: INK }), { fill: 'white' }),
      face.kind({ ...CAPITALS, 'font-size': 2.5, fill: isOnBand ? 'white' : pen.vivid(0.34) }),
      face.body(
        {
          accent: pen.vivid(0.34),
          quiet: '#5c616b',
          align: 'start',
          valign: art && !words.isStatement ? 'top' : 'middle',
        },
        '#cfd2d8',
        CAPITALS,
      ),
      face.badges({
        ground: ({ width, height }) => element('rect', { width, height, rx: 1.2, fill: pen.vivid(0.93) }),
        value: { 'font-weight': 900 },
        label: { ...CAPITALS, 'letter-spacing': '0.03em', 'font-size': 2, fill: pen.vivid(0.3) },
        justify: 'start',
      }),
    ]);
  },
  back(pen, title, words) {
    const { card, bleed, safe } = pen;
    const { left, right, bottom } = edges(bleed);
    const room = inset(safe, 2.5);
    if (words)
      return pen.svg({ fill: INK, 'font-family': SANS }, [
        pen.rect('Background', bleed, { fill: pen.vivid(0.93) }),
        pen.path('Foot', `M${left} ${bottom}H${right}V${card.height - 7}L${left} ${card.height - 3}Z`, {
          fill: pen.vivid(0.39),
        }),
        words(inset(room, 0, 2), { align: 'start' }),
      ]);
    const [fold, side] = [card.height * 0.64, Math.min(card.width, card.height)];
    return pen.svg({ fill: 'white', 'font-family': SANS }, [
      pen.rect('Background', bleed, { fill: pen.vivid(0.39) }),
      pen.path('Large disc', disc(card.width * 0.78, card.height * 0.2, side * 0.52), { fill: 'white', opacity: 0.16 }),
      pen.path('Small disc', disc(card.width * 0.2, card.height * 0.52, side * 0.34), { fill: 'white', opacity: 0.16 }),
      pen.path('Dot', disc(card.width * 0.62, card.height * 0.33, side * 0.09)),
      pen.path('Foot', `M${left} ${fold + 3}L${right} ${fold - 3}V${bottom}H${left}Z`, { fill: INK }),
      pen.text('Title', { ...room, y: fold + 4, height: edges(room).bottom - fold - 4 }, title, {
        'font-size': 8,
        'font-weight': 'bold',
        'line-height': 0.95,
      }),
    ]);
  },
};
