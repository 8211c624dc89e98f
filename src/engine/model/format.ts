import * as z from 'zod/mini';
import { Fault } from '../base/problems.ts';
import { type Fields, numberFrom, placeOf } from '../base/values.ts';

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
