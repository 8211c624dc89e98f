import { groupBy, remember, splitIntoRuns } from '../../base/collections.ts';
import { boxOf, contains, type Mm, rounded, type Size, toPoints } from '../../base/geometry.ts';
import { counted, listed, tally } from '../../base/messages.ts';
import type { Diagnostic } from '../../base/problems.ts';
import { isFields, isScalar, placeOf, type Value } from '../../base/values.ts';
import type { ChangedCard, WordChange } from '../../model/changes.ts';
import { describePieceChange, hasComponents, isCutAnew, nounOf } from '../../model/cut.ts';
import { type Card, copiesOf, SIDES } from '../../model/game.ts';
import { type DataString, deckStrings } from '../../model/translation/deck-strings.ts';
import type { Edition } from '../../template/edition.ts';
import type { TextBoxLayout } from '../../template/resources.ts';
import { gap, type Slice } from '../paginate.ts';
import { printedName } from '../plain-text.ts';
import { arrangeFigures, figuresOf } from './figures.ts';
import { platesInWords } from './finishes.ts';
import {
  abridged,
  assumptionWords,
  componentTitle,
  copyShown,
  describeComponent,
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

export const anchorOf = (index: number): string => `card-${index + 1}`;

/** Pieces up to this size stand beside their notes, several to a page. */
const SMALL_PIECE: Size = { width: 56, height: 70 };
const BANNER_ROOM: Mm = 14;

export function findingsByCard({ diagnostics }: Proof): Map<string, Diagnostic[]> {
  const findings = new Map<string, Diagnostic[]>();
  for (const each of diagnostics) for (const { id } of each.cards) remember(findings, id, () => []).push(each);
  return findings;
}

/** Each card is drawn only when the paginator asks for its section. A component starts a page. */
export function* cardSections(proof: Proof, room: Size, typesetter: ProofTypesetter): Generator<ProofSection> {
  const { source, edition } = proof;
  const { game } = edition;
  const findingsById = findingsByCard(proof);
  const sourceStrings = source ? deckStrings(source.game, source.rules, edition.project.translation?.fields) : [];
  const strings = groupBy(sourceStrings, ({ card }) => card?.id);
  const parts = splitIntoRuns(proof.entries, (entry, first) => entry.card.component.name === first.card.component.name);
  const partsByFirst = new Map(parts.map((part) => [part[0], part]));

  for (const [index, entry] of proof.entries.entries()) {
    const { card, kind } = entry;
    const { component } = card;
    const part = partsByFirst.get(entry);
    const banner = part && hasComponents(game) ? bannerOf(proof, part, room.width, typesetter) : [];
    const isPresent = kind !== 'removed';
    const drawn = isPresent && card.count > 0 ? proof.draw(card, copyShown(entry)) : undefined;
    const isSmall = hasComponents(game) && contains(boxOf(SMALL_PIECE), boxOf(component.size));
    const { slices, textAt } = arrangeFigures(
      figuresOf(proof, entry, drawn),
      { ...room, height: room.height - HEAD_ROOM - (hasComponents(game) ? BANNER_ROOM : 0) },
      { bleed: proof.bleedOf(component), game, isCompact: isSmall },
      typesetter,
    );
    const galley = new ProofGalley(typesetter, room.width - (textAt ?? 0));
    const findings = (isPresent && findingsById.get(card.id)) || [];
    const title = (width: Mm, size: Mm, isContinued = false) =>
      titleOf(proof, entry, index + 1, findings, isContinued, { width, size }, typesetter);
    const isCompact = isSmall && textAt !== undefined;
    if (isCompact) galley.addKept(title(galley.width, SIZES.text * 1.2));
    // Text that goes below follows the first row of pictures, so that the two share a page.
    const rows = textAt === undefined ? slices : [];
    galley.add(rows.slice(0, 1));

    if (findings.length > 0) galley.heading('Findings');
    for (const each of findings)
      writeFinding(
        galley,
        edition,
        each,
        each.cards.length > 1 ? `on ${counted(each.cards.length, nounOf(game))}` : '',
      );
    if (findings.some(({ code }) => code.endsWith('-overflow')))
      galley.note(`A magenta frame on the ${nounOf(game)} marks what does not fit.`);
    if (entry.kind === 'changed') {
      galley.heading('What changed');
      writeCardChanges(galley, entry.change);
    } else writeData(galley, card, isCompact);
    if (source && isPresent) writeSource(galley, source.game.language, card, strings.get(card.id) ?? [], isCompact);
    const assumed = isPresent ? assumedOn(card) : [];
    if (assumed.length > 0) galley.heading('Assumed values');
    for (const each of assumed) galley.task(assumptionWords(each, ASSUMED_LETTERS));
    writePlates(galley, drawn);
    writeTypeSizes(galley, card, drawn?.boxes ?? [], edition, isCompact);
    galley.add(rows.slice(1));
    if (!isCompact) galley.heading('Your marks');
    if (isPresent) galley.choices('checked', ['Words', 'Numbers', 'Art']);
    galley.choices('verdict', ['Approve', isPresent ? 'Change' : 'Keep it']);
    if (!isCompact) galley.add([unbroken([gap(NOTES_ROOM), rule(galley.width)])]);

    const text = { x: textAt ?? 0, slices: galley.slices };
    yield {
      anchor: anchorOf(index),
      cardNumber: index + 1,
      startsPage: part !== undefined,
      minRoom: Infinity,
      head: (isContinued) =>
        unbroken([
          ...(isContinued ? [] : banner),
          rule(room.width, COLOURS.ink, 0.3),
          ...(isCompact && !isContinued ? [] : [gap(0.8), ...title(room.width, SIZES.heading, isContinued)]),
          gap(isCompact ? 1.4 : 2),
        ]),
      flows: textAt === undefined ? [text] : [{ x: 0, slices }, text],
    };
  }
}

/** Names the component of the entries that follow, and says how it is cut. */
export function bannerOf(
  proof: Proof,
  entries: readonly [ProofEntry, ...ProofEntry[]],
  width: Mm,
  typesetter: ProofTypesetter,
) {
  const { name } = entries[0].card.component;
  const present = proof.edition.game.components.find((each) => each.name === name);
  const copies = counted(copiesOf(entries.map(({ card }) => card)), 'copy', 'copies');
  const facts = [
    present ? describeComponent(proof.edition, present) : 'no longer in the game',
    counted(entries.length, nounOf(proof.edition.game)) + (proof.since ? ' with changes' : ` in ${copies}`),
  ];
  return [
    typesetter.line(componentTitle(proof, entries[0]), STYLES.title, width, {
      size: SIZES.figure,
      align: 'left',
      ...DATA,
    }),
    ...typesetter.lines([[facts.join(' · '), STYLES.quiet]], width),
    gap(2),
  ];
}

function titleOf(
  proof: Proof,
  entry: ProofEntry,
  number: number,
  findings: readonly Diagnostic[],
  isContinued: boolean,
  { width, size }: { width: Mm; size: Mm },
  typesetter: ProofTypesetter,
): Slice[] {
  const { card, kind } = entry;
  const edition = editionOf(proof, entry);
  const large = { size, align: 'left' } as const;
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
  const numbered = SIDES.some((side) => edition.differsByCopy(card, side))
    ? ` that differ, of which this is no.\u00a0${copyShown(entry)}`
    : '';
  const facts = [counted(card.count, 'copy', 'copies') + numbered, kind === 'removed' ? `was in ${place}` : place];
  if (signOff?.changes) facts.push(`${signOff.changes} after sign-off`);
  const worst = findings.some(({ severity }) => severity === 'error') ? STYLES.error : STYLES.warning;
  const words: StyledText = [
    [kind === 'card' ? '' : `${VERBS[kind]} · `, STYLES.strong],
    [findings.length > 0 ? `${tally(findings)} · ` : '', worst],
    [facts.filter(Boolean).join(' · '), STYLES.quiet],
  ];
  const details = isContinued ? [] : typesetter.lines(words, width, SMALL);
  return [...title, ...details];
}

/** Placeholders are grey, so that the eye finds the words between them. */
function withPlaceholders(text: string): Row[1] {
  let depth = 0;
  return text.split(/(?=\{)|(?<=\})/).map((part) => {
    if (part.startsWith('{')) depth++;
    // The braces of a plural form, one level further in, hold words again.
    const isPlaceholder = depth % 2 === 1;
    if (part.endsWith('}')) depth = Math.max(0, depth - 1);
    return [part, isPlaceholder ? STYLES.quiet : STYLES.plain];
  });
}

type Row = readonly [label: string, words: Exclude<StyledText, string>];

/** A small piece's rows run on in one paragraph, so that its notes are no taller than its picture. */
function writeRows(
  galley: ProofGalley,
  heading: string,
  rows: readonly Row[],
  isCompact: boolean,
  options?: typeof DATA,
) {
  if (rows.length === 0) return;
  if (isCompact) {
    const words = rows.flatMap(([label, value], index): Row[1] => [
      [`${index > 0 ? ' · ' : ''}${label}:\u00a0`, STYLES.quiet],
      ...value.map(([text, style]) => [isolated(text), style] as const),
    ]);
    galley.row(heading.toLowerCase(), words);
  } else {
    galley.heading(heading);
    for (const [label, words] of rows) galley.row(label, words, options);
  }
}

function valueRows(name: string, value: Value | undefined): Row[] {
  if (value === undefined) return [];
  const parts = isScalar(value) ? [] : Object.entries(value);
  const isProse = (part: Value | undefined) => typeof part === 'string' && /[\s,]/.test(part);
  if (parts.some(([, part]) => isFields(part) || isProse(part)))
    return parts.flatMap(([key, part]) => valueRows(`${name}.${Array.isArray(value) ? Number(key) + 1 : key}`, part));
  const text = bareValueText(value);
  return [[name, text.trim() ? withPlaceholders(text) : [['empty', STYLES.aside]]]];
}

function writeData(galley: ProofGalley, { fields }: Card, isCompact: boolean): void {
  const rows = Object.entries(fields).flatMap(([name, value]) => valueRows(name, value));
  writeRows(galley, 'Data', rows, isCompact, DATA);
}

function writeSource(
  galley: ProofGalley,
  language: string,
  card: Card,
  strings: readonly DataString[],
  isCompact: boolean,
): void {
  const rows = strings.map(({ key, text }): Row => {
    const path = key.slice(`card.${card.id}.`.length).replace(/(?<=\.)\d+(?=\.|$)/g, (item) => `${Number(item) + 1}`);
    return [path, withPlaceholders(text)];
  });
  writeRows(galley, `Source text (${language})`, rows, isCompact, DATA);
}

/** The picture of a card cannot show these. */
export function writePlates(galley: ProofGalley, drawn: MarkedCard | undefined): void {
  for (const side of SIDES) {
    const names = drawn?.[side] ? platesInWords(drawn[side]) : [];
    if (names.length > 0) galley.text([[`Plates on the ${side}: `, STYLES.strong], [names.join(', ')]]);
  }
}

/** Lists the size of the card's `text`, or else of its longest text, and of any other that is long or had to shrink. */
function writeTypeSizes(
  galley: ProofGalley,
  { fields }: Card,
  boxes: readonly TextBoxLayout[],
  edition: Edition,
  isCompact: boolean,
) {
  const { typesetter } = edition.resources;
  const texts = boxes.map(({ spans, frame, layout }) => {
    const words = spans
      .map(({ text, icon }) => (icon ? ' ' : text))
      .join('')
      .trim();
    // A language can have type sizes of its own, so the template's is not the one to compare with.
    const asked = frame.minSize ? typesetter.sizeOf(spans, frame) : layout.size;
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
  const rows = listedTexts.map(
    ({ words, layout, asked, isShrunk }): Row => [
      points(layout.size),
      [
        [isolated(abridged(words, QUOTED_LETTERS))],
        [isShrunk ? ` (shrunk from ${points(asked)})` : '', STYLES.aside],
        [layout.excess > 0 ? ' does not fit' : '', STYLES.error],
      ],
    ],
  );
  writeRows(galley, 'Type size', rows, isCompact);
}

/** Styles removed and added words. Line ends and spaces get a symbol, or their change would not show. */
const withChanges = (words: readonly WordChange[]): StyledText =>
  words.flatMap(({ kind, text }, index): [string, WordStyle?][] => {
    if (kind === 'same') return [[text]];
    const space = kind === 'added' && words[index - 1]?.kind === 'removed' ? ' ' : '';
    return [[space], [text.replaceAll('\n', '¶').replace(/^ +$/, '·'), STYLES[kind]]];
  });

export function writeCardChanges(galley: ProofGalley, { card, old, fields, sides, piece, printed }: ChangedCard): void {
  for (const { field, old: was, new: is, words } of fields) {
    const whole = (kind: WordChange['kind'], value: Value | null) =>
      value === null ? [] : [{ kind, text: bareValueText(value) || 'empty' }];
    // A line through a lone digit is easy to miss.
    const arrow: WordChange[] = was !== null && is !== null ? [{ kind: 'same', text: ' → ' }] : [];
    galley.row(field, withChanges(words ?? [...whole('removed', was), ...arrow, ...whole('added', is)]), DATA);
  }
  if (printed) galley.row('it reads', withChanges(printed), DATA);
  for (const change of piece) galley.note(`The ${describePieceChange(change)}.`);
  if (card.count === 0) galley.note('It has no copies now, and does not print.');
  else if (old.count === 0) galley.note('It had no copies before.');
  else if (sides.length === 0) galley.note('It looks as it did.');
  else if (!isCutAnew(piece) && fields.every(({ field }) => field === 'count'))
    galley.note(`Its ${listed(sides, 'and')} changed through a template, a font, a picture or a rule.`);
}
