import type { Languages, Pair } from './pair.ts';

/** Names and short labels are often the same in two languages, but a sentence is not. */
const FEWEST_WORDS = 5;

export function isSentence(text: string): boolean {
  const words =
    text
      .replace(/\{\{.*?\}\}|\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\](?![([])|&\w+;|:[\w./-]+:|[\w-]+\.\w+/g, '')
      .match(/(?<!\p{L})\p{Ll}{2,}/gu) ?? [];
  return words.length >= FEWEST_WORDS;
}

export function checkUntranslated({ source, text, place, report }: Pair, languages: Languages): void {
  if (text !== source.text || source.isName || languages.source.split('-')[0] === languages.target.split('-')[0])
    return;
  if (!isSentence(text)) return;
  report(
    'untranslated-text',
    place(),
    'this translation is the same as its source',
    'translate it, or leave it empty for now',
  );
}
