// The studio on the Node host. Anyone on this computer can load the page, but only its user has the token.

import { timingSafeEqual } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { dirname, resolve } from 'pathe';
import { randomId } from '../../../engine/base/bytes.ts';
import { kindOfPath } from '../../../engine/base/files.ts';
import { systemReason } from '../../../engine/base/messages.ts';
import { UsageError } from '../../../engine/base/problems.ts';
import { pathOfDeck } from '../../../engine/model/read/read-file.ts';
import { nodeHost } from '../../../hosts/node/index.ts';
import { digest } from '../../live/pictures.ts';
import { HttpError, portOf, serveDeck, startStream } from '../../preview/loopback.ts';
import type { PreviewOptions } from '../../preview/server.ts';
import { Backend } from '../backend/backend.ts';
import { Studio } from '../backend/studio.ts';
import type { Call } from '../protocol.ts';
import { pack, unpack } from '../wire.ts';
import { diskStore } from './disk-store.ts';

/** The text editor writes its own style sheet. Pictures come as bytes, so SVG is only ever shown as an image. */
const POLICY = "script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scrollwork</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script>
<body><noscript>The studio needs JavaScript.</noscript></body>
</html>`;

export async function startStudio({ deck = '.', port: typed, ...options }: PreviewOptions) {
  const port = portOf(typed);
  const { files, build } = readPageFiles();
  const folder = folderOf(deck);
  const file = kindOfPath(nodeHost, deck) === 'folder' ? undefined : resolve(deck);
  const studio = new Studio(nodeHost, diskStore(folder), folder, { ...options, deck: file });
  const backend = new Backend(studio, build);
  await studio.deck.refresh();
  const token = randomId();
  const server = await serveDeck(
    studio.deck,
    { name: 'studio', port, policy: POLICY },
    async (request, url, response) => {
      const file = request.method === 'GET' && files.get(url.pathname);
      if (file) return file;
      if (!['/call', '/events'].includes(url.pathname)) throw new HttpError(404, 'There is no such page.');
      refuseStranger(request, token);
      if (url.pathname === '/call') {
        const reply = await backend.call(unpack(await buffer(request)) as Call);
        return { type: 'application/octet-stream', body: pack(reply) };
      }
      const write = startStream(response, 'application/x-ndjson');
      const listener = { send: (text: string) => write(`${text}\n`), fail: () => response.destroy() };
      response.on('close', backend.listen(url.searchParams.getAll('lang'), listener));
    },
  );
  // What follows # is sent to no server, and so is in no log.
  return { ...server, url: `${server.url}#token=${token}` };
}

/** A name that is not there yet is that of a new game, unless it looks like a mistyped file's. */
function folderOf(deck: string): string {
  const path = resolve(pathOfDeck(nodeHost, deck));
  const kind = kindOfPath(nodeHost, path);
  if (kind) return kind === 'file' ? dirname(path) : path;
  const hint = 'name a file of cards, or a folder for a new game';
  if (/\.[a-z]{3,4}(#|$)/i.test(deck)) throw new UsageError(`there is no file "${deck}"`, hint);
  try {
    mkdirSync(path, { recursive: true });
    return path;
  } catch (error) {
    throw new UsageError(`the folder "${deck}" cannot be made: ${systemReason(error)}`, hint);
  }
}

function refuseStranger({ method, headers }: IncomingMessage, token: string): void {
  if (method !== 'POST') throw new HttpError(405, 'The studio takes only POST here.', { Allow: 'POST' });
  if (headers.origin !== `http://${headers.host}`) throw new HttpError(403, 'The studio answers only to its own page.');
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${token}`)];
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
    throw new HttpError(401, 'Open the address that "scrollwork studio" shows in the terminal.');
}

function readPageFiles() {
  // scripts/compile.mjs puts the page's script and styles beside the program.
  const compiled = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');
  const files = new Map([
    ['/', { type: 'text/html; charset=utf-8', body: PAGE }],
    ['/page.css', { type: 'text/css; charset=utf-8', body: compiled('studio-page.css') }],
    ['/page.js', { type: 'text/javascript; charset=utf-8', body: compiled('studio-page.js') }],
    ['/icon.svg', { type: 'image/svg+xml', body: readFileSync(nodeHost.bundled('assets/preview/icon.svg'), 'utf8') }],
  ]);
  return { files, build: digest(nodeHost, ...Array.from(files.values(), ({ body }) => body)) };
}
