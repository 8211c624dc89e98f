import { remember } from '../../base/cache.ts';
import { counted } from '../../base/english.ts';
import { boxOf, type Mm, type Size } from '../../base/geometry.ts';
import { describeSize } from '../../base/length.ts';
import type { Diagnostic } from '../../base/problems.ts';
import { tally } from '../../base/tally.ts';
import { placeOf } from '../../base/values.ts';
import type { Card, Side } from '../../model/game.ts';
import { isSameSize } from '../../model/sizes.ts';
import { type DataString, deckStrings } from '../../model/translation/deck-strings.ts';
import { group } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { arrange, type Figure } from './arrange.ts';
import { assumedOn } from './assumed.ts';
import { abreast, type Block, gap, rule, stacked } from './blocks.ts';
import { nameOf } from './card-name.ts';
import { writeChanges, writeData, writeSource, writeTypeSizes } from './card-notes.ts';
import { Galley } from './galley.ts';
import type { Lettering, Words } from './lettering.ts';
import type { Drawn, Entry, Proof } from './model.ts';
import type { Section } from './paginate.ts';
import { COLOURS, SIZES, VOICES } from './style.ts';
import { assumptionWords, placeText, STATES, writeFinding } from './wording.ts';

/** What a heading takes at most, with a name in a tall script. */
const HEAD_ROOM: Mm = 16;
const NOTES_ROOM: Mm = 7.5;
const ASSUMED_LETTERS = 100;
const SIDE_NAMES = { face: 'Face', back: 'Back' };
export const VERBS = { added: 'Added', removed: 'Removed', changed: 'Changed' };

export const editionOf = ({ edition, since }: Proof, { kind }: Entry): Edition =>
  (kind === 'removed' && since?.old) || edition;

export const anchorOf = (index: number): string => `card-${index + 1}`;

/** Undefined if the card is as large as it was. */
function resizing(old: Card, card: Card): string | undefined {
  const [was, is] = [old.component.size, card.component.size];
  return !isSameSize(was, is) ? `The size changed from ${describeSize(was)} to ${describeSize(is)}.` : undefined;
}

/** Each card is drawn when its section is asked for. */
export function* cardSections(proof: Proof, room: Size, lettering: Lettering): Generator<Section> {
  const { source, edition } = proof;
  const findings = new Map<string, Diagnostic[]>();
  for (const each of proof.diagnostics) for (const { id } of each.cards) remember(findings, id, () => []).push(each);
  const strings = new Map<string | undefined, DataString[]>();
  for (const each of source ? deckStrings(source.game, source.rules, edition.project.translation?.fields) : [])
    remember(strings, each.card?.id, () => []).push(each);

  for (const [index, entry] of proof.entries.entries()) {
    const { card, kind } = entry;
    const isPresent = kind !== 'removed';
    const drawn = isPresent && card.count > 0 ? proof.draw(card) : undefined;
    const sets = figuresOf(proof, entry, drawn);
    const { blocks, textAt } =
      sets.length > 0
        ? arrange(sets, { width: room.width, height: room.height - HEAD_ROOM }, proof.bleed, lettering)
        : { blocks: [], textAt: undefined };
    const galley = new Galley(lettering, room.width - (textAt ?? 0));
    // Text that goes below follows the first row of pictures, so that the two share a page.
    const rows = textAt === undefined ? blocks : [];
    galley.add(rows.slice(0, 1));

    const own = (isPresent && findings.get(card.id)) || [];
    if (own.length > 0) galley.heading('Findings');
    for (const each of own)
      writeFinding(galley, edition, each, each.cards.length > 1 ? `on ${counted(each.cards.length, 'card')}` : '');
    if (own.some(({ code }) => code.endsWith('-overflow')))
      galley.text([['A magenta frame on the card marks what does not fit.', VOICES.aside]]);
    if (entry.kind === 'changed') writeChanges(galley, entry.change, resizing(entry.change.old, card));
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
    galley.add([stacked([gap(NOTES_ROOM), rule(galley.width)])]);

    const text = { x: textAt ?? 0, blocks: galley.blocks };
    yield {
      anchor: anchorOf(index),
      label: `${index + 1}`,
      isCard: true,
      head: (isContinued) => headOf(proof, entry, index + 1, own, isContinued, room.width, lettering),
      columns: textAt === undefined ? [text] : [{ x: 0, blocks }, text],
    };
  }
}

function figuresOf({ edition, since }: Proof, entry: Entry, drawn: Drawn | undefined): Figure[][] {
  const old = since?.old;
  const sidesOf = (of: Edition): Side[] => (of.project.hasBacks ? ['face', 'back'] : ['face']);
  const now = (side: Side, caption: string): Figure => ({
    caption: drawn?.[side] ? caption : `${caption}: none`,
    side: drawn?.[side] ?? group([]),
    size: entry.card.component.size,
  });
  const was = entry.kind === 'changed' ? entry.change.old : entry.card;
  const before = (from: Edition, side: Side): Figure => {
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
  entry: Entry,
  number: number,
  findings: readonly Diagnostic[],
  isContinued: boolean,
  width: Mm,
  lettering: Lettering,
): Block {
  const { card, kind } = entry;
  const edition = editionOf(proof, entry);
  const large = { size: SIZES.heading, align: 'left' } as const;
  const numeral = lettering.line(`${number}`, VOICES.quiet, width, large);
  const signOff = proof.signOffs?.cards.get(card);
  const [state, voice] = signOff ? STATES[signOff.state] : ['', VOICES.quiet];
  const status = lettering.line(isContinued ? 'continued' : state, isContinued ? VOICES.aside : voice, width, {
    align: 'right',
  });
  const x = numeral.width + 3;
  const name = lettering.line(nameOf(edition, card), VOICES.strong, width - x - status.width - 3, {
    ...large,
    isData: true,
  });
  const title = abreast({ x: 0, blocks: [numeral] }, { x, blocks: [name] }, { x: 0, blocks: [status] });
  const place = placeText(edition, placeOf(card.fields));
  const facts = [counted(card.count, 'copy', 'copies'), kind === 'removed' ? `was in ${place}` : place];
  if (signOff?.changes) facts.push(`${signOff.changes} changed after sign-off`);
  const worst = findings.some(({ severity }) => severity === 'error') ? VOICES.error : VOICES.warning;
  const words: Words = [
    [kind === 'card' ? '' : `${VERBS[kind]} · `, VOICES.strong],
    [findings.length > 0 ? `${tally(findings)} · ` : '', worst],
    [facts.filter(Boolean).join(' · '), VOICES.quiet],
  ];
  const details = isContinued ? [] : lettering.lines(words, width, { size: SIZES.small });
  return stacked([rule(width, COLOURS.ink, 0.3), gap(0.8), ...title, ...details, gap(2)]);
}
