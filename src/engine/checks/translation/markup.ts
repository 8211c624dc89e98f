/** Something that a translation must keep as it is. */
export interface Fixture {
  readonly kind: 'icon' | 'placeholder' | 'tag' | 'block tag' | 'link';
  /** The same for `{n}` and for a plural of n. */
  readonly id: string;
  /** As it was typed; of a plural, only the start. */
  readonly typed: string;
  /** A plural with no `#` chooses words, and prints no value. */
  readonly isSilent?: boolean;
  /** As in `Wood:Cloth:String`, which is text unless there is such an icon. */
  readonly mayBeText?: boolean;
}

interface Plural extends Fixture {
  /** For each form, whether it has a `#`. */
  readonly forms: ReadonlyMap<string, boolean>;
}

interface Flaw {
  readonly snippet: string;
  readonly message: string;
  readonly hint: string;
}

/** A string taken apart, in the same way for card text and for the rulebook. */
export interface Markup {
  /** What prints, with a `GAP` for each fixture, and every form of a plural. */
  words: string;
  hasBold: boolean;
  /** How many items of lists, and how many rules across the text. */
  readonly parts: Record<'item' | 'rule', number>;
  readonly fixtures: Fixture[];
  readonly plurals: Plural[];
  /** The likeliest cause comes first. */
  readonly flaws: Flaw[];
}

export const GAP = '\ufffc';

export const emptyMarkup = (): Markup => ({
  words: '',
  hasBold: false,
  parts: { item: 0, rule: 0 },
  fixtures: [],
  plurals: [],
  flaws: [],
});

/** Reports each brace that has no partner. */
export function strayBraces(text: string): Flaw[] {
  const open: number[] = [];
  const flaws: Flaw[] = [];
  for (const { 0: brace, index } of text.matchAll(/\\.|[{}]/g)) {
    if (brace === '{' || brace === '\\{') open.push(index);
    else if (brace === '}' && open.pop() === undefined) {
      const snippet = /\S*$/.exec(text.slice(Math.max(0, index - 40), index + 1))?.[0] ?? brace;
      flaws.push({ snippet, message: 'this } closes nothing', hint: 'take it out, or add the { that it closes' });
    }
  }
  for (const index of open.filter((at) => text[at] === '{')) {
    const snippet = /^\S*/.exec(text.slice(index, index + 40))?.[0] ?? '{';
    flaws.push({ snippet, message: 'this { is never closed', hint: 'add its }, as in the source text' });
  }
  return flaws;
}

export const strayStars = (snippet: string, hint: string): Flaw => ({
  snippet,
  message: 'these stars would print, since they do not pair up',
  hint: `put them right against both ends of the words, as in **word**; ${hint}`,
});
