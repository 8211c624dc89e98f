// Shares out the cards of a list or a file that several components read.

import { remember } from '../../base/collections.ts';
import { counted, listedInQuotes, suggestion } from '../../base/messages.ts';
import { describePlace, type Report, reportFault, SourceText } from '../../base/problems.ts';
import { type Fields, isScalar, placeOf } from '../../base/values.ts';
import { applyDeclaredKinds, singular } from '../rules/rules.ts';
import { idIn } from './cards.ts';
import { countIn } from './columns.ts';
import type { Part, Reading } from './reading.ts';
import { loosely } from './vocabulary.ts';

/** One component's copy of a row. Each has its own, since each has its own `columns:` and `defaults:`. */
interface Copy {
  readonly claim: Claim;
  readonly fields: Fields;
}

interface Claim extends Part {
  /** The cards that its `where:` chooses. Without one, it takes what the others leave. */
  readonly chosen?: ReadonlySet<Fields>;
}

/** Leaves each part the cards that are its own. Returns undefined if a `where:` is wrong. */
export async function splitCards(parts: readonly Part[], reading: Reading): Promise<Part[] | undefined> {
  const { report } = reading.problems;
  const claims: (Claim | undefined)[] = [];
  for (const part of parts) claims.push(await claimOf(part, reading).catch((error) => reportFault(error, report)));
  if (!claims.every((claim) => claim !== undefined)) return undefined;
  const kept = keptOf(claims, takeLabels(parts, reading), report);
  return parts.map((part) => ({ ...part, records: part.records.filter((fields) => kept.has(fields)) }));
}

async function claimOf(part: Part, { files, path, deck, collector }: Reading): Promise<Claim> {
  const { own, records } = part;
  if (own?.where === undefined || records.length === 0)
    return own && !own.cards ? { ...part, chosen: new Set() } : part;
  const { cardsWhere } = await import('../expressions/where.ts');
  const cards = records.map((record) => {
    const fields = collector.unjoined.get(record) ?? record;
    return { record, fields: Object.assign(fields, { count: countIn(fields.count) ?? 1 }), id: idIn(fields) };
  });
  if (deck.rules) applyDeclaredKinds(cards, deck.rules);
  const place = placeOf(own, 'where');
  const isBases = place.file !== files.label(path);
  const written = { text: own.where, place, source: isBases ? new SourceText(place.file, '') : files.text(path) };
  // A base game's expression may name a field that no card of an expansion has.
  const declared = isBases ? [...deck.declared, ...(own.where.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [])] : deck.declared;
  const columns = collector.filesRead.flatMap((file) => file.columns ?? []);
  const around = { host: files.host, rules: deck.rules?.data, declared, columns };
  return { ...part, chosen: new Set(cardsWhere(written, cards, around).map(({ record }) => record)) };
}

/** Gives the component that each card's field `component` names, and takes that field out, unless it is the game's own. */
function takeLabels(parts: readonly Part[], { deck, problems }: Reading): Map<Fields, string> {
  const labels = new Map<Fields, string>();
  const names = parts.map(({ name }) => name);
  const nameOf = ({ component }: Fields) =>
    names.find((name) => name === String(component)) ??
    names.find((name) => [name, singular(name)].some((each) => loosely(each) === loosely(String(component))));
  const labelled = parts.flatMap(({ records }) => records).filter(({ component }) => isScalar(component));
  const isOwn = () =>
    deck.declared.includes('component') ||
    deck.isUsed('component') ||
    parts.some(({ own }) => /\bcomponent\b/i.test(own?.where ?? ''));
  if (!labelled.some(nameOf) || isOwn()) return labels;
  for (const fields of labelled) {
    const [name, typed] = [nameOf(fields), String(fields.component)];
    if (name !== undefined) labels.set(fields, name);
    else
      problems.report(
        'bad-component',
        placeOf(fields, 'component'),
        `there is no component "${typed}"`,
        suggestion(typed, names),
      );
    delete fields.component;
  }
  return labels;
}

function keptOf(claims: readonly Claim[], labels: ReadonlyMap<Fields, string>, report: Report): Set<Fields> {
  const kept = new Set<Fields>();
  const lost: Fields[] = [];
  const doubled = new Map<string, Fields[]>();
  for (const copies of copiesByRow(claims)) {
    const isLabelled = copies.some(({ fields }) => labels.has(fields));
    const asked = copies.filter(({ claim, fields }) =>
      isLabelled ? labels.get(fields) === claim.name : claim.chosen?.has(fields),
    );
    const taken = isLabelled || asked.length > 0 ? asked : copies.filter(({ claim }) => !claim.chosen);
    for (const { fields } of taken) kept.add(fields);
    const { fields = {} } = taken[0] ?? copies[0] ?? {};
    if (countIn(fields.count ?? 1) === 0) continue;
    if (taken.length === 0) lost.push(fields);
    // One file may well give each player's pieces, with other defaults for each.
    if (asked.length > 1 || taken.slice(1).some((other) => contentOf(other.fields) === contentOf(fields))) {
      const names = taken.map(({ claim }) => claim.name);
      remember(doubled, listedInQuotes(names, 'and'), () => []).push(fields);
    }
  }
  if (lost[0]) {
    const label = labels.get(lost[0]);
    const hint = label
      ? `name this file under the "cards:" of "${label}"`
      : 'widen a "where:"; or, if that is meant, add "allow: { unused-card: the reason }" to cards.yaml';
    report('unused-card', placeOf(lost[0]), `no component takes ${described(lost)}`, hint);
  }
  for (const [names, cards] of doubled) {
    const hint = 'give each component a "where:" that the cards of the others do not fit';
    report('doubled-card', placeOf(cards[0] ?? {}), `${names} each print ${described(cards)}`, hint);
  }
  return kept;
}

/** A row is known by its place, and by its turn among the cards that were made there. */
function copiesByRow(claims: readonly Claim[]): Iterable<Copy[]> {
  const rows = new Map<string, Copy[]>();
  for (const claim of claims) {
    const turns = new Map<string, number>();
    for (const fields of claim.records) {
      const place = placeOf(fields);
      const at = `${describePlace(place)} ${/^sheet ".*"/.exec(place.cell ?? '')}`;
      turns.set(at, (turns.get(at) ?? 0) + 1);
      remember(rows, `${at} ${turns.get(at)}`, () => []).push({ claim, fields });
    }
  }
  return rows.values();
}

/** With `sheet: all`, a card's category is only the name of its sheet. */
const contentOf = ({ category, ...fields }: Fields) => JSON.stringify(fields);

function described([first, ...others]: readonly Fields[]): string {
  const name = isScalar(first?.name) ? `"${first.name}"` : 'this card';
  return others.length > 0 ? `${name} and ${counted(others.length, 'more card')}` : name;
}
