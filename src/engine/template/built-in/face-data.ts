// Shares out the room of the built-in face. Lengths are in units that are millimetres on a poker card.
import { sum } from '../../base/collections.ts';
import type { Size } from '../../base/geometry.ts';
import { isWebAddress } from '../../base/picture-paths.ts';
import { ignoreProblems } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import type { FaceSlot } from '../../model/face-plan.ts';
import type { Card, Game } from '../../model/game.ts';
import { artNamed, PLACEHOLDER } from '../pictures/art.ts';
import type { Translation } from '../project.ts';
import type { Resources } from '../resources.ts';
import {
  type FaceValue,
  faceTintOf,
  faceValuesOf,
  LONGEST_TITLE,
  shownWidth,
  type Wording,
  wordingOf,
} from './face-values.ts';

/** The white edge, which a cut can miss by a little. */
const EDGE_MM = 3;
/** The heights of the parts of the face, each with the gap below it. */
const HEIGHTS = { frame: 2.5, title: 10.5, subtitle: 3.2, kind: 4.4, badges: 9, detail: 3.7, roomyDetail: 6 };
/** The width of a letter in the smallest type, with some to spare. */
const LETTER_MM = 1;
/** The square units that a letter of comfortable type takes. */
const LETTER_AREA = 5.4;
/** A paragraph leaves about half of its last line empty. */
export const PARAGRAPH_LETTERS = 25;
const LEAST_ART = 13;
/** A picture that would be cropped to less than this share is shown whole instead. */
const LEAST_SHOWN = 0.72;
/** For each kind of words: type sizes, each with the most letters that it is for. */
// biome-ignore format: one kind a line
const TYPE_SIZES = {
  index: [[31, 17], [40, 11], [55, 8]],
  statement: [[55, 8], [95, 6.6], [160, 5.6], [240, 4.9]],
  text: [[140, 4.6], [320, 4.1]],
  back: [[55, 7.5], [120, 5.8], [260, 4.6]],
} as const;

const sizeFor = (letters: number, kind: keyof typeof TYPE_SIZES) =>
  TYPE_SIZES[kind].find(([most]) => letters <= most)?.[1] ?? 3.7;

const lettersIn = (entries: readonly FaceValue[]) =>
  sum(
    entries.flatMap(({ slot, label, value }) =>
      `${slot === 'paragraph' ? label : ''}${value.text}`
        .split(/\n|[\\%]n|<\/?(?:br|p|li)\b[^>]*>/i)
        .map((paragraph) => (paragraph ? shownWidth(paragraph) + PARAGRAPH_LETTERS : 0)),
    ),
  );

function frameOf({ width, height }: Size) {
  const short = Math.min(width, height);
  const scale = Math.min(1.4, (short + 20) / 83.5, short / 50);
  const [wide, high] = [(width - 2 * EDGE_MM) / scale, (height - 2 * EDGE_MM) / scale];
  return { scale, edge: EDGE_MM / scale, wide, high, inner: wide - 4, letter: LETTER_MM / Math.min(1, scale) };
}

type Frame = ReturnType<typeof frameOf>;

/** As many badges as their labels allow side by side, in rows of equal length. The rest become details. */
function badgesOf(entries: readonly FaceValue[], { inner, letter }: Frame, mostRows: number) {
  const needed = ({ label, width }: FaceValue) => Math.max(8, Math.max(shownWidth(label), width * 1.3) * letter + 1.8);
  const fitting = entries.filter((each) => needed(each) <= (inner + 1) / 3);
  const acrossFor = (some: readonly FaceValue[]) => Math.floor((inner + 1) / Math.max(10, ...some.map(needed)));
  const isAll = fitting.length <= acrossFor(fitting) * mostRows;
  const badges = isAll ? fitting : mostRows > 0 ? fitting.slice(0, acrossFor(fitting)) : [];
  const rows = Math.ceil(badges.length / Math.max(1, acrossFor(badges)));
  const width = Math.min(
    Math.max(19, ...badges.map(needed)),
    (inner + 1) / Math.ceil(badges.length / Math.max(1, rows)) - 1.01,
  );
  return { badges: badges.map((each) => ({ ...each, badgeWidth: width })), rows };
}

/** Rows of a label and its value, two abreast where they are short. What finds no room goes among the words. */
function detailsOf(entries: readonly FaceValue[], { inner, letter }: Frame, mostRows: number) {
  const across = Math.max(2, Math.floor(inner / 34));
  const column = (inner - 3 * (across - 1)) / across;
  const needed = ({ label, width }: FaceValue) => (shownWidth(label) + width) * letter + 2.5;
  const isRoomy = entries.length <= Math.min(2, mostRows) && inner < 68;
  const rows: FaceValue[][] = [];
  let open: FaceValue[] | undefined;
  for (const entry of entries.filter((each) => needed(each) <= inner)) {
    const isShort = !isRoomy && needed(entry) * 1.15 <= column;
    if (isShort && open && open.length < across) open.push(entry);
    else if (rows.length < mostRows) {
      rows.push([entry]);
      if (isShort) open = rows.at(-1);
    }
  }
  return rows.map((row) =>
    row.map((entry) => {
      const cell = (inner - 3 * (row.length - 1)) / row.length;
      const label = entry.label ? shownWidth(entry.label) + 1.5 : 0;
      const share = label / (label + entry.width + 1);
      return { ...entry, cell, labelWidth: cell * share };
    }),
  );
}

/** A suit and a rank as one title. */
function joined([first, ...others]: readonly FaceValue[]): FaceValue | undefined {
  if (!first) return undefined;
  const text = [first, ...others].map(({ value }) => value.text).join(' ');
  return { ...first, slot: 'title', value: new Phrase(text, first.value.values, first.value.place, true) };
}

/** `line` is the letters that a line holds. A title that needs more goes above the text. */
function fitsTwoLines(title: string, line: number): boolean {
  const longestWord = Math.max(...title.split(/[\s\p{sc=Han}\u3000-\u30ff]/u).map(shownWidth));
  return (
    shownWidth(title) <= Math.min(LONGEST_TITLE, 1.6 * line) && longestWord <= line && title.split('\n').length <= 2
  );
}

const without = (entries: readonly FaceValue[], placed: readonly FaceValue[]) =>
  entries.filter(({ value }) => !placed.some((each) => each.value === value));

/** Lays out all of the built-in face but its art. */
function layOut(card: Card, game: Game, wording: Wording) {
  const frame = frameOf(card.component.size);
  const entries = faceValuesOf(card, game, wording, frame.inner / frame.letter);
  const among = (...slots: FaceSlot[]) => entries.filter(({ slot }) => slots.includes(slot));
  const index = joined(among('index'));
  const [[name = index], [subtitle], [cost]] = [among('title'), among('subtitle'), among('cost')];
  const kinds = [...new Map(among('kind').map((each) => [each.value.text.toLowerCase(), each.value])).values()];
  const said = lettersIn(among('text', 'paragraph', 'flavor'));
  const isHero = said === 0 && card.fields.art === undefined && among('badge', 'detail').length <= 12;
  const costWidth = cost ? Math.min(22, frame.inner * 0.4, Math.max(9, 3 + 2.3 * cost.width)) : 0;
  const titleLine = (frame.inner - 2.5 - costWidth - (card.fields.art === undefined ? 0 : 10.5)) / frame.letter;
  const title = name && (index || !isHero) && fitsTwoLines(name.value.text, titleLine) ? name : undefined;
  const kindLines = Math.ceil(((sum(kinds.map(({ text }) => shownWidth(text) + 3)) || 1) * 1.5) / (frame.inner - 6));
  const hasHeader = title !== undefined || cost !== undefined;
  // Art that has no room moves up beside the title.
  const mayNeedHeader = hasHeader || (card.fields.art !== undefined && entries.length > 0);
  const top =
    (mayNeedHeader ? HEIGHTS.title : 0) + (subtitle ? HEIGHTS.subtitle : 0) + HEIGHTS.kind + 2.8 * (kindLines - 1);
  const body = frame.high - HEIGHTS.frame - top;
  // The words have first claim, then the values; the art takes what is spare.
  const kept = isHero ? body * 0.4 : said > 0 ? Math.min(body * 0.6, 6 + (said * LETTER_AREA * 0.6) / frame.inner) : 0;
  const { badges, rows } = badgesOf(among('badge'), frame, Math.min(2, Math.floor((body - kept) / HEIGHTS.badges)));
  const others = without(among('badge', 'detail'), badges);
  const left = body - rows * HEIGHTS.badges;
  const rowsIn = (height: number) => detailsOf(others, frame, Math.floor((height - 1.5) / HEIGHTS.detail));
  const all = rowsIn(left - kept);
  const details = all.flat().length === others.length ? all : rowsIn(left - Math.max(kept, body * 0.35));
  const runIn = without(others, details.flat());
  const words = [
    ...(name && (index || !title) ? [name] : []),
    ...among('text', 'paragraph').map((each) => (each.slot === 'text' ? { ...each, label: '' } : each)),
  ];
  const letters =
    lettersIn([...words, ...among('flavor')]) + sum(runIn.map(({ label, width }) => label.length + width + 4));
  const room = left - (details.length > 0 ? details.length * HEIGHTS.detail + 1.5 : 0);
  return {
    frame,
    title: title?.value,
    subtitle: subtitle?.value,
    cost: cost && { value: cost.value, width: costWidth, isLong: cost.width > 6 },
    hasHeader,
    kinds,
    words,
    runIn,
    flavor: among('flavor')[0]?.value,
    badges,
    details,
    letters,
    room,
  };
}

/** Whether its words are so many that they might not fit on one card. */
export function isWordy(card: Card, game: Game, resources: Resources, translation?: Translation): boolean {
  const { letters, room, frame, words } = layOut(card, game, wordingOf(resources.text, translation));
  const { inner, scale } = frame;
  const hasLongWord = words.some(({ value }) => /\S{33}/.test(value.text));
  return hasLongWord || (letters * LETTER_AREA) / Math.min(1, scale) > (room - 6) * inner;
}

function artOf(
  { fields }: Card,
  { letters, room, frame: { inner, high, wide } }: ReturnType<typeof layOut>,
  resources: Resources,
) {
  if (fields.art === undefined) return undefined;
  const path = String(fields.art);
  const isBeside = wide > high * 1.15 && letters > 0;
  const area = letters * LETTER_AREA;
  const spare = isBeside
    ? inner - 8 - Math.max(24, area / Math.max(1, room))
    : letters > 0
      ? room - 4 - area / (inner - 2)
      : room - 2.5;
  const art = artNamed(path.trim(), () => placeOf(fields, 'art'), ignoreProblems, resources);
  // The stand-in for a picture that is not there takes little room from the words, and little ink.
  const isSmall = spare < LEAST_ART || (letters > 0 && (art === PLACEHOLDER || isWebAddress(path)));
  const [width, height] = isSmall
    ? [9, 9]
    : isBeside
      ? [Math.min(spare, wide * 0.4), room - 1.5]
      : [inner, letters > 0 ? Math.min(spare, high * 0.42) : spare];
  const box = art?.source && art.viewBox;
  const stretch = box ? (box.width / box.height) * (height / width) : 1;
  const fit = Math.min(stretch, 1 / stretch) >= LEAST_SHOWN ? 'cover' : 'contain';
  const fillsWindow = box !== undefined || art?.fillBox !== undefined || art === PLACEHOLDER;
  return { width, height, fit, fillsWindow, isSmall, isBeside: isBeside && !isSmall, isAbove: !isBeside && !isSmall };
}

/** What the built-in face sees as `@face`. */
export function faceDataOf(card: Card, game: Game, resources: Resources, translation?: Translation) {
  const face = layOut(card, game, wordingOf(resources.text, translation));
  const { letters, room, words, details, title } = face;
  const art = artOf(card, face, resources);
  const hasArt = art !== undefined && !art.isSmall;
  // A card that says one thing says it large.
  const isStatement =
    (!title || words[0]?.slot === 'title') &&
    !hasArt &&
    words.length === 1 &&
    words[0]?.slot !== 'paragraph' &&
    letters <= 240;
  const fontSize = hasArt ? 3.5 : sizeFor(letters, !isStatement ? 'text' : title ? 'index' : 'statement');
  // Details grow into room that nothing else wants.
  const idle = hasArt
    ? 0
    : room - 4 - (letters * fontSize * fontSize * 0.75) / face.frame.inner - (isStatement ? 8 : 0);
  const roomiest = letters === 0 || isStatement ? HEIGHTS.roomyDetail : HEIGHTS.roomyDetail * 0.8;
  const detailHeight = Math.min(roomiest, HEIGHTS.detail + Math.max(0, idle / Math.max(1, details.length)));
  const { frame, ...parts } = face;
  // A spread that is followed by new keys would take a twentieth of the time for the whole card.
  return Object.assign(frame, parts, {
    art,
    hasHeader: face.hasHeader || art?.isSmall,
    tint: faceTintOf(card, game),
    fontSize,
    isStatement,
    isLong: letters > 260,
    // Hyphenation needs a language, and a deck that names none may be in any.
    hyphenates: letters > 260 && (game.settings.language !== undefined || translation !== undefined),
    detailHeight,
    detailSize: 2.75 + (detailHeight - HEIGHTS.detail) * 0.5,
  });
}

/** What the built-in back sees as `@reverse`: nothing, unless the card has words for it. */
export function backDataOf(card: Card, game: Game, wording: Wording) {
  const words = faceValuesOf(card, game, wording, Infinity).filter(({ slot }) => slot === 'back');
  const letters = lettersIn(words);
  const fontSize = sizeFor(letters, 'back');
  return words.length === 0
    ? undefined
    : { ...frameOf(card.component.size), words, fontSize, isLong: letters > 260, tint: faceTintOf(card, game) };
}
