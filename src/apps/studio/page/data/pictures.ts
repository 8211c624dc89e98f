// Puts pictures on cards, and a workbook in the place of its earlier version.

import { extname } from 'pathe';
import { randomId } from '../../../../engine/base/bytes.ts';
import { counted, listed } from '../../../../engine/base/messages.ts';
import { isPrintablePicture, pictureName } from '../../../../engine/base/picture-paths.ts';
import type { NewPicture, PickedPicture } from '../../../../engine/edit/add-picture.ts';
import { edit, revert } from '../outbox.ts';
import { say, sayFailure } from '../toasts.ts';
import { bare } from './arrange.ts';
import { addColumn, cellChange, isRefused, setCell } from './commands.ts';
import { change } from './saving.ts';
import { table, whyLocked } from './sheet.ts';

const ART = 'art';
const MOST_NAMED = 4;

/** The column that was aimed at, if it takes pictures, or else the table's own. -1 if there is none. */
function pictureColumn(aim = -1): number {
  const { columns } = table.value;
  if (columns[aim]?.kind === 'picture') return aim;
  const art = columns.findIndex(({ field, key }) => (field ?? key) === ART);
  return art >= 0 ? art : columns.findIndex(({ kind }) => kind === 'picture');
}

/** All that it does with one `step` is undone at once. */
export async function putPicture(picture: PickedPicture, index: number, aim?: number, step = randomId()) {
  if (typeof picture === 'string') return setCell(index, pictureColumn(aim), picture);
  if (!isPrintablePicture(picture.name))
    return sayFailure({
      message: `${picture.name} is not a picture that can be printed`,
      hint: 'save it as PNG, JPEG, WebP or SVG',
    });
  if (isRefused(whyLocked(index, pictureColumn(aim)))) return;
  if (pictureColumn(aim) < 0) addColumn(ART, undefined, step);
  const cells = [cellChange(index, pictureColumn(aim), picture.name)];
  return change({ kind: 'set-cells', cells, picture, step });
}

/** A game that is kept in the browser has only a copy of its workbook, which cannot follow the saves of the original. */
export async function loadWorkbook([newer]: readonly NewPicture[]): Promise<void> {
  const path = table.value.file;
  if (!newer || !(await edit('files.replace', { path, bytes: newer.bytes }))) return;
  say({ text: `Replaced ${path} with ${newer.name}.`, action: { label: 'Undo', run: () => revert('undo') } });
}

/** One picture goes to the row that it was dropped on. Otherwise each goes to the card that it is named after. */
export async function dropPictures(pictures: readonly NewPicture[], index?: number, aim?: number): Promise<void> {
  const [{ rows, columns, labelColumn, readOnly, format, file }, [only, second]] = [table.value, pictures];
  if (format === 'workbook' && only?.name.endsWith(extname(file))) return loadWorkbook(pictures);
  if (isRefused(readOnly)) return;
  if (only && !second && index !== undefined) return void putPicture(only, index, aim);
  const [name, art] = [columns.findIndex(({ field }) => field === 'name'), pictureColumn(aim)];
  // A cell may already name the file, or an icon, which must not count before a card's own name.
  const namesOf = [
    rows.map(({ cards, cells }) => [...cards, cells[labelColumn] ?? '', cells[name] ?? ''].map(bare)),
    rows.map(({ cells }) => [bare(pictureName(cells[art] ?? ''))]),
  ];
  const [step, taken, left] = [randomId(), new Set<number>(), [] as string[]];
  const saves = pictures.flatMap((picture) => {
    const stem = pictureName(picture.name);
    const tries = [stem, stem.replace(/^\d+|\d+$/g, '')].map(bare).filter(Boolean);
    const row = tries
      .flatMap((wanted) => namesOf.map((all) => all.findIndex((names, at) => !taken.has(at) && names.includes(wanted))))
      .find((found) => found >= 0);
    if (row === undefined) left.push(picture.name);
    else taken.add(row);
    return row === undefined ? [] : putPicture(picture, row, aim, step);
  });
  const done = (await Promise.all(saves)).filter(Boolean).length;
  const named = left.length > MOST_NAMED ? [...left.slice(0, MOST_NAMED), `${left.length - MOST_NAMED} more`] : left;
  say({
    text: done > 0 ? `Gave ${counted(done, 'card its picture', 'cards their pictures')}.` : 'No picture was added.',
    hint: left[0] && `No card is named like ${listed(named)}. Drop such a picture on its card, by itself.`,
    isError: left.length > 0,
  });
}
