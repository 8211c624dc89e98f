// The web server of the preview and the studio, which answers only to its own page on this computer.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode, errorMessage } from '../../engine/base/messages.ts';
import { UsageError } from '../../engine/base/problems.ts';
import type { LiveDeck } from '../live/live-deck.ts';

const LOOPBACK = '127.0.0.1';

/** Any port is allowed, so that one can be forwarded from a container or another computer. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

const safeHeaders = (policy: string) => ({
  'Content-Security-Policy': `default-src 'none'; ${policy}; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
});

const USUAL_PORT = 4747;
const PORTS_TRIED = 20;
const ANY_PORT = 0;
const LAST_PORT = 65_535;

export interface Reply {
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly headers?: Readonly<Record<string, string>>;
}

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers?: Reply['headers'],
  ) {
    super(message);
  }
}

interface Service {
  /** What messages call it. */
  readonly name: string;
  readonly port: number | undefined;
  /** The page's sources of scripts, styles and pictures. */
  readonly policy: string;
}

/** It gives no reply if it has started a stream. */
type Handler = (request: IncomingMessage, url: URL, response: ServerResponse) => Promise<Reply | undefined>;

/** Closing the server closes the deck too. */
export async function serveDeck(deck: LiveDeck, { name, port: asked, policy }: Service, handle: Handler) {
  const server = createServer(async (request, response) => {
    for (const [header, value] of Object.entries(safeHeaders(policy))) response.setHeader(header, value);
    try {
      const reply = await handle(request, ownAddress(request, name), response);
      if (reply) send(response, 200, reply);
    } catch (error) {
      const { status = 500, headers } = error instanceof HttpError ? error : {};
      send(response, status, { type: 'text/plain; charset=utf-8', body: errorMessage(error), headers });
    }
  });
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
  response.writeHead(status, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body), ...headers }).end(body);
}

/** Gives the function that writes to a reply which goes on. */
export function startStream(response: ServerResponse, type: string): (text: string) => void {
  response.writeHead(200, { 'Content-Type': type });
  return (text) => {
    // Left to itself, Node would hold this back until the work in hand is done.
    response.cork();
    response.write(text);
    response.uncork();
  };
}

function ownAddress({ url, headers }: IncomingMessage, name: string): URL {
  // A web site can point its own name at this computer, but cannot hide that name.
  if (!LOOPBACK_HOST.test(headers.host ?? '')) throw new HttpError(403, `The ${name} answers only to localhost.`);
  // Another site may link to the page, and no more.
  if (/^(cross|same)-site$/.test(String(headers['sec-fetch-site'])) && url !== '/')
    throw new HttpError(403, `The ${name} answers only to its own page.`);
  if (!url?.startsWith('/')) throw new HttpError(400, `That is no address of the ${name}.`);
  return new URL(`http://${LOOPBACK}${url}`);
}

export function portOf(typed: string | number | undefined): number | undefined {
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
      if (errorCode(error) === 'EADDRINUSE') reason = 'is in use, perhaps by another preview or studio';
      else if (errorCode(error) === 'EACCES') reason = 'is reserved by the system';
      else throw error;
    }
  }
  throw new UsageError(`port ${ports[0]} ${reason}`, 'choose another with --port, or leave that out to get a free one');
}
