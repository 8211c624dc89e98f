import { rulebookOf } from '../layout/books.ts';
import { chartPages } from '../layout/charts.ts';
import type { Component } from '../model/component.ts';
import type { BookName } from '../model/game.ts';
import type { PrintSettings } from '../model/print-settings.ts';
import { pagesInLowInk } from '../scene/low-ink/low-ink.ts';
import type { PagedDocument } from '../scene/page.ts';
import type { Edition } from '../template/edition.ts';

// What `build` writes, and the preview shows.

/** Without its ending. `part` is the suffix of a part of the deck, or of another form of a book. */
export const documentName = (stem: string, { paper, lowInk }: PrintSettings, part = ''): string =>
  `${stem}-${paper.name}${part}${lowInk ? '-low-ink' : ''}`;

export const sheetsName = (component: Component, print: PrintSettings, part: string, isBacks: boolean): string =>
  documentName(component.name, print, part) + (isBacks ? '-backs' : '');

export const inked = <Document extends PagedDocument>(document: Document, { lowInk }: PrintSettings) =>
  lowInk ? pagesInLowInk(document) : document;

/** Undefined if the deck has no such book. */
export async function bookOf(
  edition: Edition,
  name: BookName,
  print: PrintSettings,
): Promise<PagedDocument | undefined> {
  const book = name === 'charts' ? chartPages(edition, print.paper) : await rulebookOf(edition, print.paper);
  return book && inked(book, print);
}
