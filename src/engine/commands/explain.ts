import { ignoreProblems } from '../base/problems.ts';
import { type FaceSlot, facePlanOf } from '../model/face-plan.ts';
import { BUILT_IN_FIELDS, type ColumnReading, type DeckFile, filesOf } from '../model/game.ts';
import { builtInComponents, type Source } from '../template/project.ts';
import { Templates } from '../template/templates.ts';

export const PLACES: Readonly<Record<FaceSlot, string>> = {
  title: 'the title',
  subtitle: 'below the title',
  cost: 'beside the title',
  colour: 'the colour of the card',
  kind: 'the line of its kind',
  art: 'the art',
  text: 'the text',
  paragraph: 'a paragraph',
  flavor: 'in italics',
  index: 'large, in the middle',
  badge: 'a badge',
  detail: 'a line of the table',
  back: 'on the back',
  setting: 'not printed',
  translation: 'not printed',
  bookkeeping: 'not printed: bookkeeping',
};

/** Says why a column fills its field, and where that prints: null where the deck's own templates decide that. */
export function explainerOf({ game, files }: Source) {
  const builtIn = builtInComponents({ game, templates: new Templates(files, game.settings, ignoreProblems) }, 'face');
  return (file: DeckFile, { field, why }: ColumnReading) => {
    const plans = builtIn.filter((each) => filesOf(game, each).includes(file)).map((each) => facePlanOf(game, each));
    const slot = plans.find((plan) => plan.has(field))?.get(field)?.slot;
    return {
      field,
      why: why || (BUILT_IN_FIELDS.includes(field) ? 'that is its heading' : "it is a field of the game's own"),
      prints: plans.length > 0 ? (slot ? PLACES[slot] : 'not printed: empty') : null,
    };
  };
}

/** How each column of each file was read. */
export function explanationOf(source: Source) {
  const explain = explainerOf(source);
  return (source.game.files ?? []).flatMap((file) =>
    (file.columns ?? []).map((column) => ({
      file: file.path,
      sheet: file.sheet ?? null,
      column: column.heading || column.label,
      ...explain(file, column),
    })),
  );
}
