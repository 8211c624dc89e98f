import { remember } from '../../engine/base/collections.ts';
import { boxOf } from '../../engine/base/geometry.ts';
import { attempt } from '../../engine/base/problems.ts';
import { bookOf, documentName, sheetsName, withPictures } from '../../engine/commands/shared/draw.ts';
import { selectCards } from '../../engine/commands/shared/options.ts';
import type { Selection } from '../../engine/layout/selection.ts';
import { cardSheets } from '../../engine/layout/sheets/card-sheets.ts';
import { runsOf } from '../../engine/layout/sheets/runs.ts';
import { type Card, mainComponent } from '../../engine/model/game.ts';
import type { PrintSettings } from '../../engine/model/print-settings.ts';
import { group, type Page, type PagedDocument } from '../../engine/scene/nodes.ts';
import type { Edition } from '../../engine/template/edition.ts';
import type { Project } from '../../engine/template/project.ts';
import type { FramedScene } from './pictures.ts';
import type { CardSide, DocumentKind, Extent } from './protocol.ts';

export const DOCUMENT_KINDS = ['sheets', 'backs', 'charts', 'rulebook'] as const;

export function documentKinds({ game, templates, files }: Project, print: PrintSettings): DocumentKind[] {
  const has = {
    sheets: game.cards.some(({ count }) => count > 0),
    backs: print.backs === 'separate',
    charts: (game.settings.charts?.length ?? templates.charts.size) > 0,
    rulebook: files.has(game.settings.rulebook?.file ?? 'rulebook.md'),
  };
  return DOCUMENT_KINDS.filter((kind) => has[kind]);
}

const BLANK = group([]);

const isOfCards = (kind: DocumentKind) => kind === 'sheets' || kind === 'backs';

/** The documents that `build` writes, a page at a time or whole. */
export class Documents {
  private readonly books = new Map<DocumentKind, Promise<readonly Page[]>>();

  constructor(
    readonly edition: Edition,
    private readonly print: PrintSettings,
  ) {}

  /** The name that `build` gives the file, without `.pdf`. */
  nameOf(kind: DocumentKind): string {
    return isOfCards(kind)
      ? sheetsName(mainComponent(this.edition.game), this.print, '', kind === 'backs')
      : documentName(kind, this.print);
  }

  /** Returns undefined if a fault, which is reported, leaves nothing to show. */
  async whole(kind: DocumentKind): Promise<PagedDocument | undefined> {
    const { edition, print } = this;
    return isOfCards(kind) ? this.sheets(kind, edition, selectCards(edition, {})) : bookOf(edition, kind, print);
  }

  async extents(kind: DocumentKind): Promise<Extent[]> {
    return Array.from(await this.pages(kind, () => false), ({ width, height }) => ({ width, height }));
  }

  /** `number` counts from 1. */
  async page(kind: DocumentKind, number: number): Promise<FramedScene | undefined> {
    let reached = 1;
    const pages = await this.pages(kind, () => reached === number);
    for (const page of pages) if (reached++ === number) return { nodes: page.nodes, box: boxOf(page) };
    return undefined;
  }

  /** Sheets come only in order. To reach a late one quickly, the cards of the sheets before it are left blank. */
  private async pages(kind: DocumentKind, isWanted: () => boolean): Promise<Iterable<Page>> {
    if (!isOfCards(kind))
      return remember(this.books, kind, () =>
        withPictures([this.edition], async () => [...((await this.whole(kind))?.pages ?? [])]),
      );
    const { edition } = this;
    const ifWanted = (side: CardSide) => (card: Card) => (isWanted() ? edition[side](card) : BLANK);
    const skipping: Edition = Object.assign(Object.create(edition), { face: ifWanted('face'), back: ifWanted('back') });
    // Each copy is listed by itself, since a card's copies may run on from a sheet that is left blank.
    const cards = selectCards(edition, {}).cards.flatMap(({ card, copies }) =>
      Array.from({ length: copies }, () => ({ card, copies: 1 })),
    );
    return this.sheets(kind, skipping, { cards })?.pages ?? [];
  }

  private sheets(kind: DocumentKind, edition: Edition, selection: Selection): PagedDocument | undefined {
    const side = this.print.backs !== 'separate' ? undefined : kind === 'backs' ? 'backs' : 'fronts';
    return attempt(edition.problems.report, () => {
      const [run] = runsOf(edition.game, selection, this.print);
      return run && cardSheets(edition, run, side);
    });
  }
}
