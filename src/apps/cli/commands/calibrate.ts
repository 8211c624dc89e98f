import { tally } from '../../../engine/base/messages.ts';
import type { CalibrateOptions } from '../../../engine/commands/calibrate.ts';
import type { CommandSpec } from '../command.ts';
import { printDiagnostics, tabulate } from '../terminal.ts';

export const calibrateCommand: CommandSpec<CalibrateOptions> = {
  usage: 'calibrate [deck]',
  summary: "write a sheet that measures a printer's duplex drift and scale; it needs no deck",
  options: ['out', 'paper', 'backs', 'backOffset', 'root'],
  examples: ['calibrate --paper letter --backs duplex-short', 'calibrate --back-offset 0.5,-1', 'calibrate'],
  async run(options, terminal, host) {
    const { calibrate } = await import('../../../engine/commands/calibrate.ts');
    const { ok, diagnostics, files } = await calibrate(host, options);
    printDiagnostics(terminal, diagnostics);
    const rows = files.map(({ path, orientation, suitsDeck }) => [
      path,
      `for ${orientation} card sheets${suitsDeck ? ', which this deck has' : ''}`,
    ]);
    terminal.stdout.write(tabulate(rows));
    if (ok) terminal.stderr.write('Print the one that lies like your card sheets, and follow the steps on it.\n');
    else terminal.stderr.write(`Found ${tally(diagnostics)}. Nothing was written.\n`);
    return ok;
  },
};
