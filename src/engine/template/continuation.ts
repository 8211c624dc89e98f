import type { Place } from '../base/problems.ts';
import type { Span, TextLayout } from '../text/model.ts';

/** Tracks the texts of a face that continue from card to card. Each text box has a key. */
export class Continuation {
  /** For each text that did not fit, the offset at which the next card takes it up. */
  readonly ends = new Map<string, number>();
  /** The place of the first text that would not have fitted on one card even at its smallest size. */
  tooLong: (() => Place) | undefined;

  /** `starts` are the `ends` of the card before, if there is one. */
  constructor(private readonly starts?: ReadonlyMap<string, number>) {}

  /** A text that has already ended starts past its end. */
  startOf(key: string): number {
    return this.starts ? (this.starts.get(key) ?? Infinity) : 0;
  }
}

export const textOfSpans = (spans: readonly Span<unknown>[]): string => spans.map(({ text }) => text).join('');

export function sliceSpans<Tag>(spans: readonly Span<Tag>[], from: number, to = Infinity): Span<Tag>[] {
  let at = 0;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(0, from - at), Math.max(0, to - at));
    at += span.text.length;
    return text === '' ? [] : text === span.text ? span : { ...span, text };
  });
}

/** Lets very long words break, since a web address may be wider than any card. */
export const withBreaksInLongWords = <Tag>(spans: readonly Span<Tag>[]): Span<Tag>[] =>
  spans.map((span) => {
    const text = span.text.replace(/[!-~]{33,}/g, (word) => word.replace(/.{12}(?=.)/g, '$&\u200b'));
    return text === span.text ? span : { ...span, text };
  });

/** A text may be cut after a word, or between the letters of a script that has no spaces. */
const BREAK = /(?<=\S)(?=[ \n\u2028\u200b])|(?<=[\p{sc=Han}\u3000-\u30ff])(?=[\p{sc=Han}\u3042-\u30ef])/gu;
const SENTENCE_END = /[.!?。！？]["”’)]?$/;
/** How much of a card may stay empty so that it ends with a sentence. */
const SPARED = 0.2;

/** Where to cut a text so that the most of it fits, and where the rest starts. There is no cut if not even a word fits. */
export function cutToFit<Tag>(
  spans: readonly Span<Tag>[],
  set: (spans: readonly Span<Tag>[]) => TextLayout<Tag>,
): { end: number; next: number } | undefined {
  const text = textOfSpans(spans);
  const breaks = Array.from(text.slice(0, 20_000).matchAll(BREAK), ({ index }) => index);
  let [low, high] = [0, breaks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (set(sliceSpans(spans, 0, breaks[middle])).excess > 0) high = middle;
    else low = middle + 1;
  }
  const most = breaks[low - 1];
  if (most === undefined) return undefined;
  const isPause = (at: number) => text[at] === '\n' || SENTENCE_END.test(text.slice(Math.max(0, at - 2), at));
  const end = breaks.slice(0, low).findLast((at) => at >= most * (1 - SPARED) && isPause(at)) ?? most;
  return { end, next: end + (/^[ \n\u2028\u200b]*/.exec(text.slice(end))?.[0].length ?? 0) };
}
