import type { Host } from '../../engine/base/host.ts';
import type { OPTIONS } from './options.ts';
import type { Terminal } from './terminal.ts';

/** A command as `--help` shows it. What it needs is imported only when it runs. */
export interface CommandSpec<Options = never> {
  /** Its name and arguments, as in `build [deck]`. */
  readonly usage: string;
  readonly summary: string;
  readonly options: readonly (keyof typeof OPTIONS)[];
  readonly examples: readonly string[];
  /** Its arguments arrive among the options, under their names. Gives whether all went well. */
  run(options: Options & { readonly json?: boolean }, terminal: Terminal, host: Host): Promise<boolean>;
}
