import { remember } from '../base/cache.ts';
import type { Complaint } from '../base/problems.ts';
import type { FontLibrary } from './font-library.ts';
import { parseLocale } from './language.ts';
import type { TextLayout } from './model.ts';

/** A script that Scrollwork ships no font for. */
interface ForeignScript {
  readonly name: string;
  /** A free one. */
  readonly font: string;
}

/** Each by its name in Unicode, with a letter that any font for it has. */
const SAMPLES = `Bengali:ক Gurmukhi:ਕ Gujarati:ક Oriya:କ Tamil:க Telugu:క Kannada:ಕ Malayalam:ക Sinhala:ක Lao:ກ Khmer:ក
  Myanmar:က Tibetan:ཀ Armenian:ա Georgian:ა Ethiopic:አ Syriac:ܐ Thaana:ހ Nko:ߊ Mongolian:ᠠ Tifinagh:ⴰ Cherokee:Ꭰ
  Canadian_Aboriginal:ᐁ Adlam:𞤀 Javanese:ꦏ Yi:ꀀ Coptic:ⲁ Glagolitic:ⰰ Gothic:𐌰 Runic:ᚠ Ogham:ᚁ Egyptian_Hieroglyphs:𓀀`;
const FONTS = new Map(Object.entries({ Tibetan: 'Noto Serif Tibetan', Nko: 'Noto Sans NKo' }));

const JAPANESE = { name: 'Japanese', font: 'Noto Sans JP' };
const KOREAN = { name: 'Korean', font: 'Noto Sans KR' };
const SIMPLIFIED = { name: 'Chinese', font: 'Noto Sans SC' };
const TRADITIONAL = { name: 'Chinese', font: 'Noto Sans TC' };
const BY_CODE = new Map(Object.entries({ Jpan: JAPANESE, Kore: KOREAN, Hans: SIMPLIFIED, Hant: TRADITIONAL }));

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const HANGUL = /\p{sc=Hangul}/u;
/** With the punctuation and the wide forms that come with it. */
const HAN = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Bopomofo}\u3000-\u33ff\ufe30-\ufe4f\uff00-\uffef]/u;
const ONLY_TRADITIONAL = /[這們與來對說點擊戰將從會發]/;

/** What tells the language of Chinese characters. */
interface Writing {
  readonly language: string;
  /** Whether any card has such a character. */
  hasCharacter?(pattern: RegExp): boolean;
}

/** The script of a character, if no font has that script at all. */
export function scriptWithoutFont(character: string, fonts: FontLibrary, deck: Writing): ForeignScript | undefined {
  if (HANGUL.test(character)) return fonts.hasLetter('이') ? undefined : KOREAN;
  if (KANA.test(character)) return fonts.hasLetter('の') ? undefined : JAPANESE;
  if (HAN.test(character)) {
    if (fonts.hasLetter('一')) return undefined;
    const said = BY_CODE.get(parseLocale(deck.language).maximize().script ?? '');
    if (said || deck.hasCharacter?.(KANA)) return said ?? JAPANESE;
    return deck.hasCharacter?.(HANGUL) ? KOREAN : deck.hasCharacter?.(ONLY_TRADITIONAL) ? TRADITIONAL : SIMPLIFIED;
  }
  for (const [, script = '', sample = ''] of SAMPLES.matchAll(/(\w+):(\S+)/g)) {
    if (!new RegExp(String.raw`\p{sc=${script}}`, 'u').test(character)) continue;
    const name = script.replace('_', ' ');
    return fonts.hasLetter(sample) ? undefined : { name, font: FONTS.get(name) ?? `Noto Sans ${name}` };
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

const named = (character: string) =>
  `"${character}" (U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`;

export function describeMissing(characters: readonly string[]): Complaint {
  const more = characters.length > 5 ? ` and ${characters.length - 5} more` : '';
  const hint = /[\p{Extended_Pictographic}\p{Co}]/u.test(characters.join(''))
    ? "use an icon, such as :crossed-swords:, or put a font that has it in the deck's fonts folder"
    : "put a font that has it, such as a Noto font, in the deck's fonts folder";
  return [`no font has ${characters.slice(0, 5).map(named).join(', ')}${more}`, hint];
}

export const describeScript = ({ name, font }: ForeignScript, character: string, folder: string): Complaint => [
  `no font has ${name} characters, such as ${named(character)}`,
  `download ${font}, which is free, from https://fonts.google.com/noto/specimen/${font.replaceAll(' ', '+')} ` +
    `and unpack it into the deck's fonts folder, ${folder}. Nothing else needs to change`,
];
