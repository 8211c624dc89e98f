// Draws the cases of resvg's test suite as templates, and compares each PDF with the suite's picture.
// Usage: resvg.mjs SUITE [PATTERN] [--dist FOLDER] [--font NotoSans-Regular.ttf] [--keep FOLDER] [--list]
// PATTERN is a regular expression for a case's path.
// --keep gets a picture of each case that differs: the suite's on the left.
import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import sharp from 'sharp';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dist: { type: 'string', default: fileURLToPath(new URL('../dist', import.meta.url)) },
    font: { type: 'string' },
    keep: { type: 'string' },
    list: { type: 'boolean' },
  },
});
const [suite, pattern = ''] = positionals;
const { build } = await import(pathToFileURL(resolve(options.dist, 'index.js')).href);

/** A case is 200 CSS pixels across, and its picture 500, so that lengths in `mm` and `pt` mean the same on the card. */
const [DPI, ACROSS, MARGIN] = [240, 500, 50];
const COMPARED = { across: 125, level: 64, share: 0.003 };
/** The suite says so in the name or the title of a case whose SVG is in error. */
const INVALID =
  /invalid|not-a-valid|recursi|malformed|unresolved|non-?existent|missing|broken|negative-(r|w|h|size|val|sum)/i;
const CLASSES = ['right', 'right, warned', 'wrong, warned', 'refused', 'wrong in silence'];

const millimetres = (...pixels) => `${pixels.map((each) => (each * 25.4) / DPI).join('x')}mm`;
const run = async (...command) =>
  (await promisify(execFile)(...command, { encoding: 'buffer', maxBuffer: 1e8 })).stdout;

function chosenCases() {
  const rows = readFileSync(join(suite, 'results.csv'), 'utf8').split('\n');
  const undefinedCases = new Set(rows.map((row) => /^(.*\.svg),\d,\d,\d,0,/.exec(row)?.[1]));
  return readdirSync(join(suite, 'tests'), { recursive: true })
    .filter((name) => name.endsWith('.svg') && !name.startsWith('text') && !undefinedCases.has(name))
    .filter((name) => new RegExp(pattern).test(name))
    .sort()
    .map((name) => ({ name, svg: readFileSync(join(suite, 'tests', name), 'latin1') }))
    .filter(({ svg }) => !/\(UB\)|resources\/|href="https?:/.test(svg));
}

const RENDERERS = [
  (pdf) => run('pdftoppm', ['-r', `${DPI}`, '-l', '1', '-png', '-singlefile', pdf]),
  (pdf) => run('gs', ['-q', '-sDEVICE=png16m', `-r${4 * DPI}`, '-dDownScaleFactor=4', '-dLastPage=1', '-o', '-', pdf]),
];

const reduced = (picture) => sharp(picture).resize(COMPARED.across).removeAlpha().raw().toBuffer();

async function isAlike(one, other) {
  const [left, right] = await Promise.all([one, other].map(reduced));
  let off = 0;
  for (let at = 0; at < left.length; at += 3)
    if ([0, 1, 2].some((channel) => Math.abs(left[at + channel] - right[at + channel]) > COMPARED.level)) off++;
  return off <= (COMPARED.share * left.length) / 3;
}

async function classOf({ name, svg }, folder) {
  const reference = sharp(join(suite, 'tests', name.replace(/svg$/, 'png')));
  const expected = await reference.resize(ACROSS).flatten({ background: 'white' }).png().toBuffer();
  const { width, height } = await sharp(expected).metadata();
  mkdirSync(join(folder, 'templates/cards'), { recursive: true });
  writeFileSync(join(folder, 'templates/cards/default.svg.hbs'), svg, 'latin1');
  writeFileSync(join(folder, 'cards.yaml'), `size: ${millimetres(width, height)}\ncards: [{ name: Case }]\n`);
  if (options.font && svg.includes('<text')) {
    mkdirSync(join(folder, 'fonts'));
    copyFileSync(options.font, join(folder, 'fonts', basename(options.font)));
  }
  const paper = millimetres(width + 2 * MARGIN, height + 2 * MARGIN);
  const orientation = width > height ? 'landscape' : 'portrait';
  const built = await build(folder, { paper, orientation, margin: 0, bleed: 0, marks: 'none', backs: 'none' });
  const notes = (built.notes ?? [])
    .filter((note) => /^At .*default\.svg\.hbs:/.test(note))
    .map((note) => `note: ${note}`);
  const said = [...built.diagnostics.map(({ code, message }) => `${code}: ${message}`), ...notes][0] ?? '';
  if (!built.ok) return ['refused', said];
  let drawn;
  for (const render of RENDERERS) {
    const page = sharp(await render(built.files.find(({ path }) => path.endsWith('.pdf')).path));
    const card = await page.extract({ left: MARGIN, top: MARGIN, width, height }).png().toBuffer();
    if (await isAlike(expected, card)) return [said ? 'right, warned' : 'right', said];
    drawn ??= card;
  }
  if (options.keep) {
    const both = sharp([expected, drawn], { join: { across: 2 } });
    await both.toFile(join(options.keep, name.replaceAll('/', '_').replace(/svg$/, 'png')));
  }
  return [said ? 'wrong, warned' : 'wrong in silence', said];
}

const scratch = mkdtempSync(join(tmpdir(), 'scrollwork-resvg-'));
if (options.keep) mkdirSync(options.keep, { recursive: true });
const counts = {};
for (const [index, each] of chosenCases().entries()) {
  const folder = join(scratch, `${index}`);
  const [outcome, said] = await classOf(each, folder).catch((error) => ['wrong in silence', `crashed: ${error}`]);
  rmSync(folder, { recursive: true, force: true });
  const isValid = !INVALID.test(`${each.name} ${/<title>.*/.exec(each.svg)}`);
  if (outcome === 'wrong in silence' || (options.list && outcome !== 'right'))
    console.log(`${outcome} | ${isValid ? 'valid' : 'invalid'} | ${each.name} | ${said}`);
  for (const row of [each.name.split('/')[0], 'all', ...(isValid ? ['all valid'] : [])]) {
    counts[row] ??= Object.fromEntries(['cases', ...CLASSES].map((column) => [column, 0]));
    for (const column of ['cases', outcome]) counts[row][column]++;
  }
}
rmSync(scratch, { recursive: true });
console.table(counts);
