import { basename } from 'pathe';
import { severityOf } from '../../base/codes.ts';
import { COLOUR_HINT, parseColour } from '../../base/colour.ts';
import { listed, suggestion } from '../../base/messages.ts';
import type { Report, SourceText } from '../../base/problems.ts';
import {
  describeValue,
  type Fields,
  isFields,
  isScalar,
  newFields,
  placeOf,
  placeOfKey,
  spansOf,
  spansWithin,
  type Value,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import { readSettings } from '../settings-file.ts';
import {
  type CardType,
  checkTerm,
  checkUnique,
  type Field,
  type FieldSet,
  type Rules,
  singular,
  termsOf,
} from './rules.ts';
import { type DeclaredField, type Kind, type RulesFile, rulesSchema } from './schema.ts';

/** Names under `rules.` that a vocabulary or a value may not take. */
const RESERVED = ['types', 'setup', 'cards', 'assumed'];

/** Returns undefined if the model has an error, which would otherwise be reported again on every card. */
export function readRules(source: SourceText, report: Report): Rules | undefined {
  const file = readRulesFile(source, report);
  return file && rulesOfFile(file, [source], report);
}

function watched(reportOnly: Report) {
  let isFaulty = false;
  const report: Report = (code, ...rest) => {
    isFaulty ||= severityOf(code) === 'error';
    reportOnly(code, ...rest);
  };
  return { report, isFaulty: () => isFaulty };
}

export function readRulesFile(source: SourceText, reportOnly: Report): RulesFile | undefined {
  const { report, isFaulty } = watched(reportOnly);
  const file = readSettings(source, rulesSchema, report);
  return isFaulty() ? undefined : file;
}

export function rulesOfFile(file: RulesFile, sources: Rules['sources'], reportOnly: Report): Rules | undefined {
  const { report, isFaulty } = watched(reportOnly);
  const vocabulary = new Map(
    Object.entries(file.vocabulary ?? {}).map(([name, terms]) => [name, readTerms(terms as Fields)]),
  );
  if (file.keywords && (vocabulary.has('keywords') || file.values?.keywords !== undefined)) {
    const hint = `rename "keywords" under ${vocabulary.has('keywords') ? 'vocabulary' : 'values'}, or move them here`;
    report('bad-rule', placeOfKey(file, 'keywords'), 'rules.keywords already means something else', hint);
  } else if (file.keywords) vocabulary.set('keywords', readTerms(file.keywords as Fields, 'reminder'));
  const words = { vocabulary, fileName: basename(sources[0].file) };
  const referable = [...vocabulary.keys(), 'cards'];
  const commonFields = readFields(file.fields, referable, report);
  checkVocabulary(words, report);
  // These two kinds of error leave the model usable.
  for (const [name, terms] of Object.entries(file.vocabulary ?? {}))
    if (Array.isArray(terms)) checkUnique(terms, name, reportOnly);
  checkAssumed(file, reportOnly);
  for (const categories of Object.values(file.types ?? {}).map((type) => type?.category ?? []))
    for (const index of categories.keys()) checkTerm(words, 'categories', categories, index, report);
  const types = readTypes(file, commonFields, referable, report);
  const data = dataOf(file, vocabulary, report);
  return isFaulty() ? undefined : { ...words, file, sources, commonFields, types, data };
}

/** Terms by id, each with its `id` and a `name`, from any of the forms that rules.yaml allows. */
function readTerms(written: Fields | Value[], shortFor: 'name' | 'reminder' = 'name'): Fields {
  const terms = newFields();
  for (const [key, value] of Object.entries(written)) {
    const id = Array.isArray(written) ? String(value) : key;
    const term = isFields(value) ? value : withSpans(newFields(), spansWithin(written, key));
    if (isScalar(value) && !Array.isArray(written)) term[shortFor] = String(value);
    term.name ??= id;
    term.id = id;
    terms[id] = term;
  }
  return terms;
}

/** A term's value that is named after a vocabulary, such as a weapon's `elements`, refers to it. */
function checkVocabulary(rules: Pick<Rules, 'vocabulary' | 'fileName'>, report: Report): void {
  const names = [...rules.vocabulary.keys()];
  for (const term of names.flatMap((name) => termsOf(rules, name))) {
    for (const [key, value] of Object.entries(term)) {
      const target = names.find((name) => name === key || singular(name) === key);
      if (target && Array.isArray(value))
        for (const index of value.keys()) checkTerm(rules, target, value, index, report);
      else if (target && value !== undefined) checkTerm(rules, target, term, key, report);
      else if (/^colou?r$/.test(key) && !(isScalar(value) && parseColour(String(value)))) {
        report('wrong-kind', placeOf(term, key), `${describeValue(value)} is not a colour`, COLOUR_HINT);
      }
    }
  }
}

function readTypes(
  file: RulesFile,
  common: FieldSet,
  referable: readonly string[],
  report: Report,
): Map<string, CardType> {
  const declared = file.types ?? {};
  const circular = new Set<string>();
  const typeOf = (id: string, subtypes: readonly string[]): CardType => {
    const chain = [id, ...subtypes];
    const type = declared[id] ?? {};
    let base: CardType = { id, categories: [], fields: common };
    if (type.extends !== undefined) {
      const place = placeOf(type, 'extends');
      if (!(type.extends in declared)) {
        const hint = suggestion(type.extends, Object.keys(declared));
        report('unknown-type', place, `there is no type "${type.extends}"`, hint);
      } else if (chain.includes(type.extends)) {
        if (!circular.has(id)) report('bad-rule', place, `${id} comes to extend itself`, 'take this line out');
        for (const each of chain) circular.add(each);
      } else base = typeOf(type.extends, chain);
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
      const message = `rules.${name} already means something else`;
      report('bad-rule', placeOfKey(section, name), message, 'choose another name');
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

/** Reports declarations that contradict themselves. `referable` lists what a field may refer to. */
const readFields = (declared: DeclaredField['fields'], referable: readonly string[], report: Report): FieldSet =>
  new Map(Object.entries(declared ?? {}).map(([name, field]) => [name, readField(field, referable, report)]));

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
    const hint = suggestion(refers, referable);
    report('unknown-vocabulary', placeOf(declared, 'refers'), `there is no vocabulary "${refers}"`, hint);
  }
  if (min !== undefined && max !== undefined) {
    if (min > max)
      report('bad-rule', placeOf(declared, 'min'), `min is ${min} and max is ${max}, so no value fits`, 'swap them');
    else if (step && Math.ceil(min / step - 1e-9) > max / step + 1e-9) {
      const message = `no multiple of ${step} lies from ${min} to ${max}`;
      report('bad-rule', placeOf(declared, 'step'), message, 'use a smaller step');
    }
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
