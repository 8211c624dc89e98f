// What the index lists, and where the text mentions it.
import { remember, splitIntoRuns, unique } from '../../base/collections.ts';
import { folded } from '../../base/strings.ts';
import { cardsInPlay } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import { printedName } from '../plain-text.ts';
import { anchorOf, type Inline, type Inlines, type RulebookBlock, textOf } from './blocks.ts';
import { stemmerOf } from './word-forms.ts';

/** What `{{index}}` and `{{index-entry}}` ask for. */
export interface IndexRequest {
  /** The first form prints, and all are looked for. The anchor is that of the term's definition. */
  readonly terms: { readonly forms: readonly string[]; readonly anchor?: string }[];
  readonly entries: { readonly title: string; readonly sub?: string; readonly anchor: string }[];
  hasCards: boolean;
  hasHeadings: boolean;
  hasBold: boolean;
}

export interface IndexEntry {
  readonly title: string;
  readonly mentions: string[];
  /** The anchors of the places that show or explain it. */
  readonly main: string[];
  readonly subs: Map<string, IndexEntry>;
}

interface Word {
  readonly start: number;
  readonly end: number;
  readonly isSmall: boolean;
  readonly stems: readonly string[];
}

interface Name {
  readonly form: string;
  readonly words: readonly Word[];
  readonly title: string;
  /** A card called Market is not meant by every "market". */
  readonly needsCapital: boolean;
}

interface Mention extends Pick<Word, 'start' | 'end'> {
  readonly anchor: string;
}

/** In a script without spaces, each sign counts as a word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hangul}\p{sc=Thai}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}\u00ad\u200c])+`, 'gu');
/** What may stand between the words of one name. */
const JOINT = /^[\s\p{Cf}'’-]*$/u;
/** Up to three words. With a full stop or a colon, bold words are the start of a paragraph and no term. */
const TERM = /^\p{L}[\p{L}\p{M}'’-]*(?: [\p{L}\p{M}'’-]+){0,2}$/u;
const SECTION_NUMBER = /^\p{Nd}+(?:[.)]\p{Nd}*)+\s+/u;

const mentionOf = (title: string, isMain = false) => anchorOf('index', isMain ? `${title} (heading)` : title);

export class Index {
  readonly entries = new Map<string, IndexEntry>();
  /** By each stem of their first words. */
  private readonly names = new Map<string, Name[]>();
  private readonly stems = new Map<string, readonly string[]>();
  private readonly marked = new WeakMap<Inlines, Inlines>();
  private readonly stemsOf: (word: string) => string[];

  /** `blocks` include those in lists and call-outs. */
  constructor(edition: Edition, request: IndexRequest, blocks: readonly RulebookBlock[]) {
    this.stemsOf = stemmerOf(edition.game.language);
    for (const { forms, anchor } of request.terms) this.addName(forms, anchor, false);
    if (request.hasCards)
      for (const card of cardsInPlay(edition.project.game))
        if (card.name) this.addName([printedName(edition, card)], anchorOf('card', card.id), true);
    for (const { title, sub, anchor } of request.entries) {
      const entry = entryIn(this.entries, title);
      (sub ? entryIn(entry.subs, sub) : entry).mentions.push(anchor);
    }
    for (const block of blocks) {
      if (block.kind !== 'paragraph' || !request.hasBold) continue;
      for (const run of splitIntoRuns(block.words, (inline, first) => inline.bold === first.bold)) {
        const term = run[0].bold ? textOf(run) : '';
        if (TERM.test(term) && !this.isListed(term)) this.addName([term], undefined, false);
      }
    }
    for (const [at, block] of blocks.entries()) {
      // The heading over the index is no entry of it.
      if (block.kind !== 'heading' || !request.hasHeadings || blocks[at + 1]?.kind === 'index') continue;
      const title = textOf(block.words).replace(SECTION_NUMBER, '');
      if (title && !this.isListed(title)) entryIn(this.entries, title).main.push(block.anchor);
    }
  }

  /** Whether words are a name that the index has, in any of its forms. */
  private isListed(title: string): boolean {
    const words = this.wordsIn(title);
    return this.namesAt(title, words, 0)[0]?.words.length === words.length;
  }

  /** The same words, with an anchor on each that the index lists. */
  mark(words: Inlines, isHeading: boolean): Inlines {
    return remember(this.marked, words, () => {
      const text = words.map(lettersOf).join('');
      const found = this.wordsIn(text);
      const mentions = this.mentionsIn(text, isHeading, found);
      let offset = 0;
      const starts = words.map((inline) => {
        const start = offset;
        offset += lettersOf(inline).length;
        const word = inline.entry && (found.find(({ end }) => end >= start) ?? found.at(-1));
        if (word && inline.entry) mentions.push({ ...word, anchor: inline.entry });
        return start;
      });
      if (found.length === 0)
        return words.map((inline) => (inline.entry ? { ...inline, anchors: [inline.entry] } : inline));
      return words.flatMap((inline, at) => splitAt(inline, starts[at] ?? 0, mentions));
    });
  }

  mentionsIn(text: string, isHeading = false, words = this.wordsIn(text)): Mention[] {
    const mentions: Mention[] = [];
    for (let at = 0; at < words.length; ) {
      const names = this.namesAt(text, words, at);
      const word = words[at];
      for (const { title } of names) if (word) mentions.push({ ...word, anchor: mentionOf(title, isHeading) });
      at += names[0]?.words.length ?? 1;
    }
    return mentions;
  }

  private addName(forms: readonly string[], main: string | undefined, needsCapital: boolean): void {
    const [first = ''] = forms;
    // A playing card may be called A or 10.
    if (!/\p{L}.|.\p{L}|\p{sc=Han}/u.test(first)) return;
    const entry = entryIn(this.entries, first.trim());
    const { title } = entry;
    entry.mentions.push(mentionOf(title));
    entry.main.push(mentionOf(title, true), ...(main ? [main] : []));
    for (const form of forms) {
      const words = this.wordsIn(form);
      const name = { words, title, needsCapital: needsCapital && !words[0]?.isSmall, form };
      for (const stem of words[0]?.stems ?? []) remember(this.names, stem, () => []).push(name);
    }
  }

  private wordsIn(text: string): Word[] {
    return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
      isSmall: /^\p{Ll}/u.test(word),
      stems: remember(this.stems, word, () => unique(this.stemsOf(folded(word)))),
    }));
  }

  /** The longest of the names that start at a word. One that is written just so comes before its other forms. */
  private namesAt(text: string, words: readonly Word[], at: number): Name[] {
    const first = words[at];
    const fits = ({ words: own, needsCapital, form }: Name) =>
      !(needsCapital && first?.isSmall) &&
      own.every(({ stems, start }, step) => {
        const word = words[at + step];
        if (!word?.stems.some((stem) => stems.includes(stem))) return false;
        const between = text.slice(words[at + step - 1]?.end, word.start);
        return step === 0 || JOINT.test(between) || between === form.slice(own[step - 1]?.end, start);
      });
    const found = unique(first?.stems.flatMap((stem) => this.names.get(stem) ?? []) ?? []).filter(fits);
    const most = Math.max(...found.map((name) => name.words.length));
    const longest = found.filter((name) => name.words.length === most);
    const exact = longest.filter((name) =>
      name.words.every(({ stems }, step) => stems[0] === words[at + step]?.stems[0]),
    );
    return exact.length > 0 ? exact : longest;
  }
}

const entryIn = (entries: Map<string, IndexEntry>, title: string) =>
  remember(entries, title.toLowerCase(), () => ({ title, mentions: [], main: [], subs: new Map() }));

const lettersOf = ({ text, isIcon, picture }: Inline) => (isIcon || picture ? '\ufffc' : text);

/** Cuts the mentioned words out of an inline that starts at `offset`, so that each is found on its own line. */
function splitAt(inline: Inline, offset: number, mentions: readonly Mention[]): Inline[] {
  const { text, isIcon } = inline;
  const own = isIcon ? [] : mentions.filter(({ start }) => start >= offset && start < offset + text.length);
  if (own.length === 0) return [inline];
  const cuts = unique([0, ...own.flatMap(({ start, end }) => [start - offset, end - offset])]).sort((a, b) => a - b);
  return cuts
    .filter((cut) => cut < text.length)
    .map((cut, at) => ({
      ...inline,
      text: text.slice(cut, cuts[at + 1]),
      anchors: own.flatMap(({ start, anchor }) => (start - offset === cut ? anchor : [])),
    }));
}
