import type { Mm, Size } from '../../base/geometry.ts';
import { rounded } from '../../base/length.ts';
import { UsageError } from '../../base/problems.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { group, moved, type SceneNode } from '../../scene/nodes.ts';
import type { Bookmark, Page, PagedDocument } from '../../scene/page.ts';
import { plainTitle } from '../plain-text.ts';
import { anchorOf, cardSections, editionOf, VERBS } from './card-sections.ts';
import { GUIDES, guideSample, SAFE_MARGIN } from './figures.ts';
import { type Proof, printedName } from './model.ts';
import { type Leaf, paginate, type Section } from './paginate.ts';
import { kindOfProof, summarySections } from './summary.ts';
import { abreast, type Block, type Column, isolated, ProofTypesetter, SIZES, STYLES, stacked } from './typesetting.ts';

const SMALLEST_PAPER: Size = { width: 120, height: 140 };
/** Above and below the text, with the running head and the foot in them. */
const MARGINS = { top: 16, bottom: 17 };
const SMALL = { size: SIZES.small };
const FOLIO_WIDTH: Mm = 16;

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
  const summary = summarySections(proof, room.width, typesetter);
  const title = plainTitle(edition);
  const running = typesetter.line(
    `${kindOfProof(proof)} · ${isolated(title)} · ${edition.name}`,
    STYLES.quiet,
    room.width * 0.75,
    SMALL,
  );
  const legend = legendOf(proof, typesetter);
  const credit = typesetter.line(WORDS.credit, STYLES.quiet, room.width, { size: SIZES.small * 0.8 });
  const right = (text: string, width: Mm) => [typesetter.line(text, STYLES.quiet, width, { ...SMALL, align: 'right' })];

  const pageOf = ({ nodes, sections }: Leaf, number: number): Page => {
    const isOfCards = sections[0]?.section.isCard;
    const labels = [...new Set([sections[0], sections.at(-1)].map((each) => each?.section.label))];
    const subject = isOfCards ? `${labels.length > 1 ? 'Cards' : 'Card'} ${labels.join('–')} of ${entries.length}` : '';
    const head = abreast({ x: 0, blocks: [running] }, { x: 0, blocks: right(subject || 'Summary', room.width) });
    const folio = { x: room.width - FOLIO_WIDTH, blocks: right(`Page ${number}`, FOLIO_WIDTH) };
    const foot = [...abreast(...(isOfCards ? legend : []), folio), ...(nodes.some(needsCredit) ? [credit] : [])];
    const at = (node: SceneNode, y: Mm) => moved(node, margin, y);
    return {
      width: paper.width,
      height: paper.height,
      nodes: [
        at(stacked(head).node, MARGINS.top - 8),
        at(group(nodes), MARGINS.top),
        at(stacked(foot).node, paper.height - MARGINS.bottom + 3),
      ],
      anchors: sections.map(({ section, y }) => ({ name: section.anchor, x: 0, y: MARGINS.top + y - 2 })),
    };
  };
  function* sections(): Generator<Section> {
    yield* summary;
    yield* cardSections(proof, room, typesetter);
  }
  function* pages(): Generator<Page> {
    let number = 0;
    for (const leaf of paginate(sections(), room.width, room.height)) yield pageOf(leaf, ++number);
  }
  return {
    title: `${title}: ${since ? `changes since ${since.name}` : 'proof'}`,
    language: 'en',
    bookmarks: [
      ...summary.map(({ anchor }, index) => ({ title: anchor, anchor, level: index === 0 ? 1 : 2 })),
      ...cardBookmarks(proof),
    ],
    pages: pages(),
  };
}

function cardBookmarks(proof: Proof): Bookmark[] {
  return proof.entries.flatMap((entry, index, entries) => {
    const { kind, card } = entry;
    const anchor = anchorOf(index);
    const own = { title: `${index + 1}. ${printedName(editionOf(proof, entry), card)}`, anchor, level: 2 };
    return entries[index - 1]?.kind === kind
      ? [own]
      : [{ title: kind === 'card' ? 'Cards' : VERBS[kind], anchor, level: 1 }, own];
  });
}

function legendOf({ bleed, since }: Proof, typesetter: ProofTypesetter): Column[] {
  const keys = [
    [GUIDES.trim, 'trim'],
    [GUIDES.bleed, `bleed, ${rounded(bleed)} mm`],
    [GUIDES.safe, `safe zone, ${SAFE_MARGIN} mm`],
    ...(since ? [[GUIDES.changed, 'changed'] as const] : []),
  ] as const;
  const length = 4;
  let x = 0;
  return keys.flatMap(([guide, text]) => {
    const sample: Block = { height: 0, node: guideSample(guide, length) };
    const words = typesetter.line(text, STYLES.quiet, 40, SMALL);
    const start = x;
    x += length + words.width + 4;
    return [
      { x: start, blocks: [sample] },
      { x: start + length + 1, blocks: [words] },
    ];
  });
}
