import type { LanguagePair, TranslationPair } from './markup.ts';

/** Names and short labels are often the same in two languages, but a sentence is not. */
const FEWEST_WORDS = 5;

export function readsAsSentence(text: string): boolean {
  const words =
    text
      .replace(/\{\{.*?\}\}|\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\](?![([])|&\w+;|:[\w./-]+:|[\w-]+\.\w+/g, '')
      .match(/(?<!\p{L})\p{Ll}{2,}/gu) ?? [];
  return words.length >= FEWEST_WORDS;
}

export function checkUntranslated({ source, text, place, report }: TranslationPair, languages: LanguagePair): void {
  if (text !== source.text || source.isName || !readsAsSentence(text)) return;
  if (languages.source.split('-')[0] === languages.target.split('-')[0]) return;
  const message = 'this translation is the same as its source';
  report('untranslated-text', place(), message, 'translate it, or leave it empty for now');
}
