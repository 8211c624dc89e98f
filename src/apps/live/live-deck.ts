import { resolve } from 'pathe';
import { randomId } from '../../engine/base/bytes.ts';
import type { Host } from '../../engine/base/host.ts';
import { PSEUDO } from '../../engine/base/language.ts';
import { whenLoaded } from '../../engine/base/loader.ts';
import { attempt, type Diagnostic, ignoreProblems, Problems, UsageError } from '../../engine/base/problems.ts';
import { languagesFor } from '../../engine/commands/open/edition.ts';
import { localeFiles } from '../../engine/commands/open/languages.ts';
import { locateDeck } from '../../engine/commands/open/source.ts';
import { checkCardEdges, checkDrawings, checkStyle, withPictures } from '../../engine/commands/shared/draw.ts';
import { componentsNamed, resolvePrintSettings } from '../../engine/commands/shared/options.ts';
import { drawBooks } from '../../engine/layout/books.ts';
import { checkSheetsFit } from '../../engine/layout/sheets/runs.ts';
import { printedCards, SIDES } from '../../engine/model/game.ts';
import { pathOfDeck } from '../../engine/model/read/read-file.ts';
import { hasStyle } from '../../engine/model/style.ts';
import { picturesIn } from '../../engine/scene/pictures/placed.ts';
import { sidesOf } from '../../engine/template/project.ts';
import { CardDrawer } from './drawer.ts';
import { problemOf } from './problem-list.ts';
import type { Problem } from './protocol.ts';
import {
  DeckCache,
  type DeckOptions,
  type DeckSnapshot,
  diagnosticOf,
  problemsForLanguage,
  readSnapshot,
} from './snapshot.ts';
import { View } from './view.ts';

/** How long the page must be idle before each kind of check. A check cannot be interrupted, and would delay a save. */
const QUIET_MS = { card: 120, chart: 300, rulebook: 700, style: 700 };

const BUSY_POLL_MS = 20;
const TYPING_MS = 600;

/** What there is to show of one language. While errors block the deck from being read, the view is an earlier one. */
export interface LanguageState {
  readonly view?: View;
  readonly revision: string;
  readonly blockers: readonly Diagnostic[];
}

/** Starts to call `onChange` whenever one of some paths may have changed. `follow` is called when there are other paths. */
export type Watch = (paths: () => readonly string[], onChange: () => void) => { follow(): void; close(): void };

/** `read` comes after a save, and `drawn` when there may be new problems. */
type DeckEvent = 'read' | 'drawn';

/** Ends the check of a view that a save has replaced. */
class Superseded extends Error {}

/** A deck that follows its files. */
export class LiveDeck {
  readonly traffic: Traffic;
  readonly cache: DeckCache;
  private readonly watcher: ReturnType<Watch>;
  private readonly listeners = new Set<(event: DeckEvent) => void>();
  /** The latest snapshot that could be drawn. */
  snapshot: DeckSnapshot | undefined;
  /** What keeps the files, as they now are, from being read. */
  blockers: readonly Diagnostic[] = [];
  private readonly states = new Map<string, { snapshot?: DeckSnapshot; state: Promise<LanguageState> }>();
  private readonly verifying = new WeakSet<View>();
  private refreshing = Promise.resolve();
  private askedFor: readonly string[] = [];
  private isClosed = false;
  /** Where the folder was at the start. A relative path would follow a current folder that is renamed. */
  private readonly home: string;

  /** It is empty until `refresh` or `open` has read it. `options` is asked before each reading. */
  constructor(
    readonly host: Host,
    watch: Watch,
    readonly options: () => DeckOptions,
    readonly folder: string,
  ) {
    this.home = resolve(folder);
    this.traffic = new Traffic(host);
    this.cache = new DeckCache(host);
    this.watcher = watch(
      () => this.cache.paths(),
      () => this.refresh(),
    );
  }

  /** Throws for wrong usage, but not for a deck's own faults, since the page shows those. */
  static async open(host: Host, watch: Watch, options: DeckOptions): Promise<LiveDeck> {
    resolvePrintSettings(options, {}, 'none');
    const { files } = locateDeck(host, { ...options, deck: pathOfDeck(host, options.deck) });
    const deck = new LiveDeck(host, watch, () => options, files.folder);
    try {
      await deck.read();
      if (deck.snapshot) componentsNamed(deck.snapshot.project.game, options.component);
      if (deck.snapshot) deck.askedFor = languagesFor(deck.snapshot.project, options, new Problems());
      else if (options.lang) deck.askedFor = [options.lang];
      deck.watcher.follow();
      return deck;
    } catch (error) {
      deck.close();
      throw error;
    }
  }

  /** Returns a function that ends the listening. */
  listen(listener: (event: DeckEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(event: DeckEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  get languages(): string[] {
    return this.snapshot ? [...this.snapshot.languages, PSEUDO] : [];
  }

  /** What the page shows until another is chosen. */
  get defaultLanguage(): string | undefined {
    return this.askedFor.find((language) => this.languages.includes(language)) ?? this.languages[0];
  }

  /** A language is opened only when it is looked at. */
  async stateOf(language: string): Promise<LanguageState> {
    const { snapshot, blockers } = this;
    if (!snapshot || !this.languages.includes(language)) return { revision: '', blockers };
    let known = this.states.get(language);
    if (known?.snapshot !== snapshot) {
      known = { snapshot, state: this.openLanguage(snapshot, language, known?.state) };
      this.states.set(language, known);
    }
    const state = await known.state;
    return blockers.length > 0 ? { ...state, blockers } : state;
  }

  problemsOf({ view, blockers }: LanguageState): Problem[] {
    if (blockers.length === 0) return view?.problemList() ?? [];
    return blockers.map((each) => problemOf(each, this.folder, this.snapshot?.project.game.cards ?? [], true));
  }

  /** Checks the whole of a view in the background, until the next save. */
  async verify(view: View): Promise<void> {
    if (this.verifying.has(view)) return;
    this.verifying.add(view);
    const known = this.states.get(view.language);
    const pause = async (quiet: number) => {
      await this.traffic.quietFor(quiet);
      if (this.isClosed || view.snapshot !== this.snapshot || known !== this.states.get(view.language))
        throw new Superseded();
    };
    try {
      for await (const quiet of checkInSteps(view)) {
        this.emit('drawn');
        await pause(quiet);
      }
      const { edition } = view.drawer;
      if (hasStyle(edition.game.settings)) {
        this.emit('drawn');
        await view.withStyle(() => withPictures([edition], () => checkStyle(edition, {}, () => pause(QUIET_MS.style))));
      }
    } catch (error) {
      if (error instanceof Superseded) return;
      view.problems.merge(diagnosticOf(error));
    }
    view.isChecked = true;
    this.watcher.follow();
    this.emit('drawn');
  }

  /** Reads the deck again if any file that it needs has changed. */
  refresh(): Promise<void> {
    this.refreshing = this.refreshing.then(async () => {
      if (this.isClosed || !this.cache.isOutOfDate()) return;
      await this.traffic.urgent(() =>
        this.read().catch((error) => {
          this.blockers = [diagnosticOf(error)];
        }),
      );
      this.emit('read');
      // New folders are watched only once the page has its pictures. Polling catches whatever is missed meanwhile.
      this.traffic.quietFor(50).then(() => this.isClosed || this.watcher.follow());
    });
    return this.refreshing;
  }

  close(): void {
    this.isClosed = true;
    this.watcher.close();
  }

  private async read(): Promise<void> {
    if (!this.host.files.status(this.home)) {
      this.cache.begin([this.home]);
      throw new UsageError(
        `the folder ${this.home} has been renamed, moved or deleted`,
        'put it back, or start again in its new place',
      );
    }
    if (this.followCatalogues()) return;
    const problems = new Problems();
    const snapshot = await readSnapshot(this.options(), this.cache, problems);
    // A file is empty for a moment while some editors save it.
    if (snapshot && (snapshot.project.game.cards.length > 0 || !this.snapshot)) {
      [this.snapshot, this.blockers] = [snapshot, []];
    } else this.blockers = problems.fails() ? problems.errors() : problems.list();
  }

  /** A translator's keystroke changes one language, so the deck and its other languages stay as they were read. */
  private followCatalogues(): boolean {
    const project = this.blockers.length === 0 && this.snapshot?.project;
    if (!project) return false;
    const languages = new Map<string, string>();
    for (const [language, path] of attempt(ignoreProblems, () => localeFiles(project, '.po')) ?? [])
      if (language !== project.game.language) languages.set(resolve(project.files.folder, path), language);
    const changed = languages.size > 0 ? this.cache.takeChangesAmong([...languages.keys()]) : [];
    for (const path of changed) {
      const language = languages.get(path) ?? '';
      const state = this.states.get(language)?.state;
      if (state) this.states.set(language, { state });
    }
    return changed.length > 0;
  }

  private async openLanguage(
    snapshot: DeckSnapshot,
    language: string,
    before?: Promise<LanguageState>,
  ): Promise<LanguageState> {
    const { view: previous, revision = '' } = (await before) ?? {};
    try {
      const problems = problemsForLanguage(snapshot);
      const drawer = await CardDrawer.open(snapshot.project, language, problems, {
        typesetterFor: this.cache.typesetterFor,
      });
      if (!drawer) return { view: previous, revision, blockers: problems.errors() };
      const view = await whenLoaded(() => new View(snapshot, language, drawer, problems, previous));
      return { view, revision: randomId(), blockers: [] };
    } catch (error) {
      return { view: previous, revision, blockers: [diagnosticOf(error)] };
    }
  }
}

/** Does what `check` does, in small steps. Before each, it yields how long the page should have been idle. */
async function* checkInSteps(view: View): AsyncGenerator<number> {
  const { drawer, snapshot } = view;
  const { edition } = drawer;
  const { game, project } = edition;
  yield QUIET_MS.card;
  checkSheetsFit(game, snapshot.print, view.problems.report);
  for (const card of printedCards(game.cards)) {
    const isShown = view.facts.components.some(({ name, hasBacks }) => hasBacks && name === card.component.name);
    for (const side of isShown ? SIDES : sidesOf(project, card.component)) {
      if (drawer.hasDrawn(card.id, side)) continue;
      yield QUIET_MS.card;
      const { scene } = await whenLoaded(() => drawer.draw(card, side));
      for (const [{ source }] of picturesIn([scene])) await source.verify();
    }
    if (SIDES.every((side) => !edition.differsByCopy(card, side))) continue;
    yield QUIET_MS.card;
    await whenLoaded(() => checkDrawings(edition, [card]));
  }
  await whenLoaded(() => checkCardEdges(edition, snapshot.print));
  for (const name of game.settings.charts ?? project.templates.charts.keys()) {
    const template = project.templates.charts.get(name);
    yield QUIET_MS.chart;
    if (template) await withPictures([edition], async () => edition.chart(template));
  }
  if (project.rulebook) yield QUIET_MS.rulebook;
  await withPictures([edition], () => drawBooks(edition, snapshot.print.paper));
  await project.icons.pictures.verify();
}

/** Knows whether the page is waiting for anything, so that work in the background can keep out of its way. */
class Traffic {
  private open = 0;
  private lastEnd = 0;
  private lastKey = -Infinity;

  constructor(private readonly host: Host) {}

  async urgent<Result>(work: () => Promise<Result>): Promise<Result> {
    this.open++;
    try {
      return await work();
    } finally {
      this.open--;
      this.lastEnd = performance.now();
    }
  }

  /** More keys and a save will follow, which would make any check begin again. */
  noteKey(): void {
    this.lastKey = performance.now();
  }

  /** Waits until nothing urgent has gone on for this long. */
  async quietFor(milliseconds: number): Promise<void> {
    for (await this.host.pause(); ; ) {
      const until = Math.max(this.lastEnd + milliseconds, this.lastKey + TYPING_MS);
      const left = this.open > 0 ? BUSY_POLL_MS : until - performance.now();
      if (left <= 0) return;
      await new Promise((resume) => setTimeout(resume, left));
    }
  }
}
