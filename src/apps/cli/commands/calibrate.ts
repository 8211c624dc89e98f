import { listed } from '../../../engine/base/messages.ts';
import type { CalibrateOptions } from '../../../engine/commands/calibrate.ts';
import type { CommandSpec } from '../command.ts';
import { tabulate } from '../terminal.ts';

export const calibrateCommand: CommandSpec<CalibrateOptions> = {
  usage: 'calibrate [deck]',
  summary: "write a sheet that measures a printer's duplex drift and scale; it needs no deck",
  options: ['out', 'paper', 'backs', 'backOffset', 'component'],
  examples: ['calibrate --paper letter --backs duplex-short', 'calibrate --back-offset 0.5,-1', 'calibrate'],
  async run(options, terminal, host) {
    const { calibrate } = await import('../../../engine/commands/calibrate.ts');
    const result = await calibrate(host, options);
    terminal.problems(result);
    const rows = result.files.map(({ path, orientation, suitsDeck, components }) => [
      path,
      components
        ? `for ${orientation} sheets${suitsDeck ? `, as those of ${listed([...components], 'and')} are` : ''}`
        : `for ${orientation} card sheets${suitsDeck ? ', which this deck has' : ''}`,
    ]);
    terminal.out(tabulate(rows));
    if (result.ok) terminal.err('Print the one that lies like your card sheets, and follow the steps on it.\n');
    else terminal.tally(result);
    return result.ok;
  },
};
