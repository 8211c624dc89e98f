import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../engine/base/files.ts';
import type { Host } from '../../engine/base/host.ts';
import { errorCode } from '../../engine/base/messages.ts';
import { UsageError } from '../../engine/base/problems.ts';
import { clearAtExit, disk } from './disk.ts';

// Only git's plumbing is used, which reads no index and runs no hook or filter, so nothing of the repository changes
// and none of its code runs.

interface TreeEntry {
  readonly isLink: boolean;
  readonly id: string;
  readonly bytes: number;
  readonly path: string;
}

const BYTES_AT_ONCE = 64 * 2 ** 20;
const LFS_POINTER = /^version https:\/\/git-lfs\S+\s+oid sha256:((\w\w)(\w\w)\w{60})\s/;

function git(folder: string, args: readonly string[], input?: string) {
  // A partial clone would otherwise fetch what it lacks.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', LC_ALL: 'C' };
  const { status, stdout, stderr, error } = spawnSync('git', ['-C', folder, ...args], {
    input,
    env,
    maxBuffer: Infinity,
  });
  return {
    output: status === 0 ? stdout : undefined,
    complaint: String(stderr ?? ''),
    isMissing: errorCode(error) === 'ENOENT',
  };
}

function commitOf(folder: string, revision: string): string {
  const { output, complaint, isMissing } = git(folder, [
    'rev-parse',
    '--verify',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
  if (output) return output.toString().trim();
  const message = `"${revision}" is neither a deck nor a git revision`;
  const copy = 'name a copy of the earlier deck, as a file or a folder';
  if (isMissing) throw new UsageError(message, `git is not installed, so ${copy}`);
  if (complaint.includes('not a git repository'))
    throw new UsageError(message, `this deck is not kept in git, so ${copy}`);
  if (complaint.includes('dubious ownership'))
    throw new UsageError(message, 'git does not trust this repository: run "git status" to see why');
  if (!git(folder, ['rev-parse', '--verify', 'HEAD']).output)
    throw new UsageError(message, 'nothing is committed yet, so commit the deck first');
  throw new UsageError(message, `name a commit, a branch or a tag, such as HEAD or v1.0, or ${copy}`);
}

function entriesOf(folder: string, commit: string): TreeEntry[] {
  const listing = git(folder, ['ls-tree', '-r', '-l', '-z', commit]).output?.toString() ?? '';
  return listing.split('\0').flatMap((line) => {
    const [, mode, id = '', bytes, path = ''] = /^(\d+) blob (\w+) +(\d+|BAD)\t(.*)$/s.exec(line) ?? [];
    const isWanted = mode && !/(^|\/)(node_modules|\.git)\//i.test(path);
    return isWanted ? { isLink: mode === '120000', id, bytes: Number(bytes) || 0, path } : [];
  });
}

function* contentsOf(folder: string, entries: readonly TreeEntry[]): Generator<[TreeEntry, Buffer]> {
  for (let next = 0; next < entries.length; ) {
    let bytes = 0;
    const end = entries.findIndex((entry, index) => {
      if (index >= next) bytes += entry.bytes;
      return index > next && bytes > BYTES_AT_ONCE;
    });
    const batch = entries.slice(next, end < 0 ? undefined : end);
    next += batch.length;
    const { output } = git(folder, ['cat-file', '--batch'], batch.map(({ id }) => `${id}\n`).join(''));
    let at = 0;
    for (const entry of batch) {
      const start = (output?.indexOf('\n', at) ?? 0) + 1;
      if (!output?.toString('latin1', at, start).includes(' blob '))
        throw new UsageError(`git cannot read the earlier ${entry.path}`, 'fetch the whole history, and try again');
      yield [entry, output.subarray(start, start + entry.bytes)];
      at = start + entry.bytes + 1;
    }
  }
}

export function revisionsWith(file: string, word: string): string[] {
  const [folder, name] = [dirname(file), basename(file)];
  const commits = git(folder, ['rev-list', '--max-count=500', 'HEAD', '--', name]).output?.toString();
  const search = ['diff-tree', '--stdin', '--root', '-r', '-s', `-G${word.replace(/\W/g, '.')}`, '--', name];
  return (
    (commits &&
      git(folder, search, commits)
        .output?.toString()
        .match(/^\w{40,}$/gm)) ||
    []
  );
}

export const withRevision: Host['withRevision'] = async (folder, revision, work) => {
  let scratch: string | undefined;
  const clear = () => scratch && rmSync(scratch, { recursive: true, force: true });
  const cancelClearing = clearAtExit(clear);
  try {
    scratch = realpathSync(mkdtempSync(join(tmpdir(), 'scrollwork-')));
    // The copy has the folder's name, since a deck with no title takes that.
    const copy = join(scratch, basename(folder) || 'deck');
    mkdirSync(copy);
    copyRevision(folder, revision, copy);
    return await work(copy);
  } finally {
    cancelClearing();
    clear();
  }
};

/** Writes a folder as it was at a revision into `target`, which is empty. */
function copyRevision(folder: string, revision: string, target: string): void {
  const entries = entriesOf(folder, commitOf(folder, revision)).filter(({ path }) =>
    isInside(target, join(target, path)),
  );
  const gitFolder = resolve(folder, git(folder, ['rev-parse', '--git-common-dir']).output?.toString().trim() ?? '');
  const links: [string, string][] = [];
  for (const [{ path, isLink }, content] of contentsOf(folder, entries)) {
    const file = join(target, path);
    mkdirSync(dirname(file), { recursive: true });
    const [, id, first = '', second = ''] = LFS_POINTER.exec(content.toString('latin1', 0, 200)) ?? [];
    const large = id && join(gitFolder, 'lfs', 'objects', first, second, id);
    if (isLink) links.push([content.toString(), file]);
    else if (large && disk.status(large)?.kind === 'file') copyFileSync(large, file);
    else writeFileSync(file, content);
  }
  // Last, so that nothing is written through one.
  for (const [to, file] of links) {
    try {
      symlinkSync(to, file);
    } catch {
      // Windows may not allow it. The deck then reports the file as missing.
    }
  }
}
