import * as z from 'zod/mini';
import { closest, listed, suggestion } from '../base/messages.ts';
import { attempt, Fault, type Report, type SourceText } from '../base/problems.ts';
import {
  describeValue,
  type Fields,
  isFields,
  isScalar,
  type Key,
  numberFrom,
  placeOf,
  placeOfKey,
  removeValue,
  spansWithin,
  valueAt,
  withSpans,
} from '../base/values.ts';
import { readYaml } from '../formats/yaml/read-yaml.ts';

// What every file of settings shares: its format version, and being checked against a zod schema.

/** The version of the files that users keep. */
export const FORMAT = 1;

/** Gives a setting the description that editors show. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  z.globalRegistry.add(schema as z.ZodMiniType, { description });
  return schema;
}

export const setting = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  described(z.optional(schema), description);

export const formatSetting = setting(z.literal(FORMAT), 'The version of this file format.');

export function refuseNewerFormat(file: Fields): void {
  const format = numberFrom(file.format);
  if (format === undefined || format <= FORMAT) return;
  const message = `this file is in format ${format}, and this Scrollwork reads format ${FORMAT}`;
  throw new Fault('newer-format', placeOf(file, 'format'), message, 'update Scrollwork');
}

/** Reads a YAML file of settings and drops those that are wrong. Returns undefined if it cannot be read at all. */
export function readSettings<Schema extends z.core.$ZodType>(source: SourceText, schema: Schema, report: Report) {
  return attempt(report, () => {
    const data = readYaml(source, report);
    if (data === undefined) return undefined;
    const hint = 'start it with "format: 1", and write each as "name: value"';
    if (!isFields(data)) throw new Fault('wrong-kind', source.placeAt(0), 'this is not a set of settings', hint);
    refuseNewerFormat(data);
    return conform(schema, data, report);
  });
}

type Issue = z.core.$ZodIssue;

/** May give a better hint for a setting that is unknown where it stands, or whose value has the wrong form. */
export type Adviser = (path: readonly PropertyKey[], value: unknown, isUnknown: boolean) => string | undefined;

const KINDS: Readonly<Record<string, [what: string, example: string]>> = {
  string: ['text', 'put it in quotes'],
  number: ['a number', 'write it in digits, such as 3'],
  int: ['a whole number', 'write it in digits, such as 3'],
  boolean: ['true or false', 'write true or false'],
  array: ['a list', 'write it as [a, b], or start each item with "- "'],
  object: ['a set of settings', 'write each as "name: value", indented below it'],
  record: ['a set of names', 'write each as "name: value", indented below it'],
};

/** zod passes the schema only to its error callback, so the names that a hint needs travel in the issue's message. */
function knownNames(issue: z.core.$ZodRawIssue): string | undefined {
  const schema = issue.inst;
  return issue.code === 'unrecognized_keys' && schema instanceof z.ZodMiniObject
    ? Object.keys(schema._zod.def.shape).join(' ')
    : undefined;
}

/**
 * Makes `data` fit a schema in place, since zod's output is a copy without spans. What is wrong is reported and taken
 * out, so that the rest can still be used. Returns undefined if nothing is left.
 */
export function conform<Schema extends z.core.$ZodType>(
  schema: Schema,
  data: object,
  report: Report,
  advise?: Adviser,
): z.output<Schema> | undefined {
  const removed = new Set<string>();
  for (;;) {
    const result = z.safeParse(schema, data, { error: knownNames });
    if (result.success) return data as z.output<Schema>;
    const issues = result.error.issues.flatMap(likeliest).map((issue) => ({ issue, ...locate(data, issue.path) }));
    if (issues.filter(({ issue, owner, key }) => key !== undefined && mend(issue, owner, key)).length > 0) continue;
    // A setting that is only misspelt is not missing as well.
    for (const { issue } of issues) {
      if (issue.code !== 'unrecognized_keys') continue;
      for (const typed of issue.keys) {
        const path = [...issue.path, closest(typed, issue.message.split(' ')) ?? typed];
        if (locate(data, path).value === undefined) removed.add(path.join('\n'));
      }
    }
    const losses = new Map<string, readonly PropertyKey[]>();
    for (const { issue, owner, key, value } of issues) {
      if (!removed.has(issue.path.join('\n'))) explain(issue, { owner, key, value }, report, advise);
      const paths =
        issue.code === 'unrecognized_keys'
          ? issue.keys.map((name) => [...issue.path, name])
          : [value === undefined && key !== undefined && !(key in owner) ? issue.path.slice(0, -1) : issue.path];
      for (const path of paths) losses.set(path.join('\n'), path);
    }
    if (losses.has('')) return undefined;
    const targets = [...losses.values()].map((path) => locate(data, path));
    // Remove from the end of each list, so that the other indexes stay valid.
    targets.sort((a, b) => (Number(b.key) || 0) - (Number(a.key) || 0));
    for (const { owner, key = '' } of targets) removeValue(owner, key);
    for (const path of losses.keys()) removed.add(path);
  }
}

/** For a value that may take several forms, returns the issues of the form that was probably meant. */
function likeliest(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const isOtherForm = (issues: Issue[]) =>
    issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0);
  const meant = issue.errors.find((issues) => !isOtherForm(issues)) ?? issue.errors[0] ?? [];
  const inner = meant.flatMap(likeliest).map((each) => ({ ...each, path: [...issue.path, ...each.path] }));
  return inner.length > 0 ? inner : [issue];
}

function locate(data: object, path: readonly PropertyKey[]): { owner: object; key?: Key; value: unknown } {
  const keys = path as readonly Key[];
  const owner = keys.slice(0, -1).reduce<unknown>(valueAt, data) as object;
  const key = keys.at(-1);
  return { owner, key, value: key === undefined ? data : valueAt(owner, key) };
}

/** Takes `1066` for text, `+1` for a number and one item for a list, as whoever typed them meant. */
function mend(issue: Issue, owner: object, key: Key): boolean {
  const value = valueAt(owner, key);
  const number = numberFrom(value);
  if (issue.code === 'invalid_value' && number !== undefined && issue.values.includes(number))
    return Reflect.set(owner, key, number);
  if (issue.code !== 'invalid_type' || !isScalar(value)) return false;
  const forms: Record<string, unknown> = {
    string: String(value),
    number,
    array: withSpans([value], spansWithin(owner, key)),
  };
  const mended = forms[issue.expected];
  return mended !== undefined && mended !== value && Reflect.set(owner, key, mended);
}

function explain(
  issue: Issue,
  { owner, key, value }: ReturnType<typeof locate>,
  report: Report,
  advise?: Adviser,
): void {
  const name = issue.path.findLast((part) => typeof part === 'string') ?? 'the file';
  const subject = typeof key === 'number' ? `each item of ${name}` : name;
  const place = placeOf(owner, key);
  if (issue.code === 'unrecognized_keys') {
    for (const typed of issue.keys) {
      const names = issue.message.split(' ');
      const all = names.length > 1 ? `use ${names.slice(0, -1).join(', ')} or ${names.at(-1)}` : undefined;
      const hint = advise?.([...issue.path, typed], valueAt(value, typed), true) ?? suggestion(typed, names, all);
      report('unknown-setting', placeOfKey(value as object, typed), `there is no setting "${typed}" here`, hint);
    }
  } else if (value === undefined) {
    const hint = advise?.(issue.path, value, false) ?? `write "${name}:" and its value`;
    report('missing-setting', place, `${name} needs a value here`, hint);
  } else if (issue.code === 'invalid_type') {
    const [what, usual] = KINDS[issue.expected] ?? [issue.expected, 'write it another way'];
    const hint = advise?.(issue.path, value, false) ?? usual;
    report('wrong-kind', place, `${subject} must be ${what}, not ${describeValue(value)}`, hint);
  } else if (issue.code === 'invalid_value') {
    const choices = issue.values.map(String);
    const hint = suggestion(String(value), choices);
    report('unknown-choice', place, `${subject} must be ${listed(choices)}, not ${describeValue(value)}`, hint);
  } else if (issue.code === 'too_small' || issue.code === 'too_big') {
    const bound =
      issue.code === 'too_big'
        ? `at most ${issue.maximum}`
        : `${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    const isList = Array.isArray(value);
    const code = isList ? (issue.code === 'too_big' ? 'too-many' : 'too-few') : 'out-of-range';
    report(code, place, `${subject} must ${isList ? `list ${bound}` : `be ${bound}`}`, `give ${bound}`);
  } else {
    report('wrong-kind', place, `${subject} cannot be ${describeValue(value)}`, issue.message);
  }
}
