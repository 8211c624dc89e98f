import type { StatusOptions } from '../../../engine/commands/status.ts';
import type { CommandSpec } from '../command.ts';
import { tabulate } from '../terminal.ts';

const HEADINGS = ['language', 'translated', 'stale', 'missing', 'overflowing', 'errors', 'smallest type'];

export const statusCommand: CommandSpec<StatusOptions> = {
  usage: 'status [deck]',
  summary: 'show how far each language has come',
  options: ['lang', 'component', 'json'],
  examples: ['status --json', 'status'],
  async run(options, terminal, host) {
    const { status } = await import('../../../engine/commands/status.ts');
    const { ok, diagnostics, languages } = await status(host, options);
    terminal.problems({ diagnostics });
    if (options.json) terminal.json({ languages });
    else if (languages.length > 0) {
      const rows = languages.map(({ language, translated, stale, missing, overflowing, errors, smallestType }) => {
        const smallest = smallestType === null ? '' : `${smallestType} pt`;
        return [language, translated, stale, missing, overflowing, errors, smallest];
      });
      terminal.out(tabulate([HEADINGS, ...rows]));
    }
    return ok;
  },
};
