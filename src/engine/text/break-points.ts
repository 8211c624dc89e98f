import { LineBreaker } from 'linebreak';
import { ICON_CHARACTER, SOFT_HYPHEN } from './paragraphs.ts';

// Thai, Lao, Burmese and Khmer put no spaces between words. Intl.Segmenter takes quadratic time, hence the limit.
const UNSPACED_WORDS = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{2,2000}/g;
const BEGINS_NO_LINE = /[\p{M}\p{P}ๆฯໆ]/u;

/** Where only words and numbers with their stops stand between spaces, a line may end after the spaces and nowhere else. */
const PLAIN_WORDS = /^(?:[A-Za-z0-9À-ÖØ-öø-ɏА-яЁё\ufffc]+[,.;:!?]?(?: +|$))+$/;
const LONGEST_PLAIN = 10_000;

let segmenter: Intl.Segmenter | undefined;

/** The offsets at which a line may end without a hyphen, rising; the last is the end of the text. */
export function breakPoints(text: string): number[] {
  if (text.length > LONGEST_PLAIN || !PLAIN_WORDS.test(text)) return breakPointsByRule(text);
  const points: number[] = [];
  for (let at = text.indexOf(' ') + 1; at > 0 && at < text.length; at = text.indexOf(' ', at) + 1)
    if (text[at] !== ' ') points.push(at);
  points.push(text.length);
  return points;
}

/** By Unicode's rules (UAX #14), and by dictionary in scripts without spaces. */
export function breakPointsByRule(text: string): number[] {
  const breaker = new LineBreaker(text.replaceAll(ICON_CHARACTER, 'a'));
  const points: number[] = [];
  for (let next = breaker.nextBreak(); next; next = breaker.nextBreak()) {
    if (text[next.position - 1] !== SOFT_HYPHEN || next.position === text.length) points.push(next.position);
  }
  const inner = dictionaryBreaks(text);
  return inner.length === 0 ? points : [...new Set([...points, ...inner])].sort((one, other) => one - other);
}

function dictionaryBreaks(text: string): number[] {
  const points: number[] = [];
  for (const run of text.matchAll(UNSPACED_WORDS)) {
    segmenter ??= new Intl.Segmenter('th', { granularity: 'word' });
    for (const { index, segment } of segmenter.segment(run[0])) {
      if (index > 0 && !BEGINS_NO_LINE.test(segment.charAt(0))) points.push(run.index + index);
    }
  }
  return points;
}
