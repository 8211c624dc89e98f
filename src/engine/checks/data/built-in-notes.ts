import { listed } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Problems } from '../../base/problems.ts';
import { facePlanOf, fieldsIn } from '../../model/face-plan.ts';
import type { Game } from '../../model/game.ts';
import { MAIN_FILES } from '../../model/read/read-deck.ts';
import type { Templates } from '../../template/templates.ts';

// Says what the built-in face and back do with a deck's columns, where that could come as a surprise.

const columnsOf = ({ files = [] }: Game) => files.flatMap(({ columns = [] }) => columns);

function labelsOf(game: Game, fields: readonly string[]): string {
  const columns = columnsOf(game);
  const labelOf = (field: string) => columns.find((each) => each.field === field)?.label ?? `"${field}"`;
  return listed(fields.map(labelOf), 'and');
}

export function noteFieldsLeftOff(game: Game, { note }: Problems): void {
  const plan = facePlanOf(game);
  const isUnused = (field: string) =>
    plan.get(field)?.slot === 'setting' &&
    columnsOf(game).some((each) => each.field === field) &&
    !game.cards.some(({ fields }) => isPicturePath(fields[field]));
  // Whoever lists cards in cards.yaml knows what an id is for.
  const isOwnList = game.files?.every(({ path, columns }) => !columns?.length || MAIN_FILES.includes(path));
  const known = isOwnList ? [] : ['id', 'template', 'back'].filter(isUnused);
  const off = [...known, ...fieldsIn(plan, 'bookkeeping')];
  if (off.length > 0)
    note(
      `Left off the cards as bookkeeping: ${labelsOf(game, off)}. "scrollwork list --explain" says how to print one.`,
    );
}

/** For a deck with no backs of its own: whether the built-in one has words to show, such as answers. */
export function hasWordsForBacks(game: Game, templates: Templates, { note }: Problems): boolean {
  if (!columnsOf(game).some(({ field }) => /^back/i.test(field))) return false;
  const expressions = templates.all().flatMap(({ source }) => source.text.match(/\{\{[^{}]*/g) ?? []);
  const isShown = (field: string) => expressions.some((each) => each.includes(field));
  const fields = fieldsIn(facePlanOf(game), 'back').filter((field) => !isShown(field));
  if (fields.length > 0) note(`The backs show ${labelsOf(game, fields)}. To print the faces alone, add --backs none.`);
  return fields.length > 0;
}
