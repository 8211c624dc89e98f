// A game as a zip, which is how it leaves and enters a browser that has no folder picker.

import { unzipSync, zipSync } from 'fflate';
import { basename, dirname, normalize } from 'pathe';
import { forward } from '../../../engine/base/files.ts';
import { UsageError } from '../../../engine/base/problems.ts';
import { type Home, isOfGame } from './home.ts';

const MOST_BYTES = 2 ** 30;

export async function filesOf(home: Home): Promise<Record<string, Uint8Array>> {
  const entries = await Promise.all(
    Array.from((await home.stamps()).keys(), async (path) => [path, await home.read(path)]),
  );
  return Object.fromEntries(entries.filter(([, bytes]) => bytes));
}

export const zipOf = async (home: Home): Promise<Uint8Array> => zipSync(await filesOf(home));

/** A zip often holds the game's folder, or a whole repository, and not just its files. */
export function gameInZip(name: string, zip: Uint8Array): Record<string, Uint8Array> {
  const entries = Object.entries(unpacked(name, zip)).map(
    ([path, bytes]) => [normalize(forward(path)), bytes] as const,
  );
  const files = entries.filter(([path]) => !/^\/|\/$/.test(path) && isOfGame(path));
  const mains = files.flatMap(([path]) => (/^cards\.ya?ml$/.test(basename(path)) ? path : []));
  let top = dirname(mains.sort((one, other) => one.length - other.length)[0] ?? files[0]?.[0] ?? '');
  const isBelow = ([path]: readonly [string, unknown]) => top === '.' || path.startsWith(`${top}/`);
  while (mains.length === 0 && !files.every(isBelow)) top = dirname(top);
  const own = files
    .filter(isBelow)
    .map(([path, bytes]) => [top === '.' ? path : path.slice(top.length + 1), bytes] as const);
  if (own.length === 0) throw new UsageError(`${name} holds no files`, "choose a zip of a game's folder");
  return Object.fromEntries(own.filter(([path]) => isOfGame(path)));
}

function unpacked(name: string, zip: Uint8Array): Record<string, Uint8Array> {
  let bytes = 0;
  const filter = ({ originalSize }: { originalSize: number }) => {
    bytes += originalSize;
    if (bytes > MOST_BYTES) throw new UsageError(`${name} holds more than 1 GB`, 'unpack it, and open its folder');
    return true;
  };
  try {
    return unzipSync(zip, { filter });
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`${name} is no zip, or is damaged`, 'download it again');
  }
}
