// Tabletop Simulator: one saved object that lays out the whole game, and the files that it loads.

import { joinBytes } from '../../base/bytes.ts';
import { MM_PER_INCH, type Size } from '../../base/geometry.ts';
import { plainTitle } from '../../layout/plain-text.ts';
import type { Card } from '../../model/game.ts';
import { POKER } from '../../model/sizes.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import { writePdf } from '../pdf/write-pdf.ts';
import { toPng } from '../rasterise.ts';
import type { GameJob, Target } from './shared/target.ts';
import { decksOf } from './tabletop/decks.ts';
import { asciiSlug, hostedAddress } from './tabletop/files.ts';
import { type Block, layOut } from './tabletop/layout.ts';
import { AT_SCALE_1, commonState, escapeBbCode, onTable, type Table, tableFor } from './tabletop/objects.ts';
import { formOf, hasOwnBack, piecesOf } from './tabletop/pieces.ts';

export const tts: Target = {
  takes: ['baseUrl', 'paper'],
  needsBacks: true,
  needsWholeGame: true,
  takesBooks: true,
  validate({ baseUrl }) {
    if (baseUrl !== undefined) hostedAddress(baseUrl);
  },
  needs: () => ({ who: 'Tabletop Simulator' }),
  leavesOutBack: (component, edition) => formOf(component, edition) !== 'deck' && !hasOwnBack(component, edition),
  async writeGame(job) {
    const { edition, credit } = job;
    const table = tableFor(job);
    const blocks: Block[] = [];
    for (const part of job.parts) {
      const form = formOf(part.component, edition);
      blocks.push(await (form === 'deck' ? decksOf(part, table) : piecesOf(part, table, form)));
    }
    const title = plainTitle(edition);
    const states = layOut(blocks, await booksOf(job, table));
    const saved = { SaveName: escapeBbCode(title), Note: escapeBbCode(credit), ObjectStates: states };
    const name = `${asciiSlug(title, 'deck')}-${edition.name}`;
    job.file(`${name}.json`, `${JSON.stringify(saved, null, 2)}\n`);
    const first = job.parts[0]?.cards[0]?.card;
    if (first) job.file(`${name}.png`, await thumbnail(job, first));
  },
};

async function booksOf({ host, books }: GameJob, table: Table): Promise<Block[]> {
  const blocks: Block[] = [];
  for (const book of books) {
    const chunks: Uint8Array[] = [];
    await writePdf(host, book, (chunk) => chunks.push(chunk.slice()));
    const url = table.publish(book.name, 'pdf', joinBytes(chunks));
    // Beside a single deck of very small or large cards, a book is still a book.
    const side = (name: keyof Size) => onTable({ cardHeight: POKER.height }, book.pages[0]?.[name] ?? 0);
    const [width, height] = [side('width'), side('height')];
    const bookAt: Block['objects'][number] = (spot) => ({
      GUID: table.guid('', '', book.name),
      Name: 'Custom_PDF',
      Nickname: escapeBbCode(book.title),
      Description: '',
      ...commonState(spot, { scale: height / AT_SCALE_1.book }),
      Hands: false,
      CustomPDF: { PDFUrl: url, PDFPassword: '', PDFPage: 0, PDFPageOffset: 0 },
    });
    blocks.push({ place: { width, height }, objects: [bookAt] });
  }
  return blocks;
}

const THUMBNAIL_PIXELS = 256;

/** A face in the middle of a clear square. */
function thumbnail({ host, edition }: GameJob, card: Card): Promise<Uint8Array> {
  const { size } = card.component;
  const side = Math.max(size.width, size.height) * 1.04;
  const view = { x: (size.width - side) / 2, y: (size.height - side) / 2, width: side, height: side };
  const dpi = (THUMBNAIL_PIXELS / side) * MM_PER_INCH;
  return toPng(host, [cardPicture(edition.face(card), card.component, size.width)], view, { dpi });
}
