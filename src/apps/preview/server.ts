import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { errorMessage } from '../../engine/base/messages.ts';
import { Feed } from './feed.ts';
import { LOOPBACK, Refusal, refuseStrangers, SAFE_HEADERS } from './guards.ts';
import { listen, portOf } from './listen.ts';
import { LiveDeck } from './live-deck.ts';
import { type Answer, readPageFiles } from './page-files.ts';
import type { DeckOptions } from './reading.ts';
import { Renderings } from './renderings.ts';

export interface PreviewOptions extends DeckOptions {
  /** 0 is any that is free. */
  readonly port?: string | number;
}

interface Preview {
  readonly url: string;
  close(): Promise<void>;
}

function send(response: ServerResponse, status: number, { type, body, headers }: Answer): void {
  const length = Buffer.byteLength(body);
  response.writeHead(status, { ...SAFE_HEADERS, 'Content-Type': type, 'Content-Length': length, ...headers }).end(body);
}

/** Serves a deck's live page to this computer alone. */
export async function startPreview(options: PreviewOptions): Promise<Preview> {
  const asked = portOf(options.port);
  const { files, build } = readPageFiles();
  const deck = await LiveDeck.open(options);
  const renderings = new Renderings(deck);

  const serve = async (request: IncomingMessage, response: ServerResponse) => {
    refuseStrangers(request);
    if (!request.url?.startsWith('/')) throw new Refusal(400, 'That is no address of the preview.');
    const url = new URL(`http://${LOOPBACK}${request.url}`);
    if (url.pathname === '/events') {
      response.writeHead(200, { ...SAFE_HEADERS, 'Content-Type': 'text/event-stream' });
      new Feed(deck, url.searchParams.getAll('lang'), build, response).start();
    } else send(response, 200, files.get(url.pathname) ?? (await deck.traffic.urgent(() => renderings.answer(url))));
  };
  const server = createServer((request, response) =>
    serve(request, response).catch((error) => {
      const status = error instanceof Refusal ? error.status : 500;
      const headers = status === 405 ? { Allow: 'GET' } : undefined;
      send(response, status, { type: 'text/plain; charset=utf-8', body: errorMessage(error), headers });
    }),
  );

  try {
    const port = await listen(server, asked);
    // While the user opens the page, this loads the fonts and icons and lets the engine learn the code.
    deck.standing(deck.usualLanguage ?? '').then(({ view }) => view && deck.verify(view));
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
