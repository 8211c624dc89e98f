import * as z from 'zod/mini';
import { rulesSchema } from '../src/engine/model/rules/schema.ts';
import { cardFileSchema, settingsSchema, waivers } from '../src/engine/model/settings.ts';
import { setting } from '../src/engine/model/settings-file.ts';
import { localeSchema } from '../src/engine/model/translation/locale.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const word = (description: string) => setting(z.string(), description);

const card = z.looseObject({
  id: word('How commands and other cards refer to the card. The default is the name, lower-cased and hyphenated.'),
  name: word("The card's title."),
  type: word('The kind of card. It chooses the face, and under a rules model the fields.'),
  category: word('The pile that the card belongs to. It chooses the back.'),
  count: setting(
    z.union([z.int().check(z.gte(0)), z.stringFormat('times', /^\s*([xX×]\s*\d+|\d+\s*[xX×]|\{.+\})\s*$/)]),
    'How many copies print. The default is 1, and 0 leaves the card out.',
  ),
  art: word("An icon's name or a picture's path."),
  text: setting(z.unknown(), 'What the card does. It may have **bold**, *italic*, :icons: and {values}.'),
  flavor: setting(z.unknown(), 'A line of story.'),
  template: word('The face to use, in place of the one named after the type.'),
  back: word('The back to use, in place of the one named after the category.'),
  assumed: setting(z.array(z.string()), "The fields whose values the published rules don't give, or `all`."),
  allow: waivers,
  each: setting(z.unknown(), 'Lists of values or ranges such as 2..10. Each combination of them makes a card.'),
});

const TEXT: Schema = { type: ['string', 'number', 'boolean'] } as unknown as Schema;
const NUMBER_AS_TEXT: Schema = { type: 'string', pattern: '^\\s*[-+−]?(\\d+([.,]\\d+)?|\\.\\d+)\\s*$' };

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && !Array.isArray(value) && !!value;
const mapValues = (owner: object, change: (value: Schema, name: string) => Schema) =>
  Object.fromEntries(Object.entries(owner).map(([name, value]) => [name, change(value, name)]));

/** Adds the short forms that `conform` accepts: a number for text, `+1` for a number, one item for a list. */
function lenient(
  { description, format: _format, propertyNames: _names, ...schema }: Schema,
  mayBeBlank = false,
): Schema {
  const { type, properties, additionalProperties, items, anyOf, definitions, required } = schema;
  if (properties) schema.properties = mapValues(properties, (each, name) => lenient(each, !required?.includes(name)));
  if (isSchema(additionalProperties)) schema.additionalProperties = lenient(additionalProperties, true);
  if (isSchema(items)) schema.items = lenient(items);
  if (isSchema(definitions)) schema.definitions = mapValues(definitions, (each) => lenient(each));
  let forms = anyOf ? anyOf.flatMap((each) => formsOf(lenient(each))) : [schema];
  if (type === 'string' && !schema.enum && !schema.pattern) forms = [{ ...schema, ...TEXT }];
  if (type === 'number' || type === 'integer')
    forms.push(schema.const === undefined ? NUMBER_AS_TEXT : { const: String(schema.const) });
  if (isSchema(schema.items))
    forms.push(...formsOf(schema.items).filter((each) => each.type !== 'object' && each.type !== 'array'));
  if (mayBeBlank && Object.keys(schema).length > 0) forms.push({ type: 'null' });
  return { description, ...(forms.length > 1 ? { anyOf: forms } : forms[0]) };
}

const formsOf = (schema: Schema): Schema[] => schema.anyOf ?? [schema];

const generated = (schema: z.ZodMiniType) => lenient(z.toJSONSchema(schema, { target: 'draft-7', io: 'input' }));

/** By their file names. */
export function jsonSchemas(): Record<string, Schema> {
  const cards = z.array(z.union([card, z.string(), cardFileSchema]));
  const settings = z.extend(settingsSchema, {
    cards: setting(cards, z.globalRegistry.get(settingsSchema.shape.cards)?.description ?? ''),
  });
  const { $schema, ...deck } = generated(settings);
  const { $schema: _same, ...oneCard } = generated(card);
  return {
    'cards.schema.json': { $schema, title: 'A Scrollwork deck', anyOf: [deck, { type: 'array', items: oneCard }] },
    'rules.schema.json': { title: 'A Scrollwork rules model', ...generated(rulesSchema) },
    'locale.schema.json': { title: "A language's settings in Scrollwork", ...generated(localeSchema) },
  };
}
