import { remember } from '../core/cache.ts';
import type { TextLayout } from './model.ts';

/** The characters that no font has, by where they were written. */
export function missingBySource<Tag, Source>(
  { missing }: TextLayout<Tag>,
  sourceOf: (tag: Tag) => Source,
): Map<Source, string[]> {
  const bySource = new Map<Source, string[]>();
  for (const { tag, character } of missing) remember(bySource, sourceOf(tag), () => []).push(character);
  return bySource;
}

export function describeMissing(characters: readonly string[]): [message: string, hint: string] {
  const named = characters
    .slice(0, 5)
    .map((each) => `"${each}" (U+${each.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`);
  const message = `no font has ${named.join(', ')}${characters.length > 5 ? ` and ${characters.length - 5} more` : ''}`;
  const hint = /[\p{Extended_Pictographic}\p{Co}]/u.test(characters.join(''))
    ? "use an icon, such as :crossed-swords:, or put a font that has it in the deck's fonts folder"
    : "put a font that has it, such as a Noto font, in the deck's fonts folder";
  return [message, hint];
}
