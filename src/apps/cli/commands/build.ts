import type { BuildOptions } from '../../../engine/commands/build.ts';
import type { CommandSpec } from '../command.ts';

export const buildCommand: CommandSpec<BuildOptions> = {
  usage: 'build [deck]',
  summary: 'check the deck, then write its cards, charts and rulebook as PDFs',
  options: [
    'out',
    'lang',
    'paper',
    'orientation',
    'backs',
    'backOffset',
    'margin',
    'bleed',
    'gap',
    'marks',
    'markInset',
    'lowInk',
    'noLowInk',
    'players',
    'only',
    'component',
    'where',
    'sort',
    'since',
    'contactSheet',
    'booklet',
    'bundle',
    'draft',
    'strict',
    'json',
  ],
  examples: [
    'build',
    'build --paper letter --backs none',
    'build --bleed 3mm --marks crosses',
    'build --low-ink',
    'build --players 4',
    `build --where "type == 'event'" --sort name`,
    'build --since v1.0',
    'build --lang all',
    'build --bundle',
    'build my-cards.csv',
  ],
  async run(options, terminal, host) {
    const { build } = await import('../../../engine/commands/build.ts');
    const built = await build(host, options);
    const ok = terminal.produced(built, options.json);
    if (options.json) return ok;
    if (!ok && built.isPartlySound && built.files.length === 0 && !options.draft)
      terminal.err('To print all the same, with the faulty cards marked, add --draft.\n');
    if (ok && options.draft && built.diagnostics.some(({ severity }) => severity === 'error'))
      terminal.tally(built, ' The cards with errors are marked DRAFT.');
    return ok;
  },
};
