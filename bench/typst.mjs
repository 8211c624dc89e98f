// Scrollwork against Typst, as whole processes in turn. Usage: typst.mjs [MOST CARDS]
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { printLargeGames } from './large.mjs';
import { bytesIn, described, inScratchFolder, measure, printHead, printRow, scrollwork, summary } from './measure.mjs';

const WORKLOADS = [
  { cards: 120, format: 'pdf', runs: 21, ratio: 1 },
  { cards: 1200, format: 'pdf', runs: 7, ratio: 0.25 },
  { cards: 12_000, format: 'pdf', runs: 3, ratio: 0.07, megabytes: 300 },
  { cards: 120, format: 'png', runs: 7, ratio: 1, megabytes: 250 },
  // Typst has no such game, so the yardstick is its time for the plain cards.
  { cards: 120, format: 'pdf', runs: 7, ratio: 7, isExpansion: true },
];
const SIZE_RATIO = 1.5;

const [mostCards = Infinity] = process.argv.slice(2).map(Number);
const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const typst = spawnSync('typst', ['--version'], { encoding: 'utf8' }).stdout?.trim();

function commandsFor({ format, isExpansion }, deck, fonts, out) {
  const flags = ['--font-path', fonts, '--ignore-system-fonts'];
  const [ours, theirs] =
    format === 'pdf'
      ? [['build'], ['--no-pdf-tags', join(deck, 'cards.typ'), join(out, 'cards.pdf')]]
      : [
          ['export', 'png'],
          ['--input', 'png=1', '--ppi', '300', join(deck, 'cards.typ'), join(out, '{p}.png')],
        ];
  const args = isExpansion ? ['build', near('..'), '--contact-sheet'] : [...ours, deck];
  return [scrollwork(...args, '--out', out), ...(typst ? [['typst', 'compile', ...flags, ...theirs]] : [])];
}

/** Each run writes into an empty folder, so none finds anything of an earlier one. */
function compare(workload, folder, fonts) {
  const [deck, out] = [join(folder, `${workload.cards}`), join(folder, 'out')];
  execFileSync(process.execPath, [near('make-deck.mjs'), `${workload.cards}`, deck]);
  const tools = commandsFor(workload, deck, fonts, out).map((command) => ({ command, runs: [] }));
  for (let run = 0; run < workload.runs; run++) {
    for (const tool of tools) {
      rmSync(out, { recursive: true, force: true });
      mkdirSync(out);
      tool.runs.push(measure(tool.command));
      tool.bytes = bytesIn(out);
    }
  }
  return tools.map(({ runs, bytes }) => ({ ...summary(runs), bytes }));
}

function report({ cards, format, ratio, megabytes = Infinity, isExpansion }, ours, theirs) {
  const name = isExpansion ? 'The expansion' : `${cards.toLocaleString('en')} to ${format.toUpperCase()}`;
  if (!theirs) return printRow(name, described(ours), `${Math.round(ours.bytes / 1000)} kB`);
  const [time, size] = [ours.seconds / theirs.seconds, ours.bytes / theirs.bytes];
  const isMet = time <= ratio && (isExpansion || size <= SIZE_RATIO) && !(ours.megabytes > megabytes);
  const target = `${ratio} ×${megabytes < Infinity ? `, ${megabytes} MB` : ''}: ${isMet ? 'met' : 'MISSED'}`;
  printRow(
    name,
    described(ours),
    described(theirs),
    `${time.toFixed(2)} ×`,
    target,
    isExpansion ? '' : `${size.toFixed(2)} ×`,
  );
}

await inScratchFolder((folder) => {
  const fonts = join(folder, 'fonts');
  mkdirSync(fonts);
  for (const style of ['Regular', 'Bold'])
    copyFileSync(near(`../fonts/Alegreya-${style}.ttf`), join(fonts, `${style}.ttf`));
  const start = summary(Array.from({ length: 9 }, () => measure([process.execPath, '-e', '0'])));
  console.log(
    `Node.js ${process.versions.node} starts in ${described(start)}. Times are medians, and memory is the peak.`,
  );
  console.log(typst ? `Against ${typst}.\n` : 'Typst is not on the PATH, so Scrollwork is measured alone.\n');
  printHead('Cards', 'Scrollwork', ...(typst ? ['Typst', 'Time', 'Target', 'File size'] : ['Files']));
  for (const workload of WORKLOADS.filter(({ cards }) => cards <= mostCards))
    report(workload, ...compare(workload, folder, fonts));
  if (mostCards === Infinity) printLargeGames(folder);
});
