import { plainDiagnostic } from '../../core/problems.ts';
import { counted } from '../../core/suggest.ts';
import type { BuildOptions, BuiltFile } from '../../pipeline/build.ts';
import type { CommandSpec } from '../command.ts';
import { printDiagnostics, tally } from '../diagnostics.ts';
import { withProgress } from '../progress.ts';
import { printJson, tabulate } from '../terminal.ts';

function contents({ pages, cards, sheets, note }: BuiltFile): string {
  const length = pages === undefined ? '' : counted(pages, 'page');
  if (cards === undefined) return length;
  return `${counted(cards, 'card')} on ${counted(sheets ?? 0, 'sheet')}, ${length}${note ? `; ${note}` : ''}`;
}

export const buildCommand: CommandSpec<BuildOptions> = {
  usage: 'build [deck]',
  summary: 'check the deck, then write its cards, charts and rulebook as PDFs',
  options: [
    'out',
    'lang',
    'paper',
    'backs',
    'backOffset',
    'margin',
    'bleed',
    'gap',
    'marks',
    'lowInk',
    'players',
    'only',
    'contactSheet',
    'booklet',
    'strict',
    'json',
    'root',
  ],
  examples: [
    'build',
    'build --paper letter --backs none',
    'build --bleed 3mm --marks crosses',
    'build --low-ink',
    'build --players 4',
    'build --lang all',
    'build my-cards.csv',
  ],
  async run(options, terminal) {
    const { build } = await import('../../pipeline/build.ts');
    const { ok, diagnostics, files } = await withProgress(terminal, (progress) => build({ ...options, progress }));
    if (options.json) printJson(terminal, { files, diagnostics: diagnostics.map(plainDiagnostic) });
    else {
      printDiagnostics(terminal, diagnostics);
      terminal.stdout.write(tabulate(files.map((file) => [file.path, contents(file)])));
      if (!ok)
        terminal.stderr.write(`Found ${tally(diagnostics)}.${files.length > 0 ? '' : ' Nothing was written.'}\n`);
    }
    return ok;
  },
};
