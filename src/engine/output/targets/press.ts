import { counted } from '../../base/messages.ts';
import { attempt } from '../../base/problems.ts';
import { plainTitle } from '../../layout/plain-text.ts';
import type { PressSettings } from '../press/profile.ts';
import { checkPunched, punchboardOf } from './factory/punchboard-settings.ts';
import { Punchboards } from './factory/punchboards.ts';
import { writeSpecification } from './factory/specification.ts';
import { filesOf, pdfPrinter } from './shared/pdf-printer.ts';
import type { GameJob } from './shared/target.ts';
import { type Book, PRESS_ERRORS, type Target } from './shared/target.ts';

const printer = pdfPrinter({
  who: 'a press',
  standard: 'PDF/X-4',
  bleed: 3.175,
  safe: 3,
  inkLimit: 300,
  order: ['face', 'back'],
  takes: ['bleed', 'icc', 'paper', 'backs', 'punchboard', 'spec', 'die', 'textPlate', 'blackText'],
  needsBacks: false,
  takesBooks: true,
  fatalWarnings: PRESS_ERRORS,
});

/** A folded sheet makes four pages. */
function inFours(book: Book): Book {
  const { width = 0, height = 0 } = book.pages[0] ?? {};
  const blanks = Array.from({ length: (4 - (book.pages.length % 4)) % 4 }, () => ({ width, height, nodes: [] }));
  const note = `ends with ${counted(blanks.length, 'blank page')}, as a booklet's pages come in fours`;
  return blanks.length > 0 ? { ...book, pages: [...book.pages, ...blanks], note } : book;
}

export const press: Target = {
  ...printer,
  async check(component, edition, choices) {
    const order = attempt(edition.problems.report, () => punchboardOf(edition.game, choices));
    if (order?.components.includes(component)) await checkPunched(order, component, edition);
  },
  async writeGame(given) {
    const job = { ...given, books: given.books.map((book) => (book.name === 'rulebook' ? inFours(book) : book)) };
    const order = punchboardOf(job.edition.game, job.choices);
    const punched = job.parts.filter(({ component }) => order?.components.includes(component));
    const boards = order && punched.length > 0 ? new Punchboards(job, order, punched) : undefined;
    const loose = job.parts.filter((part) => !punched.includes(part));
    await printer.writeGame({ ...job, parts: loose }, boards && ((press) => writeBoards(job, boards, press)));
    if (job.choices.spec) await writeSpecification(job, boards);
  },
};

async function writeBoards(
  { edition, choices, pdf }: GameJob,
  boards: Punchboards,
  press: PressSettings,
): Promise<void> {
  const about = { title: `${plainTitle(edition)} · punchboards`, language: edition.game.language, press };
  for (const [name, sides] of filesOf('punchboards/sheets', boards.sides, choices))
    await pdf(name, { ...about, pages: boards.pages(sides, choices.die === true) }, boards.describe());
  for (const die of boards.dies)
    await pdf(`punchboards/die-${die.name}.pdf`, { ...about, pages: [boards.diePage(die)] });
}
