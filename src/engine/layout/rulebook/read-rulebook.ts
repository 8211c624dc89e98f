import { LIMITS } from '../../base/limits.ts';
import { attempt } from '../../base/problems.ts';
import { sum } from '../../base/sum.ts';
import type { Edition } from '../../template/edition.ts';
import { Used } from '../../template/handlebars/helper-call.ts';
import { joinOutput } from '../../template/handlebars/joined.ts';
import type { Template } from '../../template/handlebars/syntax.ts';
import { type Block, Figure, type Heading, textOf } from './blocks.ts';
import { componentTable } from './components.ts';
import { rulebookHelpers } from './helpers.ts';
import { readMarkdown } from './markdown.ts';

interface Manuscript {
  readonly title?: string;
  readonly blocks: readonly Block[];
  readonly headings: readonly Heading[];
}

export function readRulebook(edition: Edition, template: Template): Manuscript | undefined {
  const whole = template.source.placeAt(0);
  const globals = {
    'page-break': new Figure({ kind: 'page-break' }),
    components: new Figure(componentTable(edition, () => whole)),
  };
  const { report } = edition;
  const output = attempt(report, () => edition.run(template, { helpers: rulebookHelpers(edition), globals }).output);
  if (!output) return undefined;
  const values = output.filter((part) => part instanceof Used);
  const joined = joinOutput(output, whole);
  const length = sum(values.map(({ found }) => (typeof found.value === 'string' ? found.value.length : 0)));
  if (joined.text.length + length > LIMITS.textLength) {
    report('over-limit', whole, 'the rulebook is longer than a million characters', 'shorten it, or its loops');
    return undefined;
  }
  const written = readMarkdown(joined, { values, text: edition.resources.text, report });

  const [first, ...others] = headingsIn(written);
  const hasTitle = first?.level === 1 && others.length > 0 && others.every(({ level }) => level > 1);
  const levels = [...new Set((hasTitle || !first ? others : [first, ...others]).map(({ level }) => level))].sort();
  const blocks = relevel(
    written.filter((block) => !hasTitle || block !== first),
    levels,
  );
  return { title: hasTitle ? textOf(first.words) : undefined, blocks, headings: headingsIn(blocks) };
}

function headingsIn(blocks: readonly Block[]): Heading[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'list') return block.items.flatMap(headingsIn);
    return block.kind === 'callout' ? headingsIn(block.blocks) : block.kind === 'heading' ? block : [];
  });
}

/** Whatever level the author gave to chapters becomes level 1. */
function relevel(blocks: readonly Block[], levels: readonly number[]): Block[] {
  return blocks.map((block) => {
    if (block.kind === 'list') return { ...block, items: block.items.map((item) => relevel(item, levels)) };
    if (block.kind === 'callout') return { ...block, blocks: relevel(block.blocks, levels) };
    return block.kind === 'heading' ? { ...block, level: Math.max(1, levels.indexOf(block.level) + 1) } : block;
  });
}
