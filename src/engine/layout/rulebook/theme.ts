import { type Colour, mix, parseColour, rgb, WHITE } from '../../base/colour.ts';
import type { Box, Mm, Size } from '../../base/geometry.ts';
import { fromPoints, parseLength } from '../../base/length.ts';
import { unknownFont } from '../../base/messages.ts';
import { placeOf } from '../../base/values.ts';
import type { Edition } from '../../template/edition.ts';

/** The rulebook's look, from the deck's `rulebook` settings and the size of the page. */
export interface Theme {
  readonly fonts: readonly string[];
  readonly headingFonts: readonly string[];
  readonly size: Mm;
  readonly colour: Colour;
  readonly tint: Colour;
  /** Where on a page the text goes. */
  readonly area: Box;
  /** The left edges of the columns within the area, in reading order. */
  readonly columns: readonly Mm[];
  readonly columnWidth: Mm;
  readonly rightToLeft: boolean;
}

const MARGINS = { side: 16, top: 24, foot: 22 };
const GUTTER = 7;
const NARROWEST_COLUMN = 50;
/** A page narrower than this, such as A5, gets smaller type. */
const SMALL_PAGE = 170;

export function themeOf({ game, resources, problems }: Edition, page: Size): Theme {
  const settings = game.settings.rulebook ?? {};
  const { fonts, typesetter } = resources;
  const familyOf = (key: 'font' | 'heading-font') => {
    const family = settings[key];
    if (family === undefined || fonts.has(family)) return family;
    problems.report('unknown-font', placeOf(settings, key), ...unknownFont(family, fonts.families()));
    return undefined;
  };
  const body = [familyOf('font') ?? []].flat();
  const shrink = Math.min(1, page.width / 140, page.height / 200);
  const [side, top, foot] = [MARGINS.side * shrink, MARGINS.top * shrink, MARGINS.foot * shrink];
  const area = { x: side, y: top, width: page.width - 2 * side, height: page.height - top - foot };
  const count = Math.max(
    1,
    Math.min(settings.columns ?? 2, Math.floor((area.width + GUTTER) / (NARROWEST_COLUMN + GUTTER))),
  );
  const columnWidth = (area.width - GUTTER * (count - 1)) / count;
  const columns = Array.from({ length: count }, (_, index) => index * (columnWidth + GUTTER));
  const colour = parseColour(settings.colour ?? '') ?? rgb(52, 73, 107);
  const typed = settings['font-size'];
  const size = typeof typed === 'number' ? fromPoints(typed) : (parseLength(typed ?? '') ?? fromPoints(11));
  return {
    fonts: body,
    headingFonts: [familyOf('heading-font') ?? [], body].flat(),
    size: page.width < SMALL_PAGE ? size * 0.85 : size,
    colour,
    tint: parseColour(settings.tint ?? '') ?? mix(colour, WHITE, 0.9),
    area,
    columns: typesetter.rightToLeft ? columns.toReversed() : columns,
    columnWidth,
    rightToLeft: typesetter.rightToLeft,
  };
}
