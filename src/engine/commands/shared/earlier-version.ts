import { join, relative, resolve } from 'pathe';
import { groupBy, unique } from '../../base/collections.ts';
import { isInside, kindOfPath } from '../../base/files.ts';
import type { Size } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { PSEUDO } from '../../base/language.ts';
import { type Diagnostic, Problems, UsageError } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { compare } from '../../checks/sign-off/compare.ts';
import { errataPages, swapsFor } from '../../layout/proof/errata.ts';
import type { Selection } from '../../layout/selection.ts';
import type { Changes } from '../../model/changes.ts';
import { type Card, wholeCard } from '../../model/game.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { pathOfDeck } from '../../model/read/read-file.ts';
import { WORDS } from '../../model/translation/words.ts';
import type { Page, PagedDocument } from '../../scene/nodes.ts';
import type { Edition, EditionSettings } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import type { FontLibrary } from '../../text/fonts/library.ts';
import type { LanguageSettings } from '../../text/scripts.ts';
import { editionIn } from '../open/edition.ts';
import { translatedLanguages } from '../open/languages.ts';
import { openProject } from '../open/project.ts';
import { type DeckLocation, locateDeck, readSource } from '../open/source.ts';
import { withPictures } from './draw.ts';
import {
  componentsNamed,
  fitsWhere,
  type Progress,
  type ProgressOptions,
  refuseUnknownIds,
  type SelectionOptions,
  selectCards,
  withProgressOf,
} from './options.ts';

export interface Comparison extends Changes {
  /** It is absent if the earlier deck was not in this language. */
  readonly old?: Edition;
}

/**
 * Leaves the changes to the pieces that were asked for, and chooses among those of each version. A name may be one that
 * only the earlier version has.
 */
export function narrowed(comparison: Comparison, edition: Edition, options: SelectionOptions) {
  const { old, added, removed, changed, books, components } = comparison;
  const { only, component: names, players, sort } = options;
  const [oldIds, oldNames] = [old?.game.cards.map(({ id }) => id), old?.game.components.map(({ name }) => name)];
  refuseUnknownIds(only, edition.game.cards, oldIds);
  componentsNamed(edition.game, names, oldNames);
  const isNamed = (name = '') => names?.includes(name) ?? true;
  const isAsked = (card: Card) =>
    isNamed(card.component.name) && (!only || only.includes(card.id) || only.includes(wholeCard(card).id));
  // A piece that has moved is asked for by either of its components.
  const ids = new Set([...edition.game.cards, ...(old?.game.cards ?? [])].filter(isAsked).map(({ id }) => id));
  // An expression is about a card as it now is, or else as it last was.
  const present = new Set(edition.project.game.cards.map(({ id }) => id));
  const fits = (card: Card) => fitsWhere((old && !present.has(wholeCard(card).id) ? old : edition).game, card);
  const has = (card: Card) => ids.has(card.id) && fits(card);
  const chosen = (from: Edition, order?: typeof sort) =>
    selectCards(from, { players, sort: order }).cards.filter(({ card }) => has(card));
  return {
    old,
    added: added.filter(has),
    removed: removed.filter(has),
    changed: changed.filter(({ card }) => has(card)),
    books: names || options.where !== undefined ? [] : books,
    components: components.filter((each) => isNamed(each.name) || isNamed(each.old)),
    wanted: chosen(edition, sort),
    owned: () => (old ? chosen(old) : []),
  };
}

export interface ErrataPack {
  /** The cards to reprint. */
  readonly selection: Selection;
  /** The books that have changed. */
  readonly books: Changes['books'];
  /** Tells owners which cards to swap. */
  readonly swaps: PagedDocument & { readonly pages: readonly Page[] };
}

export const SAME_BASE = 'Both versions are drawn with the base game as it is now, so changes to that do not show.';

const INCOMPLETE_CODES = ['missing-picture', 'missing-file', 'unknown-font', 'broken-picture'];

/** An earlier version of a deck. Its own problems are reported only where they spoil a comparison. */
export class EarlierVersion {
  private readonly problems = new Problems();
  private opened: Promise<Project | undefined> | undefined;

  /** `label` turns the path of one of its files into the name that the user knows. */
  constructor(
    private readonly host: Host,
    readonly name: string,
    private readonly location: DeckLocation,
    private readonly label = (file: string) => file,
  ) {}

  project(): Promise<Project | undefined> {
    // The expression may name a field that this version did not have yet. Then it leaves out none of its cards.
    this.opened ??= openProject(this.host, this.location, this.problems).catch((error) => {
      if (!(error instanceof UsageError) || this.location.where === undefined) throw error;
      return openProject(this.host, { ...this.location, where: undefined }, this.problems);
    });
    return this.opened;
  }

  /** This version in an edition's language. Undefined if it did not have that, or cannot be read. */
  async editionLike(edition: Edition, settings?: EditionSettings): Promise<Edition | undefined> {
    const project = await this.project();
    const language = project && this.languageIn(project, edition);
    const typesetterFor = (fonts: FontLibrary, own: LanguageSettings) =>
      edition.resources.typesetter.orOneFor(fonts, own);
    return project && language
      ? editionIn(withTitleOf(edition, project), language, this.problems, { typesetterFor, ...settings })
      : undefined;
  }

  /** Returns undefined, and reports why to the edition, if the earlier deck cannot be read. */
  async compareWith(
    edition: Edition,
    paper: Size,
    settings?: EditionSettings,
    progress?: Progress,
  ): Promise<Comparison | undefined> {
    const project = await this.project();
    const language = project && this.languageIn(project, edition);
    const old = await this.editionLike(edition, settings);
    const labelled = ({ place }: Diagnostic) => ({ ...place, file: this.label(place.file) });
    if (!project || (language && !old)) {
      const hint = `${this.name} cannot be read, so compare with another version`;
      for (const fault of this.problems.errors()) edition.problems.report(fault, labelled(fault), fault.message, hint);
      return undefined;
    }
    const changes = await withPictures([old, edition], () =>
      compare(old, edition, paper, (cards) => withProgressOf(cards, 'Comparing card', progress)),
    );
    await project.icons.pictures.verify();
    const fault = this.problems.list().find(({ code }) => INCOMPLETE_CODES.includes(code));
    if (fault) {
      const hint = 'cards that use it count as changed; a file that git does not keep is in no revision';
      edition.problems.report('incomplete-version', labelled(fault), `in ${this.name}, ${fault.message}`, hint);
    }
    warnOfNamesakes(changes, edition);
    const [then, now] = [project, edition.project].map(({ base }) => base && resolve(base.files.folder));
    if (then !== undefined && then === now) edition.problems.note(SAME_BASE);
    return { ...changes, old };
  }

  /** The editions of a co-edition share their pages, so what changed in any of `others` is reprinted in this one too. */
  async errataPack(
    edition: Edition,
    print: PrintSettings,
    options: SelectionOptions & ProgressOptions,
    others: readonly Edition[] = [],
  ): Promise<ErrataPack | undefined> {
    const { players, progress } = options;
    const all: ReturnType<typeof narrowed>[] = [];
    for (const each of [edition, ...others]) {
      const comparison = await this.compareWith(each, print.paper, { lowInk: print.lowInk }, progress);
      if (comparison) all.push(narrowed(comparison, each, options));
    }
    const [changes] = all;
    if (!changes || all.length <= others.length) return undefined;
    const { old } = changes;
    const books = unique(all.flatMap((each) => each.books));
    const redrawn = all.flatMap(({ added, changed }) => [
      ...added.map(({ id }) => id),
      ...changed.flatMap(({ card, sides }) => (sides.length > 0 ? card.id : [])),
    ]);
    const swaps = swapsFor(new Set(redrawn), changes.owned(), changes.wanted);
    const cards = swaps.flatMap(({ card, kept, putIn }) => {
      if (!card || putIn === 0) return [];
      const numbered = edition.copiesApart([{ card, copies: kept + putIn }]);
      return numbered.length > 1 ? numbered.slice(kept) : { card, copies: putIn };
    });
    const { title, language } = edition.game;
    const pages = errataPages({ old, edition, swaps, books }, print);
    return {
      selection: { players, cards },
      books,
      swaps: { title: edition.say(WORDS.errata, { title }), language, pages },
    };
  }

  /** A deck's own language is compared with the other's own, whatever each is. */
  private languageIn(project: Project, { name, project: { translation } }: Edition): string | undefined {
    if (!translation) return project.game.language;
    const isThere = name === PSEUDO || name === project.game.language || translatedLanguages(project).includes(name);
    return isThere ? name : undefined;
  }
}

/** A deck with no title is named after its file, so a copy under another name would otherwise seem to have a new title. */
function withTitleOf({ game }: Edition, old: Project): Project {
  const isUntitled = game.settings.title === undefined && old.game.settings.title === undefined;
  return isUntitled ? { ...old, game: { ...old.game, title: game.title } } : old;
}

/** Cards with one name and no ids are told apart by their order alone, so sorting the rows looks like a change. */
function warnOfNamesakes({ changed }: Changes, { game, problems }: Edition): void {
  const namesakes = groupBy(game.cards, ({ name, hasDerivedId }) => hasDerivedId && name);
  for (const { card, fields } of changed) {
    if (!card.hasDerivedId || fields.length === 0 || namesakes.get(card.name)?.length === 1) continue;
    const message = 'cards with this name have no ids, so they are matched by their order, and may only have moved';
    problems.about(card)('derived-id', placeOf(card.fields, 'name'), message, 'give each card an id');
  }
}

/** `old` is another deck if there is a file or folder of that name, and otherwise a git revision of this one. */
export async function withEarlierVersion<Result>(
  host: Host,
  old: string,
  location: DeckLocation,
  work: (earlier: EarlierVersion) => Promise<Result>,
): Promise<Result> {
  const { deck = '.', root, sheet, encoding, where } = location;
  const original = locateDeck(host, { deck: pathOfDeck(host, deck), root }).files;
  if (kindOfPath(host, pathOfDeck(host, old))) {
    const sharedRoot = root && isInside(resolve(root), resolve(old)) ? root : undefined;
    return work(new EarlierVersion(host, old, { deck: old, root: sharedRoot, sheet, encoding, where, original }));
  }
  let isFound = false;
  const within = (top: string) =>
    host.withRevision(top, old, (copy) => {
      const there = { deck: join(copy, relative(top, resolve(deck))), root: copy, sheet, encoding, where, original };
      try {
        locateDeck(host, { ...there, deck: pathOfDeck(host, there.deck) });
      } catch (error) {
        const hint = 'name a revision that has it; if it had another name there, save that file and name it instead';
        throw error instanceof UsageError ? new UsageError(`this deck is not in ${old}`, hint) : error;
      }
      isFound = true;
      return work(new EarlierVersion(host, old, there, (file) => file.replace(join(copy, '/'), `${old}:`)));
    });
  return within(resolve(original.root)).catch(async (error) => {
    // An expansion may have a repository of its own, beside its base game's.
    const mayBeApart =
      !isFound && error instanceof UsageError && (await readSource(host, location, new Problems()))?.base;
    if (!mayBeApart) throw error;
    return within(resolve(original.folder));
  });
}
