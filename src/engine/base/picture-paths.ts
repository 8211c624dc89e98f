import { dirname, extname, join } from 'pathe';
import { remember, unique } from './collections.ts';
import type { FolderEntry, Host } from './host.ts';

/** Formats that cannot be printed are listed too, so that such a path gets its own message and is not taken for an icon's name. */
const PICTURE_ENDING = /\.(png|jpe?g|jfif|webp|avif|tiff?|svg|gif|bmp|hei[cf]|psd)$/i;
const PRINTABLE_ENDING = /\.(png|jpe?g|jfif|webp|avif|tiff?|svg)$/i;

export const isPicturePath = (value: unknown): value is string =>
  typeof value === 'string' && (PICTURE_ENDING.test(value.trim()) || /^data:image\//i.test(value));

/** A picture's file name, without its folders and its ending. */
export const pictureName = (path: string): string => path.replace(/^.*[/\\]/s, '').replace(PICTURE_ENDING, '');

export const isPrintablePicture = (path: string): boolean => PRINTABLE_ENDING.test(path);

export const isWebAddress = (value: string): boolean => /^((?!file:)[a-z][a-z\d+.-]+:\/\/|\/\/|www\.)/i.test(value);

/** Undoes the `%20` of a link. */
export function unescaped(href: string): string {
  try {
    return decodeURIComponent(href);
  } catch {
    return href;
  }
}

export const isDataUri = (value: string): boolean => /^data:/i.test(value);

/** A deck may lie in a folder as large as Downloads, so the search does not go far. */
const DEEPEST = 4;
const MOST_FOLDERS = 400;
const NOT_THE_DECKS = /^(\.|(output|node_modules|dist|__MACOSX)$)/;
/** What people call a folder of pictures. */
const USUAL_FOLDER =
  /im[aá]g|img|immagin|(?<!\p{L})art(s|e|works?)?(?!\p{L})|asset|(?<!\p{L})pics?(?!\p{L})|picture|photo|foto|i[ck][oô]n|symbol|ill?ustra|bild|gra(ph|f)i|gfx|media|sprite|res+ource|svg|png|jpe?g|obraz|afbeelding|картинк|изображ|画像|图片|圖片/iu;

const folded = (path: string) => path.normalize('NFC').toLowerCase();
/** Names match in spite of case and separators, so `Old_Miller` finds `old miller`. */
const keyOf = (path: string) => folded(pictureName(path)).replace(/[\s_-]+/g, '-');
const foldersOf = (path: string) =>
  folded(path)
    .split('/')
    .slice(0, -1)
    .filter((name) => name !== '.');

function sharedFolders(one: string, other: string): number {
  const [ones, others] = [foldersOf(one).reverse(), foldersOf(other).reverse()];
  const differing = ones.findIndex((name, index) => name !== others[index]);
  return differing < 0 ? ones.length : differing;
}

/** What a search needs of a deck's files. */
interface DeckFolder {
  readonly host: Host;
  readonly base?: DeckFolder;
  ownLabel(path: string): string;
}

/** A link to a folder is not followed, and a folder that cannot be read holds nothing. */
function entriesOf(files: DeckFolder, folder: string): FolderEntry[] {
  try {
    const entries = files.host.files.list(files.ownLabel(folder || '.'));
    return entries.sort((one, other) => (one.name < other.name ? -1 : 1));
  } catch {
    return [];
  }
}

export const foldersIn = (files: DeckFolder): string[] =>
  entriesOf(files, '').flatMap((entry) => (entry.kind === 'folder' ? entry.name : []));

/** Finds the pictures that a deck names loosely: without their folder or ending, or as they lay on another computer. */
export class PictureSearch {
  private index: Map<string, string[]> | undefined;
  private readonly folders = new Set<string>();
  private readonly inBase: PictureSearch | undefined;

  constructor(private readonly files: DeckFolder) {
    this.inBase = files.base && new PictureSearch(files.base);
  }

  /** The files that a path or a bare name may stand for. Several mean that it is ambiguous. */
  candidates(written: string): string[] {
    const named = this.pictures().get(keyOf(written)) ?? [];
    const folders = foldersOf(written);
    const hasSameEnding = (path: string) => folded(extname(path)) === folded(extname(written));
    const isUsual = (path: string) => USUAL_FOLDER.test(dirname(path));
    // If the deck has the folder that is named, only that folder counts, even if the picture is not there yet.
    const possible = this.folders.has(folders.join('/'))
      ? named.filter((path) => foldersOf(path).join('/') === folders.join('/'))
      : named.filter(
          (path) => hasSameEnding(path) || isUsual(path) || !path.includes('/') || sharedFolders(path, written) > 0,
        );
    if (possible.length === 0) return this.inBase?.candidates(written) ?? [];
    const merits = [
      (path: string) => sharedFolders(path, written),
      (path: string) => Number(hasSameEnding(path)),
      (path: string) => Number(pictureName(path) === pictureName(written)),
    ];
    return merits.reduce((paths, meritOf) => {
      const best = Math.max(...paths.map(meritOf));
      return paths.filter((path) => meritOf(path) === best);
    }, possible);
  }

  /** Every picture that a search could find. */
  all(): string[] {
    return unique([...[...this.pictures().values()].flat().sort(), ...(this.inBase?.all() ?? [])]);
  }

  private pictures(): Map<string, string[]> {
    if (this.index) return this.index;
    this.index = new Map();
    const waiting = [''];
    for (const [count, folder] of waiting.entries()) {
      if (count === MOST_FOLDERS) break;
      for (const entry of entriesOf(this.files, folder).filter(({ name }) => !NOT_THE_DECKS.test(name))) {
        const path = join(folder, entry.name);
        if (entry.kind === 'folder') {
          this.folders.add(folded(path));
          if (path.split('/').length <= DEEPEST) waiting.push(path);
        } else if (isPrintablePicture(path)) remember(this.index, keyOf(path), () => []).push(path);
      }
    }
    return this.index;
  }
}
