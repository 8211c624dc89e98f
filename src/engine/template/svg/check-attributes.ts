import { closest, suggestion } from '../../base/messages.ts';
import type { StyledElement, UnsupportedFeature } from './document.ts';
import { INHERITED, parseReference, splitNames } from './properties.ts';

const COMMON_ATTRIBUTES = new Set([
  ...INHERITED,
  ...splitNames(
    'id class style transform clip-path opacity display role part plate overprint grow align xmlns version lang overflow',
  ),
  ...splitNames('mask mix-blend-mode transform-origin systemLanguage requiredExtensions requiredFeatures'),
  ...splitNames('filter tint stop-color stop-opacity flood-color flood-opacity color-interpolation-filters'),
  // These steer a screen's rendering, and mean nothing in print.
  ...splitNames(
    'baseProfile enable-background isolation shape-rendering text-rendering image-rendering color-interpolation',
  ),
]);

/** Drawing programs put these in `style`. They have no effect there, or the program has already applied them. */
const EDITOR_PROPERTIES = new Set(
  splitNames(`stop-color stop-opacity solid-color solid-opacity flood-color flood-opacity lighting-color color-rendering
    color-interpolation-filters text-align text-orientation text-decoration-style text-decoration-color
    inline-size shape-inside shape-padding shape-margin block-progression unicode-bidi`),
);

const unsupported = (names: string, harmless: string, feature?: UnsupportedFeature) =>
  splitNames(names).map((name) => [name, { harmless, feature }] as const);

/** Properties that would change the picture but are not drawn, each with the value that changes nothing. */
const UNSUPPORTED = new Map([
  ...unsupported('text-decoration text-decoration-line text-shadow font-size-adjust', 'none', 'text style'),
  ...unsupported(
    `word-spacing font-stretch font-variation-settings font-variant-caps font-variant-numeric font-variant-ligatures
    font-variant-position font-variant-alternates font-variant-east-asian`,
    'normal',
    'text style',
  ),
  ...unsupported('font', '', 'text style'),
  ...unsupported('text-indent', '0', 'text style'),
  ...unsupported('alignment-baseline', 'auto', 'text style'),
  ...unsupported('writing-mode', 'horizontal-tb', 'text style'),
  ...unsupported('baseline-shift', 'baseline', 'text style'),
  ...unsupported('vector-effect', 'none'),
  ...unsupported('transform-box', 'view-box'),
  ...unsupported('textLength pathLength', ''),
  ...unsupported('rotate', '0'),
]);

/** Only templates draw these. Art that has them goes to another renderer, as it did when decks were signed off. */
const NOT_IN_ART = new Map([
  ...unsupported('filter', 'none', 'a filter'),
  ...unsupported('mask', 'none', 'a mask'),
  ...unsupported('mix-blend-mode', 'normal', 'a blend mode'),
  ...unsupported('marker marker-start marker-mid marker-end', 'none', 'markers'),
  ...unsupported('spreadMethod', 'pad', 'a special gradient'),
  ...unsupported('fr', '0', 'a special gradient'),
  ...unsupported('transform-origin', '0 0'),
]);

const OVERRIDE = { harmless: '', feature: undefined };

/** SVG 2 dropped these and browsers ignore them, but an old drawing may count on them. */
const WITHDRAWN = new Set(['clip', 'kerning', 'glyph-orientation-horizontal']);

/** The CSS properties that people try, and the attributes that do the same here. */
const CSS_EQUIVALENTS = new Map([
  ['text-align', 'align'],
  ['vertical-align', 'valign'],
  ['background-color', 'background'],
  ['border-color', 'border'],
  ['border-radius', 'rx'],
  ['justify-content', 'justify'],
  ['align-items', 'align'],
]);

/** The id that a property of a drawing refers to, if nothing has it. */
export function danglingIdOf({ own, document }: StyledElement, name: string): string | undefined {
  const id = document.isTemplate ? undefined : parseReference(own[name]?.trim() ?? '');
  return id === undefined || document.has(id) ? undefined : id;
}

/** Reports the attributes and properties of an element that would not be drawn. */
export function checkAttributes(styled: StyledElement, allowed: readonly string[] | undefined): void {
  if (!allowed) return;
  if (styled.document.isTemplate) checkPaintOrder(styled);
  for (const name in styled.own) {
    const notInArt = styled.document.isTemplate ? undefined : NOT_IN_ART.get(name);
    if (!notInArt && (COMMON_ATTRIBUTES.has(name) || allowed.includes(name))) continue;
    const value = styled.own[name]?.trim() ?? '';
    const property = name === 'unicode-bidi' && /override/.test(value) ? OVERRIDE : (notInArt ?? UNSUPPORTED.get(name));
    if (property) {
      const gone = danglingIdOf(styled, name);
      const isHarmless =
        [property.harmless, '', 'lr', 'lr-tb'].includes(value) || (name !== 'textLength' && /^0(px)?$/.test(value));
      if (gone !== undefined) styled.document.referenced(gone, styled, name);
      else if (!isHarmless) reportUnsupported(styled, name, property.feature);
    } else if (WITHDRAWN.has(name) && !/^(auto|0(px|deg)?|inherit|)$/.test(value))
      styled.report('unknown-attribute', name, `${name} is no longer part of SVG, and is passed over`, 'take it out');
    else if (styled.document.isTemplate && !/:|^(data|aria)-|^-/.test(name)) reportUnknown(styled, name, allowed);
  }
}

function checkPaintOrder(styled: StyledElement): void {
  const order = styled.own['paint-order']?.trim();
  if (!order || /^(normal|inherit|((fill|stroke|markers)\b(?!.*\3)\s*)+)$/.test(order)) return;
  const message = `paint-order cannot be "${order.slice(0, 40)}", and other programs will pass over it`;
  styled.report('unknown-attribute', 'paint-order', message, 'list fill, stroke and markers, each at most once');
}

/** Illustrator writes these as attributes, and means them. SVG has them only in a style. */
export function checkIsInStyle(styled: StyledElement, name: string): void {
  if (styled.element.attributes[name] === undefined) return;
  const message = `${name} is drawn here, but a browser passes over it unless it is in a style`;
  styled.report('unknown-attribute', name, message, `write style="${name}: ${styled.text(name)}"`);
}

function reportUnsupported(styled: StyledElement, name: string, feature?: UnsupportedFeature): void {
  // Nobody can edit all the art that they are given, so its text is set as nearly as it can be.
  if (name === 'font-stretch' && !styled.document.isTemplate) {
    const hint = 'name the narrow or wide font as its family';
    styled.report('replaced-font', name, 'this text is set at its usual width', hint, feature);
  } else {
    const hint =
      name === 'text-shadow'
        ? 'write filter="drop-shadow(0.3 0.3 0.2 black)"'
        : 'draw the effect with shapes, gradients and clips';
    styled.report('unsupported-svg', name, `${name} is not supported`, hint, feature);
  }
}

function reportUnknown(styled: StyledElement, name: string, allowed: readonly string[]): void {
  const { element, document } = styled;
  const known = [...allowed, ...COMMON_ATTRIBUTES];
  // Drawing programs fill `style` with defaults, so there only a likely misspelling is reported.
  const mayBeDefault = !(name in element.attributes) && !document.elements.get(element.name)?.checksStyle;
  if (mayBeDefault && (EDITOR_PROPERTIES.has(name) || !closest(name, known))) return;
  const hint = suggestion(CSS_EQUIVALENTS.get(name) ?? name, known, 'take it out');
  styled.report('unknown-attribute', name, `<${element.name}> has no attribute ${name}`, hint);
}
