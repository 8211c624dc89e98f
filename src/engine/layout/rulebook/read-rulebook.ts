import { sum, unique } from '../../base/collections.ts';
import { LIMITS } from '../../base/limits.ts';
import { attempt, type Place, type Report } from '../../base/problems.ts';
import { componentsData } from '../../template/contents.ts';
import type { Edition } from '../../template/edition.ts';
import { Interpolation, joinOutput } from '../../template/handlebars/output.ts';
import type { Template } from '../../template/handlebars/syntax.ts';
import { BlockValue, blocksIn, printedAs, type RulebookBlock, textOf } from './blocks.ts';
import { contentsList, countTable } from './contents.ts';
import { rulebookHelpers } from './helpers.ts';
import type { IndexRequest } from './index-entries.ts';
import { MarkdownReader } from './markdown.ts';

// Runs rulebook.md through Handlebars, with the rulebook's own helpers, and then through Markdown.

export function readRulebook(edition: Edition, template: Template) {
  const whole = template.source.placeAt(0);
  const globals = {
    'page-break': new BlockValue([{ kind: 'page-break' }]),
    components: printedAs(
      componentsData(edition.project.game, edition.label),
      contentsOf(edition, () => whole),
    ),
  };
  const { report } = edition;
  const index: IndexRequest = { terms: [], entries: [], hasCards: true, hasHeadings: true, hasBold: false };
  const helpers = rulebookHelpers(edition, index);
  const output = attempt(report, () => edition.run(template, { helpers, globals }).output);
  if (!output) return undefined;
  const values = output.filter((part) => part instanceof Interpolation);
  const joined = joinOutput(output, whole);
  const length = sum(values.map(({ located: { value } }) => (typeof value === 'string' ? value.length : 0)));
  if (joined.text.length + length > LIMITS.textLength) {
    report('over-limit', whole, 'the rulebook is longer than a million characters', 'shorten it, or its loops');
    return undefined;
  }
  const written = new MarkdownReader(joined, { values, text: edition.resources.text, report }).read();

  // An opening heading of level 1 is the title, if it is the only one of that level.
  const [first, ...others] = headingsIn(written);
  const hasTitle = first?.level === 1 && others.length > 0 && others.every(({ level }) => level > 1);
  const levels = unique((hasTitle || !first ? others : [first, ...others]).map(({ level }) => level)).sort();
  const body = written.filter((block) => !hasTitle || block !== first);
  const blocks = relevel(body, levels);
  checkFigureNames(blocks, report);
  const lost = hasTitle && first.words.find(({ note, pageOf }) => note || pageOf);
  if (lost)
    report(
      'unsupported-markdown',
      lost.place(),
      'the title cannot have a footnote or a page reference',
      'move it into the text',
    );
  const titleBlock = hasTitle ? first : undefined;
  return { index, title: titleBlock && textOf(titleBlock.words), titleBlock, blocks, headings: headingsIn(blocks) };
}

/** A deck of one component has room for a row for each category. */
const contentsOf = (edition: Edition, place: () => Place): RulebookBlock =>
  edition.game.components.length > 1
    ? contentsList(edition, false, place)
    : countTable(edition, edition.game.cards, edition.titleOf(edition.game.components[0]), place);

const headingsIn = (blocks: readonly RulebookBlock[]) => blocksIn(blocks).filter((block) => block.kind === 'heading');

/** A page reference would lead to only one of two things with the same name. */
function checkFigureNames(blocks: readonly RulebookBlock[], report: Report): void {
  const names = new Set(headingsIn(blocks).map(({ anchor }) => anchor));
  for (const block of blocksIn(blocks)) {
    if (block.kind !== 'pictures' && block.kind !== 'illustration') continue;
    for (const name of block.anchors ?? []) {
      if (names.has(name))
        report(
          'duplicate-id',
          block.place(),
          `a heading or another figure is also named "${name}"`,
          'choose another name',
        );
      names.add(name);
    }
  }
}

/** Whatever level the author gave to chapters becomes level 1. */
function relevel(blocks: readonly RulebookBlock[], levels: readonly number[]): RulebookBlock[] {
  return blocks.map((block) => {
    if (block.kind === 'list') return { ...block, items: block.items.map((item) => relevel(item, levels)) };
    if (block.kind === 'callout') return { ...block, blocks: relevel(block.blocks, levels) };
    return block.kind === 'heading' ? { ...block, level: Math.max(1, levels.indexOf(block.level) + 1) } : block;
  });
}
