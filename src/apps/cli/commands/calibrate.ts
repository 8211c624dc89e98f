import type { CalibrateOptions } from '../../../engine/commands/calibrate.ts';
import type { CommandSpec } from '../command.ts';
import { tabulate } from '../terminal.ts';

export const calibrateCommand: CommandSpec<CalibrateOptions> = {
  usage: 'calibrate [deck]',
  summary: "write a sheet that measures a printer's duplex drift and scale; it needs no deck",
  options: ['out', 'paper', 'backs', 'backOffset'],
  examples: ['calibrate --paper letter --backs duplex-short', 'calibrate --back-offset 0.5,-1', 'calibrate'],
  async run(options, terminal, host) {
    const { calibrate } = await import('../../../engine/commands/calibrate.ts');
    const result = await calibrate(host, options);
    terminal.problems(result);
    const rows = result.files.map(({ path, orientation, suitsDeck }) => [
      path,
      `for ${orientation} card sheets${suitsDeck ? ', which this deck has' : ''}`,
    ]);
    terminal.out(tabulate(rows));
    if (result.ok) terminal.err('Print the one that lies like your card sheets, and follow the steps on it.\n');
    else terminal.tally(result);
    return result.ok;
  },
};
