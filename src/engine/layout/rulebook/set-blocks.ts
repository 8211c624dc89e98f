import { mix, WHITE } from '../../base/colour.ts';
import { rectangle } from '../../base/path.ts';
import { type SceneNode, type Structure, solidStroke } from '../../scene/nodes.ts';
import { type Block, type Heading, textOf, type Words } from './blocks.ts';
import { setChart, setLabelled, setPictures } from './figures.ts';
import { type Backdrop, type Galley, joinMarks, type Measure, movedMarks } from './galley.ts';
import { setIllustration } from './illustration.ts';
import { SetWords } from './set-words.ts';
import { planTable } from './table.ts';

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

const NO_MARKS = () => ({ nodes: [] });

export function setBlocks(galley: Galley, blocks: readonly Block[], measure: Measure, gap = PARAGRAPH_GAP): void {
  const canSpan = measure === galley.column;
  const tables = new Map(
    blocks.flatMap((block) =>
      block.kind === 'table' ? [[block as Block, planTable(galley, block, measure, canSpan)]] : [],
    ),
  );
  for (const [index, block] of blocks.entries()) {
    const followsHeading = blocks[index - 1]?.kind === 'heading';
    if (index > 0) galley.skip(block.kind === 'paragraph' || block.kind === 'list' ? gap : BOX_GAP);
    if (block.kind === 'heading') {
      let next = index;
      while (blocks[next]?.kind === 'heading') next++;
      const headed = blocks[next];
      // A heading goes across the page with what it heads.
      const spans = canSpan && headed && (headed.kind === 'chart' || tables.get(headed)?.isWide);
      setHeading(galley, block, spans ? galley.wide : measure);
    } else if (block.kind === 'paragraph') setParagraph(galley, block.words, measure);
    else if (block.kind === 'list') setList(galley, block, measure);
    else if (block.kind === 'callout') setCallout(galley, block, measure);
    else if (block.kind === 'table') tables.get(block)?.set();
    else if (block.kind === 'pictures') setPictures(galley, block, measure);
    else if (block.kind === 'illustration') setIllustration(galley, block, measure);
    else if (block.kind === 'labelled') setLabelled(galley, block, measure);
    else if (block.kind === 'chart') setChart(galley, block, canSpan ? galley.wide : measure, !followsHeading);
    else if (block.kind === 'rule') setRule(galley, measure);
    else galley.add(measure, { height: 0, span: 'page-break', draw: NO_MARKS });
    if (!['heading', 'paragraph', 'list'].includes(block.kind)) galley.skip(BOX_GAP);
  }
}

export function setHeading(galley: Galley, heading: Heading, measure: Measure): void {
  const { theme } = galley;
  const { scale, before, after } = HEADINGS[heading.level - 1] ?? HEADINGS[2];
  const start = galley.slices.length;
  const fonts = heading.level <= 2 ? theme.headingFonts : theme.fonts;
  const look = { scale, fonts, bold: true, italic: heading.level > 3, colour: theme.colour, lineHeight: 1.12 };
  galley.skip(before);
  new SetWords(galley, heading.words, look, measure.width).addTo(
    measure,
    { type: `H${heading.level}`, parent: measure.parent },
    heading,
  );
  if (heading.level === 1) {
    galley.skip(0.15, true);
    setRule(galley, measure);
  }
  galley.keep(start);
  galley.skip(after, true);
}

export function setRule(galley: Galley, measure: Measure): void {
  const path = rectangle({ x: galley.left(measure), y: 0, width: measure.width, height: 0.3 });
  galley.add(measure, {
    height: 0.3,
    draw: () => ({ nodes: [{ kind: 'shape', path, fill: mix(galley.theme.colour, WHITE, 0.45) }] }),
  });
}

function setParagraph(galley: Galley, words: Words, measure: Measure): void {
  new SetWords(galley, words, {}, measure.width).addTo(measure, { type: 'P', parent: measure.parent });
  // It leads into a list or a table.
  if (/[:：]$/.test(textOf(words))) galley.keep(galley.slices.length - 1);
}

function setList(galley: Galley, { start, items }: Extract<Block, { kind: 'list' }>, measure: Measure): void {
  const { theme, edition } = galley;
  const list: Structure = { type: 'L', parent: measure.parent };
  const look = { bold: true, colour: theme.colour };
  const markers = items.map((_, index) => {
    const text = start === undefined ? '•' : `${edition.resources.text.numbers.format(start + index)}.`;
    return new SetWords(galley, [{ text, place: () => ({ file: '' }) }], look);
  });
  const markerWidth = markers.reduce((widest, { width }) => Math.max(widest, width), 0.6 * theme.size);
  const indent = Math.min(markerWidth + 0.5 * theme.size, measure.width / 4);
  for (const [index, marker] of markers.entries()) {
    const item: Structure = { type: 'LI', parent: list };
    const first = galley.slices.length;
    const inner = {
      ...measure,
      indent: measure.indent + indent,
      width: measure.width - indent,
      parent: { type: 'LBody', parent: item },
    };
    if (index > 0) galley.skip(ITEM_GAP);
    setBlocks(galley, items[index] ?? [], inner, ITEM_GAP);
    if (galley.slices.length === first) galley.add(inner, { height: marker.height, draw: NO_MARKS });
    const slice = galley.slices[first];
    const x = galley.left(measure, markerWidth - marker.width, marker.width);
    const draw = slice?.draw ?? NO_MARKS;
    if (slice) slice.draw = () => joinMarks([movedMarks(marker.draw({ type: 'Lbl', parent: item }), x, 0), draw()]);
  }
}

function setCallout(galley: Galley, { look, blocks }: Extract<Block, { kind: 'callout' }>, measure: Measure): void {
  const { colour, tint, size } = galley.theme;
  const padding = Math.min(0.7 * size, measure.width / 8);
  const isOutlined = look === 'example' || look === 'tip';
  const isStressed = look !== 'note' && !isOutlined;
  const backdrop: Backdrop = {
    draw(y, height): SceneNode[] {
      const box = rectangle({ x: galley.left(measure), y, width: measure.width, height }, isStressed ? 0 : 1);
      if (isOutlined) return [{ kind: 'shape', path: box, stroke: solidStroke(0.25, mix(colour, WHITE, 0.45)) }];
      const bar: SceneNode = {
        kind: 'shape',
        path: rectangle({ x: galley.left(measure, 0, 0.9), y, width: 0.9, height }),
        fill: colour,
      };
      return [{ kind: 'shape', path: box, fill: tint }, ...(isStressed ? [bar] : [])];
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
  galley.add(inner, { height: 0.6 * padding, keepWithNext: true, draw: NO_MARKS });
  galley.skip(0, true);
  setBlocks(galley, blocks, inner);
  galley.keep(galley.slices.length - start <= SHORT_CALLOUT ? start : galley.slices.length - 1);
  galley.skip(0, true);
  galley.add(inner, { height: 0.6 * padding, draw: NO_MARKS });
}
