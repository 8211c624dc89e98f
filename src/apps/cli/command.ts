// What a command declares, and the flags that it may take.

import { InvalidArgumentError, Option } from 'commander';
import type { Host } from '../../engine/base/host.ts';
import { BACK_MODES, MARK_STYLES, ORIENTATIONS } from '../../engine/model/print-settings.ts';
import type { Terminal } from './terminal.ts';

/** A command as `--help` shows it. What it needs is imported only when it runs. */
export interface CommandSpec<Options = never> {
  /** Its name and arguments, as in `build [deck]`. */
  readonly usage: string;
  readonly summary: string;
  /** A command that takes a deck also has `root`, `sheet` and `encoding`. */
  readonly options: readonly (keyof typeof OPTIONS)[];
  readonly examples: readonly string[];
  /** The options hold its arguments too, under their names, and `progress`. It returns whether all went well. */
  run(options: Options & { readonly json?: boolean }, terminal: Terminal, host: Host): Promise<boolean>;
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Number(text);
}

const idList = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text.split(',').flatMap((id) => id.trim() || []),
];

/** A flag means the same in every command that has it. */
export const OPTIONS = {
  out: new Option('--out <folder>', 'where files are written (default: output, beside the deck)'),
  root: new Option('--root <folder>', "let the deck read files anywhere in this folder (default: the deck's own)"),
  sheet: new Option('--sheet <name>', 'the sheet of a workbook that holds the cards, or all (default: the first)'),
  encoding: new Option('--encoding <name>', 'the encoding of a CSV file that is not in Unicode (default: a guess)'),
  exportCards: new Option('--export <file>', 'write the cards to an XLSX, CSV or TSV file'),
  exportStrings: new Option('--export <file>', 'also write a file for a translator: HTML, XLSX, CSV or XLIFF'),
  importStrings: new Option('--import <file>', 'take translations from a PO, XLSX, CSV or XLIFF file'),
  lang: new Option(
    '--lang <code>',
    "a language or a list of them, all, or pseudo (default: the deck's own; for status, all)",
  ),
  paper: new Option('--paper <size>', 'a3, a4, a5, letter, legal, tabloid or a size such as 200x280mm (default: a4)'),
  orientation: new Option('--orientation <way>', 'how the sheets lie (default: whichever way holds more)').choices(
    ORIENTATIONS,
  ),
  margin: new Option('--margin <length>', 'the edge of the paper that the printer cannot reach (default: 6.35mm)'),
  backs: new Option('--backs <mode>', 'how backs are printed (default: duplex-long if the deck has backs)').choices(
    BACK_MODES,
  ),
  bleed: new Option('--bleed <length>', "how far each card's art runs past its trim, such as 3mm"),
  gap: new Option('--gap <length>', 'blank paper between the cards (default: 0)'),
  marks: new Option('--marks <style>', 'the guides for cutting, or marks for a cutter (default: margin)').choices(
    MARK_STYLES,
  ),
  markInset: new Option('--mark-inset <length>', "from the paper's edge to a Silhouette's marks (default: 10mm)"),
  backOffset: new Option(
    '--back-offset <x,y>',
    'shift the backs right and down, as "scrollwork calibrate" measures it',
  ),
  lowInk: new Option('--low-ink', 'draw in outline and pale tints, to spare ink'),
  noLowInk: new Option('--no-low-ink', "print in full colour, whatever the deck's print: says"),
  target: new Option('--target <name>', 'also preflight the deck for this export'),
  dpi: new Option('--dpi <number>', 'png: pixels to the inch (default: 300)').argParser(wholeNumber),
  icc: new Option('--icc <file>', "press: the printer's CMYK profile (default: one made from TR 003)"),
  punchboard: new Option(
    '--punchboard <size>',
    'press: lay tokens and tiles out on sheets of this size, such as 280x280mm',
  ),
  spec: new Option('--spec', 'press: also write a specification of the components, for a quote'),
  checksums: new Option('--checksums', 'also write a list of the files with their checksums'),
  die: new Option('--die', 'press: add the cutting lines, on a plate of their own'),
  textPlate: new Option('--text-plate', 'press: one art for all languages, and a black text plate for each'),
  blackText: new Option('--black-text', 'press: with --text-plate, make coloured text black'),
  baseUrl: new Option('--base-url <address>', 'tts: where the pictures will be hosted (default: this computer)'),
  thickness: new Option('--thickness <length>', 'box: of one card, with its sleeve if any (default: 0.32mm)'),
  players: new Option('--players <number>', 'only the cards that a game for so many players uses').argParser(
    wholeNumber,
  ),
  only: new Option('--only <ids>', 'only these cards, as in plague,famine').argParser(idList),
  component: new Option('--component <names>', 'only these components, as in tokens,board').argParser(idList),
  where: new Option('--where <expression>', `only the cards that fit, as in "type == 'event' && cost > 2"`),
  sort: new Option('--sort <fields>', 'order the cards, with - to descend, as in type,-cost').argParser(idList),
  since: new Option('--since <old>', 'only what changed since a git revision or another deck'),
  compact: new Option('--compact', 'several cards to a page, without their data'),
  approved: new Option('--approved', 'fail while anything is not signed off as it now looks'),
  editorial: new Option('--editorial', 'also check spelling, wording and legibility, as style: in cards.yaml does'),
  by: new Option('--by <name>', 'record who signs off'),
  port: new Option('--port <number>', 'the port to listen on (default: 4747, or the next that is free)'),
  noOpen: new Option('--no-open', 'show the address, and open no browser'),
  draft: new Option('--draft', 'print in spite of errors on cards, and mark those cards'),
  explain: new Option('--explain', 'say how each column was read, and why'),
  contactSheet: new Option('--contact-sheet', 'also write the whole deck as one PNG'),
  bundle: new Option('--bundle', 'also write the whole game as one PDF, with a cover and what to print on what'),
  booklet: new Option('--booklet', 'also write the rulebook for folding and stapling'),
  example: new Option(
    '--example <name>',
    'the deck to copy: starter, board-game, playing-cards or mercenaries (default: starter)',
  ),
  strict: new Option('--strict', 'let warnings fail too'),
  json: new Option('--json', 'print the result as JSON'),
};
