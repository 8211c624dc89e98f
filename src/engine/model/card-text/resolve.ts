import type { OwnCode } from '../../base/codes.ts';
import { type Numbers, signed } from '../../base/language.ts';
import { LIMITS } from '../../base/limits.ts';
import { closest, suggestion } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { type Complaint, Fault, type Place, type Report } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import {
  describeValue,
  type Fields,
  isObject,
  isScalar,
  type Key,
  numberFrom,
  placeOf,
  spansOf,
  valueAt,
} from '../../base/values.ts';
import type { Keyword } from '../rules/keywords.ts';
import type { Placeholder, Token, UnknownTag } from './markup.ts';
import { parseCardText } from './parse.ts';
import { printedAt } from './printed-values.ts';
import { Excerpt, type MarkupRun, Phrase, RunWriter } from './runs.ts';

/** What every text of a deck can see. */
export interface TextContext {
  /** `rules` and `cards`. */
  readonly globals: object;
  /** The fields of every piece, including those that a loop over `cards` passes over. */
  readonly pieces?: readonly Fields[];
  readonly keywords?: readonly Keyword[];
  readonly language: string;
  readonly numbers: Numbers;
  /** The fields of the card that a list or a set of fields is part of. */
  cardOf(owner: object): object | undefined;
  /** The value under a key or, if the rules model says that it is an id, the term or card that it names. */
  follow(owner: object, key: Key): unknown;
  /** The names that this set of fields has, or that others of its kind have. */
  namesOf(owner: object): Iterable<string>;
  hasIcon?(name: string): boolean;
  /** Whether the deck has a picture that this name or path may stand for. */
  hasPicture?(name: string): boolean;
  hasCharacter?(pattern: RegExp): boolean;
  readonly notation?: GameNotation;
}

export interface GameNotation {
  /** Whether the cards come with no settings, so that their braces may have been written for another program. */
  readonly isForeign: boolean;
  /** Applies `replace:`. */
  replace(text: string): string;
  /** The line of `replace:` that brings in a snippet. */
  placeOf(snippet: string): Place | undefined;
  /** Words one warning that covers all of the deck's unknown tags. */
  describe(tag: UnknownTag): Complaint;
}

const STRAY_ICON: OwnCode = { code: 'stray-icon', severity: 'warning', isOnce: true };
const UNKNOWN_TAG: OwnCode = { code: 'unknown-tag', severity: 'warning', isOnce: true };

const INCLUDES_ITSELF: Complaint = ['this text includes itself', 'take out the placeholder that leads back here'];
const FORMATS = ['abs', 'signed', 'plural'];
const KEYWORD_FORMATS = ['keyword', 'reminder'];

/** The text that stands under a key. Its placeholders name the fields of the card that it is on. */
export function phraseAt(
  text: string,
  owner: object,
  key: Key,
  context: TextContext,
  user: Pick<Phrase, 'values' | 'place'>,
): Phrase {
  const place = spansOf(owner) ? (snippet?: string) => placeOf(owner, key, snippet) : user.place;
  return new Phrase(text, context.cardOf(owner) ?? user.values, place, true);
}

/** The translation of a value that is translated only where it prints. */
export function printedPhraseAt(owner: object, key: Key, context: TextContext): Phrase | undefined {
  const printed = printedAt(owner, key);
  return printed && new Phrase(printed.text, context.cardOf(owner) ?? owner, printed.place, true);
}

/**
 * Fills in a phrase's values and reads its markup. What is wrong is reported, and prints as it was typed. The entities
 * of words that come from XML have been read already.
 */
export function resolvePhrase(phrase: Phrase, context: TextContext, report: Report, isXml = false): MarkupRun[] {
  const resolver = new Resolver(context, report);
  resolver.phrase(phrase, isXml);
  return resolver.writer.runs;
}

export function plainText(runs: readonly MarkupRun[]): string {
  const isOuterBreak = ({ text, look }: MarkupRun, index: number) =>
    look?.role && text === '\n' && (index === 0 || index === runs.length - 1);
  return runs.map((run, index) => (run.isIcon || isOuterBreak(run, index) ? '' : run.text)).join('');
}

class Resolver {
  readonly writer: RunWriter;
  private depth = 0;
  private length = 0;

  constructor(
    private readonly context: TextContext,
    private readonly report: Report,
  ) {
    this.writer = new RunWriter(context.numbers);
  }

  phrase(typed: Phrase, isXml = false): void {
    const { notation } = this.context;
    const text = typed.isField && notation ? notation.replace(typed.text) : typed.text;
    // What a replacement brings in is wrong in one line, and not on every card.
    const place = (snippet?: string) =>
      (snippet && !typed.text.includes(snippet) && notation?.placeOf(snippet)) || typed.place(snippet);
    const phrase = text === typed.text ? typed : new Phrase(typed.text, typed.values, place, true);
    this.length += text.length + 1;
    if (++this.depth > LIMITS.depth) throw new Fault('bad-placeholder', phrase.place(), ...INCLUDES_ITSELF);
    if (this.length > LIMITS.textLength)
      throw new Fault('over-limit', phrase.place(), 'this text is longer than a million characters', 'shorten it');
    if (typed instanceof Excerpt) for (const run of typed.runs) this.writer.insert(run);
    else this.tokens(parseCardText(text, !isXml), phrase);
    this.depth--;
  }

  private tokens(tokens: readonly Token[], phrase: Phrase, number = 0): void {
    for (const token of tokens) {
      if (token.kind === 'text') this.writer.add(token.text, phrase);
      else if (token.kind === 'icon') this.icon(token, phrase);
      else if (token.kind === 'emphasis') this.writer.emphasis(token);
      else if (token.kind === 'block') this.writer.block(token, phrase);
      else if (token.kind === 'unknown-tag') this.unknownTag(token, phrase);
      else if (token.kind === 'number') this.writer.add(this.context.numbers.format(number), phrase);
      else if (token.kind === 'value') this.placeholder(token, phrase);
      else if (token.kind === 'brace') this.brace(token.word, phrase);
      else this.unpaired(token.source, phrase);
    }
  }

  /** Other programs name their own icons between colons too, and such a file must still print. */
  private icon({ name, mayBeText }: { name: string; mayBeText?: boolean }, phrase: Phrase): void {
    const { context } = this;
    const isForeign = phrase.isField && context.notation?.isForeign;
    const isIcon =
      !(mayBeText || isForeign) || Boolean(context.hasIcon?.(name) || (!mayBeText && context.hasPicture?.(name)));
    this.writer.add(isIcon ? name : `:${name}:`, phrase, isIcon);
    if (isIcon || mayBeText) return;
    const hint = isPicturePath(name)
      ? "put the picture in this file's folder, or in a folder inside it"
      : `use a name from game-icons.net, or put the icon beside this file as templates/icons/${name}.svg or .png`;
    const message = `there is no icon "${name}", so :${name}: prints as typed`;
    this.report(STRAY_ICON, phrase.place(`:${name}:`), message, hint);
  }

  /** In a file made for another program, braces may be the game's own notation, so they only get a warning. */
  private refuse(code: 'bad-placeholder' | 'unknown-value', place: Place, message: string, hint: string): void {
    if (this.context.notation?.isForeign)
      this.report('near-placeholder', place, `${message}, so the braces print`, hint);
    else this.report(code, place, message, hint);
  }

  private namesFor(phrase: Phrase): string[] {
    return [...this.context.namesOf(phrase.values), ...Object.keys(this.context.globals)];
  }

  private brace(word: string, phrase: Phrase): void {
    this.writer.add('{', phrase);
    if (!this.namesFor(phrase).includes(word)) return;
    const hint = `write {${word}} or {${word}, plural, one {# card} other {# cards}}; for a plain brace, write \\{`;
    this.refuse('bad-placeholder', phrase.place(`{${word}`), 'this placeholder is not complete', hint);
  }

  private unpaired(source: string, phrase: Phrase): void {
    const place = phrase.place(source);
    const hint = `add the other half, or write ${source.replace(/[*<]/g, '\\$&')} to print it`;
    if (source.startsWith('</')) this.report('stray-tag', place, `${source} closes nothing, and is left out`, hint);
    else if (source.startsWith('<')) this.report('stray-tag', place, `${source} is never closed`, hint);
    else {
      this.writer.add(source, phrase);
      this.report('stray-stars', place, `${source} is never closed, so the stars print`, hint);
    }
  }

  private unknownTag(tag: UnknownTag, phrase: Phrase): void {
    this.writer.add(tag.source, phrase);
    const { notation } = this.context;
    if (notation) this.report(UNKNOWN_TAG, phrase.place(tag.source), ...notation.describe(tag));
  }

  private placeholder(token: Placeholder, phrase: Phrase): void {
    const { keywords = [] } = this.context;
    if (keywords.length > 0 && KEYWORD_FORMATS.includes(token.format ?? '')) {
      this.keywords(keywords, token, phrase);
      return;
    }
    const found = this.find(token, phrase);
    if (!found || !this.print(found, token, phrase)) this.writer.add(token.source, phrase);
  }

  /** The placeholder names a keyword, or a field that holds one or a list of them. */
  private keywords(known: readonly Keyword[], { path, format, source }: Placeholder, phrase: Phrase): void {
    const named = (word: unknown) =>
      known.find(({ id }) => id === word) ?? known.find(({ id }) => slug(id, id) === slug(String(word), ''));
    const typed = path.join('.');
    const held = named(typed) ? typed : path.reduce<unknown>(valueAt, phrase.values);
    // A card without the field has no keywords.
    const words = [held ?? (this.namesFor(phrase).includes(typed) ? [] : typed)].flat();
    const place = () => phrase.place(source);
    for (const [index, word] of words.entries()) {
      const keyword = named(word);
      if (!keyword) {
        const hint = suggestion(
          String(word),
          known.map(({ id }) => slug(id, id)),
        );
        this.refuse('unknown-value', place(), `there is no keyword ${describeValue(word)}`, hint);
        this.writer.add(source, phrase);
        continue;
      }
      if (index > 0) this.writer.add(format === 'reminder' ? '\n' : this.context.numbers.comma, phrase);
      const { name, reminder, term } = keyword;
      this.styled('bold', () => this.phrase(phraseAt(name, term, 'name', this.context, phrase)));
      if (format !== 'reminder' || !reminder) continue;
      const isWide = /^(?:zh|ja)\b/.test(this.context.language);
      if (!isWide) this.writer.add(' ', phrase);
      this.styled('italic', () => {
        this.writer.add(isWide ? '（' : '(', phrase);
        this.phrase(phraseAt(reminder.trim(), term, 'reminder', this.context, phrase));
        this.writer.add(isWide ? '）' : ')', phrase);
      });
    }
  }

  private styled(style: 'bold' | 'italic', write: () => void): void {
    this.writer.emphasis({ kind: 'emphasis', style, opens: true, source: '' });
    write();
    this.writer.emphasis({ kind: 'emphasis', style, opens: false, source: '' });
  }

  private find({ path, source, forms }: Placeholder, phrase: Phrase): { owner: object; key: string } | undefined {
    const [word = '', ...rest] = path;
    const root = [phrase.values, this.context.globals].find((each) => valueAt(each, word) !== undefined);
    const names = root ? [] : this.namesFor(phrase);
    if (!root && !names.includes(word)) {
      const meant =
        word.length > 2 || (word.length > 1 && names.includes(word.toLowerCase())) ? closest(word, names) : undefined;
      if (meant || forms) {
        const hint = `${meant ? `did you mean "${meant}"?` : 'name a field of the card.'} To print the braces, write \\{`;
        const message = `there is no field "${word}", so ${source} prints as typed`;
        this.report('near-placeholder', phrase.place(`{${word}`), message, hint);
      }
      return undefined;
    }
    let found = { owner: root ?? phrase.values, key: word };
    let reached = 0;
    for (const key of rest) {
      const owner = this.context.follow(found.owner, found.key);
      if (!isObject(owner)) break;
      found = { owner, key };
      reached++;
    }
    const hasValue = valueAt(found.owner, found.key) !== undefined;
    if (hasValue && reached === rest.length) return found;
    const keys = Array.isArray(found.owner) ? Object.keys(found.owner) : Object.getOwnPropertyNames(found.owner);
    const known = keys.filter((name) => valueAt(found.owner, name) !== undefined);
    let hint = `give this card a value for ${word}, or take the placeholder out`;
    if (hasValue) hint = `${found.key} has no parts, so write {${path.slice(0, reached + 1).join('.')}}`;
    else if (root) hint = suggestion(found.key, known);
    this.refuse('unknown-value', phrase.place(`{${path.join('.')}`), `${path.join('.')} has no value`, hint);
    return undefined;
  }

  private print({ owner, key }: { owner: object; key: string }, token: Placeholder, phrase: Phrase): boolean {
    const value = valueAt(owner, key);
    const { numbers } = this.context;
    const name = token.path.join('.');
    const refuse = (...complaint: Complaint) => {
      this.refuse('bad-placeholder', phrase.place(`{${name}`), ...complaint);
      return false;
    };
    if (token.format === undefined) {
      if (value === phrase.text && owner === phrase.values) return refuse(...INCLUDES_ITSELF);
      const items = Array.isArray(value) ? value : [value];
      if (!items.every((item) => isScalar(item) || item instanceof Phrase)) {
        return refuse(
          `${name} is ${describeValue(value)}, which cannot be printed`,
          `name one part, as in {${name}.${Object.keys(value ?? {})[0]}}`,
        );
      }
      for (const [index, item] of items.entries()) {
        if (index > 0) this.writer.add(numbers.comma, phrase);
        const printed = printedPhraseAt(
          Array.isArray(value) ? value : owner,
          item === value ? key : index,
          this.context,
        );
        if (printed) this.phrase(printed);
        else if (typeof item === 'number') this.writer.add(numbers.format(item), phrase);
        else this.phrase(item instanceof Phrase ? item : phraseAt(String(item), owner, key, this.context, phrase));
      }
      return true;
    }
    if (!FORMATS.includes(token.format))
      return refuse(`there is no format "${token.format}"`, suggestion(token.format, FORMATS));
    const number = numberFrom(value);
    if (number === undefined)
      return refuse(`${token.format} needs a number, and ${name} is ${describeValue(value)}`, `write {${name}}`);
    const { forms } = token;
    const form = forms && (forms.get(`=${number}`) ?? forms.get(numbers.plural(number)) ?? forms.get('other'));
    if (form) this.tokens(form, phrase, number);
    else this.writer.add(token.format === 'abs' ? numbers.format(Math.abs(number)) : signed(number, numbers), phrase);
    return true;
  }
}
