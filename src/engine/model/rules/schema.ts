import * as z from 'zod/mini';
import { described, formatSetting, setting } from '../settings-file.ts';

export const KINDS = [
  'text',
  'string',
  'integer',
  'number',
  'boolean',
  'colour',
  'art',
  'icon',
  'choice',
  'list',
  'group',
] as const;
export type Kind = (typeof KINDS)[number];

export interface DeclaredField {
  kind?: Kind;
  required?: boolean;
  min?: number;
  max?: number;
  step?: number;
  unique?: boolean;
  options?: string[];
  refers?: string;
  of?: DeclaredField | Kind;
  fields?: Record<string, DeclaredField | Kind>;
  code?: string;
}

const codeSchema = z.string().check(z.regex(/^[a-z][a-z\d-]*$/, 'use small letters and hyphens, as in cost-too-high'));

const field: z.ZodMiniType<DeclaredField | Kind> = z.union([
  z.strictObject({
    kind: setting(z.enum(KINDS), 'What the field holds. Only `text` is translated.'),
    required: setting(z.boolean(), 'Whether every card of the type must have it.'),
    min: setting(z.number(), "A number's least value, or a list's fewest items."),
    max: setting(z.number(), "A number's greatest value, or a list's most items."),
    step: setting(z.number().check(z.positive()), 'The number must be a multiple of this.'),
    unique: setting(z.boolean(), 'No item of the list may repeat.'),
    options: setting(z.array(z.string()), 'The values that a choice allows.'),
    refers: setting(z.string(), 'The value is an id from this vocabulary, or from `cards`.'),
    of: setting(
      z.lazy(() => field),
      "What a list's items are.",
    ),
    fields: setting(
      z.lazy(() => fields),
      "A group's own fields.",
    ),
    code: setting(codeSchema, 'The code under which a bad value of this field is reported.'),
  }),
  z.enum(KINDS),
]);

const fields = z.record(z.string(), field);

const term = z.looseObject({
  name: setting(z.string(), 'The name that prints. The default is the id.'),
  short: setting(z.string(), 'A shorter name.'),
  text: setting(z.string(), 'What the term means.'),
  assumed: setting(z.array(z.string()), "The term's values that the published rules don't give."),
});

const vocabulary = z.union([z.array(z.string()), z.record(z.string(), z.optional(z.union([z.string(), term])))]);

const keyword = z.strictObject({
  name: setting(z.string(), 'The name that prints. The default is the id.'),
  reminder: setting(z.string(), 'What `{ID, reminder}` prints after the name, in brackets.'),
  text: setting(z.string(), 'A longer definition, for the glossary. The default is the reminder.'),
});

const keywords = z.union([z.array(z.string()), z.record(z.string(), z.optional(z.union([z.string(), keyword])))]);

const type = z.strictObject({
  name: setting(z.string(), 'The name that prints. The default is the id.'),
  extends: setting(z.string(), 'Another type, whose fields and category this one takes over.'),
  category: setting(z.array(z.string()), 'The category, or the categories, that cards of this type belong to.'),
  fields: setting(fields, 'The fields that cards of this type have.'),
});

const wholeNumber = (least: number) => z.int().check(z.gte(least));

const totals = z.strictObject({
  cards: setting(wholeNumber(0), 'The copies in the deck, without the components that list pieces of their own.'),
  components: setting(z.record(z.string(), wholeNumber(0)), 'The copies in each component.'),
  categories: setting(z.record(z.string(), wholeNumber(0)), 'The copies in each category.'),
  types: setting(z.record(z.string(), wholeNumber(0)), 'The copies of each type.'),
});

const bracket = z.strictObject({
  from: described(wholeNumber(1), 'The fewest players.'),
  to: setting(wholeNumber(1), 'The most players. Leave it out of the last bracket for no limit.'),
  remove: described(wholeNumber(0), 'How many copies of each setup card leave the game.'),
});

const setup = z.strictObject({
  brackets: setting(z.array(bracket), 'What is removed for each number of players.'),
  cards: setting(z.array(z.string()), 'The ids of the cards that setup thins.'),
  base: setting(
    z.strictObject({
      cards: described(wholeNumber(0), "The copies in the base game's deck."),
      replaced: setting(
        z.array(
          z.strictObject({
            card: described(z.string(), 'The id of the reprint.'),
            count: described(wholeNumber(1), 'The copies that leave the base deck.'),
          }),
        ),
        "The base game's cards that this deck reprints.",
      ),
    }),
    'For an expansion: the deck that it is added to.',
  ),
});

const check = z.strictObject({
  code: setting(codeSchema, 'The code under which a failure is reported. The default is failed-check.'),
  each: setting(
    z.array(z.string()).check(z.minLength(1)),
    'The types of card to check, or `card` for every card. Without it, the check runs once on the whole deck.',
  ),
  when: setting(z.string(), 'A CEL expression. The check applies only where it is true.'),
  assert: described(z.string(), 'A CEL expression that must be true, such as cost >= 2 * attack.'),
  message: setting(z.string(), 'What to say when the check fails, with placeholders such as {name}.'),
  hint: setting(z.string(), 'How to mend it.'),
  at: setting(z.string(), 'The field to point at. The default is the first that the assertion names.'),
  severity: setting(z.enum(['error', 'warning']), 'The default is error. A warning can be waived with allow.'),
});

export const rulesSchema = z.strictObject({
  format: formatSetting,
  game: setting(z.string(), 'Adds the mechanics and checks of a game that Scrollwork knows.'),
  vocabulary: setting(z.record(z.string(), vocabulary), "The game's factions, units, categories, symbols and so on."),
  keywords: setting(keywords, "The game's keywords, each with its reminder text."),
  fields: setting(fields, 'The fields that every card may have.'),
  types: setting(z.record(z.string(), z.optional(type)), 'The types of card.'),
  totals: setting(totals, 'How many cards there should be.'),
  setup: setting(setup, 'How the deck changes with the number of players.'),
  checks: setting(z.array(check), 'Your own checks, of each card or of the whole deck.'),
  values: setting(z.record(z.string(), z.unknown()), 'Numbers that card text, charts and the rulebook share.'),
  assumed: setting(
    z.array(z.string()),
    "The values that the published rules don't give, each as its path under `values`.",
  ),
});

export type RulesFile = z.output<typeof rulesSchema>;
export type Assertion = z.output<typeof check>;
export type Bracket = z.output<typeof bracket>;
export type Setup = z.output<typeof setup>;
