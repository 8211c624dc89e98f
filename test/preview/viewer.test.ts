// What the preview and the studio's gallery share is tried in both.

import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { axeFaults, describeStudio, soon } from '../studio/support.ts';
import { edit } from '../support/deck.ts';
import { CARDS, choice, describeInBrowser, FACE, focused, shownIds, smallDeck, textOf, tile } from './support.ts';

const TEMPLATE = 'templates/cards/default.svg.hbs';
const LONG = 'Warm and long. '.repeat(20);

const STRINGS = {
  'deck.title': 'Tools',
  'card.axe.name': 'Axe',
  'card.axe.text': 'Chop.',
  'card.bow.name': 'Bow',
  'card.bow.text': 'Beats the {cards.axe.name}.',
  'card.cape.name': 'Cápe',
  'card.cape.text': 'Warm.',
};

const catalogue = (mark) =>
  `msgid ""\nmsgstr ""\n${Object.entries(STRINGS)
    .map(([key, text]) => `\nmsgctxt "${key}"\nmsgid "${text}"\nmsgstr "${mark} ${text}"\n`)
    .join('')}`;

const inWindow = (page, selector) =>
  page.$eval(selector, (element) => {
    const { x, y, width, height, bottom } = element.getBoundingClientRect();
    const uppermost = document.elementsFromPoint(x + width / 2, y + height / 2)[0];
    return bottom <= innerHeight && uppermost.closest('dialog') === element.closest('dialog[open]');
  });

/** `open` gives the page and its server. */
function sharedTests(open) {
  test('shows a card in all languages, and finds the one whose translation is empty', async () => {
    const files = ['de', 'fr', 'nl'].map((code) => [`locales/${code}.po`, catalogue(code)]);
    const folder = smallDeck(Object.fromEntries(files));
    edit(folder, 'locales/nl.po', '"nl Warm."', '""');
    const { page } = await open(folder, '');
    await page.selectOption(choice('More languages'), { label: 'All languages' });
    await page.check('text=Has problems');
    await soon(() => shownIds(page)).toEqual(['cape']);
    expect(await tile(page, 'cape').innerText()).toContain('text has no translation');
    await tile(page, 'cape').press('Enter');
    const looks = () => page.$$eval('.sides [data-look]', (all) => new Set(all.map((each) => each.dataset.look)).size);
    await soon(looks).toBe(4);
    await soon(() => textOf(page, '.card-facts')).toMatch(/de Cápe.*fr Cápe.*nl Cápe/s);
    expect(await axeFaults(page)).toEqual([]);

    writeFileSync(join(folder, 'locales/nl.po'), catalogue('nl'));
    await soon(() => shownIds(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await soon(() => textOf(page, ':focus')).toBe('Show all cards');
    await soon(() => textOf(page, '.gallery .empty h2')).toBe('No card has a problem');
    await page.$eval('.gallery .empty h2', (title) => {
      window.titles = [];
      new MutationObserver(() => titles.push(title.textContent)).observe(title, { characterData: true, subtree: true });
    });
    edit(folder, 'cards.yaml', 'cost: 3', 'cost: 4');
    await soon(() => page.evaluate(() => titles)).toEqual(['None so far. Still checking…', 'No card has a problem']);
    await page.keyboard.press('Enter');
    await soon(() => focused(page)).toBe('cape');
    expect(await axeFaults(page)).toEqual([]);
  });

  test('keeps what is wrong in view over an open card, and forgets one that is deleted', async () => {
    const cards = CARDS.replace('Warm.', LONG);
    const folder = smallDeck({ 'cards.yaml': cards });
    const { page, server } = await open(folder, '');
    await page.setViewportSize({ width: 640, height: 800 });
    await tile(page, 'bow').click();
    writeFileSync(join(folder, 'cards.yaml'), cards.replace(/ {2}- id: bow.*?(?= {2}- id)/s, ''));
    await page.waitForSelector('dialog', { state: 'detached' });
    writeFileSync(join(folder, 'cards.yaml'), cards);
    await soon(() => shownIds(page)).toContain('bow');
    expect(await page.locator('dialog').count()).toBe(0);

    await tile(page, 'cape').click();
    await page.waitForSelector('.sides img');
    await soon(() => textOf(page, '.troubles')).toContain('does not fit');
    expect(await inWindow(page, '.troubles')).toBe(true);
    const line = edit(folder, 'cards.yaml', '    cost: 3', '   cost: 3');
    await soon(() => textOf(page, '.troubles')).toContain(`cards.yaml:${line}`);
    expect(await inWindow(page, '.troubles')).toBe(true);
    renameSync(folder, `${folder}-2`);
    await soon(() => textOf(page, '.troubles'))
      .toContain('has been renamed')
      .finally(() => renameSync(`${folder}-2`, folder));
    await server.stop();
    await soon(() => textOf(page, 'dialog [role=alert]')).toMatch(/has stopped|cannot be reached/);
    expect(await inWindow(page, 'dialog [role=alert]')).toBe(true);
  });

  test('keeps the last good sheets while a template is broken', async () => {
    const folder = smallDeck();
    const { page } = await open(folder, 'view=sheets');
    const sheet = page.locator('.pages .picture');
    await sheet.locator('img').waitFor();
    const good = await sheet.getAttribute('data-look');
    writeFileSync(join(folder, TEMPLATE), FACE.replace('</svg>', '<circle r="21 /></svg>'));
    await page.waitForSelector('.pages .is-broken');
    expect(await sheet.getAttribute('data-look')).toBe(good);
    await soon(() => page.isDisabled('.document .summary button')).toBe(true);
    writeFileSync(join(folder, TEMPLATE), FACE.replace('</svg>', '<circle r="21" /></svg>'));
    await soon(() => sheet.getAttribute('data-look')).not.toBe(good);
    await soon(() => page.isDisabled('.document .summary button')).toBe(false);
  });
}

describeInBrowser('the viewer in the preview', ({ open }) => {
  sharedTests(async (folder, choices) => {
    const { page, preview } = await open(folder, `#${choices}`);
    return { page, server: preview };
  });

  test('has tiles for only a few of many cards, and reaches each by scrolling or by keyboard', async () => {
    const cards = Array.from({ length: 900 }, (_, n) => `  - { id: c${n}, name: Club, colour: red }\n`);
    const { page } = await open(smallDeck({ 'cards.yaml': `cards:\n${cards.join('')}` }), '#card=c0');
    await page.waitForSelector('dialog');
    for (const key of ['ArrowLeft', 'ArrowLeft', 'Escape']) await page.keyboard.press(key);
    await soon(() => focused(page)).toBe('c898');
    await page.keyboard.press('Home');
    expect(await focused(page)).toBe('c0');
    await page.setViewportSize({ width: 500, height: 600 });
    await soon(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(500);
    // The page grows as the tiles take their new places.
    await soon(async () => {
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight / 2));
      return tile(page, 'c453').locator('img').count();
    }).toBe(1);
    expect((await shownIds(page)).length).toBeLessThan(200);
    expect(await focused(page)).toBe('c0');
  });

  test('takes back why a download failed once the file is mended', async () => {
    const folder = smallDeck();
    const { page } = await open(folder, '#view=sheets');
    // The file breaks after the click, before the page knows of it.
    await page.route(/download\.pdf/, async (route) => {
      edit(folder, 'cards.yaml', '    cost: 3', '   cost: 3');
      await page.waitForSelector('.notice');
      await route.continue();
    });
    await page.click('text=Download PDF');
    await soon(() => textOf(page, '.document')).toContain('A file of the deck is broken');
    writeFileSync(join(folder, 'cards.yaml'), CARDS);
    await soon(() => textOf(page, '.document')).not.toContain('broken');
  });
});

describeStudio('the viewer in the studio', ({ open }) => {
  sharedTests((folder, choices) => open(folder, `screen=gallery&${choices}`));

  test('leads from a card to its data and its layout', async () => {
    const { page } = await open(smallDeck(), 'screen=gallery');
    for (const [button, screen] of Object.entries({ 'Edit its data': 'data', 'Edit its layout': 'layout' })) {
      await tile(page, 'bow').click();
      await page.getByRole('button', { name: button }).click();
      const choices = new URLSearchParams(new URL(page.url()).hash.slice(1));
      expect([choices.get('screen'), choices.get('card')]).toEqual([screen, 'bow']);
      await page.getByRole('button', { name: 'Gallery' }).click();
    }
  });
});
