// Where things are in the book. Each setting of it prints the pages that the one before found, until the two agree.

import type { Mm } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import type { Complaint } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { anchorOf, blocksIn, type Inline, type RulebookBlock } from './blocks.ts';
import type { Index } from './index-entries.ts';

/** A book that has not settled after this many settings goes round in a circle. */
const FREE_SETTINGS = 3;

export type PagesByAnchor = ReadonlyMap<string, readonly number[]>;

/** The name of one of the pages that an anchor is on. */
export const anchorOnPage = (anchor: string, page: number, pages: readonly number[]) =>
  page === pages[0] ? anchor : `${anchor}, ${page}`;

function anchorsOf(block: RulebookBlock): readonly string[] {
  if (block.kind === 'heading') return [block.anchor];
  const shown = (block.kind === 'pictures' || block.kind === 'gallery') && block.side === 'face' ? block.cards : [];
  return [...(block.anchors ?? []), ...shown.map(({ id }) => anchorOf('card', id))];
}

const loose = (anchor: string) =>
  anchor
    .split(':')
    .map((part) => slug(part, part))
    .join(':');

export class References {
  /** The names that links and page references may use. */
  readonly names: ReadonlySet<string>;
  /** The anchors that something leads to. Only these, and headings, are written into the file. */
  readonly linked = new Set<string>();
  private readonly loosely: ReadonlyMap<string, string>;
  private readonly printed = new Set<string>();
  private readonly tallest = new WeakMap<object, Mm>();
  private pages: PagesByAnchor = new Map();
  private settings = 0;

  constructor(
    blocks: readonly RulebookBlock[],
    readonly index: Index | undefined,
  ) {
    this.names = new Set(blocksIn(blocks).flatMap(anchorsOf));
    this.loosely = new Map([...this.names].reverse().map((anchor) => [loose(anchor), anchor]));
  }

  /** A heading or a figure comes before a chart, a card or a keyword of the same name. Capitals and spaces may differ. */
  find(name: string): string | undefined {
    const others = (['chart', 'card', 'keyword'] as const).map((kind) => anchorOf(kind, name));
    const wanted = [name, ...others];
    const alike = (anchor: string) => this.loosely.get(loose(anchor)) ?? [];
    return wanted.find((each) => this.names.has(each)) ?? wanted.flatMap(alike)[0];
  }

  describeUnknown(name: string, isCard: boolean): Complaint {
    const id = name.replace(/^card:/, '');
    if (isCard) return [`the card "${id}" is shown on no page`, `show it with {{picture "${id}"}} or in a {{gallery}}`];
    const known = [...this.names].map((anchor) => (name.includes(':') ? anchor : anchor.replace(/^\w+:/, '')));
    const hint = suggestion(name, known, 'name a heading, as in ## Trading {#trade}, or a chart or card that is shown');
    return [`nothing in the rulebook is named "${name}"`, hint];
  }

  /** For numbers that print. */
  pagesOf(anchor: string): readonly number[] {
    this.printed.add(anchor);
    this.linked.add(anchor);
    return this.pages.get(anchor) ?? [];
  }

  /**
   * A number may lengthen its paragraph, which moves what it names, which shortens the number again. To end that,
   * text keeps the greatest height that it has had.
   */
  heightFor(first: Inline | undefined, height: Mm): Mm {
    if (!first || this.settings < FREE_SETTINGS) return height;
    const most = Math.max(height, this.tallest.get(first) ?? 0);
    this.tallest.set(first, most);
    return most;
  }

  /** Takes the pages of a setting, and says whether it printed just those. */
  settle(found: PagesByAnchor): boolean {
    const isSettled = [...this.printed].every((anchor) => String(found.get(anchor)) === String(this.pages.get(anchor)));
    this.pages = found;
    this.settings++;
    return isSettled;
  }
}
