import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { findFirefox } from '../preview/chromium.mjs';
import { CARDS, FACE } from '../preview/support.ts';
import { makeDeck } from '../support/deck.ts';
import { axeFaults, describeStudio, soon } from './support.ts';

const FILE = join(dirname(inject('cli')), 'studio.html');
const ADDRESS = pathToFileURL(FILE).href;
const GAME = { 'cards.yaml': CARDS, 'templates/cards/default.svg.hbs': FACE };
const CHANGED = { ...GAME, 'cards.yaml': `# Mine\n${CARDS}` };

const mapped = (files, change) => Object.fromEntries(Object.entries(files).map((entry) => change(...entry)));
const textsIn = (zip) => mapped(unzipSync(zip), (path, bytes) => [path, strFromU8(bytes)]);

/** As a Mac packs a folder. */
function zipFile() {
  const path = join(makeDeck({}), 'Tools.zip');
  const files = { ...mapped(GAME, (name, text) => [`Tools/${name}`, text]), '__MACOSX/Tools/._cards.yaml': '' };
  writeFileSync(path, zipSync(mapped(files, (name, text) => [name, strToU8(text)])));
  return path;
}

const editor = (page) => page.getByRole('textbox', { name: 'cards.yaml' });
const showText = (page) => page.evaluate(`location.hash += '&screen=files&file=cards.yaml'`);

async function typeComment(page) {
  await editor(page).press('Control+Home');
  await page.keyboard.type('# Mine\n');
}

async function openZip(page) {
  await page.getByLabel('A zip of a game').setInputFiles(zipFile());
  await page.getByRole('heading', { name: 'Tools', level: 1 }).waitFor();
  await showText(page);
}

describeStudio('the single file', ({ alone }) => {
  test('keeps a game in the browser, says when the storage is full, and gives it back as a zip', async () => {
    const page = await alone(ADDRESS);
    await page.goto(ADDRESS);
    await page.getByLabel('A zip of a game').setInputFiles({ name: 'a.zip', mimeType: '', buffer: Buffer.from('no') });
    await page.getByText('a.zip is no zip').waitFor();
    await openZip(page);
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...all) {
        if (!window.hasRoom) throw new DOMException('', 'QuotaExceededError');
        return put.apply(this, all);
      };
    });
    await typeComment(page);
    await page
      .getByRole('alert')
      .getByText(/not saved yet.*no room left/)
      .waitFor();
    await page.evaluate('window.hasRoom = true');
    await soon(() => page.locator('.save-state').textContent()).toBe('Saved');
    await page.reload();
    await editor(page).waitFor();
    expect(await axeFaults(page)).toEqual([]);
    const reminder = page.getByRole('button', { name: 'Only in this browser' });
    const [download] = await Promise.all([page.waitForEvent('download'), reminder.click()]);
    expect([download.suggestedFilename(), textsIn(readFileSync(await download.path()))]).toEqual([
      'Tools.zip',
      CHANGED,
    ]);
    await reminder.waitFor({ state: 'detached' });
  });

  test('takes a folder that is dropped on it', async () => {
    const folder = makeDeck({ 'data/tools.csv': 'name\nSaw\nAxe\n' });
    const page = await alone(ADDRESS);
    await page.goto(ADDRESS);
    await page.getByRole('button', { name: 'Midnight Snack' }).waitFor();
    const input = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await input.send('Input.dispatchDragEvent', { type, x: 400, y: 250, data });
    await soon(() => page.getByRole('region', { name: 'Cards' }).getByRole('status').textContent()).toBe('2 cards');
  });

  test('keeps a game in a picked folder, and follows what another program saves there', async () => {
    // A test cannot work the picker. The page's private folder is of the same kind, but a page from the disk has none.
    const address = 'http://localhost/studio.html';
    const page = await alone(address);
    await page.route(address, (route) => route.fulfill({ path: FILE }));
    await page.addInitScript(() => {
      window.showDirectoryPicker = async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle('tools', { create: true });
      window.cards = async () => (await showDirectoryPicker()).getFileHandle('cards.yaml');
    });
    await page.goto(address);
    await openZip(page);
    await page.getByRole('button', { name: 'Games' }).click();
    await page.getByRole('menuitem', { name: 'Keep in a folder' }).click();
    await page.getByRole('button', { name: 'tools', exact: true }).waitFor();
    await showText(page);
    await typeComment(page);
    await soon(() => page.evaluate(async () => (await (await cards()).getFile()).text())).toBe(CHANGED['cards.yaml']);
    await page.evaluate(
      async (text) => new Blob([text]).stream().pipeTo(await (await cards()).createWritable()),
      CARDS.replace('Tools', 'Toys'),
    );
    await page.getByRole('heading', { name: 'Toys', level: 1 }).waitFor();
  });
});

// Playwright drives only its own build of Firefox.
const withFirefox = describe.skipIf(!findFirefox() && !process.env.SCROLLWORK_NEEDS_BROWSER);

withFirefox('the single file in Firefox', { tags: ['journey'] }, () => {
  test('offers no folder, draws a game from a zip, keeps an edit through a reload, and gives the game back', async () => {
    const downloads = makeDeck({});
    const { launch } = await import('puppeteer-core');
    const extraPrefsFirefox = { 'browser.download.folderList': 2, 'browser.download.dir': downloads };
    const browser = await launch({ browser: 'firefox', executablePath: findFirefox(), extraPrefsFirefox });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(ADDRESS);
    await page.locator('button::-p-text(Open a game)').click();
    expect(await page.$eval('[role=menu]', (menu) => menu.textContent)).toBe('Open a zip…');
    await Promise.all([page.waitForNavigation(), (await page.$('input[accept=".zip"]')).uploadFile(zipFile())]);
    await page.waitForSelector('h1::-p-text(Tools)');
    await showText(page);
    await page.locator('.cm-line').click({ offset: { x: 1, y: 5 } });
    await page.keyboard.type('# Mine\n');
    await page.waitForSelector('[data-state=Saved]');
    await page.reload();
    await page.waitForFunction(() => document.querySelector('.picture img')?.naturalWidth > 0);
    await page.locator('button::-p-text(Only in this browser)').click();
    await soon(async () => textsIn(readFileSync(join(downloads, 'Tools.zip')))).toEqual(CHANGED);
    expect(errors).toEqual([]);
  });
});
