// A printer that takes one RGB picture for each side, at 300 dpi, and makes only its own products.

import { MM_PER_INCH, type Size } from '../../../base/geometry.ts';
import type { Host, Pixels } from '../../../base/host.ts';
import { counted, listed } from '../../../base/messages.ts';
import { attempt, ignoreProblems } from '../../../base/problems.ts';
import { BLEED_SLACK_MM, PRINT_LIMITS } from '../../../checks/preflight/check.ts';
import { csvOf } from '../../../formats/write-table.ts';
import { copiesIn } from '../../../layout/selection.ts';
import { type Component, fileTagOf } from '../../../model/game.ts';
import type { Group } from '../../../scene/nodes.ts';
import { PRINT_DPI } from '../../../scene/pictures/placed.ts';
import type { Edition } from '../../../template/edition.ts';
import { seriesPainter } from '../../rasterise.ts';
import { placeOfComponent, productsFor } from './choose-product.ts';
import { writeImages } from './image-printer.ts';
import type { Product, Vendor } from './products.ts';
import { type ExportJob, sidesOf, type Target, turnedSides } from './target.ts';

const inMm = (pixels: number) => (pixels * MM_PER_INCH) / PRINT_DPI;

export const vendorTarget = (vendor: Vendor): Target => ({
  takes: [],
  needsBacks: true,
  needs: () => ({ ...PRINT_LIMITS, who: vendor.who, bleed: inMm(vendor.bleedPixels), safe: inMm(vendor.safePixels) }),
  check(component, edition) {
    const [product] = attempt(edition.problems.report, () => productsFor(vendor, component, edition.game)) ?? [];
    if (product?.isOneSided) reportLostBack(vendor, product, component, edition);
  },
  leavesOutBack: (component, { game }) =>
    attempt(ignoreProblems, () => productsFor(vendor, component, game))?.[0].isOneSided === true,
  async write(job) {
    const [product, ...others] = productsFor(vendor, job.component, job.edition.game);
    const isTurned = lie(product.size) * lie(job.component.size) < 0;
    const sides = isTurned ? turnedSides(job) : sidesOf(job);
    const [width, height] = [inMm(product.pixels.width), inMm(product.pixels.height)];
    const view = { x: (sides.size.width - width) / 2, y: (sides.size.height - height) / 2, width, height };
    const paintScene = seriesPainter(job.host, view, product.pixels);
    const paint = (side: Group) => paintScene([side], (pixels) => withFullBleed(job.host, pixels, sides.size, vendor));
    const backs = product.isOneSided ? 'unpaired' : 'paired';
    await writeImages(job, {
      sides,
      view,
      dpi: PRINT_DPI,
      backs,
      paint,
      note: orderNote(vendor, job, product, others),
    });
  },
  async writeGame({ edition: { game }, parts, file }) {
    if (!game.components.some(({ isNamed }) => isNamed)) return;
    const rows = parts.map(({ component, cards }) => {
      const [product] = productsFor(vendor, component, game);
      const pieces = copiesIn(cards);
      return [component.name, product.name, product.cut, pieces, decksOf(product, pieces), fileTagOf(component) || '.'];
    });
    file('order.csv', await csvOf([['component', 'product', 'size', 'pieces', 'sets', 'folder'], ...rows], ','));
  },
});

/** 1 for a size that lies down, -1 for one that stands, and 0 for a square. */
const lie = ({ width, height }: Size) => Math.sign(width - height);

const decksOf = ({ mostInDeck }: Product, pieces: number) => Math.ceil(pieces / (mostInDeck ?? pieces));

function orderNote({ key }: Vendor, { component, cards }: ExportJob, product: Product, others: readonly Product[]) {
  const pieces = copiesIn(cards);
  const decks = decksOf(product, pieces);
  const split = decks > 1 ? `, in ${decks} decks as one holds ${product.mostInDeck} at most` : '';
  const names = listed(others.map(({ name }) => name));
  const choice = component.isNamed && names ? `; "product: { ${key}: … }" can choose ${names} instead` : '';
  return `order ${product.name} (${product.cut}): ${counted(pieces, product.kind)}${split}${choice}`;
}

function reportLostBack({ who }: Vendor, product: Product, component: Component, edition: Edition) {
  const { game, project, problems } = edition;
  const { name, settings } = component;
  if (!project.backed.has(name) || (settings.print?.backs ?? game.settings.print?.backs) === 'none') return;
  const message = `${who} prints one side of its ${product.name}, so the back of "${name}" is left out`;
  problems.report(
    'unprinted-back',
    placeOfComponent(component, game),
    message,
    'if that is as it should be, give it "print: { backs: none }"',
  );
}

/** Some files are larger than the piece and its bleed, and art need not reach that far, so the bleed's edge goes on. */
function withFullBleed(host: Host, pixels: Pixels, trim: Size, { bleedPixels }: Vendor): Promise<Uint8Array> {
  const { width, height, channels, data } = pixels;
  const marginOf = (side: keyof Size) => {
    const spare = (pixels[side] - trim[side] / inMm(1)) / 2 - bleedPixels;
    return spare < 1 ? 0 : Math.ceil(spare + BLEED_SLACK_MM / inMm(1));
  };
  const [left, top, row] = [marginOf('width'), marginOf('height'), channels * width];
  for (let start = 0; start < data.length; start += row) {
    const [first, last] = [start + channels * left, start + row - channels * (left + 1)];
    for (let step = channels; step <= channels * left; step += channels) {
      data.copyWithin(first - step, first, first + channels);
      data.copyWithin(last + step, last, last + channels);
    }
  }
  for (let y = 0; y < top; y++) {
    data.copyWithin(y * row, top * row, (top + 1) * row);
    data.copyWithin((height - 1 - y) * row, (height - 1 - top) * row, (height - top) * row);
  }
  return host.pictures.toPng(pixels, { dpi: PRINT_DPI, dropsAlpha: true });
}
