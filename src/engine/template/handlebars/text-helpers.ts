// The helpers that change or cut a text or a list. They work on the words as they print, so markup stays whole.
import { plainNumber } from '../../base/language.ts';
import { spansAllAt, spansOf, withSpans } from '../../base/values.ts';
import { isPlainText } from '../../model/card-text/parse.ts';
import { resolvePhrase } from '../../model/card-text/resolve.ts';
import { Excerpt, type MarkupRun, Phrase } from '../../model/card-text/runs.ts';
import { type Helper, type HelperCall, inBothLanguages } from './helpers.ts';
import { isEmpty, LocatedValue, NOTHING } from './scope.ts';

type Runs = readonly MarkupRun[];

/** Stands for an icon, which counts as one letter. */
const ICON = '\ufffc';
const COMMA = /[,،、，]/g;
/** Intl.Segmenter takes quadratic time. */
const MOST_LETTERS = 10_000;

let segmenter: Intl.Segmenter | undefined;

const flat = (runs: Runs) => runs.map(({ text, isIcon }) => (isIcon ? ICON : text)).join('');

/** Where each letter starts, and where the last one ends. A letter keeps its accents, and an emoji its parts. */
function letterEdges(call: HelperCall, runs: Runs): number[] {
  const text = flat(runs);
  if (text.length > MOST_LETTERS)
    call.refuse(`${call.name} counts ${MOST_LETTERS} letters at most`, 'shorten the text');
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'grapheme' });
  return [...Array.from(segmenter.segment(text), ({ index }) => index), text.length];
}

function between(runs: Runs, from = 0, to = 0): MarkupRun[] {
  let end = 0;
  return runs.flatMap((run) => {
    const start = end;
    end += run.isIcon ? 1 : run.text.length;
    if (Math.max(start, from) >= Math.min(end, to)) return [];
    return run.isIcon ? run : { ...run, text: run.text.slice(Math.max(0, from - start), to - start) };
  });
}

/** A number keeps the digits that it was typed in. */
function runsOf(call: HelperCall, located: LocatedValue): Runs {
  const { value, owner, key } = located;
  const typed = typeof value === 'number' ? new LocatedValue(plainNumber(value), owner, key) : located;
  return resolvePhrase(call.interpolate(typed).phraseAsWritten(), call.context.text, call.context.report);
}

/** Words with no markup become a text like any other, which can be compared and looked up. */
function asValue(call: HelperCall, runs: Runs): string | Excerpt {
  const text = flat(runs);
  const isStyled = runs.some(({ isIcon, bold, italic, look }) => isIcon || bold || italic || look);
  const isInert = isPlainText(text) && (call.context.text.notation?.replace(text) ?? text) === text;
  return isStyled || !isInert ? new Excerpt(runs, runs[0]?.phrase.place ?? call.place) : text;
}

const inPlaceOf = ({ owner, key }: LocatedValue, value: unknown) => new LocatedValue(value, owner, key);

/** The items of a list. Any other value is a list of one. */
const itemsOf = (located: LocatedValue): LocatedValue[] =>
  Array.isArray(located.value)
    ? located.value.map((item, index, list) => new LocatedValue(item, list, index))
    : [located];

/** A list whose faults are reported where the value that it was made from is written. */
function listFrom(call: HelperCall, items: unknown[]): unknown[] {
  const source = call.argument(0);
  const place = () => call.interpolate(source).place();
  return withSpans(items, spansAllAt(place));
}

const inCase =
  (change: 'toLocaleLowerCase' | 'toLocaleUpperCase'): Helper =>
  (call) => {
    const changed = (located: LocatedValue) => {
      if (typeof located.value === 'number') return located.value;
      const { language } = call.context.text;
      const runs = runsOf(call, located).map((run) =>
        run.isIcon ? run : { ...run, text: run.text[change](language) },
      );
      return asValue(call, runs);
    };
    const given = call.argument(0);
    return Array.isArray(given.value) ? listFrom(call, itemsOf(given).map(changed)) : inPlaceOf(given, changed(given));
  };

function wholeNumber(call: HelperCall, index: number): number {
  const number = call.number(index);
  return Number.isInteger(number)
    ? number
    : call.refuse(`${call.name} counts in whole numbers`, 'round this one first');
}

function slice(call: HelperCall): unknown {
  const given = call.argument(0);
  const [from, to] = [wholeNumber(call, 1), call.count > 2 ? wholeNumber(call, 2) : undefined];
  if (typeof given.value === 'object' && !(given.value instanceof Phrase)) {
    const list = call.list(0);
    const start = from < 0 ? Math.max(0, list.length + from) : from;
    const spans = spansOf(list);
    const moved = (index?: string | number) => (index === undefined ? index : Number(index) + start);
    return withSpans(
      list.slice(from, to),
      spans && { ...spans, value: (at, snippet) => spans.value(moved(at), snippet) },
    );
  }
  const runs = runsOf(call, given);
  const edges = letterEdges(call, runs);
  const kept = [...edges.keys()].slice(0, -1).slice(from, to);
  const [first = 0, last = -1] = [kept[0], kept.at(-1)];
  return inPlaceOf(given, asValue(call, between(runs, edges[first], edges[last + 1])));
}

/** Where the parts of a text start and end. */
function partsOf(call: HelperCall, runs: Runs, separator: string | undefined): [number, number][] {
  if (separator === '') return letterEdges(call, runs).flatMap((to, at, all) => (at ? [[all[at - 1] ?? 0, to]] : []));
  const text = flat(runs);
  let at = 0;
  return text.split(separator ?? COMMA).map((part) => {
    const start = at;
    at += part.length + (separator?.length ?? 1);
    return [start + part.length - part.trimStart().length, start + part.trimEnd().length];
  });
}

function split(call: HelperCall): unknown[] {
  const marks = call.count > 1 ? runsOf(call, call.argument(1)) : undefined;
  if (marks?.some(({ isIcon }) => isIcon)) call.refuse('split cannot cut at an icon', 'cut at a sign, such as "|"');
  const parts = itemsOf(call.argument(0)).flatMap((item) => {
    const runs = runsOf(call, item);
    return partsOf(call, runs, marks && flat(marks)).map(([from, to]) => asValue(call, between(runs, from, to)));
  });
  return listFrom(
    call,
    parts.filter((part) => part !== ''),
  );
}

/** The sign stays in front. In a text box it has the language's digits, and in an attribute those of a file's name. */
function paddedNumber(call: HelperCall, number: number, length: number): string | Excerpt {
  const sign = number < 0 ? '-' : '';
  const typed = sign + plainNumber(Math.abs(number)).padStart(length - sign.length, '0');
  const { format } = call.context.text.numbers;
  const text = typed.replace(/[\d.]/g, (each) => (each === '.' ? format(0.5).charAt(1) : format(Number(each))));
  return text === typed ? text : new Excerpt(runsOf(call, new LocatedValue(text)), call.place, typed);
}

function pad(call: HelperCall): unknown {
  const given = call.argument(0);
  const length = wholeNumber(call, 1);
  if (length < 0 || length > MOST_LETTERS)
    call.refuse(`pad needs a length from 0 to ${MOST_LETTERS}`, 'write it as in (pad @number 3)');
  const { side = Array.isArray(given.value) ? 'end' : 'start' } = call.named;
  if (side !== 'start' && side !== 'end') call.refuse(`there is no side "${side}"`, 'use "start" or "end"');
  const filled = <Item>(items: readonly Item[], has: number, filler: readonly Item[]) => {
    const padding = Array.from({ length: length - has }, () => filler).flat();
    return side === 'start' ? [...padding, ...items] : [...items, ...padding];
  };
  if (Array.isArray(given.value))
    return listFrom(call, filled(given.value, given.value.length, [call.count > 2 ? call.value(2) : '']));
  const filler = runsOf(call, call.count > 2 ? call.argument(2) : new LocatedValue('0'));
  if (letterEdges(call, filler).length !== 2) call.refuse('pad fills with one letter or icon', 'give one, such as "0"');
  if (isEmpty(given.value) && !given.whyMissing) return NOTHING;
  if (typeof given.value === 'number' && flat(filler) === '0' && side === 'start')
    return inPlaceOf(given, paddedNumber(call, given.value, length));
  const runs = runsOf(call, given);
  return inPlaceOf(given, asValue(call, filled(runs, letterEdges(call, runs).length - 1, filler)));
}

export const TEXT_HELPERS: Readonly<Record<string, Helper>> = {
  lower: inBothLanguages(inCase('toLocaleLowerCase')),
  upper: inBothLanguages(inCase('toLocaleUpperCase')),
  pad: inBothLanguages(pad),
  split,
  slice: inBothLanguages(slice),
};
