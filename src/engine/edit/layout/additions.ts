// New layers, and new templates.
import { type Box, invert, rounded, type Size, scaleOf, transformPoint } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { numberFrom } from '../../base/values.ts';
import type { Card } from '../../model/game.ts';
import { attributeTexts } from './attributes.ts';
import { contentText } from './content.ts';
import { type Destination, put } from './destination.ts';
import { centreOf, flowOf } from './frames.ts';
import type { AttributeValue, LayoutChange, NewLayer } from './model.ts';
import { referenceTo } from './names.ts';
import { numeral, tidy } from './numbers.ts';
import { attributesText, enclosed, escaped, type Plan } from './rewrite.ts';

/** As shares of the card's shorter side. */
const SIZES: Readonly<Record<NewLayer['kind'], readonly [number, number]>> = {
  text: [0.7, 0.16],
  icon: [0.25, 0.25],
  picture: [0.6, 0.45],
  rectangle: [0.5, 0.3],
  circle: [0.25, 0.25],
  line: [0.6, 0],
  row: [0.7, 0.16],
  column: [0.7, 0.5],
  icons: [0.7, 0.1],
};
const USUAL_ICON = 'round-star';
const GREY = '#c9ccd6';

function boxFor(kind: NewLayer['kind'], card: Size, given: Partial<Box> = {}): Box {
  const [across, down] = SIZES[kind].map((share) => rounded(share * Math.min(card.width, card.height), 0));
  const { width = across ?? 0, height = down ?? 0 } = given;
  const { x = (card.width - width) / 2, y = (card.height - height) / 2 } = given;
  return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
}

/** `cards` are those that share the template. */
export function add(
  edit: Extract<LayoutChange, { type: 'add' }>,
  to: Destination,
  card: Card,
  cards: readonly Card[],
): Plan {
  const { layer } = edit;
  const scale = scaleOf(to.inner);
  if (scale === 0) throw new UsageError('that group is scaled to nothing', 'choose another');
  const box = boxFor(layer.kind, card.component.size, edit.box);
  const [cx, cy] = transformPoint(invert(to.inner), ...centreOf(box));
  const [width, height] = [box.width / scale, box.height / scale];
  const [x, y, side] = [cx - width / 2, cy - height / 2, Math.min(width, height)];
  const flow = flowOf(to.around);
  const at = (place: Record<string, number>) => (flow ? {} : place);
  const panel = { ...at({ x, y }), ...(flow !== 'column' && { width }), height };
  // A drawing program may leave `fill="none"` on the whole drawing.
  const ink = to.around.text('fill') === 'none' ? { fill: 'black' } : undefined;
  const element = (name: string, own: Record<string, AttributeValue>, inside?: string | string[]) => {
    const rounded = Object.entries(own).map(([key, value]) => [
      key,
      typeof value === 'number' ? tidy(value, scale) : value,
    ]);
    const texts = attributeTexts({ ...Object.fromEntries(rounded), ...edit.attributes }, to);
    const open = `<${name}${attributesText(texts)}`;
    if (Array.isArray(inside)) return enclosed(to.item.node.markup, `${open}>`, inside, `</${name}>`);
    return inside === undefined ? `${open}/>` : `${open}>${inside}</${name}>`;
  };
  const text = (): string => {
    switch (layer.kind) {
      case 'text': {
        const style = { align: 'center', valign: 'middle', 'font-size': '10pt', 'min-size': '6pt', ...ink };
        const size = flow === 'row' ? { height } : flow ? {} : panel;
        return element('textbox', { ...size, ...style }, contentText(layer.content ?? [{ words: 'Text' }], to.names));
      }
      case 'icon':
        return element('icon', {
          name: layer.source ?? USUAL_ICON,
          ...at({ x: cx - side / 2, y: cy - side / 2 }),
          size: side,
          ...ink,
        });
      case 'picture':
        return element('image', { href: layer.source ?? '', ...at({ x, y }), width, height, fit: 'cover' });
      case 'rectangle':
        return element('rect', { ...at({ x, y }), width, height, fill: GREY });
      case 'circle':
        if (tidy(width - height, scale) === 0) return element('circle', { ...at({ cx, cy }), r: side / 2, fill: GREY });
        return element('ellipse', { ...at({ cx, cy }), rx: width / 2, ry: height / 2, fill: GREY });
      case 'line':
        return element('line', {
          x1: x,
          y1: y,
          x2: x + width,
          y2: y + height,
          stroke: 'black',
          'stroke-width': '0.3mm',
        });
      case 'icons': {
        const icon = repeatedIcon(layer, to, cards, numeral(tidy(height, scale)));
        return element('row', { ...panel, gap: '0.5mm', justify: 'center', align: 'center', ...ink }, [icon]);
      }
      default:
        return element(layer.kind, { ...panel, gap: '1mm', align: layer.kind === 'row' ? 'center' : null }, []);
    }
  };
  return put(to, [text()]);
}

function repeatedIcon(
  { column, icon = USUAL_ICON }: Extract<NewLayer, { kind: 'icons' }>,
  to: Destination,
  cards: readonly Card[],
  size: string,
) {
  const values = cards.map(({ fields }) => fields[column] ?? '').filter((value) => value !== '');
  const reference = referenceTo(column, to.names);
  const isCount = values.every((value) => numberFrom(value) !== undefined);
  const list = isCount
    ? `(range 1 (default ${reference} 0))`
    : values.some(Array.isArray)
      ? reference
      : `(split ${reference})`;
  return `{{#each ${list}}}<icon name="${isCount ? escaped(icon) : '{{this}}'}" size="${size}"/>{{/each}}`;
}

/** It has no viewBox, so it suits the card's size even if that changes. */
export const BLANK_TEMPLATE = `<svg xmlns="http://www.w3.org/2000/svg">
  <path data-name="Background" d="{{outline 4}}" fill="white"/>
</svg>
`;
