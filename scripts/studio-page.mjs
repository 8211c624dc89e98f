// Makes dist/studio.html: the page, its worker, and the fonts and icons, in one file that asks for no other.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { browserScript, DICTIONARIES, shippedFiles } from './browser.mjs';
import { noticesOf, RULE } from './notices.mjs';

/** The browser itself unpacks gzip, several times faster than a script could. */
const packed = (id, content) =>
  `<script type="application/gzip" id="${id}">${gzipSync(content).toString('base64')}</script>`;

const read = (path) => readFileSync(path, 'utf8');

/** `settings` are esbuild's for a page. */
export async function studioPage(settings) {
  const [page, worker] = await Promise.all([
    build({ ...settings, entryPoints: ['src/apps/studio/standalone/main.tsx'], write: false }),
    browserScript('src/apps/studio/standalone/worker.ts'),
  ]);
  const [script, styles] = ['.js', '.css'].map((end) => page.outputFiles.find(({ path }) => path.endsWith(end)).text);
  // After "<!--" in a script, a browser may not take the next closing tag for the script's end.
  const code = script.replaceAll('<!--', '\\x3c!--');
  // The browser itself then refuses any request, and any script but this. A library for fonts makes functions from text.
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(code).digest('base64')}' 'unsafe-eval'`,
    'worker-src blob:',
    "style-src 'unsafe-inline'",
    'img-src blob: data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  // The file is passed on by itself, so it carries the licences of all that is in it.
  const licences = [
    ...['LICENSE', 'CREDITS.md', ...readdirSync('fonts/licences').map((name) => `fonts/licences/${name}`)].map(read),
    noticesOf([page, worker], ['@iconify-json/game-icons', ...DICTIONARIES]),
  ];
  // The engine comes first, so that it starts while the rest of the file is being read.
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scrollwork</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read('assets/preview/icon.svg'))}">
<style>${styles}body:empty::before{content:"Opening the studio… If nothing happens, update your browser.";display:block;padding:2em}</style>
${packed('worker', worker.script)}
<script type="module" async>${code}</script>
<script type="text/plain" id="licences">${licences.join(RULE).replace(/<(?=\/?script|!--)/gi, '< ')}</script>
${packed('shipped', shippedFiles(6))}
`;
}
