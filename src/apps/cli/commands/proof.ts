import type { ProduceOptions } from '../../../engine/commands/shared/produce.ts';
import type { CommandSpec } from '../command.ts';

export const proofCommand: CommandSpec<ProduceOptions> = {
  usage: 'proof [deck]',
  summary: 'write a PDF for reading with a pen: a summary, then each card beside its data',
  options: [
    'out',
    'lang',
    'paper',
    'players',
    'only',
    'component',
    'where',
    'sort',
    'since',
    'editorial',
    'strict',
    'json',
  ],
  examples: ['proof --lang de', 'proof --only plague,famine', 'proof --since v1.0', 'proof'],
  async run(options, terminal, host) {
    const { proof } = await import('../../../engine/commands/proof.ts');
    return terminal.produced(await proof(host, options), options.json);
  },
};
