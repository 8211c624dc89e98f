import type { PreviewOptions } from '../../preview/server.ts';
import type { CommandSpec } from '../command.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A second Ctrl-C is not caught, so it ends the process whatever that is doing. */
export const interrupted = () =>
  new Promise<void>((resolve) => {
    const stop = () => {
      for (const signal of SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });

export const previewCommand: CommandSpec<PreviewOptions> = {
  usage: 'preview [deck]',
  summary: 'show the deck in a browser, and follow its files as they are saved',
  options: ['port', 'lang', 'paper', 'component'],
  examples: ['preview --lang de --port 8080', 'preview my-cards.csv', 'preview'],
  async run(options, terminal) {
    const { startPreview } = await import('../../preview/server.ts');
    const preview = await startPreview(options);
    const stopped = interrupted();
    terminal.out(`${preview.url}\n`);
    terminal.err('Open that address in a browser. The page follows your files as you save them. Ctrl-C stops it.\n');
    await stopped;
    await preview.close();
    return true;
  },
};
