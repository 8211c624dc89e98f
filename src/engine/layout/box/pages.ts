// Draws tuck boxes: the panels from the deck's templates, the lines to cut and fold, and the legend.

import { BLACK, type Colour, lightness, mix, rgb, toHex, WHITE } from '../../base/colour.ts';
import {
  grow,
  type Matrix,
  type Mm,
  multiply,
  type Path,
  polyline,
  rectangle,
  rotation,
  type Size,
  translation,
  turned,
} from '../../base/geometry.ts';
import { asCardText } from '../../model/card-text/parse.ts';
import { nounFor } from '../../model/piece-kind.ts';
import { A4 } from '../../model/sizes.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import {
  clippedTo,
  filled,
  group,
  moved,
  type Page,
  type PagedDocument,
  type SceneNode,
  solidStroke,
  stroked,
} from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { plainField, plainTitle, type SizedNode, setCaption } from '../plain-text.ts';
import { themeOf } from '../rulebook/typesetting.ts';
import { copiesIn, type Pile, sampleCards } from '../selection.ts';
import { RULER, RULER_LENGTH } from '../sheets/small-print.ts';
import { LEGEND_ROW, type Net, type NetPart, type PlannedBox } from './plan.ts';

/** Glue holds best on card with little ink. */
const GLUED = rgb(240, 240, 240);
/** A strip of colour stays round the glue, in case a fold misses its line. */
const GLUE_INSET = 1.5;
/** A list of contents with more rows would be too small to read. */
const MOST_ROWS = 10;
/** The lightest ground on which white type is clear. */
const LIGHTEST = 0.36;
const LEGEND_TYPE: Mm = 2.4;
const LEGEND_GAP: Mm = 2;
const SAMPLE_LENGTH: Mm = 7;

/** One page for each piece of each box. */
export function boxPages(edition: Edition, boxes: readonly PlannedBox[], colour: Colour): PagedDocument {
  const title = plainTitle(edition);
  function* pages(): Generator<Page> {
    for (const [index, { piles, pages: netPages }] of boxes.entries()) {
      const data = panelData(edition, piles, index + 1, boxes.length, colour);
      const draw = (credit: string) => netPages.map(({ net }) => drawNet(edition, net, { ...data, credit }));
      // Whether the box shows an icon is known only once it is drawn.
      const bare = draw('');
      const credit = bare.some(needsCredit) ? edition.say(WORDS.credit) : '';
      const nets = credit ? draw(credit) : bare;
      const label = `${title} · ${boxLabel(edition, piles, index + 1, boxes.length)}`;
      for (const [piece, { page, netPlace, legendPlace, legendLength }] of netPages.entries()) {
        const legend = group([drawLegend(edition, legendLength, label, credit)], { transform: legendPlace });
        yield { ...page, nodes: [group(nets.slice(piece, piece + 1), { transform: netPlace }), legend] };
      }
    }
  }
  return { title, language: edition.game.language, duplex: 'none', pages: pages() };
}

function drawNet(edition: Edition, { parts, cut, folds }: Net, data: object): SceneNode {
  const art = (part: NetPart) => {
    const template = edition.project.templates.boxPanel(part.kind === 'glue' ? 'flap' : part.kind);
    const size = uprightSize(part);
    const drawn = group([edition.page(template, size, data)], { transform: centredOn(part, size) });
    return clippedTo(part.printed, [drawn]);
  };
  const isHidden = ({ kind }: NetPart) => kind === 'flap' || kind === 'glue';
  // The flaps come first, so that their bleed lies under the panels.
  return group([
    ...parts.filter(isHidden).map(art),
    ...parts.filter(({ kind }) => kind === 'glue').map((part) => drawGlue(edition, part)),
    ...parts.filter((part) => !isHidden(part)).map(art),
    foldLine(folds),
    cutLine(cut),
  ]);
}

function drawGlue(edition: Edition, part: NetPart): SceneNode {
  const words = setCaption(edition.resources.typesetter, edition.say(WORDS.glue), 3, uprightSize(part).width * 0.8);
  return group([
    filled(rectangle(grow(part.box, -GLUE_INSET)), GLUED),
    ...(words ? [group([words.node], { transform: centredOn(part, words) })] : []),
  ]);
}

const uprightSize = ({ box, turn }: NetPart): Size =>
  turn % 180 === 0 ? { width: box.width, height: box.height } : turned(box);

function centredOn({ box, turn }: NetPart, { width, height }: Size): Matrix {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return multiply(rotation(turn, x, y), translation(x - width / 2, y - height / 2));
}

/** Such as "Box 1 of 2 · 60 cards". */
function boxLabel(edition: Edition, piles: readonly Pile[], box: number, boxes: number): string {
  const cards = piles.flatMap((pile) => pile.cards);
  const [component, count] = [cards[0]?.card.component, copiesIn(cards)];
  return [
    ...(component?.isNamed ? [edition.titleOf(component)] : []),
    ...(boxes > 1 ? [edition.say(WORDS.box, { box, boxes })] : []),
    // The title says what other pieces are, in every language.
    nounFor(cards.map(({ card }) => card)) === 'card'
      ? edition.say(WORDS.count, { count })
      : `× ${edition.resources.text.numbers.format(count)}`,
  ].join(' · ');
}

/** The names that a box's templates see with an `@`. */
function panelData(edition: Edition, piles: readonly Pile[], box: number, boxes: number, colour: Colour): object {
  const { game } = edition;
  const cards = piles.flatMap((pile) => pile.cards);
  const isListed = piles.length <= MOST_ROWS && piles.some(({ category }) => category !== '');
  const ends = new Set([cards[0], cards.at(-1)].flatMap((each) => each?.card ?? []));
  const holds = isListed
    ? piles.map(({ name }) => name).join(' · ')
    : Array.from(ends, ({ fields }) => plainField(edition, fields, 'name')).join(' – ');
  const largest = piles.toSorted((one, other) => copiesIn(other.cards) - copiesIn(one.cards))[0];
  return {
    title: game.title,
    // The theme's fonts are the same on any paper.
    font: themeOf(edition, A4).headingFonts.join(),
    colour: toHex(mix(colour, BLACK, Math.max(0, 1 - LIGHTEST / lightness(colour)))),
    box,
    boxes,
    copies: copiesIn(cards),
    // A template reads a value as card text, and these words have been read once already.
    label: asCardText(boxLabel(edition, piles, box, boxes)),
    holds: boxes > 1 ? asCardText(holds) : '',
    contents: (isListed ? piles : []).map(({ category, name, cards: own }) => ({
      category,
      name: asCardText(name),
      copies: copiesIn(own),
    })),
    hand: sampleCards(cards, 3).map(({ fields }) => fields),
    typical: largest?.cards[0]?.card.fields,
  };
}

/** A guide is black on white, so that it shows on any art. */
const guideLine = (path: Path, width: Mm, dash: Mm[]): SceneNode =>
  group([
    stroked(path, { ...solidStroke(width * 2, WHITE), join: 'round', dash }),
    stroked(path, { ...solidStroke(width), join: 'round', dash }),
  ]);

const cutLine = (path: Path): SceneNode => guideLine(path, 0.2, []);

/** A fold is marked lightly, since the mark stays on the box. */
const foldLine = (path: Path): SceneNode => guideLine(path, 0.12, [1.2, 1.8]);

/** Three rows of small print from 0, 0. Like a sheet's margin, it leaves out what has no room. */
function drawLegend(edition: Edition, length: Mm, label: string, credit: string): SceneNode {
  const sample = (draw: typeof cutLine): SizedNode => ({
    node: draw(polyline([0.2, 0, SAMPLE_LENGTH, 0])),
    width: SAMPLE_LENGTH,
    height: 0,
  });
  const rows: (SizedNode | string)[][] = [
    [sample(cutLine), edition.say(WORDS.cut), sample(foldLine), edition.say(WORDS.fold), label],
    [RULER, edition.say(WORDS.ruler, { length: RULER_LENGTH })],
    credit ? [credit] : [],
  ];
  return group(
    rows.flatMap((items, row) => {
      let x = 0;
      return items.flatMap((item) => {
        const piece =
          typeof item === 'string'
            ? setCaption(edition.resources.typesetter, item, LEGEND_TYPE, Math.max(1, length - x))
            : item;
        if (!piece || x + piece.width > length) return [];
        const node = moved(piece.node, x, 0.6 + (row + 0.5) * LEGEND_ROW - piece.height / 2);
        x += piece.width + (typeof item === 'string' ? 3 * LEGEND_GAP : LEGEND_GAP);
        return node;
      });
    }),
  );
}
