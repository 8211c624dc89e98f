import type { DiffOptions } from '../../../engine/commands/diff.ts';
import type { CommandSpec } from '../command.ts';
import { noteLanguagesLeftOut, printDiagnostics, printJson, withProgress } from '../terminal.ts';

export const diffCommand: CommandSpec<DiffOptions> = {
  usage: 'diff <old> [deck]',
  summary: 'say what changed since a git revision or another deck',
  options: ['lang', 'json', 'root'],
  examples: ['diff v1.0 --lang all --json', 'diff old-cards.csv my-cards.csv', 'diff HEAD'],
  async run(options, terminal, host) {
    const [{ diff }, { diffJson, diffText }] = await Promise.all([
      import('../../../engine/commands/diff.ts'),
      import('./diff-report.ts'),
    ]);
    const result = await withProgress(terminal, (progress) => diff(host, { ...options, progress }));
    // With nothing compared, empty lists would say that nothing changed.
    const isCompared = result.languages.length > 0;
    if (isCompared && options.json) printJson(terminal, diffJson(result));
    else if (isCompared) terminal.stdout.write(diffText(result));
    printDiagnostics(terminal, result.diagnostics);
    noteLanguagesLeftOut(terminal, result.leftOut);
    return isCompared && result.ok;
  },
};
