import {
  boxOf,
  COVERING,
  contains,
  describeSize,
  fitInto,
  grow,
  IDENTITY,
  invert,
  MM_PER_INCH,
  type Mm,
  multiply,
  quarterTurn,
  rounded,
  type Size,
  scaling,
  transformBox,
  transformPath,
  turned,
} from '../../base/geometry.ts';
import type { Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Card, Side } from '../../model/game.ts';
import { grownOutlineOf } from '../../model/outline.ts';
import { type Group, group } from '../../scene/nodes.ts';
import { edgeOf, MendedPicture } from '../../scene/pictures/card-edge.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { ShapedPicture } from '../../scene/pictures/shaped-edge.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import type { Resources } from '../resources.ts';
import { drawArt, PLACEHOLDER, placeArt, rasterArt } from './art.ts';

/** No bleed, and the bleeds that printers ask for. */
const USUAL_BLEEDS: readonly Mm[] = [0, 3, 3.175, 2, 5];
/** Lets 63 × 88 mm pass for 63.5 × 88.9, and a small picture's size be rounded. */
const SHAPE_TOLERANCE = 0.007;
const DPI_TOLERANCE = 0.003;
/** How much bleed is made from a picture's edge: the most that any printer asks for. */
const MADE_BLEED: Mm = 5;
/** Edges that were drawn out further into the card would show as streaks. */
const WIDEST_FILLED_GAP: Mm = 1.5;

/** A way to read a picture as a card. */
interface Reading {
  readonly bleed: Mm;
  /** How far the shapes differ, as a share. */
  readonly misfit: number;
  /** Whether it would then have 300 dpi, or a multiple of that. */
  readonly isRound: boolean;
}

const liesAcross = (picture: Size, card: Size) => (picture.width - picture.height) * (card.width - card.height) < 0;

/** Sorts the likelier reading first. The shape of a square says nothing of its bleed, but its number of pixels may. */
export const byLikelihood = (one: Reading, other: Reading): number =>
  Number(other.isRound) - Number(one.isRound) || one.misfit - other.misfit;

/** Undefined if the picture has the card's shape with none of these bleeds. */
export function readingOf(picture: Size, card: Size, bleeds = USUAL_BLEEDS): Reading | undefined {
  const upright = liesAcross(picture, card) ? turned(picture) : picture;
  const readings = bleeds.map((bleed) => {
    const whole = grow(boxOf(card), bleed);
    const times = (upright.width * MM_PER_INCH) / whole.width / PRINT_DPI;
    return {
      bleed,
      misfit: Math.abs(upright.width / upright.height / (whole.width / whole.height) - 1),
      isRound: Math.abs(times / Math.round(times) - 1) < DPI_TOLERANCE,
    };
  });
  return readings.filter(({ misfit }) => misfit < SHAPE_TOLERANCE).sort(byLikelihood)[0];
}

/** A size with the picture's shape and the card's height, as in `61.1x88.9mm`. */
function sizeWithShapeOf(picture: Size, card: Size): string {
  const { width, height } = liesAcross(picture, card) ? turned(picture) : picture;
  return `${rounded((card.height * width) / height, 1)}x${rounded(card.height, 2)}mm`;
}

interface FinishedSide {
  readonly path: string;
  /** The card that names the picture, and the side for which it does. */
  readonly card: Card;
  readonly side: Side;
  /** The bleed that the deck says its pictures have. */
  readonly stated?: Mm;
  /** Called if the picture is taken to have bleed that nobody stated, or is fitted in with a gap. */
  onGuess(kind: string, sentence: string): void;
}

/** A picture that is a whole side of a card, from the top left corner of its trim. */
export function drawFinished(
  { path, card: { fields, component }, side, stated, onGuess }: FinishedSide,
  resources: Resources,
  report: Report,
): Group {
  const card = component.size;
  const place = () => placeOf(fields, side);
  const art = resources.icons.picture(path, place, report);
  const isTurned = liesAcross(art.viewBox, card);
  const trim = boxOf(isTurned ? turned(card) : card);
  const reading = readingOf(art.viewBox, card, stated === undefined ? undefined : [stated]);
  if (art === PLACEHOLDER) return group([placeArt(art, boxOf(card), COVERING, resources)], { place });
  if (reading?.bleed && stated === undefined) {
    const [cut, where] = [
      rounded(reading.bleed, 3),
      component.isNamed ? `the component "${component.name}"` : 'a cards.yaml',
    ];
    onGuess(
      String(cut),
      `Pictures with the shape of ${path} are taken to have bleed, so ${cut} mm is cut off each side. To print them whole, add "picture-bleed: 0" to ${where}; "picture-bleed: ${cut}mm" says that the cut is right.`,
    );
  } else if (!reading && stated === 0)
    onGuess('whole', `${path} prints whole, though it is not the shape of ${describeSize(card)}.`);
  else if (!reading) {
    const pixelsOf = (bleed: Mm) =>
      [trim.width, trim.height]
        .map((length) => Math.round(((length + 2 * bleed) / MM_PER_INCH) * PRINT_DPI))
        .join(' × ');
    report(
      'picture-shape',
      place(),
      `${path} is not the shape of ${component.shape.kind === 'rectangle' ? 'a card' : 'the box around a piece'} of ${describeSize(card)}, with ${stated === undefined ? 'bleed or without' : `${rounded(stated)} mm of bleed`}`,
      `make it ${pixelsOf(0)} pixels, or ${pixelsOf(stated ?? 3.175)} with bleed, or give the cards' "size:" in a cards.yaml`,
    );
  }
  const transform =
    reading && stated !== 0 ? fitInto(art.viewBox, grow(trim, reading.bleed), COVERING) : fitInto(art.viewBox, trim);
  const nearlyFills = contains(transformBox(transform, art.viewBox), trim, WIDEST_FILLED_GAP);
  const { source } = art;
  const isRectangle = component.shape.kind === 'rectangle';
  // Pixels that come to 300 dpi with the bleed leave no doubt that it is there.
  if (source && reading?.bleed && !reading.isRound && stated === undefined && isRectangle)
    resources.icons.pictures.whenVerified(source, async () => {
      if (!(await edgeOf(source)).isRounded) return;
      report(
        'card-edge',
        place(),
        `${path} has round corners, but the shape of a card with bleed, so ${rounded(reading.bleed)} mm is cut off each side`,
        `if it has no bleed, give the cards' "size:" in a cards.yaml, such as ${sizeWithShapeOf(art.viewBox, card)}`,
      );
    });
  const turn = isTurned ? quarterTurn(card, side) : undefined;
  const mend = (picture: PictureSource) => {
    if (isRectangle) return MendedPicture.of(picture);
    const toPicture = invert(
      [turn ?? IDENTITY, transform, scaling(art.viewBox.width, art.viewBox.height)].reduce(multiply),
    );
    return ShapedPicture.of(picture, (depth) => transformPath(toPicture, grownOutlineOf(component, -depth, side)));
  };
  const whole = source && nearlyFills && !reading?.bleed ? rasterArt(mend(source), place) : art;
  const drawn = drawArt(whole, transform, nearlyFills ? grow(trim, MADE_BLEED) : undefined, resources);
  return group([drawn], { transform: turn, place });
}
