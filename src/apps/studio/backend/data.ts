import { UsageError } from '../../../engine/base/problems.ts';
import type { NewPicture } from '../../../engine/edit/add-picture.ts';
import type { CellPlace, EditResult, Table, TableEdit } from '../../../engine/edit/data/model.ts';
import type { TableUpdate } from '../../../engine/edit/data/update.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import type { Problem } from '../../live/protocol.ts';
import type { Edited } from '../protocol.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';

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
    tables: async (_studio: Studio, _question: TablesQuestion): Promise<TablesAnswer> => ({ tables: [], problems: [] }),
  },
  edits: {
    async edit(_studio: Studio, _edit: DataEdit, _draft: Draft): Promise<Edited & EditResult> {
      throw new UsageError('cards cannot be changed here yet', 'change them under Files');
    },
  },
} satisfies Area;
