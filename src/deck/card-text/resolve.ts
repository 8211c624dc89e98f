import { type Numbers, signed } from '../../core/language.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Place } from '../../core/place.ts';
import { Fault, type Report } from '../../core/problems.ts';
import { closest, suggestion } from '../../core/suggest.ts';
import { describeValue, isScalar, type Key, numberFrom, originOf, placeOf, valueAt } from '../values.ts';
import { type Placeholder, parseCardText, type Token } from './parse.ts';

/** Card text, with the values that its placeholders can name and the place where it was written. */
export class Phrase {
  constructor(
    readonly text: string,
    readonly values: object,
    readonly place: (snippet?: string) => Place,
  ) {}
}

export interface Piece {
  /** The words, or the name of an icon. */
  readonly text: string;
  readonly isIcon: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly phrase: Phrase;
}

/** What every text of a deck can see. */
export interface TextContext {
  /** `rules` and `cards`. */
  readonly globals: object;
  readonly language: string;
  readonly numbers: Numbers;
  /** The fields of the card that a list or a set of fields is part of. */
  cardOf(owner: object): object | undefined;
  /** The value under a key or, if the rules model says that it is an id, the term or card that it names. */
  follow(owner: object, key: Key): unknown;
  /** The names that this set of fields has, or that others of its kind have. */
  namesOf(owner: object): Iterable<string>;
}

const FORMATS = ['abs', 'signed', 'plural'];

/** The text that stands under a key. Its placeholders name the fields of the card that it is on. */
export function phraseAt(
  text: string,
  owner: object,
  key: Key,
  context: TextContext,
  user: Omit<Phrase, 'text'>,
): Phrase {
  const place = originOf(owner) ? (snippet?: string) => placeOf(owner, key, snippet) : user.place;
  return new Phrase(text, context.cardOf(owner) ?? user.values, place);
}

/** Fills in a phrase's values and reads its markup. What is wrong is reported, and prints as it was typed. */
export function resolvePhrase(phrase: Phrase, context: TextContext, report: Report): Piece[] {
  const resolver = new Resolver(context, report);
  resolver.phrase(phrase);
  return resolver.pieces;
}

export const plainText = (pieces: readonly Piece[]): string =>
  pieces.map(({ text, isIcon }) => (isIcon ? '' : text)).join('');

class Resolver {
  readonly pieces: Piece[] = [];
  private readonly open = { bold: 0, italic: 0 };
  private depth = 0;
  private length = 0;

  constructor(
    private readonly context: TextContext,
    private readonly report: Report,
  ) {}

  phrase(phrase: Phrase): void {
    this.length += phrase.text.length + 1;
    if (++this.depth > LIMITS.depth) {
      throw new Fault(
        'bad-placeholder',
        phrase.place(),
        'this text includes itself',
        'take out the placeholder that leads back here',
      );
    }
    if (this.length > LIMITS.textLength) {
      throw new Fault('over-limit', phrase.place(), 'this text is longer than a million characters', 'shorten it');
    }
    this.tokens(parseCardText(phrase.text), phrase);
    this.depth--;
  }

  private tokens(tokens: readonly Token[], phrase: Phrase, number = 0): void {
    for (const token of tokens) {
      if (token.kind === 'text') this.add(token.text, phrase);
      else if (token.kind === 'icon') this.add(token.name, phrase, true);
      else if (token.kind === 'emphasis') this.open[token.style] += token.opens ? 1 : -1;
      else if (token.kind === 'number') this.add(this.context.numbers.format(number), phrase);
      else if (token.kind === 'value') this.placeholder(token, phrase);
      else if (token.kind === 'brace') this.brace(token.word, phrase);
      else this.unpaired(token.source, phrase);
    }
  }

  private add(text: string, phrase: Phrase, isIcon = false): void {
    const bold = this.open.bold > 0;
    const italic = this.open.italic > 0;
    const last = this.pieces.at(-1);
    const joins =
      last && !isIcon && !last.isIcon && last.phrase === phrase && last.bold === bold && last.italic === italic;
    if (joins) this.pieces.pop();
    this.pieces.push({ text: joins ? last.text + text : text, isIcon, bold, italic, phrase });
  }

  private namesFor(phrase: Phrase): string[] {
    return [...this.context.namesOf(phrase.values), ...Object.keys(this.context.globals)];
  }

  private brace(word: string, phrase: Phrase): void {
    this.add('{', phrase);
    if (!this.namesFor(phrase).includes(word)) return;
    const hint = `write {${word}} or {${word}, plural, one {# card} other {# cards}}; for a plain brace, write \\{`;
    this.report('bad-placeholder', phrase.place(`{${word}`), 'this placeholder is not complete', hint);
  }

  private unpaired(source: string, phrase: Phrase): void {
    this.add(source, phrase);
    const hint = `add the other half, or write ${source.replace(/[*<]/g, '\\$&')} to print it`;
    if (source.startsWith('<')) this.report('broken-markup', phrase.place(source), `${source} has no partner`, hint);
    else this.report('stray-stars', phrase.place(source), `${source} is never closed, so the stars print`, hint);
  }

  private placeholder(token: Placeholder, phrase: Phrase): void {
    const found = this.find(token, phrase);
    if (!found || !this.print(found, token, phrase)) this.add(token.source, phrase);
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
        this.report(
          'near-placeholder',
          phrase.place(`{${word}`),
          `there is no field "${word}", so ${source} prints as typed`,
          hint,
        );
      }
      return undefined;
    }
    let found = { owner: root ?? phrase.values, key: word };
    let reached = 0;
    for (const key of rest) {
      const owner = this.context.follow(found.owner, found.key);
      if (typeof owner !== 'object' || owner === null) break;
      found = { owner, key };
      reached++;
    }
    const hasValue = valueAt(found.owner, found.key) !== undefined;
    if (hasValue && reached === rest.length) return found;
    const known = Object.keys(found.owner).filter((name) => valueAt(found.owner, name) !== undefined);
    let hint = `give this card a value for ${word}, or take the placeholder out`;
    if (hasValue) hint = `${found.key} has no parts, so write {${path.slice(0, reached + 1).join('.')}}`;
    else if (root) hint = suggestion(found.key, known);
    this.report('unknown-value', phrase.place(`{${path.join('.')}`), `${path.join('.')} has no value`, hint);
    return undefined;
  }

  private print({ owner, key }: { owner: object; key: string }, token: Placeholder, phrase: Phrase): boolean {
    const value = valueAt(owner, key);
    const { numbers } = this.context;
    const refuse = (message: string, hint: string) => {
      this.report('bad-placeholder', phrase.place(`{${token.path.join('.')}`), message, hint);
      return false;
    };
    const name = token.path.join('.');
    if (token.format === undefined) {
      const items = Array.isArray(value) ? value : [value];
      if (!items.every((item) => isScalar(item) || item instanceof Phrase)) {
        return refuse(
          `${name} is ${describeValue(value)}, which cannot be printed`,
          `name one part, as in {${name}.${Object.keys(value ?? {})[0]}}`,
        );
      }
      for (const [index, item] of items.entries()) {
        if (index > 0) this.add(numbers.comma, phrase);
        if (typeof item === 'number') this.add(numbers.format(item), phrase);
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
    if (forms)
      this.tokens(
        forms.get(`=${number}`) ?? forms.get(numbers.plural(number)) ?? forms.get('other') ?? [],
        phrase,
        number,
      );
    else this.add(token.format === 'abs' ? numbers.format(Math.abs(number)) : signed(number, numbers), phrase);
    return true;
  }
}
