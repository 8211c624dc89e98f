import { basename, dirname, extname, join } from 'pathe';
import { type DeckFiles, isReallyInside, kindOfPath } from './files.ts';
import type { Output } from './host.ts';
import { Fault } from './problems.ts';

/** A clash that `untilSaved` can get past by starting again. */
class ChangedMeanwhile extends Fault {}

/** A file that people edit too. Create this before reading the file, which is then saved only if nobody has changed it since. */
export class SharedFile {
  readonly real: string;
  private readonly before: string | undefined;

  constructor(
    readonly path: string,
    readonly deck: DeckFiles,
  ) {
    this.real = destinationOf(path, deck);
    this.before = this.state();
  }

  refuseIfChanged(): void {
    if (this.state() === this.before) return;
    const message = 'this file was saved while Scrollwork was working on it';
    throw new ChangedMeanwhile('changed-meanwhile', { file: this.path }, message, 'run this again');
  }

  private state(): string | undefined {
    try {
      return this.deck.host.files.checksum(this.real);
    } catch {
      // The code that reads the file reports why it cannot be read.
      return undefined;
    }
  }
}

/** Follows a link. A stranger's deck could bring one, so it must lead to a file of the same kind, inside the deck if it starts there. */
function destinationOf(path: string, deck: DeckFiles): string {
  const { host } = deck;
  if (!host.files.isLink(path)) return path;
  const refusal = (where: string) =>
    new Fault(
      'unwritable-output',
      { file: path },
      `this is a link that leads ${where}, so it is not written`,
      'put the file itself in its place',
    );
  if (kindOfPath(host, path) !== 'file') throw refusal('to no file');
  const real = host.files.realPath(path);
  if (isReallyInside(host, deck.root, dirname(path)) && !isReallyInside(host, deck.root, real))
    throw refusal("out of the deck's folder");
  const kindOf = (name: string) => extname(name).toLowerCase().replace('yml', 'yaml').replace('xliff', 'xlf');
  if (kindOf(real) !== kindOf(path)) throw refusal('to another kind of file');
  return real;
}

/** One of a deck's own files, such as a catalogue. Its folder may be a link too, within the deck's. */
export function sharedFileOf(deck: DeckFiles, path: string): SharedFile {
  const { host } = deck;
  const label = deck.label(path);
  const folder = dirname(label);
  if (
    dirname(path) !== '.' &&
    host.files.isLink(folder) &&
    !(kindOfPath(host, folder) && isReallyInside(host, deck.root, folder))
  ) {
    const message = "this is a link that leads to no folder of the deck's, so nothing is written there";
    throw new Fault('unwritable-output', { file: folder }, message, 'put the folder itself in its place');
  }
  return new SharedFile(label, deck);
}

/** Saves files, in their order, unless one has changed or another run is saving beside it. */
export function saveAll(contents: readonly (readonly [SharedFile, Uint8Array | string])[]): void {
  const outputs: Output[] = [];
  try {
    const claimed = new Map<string, Output>();
    for (const [file, content] of contents) {
      const { host } = file.deck;
      const output = host.output(dirname(file.real));
      outputs.push(output);
      output.write(basename(file.real), content);
      claimed.set(host.files.status(output.folder)?.identity ?? output.folder, output);
    }
    for (const output of claimed.values()) {
      const rival = output.claim();
      const hint = 'run this again; if no other run is at work, delete this folder';
      if (rival)
        throw new ChangedMeanwhile(
          'changed-meanwhile',
          { file: join(output.folder, rival) },
          'another run is saving here',
          hint,
        );
    }
    for (const [file] of contents) file.refuseIfChanged();
    for (const output of outputs) output.commit();
  } finally {
    for (const output of outputs.reverse()) output.discard();
  }
}

const MOST_TRIES = 12;
const PAUSE_MS = 20;

/** Runs `work`, which reads, changes and saves, again whenever someone else saved first, so that both changes are kept. */
export async function untilSaved<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ChangedMeanwhile) || tries === MOST_TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, Math.random() * PAUSE_MS * tries));
    }
  }
}
