// How a value is printed, and how a helper reads its arguments.
import { plainNumber } from '../../base/language.ts';
import type { Place } from '../../base/place.ts';
import { Fault, type Report } from '../../base/problems.ts';
import { describeValue, isFields, isScalar, numberFrom } from '../../base/values.ts';
import { phraseAt, plainText, resolvePhrase, type TextContext } from '../../model/card-text/resolve.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import type { HelperArguments } from '../../model/games/mechanics.ts';
import { type Bindings, isEmpty, type LocatedValue, NOTHING } from './scope.ts';

/** What is needed to print the values of one drawing. */
export interface PrintContext {
  readonly text: TextContext;
  /** The fields of the card that is being drawn. */
  readonly card: object;
  readonly report: Report;
}

/** A value that a template prints or passes to a helper. */
export class Interpolation {
  constructor(
    readonly located: LocatedValue,
    readonly templatePlace: () => Place,
    private readonly context: PrintContext,
  ) {}

  /** Its place in the data if it came from there, and otherwise in the template. */
  place(): Place {
    return this.located.place() ?? this.templatePlace();
  }

  /** As plain text for an attribute or a key. A field's markup is not read. */
  text(): string {
    const { text, report } = this.context;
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

  /** As card text, with its markup and placeholders. */
  phrase(): Phrase {
    const { value, owner, key } = this.located;
    const { text, card } = this.context;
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
    const { value, whyMissing } = this.located;
    if (whyMissing) throw whyMissing;
    const items = (Array.isArray(value) ? value : [value]).filter((item) => !isEmpty(item));
    const whole = items.find((item) => !isScalar(item) && !(item instanceof Phrase));
    if (whole === undefined) return items;
    const hint = Array.isArray(value)
      ? 'go through it with {{#each}}'
      : `name one part, such as .${Object.keys(whole)[0]}`;
    const message = `this is ${describeValue(value)}, which cannot be printed`;
    throw new Fault('bad-argument', this.templatePlace(), message, hint);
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

  interpolate(located: LocatedValue = NOTHING): Interpolation {
    return new Interpolation(located, this.place, this.context);
  }

  value(index: number): unknown {
    return this.argument(index).value;
  }

  text(index: number): string {
    return this.interpolate(this.argument(index)).text();
  }

  number(index: number): number {
    const located = this.argument(index);
    const number = numberFrom(located.value);
    if (number !== undefined) return number;
    if (located.whyMissing) throw located.whyMissing;
    const hint =
      located.value === undefined ? 'give the card a value, or use {{#if}} or (default VALUE 0)' : 'write it in digits';
    const message = `${this.name} needs a number, not ${describeValue(located.value)}`;
    throw new Fault('bad-argument', this.interpolate(located).place(), message, hint);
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
