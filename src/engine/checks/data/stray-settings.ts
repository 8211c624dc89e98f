// A card may have any field, so a setting that is written on one would print as text and change nothing.

import { groupBy, unique } from '../../base/collections.ts';
import type { Complaint, Problems } from '../../base/problems.ts';
import { isFields, placeOfKey, type Value } from '../../base/values.ts';
import { type Card, type Component, columnsRead, type Game } from '../../model/game.ts';
import { asWritten, underPrint } from '../../model/misplaced.ts';
import { BACK_MODES, ORIENTATIONS } from '../../model/print-settings.ts';
import { isOutlinePath, piecePrint, SHAPES, shapeMeant } from '../../model/settings.ts';
import { CARD_SIZES, namedSize, PAPER_SIZES, pieceSize } from '../../model/sizes.ts';

const isAmong = (words: readonly string[]) => (text: string) => words.includes(text);
/** Without its unit, "bleed: 2" is likelier a value in the game. */
const isLength = (text: string) => /^[\d.,]+ ?(mm|cm|in)$/.test(text);

/** The settings that are known by their values. A column of card sizes is read as such, so only other sizes count. */
const SETTINGS: Readonly<Record<string, (text: string, game: Game) => boolean>> = {
  shape: (text) => SHAPES.includes(shapeMeant(text) ?? text) || isOutlinePath(text),
  size: (text) => /[a-z]/.test(text) && pieceSize(text) !== undefined && !namedSize(text, CARD_SIZES),
  orientation: isAmong(ORIENTATIONS),
  corner: isLength,
  backs: isAmong(BACK_MODES),
  paper: (text) => Object.hasOwn(PAPER_SIZES, text),
  bleed: isLength,
  margin: isLength,
  gap: isLength,
  with: (text, { components }) => components.some(({ name }) => name.toLowerCase() === text),
};

const textOf = (value: Value | undefined) => String(value).toLowerCase();

/** A deck that was written before there were components must still pass `--strict`, so it gets only a note. */
export function reportSlip(game: Game, card: Card, field: string, problems: Problems, ...[message, hint]: Complaint) {
  if (game.settings.components) problems.about(card)('stray-field', placeOfKey(card.fields, field), message, hint);
  else
    problems.note(`In "${card.name || card.id}", ${message}. ${hint.replace(/^./, (first) => first.toUpperCase())}.`);
}

/** `isRead` tells whether the game has a use for a field. */
export function checkStraySettings(game: Game, isRead: (field: string) => boolean, problems: Problems): void {
  const columns = columnsRead(game);
  for (const [component, cards] of groupBy(game.cards, (card) => card.component)) {
    const present = new Set(cards.flatMap(({ fields }) => Object.keys(fields)));
    for (const [name, fits] of Object.entries(SETTINGS)) {
      const field = columns.find(({ heading }) => heading.toLowerCase() === name)?.field ?? name;
      const having = present.has(field) ? cards.filter(({ fields }) => fields[field] !== undefined) : [];
      const values = unique(having.map(({ fields }) => textOf(fields[field])));
      if (!having[0] || !values.every((text) => fits(text, game)) || isRead(name)) continue;
      const message = `"${name}" is read as a field to print, not as a setting`;
      const hint =
        values.length > 1
          ? `if it is meant as one, give each ${name} a component of its own`
          : hintFor(name, having[0].fields[field], component);
      reportSlip(game, having[0], field, problems, message, hint);
    }
    const printer = present.has('print') && cards.find(({ fields }) => isPrintSettings(fields.print));
    if (printer && !isRead('print'))
      reportSlip(game, printer, 'print', problems, 'a card has no print settings', `move them ${placeFor(component)}`);
    const maker = present.has('each') && cards.find(isUnderIndented);
    const hint = 'indent its lists further than "each:" itself';
    if (maker) reportSlip(game, maker, 'each', problems, 'nothing is under "each:", so it makes no cards', hint);
  }
}

const isPrintSettings = (value: Value | undefined) =>
  isFields(value) && Object.keys(value).some((key) => key in piecePrint.shape);

const isUnderIndented = ({ fields }: Card) => 'each' in fields && fields.each === undefined && hasList(fields);

const hasList = (fields: Card['fields']) =>
  Object.values(fields).some((value) => Array.isArray(value) || /^\w+\.\.\w/.test(textOf(value)));

const placeFor = ({ isNamed, name }: Component) =>
  isNamed ? `beside the "cards:" or "where:" of "${name}"` : 'at the top level of cards.yaml';

function hintFor(name: string, value: Value | undefined, component: Component): string {
  const meant = (name === 'shape' && shapeMeant(textOf(value))) || value;
  const isOfPrint = name !== 'orientation' && name in piecePrint.shape;
  return `take it out here, and write ${isOfPrint ? underPrint(name, meant) : `"${asWritten(name, meant)}"`} ${placeFor(component)}`;
}
