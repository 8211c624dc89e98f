// The games that this browser knows: those that it stores itself, and the folders that were picked.

import { type DBSchema, openDB } from 'idb';
import { randomId } from '../../../engine/base/bytes.ts';
import { UsageError } from '../../../engine/base/problems.ts';
import type { Home } from './home.ts';

export interface GameRecord {
  readonly id: string;
  /** It is empty until the game has been read. */
  readonly title: string;
  readonly openedAt: number;
  readonly folder?: FileSystemDirectoryHandle;
  /** A translator's file has its own game, which no other page lists. */
  readonly isCommission?: boolean;
  /** For a translator's file: its catalogue's path, and that file as it came or was last saved to send back. */
  readonly catalogue?: string;
  readonly sent?: Uint8Array;
  readonly stamps: Map<string, string>;
  /** Whether it has changes that are in no file which the user has downloaded. */
  readonly isAhead?: boolean;
}

interface Schema extends DBSchema {
  games: { key: string; value: GameRecord };
  files: { key: [game: string, path: string]; value: Uint8Array };
}

let opened: ReturnType<typeof openDB<Schema>> | undefined;

function library() {
  opened ??= openDB<Schema>('scrollwork-games', 1, {
    upgrade(base) {
      base.createObjectStore('games', { keyPath: 'id' });
      base.createObjectStore('files');
    },
  });
  return opened;
}

const writing = async () => (await library()).transaction(['games', 'files'], 'readwrite');

/** The one that was opened last comes first. */
export const allGames = async (): Promise<GameRecord[]> =>
  (await (await library()).getAll('games')).sort((one, other) => other.openedAt - one.openedAt);

export const gameOf = async (id: string) => (await library()).get('games', id);

export async function addGame(facts: Partial<GameRecord>, files: Readonly<Record<string, Uint8Array>> = {}) {
  const stamps = new Map(Object.keys(files).map((path) => [path, randomId()]));
  const game: GameRecord = { id: randomId(), title: '', openedAt: Date.now(), stamps, ...facts };
  const all = await writing();
  await Promise.all([
    all.done,
    all.objectStore('games').add(game),
    ...Object.entries(files).map(([path, bytes]) => all.objectStore('files').put(bytes, [game.id, path])),
  ]);
  return game;
}

export async function updateGame(id: string, facts: Partial<GameRecord>): Promise<void> {
  const { store, done } = (await library()).transaction('games', 'readwrite');
  const game = await store.get(id);
  await Promise.all([done, game && store.put({ ...game, ...facts })]);
}

/** A folder is only forgotten. */
export async function removeGame(id: string): Promise<void> {
  const all = await writing();
  const own = IDBKeyRange.bound([id], [id, []]);
  await Promise.all([all.done, all.objectStore('games').delete(id), all.objectStore('files').delete(own)]);
}

function orGone(game: GameRecord | undefined): GameRecord {
  if (game) return game;
  throw new UsageError('this game has been deleted from the browser', 'keep a copy of what is not saved');
}

export const browserHome = (id: string): Home => ({
  id,
  stamps: async () => orGone(await gameOf(id)).stamps,
  read: async (path) => (await library()).get('files', [id, path]),
  async write(changes) {
    const all = await writing();
    const [games, files] = [all.objectStore('games'), all.objectStore('files')];
    const store = async () => {
      const game = orGone(await games.get(id));
      for (const { path, after } of changes) {
        if (after) game.stamps.set(path, randomId());
        else game.stamps.delete(path);
        // A view would be stored with the whole of its buffer.
        await (after ? files.put(after.slice(), [id, path]) : files.delete([id, path]));
      }
      await games.put({ ...game, isAhead: true });
    };
    const abort = (error: unknown) => {
      if (!all.error) all.abort();
      throw error;
    };
    await Promise.all([store().catch(abort), all.done]);
  },
});
