import { RecentMap, remember } from '../base/cache.ts';
import { loadPackage } from '../base/installation.ts';
import { SOFT_HYPHEN } from './paragraphs.ts';

const LETTERS = /\p{L}[\p{L}\p{M}]{3,}/gu;
const REMEMBERED_WORDS = 10_000;

/** Where the hyphen package's name for a language is not its tag. Thai breaks without hyphens, Chinese anywhere. */
const PATTERN_NAMES: Readonly<Record<string, string>> = { 'sr-latn': 'sh-latn', bs: 'sh-latn', th: '', zh: '' };

type Hyphenate = (word: string) => string;

export interface HyphenPoint {
  readonly offset: number;
  /** The number of letters on its shorter side. */
  readonly margin: number;
}

/** Finds where the words of one language may be divided. */
export class Hyphenator {
  private readonly exceptions = new Map<string, number[]>();
  private readonly known = new RecentMap<string, readonly HyphenPoint[]>(REMEMBERED_WORDS);
  private hyphenate: Hyphenate | undefined;

  constructor(
    private readonly locale: Intl.Locale,
    exceptions: readonly string[],
  ) {
    for (const exception of exceptions) {
      const syllables = this.lowerCase(exception.trim()).split(/[-\u00ad]/);
      this.exceptions.set(syllables.join(''), offsetsBetween(syllables));
    }
  }

  /** `word` may have punctuation around it. */
  points(word: string): readonly HyphenPoint[] {
    return remember(this.known, word, () =>
      [...word.matchAll(LETTERS)].flatMap(({ 0: letters, index }) =>
        this.offsets(letters).map((offset) => ({
          offset: index + offset,
          margin: Math.min(offset, letters.length - offset),
        })),
      ),
    );
  }

  private offsets(letters: string): number[] {
    const lower = this.lowerCase(letters);
    if (lower.length !== letters.length) return [];
    const listed = this.exceptions.get(lower);
    if (listed) return listed;
    this.hyphenate ??= loadPatterns(this.locale);
    const offsets = offsetsBetween(this.hyphenate(lower).split(SOFT_HYPHEN));
    return offsets.filter((offset) => !/\p{M}/u.test(letters.charAt(offset)));
  }

  private lowerCase(text: string): string {
    return text.toLocaleLowerCase(this.locale.baseName);
  }
}

function offsetsBetween(syllables: readonly string[]): number[] {
  let offset = 0;
  return syllables.slice(0, -1).map(({ length }) => {
    offset += length;
    return offset;
  });
}

function loadPatterns({ baseName, language, script }: Intl.Locale): Hyphenate {
  for (const tag of [baseName, `${language}-${script}`, language].map((name) => name.toLowerCase())) {
    const name = PATTERN_NAMES[tag] ?? tag;
    if (name === '') break;
    try {
      return (loadPackage(`hyphen/${name}/index.js`) as { hyphenateSync: Hyphenate }).hyphenateSync;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  return (word) => word;
}
