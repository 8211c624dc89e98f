// Times the preview in Chromium, from saving an edit of one card to the frame that shows it.
// Usage: preview.mjs [CLI] [PART OF A CASE'S NAME]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { stringify } from 'yaml';
import { launchChromium, runPreview } from '../test/preview/chromium.mjs';
import { awaitPicture, copyExpansion, framesOf, quantile, ROOT } from './page.mjs';

const [cli = join(ROOT, 'dist/cli.js'), only = ''] = process.argv.slice(2);
const TARGET_MS = 200;
const SAVES = 15;
/** Uneven, so that saves meet every stage of the checking that follows the one before. */
const pauseAfter = (save) => 600 + ((save * 370) % 1500);

function expansion(folder) {
  copyExpansion(folder);
  return { file: 'cards.yaml', id: 'varangian-guard', cost: /(id: varangian-guard\n.*?cost: )\d+/s };
}

function largeCsv(folder) {
  execFileSync(process.execPath, [join(ROOT, 'bench/make-deck.mjs'), '1200', folder]);
  const [, word] = /^(\w+) 600,/m.exec(readFileSync(join(folder, 'cards.csv'), 'utf8'));
  return { file: 'cards.csv', id: `${word.toLowerCase()}-600`, cost: /( 600,)\d+/ };
}

function largeYaml(folder) {
  const { id } = largeCsv(folder);
  const cards = parse(readFileSync(join(folder, 'cards.csv')), { columns: true, cast: true });
  writeFileSync(join(folder, 'cards.yaml'), stringify({ cards }));
  return { file: 'cards.yaml', id, cost: /( 600\n +cost: )\d+/ };
}

const CASES = [
  { name: 'The expansion', make: expansion },
  { name: 'The expansion, large view', make: expansion, isOpen: true },
  { name: 'The expansion, in German', make: expansion, hash: 'lang=de' },
  { name: '1,200 cards as CSV', make: largeCsv, scrolls: true },
  { name: '1,200 cards as YAML', make: largeYaml },
];

const megabytes = (pid) => Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024);

async function measure(browser, folder, { name, make, hash = '', isOpen, scrolls }) {
  const { file, id, cost } = make(folder);
  const text = readFileSync(join(folder, file), 'utf8');
  const preview = await runPreview(cli, folder);
  const page = await browser.newPage({ viewport: { width: 1360, height: 850 } });
  try {
    await page.goto(`${preview.url}#${isOpen ? `card=${id}` : hash}`);
    // A tile exists only while it is near the window.
    await page.waitForSelector('.tile');
    const tile = page.locator(`[data-id="${id}"]`);
    while (!isOpen && (await tile.count()) === 0) await page.evaluate(() => scrollBy(0, 1000));
    if (!isOpen) await tile.scrollIntoViewIfNeeded();
    const picture = page.locator(isOpen ? '.sides .picture' : `[data-id="${id}"] .picture`).first();
    await picture.locator('img').waitFor();
    await setTimeout(4000);
    const times = [];
    for (let save = 0; save < SAVES; save++) {
      await picture.evaluate(awaitPicture);
      const saved = Date.now();
      writeFileSync(
        join(folder, file),
        text.replace(cost, (_, before) => before + (11 + save)),
      );
      times.push((await page.evaluate(() => window.shown)) - saved);
      await setTimeout(pauseAfter(save));
    }
    const [median, most, worst] = [0.5, 0.9, 1].map((share) => quantile(times, share));
    const verdict = `${median <= TARGET_MS ? 'within' : 'MISSES'} ${TARGET_MS} ms`;
    console.log(
      `${name}: median ${median} ms, 90% ${most} ms, worst ${worst} ms, ${megabytes(preview.pid)} MB; ${verdict}`,
    );
    if (median > TARGET_MS) process.exitCode = 1;
    if (!scrolls) return;
    const frames = await page.locator('html').evaluate(framesOf, 25);
    console.log(
      `  scrolling: median frame ${quantile(frames, 0.5)} ms, 95% ${quantile(frames, 0.95)} ms, worst ${quantile(frames, 1)} ms`,
    );
  } finally {
    await page.close();
    await preview.stop();
  }
}

const browser = await launchChromium();
try {
  for (const each of CASES.filter(({ name }) => name.includes(only))) {
    const folder = mkdtempSync(join(tmpdir(), 'scrollwork-bench-'));
    await measure(browser, folder, each).finally(() => rmSync(folder, { recursive: true, force: true }));
  }
} finally {
  await browser.close();
}
