import { plainNumber } from '../../base/language.ts';
import type { Place } from '../../base/place.ts';
import { Fault, type Report } from '../../base/problems.ts';
import { describeValue, isFields, isScalar, numberFrom } from '../../base/values.ts';
import { Phrase, phraseAt, plainText, resolvePhrase, type TextContext } from '../../model/card-text/resolve.ts';
import type { HelperArguments } from '../../model/games/mechanics.ts';
import { type Bindings, isEmpty, type LocatedValue, NOTHING } from './scope.ts';

/** What the values of one drawing are read against. */
export interface PrintContext {
  readonly text: TextContext;
  /** The fields of the card that is being drawn. */
  readonly card: object;
  readonly report: Report;
}

/** A value that a template uses at some place. */
export class Interpolation {
  constructor(
    readonly located: LocatedValue,
    readonly templatePlace: () => Place,
    private readonly reading: PrintContext,
  ) {}

  /** In the data if it came from there. */
  place(): Place {
    return this.located.place() ?? this.templatePlace();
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
    const { value, owner, key } = this.located;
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
    const { value, absence } = this.located;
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
    readonly given: readonly LocatedValue[],
    readonly hash: Bindings,
    readonly place: () => Place,
    readonly context: PrintContext,
  ) {}

  get count(): number {
    return this.given.length;
  }

  get named(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(this.hash).map(([name, { value }]) => [name, value]));
  }

  argument(index: number): LocatedValue {
    return (
      this.given[index] ?? this.refuse(`${this.name} needs at least ${index + 1} values`, 'add the one that is missing')
    );
  }

  interpolate(found: LocatedValue = NOTHING): Interpolation {
    return new Interpolation(found, this.place, this.context);
  }

  value(index: number): unknown {
    return this.argument(index).value;
  }

  text(index: number): string {
    return this.interpolate(this.argument(index)).text();
  }

  number(index: number): number {
    const found = this.argument(index);
    const number = numberFrom(found.value);
    if (number !== undefined) return number;
    if (found.absence) throw found.absence;
    const hint =
      found.value === undefined ? 'give the card a value, or use {{#if}} or (default VALUE 0)' : 'write it in digits';
    const message = `${this.name} needs a number, not ${describeValue(found.value)}`;
    throw new Fault('bad-argument', this.interpolate(found).place(), message, hint);
  }

  numbers(): number[] {
    this.argument(0);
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
