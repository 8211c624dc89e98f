import type { PreviewOptions } from '../../preview/server.ts';
import type { CommandSpec } from '../command.ts';
import { interrupted } from './preview.ts';

export const studioCommand: CommandSpec<PreviewOptions & { readonly open: boolean }> = {
  usage: 'studio [deck]',
  summary: 'make, lay out, translate and print a game in a browser',
  options: ['port', 'noOpen'],
  examples: ['studio my-cards.csv --port 8080', 'studio my-game'],
  async run(options, terminal) {
    const { startStudio } = await import('../../studio/server/serve.ts');
    const studio = await startStudio(options);
    const stopped = interrupted();
    terminal.out(`${studio.url}\n`);
    terminal.err('The studio is at that address. It saves each change to your files at once. Ctrl-C stops it.\n');
    // If there is no browser to open, the address is there to be copied.
    if (options.open && terminal.isLive) (await import('open')).default(studio.url).catch(() => undefined);
    await stopped;
    await studio.close();
    return true;
  },
};
