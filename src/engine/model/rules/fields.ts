import { listed } from '../../base/english.ts';
import type { Report } from '../../base/problems.ts';
import { suggestion } from '../../base/suggest.ts';
import { placeOf, placeOfKey } from '../../base/values.ts';
import type { Field, FieldSet } from './model.ts';
import type { DeclaredField, Kind } from './schema.ts';

const NUMBERS: readonly Kind[] = ['integer', 'number'];

/** The kinds to which each setting of a field applies. */
const APPLIES_TO: Readonly<Partial<Record<keyof DeclaredField, readonly Kind[]>>> = {
  min: [...NUMBERS, 'list'],
  max: [...NUMBERS, 'list'],
  step: NUMBERS,
  unique: ['list'],
  of: ['list'],
  fields: ['group'],
  options: ['choice'],
  refers: ['string'],
};

/** Settles declared fields, and reports those that contradict themselves. `referable` is what they may refer to. */
export function readFields(declared: DeclaredField['fields'], referable: readonly string[], report: Report): FieldSet {
  return new Map(Object.entries(declared ?? {}).map(([name, field]) => [name, readField(field, referable, report)]));
}

function readField(declared: DeclaredField | Kind, referable: readonly string[], report: Report): Field {
  if (typeof declared === 'string') return { kind: declared };
  const kind = declared.kind ?? impliedKind(declared);
  const { min, max, step, refers, options } = declared;
  for (const [name, kinds] of Object.entries(APPLIES_TO)) {
    if (!(name in declared) || kinds.includes(kind)) continue;
    const hint =
      kind === 'list'
        ? `put it under "of:" to apply it to the items`
        : `take it out, or make the kind ${listed(kinds)}`;
    report('bad-rule', placeOfKey(declared, name), `"${name}" means nothing for a field of the kind ${kind}`, hint);
  }
  if (kind === 'choice' && !options?.length) {
    report('bad-rule', placeOf(declared, 'kind'), 'a choice needs options', 'add them, as in options: [common, rare]');
  }
  if (refers !== undefined && !referable.includes(refers)) {
    report(
      'unknown-vocabulary',
      placeOf(declared, 'refers'),
      `there is no vocabulary "${refers}"`,
      suggestion(refers, referable),
    );
  }
  if (min !== undefined && max !== undefined) {
    if (min > max)
      report('bad-rule', placeOf(declared, 'min'), `min is ${min} and max is ${max}, so no value fits`, 'swap them');
    else if (step && Math.ceil(min / step - 1e-9) > max / step + 1e-9)
      report(
        'bad-rule',
        placeOf(declared, 'step'),
        `no multiple of ${step} lies from ${min} to ${max}`,
        'use a smaller step',
      );
  }
  return {
    ...declared,
    kind,
    of: declared.of && readField(declared.of, referable, report),
    fields: declared.fields && readFields(declared.fields, referable, report),
  };
}

function impliedKind({ of, fields, options, min, max, step }: DeclaredField): Kind {
  if (of) return 'list';
  if (fields) return 'group';
  if (options) return 'choice';
  return (min ?? max ?? step) === undefined ? 'string' : 'number';
}
