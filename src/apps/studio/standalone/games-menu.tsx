// Where the game is kept, and the ways to take it away or to open another.

import { signal } from '@preact/signals';
import { Download, FileArchive, FilePlus2, FolderInput, FolderOpen, Library, Trash2 } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { UsageError } from '../../../engine/base/problems.ts';
import { Button, Dialog } from '../../ui/controls.tsx';
import { deck } from '../../ui/deck.ts';
import { download } from '../../ui/download.ts';
import { MenuButton, type MenuItem } from '../../ui/menu.tsx';
import { studio } from '../page/connection.ts';
import { allSaved } from '../page/outbox.ts';
import { sayFailure } from '../page/toasts.ts';
import { filesOf, gameInZip, zipOf } from './archive.ts';
import { folderHome } from './folder-home.ts';
import { failureOf, type Home } from './home.ts';
import { addGame, allGames, type GameRecord, removeGame, updateGame } from './library.ts';

/** Whether the game has changes that are in no file which the user has downloaded. */
export const isAhead = signal(false);

/** One page has one game, so another is opened by loading the page again. */
export function switchTo({ id }: Pick<GameRecord, 'id'>): void {
  location.hash = `game=${id}`;
  location.reload();
}

/** Closing a picker is no failure. */
export const saying = (work: () => Promise<unknown>) => () =>
  work().catch((error) => error?.name === 'AbortError' || sayFailure(failureOf(error)));

export async function handOver(id: string, name: string, content: () => Promise<Uint8Array | undefined>) {
  await allSaved();
  download(name, (await content()) ?? '');
  isAhead.value = false;
  await updateGame(id, { isAhead: false });
}

const pickFolder = () => window.showDirectoryPicker?.({ id: 'game', mode: 'readwrite' });

async function openFolder(): Promise<void> {
  const folder = await pickFolder();
  if (!folder) return;
  for (const game of await allGames()) if (await game.folder?.isSameEntry(folder)) return switchTo(game);
  await folderHome('', folder).stamps();
  switchTo(await addGame({ folder }));
}

async function copyToFolder(home: Home): Promise<void> {
  const folder = await pickFolder();
  if (!folder) return;
  const there = folderHome('', folder);
  if ((await there.stamps()).size > 0)
    throw new UsageError(`the folder ${folder.name} is not empty`, 'pick an empty one; the picker can make a new one');
  await allSaved();
  await there.write(Object.entries(await filesOf(home)).map(([path, after]) => ({ path, before: undefined, after })));
  await updateGame(home.id, { isAhead: false });
  switchTo(await addGame({ folder }));
}

async function openZip(file: File): Promise<void> {
  switchTo(await addGame({ title: file.name.replace(/\.zip$/i, '') }, gameInZip(file.name, await file.bytes())));
}

export function GamesMenu({ game, home }: { game: GameRecord; home: Home }) {
  const [others, setOthers] = useState<readonly GameRecord[]>([]);
  const [isDeleting, setDeleting] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const title = deck.value?.facts.title ?? '';
  const hasGame = studio.value?.isEmpty === false;
  const hasPicker = window.showDirectoryPicker !== undefined;
  useEffect(() => {
    if (title) updateGame(game.id, { title }).catch(() => undefined);
    allGames().then((all) => setOthers(all.filter((each) => each.id !== game.id && each.title && !each.isCommission)));
  }, [title]);
  const saveZip = saying(() => handOver(game.id, `${title || 'game'}.zip`, () => zipOf(home)));
  const items: MenuItem[] = [
    hasGame && { label: 'New game', icon: FilePlus2, run: saying(async () => switchTo(await addGame({}))) },
    hasPicker && { label: 'Open a folder…', icon: FolderOpen, run: saying(openFolder) },
    { label: 'Open a zip…', icon: FileArchive, run: () => picker.current?.click() },
    hasGame && '-',
    hasGame && { label: 'Download as a zip', icon: Download, run: saveZip },
    hasGame &&
      hasPicker &&
      !game.folder && { label: 'Keep in a folder…', icon: FolderInput, run: saying(() => copyToFolder(home)) },
    hasGame && {
      label: game.folder ? 'Forget this folder…' : 'Delete from this browser…',
      icon: Trash2,
      run: () => setDeleting(true),
    },
    others.length > 0 && '-',
    ...others.map((other) => ({
      label: `${other.title} (${other.folder?.name ?? new Date(other.openedAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })})`,
      icon: other.folder ? FolderOpen : Library,
      run: () => switchTo(other),
    })),
  ];
  const onPick = saying(async () => {
    const [file] = picker.current?.files ?? [];
    if (picker.current) picker.current.value = '';
    if (file) await openZip(file);
  });
  const remove = saying(() => removeGame(game.id).then(() => switchTo({ id: '' })));
  return (
    <>
      {hasGame && !game.folder && isAhead.value && (
        <Button
          class="plain warning reminder"
          icon={Download}
          onClick={saveZip}
          title="Clearing the browser's data would delete it"
        >
          Only in this browser: download a copy
        </Button>
      )}
      <MenuButton icon={game.folder ? FolderOpen : Library} items={items}>
        {game.folder?.name ?? (hasGame ? 'Games' : 'Open a game')}
      </MenuButton>
      <input ref={picker} type="file" accept=".zip" aria-label="A zip of a game" hidden onChange={onPick} />
      {isDeleting && (
        <Dialog
          title={game.folder ? `Forget ${game.folder.name}?` : `Delete ${title}?`}
          onClose={() => setDeleting(false)}
          actions={
            <>
              {!game.folder && <Button onClick={saveZip}>Download a copy first</Button>}
              <Button onClick={remove}>{game.folder ? 'Forget it' : 'Delete it for good'}</Button>
            </>
          }
        >
          <p>{game.folder ? 'Its files stay where they are.' : 'This cannot be undone.'}</p>
        </Dialog>
      )}
    </>
  );
}
