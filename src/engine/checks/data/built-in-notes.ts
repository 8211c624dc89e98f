import { listed } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Problems } from '../../base/problems.ts';
import { facePlanOf, fieldsIn } from '../../model/face-plan.ts';
import { columnsRead, type Game } from '../../model/game.ts';
import { MAIN_FILES } from '../../model/read/read-deck.ts';
import { fieldsOnBuiltInBack, hasOwnBacks, type Project } from '../../template/project.ts';

// Says what the built-in face and back do with a deck's columns, where that could come as a surprise.

export function noteFieldsLeftOff({ game, templates }: Project, { note }: Problems): void {
  if (templates.cards.size > 0) return;
  const plan = facePlanOf(game);
  const isUnused = (field: string) =>
    plan.get(field)?.slot === 'setting' &&
    columnsRead(game).some((each) => each.field === field) &&
    !game.cards.some(({ fields }) => isPicturePath(fields[field]));
  // Someone who lists cards in cards.yaml already knows what an id is for.
  const isOwnList = game.files?.every(({ path, columns }) => !columns?.length || MAIN_FILES.includes(path));
  const settings = isOwnList ? [] : ['id', 'template', 'back'].filter(isUnused);
  const off = [...settings, ...fieldsIn(plan, 'bookkeeping')];
  if (off.length > 0)
    note(
      `Left off the cards as bookkeeping: ${labelsOf(game, off)}. "scrollwork list --explain" says how to print one.`,
    );
}

export function noteFieldsOnBacks({ game, templates, hasBacks }: Project, { note }: Problems): void {
  if (!hasBacks || hasOwnBacks(game, templates)) return;
  const labels = labelsOf(game, fieldsOnBuiltInBack(game, templates));
  note(`The backs show ${labels}. To print the faces alone, add --backs none.`);
}

function labelsOf(game: Game, fields: readonly string[]): string {
  const columns = columnsRead(game);
  const labelOf = (field: string) => columns.find((each) => each.field === field)?.label ?? `"${field}"`;
  return listed(fields.map(labelOf), 'and');
}
