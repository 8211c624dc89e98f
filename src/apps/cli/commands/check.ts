import { counted, tally } from '../../../engine/base/messages.ts';
import type { CheckOptions } from '../../../engine/commands/check.ts';
import { copiesOf } from '../../../engine/model/game.ts';
import type { CommandSpec } from '../command.ts';
import {
  noteLanguagesLeftOut,
  printDiagnostics,
  printJson,
  printNotes,
  problemsJson,
  withProgress,
} from '../terminal.ts';

export const checkCommand: CommandSpec<CheckOptions> = {
  usage: 'check [deck]',
  summary: 'run every check, text fit included, and write nothing',
  options: ['lang', 'paper', 'target', 'approved', 'strict', 'json', 'root'],
  examples: ['check', 'check --target drivethru', 'check --strict --json'],
  async run(options, terminal, host) {
    const { check } = await import('../../../engine/commands/check.ts');
    const { ok, diagnostics, notes, cards, leftOut } = await withProgress(terminal, (progress) =>
      check(host, { ...options, progress }),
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
