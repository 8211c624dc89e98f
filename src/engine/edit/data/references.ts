// What else in a game knows a card by its id, or a column by its heading.

import { listed } from '../../base/messages.ts';
import { attempt, ignoreProblems } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { asList, type Key, valueAt } from '../../base/values.ts';
import { APPROVALS_FILE, readApprovals } from '../../model/approvals.ts';
import { asPattern } from '../../model/card-text/parse.ts';
import { BUILT_IN_FIELDS } from '../../model/game.ts';
import { isInherited } from '../../model/inherit.ts';
import { placeholderFinder } from '../../model/read/assign-fields.ts';
import { formatHeading, parseHeading } from '../../model/read/cell-syntax.ts';
import { deckFactsOf } from '../../model/read/deck-facts.ts';
import { isUsualName, loosely } from '../../model/read/vocabulary.ts';
import { cardRules } from '../../model/rules/rules.ts';
import type { Draft } from '../draft.ts';
import { editSettings, setSetting } from '../settings.ts';
import { shapeAt } from './editors.ts';
import type { Table } from './model.ts';
import type { StoredColumn, Texts } from './stored.ts';
import type { OpenTable, TableSource } from './tables.ts';

/** Says what a card leaves behind when a changed cell gives it another id. */
export function noteOnLostIds(
  { files, game, rules }: TableSource,
  tables: readonly OpenTable[],
  { columns, rows }: Table,
  changed: ReadonlyMap<number, Texts>,
): string | undefined {
  const [idColumn = -1, nameColumn = -1] = ['id', 'name'].map((name) =>
    columns.findIndex(({ field }) => field === name),
  );
  const lost = [...changed].flatMap(([row, texts]) => {
    const { cells = [], cards = [] } = rows[row] ?? {};
    const [id, name] = [texts.get(idColumn), texts.get(nameColumn)];
    const isRenamed = !cells[idColumn] && name !== undefined && slug(name) !== slug(cells[nameColumn] ?? '');
    return id !== undefined || isRenamed ? cards.filter((own) => own !== id?.trim()) : [];
  });
  if (lost.length === 0) return undefined;
  const ids = `(${lost.map(asPattern).join('|')})`;
  const isIn = (paths: readonly string[], pattern: RegExp) =>
    paths.some((path) => files.has(path) && attempt(ignoreProblems, () => pattern.test(files.text(path).text)));
  const listIn = (folder: string, ending: string) =>
    (attempt(ignoreProblems, () => files.listOwn(folder)) ?? []).flatMap((name) =>
      name.endsWith(ending) ? `${folder}/${name}` : [],
    );
  const mention = new RegExp(String.raw`\bcards\W{1,2}${ids}(?![\p{L}\p{N}_-])`, 'u');
  const refersToCards = ({ fills }: StoredColumn) =>
    fills[0] === 'back' ||
    [undefined, ...(rules?.types.keys() ?? [])].some((type) => {
      const shape = shapeAt(rules, type, fills);
      return (shape?.of ?? shape)?.refers === 'cards';
    });
  const isMentioned =
    isIn(
      [
        game.settings.rulebook?.file ?? 'rulebook.md',
        game.settings.rules ?? 'rules.yaml',
        ...listIn('templates', '.hbs'),
      ],
      mention,
    ) ||
    tables.some(({ table, stored }) => {
      const referring = stored.columns.map(refersToCards);
      return table.rows.some(({ cells }) =>
        cells.some((cell, at) =>
          referring[at]
            ? cell.split(/\s*,\s*/).some((id) => lost.includes(id))
            : cell.includes('cards') && mention.test(cell),
        ),
      );
    });
  const signed = files.has(APPROVALS_FILE) ? Object.values(readApprovals({ files, game }, ignoreProblems) ?? {}) : [];
  const losses = [
    isIn(listIn('locales', '.po'), new RegExp(String.raw`^msgctxt "card\.${ids}\.`, 'mu')) && 'its translations',
    signed.some(({ cards }) => lost.some((id) => valueAt(cards, id))) && 'its sign-off',
    isMentioned && 'the texts that mention it',
  ].flatMap((each) => each || []);
  if (losses.length === 0) return undefined;
  const isByName = [...changed.values()].every((texts) => !texts.has(idColumn));
  const way = idColumn < 0 ? 'undo this, and first add a column "id"' : isByName ? 'type it as the id' : 'undo this';
  return `This card was known as "${lost[0]}" to ${listed(losses, 'and')}, and now has another id. To keep the old one, ${way}.`;
}

/**
 * Keeps `columns:` in step with a column that was renamed, or removed if it has no `heading`. A renamed column that the
 * game uses goes on filling its field, unless its new heading has a meaning of its own.
 */
export function afterColumnChange(
  draft: Draft,
  project: TableSource,
  tables: readonly OpenTable[],
  open: OpenTable,
  column: number,
  heading: string | undefined,
): { note?: string; main?: string } {
  const { files, game, rules } = project;
  const { settings } = game;
  const { heading: old = '', fills = [], holds } = open.stored.columns[column] ?? {};
  const isSheet = open.table.format === 'csv';
  const facts = deckFactsOf(files, rules, settings);
  const isInText = placeholderFinder(() => tables.flatMap(({ table }) => table.rows.flatMap(({ cells }) => cells)));
  const inSettings = JSON.stringify(settings, (key, value) =>
    ['cards', 'columns', 'title'].includes(key) ? undefined : value,
  );
  const isUsed = (name: string) =>
    facts.declared.includes(name) ||
    facts.isRead(name) ||
    isInText(name) ||
    inSettings.split(/[^\p{L}\p{N}_-]+/u).includes(name);
  const field = String(fills[0] ?? '');
  const isNeeded = field !== '' && (isUsed(field) || (heading !== undefined && BUILT_IN_FIELDS.includes(field)));
  const named = heading === undefined ? '' : isSheet ? parseHeading(heading).path.join('.') : heading;
  const isSame = named === fills.join('.') || (isSheet && loosely(named) === loosely(field) && isUsualName(field));
  const isElsewhere = (typed: string) =>
    tables.some(
      (each) => each !== open && each.table.columns.some((other) => loosely(other.heading) === loosely(typed)),
    );
  const hasMeaning = isSame || isUsualName(named) || isUsed(named);
  const keeps =
    heading !== undefined && isNeeded && !hasMeaning && !isElsewhere(heading) && (isSheet || fills.length === 1);

  let main: string | undefined;
  const stale = isElsewhere(old) ? [] : entriesFor(settings, old);
  // A column that is left out stays so.
  const carried = heading !== undefined && field === '' ? stale : [];
  for (const path of stale)
    main = carried.includes(path)
      ? editSettings(draft, project, (yaml) => yaml.rename(path, heading ?? ''))
      : setSetting(draft, project, path, undefined);
  const form = holds === 'list' ? holds : holds ? 'yaml' : 'plain';
  const target = isSheet ? formatHeading({ path: fills, form, isExact: false }) : field;
  if (keeps) main = setSetting(draft, project, ['columns', heading], target);
  const moved = main !== undefined && main !== game.files?.[0]?.path ? { main } : {};
  if (keeps) return { ...moved, note: `"${heading}" still fills "${fills.join('.')}", so the cards stay as they are.` };
  if (
    isSame ||
    !isNeeded ||
    !isUsed(field) ||
    (heading !== undefined && isUsualName(named) && !cardRules(rules) && BUILT_IN_FIELDS.includes(field))
  )
    return moved;
  return {
    ...moved,
    note: `The game's layouts, rules or texts use "${fills.join('.')}", which these cards no longer have.`,
  };
}

/** The paths of the entries for a heading in every `columns:` of the deck's own settings. */
function entriesFor(settings: TableSource['game']['settings'], heading: string): Key[][] {
  const within = (owner: unknown, path: Key[]): Key[][] => {
    const [columns, cards] = [valueAt(owner, 'columns') ?? {}, asList(valueAt(owner, 'cards'))];
    const own = Object.keys(columns).filter((key) => loosely(key) === loosely(heading) && !isInherited(columns, key));
    return [
      ...own.map((key) => [...path, 'columns', key]),
      ...cards.flatMap((item, at) => (valueAt(item, 'file') ? within(item, [...path, 'cards', at]) : [])),
    ];
  };
  const components = Object.entries(settings.components ?? {});
  return [...within(settings, []), ...components.flatMap(([name, own]) => within(own, ['components', name]))];
}
