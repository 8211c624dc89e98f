// The studio as one file. With a game packed into it, it is a translator's file.

import '../../ui/base.css';
import { unzipSync } from 'fflate';
import { CircleAlert, Download, FolderOpen, Languages, LayoutGrid } from 'lucide-preact';
import { basename } from 'pathe';
import { type ComponentChild, render } from 'preact';
import type { Commission } from '../../../engine/commands/shared/translator-file.ts';
import { choose, chosen } from '../../ui/choices.ts';
import { Button, Empty } from '../../ui/controls.tsx';
import { sentence } from '../../ui/words.ts';
import { GalleryScreen } from '../page/gallery/screen.tsx';
import { openStudio } from '../page/open.tsx';
import type { Screen } from '../page/shell/screens.ts';
import { Shell } from '../page/shell/shell.tsx';
import { say } from '../page/toasts.ts';
import { TranslateScreen } from '../page/translate/screen.tsx';
import { folderHome } from './folder-home.ts';
import { GamesMenu, handOver, isAhead, saying, switchTo } from './games-menu.tsx';
import { failureOf, type Home, Mirror } from './home.ts';
import { addGame, allGames, browserHome, type GameRecord, gameOf, updateGame } from './library.ts';
import type { Opening } from './messages.ts';
import { UnsentWork } from './unsent-work.tsx';
import { packedIn, startWorker, whenRead } from './worker-link.ts';

const starting = startWorker();

async function open(game: GameRecord, home: Home, opening: Omit<Opening, 'id'>, shell: ComponentChild): Promise<void> {
  const mirror = new Mirror(home);
  isAhead.value = game.isAhead === true;
  const connect = await starting;
  const link = connect({ ...opening, id: game.id }, mirror, await mirror.changes(), () => {
    // Without this, a browser that is short of room may drop what a page has stored.
    if (!isAhead.value && !game.folder) navigator.storage?.persist();
    isAhead.value = true;
  });
  openStudio(link, shell);
}

async function openLatest(): Promise<void> {
  const games = (await allGames()).filter(({ isCommission }) => !isCommission);
  const game = games.find(({ id }) => id === chosen('game')) ?? games[0] ?? (await addGame({}));
  const { id, folder } = game;
  choose({ game: id });
  if (folder) await permission(folder);
  const home = folder ? folderHome(id, folder) : browserHome(id);
  const shell = (
    <Shell>
      <GamesMenu game={game} home={home} />
    </Shell>
  );
  await open(game, home, { home: folder ? `the folder ${folder.name}` : 'this browser' }, shell);
  await updateGame(id, { openedAt: Date.now() });
}

const newGame = <Button onClick={async () => switchTo(await addGame({}))}>Start or open another game</Button>;

const show = (content: ComponentChild) => render(<main class="alone">{content}</main>, document.body);

/** A browser asks again on each visit, and only after a click. */
async function permission(folder: FileSystemDirectoryHandle): Promise<void> {
  const mode = { mode: 'readwrite' } as const;
  if (((await folder.queryPermission?.(mode)) ?? 'granted') === 'granted') return;
  await new Promise<void>((resolve) =>
    show(
      <Empty icon={FolderOpen} title={`Go on with ${folder.name}`}>
        <p>The browser will ask whether this page may use that folder again.</p>
        <Button
          class="primary"
          autofocus
          onClick={async () => (await folder.requestPermission?.(mode)) === 'granted' && resolve()}
        >
          Open the folder
        </Button>
        {newGame}
      </Empty>,
    ),
  );
}

async function openCommission(element: HTMLElement): Promise<void> {
  const commission: Commission = JSON.parse(decodeURIComponent(element.dataset.commission ?? ''));
  const { id, language, title, catalogue, ...opening } = commission;
  const same = (await allGames()).filter((each) => each.catalogue === catalogue && each.title === title);
  const add = (files: Record<string, Uint8Array>) =>
    addGame({ id, isCommission: true, title, catalogue, sent: files[catalogue] }, files);
  const game = (await gameOf(id)) ?? (await add(unzipSync(packedIn(element.id))));
  const unsent = same.filter(({ isAhead, openedAt }) => isAhead && openedAt < game.openedAt);
  const home = browserHome(id);
  const name = basename(catalogue);
  const screens: [Screen, ...Screen[]] = [
    {
      name: 'translate',
      title: 'Translate',
      icon: Languages,
      Body: () => <TranslateScreen language={language} isNew={same.length === 0} />,
    },
    { name: 'gallery', title: 'Gallery', icon: LayoutGrid, Body: () => <GalleryScreen isForTranslator /> },
  ];
  const send = async () => {
    await handOver(id, name, () => home.read(catalogue));
    await updateGame(id, { sent: await home.read(catalogue) });
  };
  const Send = () => (
    <>
      {isAhead.value && <span class="warning reminder">Kept only in this browser until you save the file</span>}
      <Button icon={Download} onClick={saying(send)}>
        Save {name} to send back
      </Button>
    </>
  );
  choose({ lang: language });
  const shell = (
    <>
      <Shell screens={screens}>
        <Send />
      </Shell>
      {unsent.length > 0 && <UnsentWork games={unsent} lang={language} catalogue={catalogue} />}
    </>
  );
  await open(game, home, { ...opening, home: 'this browser' }, shell);
  if (same.some(({ openedAt }) => openedAt > game.openedAt))
    say({ text: 'This may be an old file', hint: 'You have since opened another one for this game.', isError: true });
}

await whenRead;
const packedGame = document.getElementById('game');
(packedGame ? openCommission(packedGame) : openLatest()).catch((error) => {
  const { message, hint } = failureOf(error);
  show(
    <Empty icon={CircleAlert} title="The game cannot be opened">
      <p>
        {sentence(message)}. {sentence(hint)}.
      </p>
      {!packedGame && newGame}
    </Empty>,
  );
});
