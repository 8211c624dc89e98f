import { boxOf, fitInto, portrait, rectangle, type Size, turned } from '../base/geometry.ts';
import { group, type PagedDocument } from '../scene/nodes.ts';
import type { Edition } from '../template/edition.ts';
import { chartPages } from './charts.ts';
import type { Rulebook } from './rulebook/rulebook.ts';

/** Loads the Markdown engine only for a deck that has a rulebook. */
export async function rulebookOf(edition: Edition, paper: Size): Promise<Rulebook | undefined> {
  if (!edition.project.rulebook) return undefined;
  return (await import('./rulebook/rulebook.ts')).rulebookPages(edition, paper);
}

export const drawBooks = async (edition: Edition, paper: Size) => ({
  charts: chartPages(edition, paper),
  rulebook: await rulebookOf(edition, paper),
});

/** Half a sheet is a page in its own right from about this width, as half of A3 is. */
const FULL_PAGE_WIDTH = 200;

const sheetOf = (paper: Size): Size => turned(portrait(paper));

/** The size to lay a booklet's pages out at. On small paper the usual pages are scaled down, and keep their numbers. */
export function bookletPage(paper: Size): Size {
  const { width, height } = sheetOf(paper);
  return width / 2 >= FULL_PAGE_WIDTH ? { width: width / 2, height } : paper;
}

/** The left and right page of each side of each sheet, counted from 0. Pages past the end are blank. */
function bookletOrder(pages: number, rightToLeft: boolean): [number, number][] {
  const padded = Math.ceil(pages / 4) * 4;
  return Array.from({ length: padded / 2 }, (_, side) =>
    (side % 2 === 0) !== rightToLeft ? [padded - 1 - side, side] : [side, padded - 1 - side],
  );
}

/** Imposes a rulebook for folding and stapling. */
export function booklet({ title, language, pages }: Rulebook, paper: Size, rightToLeft: boolean): PagedDocument {
  const sheet = sheetOf(paper);
  const half = { y: 0, width: sheet.width / 2, height: sheet.height };
  const sides = bookletOrder(pages.length, rightToLeft).map((pair) => ({
    ...sheet,
    nodes: pair.flatMap((number, position) => {
      const page = pages[number];
      if (!page) return [];
      const transform = fitInto(boxOf(page), { ...half, x: position * half.width });
      return group(page.nodes, { transform, clip: { path: rectangle(boxOf(page)) } });
    }),
  }));
  return { title, language, duplex: 'short', pages: sides };
}
