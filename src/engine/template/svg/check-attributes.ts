import { closest, suggestion } from '../../base/messages.ts';
import { COMMON_ATTRIBUTES, EDITOR_PROPERTIES, UNSUPPORTED } from './css.ts';
import type { StyledElement } from './document.ts';
import { parseReference } from './parse-values.ts';

/** No drawing program writes these. */
const OWN_ELEMENTS = ['textbox', 'icon', 'row', 'column'];

/** Browsers pass over these too, but an old drawing may count on them. */
const WITHDRAWN = new Set(['clip', 'kerning', 'glyph-orientation-horizontal']);

/** What someone who knows CSS would try. */
const IN_OTHER_WORDS = new Map([
  ['text-align', 'align'],
  ['vertical-align', 'valign'],
  ['background-color', 'background'],
  ['border-color', 'border'],
  ['border-radius', 'rx'],
  ['justify-content', 'justify'],
  ['align-items', 'align'],
]);

/** The id that a property of a drawing refers to, if nothing has it. */
export function danglingIn({ own, document: canvas }: StyledElement, name: string): string | undefined {
  const id = canvas.isTemplate ? undefined : parseReference(own[name]?.trim() ?? '');
  return id === undefined || canvas.has(id) ? undefined : id;
}

/** Reports what an element says that would not be drawn. */
export function checkAttributes(styled: StyledElement, allowed: readonly string[] | undefined): void {
  if (!allowed) return;
  for (const name in styled.own) {
    if (COMMON_ATTRIBUTES.has(name) || allowed.includes(name)) continue;
    const harmless = name === 'unicode-bidi' && /override/.test(styled.own[name] ?? '') ? '' : UNSUPPORTED.get(name);
    if (harmless !== undefined) {
      const value = styled.own[name]?.trim() ?? '';
      const gone = danglingIn(styled, name);
      if (gone !== undefined) styled.document.referenced(gone, styled, name);
      else if (![harmless, '', 'lr', 'lr-tb'].includes(value) && (name === 'textLength' || !/^0(px)?$/.test(value))) {
        styled.report(
          'unsupported-svg',
          name,
          `${name} is not supported`,
          'draw the effect with shapes, gradients and clips',
        );
      }
    } else if (WITHDRAWN.has(name) && !/^(auto|0(px|deg)?|inherit|)$/.test(styled.own[name]?.trim() ?? '')) {
      styled.report('unknown-attribute', name, `${name} is no longer part of SVG, and is passed over`, 'take it out');
    } else if (styled.document.isTemplate && !/:|^(data|aria)-|^-/.test(name)) {
      const known = [...allowed, ...COMMON_ATTRIBUTES];
      // Drawing programs fill `style` with defaults, so there only a near miss is worth a word.
      const mayBeDefault = !(name in styled.element.attributes) && !OWN_ELEMENTS.includes(styled.element.name);
      if (mayBeDefault && (EDITOR_PROPERTIES.has(name) || !closest(name, known))) continue;
      styled.report(
        'unknown-attribute',
        name,
        `<${styled.element.name}> has no attribute ${name}`,
        suggestion(IN_OTHER_WORDS.get(name) ?? name, known, 'take it out'),
      );
    }
  }
}
