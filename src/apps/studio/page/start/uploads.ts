// The files that someone drops, chooses or pastes, as they are to lie in the game's folder.

import { strToU8 } from 'fflate';
import { useEffect, useState } from 'preact/hooks';
import { isPicturePath } from '../../../../engine/base/picture-paths.ts';
import { UsageError } from '../../../../engine/base/problems.ts';
import { cardFilesAmong } from '../../../../engine/edit/game/card-files.ts';
import type { Upload } from '../../../../engine/edit/game/new-game.ts';
import { isMainFile } from '../../../../engine/model/read/deck-file.ts';
import { gameInZip } from '../../standalone/archive.ts';
import { isOfGame } from '../../standalone/home.ts';
import { sayFailure } from '../toasts.ts';

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

type Found = readonly [path: string, file: File];

const MOST_FILES = 5000;
/** A folder that was made for another tool holds much that is of no use here. */
const OF_A_GAME = /\.(ttf|otf|woff2?|hbs|po)$|^(rules\.yaml|rulebook\.md)$/i;

async function filesIn(entry: FileSystemEntry): Promise<Found[]> {
  if (!isOfGame(entry.name)) return [];
  if (entry.isFile)
    return [[entry.fullPath.slice(1), await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends))]];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A browser gives a folder's entries a hundred at a time.
  while (found.length <= MOST_FILES) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) break;
    for (const each of entries) found.push(...(await filesIn(each)));
  }
  return found;
}

async function filesUnder(handle: FileSystemHandle | null | undefined, way = ''): Promise<Found[]> {
  if (!handle || !isOfGame(handle.name)) return [];
  const path = way + handle.name;
  if (handle.kind === 'file') return [[path, await (handle as FileSystemFileHandle).getFile()]];
  const found: Found[] = [];
  for await (const each of (handle as FileSystemDirectoryHandle).values())
    if (found.push(...(await filesUnder(each, `${path}/`))) > MOST_FILES) break;
  return found;
}

async function uploadsOf(found: readonly Found[]): Promise<Upload[]> {
  if (found.length > MOST_FILES)
    throw new UsageError(`that is more than ${MOST_FILES} files`, 'choose only the cards and their pictures');
  const [top = ''] = /^[^/]*\//.exec(found[0]?.[0] ?? '') ?? [];
  // A folder with cards in it is the game's own. One with only pictures keeps its name.
  const isWhole = found.every(([path]) => path.startsWith(top)) && cardFilesAmong(found.map(([path]) => path))[0];
  const own = found.map(([path, file]) => [path.slice(isWhole ? top.length : 0), file] as const);
  const isGame = own.some(([path]) => isMainFile(path));
  const isWanted = (path: string) => isGame || isPicturePath(path) || OF_A_GAME.test(path) || cardFilesAmong([path])[0];
  const read = async ([path, file]: Found) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (found.length === 1 && /\.zip$/i.test(path))
      return Object.entries(gameInZip(path, bytes)).map(([path, bytes]) => ({ path, bytes }));
    return [{ path: isPicturePath(path) && !top && !path.includes('/') ? `art/${path}` : path, bytes }];
  };
  const uploads = (
    await Promise.all(own.filter(([path]) => isOfGame(path) && (own.length === 1 || isWanted(path))).map(read))
  ).flat();
  if (uploads.length === 0)
    throw new UsageError('there are no cards or pictures among those files', 'choose a spreadsheet, or its folder');
  return uploads;
}

export type OnUploads = (uploads: readonly Upload[]) => void;

const deliver = (found: Promise<readonly Found[]>, onUploads: OnUploads) =>
  found
    .then(uploadsOf)
    .then(onUploads, (error) =>
      sayFailure(
        error instanceof UsageError
          ? error
          : { message: 'a file cannot be read', hint: 'see that it is on this computer, and choose it again' },
      ),
    );

export function chooseFiles(
  onUploads: OnUploads,
  settings: { accept?: string; webkitdirectory?: boolean; multiple?: boolean } = {},
): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true }, settings);
  const found = () => Array.from(input.files ?? [], (file): Found => [file.webkitRelativePath || file.name, file]);
  input.onchange = () => input.files?.length && deliver(Promise.resolve(found()), onUploads);
  input.click();
}

async function dropped({ items, files }: DataTransfer): Promise<Found[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some(({ isDirectory }) => isDirectory)) return Array.from(files, (file) => [file.name, file]);
  // Chrome refuses a folder's entries to a page that was opened from the disk. Other browsers have no handles.
  const handles = location.protocol === 'file:' ? Array.from(items, (item) => item.getAsFileSystemHandle?.()) : [];
  const found = handles.some(Boolean) ? handles.map(async (each) => filesUnder(await each)) : entries.map(filesIn);
  return (await Promise.all(found)).flat();
}

/** Takes what is dropped or pasted anywhere in the window. It tells whether files are held over that. */
export function useUploads(onUploads: OnUploads): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const ending = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type === 'drop') deliver(dropped(event.dataTransfer), onUploads);
    };
    const onPaste = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData('text/plain') ?? '';
      const isTyping = event.target instanceof HTMLInputElement;
      // A spreadsheet program offers a picture of the cells too.
      if (/\S\s*\n\s*\S/.test(text))
        onUploads([{ path: text.includes('\t') ? 'cards.tsv' : 'cards.csv', bytes: strToU8(text) }]);
      else if (event.clipboardData?.files.length && !text.includes('\t'))
        deliver(dropped(event.clipboardData), onUploads);
      else if (isTyping) return;
      else {
        const what = /^https?:/.test(text) ? 'a link cannot be opened from here' : 'that is no table of cards';
        sayFailure({ message: what, hint: 'select the cells with their headings, copy them, and paste again' });
      }
      event.preventDefault();
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, ending);
    addEventListener('paste', onPaste, ending);
    return () => ending.abort();
  }, [onUploads]);
  return isOver;
}
