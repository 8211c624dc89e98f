// Follows the manual's pictured examples as a reader would, and takes their pictures.

import { basename, join } from 'node:path';
import sharp from 'sharp';
import { rgb } from '../../src/engine/base/colour.ts';
import { withPictures } from '../../src/engine/commands/shared/draw.ts';
import { rasterise } from '../../src/engine/output/rasterise.ts';
import { cardPicture } from '../../src/engine/scene/card-picture.ts';
import { moved } from '../../src/engine/scene/nodes.ts';
import { blocksIn, read } from '../docs/manual.ts';
import { openEdition, ROOT } from '../support/deck.ts';
import { exists, readText, testHost } from '../support/host.ts';

export const EXAMPLES = join(ROOT, 'docs/examples');
const FACE = 'templates/cards/default.svg.hbs';
const TABLE = rgb(233, 226, 214);
/** A picture shows a table of at most this size, with this gap round each piece, in millimetres. */
const [WIDEST, TALLEST, GAP] = [215, 88.9, 4];
const PIXELS_PER_MM = 3.2;

/** An example runs from its picture to the next. The picture's title, if it has one, names the pieces that it shows. */
export function examplesOn(page) {
  const [before, ...parts] = read(page).split(/^(?=!\[)/m);
  if (blocksIn(before).length > 0) throw new Error(`${page} has a block before its first picture`);
  return parts.map((text) => {
    const [, name, title] = /\(examples\/(.*?)\.webp(?: "(.*?)")?\)/.exec(text);
    return { name, text, shown: title?.split(', ') };
  });
}

function replaceLines(template, ids, block) {
  const lines = ids.map((id) => new RegExp(`^.* id="${id}".*\n`, 'm').exec(template)[0]);
  return lines.reduce((text, line, index) => text.replace(line, () => (index === 0 ? block : '')), template);
}

/** Does what the comment on a block's first line says. */
function paste(files, { content }) {
  const [, order] = /^(?:#|<!--) (.*?)(?: -->)?\n/.exec(content) ?? [];
  const [, verb, path] = /^(New file:|Replace all of|Add to the end of) (.*)/.exec(order) ?? [];
  if (path && path in files === (verb === 'New file:')) throw new Error(`"${order}" cannot be done`);
  if (path) return { ...files, [path]: verb.startsWith('Add') ? files[path] + content : content };
  if (order === 'Add above </svg>')
    return { ...files, [FACE]: files[FACE].replace(/^<\/svg>/m, (end) => content + end) };
  if (!/^Replace the .* lines?$/.test(order)) throw new Error(`this does not say where it goes:\n${content}`);
  return { ...files, [FACE]: replaceLines(files[FACE], order.match(/(?<=")\w+(?=")/g), content) };
}

/** A deck's files after an example, with the art that it links to. A diagram is a chart beside its picture. */
export function filesAfter(start, { name, text }) {
  const files = { ...blocksIn(text).reduce(paste, start) };
  for (const [path] of text.matchAll(/(?<=\]\(examples\/)[\w-]+\.svg(?=\))/g))
    files[basename(path)] = readText(join(EXAMPLES, path));
  const diagram = join(EXAMPLES, `${name}.svg.hbs`);
  return exists(diagram) ? { ...files, 'templates/charts/diagram.svg.hbs': readText(diagram) } : files;
}

/** The deck's chart if it has one, and otherwise the named pieces, or its last three, side by side. */
function sceneOf(edition, shown) {
  const [chart] = edition.project.templates.charts.values();
  if (chart) {
    const { root, ...size } = edition.chart(chart);
    return { nodes: [moved(root, GAP, GAP)], width: size.width + 2 * GAP, height: size.height + 2 * GAP };
  }
  const { cards } = edition.game;
  const pieces = (shown ?? cards.slice(-3).map(({ fields }) => fields.name)).map((title) => ({
    card: cards.find(({ fields }) => fields.name === title.replace('back of ', '')),
    side: title.startsWith('back of ') ? 'back' : 'face',
  }));
  const { size } = pieces[0].card.component;
  const width = Math.min((WIDEST - GAP) / pieces.length - GAP, (TALLEST * size.width) / size.height);
  const nodes = pieces.map(({ card, side }, index) =>
    moved(cardPicture(edition[side](card), card.component, width, side), GAP + index * (width + GAP), GAP),
  );
  return { nodes, width: GAP + pieces.length * (width + GAP), height: (width * size.height) / size.width + 2 * GAP };
}

export async function pictureOf(deck, shown) {
  const edition = await openEdition(deck);
  const { nodes, width, height } = await withPictures([edition], async () => sceneOf(edition, shown));
  const size = { width: Math.round(width * PIXELS_PER_MM), height: Math.round(height * PIXELS_PER_MM) };
  const { data } = await rasterise(testHost, nodes, { x: 0, y: 0, width, height }, size, TABLE);
  return sharp(data, { raw: { ...size, channels: 4 } }).removeAlpha();
}
