import { dirname, extname } from 'node:path';
import { remember, tally } from '../../engine/base/collections.ts';
import { counted } from '../../engine/base/messages.ts';
import type { BuiltFile, Produced } from '../../engine/commands/shared/produce.ts';
import { printDiagnostics, printNotes, problemsJson } from './diagnostics.ts';
import { printJson, type Terminal, tabulate } from './terminal.ts';

const MOST_PICTURES_LISTED = 3;

function contents({ pages, cards, sheets, note }: BuiltFile): string {
  const length = pages === undefined ? '' : counted(pages, 'page');
  const copies = cards === undefined ? '' : `${counted(cards, 'card')} on ${counted(sheets ?? 0, 'sheet')}, `;
  return `${copies}${length}${note ? `; ${note}` : ''}`;
}

/** A folder of pictures takes one line. */
function rowsOf(files: readonly BuiltFile[]): string[][] {
  const alike = new Map<string, BuiltFile[]>();
  for (const file of files)
    remember(alike, extname(file.path) === '.png' ? dirname(file.path) : file.path, () => []).push(file);
  return [...alike].flatMap(([folder, some]) =>
    some.length > MOST_PICTURES_LISTED
      ? [[folder, counted(some.length, 'picture')]]
      : some.map((file) => [file.path, contents(file)]),
  );
}

/** Says what a command found and wrote, and gives whether all went well. */
export function printProduced(terminal: Terminal, produced: Produced, json?: boolean): boolean {
  const { ok, diagnostics, notes, files } = produced;
  if (json) printJson(terminal, { files, ...problemsJson(produced) });
  else {
    printDiagnostics(terminal, diagnostics);
    printNotes(terminal, notes);
    terminal.stdout.write(tabulate(rowsOf(files)));
    if (!ok) terminal.stderr.write(`Found ${tally(diagnostics)}.${files.length > 0 ? '' : ' Nothing was written.'}\n`);
  }
  return ok;
}
