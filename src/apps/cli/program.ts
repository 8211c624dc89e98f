import { Command, CommanderError } from 'commander';
import { withForwardPaths } from '../../engine/base/files.ts';
import { errorMessage } from '../../engine/base/messages.ts';
import { UsageError } from '../../engine/base/problems.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { version } from '../../hosts/node/packages.ts';
import { type CommandSpec, OPTIONS } from './command.ts';
import { acceptWordsCommand } from './commands/accept-words.ts';
import { approveCommand } from './commands/approve.ts';
import { buildCommand } from './commands/build.ts';
import { calibrateCommand } from './commands/calibrate.ts';
import { checkCommand } from './commands/check.ts';
import { diffCommand } from './commands/diff.ts';
import { exportCommand } from './commands/export.ts';
import { initCommand } from './commands/init.ts';
import { listCommand } from './commands/list.ts';
import { previewCommand } from './commands/preview.ts';
import { proofCommand } from './commands/proof.ts';
import { statusCommand } from './commands/status.ts';
import { studioCommand } from './commands/studio.ts';
import { translateCommand } from './commands/translate.ts';
import { printable, type Streams, Terminal } from './terminal.ts';

export const COMMANDS: readonly CommandSpec[] = [
  studioCommand,
  initCommand,
  buildCommand,
  checkCommand,
  previewCommand,
  exportCommand,
  calibrateCommand,
  listCommand,
  translateCommand,
  statusCommand,
  acceptWordsCommand,
  proofCommand,
  diffCommand,
  approveCommand,
];

const STATUS = { done: 0, failed: 1, wrongUsage: 2 };

const SPACES_HINT = `hint: put double quotes around a path or a value that has spaces, as in --where "type == 'event'"\n`;

const DECK_HELP = `
A deck is a YAML, JSON, CSV, TSV, XLSX or ODS file, or a folder with a cards.yaml. The default is the current folder.`;

const examplesHelp = (examples: readonly string[], takesDeck = true) =>
  `${takesDeck ? `${DECK_HELP}\n` : ''}\nExamples:\n${examples.map((each) => `  scrollwork ${each}`).join('\n')}`;

/** Runs a command line, and returns its exit status. */
export async function run(args: readonly string[], streams: Streams, host = nodeHost): Promise<number> {
  const terminal = new Terminal(streams);
  let ok = true;
  const program = new Command('scrollwork')
    .description('A compiler for printed card games.')
    .version(version())
    .exitOverride()
    .showHelpAfterError('hint: add --help to see how it is used')
    .configureOutput({
      writeOut: (text) => terminal.out(text),
      writeErr: (text) => terminal.err(text),
      outputError: (text, write) => write(text.includes('too many arguments') ? text + SPACES_HINT : text),
    })
    .addHelpText('after', examplesHelp(COMMANDS.flatMap(({ examples }) => examples.slice(-1))));
  for (const spec of COMMANDS) {
    const takesDeck = spec.usage.includes('[deck]');
    const command = program
      .command(spec.usage)
      .description(spec.summary)
      .addHelpText('after', examplesHelp(spec.examples, takesDeck));
    const deckOptions = takesDeck ? (['root', 'sheet', 'encoding'] as const) : [];
    for (const name of [...spec.options, ...deckOptions]) command.addOption(OPTIONS[name]);
    command.action(async (...values) => {
      const named = Object.fromEntries(command.registeredArguments.map((each, index) => [each.name(), values[index]]));
      const options = Object.assign(command.opts(), named, { progress: terminal.trackProgress(), typed: args });
      ok = await spec.run(withForwardPaths(options) as never, terminal, host);
    });
  }
  try {
    await program.parseAsync(args, { from: 'user' });
    return ok ? STATUS.done : STATUS.failed;
  } catch (error) {
    return reportFailure(error, terminal, streams);
  }
}

function reportFailure(error: unknown, terminal: Terminal, { env }: Streams): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? STATUS.done : STATUS.wrongUsage;
  if (error instanceof UsageError) {
    terminal.err(`error: ${printable(error.message)}\n   hint: ${printable(error.hint)}\n`);
    if (env.npm_lifecycle_event === 'start')
      terminal.err('   hint: put -- before any flags, as in: npm start -- --paper letter\n');
    return STATUS.wrongUsage;
  }
  const detail = env.SCROLLWORK_DEBUG && error instanceof Error ? error.stack : printable(errorMessage(error));
  terminal.err(
    `internal error: ${detail}\n   hint: this is a fault in Scrollwork; please report it, with SCROLLWORK_DEBUG=1 set\n`,
  );
  return STATUS.failed;
}
