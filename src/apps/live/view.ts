import { remember } from '../../engine/base/collections.ts';
import { boxOf } from '../../engine/base/geometry.ts';
import type { Diagnostic, Problems } from '../../engine/base/problems.ts';
import { isScalar, placeOf, type Value } from '../../engine/base/values.ts';
import { assumedOn, valueLines } from '../../engine/layout/proof/values.ts';
import { hasComponents, nounOf } from '../../engine/model/cut.ts';
import type { Card } from '../../engine/model/game.ts';
import { hasStyle } from '../../engine/model/style.ts';
import { unknownWordOf } from '../../engine/model/unknown-word.ts';
import { BLEED_MM, SAFE_MM, summaryOf } from './components.ts';
import { Documents, documentKinds, lacksFileOf } from './documents.ts';
import { CardDrawer } from './drawer.ts';
import type { Drawing } from './pictures.ts';
import {
  diagnosticKey,
  isOfBrokenFile,
  problemOf,
  relativePlace,
  withUnchecked,
  withUntranslated,
} from './problem-list.ts';
import type {
  CardDetails,
  CardEntry,
  CardSide,
  DeckSummary,
  DocumentKind,
  PictureQuestion,
  Problem,
  Subject,
} from './protocol.ts';
import type { DeckSnapshot } from './snapshot.ts';

const QUOTED_CARD = /\bcards\.([\p{L}\p{M}\p{N}_-]+)/gu;

export const isCardSide = (of: Subject['of']): of is CardSide => of === 'face' || of === 'back';

/** One snapshot of the deck in one language. Nothing is drawn until it is asked for. */
export class View {
  readonly entries: readonly CardEntry[];
  readonly facts: DeckSummary;
  isChecked = false;
  /** Earlier views, the latest first, in which no file is known to be broken. They stand in for what this one cannot draw. */
  private standIns: readonly View[];
  private readonly cards: ReadonlyMap<string, Card>;
  private readonly keysBeforeDrawing: ReadonlySet<string>;
  /** The problems that drawing had found before this save. */
  private readonly earlier: readonly Diagnostic[];
  /** What the editorial checks found. They come last, so until they have run it is what they found before. */
  private ofStyle: readonly Diagnostic[];
  private readonly openedDocuments = new Map<DocumentKind, Promise<Documents | undefined>>();
  private hasBrokenPages = false;

  constructor(
    readonly snapshot: DeckSnapshot,
    readonly language: string,
    readonly drawer: CardDrawer,
    readonly problems: Problems,
    previous: View | undefined,
  ) {
    const { project, print } = snapshot;
    const { game } = drawer.edition;
    const { cards, title } = game;
    const asked = game.components.filter(({ name }) => snapshot.component?.includes(name));
    // Once those that were asked for are renamed or gone, there is still something to look at.
    const shown = asked.length > 0 ? asked : game.components;
    const components = shown.map((component) => summaryOf(drawer.edition, component, print));
    const { size } = shown[0] ?? game.components[0];
    this.cards = new Map(cards.map((card) => [card.id, card]));
    this.entries = galleryEntries(cards).filter(({ component }) => shown.some(({ name }) => name === component));
    this.facts = {
      title,
      components,
      hasComponents: hasComponents(game),
      noun: nounOf(game),
      size: { width: size.width, height: size.height },
      bleed: BLEED_MM,
      safe: SAFE_MM,
      hasBacks: components.some(({ hasBacks }) => hasBacks),
      documents: documentKinds(project, print),
      paper: print.paper.name,
    };
    this.keysBeforeDrawing = new Set(problems.list().map(diagnosticKey));
    const ofStyle = new Set(previous?.ofStyle.map(diagnosticKey));
    const isOfDrawing = (key: string) => !previous?.keysBeforeDrawing.has(key) && !ofStyle.has(key);
    this.earlier = previous?.diagnostics().filter((each) => isOfDrawing(diagnosticKey(each))) ?? [];
    this.ofStyle = previous && hasStyle(game.settings) ? this.untouchedSince(previous) : [];
    this.standIns = previous?.standInsForNext() ?? [];
    // Otherwise each view would hold on to all before it.
    if (previous) previous.standIns = [];
  }

  /** Runs the editorial checks, and remembers which findings are theirs. */
  async withStyle(check: () => Promise<void>): Promise<void> {
    const before = new Set(this.problems.list().map(diagnosticKey));
    await check();
    this.ofStyle = this.problems.list().filter((each) => !before.has(diagnosticKey(each)));
  }

  /** The earlier editorial findings, less the words that have been accepted and those of the cards that have changed. */
  private untouchedSince({ ofStyle, entries }: View): Diagnostic[] {
    const words = new Map(entries.map(({ id, words }) => [id, words]));
    const same = new Set(this.entries.flatMap((entry) => (words.get(entry.id) === entry.words ? entry.id : [])));
    const { style } = this.snapshot.project.game.settings;
    const accepted = new Set([style, style?.languages?.[this.language]].flatMap((rules) => rules?.words ?? []));
    return ofStyle.filter(
      (each) => each.cards.every(({ id }) => same.has(id)) && !accepted.has(unknownWordOf(each)?.word ?? ''),
    );
  }

  async drawing(subject: Omit<PictureQuestion, 'lang'>): Promise<Drawing | undefined> {
    const own = await this.ownDrawing(subject);
    // A broken book may have lost pages.
    const isLost = !own && !isCardSide(subject.of) && (await this.ownDocuments(subject.of))?.hasGaps(subject.of);
    if (!own?.isBroken && !isLost) return own;
    for (const view of this.standIns) {
      const earlier = await view.ownDrawing(subject);
      if (earlier?.isBroken === false) return { ...earlier, isBroken: true };
    }
    return own;
  }

  private async ownDrawing({ of, id, component, typed }: Omit<PictureQuestion, 'lang'>): Promise<Drawing | undefined> {
    if (!isCardSide(of)) {
      const documents = await this.ownDocuments(of);
      const page = documents?.has({ of, component }) ? await documents.page({ of, component }, Number(id)) : undefined;
      this.hasBrokenPages ||= page?.isBroken === true;
      return page;
    }
    const card = this.cards.get(id);
    if (!card) return undefined;
    const { scene, facts } = this.drawer.draw(card, of);
    const shown = typed && of === 'face' && !card.continues ? this.drawer.foresee(card, typed) : scene;
    return { nodes: [shown], box: boxOf(card.component.size), isBroken: facts.isBroken };
  }

  details(id: string): CardDetails | undefined {
    const card = this.cards.get(id);
    if (!card) return undefined;
    const assumed = new Set(assumedOn(card).map(({ name }) => name));
    return {
      place: relativePlace(placeOf(card.fields), this.snapshot.project.files.folder),
      fields: Object.entries(card.fields)
        .filter(([name, value]) => value !== undefined && name !== 'assumed')
        .map(([name, value]) => ({ name, value: valueLines(value), isAssumed: assumed.has(name) })),
      typeSizes: this.drawer.draw(card, 'face').facts.typeSizes,
    };
  }

  /** This view's documents, or the last good ones while a file that they need is broken. */
  async documentsFor(kind: DocumentKind): Promise<{ documents?: Documents }> {
    for (const view of [this, ...this.standIns]) {
      const documents = await view.ownDocuments(kind);
      if (!(await documents?.isUnfit(kind))) return { documents };
    }
    return { documents: await this.ownDocuments(kind) };
  }

  /** Each kind is drawn apart, so that a file which breaks one is not held against the others. */
  private async ownDocuments(kind: DocumentKind): Promise<Documents | undefined> {
    if (!this.facts.documents.includes(kind)) return undefined;
    return remember(this.openedDocuments, kind, () => this.freshDocuments(this.problems));
  }

  /** The documents need an edition of their own, set up as `build` would set it up. */
  async freshDocuments(problems: Problems): Promise<Documents | undefined> {
    const { project, print } = this.snapshot;
    const drawer = await CardDrawer.open(project, this.language, problems, { lowInk: print.lowInk });
    return drawer && new Documents(drawer, print);
  }

  problemList(): Problem[] {
    const { files, game } = this.snapshot.project;
    const cardFiles = game.files?.map(({ path }) => files.label(path)) ?? [];
    const hasGaps = this.hasGaps();
    return this.diagnostics().map((each) => {
      const isBlocking = hasGaps && isOfBrokenFile(each) && !cardFiles.includes(each.place.file);
      return withUntranslated(problemOf(each, files.folder, game.cards, isBlocking), this.drawer.edition.project);
    });
  }

  private diagnostics(): Diagnostic[] {
    const own = this.problems.list();
    const known = new Set(own.map(diagnosticKey));
    const found = [...own, ...this.snapshot.problems.list().filter((each) => !known.has(diagnosticKey(each)))];
    const isWaiting = (id: string) => this.cards.has(id) && !this.drawer.hasDrawn(id, 'face');
    if (this.isChecked) return found;
    const said = new Set(found.map(({ message }) => message));
    return [
      ...withUnchecked(found, this.earlier, isWaiting),
      ...this.ofStyle.filter(({ message }) => !said.has(message)),
    ];
  }

  private hasGaps(): boolean {
    const { hasGaps, edition } = this.drawer;
    return hasGaps || this.hasBrokenPages || this.facts.documents.some((kind) => lacksFileOf(kind, edition));
  }

  /** Saves can follow one another too closely for a view to be checked, so one that was stays behind it. */
  private standInsForNext(): readonly View[] {
    if (this.hasGaps()) return this.standIns;
    return this.isChecked ? [this] : [this, ...this.standIns.slice(-1)];
  }
}

/** What the gallery knows of the cards before any is drawn. */
function galleryEntries(cards: readonly Card[]): CardEntry[] {
  const read = cards.map((card) => {
    const values = valuesIn(card.fields);
    return { card, values, words: values.join(' ') };
  });
  const hashes = new Map(read.map(({ card, words }) => [card.id, quickHash(words)]));
  // The order in which the kinds first appear can decide their built-in tints.
  const kinds = new Map<string, number>();
  return read.map(({ card: { id, name, count, fields, component }, values, words }) => {
    const category = isScalar(fields.category) ? String(fields.category) : '';
    const type = isScalar(fields.type) ? String(fields.type) : '';
    let stamp = `${component.name} ${remember(kinds, (category || type).toLowerCase(), () => kinds.size)}`;
    // A card's own id is among its values, so this adds its own hash too.
    for (const value of values) stamp += hashes.get(value) ?? '';
    if (words.includes('cards.'))
      for (const [, other = ''] of words.matchAll(QUOTED_CARD)) stamp += hashes.get(other) ?? '';
    return { id, name, count, component: component.name, category, type, words, stamp };
  });
}

function valuesIn(value: Value | undefined, found: string[] = []): string[] {
  if (isScalar(value)) found.push(String(value));
  else if (Array.isArray(value)) for (const item of value) valuesIn(item, found);
  else for (const name in value) valuesIn(value[name], found);
  return found;
}

/** A quick hash (FNV-1a). A collision would only delay the redrawing of a card. */
function quickHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
