import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { whenLoaded } from '../../engine/base/loader.ts';
import { errorCode, errorMessage } from '../../engine/base/messages.ts';
import { UsageError } from '../../engine/base/problems.ts';
import { withPictures } from '../../engine/commands/shared/draw.ts';
import { SIDES } from '../../engine/model/game.ts';
import { writePdf } from '../../engine/output/pdf/write-pdf.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { BLEED_MM } from './components.ts';
import { DOCUMENT_KINDS, type DocumentName, type Documents } from './documents.ts';
import { feedPage } from './feed.ts';
import { LiveDeck } from './live-deck.ts';
import { digest, lookDigest, svgOf, thumbnailOf } from './pictures.ts';
import type { DocumentDetails, LookReply } from './protocol.ts';
import { type DeckOptions, problemsForLanguage } from './snapshot.ts';
import { isCardSide, type View } from './view.ts';

// The preview's web server, which answers only to its own page on this computer.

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

const STYLE_SHEETS = ['base', 'gallery', 'problems', 'large-view', 'shapes'];

const USUAL_PORT = 4747;
const PORTS_TRIED = 20;
const ANY_PORT = 0;
const LAST_PORT = 65_535;

export interface PreviewOptions extends DeckOptions {
  /** 0 means any free port. */
  readonly port?: string | number;
}

export async function startPreview(options: PreviewOptions) {
  const asked = portOf(options.port);
  const { files, build } = readPageFiles();
  const deck = await LiveDeck.open(options);

  const serve = async (request: IncomingMessage, response: ServerResponse) => {
    refuseForeignRequest(request);
    if (!request.url?.startsWith('/')) throw new HttpError(400, 'That is no address of the preview.');
    const url = new URL(`http://${LOOPBACK}${request.url}`);
    if (url.pathname === '/events') {
      response.writeHead(200, { ...SAFE_HEADERS, 'Content-Type': 'text/event-stream' });
      feedPage(deck, url.searchParams.getAll('lang'), build, response);
    } else send(response, 200, files.get(url.pathname) ?? (await deck.traffic.urgent(() => answer(deck, url))));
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
function readPageFiles() {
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

interface Reply {
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly headers?: Readonly<Record<string, string>>;
}

class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const LARGEST_THUMBNAIL = 2000;

function orNotFound<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw new HttpError(404, 'The deck has no such thing.');
  return thing;
}

const among = <Name extends string>(names: readonly Name[], query: URLSearchParams) =>
  orNotFound(names.find((name) => name === query.get('of')));

const having = (documents: Documents | undefined, name: DocumentName) =>
  orNotFound(documents?.has(name) ? documents : undefined);

const immutable = (type: string, body: Uint8Array): Reply => ({
  type,
  body,
  headers: { 'Cache-Control': 'private, max-age=86400, immutable' },
});

const json = (value: object): Reply => ({ type: 'application/json', body: JSON.stringify(value) });

/** Answers the page's questions about the deck. No part of an address is ever taken for a path. */
export const answer = (deck: LiveDeck, url: URL) => whenLoaded(() => route(deck, url));

async function route(deck: LiveDeck, { pathname, searchParams: query }: URL): Promise<Reply> {
  const { view, blockers } = await deck.stateOf(query.get('lang') ?? '');
  const id = query.get('id') ?? '';
  const component = query.get('component') ?? undefined;
  switch (pathname) {
    case '/look':
    case '/thumbnail.jpg':
    case '/picture.svg': {
      const of = among([...SIDES, ...DOCUMENT_KINDS], query);
      const drawing = orNotFound(await view?.drawing({ of, id, component }));
      deck.emit('drawn');
      const look = await lookDigest(drawing);
      if (pathname === '/look') return json({ look, isBroken: drawing.isBroken } satisfies LookReply);
      // A save may have come between the page's two questions, and then it will ask again.
      if (look !== query.get('look')) throw new HttpError(410, 'It no longer looks like that.');
      if (pathname === '/picture.svg')
        return immutable('image/svg+xml', await svgOf(look, drawing, isCardSide(of) ? BLEED_MM : 0));
      const size = Number(query.get('size'));
      if (!(size >= 1 && size <= LARGEST_THUMBNAIL)) throw new HttpError(400, 'There is no picture of that size.');
      return immutable('image/jpeg', await thumbnailOf(look, drawing, size));
    }
    case '/card':
      return json(orNotFound(view?.details(id)));
    case '/document': {
      const name = { of: among(DOCUMENT_KINDS, query), component };
      const { documents } = await orNotFound(view).documentsFor(name.of);
      return json({ pages: await having(documents, name).extents(name) } satisfies DocumentDetails);
    }
    case '/download.pdf':
      if (blockers.length > 0) throw new HttpError(409, 'A file of the deck is broken. Mend it, and try again.');
      return pdfOf(orNotFound(view), { of: among(view?.facts.documents ?? [], query), component });
    default:
      throw new HttpError(404, 'There is no such page.');
  }
}

/** `build` would write nothing of a deck with errors, so such a file says so in its name. */
async function pdfOf(view: View, which: DocumentName): Promise<Reply> {
  const problems = problemsForLanguage(view.snapshot);
  const documents = having(await view.freshDocuments(problems), which);
  const chunks: Uint8Array[] = [];
  await withPictures([documents.edition], async () => {
    chunks.length = 0;
    await writePdf(nodeHost, orNotFound(await documents.whole(which)), (chunk) => chunks.push(chunk));
  });
  const hasErrors = problems.fails() || view.problemList().some(({ severity }) => severity === 'error');
  const name = `${view.language}-${documents.nameOf(which)}${hasErrors ? '-with-errors' : ''}.pdf`;
  const headers = { 'Content-Disposition': `attachment; filename="${name.replace(/[^\w.-]/g, '-')}"` };
  return { type: 'application/pdf', body: Buffer.concat(chunks), headers };
}
