import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, inject } from 'vitest';
import { Backend } from '../../src/apps/studio/backend/backend.ts';
import { Studio } from '../../src/apps/studio/backend/studio.ts';
import { diskStore } from '../../src/apps/studio/server/disk-store.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { findChromium, launchChromium, runStudio } from '../preview/chromium.mjs';
import { IN_BROWSER } from '../preview/support.ts';

const require = createRequire(import.meta.url);

export const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

/** Undefined if there is no such file. */
export function fileIn(folder, path) {
  try {
    return readFileSync(join(folder, path), 'utf8');
  } catch {}
}

let calls = 0;

/** A studio on a folder of the disk, with no server and no watcher. `call` throws the failure, if there is one. */
export async function openBackend(folder, options = {}) {
  const store = { ...diskStore(folder), watch: () => ({ follow() {}, close() {} }) };
  const backend = new Backend(new Studio(nodeHost, store, folder, options));
  const { studio } = backend;
  await studio.deck.refresh();
  const call = async (name, args = {}) => {
    await studio.deck.refresh();
    const { result, failure } = await backend.call({ id: String(++calls), name, args });
    if (failure) throw Object.assign(new Error(failure.message), failure);
    return result;
  };
  return { backend, studio, call };
}

/** What axe finds wrong with the page as it is, in the light look and in the dark. */
export async function axeFaults(page) {
  if (await page.evaluate('!window.axe?.run'))
    await page.evaluate(`${readFileSync(require.resolve('axe-core/axe.min.js'))};0`);
  const faults = [];
  for (const [colorScheme, runOnly] of [['dark', ['color-contrast']], ['light']]) {
    await page.emulateMedia({ colorScheme });
    // To name each element that passes, and send that here, would take longer than the checks.
    const violations = await page.evaluate(
      async (options) => (await axe.run({ ...options, resultTypes: ['violations'] })).violations,
      runOnly ? { runOnly } : {},
    );
    faults.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${colorScheme} ${id} ${target}`)));
  }
  return faults;
}

/** Tests in a real browser, at 1280 × 720. Each fails on an error in the page, and on a request to anywhere else. */
export function describeStudio(name, define) {
  describe.skipIf(!findChromium() && !process.env.SCROLLWORK_NEEDS_BROWSER)(name, IN_BROWSER, () => {
    let browser;
    const [endings, mishaps] = [[], []];
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterEach(async () => {
      await Promise.all(endings.splice(0).map((end) => end()));
      expect(mishaps.splice(0)).toEqual([]);
    });
    afterAll(() => browser?.close());
    const serve = async (...args) => {
      const server = await runStudio(inject('cli'), ...args);
      endings.push(server.stop);
      return server;
    };
    const newPage = async (isOwn) => {
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
      endings.push(() => context.close());
      context.on('weberror', (error) => mishaps.push(error.error().stack));
      context.on('console', (message) => /Content Security/.test(message.text()) && mishaps.push(message.text()));
      context.on('request', (request) => {
        if (!/^(blob|data):/.test(request.url()) && !isOwn(request.url())) mishaps.push(request.url());
      });
      return context.newPage();
    };
    /** `choices` are those of the address, as in `screen=layout&card=axe`. */
    const open = async (folder, choices = '') => {
      const [server, page] = await Promise.all([serve(folder), newPage((url) => url.startsWith('http://127'))]);
      await page.goto(`${server.url}&${choices}`);
      return { page, server, context: page.context() };
    };
    /** A page that is yet to go to `address`, and may ask for nothing else. */
    const alone = (address) => newPage((url) => url.split('#')[0] === address);
    define({ open, serve, alone });
  });
}
