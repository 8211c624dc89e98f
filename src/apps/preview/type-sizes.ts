import { rounded, toPoints } from '../../engine/base/length.ts';
import type { LocaleSettings } from '../../engine/model/translation/locale.ts';
import type { TextBoxLayout } from '../../engine/template/svg/set-box.ts';
import { DEFAULT_FAMILY } from '../../engine/text/fonts/bundled.ts';
import { byFamily } from '../../engine/text/typesetter.ts';
import type { TypeSize } from './protocol.ts';

const TEXT_LENGTH = 60;

const points = (length: number) => rounded(toPoints(length), 1);

/** Undefined for a box with no words. `sizes` is by how much the language enlarges each family of fonts. */
export function typeSizeOf(
  { layout, spans, frame }: TextBoxLayout,
  sizes: LocaleSettings['sizes'],
): TypeSize | undefined {
  const words = spans.map(({ text, icon }) => (icon ? ' ' : text)).join('');
  const text = words.replace(/\s+/g, ' ').trim().slice(0, TEXT_LENGTH);
  if (text === '' || layout.lines.length === 0) return undefined;
  const scale = byFamily(sizes)(spans[0]?.style.families[0] ?? DEFAULT_FAMILY) ?? 1;
  return {
    text,
    size: points(layout.size),
    full: points(frame.size * scale),
    least: frame.minSize && points(frame.minSize * scale),
    fits: layout.excess <= 0,
  };
}
