import { remember } from '../../base/collections.ts';
import { type Mm, rounded, type Size } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { hasComponents, nounOf } from '../../model/cut.ts';
import type { Component } from '../../model/game.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { type Bookmark, group, moved, type Page, type PagedDocument, type SceneNode } from '../../scene/nodes.ts';
import { type FilledPage, type Flow, paginate, sliceOf } from '../paginate.ts';
import { plainTitle, printedName } from '../plain-text.ts';
import { cardRows } from './card-rows.ts';
import { anchorOf, cardSections } from './card-sections.ts';
import { GUIDES, guideSample, SAFE_MARGIN } from './figures.ts';
import { abridged, componentTitle, editionOf, type Proof, type ProofSection, VERBS } from './model.ts';
import { proofSubtitle, summarySections } from './summary.ts';
import {
  COLOURS,
  drawAt,
  drawColumn,
  isolated,
  lineThrough,
  ProofTypesetter,
  SIZES,
  SMALL,
  STYLES,
  sideBySide,
} from './typesetting.ts';

const SMALLEST_PAPER: Size = { width: 120, height: 140 };
/** The running head and the foot stand in these margins. */
const MARGINS = { top: 16, bottom: 17 };
const FOLIO_WIDTH: Mm = 16;
const SECTION_GAP: Mm = 6;
/** The distance between the lines that are ruled for notes. */
const RULING: Mm = 7;

export function refuseSmallPaper({ width, height }: Size): void {
  if (width < SMALLEST_PAPER.width || height < SMALLEST_PAPER.height)
    throw new UsageError(
      'this paper is too small for a proof',
      `use --paper a5, or any of ${SMALLEST_PAPER.width}x${SMALLEST_PAPER.height}mm or more`,
    );
}

/** A summary, and then each card with room for a pen. Its own words are English, whatever the edition. */
export function proofBook(proof: Proof): PagedDocument {
  const { edition, paper, entries, since } = proof;
  const typesetter = new ProofTypesetter(edition.project.fonts, edition.game.language);
  const margin = Math.min(15, paper.width / 15);
  const room = { width: paper.width - 2 * margin, height: paper.height - MARGINS.top - MARGINS.bottom };
  const summary = summarySections(proof, room, typesetter);
  const isOfParts = hasComponents(edition.game);
  const title = plainTitle(edition);
  const runningHead = `${proofSubtitle(proof)} · ${isolated(title)} · ${edition.name}`;
  const running = typesetter.line(runningHead, STYLES.quiet, room.width * (isOfParts ? 0.55 : 0.75), SMALL);
  const legends = new Map<Component, Flow[]>();
  const credit = typesetter.line(WORDS.credit, STYLES.quiet, room.width, { size: SIZES.small * 0.8 });
  const right = (text: string, width: Mm) => [typesetter.line(text, STYLES.quiet, width, { ...SMALL, align: 'right' })];

  const pageOf = (page: FilledPage<ProofSection>, number: number): Page => {
    const { nodes, anchors } = drawSections(page, room.width, !proof.isCompact);
    const numbers = page.sections.flatMap(({ section }) => cardNumbersIn(section));
    const [first, last] = [numbers[0], numbers.at(-1)];
    const entry = first ? entries[first - 1] : undefined;
    const noun =
      entry && isOfParts && entry.card.component === entries[(last ?? 0) - 1]?.card.component
        ? `${isolated(abridged(componentTitle(proof, entry), 24))} · ${nounOf(edition.game) === 'card' ? 'Card' : 'Piece'}`
        : entry && nounOf(edition.game) !== 'card'
          ? 'Piece'
          : 'Card';
    const cards = first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;
    const subject = entry ? `${cards} of ${entries.length}` : 'Summary';
    const component = entry?.card.component;
    const legend = component ? remember(legends, component, () => legendOf(proof, component, typesetter)) : [];
    const head = sideBySide({ x: 0, slices: [running] }, { x: 0, slices: right(subject, room.width) });
    const folio = { x: room.width - FOLIO_WIDTH, slices: right(`Page ${number}`, FOLIO_WIDTH) };
    const foot = [...sideBySide(...legend, folio), ...(nodes.some(needsCredit) ? [credit] : [])];
    return {
      width: paper.width,
      height: paper.height,
      nodes: [
        moved(drawColumn(head), margin, MARGINS.top - 8),
        moved(group(nodes), margin, MARGINS.top),
        moved(drawColumn(foot), margin, paper.height - MARGINS.bottom + 3),
      ],
      anchors,
    };
  };
  function* sections(): Generator<ProofSection> {
    yield* summary;
    yield* proof.isCompact ? cardRows(proof, room, SECTION_GAP) : cardSections(proof, room, typesetter);
  }
  function* pages(): Generator<Page> {
    let number = 0;
    for (const page of paginate(sections(), room.height, SECTION_GAP)) yield pageOf(page, ++number);
  }
  return {
    title: `${title}: ${since ? `changes since ${since.name}` : 'proof'}`,
    language: 'en',
    bookmarks: [
      ...summary.map(({ anchor, title = anchor }, index) => ({ title, anchor, level: index === 0 ? 1 : 2 })),
      ...cardBookmarks(proof),
    ],
    pages: pages(),
  };
}

const cardNumbersIn = ({ cardNumber, cards = 1 }: ProofSection) =>
  cardNumber ? Array.from({ length: cards }, (_, at) => cardNumber + at) : [];

/** The cards of a page share its spare room, which is ruled for notes below each card's text. */
function drawSections({ sections, spare }: FilledPage<ProofSection>, width: Mm, isRuled: boolean) {
  const nodes: SceneNode[] = [];
  let top = 0;
  const anchors = sections.flatMap(({ section, head, flows, height }) => {
    const hasNotes = isRuled && section.cardNumber;
    const below = top + (head?.height ?? 0);
    const bottom = top + (height + (hasNotes ? spare / sections.length : 0));
    nodes.push(...drawAt(head, 0, top));
    for (const { x, stacks } of flows)
      nodes.push(moved(drawColumn(stacks.flatMap(({ items }) => items.map(({ slice }) => slice))), x, below));
    const text = flows.at(-1);
    if (hasNotes && text?.isFinished)
      for (let y = below + text.height + RULING; y <= bottom; y += RULING)
        nodes.push(lineThrough([text.x, y, width, y], COLOURS.rule));
    const y = MARGINS.top + top - 2;
    top = bottom + SECTION_GAP;
    const others = cardNumbersIn(section)
      .slice(1)
      .map((number) => anchorOf(number - 1));
    return [section.anchor, ...others].map((name) => ({ name, x: 0, y }));
  });
  return { nodes, anchors };
}

function cardBookmarks(proof: Proof): Bookmark[] {
  return proof.entries.flatMap((entry, index, entries) => {
    const { kind, card } = entry;
    const anchor = anchorOf(index);
    const own = { title: `${index + 1}. ${printedName(editionOf(proof, entry), card)}`, anchor, level: 2 };
    const previous = entries[index - 1];
    if (previous?.kind === kind && previous.card.component.name === card.component.name) return [own];
    const titles = [hasComponents(proof.edition.game) && componentTitle(proof, entry), kind !== 'card' && VERBS[kind]];
    return [{ title: titles.filter(Boolean).join(': ') || 'Cards', anchor, level: 1 }, own];
  });
}

function legendOf({ bleedOf, since, isCompact }: Proof, component: Component, typesetter: ProofTypesetter): Flow[] {
  if (isCompact)
    return [{ x: 0, slices: [typesetter.line('Pictures may be smaller than they print.', STYLES.quiet, 80, SMALL)] }];
  const keys = [
    [GUIDES.trim, 'trim'],
    [GUIDES.bleed, `bleed, ${rounded(bleedOf(component))} mm`],
    [GUIDES.safe, `safe zone, ${SAFE_MARGIN} mm`],
    ...(component.shape.kind === 'outline' && component.shape.scores ? [[GUIDES.fold, 'fold'] as const] : []),
    ...(since ? [[GUIDES.changed, 'changed'] as const] : []),
  ] as const;
  const length = 4;
  let x = 0;
  return keys.flatMap(([guide, text]) => {
    const sample = sliceOf(guideSample(guide, length), 0);
    const words = typesetter.line(text, STYLES.quiet, 40, SMALL);
    const start = x;
    x += length + words.width + 4;
    return [
      { x: start, slices: [sample] },
      { x: start + length + 1, slices: [words] },
    ];
  });
}
