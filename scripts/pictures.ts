// Makes the pictures in the docs from the expansion and the board game as they are now drawn. It needs Chromium and Poppler's pdftoppm.
// The studio's words are in the system's sans-serif font: for the same look as before, make that Inter.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { rgb, toHex } from '../src/engine/base/colour.ts';
import { boxOf, multiply, rectangle, rotation, translation } from '../src/engine/base/geometry.ts';
import { Problems } from '../src/engine/base/problems.ts';
import { openProject } from '../src/engine/commands/open/project.ts';
import { toPng } from '../src/engine/output/rasterise.ts';
import { group, moved } from '../src/engine/scene/nodes.ts';
import { Edition } from '../src/engine/template/edition.ts';
import { nodeHost } from '../src/hosts/node/index.ts';
import { launchChromium, runPreview, runStudio } from '../test/preview/chromium.mjs';

const HAND = ['peasant-revolt', 'city-fire', 'varangian-guard', 'greek-fire-dromons', 'great-harvest'];
const TABLE = rgb(46, 36, 30);
const CLI = 'dist/cli.js';
const PAGE_HEIGHT = 560;
const PAGE_GAP = 16;
const WINDOW = { width: 1280, height: 720 };
const DRAWING_MS = 6000;

type Preparation = (page: Page) => Promise<void>;

/** Lays pages of PDFs side by side on the table, each given as its file and its number. */
async function picturePages(name: string, pages: readonly [string, number][]): Promise<void> {
  const placed = [];
  let left = PAGE_GAP;
  for (const [file, number] of pages) {
    const range = ['-f', String(number), '-l', String(number)];
    const page = execFileSync('pdftoppm', ['-png', '-r', '150', ...range, file], { maxBuffer: 2 ** 26 });
    const { data, info } = await sharp(page).resize({ height: PAGE_HEIGHT }).toBuffer({ resolveWithObject: true });
    placed.push({ input: data, left, top: PAGE_GAP });
    left += info.width + PAGE_GAP;
  }
  await sharp({ create: { width: left, height: PAGE_HEIGHT + 2 * PAGE_GAP, channels: 3, background: toHex(TABLE) } })
    .composite(placed)
    .jpeg({ quality: 72, mozjpeg: true })
    .toFile(`docs/pictures/${name}.jpg`);
}

const problems = new Problems();
const project = await openProject(nodeHost, {}, problems);
if (!project) throw new Error('the expansion cannot be read');
const edition = new Edition(project, problems);
const { cards, components } = edition.game;
const [{ size }] = components;
const hand = HAND.flatMap((id) => cards.filter((card) => card.id === id));
const sides = [...hand.map((card) => edition.face(card)), ...hand.slice(2, 3).map((card) => edition.back(card))];

const outline = rectangle(boxOf(size), 3);
const fan = sides.map((side, index) => {
  const fromMiddle = index - (sides.length - 1) / 2;
  const shadow = moved({ kind: 'shape', path: outline, fill: rgb(0, 0, 0, 0.45) }, 0.8, 1.2);
  const place = translation(11 + 64 * index, 6 + 1.1 * fromMiddle ** 2);
  const transform = multiply(place, rotation(2 * fromMiddle, size.width / 2, size.height / 2));
  return group([shadow, group([side], { clip: { path: outline } })], { transform });
});
const picture = await toPng(nodeHost, fan, { x: 0, y: 0, width: 406, height: 110 }, { dpi: 120, background: TABLE });
await sharp(picture).jpeg({ quality: 82, mozjpeg: true }).toFile('docs/pictures/cards.jpg');

const out = mkdtempSync(join(tmpdir(), 'scrollwork-pictures-'));
try {
  const scrollwork = (...args: string[]) => execFileSync(process.execPath, [CLI, ...args, '--out', out]);
  const companies = cards.filter(({ fields }) => fields.type === 'mercenary').map(({ id }) => id);
  scrollwork('build', '--low-ink', '--backs', 'none', '--only', companies.join());
  scrollwork('export', 'box');
  scrollwork('proof', '--only', companies.join());
  await picturePages('home', [
    [join(out, 'en/cards-a4-selection-low-ink.pdf'), 1],
    [join(out, 'en/box/box-a4.pdf'), 1],
  ]);
  scrollwork('build', 'assets/board-game', '--bundle');
  const bundle = join(out, 'en/print-and-play-a4.pdf');
  await picturePages('board-game', [
    [bundle, 1],
    [bundle, 13],
    [bundle, 15],
    [join(out, 'en/board-a4.pdf'), 1],
  ]);
  const proof = join(out, 'en/proof-a4-selection.pdf');
  await picturePages('proof', [
    [proof, 1],
    [proof, 2],
    [proof, 3],
  ]);
} finally {
  rmSync(out, { recursive: true });
}

const browser = await launchChromium();
const scratch = mkdtempSync(join(tmpdir(), 'scrollwork-pictures-'));

/** `choices` are those of the page's address. */
async function picturePage(name: string, run: typeof runStudio, deck: string, choices: string, prepare?: Preparation) {
  const [server, page] = await Promise.all([run(CLI, deck), browser.newPage({ viewport: WINDOW })]);
  try {
    await page.goto(`${server.url}${server.url.includes('#') ? '&' : '#'}${choices}`);
    await page.waitForSelector('img');
    await prepare?.(page);
    await page.waitForTimeout(DRAWING_MS);
    await sharp(await page.screenshot())
      .jpeg({ quality: 76, mozjpeg: true })
      .toFile(`docs/pictures/${name}.jpg`);
  } finally {
    await Promise.all([page.close(), server.stop()]);
  }
}

try {
  await picturePage('preview', runPreview, '.', 'type=mercenary&beside=de');
  await picturePage('studio-start', runStudio, scratch, '');
  await picturePage('studio-cards', runStudio, 'assets/starter', 'screen=data');
  await picturePage('studio-look', runStudio, 'assets/starter', 'screen=look');
  await picturePage('studio-print', runStudio, 'assets/starter', 'print=yes');
  await picturePage('studio-translate', runStudio, '.', 'screen=translate&into=de&card=city-fire');
  await picturePage('studio-sign-off', runStudio, 'assets/starter', 'screen=review&part=sign-off');
  await picturePage('studio-layout', runStudio, '.', 'screen=layout&card=varangian-guard', async (page) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('.artwork img').boundingBox()) ?? {};
    await page.keyboard.down('Control');
    await page.mouse.click(x + width / 2, y + height * 0.11);
    await page.keyboard.up('Control');
  });
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
