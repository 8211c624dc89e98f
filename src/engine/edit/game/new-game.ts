// Starts a game in a folder that has none: a blank one, or one made of the user's own files.

import { basename, dirname, extname } from 'pathe';
import { sameBytes } from '../../base/bytes.ts';
import { isPrintablePicture } from '../../base/picture-paths.ts';
import { UsageError } from '../../base/problems.ts';
import type { Fields } from '../../base/values.ts';
import { isMainFile } from '../../model/read/deck-file.ts';
import { isSpreadsheet } from '../../model/read/read-file.ts';
import type { Draft } from '../draft.ts';
import { freeName, setSetting } from '../settings.ts';
import type { Corrections } from './columns.ts';

export interface Upload {
  /** Where it is to go in the game's folder. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** Cards from a file, and how to read it. */
export interface CardImport {
  readonly uploads?: readonly Upload[];
  /** One of the uploads, or a file that is in the folder already. Without it, the uploads are finished cards. */
  readonly file?: string;
  readonly sheet?: string;
  readonly encoding?: string;
  readonly columns?: Corrections;
}

export const SAMPLE_CARDS = `Name,Count,Type,Cost,Art,Text,Flavour
Scout,4,Ally,1,spyglass,Look at the top card of the deck.,Type over these cards to make them your own.
Knight,3,Ally,3,visored-helm,"**Guard:** when you are attacked, draw a card.",
Fireball,2,Spell,2,fireball,Each other player discards a card.,
Treasure,3,Item,0,open-treasure-chest,Gain 2 :two-coins:.,
`;

/** Adds a file, under another name if a different one has its own. Returns its path. */
export function addFile(draft: Draft, { path, bytes }: Upload): string {
  if (draft.has(path) && sameBytes(draft.bytes(path), bytes)) return path;
  const ending = extname(path);
  const free = freeName(draft, path.slice(0, path.length - ending.length), ending);
  draft.write(free, bytes);
  return free;
}

/** Brings the uploads into the folder, and returns the settings that read them. */
export function importCards(draft: Draft, { uploads = [], file, sheet, encoding, columns = {} }: CardImport) {
  let path = file;
  for (const upload of uploads) {
    const added = addFile(draft, upload);
    if (upload.path === file) path = added;
    // The cards call a picture by its name, so under another one they would show the old picture.
    else if (added !== upload.path)
      throw new UsageError(`the game's folder has another ${upload.path} already`, 'rename one of the two');
  }
  const picture = uploads.find((each) => isPrintablePicture(each.path));
  const cards = path ?? (picture && dirname(picture.path));
  if (cards === undefined) {
    const message = `cards cannot be read from ${basename(uploads[0]?.path ?? 'an empty folder')}`;
    throw new UsageError(message, 'choose an XLSX, ODS, CSV, TSV, JSON or YAML file, or pictures of finished cards');
  }
  const corrected = Object.entries(columns).filter(([, field]) => field);
  return {
    cards: sheet ? `${cards}#${sheet}` : cards,
    ...(encoding && { encoding }),
    ...(corrected.length > 0 && { columns: Object.fromEntries(corrected) }),
  };
}

/** `data/space_pirates.xlsx` is Space pirates. Any other file may have a title of its own. */
function titleFrom(file = ''): string | undefined {
  const words = basename(file, extname(file)).replace(/[\s_-]+/g, ' ');
  if (!isSpreadsheet(file)) return undefined;
  return /^(cards?|deck|game|data)$/i.test(words) ? 'My game' : words.replace(/^./, (first) => first.toUpperCase());
}

/** `settings` are those of cards.yaml, such as its title. */
export function startGame(draft: Draft, from: CardImport, settings: Fields): void {
  const { cards, columns = {}, ...reading } = importCards(draft, from);
  // Any other file is only named, so that the engine says why it cannot be read.
  const source = isSpreadsheet(from.file ?? '') || /\.(ya?ml|json)$/i.test(from.file ?? '') ? cards : undefined;
  let main = setSetting(draft, source, source ? ['format'] : ['cards'], source ? 1 : cards);
  // A file with settings of its own is a whole game, which a folder opens by this name.
  if (!isMainFile(main)) {
    if (draft.has('cards.yaml')) throw new UsageError('there is a cards.yaml as well', 'choose that file');
    draft.setText('cards.yaml', draft.text(main));
    if (from.uploads?.length) draft.remove(main);
    main = 'cards.yaml';
  }
  for (const [key, value] of Object.entries({ title: titleFrom(from.file), ...settings, ...reading }))
    if (value) setSetting(draft, main, [key], value);
  for (const [heading, field] of Object.entries(columns)) setSetting(draft, main, ['columns', heading], field);
}
