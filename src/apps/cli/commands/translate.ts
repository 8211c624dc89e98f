import { counted, listed } from '../../../engine/base/messages.ts';
import type { TranslateOptions } from '../../../engine/commands/translate.ts';
import type { CommandSpec } from '../command.ts';
import { printable, problemsJson } from '../terminal.ts';

const VERBS = { created: 'Created', updated: 'Updated', unchanged: 'No change to' };

export const translateCommand: CommandSpec<TranslateOptions> = {
  usage: 'translate <language> [deck]',
  summary: "create or update a language's file of strings, locales/LANGUAGE.po",
  options: ['exportStrings', 'importStrings', 'component', 'json'],
  examples: ['translate de --export de.xlsx', 'translate de --import de.xlsx', 'translate de'],
  async run(options, terminal, host) {
    const { translate } = await import('../../../engine/commands/translate.ts');
    const { ok, catalogue, imported, exported, chosen, ...found } = await translate(host, {
      ...options,
      progress: terminal.trackProgress(),
    });
    if (options.json) {
      terminal.json({ catalogue, imported, exported, chosen, ...problemsJson(found) });
      return ok;
    }
    terminal.problems(found);
    if (!catalogue) terminal.tally(found);
    else {
      const { path, change, translated, stale, missing, obsolete } = catalogue;
      const counts = `${translated} translated, ${stale} stale, ${missing} missing${obsolete > 0 ? `, ${obsolete} obsolete` : ''}`;
      if (imported)
        terminal.out(`Imported ${printable(imported.path)}: ${counted(imported.changed, 'string')} changed.\n`);
      for (const { key, before, after } of imported?.replaced ?? [])
        terminal.out(`  ${printable(`${key}: "${before}" is now "${after}"`)}\n`);
      terminal.out(`${VERBS[change]} ${printable(path)}: ${counts}.\n`);
      if (chosen)
        terminal.out(
          `Of those, in ${printable(listed([...(options.component ?? [])], 'and'))}: ${chosen.translated} translated, ${chosen.stale} stale, ${chosen.missing} missing.\n`,
        );
      if (exported) terminal.out(`Wrote ${printable(exported)}.\n`);
    }
    return ok;
  },
};
