import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { PSEUDO } from '../../engine/base/language.ts';
import { whenLoaded } from '../../engine/base/loader.ts';
import { type Diagnostic, Problems } from '../../engine/base/problems.ts';
import { languagesFor } from '../../engine/commands/open/edition.ts';
import { locateDeck } from '../../engine/commands/open/source.ts';
import { settlePrint } from '../../engine/commands/shared/options.ts';
import { pathOfDeck } from '../../engine/model/read/read-file.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { CardDrawer } from './card-drawer.ts';
import { Memory } from './memory.ts';
import { problemOf } from './problem-list.ts';
import type { Problem } from './protocol.ts';
import { type DeckOptions, diagnosticOf, problemsAfter, type Reading, readDeckAgain } from './reading.ts';
import { Traffic } from './traffic.ts';
import { verify } from './verify.ts';
import { View } from './view.ts';
import { Watcher } from './watcher.ts';

/** How one language stands. Its view is an earlier one if there are blockers. */
export interface Standing {
  readonly view?: View;
  readonly revision: string;
  readonly blockers: readonly Diagnostic[];
}

const errorsIn = (problems: Problems) => problems.list().filter(({ severity }) => severity === 'error');

/** A deck that follows its files. It emits `read` after a save, and `drawn` when there may be new problems. */
export class LiveDeck extends EventEmitter {
  readonly traffic = new Traffic();
  private readonly memory = new Memory();
  private readonly watcher = new Watcher(
    () => this.memory.paths(),
    () => this.refresh(),
  );
  /** The last that could be drawn. */
  private reading: Reading | undefined;
  private blockers: readonly Diagnostic[] = [];
  private readonly standings = new Map<string, { reading: Reading; standing: Promise<Standing> }>();
  private readonly verifying = new WeakSet<View>();
  private refreshing = Promise.resolve();
  private askedFor: readonly string[] = [];
  private isClosed = false;

  private constructor(
    private readonly options: DeckOptions,
    private readonly folder: string,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** Wrong usage is thrown. A deck's own faults are not, since the page shows them. */
  static async open(options: DeckOptions): Promise<LiveDeck> {
    settlePrint(options, {}, 'none');
    const deck = new LiveDeck(
      options,
      locateDeck(nodeHost, { ...options, deck: pathOfDeck(nodeHost, options.deck) }).files.folder,
    );
    try {
      await deck.read();
      if (deck.reading) deck.askedFor = languagesFor(deck.reading.project, options, new Problems());
      else if (options.lang) deck.askedFor = [options.lang];
      deck.watcher.follow();
      return deck;
    } catch (error) {
      deck.close();
      throw error;
    }
  }

  get languages(): string[] {
    return this.reading ? [...this.reading.languages, PSEUDO] : [];
  }

  /** What the page shows until another is chosen. */
  get usualLanguage(): string | undefined {
    return this.askedFor.find((language) => this.languages.includes(language)) ?? this.languages[0];
  }

  /** A language is opened only when it is looked at. */
  async standing(language: string): Promise<Standing> {
    const { reading, blockers } = this;
    if (!reading || !this.languages.includes(language)) return { revision: '', blockers };
    let known = this.standings.get(language);
    if (known?.reading !== reading) {
      known = { reading, standing: this.openLanguage(reading, language, known?.standing) };
      this.standings.set(language, known);
    }
    const standing = await known.standing;
    return blockers.length > 0 ? { ...standing, blockers } : standing;
  }

  problemsOf({ view, blockers }: Standing): Problem[] {
    if (blockers.length === 0) return view?.problemList() ?? [];
    return blockers.map((each) => problemOf(each, this.folder, this.reading?.project.game.cards ?? [], true));
  }

  /** Checks the whole of a view in the background, until the next save. */
  async verify(view: View): Promise<void> {
    if (this.verifying.has(view)) return;
    this.verifying.add(view);
    try {
      for await (const quiet of verify(view)) {
        this.emit('drawn');
        await this.traffic.quietFor(quiet);
        if (this.isClosed || view.reading !== this.reading) return;
      }
    } catch (error) {
      view.problems.retell(diagnosticOf(error));
    }
    view.isChecked = true;
    this.watcher.follow();
    this.emit('drawn');
  }

  /** Reads the deck again if any file that it needs has changed. */
  refresh(): Promise<void> {
    this.refreshing = this.refreshing.then(async () => {
      if (this.isClosed || !this.memory.isOutOfDate()) return;
      await this.traffic.urgent(() =>
        this.read().catch((error) => {
          this.blockers = [diagnosticOf(error)];
        }),
      );
      this.emit('read');
      // Not before the page has its pictures. The poll would see whatever is missed meanwhile.
      this.traffic.quietFor(50).then(() => this.isClosed || this.watcher.follow());
    });
    return this.refreshing;
  }

  close(): void {
    this.isClosed = true;
    this.watcher.close();
  }

  private async read(): Promise<void> {
    const problems = new Problems();
    const reading = await readDeckAgain(this.options, this.memory, problems);
    // A file is empty for a moment while some editors save it.
    if (reading && (reading.project.game.cards.length > 0 || !this.reading)) {
      [this.reading, this.blockers] = [reading, []];
    } else this.blockers = problems.fails() ? errorsIn(problems) : problems.list();
  }

  private async openLanguage(reading: Reading, language: string, before?: Promise<Standing>): Promise<Standing> {
    const { view: previous, revision = '' } = (await before) ?? {};
    try {
      const problems = problemsAfter(reading);
      const drawer = await CardDrawer.open(reading.project, language, problems, this.memory);
      if (!drawer) return { view: previous, revision, blockers: errorsIn(problems) };
      const view = await whenLoaded(() => new View(reading, language, drawer, problems, previous));
      return { view, revision: randomUUID(), blockers: [] };
    } catch (error) {
      return { view: previous, revision, blockers: [diagnosticOf(error)] };
    }
  }
}
