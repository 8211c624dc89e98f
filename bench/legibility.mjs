// Runs the legibility checks on decks as they are, and again with one fault planted in each face.
// Usage: node --import ./test/support/load-typescript.mjs bench/legibility.mjs DECK... [--cards 20] [--keep FOLDER]
// --keep gets a picture of each side that is warned of as it is, and of each planted fault that is missed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { mix, rgb, WHITE } from '../src/engine/base/colour.ts';
import { boxOf, grow, invert, multiply, rectangle, transformPath, translation } from '../src/engine/base/geometry.ts';
import { describePlace, Problems } from '../src/engine/base/problems.ts';
import { legibility } from '../src/engine/checks/editorial/legibility/index.ts';
import { openProject } from '../src/engine/commands/open/project.ts';
import { withPictures } from '../src/engine/commands/shared/draw.ts';
import { rasterise, toPng } from '../src/engine/output/rasterise.ts';
import { wordsIn } from '../src/engine/scene/glyphs.ts';
import { filled, group } from '../src/engine/scene/nodes.ts';
import { boxOfMark, marksIn, wholeSide } from '../src/engine/scene/walk.ts';
import { Edition } from '../src/engine/template/edition.ts';
import { nodeHost as host } from '../src/hosts/node/index.ts';

const { values: options, positionals: decks } = parseArgs({
  allowPositionals: true,
  options: { cards: { type: 'string', default: '20' }, keep: { type: 'string' } },
});
if (options.keep) mkdirSync(options.keep, { recursive: true });

let seed = 17;
function random(from = 0, to = 1) {
  seed = (seed * 48271) % 2147483647;
  return from + ((to - from) * seed) / 2147483647;
}
const pick = (items) => items[Math.floor(random(0, items.length))];

/** The scene with another node in place of a mark's. */
const replacing = ({ node, parent }, other) =>
  parent
    ? replacing(parent, {
        ...parent.node,
        children: parent.node.children.map((each) => (each === node ? other : each)),
      })
    : other;

const movedBy = (mark, x, y) =>
  replacing(
    mark,
    group([mark.node], { transform: multiply(invert(mark.toSide), multiply(translation(x, y), mark.toSide)) }),
  );

/** The left or the upper part of a box. */
const partOf = (box) =>
  random() < 0.5 ? { ...box, width: box.width * random(0.4, 0.6) } : { ...box, height: box.height * random(0.4, 0.6) };

/** The mean colour of what a scene shows in a box. */
async function colourIn(scene, box) {
  const { data } = await rasterise(host, [scene], box, { width: 16, height: 16 }, WHITE);
  return rgb(
    ...[0, 1, 2].map((channel) => data.reduce((all, level, at) => all + (at % 4 === channel ? level : 0), 0) / 256),
  );
}

const recoloured = async (mark, scene, box) => {
  const fill = mix(await colourIn(scene, box), pick([WHITE, rgb(0, 0, 0)]), random(0, 0.15));
  return { ...mark.node, fill, outline: undefined };
};

/** Each takes a text, its box and its side, and gives the scene with the fault. */
const FAULTS = {
  faint: async (mark, box) => replacing(mark, await recoloured(mark, replacing(mark, group([])), box)),
  async 'faint on art'(mark, box, { scene, pictures }) {
    const art = pick(pictures.map(boxOfMark).filter((each) => each?.width > box.width && each.height > 2 * box.height));
    if (!art) return undefined;
    const to = {
      ...box,
      x: art.x + (art.width - box.width) / 2,
      y: art.y + (art.height - box.height) * random(0.2, 0.8),
    };
    const transform = multiply(translation(to.x - box.x, to.y - box.y), mark.toSide);
    return group([scene, group([await recoloured(mark, scene, to)], { transform })]);
  },
  veiled: async (mark, box, { scene }) =>
    group([
      scene,
      filled(rectangle(grow(box, 1)), {
        ...(await colourIn(replacing(mark, group([])), box)),
        alpha: random(0.75, 0.95),
      }),
    ]),
  covered: (_, box, { scene }) =>
    group([scene, filled(rectangle(partOf(box), 1), rgb(random(0, 255), random(0, 255), 90))]),
  clipped: (mark, box) =>
    replacing(mark, group([mark.node], { clip: { path: transformPath(invert(mark.toSide), rectangle(partOf(box))) } })),
  'off the card': (mark, box, { size }) => movedBy(mark, size.width - box.x - box.width * random(0.4, 0.7), 0),
  overlapping(mark, box, { texts }) {
    const other = pick(
      texts.filter(({ node }) => node.origin !== mark.node.origin && wordsIn(node) !== wordsIn(mark.node)),
    );
    const to = other && boxOfMark(other);
    const across = to && to.x + (to.width - box.width) / 2 - box.x + random(-0.2, 0.2) * to.width;
    return to && movedBy(mark, across, to.y - box.y + random(-0.5, 0.5));
  },
};

const tally = {};
const times = [];
function count(row, isWarned) {
  tally[row] ??= { sides: 0, warned: 0 };
  tally[row].sides++;
  if (isWarned) tally[row].warned++;
}

async function findingsOn(side) {
  const findings = [];
  for await (const each of legibility({ ...side, rasterise: (...scene) => rasterise(host, ...scene) }))
    findings.push(each);
  return findings;
}

async function keep(name, { scene, size }) {
  if (options.keep)
    writeFileSync(
      join(options.keep, `${name}.png`),
      await toPng(host, [scene], boxOf(size), { dpi: 150, background: WHITE }),
    );
}

async function measure(deck, edition, card, index, said) {
  const side = { scene: edition.face(card), size: card.component.size, of: 'face', card, edition };
  const name = `${basename(deck)}-${index}`;
  const start = process.cpuUsage();
  const findings = await findingsOn(side);
  const { user, system } = process.cpuUsage(start);
  times.push((user + system) / 1000);
  count('as they are', findings.length > 0);
  const known = said.size;
  for (const { place, message, hint } of findings) {
    const key = `${place && basename(describePlace(place()))} ${message}`;
    if (said.has(key)) continue;
    said.add(key);
    console.log(`${name} ${key}: ${hint.split(';')[0]}`);
  }
  if (said.size > known) await keep(name, side);
  if (findings.length > 0) return;
  const marks = marksIn(wholeSide(side.scene), () => true);
  const texts = marks.filter(({ node, role }) => node.kind === 'text' && !role && /[\p{L}\d]/u.test(wordsIn(node)));
  const pictures = marks.filter(({ node }) => node.kind === 'picture');
  const [mark, fault] = [
    pick(texts),
    pick(Object.keys(FAULTS).filter((each) => pictures[0] || each !== 'faint on art')),
  ];
  const scene = mark && (await FAULTS[fault](mark, boxOfMark(mark), { ...side, texts, pictures }));
  if (!scene) return;
  const isCaught = (await findingsOn({ ...side, scene })).length > 0;
  for (const row of [fault, 'all planted']) count(row, isCaught);
  if (!isCaught)
    await keep(`missed ${fault} ${name} ${wordsIn(mark.node).slice(0, 12).replace(/\W/g, '_')}`, { ...side, scene });
}

for (const deck of decks) {
  const project = await openProject(host, { deck }, new Problems());
  if (!project) continue;
  const edition = new Edition(project, new Problems());
  const { cards } = edition.game;
  const sample = cards.filter((_, index) => index % Math.ceil(cards.length / Number(options.cards)) === 0);
  await withPictures([edition], async () => sample.map((card) => edition.face(card)));
  const said = new Set();
  for (const [index, card] of sample.entries())
    if (!edition.problems.hasErrorOn(card)) await measure(deck, edition, card, index, said);
}
console.table(tally);
times.sort((one, other) => one - other);
const [median, mean] = [times[times.length >> 1], times.reduce((all, each) => all + each) / times.length];
console.log(`${median.toFixed(1)} ms of processor time a side in the median, ${mean.toFixed(1)} ms in the mean`);
