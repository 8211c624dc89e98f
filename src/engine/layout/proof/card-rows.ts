// The compact proof: cards side by side, each above a few lines about it.

import { splitIntoRuns } from '../../base/collections.ts';
import type { Mm, Size } from '../../base/geometry.ts';
import { counted } from '../../base/messages.ts';
import type { Diagnostic } from '../../base/problems.ts';
import { hasComponents } from '../../model/cut.ts';
import { SIDES } from '../../model/game.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { type Flow, gap, heightOf, type Slice, sliceOf } from '../paginate.ts';
import { printedName } from '../plain-text.ts';
import { anchorOf, bannerOf, findingsByCard, writeCardChanges, writePlates } from './card-sections.ts';
import { type CardFigure, figuresOf, withGuides } from './figures.ts';
import {
  copyShown,
  editionOf,
  type Proof,
  type ProofEntry,
  type ProofSection,
  SIGN_OFF_LABELS,
  VERBS,
} from './model.ts';
import { isolated, ProofGalley, ProofTypesetter, SIZES, STYLES, sideBySide, tickBox, unbroken } from './typesetting.ts';

/** A card is made smaller to fit more on a page, down to this. Type of 7 pt is then still 5 pt. */
const LEAST_SCALE = 0.72;
/** A token is narrower than the lines about it. */
const NARROWEST: Mm = 32;
const BETWEEN: Mm = 4;
/** The name above a card, and two lines below it. */
const CAPTIONS: Mm = 12;
/** For each row, so that a few findings do not push the last one off its page. */
const SPARE: Mm = 5;
/** In letters. A longer hint is left to "check". */
const SHORT_HINT = 40;
const NAME_AT: Mm = 4.2;

/** As many columns and rows as stay readable, and the largest scale that they allow. */
function gridFor(piece: Size, room: Size, between: Mm) {
  const share = (whole: Mm, least: Mm, gap: Mm) =>
    (whole + gap) / Math.max(1, Math.floor((whole + gap) / (least + gap))) - gap;
  // Nothing would be gained by making a token smaller.
  const least = piece.width <= NARROWEST ? 1 : LEAST_SCALE;
  const width = share(room.width, Math.max(NARROWEST, piece.width * least), BETWEEN);
  const height = share(room.height, piece.height * least + CAPTIONS, between) - CAPTIONS;
  const tallest = Math.min(height, Math.max(height - SPARE, piece.height * least));
  const scale = Math.min(1, width / piece.width, tallest / piece.height);
  return { pitch: width + BETWEEN, columns: Math.round((room.width + BETWEEN) / (width + BETWEEN)), scale };
}

/** A section for each row of cards. `between` is the space that is left between sections. */
export function* cardRows(proof: Proof, room: Size, between: Mm): Generator<ProofSection> {
  const { edition, entries } = proof;
  const typesetter = new ProofTypesetter(edition.project.fonts, edition.game.language, SIZES.small);
  const findings = findingsByCard(proof);
  let number = 0;
  for (const part of splitIntoRuns(
    entries,
    (entry, first) => entry.card.component.name === first.card.component.name,
  )) {
    let banner = hasComponents(edition.game) ? bannerOf(proof, part, room.width, typesetter) : [];
    const { size } = part[0].card.component;
    // A board and its banner share a page.
    const height = size.height * 2 > room.height ? room.height - heightOf(banner) : room.height;
    const { pitch, columns, scale } = gridFor(size, { ...room, height }, between);
    const backs = new WeakMap<SceneNode, number>();
    let [flows, taken, first]: [Flow[], number, number] = [[], 0, number];
    const row = (): ProofSection => {
      const head = unbroken(banner);
      const cards = flows.length;
      const section = { anchor: anchorOf(first), cardNumber: first + 1, cards, startsPage: first === 0, flows };
      [flows, taken, banner] = [[], 0, []];
      first += cards;
      return { ...section, minRoom: Infinity, head: (isContinued) => (isContinued ? gap(0) : head) };
    };
    for (const entry of part) {
      const { card, kind } = entry;
      const drawn = kind !== 'removed' && card.count > 0 ? proof.draw(card, copyShown(entry)) : undefined;
      // A back that many cards share is shown with the first of them.
      const back = kind === 'changed' ? undefined : drawn?.back;
      const backAt = back && backs.get(back);
      number++;
      if (back && !backAt) backs.set(back, number);
      const figures = figuresOf(proof, entry, drawn)
        .flat()
        .filter(({ side }) => side === 'face' || !backAt);
      const span = Math.min(columns, Math.max(1, figures.length));
      if (taken + span > columns) yield row();
      const galley = new ProofGalley(typesetter, span * pitch - BETWEEN);
      writeName(galley, proof, entry, number);
      for (let at = 0; at < figures.length; at += span)
        galley.addKept(
          pictures(figures.slice(at, at + span), { pitch, scale, isCaptioned: figures.length > 1 }, typesetter),
        );
      writeFacts(galley, proof, entry, backAt, (kind !== 'removed' && findings.get(card.id)) || []);
      writePlates(galley, drawn);
      flows.push({ x: taken * pitch, slices: galley.slices });
      taken += span;
    }
    yield row();
  }
}

function writeName(galley: ProofGalley, proof: Proof, entry: ProofEntry, number: number): void {
  const { typesetter, width } = galley;
  const numeral = typesetter.line(`${number}`, STYLES.quiet, width);
  const x = NAME_AT + numeral.width + 1.2;
  const name = typesetter.line(printedName(editionOf(proof, entry), entry.card), STYLES.strong, width - x, {
    align: 'left',
    isData: true,
  });
  galley.addKept([
    ...sideBySide({ x: 0, slices: [tickBox] }, { x: NAME_AT, slices: [numeral] }, { x, slices: [name] }),
    gap(0.6),
  ]);
}

/** A card that had another size is fitted to its column. */
function pictures(
  figures: readonly CardFigure[],
  { pitch, scale, isCaptioned }: { pitch: Mm; scale: number; isCaptioned: boolean },
  typesetter: ProofTypesetter,
): Slice[] {
  const width = pitch - BETWEEN;
  const fitted = Math.min(scale, ...figures.map(({ component }) => width / component.size.width));
  const columns = figures.map((figure, at) => {
    const picture = sliceOf(withGuides(figure, 0, fitted, true), figure.component.size.height * fitted + 0.6);
    const caption =
      isCaptioned && figure.caption.includes(',') ? [typesetter.line(figure.caption, STYLES.aside, width)] : [];
    return { x: at * pitch, slices: [picture, ...caption] };
  });
  return sideBySide(...columns);
}

function writeFacts(
  galley: ProofGalley,
  proof: Proof,
  entry: ProofEntry,
  backAt: number | undefined,
  findings: readonly Diagnostic[],
): void {
  const { card, kind } = entry;
  const signOff = proof.signOffs?.cards.get(card);
  const isNumbered = SIDES.some((side) => editionOf(proof, entry).differsByCopy(card, side));
  const facts = [
    counted(card.count, 'copy', 'copies') + (isNumbered ? ` that differ (no.\u00a0${copyShown(entry)})` : ''),
    backAt && `back as\u00a0${backAt}`,
    signOff?.changes && `${signOff.changes} after sign-off`,
  ];
  galley.text([[kind === 'card' ? '' : `${VERBS[kind]} · `, STYLES.strong], [isolated(card.id)]]);
  galley.text([
    [facts.filter(Boolean).join(' · '), STYLES.quiet],
    ...(signOff ? [[' · ', STYLES.quiet] as const, SIGN_OFF_LABELS[signOff.state]] : []),
  ]);
  if (entry.kind === 'changed') writeCardChanges(galley, entry.change);
  for (const { severity, code, message, hint } of findings)
    galley.text([
      [`${code} `, STYLES[severity]],
      [message],
      [hint.length <= SHORT_HINT ? ` (${hint})` : '', STYLES.aside],
    ]);
}
