import { closest, suggestion } from '../../core/suggest.ts';
import { COMMON_ATTRIBUTES, UNSUPPORTED } from './properties.ts';
import type { Styled } from './styled.ts';

/** Reports what an element says that would not be drawn. */
export function checkAttributes(styled: Styled, allowed: readonly string[] | undefined): void {
  if (!allowed) return;
  for (const name in styled.own) {
    if (COMMON_ATTRIBUTES.has(name) || allowed.includes(name)) continue;
    const harmless = UNSUPPORTED.get(name);
    if (harmless !== undefined) {
      if (![harmless, '', '0', '0px', 'lr-tb'].includes(styled.own[name]?.trim() ?? '')) {
        styled.refuse(
          'unsupported-svg',
          name,
          `${name} is not supported`,
          'draw the effect with shapes, gradients and clips',
        );
      }
    } else if (styled.canvas.isTemplate && !/:|^(data|aria)-|^-/.test(name)) {
      const known = [...allowed, ...COMMON_ATTRIBUTES];
      // Drawing programs fill `style` with defaults, so there only a near miss is worth a word.
      if (!(name in styled.element.attributes) && !closest(name, known)) continue;
      styled.refuse(
        'unknown-attribute',
        name,
        `<${styled.element.name}> has no attribute ${name}`,
        suggestion(name, known, 'take it out'),
      );
    }
  }
}
