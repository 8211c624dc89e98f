import { groupBy, remember, splitIntoRuns } from '../../base/collections.ts';
import type { Structure } from '../../scene/nodes.ts';
import { alphabetOf } from './alphabet.ts';
import type { BlockOf, Inline } from './blocks.ts';
import type { IndexEntry } from './index-entries.ts';
import { anchorOnPage } from './references.ts';
import { SetText } from './set-text.ts';
import type { Measure, RulebookGalley } from './typesetting.ts';

const STYLE = { scale: 0.88, lineHeight: 1.22, role: 'listing' } as const;
/** In ems. */
const INDENTS = { sub: 1, turned: 2 };
/** A shorter index is easier to read without a letter over each group. */
const LEAST_LETTERED = 16;

/** An entry's title keeps one inline from setting to setting, by which its height is remembered. */
const titles = new WeakMap<IndexEntry, Inline>();

/** The pages of an entry, as links. Those that follow one another are a range, and those that explain it are bold. */
function pagesOf(galley: RulebookGalley, { mentions, main }: IndexEntry, place: Inline['place']): Inline[] {
  const { references } = galley.apparatus;
  const { format, comma } = galley.edition.resources.text.numbers;
  const found = new Map<number, Inline>();
  for (const anchor of [...mentions, ...main]) {
    const pages = references.pagesOf(anchor);
    for (const page of pages)
      found.set(page, {
        text: format(page),
        link: `#${anchorOnPage(anchor, page, pages)}`,
        bold: main.includes(anchor),
        place,
      });
  }
  const sorted = [...found]
    .sort(([one], [other]) => one - other)
    .map(([page, inline], at) => ({ inline, lead: page - at }));
  const ranges = splitIntoRuns(
    sorted,
    (each, first) => each.lead === first.lead && each.inline.bold === first.inline.bold,
  );
  return ranges.flatMap(([first, ...rest], at) => [
    { text: at === 0 ? '\u2002' : comma, place },
    first.inline,
    ...rest
      .slice(-1)
      .flatMap(({ inline }) => [{ ...inline, text: galley.theme.rightToLeft ? '\u200f–\u2060' : '–\u2060' }, inline]),
  ]);
}

export function setIndex(galley: RulebookGalley, { place }: BlockOf<'index'>, measure: Measure): void {
  const { theme, edition, apparatus } = galley;
  const { compare, letterOf } = alphabetOf(edition.game.language);
  const index: Structure = { type: 'Index', parent: measure.parent };
  type Listed = { entry: IndexEntry; pages: Inline[]; subs: Listed[] };
  const listed = (entries: Iterable<IndexEntry>): Listed[] =>
    Array.from(entries, (entry) => ({ entry, pages: pagesOf(galley, entry, place), subs: listed(entry.subs.values()) }))
      .filter(({ pages, subs }) => pages.length + subs.length > 0)
      .sort((one, other) => compare(one.entry.title, other.entry.title));
  const setEntry = ({ entry, pages, subs }: Listed, indent: number) => {
    const inner = { ...measure, indent: measure.indent + indent, width: measure.width - indent };
    const hang = INDENTS.turned * theme.size - indent;
    const turned = { x: theme.rightToLeft ? 0 : hang, width: inner.width - hang };
    const roomBetween = (top: number) => (top === 0 ? { x: 0, width: inner.width } : turned);
    const title = remember(titles, entry, () => ({ text: entry.title, place }));
    const style = { ...STYLE, shape: { depth: theme.area.height, roomBetween } };
    new SetText(galley, [title, ...pages], style, inner.width).addTo(inner, { type: 'P', parent: index });
    if (subs.length > 0) galley.keep(galley.slices.length - 1);
    for (const sub of subs) setEntry(sub, INDENTS.sub * theme.size);
  };
  const entries = listed(apparatus.references.index?.entries.values() ?? []);
  for (const [letter, members] of groupBy(entries, ({ entry }) =>
    entries.length < LEAST_LETTERED ? '' : letterOf(entry.title),
  )) {
    galley.skip(0.45);
    const start = galley.slices.length;
    const style = { ...STYLE, scale: 1, bold: true, colour: theme.colour };
    new SetText(galley, [{ text: letter, place }], style, measure.width).addTo(measure, { type: 'P', parent: index });
    galley.keep(start);
    for (const member of members) setEntry(member, 0);
  }
}
