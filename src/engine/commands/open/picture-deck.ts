import { basename, dirname, resolve } from 'pathe';
import type { DeckFiles } from '../../base/files.ts';
import type { Size } from '../../base/geometry.ts';
import { whenLoaded } from '../../base/loader.ts';
import { isPicturePath, pictureName } from '../../base/picture-paths.ts';
import { foldersIn } from '../../base/picture-search.ts';
import { attempt, ignoreProblems, type Problems, type Report } from '../../base/problems.ts';
import { type Fields, newFields, withSpans } from '../../base/values.ts';
import { cardsComponent } from '../../model/component.ts';
import { asOneComponent, type Game } from '../../model/game.ts';
import { makeCards } from '../../model/read/cards.ts';
import { type CardPicture, isInSideFolder, readCardPictures } from '../../model/read/picture-names.ts';
import type { UnlistedCards } from '../../model/read/read-deck.ts';
import { CARD_SIZES, type NamedSize } from '../../model/sizes.ts';
import { PictureLibrary } from '../../scene/pictures/library.ts';
import { byLikelihood, readingOf } from '../../template/pictures/finished-card.ts';

// A folder of finished card images.

/** Beside one of these, pictures are the art of its cards. */
const SPREADSHEET = /\.(csv|tsv|xlsx|ods)$/i;
/** With more, nearly any shape would be that of some size. */
const TELLING_BLEEDS = [0, 3, 3.175];

const listed = (files: DeckFiles, folder: string, depth: number) =>
  attempt(ignoreProblems, () => files.list(folder, depth)) ?? [];

/** The pictures in a folder and in its folders of fronts and backs, in natural order. None if it is no deck of them. */
export function cardPicturesIn(files: DeckFiles): string[] {
  const names = listed(files, '.', 0);
  if (names.some((name) => SPREADSHEET.test(name))) return [];
  const sides = foldersIn(files)
    .filter((folder) => isInSideFolder(`${folder}/`))
    .flatMap((folder) => listed(files, folder, 2).map((name) => `${folder}/${name}`));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return [...names, ...sides]
    .filter(isPicturePath)
    .sort((one, other) => compare(dirname(one), dirname(other)) || compare(pictureName(one), pictureName(other)));
}

/** By the key of their card. The back of all other cards has the empty key. */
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

/** Undefined if the folder is not a deck of pictures. */
export async function pictureCards(files: DeckFiles, problems: Problems): Promise<UnlistedCards | undefined> {
  const pictures = readCardPictures(cardPicturesIn(files));
  if (pictures.length === 0) return undefined;
  const backs = backsAmong(pictures, files, problems);
  const faces = pictures.filter(({ isBack }) => !isBack);
  const records = faces.map(({ path: face, name, count, key }): Fields => {
    const back = backs.get(key) ?? backs.get('');
    const place = (field: unknown) => ({ file: files.label(field === 'back' && back ? back : face) });
    const fields = Object.assign(newFields(), { name, count, face }, back && { back });
    return withSpans(fields, { value: place, key: place });
  });
  const counted = faces.find(({ count }) => count !== 1);
  if (counted)
    problems.note(`The pictures' names give the numbers of copies: ${counted.count} of ${counted.path}, for one.`);
  if (faces.length === 0)
    problems.report('no-cards', { file: files.folder }, 'there is only a back', 'add a picture for each card');
  else reportLeftOut(files, pictures, records, problems.report);
  const paths = faces.map(({ path }) => path);
  return { records, size: await sizeOf(files, paths) };
}

/** For a folder with no cards.yaml. */
export async function readPictureDeck(files: DeckFiles, problems: Problems): Promise<Game | undefined> {
  const found = await pictureCards(files, problems);
  const cards = found && attempt(problems.report, () => makeCards(found.records, problems));
  const folder = () => ({ file: files.folder });
  const settings = withSpans({}, { value: folder, key: folder });
  return (
    cards && {
      title: basename(resolve(files.folder)),
      language: 'en',
      settings,
      ...asOneComponent(cards, cardsComponent(found.size)),
    }
  );
}

function reportLeftOut(files: DeckFiles, read: readonly CardPicture[], cards: readonly Fields[], report: Report): void {
  const tell = ([first, ...more]: readonly string[], hint: string) => {
    const message = more.length === 0 ? 'this file is left out' : `this file and ${more.length} more are left out`;
    if (first !== undefined) report('unused-picture', { file: files.label(first) }, message, hint);
  };
  const paths = new Set(read.map(({ path }) => path));
  const isCardLike = (path: string) => !path.startsWith('output/') && (isPicturePath(path) || /\.pdf$/i.test(path));
  tell(
    listed(files, '.', 1).filter((path) => isCardLike(path) && !paths.has(path)),
    "a card is a PNG, JPEG or other picture directly in the deck's folder, or in its front/ and back/ folders",
  );
  const used = new Set(cards.map(({ back }) => back));
  tell(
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
