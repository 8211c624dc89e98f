import { listed } from '../../../engine/base/messages.ts';
import type { ExportOptions } from '../../../engine/commands/export.ts';
import { TARGETS } from '../../../engine/output/targets/index.ts';
import type { CommandSpec } from '../command.ts';
import { printable, printProduced, withProgress } from '../terminal.ts';

export const exportCommand: CommandSpec<ExportOptions> = {
  usage: 'export <target> [deck]',
  summary: `preflight the deck, then write files for ${listed(Object.keys(TARGETS))}`,
  options: [
    'out',
    'lang',
    'players',
    'only',
    'dpi',
    'bleed',
    'icc',
    'baseUrl',
    'thickness',
    'paper',
    'margin',
    'strict',
    'json',
    'root',
  ],
  examples: [
    'export png --dpi 600 --bleed 3mm',
    'export press --icc printer.icc',
    'export box --thickness 0.6mm',
    'export mpc',
  ],
  async run(options, terminal, host) {
    const { exportDeck } = await import('../../../engine/commands/export.ts');
    const { kept, ...produced } = await withProgress(terminal, (progress) =>
      exportDeck(host, { ...options, progress }),
    );
    const ok = printProduced(terminal, produced, options.json);
    if (kept.length > 0) {
      const line = `Kept, but not part of this export: ${listed(kept, 'and')}`;
      terminal[options.json ? 'stderr' : 'stdout'].write(`${printable(line)}\n`);
    }
    return ok;
  },
};
