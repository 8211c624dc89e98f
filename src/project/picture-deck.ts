import { basename, resolve } from 'node:path';
import type { DeckFiles } from '../core/files.ts';
import type { Size } from '../core/geometry.ts';
import { isPicturePath, pictureName } from '../core/picture-paths.ts';
import { attempt, ignoreProblems, type Problems, type Report } from '../core/problems.ts';
import { CARD_SIZES, type NamedSize } from '../core/sizes.ts';
import { makeCards } from '../deck/cards.ts';
import type { Deck } from '../deck/deck.ts';
import type { UnlistedCards } from '../deck/read-deck.ts';
import { type Fields, newFields, withOrigin } from '../deck/values.ts';
import { byLikelihood, readingOf } from '../scene/pictures/finished-card.ts';
import { PictureLibrary } from '../scene/pictures/library.ts';

// A folder of finished card images.

/** Beside one of these, pictures are the art of its cards. */
const SPREADSHEET = /\.(csv|tsv|xlsx|ods)$/i;
/** `knight x3`, `knight_x3` or `3x knight` */
const COUNTED = [/^(?<name>.+?)[\s_-]+[x×] ?(?<count>\d+)$/is, /^(?<count>\d+)[x×][\s_-]+(?<name>.+)$/is];
const SHARED_BACK = /^(card|deck)?[\s_.-]*back$/;
const OWN_BACK = /[\s_.-]+back$/i;
const OWN_FACE = /[\s_.-]+(front|face)$/i;
/** With more, nearly any shape would be that of some size. */
const TELLING_BLEEDS = [0, 3, 3.175];

/** The pictures directly in a folder, in natural order. None if the folder is not a deck of them. */
export function cardPicturesIn(files: DeckFiles): string[] {
  const names = attempt(ignoreProblems, () => files.list('.', 0)) ?? [];
  if (names.some((name) => SPREADSHEET.test(name))) return [];
  const { compare } = new Intl.Collator('en', { numeric: true });
  return names.filter(isPicturePath).sort((one, other) => compare(pictureName(one), pictureName(other)));
}

function nameAndCount(path: string): { name: string; count: number } {
  const whole = pictureName(path).replace(/(?<=[\s_-][x×] ?\d+)[\s_.-]+(front|face)$/i, '');
  const { name = whole, count = '1' } = COUNTED.map((pattern) => pattern.exec(whole)).find(Boolean)?.groups ?? {};
  return { name, count: Number(count) };
}

/** Undefined if the folder is not a deck of pictures. */
export function pictureCards(files: DeckFiles, problems: Problems): UnlistedCards | undefined {
  const paths = cardPicturesIn(files);
  if (paths.length === 0) return undefined;
  const keyOf = (path: string) => nameAndCount(path).name.toLowerCase().replace(SHARED_BACK, 'back');
  const cardKeyOf = (path: string) => keyOf(path).replace(OWN_FACE, '');
  const cardKeys = new Set(paths.map(cardKeyOf));
  const isBack = (key: string) => key === 'back' || (OWN_BACK.test(key) && cardKeys.has(key.replace(OWN_BACK, '')));
  const backs = new Map<string, string>();
  for (const path of paths.filter((each) => isBack(keyOf(each)))) {
    const key = keyOf(path).replace(OWN_BACK, '');
    const other = backs.get(key);
    if (other)
      problems.report('duplicate-id', { file: files.label(path) }, `${other} is this back too`, 'keep one of them');
    backs.set(key, path);
  }
  reportLeftOut(files, paths, problems.report);
  const faces = paths.filter((path) => !isBack(keyOf(path)));
  const records = faces.map((face): Fields => {
    const back = backs.get(cardKeyOf(face)) ?? backs.get('back');
    const place = (key: unknown) => ({ file: files.label(key === 'back' && back ? back : face) });
    const fields = Object.assign(newFields(), { ...nameAndCount(face), face }, back && { back });
    return withOrigin(fields, { value: place, key: place });
  });
  if (faces.length === 0)
    problems.report('no-cards', { file: files.folder }, 'there is only a back', 'add a picture for each card');
  return { records, size: sizeOf(files, faces) };
}

/** For a folder with no cards.yaml. */
export function readPictureDeck(files: DeckFiles, problems: Problems): Deck | undefined {
  const found = pictureCards(files, problems);
  const cards = found && attempt(problems.report, () => makeCards(found.records, problems));
  const folder = () => ({ file: files.folder });
  const settings = withOrigin({}, { value: folder, key: folder });
  return cards && { title: basename(resolve(files.folder)), language: 'en', size: found.size, settings, cards };
}

function reportLeftOut(files: DeckFiles, used: readonly string[], report: Report): void {
  const isCardLike = (path: string) => !path.startsWith('output/') && (isPicturePath(path) || /\.pdf$/i.test(path));
  const left = (attempt(ignoreProblems, () => files.list('.', 1)) ?? []).filter(
    (path) => isCardLike(path) && !used.includes(path),
  );
  const [first] = left;
  if (first === undefined) return;
  const message = left.length === 1 ? 'this file is left out' : `this file and ${left.length - 1} more are left out`;
  report(
    'unused-picture',
    { file: files.label(first) },
    message,
    "a card is a PNG, JPEG or other picture directly in the deck's folder",
  );
}

/** The size that most of the pictures have. What is wrong with one is reported when it is drawn. */
function sizeOf(files: DeckFiles, paths: readonly string[]): NamedSize {
  const pictures = new PictureLibrary(files, ignoreProblems);
  const votes = new Map(Object.entries(CARD_SIZES).map(([name, size]) => [{ name, ...size }, 0]));
  const sizes = [...votes.keys()];
  for (const path of paths) {
    const source = pictures.open(path, () => ({ file: path }), ignoreProblems);
    const size = source && likeliest(source.header, sizes);
    if (size) votes.set(size, (votes.get(size) ?? 0) + 1);
  }
  return sizes.reduce((best, size) => ((votes.get(size) ?? 0) > (votes.get(best) ?? 0) ? size : best));
}

function likeliest(picture: Size, sizes: readonly NamedSize[]): NamedSize | undefined {
  const poker = sizes.find((size) => size.name === 'poker' && readingOf(picture, size));
  const readings = sizes.flatMap((size) => {
    const reading = readingOf(picture, size, TELLING_BLEEDS);
    return reading ? { ...reading, size } : [];
  });
  const [best] = readings.sort(byLikelihood);
  // Poker is the usual size, unless the pixels are exactly those of another with its bleed, as a printer's template gives them.
  const isExactlyOther =
    best?.isRound && best.bleed > 0 && !readings.some(({ size, isRound }) => size === poker && isRound);
  return poker && !isExactlyOther ? poker : best?.size;
}
