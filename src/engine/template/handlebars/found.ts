import type { Place } from '../../base/place.ts';
import type { Fault } from '../../base/problems.ts';
import { type Key, placeOf, spansOf } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/resolve.ts';

/** A value and where it was found, so that a fault in it is reported in the data and not in the template. */
export class Found {
  constructor(
    readonly value: unknown,
    readonly owner?: object,
    readonly key: Key = '',
    /** Why there is no value, should a use of it need one. */
    readonly absence?: Fault,
  ) {}

  place(): Place | undefined {
    if (this.value instanceof Phrase) return this.value.place();
    return this.owner && spansOf(this.owner) && placeOf(this.owner, this.key);
  }
}

export const NOTHING = new Found(undefined);

export const isEmpty = (value: unknown): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

/** Unlike in Handlebars itself, 0 holds: a cost of 0 is a cost. A spreadsheet's FALSE does not. */
export const holds = (value: unknown): boolean =>
  !isEmpty(value) && value !== false && !(typeof value === 'string' && value.toLowerCase() === 'false');
