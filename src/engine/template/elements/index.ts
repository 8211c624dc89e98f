import type { ElementKind } from '../svg/document.ts';
import { SHAPES } from '../svg/shapes.ts';
import { card } from './card.ts';
import { flow } from './flow.ts';
import { icon } from './icon.ts';
import { image } from './image.ts';
import { drawShape } from './shape.ts';
import { container, use, viewport } from './structure.ts';
import { text } from './text.ts';
import { textbox } from './textbox.ts';

// What uses a mask, a filter or a pattern is reported; to define one is harmless.
const DEFINITIONS = 'defs symbol clipPath linearGradient radialGradient style mask filter pattern marker';

export const ELEMENTS: ReadonlyMap<string, ElementKind> = new Map([
  ['g', container],
  ['a', container],
  ['svg', viewport],
  ['use', use],
  ['text', text],
  ['textbox', textbox],
  ['icon', icon],
  ['image', image],
  ['card', card],
  ['row', flow],
  ['column', flow],
  ...Array.from(SHAPES, ([name, { attributes }]): [string, ElementKind] => [
    name,
    { attributes, isEmpty: true, draw: drawShape },
  ]),
  ...DEFINITIONS.split(' ').map((name): [string, ElementKind] => [name, {}]),
]);
