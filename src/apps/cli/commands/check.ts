import { counted, tally } from '../../../engine/base/messages.ts';
import type { CheckOptions } from '../../../engine/commands/check.ts';
import { copiesOf } from '../../../engine/model/game.ts';
import { nounFor } from '../../../engine/model/piece-kind.ts';
import type { CommandSpec } from '../command.ts';
import { problemsJson } from '../terminal.ts';

export const checkCommand: CommandSpec<CheckOptions> = {
  usage: 'check [deck]',
  summary: 'run every check, text fit included, and write nothing',
  options: ['lang', 'paper', 'component', 'target', 'approved', 'editorial', 'strict', 'json'],
  examples: ['check', 'check --editorial', 'check --target drivethru', 'check --strict --json'],
  async run(options, terminal, host) {
    const { check } = await import('../../../engine/commands/check.ts');
    const { ok, cards, leftOut, ...found } = await check(host, options);
    if (options.json) terminal.json(problemsJson(found));
    else {
      terminal.problems(found);
      const scope =
        cards.length > 0
          ? ` in ${counted(cards.length, nounFor(cards))} (${counted(copiesOf(cards), 'copy', 'copies')})`
          : '';
      terminal.out(`Found ${tally(found.diagnostics)}${scope}.\n`);
      if (options.approved) terminal.languagesLeftOut(leftOut);
    }
    return ok;
  },
};
