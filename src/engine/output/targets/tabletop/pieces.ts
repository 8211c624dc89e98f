// Whatever is not a card: tokens, tiles, mats, boards and standees, each with pictures of its own.

import { eachAtOnce, remember } from '../../../base/collections.ts';
import { WHITE } from '../../../base/colour.ts';
import { type Box, boxOf, grow, MM_PER_INCH } from '../../../base/geometry.ts';
import { copiesIn, pilesOf, type Selection } from '../../../layout/selection.ts';
import type { Card, Component, PieceShape } from '../../../model/game.ts';
import { kindOf } from '../../../model/piece-kind.ts';
import { cutOut } from '../../../scene/card-picture.ts';
import type { Group } from '../../../scene/nodes.ts';
import { PRINT_DPI } from '../../../scene/pictures/placed.ts';
import type { Edition } from '../../../template/edition.ts';
import { PAINTED_AT_ONCE, toPng } from '../../rasterise.ts';
import { type ExportJob, mapSides, sidesOf } from '../shared/target.ts';
import { asciiSlug, MOST_PIXELS, type TableSides, tableSides } from './files.ts';
import type { Block, Spot } from './layout.ts';
import { AT_SCALE_1, commonState, onTable, type Table, wordsOf, wordsOfPile } from './objects.ts';

const NAMES = { tile: 'Custom_Tile', token: 'Custom_Token', standee: 'Figurine_Custom' };

type Form = keyof typeof NAMES;

const backsOf = ({ settings }: Component, { game }: Edition) => settings.print?.backs ?? game.settings.print?.backs;

/** Of the table's flat objects, only a token can have any outline. */
export function formOf(component: Component, edition: Edition): Form | 'deck' {
  if (backsOf(component, edition) === 'standee') return 'standee';
  if (component.shape.kind === 'outline') return 'token';
  const named = component.settings.product?.tts;
  if (named === 'deck' || named === 'tile') return named;
  return kindOf(component) === 'card' ? 'deck' : 'tile';
}

/** A piece that has none shows its face on both sides. */
export const hasOwnBack = ({ name, settings }: Component, { project }: Edition): boolean =>
  project.backed.has(name) && settings.print?.backs !== 'none';

/** More places than this would crowd the table, so the pieces go into a bag for each category. */
const MOST_PLACES = 24;
/** A higher stack would be a tower. */
const MOST_STACKED = 30;
const THICKNESS = 0.1;

function tileType(shape: PieceShape): number {
  if (shape.kind === 'rectangle') return shape.corner > 0 ? 3 : 0;
  return shape.kind === 'hexagon' ? 1 : 2;
}

type Stock = Selection['cards'][number];

/** The pieces lie face up: alone, in a stack of their copies, or in a bag. */
export async function piecesOf(job: ExportJob, table: Table, form: Form): Promise<Block> {
  const { edition, component, cards } = job;
  const sides = form === 'tile' ? tableSides(job) : cutOutSides(job);
  const pictures = await writePictures(job, table, sides, form === 'tile');
  const [width, height] = [onTable(table, sides.view.width), onTable(table, sides.view.height)];
  const scale = (form === 'token' ? Math.sqrt(width * height) : height) / AT_SCALE_1[form];
  const isLarge = ['mat', 'board'].includes(kindOf(component));
  // A token has one picture, so its back is a second state, and what has states does not stack.
  const hasStates = form === 'token' && hasOwnBack(component, edition);
  const Stackable = !isLarge && !hasStates && form !== 'standee';
  const Name = NAMES[form];
  const details = {
    tile: { CustomTile: { Type: tileType(component.shape), Thickness: THICKNESS, Stackable, Stretch: true } },
    token: { CustomToken: { Thickness: THICKNESS, MergeDistancePixels: 5, StandUp: false, Stackable } },
    standee: {},
  }[form];

  const pieceAt = (card: Card, spot: Spot): object => {
    const { face = '', back = '' } = pictures.get(card) ?? {};
    const showing = (ImageURL: string, ImageSecondaryURL: string) => ({
      GUID: table.guid(card.id),
      Name,
      ...wordsOf(edition, card),
      ...commonState(spot, { scale, turn: sides.turn, isStanding: form === 'standee' }),
      Hands: false,
      CustomImage: { ImageURL, ImageSecondaryURL, ImageScalar: 1, WidthScale: 0, ...details },
    });
    if (form !== 'token') return showing(face, back || face);
    return { ...showing(face, ''), ...(hasStates && { States: { 2: showing(back, '') } }) };
  };
  const bagAt = (names: string[], words: object, stock: readonly Stock[]) => (spot: Spot) => ({
    GUID: table.guid(component.name, ...names),
    Name: 'Bag',
    ...words,
    ...commonState(spot, { scale: 1 }),
    ColorDiffuse: { r: 0.706, g: 0.367, b: 0 },
    Hands: false,
    ContainedObjects: stock.flatMap(({ card, copies }) => Array.from({ length: copies }, () => pieceAt(card, spot))),
  });

  const liesApart = isLarge || form === 'standee';
  const bagged = { width: AT_SCALE_1.bag, height: AT_SCALE_1.bag };
  if ((liesApart ? copiesIn(cards) : cards.length) > MOST_PLACES) {
    const bags = pilesOf(edition, cards).map((pile) => bagAt([pile.category], wordsOfPile(job, pile), pile.cards));
    return { place: bagged, objects: bags };
  }
  const needsBag = ({ copies }: Stock) => !liesApart && copies > (Stackable ? MOST_STACKED : 1);
  const objects = cards.flatMap((stock): Block['objects'] => {
    const { card, copies } = stock;
    if (needsBag(stock)) return [bagAt(['', card.id], wordsOf(edition, card), [stock])];
    if (liesApart || copies === 1) return Array.from({ length: copies }, () => (spot: Spot) => pieceAt(card, spot));
    return [
      (spot) => ({ ...pieceAt(card, spot), Name: `${Name}_Stack`, MaterialIndex: -1, MeshIndex: -1, Number: copies }),
    ];
  });
  // A standee's round base is about as wide as the standee is tall.
  const least = cards.some(needsBag) ? AT_SCALE_1.bag : form === 'standee' ? height : 0;
  return { place: { width: Math.max(width, least), height: Math.max(height, least) }, objects };
}

/** The table traces an outline only if there is a clear border all round it. */
const BORDER = 0.02;

function cutOutSides(job: ExportJob): TableSides {
  const { component } = job;
  const { size } = component;
  const view = grow(boxOf(size), BORDER * Math.max(size.width, size.height));
  return { ...mapSides(sidesOf(job), (drawn, side) => cutOut(drawn, component, side)), view, turn: 0 };
}

/** Players look at a small token from very near. */
const FEWEST_PIXELS = 512;

function dpiFor({ width, height }: Box): number {
  const inches = Math.max(width, height) / MM_PER_INCH;
  return Math.min(Math.max(PRINT_DPI, FEWEST_PIXELS / inches), MOST_PIXELS / inches);
}

async function writePictures(job: ExportJob, { publish }: Table, sides: TableSides, isOpaque: boolean) {
  const { host, edition, component } = job;
  const options = { dpi: dpiFor(sides.view), background: isOpaque ? WHITE : undefined };
  const write = async (side: Group, name: string) => {
    const stem = [asciiSlug(component.name, 'pieces'), asciiSlug(name, 'face')].join('-');
    return publish(stem, 'png', await toPng(host, [side], sides.view, options));
  };
  const backs = new WeakMap<Group, Promise<string>>();
  const pictures = new Map<Card, { face: string; back?: string }>();
  await eachAtOnce(job.withProgress(job.cards, 'Painting piece'), PAINTED_AT_ONCE, async ({ card }) => {
    const behind = hasOwnBack(component, edition) ? sides.back(card) : undefined;
    const [face, back] = await Promise.all([
      write(sides.face(card), card.id),
      behind && remember(backs, behind, () => write(behind, 'back')),
    ]);
    pictures.set(card, { face, back });
  });
  return pictures;
}
