import { basesOf } from '../../model/game.ts';
import type { Wording } from './check.ts';

/** What the style says for every language and then for this one, with a base game's style first. */
export function stylesOf({ edition: { game } }: Wording) {
  const language = `${game.language}-`.toLowerCase();
  return [...basesOf(game).reverse(), game].flatMap(({ settings: { style } }) => {
    // What is said of `pt` holds for `pt-BR`, unless that says otherwise.
    const own = Object.entries(style?.languages ?? {})
      .filter(([tag]) => language.startsWith(`${tag}-`.toLowerCase()))
      .sort(([one], [other]) => one.length - other.length);
    return [style, ...own.map(([, rules]) => rules)].flatMap((rules) => rules ?? []);
  });
}
