import type * as z from 'zod/mini';
import type { SourceText } from '../../base/place.ts';
import { attempt, Fault, type Report } from '../../base/problems.ts';
import { isFields } from '../../base/values.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import { conform } from '../conform.ts';
import { refuseNewerFormat } from '../format.ts';

/** Reads a YAML file of settings, without those that are wrong. Undefined if it cannot be read at all. */
export function readSettings<Schema extends z.core.$ZodType>(
  source: SourceText,
  schema: Schema,
  report: Report,
): z.output<Schema> | undefined {
  return attempt(report, () => {
    const data = readYaml(source, report);
    if (data === undefined) return undefined;
    if (!isFields(data))
      throw new Fault(
        'wrong-kind',
        source.placeAt(0),
        'this is not a set of settings',
        'start it with "format: 1", and write each as "name: value"',
      );
    refuseNewerFormat(data);
    return conform(schema, data, report);
  });
}
