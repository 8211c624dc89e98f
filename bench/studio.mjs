// Times the studio in Chromium: keys, a drag, the single file's start, and a long table.
// Usage: studio.mjs [PART OF A CASE'S NAME]
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { launchChromium, runStudio } from '../test/preview/chromium.mjs';
import { inScratchFolder, printHead, printRow } from './measure.mjs';
import { awaitPicture, copyExpansion, framesOf, quantile, ROOT } from './page.mjs';

const [only = ''] = process.argv.slice(2);
const SINGLE_FILE = pathToFileURL(join(ROOT, 'dist/studio.html')).href;
const TYPED = 'Thequickbrownfoxjumpsoverthelazydog';
const FRAME_MS = 17;

const manyCards = (folder) => execFileSync(process.execPath, [join(ROOT, 'bench/make-deck.mjs'), '5000', folder]);
const checked = (page) => page.getByText('No problems').waitFor({ timeout: 120_000 });

/** From each key to the frame that shows it on the card, at a typist's uneven pace. */
async function keys(page, picture) {
  await picture.locator('img').first().waitFor();
  await checked(page);
  await page.evaluate(
    "addEventListener('keydown', ({ timeStamp }) => { keyAt = performance.timeOrigin + timeStamp }, true)",
  );
  const times = [];
  for (const [index, key] of [...TYPED].entries()) {
    await setTimeout(80 + ((index * 70) % 300));
    await picture.evaluate(awaitPicture);
    await page.keyboard.press(key);
    times.push(await page.evaluate(async () => (await window.shown) - window.keyAt));
  }
  return times;
}

async function keysInCell(page) {
  const column = (await page.getByRole('columnheader').allInnerTexts()).indexOf('text') - 1;
  await page.locator(`#cell-1-${column}`).dblclick();
  return keys(page, page.locator('.live-card .front .picture'));
}

async function keysInTranslation(page) {
  await page
    .getByRole('option', { name: /Play at once when/ })
    .first()
    .click();
  await page.getByRole('textbox', { name: 'German' }).press('Control+End');
  return keys(page, page.locator('main .picture').last());
}

/** Carries the card's picture round in a circle. */
async function drag(page) {
  await page.locator('.artwork img').waitFor();
  await checked(page);
  const { x, y, width, height } = await page.locator('.artwork img').boundingBox();
  const at = (turn) => [x + width / 2 + 40 * Math.sin(turn), y + height / 4 + 40 * Math.cos(turn)];
  await page.mouse.move(...at(0));
  await page.mouse.down();
  let frames;
  page
    .locator('html')
    .evaluate(framesOf)
    .then((all) => {
      frames = all;
    });
  for (let turn = 0; !frames; turn += 0.05) await page.mouse.move(...at(turn));
  await page.mouse.up();
  await page.getByRole('button', { name: /^Undo: Move/ }).waitFor();
  return frames;
}

async function scroll(page) {
  await page.locator('.live-card img').first().waitFor();
  return page.locator('.sheet').evaluate(framesOf, 120);
}

/** Each time is from a new tab, with the game in the browser's storage. */
async function starts(first) {
  const [context, times] = [first.context(), []];
  await first.close();
  while (times.length < 7) {
    const page = await context.newPage();
    // Chromium itself is busy with a new window for a moment.
    await setTimeout(2000);
    await page.goto(SINGLE_FILE, { waitUntil: 'commit' });
    times.push(
      await (await page.waitForFunction("document.querySelector('.live-card img') && performance.now()")).jsonValue(),
    );
    await page.close();
  }
  return times;
}

const CASES = [
  { name: 'A key in a cell', work: keysInCell, aim: 50 },
  { name: 'A key in a cell, in the single file', work: keysInCell, aim: 50, isAlone: true },
  {
    name: 'A key in a translation',
    work: keysInTranslation,
    aim: 50,
    choices: 'screen=translate&lang=de&card=fire-brigade',
  },
  { name: 'A frame of a drag', work: drag, aim: FRAME_MS, choices: 'screen=layout' },
  { name: 'Opening the single file', work: starts, aim: 2000, isAlone: true },
  { name: 'A frame of scrolling 5,000 cards', work: scroll, aim: FRAME_MS, make: manyCards },
  { name: 'A key in a cell of 5,000 cards', work: keysInCell, make: manyCards },
];

async function measure(browser, folder, { work, make = copyExpansion, choices = '', isAlone }) {
  const page = await (await browser.newContext({ viewport: { width: 1280, height: 720 } })).newPage();
  if (!isAlone) make(folder);
  const server = isAlone ? undefined : await runStudio(join(ROOT, 'dist/cli.js'), folder);
  try {
    await page.goto(server ? `${server.url}&${choices}` : SINGLE_FILE);
    if (isAlone) await page.getByRole('button', { name: /Mercenaries/ }).click();
    await page.locator('.rail').waitFor();
    await page.locator('main .picture img, .artwork img').first().waitFor();
    return await work(page);
  } finally {
    await Promise.all([page.context().close(), server?.stop()]);
  }
}

const browser = await launchChromium();
try {
  printHead('Work', 'Median', '9 in 10', 'Aim');
  for (const { name, aim, ...how } of CASES.filter(({ name }) => name.includes(only)))
    await inScratchFolder(async (folder) => {
      const times = await measure(browser, folder, how);
      const [median, most] = [quantile(times, 0.5), quantile(times, 0.9)];
      printRow(name, `${median} ms`, `${most} ms`, aim ? `${aim} ms: ${median <= aim ? 'met' : 'missed'}` : '');
      if (median > aim) process.exitCode = 1;
    });
} finally {
  await browser.close();
}
