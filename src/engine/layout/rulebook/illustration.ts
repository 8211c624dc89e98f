import { CENTRED } from '../../base/geometry.ts';
import { MM_PER_INCH } from '../../base/length.ts';
import { pictureName } from '../../base/picture-paths.ts';
import { group } from '../../scene/nodes.ts';
import { placeArt } from '../../template/pictures/art.ts';
import { CSS_DPI } from '../../template/svg/properties.ts';
import { type Illustration, textOf } from './blocks.ts';
import { figureIn, setCaptionBelow } from './figures.ts';
import type { Galley, Measure } from './galley.ts';

/** A small picture is not blown up to fill the column: a raster one stays this sharp, and an SVG at its own size. */
const RASTER_DPI = 200;

const TALLEST_SHARE = 0.6;

export function setIllustration(galley: Galley, { path, caption, place }: Illustration, measure: Measure): void {
  const { resources, problems } = galley.edition;
  const art = resources.icons.picture(path, place, problems.report);
  const aspect = art.viewBox.width / art.viewBox.height;
  const natural = (art.viewBox.width / (art.part ? RASTER_DPI : CSS_DPI)) * MM_PER_INCH;
  const width = Math.min(natural, measure.width, TALLEST_SHARE * galley.theme.area.height * aspect);
  const box = { x: galley.left(measure) + (measure.width - width) / 2, y: 0, width, height: width / aspect };
  const node = group([placeArt(art, box, CENTRED, resources)], {
    structure: figureIn(measure, textOf(caption) || pictureName(path)),
  });
  galley.add(measure, { height: box.height, draw: () => ({ nodes: [node] }) });
  setCaptionBelow(galley, caption, measure);
}
