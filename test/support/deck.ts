import { mkdtempSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject } from 'vitest';
import { run } from '../../src/apps/cli/program.ts';
import { Problems } from '../../src/engine/base/problems.ts';
import { openProject } from '../../src/engine/commands/open/project.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { copy, MEMORY, makeFolder, readText, testHost, writeFile } from './host.ts';

/** The repository, which is also the expansion's deck. */
export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Node's flags for a script that imports from src/. */
export const WITH_TYPESCRIPT = ['--import', new URL('load-typescript.mjs', import.meta.url).href];

let decks = 0;

function fill(folder, files) {
  makeFolder(folder);
  for (const [path, content] of Object.entries(files)) writeFile(join(folder, path), content);
  return folder;
}

/** A folder in memory with these files, given by their paths. */
export const memoryDeck = (files = {}) => fill(`${MEMORY}/deck-${++decks}`, files);

/** The same on the disk, for a test of links or permissions, or of another process. */
export const makeDeck = (files = {}) => fill(mkdtempSync(join(inject('scratch'), 'deck-')), files);

/** Copies the expansion into a folder. The default is a new one on the disk. */
export function copyExpansion(folder = makeDeck()) {
  for (const name of ['cards.yaml', 'rules.yaml', 'rulebook.md', 'templates', 'locales'])
    copy(join(ROOT, name), join(folder, name));
  return folder;
}

/** Replaces the first `from` that comes after `after` in a file, and gives the line on which it starts. */
export function edit(folder, path, from, to, after = '') {
  const text = readText(join(folder, path));
  const anchor = text.indexOf(after);
  const at = anchor < 0 ? -1 : text.indexOf(from, anchor);
  if (at < 0) throw new Error(`${path} has no "${from}" after "${after}"`);
  writeFile(join(folder, path), text.slice(0, at) + to + text.slice(at + from.length));
  return text.slice(0, at).split('\n').length;
}

/** Runs a command line in this process. */
export async function scrollwork(...args) {
  const printed = { stdout: '', stderr: '' };
  const stream = (name) => ({
    write(text) {
      printed[name] += text;
    },
  });
  const status = await run(
    args,
    {
      stdout: stream('stdout'),
      stderr: stream('stderr'),
      env: { SCROLLWORK_DEBUG: '1' },
    },
    testHost,
  );
  if (printed.stderr.includes('internal error')) throw new Error(printed.stderr);
  return { status, ...printed };
}

/** What `check --json` says, with each file named from the deck's folder. */
export async function diagnosticsOf(folder, ...flags) {
  const { stdout } = await scrollwork('check', folder, '--json', ...flags);
  return JSON.parse(stdout).diagnostics.map((each) => ({ ...each, file: relative(folder, each.file) }));
}

/** A deck ready to be drawn. Its problems are in `edition.problems`. */
export async function openEdition(deck) {
  const problems = new Problems();
  const project = await openProject(testHost, { deck }, problems);
  if (!project) throw new Error(JSON.stringify(problems.list()));
  return new Edition(project, problems);
}
