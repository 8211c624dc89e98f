import type { BuildOptions } from '../../pipeline/build.ts';
import type { CommandSpec } from '../command.ts';
import { printProduced } from '../produced.ts';
import { withProgress } from '../progress.ts';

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
  async run(options, terminal) {
    const { build } = await import('../../pipeline/build.ts');
    const built = await withProgress(terminal, (progress) => build({ ...options, progress }));
    return printProduced(terminal, built, options.json);
  },
};
