import { whenLoaded } from '../../engine/base/loader.ts';
import { withPictures } from '../../engine/commands/shared/draw.ts';
import { writePdf } from '../../engine/output/pdf/write-pdf.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { Refusal } from './guards.ts';
import type { LiveDeck } from './live-deck.ts';
import { lookOf } from './look.ts';
import type { Answer } from './page-files.ts';
import { Painter } from './painter.ts';
import type { DocumentDetails, Look } from './protocol.ts';
import { problemsAfter } from './reading.ts';
import { isCardSide, type View } from './view.ts';

const SIDES = ['face', 'back'] as const;
const DOCUMENTS = ['sheets', 'backs', 'charts', 'rulebook'] as const;
const LARGEST_THUMBNAIL = 2000;
const FOR_EVER = { 'Cache-Control': 'private, max-age=86400, immutable' };

function found<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw new Refusal(404, 'The deck has no such thing.');
  return thing;
}

const among = <Name extends string>(names: readonly Name[], query: URLSearchParams) =>
  found(names.find((name) => name === query.get('of')));

const json = (value: object): Answer => ({ type: 'application/json', body: JSON.stringify(value) });

/** Answers the page's questions about the deck. No part of an address is ever taken for a path. */
export class Renderings {
  private readonly painter = new Painter();

  constructor(private readonly deck: LiveDeck) {}

  answer(url: URL): Promise<Answer> {
    return whenLoaded(() => this.tryAnswer(url));
  }

  private async tryAnswer({ pathname, searchParams: query }: URL): Promise<Answer> {
    const { view, blockers } = await this.deck.standing(query.get('lang') ?? '');
    switch (pathname) {
      case '/look': {
        const { look, drawing } = await this.draw(found(view), query);
        return json({ look, isBroken: drawing.isBroken } satisfies Look);
      }
      case '/thumbnail.jpg':
      case '/picture.svg':
        return this.picture(found(view), query, pathname === '/picture.svg');
      case '/card':
        return json(found(view?.details(query.get('id') ?? '')));
      case '/document': {
        const kind = among(DOCUMENTS, query);
        const { documents } = await found(view).documentsFor(kind);
        return json({ pages: await found(documents).extents(kind) } satisfies DocumentDetails);
      }
      case '/download.pdf':
        if (blockers.length > 0) throw new Refusal(409, 'A file of the deck is broken. Mend it, and try again.');
        return this.pdf(found(view), query);
      default:
        throw new Refusal(404, 'There is no such page.');
    }
  }

  private async draw(view: View, query: URLSearchParams) {
    const of = among([...SIDES, ...DOCUMENTS], query);
    const drawing = found(await view.drawing({ of, id: query.get('id') ?? '' }));
    this.deck.emit('drawn');
    return { of, drawing, look: await lookOf(drawing) };
  }

  private async picture(view: View, query: URLSearchParams, isOutlines: boolean): Promise<Answer> {
    const { of, drawing, look } = await this.draw(view, query);
    // A save may have come between the page's two questions, and then it will ask again.
    if (look !== query.get('look')) throw new Refusal(410, 'It no longer looks like that.');
    if (isOutlines) {
      const body = await this.painter.outlines(look, drawing, isCardSide(of) ? view.facts.bleed : 0);
      return { type: 'image/svg+xml', body, headers: FOR_EVER };
    }
    const size = Number(query.get('size'));
    if (!(size >= 1 && size <= LARGEST_THUMBNAIL)) throw new Refusal(400, 'There is no picture of that size.');
    return { type: 'image/jpeg', body: await this.painter.thumbnail(look, drawing, size), headers: FOR_EVER };
  }

  /** `build` would write nothing of a deck with errors, so such a file says so in its name. */
  private async pdf(view: View, query: URLSearchParams): Promise<Answer> {
    const kind = among(view.facts.documents, query);
    const problems = problemsAfter(view.reading);
    const documents = found(await view.freshDocuments(problems));
    const chunks: Uint8Array[] = [];
    await withPictures([documents.edition], async () => {
      chunks.length = 0;
      await writePdf(nodeHost, found(await documents.whole(kind)), (chunk) => chunks.push(chunk));
    });
    const hasErrors = problems.fails() || view.problemList().some(({ severity }) => severity === 'error');
    const name = `${view.language}-${documents.nameOf(kind)}${hasErrors ? '-with-errors' : ''}.pdf`;
    const headers = { 'Content-Disposition': `attachment; filename="${name.replace(/[^\w.-]/g, '-')}"` };
    return { type: 'application/pdf', body: Buffer.concat(chunks), headers };
  }
}
