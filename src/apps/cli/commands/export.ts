import { listed } from '../../../engine/base/messages.ts';
import type { ExportOptions } from '../../../engine/commands/export.ts';
import { TARGETS } from '../../../engine/output/targets/index.ts';
import type { CommandSpec } from '../command.ts';
import { printable } from '../terminal.ts';

export const exportCommand: CommandSpec<ExportOptions> = {
  usage: 'export <target> [deck]',
  summary: `preflight the deck, then write files for ${listed(Object.keys(TARGETS))}`,
  options: [
    'out',
    'lang',
    'players',
    'only',
    'component',
    'where',
    'sort',
    'since',
    'dpi',
    'bleed',
    'icc',
    'punchboard',
    'spec',
    'checksums',
    'die',
    'textPlate',
    'blackText',
    'baseUrl',
    'thickness',
    'paper',
    'orientation',
    'margin',
    'gap',
    'marks',
    'markInset',
    'backs',
    'backOffset',
    'lowInk',
    'noLowInk',
    'strict',
    'json',
  ],
  examples: [
    'export png --dpi 600 --bleed 3mm',
    'export press --icc printer.icc',
    'export press --spec --checksums --punchboard 280x280mm',
    'export box --thickness 0.6mm',
    'export mpc',
    'export cutter --marks silhouette',
  ],
  async run(options, terminal, host) {
    const { exportDeck } = await import('../../../engine/commands/export.ts');
    const { kept, ...produced } = await exportDeck(host, options);
    terminal.produced(produced, options.json);
    const line = `Kept, but not part of this export: ${printable(listed(kept, 'and'))}\n`;
    if (kept.length > 0) terminal.out(line, options.json ? 'stderr' : 'stdout');
    return produced.ok;
  },
};
