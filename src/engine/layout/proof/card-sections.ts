import { groupBy, remember } from '../../base/collections.ts';
import { type Colour, rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  describeSize,
  grow,
  intersection,
  joinPaths,
  type Mm,
  type Path,
  polyline,
  rectangle,
  rounded,
  type Size,
  scaling,
  toPoints,
} from '../../base/geometry.ts';
import { counted, listed, tally } from '../../base/messages.ts';
import type { Diagnostic } from '../../base/problems.ts';
import { isFields, isScalar, placeOf, type Value } from '../../base/values.ts';
import type { ChangedCard, WordChange } from '../../model/changes.ts';
import type { Card, Side } from '../../model/game.ts';
import { isSameSize } from '../../model/sizes.ts';
import { type DataString, deckStrings } from '../../model/translation/deck-strings.ts';
import { group, moved, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { TextBoxLayout } from '../../template/resources.ts';
import { gap, heightOf, type Slice, sliceOf } from '../paginate.ts';
import { printedName } from '../plain-text.ts';
import {
  abridged,
  assumptionWords,
  editionOf,
  type MarkedCard,
  type Proof,
  type ProofEntry,
  type ProofSection,
  placeInDeck,
  SIGN_OFF_LABELS,
  VERBS,
  writeFinding,
} from './model.ts';
import {
  COLOURS,
  COLUMN_GAP,
  drawAt,
  isolated,
  ProofGalley,
  type ProofTypesetter,
  rule,
  SIZES,
  SMALL,
  STYLES,
  type StyledText,
  sideBySide,
  unbroken,
  type WordStyle,
} from './typesetting.ts';
import { assumedOn, bareValueText } from './values.ts';

// A section of the proof for each card: its head, its pictures, and the notes beside them.
/** The most that a card's head takes, with a name in a tall script. */
const HEAD_ROOM: Mm = 16;
const NOTES_ROOM: Mm = 7.5;
const ASSUMED_LETTERS = 100;
const DATA = { isData: true };
const QUOTED_LETTERS = 32;
const SIDE_NAMES = { face: 'Face', back: 'Back' };

export const anchorOf = (index: number): string => `card-${index + 1}`;

/** Each card is drawn only when the paginator asks for its section. */
export function* cardSections(proof: Proof, room: Size, typesetter: ProofTypesetter): Generator<ProofSection> {
  const { source, edition } = proof;
  const findingsById = new Map<string, Diagnostic[]>();
  for (const each of proof.diagnostics)
    for (const { id } of each.cards) remember(findingsById, id, () => []).push(each);
  const sourceStrings = source ? deckStrings(source.game, source.rules, edition.project.translation?.fields) : [];
  const strings = groupBy(sourceStrings, ({ card }) => card?.id);

  for (const [index, entry] of proof.entries.entries()) {
    const { card, kind } = entry;
    const isPresent = kind !== 'removed';
    const drawn = isPresent && card.count > 0 ? proof.draw(card) : undefined;
    const sets = figuresOf(proof, entry, drawn);
    const { slices, textAt } = arrangeFigures(
      sets,
      { ...room, height: room.height - HEAD_ROOM },
      proof.bleed,
      typesetter,
    );
    const galley = new ProofGalley(typesetter, room.width - (textAt ?? 0));
    // Text that goes below follows the first row of pictures, so that the two share a page.
    const rows = textAt === undefined ? slices : [];
    galley.add(rows.slice(0, 1));

    const findings = (isPresent && findingsById.get(card.id)) || [];
    if (findings.length > 0) galley.heading('Findings');
    for (const each of findings)
      writeFinding(galley, edition, each, each.cards.length > 1 ? `on ${counted(each.cards.length, 'card')}` : '');
    if (findings.some(({ code }) => code.endsWith('-overflow')))
      galley.note('A magenta frame on the card marks what does not fit.');
    if (entry.kind === 'changed') writeCardChanges(galley, entry.change);
    else {
      galley.heading('Data');
      for (const [name, value] of Object.entries(card.fields)) writeValue(galley, name, value);
    }
    if (source && isPresent) writeSource(galley, source.game.language, card, strings.get(card.id) ?? []);
    const assumed = isPresent ? assumedOn(card) : [];
    if (assumed.length > 0) galley.heading('Assumed values');
    for (const each of assumed) galley.task(assumptionWords(each, ASSUMED_LETTERS));
    writeTypeSizes(galley, card, drawn?.boxes ?? [], edition);
    galley.add(rows.slice(1));
    galley.heading('Your marks');
    if (isPresent) galley.choices('checked', ['Words', 'Numbers', 'Art']);
    galley.choices('verdict', ['Approve', isPresent ? 'Change' : 'Keep it']);
    galley.add([unbroken([gap(NOTES_ROOM), rule(galley.width)])]);

    const text = { x: textAt ?? 0, slices: galley.slices };
    yield {
      anchor: anchorOf(index),
      cardNumber: index + 1,
      startsPage: index === 0,
      minRoom: Infinity,
      head: (isContinued) => headOf(proof, entry, index + 1, findings, isContinued, room.width, typesetter),
      flows: textAt === undefined ? [text] : [{ x: 0, slices }, text],
    };
  }
}

function figuresOf({ edition, since }: Proof, entry: ProofEntry, drawn: MarkedCard | undefined): CardFigure[][] {
  const old = since?.old;
  const sidesOf = (of: Edition): Side[] => (of.project.hasBacks ? ['face', 'back'] : ['face']);
  const now = (side: Side, caption: string): CardFigure => ({
    caption: drawn?.[side] ? caption : `${caption}: none`,
    side: drawn?.[side] ?? group([]),
    size: entry.card.component.size,
  });
  const was = entry.kind === 'changed' ? entry.change.old : entry.card;
  const before = (from: Edition, side: Side): CardFigure => {
    const exists = sidesOf(from).includes(side);
    return {
      caption: `${SIDE_NAMES[side]}, before${exists ? '' : ': none'}`,
      side: exists ? from[side](was) : group([]),
      size: was.component.size,
    };
  };
  if (!drawn)
    return old && entry.kind !== 'added' && was.count > 0 ? sidesOf(old).map((side) => [before(old, side)]) : [];
  if (entry.kind !== 'changed' || !old || was.count === 0)
    return sidesOf(edition).map((side) => [now(side, SIDE_NAMES[side])]);
  if (entry.change.areas.size === 0) return [[now('face', 'Face, before and after')]];
  return Array.from(entry.change.areas, ([side, changed]) =>
    [before(old, side), now(side, `${SIDE_NAMES[side]}, after`)].map((figure) => ({
      ...figure,
      changed: isSameSize(was.component.size, entry.card.component.size) ? changed : [boxOf(figure.size)],
    })),
  );
}

function headOf(
  proof: Proof,
  entry: ProofEntry,
  number: number,
  findings: readonly Diagnostic[],
  isContinued: boolean,
  width: Mm,
  typesetter: ProofTypesetter,
): Slice {
  const { card, kind } = entry;
  const edition = editionOf(proof, entry);
  const large = { size: SIZES.heading, align: 'left' } as const;
  const numeral = typesetter.line(`${number}`, STYLES.quiet, width, large);
  const signOff = proof.signOffs?.cards.get(card);
  const label = signOff ? SIGN_OFF_LABELS[signOff.state] : (['', STYLES.quiet] as const);
  const [state, style] = isContinued ? ['continued', STYLES.aside] : label;
  const status = typesetter.line(state, style, width, { align: 'right' });
  const x = numeral.width + 3;
  const nameWidth = width - x - status.width - 3;
  const name = typesetter.line(printedName(edition, card), STYLES.strong, nameWidth, { ...large, ...DATA });
  const title = sideBySide({ x: 0, slices: [numeral] }, { x, slices: [name] }, { x: 0, slices: [status] });
  const place = placeInDeck(edition, placeOf(card.fields));
  const facts = [counted(card.count, 'copy', 'copies'), kind === 'removed' ? `was in ${place}` : place];
  if (signOff?.changes) facts.push(`${signOff.changes} changed after sign-off`);
  const worst = findings.some(({ severity }) => severity === 'error') ? STYLES.error : STYLES.warning;
  const words: StyledText = [
    [kind === 'card' ? '' : `${VERBS[kind]} · `, STYLES.strong],
    [findings.length > 0 ? `${tally(findings)} · ` : '', worst],
    [facts.filter(Boolean).join(' · '), STYLES.quiet],
  ];
  const details = isContinued ? [] : typesetter.lines(words, width, SMALL);
  return unbroken([rule(width, COLOURS.ink, 0.3), gap(0.8), ...title, ...details, gap(2)]);
}

/** Placeholders are grey, so that the eye finds the words between them. */
function withPlaceholders(text: string): StyledText {
  let depth = 0;
  return text.split(/(?=\{)|(?<=\})/).map((part) => {
    if (part.startsWith('{')) depth++;
    // The braces of a plural form, one level further in, hold words again.
    const isPlaceholder = depth % 2 === 1;
    if (part.endsWith('}')) depth = Math.max(0, depth - 1);
    return [part, isPlaceholder ? STYLES.quiet : STYLES.plain];
  });
}

function writeValue(galley: ProofGalley, name: string, value: Value | undefined): void {
  if (value === undefined) return;
  const parts = isScalar(value) ? [] : Object.entries(value);
  const isProse = (part: Value | undefined) => typeof part === 'string' && /[\s,]/.test(part);
  if (parts.some(([, part]) => isFields(part) || isProse(part))) {
    for (const [key, part] of parts)
      writeValue(galley, `${name}.${Array.isArray(value) ? Number(key) + 1 : key}`, part);
    return;
  }
  const text = bareValueText(value);
  galley.row(name, text.trim() ? withPlaceholders(text) : [['empty', STYLES.aside]], DATA);
}

function writeSource(galley: ProofGalley, language: string, card: Card, strings: readonly DataString[]): void {
  if (strings.length > 0) galley.heading(`Source text (${language})`);
  for (const { key, text } of strings) {
    const path = key.slice(`card.${card.id}.`.length).replace(/(?<=\.)\d+(?=\.|$)/g, (item) => `${Number(item) + 1}`);
    galley.row(path, withPlaceholders(text), DATA);
  }
}

/** Lists the size of the card's `text`, or else of its longest text, and of any other that is long or had to shrink. */
function writeTypeSizes(galley: ProofGalley, { fields }: Card, boxes: readonly TextBoxLayout[], edition: Edition) {
  const { typesetter } = edition.resources;
  const texts = boxes.map(({ spans, frame, layout }) => {
    const words = spans
      .map(({ text, icon }) => (icon ? ' ' : text))
      .join('')
      .trim();
    // A language can have type sizes of its own, so the template's is not the one to compare with.
    const asked = frame.minSize ? typesetter.layout(spans, { ...frame, minSize: undefined }).size : layout.size;
    const isMain = spans.some(({ tag }) => tag.phrase !== undefined && tag.phrase.text === fields.text);
    return { words, layout, asked, isMain, isShrunk: layout.size < asked - 0.01 };
  });
  const long = Math.min(QUOTED_LETTERS, Math.max(1, ...texts.map(({ words }) => words.length)));
  const hasMain = texts.some(({ isMain }) => isMain);
  const listedTexts = texts.filter(
    ({ words, layout, isMain, isShrunk }) =>
      isMain || isShrunk || layout.excess > 0 || words.length >= (hasMain ? QUOTED_LETTERS : long),
  );
  const points = (size: number) => `${rounded(toPoints(size))}\u00a0pt`;
  if (listedTexts.length > 0) galley.heading('Type size');
  for (const { words, layout, asked, isShrunk } of listedTexts)
    galley.row(points(layout.size), [
      [isolated(abridged(words, QUOTED_LETTERS))],
      [isShrunk ? ` (shrunk from ${points(asked)})` : '', STYLES.aside],
      [layout.excess > 0 ? ' does not fit' : '', STYLES.error],
    ]);
}

/** Styles removed and added words. Line ends and spaces get a symbol, or their change would not show. */
const withChanges = (words: readonly WordChange[]): StyledText =>
  words.flatMap(({ kind, text }, index): [string, WordStyle?][] => {
    if (kind === 'same') return [[text]];
    const space = kind === 'added' && words[index - 1]?.kind === 'removed' ? ' ' : '';
    return [[space], [text.replaceAll('\n', '¶').replace(/^ +$/, '·'), STYLES[kind]]];
  });

function writeCardChanges(galley: ProofGalley, { card, old, fields, sides, printed }: ChangedCard): void {
  galley.heading('What changed');
  for (const { field, old: was, new: is, words } of fields) {
    const whole = (kind: WordChange['kind'], value: Value | null) =>
      value === null ? [] : [{ kind, text: bareValueText(value) || 'empty' }];
    // A line through a lone digit is easy to miss.
    const arrow: WordChange[] = was !== null && is !== null ? [{ kind: 'same', text: ' → ' }] : [];
    galley.row(field, withChanges(words ?? [...whole('removed', was), ...arrow, ...whole('added', is)]), DATA);
  }
  if (printed) galley.row('it reads', withChanges(printed), DATA);
  const [oldSize, size] = [old.component.size, card.component.size];
  if (card.count === 0) galley.note('It has no copies now, and does not print.');
  else if (old.count === 0) galley.note('It had no copies before.');
  else if (!isSameSize(oldSize, size))
    galley.note(`The size changed from ${describeSize(oldSize)} to ${describeSize(size)}.`);
  else if (sides.length === 0) galley.note('It looks as it did.');
  else if (fields.every(({ field }) => field === 'count'))
    galley.note(`Its ${listed(sides, 'and')} changed through a template, a font, a picture or a rule.`);
}

interface CardFigure {
  readonly caption: string;
  readonly side: SceneNode;
  readonly size: Size;
  readonly changed?: readonly Box[];
}

const FIGURE_GAP: Mm = 4;
const CAPTION_HEIGHT: Mm = 4.5;
const TEXT_WIDTH = { comfortable: 72, least: 48 };

/**
 * Finds the best place for a card's pictures in a page's room. The figures of a set stay side by side.
 * They are made smaller, and say so, only if the paper cannot hold them. Without `textAt`, the text goes below them.
 */
function arrangeFigures(
  sets: readonly (readonly CardFigure[])[],
  room: Size,
  bleed: Mm,
  typesetter: ProofTypesetter,
): { slices: readonly Slice[]; textAt?: Mm } {
  if (sets.length === 0) return { slices: [] };
  const figures = sets.flat();
  const largest = (side: keyof Size) => Math.max(...figures.map(({ size }) => size[side])) + 2 * bleed;
  const across = Math.max(...sets.map(({ length }) => length));
  const fit = Math.min(
    (room.width - (across - 1) * FIGURE_GAP) / across / largest('width'),
    (room.height - CAPTION_HEIGHT) / largest('height'),
  );
  const scale = fit >= 1 ? 1 : Math.floor(fit * 100) / 100;
  const [width, height] = [largest('width') * scale, largest('height') * scale];
  const widthOf = (count: number) => count * (width + FIGURE_GAP) - FIGURE_GAP;

  const row = (some: readonly CardFigure[]): Slice[] =>
    sideBySide(
      ...some.map(({ caption, side, size, changed }, index) => {
        const words = scale < 1 ? `${caption}, at ${Math.round(scale * 100)}% of its size` : caption;
        const line = typesetter.line(words, STYLES.aside, width, SMALL);
        const picture = sliceOf(withGuides(side, size, bleed, scale, changed), height);
        const below = sliceOf(group(drawAt(line, 0, 0.8)), CAPTION_HEIGHT);
        return { x: index * (width + FIGURE_GAP), slices: [unbroken([picture, below])] };
      }),
    );
  const beside = (count: number) => room.width - widthOf(count) - COLUMN_GAP;
  if (beside(figures.length) >= TEXT_WIDTH.comfortable)
    return { slices: row(figures), textAt: widthOf(figures.length) + COLUMN_GAP };
  const rows = sets.flatMap((set, index) => (index > 0 ? [gap(2), ...row(set)] : row(set)));
  const rowFits = widthOf(figures.length) <= room.width + 1e-6;
  if (beside(across) >= TEXT_WIDTH.least && (heightOf(rows) <= room.height || !rowFits))
    return { slices: rows, textAt: widthOf(across) + COLUMN_GAP };
  return { slices: rowFits ? row(figures) : rows };
}

/** How far inside the trim most printers want text to stay. */
export const SAFE_MARGIN: Mm = 3;

interface Guide {
  readonly colour: Colour;
  readonly width: Mm;
  readonly dash: readonly number[];
}

// The guides differ in line as well as in colour, so that they can be told apart in black and white.
export const GUIDES = {
  trim: { colour: COLOURS.ink, width: 0.15, dash: [] },
  bleed: { colour: COLOURS.grey, width: 0.15, dash: [0.3, 0.6] },
  safe: { colour: rgb(0, 130, 200), width: 0.15, dash: [1.5, 1] },
  changed: { colour: rgb(240, 90, 0), width: 0.35, dash: [] },
} satisfies Record<string, Guide>;

/** The veil pales what has not changed, because no colour of frame stands out on every card. */
const VEIL = rgb(255, 255, 255, 0.55);

/** White lies under the line, so that it shows on dark art too. */
function guideLines(path: Path, { colour, width, dash }: Guide, scale = 1): SceneNode[] {
  const line = (paint: Colour, wide: Mm) =>
    stroked(path, { ...solidStroke(wide / scale, paint), dash: dash.map((length) => length / scale) });
  return [line(WHITE, width + 0.3), line(colour, width)];
}

export const guideSample = (guide: Guide, length: Mm): SceneNode =>
  group(guideLines(polyline([0, 0, length, 0]), guide));

/** Draws a side with its guides, from the corner of its bleed. */
function withGuides(side: SceneNode, size: Size, bleed: Mm, scale: number, changed: readonly Box[] = []): SceneNode {
  const trim = boxOf(size);
  const edge = rectangle(grow(trim, bleed));
  const areas = changed.flatMap((box) => intersection(box, trim) ?? []).map((box) => rectangle(box));
  const veil: SceneNode = { kind: 'shape', path: joinPaths([edge, ...areas]), evenOdd: true, fill: VEIL };
  const nodes = [
    group([side], { clip: { path: edge } }),
    ...(areas.length > 0 ? [veil] : []),
    ...guideLines(edge, GUIDES.bleed, scale),
    ...guideLines(rectangle(trim), GUIDES.trim, scale),
    ...guideLines(rectangle(grow(trim, -SAFE_MARGIN)), GUIDES.safe, scale),
    // The frame may cross words, so it is thin and has no white under it.
    ...areas.map((path) => stroked(path, solidStroke(GUIDES.changed.width / scale, GUIDES.changed.colour))),
  ];
  return group([moved(group(nodes), bleed, bleed)], { transform: scaling(scale) });
}
