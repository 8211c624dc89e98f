import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { GAME, gameFiles } from '../proofing/game.ts';
import { soon } from '../studio/support.ts';
import { edit, makeDeck, scrollwork } from '../support/deck.ts';
import {
  CARDS,
  choice,
  describeInBrowser,
  EVERYDAY,
  FACE,
  focused,
  pictureOf,
  shownIds,
  smallDeck,
  textOf,
  tile,
} from './support.ts';

async function colourOf(element) {
  const { data, info } = await sharp(await element.screenshot())
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const at = 3 * (Math.round(0.7 * info.height) * info.width + Math.round(info.width / 2));
  return [...data.subarray(at, at + 3)].map((value) => Math.round(value / 16));
}

describeInBrowser('the preview in Chromium', ({ open, serve }) => {
  test('follows saves, breaks and mends, and keeps the scroll position and the filters', EVERYDAY, async () => {
    const filler = Array.from({ length: 60 }, (_, n) => `  - { name: Club ${n}, category: weapon, colour: grey }\n`);
    const folder = smallDeck({ 'cards.yaml': CARDS.replace('cards:\n', `cards:\n${filler.join('')}`) });
    const { page, requests, mishaps, preview } = await open(folder, '#category=weapon');
    await tile(page, 'axe').scrollIntoViewIfNeeded();
    await soon(() => textOf(page, '#status')).toBe('No problems');
    const [first, scroll] = [await pictureOf(page, 'axe'), await page.evaluate(() => scrollY)];
    expect(scroll).toBeGreaterThan(1000);
    expect(await tile(page, 'club-30').locator('img').count()).toBe(0);

    await tile(page, 'club-59').locator('img').waitFor();
    const drawn = await page.$$eval('.tile:has(img)', (tiles) => tiles.map(({ dataset }) => dataset.id));
    requests.length = 0;
    edit(folder, 'cards.yaml', 'cost: 3', 'cost: 4');
    await soon(() => pictureOf(page, 'axe')).not.toBe(first);
    await soon(() => textOf(page, '#status')).toBe('No problems');
    const painted = requests
      .filter((url) => url.includes('thumbnail'))
      .map((url) => new URL(url).searchParams.get('id'));
    expect(painted.filter((id) => drawn.includes(id))).toEqual(['axe']);

    const good = await pictureOf(page, 'axe');
    const line = edit(folder, 'cards.yaml', '    cost: 4', '   cost: 5');
    await soon(() => textOf(page, '.notice')).toContain(`cards.yaml:${line}`);
    expect(await tile(page, 'axe').innerText()).toContain(`cards.yaml:${line}`);
    expect(await pictureOf(page, 'axe')).toBe(good);

    // Mended as many editors save: under another name, and then renamed.
    const quoting = await pictureOf(page, 'bow');
    const mended = readFileSync(join(folder, 'cards.yaml'), 'utf8').replace('   cost: 5', '    cost: 5');
    writeFileSync(join(folder, 'new'), mended.replace('name: Axe', 'name: Hatchet').replace('red', 'yellow'));
    renameSync(join(folder, 'new'), join(folder, 'cards.yaml'));
    await soon(() => pictureOf(page, 'bow')).not.toBe(quoting);
    await soon(() => pictureOf(page, 'axe')).not.toBe(good);
    expect(await page.isHidden('.notice')).toBe(true);
    expect(await page.evaluate(() => scrollY)).toBe(scroll);
    expect(await shownIds(page)).not.toContain('cape');
    expect(await colourOf(tile(page, 'axe').locator('img'))).toEqual([16, 16, 0]);

    // No card's data changes here.
    const yellow = await pictureOf(page, 'axe');
    writeFileSync(join(folder, 'templates/cards/default.svg.hbs'), FACE.replace('{{colour}}', 'blue'));
    await soon(() => pictureOf(page, 'axe')).not.toBe(yellow);
    expect(requests.filter((url) => !url.startsWith(preview.url))).toEqual([]);
    expect(mishaps).toEqual([]);
  });

  test('shows components in their shapes, and follows them as they are renamed, removed and added', async () => {
    const folder = makeDeck(gameFiles());
    const { page, mishaps } = await open(folder, '#component=dividers');
    const isColoured = async (element, x) => {
      const { data, info } = await sharp(await element.screenshot())
        .removeAlpha()
        .raw()
        .toBuffer({ resolveWithObject: true });
      return data[3 * (Math.round(0.1 * info.height) * info.width + Math.round(x * info.width))] < 100;
    };
    const tabOf = async (element) => [await isColoured(element, 0.15), await isColoured(element, 0.85)];
    await soon(() => shownIds(page)).toEqual(['ships']);
    expect(await tabOf(tile(page, 'ships').locator('img'))).toEqual([true, false]);
    await page.selectOption(choice('Side'), 'back');
    expect(await tabOf(tile(page, 'ships').locator('img'))).toEqual([false, true]);

    await page.selectOption(choice('Component'), 'coins');
    await tile(page, 'gold').click();
    const widths = await page.$$eval('.sides figure:first-child :is(.bleed, .trim:not(.is-fold), .safe)', (lines) =>
      lines.map((line) => Math.round(line.getBBox().width)),
    );
    expect(widths).toEqual([26, 20, 14]);
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Sheets' }).click();
    await soon(() => textOf(page, '.document [role=status]')).toBe('2 pages · A4');
    await page.selectOption(choice('Whose sheets'), 'tiles');
    await soon(() => textOf(page, '.document [role=status]')).toBe('1 page · A4');
    await page.getByRole('button', { name: 'Pieces' }).click();

    const titles = () => page.locator('.shelf:not([hidden]) h2').allInnerTexts();
    const dice = '  dice: { cards: [{ id: six, name: Six }], size: 20mm }\n';
    writeFileSync(join(folder, 'cards.yaml'), GAME.replace('events:', 'omens:').replace(/ {2}coins.*20mm\n/s, dice));
    await soon(titles).toEqual(['Cards', 'Omens', 'Dice', 'Tiles', 'Dividers']);
    expect(await shownIds(page)).toEqual(['gull', 'cog', 'storm', 'calm', 'six', 'reef', 'ships']);
    await tile(page, 'cog').focus();
    for (const _ of [1, 2]) await page.keyboard.press('ArrowDown');
    expect(await focused(page)).toBe('six');
    expect(mishaps).toEqual([]);
  });

  test('searches, filters, opens cards and compares languages by keyboard, and shows text as text', async () => {
    const name = '<img src=x onerror=alert(1)>';
    const folder = smallDeck({
      'cards.yaml': CARDS.replace('name: Bow', `name: "${name}"`).replace('Warm.', 'Warm and long. '.repeat(20)),
      'templates/backs/default.svg.hbs': '<svg viewBox="0 0 63.5 88.9"><rect width="9" height="9"/></svg>',
      'locales/de.po': 'msgid ""\nmsgstr ""\n\nmsgctxt "card.axe.name"\nmsgid "Axe"\nmsgstr "Beil"\n',
    });
    const { page, mishaps } = await open(folder);
    await soon(() => tile(page, 'cape').innerText()).toMatch(/1 error.*does not fit.*cards.yaml:23/s);
    await page.check('text=Has problems');
    // The bow's name is a tag that card text does not have.
    expect(await shownIds(page)).toEqual(['bow', 'cape']);
    await page.uncheck('text=Has problems');
    await page.selectOption(choice('Type'), 'light');
    expect(await shownIds(page)).toEqual(['bow', 'cape']);
    await page.selectOption(choice('Type'), '');
    await page.keyboard.press('/');
    await page.keyboard.type('CAPE warm');
    expect(await shownIds(page)).toEqual(['cape']);
    for (const key of ['Escape', 'Enter', 'Home', 'ArrowRight']) await page.keyboard.press(key);
    expect(await focused(page)).toBe('bow');

    await page.keyboard.press('Enter');
    await soon(() => textOf(page, '.card-facts')).toMatch(/Beats the Axe.\s+12 pt/);
    expect(await textOf(page, '.card-facts')).toContain(name);
    expect(await textOf(page, 'dialog h2')).toBe(name);
    expect(await page.locator('img[src=x]').count()).toBe(0);
    await soon(() => page.locator('.sides img').count()).toBe(2);
    const widthOf = (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().width);
    const perMm = (await widthOf('.sides img')) / 69.5;
    expect((await widthOf('.sides .trim')) / perMm).toBeCloseTo(63.5, 1);
    expect((await widthOf('.sides .safe')) / perMm).toBeCloseTo(57.5, 1);

    await page.keyboard.press('ArrowLeft');
    await page.selectOption(`dialog ${choice('More languages')}`, 'de');
    await page.reload();
    await soon(() => textOf(page, '.card-facts')).toMatch(/Axe.*Beil/s);
    await soon(() => page.locator('.sides img').count()).toBe(4);
    await page.keyboard.press('Escape');
    await soon(() => focused(page)).toBe('axe');
    expect(new URL(page.url()).hash).toBe('#beside=de');

    // Pure red, as Machado's model and the luminance of sRGB have it.
    for (const [vision, colour] of Object.entries({ protanopia: [7, 6, 0], greyscale: [8, 8, 8] })) {
      await page.selectOption(choice('Colour vision'), vision);
      expect(await colourOf(tile(page, 'axe').locator('img').first())).toEqual(colour);
    }
    await page.setViewportSize({ width: 360, height: 640 });
    await page.click('.more');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    expect(mishaps).toEqual([]);
  });

  test('starts on a broken deck, shows and downloads the sheets, and finds a restarted server', async () => {
    const folder = smallDeck({ 'cards.yaml': CARDS.replace('    cost: 3', '   cost: 3') });
    const { page, preview, mishaps } = await open(folder, '#view=sheets');
    await soon(() => textOf(page, '.notice')).toContain('cards.yaml:7');
    writeFileSync(join(folder, 'cards.yaml'), CARDS);
    await page.waitForSelector('.pages img');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('text=Download PDF')]);
    await scrollwork('build', folder);
    expect(download.suggestedFilename()).toBe('en-cards-a4.pdf');
    expect(readFileSync(await download.path()).equals(readFileSync(join(folder, 'output/en/cards-a4.pdf')))).toBe(true);

    expect(await preview.stop()).toBe(0);
    await page.waitForSelector('.notice');
    edit(folder, 'cards.yaml', 'Tools', 'Toys');
    await serve(folder, '--port', new URL(preview.url).port);
    await soon(() => textOf(page, 'h1')).toBe('Toys');
    expect(await page.isHidden('.notice')).toBe(true);
    expect(mishaps).toEqual([]);
  });
});
