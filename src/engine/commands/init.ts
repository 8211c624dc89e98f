import { dirname, join } from 'pathe';
import { DeckFiles, kindOfPath } from '../base/files.ts';
import type { Host } from '../base/host.ts';
import { counted, listed, suggestion } from '../base/messages.ts';
import { attempt, type CheckResult, Problems, UsageError } from '../base/problems.ts';

export interface InitOptions {
  readonly folder: string;
  readonly example?: string;
}

/** The folder of each example, among the files that ship. */
const EXAMPLES = new Map([
  ['starter', 'assets/starter'],
  ['board-game', 'assets/board-game'],
  ['playing-cards', 'assets/playing-cards'],
  ['mercenaries', '.'],
]);

/** The folder of each example that this host has. A browser may go without the largest. */
export const examplesOn = (host: Host): Map<string, string> =>
  new Map(
    Array.from(EXAMPLES, ([name, home]) => [name, host.bundled(home)] as const).filter(([, folder]) =>
      kindOfPath(host, join(folder, 'cards.yaml')),
    ),
  );

const DECK_FILES = ['cards.yaml', 'cards.csv', 'rules.yaml', 'rulebook.md'];
const DECK_FOLDERS = ['templates', 'locales'];

/** Copies an example deck into a folder: all of it or, if a file is in the way, nothing. */
export function init(host: Host, { folder, example = 'starter' }: InitOptions): CheckResult & { files: string[] } {
  if (!folder) {
    const hint = 'name a new one, as in "scrollwork init my-game", or start in this one with "scrollwork init ."';
    throw new UsageError('no folder is named', hint);
  }
  const sources = filesOf(host, example);
  refuseClashes(host, folder, [...sources.keys()]);
  const problems = new Problems();
  const output = host.output(folder);
  try {
    const files = attempt(problems.report, () => {
      for (const [path, from] of sources) output.write(path, from.read(path));
      if (!isTaken(host, join(folder, '.gitignore'))) output.write('.gitignore', 'node_modules/\noutput/\n');
      return output.commit();
    });
    return { ok: files !== undefined, diagnostics: problems.list(), files: files ?? [] };
  } finally {
    output.discard();
  }
}

/** Where each file of the new deck is read from. */
function filesOf(host: Host, example: string): Map<string, DeckFiles> {
  const examples = examplesOn(host);
  const home = examples.get(example);
  if (home === undefined) {
    const names = [...examples.keys()];
    throw new UsageError(`there is no example "${example}"`, suggestion(example, names, `use ${listed(names)}`));
  }
  const within = (from: DeckFiles, folder: string) =>
    from.list(folder).map((name) => [`${folder}/${name}`, from] as const);
  const deck = new DeckFiles(host, home);
  return new Map([
    ...DECK_FILES.filter((path) => deck.has(path)).map((path) => [path, deck] as const),
    ...DECK_FOLDERS.flatMap((folder) => within(deck, folder)),
    // The deck gets its own copy of the schemas, so that an editor's help works wherever it is moved.
    ...within(new DeckFiles(host, host.bundled('.')), 'schemas'),
  ]);
}

/** A broken link takes a name too. */
const isTaken = ({ files }: Host, path: string) => files.isLink(path) || files.status(path) !== undefined;

function refuseClashes(host: Host, folder: string, paths: readonly string[]): void {
  const foldersAbove = (path: string): string[] =>
    path === '.' ? [] : [dirname(path), ...foldersAbove(dirname(path))];
  const folders = new Set(paths.flatMap(foldersAbove).map((path) => join(folder, path)));
  const [first, ...others] = [
    ...[...folders].filter((path) => kindOfPath(host, path) !== 'folder'),
    ...paths.map((path) => join(folder, path)),
  ].filter((path) => isTaken(host, path));
  if (first === undefined) return;
  const clash = others.length > 0 ? `${first} and ${counted(others.length, 'other file')} are` : `${first} is`;
  throw new UsageError(
    `${clash} in the way, so nothing was written`,
    'name a new folder; init never overwrites a file',
  );
}
