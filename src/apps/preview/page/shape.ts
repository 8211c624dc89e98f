// Cuts pictures to the shape of their component, and draws the guides that follow it.

import type { CardEntry, CardSide, ComponentSummary, Extent } from '../../live/protocol.ts';
import { make } from './dom.ts';
import { setExtent } from './picture.ts';
import { store } from './store.ts';

export const GUIDES = ['trim', 'bleed', 'safe'] as const;

const SVG = 'http://www.w3.org/2000/svg';

export const componentOf = ({ component }: CardEntry): ComponentSummary | undefined =>
  store.shown[0]?.facts.components.find(({ name }) => name === component);

const viewBox = ({ width, height }: Extent, margin: number) =>
  `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`;

/** Gives the style sheets the size and the shape of the pictures in an element. `margin` is the bleed that they hold. */
export function setShape(element: HTMLElement, component: ComponentSummary, side: CardSide, margin = 0): void {
  const { size, corner = 0, lines } = component;
  setExtent(element, size);
  element.style.setProperty('--corner', String(corner));
  element.classList.toggle('is-shaped', lines !== undefined);
  for (const name of ['trim', 'bleed'] as const) {
    const mask = `<svg xmlns="${SVG}" viewBox="${viewBox(size, margin)}" preserveAspectRatio="none"><path d="${lines?.[side][name]}"/></svg>`;
    element.style.setProperty(`--${name}-mask`, lines ? `url("data:image/svg+xml,${encodeURIComponent(mask)}")` : '');
  }
}

/** The style sheet draws the guides of a rectangle. */
export function guidesOf({ size, lines }: ComponentSummary, side: CardSide, bleed: number): Element[] {
  if (!lines) return GUIDES.map((guide) => make('span', `guide guide-${guide}`));
  const { trim, bleed: edge, safe, fold } = lines[side];
  const drawing = document.createElementNS(SVG, 'svg');
  drawing.setAttribute('class', 'outlines');
  drawing.setAttribute('viewBox', viewBox(size, bleed));
  const paths = [
    ['guide-bleed', edge + trim],
    ['guide-trim', trim],
    ['guide-trim is-fold', fold],
    ['guide-safe is-shadow', safe],
    ['guide-safe', safe],
  ] as const;
  for (const [name, data] of paths) {
    const path = drawing.appendChild(document.createElementNS(SVG, 'path'));
    path.setAttribute('class', `line ${name}`);
    path.setAttribute('d', data);
  }
  return [drawing];
}
