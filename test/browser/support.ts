import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { browserScript, shippedFiles } from '../../scripts/browser.mjs';
import { launchChromium } from '../preview/chromium.mjs';
import { makeDeck } from '../support/deck.ts';

/** Each file in a folder and below it, by its path from there. */
export const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path))]),
  );

const packed = (files) => {
  const entries = Object.entries(files).map(([path, file]) => [path, typeof file === 'string' ? strToU8(file) : file]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 0 })).toString('base64');
};

/** Starts the engine in a worker of a page that is opened from disk, which allows the least. */
export async function engineInChromium() {
  const folder = makeDeck({
    'page.html': '<!doctype html><input type="file" multiple>',
    'worker.js': (await browserScript('test/browser/worker.ts')).script,
    'shipped.zip': shippedFiles(1),
  });
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(folder, 'page.html')).href);
  const requests = [];
  page.context().on('request', (request) => request.url().startsWith('blob:') || requests.push(request.url()));
  await page.setInputFiles('input', [join(folder, 'worker.js'), join(folder, 'shipped.zip')]);
  await page.evaluate(async () => {
    const [script, zip] = document.querySelector('input').files;
    const worker = new Worker(URL.createObjectURL(new Blob([await script.text()])));
    const answer = () =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      });
    await answer();
    let shipped = new Uint8Array(await zip.arrayBuffer());
    window.ask = async (message) => {
      worker.postMessage({
        ...message,
        shipped,
        zip: Uint8Array.from(atob(message.zip), (byte) => byte.charCodeAt(0)),
      });
      shipped = undefined;
      const { zip = [], ...rest } = await answer();
      let bytes = '';
      for (let at = 0; at < zip.length; at += 8192) bytes += String.fromCharCode(...zip.subarray(at, at + 8192));
      return { ...rest, zip: btoa(bytes) };
    };
  });
  return {
    requests,
    close: () => browser.close(),
    /** Runs a command on a deck with these files, in the folder `/deck`. Gives its result and the files that it wrote. */
    async run(command, files, options = {}) {
      const message = { command, zip: packed(files), options: { deck: '/deck', ...options } };
      const { result, zip, error } = await page.evaluate((message) => window.ask(message), message);
      if (error) throw new Error(error);
      return { ...result, files: unzipSync(Buffer.from(zip, 'base64')) };
    },
  };
}
