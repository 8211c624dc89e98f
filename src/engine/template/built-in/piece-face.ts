// Lays out the built-in face and back of a token, a tile, a divider, a mat or a board. Lengths are millimetres.
import { remember } from '../../base/collections.ts';
import { BLACK, type Colour, lightness, mix, paintText, parseColour, toHex, WHITE } from '../../base/colour.ts';
import { type Box, boxOf, fromPoints, grow, type Mm, rectangle, turned, union } from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import { ignoreProblems, type Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { asCardText } from '../../model/card-text/parse.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import { type FaceSlot, facePlanOf } from '../../model/face-plan.ts';
import type { Card, Component, Game, Side } from '../../model/game.ts';
import { type Look, lookOf } from '../../model/looks.ts';
import { grownOutlineOf } from '../../model/outline.ts';
import { artNamed, PLACEHOLDER } from '../pictures/art.ts';
import type { Resources } from '../resources.ts';
import { type FaceValue, faceValuesOf, isLeftToName, pieceColourOf, type Wording } from './face-values.ts';
import { Room, type Tab, tabOf } from './room.ts';
import { type Row, type Space, type Stack, stackIn, type Words } from './stack.ts';

/** A little more than the ⅛ inch that printers ask for. */
const SAFE: Mm = 3.25;
const BLEED: Mm = 5;
/** A printer holds 5 pt. Words that need less, or less margin, can still be printed and cut at home. */
const LEAST_SIZES = { safe: fromPoints(5.05), tight: fromPoints(4) };
/** A smaller token has no room for a ring inside its edge. */
const LEAST_RINGED: Mm = 18;
/** A board is played on, so little of its picture may be cut off. */
const LEAST_SHOWN = 0.97;
const LEAST_BORDER: Mm = 0.7;
const INK = '#1f1c24';
const PLAIN_BACK = '#2f4f86';

/** The parts of one side of a component that are the same on every piece. */
interface Frame {
  readonly look: Look;
  /** How far inside the edge the ring of a token lies, or the border of a larger piece ends. */
  readonly border: Mm;
  readonly safe: Room;
  /** For what cannot be kept a printer's distance from the cut. */
  readonly tight: Room;
  readonly tab?: Tab;
}

function frameOf(component: Component, side: Side): Frame {
  const look = lookOf(component);
  const short = Math.min(component.size.width, component.size.height);
  const isToken = look === 'token';
  const border = isToken ? (short < LEAST_RINGED ? 0 : 1.3) : Math.min(8, 1.6 + short / 80);
  const safeBy = isToken ? SAFE : Math.max(SAFE, border * 1.7);
  const tightBy = isToken ? Math.max(border + 0.6, Math.min(1, short / 10)) : border + 0.6;
  const inset = (by: Mm) => grownOutlineOf(component, -Math.min(by, short / 2), side);
  if (component.shape.kind !== 'outline')
    return { look, border, safe: new Room(inset(safeBy)), tight: new Room(inset(tightBy)) };
  const tab = tabOf(inset(SAFE), new Room(inset(SAFE)).largestBox(), SAFE);
  const { x, width } = tab?.rest ?? boxOf(component.size);
  const boxIn = (by: Mm) => new Room(inset(by)).boxAround(x + width / 2);
  const body = boxIn(SAFE);
  const [safe, tight] = tab ? [grow(body, -2), grow(body, -0.5)] : [boxIn(safeBy), boxIn(tightBy)];
  return { look, border, tab, safe: new Room(rectangle(safe)), tight: new Room(rectangle(tight)) };
}

const frames = { face: new WeakMap<Component, Frame>(), back: new WeakMap<Component, Frame>() };

/** What a piece says, sorted by how much it matters. */
interface Content {
  readonly name?: Phrase;
  /** A value or a letter that is the point of the piece, and so is large. */
  readonly figure?: Phrase;
  /** Several numbers, with their labels and without. */
  readonly values?: { readonly labelled: Phrase; readonly bare: Phrase };
  readonly kind?: Phrase;
  /** What is left off first comes last. */
  readonly more: readonly FaceValue[];
}

function joined(parts: readonly (Phrase | string)[], patterns: readonly string[], between: string): Phrase | undefined {
  const first = parts.find((part) => part instanceof Phrase);
  let next = 0;
  const text = patterns.join(between).replaceAll('{}', () => `{p${next++}}`);
  return first && new Phrase(text, Object.fromEntries(parts.map((part, at) => [`p${at}`, part])), first.place);
}

const inTurn = (parts: readonly (Phrase | string)[], between: string) =>
  joined(
    parts,
    parts.map(() => '{}'),
    between,
  );

const withLabels = (entries: readonly FaceValue[], pattern: (entry: FaceValue) => string, between: string) =>
  joined(
    entries.flatMap((entry) => (pattern(entry).split('{}').length > 2 ? [entry.label, entry.value] : entry.value)),
    entries.map(pattern),
    between,
  );

const isSign = ({ width, value }: FaceValue) => width <= 4 && !/\p{L}{2}/u.test(value.text.replace(/:[^:]+:/, ''));

function contentOf(card: Card, game: Game, wording: Wording): Content {
  const entries = faceValuesOf(card, game, wording, Infinity);
  const among = (...slots: FaceSlot[]) => entries.filter(({ slot }) => slots.includes(slot));
  const phrases = (some: readonly FaceValue[]) => some.map(({ value }) => value);
  const heads = among('title', 'index');
  const numbers = among('cost', 'badge');
  const more = [...among('text'), ...among('paragraph', 'detail'), ...among('flavor')];
  const columns = [...facePlanOf(game, card.component)].filter(
    ([field, { slot }]) => (slot === 'cost' || slot === 'badge') && !isLeftToName(card, field, game),
  );
  // A tick says nothing without its label.
  const isLone = columns.length === 1 && numbers.length === 1 && numbers[0]?.value.text !== '✓' && more.length === 0;
  const lone = isLone ? numbers[0] : undefined;
  const figure = heads.find(isSign) ?? lone;
  const others = numbers.filter((each) => each !== figure);
  const labelled = withLabels(others, ({ label }) => (label ? '{}\u00a0<b>{}</b>' : '<b>{}</b>'), '\u00a0\u00a0 ');
  // Without labels, only its place says what a number is.
  const inPlace = columns.flatMap(([field]): (Phrase | string)[] => {
    const own = phrases(others.filter((each) => each.field === field));
    return own.length > 0 ? own : ['–'];
  });
  const bare = labelled && joined(inPlace, Array(inPlace.length).fill('<b>{}</b>'), '\u202f·\u202f');
  return {
    name: inTurn(phrases(heads.filter((each) => each !== figure)), ' '),
    figure: figure?.value,
    values: labelled && bare && { labelled: lone ? bare : labelled, bare },
    kind: inTurn(phrases(among('subtitle', 'kind')), '\u00a0· '),
    more,
  };
}

function patternOf({ slot, label }: FaceValue): string {
  if (slot === 'flavor') return '<i>{}</i>';
  return label && slot !== 'text' ? '<b>{}:</b> {}' : '{}';
}

function rowsOf(
  { name, figure, values, kind, more }: Content,
  hasArt: boolean,
  { safe, tight, look }: Frame,
  isCaption: boolean,
): Row[] {
  const unit = Math.min(safe.bounds.width, safe.bounds.height);
  const whole = Math.min(tight.bounds.width, tight.bounds.height);
  const text = withLabels(more, patternOf, '\n');
  const rest = [name, values, kind, text].filter(Boolean).length;
  // With nothing above them, text and numbers take the room of a title.
  const small = Math.min(6, 2.1 + 0.028 * unit) * (hasArt || name || figure ? 1 : 1.4);
  // A tile with running text starts smaller, so that a short one is not much larger than its neighbour's.
  const prose = look === 'tile' && text && name ? 0.85 : 1;
  const row = (role: Words['role'], words: Phrase | undefined, size: Mm): Row[] =>
    words ? [{ text: { role, words, size: size * prose } }] : [];
  const share = (isCaption ? 0.4 : look === 'mat' ? 0.6 : 1) * (text ? 0.4 : ([0.85, 0.64, 0.52][rest] ?? 0.45));
  // An upright piece, such as a standee, has height to spare.
  const side = look === 'mat' || figure ? whole * share : Math.min(0.9 * whole, tight.bounds.height * share);
  const art = hasArt ? side * (figure ? 0.72 : 1) : undefined;
  const large = figure && { role: 'figure' as const, words: figure, size: art ? art * 1.15 : whole * share * 1.05 };
  const isAlone = !isCaption && !art && !figure && !text;
  const nameSize = isAlone ? Math.min(0.34 * whole, 4 + 0.11 * unit) : Math.min(2.1 + 0.085 * unit, 8 + 0.03 * unit);
  const head = [...row('name', name, nameSize), ...row('kind', kind, small * 0.9)];
  const hero = art || large ? [{ art, text: large }] : [];
  return [
    ...(look === 'mat' ? [...head, ...hero] : [...hero, ...head]),
    ...row('text', text, small),
    ...row('values', values?.labelled, small * 1.15),
  ];
}

/** Ever shorter forms of what a piece says. */
function* abridged(content: Content): Generator<Content> {
  for (let kept = content.more.length; kept >= 0; kept--) yield { ...content, more: content.more.slice(0, kept) };
  if (content.kind) yield { ...content, more: [], kind: undefined };
  if (content.values) yield { ...content, more: [], kind: undefined, values: undefined };
}

/** Labels are given up first, then the margin that printers ask for, and only then any of the words. */
function fit(content: Content, hasArt: boolean, anchor: Space['anchor'], frame: Frame, resources: Resources) {
  const art = frame.look === 'token' ? frame.tight : frame.safe;
  const safe = { words: frame.safe, art, anchor, leastSize: LEAST_SIZES.safe };
  const tight = { words: frame.tight, art: frame.tight, anchor, leastSize: LEAST_SIZES.tight };
  for (const shown of abridged(content)) {
    const bare = shown.values && { ...shown, values: { ...shown.values, labelled: shown.values.bare } };
    const tries: [Content | undefined, Space][] = [
      [shown, safe],
      [bare, safe],
      [bare ?? shown, tight],
    ];
    for (const [words, space] of tries) {
      const stack = words && stackIn(space, rowsOf(words, hasArt, frame, anchor === 'bottom'), resources);
      if (stack) return { stack, shown, leastSize: space.leastSize };
    }
  }
  return undefined;
}

/** The name goes into the largest box there is, whose own error then says how much is too long. */
function overflowing({ name, figure }: Content, { tight }: Frame): Stack {
  const words = inTurn([figure ?? [], name ?? []].flat(), ' ');
  const size = LEAST_SIZES.tight;
  return { texts: words ? [{ ...tight.largestBox(), role: 'name', words, size, leading: 1.15, lines: 1 }] : [] };
}

/** Whether an outline, such as a ring, has no patch that is wide enough for a line of words. */
function isThin({ shape, size }: Component, { tight: { bounds } }: Frame): boolean {
  const isSliver = Math.min(bounds.width, bounds.height) < 2 * LEAST_SIZES.tight;
  return shape.kind === 'outline' && (isSliver || bounds.width * bounds.height < 0.1 * size.width * size.height);
}

function reportThin({ name, settings }: Component, report: Report): void {
  const message = 'this shape is too thin for the built-in face to write on, so it prints without words';
  const hint = `make it wider, add templates/cards/${name}.svg.hbs, or waive "no-room" under "allow:"`;
  report('no-room', placeOf(settings, 'shape'), message, hint);
}

function reportLeftOff(card: Card, whole: Content, shown: Partial<Content>, hasLostArt: boolean, report: Report): void {
  const lost = [
    ...(hasLostArt ? ['its art'] : []),
    ...(whole.values && !shown.values ? ['its numbers'] : []),
    ...(whole.kind && !shown.kind ? ['its type'] : []),
    ...whole.more.slice(shown.more?.length).map(({ field }) => `"${field}"`),
  ];
  if (lost.length === 0) return;
  const { name, settings } = card.component;
  const hint = `make it larger, map a column to "ignore" under "columns:", or add templates/cards/${name}.svg.hbs`;
  report('no-room', placeOf(settings, 'size'), `the built-in face has no room for ${listed(lost, 'and')}`, hint);
}

/** A picture that has a ground of its own fills the piece. Anything else stands on it like an icon. */
function artOf({ fields, component }: Card, look: Look, resources: Resources) {
  if (fields.art === undefined) return undefined;
  const art = artNamed(String(fields.art).trim(), () => placeOf(fields, 'art'), ignoreProblems, resources);
  const isPicture = art?.isArt && !art.fillBox && art !== PLACEHOLDER;
  if (!isPicture) return 'icon';
  if (look !== 'mat' && art.source?.header.hasAlpha !== false) return 'cut-out';
  const stretch = (art.viewBox.width / art.viewBox.height) * (component.size.height / component.size.width);
  return look === 'mat' && Math.min(stretch, 1 / stretch) < LEAST_SHOWN ? 'contain' : 'cover';
}

function paintsOf(colour: Colour, isOnColour: boolean) {
  const isLight = lightness(colour) > 0.58;
  const dark = paintText(mix(colour, BLACK, Math.max(0, 1 - 0.36 / Math.max(0.01, lightness(colour)))));
  const onColour = isLight ? toHex(mix(colour, BLACK, 0.78)) : 'white';
  return {
    ground: paintText(colour),
    line: toHex(mix(colour, isLight ? BLACK : WHITE, 0.4)),
    pale: paintText(mix(colour, WHITE, 0.88)),
    onColour,
    accent: isOnColour ? onColour : dark,
    ink: isOnColour ? onColour : INK,
  };
}

interface PieceJob {
  readonly card: Card;
  /** The side whose outline is drawn, and the side whose words are. They differ for a back that repeats the face. */
  readonly side: Side;
  readonly shows: Side;
  readonly game: Game;
  readonly resources: Resources;
  readonly wording: Wording;
  readonly title: string;
  readonly report: Report;
}

/** A back with no words of its own has its component's title, so that it gives no piece away. */
function backContentOf({ card, game, wording, title }: PieceJob): Content & { isPlain: boolean } {
  const own = faceValuesOf(card, game, wording, Infinity).filter(({ slot }) => slot === 'back');
  const [first, ...more] = own;
  if (!first) {
    const name = new Phrase(asCardText(title), {}, () => placeOf(card.component.settings));
    return { name, more: [], isPlain: true };
  }
  if (first.width > 30) return { more: own.map((each) => ({ ...each, label: '' })), isPlain: false };
  return { [isSign(first) ? 'figure' : 'name']: first.value, more, isPlain: false };
}

/** What the built-in face and back of such a piece see as `@piece`. */
export function pieceFaceOf(job: PieceJob) {
  const { card, side, shows, game, resources, wording, report } = job;
  const { component } = card;
  const frame = remember(frames[side], component, () => frameOf(component, side));
  const { look, tab, border } = frame;
  const all = shows === 'face' ? { ...contentOf(card, game, wording), isPlain: false } : backContentOf(job);
  const art = shows === 'face' ? artOf(card, look, resources) : undefined;
  const hasSymbol = art === 'icon' || art === 'cut-out';
  // A picture's own colours could be lost on a strong one.
  const isSolid = look === 'token' && art !== 'cut-out';
  const isCovered = art === 'cover' || art === 'contain';
  // A board's picture is all of it, and its name is only what the lists call it.
  const isBare = isCovered && look === 'mat' && all.more.length === 0;
  const onTab = tab && (all.name ?? all.figure);
  const isBodyEmpty = !art && !all.figure && !all.values && all.more.length === 0;
  const content = isBare || (onTab && !isBodyEmpty) ? { ...all, name: undefined } : all;
  const anchor = isCovered ? 'bottom' : look === 'mat' && all.more.length > 0 ? 'top' : 'middle';
  const fitted =
    fit(content, hasSymbol, anchor, frame, resources) ??
    (hasSymbol ? fit(content, false, anchor, frame, resources) : undefined);
  const isTooThin = !fitted && isThin(component, frame);
  const stack: Stack = fitted?.stack ?? (all.isPlain || isTooThin ? { texts: [] } : overflowing(content, frame));
  if (!isTooThin) reportLeftOff(card, content, fitted?.shown ?? {}, hasSymbol && !stack.art, report);
  else if (!all.isPlain) reportThin(component, report);

  const colour = (all.isPlain ? parseColour(PLAIN_BACK) : pieceColourOf(card, game)) ?? BLACK;
  const paints = paintsOf(colour, isSolid || isCovered);
  const words = stack.texts.reduce<Box | undefined>(union, undefined);
  const padding = 0.2 * Math.min(...stack.texts.map(({ size }) => size));
  return {
    ...paints,
    pale: look === 'mat' ? 'white' : paints.pale,
    bleed: grow(boxOf(component.size), BLEED),
    border: isSolid ? -border : -Math.max(border, LEAST_BORDER),
    rule: look !== 'token' && -border * 1.3,
    isSolid,
    picture: isCovered && art,
    plate: words && { ...grow(words, padding), radius: 2 * padding },
    panel: tab && { ...grow(tab.rest, 0.5), inset: 0.5 - SAFE },
    tab: onTab && { ...tabBoxOf(tab), words: onTab },
    art: stack.art,
    leastSize: fitted?.leastSize ?? LEAST_SIZES.tight,
    texts: stack.texts.map((text) => ({
      ...text,
      isHead: text.role === 'figure' || text.role === 'name',
      isLong: text.lines > 6 && component.shape.kind !== 'circle' && component.shape.kind !== 'hexagon',
    })),
  };
}

/** The box of a tab's words, around its own middle and before it is turned. */
function tabBoxOf(tab: Tab): Box & { turn: number; across: Mm; down: Mm; size: Mm } {
  const { width, height } = tab.turn === 0 ? tab : turned(tab);
  const middle = { across: tab.x + tab.width / 2, down: tab.y + tab.height / 2 };
  return { ...middle, turn: tab.turn, x: -width / 2, y: -height / 2, width, height, size: Math.min(7, height / 1.15) };
}
