import { replacer } from '../card-text/parse.ts';
import type { Settings } from '../settings.ts';
import { familyOf, type SourceString } from './model.ts';

/** No text has these, so they can stand around the number of a piece of notation. */
const SLOT = /\ufdd0(\d+)\ufdd1/g;

/** A deck's `replace:`, as a translator meets it. */
export class Notation {
  static readonly NONE = new Notation();

  readonly replace: (text: string) => string;
  private readonly literals: readonly string[];
  private readonly slotted: (text: string) => string;

  constructor(replacements: Settings['replace'] = {}) {
    this.literals = Object.keys(replacements);
    this.replace = replacer(replacements);
    this.slotted = replacer(
      Object.fromEntries(this.literals.map((literal, index) => [literal, `\ufdd0${index}\ufdd1`])),
    );
  }

  /** It reaches the deck's data, and neither labels nor the rulebook. */
  for({ key }: Pick<SourceString, 'key'>): Notation {
    return familyOf(key) ? Notation.NONE : this;
  }

  /** What a text has of it, each once. */
  usedIn(text: string): string[] {
    return [
      ...new Set(Array.from(this.slotted(text).matchAll(SLOT), ([, index]) => this.literals[Number(index)] ?? '')),
    ];
  }

  /** Changes the letters of a text, but not those of its notation. */
  sparing(text: string, change: (text: string) => string): string {
    return change(this.slotted(text)).replace(SLOT, (slot, index) => this.literals[Number(index)] ?? slot);
  }
}
