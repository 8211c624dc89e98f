import type { ProofOptions } from '../../../engine/commands/proof.ts';
import type { CommandSpec } from '../command.ts';
import { printProduced, withProgress } from '../terminal.ts';

export const proofCommand: CommandSpec<ProofOptions> = {
  usage: 'proof [deck]',
  summary: 'write a PDF for reading with a pen: a summary, then each card beside its data',
  options: ['out', 'lang', 'paper', 'players', 'only', 'since', 'strict', 'json', 'root'],
  examples: ['proof --lang de', 'proof --only plague,famine', 'proof --since v1.0', 'proof'],
  async run(options, terminal, host) {
    const { proof } = await import('../../../engine/commands/proof.ts');
    const written = await withProgress(terminal, (progress) => proof(host, { ...options, progress }));
    return printProduced(terminal, written, options.json);
  },
};
