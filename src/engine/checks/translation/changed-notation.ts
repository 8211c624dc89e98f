import { closest } from '../../base/messages.ts';
import { asPattern } from '../../model/card-text/parse.ts';
import type { DeckNotation } from '../../model/translation/strings.ts';
import type { ParsedPair, TranslationPair } from './markup.ts';

/** A word between signs, or after one. */
const SHAPE = /^([^\p{L}\p{N}\s]+)[\p{L}\p{N}_ -]*\p{L}[\p{L}\p{N}_ -]*?([^\p{L}\p{N}\s]*)$/u;

/** Where `[action]` has become `[Aktion]`, nothing is replaced, and the brackets would print. */
export function checkNotation({ source, text, original, translation, notation, place, report }: ParsedPair): void {
  const kept = notation.usedIn(text);
  const lost = notation.usedIn(source.text).filter((literal) => !kept.includes(literal));
  for (const literal of lost) {
    const [, before, after = ''] = SHAPE.exec(literal) ?? [];
    if (!before) continue;
    const alike = new RegExp(
      String.raw`${asPattern(before)}\p{L}[\p{L}\p{M}\p{N}_${after ? ' ' : ''}-]*${asPattern(after)}`,
      'gu',
    );
    const altered = translation.words.match(alike)?.find((mark) => !original.words.includes(mark));
    if (!altered) continue;
    const hint = `did you mean ${closest(altered, lost) ?? literal}? Keep it as it is there, untranslated, or add ${altered} to "replace:"`;
    report('changed-markup', place(altered), `${altered} is not in the source text, and would print as typed`, hint);
    return;
  }
}

const MARKUP = /:[^\s:]+:|<[^<>]+>/g;

/** Makes the messages about a pair say `[coin]`, as it was typed, and not the `:two-coins:` that it stands for. */
export function inNotation(pair: TranslationPair, notation: DeckNotation): TranslationPair {
  const typed = `${pair.text}\n${pair.source.text}`;
  const literals = new Map<string, string>();
  for (const literal of notation.usedIn(typed)) {
    for (const [markup] of notation.replace(literal).matchAll(MARKUP))
      if (!literals.has(markup) && !typed.includes(markup)) literals.set(markup, literal);
  }
  if (literals.size === 0) return pair;
  const retyped = (words: string) =>
    [...literals].reduce((all, [markup, literal]) => all.replaceAll(markup, () => literal), words);
  return {
    ...pair,
    place: (snippet) => pair.place(snippet && retyped(snippet)),
    report: (code, place, message, hint) => pair.report(code, place, retyped(message), retyped(hint)),
  };
}
