import { counted } from '../../core/english.ts';
import { tally } from '../../core/tally.ts';
import { copiesOf } from '../../deck/deck.ts';
import type { CheckOptions } from '../../pipeline/check.ts';
import type { CommandSpec } from '../command.ts';
import { noteLanguagesLeftOut, printDiagnostics, printNotes, problemsJson } from '../diagnostics.ts';
import { withProgress } from '../progress.ts';
import { printJson } from '../terminal.ts';

export const checkCommand: CommandSpec<CheckOptions> = {
  usage: 'check [deck]',
  summary: 'run every check, text fit included, and write nothing',
  options: ['lang', 'paper', 'target', 'approved', 'strict', 'json', 'root'],
  examples: ['check', 'check --target drivethru', 'check --strict --json'],
  async run(options, terminal) {
    const { check } = await import('../../pipeline/check.ts');
    const { ok, diagnostics, notes, cards, leftOut } = await withProgress(terminal, (progress) =>
      check({ ...options, progress }),
    );
    if (options.json) printJson(terminal, problemsJson({ diagnostics, notes }));
    else {
      printDiagnostics(terminal, diagnostics);
      printNotes(terminal, notes);
      const scope =
        cards.length > 0 ? ` in ${counted(cards.length, 'card')} (${counted(copiesOf(cards), 'copy', 'copies')})` : '';
      terminal.stdout.write(`Found ${tally(diagnostics)}${scope}.\n`);
      if (options.approved) noteLanguagesLeftOut(terminal, leftOut);
    }
    return ok;
  },
};
