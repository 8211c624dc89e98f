// Turns diagnostics into the problems that the page lists.

import { isAbsolute, join, relative } from 'pathe';
import { groupBy, unique } from '../../engine/base/collections.ts';
import { listed } from '../../engine/base/messages.ts';
import { type Diagnostic, type Place, plainDiagnostic, startInExcerpt } from '../../engine/base/problems.ts';
import { placeOf, placeOfKey } from '../../engine/base/values.ts';
import type { Card } from '../../engine/model/game.ts';
import type { Project } from '../../engine/template/project.ts';
import type { Problem } from './protocol.ts';

/** These are reported before there are cards, so their card is found by its place in the file. */
const SYNTAX_CODES = ['syntax', 'needs-quotes'];
const BROKEN_FILE_CODES = ['syntax', 'template-syntax', 'broken-picture', 'unreadable-file'];
const EXCERPT_REACH = 60;

export const isOfBrokenFile = ({ severity, code }: Diagnostic): boolean =>
  severity === 'error' && BROKEN_FILE_CODES.includes(code);

export function relativePlace({ file, line }: Place, folder: string): string {
  const way = file && relative(folder, file);
  const name = way === '' || isAbsolute(way) ? file : way;
  return line === undefined ? name : `${name}:${line}`;
}

export function problemOf(diagnostic: Diagnostic, folder: string, cards: readonly Card[], isBlocking = false): Problem {
  const { severity, code, hint, place } = diagnostic;
  const shortened = (text: string) => (isAbsolute(folder) ? text.replaceAll(` ${join(folder, '/')}`, ' ') : text);
  const isOrphan = diagnostic.cards.length === 0 && SYNTAX_CODES.includes(code);
  return {
    severity,
    code,
    isBlocking,
    message: shortened(plainDiagnostic(diagnostic).message),
    hint: shortened(hint),
    place: relativePlace(place, folder),
    file: relativePlace({ file: place.file }, folder),
    line: place.line,
    column: place.column,
    length: place.length,
    excerpt: excerptOf(place),
    cards: (isOrphan ? cardsAt(place, cards) : diagnostic.cards).map(({ id }) => id),
  };
}

/** A language has one warning for all that is not translated. This names the cards, and says what each of them lacks. */
export function withUntranslated(problem: Problem, { translation }: Project): Problem {
  if (problem.code !== 'missing-translation' || !translation) return problem;
  const missing = translation.states.missing.filter(({ card, isOptional }) => card && !isOptional);
  const onCards = Array.from(
    groupBy(missing, ({ card }) => card?.id ?? ''),
    ([id, strings]) => {
      const fields = unique(
        strings.map(({ key }) => (key.startsWith(`card.${id}.`) ? key.slice(`card.${id}.`.length) : 'text')),
      );
      return [id, `its ${listed(fields, 'and')} ${fields.length > 1 ? 'have' : 'has'} no translation`] as const;
    },
  );
  return { ...problem, cards: onCards.map(([id]) => id), onCards: Object.fromEntries(onCards) };
}

/** The card that is written at a place, if one is. */
function cardsAt({ file, line = 0 }: Place, cards: readonly Card[]): Card[] {
  const index = cards.findLastIndex(({ fields }) => {
    const start = placeOf(fields);
    return start.file === file && (start.line ?? Infinity) <= line;
  });
  const [card, next] = [cards[index], cards[index + 1]];
  if (!card) return [];
  const isAboveNext = next !== undefined && placeOf(next.fields).file === file;
  const isAmongFields = Object.keys(card.fields).some((name) => (placeOfKey(card.fields, name).line ?? 0) >= line);
  return isAboveNext || isAmongFields ? [card] : [];
}

function excerptOf(place: Place): Problem['excerpt'] {
  const { excerpt, length = 1 } = place;
  if (!excerpt?.trim()) return undefined;
  const start = startInExcerpt(place);
  const end = start + Math.min(length, 2 * EXCERPT_REACH);
  const [before, after] = [excerpt.slice(0, start).trimStart(), excerpt.slice(end)];
  return [
    before.length > EXCERPT_REACH ? `…${before.slice(-EXCERPT_REACH)}` : before,
    excerpt.slice(start, end),
    after.length > EXCERPT_REACH ? `${after.slice(0, EXCERPT_REACH)}…` : after,
  ];
}

export const diagnosticKey = ({ code, place, message }: Diagnostic): string =>
  [code, place.file, place.line, place.column, message].join('\n');

/** Keeps the earlier problems of whatever has not been drawn since the last save, so that no badge flickers. */
export function withUnchecked(
  found: readonly Diagnostic[],
  earlier: readonly Diagnostic[],
  isWaiting: (id: string) => boolean,
): Diagnostic[] {
  const all = new Map(found.map((each) => [diagnosticKey(each), each]));
  for (const each of earlier) {
    const waiting = each.cards.filter(({ id }) => isWaiting(id));
    if (each.cards.length > 0 && waiting.length === 0) continue;
    const cards = new Map([...(all.get(diagnosticKey(each))?.cards ?? []), ...waiting].map((card) => [card.id, card]));
    all.set(diagnosticKey(each), { ...each, cards: [...cards.values()] });
  }
  return [...all.values()];
}
