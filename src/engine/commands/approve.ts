import { join } from 'pathe';
import type { Host } from '../base/host.ts';
import { PSEUDO } from '../base/language.ts';
import { type CheckResult, Problems, reportFault, UsageError } from '../base/problems.ts';
import { saveAll, sharedFileOf, untilSaved } from '../base/shared-file.ts';
import { bookFingerprints } from '../checks/sign-off/fingerprint.ts';
import { changesSince, componentOfSigned, droppedIds, signedCardOf } from '../checks/sign-off/sign-off.ts';
import { APPROVALS_FILE, approvalsText, readApprovals, type Signed, type SignedCard } from '../model/approvals.ts';
import { nounOf } from '../model/cut.ts';
import { BOOKS, type BookName, printedCards } from '../model/game.ts';
import { warnOfDerivedIds } from '../model/read/cards.ts';
import type { Edition } from '../template/edition.ts';
import type { Project } from '../template/project.ts';
import { editionsFor, type LanguageOptions } from './open/edition.ts';
import { openProject } from './open/project.ts';
import type { DeckLocation } from './open/source.ts';
import { withPictures } from './shared/draw.ts';
import {
  componentsNamed,
  fitsWhere,
  ownPaper,
  type ProgressOptions,
  refuseIdleWhere,
  refuseUnknownIds,
  withProgressOf,
} from './shared/options.ts';

export interface ApproveOptions extends DeckLocation, LanguageOptions, ProgressOptions {
  /** Ids of cards, `charts` or `rulebook`. The default is everything. */
  readonly only?: readonly string[];
  /** Only the pieces of the components with these names. */
  readonly component?: readonly string[];
  readonly strict?: boolean;
  /** A name to record with whatever is newly signed off. */
  readonly by?: string;
}

/** What one run signed off in a language, which was not signed off before. */
export interface Approved {
  readonly language: string;
  readonly cards: readonly string[];
  readonly books: readonly BookName[];
  /** Cards that no longer print, and whose removal is now signed off. */
  readonly dropped: readonly string[];
  /** For a translation: how many strings were signed off with their source text printed in their place. */
  readonly stale?: number;
  readonly missing?: number;
}

/** Signs off a deck as it now looks, unless it has errors. */
export async function approve(
  host: Host,
  options: ApproveOptions,
): Promise<CheckResult & { file?: string; languages: Approved[]; noun?: string }> {
  if (options.lang === PSEUDO)
    throw new UsageError('pseudo text is never printed, so it is not signed off', 'name a real language, or all');
  const problems = new Problems();
  const project = await openProject(host, options, problems);
  const earlier = project && readApprovals(project, problems.report);
  if (!project || !earlier) return { ...problems.result(options), languages: [] };
  refuseIdleWhere(project.game);
  warnOfDerivedIds(project.game, 'a renamed card must be signed off as a new one', problems.report);
  const drawn: DrawnLanguage[] = [];
  for await (const edition of editionsFor(project, options, problems))
    drawn.push(await withPictures([edition], () => draw(edition, earlier[edition.name] ?? {}, options)));
  await project.icons.pictures.verify();
  // A card stays one line of the file.
  const by = options.by?.replace(/\s+/g, ' ').trim() || undefined;
  const saved = problems.fails(options.strict)
    ? undefined
    : await untilSaved(() => save(project, drawn, by, problems)).catch((error) => reportFault(error, problems.report));
  return { ...problems.result(options), languages: [], noun: nounOf(project.game), ...saved };
}

type DrawnLanguage = Awaited<ReturnType<typeof draw>>;

async function draw(edition: Edition, before: Signed, { only, component, where, progress }: ApproveOptions) {
  const fingerprints = await bookFingerprints(edition, ownPaper(edition.project));
  const others = [...Object.keys(before.cards ?? {}), ...BOOKS.filter((name) => fingerprints[name] ?? before[name])];
  refuseUnknownIds(only, edition.game.cards, others);
  // A component that is gone may be named, to sign off its removal.
  const former = Object.values(before.cards ?? {}).map(componentOfSigned);
  componentsNamed(edition.game, component, former);
  // Naming a card also chooses its continuation cards, such as `long+2`, both present and former.
  const isChosen = (id: string) => !only || only.includes(id) || only.includes(id.replace(/\+\d+$/, ''));
  const chosen = printedCards(edition.game.cards).filter(
    (card) => isChosen(card.id) && fitsWhere(edition.game, card) && (component?.includes(card.component.name) ?? true),
  );
  // Nothing is known of a card that is gone, so no expression chooses it.
  const fits = (id: string) => edition.game.fitting?.has(id.replace(/\+\d+$/, '')) ?? true;
  const chosenBooks = BOOKS.filter((name) => only?.includes(name) ?? (!component && where === undefined));
  const cards = new Map<string, SignedCard>();
  for (const card of withProgressOf(chosen, 'Signing off card', progress))
    cards.set(card.id, await signedCardOf(edition, card));
  // Decided now: by the time of saving, another run may have signed off a new card, which would look like a removed one.
  return {
    edition,
    fingerprints,
    cards,
    chosenBooks,
    dropped: droppedIds(edition, before, component).filter((id) => isChosen(id) && fits(id)),
  };
}

/** Reads the approvals again, since another run may have added to them while the cards were drawn. */
function save(project: Project, drawn: readonly DrawnLanguage[], by: string | undefined, { report }: Problems) {
  const file = sharedFileOf(project.files, APPROVALS_FILE);
  const latest = readApprovals(project, report);
  if (!latest) return undefined;
  const approvals = { ...latest };
  const languages = drawn.map(({ edition, fingerprints, cards, chosenBooks, dropped }): Approved => {
    const language = edition.name;
    const before = approvals[language] ?? {};
    const all = new Map(Object.entries(before.cards ?? {}));
    const fresh = [...cards].flatMap(([id, now]) => {
      const then = all.get(id);
      const isAsSigned = then && changesSince(then, now, edition.game).length === 0;
      all.set(id, { ...now, by: isAsSigned ? then.by : by });
      return isAsSigned ? [] : id;
    });
    for (const id of dropped) all.delete(id);
    const books = chosenBooks.filter((name) => fingerprints[name] !== before[name]);
    approvals[language] = {
      ...before,
      ...Object.fromEntries(
        books.flatMap((name) => [
          [name, fingerprints[name]],
          [`${name}-by`, fingerprints[name] && by],
        ]),
      ),
      cards: Object.fromEntries(all),
    };
    const { stale, missing } = edition.project.translation?.states ?? {};
    const needed = missing?.filter(({ isOptional }) => !isOptional);
    return { language, cards: fresh, books, dropped, stale: stale?.length, missing: needed?.length };
  });
  saveAll([[file, approvalsText(approvals, project)]]);
  return { file: join(project.files.folder, APPROVALS_FILE), languages };
}
