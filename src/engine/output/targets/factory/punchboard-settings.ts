// Which pieces go on punchboards, and whether a die can cut them.

import { describeSize, type Mm, parseLength, pathBounds, rounded } from '../../../base/geometry.ts';
import { suggestion } from '../../../base/messages.ts';
import { Fault, UsageError } from '../../../base/problems.ts';
import { placeOf } from '../../../base/values.ts';
import { fitsPunchboard, type Punchboard } from '../../../layout/sheets/punchboards.ts';
import type { Component, DrawnShape, Game } from '../../../model/game.ts';
import { kindOf } from '../../../model/piece-kind.ts';
import { namedSize, PAPER_SIZES, rangeHint } from '../../../model/sizes.ts';
import type { Edition } from '../../../template/edition.ts';
import { placeOfComponent } from '../shared/choose-product.ts';
import type { ExportChoices } from '../shared/target.ts';

/** The figures that factories publish. */
const USUAL = { gap: 6, margin: 6, bleed: 3 };
const SMALLEST_TOKEN: Mm = 8;
const NARROWEST_PART: Mm = 3;
/** In square millimetres. Less than this is the tip of a corner. */
const LEAST_PART = 2;

export interface PunchboardOrder extends Punchboard {
  readonly components: readonly Component[];
}

/** Undefined if neither the deck nor the command asks for punchboards. */
export function punchboardOf({ settings, components }: Game, choices: ExportChoices): PunchboardOrder | undefined {
  const own = settings.punchboard;
  const typed = choices.punchboard ?? own?.size;
  if (typed === undefined) return undefined;
  const size = namedSize(typed, PAPER_SIZES);
  if (!size)
    throw new UsageError(
      `--punchboard cannot be "${typed}"`,
      rangeHint(typed) ?? 'give the size of one sheet, such as 280x280mm',
    );
  const names = components.map(({ name }) => name);
  for (const [at, name] of own?.components?.entries() ?? [])
    if (!names.includes(name))
      throw new Fault(
        'bad-component',
        placeOf(own?.components ?? [], at),
        `there is no component "${name}"`,
        suggestion(name, names),
      );
  const punched = components.filter((each) => own?.components?.includes(each.name) ?? kindOf(each) === 'tile');
  if (punched.length === 0) {
    const [message, hint] = [
      'the game has no tokens or tiles for a punchboard',
      `name what goes on it, as in "punchboard: { size: ${typed}, components: [${names[0]}] }"`,
    ];
    throw own
      ? new Fault('bad-component', placeOf(settings, 'punchboard'), message, hint)
      : new UsageError(message, hint);
  }
  const { bleed = USUAL.bleed } = choices;
  const lengthOf = (name: 'gap' | 'margin', least: Mm) =>
    parseLength(String(own?.[name])) ?? Math.max(USUAL[name], least);
  const gap = lengthOf('gap', 2 * bleed);
  return { size, gap, margin: lengthOf('margin', bleed), bleed: Math.min(bleed, gap / 2), components: punched };
}

export async function checkPunched(
  board: Punchboard,
  component: Component,
  { game, problems }: Edition,
): Promise<void> {
  const { name, size, shape } = component;
  const place = placeOfComponent(component, game);
  if (!fitsPunchboard(board, component)) {
    const message = `"${name}" does not fit a punchboard of ${describeSize(board.size)} with a margin of ${rounded(board.margin)} mm`;
    problems.report(
      'card-too-large',
      place,
      message,
      'use a larger one, or list only the others in "punchboard: { components: […] }"',
    );
  }
  const hint = 'make it larger, or ask the factory and then waive this';
  const narrow = shape.kind === 'outline' && (await narrowPartOf(shape));
  if (rounded(Math.min(size.width, size.height)) < SMALLEST_TOKEN)
    problems.report(
      'hard-to-punch',
      place,
      `"${name}" is ${describeSize(size)}, and factories punch nothing under ${SMALLEST_TOKEN} mm`,
      hint,
    );
  else if (narrow) problems.report('hard-to-punch', place, `"${name}" has ${narrow}`, hint);
}

/** What vanishes when an outline is shrunk and grown again is a spur, and what closes the other way round is a slot. */
async function narrowPartOf({ path }: DrawnShape): Promise<string | undefined> {
  const { extentOf, filledBy, grownBy, pathOf, without, withoutHoles } = await import(
    '../../../template/outline/polygons.ts'
  );
  const area = filledBy(path);
  const reach = NARROWEST_PART / 2 - 0.02;
  const thereAndBack = (by: Mm) => grownBy(grownBy(area, by, 'sharp'), -by, 'sharp');
  const parts = {
    'a spur or neck': without(area, thereAndBack(-reach)),
    'a slot or hole': without(thereAndBack(reach), area),
  };
  for (const [what, rings] of Object.entries(parts)) {
    // Rounding leaves slivers along the whole edge.
    const ring = grownBy(rings, -0.05).find((each) => extentOf([each]) > LEAST_PART);
    const box = ring && pathBounds(pathOf([ring]));
    if (!box) continue;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return `${what} narrower than ${NARROWEST_PART} mm, about ${x} mm from its left and ${y} mm from its top`;
  }
  // A short neck grows back from both its ends.
  const isParted = withoutHoles(grownBy(area, -reach)).length > withoutHoles(area).length;
  return isParted ? `a neck narrower than ${NARROWEST_PART} mm` : undefined;
}
