// The preview's web server, which answers only to its own page on this computer.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode, errorMessage } from '../../engine/base/messages.ts';
import { UsageError } from '../../engine/base/problems.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { Feed } from './feed.ts';
import { LiveDeck } from './live-deck.ts';
import { digest } from './pictures.ts';
import { HttpError, type Reply, Routes } from './routes.ts';
import type { DeckOptions } from './snapshot.ts';

const LOOPBACK = '127.0.0.1';

/** Any port is allowed, so that one can be forwarded from a container or another computer. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

const SAFE_HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

const STYLE_SHEETS = ['base', 'gallery', 'problems', 'large-view'];

const USUAL_PORT = 4747;
const PORTS_TRIED = 20;
const ANY_PORT = 0;
const LAST_PORT = 65_535;

export interface PreviewOptions extends DeckOptions {
  /** 0 means any free port. */
  readonly port?: string | number;
}

interface Preview {
  readonly url: string;
  close(): Promise<void>;
}

export async function startPreview(options: PreviewOptions): Promise<Preview> {
  const asked = portOf(options.port);
  const { files, build } = readPageFiles();
  const deck = await LiveDeck.open(options);
  const routes = new Routes(deck);

  const serve = async (request: IncomingMessage, response: ServerResponse) => {
    refuseForeignRequest(request);
    if (!request.url?.startsWith('/')) throw new HttpError(400, 'That is no address of the preview.');
    const url = new URL(`http://${LOOPBACK}${request.url}`);
    if (url.pathname === '/events') {
      response.writeHead(200, { ...SAFE_HEADERS, 'Content-Type': 'text/event-stream' });
      new Feed(deck, url.searchParams.getAll('lang'), build, response).start();
    } else send(response, 200, files.get(url.pathname) ?? (await deck.traffic.urgent(() => routes.answer(url))));
  };
  const server = createServer((request, response) =>
    serve(request, response).catch((error) => {
      const status = error instanceof HttpError ? error.status : 500;
      const headers = status === 405 ? { Allow: 'GET' } : undefined;
      send(response, status, { type: 'text/plain; charset=utf-8', body: errorMessage(error), headers });
    }),
  );

  try {
    const port = await listen(server, asked);
    // While the user opens the page, this loads the fonts and icons and warms up V8.
    deck.stateOf(deck.defaultLanguage ?? '').then(({ view }) => view && deck.verify(view));
    return {
      url: `http://${LOOPBACK}:${port}/`,
      async close() {
        deck.close();
        server.close().closeAllConnections();
        await once(server, 'close');
      },
    };
  } catch (error) {
    deck.close();
    throw error;
  }
}

function send(response: ServerResponse, status: number, { type, body, headers }: Reply): void {
  const length = Buffer.byteLength(body);
  response.writeHead(status, { ...SAFE_HEADERS, 'Content-Type': type, 'Content-Length': length, ...headers }).end(body);
}

function refuseForeignRequest({ method, url, headers }: IncomingMessage): void {
  // A web site can point its own name at this computer, but cannot hide that name.
  if (!LOOPBACK_HOST.test(headers.host ?? '')) throw new HttpError(403, 'The preview answers only to localhost.');
  if (method !== 'GET') throw new HttpError(405, 'The preview only shows things.');
  // Another site may link to the page, and no more.
  if (/^(cross|same)-site$/.test(String(headers['sec-fetch-site'])) && url !== '/')
    throw new HttpError(403, 'The preview answers only to its own page.');
}

/** The only files that are ever served, by their addresses. By `build`, an open page knows that it must reload. */
function readPageFiles(): { files: ReadonlyMap<string, Reply>; build: string } {
  const asset = (name: string) => readFileSync(nodeHost.bundled(`assets/preview/${name}`), 'utf8');
  // scripts/compile.mjs puts the page's script beside the program.
  const script = readFileSync(new URL('preview-page.js', import.meta.url), 'utf8');
  const styles = STYLE_SHEETS.map((name) => asset(`${name}.css`)).join('\n');
  const files = new Map([
    ['/', { type: 'text/html; charset=utf-8', body: asset('index.html') }],
    ['/page.css', { type: 'text/css; charset=utf-8', body: styles }],
    ['/page.js', { type: 'text/javascript; charset=utf-8', body: script }],
    ['/icon.svg', { type: 'image/svg+xml', body: asset('icon.svg') }],
  ]);
  return { files, build: digest(JSON.stringify([...files])) };
}

function portOf(typed: string | number | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\d{1,5}$/.test(String(typed)) && Number(typed) <= LAST_PORT) return Number(typed);
  throw new UsageError(`--port cannot be "${typed}"`, `give a number up to ${LAST_PORT}, or 0 for any free port`);
}

/** Listens on the port that was asked for, or else on the first free one from `usual`, and returns it. */
export async function listen(server: Server, asked: number | undefined, usual = USUAL_PORT): Promise<number> {
  const ports = asked === undefined ? [...Array.from({ length: PORTS_TRIED }, (_, n) => usual + n), ANY_PORT] : [asked];
  let reason = '';
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (errorCode(error) === 'EADDRINUSE') reason = 'is in use, perhaps by another preview';
      else if (errorCode(error) === 'EACCES') reason = 'is reserved by the system';
      else throw error;
    }
  }
  throw new UsageError(`port ${ports[0]} ${reason}`, 'choose another with --port, or leave that out to get a free one');
}
