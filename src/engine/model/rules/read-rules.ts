import { basename } from 'pathe';
import { severityOf } from '../../base/codes.ts';
import { listed, suggestion } from '../../base/messages.ts';
import type { SourceText } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import {
  type Fields,
  isFields,
  newFields,
  placeOf,
  placeOfKey,
  spansOf,
  type Value,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import { readSettings } from '../read/read-file.ts';
import type { CardType, Field, FieldSet, Rules } from './rules.ts';
import { type DeclaredField, type Kind, type RulesFile, rulesSchema } from './schema.ts';
import { checkTerm, checkUnique, checkVocabulary, readTerms } from './vocabulary.ts';

const RESERVED = ['types', 'setup', 'cards', 'assumed'];

/** Undefined if the model is faulty, since every card that leans on the fault would be blamed for it. */
export function readRules(source: SourceText, tell: Report): Rules | undefined {
  let isFaulty = false;
  const report: Report = (code, ...rest) => {
    isFaulty ||= severityOf(code) === 'error';
    tell(code, ...rest);
  };
  const file = readSettings(source, rulesSchema, report);
  if (!file || isFaulty) return undefined;
  const vocabulary = new Map(
    Object.entries(file.vocabulary ?? {}).map(([name, terms]) => [name, readTerms(terms as Fields)]),
  );
  const words = { vocabulary, fileName: basename(source.file) };
  const referable = [...vocabulary.keys(), 'cards'];
  const commonFields = readFields(file.fields, referable, report);
  checkVocabulary(words, report);
  for (const [name, terms] of Object.entries(file.vocabulary ?? {}))
    if (Array.isArray(terms)) checkUnique(terms, name, tell);
  checkAssumed(file, tell);
  for (const type of Object.values(file.types ?? {})) {
    for (const index of type?.category?.keys() ?? [])
      checkTerm(words, 'categories', type?.category ?? [], index, report);
  }
  const types = readTypes(file, commonFields, referable, report);
  const data = dataOf(file, vocabulary, report);
  return isFaulty ? undefined : { ...words, file, source, commonFields, types, data };
}

function readTypes(
  file: RulesFile,
  common: FieldSet,
  referable: readonly string[],
  report: Report,
): Map<string, CardType> {
  const declared = file.types ?? {};
  const circular = new Set<string>();
  const typeOf = (id: string, heirs: readonly string[]): CardType => {
    const type = declared[id] ?? {};
    let base: CardType = { id, categories: [], fields: common };
    if (type.extends !== undefined) {
      const place = placeOf(type, 'extends');
      if (!(type.extends in declared)) {
        report(
          'unknown-type',
          place,
          `there is no type "${type.extends}"`,
          suggestion(type.extends, Object.keys(declared)),
        );
      } else if ([id, ...heirs].includes(type.extends)) {
        if (!circular.has(id)) report('bad-rule', place, `${id} comes to extend itself`, 'take this line out');
        for (const each of [id, ...heirs]) circular.add(each);
      } else base = typeOf(type.extends, [id, ...heirs]);
    }
    const fields = new Map([...base.fields, ...readFields(type.fields, referable, report)]);
    return { id, categories: type.category ?? base.categories, fields };
  };
  return new Map(Object.keys(declared).map((id) => [id, typeOf(id, [])]));
}

function dataOf(file: RulesFile, vocabulary: ReadonlyMap<string, Fields>, report: Report): Fields {
  const data = withSpans(newFields(), file.values && spansOf(file.values));
  const add = (section: object, name: string, value: unknown) => {
    if (name in data || RESERVED.includes(name)) {
      report(
        'bad-rule',
        placeOfKey(section, name),
        `rules.${name} already means something else`,
        'choose another name',
      );
    } else data[name] = value as Value;
  };
  for (const [name, terms] of vocabulary) add(file.vocabulary ?? {}, name, terms);
  for (const [name, value] of Object.entries(file.values ?? {})) add(file.values ?? {}, name, value);
  return Object.assign(data, {
    types: readTerms((file.types ?? {}) as Fields),
    setup: file.setup,
    assumed: file.assumed ?? [],
  });
}

function checkAssumed({ assumed = [], values = {} }: RulesFile, report: Report): void {
  for (const [index, path] of assumed.entries()) {
    let owner: unknown = values;
    for (const key of path.split('.')) {
      if (valueAt(owner, key) === undefined) {
        const hint = suggestion(key, isFields(owner) ? Object.keys(owner) : []);
        report('unknown-value', placeOf(assumed, index), `there is no ${path} under values`, hint);
        break;
      }
      owner = valueAt(owner, key);
    }
  }
}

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
function readFields(declared: DeclaredField['fields'], referable: readonly string[], report: Report): FieldSet {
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
