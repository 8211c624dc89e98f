// Finds text that cannot be read on a drawn side: cut off, covered, too like its ground, or printed over other text.
import { sum } from '../../../base/collections.ts';
import type { Colour } from '../../../base/colour.ts';
import { boxOf, intersection, rectangle, rounded, scaleOf, toPoints, union } from '../../../base/geometry.ts';
import { describePlace } from '../../../base/problems.ts';
import { outlineOf } from '../../../model/outline.ts';
import { averageOf, type Clip } from '../../../scene/nodes.ts';
import { boxOfMark, type Mark, marksIn, placeOfMark, wholeSide } from '../../../scene/walk.ts';
import { SEMIBOLD } from '../../../text/model.ts';
import { type Finding, quotedStart } from '../../preflight/check.ts';
import type { DrawnSide } from '../check.ts';
import { type Letter, type Lettering, lettersOf, pointsOf, sharedInk, type TextMark } from './letters.ts';
import { laidOn, type Sight } from './probes.ts';
import { coverageOf, isInside, look, type Seen } from './surroundings.ts';

/** A text with the copies that are drawn under it as its shadow or outline. */
interface Stack extends Lettering {
  readonly copies: readonly TextMark[];
}

/** Contrast ratios as WCAG defines them. Its own limits are for screens, and many a printed card that reads well is below them. */
const LEAST_CONTRAST = { small: 2.5, large: 2 };
const LARGE_POINTS = { regular: 14, bold: 11 };
/** A thinner outline does not set letters off, in ems. */
const THINNEST_OUTLINE = 0.03;
/** How far a shadow lies from its text at most, in ems. */
const FURTHEST_SHADOW = 0.25;
/** The share of a letter's points that must be out of sight, or faint, for it to be lost. */
const LOST = { hidden: 0.25, faint: 0.6 };
/** A busy picture takes a letter here and there, so this many of them, or this share, must be faint. */
const FAINT_LETTERS = { count: 3, share: 0.2 };
/** Less of a letter shows through a cover. */
const SHOWN = 0.25;
/** Letters that only touch share less ink, all told, in letters. */
const OVERLAP = 0.08;

const DECORATION = 'give it role="art" if it is only decoration';

export async function* legibility(side: DrawnSide): AsyncGenerator<Finding> {
  const marks = marksIn(
    wholeSide(side.scene),
    ({ node, opacity }) => opacity > 0 && (node.kind !== 'group' || node.opacity !== 0),
  );
  const texts = marks.filter((mark): mark is TextMark => mark.node.kind === 'text' && !mark.role);
  const { card, of, size } = side;
  const edge = {
    path: card && (of === 'face' || of === 'back') ? outlineOf(card.component, of) : rectangle(boxOf(size)),
  };
  const whole: Stack[] = [];
  for (const text of stacksOf(texts)) {
    const finding = cutOff(text, edge, card ? 'card' : 'page');
    if (finding) yield finding;
    else whole.push(text);
  }
  const seen = await look(side, whole, marks, new Set(texts));
  const readable: Stack[] = [];
  for (const text of whole) {
    const view = seen.get(text);
    const finding = view && (covered(text, view) ?? faint(text, view));
    if (finding) yield finding;
    else readable.push(text);
  }
  for (const [index, text] of readable.entries())
    for (const below of readable.slice(0, index)) yield* overlapping(text, below);
}

const hasPaint = ({ node: { fill, outline } }: TextMark) => averageOf(fill).alpha > 0 || Boolean(outline?.width);

function stacksOf(marks: readonly TextMark[]): Stack[] {
  const stacks: Stack[] = [];
  for (const mark of marks.filter(hasPaint)) {
    const letters = lettersOf(mark);
    const box = letters.map((letter) => letter.box).reduce(union, undefined);
    if (!box) continue;
    const under = stacks.find((each) => isCopy(each.letters, letters));
    if (under) stacks.splice(stacks.indexOf(under), 1);
    stacks.push({ mark, box, letters, copies: under ? [...under.copies, under.mark] : [] });
  }
  return stacks;
}

const isCopy = (one: readonly Letter[], other: readonly Letter[]) =>
  one.length === other.length &&
  one.every(({ path, box, toSide }, index) => {
    const twin = other[index];
    return (
      twin?.path === path && Math.hypot(twin.box.x - box.x, twin.box.y - box.y) <= FURTHEST_SHADOW * scaleOf(toSide)
    );
  });

/** The words from the line of a letter on. */
const quoted = ({ mark: { node } }: Lettering, { run }: Letter) => quotedStart({ ...node, runs: node.runs.slice(run) });

/** A text that no template placed is told from others by its words. */
function findingOn(text: Lettering, letter: Letter, code: Finding['code'], fault: string, hint: string): Finding {
  const place = placeOfMark(text.mark);
  const words = quoted(text, letter);
  return {
    code,
    place,
    message: `${place ? 'this text' : words} ${fault}`,
    hint: place ? `in ${words}, ${hint}` : hint,
  };
}

const shareOf = <Item>(items: readonly Item[], test: (item: Item) => boolean) =>
  items.filter(test).length / (items.length || 1);

const howMany = (lost: readonly Letter[], { letters }: Lettering) =>
  lost.length === letters.length ? 'every letter is' : lost.length === 1 ? '1 letter is' : `${lost.length} letters are`;

function cutOff(text: Stack, edge: Clip, sheet: string): Finding | undefined {
  for (const area of [edge, ...text.mark.clips]) {
    if (coverageOf(area, text.box) === 'all') continue;
    const lost = text.letters.filter(
      (letter) => shareOf(pointsOf(letter), (point) => !isInside(area, point)) >= LOST.hidden,
    );
    if (!lost[0]) continue;
    const [fault, remedy] =
      area === edge
        ? [`runs off the ${sheet}`, 'move it inward, put it in a <textbox> with a width']
        : ['is clipped away', 'move it or enlarge its clip'];
    return findingOn(
      text,
      lost[0],
      'hidden-text',
      fault,
      `${howMany(lost, text)} cut off; ${remedy}, or ${DECORATION}`,
    );
  }
  return undefined;
}

const seenOf = (view: Seen, letter: Letter) => view.sightsOf(letter).filter((sight) => sight !== undefined);

function covered(text: Stack, view: Seen): Finding | undefined {
  const lost = text.letters.filter(
    (letter) => shareOf(seenOf(view, letter), ({ shown }) => shown < SHOWN) >= LOST.hidden,
  );
  const [first] = lost;
  if (!first) return undefined;
  const cover = view.above.findLast((mark) => isOn(mark, first));
  const place = cover && placeOfMark(cover)?.();
  const cause = place ? `under what is drawn at ${describePlace(place)}` : 'out of sight';
  const remedy = cover
    ? 'move one of them, draw the text later, or let it flow round with shape-subtract'
    : 'move it or change its mask';
  return findingOn(
    text,
    first,
    'hidden-text',
    cover ? 'is covered' : 'is masked away',
    `${howMany(lost, text)} ${cause}; ${remedy}`,
  );
}

function isOn(mark: Mark, { box }: Letter): boolean {
  const bounds = boxOfMark(mark);
  return Boolean(bounds && intersection(bounds, box));
}

const LINEAR = Array.from({ length: 256 }, (_, level) =>
  level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
);

const luminance = ({ rgb: [red, green, blue] }: Colour) =>
  0.2126 * (LINEAR[red] ?? 0) + 0.7152 * (LINEAR[green] ?? 0) + 0.0722 * (LINEAR[blue] ?? 0);

/** The greatest ratio among some colours. */
function contrastOf(colours: readonly Colour[]): number {
  const levels = colours.map(luminance);
  return (Math.max(...levels) + 0.05) / (Math.min(...levels) + 0.05);
}

/** Foil shines, whatever its colour. */
const isOnPlate = (mark: Mark | undefined): boolean =>
  mark !== undefined && ((mark.node.kind === 'group' && mark.node.plate !== undefined) || isOnPlate(mark.parent));

function faint(text: Stack, view: Seen): Finding | undefined {
  const { mark, copies, letters } = text;
  if (isOnPlate(mark)) return undefined;
  const halos = [...copies, mark].flatMap((each) => {
    const { fill, outline, runs } = each.node;
    const isHollow = averageOf(fill).alpha === 0 && copies.length === 0;
    const counts = outline && (isHollow || outline.width >= THINNEST_OUTLINE * (runs[0]?.size ?? 0));
    const paints = [...(each === mark ? [] : [fill]), ...(counts ? [outline.paint] : [])];
    return paints.map((paint) => ({ colour: averageOf(paint), opacity: each.opacity }));
  });
  const contrast = ({ ink, ground }: Sight) =>
    contrastOf([ink, ground, ...halos.map(({ colour, opacity }) => laidOn(ground, colour, opacity))]);
  const needed = ({ toSide, run }: Letter) => {
    const isBold = (mark.node.runs[run]?.font.weight ?? 0) >= SEMIBOLD;
    return LEAST_CONTRAST[toPoints(scaleOf(toSide)) >= LARGE_POINTS[isBold ? 'bold' : 'regular'] ? 'large' : 'small'];
  };
  const lost = letters.filter(
    (letter) => shareOf(seenOf(view, letter), (sight) => contrast(sight) < needed(letter)) >= LOST.faint,
  );
  const [first] = lost;
  if (!first || lost.length < Math.min(FAINT_LETTERS.count, FAINT_LETTERS.share * letters.length)) return undefined;
  const ratios = lost.flatMap((letter) => seenOf(view, letter).map(contrast)).sort((one, other) => one - other);
  const ratio = rounded(Math.floor(10 * (ratios[ratios.length >> 1] ?? 1)) / 10, 1);
  const found = `${howMany(lost, text)} at a contrast of about ${ratio}:1, where ${needed(first)}:1 is needed`;
  const hint = `${found}; change a colour, give it an outline with stroke or a background, or ${DECORATION}`;
  return findingOn(text, first, 'low-contrast', 'is hard to read against what is behind it', hint);
}

function* overlapping(text: Stack, below: Stack): Generator<Finding> {
  const { origin } = text.mark.node;
  const shared = intersection(text.box, below.box);
  // The parts of one text may be kerned or joined into one another, and so may the rulebook's lines, which have no origin.
  if (!shared || origin === below.mark.node.origin) return;
  const [near = [], others = []] = [text, below].map(({ letters }) =>
    letters.filter(({ box }) => intersection(box, shared)),
  );
  const crossings = near.flatMap((letter) =>
    others.flatMap((other) => {
      const box = intersection(letter.box, other.box);
      const ink = box ? sharedInk(letter, other, box) : 0;
      return ink > 0 ? { letter, other, ink } : [];
    }),
  );
  const [first] = crossings;
  if (!first || sum(crossings.map(({ ink }) => ink)) < OVERLAP) return;
  const place = placeOfMark(below.mark)?.();
  const fault = `is printed over ${place ? `the text at ${describePlace(place)}` : 'other text'}`;
  const hint = `it runs into ${quoted(below, first.other)}; move one of them, or give the longer a width and a min-size`;
  yield findingOn(text, first.letter, 'overlapping-text', fault, hint);
}
