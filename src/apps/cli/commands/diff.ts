import type { DiffOptions } from '../../../engine/commands/diff.ts';
import type { CommandSpec } from '../command.ts';

export const diffCommand: CommandSpec<DiffOptions> = {
  usage: 'diff <old> [deck]',
  summary: 'say what changed since a git revision or another deck',
  options: ['lang', 'component', 'json'],
  examples: ['diff v1.0 --lang all --json', 'diff old-cards.csv my-cards.csv', 'diff HEAD'],
  async run(options, terminal, host) {
    const { diff } = await import('../../../engine/commands/diff.ts');
    const { diffJson, diffText } = await import('./diff-report.ts');
    const result = await diff(host, options);
    // With nothing compared, empty lists would say that nothing changed.
    const isCompared = result.languages.length > 0;
    if (isCompared && options.json) terminal.json(diffJson(result));
    else if (isCompared) terminal.out(diffText(result));
    terminal.problems(result);
    terminal.languagesLeftOut(result.leftOut);
    return isCompared && result.ok;
  },
};
