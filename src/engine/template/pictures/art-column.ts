import { remember } from '../../base/cache.ts';
import { counted } from '../../base/english.ts';
import { isPicturePath, isWebAddress } from '../../base/picture-paths.ts';
import type { Place } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import { type Fields, isScalar, placeOf, valueAt } from '../../base/values.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { ADDRESS_HINT } from '../../scene/pictures/library.ts';
import type { Icon } from '../icons.ts';
import type { Resources } from '../resources.ts';
import { notePlaceholder } from './stand-ins.ts';

/** The values of the cards' `art`. While a game is being made they are often notes, so none of them stops a build. */
interface ArtColumn {
  readonly names: ReadonlySet<string>;
  /** The cards whose art is on the web. */
  readonly online: readonly Fields[];
  /** Whether its bare names are those of files. Then `knight` is knight.png, although an icon has that name too. */
  readonly namesFiles: boolean;
}

const columns = new WeakMap<TextContext, ArtColumn>();

const columnOf = ({ text, icons }: Resources): ArtColumn =>
  remember(columns, text, () => {
    const cards = (Object.values(valueAt(text.globals, 'cards') ?? {}) as Fields[]).filter(({ art }) => isScalar(art));
    const nameOf = ({ art }: Fields) => String(art).trim();
    const names = new Set(cards.map(nameOf));
    const isFileName = (name: string) => !isPicturePath(name) && !icons.has(name) && icons.namesPicture(name);
    return {
      names,
      online: cards.filter((card) => isWebAddress(nameOf(card))),
      namesFiles: [...names].some(isFileName),
    };
  });

export const isArt = (name: string, resources: Resources): boolean => columnOf(resources).names.has(name);

/** What a value of `art` prints as: an icon, a picture, a sign, or else a placeholder with a warning. */
export function artNamed(name: string, place: () => Place, report: Report, resources: Resources): Icon | undefined {
  const { icons } = resources;
  const { online, namesFiles } = columnOf(resources);
  const [first] = online;
  if (first && isWebAddress(name)) {
    // All are told of at one place, which makes them one diagnostic.
    const others = online.length > 1 ? `, here and on ${counted(online.length - 1, 'more card')}` : '';
    const message = `the art is a web address${others}, and nothing is fetched from the web, so a placeholder prints`;
    report('missing-picture', placeOf(first, 'art'), message, ADDRESS_HINT);
    return notePlaceholder('');
  }
  if (namesFiles && icons.namesPicture(name)) return icons.picture(name, place, report);
  // A spreadsheet puts a capital at the start of a cell.
  const lowered = name.toLowerCase().replace(/[\s_]+/g, '-');
  const meant = !icons.has(name) && icons.has(lowered) ? lowered : name;
  let isUnknown = false;
  const found = icons.need(meant, place, (code, at, message, hint) => {
    isUnknown = code === 'unknown-icon';
    if (!isUnknown) return report(code, at, message, hint);
    const said = name.length > 40 ? `${name.slice(0, 39)}…` : name;
    report('missing-picture', at, `"${said}" is no picture or icon, so it prints as a note in a placeholder`, hint);
  });
  return isUnknown ? notePlaceholder(name) : found;
}
