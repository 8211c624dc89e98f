// How a component's columns are read, and corrections of that, which are written as `columns:`.

import { unique } from '../../base/collections.ts';
import { type Fields, isFields, type Key } from '../../base/values.ts';
import { explainerOf } from '../../commands/explain.ts';
import { flatText } from '../../model/face-plan.ts';
import { BUILT_IN_FIELDS, type Component, filesOf } from '../../model/game.ts';
import { parseHeading } from '../../model/read/cell-syntax.ts';
import { IGNORE } from '../../model/read/columns.ts';
import { splitSheet } from '../../model/read/read-file.ts';
import { loosely } from '../../model/read/vocabulary.ts';
import type { Project, Source } from '../../template/project.ts';
import type { Draft } from '../draft.ts';
import { setSetting } from '../settings.ts';
import { keysOf, valueUnder, writtenOf } from './written.ts';

export interface ColumnUse {
  readonly file: string;
  /** As `columns:` names it: its heading, or else its letter. */
  readonly key: string;
  readonly label: string;
  /** It is `ignore` for a column that is left out. */
  readonly field: string;
  /** The field that it would fill as a value of the game's own. */
  readonly own: string;
  readonly isCorrected: boolean;
  readonly why: string;
  readonly prints: string | null;
  readonly samples: readonly string[];
}

/** Headings, each with its field. An empty field takes a correction back. */
export type Corrections = Readonly<Record<string, string>>;

const SAMPLES = { count: 3, letters: 80, among: 200 };
const CHOSEN = 'you chose that';

/** The settings that may have a `columns:` for a file, the narrowest first. */
function ownersOf(written: Fields, { name }: Component, file: string): Key[][] {
  const own = keysOf(written, name);
  const reader = valueUnder(written, [...own, 'cards']) === undefined ? [] : own;
  const list = valueUnder(written, [...reader, 'cards']);
  const items = Array.isArray(list) ? list.map((_, index) => [...reader, 'cards', index]) : [[...reader, 'cards']];
  const entries = items.filter((keys) => splitSheet(String(valueUnder(written, [...keys, 'file']))).path === file);
  return [...entries, ...(reader.length > 0 ? [reader] : []), []];
}

const correctionsIn = (written: Fields, owners: readonly Key[][]) =>
  owners.flatMap((owner) => {
    const columns = valueUnder(written, [...owner, 'columns']);
    return Object.entries(isFields(columns) ? columns : {}).map(([key, field]) => ({ owner, key, field }));
  });

export function columnsOf(draft: Draft, source: Source, component: Component): ColumnUse[] {
  const { game } = source;
  const [written, explain] = [writtenOf(draft, game), explainerOf(source)];
  const cards = game.cards.filter((card) => card.component === component).slice(0, SAMPLES.among);
  const samplesOf = (field: string) =>
    unique(cards.map(({ fields }) => flatText(fields[field]).slice(0, SAMPLES.letters)).filter(Boolean));
  const uses = new Map<string, ColumnUse>();
  const read = filesOf(game, component).filter(({ columns = [] }) => columns.length > 0);
  for (const file of read) {
    const corrections = correctionsIn(written, ownersOf(written, component, file.path));
    const add = (key: string, use: Omit<ColumnUse, 'file' | 'key' | 'own'>) => {
      const own = String(parseHeading(key).path[0]);
      const isTaken = [...BUILT_IN_FIELDS, 'cost', IGNORE].includes(own) || use.label !== key;
      const place = `${file.path} ${loosely(key)}`;
      if (!uses.has(place)) uses.set(place, { ...use, file: file.path, key, own: isTaken ? `other-${own}` : own });
    };
    for (const column of file.columns ?? []) {
      const label = column.label.replace(/^"(.*)"$/s, '$1');
      const key = column.heading === '' ? label.replace(/^column /, '') : label;
      const isCorrected = corrections.some((each) => loosely(each.key) === loosely(key));
      const samples = samplesOf(column.field).slice(0, SAMPLES.count);
      add(key, { label, isCorrected, samples, ...explain(file, column), ...(isCorrected && { why: CHOSEN }) });
    }
    for (const { key } of corrections.filter(({ field }) => field === IGNORE))
      add(key, { label: key, field: IGNORE, isCorrected: true, why: CHOSEN, prints: null, samples: [] });
  }
  return [...uses.values()];
}

/** A correction is changed where it stands, and a new one goes as near to its file as there is a place. */
export function correctColumns(draft: Draft, project: Project, component: Component, file: string, all: Corrections) {
  const written = writtenOf(draft, project.game);
  const owners = ownersOf(written, component, file);
  let deck: Project | string = project;
  for (const [heading, field] of Object.entries(all)) {
    const found = correctionsIn(written, owners).find(({ key }) => loosely(key) === loosely(heading));
    const { owner = owners[0] ?? [], key = heading } = found ?? {};
    if (field || found) deck = setSetting(draft, deck, [...owner, 'columns', key], field || undefined);
  }
}
