import * as z from 'zod/mini';
import { isEncoding } from '../base/bytes.ts';
import { COLOUR_HINT, isInkName, parseColour } from '../base/colour.ts';
import { parseLength, toPoints } from '../base/geometry.ts';
import { isLanguage } from '../base/language.ts';
import { suggestion } from '../base/messages.ts';
import {
  BACK_MODES,
  INSET_HINT,
  MARK_STYLES,
  OFFSET_HINT,
  ORIENTATIONS,
  parseInset,
  parseOffset,
} from './print-settings.ts';
import { described, formatSetting, setting } from './settings-file.ts';
import {
  CARD_SIZES,
  namedSize,
  PAPER_SIZES,
  PIECE_SIZES,
  pieceSize,
  rangeHint,
  respelt,
  SMALLEST_PIECE_MM,
} from './sizes.ts';
import { styleSchema } from './style.ts';

function sizeOf(known: typeof CARD_SIZES, example: string) {
  const names = Object.keys(known);
  const hintFor = (typed: string) =>
    rangeHint(typed) ??
    (namedSize(respelt(typed), known) && `write ${respelt(typed)}`) ??
    (namedSize(typed, PAPER_SIZES) &&
      `for the paper, write "print: { paper: ${typed} }"; a mat of that size goes under "components:"`) ??
    suggestion(typed, names, `use ${names.join(', ')} or a size such as ${example}`);
  return z
    .string()
    .check(z.refine((text) => namedSize(text, known), { error: ({ input }) => hintFor(String(input)) }))
    .register(z.globalRegistry, { examples: [...names, example] });
}

const numberOrText = z.union([z.number(), z.string()]);

const length = numberOrText.check(
  z.refine((typed) => (parseLength(String(typed)) ?? -1) >= 0, 'give a length of 0 or more, such as 3mm or 0.125in'),
);

const offset = z.union([z.string(), z.array(numberOrText)]).check(z.refine(parseOffset, OFFSET_HINT));

export const printSchema = z.strictObject({
  paper: setting(sizeOf(PAPER_SIZES, '200x280mm'), 'The paper to print on.'),
  orientation: setting(z.enum(ORIENTATIONS), 'How the paper lies. The default is whichever way holds more.'),
  turn: setting(z.boolean(), 'Whether pieces may lie on their sides where that saves paper. The default is true.'),
  backs: setting(z.enum(BACK_MODES), 'How the backs are printed.'),
  margin: setting(length, 'The edge of the paper that the printer cannot reach.'),
  bleed: setting(length, "How far each card's art is printed past its trim."),
  gap: setting(length, 'Blank paper between the cards.'),
  marks: setting(z.enum(MARK_STYLES), 'The guides for cutting, or the marks for a Silhouette cutter.'),
  'mark-inset': setting(
    numberOrText.check(z.refine(parseInset, INSET_HINT)),
    "From the edge of the paper to a Silhouette's marks. The default is 10mm.",
  ),
  'back-offset': setting(offset, 'Shifts the backs right and down, as "scrollwork calibrate" measures it: 0.5,-1.'),
  tile: setting(z.boolean(), 'Whether a piece that is larger than the paper is spread over several sheets.'),
  overlap: setting(length, 'The width of the art that neighbouring tiles share. The default is 10mm.'),
  stock: setting(z.string(), 'What to print on, as the bundle tells its readers.'),
  'low-ink': setting(z.boolean(), 'Draws everything in outline and pale tints, to spare ink.'),
});

const colour = z.string().check(z.refine(parseColour, COLOUR_HINT));

export const PLATE_NAME_HINT = 'give a plate a short name with no quotes, and not that of a process ink, All or None';

const isTypeSize = (typed: number | string) => {
  const points = typeof typed === 'number' ? typed : toPoints(parseLength(typed) ?? 0);
  return points >= 4 && points <= 40;
};

const rulebook = z.strictObject({
  file: setting(z.string(), 'The path of the rulebook. The default is rulebook.md.'),
  font: setting(z.string(), 'The font family of the text.'),
  'heading-font': setting(z.string(), 'The font family of chapters and sections.'),
  'font-size': setting(
    numberOrText.check(z.refine(isTypeSize, 'give a size from 4pt to 40pt')),
    'The size of the text. The default is 11pt.',
  ),
  colour: setting(colour, 'The colour of headings, links and rules.'),
  tint: setting(colour, 'The colour behind table headers and call-outs.'),
  columns: setting(z.int().check(z.gte(1), z.lte(4)), 'The number of columns. The default is 2.'),
});

const punchboard = z.strictObject({
  size: described(
    sizeOf(PAPER_SIZES, '280x280mm'),
    "The size of one sheet. Factories ask for 15mm less than the box's lid.",
  ),
  components: setting(z.array(z.string()), 'The components that go on it. The default is all tokens and tiles.'),
  gap: setting(length, 'From one die line to the next. The default is 6mm.'),
  margin: setting(length, "From a die line to the sheet's edge. The default is 6mm."),
  colour: setting(colour, 'The colour between the pieces. The default is none.'),
  stock: setting(z.string(), 'What it is made of, for the specification.'),
});

const UNTRANSLATED = ['id', 'type', 'category', 'template', 'face', 'back', 'art', 'count', 'assumed', 'allow'];

const mayBeTranslated = (field: string) => !UNTRANSLATED.includes(field);

export const waivers = setting(
  z.record(z.string(), z.optional(z.string())),
  'Warnings to waive, each as its code and the reason.',
);

const reading = {
  sheet: setting(z.string(), 'The sheet of a workbook that holds the cards, or all. The default is the first.'),
  encoding: setting(
    z.string().check(z.refine(isEncoding, 'name an encoding, such as windows-1250 or shift_jis')),
    'The encoding of files of cards that are not in Unicode. The default is a guess.',
  ),
  columns: setting(
    z.record(z.string(), z.string()),
    'Headings, each with the field that its column fills, or "ignore".',
  ),
  defaults: setting(z.record(z.string(), z.unknown()), 'Values for the cards that leave a field empty.'),
};

const sides = {
  'pair-backs': setting(z.boolean(), "Whether a back that names another card shows that card's face."),
  'picture-bleed': setting(length, 'The bleed that finished pictures have, or 0 for none. The default is a guess.'),
};

/** An item of `cards:` that names a file, and says how to read it. */
export const cardFileSchema = z.strictObject({
  file: described(z.string(), 'The path of a file of cards.'),
  ...reading,
});

export type CardFile = z.output<typeof cardFileSchema>;

export const SHAPES = ['rectangle', 'circle', 'hexagon'];

const SHAPE_WORDS = {
  circle: /^(round|circular|dis[ck])$/i,
  hexagon: /^hex(agonal)?$/i,
  rectangle: /^(square|rect(angular)?)$/i,
};

/** The shape that an everyday word stands for. */
export const shapeMeant = (typed: string) => Object.entries(SHAPE_WORDS).find(([, words]) => words.test(typed))?.[0];

export const isOutlinePath = (shape = '') => /\.svg$/i.test(shape);

const SHAPE_HINT = `use ${SHAPES.join(', ')}, or the path of an SVG file with the outline`;

const shapeHint = (typed: string) =>
  /^square$/i.test(typed)
    ? 'write "shape: rectangle", and one length as its size, as in "size: 20mm"'
    : suggestion(shapeMeant(typed) ?? typed, SHAPES, SHAPE_HINT);

const shape = z
  .string()
  .check(
    z.refine((text) => SHAPES.includes(text) || isOutlinePath(text), {
      error: ({ input }) => shapeHint(String(input)),
    }),
  )
  .register(z.globalRegistry, { examples: [...SHAPES, 'shapes/divider.svg'] });

const pieceSizeHint = (typed: string) =>
  rangeHint(typed, SMALLEST_PIECE_MM) ??
  rangeHint(`${typed}x${typed}`, SMALLEST_PIECE_MM) ??
  (pieceSize(respelt(typed)) && `write ${respelt(typed)}`) ??
  suggestion(typed, Object.keys(CARD_SIZES), `use ${Object.keys(PIECE_SIZES).join(', ')}, 59x86mm or 20mm`);

export const piecePrint = z.extend(z.omit(printSchema, { 'low-ink': true }), {
  with: setting(z.string(), 'The component on whose sheets these pieces are printed too.'),
});

const product = z.strictObject({
  gamecrafter: setting(z.string(), "The name of The Game Crafter's product, such as Large Square Tile, or none."),
  mpc: setting(z.string(), "The name of MakePlayingCards' product, or none."),
  drivethru: setting(z.enum(['none']), 'Leaves these pieces out of the export for DriveThruCards.'),
  tts: setting(z.enum(['deck', 'tile', 'none']), 'What the pieces are in Tabletop Simulator.'),
});

export const componentSchema = z.strictObject({
  title: setting(z.string(), 'What these pieces are called in print. The default is made from the name.'),
  cards: setting(z.array(z.unknown()), 'The pieces, or the paths of files that hold them.'),
  where: setting(z.string(), 'Takes only the cards that fit an expression, such as type == "event".'),
  shape: setting(shape, 'The shape of a piece, or the path of an SVG outline. The default is rectangle.'),
  size: setting(
    numberOrText
      .check(z.refine((typed) => pieceSize(String(typed)), { error: ({ input }) => pieceSizeHint(String(input)) }))
      .register(z.globalRegistry, { examples: [...Object.keys(PIECE_SIZES), '59x86mm', '20mm'] }),
    "The size of a trimmed piece: one length for a square, a circle, a hexagon's flats or an outline's longer side. The default is the deck's.",
  ),
  orientation: setting(z.enum(ORIENTATIONS), 'Which way up it lies. A landscape hexagon has a flat top.'),
  corner: setting(length, 'The radius of the corners.'),
  ...reading,
  ...sides,
  product: setting(product, 'What each export makes of these pieces. The default suits their name, shape and size.'),
  print: setting(piecePrint, "Defaults for printing these pieces, over the deck's own."),
});

export type PieceSettings = z.output<typeof componentSchema>;

/** The settings of a component that a game of one deck may have at its top level. */
export const CUT_SETTINGS = ['shape', 'orientation', 'corner'] as const;

/** cards.yaml, without looking into the cards. */
export const settingsSchema = z.strictObject({
  format: formatSetting,
  title: setting(z.string(), 'The name of the game or expansion.'),
  language: setting(
    z.string().check(z.refine(isLanguage, 'use a language code, such as en, de or pt-BR')),
    'The language that the deck is written in. The default is en.',
  ),
  size: setting(sizeOf(CARD_SIZES, '59x86mm'), 'The size of a trimmed card. The default is poker.'),
  shape: setting(shape, 'In a game without components: the shape of a card, or the path of an SVG outline.'),
  orientation: setting(z.enum(ORIENTATIONS), 'In a game without components: which way up a card lies.'),
  corner: setting(length, 'In a game without components: the radius of the corners.'),
  extends: setting(z.string(), 'For an expansion: the path of the base game, whose rules, look and cards it can use.'),
  rules: setting(z.string(), 'The path of the rules model. Without one, any field is allowed.'),
  cards: setting(z.array(z.unknown()), 'The cards, or the paths of files that hold them.'),
  components: setting(z.record(z.string(), componentSchema), 'Pieces of other sizes and shapes, each set by its name.'),
  ...reading,
  ...sides,
  replace: setting(
    z.record(z.string(), z.optional(z.string())),
    "A game's own notation, each with the card text that it stands for.",
  ),
  charts: setting(z.array(z.string()), 'The charts to print, in order. The default is all of templates/charts.'),
  translate: setting(
    z.array(
      z.string().check(z.refine(mayBeTranslated, 'this field chooses how a card is drawn, so it stays as it is')),
    ),
    'More fields to translate, and words under values in rules.yaml, such as rules.currency.',
  ),
  rulebook: setting(rulebook, "The rulebook's file and its look."),
  print: setting(printSchema, "This deck's own defaults for printing."),
  punchboard: setting(punchboard, 'Has "export press" lay tokens and tiles out on punchboards.'),
  style: setting(styleSchema, 'Turns the editorial checks on, and holds the word list and the house rules.'),
  plates: setting(
    z
      .record(z.string(), z.enum(['foil', 'varnish', 'white', 'die']))
      .check(z.refine((plates) => Object.keys(plates).every(isInkName), PLATE_NAME_HINT)),
    'What each plate is, by its name. The default goes by the name, and the die is on Dieline.',
  ),
  allow: waivers,
});

export type Settings = z.output<typeof settingsSchema>;
