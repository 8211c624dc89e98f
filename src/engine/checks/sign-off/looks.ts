import { remember } from '../../base/cache.ts';
import type { Size } from '../../base/geometry.ts';
import { describeSize } from '../../base/length.ts';
import { rulebookOf } from '../../layout/books.ts';
import { chartPages } from '../../layout/charts.ts';
import { BOOKS, type BookName, type Card, type Side } from '../../model/game.ts';
import { type Group, group } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { digestOf, piecesOf } from './pieces.ts';

/** Fingerprints of how a card prints. A deck with no backs of its own has none for the back. */
type CardLook = Readonly<Partial<Record<Side, string>>>;

/** The same for the books that a deck has. */
type BookLooks = Readonly<Partial<Record<BookName, string>>>;

const known = new WeakMap<Group, Promise<string>>();

const fingerprintOf = (side: Group, size: Size): Promise<string> =>
  remember(known, side, async () =>
    digestOf([describeSize(size), ...(await piecesOf(side)).map(({ key }) => key)].join('\n')),
  );

export async function lookOf(edition: Edition, card: Card): Promise<CardLook> {
  const { size } = edition.game;
  const face = await fingerprintOf(edition.face(card), size);
  return edition.project.hasBacks ? { face, back: await fingerprintOf(edition.back(card), size) } : { face };
}

export async function bookLooksOf(edition: Edition, paper: Size): Promise<BookLooks> {
  const documents = { charts: chartPages(edition, paper), rulebook: await rulebookOf(edition, paper) };
  const looks: Partial<Record<BookName, string>> = {};
  for (const name of BOOKS) {
    const pages: string[] = [];
    for (const page of documents[name]?.pages ?? []) pages.push(await fingerprintOf(group(page.nodes), page));
    if (pages.length > 0) looks[name] = digestOf(pages.join());
  }
  return looks;
}
