import { readFileSync } from 'node:fs';
import { whenLoaded } from '../../engine/base/loader.ts';
import { withPictures } from '../../engine/commands/shared/draw.ts';
import { SIDES } from '../../engine/model/game.ts';
import { writePdf } from '../../engine/output/pdf/write-pdf.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { watchDisk } from '../../hosts/node/watcher.ts';
import { DOCUMENT_KINDS, type Documents } from '../live/documents.ts';
import { feedPage } from '../live/feed.ts';
import { LiveDeck } from '../live/live-deck.ts';
import { digest } from '../live/pictures.ts';
import type { DocumentName, LookReply } from '../live/protocol.ts';
import { cardOf, documentOf, lookOf } from '../live/questions.ts';
import { type DeckOptions, problemsForLanguage } from '../live/snapshot.ts';
import type { View } from '../live/view.ts';
import { HttpError, portOf, type Reply, serveDeck, startStream } from './loopback.ts';

// The preview's web server, which answers only to its own page on this computer.

const POLICY = "script-src 'self'; style-src 'self'; img-src 'self' data:";
const RECONNECT_MS = 500;

export interface PreviewOptions extends DeckOptions {
  /** 0 means any free port. */
  readonly port?: string | number;
}

export async function startPreview(options: PreviewOptions) {
  const port = portOf(options.port);
  const { files, build } = readPageFiles();
  const deck = await LiveDeck.open(nodeHost, watchDisk, options);
  return serveDeck(deck, { name: 'preview', port, policy: POLICY }, async (request, url, response) => {
    if (request.method !== 'GET') throw new HttpError(405, 'The preview only shows things.', { Allow: 'GET' });
    if (url.pathname !== '/events') return files.get(url.pathname) ?? deck.traffic.urgent(() => answer(deck, url));
    const write = startStream(response, 'text/event-stream');
    write(`retry: ${RECONNECT_MS}\n\n`);
    const listener = { send: (text: string) => write(`data: ${text}\n\n`), fail: () => response.destroy() };
    response.on('close', feedPage(deck, url.searchParams.getAll('lang'), build, listener));
  });
}

/** The only files that are ever served, by their addresses. By `build`, an open page knows that it must reload. */
function readPageFiles() {
  const asset = (name: string) => readFileSync(nodeHost.bundled(`assets/preview/${name}`), 'utf8');
  // scripts/compile.mjs puts the page's script and styles beside the program.
  const compiled = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');
  const files = new Map([
    ['/', { type: 'text/html; charset=utf-8', body: asset('index.html') }],
    ['/page.css', { type: 'text/css; charset=utf-8', body: compiled('preview-page.css') }],
    ['/page.js', { type: 'text/javascript; charset=utf-8', body: compiled('preview-page.js') }],
    ['/icon.svg', { type: 'image/svg+xml', body: asset('icon.svg') }],
  ]);
  return { files, build: digest(nodeHost, JSON.stringify([...files])) };
}

const LARGEST_THUMBNAIL = 2000;

function orNotFound<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw new HttpError(404, 'The deck has no such thing.');
  return thing;
}

const brokenFile = () => new HttpError(409, 'A file of the deck is broken. Mend it, and try again.');

const among = <Name extends string>(names: readonly Name[], query: URLSearchParams) =>
  orNotFound(names.find((name) => name === query.get('of')));

const having = (documents: Documents | undefined, name: DocumentName) =>
  orNotFound(documents?.has(name) ? documents : undefined);

const immutable = ({ type, bytes }: { type: string; bytes: Uint8Array }): Reply => ({
  type,
  body: bytes,
  headers: { 'Cache-Control': 'private, max-age=86400, immutable' },
});

const json = (value: object): Reply => ({ type: 'application/json', body: JSON.stringify(value) });

/** Answers the page's questions about the deck. No part of an address is ever taken for a path. */
export const answer = (deck: LiveDeck, url: URL) => whenLoaded(() => route(deck, url));

async function route(deck: LiveDeck, { pathname, searchParams: query }: URL): Promise<Reply> {
  const [lang, id] = [query.get('lang') ?? '', query.get('id') ?? ''];
  const component = query.get('component') ?? undefined;
  const { view, blockers } = await deck.stateOf(lang);
  switch (pathname) {
    case '/look':
    case '/thumbnail.jpg':
    case '/picture.svg': {
      const of = among([...SIDES, ...DOCUMENT_KINDS], query);
      const { look, isBroken, paint } = orNotFound(await lookOf(deck, { lang, of, id, component }));
      if (pathname === '/look') return json({ look, isBroken } satisfies LookReply);
      // A save may have come between the page's two questions, and then it will ask again.
      if (look !== query.get('look')) throw new HttpError(410, 'It no longer looks like that.');
      if (pathname === '/picture.svg') return immutable(await paint());
      const size = Number(query.get('size'));
      if (!(size >= 1 && size <= LARGEST_THUMBNAIL)) throw new HttpError(400, 'There is no picture of that size.');
      return immutable(await paint(size));
    }
    case '/card':
      return json(orNotFound(await cardOf(deck, { lang, id })));
    case '/document':
      return json(orNotFound(await documentOf(deck, { lang, of: among(DOCUMENT_KINDS, query), component })));
    case '/download.pdf':
      if (blockers.length > 0) throw brokenFile();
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
    const whole = await documents.whole(which);
    if (whole) await writePdf(nodeHost, whole, (chunk) => chunks.push(chunk));
  });
  if (documents.hasGaps(which.of)) throw brokenFile();
  orNotFound(chunks[0]);
  const hasErrors = problems.fails() || view.problemList().some(({ severity }) => severity === 'error');
  const name = `${view.language}-${documents.nameOf(which)}${hasErrors ? '-with-errors' : ''}.pdf`;
  const headers = { 'Content-Disposition': `attachment; filename="${name.replace(/[^\w.-]/g, '-')}"` };
  return { type: 'application/pdf', body: Buffer.concat(chunks), headers };
}
