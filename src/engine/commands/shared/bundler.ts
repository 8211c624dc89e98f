// Gathers what a build writes, to put it all in one more file.

import { bundleOf } from '../../layout/bundle/bundle.ts';
import { bookPart, sheetsPart } from '../../layout/bundle/parts.ts';
import type { Selection } from '../../layout/selection.ts';
import { cardSheets } from '../../layout/sheets/card-sheets.ts';
import { type Run, runsOf } from '../../layout/sheets/runs.ts';
import { describeUntranslated } from '../../layout/untranslated.ts';
import type { BookName } from '../../model/game.ts';
import { duplexOf, isShift, isTwoSided, PRINT_DEFAULTS, type PrintSettings } from '../../model/print-settings.ts';
import { BUNDLE_WORDS } from '../../model/translation/words.ts';
import type { Page, PagedDocument } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';

/** The pages of more distinct pieces than this would take too much memory, so they are laid out again. */
const MOST_KEPT = 3000;

type Side = 'fronts' | 'backs' | undefined;

export class Bundler {
  private readonly books = new Map<BookName, PagedDocument>();
  private readonly sheets: { run: Run; side: Side; pages: Page[]; isCredited(): boolean }[] = [];

  constructor(
    private readonly edition: Edition,
    private readonly selection: Selection,
    private readonly print: PrintSettings,
  ) {}

  addBook(name: BookName, book: PagedDocument): void {
    this.books.set(name, book);
  }

  /** Gives the same pages, and keeps each as it is taken. */
  *addSheets(run: Run, side: Side, { pages, isCredited }: ReturnType<typeof cardSheets>): Generator<Page> {
    const kept: Page[] = [];
    this.sheets.push({ run, side, pages: kept, isCredited });
    for (const page of pages) {
      if (this.selection.cards.length <= MOST_KEPT) kept.push(page);
      yield page;
    }
  }

  /** `runs` are those whose sheets have been written. The note says how the bundle's differ from them. */
  finish(written: readonly Run[]) {
    const { edition, selection, print } = this;
    // A file turns over in only one way, and an offset would be wrong for its readers' printers.
    const backs = written.find((run) => duplexOf(run.print.backs) !== 'none')?.print.backs;
    const forReaders = (own: PrintSettings): PrintSettings => ({
      ...own,
      backs: backs && isTwoSided(own.backs) ? backs : own.backs,
      backOffset: PRINT_DEFAULTS.backOffset,
      components: own.components && new Map([...own.components].map(([name, each]) => [name, forReaders(each)])),
    });
    const isShifted = written.some((run) => isTwoSided(run.print.backs) && isShift(run.print.backOffset));
    const isMixed = written.some((run) => forReaders(run.print).backs !== run.print.backs);
    const runs = isShifted || isMixed ? runsOf(edition.game, selection, forReaders(print)) : written;
    const pagesOf = (run: Run, side: Side) => {
      const kept = this.sheets.find((each) => each.run === run && each.side === side)?.pages;
      return kept?.length ? kept : cardSheets(edition, run, side).pages;
    };
    const parts = [
      ...(['rulebook', 'charts'] as const).flatMap((name) => {
        const book = this.books.get(name);
        const part = book && bookPart(edition, name, book, print.paper);
        // A rulebook may be nothing but its cover.
        return part?.sections[0]?.count ? [part] : [];
      }),
      ...runs.map((run) => sheetsPart(edition, run, (side) => pagesOf(run, side))),
    ];
    const flip = backs && (backs === 'duplex-short' ? 'short' : 'long');
    const isCredited = this.sheets.some((each) => each.isCredited());
    const notes = [
      isMixed && `all of its two-sided sheets are ${backs}`,
      isShifted && 'without the back offset, which suits only your printer',
      describeUntranslated(edition, BUNDLE_WORDS),
    ];
    const rulebookPages = [...(this.books.get('rulebook')?.pages ?? [])].length;
    const document = bundleOf(edition, { parts, selection, print, rulebookPages, flip, isCredited });
    return { document, note: notes.filter(Boolean).join('; ') || undefined };
  }
}
