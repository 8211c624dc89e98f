import { remember } from '../../base/collections.ts';
import { boxOf, type Mm, type Size } from '../../base/geometry.ts';
import { describeSize, rounded, toPoints } from '../../base/length.ts';
import { counted, listed, tally } from '../../base/messages.ts';
import type { Diagnostic } from '../../base/problems.ts';
import { isFields, isScalar, placeOf, type Value } from '../../base/values.ts';
import type { ChangedCard, WordChange } from '../../model/changes.ts';
import type { Card, Side } from '../../model/game.ts';
import { isSameSize } from '../../model/sizes.ts';
import { type DataString, deckStrings } from '../../model/translation/deck-strings.ts';
import { group } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { TextBoxLayout } from '../../template/resources.ts';
import type { Typesetter } from '../../text/typesetter.ts';
import { gap, type Slice } from '../galley.ts';
import { arrangeFigures, type CardFigure } from './figures.ts';
import { editionOf, type MarkedCard, type Proof, type ProofEntry, type ProofSection, printedName } from './model.ts';
import {
  COLOURS,
  isolated,
  ProofGalley,
  type ProofTypesetter,
  rule,
  SIZES,
  STYLES,
  type StyledText,
  sideBySide,
  unbroken,
  type WordStyle,
} from './typesetting.ts';
import { assumedOn, bareValueText } from './values.ts';
import { abridged, assumptionWords, placeInDeck, SIGN_OFF_LABELS, VERBS, writeFinding } from './wording.ts';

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
  const strings = new Map<string | undefined, DataString[]>();
  for (const each of source ? deckStrings(source.game, source.rules, edition.project.translation?.fields) : [])
    remember(strings, each.card?.id, () => []).push(each);

  for (const [index, entry] of proof.entries.entries()) {
    const { card, kind } = entry;
    const isPresent = kind !== 'removed';
    const drawn = isPresent && card.count > 0 ? proof.draw(card) : undefined;
    const sets = figuresOf(proof, entry, drawn);
    const { slices, textAt } =
      sets.length > 0
        ? arrangeFigures(sets, { width: room.width, height: room.height - HEAD_ROOM }, proof.bleed, typesetter)
        : { slices: [], textAt: undefined };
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
    else writeData(galley, card);
    if (source && isPresent) writeSource(galley, source.game.language, card, strings.get(card.id) ?? []);
    const assumed = isPresent ? assumedOn(card) : [];
    if (assumed.length > 0) galley.heading('Assumed values');
    for (const each of assumed) galley.task(assumptionWords(each, ASSUMED_LETTERS));
    writeTypeSizes(galley, card, drawn?.boxes ?? [], edition.resources.typesetter);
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
  const [state, style] = signOff ? SIGN_OFF_LABELS[signOff.state] : ['', STYLES.quiet];
  const status = typesetter.line(isContinued ? 'continued' : state, isContinued ? STYLES.aside : style, width, {
    align: 'right',
  });
  const x = numeral.width + 3;
  const name = typesetter.line(printedName(edition, card), STYLES.strong, width - x - status.width - 3, {
    ...large,
    isData: true,
  });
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
  const details = isContinued ? [] : typesetter.lines(words, width, { size: SIZES.small });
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

function writeData(galley: ProofGalley, { fields }: Card): void {
  galley.heading('Data');
  for (const [name, value] of Object.entries(fields)) writeValue(galley, name, value);
}

function writeSource(galley: ProofGalley, language: string, card: Card, strings: readonly DataString[]): void {
  if (strings.length > 0) galley.heading(`Source text (${language})`);
  for (const { key, text } of strings) {
    const path = key.slice(`card.${card.id}.`.length).replace(/(?<=\.)\d+(?=\.|$)/g, (item) => `${Number(item) + 1}`);
    galley.row(path, withPlaceholders(text), DATA);
  }
}

/** Lists the size of the card's `text`, or else of its longest text, and of any other that is long or had to shrink. */
function writeTypeSizes(
  galley: ProofGalley,
  { fields }: Card,
  boxes: readonly TextBoxLayout[],
  typesetter: Typesetter,
): void {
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
