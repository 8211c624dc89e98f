// Hints for a setting of cards.yaml that is written in the wrong place, or in the wrong form.

import * as z from 'zod/mini';
import { closest } from '../base/messages.ts';
import { isPicturePath } from '../base/picture-paths.ts';
import { isFields, isScalar, valueAt } from '../base/values.ts';
import { BUILT_IN_FIELDS } from './game.ts';
import { BACK_MODES } from './print-settings.ts';
import { componentSchema, piecePrint, printSchema, settingsSchema } from './settings.ts';
import type { Adviser } from './settings-file.ts';
import { namedSize, PAPER_SIZES } from './sizes.ts';

const FIELDS = [...BUILT_IN_FIELDS, 'colour', 'color', 'cost', 'value', 'icon'];

/** Words that people try, each with the setting or the field that is meant. */
const SYNONYMS: Readonly<Record<string, string>> = {
  pieces: 'cards',
  tokens: 'cards',
  tiles: 'cards',
  file: 'cards',
  filter: 'where',
  name: 'title',
  diameter: 'size',
  outline: 'shape',
  base: 'extends',
  copies: 'count',
  quantity: 'count',
};

/** The setting as it could be typed inside braces. */
export const asWritten = (name: string, value: unknown) =>
  `${name}: ${isScalar(value) && /^[\p{L}\p{N}][\p{L}\p{N} ./_-]{0,39}$/u.test(String(value)) ? value : '…'}`;

export const underPrint = (name: string, value: unknown) => `"print: { ${asWritten(name, value)} }"`;

const schemaOf = ({ shape }: { shape: object }, name: string) => valueAt(shape, name) as z.ZodMiniType | undefined;

function unknownSetting(path: readonly PropertyKey[], value: unknown): string | undefined {
  const typed = String(path.at(-1)).toLowerCase();
  const component = path[0] === 'components' && path.length > 2 ? String(path[1]) : undefined;
  const [group] = path.slice(component === undefined ? 0 : 2, -1);
  if (group !== undefined && group !== 'print') return undefined;
  const [outer, print] = component === undefined ? [settingsSchema, printSchema] : [componentSchema, piecePrint];
  const here = Object.keys((group ? print : outer).shape);
  const name = typed === 'backs' && isPicturePath(value) ? 'back' : String(valueAt(SYNONYMS, typed) ?? typed);
  // "tile: true" is in the wrong place, but "tile: Coins" is a misspelt title.
  const isValid = [outer, print].some((owner) => z.safeParse(schemaOf(owner, typed) ?? z.never(), value).success);
  if (here.includes(typed) || (closest(typed, here) && !isValid && !isPicturePath(value))) return undefined;
  const line = asWritten(name, value);
  if (typed === 'each') return 'it belongs to an item under "cards:", as in "- each: { n: 1..6 }"';
  if (component === undefined && isFields(value) && ['cards', 'where'].some((key) => key in value))
    return 'if it is a component, indent it under "components:"';
  if (here.includes(name)) return `did you mean "${name}"?`;
  if (typed === 'radius') return 'give a circle\'s diameter as "size:", or the radius of corners as "corner:"';
  if (typed === 'width' || typed === 'height') return `give both as in "${group ? 'paper' : 'size'}: 59x86mm"`;
  if (group && name === 'size' && namedSize(String(value), PAPER_SIZES)) return `write "${asWritten('paper', value)}"`;
  if (name in print.shape) return `it belongs under "print:", as in ${underPrint(name, value)}`;
  if (name in outer.shape) return 'take it out of "print:", and start it in the same column as that';
  if (FIELDS.includes(name)) return `it is a field: write it on a card, or give it to all with "defaults: { ${line} }"`;
  if (name in piecePrint.shape) return `it belongs under a component, as in ${underPrint(name, value)}`;
  if (name in componentSchema.shape) return 'it belongs under the name of a component, in "components:"';
  if (name in printSchema.shape) return 'it holds for the whole game, so it belongs under the top-level "print:"';
  if (name in settingsSchema.shape) return 'it holds for the whole game, so start it at the left edge';
  return undefined;
}

function wrongForm(path: readonly PropertyKey[], value: unknown): string | undefined {
  const name = String(path.at(-1));
  const isInComponents = path[0] === 'components';
  if (isInComponents && path.length === 1) return 'write each as its name and a colon, such as "coins:", with no dash';
  if (isInComponents && path.length === 2) {
    if (name in componentSchema.shape) return "indent it further than its component's name";
    if (value === undefined) return 'indent its "cards:" and its other settings further than its name';
    return `write ${isScalar(value) ? `"${asWritten('cards', value)}"` : '"cards:" and the list'} indented below its name`;
  }
  if (value === undefined) return undefined;
  if (name === 'print' && BACK_MODES.some((mode) => mode === value)) return `write ${underPrint('backs', value)}`;
  if (name === 'shape') return 'the pieces of a component have one shape, so give each shape a component of its own';
  if (name === 'size' || name === 'paper') return `write width and height as in "${name}: 59x86mm"`;
  if (name === 'with') return 'name one component; to share a sheet among more, give each of the others this "with:"';
  if (name === 'extends') return 'name one base game, which may extend another in its turn';
  if (name === 'where') return 'write one expression, as in where: type == "event" && cost > 2';
  return undefined;
}

export const adviseOnSettings: Adviser = (path, value, isUnknown) =>
  (isUnknown ? unknownSetting : wrongForm)(path, value);
