import { LineBreaker } from 'linebreak';
import { RecentMap, remember, unique } from '../base/collections.ts';
import type { Libraries } from '../base/host.ts';
import { ICON_CHARACTER, SOFT_HYPHEN } from './model.ts';

// Thai, Lao, Burmese and Khmer put no spaces between words. Intl.Segmenter takes quadratic time, hence the limit.
const UNSPACED_WORDS = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{2,2000}/g;
const CANNOT_START_LINE = /[\p{M}\p{P}ๆฯໆ]/u;

/** A fast path: text of plain words, numbers and stops breaks after its spaces and nowhere else. */
const PLAIN_WORDS = /^(?:[A-Za-z0-9À-ÖØ-öø-ɏА-яЁё\ufffc]+[,.;:!?]?(?: +|$))+$/;
const MAX_PLAIN_LENGTH = 10_000;

let segmenter: Intl.Segmenter | undefined;

/** The offsets at which a line may end without a hyphen, in order. The last is the end of the text. */
export function breakPoints(text: string): number[] {
  if (text.length > MAX_PLAIN_LENGTH || !PLAIN_WORDS.test(text)) return breakPointsByRule(text);
  const points: number[] = [];
  for (let at = text.indexOf(' ') + 1; at > 0 && at < text.length; at = text.indexOf(' ', at) + 1)
    if (text[at] !== ' ') points.push(at);
  points.push(text.length);
  return points;
}

/** The general case: Unicode's rules (UAX #14), and a dictionary for scripts without spaces. */
export function breakPointsByRule(text: string): number[] {
  const breaker = new LineBreaker(text.replaceAll(ICON_CHARACTER, 'a'));
  const points: number[] = [];
  for (let next = breaker.nextBreak(); next; next = breaker.nextBreak()) {
    if (text[next.position - 1] !== SOFT_HYPHEN || next.position === text.length) points.push(next.position);
  }
  const inner = dictionaryBreaks(text);
  return inner.length === 0 ? points : unique([...points, ...inner]).sort((one, other) => one - other);
}

function dictionaryBreaks(text: string): number[] {
  const points: number[] = [];
  for (const run of text.matchAll(UNSPACED_WORDS)) {
    segmenter ??= new Intl.Segmenter('th', { granularity: 'word' });
    for (const { index, segment } of segmenter.segment(run[0])) {
      if (index > 0 && !CANNOT_START_LINE.test(segment.charAt(0))) points.push(run.index + index);
    }
  }
  return points;
}

const DIVISIBLE_WORD = /\p{L}[\p{L}\p{M}]{3,}/gu;
const CACHED_WORDS = 10_000;

/** The hyphen package's names for languages, where they differ from the tag. Thai and Chinese take no hyphens. */
const PATTERN_NAMES: Readonly<Record<string, string>> = { 'sr-latn': 'sh-latn', bs: 'sh-latn', th: '', zh: '' };

type Hyphenate = (word: string) => string;

export interface HyphenPoint {
  readonly offset: number;
  /** The number of letters on its shorter side. */
  readonly margin: number;
}

export class Hyphenator {
  private readonly exceptions = new Map<string, number[]>();
  private readonly cache = new RecentMap<string, readonly HyphenPoint[]>(CACHED_WORDS);
  private hyphenate: Hyphenate | undefined;

  constructor(
    private readonly libraries: Libraries,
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
    return remember(this.cache, word, () =>
      [...word.matchAll(DIVISIBLE_WORD)].flatMap(({ 0: letters, index }) =>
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
    this.hyphenate ??= loadPatterns(this.libraries, this.locale);
    const offsets = offsetsBetween(this.hyphenate(lower).split(SOFT_HYPHEN));
    return offsets.filter((offset) => !/\p{M}/u.test(letters.charAt(offset)));
  }

  private lowerCase(text: string): string {
    // Naming the language for every word would take 0.4% of a large build.
    return text === text.toLowerCase() ? text : text.toLocaleLowerCase(this.locale.baseName);
  }
}

function offsetsBetween(syllables: readonly string[]): number[] {
  let offset = 0;
  return syllables.slice(0, -1).map(({ length }) => {
    offset += length;
    return offset;
  });
}

function loadPatterns(libraries: Libraries, { baseName, language, script }: Intl.Locale): Hyphenate {
  for (const tag of [baseName, `${language}-${script}`, language].map((name) => name.toLowerCase())) {
    const name = PATTERN_NAMES[tag] ?? tag;
    if (name === '') break;
    const hyphenate = libraries.hyphenator(name);
    if (hyphenate) return hyphenate;
  }
  return (word) => word;
}
