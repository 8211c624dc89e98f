import { RecentMap, remember } from '../../../engine/base/collections.ts';
import { Problems } from '../../../engine/base/problems.ts';
import { openProject } from '../../../engine/commands/open/project.ts';
import { addPicture, type NewPicture } from '../../../engine/edit/add-picture.ts';
import { editTable } from '../../../engine/edit/data/edit-table.ts';
import type { CellPlace, EditResult, Table, TableEdit } from '../../../engine/edit/data/model.ts';
import { cellsOfProblems } from '../../../engine/edit/data/problems.ts';
import { type OpenTable, type TableSource, tablesOf } from '../../../engine/edit/data/tables.ts';
import { type TableUpdate, updateFrom } from '../../../engine/edit/data/update.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import type { Origin } from '../../../engine/model/read/origin.ts';
import { NO_CACHE } from '../../../engine/model/read/project-cache.ts';
import type { Problem } from '../../live/protocol.ts';
import type { Edited } from '../protocol.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';

const REMEMBERED_VERSIONS = 8;
const BETWEEN_KEYS_MS = 25;
const BROKEN = 'A file of the game cannot be read. Mend it under Files, or undo the last change.';

interface TablesQuestion {
  /** The id of the table wanted. Without such a table it is the one that holds `card`, or else the first. */
  readonly table?: string;
  readonly card?: string;
  /** The version of the table that the page has. */
  readonly known?: string;
  /** Whose problems to give. The default is the deck's own language. */
  readonly lang?: string;
}

interface TablesAnswer {
  /** For the tabs. */
  readonly tables: readonly (Pick<Table, 'id' | 'title' | 'file' | 'components'> & { readonly rowCount: number })[];
  /** The id of the table that was chosen. */
  readonly id?: string;
  /** `updated(known, update)` gives that table. It is left out if the table is the known one. */
  readonly update?: TableUpdate;
  /** The problems that show in any of the tables. Ask again when the deck's problems change. */
  readonly problems: readonly { readonly problem: Problem; readonly places: readonly CellPlace[] }[];
}

type DataEdit = TableEdit & {
  readonly force?: boolean;
  /** For `set-cells`: a file to copy into the deck. Its path is then the text of each cell. */
  readonly picture?: NewPicture;
};

export const data = {
  questions: {
    async tables(studio: Studio, { table: wanted, card, known, lang }: TablesQuestion): Promise<TablesAnswer> {
      const { deck } = studio;
      const { project, tables } = await openTables(studio);
      const all = tables.map(({ table }) => table);
      const chosen =
        all.find(({ id }) => id === wanted) ??
        all.find(({ rows }) => card && rows.some(({ cards }) => cards.includes(card))) ??
        all[0];
      const { sent } = memoryOf(studio);
      const earlier = sent.get(known ?? '');
      if (chosen) sent.set(chosen.version, chosen);
      const language = lang && deck.languages.includes(lang) ? lang : project.game.language;
      const problems = deck.problemsOf(await deck.stateOf(language));
      return {
        tables: all.map(({ id, title, file, components, rows }) => ({
          id,
          title,
          file,
          components,
          rowCount: rows.length,
        })),
        id: chosen?.id,
        update: chosen && chosen.version !== known ? updateFrom(earlier, chosen) : undefined,
        problems: cellsOfProblems(tables, problems).flatMap((places, at) =>
          problems[at] && places.length > 0 ? { problem: problems[at], places } : [],
        ),
      };
    },
  },
  edits: {
    async edit(studio: Studio, edit: DataEdit, draft: Draft): Promise<Edited & EditResult> {
      const { project, tables } = await openTables(studio);
      if (edit.kind !== 'set-cells') return editTable(draft, project, tables, edit);
      // Between two keys there is time to get the tables ready for the second.
      studio.deck.traffic
        .quietFor(BETWEEN_KEYS_MS)
        .then(() => openTables(studio))
        .catch(() => undefined);
      const text = edit.picture && (await addPicture(draft, edit.picture));
      const cells = text === undefined ? edit.cells : edit.cells.map((cell) => ({ ...cell, text }));
      const outcome = await editTable(draft, project, tables, { ...edit, cells });
      const [first, ...more] = new Set(cells.map(({ row, column }) => `${row.index} ${column}`));
      return { ...outcome, run: more.length > 0 || edit.picture ? undefined : `cell ${first} ${edit.table}` };
    },
  },
} satisfies Area;

interface Opened {
  readonly project: TableSource;
  readonly tables: readonly OpenTable[];
}

interface Memory {
  readonly sent: RecentMap<string, Table>;
  /** With the snapshot, or the blockers, of the reading that it is for. */
  last?: Opened & { readonly basis: unknown };
}

const memories = new WeakMap<Studio, Memory>();
const memoryOf = (studio: Studio) =>
  remember(memories, studio, (): Memory => ({ sent: new RecentMap(REMEMBERED_VERSIONS) }));

export async function openTables(studio: Studio): Promise<Opened> {
  const { snapshot, blockers } = studio.deck;
  const memory = memoryOf(studio);
  const basis = blockers.length > 0 ? blockers : snapshot;
  if (memory.last && memory.last.basis === basis) return memory.last;
  const { tables: earlier = [] } = memory.last ?? {};
  const project = blockers.length > 0 ? await readInPart(studio) : studio.project();
  const tables = tablesOf(project, earlier);
  const gone =
    blockers.length > 0 ? earlier.filter((old) => !tables.some(({ table }) => table.id === old.table.id)) : [];
  if (tables.length + gone.length === 0) studio.project();
  const frozen = gone.map(({ table, stored }) => ({
    stored: { ...stored, locate: () => [] },
    table: table.readOnly === BROKEN ? table : { ...table, readOnly: BROKEN, offers: [], version: `${table.version}!` },
  }));
  memory.last = { basis, project, tables: [...tables, ...frozen] };
  return memory.last;
}

/** A cell may be what keeps the deck from being read, and must then be there to mend. */
async function readInPart(studio: Studio): Promise<TableSource> {
  const origins: Origin[] = [];
  const project = await openProject(studio.host, studio.location(), new Problems(), { ...NO_CACHE, origins });
  if (project) return project;
  const last = studio.deck.snapshot?.project ?? studio.project();
  return { ...last, game: { ...last.game, origins, cards: [] } };
}
