import { remember } from '../../base/collections.ts';
import { colourText, inkColour, isPaper, parseColour } from '../../base/colour.ts';
import { describePlace, type Place, type Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Card } from '../../model/game.ts';
import { patternsOn } from '../../scene/effects.ts';
import { coloursOf, type Group, group, type Plate, type SceneNode } from '../../scene/nodes.ts';
import { holdsPlates, inksIn, isShown } from '../../scene/plates.ts';
import { alone, isBlended, type Mark, marksIn, placeOfMark, wholeSide } from '../../scene/walk.ts';
import type { Finding, PreflightSide, PrintNeeds } from './check.ts';
import { hairlines } from './hairlines.ts';
import { tinyType } from './tiny-type.ts';

/** The lines are what finishers ask for. The type is the size at which a plain letter's strokes are that thick. */
const FINEST: Partial<Record<Plate['kind'], PrintNeeds>> = {
  foil: { who: 'foil', thinnestLinePoints: 0.56, smallestTypePoints: 7 },
  varnish: { who: 'varnish', thinnestLinePoints: 0.5, smallestTypePoints: 6 },
};

const plateOf = ({ node }: Mark) => (node.kind === 'group' ? node.plate : undefined);

/** The groups that are on a plate, and the shapes and texts outside them that have a spot ink. */
const platesAndSpots = (scene: SceneNode) =>
  marksIn(
    wholeSide(scene),
    ({ node }) => holdsPlates(node),
    (mark) => plateOf(mark) !== undefined,
  );

function placeOfPlate({ node }: Mark): (() => Place) | undefined {
  const drawn = node.kind === 'group' ? node.children[0]?.origin : undefined;
  const origin = drawn?.usedBy ?? drawn;
  return origin && (() => origin.place('plate'));
}

/** Checks spot inks, plates and overprint. */
export function* plates(side: PreflightSide): Generator<Finding> {
  const { scene, needs } = side;
  if (needs.hasPlates === undefined || !holdsPlates(scene)) return;
  for (const mark of platesAndSpots(scene)) {
    yield* needs.hasPlates ? finish(mark, side) : lostPlates(mark, needs.who);
    yield* platesInPatterns(mark);
  }
  yield* whiteOverprints(wholeSide(scene));
}

const FOR_A_FACTORY = 'use "export press" for a factory that has them, or waive this if that will do';

function* lostPlates(mark: Mark, who: string, hint = FOR_A_FACTORY): Generator<Finding> {
  const plate = plateOf(mark);
  if (plate) {
    const result = isShown(plate) ? 'prints in the colours that it is drawn in' : 'is left out';
    yield {
      code: 'lost-plate',
      place: placeOfPlate(mark),
      message: `${who} has no plates, so "${plate.name}" ${result}`,
      hint,
    };
  }
  for (const { spot, place = placeOfMark(mark) } of coloursOf(mark.node))
    if (spot)
      yield {
        code: 'lost-plate',
        place,
        message: `${who} has no spot inks, so "${spot.name}" prints as its stand-in`,
        hint,
      };
}

function* platesInPatterns({ node }: Mark): Generator<Finding> {
  for (const { tile } of patternsOn(node))
    for (const mark of tile.nodes.flatMap(platesAndSpots))
      yield* plateOf(mark)
        ? lostPlates(mark, 'a pattern', 'put the plate on what the pattern fills')
        : platesInPatterns(mark);
}

const groupsAround = ({ parent }: Mark): Group[] =>
  parent?.node.kind === 'group' ? [parent.node, ...groupsAround(parent)] : [];

function* finish(mark: Mark, side: PreflightSide): Generator<Finding> {
  const plate = plateOf(mark);
  const around = groupsAround(mark).filter(({ overprint }) => !overprint);
  if (!plate && around.some((each) => isBlended(each) && each.blend !== 'multiply' && each.blend !== 'darken'))
    yield* lostPlates(mark, 'a blend mode', 'use multiply or darken, or no blend');
  if (!plate || mark.node.kind !== 'group') return;
  if (around.some((each) => each.mask || isBlended(each))) {
    const message = `"${plate.name}" cannot be inside something that has a mask or a blend mode`;
    yield {
      code: 'faint-plate',
      place: placeOfPlate(mark),
      message,
      hint: 'move it out, and give it a mask of its own',
    };
  }
  if (plate.kind === 'white') return;
  const shown = { ...mark, node: group(mark.node.children) };
  const isFaint = ({ node, opacity }: Mark) =>
    opacity < 0.99 || coloursOf(node).some(({ alpha }) => alpha > 0 && alpha < 1) || fadesOut(node);
  if (marksIn(shown, () => true).some(isFaint)) {
    const message = `"${plate.name}" is there or not, and cannot be translucent`;
    yield {
      code: 'faint-plate',
      place: placeOfPlate(mark),
      message,
      hint: 'take the opacity off this, and off what holds it',
    };
  }
  const needs = FINEST[plate.kind];
  if (!needs || mark.role === 'art') return;
  for (const check of [hairlines, tinyType]) yield* check({ ...side, scene: alone(shown), needs });
}

const fadesOut = (node: SceneNode) =>
  node.kind === 'shape' && node.fill && 'stops' in node.fill && coloursOf(node).some(({ alpha }) => alpha === 0);

function* whiteOverprints(side: Mark): Generator<Finding> {
  const isOverprint = ({ node }: Mark) => node.kind === 'group' && node.overprint === true;
  const isInk = (mark: Mark) => !plateOf(mark);
  for (const whole of marksIn(side, (mark) => isInk(mark) && holdsPlates(mark.node), isOverprint).filter(isOverprint))
    for (const mark of marksIn(whole, isInk)) {
      const { node } = mark;
      if (node.kind !== 'shape' && node.kind !== 'text') continue;
      if (!coloursOf(node).every((colour) => isPaper(colour) && colour.alpha > 0)) continue;
      const hint = 'take its overprint off, or put it on a plate for white ink with plate="White"';
      yield {
        code: 'white-overprint',
        place: placeOfMark(mark),
        message: 'white that overprints prints nothing',
        hint,
      };
    }
}

/** Reports a card's own spot colour that is on none of its sides, as when a built-in design has darkened it. */
export function checkOwnInk({ fields }: Card, sides: readonly SceneNode[], report: Report): void {
  const field = fields.colour === undefined ? 'color' : 'colour';
  const typed = fields[field];
  const name = typeof typed === 'string' ? parseColour(typed)?.spot?.name : undefined;
  if (!name || inksIn(sides).spots.some((spot) => spot.name === name)) return;
  const hint = 'a built-in design darkens a light ink into process inks; use a darker one, or draw it in a template';
  report('lost-plate', placeOf(fields, field), `nothing on this card prints in "${name}"`, hint);
}

interface InkUse {
  readonly name: string;
  /** All that must agree wherever the name is used. */
  readonly meaning: string;
  readonly place: () => Place;
}

/** `Pantone 186c` and `PMS 186 C` are one ink, but a press would make a plate for each. */
const keyOf = (name: string) =>
  name
    .toLowerCase()
    .replace(/^pms/, 'pantone')
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Gives a function that takes each side in turn, and reports a name that an earlier use spells or means otherwise. */
export function inkRegister(): (scene: SceneNode, report: Report, fallback: () => Place) => void {
  const firstUses = new Map<string, InkUse>();
  return (scene, report, fallback) => {
    for (const use of platesAndSpots(scene).flatMap((mark) => usesIn(mark, fallback))) {
      const first = remember(firstUses, keyOf(use.name), () => use);
      if (first.name === use.name && first.meaning === use.meaning) continue;
      const [message, hint] =
        first.name === use.name
          ? [
              `"${use.name}" is ${use.meaning} here, and ${first.meaning} elsewhere`,
              'make them agree, or give one another name',
            ]
          : [`"${use.name}" and "${first.name}" would be two plates`, 'spell them alike'];
      report('ink-clash', use.place(), message, `${hint}; the other is at ${describePlace(first.place())}`);
    }
  };
}

function usesIn(mark: Mark, fallback: () => Place): InkUse[] {
  const plate = plateOf(mark);
  if (plate) return [{ name: plate.name, meaning: `a plate for ${plate.kind}`, place: placeOfPlate(mark) ?? fallback }];
  return coloursOf(mark.node).flatMap(({ spot, place = placeOfMark(mark) ?? fallback }) =>
    spot ? { name: spot.name, meaning: colourText(inkColour(spot.standIn)), place } : [],
  );
}
