import { PSEUDO } from '../core/language.ts';
import { Output } from '../core/output.ts';
import { attempt, Problems, UsageError } from '../core/problems.ts';
import { warnOfDerivedIds } from '../deck/derived-ids.ts';
import type { Edition } from '../project/edition.ts';
import { openProject } from '../project/project.ts';
import type { DeckLocation } from '../project/source.ts';
import { APPROVALS_FILE, approvalsText, readApprovals, type Signed } from '../proofing/approvals.ts';
import { BOOKS, type BookName, bookLooksOf } from '../proofing/looks.ts';
import { droppedIds, signedCardOf, signOffOf } from '../proofing/sign-off.ts';
import { type CheckResult, resultOf } from './check.ts';
import { editionIn, type LanguageOptions, languagesFor } from './languages.ts';
import { ownPaper } from './print-options.ts';
import { type ProgressOptions, tracked } from './progress.ts';
import { refuseUnknownIds } from './selection.ts';

export interface ApproveOptions extends DeckLocation, LanguageOptions, ProgressOptions {
  /** Ids of cards, `charts` or `rulebook`. The default is everything. */
  readonly only?: readonly string[];
  readonly strict?: boolean;
}

/** What one run signed off in a language, which was not signed off before. */
export interface Approved {
  readonly language: string;
  readonly cards: readonly string[];
  readonly books: readonly BookName[];
  /** Cards that no longer print, whose going is now accepted. */
  readonly dropped: readonly string[];
}

/** Signs off a deck as it now looks. One with errors is not fit for that. */
export async function approve(
  options: ApproveOptions,
): Promise<CheckResult & { file?: string; languages: Approved[] }> {
  if (options.lang === PSEUDO)
    throw new UsageError('pseudo text is never printed, so it is not signed off', 'name a real language, or all');
  const problems = new Problems();
  const project = await openProject(options, problems);
  const earlier = project && readApprovals(project, problems.report);
  if (!project || !earlier) return { ...resultOf(problems, options), languages: [] };
  warnOfDerivedIds(project.deck, 'a renamed card must be signed off as a new one', problems.report);
  const approvals = { ...earlier };
  const languages: Approved[] = [];
  for (const language of languagesFor(project, options, problems)) {
    const edition = await editionIn(project, language, problems);
    if (!edition) continue;
    const { signed, ...news } = await sign(edition, approvals[language] ?? {}, options);
    approvals[language] = signed;
    languages.push({ language, ...news });
  }
  await project.icons.pictures.verify();
  const output = new Output(project.files.folder);
  const [file] = problems.fails(options.strict)
    ? []
    : (attempt(problems.report, () => {
        output.write(APPROVALS_FILE, approvalsText(approvals, project.deck));
        return output.commit();
      }) ?? []);
  output.discard();
  return { ...resultOf(problems, options), file, languages: file ? languages : [] };
}

async function sign(edition: Edition, before: Signed, { only, progress }: ApproveOptions) {
  const cards = new Map(Object.entries(before.cards ?? {}));
  const printed = edition.deck.cards.filter(({ count }) => count > 0);
  const looks = await bookLooksOf(edition, ownPaper(edition.project));
  refuseUnknownIds(only, edition.deck.cards, [...cards.keys(), ...BOOKS.filter((name) => looks[name] ?? before[name])]);
  const isChosen = (id: string) => only?.includes(id) ?? true;

  const fresh: string[] = [];
  const chosen = printed.filter(({ id }) => isChosen(id));
  for (const card of tracked(chosen, { doing: 'Signing off card', of: chosen.length }, progress)) {
    if ((await signOffOf(edition, card, before)).state !== 'approved') fresh.push(card.id);
    cards.set(card.id, await signedCardOf(edition, card));
  }
  const dropped = droppedIds(edition, before).filter(isChosen);
  for (const id of dropped) cards.delete(id);
  const books = BOOKS.filter((name) => isChosen(name) && looks[name] !== before[name]);
  const signed: Signed = {
    ...before,
    ...Object.fromEntries(books.map((name) => [name, looks[name]])),
    cards: Object.fromEntries(cards),
  };
  return { signed, cards: fresh, books, dropped };
}
