import { tally } from '../../../engine/base/messages.ts';
import type { BuildOptions } from '../../../engine/commands/build.ts';
import type { CommandSpec } from '../command.ts';
import { printProduced, withProgress } from '../terminal.ts';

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
    'noLowInk',
    'players',
    'only',
    'since',
    'contactSheet',
    'booklet',
    'draft',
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
    'build --since v1.0',
    'build --lang all',
    'build my-cards.csv',
  ],
  async run(options, terminal, host) {
    const { build } = await import('../../../engine/commands/build.ts');
    const built = await withProgress(terminal, (progress) => build(host, { ...options, progress }));
    const ok = printProduced(terminal, built, options.json);
    if (options.json) return ok;
    if (!ok && built.isPartlySound && built.files.length === 0 && !options.draft)
      terminal.stderr.write('To print all the same, with the faulty cards marked, add --draft.\n');
    if (ok && options.draft && built.diagnostics.some(({ severity }) => severity === 'error'))
      terminal.stderr.write(`Found ${tally(built.diagnostics)}. The cards with errors are marked DRAFT.\n`);
    return ok;
  },
};
