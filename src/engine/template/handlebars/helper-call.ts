import { plainNumber } from '../../base/language.ts';
import type { Place } from '../../base/place.ts';
import { Fault, type Report } from '../../base/problems.ts';
import { describeValue, isFields, isScalar, numberFrom } from '../../base/values.ts';
import { Phrase, phraseAt, plainText, resolvePhrase, type TextContext } from '../../model/card-text/resolve.ts';
import type { HelperArguments } from '../../model/games/mechanics.ts';
import { type Found, isEmpty, NOTHING } from './found.ts';
import type { Names } from './scope.ts';

/** What the values of one drawing are read against. */
export interface Reading {
  readonly text: TextContext;
  /** The fields of the card that is being drawn. */
  readonly card: object;
  readonly report: Report;
}

/** A value that a template uses at some place. */
export class Used {
  constructor(
    readonly found: Found,
    readonly templatePlace: () => Place,
    private readonly reading: Reading,
  ) {}

  /** In the data if it came from there. */
  place(): Place {
    return this.found.place() ?? this.templatePlace();
  }

  /** For an attribute or a key: markup in a field stays as it is. */
  text(): string {
    const { text, report } = this.reading;
    return this.items()
      .map((item) =>
        item instanceof Phrase
          ? plainText(resolvePhrase(item, text, report))
          : typeof item === 'number'
            ? plainNumber(item)
            : String(item),
      )
      .join(', ');
  }

  /** For printing as card text. */
  phrase(): Phrase {
    const { value, owner, key } = this.found;
    const { text, card } = this.reading;
    if (value instanceof Phrase) return value;
    const words = this.items()
      .map((item) =>
        typeof item === 'number' ? text.numbers.format(item) : item instanceof Phrase ? item.text : String(item),
      )
      .join(text.numbers.comma);
    const user = { values: card, place: this.templatePlace };
    return owner ? phraseAt(words, owner, key, text, user) : new Phrase(words, card, this.templatePlace, true);
  }

  private items(): readonly unknown[] {
    const { value, absence } = this.found;
    if (absence) throw absence;
    const items = (Array.isArray(value) ? value : [value]).filter((item) => !isEmpty(item));
    const whole = items.find((item) => !isScalar(item) && !(item instanceof Phrase));
    if (whole === undefined) return items;
    const hint = Array.isArray(value)
      ? 'go through it with {{#each}}'
      : `name one part, such as .${Object.keys(whole)[0]}`;
    throw new Fault(
      'bad-argument',
      this.templatePlace(),
      `this is ${describeValue(value)}, which cannot be printed`,
      hint,
    );
  }
}

export type Helper = (call: HelperCall) => unknown;

export class HelperCall implements HelperArguments {
  constructor(
    readonly name: string,
    readonly given: readonly Found[],
    readonly hash: Names,
    readonly place: () => Place,
    readonly reading: Reading,
  ) {}

  get count(): number {
    return this.given.length;
  }

  get named(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(this.hash).map(([name, { value }]) => [name, value]));
  }

  found(index: number): Found {
    return (
      this.given[index] ?? this.refuse(`${this.name} needs at least ${index + 1} values`, 'add the one that is missing')
    );
  }

  use(found: Found = NOTHING): Used {
    return new Used(found, this.place, this.reading);
  }

  value(index: number): unknown {
    return this.found(index).value;
  }

  text(index: number): string {
    return this.use(this.found(index)).text();
  }

  number(index: number): number {
    const found = this.found(index);
    const number = numberFrom(found.value);
    if (number !== undefined) return number;
    if (found.absence) throw found.absence;
    const hint =
      found.value === undefined ? 'give the card a value, or use {{#if}} or (default VALUE 0)' : 'write it in digits';
    const message = `${this.name} needs a number, not ${describeValue(found.value)}`;
    throw new Fault('bad-argument', this.use(found).place(), message, hint);
  }

  numbers(): number[] {
    this.found(0);
    return this.given.map((_, index) => this.number(index));
  }

  /** The items of a list, or the values of something like `cards`. */
  list(index: number): readonly unknown[] {
    const value = this.value(index);
    if (Array.isArray(value)) return value;
    return isEmpty(value) ? [] : isFields(value) ? Object.values(value) : [value];
  }

  refuse(message: string, hint: string): never {
    throw new Fault('bad-argument', this.place(), message, hint);
  }
}
