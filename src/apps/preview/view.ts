import { boxOf } from '../../engine/base/geometry.ts';
import type { Diagnostic, Problems } from '../../engine/base/problems.ts';
import { placeOf } from '../../engine/base/values.ts';
import { editionIn } from '../../engine/commands/open/edition.ts';
import { assumedOn, valueLines } from '../../engine/layout/proof/values.ts';
import { type Card, mainComponent } from '../../engine/model/game.ts';
import type { CardDrawer } from './card-drawer.ts';
import { Documents, documentKinds } from './documents.ts';
import { entriesOf } from './entries.ts';
import type { Drawing } from './look.ts';
import { keyOf, placeText, problemOf, withUnchecked } from './problem-list.ts';
import type { CardDetails, CardEntry, CardSide, DeckFacts, DocumentKind, Problem, Subject } from './protocol.ts';
import { problemsAfter, type Reading } from './reading.ts';

/** About what every printer asks for. */
const BLEED_MM = 3;
const SAFE_MM = 3;

const OF_BROKEN_FILES = ['syntax', 'template-syntax', 'broken-picture', 'unreadable-file'];

export const isCardSide = (of: Subject['of']): of is CardSide => of === 'face' || of === 'back';

/** One reading of the deck in one language. Nothing is drawn until it is asked for. */
export class View {
  readonly entries: readonly CardEntry[];
  readonly facts: DeckFacts;
  isChecked = false;
  /** The latest view in which no file was broken. It stands in for what this one cannot draw. */
  private lastGood: View | undefined;
  private readonly cards: ReadonlyMap<string, Card>;
  private readonly ofOpening: ReadonlySet<string>;
  /** What drawing had found before this save. */
  private readonly earlier: readonly Diagnostic[];
  private openedDocuments: Promise<Documents | undefined> | undefined;

  constructor(
    readonly reading: Reading,
    readonly language: string,
    readonly drawer: CardDrawer,
    readonly problems: Problems,
    previous: View | undefined,
  ) {
    const { project, print } = reading;
    const { cards, title } = drawer.edition.game;
    const { size } = mainComponent(drawer.edition.game);
    this.cards = new Map(cards.map((card) => [card.id, card]));
    this.entries = entriesOf(cards);
    this.facts = {
      title,
      size: { width: size.width, height: size.height },
      bleed: BLEED_MM,
      safe: SAFE_MM,
      hasBacks: project.hasBacks || print.backs !== 'none',
      documents: documentKinds(project, print),
      paper: print.paper.name,
    };
    this.ofOpening = new Set(problems.list().map(keyOf));
    this.earlier = previous?.diagnostics().filter((each) => !previous.ofOpening.has(keyOf(each))) ?? [];
    this.lastGood = previous?.hasGaps() ? previous.lastGood : previous;
    // Otherwise each view would hold on to all before it.
    if (previous) previous.lastGood = undefined;
  }

  async drawing({ of, id }: Omit<Subject, 'lang'>): Promise<(Drawing & { isBroken: boolean }) | undefined> {
    if (!isCardSide(of)) {
      const { documents, isBroken } = await this.documentsFor(of);
      const page = await documents?.page(of, Number(id));
      return page && { ...page, isBroken };
    }
    const card = this.cards.get(id);
    if (!card) return undefined;
    const { scene, facts } = this.drawer.draw(card, of);
    const earlier = facts.isBroken ? await this.lastGood?.drawing({ of, id }) : undefined;
    return { ...(earlier ?? { nodes: [scene], box: boxOf(card.component.size) }), isBroken: facts.isBroken };
  }

  details(id: string): CardDetails | undefined {
    const card = this.cards.get(id);
    if (!card) return undefined;
    const assumed = new Set(assumedOn(card).map(({ name }) => name));
    return {
      place: placeText(placeOf(card.fields), this.reading.project.files.folder),
      fields: Object.entries(card.fields)
        .filter(([name, value]) => value !== undefined && name !== 'assumed')
        .map(([name, value]) => ({ name, value: valueLines(value), isAssumed: assumed.has(name) })),
      typeSizes: this.drawer.draw(card, 'face').facts.typeSizes,
    };
  }

  /** This view's own, or the last good ones while a file that they need is broken. */
  async documentsFor(kind: DocumentKind): Promise<{ documents?: Documents; isBroken: boolean }> {
    const isBroken = this.lacksTemplateOf(kind);
    const view = (isBroken && this.lastGood) || this;
    view.openedDocuments ??= view.freshDocuments(view.problems);
    return { documents: view.facts.documents.includes(kind) ? await view.openedDocuments : undefined, isBroken };
  }

  /** From an edition of their own, which is set up as `build` sets one up. */
  async freshDocuments(problems = problemsAfter(this.reading)): Promise<Documents | undefined> {
    const { project, print } = this.reading;
    const edition = await editionIn(project, this.language, problems, { lowInk: print.lowInk, marksFaults: true });
    return edition && new Documents(edition, print);
  }

  problemList(): Problem[] {
    const { files, game } = this.reading.project;
    const cardFiles = game.files?.map(({ path }) => files.label(path)) ?? [];
    const hasGaps = this.hasGaps();
    return this.diagnostics().map((each) => {
      const isBlocking =
        hasGaps &&
        each.severity === 'error' &&
        OF_BROKEN_FILES.includes(each.code) &&
        !cardFiles.includes(each.place.file);
      return problemOf(each, files.folder, game.cards, isBlocking);
    });
  }

  private diagnostics(): Diagnostic[] {
    const own = this.problems.list();
    const known = new Set(own.map(keyOf));
    const found = [...own, ...this.reading.problems.list().filter((each) => !known.has(keyOf(each)))];
    const isWaiting = (id: string) => this.cards.has(id) && !this.drawer.hasDrawn(id, 'face');
    return this.isChecked ? found : withUnchecked(found, this.earlier, isWaiting);
  }

  private hasGaps(): boolean {
    return this.drawer.hasBrokenSides || this.facts.documents.some((kind) => this.lacksTemplateOf(kind));
  }

  private lacksTemplateOf(kind: DocumentKind): boolean {
    const { templates, rulebook } = this.drawer.edition.project;
    const folders = [templates.partials, templates.cards, templates.backs];
    if (kind === 'charts' || kind === 'rulebook') folders.push(templates.charts);
    return (kind === 'rulebook' && !rulebook) || folders.some((folder) => [...folder.values()].includes(undefined));
  }
}
