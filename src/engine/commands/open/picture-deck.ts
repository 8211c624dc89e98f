import { basename, dirname, join, resolve } from 'pathe';
import { DeckFiles } from '../../base/files.ts';
import type { Size } from '../../base/geometry.ts';
import { whenLoaded } from '../../base/loader.ts';
import { foldersIn, isPicturePath, pictureName } from '../../base/picture-paths.ts';
import { attempt, ignoreProblems, type Problems, type Report } from '../../base/problems.ts';
import { type Fields, fieldsWithSpans, spansAllAt, withSpans } from '../../base/values.ts';
import { cardsComponent, type Game, inComponent, SIDES } from '../../model/game.ts';
import { makeCards } from '../../model/read/cards.ts';
import type { PictureCards } from '../../model/read/collect-cards.ts';
import { CARD_SIZES, type NamedSize } from '../../model/sizes.ts';
import { PictureLibrary } from '../../scene/pictures/library.ts';
import { byLikelihood, readingOf } from '../../template/pictures/finished-card.ts';

// Reads a folder of finished card images as a deck.

/** In a folder that has a spreadsheet, the pictures are the art of its cards. */
const SPREADSHEET = /\.(csv|tsv|xlsx|ods)$/i;
/** The bleeds that are tried when guessing the size. With more, nearly any picture would match some size. */
const TELLING_BLEEDS = [0, 3, 3.175];

/** Empty if the folder cannot be read. */
export const filesIn = (files: DeckFiles, folder: string, depth: number) =>
  attempt(ignoreProblems, () => files.list(folder, depth)) ?? [];

/** The pictures in a folder and in its folders of fronts and backs, in natural order. Empty if the folder is not a deck of pictures. */
export function cardPicturesIn(files: DeckFiles): string[] {
  const names = filesIn(files, '.', 0);
  if (names.some((name) => SPREADSHEET.test(name))) return [];
  const sides = foldersIn(files)
    .filter((folder) => isInSideFolder(`${folder}/`))
    .flatMap((folder) => filesIn(files, folder, 2).map((name) => `${folder}/${name}`));
  return picturesAmong([...names, ...sides]);
}

function picturesAmong(paths: readonly string[]): string[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return paths
    .filter(isPicturePath)
    .sort((one, other) => compare(dirname(one), dirname(other)) || compare(pictureName(one), pictureName(other)));
}

/** The backs, by the key of their card. The back that all other cards share has the empty key. */
function backsAmong(pictures: readonly CardPicture[], files: DeckFiles, problems: Problems): Map<string, string> {
  const backs = new Map<string, string>();
  for (const { key, path } of pictures.filter(({ isBack }) => isBack)) {
    const other = backs.get(key);
    if (other)
      problems.report('duplicate-id', { file: files.label(path) }, `${other} is this back too`, 'keep one of them');
    backs.set(key, path);
  }
  const faces = new Set(pictures.flatMap(({ key, isBack }) => (isBack ? [] : key)));
  // The only picture in a folder of backs is for all cards, even if it is named like one of them.
  const isAlone = (path: string) => backs.size === 1 && isInSideFolder(path) && !/^double/i.test(path);
  const [spare, another] = [...backs].filter(([key, path]) => !faces.has(key) || isAlone(path));
  if (!spare || another || backs.has('')) return backs;
  problems.note(`${spare[1]} is the back of every card that has none of its own.`);
  return backs.set('', spare[1]);
}

/** A `*` stands for any letters. A regular expression could take very long over a pattern with many. */
function fitsPattern(name: string, pattern: string): boolean {
  // No name has a slash, so one marks each end.
  const [whole, wanted] = [name, pattern].map((text) => `/${text.normalize('NFC').toLowerCase()}/`) as [string, string];
  let at = 0;
  return wanted.split('*').every((part) => {
    const found = whole.indexOf(part, at);
    at = found + part.length;
    return found >= 0;
  });
}

/** Returns undefined if the folder is not a deck of pictures, or has none whose name fits `pattern`. */
export async function pictureCards(
  deck: DeckFiles,
  problems: Problems,
  folder = '.',
  pattern?: string,
): Promise<PictureCards | undefined> {
  // Listing it refuses a folder outside the root.
  if (folder !== '.') deck.list(folder, 0);
  const files = folder === '.' ? deck : new DeckFiles(deck.host, deck.label(folder), deck.root);
  const fitting = pattern && picturesAmong(filesIn(files, '.', 0).filter((name) => fitsPattern(name, pattern)));
  const pictures = readCardPictures(fitting || cardPicturesIn(files));
  if (pictures.length === 0) return undefined;
  const backs = backsAmong(pictures, files, problems);
  const faces = pictures.filter(({ isBack }) => !isBack);
  const records = faces.map(({ path: face, name, count, key }): Fields => {
    const back = backs.get(key) ?? backs.get('');
    const place = (field: unknown) => ({ file: files.label(field === 'back' && back ? back : face) });
    return fieldsWithSpans({ name, count, face, ...(back && { back }) }, { value: place, key: place });
  });
  const counted = faces.find(({ count }) => count !== 1);
  if (counted)
    problems.note(`The pictures' names give the numbers of copies: ${counted.count} of ${counted.path}, for one.`);
  if (faces.length === 0)
    problems.report('no-cards', { file: files.folder }, 'there is only a back', 'add a picture for each card');
  else reportLeftOut(files, pictures, records, problems.report, !pattern);
  for (const fields of records)
    for (const side of SIDES) if (fields[side]) fields[side] = join(folder, String(fields[side]));
  const paths = faces.map(({ path }) => path);
  return { records, size: await sizeOf(files, paths) };
}

/** For a folder with no cards.yaml. */
export async function readPictureDeck(files: DeckFiles, problems: Problems): Promise<Game | undefined> {
  const found = await pictureCards(files, problems);
  const cards = found && attempt(problems.report, () => makeCards(found.records, problems));
  if (!cards) return undefined;
  const title = basename(resolve(files.folder));
  const place = () => ({ file: files.folder });
  const component = cardsComponent(found.size);
  return {
    title,
    language: 'en',
    settings: withSpans({}, spansAllAt(place)),
    components: [component],
    cards: inComponent(cards, component),
  };
}

function reportLeftOut(
  files: DeckFiles,
  read: readonly CardPicture[],
  cards: readonly Fields[],
  report: Report,
  isWhole: boolean,
): void {
  const warn = ([first, ...more]: readonly string[], hint: string) => {
    const message = more.length === 0 ? 'this file is left out' : `this file and ${more.length} more are left out`;
    if (first !== undefined) report('unused-picture', { file: files.label(first) }, message, hint);
  };
  const paths = new Set(read.map(({ path }) => path));
  const isCardLike = (path: string) => !path.startsWith('output/') && (isPicturePath(path) || /\.pdf$/i.test(path));
  warn(
    filesIn(files, '.', 1).filter((path) => isWhole && isCardLike(path) && !paths.has(path)),
    "a card is a PNG, JPEG or other picture directly in the deck's folder, or in its front/ and back/ folders",
  );
  const used = new Set(cards.map(({ back }) => back));
  warn(
    read.flatMap(({ path, isBack, key }) => (isBack && key !== '' && !used.has(path) ? path : [])),
    'name a back like its card, or call it "back" if it is for all cards',
  );
}

/** The size that most of the pictures have. What is wrong with one is reported when it is drawn. */
async function sizeOf(files: DeckFiles, paths: readonly string[]): Promise<NamedSize> {
  const pictures = new PictureLibrary(files, ignoreProblems);
  const votes = new Map(Object.entries(CARD_SIZES).map(([name, size]) => [{ name, ...size }, 0]));
  const sizes = [...votes.keys()];
  for (const path of paths) {
    const source = await whenLoaded(() => pictures.open(path, () => ({ file: path }), ignoreProblems));
    const size = source && likeliestSize(source.header, sizes);
    if (size) votes.set(size, (votes.get(size) ?? 0) + 1);
  }
  return sizes.reduce((best, size) => ((votes.get(size) ?? 0) > (votes.get(best) ?? 0) ? size : best));
}

function likeliestSize(picture: Size, sizes: readonly NamedSize[]): NamedSize | undefined {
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

const FACE_FOLDER = /^(card[\s_-]?)?(fronts?|faces?|rectos?|vorderseiten?)\//i;
/** `double_sided` holds the backs of the few cards that have their own. */
const BACK_FOLDER = /^(card[\s_-]?)?(backs?|versos?|r(ü|u\u0308|ue)ckseiten?|double[\s_-]sided)\//i;
/** `ogre[face,3]` or `ogre[back]`, as The Game Crafter takes them. */
const BRACKETED = /^(?<name>.*?)\s*\[\s*(?<side>face|front|back)\s*(?:,\s*(?<count>\d+)\s*)?\]$/is;
/** `knight x3`, `knight_x3` or `3x knight`, but not the sum `7 x 8`. */
const COUNTED = [
  /^(?!\d+ [x×] \d+$)(?<name>.+?)[\s_-]+[x×] ?(?<count>\d+)$/is,
  /^(?<count>\d+)[x×][\s_-]+(?<name>.+)$/is,
];
const SHARED_BACK = /^(card|deck)?[\s_.-]*back$/;
const OWN_BACK = /[\s_.-]+back$/;
const OWN_FACE = /[\s_.-]+(front|face)$/;
const SIDE_WORD = /[\s_.-]*(?<!\p{L})(front|face|recto|back|verso)(?!\p{L})[\s_.-]*/gu;

const isInSideFolder = (path: string): boolean => FACE_FOLDER.test(path) || BACK_FOLDER.test(path);

interface CardPicture {
  readonly path: string;
  readonly name: string;
  readonly count: number;
  readonly isBack: boolean;
  /** A card's face and its back have the same key. The back that all cards share has an empty one. */
  readonly key: string;
}

/** `isBack` is undefined if only the other pictures can tell. */
function readPictureName(path: string) {
  const bracketed = BRACKETED.exec(pictureName(path))?.groups;
  const whole = bracketed?.name ?? pictureName(path).replace(/(?<=[\s_-][x×] ?\d+)[\s_.-]+(front|face)$/i, '');
  const { name = whole, count = '1' } = COUNTED.map((pattern) => pattern.exec(whole)).find(Boolean)?.groups ?? {};
  const plain = name.toLowerCase();
  const isInFolder = isInSideFolder(path);
  const key = isInFolder ? path.replace(/^[^/]*\/|[^/]*$/g, '') + plain.replace(SIDE_WORD, ' ').trim() : plain;
  const isBack = bracketed ? /back/i.test(bracketed.side ?? '') : BACK_FOLDER.test(path) || undefined;
  return { path, name: name || pictureName(path), count: Number(bracketed?.count ?? count), isBack, key, plain };
}

function readCardPictures(paths: readonly string[]): CardPicture[] {
  const pictures = paths.map(readPictureName);
  const keys = new Set(pictures.map(({ key }) => key.replace(OWN_FACE, '')));
  return pictures.map(({ plain, key, isBack, ...picture }) => {
    if (isBack !== false && SHARED_BACK.test(plain)) return { ...picture, isBack: true, key: '' };
    // "Fall back" is a card, unless there is a card called "fall".
    if (isBack === undefined && OWN_BACK.test(key) && keys.has(key.replace(OWN_BACK, '')))
      return { ...picture, isBack: true, key: key.replace(OWN_BACK, '') };
    return { ...picture, isBack: isBack ?? false, key: key.replace(OWN_FACE, '') };
  });
}
