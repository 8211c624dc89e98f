import { whenLoaded } from '../../engine/base/loader.ts';
import { withPictures } from '../../engine/commands/shared/draw.ts';
import { writePdf } from '../../engine/output/pdf/write-pdf.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import type { LiveDeck } from './live-deck.ts';
import { lookDigest, Painter } from './pictures.ts';
import type { DocumentDetails, LookReply } from './protocol.ts';
import { problemsForLanguage } from './snapshot.ts';
import { isCardSide, type View } from './view.ts';

export interface Reply {
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly headers?: Readonly<Record<string, string>>;
}

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const SIDES = ['face', 'back'] as const;
const DOCUMENTS = ['sheets', 'backs', 'charts', 'rulebook'] as const;
const LARGEST_THUMBNAIL = 2000;
const IMMUTABLE = { 'Cache-Control': 'private, max-age=86400, immutable' };

function orNotFound<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw new HttpError(404, 'The deck has no such thing.');
  return thing;
}

const among = <Name extends string>(names: readonly Name[], query: URLSearchParams) =>
  orNotFound(names.find((name) => name === query.get('of')));

const json = (value: object): Reply => ({ type: 'application/json', body: JSON.stringify(value) });

/** Answers the page's questions about the deck. No part of an address is ever taken for a path. */
export class Routes {
  private readonly painter = new Painter();

  constructor(private readonly deck: LiveDeck) {}

  answer(url: URL): Promise<Reply> {
    return whenLoaded(() => this.tryAnswer(url));
  }

  private async tryAnswer({ pathname, searchParams: query }: URL): Promise<Reply> {
    const { view, blockers } = await this.deck.stateOf(query.get('lang') ?? '');
    switch (pathname) {
      case '/look': {
        const { look, drawing } = await this.draw(orNotFound(view), query);
        return json({ look, isBroken: drawing.isBroken } satisfies LookReply);
      }
      case '/thumbnail.jpg':
      case '/picture.svg':
        return this.picture(orNotFound(view), query, pathname === '/picture.svg');
      case '/card':
        return json(orNotFound(view?.details(query.get('id') ?? '')));
      case '/document': {
        const kind = among(DOCUMENTS, query);
        const { documents } = await orNotFound(view).documentsFor(kind);
        return json({ pages: await orNotFound(documents).extents(kind) } satisfies DocumentDetails);
      }
      case '/download.pdf':
        if (blockers.length > 0) throw new HttpError(409, 'A file of the deck is broken. Mend it, and try again.');
        return this.pdf(orNotFound(view), query);
      default:
        throw new HttpError(404, 'There is no such page.');
    }
  }

  private async draw(view: View, query: URLSearchParams) {
    const of = among([...SIDES, ...DOCUMENTS], query);
    const drawing = orNotFound(await view.drawing({ of, id: query.get('id') ?? '' }));
    this.deck.emit('drawn');
    return { of, drawing, look: await lookDigest(drawing) };
  }

  private async picture(view: View, query: URLSearchParams, isOutlines: boolean): Promise<Reply> {
    const { of, drawing, look } = await this.draw(view, query);
    // A save may have come between the page's two questions, and then it will ask again.
    if (look !== query.get('look')) throw new HttpError(410, 'It no longer looks like that.');
    if (isOutlines) {
      const body = await this.painter.outlines(look, drawing, isCardSide(of) ? view.facts.bleed : 0);
      return { type: 'image/svg+xml', body, headers: IMMUTABLE };
    }
    const size = Number(query.get('size'));
    if (!(size >= 1 && size <= LARGEST_THUMBNAIL)) throw new HttpError(400, 'There is no picture of that size.');
    return { type: 'image/jpeg', body: await this.painter.thumbnail(look, drawing, size), headers: IMMUTABLE };
  }

  /** `build` would write nothing of a deck with errors, so such a file says so in its name. */
  private async pdf(view: View, query: URLSearchParams): Promise<Reply> {
    const kind = among(view.facts.documents, query);
    const problems = problemsForLanguage(view.snapshot);
    const documents = orNotFound(await view.freshDocuments(problems));
    const chunks: Uint8Array[] = [];
    await withPictures([documents.edition], async () => {
      chunks.length = 0;
      await writePdf(nodeHost, orNotFound(await documents.whole(kind)), (chunk) => chunks.push(chunk));
    });
    const hasErrors = problems.fails() || view.problemList().some(({ severity }) => severity === 'error');
    const name = `${view.language}-${documents.nameOf(kind)}${hasErrors ? '-with-errors' : ''}.pdf`;
    const headers = { 'Content-Disposition': `attachment; filename="${name.replace(/[^\w.-]/g, '-')}"` };
    return { type: 'application/pdf', body: Buffer.concat(chunks), headers };
  }
}
