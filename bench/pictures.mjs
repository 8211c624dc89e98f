// Builds 60 cards, each with its own picture of 3000 × 4200 pixels, twice. Usage: pictures.mjs [jpeg|png] [CLI]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';

const [format = 'jpeg', cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url))] = process.argv.slice(2);
const CARDS = 60;
const [WIDTH, HEIGHT] = [3000, 4200];
const RUNS = [
  { name: 'First build', seconds: 30, megabytes: 600 },
  { name: 'Second build', seconds: 3, megabytes: 600 },
];
const FACE = `<svg xmlns="http://www.w3.org/2000/svg">
  <image href="{{art}}" x="-3" y="-3" width="69.5" height="94.9" fit="cover"/>
  <textbox x="5" y="5" width="53.5" padding="1" background="white" font-size="12pt">{{name}}</textbox>
</svg>`;
const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Every picture is another window on one grainy canvas, which compresses about as a photograph does. */
async function writeDeck(folder) {
  const noise = { type: 'gaussian', mean: 128, sigma: 40 };
  const raw = { width: WIDTH, height: HEIGHT + CARDS, channels: 3 };
  const canvas = await sharp({ create: { width: 500, height: 700, channels: 3, noise } })
    .resize(raw.width, raw.height)
    .raw()
    .toBuffer();
  const names = Array.from({ length: CARDS }, (_, index) => `${index}.${format}`);
  await Promise.all(
    names.map((name, top) =>
      sharp(canvas, { raw })
        .extract({ left: 0, top, width: WIDTH, height: HEIGHT })
        .toFormat(
          format,
          { png: { compressionLevel: 1, adaptiveFiltering: true }, jpeg: { quality: 90, optimiseCoding: false } }[
            format
          ],
        )
        .toFile(join(folder, name)),
    ),
  );
  mkdirSync(join(folder, 'templates/cards'), { recursive: true });
  writeFileSync(join(folder, 'templates/cards/default.svg.hbs'), FACE);
  writeFileSync(join(folder, 'cards.yaml'), JSON.stringify({ cards: names.map((art) => ({ name: art, art })) }));
  console.log(`${CARDS} pictures of ${(statSync(join(folder, names[0])).size / 1e6).toFixed(1)} MB each, as ${format}`);
}

function measure(folder, target) {
  const start = performance.now();
  const stdio = ['ignore', 'ignore', 'inherit', 'pipe'];
  const { status, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, cli, 'build', folder], { stdio });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error('the build failed');
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  const megabytes = maxRSS / 1024;
  const cpu = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
  const isMet = seconds < target.seconds && megabytes < target.megabytes;
  const verdict = `${isMet ? 'within' : 'MISSES'} ${target.seconds} s and ${target.megabytes} MB`;
  console.log(`${target.name}: ${seconds.toFixed(1)} s (${cpu} s of CPU), ${Math.round(megabytes)} MB; ${verdict}`);
  if (!isMet) process.exitCode = 1;
  return readFileSync(join(folder, 'output/en/cards-a4.pdf'));
}

const folder = mkdtempSync(join(tmpdir(), 'scrollwork-bench-'));
try {
  await writeDeck(folder);
  const [first, second] = RUNS.map((target) => measure(folder, target));
  if (!first.equals(second)) throw new Error('the two builds differ');
  console.log(`The PDF has ${(first.length / 1e6).toFixed(1)} MB, and is the same both times`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
