// A game of one deck may give its shape at the top level. That is short for one component, named "cards".

import type { Report } from '../../base/problems.ts';
import { type Fields, fieldsWithSpans, isFields, placeOf, placeOfKey, spansAllAt } from '../../base/values.ts';
import { CARDS } from '../game.ts';
import { only } from '../inherit.ts';
import { CUT_SETTINGS } from '../settings.ts';

/** Moves the top-level cards, with their size and shape, into a component. */
export function asOneComponent(file: Fields): void {
  const moved: string[] = ['cards', 'size', ...CUT_SETTINGS];
  const own = only(file, (key) => moved.includes(key));
  // Without a list, the cards are the pictures in the folder.
  own.cards ??= '.';
  const place = placeOf(file, 'cards');
  const components = fieldsWithSpans(
    { [CARDS]: own },
    spansAllAt(() => place),
  );
  file.components = isFields(file.components) ? Object.assign(file.components, components) : components;
  for (const key of moved) delete file[key];
}

export function readTopLevelShape(file: Fields, report: Report): void {
  const written = CUT_SETTINGS.filter((key) => file[key] !== undefined);
  if (written.length > 0 && file.components === undefined) asOneComponent(file);
  else
    for (const key of written) {
      const hint = "indent it under a component's name; the top-level cards can move into a component too";
      report('unknown-setting', placeOfKey(file, key), `in a game with components, each has its own ${key}`, hint);
      delete file[key];
    }
}
