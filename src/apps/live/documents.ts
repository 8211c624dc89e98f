import { remember, unique } from '../../engine/base/collections.ts';
import { boxOf } from '../../engine/base/geometry.ts';
import { attempt } from '../../engine/base/problems.ts';
import { bookOf, documentName, sheetsName, withPictures } from '../../engine/commands/shared/draw.ts';
import { selectCards } from '../../engine/commands/shared/options.ts';
import { cardSheets } from '../../engine/layout/sheets/card-sheets.ts';
import { type Run, runsOf, sharers } from '../../engine/layout/sheets/runs.ts';
import { type Card, type Component, type Game, printedCards } from '../../engine/model/game.ts';
import { type PrintSettings, sheetSettings } from '../../engine/model/print-settings.ts';
import { type Group, group, type Page, type PagedDocument } from '../../engine/scene/nodes.ts';
import type { Edition } from '../../engine/template/edition.ts';
import type { Project } from '../../engine/template/project.ts';
import { ENDING } from '../../engine/template/templates.ts';
import type { CardDrawer } from './drawer.ts';
import type { Drawing } from './pictures.ts';
import { isOfBrokenFile } from './problem-list.ts';
import type { CardSide, DocumentKind, DocumentName, Extent } from './protocol.ts';

export const DOCUMENT_KINDS = ['sheets', 'backs', 'charts', 'rulebook'] as const;

export function documentKinds({ game, templates, files }: Project, print: PrintSettings): DocumentKind[] {
  const has = {
    sheets: game.cards.some(({ count }) => count > 0),
    backs: game.components.some((each) => sheetSettings(each, print).backs === 'separate'),
    charts: (game.settings.charts?.length ?? templates.charts.size) > 0,
    rulebook: files.has(game.settings.rulebook?.file ?? 'rulebook.md'),
  };
  return DOCUMENT_KINDS.filter((kind) => has[kind]);
}

const BLANK = group([]);

type CardPainter = (card: Card, side: CardSide, copy?: number) => Group;

/** The components that print on one file of sheets with this one. The file is named after the first. */
export const sharersOf = (game: Game, component: Component) =>
  sharers(game).find((some) => some.includes(component)) ?? ([component] as const);

const isOfCards = (kind: DocumentKind) => kind === 'sheets' || kind === 'backs';

/** Whether a template that a document may need cannot be read. Some faults are known only once it has been drawn. */
export function lacksFileOf(kind: DocumentKind, { project, problems }: Edition): boolean {
  const { templates, rulebook } = project;
  const folders = [
    templates.partials,
    templates.cards,
    templates.backs,
    ...(isOfCards(kind) ? [] : [templates.charts]),
  ];
  if (folders.some((folder) => [...folder.values()].includes(undefined))) return true;
  if (isOfCards(kind)) return false;
  if (kind === 'rulebook' && !rulebook) return true;
  const isNeeded = (file: string) => file.endsWith(ENDING) || (kind === 'rulebook' && file === rulebook?.source.file);
  return problems.errors().some((each) => isOfBrokenFile(each) && each.cards.length === 0 && isNeeded(each.place.file));
}

/** The documents that `build` writes, a page at a time or whole. */
export class Documents {
  private readonly books = new Map<DocumentKind, Promise<readonly Page[]>>();

  readonly edition: Edition;

  constructor(
    private readonly drawer: CardDrawer,
    private readonly print: PrintSettings,
  ) {
    this.edition = drawer.edition;
  }

  /** Whether what has been drawn of it lacks something that is in a broken file. */
  hasGaps(kind: DocumentKind): boolean {
    return this.drawer.hasGaps || lacksFileOf(kind, this.edition);
  }

  /** Whether even the number of its pages may be wrong. A broken card keeps its place on a sheet. */
  async isUnfit(kind: DocumentKind): Promise<boolean> {
    if (isOfCards(kind)) return false;
    await this.extents({ of: kind });
    return this.hasGaps(kind);
  }

  has(name: DocumentName): boolean {
    return !isOfCards(name.of) || this.componentsOn(name).length > 0;
  }

  /** The name that `build` gives the file, without `.pdf`. */
  nameOf(name: DocumentName): string {
    const [host] = isOfCards(name.of) ? this.componentsOn(name) : [];
    return host
      ? sheetsName(host, sheetSettings(host, this.print), '', name.of === 'backs')
      : documentName(name.of, this.print);
  }

  /** Returns undefined if a fault, which is reported, leaves nothing to show. */
  async whole(name: DocumentName): Promise<PagedDocument | undefined> {
    const { edition, print } = this;
    return isOfCards(name.of) ? this.sheets(name.of, edition, this.cardsOn(name)) : bookOf(edition, name.of, print);
  }

  async extents(name: DocumentName): Promise<Extent[]> {
    return Array.from(await this.pages(name, () => BLANK), ({ width, height }) => ({ width, height }));
  }

  /** `number` counts from 1. */
  async page(name: DocumentName, number: number): Promise<Drawing | undefined> {
    let [reached, isBroken] = [1, false];
    const pages = await this.pages(name, (card, side, copy) => {
      if (reached !== number) return BLANK;
      const { scene, facts } = this.drawer.draw(card, side, copy);
      isBroken ||= facts.isBroken;
      return scene;
    });
    if (await this.isUnfit(name.of)) isBroken = true;
    for (const page of pages) if (reached++ === number) return { nodes: page.nodes, box: boxOf(page), isBroken };
    return undefined;
  }

  private componentsOn({ of, component }: DocumentName): readonly Component[] {
    const { game } = this.edition;
    const isThere = (each: Component) => of === 'sheets' || sheetSettings(each, this.print).backs === 'separate';
    const files = unique(printedCards(game.cards).map((card) => card.component))
      .map((each) => sharersOf(game, each))
      .filter((some) => some.some(isThere));
    return files.find((some) => !component || some.some(({ name }) => name === component)) ?? [];
  }

  private cardsOn(name: DocumentName): Run['cards'] {
    return selectCards(this.edition, { component: this.componentsOn(name).map((each) => each.name) }).cards;
  }

  /** Sheets come only in order. To reach a late one quickly, the cards of the sheets before it are left blank. */
  private async pages(name: DocumentName, draw: CardPainter): Promise<Iterable<Page>> {
    if (!isOfCards(name.of))
      return remember(this.books, name.of, () =>
        withPictures([this.edition], async () => [...((await this.whole(name))?.pages ?? [])]),
      );
    const { edition } = this;
    const sideOf = (side: CardSide) => (card: Card, copy?: number) => draw(card, side, copy);
    const skipping: Edition = Object.assign(Object.create(edition), { face: sideOf('face'), back: sideOf('back') });
    // Each copy is listed by itself, since a card's copies may run on from a sheet that is left blank.
    const cards = edition
      .copiesApart(this.cardsOn(name))
      .flatMap(({ card, copies }) => Array.from({ length: copies }, () => ({ card, copies: 1 })));
    return this.sheets(name.of, skipping, cards)?.pages ?? [];
  }

  private sheets(kind: DocumentKind, edition: Edition, cards: Run['cards']): PagedDocument | undefined {
    return attempt(edition.problems.report, () => {
      const [run] = runsOf(edition.game, { cards }, this.print);
      const side = run?.print.backs !== 'separate' ? undefined : kind === 'backs' ? 'backs' : 'fronts';
      return run && cardSheets(edition, run, side);
    });
  }
}
