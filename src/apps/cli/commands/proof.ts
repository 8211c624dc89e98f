import type { ProofOptions } from '../../../engine/commands/proof.ts';
import type { CommandSpec } from '../command.ts';

export const proofCommand: CommandSpec<ProofOptions> = {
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
    'compact',
    'editorial',
    'strict',
    'json',
  ],
  examples: ['proof --lang de', 'proof --only plague,famine', 'proof --since v1.0', 'proof --compact', 'proof'],
  async run(options, terminal, host) {
    const { proof } = await import('../../../engine/commands/proof.ts');
    return terminal.produced(await proof(host, options), options.json);
  },
};
