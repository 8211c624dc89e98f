import type { Numbers } from '../../base/language.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Place } from '../../base/problems.ts';
import { columnLetters } from '../../formats/table.ts';
import type { Alignment, BlockToken, Emphasis } from './markup.ts';

/** Card text, with the values that its placeholders can name and the place where it was written. */
export class Phrase {
  constructor(
    readonly text: string,
    readonly values: object,
    readonly place: (snippet?: string) => Place,
    /** Whether it is the deck's data, in which `replace:` applies, and not a template's or Scrollwork's own words. */
    readonly isField = false,
  ) {}
}

/** Card text that has been read already, and then changed or cut. An attribute gets its `plain` words. */
export class Excerpt extends Phrase {
  constructor(
    readonly runs: readonly MarkupRun[],
    place: Phrase['place'],
    plain = runs.map(({ text, isIcon }) => (isIcon ? '' : text)).join(''),
  ) {
    super(plain, {}, place);
  }
}

/** What markup adds to a text style besides bold and italic. No key is undefined, so it can be spread over a style. */
export interface MarkupStyle {
  readonly underline?: boolean;
  readonly strike?: boolean;
  readonly smallCaps?: boolean;
  readonly scale?: number;
  readonly rise?: number;
  readonly indent?: number;
  readonly align?: Alignment;
  readonly role?: 'break' | 'gap' | 'marker' | 'rule';
}

export interface MarkupRun {
  /** The words, or the name of an icon. A break, marker or rule has the characters that stand for it in plain text. */
  readonly text: string;
  readonly isIcon: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly look?: MarkupStyle;
  readonly phrase: Phrase;
}

export const EMPHASIS_STYLES: Readonly<Partial<Record<Emphasis['style'], MarkupStyle>>> = {
  underline: { underline: true },
  strike: { strike: true },
  'small-caps': { smallCaps: true },
  small: { scale: 0.85 },
  big: { scale: 1.2 },
  superscript: { scale: 0.7, rise: 0.5 },
  subscript: { scale: 0.7, rise: -0.2 },
};

export const RULE = { text: '—', look: { role: 'rule' } } as const;

/** In ems. */
const INDENTS = { bullets: 1, numbers: 1.6, quote: 1, most: 6 };

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** Collects words in the styles and blocks that are open around them. */
export class RunWriter {
  readonly runs: MarkupRun[] = [];
  private readonly open = new Map<Emphasis['style'], number>();
  private readonly blocks: { readonly block: BlockToken; items: number }[] = [];
  private look: MarkupStyle | undefined;
  /** The bullet or number of a list item, held until the item has words. */
  private marker: string | undefined;
  /** Whether a block has just begun or ended, so that white space only lays out the HTML. */
  private isAtEdge = false;

  constructor(private readonly numbers: Numbers) {}

  add(typed: string, phrase: Phrase, isIcon = false): void {
    const text = this.isAtEdge ? typed.replace(/^[ \t\r\n]+/, '') : typed;
    if (text === '') return;
    this.isAtEdge = false;
    if (this.marker) this.mark(`${this.marker}\u00a0`, { ...this.blockLook(), role: 'marker' }, phrase);
    this.marker = undefined;
    const [bold, italic, look] = [this.isOpen('bold'), this.isOpen('italic'), this.look];
    const last = this.runs.at(-1);
    const isAlike = last?.phrase === phrase && last.bold === bold && last.italic === italic && last.look === look;
    const joins = isAlike && !isIcon && !last.isIcon;
    if (joins) this.runs.pop();
    this.runs.push({ text: joins ? last.text + text : text, isIcon, bold, italic, look, phrase });
  }

  /** Adds words that have styles of their own. */
  insert(run: MarkupRun): void {
    const count = this.runs.length;
    // As an icon, it is not joined to the words before it.
    this.add(run.text, run.phrase, true);
    const added = this.runs.at(-1);
    if (!added || this.runs.length === count) return;
    const look = added.look && run.look ? { ...added.look, ...run.look } : (added.look ?? run.look);
    const styles = { bold: added.bold || run.bold, italic: added.italic || run.italic, look };
    this.runs[this.runs.length - 1] = { ...added, ...styles, isIcon: run.isIcon };
  }

  emphasis({ style, opens }: Emphasis): void {
    this.open.set(style, (this.open.get(style) ?? 0) + (opens ? 1 : -1));
    if (EMPHASIS_STYLES[style]) this.restyle();
  }

  block(block: BlockToken, phrase: Phrase): void {
    const { type, opens } = block;
    if (type === 'cell') {
      if (opens && !this.isAtEdge && this.runs.length > 0) this.add('\u2003', phrase);
      return;
    }
    this.endLine(type === 'paragraph' ? 'gap' : 'break', phrase);
    if (type === 'rule') {
      if (opens) this.mark(RULE.text, RULE.look, phrase);
      this.endLine('break', phrase);
      return;
    }
    if (type === 'item') this.marker = opens ? this.nextMarker() : undefined;
    const at = this.blocks.findLastIndex((each) => each.block.type === type);
    // The end of a list is also that of an item that was left open.
    if (!opens && at >= 0) this.blocks.length = at;
    else if (opens && this.blocks.length < LIMITS.depth) this.blocks.push({ block, items: 0 });
    this.restyle();
  }

  private isOpen(style: Emphasis['style']): boolean {
    return (this.open.get(style) ?? 0) > 0;
  }

  private mark(text: string, look: MarkupStyle, phrase: Phrase): void {
    this.runs.push({ text, isIcon: false, bold: false, italic: false, look, phrase });
  }

  /** Adds a break, which replaces the white space and any lesser break before it. */
  private endLine(wanted: 'break' | 'gap', phrase: Phrase): void {
    let role = wanted;
    for (let last = this.runs.pop(); last; last = this.runs.pop()) {
      if (last.look?.role === 'gap') role = 'gap';
      let end = last.text.length;
      while (end > 0 && ' \t\r\n'.includes(last.text.charAt(end - 1))) end--;
      if (end === 0) continue;
      this.runs.push({ ...last, text: last.text.slice(0, end) });
      break;
    }
    this.mark('\n', { role }, phrase);
    this.isAtEdge = true;
  }

  private nextMarker(): string {
    const lists = this.blocks.filter(({ block }) => block.type === 'list');
    const list = lists.at(-1);
    if (!list?.block.numbering) return lists.length > 1 ? '–' : '•';
    const { start, figures } = list.block.numbering;
    const number = start + list.items++;
    const letters = /^i$/i.test(figures) ? roman(number) : /^a$/i.test(figures) ? alphabetic(number) : '';
    return `${(/[AI]/.test(figures) ? letters.toUpperCase() : letters) || this.numbers.format(number)}.`;
  }

  private blockLook(): MarkupStyle {
    let indent = 0;
    let align: Alignment | undefined;
    for (const { block } of this.blocks) {
      if (block.type === 'list') indent += block.numbering ? INDENTS.numbers : INDENTS.bullets;
      else if (block.type === 'quote') indent += INDENTS.quote;
      else if (block.type === 'item') indent ||= INDENTS.bullets;
      align = block.align ?? align;
    }
    return { ...(indent > 0 && { indent: Math.min(indent, INDENTS.most) }), ...(align && { align }) };
  }

  private restyle(): void {
    const styles = [...this.open.keys()].filter((style) => this.isOpen(style));
    const look: MarkupStyle = Object.assign(this.blockLook(), ...styles.map((style) => EMPHASIS_STYLES[style]));
    this.look = Object.keys(look).length > 0 ? look : undefined;
  }
}

function roman(number: number): string {
  const [letters = '', value = 0] = (number < 4000 && ROMAN.find(([, each]) => each <= number)) || [];
  return letters && letters + roman(number - value);
}

const alphabetic = (number: number) => (number < 1 ? '' : columnLetters(number - 1).toLowerCase());
