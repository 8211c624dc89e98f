import { plainDiagnostic } from '../../core/problems.ts';
import type { TranslateOptions } from '../../pipeline/translate.ts';
import type { CommandSpec } from '../command.ts';
import { printDiagnostics, tally } from '../diagnostics.ts';
import { printable, printJson } from '../terminal.ts';

const VERBS = { created: 'Created', updated: 'Updated', unchanged: 'No change to' };

export const translateCommand: CommandSpec<TranslateOptions> = {
  usage: 'translate <language> [deck]',
  summary: "create or update a language's file of strings, locales/LANGUAGE.po",
  options: ['json', 'root'],
  examples: ['translate de'],
  async run(options, terminal) {
    const { translate } = await import('../../pipeline/translate.ts');
    const { ok, diagnostics, catalogue } = await translate(options);
    if (options.json) {
      printJson(terminal, { catalogue, diagnostics: diagnostics.map(plainDiagnostic) });
      return ok;
    }
    printDiagnostics(terminal, diagnostics);
    if (!catalogue) terminal.stderr.write(`Found ${tally(diagnostics)}. Nothing was written.\n`);
    else {
      const { path, change, translated, stale, missing, obsolete } = catalogue;
      const counts = `${translated} translated, ${stale} stale, ${missing} missing${obsolete > 0 ? `, ${obsolete} obsolete` : ''}`;
      terminal.stdout.write(`${VERBS[change]} ${printable(path)}: ${counts}.\n`);
    }
    return ok;
  },
};
