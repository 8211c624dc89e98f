// What a publisher asks for: sign-off, changes, a printer's checks and the proof. The commands do the work.

import { basename, join, resolve } from 'pathe';
import { unique } from '../../../engine/base/collections.ts';
import { counted, tally } from '../../../engine/base/messages.ts';
import { type CheckResult, ignoreProblems, Problems, UsageError } from '../../../engine/base/problems.ts';
import { bookSignOffs, droppedIds, signOffOf } from '../../../engine/checks/sign-off/sign-off.ts';
import { approve } from '../../../engine/commands/approve.ts';
import { check } from '../../../engine/commands/check.ts';
import { diff } from '../../../engine/commands/diff.ts';
import { proof } from '../../../engine/commands/proof.ts';
import { withPictures } from '../../../engine/commands/shared/draw.ts';
import { ownPaper, type Progress } from '../../../engine/commands/shared/options.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { APPROVALS_FILE, readApprovals, type SignOff } from '../../../engine/model/approvals.ts';
import { type BookName, type Card, printedCards } from '../../../engine/model/game.ts';
import { hasStyle } from '../../../engine/model/style.ts';
import { problemOf } from '../../live/problem-list.ts';
import type { Area } from './area.ts';
import { cardSince, cardSinceSignOff, keepSigned, plainEdition } from './review-changes.ts';
import type { Studio } from './studio.ts';

/** A card, a book, or a card that no longer prints. */
export interface ReviewItem extends Omit<SignOff, 'state'> {
  readonly id: string;
  readonly name: string;
  readonly kind: 'card' | 'book' | 'gone';
  readonly state: SignOff['state'] | 'added' | 'changed' | 'removed';
}

interface InLanguage {
  readonly lang: string;
}

interface Signing extends InLanguage {
  /** Everything is named, so that nothing which has come since it was looked at is signed off. */
  readonly only: readonly string[];
  readonly by?: string;
}

const BOOK_TITLES = { charts: 'Charts', rulebook: 'Rulebook' };

const ofCard = ({ id, name }: Card) => ({ id, name: name || id, kind: 'card' }) as const;
const ofBook = (id: BookName) => ({ id, name: BOOK_TITLES[id], kind: 'book' }) as const;

export const review = {
  questions: {
    signOffs,
    /** How much is not signed off in each of these languages, leaving out those in which sign-off has not begun. */
    async unsigned(studio: Studio, { lang }: InLanguage) {
      studio.follow(APPROVALS_FILE);
      const languages = studio.deck.snapshot?.languages ?? [];
      const begun = readApprovals(studio.project(), ignoreProblems) ?? {};
      const all: { lang: string; count: number }[] = [];
      for (const each of languages.filter((code) => begun[code] && [code, 'all'].includes(lang))) {
        const { items } = await signOffs(studio, { lang: each });
        all.push({ lang: each, count: items.filter(({ state }) => state !== 'approved').length });
      }
      return all.filter(({ count }) => count > 0);
    },
    /** `old` is an earlier version as `diff` takes it. Without it, the card is compared with what was signed off. */
    async card(studio: Studio, { lang, id, old }: InLanguage & { id: string; old?: string }) {
      const edition = await plainEdition(studio, lang);
      const signed = readApprovals(edition.project, ignoreProblems)?.[lang];
      const change = old
        ? await cardSince(studio, edition, id, versionOf(studio, old))
        : await cardSinceSignOff(studio, edition, id, signed);
      return { id, change };
    },
    async changes(studio: Studio, { lang, old }: InLanguage & { old: string }) {
      const result = await diff(studio.host, { ...studio.location(), lang, old: versionOf(studio, old) });
      const [found] = result.languages;
      if (!found) throw refusal(studio, `${old} cannot be compared`, result);
      const items: ReviewItem[] = [
        ...found.added.map((card) => ({ ...ofCard(card), state: 'added' }) as const),
        ...found.changed.map(({ card }) => ({ ...ofCard(card), state: 'changed' }) as const),
        ...found.removed.map((card) => ({ ...ofCard(card), kind: 'gone', state: 'removed' }) as const),
        ...found.books.map((name) => ({ ...ofBook(name), state: 'changed' }) as const),
      ];
      const warnings = result.diagnostics.filter(({ code }) => code === 'incomplete-version');
      return {
        items,
        files: result.differingFiles,
        notes: [...warnings.map(({ message }) => message), ...(result.notes ?? [])],
      };
    },
    /** The notes of `check`, of which drawing the cards can add some. */
    async notes({ deck }: Studio, _: object) {
      if (!deck.snapshot) return [];
      const { project, languages, problems } = deck.snapshot;
      // Spelling has a note for each language that lacks a dictionary.
      const asked = languages.slice(0, hasStyle(project.game.settings) ? undefined : 1);
      const states = await Promise.all(asked.map((language) => deck.stateOf(language)));
      return unique([...problems.notes(), ...states.flatMap(({ view }) => view?.problems.notes() ?? [])]);
    },
    /** All that `check --target` finds. */
    async printer(studio: Studio, { lang, target }: InLanguage & { target: string }) {
      const { diagnostics, cards, notes = [] } = await check(studio.host, { ...studio.location(), lang, target });
      const problems = diagnostics.map((each) => ({
        ...problemOf(each, studio.folder, cards),
        language: each.language,
      }));
      return { problems, notes };
    },
    async proof(
      studio: Studio,
      { lang, old, compact }: InLanguage & { old?: string; compact?: boolean },
      progress: Progress,
    ) {
      const draft = studio.draft();
      const options = {
        lang,
        compact,
        since: old && versionOf(studio, old),
        out: join(studio.folder, 'output'),
        progress,
      };
      const result = await proof(draft.host, { ...studio.location(), ...options });
      const [file] = result.files;
      if (!file) throw refusal(studio, 'there is no proof', result);
      return { name: `${lang}-${basename(file.path)}`, bytes: draft.bytes(file.path) };
    },
  },
  edits: {
    async approve(studio: Studio, { lang, only, by }: Signing, draft: Draft, progress: Progress) {
      const result = await approve(draft.host, { ...studio.location(), lang, only, by, progress });
      const [signed] = result.languages;
      if (!signed) throw refusal(studio, 'nothing was signed off', result);
      const ids = [...signed.cards, ...signed.books, ...signed.dropped];
      const name = studio.project().game.cards.find(({ id }) => id === ids[0])?.name || ids[0];
      return { label: `Sign off ${ids.length === 1 ? name : counted(ids.length, 'item')}` };
    },
  },
} satisfies Area;

async function signOffs(studio: Studio, { lang }: InLanguage) {
  studio.follow(APPROVALS_FILE);
  const edition = await plainEdition(studio, lang);
  const { project, game } = edition;
  const problems = new Problems();
  const approvals = readApprovals(project, problems.report);
  if (!approvals) throw refusal(studio, 'the sign-offs cannot be read', problems.result());
  const signed = approvals[lang];
  const items = await withPictures([edition], async () => {
    const all: ReviewItem[] = [];
    for (const card of printedCards(game.cards)) {
      const signOff = await signOffOf(edition, card, signed);
      all.push({ ...ofCard(card), ...signOff });
      if (signOff.state === 'approved') keepSigned(studio, edition, card);
      // Such a card had to be drawn, and the page's pictures must not wait for thousands.
      if (signOff.state !== 'open') await studio.host.pause();
    }
    for (const id of droppedIds(edition, signed))
      all.push({ id, name: game.cards.find((card) => card.id === id)?.name || id, kind: 'gone', state: 'reopened' });
    for (const [name, signOff] of await bookSignOffs(edition, ownPaper(project), signed))
      all.push({ ...ofBook(name), ...signOff });
    return all;
  });
  return { items };
}

/** A path starts from the game's folder. Anything else is a git revision. */
function versionOf({ host, folder }: Studio, typed: string): string {
  const path = resolve(folder, typed);
  return host.files.status(path) ? path : typed;
}

function refusal({ folder }: Studio, what: string, { diagnostics }: CheckResult): UsageError {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const first = errors[0] && problemOf(errors[0], folder, []);
  return new UsageError(`${what}, because of ${tally(errors)}`, first ? `${first.place}: ${first.message}` : '');
}
