import { remember, remembering } from '../base/collections.ts';
import type { Complaint } from '../base/problems.ts';
import type { FontLibrary } from './fonts/library.ts';
import type { Font, Glyph } from './fonts/open-type.ts';
import { type LackingStyle, type MixedWord, SEMIBOLD, type TextLayout, type TextStyle } from './model.ts';
import type { MeasuredParagraph, TextPiece } from './paragraphs.ts';
import { parseLocale, scriptOf } from './scripts.ts';

/** A script that Scrollwork ships no font for, and a free font that has it. */
interface ForeignScript {
  readonly name: string;
  readonly font: string;
}

/** Each script's name in Unicode, with a letter that any font for it has. */
const SAMPLES = `Bengali:ক Gurmukhi:ਕ Gujarati:ક Oriya:କ Tamil:க Telugu:క Kannada:ಕ Malayalam:ക Sinhala:ක Lao:ກ Khmer:ក
  Myanmar:က Tibetan:ཀ Armenian:ա Georgian:ა Ethiopic:አ Syriac:ܐ Thaana:ހ Nko:ߊ Mongolian:ᠠ Tifinagh:ⴰ Cherokee:Ꭰ
  Canadian_Aboriginal:ᐁ Adlam:𞤀 Javanese:ꦏ Yi:ꀀ Coptic:ⲁ Glagolitic:ⰰ Gothic:𐌰 Runic:ᚠ Ogham:ᚁ Egyptian_Hieroglyphs:𓀀`;
const IRREGULAR_FONT_NAMES = new Map(Object.entries({ Tibetan: 'Noto Serif Tibetan', Nko: 'Noto Sans NKo' }));

const JAPANESE = { name: 'Japanese', font: 'Noto Sans JP' };
const KOREAN = { name: 'Korean', font: 'Noto Sans KR' };
const SIMPLIFIED = { name: 'Chinese', font: 'Noto Sans SC' };
const TRADITIONAL = { name: 'Chinese', font: 'Noto Sans TC' };
const CJK_BY_SCRIPT = new Map(Object.entries({ Jpan: JAPANESE, Kore: KOREAN, Hans: SIMPLIFIED, Hant: TRADITIONAL }));

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const HANGUL = /\p{sc=Hangul}/u;
/** Chinese characters, with the punctuation and the full-width forms that go with them. */
const HAN = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Bopomofo}\u3000-\u33ff\ufe30-\ufe4f\uff00-\uffef]/u;
const ONLY_TRADITIONAL = /[這們與來對說點擊戰將從會發]/;

/** Chinese, Japanese and Korean share characters, so the deck has to tell which font to suggest. */
interface DeckLanguage {
  readonly language: string;
  /** Whether any card has such a character. */
  hasCharacter?(pattern: RegExp): boolean;
}

/** The script of a character, if no font has that script at all. */
export function scriptWithoutFont(character: string, fonts: FontLibrary, deck: DeckLanguage) {
  if (HANGUL.test(character)) return fonts.hasLetter('이') ? undefined : KOREAN;
  if (KANA.test(character)) return fonts.hasLetter('の') ? undefined : JAPANESE;
  if (HAN.test(character)) {
    if (fonts.hasLetter('一')) return undefined;
    const declared = CJK_BY_SCRIPT.get(parseLocale(deck.language).maximize().script ?? '');
    if (declared || deck.hasCharacter?.(KANA)) return declared ?? JAPANESE;
    return deck.hasCharacter?.(HANGUL) ? KOREAN : deck.hasCharacter?.(ONLY_TRADITIONAL) ? TRADITIONAL : SIMPLIFIED;
  }
  for (const [, script = '', sample = ''] of SAMPLES.matchAll(/(\w+):(\S+)/g)) {
    if (!new RegExp(String.raw`\p{sc=${script}}`, 'u').test(character)) continue;
    const name = script.replace('_', ' ');
    return fonts.hasLetter(sample) ? undefined : { name, font: IRREGULAR_FONT_NAMES.get(name) ?? `Noto Sans ${name}` };
  }
  return undefined;
}

/** The characters that no font has, by where they were written. */
export function missingBySource<Tag, Source>(
  { missing }: Pick<TextLayout<Tag>, 'missing'>,
  sourceOf: (tag: Tag) => Source,
): Map<Source, string[]> {
  const bySource = new Map<Source, string[]>();
  for (const { tag, character } of missing) remember(bySource, sourceOf(tag), () => []).push(character);
  return bySource;
}

export const codePointOf = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
const withCodePoint = (character: string) => `"${character}" (${codePointOf(character)})`;

export function describeMissing(characters: readonly string[]): Complaint {
  const more = characters.length > 5 ? ` and ${characters.length - 5} more` : '';
  const hint = /[\p{Extended_Pictographic}\p{Co}]/u.test(characters.join(''))
    ? "use an icon, such as :crossed-swords:, or put a font that has it in the deck's fonts folder"
    : "put a font that has it, such as a Noto font, in the deck's fonts folder";
  return [`no font has ${characters.slice(0, 5).map(withCodePoint).join(', ')}${more}`, hint];
}

export const describeScript = ({ name, font }: ForeignScript, character: string, folder: string): Complaint => [
  `no font has ${name} characters, such as ${withCodePoint(character)}`,
  `download ${font}, which is free, from https://fonts.google.com/noto/specimen/${font.replaceAll(' ', '+')} ` +
    `and unpack it into the deck's fonts folder, ${folder}. Nothing else needs to change`,
];

/** Nobody expects a bold star or an italic arrow. */
const HAS_STYLES = /[\p{L}\p{N}]/u;

/** Scripts without capitals, such as Arabic or Japanese, have no italics either. */
const HAS_ITALICS = /\p{Cased}/u;

function lackingStyleOf(style: TextStyle, font: Font, glyphs: readonly Glyph[]): LackingStyle['style'] | undefined {
  const bold = style.weight >= SEMIBOLD;
  const italic = style.italic && glyphs.some(({ text }) => HAS_ITALICS.test(text));
  const hasStyle = (!bold || font.weight >= SEMIBOLD) && (!italic || font.italic);
  return hasStyle ? undefined : bold && italic ? 'bold italic' : bold ? 'bold' : 'italic';
}

export function lackingStyles(paragraphs: readonly MeasuredParagraph<unknown>[]): LackingStyle[] {
  const found: LackingStyle[] = [];
  for (const { words } of paragraphs) {
    for (const { pieces } of words) {
      for (const { span, run } of pieces) {
        if ((span.style.weight < SEMIBOLD && !span.style.italic) || !run || run.isSign) continue;
        const style = lackingStyleOf(span.style, run.font, run.glyphs);
        if (!style || !run.glyphs.some(({ text }) => HAS_STYLES.test(text))) continue;
        const { family } = run.font;
        if (!found.some((lack) => lack.family === family && lack.style === style)) found.push({ family, style });
      }
    }
  }
  return found;
}

export const describeLack = ({ family, style }: LackingStyle): Complaint => [
  `the font "${family}" has no ${style}, so this text prints in the nearest style that it has`,
  `put the family's ${style} file in the deck's fonts folder, or use another font or style`,
];

const FIRST_LETTER = /^[\p{L}\p{M}]/u;
const LAST_LETTER = /\p{L}(?=\p{M}*$)/u;
const KANA_CODE = /^(Hira|Kana)$/;

function textOf({ run, level }: TextPiece<unknown>): string {
  const texts = run?.glyphs.map(({ text }) => text) ?? [];
  return (level % 2 === 1 ? texts.reverse() : texts).join('');
}

const scriptCodeOf = (letter: string) => scriptOf(letter)?.code.replace(KANA_CODE, 'Hani');

/** Whether the letters on both sides of a change of font are of one script, and so should have looked alike. */
function isInWord(before: string, after: string): boolean {
  const [last, first] = [LAST_LETTER.exec(before)?.[0], FIRST_LETTER.exec(after)?.[0]];
  return (
    last !== undefined && first !== undefined && scriptCodeOf(last) === (scriptCodeOf(first) ?? scriptCodeOf(last))
  );
}

/** The words that fall back from one of the deck's own fonts, wholly or in part, because it lacks some letters. */
export function mixedWords<Tag>(paragraphs: readonly MeasuredParagraph<Tag>[], fonts: FontLibrary): MixedWord<Tag>[] {
  const found: MixedWord<Tag>[] = [];
  if (!fonts.hasOwn()) return found;
  // A text that falls back as a whole still looks consistent, so it is not reported.
  const hasLettersIn = remembering((family) =>
    paragraphs.some(({ words }) =>
      words.some(({ pieces }) =>
        pieces.some((piece) => piece.run?.font.family === family && /\p{L}/u.test(textOf(piece))),
      ),
    ),
  );
  for (const { words } of paragraphs) {
    let last: TextPiece<Tag> | undefined;
    for (const { pieces, spaces } of words) {
      for (const piece of pieces) {
        const [before, one, other] = [last, last?.run?.font.family, piece.run?.font.family];
        last = piece;
        const displaced = piece.run?.displaced;
        if (displaced && other && hasLettersIn(displaced))
          found.push({ word: textOf(piece), families: [displaced, other].sort(), tag: piece.span.tag });
        if (!before || !one || !other || one === other || !(fonts.hasOwn(one) || fonts.hasOwn(other))) continue;
        // A template may ask for two fonts, as for an initial.
        if (String(before.span.style.families) !== String(piece.span.style.families)) continue;
        if (!isInWord(textOf(before), textOf(piece))) continue;
        const word = pieces.includes(before) ? pieces : [before, piece];
        found.push({ word: word.map(textOf).join(''), families: [one, other].sort(), tag: piece.span.tag });
      }
      if (spaces.length > 0) last = undefined;
    }
  }
  return found;
}
