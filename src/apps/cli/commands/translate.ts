import { counted, tally } from '../../../engine/base/messages.ts';
import type { TranslateOptions } from '../../../engine/commands/translate.ts';
import type { CommandSpec } from '../command.ts';
import { printable, printDiagnostics, printJson, printNotes, problemsJson } from '../terminal.ts';

const VERBS = { created: 'Created', updated: 'Updated', unchanged: 'No change to' };

export const translateCommand: CommandSpec<TranslateOptions> = {
  usage: 'translate <language> [deck]',
  summary: "create or update a language's file of strings, locales/LANGUAGE.po",
  options: ['exportStrings', 'importStrings', 'json', 'root'],
  examples: ['translate de --export de.xlsx', 'translate de --import de.xlsx', 'translate de'],
  async run(options, terminal, host) {
    const { translate } = await import('../../../engine/commands/translate.ts');
    const { ok, diagnostics, notes, catalogue, imported, exported } = await translate(host, options);
    if (options.json) {
      printJson(terminal, { catalogue, imported, exported, ...problemsJson({ diagnostics, notes }) });
      return ok;
    }
    printDiagnostics(terminal, diagnostics);
    printNotes(terminal, notes);
    if (!catalogue) terminal.stderr.write(`Found ${tally(diagnostics)}. Nothing was written.\n`);
    else {
      const { path, change, translated, stale, missing, obsolete } = catalogue;
      const counts = `${translated} translated, ${stale} stale, ${missing} missing${obsolete > 0 ? `, ${obsolete} obsolete` : ''}`;
      if (imported)
        terminal.stdout.write(
          `Imported ${printable(imported.path)}: ${counted(imported.changed, 'string')} changed.\n`,
        );
      for (const { key, before, after } of imported?.replaced ?? [])
        terminal.stdout.write(`  ${printable(`${key}: "${before}" is now "${after}"`)}\n`);
      terminal.stdout.write(`${VERBS[change]} ${printable(path)}: ${counts}.\n`);
      if (exported) terminal.stdout.write(`Wrote ${printable(exported)}.\n`);
    }
    return ok;
  },
};
