import { asTyped, counted } from '../../../engine/base/messages.ts';
import type { InitOptions } from '../../../engine/commands/init.ts';
import type { CommandSpec } from '../command.ts';
import { printable, problemsJson } from '../terminal.ts';

export const initCommand: CommandSpec<InitOptions> = {
  usage: 'init [folder]',
  summary: 'start a new deck from a small, complete game',
  options: ['example', 'json'],
  examples: ['init isles --example board-game', 'init expansion --example mercenaries', 'init my-game'],
  async run(options, terminal, host) {
    const { init } = await import('../../../engine/commands/init.ts');
    const { ok, diagnostics, files } = init(host, options);
    if (options.json) terminal.json({ files, ...problemsJson({ diagnostics }) });
    else if (ok) {
      const typed = asTyped(printable(options.folder));
      const [place, deck] = /^\.\/?$/.test(typed) ? ['this folder', ''] : [typed, ` ${typed}`];
      terminal.out(
        `Wrote ${counted(files.length, 'file')} in ${place}. Start with cards.yaml.\n` +
          `To edit the game in your browser, run: npx scrollwork studio${deck}\n` +
          `To make the PDFs, run: npx scrollwork build${deck}\n`,
      );
    } else terminal.problems({ diagnostics });
    return ok;
  },
};
