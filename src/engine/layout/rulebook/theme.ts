import { BLACK, type Colour, mix, parseColour, rgb, WHITE } from '../../base/colour.ts';
import type { Box, Mm, Size } from '../../base/geometry.ts';
import { fromPoints, parseLength } from '../../base/length.ts';
import { unknownFont } from '../../base/messages.ts';
import { placeOf } from '../../base/values.ts';
import type { Edition } from '../../template/edition.ts';

export interface Theme {
  readonly fonts: readonly string[];
  readonly headingFonts: readonly string[];
  readonly size: Mm;
  readonly ink: Colour;
  readonly colour: Colour;
  readonly tint: Colour;
  /** Where on a page the text goes. */
  readonly area: Box;
  readonly columns: number;
  readonly columnWidth: Mm;
  readonly gutter: Mm;
  readonly rightToLeft: boolean;
}

const MARGINS = { side: 16, top: 24, foot: 22 };
const GUTTER = 7;
const NARROWEST_COLUMN = 50;
/** A page narrower than this, such as A5, gets smaller type. */
const SMALL_PAGE = 170;

export function themeOf({ game, resources, problems }: Edition, page: Size): Theme {
  const own = game.settings.rulebook ?? {};
  const { fonts, typesetter } = resources;
  const familyOf = (key: 'font' | 'heading-font') => {
    const family = own[key];
    if (family === undefined || fonts.has(family)) return family;
    problems.report('unknown-font', placeOf(own, key), ...unknownFont(family, fonts.families()));
    return undefined;
  };
  const body = [familyOf('font') ?? []].flat();
  const shrink = Math.min(1, page.width / 140, page.height / 200);
  const [side, top, foot] = [MARGINS.side * shrink, MARGINS.top * shrink, MARGINS.foot * shrink];
  const area = { x: side, y: top, width: page.width - 2 * side, height: page.height - top - foot };
  const columns = Math.max(
    1,
    Math.min(own.columns ?? 2, Math.floor((area.width + GUTTER) / (NARROWEST_COLUMN + GUTTER))),
  );
  const colour = parseColour(own.colour ?? '') ?? rgb(52, 73, 107);
  const typed = own['font-size'];
  const size = typeof typed === 'number' ? fromPoints(typed) : (parseLength(typed ?? '') ?? fromPoints(11));
  return {
    fonts: body,
    headingFonts: [familyOf('heading-font') ?? [], body].flat(),
    size: page.width < SMALL_PAGE ? size * 0.85 : size,
    ink: BLACK,
    colour,
    tint: parseColour(own.tint ?? '') ?? mix(colour, WHITE, 0.9),
    area,
    columns,
    columnWidth: (area.width - GUTTER * (columns - 1)) / columns,
    gutter: GUTTER,
    rightToLeft: typesetter.rightToLeft,
  };
}
