import { counted, listed } from '../../../engine/base/messages.ts';
import type { Approved, ApproveOptions } from '../../../engine/commands/approve.ts';
import type { CommandSpec } from '../command.ts';
import { problemsJson } from '../terminal.ts';

function summary({ language, cards, books, dropped, stale = 0, missing = 0 }: Approved, noun = 'card'): string {
  const signed = [
    ...(cards.length > 0 ? [counted(cards.length, noun)] : []),
    ...books.map((name) => `the ${name}`),
    ...(dropped.length > 0 ? [`the removal of ${counted(dropped.length, noun)}`] : []),
  ];
  const gaps = Object.entries({ stale, missing }).flatMap(([state, count]) =>
    count > 0 ? counted(count, `${state} translation`) : [],
  );
  const caveat = gaps.length > 0 ? `, with the source text in place of ${listed(gaps, 'and')}` : '';
  return `${language}: ${signed.length > 0 ? `signed off ${listed(signed, 'and')}` : 'nothing new to sign off'}${caveat}\n`;
}

export const approveCommand: CommandSpec<ApproveOptions> = {
  usage: 'approve [deck]',
  summary: 'sign off the cards, charts and rulebook as they now look, in approvals.yaml',
  options: ['lang', 'only', 'component', 'where', 'by', 'strict', 'json'],
  examples: ['approve --only plague,rulebook', 'approve --lang all', 'approve'],
  async run(options, terminal, host) {
    const { approve } = await import('../../../engine/commands/approve.ts');
    const result = await approve(host, options);
    const { ok, diagnostics, file = null, languages } = result;
    if (options.json) terminal.json({ file, languages, ...problemsJson({ diagnostics }) });
    else {
      terminal.problems({ diagnostics });
      terminal.out(languages.map((each) => summary(each, result.noun)).join(''));
      if (!ok) terminal.tally(result, ' Nothing was signed off.');
    }
    return ok;
  },
};
