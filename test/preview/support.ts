import { afterAll, afterEach, beforeAll, describe, inject } from 'vitest';
import { makeDeck } from '../support/deck.ts';
import { findChromium, launchChromium, runPreview } from './chromium.mjs';

export const FACE = `<svg viewBox="0 0 63.5 88.9">
  <rect x="-3" y="-3" width="69.5" height="94.9" fill="{{colour}}"/>
  <textbox x="5" y="20" width="53" height="12" font-size="12pt" min-size="8pt">{{text}}</textbox>
  <textbox x="5" y="5" width="53">{{name}} {{cost}}</textbox>
</svg>`;

export const CARDS = `title: Tools
cards:
  - id: axe
    name: Axe
    category: weapon
    type: heavy
    cost: 3
    colour: red
    text: Chop.
  - id: bow
    name: Bow
    category: weapon
    type: light
    cost: 2
    colour: lime
    text: Beats the {cards.axe.name}.
  - id: cape
    name: Cápe
    category: clothes
    type: light
    cost: 1
    colour: blue
    text: Warm.
`;

export const smallDeck = (files = {}) =>
  makeDeck({ 'cards.yaml': CARDS, 'templates/cards/default.svg.hbs': FACE, ...files });

export const tile = (page, id) => page.locator(`.tile[data-id="${id}"]`);
export const pictureOf = (page, id) => tile(page, id).locator('img').first().getAttribute('src');
export const shownIds = (page) => page.$$eval('.tile', (tiles) => tiles.map(({ dataset }) => dataset.id));
export const focused = (page) => page.evaluate(() => document.activeElement.dataset.id ?? document.activeElement.id);
export const textOf = (page, selector) => page.locator(selector).innerText();
export const choice = (label) => `select[aria-label="${label}"]`;

/** A test races a real browser, so CI gives it a second try. Elsewhere a race shows at once, and can be mended. */
export const IN_BROWSER = { tags: ['journey'], retry: process.env.CI ? 1 : 0 };

export const EVERYDAY = { tags: ['everyday'] };

/** Tests in a real browser. They are skipped if there is none, unless SCROLLWORK_NEEDS_BROWSER is set. */
export function describeInBrowser(name, define) {
  describe.skipIf(!findChromium() && !process.env.SCROLLWORK_NEEDS_BROWSER)(name, IN_BROWSER, () => {
    let browser;
    const endings = [];
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterEach(() => Promise.all(endings.splice(0).map((end) => end())));
    afterAll(() => browser?.close());
    const serve = async (...args) => {
      const preview = await runPreview(inject('cli'), ...args);
      endings.push(preview.stop);
      return preview;
    };
    const open = async (folder, hash = '') => {
      const [preview, page] = await Promise.all([
        serve(folder),
        browser.newPage({ viewport: { width: 900, height: 600 } }),
      ]);
      endings.push(() => page.close());
      const [requests, mishaps] = [[], []];
      page.on('request', (request) => requests.push(request.url()));
      page.on('pageerror', (error) => mishaps.push(error.message));
      page.on('console', (message) => /Content Security/.test(message.text()) && mishaps.push(message.text()));
      await page.goto(preview.url + hash);
      return { page, preview, requests, mishaps };
    };
    define({ open, serve });
  });
}
