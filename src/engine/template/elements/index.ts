import type { ElementKind } from '../svg/document.ts';
import { card } from './card.ts';
import { flow } from './flow.ts';
import { choice, container } from './group.ts';
import { icon } from './icon.ts';
import { image } from './image.ts';
import { shapes } from './shape.ts';
import { viewport } from './svg.ts';
import { text } from './text.ts';
import { textbox } from './textbox.ts';
import { use } from './use.ts';

// Defining a mask, a filter or a pattern is harmless, so only using one is reported.
const DEFINITIONS = 'defs symbol clipPath linearGradient radialGradient style mask filter pattern marker';

/** Each is an `ElementKind` from a file in this folder. Those that are only an outline are listed in svg/shapes.ts. */
export const ELEMENTS: ReadonlyMap<string, ElementKind> = new Map([
  ['g', container],
  ['a', container],
  ['switch', choice],
  ['svg', viewport],
  ['use', use],
  ['text', text],
  ['textbox', textbox],
  ['icon', icon],
  ['image', image],
  ['card', card],
  ['row', flow],
  ['column', flow],
  ...shapes,
  ...DEFINITIONS.split(' ').map((name): [string, ElementKind] => [name, {}]),
]);
