import { type Colour, rgb } from '../../base/colour.ts';
import { grow, type Matrix, multiply, rotation, type Size, translation } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import type { Page, PagedDocument } from '../../scene/page.ts';
import type { Edition } from '../../template/edition.ts';
import { setCaption } from '../caption.ts';
import { plainTitle } from '../deck-words.ts';
import { cutLine, drawLegend, foldLine } from './legend.ts';
import type { Net, Part } from './net.ts';
import { labelOf, panelData } from './panels.ts';
import type { PlannedBox } from './plan.ts';

/** Glue holds best on card with little ink. */
const GLUED = rgb(240, 240, 240);
/** A strip of colour stays round the glue, in case a fold misses its line. */
const GLUE_INSET = 1.5;

/** One page for each piece of each box. */
export function boxPages(edition: Edition, boxes: readonly PlannedBox[], colour: Colour): PagedDocument {
  const title = plainTitle(edition);
  function* pages(): Generator<Page> {
    for (const [index, { piles, layouts }] of boxes.entries()) {
      const data = panelData(edition, piles, index + 1, boxes.length, colour);
      const draw = (credit: string) => layouts.map(({ net }) => drawNet(edition, net, { ...data, credit }));
      // Whether the box shows an icon is known only once it is drawn.
      const bare = draw('');
      const credit = bare.some(needsCredit) ? edition.say(WORDS.credit) : '';
      const nets = credit ? draw(credit) : bare;
      const label = `${title} · ${labelOf(edition, piles, index + 1, boxes.length)}`;
      for (const [piece, { page, netPlace, legendPlace, legendLength }] of layouts.entries()) {
        const legend = group([drawLegend(edition, legendLength, label, credit)], { transform: legendPlace });
        yield { ...page, nodes: [group(nets.slice(piece, piece + 1), { transform: netPlace }), legend] };
      }
    }
  }
  return { title, language: edition.game.language, duplex: 'none', pages: pages() };
}

function drawNet(edition: Edition, { parts, cut, folds }: Net, data: object): SceneNode {
  const art = (part: Part) => {
    const template = edition.project.templates.boxPanel(part.kind === 'glue' ? 'flap' : part.kind);
    const size = uprightSize(part);
    const drawn = group([edition.page(template, size, data)], { transform: centredOn(part, size) });
    return group([drawn], { clip: { path: rectangle(part.printed) } });
  };
  const isHidden = ({ kind }: Part) => kind === 'flap' || kind === 'glue';
  // The flaps come first, so that their bleed lies under the panels.
  return group([
    ...parts.filter(isHidden).map(art),
    ...parts.filter(({ kind }) => kind === 'glue').map((part) => drawGlue(edition, part)),
    ...parts.filter((part) => !isHidden(part)).map(art),
    foldLine(folds),
    cutLine(cut),
  ]);
}

function drawGlue(edition: Edition, part: Part): SceneNode {
  const words = setCaption(edition.resources.typesetter, edition.say(WORDS.glue), 3, uprightSize(part).width * 0.8);
  return group([
    { kind: 'shape', path: rectangle(grow(part.box, -GLUE_INSET)), fill: GLUED },
    ...(words ? [group([words.node], { transform: centredOn(part, words) })] : []),
  ]);
}

const uprightSize = ({ box: { width, height }, turn }: Part): Size =>
  turn % 180 === 0 ? { width, height } : { width: height, height: width };

function centredOn({ box, turn }: Part, { width, height }: Size): Matrix {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return multiply(rotation(turn, x, y), translation(x - width / 2, y - height / 2));
}
