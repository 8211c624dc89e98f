import { RecentMap, remember } from '../../base/cache.ts';
import { suggestion } from '../../base/suggest.ts';
import type { MarkupStyle } from '../../model/card-text/runs.ts';
import type { TextStyle } from '../../text/model.ts';
import type { Styled } from '../svg/styled.ts';

const styles = new RecentMap<string, TextStyle>(500);

/** One object for each distinct style, so that the typesetter can cache by identity. */
const shared = (style: TextStyle) => remember(styles, JSON.stringify(style), () => style);

/** The style of an element's text, in a box whose type size is `size`. */
export function textStyleOf(styled: Styled, size: number): TextStyle {
  const own = styled.fontSize();
  const spacing = styled.text('letter-spacing') === 'normal' ? 0 : (styled.length('letter-spacing') ?? 0);
  const spacingSize = /em$/.test(styled.text('letter-spacing') ?? '')
    ? styled.declaring('letter-spacing')?.fontSize()
    : own;
  return shared({
    families: styled.read('font-family', parseFamilies, 'name a font family') ?? [],
    weight: weightOf(styled),
    italic: (styled.choice('font-style', ['normal', 'italic', 'oblique']) ?? 'normal') !== 'normal',
    scale: own / size,
    letterSpacing: spacing / (spacingSize ?? own),
    transform: styled.choice('text-transform', ['none', 'uppercase', 'lowercase']) ?? 'none',
    smallCaps: styled.choice('font-variant', ['normal', 'small-caps']) === 'small-caps',
    features: {
      ...((styled.text('font-kerning') === 'none' || /^0(px)?$/.test(styled.text('kerning') ?? '')) && { kern: 0 }),
      ...styled.read('font-feature-settings', parseFeatures, `write it as in "tnum", "liga" 0`),
    },
  });
}

const emphases = new WeakMap<TextStyle, Map<number, TextStyle>>();

export function emphasised(style: TextStyle, bold: boolean, italic: boolean): TextStyle {
  if (!bold && !italic) return style;
  const known = remember(emphases, style, () => new Map<number, TextStyle>());
  // Italics within italics are upright, as in a book.
  return remember(known, (bold ? 2 : 0) + (italic ? 1 : 0), () =>
    shared({ ...style, weight: bold ? Math.max(700, style.weight) : style.weight, italic: italic !== style.italic }),
  );
}

/** With what card text adds besides bold and italic. */
export const withLook = (style: TextStyle, look: MarkupStyle | undefined): TextStyle =>
  look ? shared({ ...style, ...look, scale: style.scale * (look.scale ?? 1) }) : style;

function parseFamilies(text: string, where: Styled): string[] {
  const { fonts } = where.canvas.resources;
  const families = text.split(',').map((family) => family.trim().replace(/^["']|["']$/g, ''));
  const [first = ''] = families;
  // Art was drawn to fit its letters, and the default font is a serif.
  const isServed = (family: string) =>
    where.canvas.isTemplate || /^(ui-)?serif$/i.test(family) ? fonts.has(family) : fonts.hasNamed(family);
  if (!families.some(isServed)) {
    const otherwise = `put its TTF, OTF or WOFF files in the deck's fonts folder, or use ${fonts.families().join(', ')}`;
    where.refuse(
      'unknown-font',
      'font-family',
      `there is no font family "${first}"`,
      suggestion(first, fonts.families(), otherwise),
    );
  }
  return families.filter((family) => fonts.has(family));
}

const weightOf = (styled: Styled | undefined): number =>
  styled?.read('font-weight', parseWeight, 'use normal, bold, or a number from 100 to 900') ?? 400;

function parseWeight(text: string, where: Styled): number | undefined {
  if (text === 'bolder' || text === 'lighter') {
    const outer = weightOf(where.parent);
    if (text === 'bolder') return outer < 350 ? 400 : outer < 550 ? 700 : Math.max(900, outer);
    return outer < 550 ? Math.min(100, outer) : outer < 750 ? 400 : 700;
  }
  const weight = text === 'bold' ? 700 : text === 'normal' ? 400 : Number(text);
  return weight >= 1 && weight <= 1000 ? weight : undefined;
}

function parseFeatures(text: string): Record<string, number> | undefined {
  const features: Record<string, number> = {};
  for (const feature of text === 'normal' ? [] : text.split(',')) {
    const [, tag, value = 'on'] = /^\s*["']?(\w{4})["']?(?:\s+(\d+|on|off))?\s*$/.exec(feature) ?? [];
    if (!tag) return undefined;
    features[tag] = value === 'on' ? 1 : Number(value) || 0;
  }
  return features;
}
