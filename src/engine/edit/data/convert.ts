// Turns a file of cards that cannot be edited, or cannot hold every letter, into one that can.

import { basename, dirname, join } from 'pathe';
import { decodeExactly } from '../../base/bytes.ts';
import { groupBy, remember, unique } from '../../base/collections.ts';
import { counted, listed } from '../../base/messages.ts';
import { describePlace, Problems, UsageError } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { isFields, type Key, numberFrom, type Value, valueAt } from '../../base/values.ts';
import { readSource } from '../../commands/open/source.ts';
import { cellKey, filledCells } from '../../formats/table.ts';
import { csvOf } from '../../formats/write-table.ts';
import type { YamlEditor } from '../../formats/yaml/edit.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import type { Card } from '../../model/game.ts';
import { markupOf } from '../../model/read/cell-syntax.ts';
import { isNumeric } from '../../model/read/deck-facts.ts';
import type { Origin } from '../../model/read/origin.ts';
import type { Draft } from '../draft.ts';
import { editSettings, freeName } from '../settings.ts';
import { shapeAt } from './editors.ts';
import { findAt, valueUnder } from './list-items.ts';
import type { OpenTable, TableSource } from './tables.ts';

export function saveAsUtf8(draft: Draft, { table, stored }: OpenTable) {
  const { file } = table;
  draft.text(file, stored.origins[0]?.hints);
  // Without the mark, Excel would open a CSV file in the old encoding again.
  draft.write(
    file,
    (table.format === 'csv' ? '\ufeff' : '') + decodeExactly(draft.bytes(file), draft.encodingOf(file)),
  );
  return { label: `Save ${basename(file)} as UTF-8` };
}

/** Copies every sheet of the workbook that the game reads. */
export async function copyAsCsv(
  draft: Draft,
  project: TableSource,
  tables: readonly OpenTable[],
  { table: { file } }: OpenTable,
) {
  const sheets = groupBy(
    tables.filter(({ table }) => table.file === file),
    ({ stored }) => stored.sheet ?? '',
  );
  const copies = new Map<Origin, string>();
  for (const [sheet, own] of sheets) {
    const stem = join(
      dirname(file),
      basename(file).replace(/\.\w+$/, '') + (sheets.size > 1 ? `-${slug(sheet, 'sheet')}` : ''),
    );
    const path = freeName(draft, stem, '.csv');
    draft.write(path, await csvOf(cellsOf(own, project), ','));
    for (const origin of own.flatMap(({ stored }) => stored.origins)) copies.set(origin, path);
  }
  const main = editSettings(draft, project, (yaml) => readCopies(yaml, copies));
  if (tables.every(({ table }) => table.file === file || table.format !== 'workbook'))
    editSettings(draft, main, (yaml) => {
      for (const name of Object.keys(project.game.settings.components ?? {}))
        yaml.remove(['components', name, 'sheet']);
      yaml.remove(['sheet']);
    });
  // This also tells a studio that was opened on the workbook that these settings have taken over.
  if ([...copies.keys()].some(({ from }) => !from))
    draft.setText(main, `${draft.text(main).trimEnd()}\n# The cards were copied from ${file}.\n`);

  const problems = new Problems();
  const location = { deck: join(draft.folder, main), root: project.files.root };
  const { game } = (await readSource(draft.host, location, problems)) ?? {};
  if (!game)
    throw new UsageError(
      `the copy cannot be read: ${problems.errors()[0]?.message}`,
      'save the sheet as CSV in its own program',
    );
  const same = new Set(game.cards.map(contentOf));
  const differing = project.game.cards.filter((card) => !same.has(contentOf(card)));
  const [now, before] = [game.cards.length, project.game.cards.length];
  const doubt = differing[0]
    ? ` ${counted(differing.length, 'card reads', 'cards read')} differently from it, such as "${differing[0].name || differing[0].id}".`
    : now === before
      ? ''
      : ` It gives ${counted(now, 'card')}, where there were ${before}.`;
  const note = `The game now reads ${listed(unique(copies.values()), 'and')}, and no longer follows ${basename(file)}.${doubt}`;
  return {
    label: `Copy ${basename(file)} as CSV`,
    note,
    main: main === project.game.files?.[0]?.path ? undefined : main,
  };
}

const contentOf = ({ fields }: Card) =>
  JSON.stringify(
    Object.entries(fields)
      .filter(([, value]) => value !== undefined)
      .sort(),
  );

/** One sheet's cells, with what the workbook knows of them spelt out. */
function cellsOf(tables: readonly OpenTable[], { rules }: TableSource): string[][] {
  let lines: string[][] | undefined;
  for (const { table, stored } of tables) {
    const { table: sheet, headerRow = 0 } = stored.origins[0]?.layout ?? {};
    lines ??= sheet?.rows.map((cells) => Array.from(cells, (cell = '') => cell));
    for (const [row, { type }] of table.rows.entries()) {
      const cells = lines?.[headerRow + 1 + row] ?? [];
      for (const [column, text] of cells.entries()) {
        const detail = sheet?.details?.get(cellKey(headerRow + 1 + row, column));
        const shape = detail && shapeAt(rules, type, stored.columns[column]?.fills ?? []);
        // A merged cell that heads the cards below it is no card.
        if (detail?.isWide && filledCells(cells) === 1) cells[column] = '';
        else if (isNumeric(shape))
          cells[column] = numberFrom(text) === undefined ? String(detail?.number ?? text) : text;
        else if (!shape || shape.kind === 'text') cells[column] = markupOf(detail) ?? text;
      }
    }
  }
  const width = (lines ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  return (lines ?? []).map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? ''));
}

/** Names the copies wherever the settings name the workbook. */
function readCopies(yaml: YamlEditor, copies: ReadonlyMap<Origin, string>): void {
  const data = readYaml(yaml.source, () => undefined);
  const entries = new Map<string, { path: Key[]; files: Map<string, Origin> }>();
  for (const [origin, file] of copies) {
    const { from } = origin;
    const found = () => ({ path: from ? findAt(yaml, from).path : ['cards'], files: new Map() });
    remember(entries, from ? describePlace(from) : '', found).files.set(file, origin);
  }
  for (const { path, files } of entries.values()) {
    const old = valueUnder(data, path);
    const { sheet, ...own } = isFields(old) ? old : { sheet: undefined };
    const items = [...files].map(([file, { defaults }]): Value => {
      // Cards from several sheets have their sheet's name as their category.
      const category = valueAt(defaults.at(-1), 'category');
      const isGiven = defaults.slice(0, -1).some((set) => valueAt(set, 'category') !== undefined);
      const pile = typeof category === 'string' && !isGiven && { defaults: { ...(defaults[0] ?? {}), category } };
      const entry = { ...own, file, ...pile };
      return Object.keys(entry).length > 1 ? entry : file;
    });
    const [first, ...more] = items;
    const index = path.at(-1);
    if (typeof index !== 'number') yaml.set(path, more.length > 0 || isFields(first) ? items : first);
    else yaml.set(path, first).insert(path.slice(0, -1), index + 1, more);
  }
}
