import type { Place } from '../../../base/place.ts';
import { Fault } from '../../../base/problems.ts';
import { numberFrom, typedValue, type Value } from '../../../base/values.ts';
import { brokenFormula, isFormulaError } from '../../../formats/table/formula-errors.ts';
import type { CellDetail } from '../../../formats/table/table.ts';
import { groupFrom, inlineYaml, listFrom, needYaml, placedAt } from '../inline-values.ts';
import { type FieldShape, isNumeric } from '../model.ts';
import type { CellForm } from './heading.ts';

/** `{cost: 2` or `[{cost: 2`. `[Action]` and `{T}` could be prose. */
const STARTS_AS_FIELDS = /^(\[\s*)?\{\s*"?[\p{L}\p{N}_-]+"?:[\s"\d]/u;

interface Cell extends CellDetail {
  /** Trimmed, and not empty. */
  readonly text: string;
  readonly form: CellForm;
  readonly place: () => Place;
  readonly hasDecimalCommas?: boolean;
}

export const cellValue = (cell: Cell, shape: FieldShape | undefined): Value =>
  placedAt(readCell(cell, shape), cell.place);

function readCell(cell: Cell, shape: FieldShape | undefined): Value {
  const { text, form, place } = cell;
  if (isFormulaError(text)) throw new Fault('formula-error', place(), ...brokenFormula(text));
  if (form === 'yaml') return needYaml(text, place);
  if (form === 'list' || shape?.kind === 'list') return listFrom(text, shape?.of, place);
  if (shape?.kind === 'group') return groupFrom(text, place);
  if (isNumeric(shape)) return numberIn(cell);
  if (shape) return typedValue(shape.kind === 'text' ? (cell.marked ?? text) : text);
  // This is how a spreadsheet shows a tick box.
  if (text === 'TRUE' || text === 'FALSE') return text === 'TRUE';
  return (STARTS_AS_FIELDS.test(text) ? inlineYaml(text) : undefined) ?? typedValue(cell.marked ?? text);
}

function numberIn({ text, number, hasDecimalCommas, place }: Cell): Value {
  if (hasDecimalCommas && /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(text)) {
    const hint = `write ${text.replace('.', '')} if the point marks thousands, or ${text}0 if it marks decimals`;
    throw new Fault('wrong-kind', place(), `${text} could be either of two numbers`, hint);
  }
  return number !== undefined && numberFrom(text) === undefined ? number : typedValue(text);
}
