import { remember } from '../../base/collections.ts';
import { mix, WHITE } from '../../base/colour.ts';
import { rectangle } from '../../base/geometry.ts';
import { filled, type Structure, solidStroke, stroked } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { type Backdrop, type Graphics, joinGraphics, movedGraphics, type Slice, sliceOf } from '../paginate.ts';
import { anchorOf, type BlockOf, type Footnote, type RulebookBlock, textOf } from './blocks.ts';
import { setBeside, setBoxContents, setChart, setGallery, setIllustration, setPictures } from './figures.ts';
import { setLabelled } from './labelled.ts';
import type { References } from './references.ts';
import { setIndex } from './set-index.ts';
import { planTable } from './set-table.ts';
import { SetText, setLabel, type TypeStyle } from './set-text.ts';
import { type Apparatus, DRAW_NOTHING, type Measure, RulebookGalley, type Theme } from './typesetting.ts';

// Sets the rulebook's blocks into the galley. Figures, tables and the index have files of their own.
const HEADINGS = [
  { scale: 1.9, before: 1.5, after: 0.55 },
  { scale: 1.35, before: 1.1, after: 0.25 },
  { scale: 1.05, before: 0.9, after: 0.15 },
] as const;
const PARAGRAPH_GAP = 0.5;
const ITEM_GAP = 0.25;
const BOX_GAP = 0.75;
/** A call-out of no more slices than this is never split. */
const SHORT_CALLOUT = 10;

const UNDER_INDEX_HEADING = 45;
const NOTE_SCALE = 0.82;
const LABEL_GAP = 0.1;

export function setBlocks(
  galley: RulebookGalley,
  blocks: readonly RulebookBlock[],
  measure: Measure,
  gap = PARAGRAPH_GAP,
) {
  const canSpan = measure === galley.column;
  const outerObstacle = galley.obstacle;
  const tables = new Map<RulebookBlock, ReturnType<typeof planTable>>();
  for (const block of blocks) if (block.kind === 'table') tables.set(block, planTable(galley, block, measure, canSpan));
  for (const [index, block] of blocks.entries()) {
    const followsHeading = blocks[index - 1]?.kind === 'heading';
    const isText = block.kind === 'paragraph' || block.kind === 'list';
    // Text after a picture that stands beside it starts level with its top.
    if (index > 0 && !blocks[index - 1]?.beside) galley.skip(isText ? gap : BOX_GAP);
    if (!isText) galley.clear(measure);
    galley.anchors.push(...(block.anchors ?? []));
    if (block.beside && (block.kind === 'pictures' || block.kind === 'illustration')) setBeside(galley, block, measure);
    else if (block.kind === 'heading') {
      let next = index;
      while (blocks[next]?.kind === 'heading') next++;
      const headed = blocks[next];
      // A heading goes across the page with what it heads.
      const spans =
        canSpan && headed && (['chart', 'gallery', 'index'].includes(headed.kind) || tables.get(headed)?.isWide);
      setHeading(galley, block, spans ? galley.wide : measure);
      const last = galley.slices.at(-1);
      if (last && headed?.kind === 'index') last.leastRoom = UNDER_INDEX_HEADING;
    } else if (block.kind === 'paragraph') setParagraph(galley, block, measure);
    else if (block.kind === 'list') setList(galley, block, measure);
    else if (block.kind === 'callout') setCallout(galley, block, measure);
    else if (block.kind === 'table') tables.get(block)?.set();
    else if (block.kind === 'pictures') setPictures(galley, block, measure);
    else if (block.kind === 'contents') setBoxContents(galley, block, measure);
    else if (block.kind === 'illustration') setIllustration(galley, block, measure);
    else if (block.kind === 'labelled') setLabelled(galley, block, measure);
    else if (block.kind === 'chart') setChart(galley, block, canSpan ? galley.wide : measure, !followsHeading);
    else if (block.kind === 'gallery') setGallery(galley, block, canSpan ? galley.wide : measure);
    else if (block.kind === 'index')
      setIndex(galley, block, canSpan ? { ...measure, width: galley.theme.narrow.width, isNarrow: true } : measure);
    else if (block.kind === 'column-break') galley.startsColumn = true;
    else if (block.kind === 'rule') setRule(galley, measure);
    else galley.addIn(measure, { height: 0, span: 'page-break' });
    if (!isText && block.kind !== 'heading' && !block.beside) galley.skip(BOX_GAP);
  }
  if (galley.obstacle !== outerObstacle) galley.clear(measure);
}

export function setHeading(
  galley: RulebookGalley,
  heading: BlockOf<'heading'>,
  measure: Measure,
  role: TypeStyle['role'] = 'heading',
): void {
  const { theme } = galley;
  const { scale, before, after } = HEADINGS[heading.level - 1] ?? HEADINGS[2];
  const start = galley.slices.length;
  const fonts = heading.level <= 2 ? theme.headingFonts : theme.fonts;
  const style = { scale, fonts, bold: true, italic: heading.level > 3, colour: theme.colour, lineHeight: 1.12 };
  galley.skip(before);
  new SetText(galley, heading.words, { ...style, role }, measure.width).addTo(
    measure,
    { type: `H${heading.level}`, parent: measure.parent },
    { title: textOf(heading.words), anchor: heading.anchor, level: heading.level },
  );
  if (heading.level === 1) {
    galley.skip(0.15, true);
    setRule(galley, measure);
  }
  galley.keep(start);
  galley.skip(after, true);
}

export function setRule(galley: RulebookGalley, measure: Measure): void {
  const line = filled(galley.strip(measure, 0, 0.3), mix(galley.theme.colour, WHITE, 0.45));
  galley.addIn(measure, sliceOf(line, 0.3));
}

function setParagraph(
  galley: RulebookGalley,
  { words, isLabel, leadsOn }: BlockOf<'paragraph'>,
  measure: Measure,
): void {
  const { theme, slices } = galley;
  const free = galley.beside(measure);
  const room = { x: galley.left(free) - galley.left(measure), width: free.width };
  const shape = free.depth > 0 ? { depth: free.depth, roomBetween: () => room } : undefined;
  const start = slices.length;
  const text = new SetText(galley, words, { shape, ...(isLabel && { colour: theme.colour }) }, measure.width);
  text.addTo(measure, { type: 'P', parent: measure.parent });
  if (isLabel) {
    galley.keep(start);
    galley.skip(LABEL_GAP, true);
  }
  // A paragraph that ends in a colon stays with the list or table that it introduces.
  if (leadsOn || /[:：]$/.test(textOf(words))) galley.keep(galley.slices.length - 1);
}

function setList(galley: RulebookGalley, { start, items }: BlockOf<'list'>, measure: Measure): void {
  const { theme, edition } = galley;
  const list: Structure = { type: 'L', parent: measure.parent };
  const style = { bold: true, colour: theme.colour };
  const markers = items.map((_, index) =>
    setLabel(galley, start === undefined ? '•' : `${edition.resources.text.numbers.format(start + index)}.`, style),
  );
  const markerWidth = markers.reduce((widest, { width }) => Math.max(widest, width), 0.6 * theme.size);
  const indent = Math.min(markerWidth + 0.5 * theme.size, measure.width / 4);
  for (const [index, marker] of markers.entries()) {
    const item: Structure = { type: 'LI', parent: list };
    const first = galley.slices.length;
    if (index > 0) galley.skip(ITEM_GAP);
    // An item's lines stay in from its marker, so one that starts after a picture stays clear of it to its end.
    const own = galley.obstacle?.isAtStart ? galley.beside(measure) : measure;
    const inner = {
      ...measure,
      indent: own.indent + indent,
      width: own.width - indent,
      parent: { type: 'LBody', parent: item },
    };
    setBlocks(galley, items[index] ?? [], inner, ITEM_GAP);
    if (galley.slices.length === first) galley.addIn(inner, { height: marker.height, draw: DRAW_NOTHING });
    const x = galley.left(own, markerWidth - marker.width, marker.width);
    putBefore(galley.slices[first], () => movedGraphics(marker.draw({ type: 'Lbl', parent: item }), x, 0));
  }
}

function putBefore(slice: Slice | undefined, marker: () => Graphics): void {
  const draw = slice?.draw ?? DRAW_NOTHING;
  if (slice) slice.draw = () => joinGraphics([marker(), draw()]);
}

/** Sets each footnote once for the columns and once for what crosses them, in smaller type. */
export function apparatusOf(edition: Edition, theme: Theme, references: References): Apparatus {
  const small = { ...theme, size: NOTE_SCALE * theme.size };
  const known = new Map<string, Slice[]>();
  const set = ({ number, blocks }: Footnote, isWide: boolean): Slice[] => {
    const galley = new RulebookGalley(edition, small, apparatus);
    const measure = isWide ? galley.wide : galley.column;
    const parent = { type: 'Note' };
    const marker = setLabel(galley, number, { colour: theme.colour });
    const indent = Math.max(marker.width, small.size) + 0.4 * small.size;
    const inner = { ...measure, indent, width: measure.width - indent, parent };
    galley.anchors.push(anchorOf('note', number));
    galley.skip(ITEM_GAP);
    setBlocks(galley, blocks, inner, ITEM_GAP);
    if (galley.slices.length === 0) galley.addIn(inner, { height: marker.height });
    const x = galley.left(measure, 0, marker.width);
    putBefore(galley.slices[0], () => movedGraphics(marker.draw({ type: 'Lbl', parent }), x, 0));
    return [...galley.slices, ...galley.slices.flatMap(({ notes = [] }) => notes)];
  };
  const apparatus: Apparatus = {
    references,
    slicesOf(note, isWide) {
      const key = `${note.number} ${isWide}`;
      // A footnote may cite itself, or one that cites it.
      return remember(known, key, () => {
        known.set(key, []);
        return set(note, isWide);
      });
    },
  };
  return apparatus;
}

function setCallout(galley: RulebookGalley, { look, blocks }: BlockOf<'callout'>, measure: Measure): void {
  const { colour, tint, size } = galley.theme;
  const padding = Math.min(0.7 * size, measure.width / 8);
  const isOutlined = look === 'example' || look === 'tip';
  const isStressed = look !== 'note' && !isOutlined;
  const backdrop: Backdrop = {
    draw(y, height) {
      const box = galley.strip(measure, y, height, isStressed ? 0 : 1);
      if (isOutlined) return [stroked(box, solidStroke(0.25, mix(colour, WHITE, 0.45)))];
      const bar = filled(rectangle({ x: galley.left(measure, 0, 0.9), y, width: 0.9, height }), colour);
      return [filled(box, tint), ...(isStressed ? [bar] : [])];
    },
  };
  const inner = {
    ...measure,
    indent: measure.indent + padding,
    width: measure.width - 2 * padding,
    backdrops: [...measure.backdrops, backdrop],
    parent: { type: 'BlockQuote', parent: measure.parent },
  };
  const start = galley.slices.length;
  galley.addIn(inner, { height: 0.6 * padding, keepWithNext: true, draw: DRAW_NOTHING });
  galley.skip(0, true);
  setBlocks(galley, blocks, inner);
  galley.keep(galley.slices.length - start <= SHORT_CALLOUT ? start : galley.slices.length - 1);
  galley.skip(0, true);
  galley.addIn(inner, { height: 0.6 * padding, draw: DRAW_NOTHING });
}
