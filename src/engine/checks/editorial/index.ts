// The editorial checks: opinions on a game's words and on how well they can be read. They run only when asked for.
import { remember } from '../../base/collections.ts';
import type { Size } from '../../base/geometry.ts';
import { PSEUDO } from '../../base/language.ts';
import { type Place, Problems, type Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { drawBooks } from '../../layout/books.ts';
import type { Phrase } from '../../model/card-text/runs.ts';
import { BOOKS, printedCards, wholeCard } from '../../model/game.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { Edition } from '../../template/edition.ts';
import { sidesOf } from '../../template/project.ts';
import type { Finding } from '../preflight/check.ts';
import type { DrawnSide, SideCheck, WordCheck } from './check.ts';
import { legibility } from './legibility/index.ts';
import { passagesOf } from './passages.ts';
import { spelling } from './spelling/index.ts';
import { WORDING_CHECKS } from './wording/index.ts';

const WORD_CHECKS: readonly WordCheck[] = [spelling, ...WORDING_CHECKS];

const SIDE_CHECKS: readonly SideCheck[] = [legibility];

interface EditorialRun extends Pick<DrawnSide, 'rasterise'> {
  readonly paper: Size;
  /** Comes between the steps. The studio waits in it while someone types, and throws once the deck has changed. */
  pause(): Promise<void>;
}

/** Draws a copy of the edition, to learn what it prints. That needs its pictures, so call it inside `withPictures`. */
export async function checkEditorial(edition: Edition, { paper, rasterise, pause }: EditorialRun): Promise<void> {
  if (edition.name === PSEUDO) return;
  const { project, problems, settings } = edition;
  const printed = new Set<Phrase>();
  const copy = new Edition(project, new Problems(), {
    locale: settings.locale,
    typesetterFor: settings.typesetterFor,
    onPhrase: (phrase) => printed.add(phrase),
  });
  // Many cards share one back, which need only be checked once.
  const findings = new WeakMap<SceneNode, Promise<Finding[]>>();
  const checkSide = async (drawn: Omit<DrawnSide, 'edition' | 'rasterise'>, report: Report, fallback: () => Place) => {
    await pause();
    const found = await remember(findings, drawn.scene, () => findingsOn({ ...drawn, edition: copy, rasterise }));
    for (const { code, place = fallback, message, hint } of found) report(code, place(), message, hint);
  };

  for (const card of printedCards(edition.game.cards))
    for (const of of sidesOf(project, card.component)) {
      const drawn = { scene: copy[of](card), size: card.component.size, of, card };
      await checkSide(drawn, problems.about(wholeCard(card)), () => placeOf(card.fields));
    }
  await pause();
  const books = await drawBooks(copy, paper);
  for (const of of BOOKS)
    for (const page of books[of]?.pages ?? [])
      await checkSide({ scene: group(page.nodes), size: page, of }, problems.report, () => placeOf(copy.game.settings));

  await pause();
  const passages = await passagesOf(edition, printed);
  for (const check of WORD_CHECKS) {
    await pause();
    await check({ edition, passages });
  }
}

async function findingsOn(side: DrawnSide): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of SIDE_CHECKS) for await (const finding of check(side)) findings.push(finding);
  return findings;
}
