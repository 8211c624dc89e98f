import { remember } from '../../engine/base/collections.ts';
import { boxOf, rounded, toPoints } from '../../engine/base/geometry.ts';
import type { Diagnostic, Problems, Report } from '../../engine/base/problems.ts';
import { isScalar, placeOf, type Value } from '../../engine/base/values.ts';
import { editionIn } from '../../engine/commands/open/edition.ts';
import { localeOf } from '../../engine/commands/open/languages.ts';
import { assumedOn, valueLines } from '../../engine/layout/proof/values.ts';
import { hasComponents, nounOf } from '../../engine/model/cut.ts';
import type { Card } from '../../engine/model/game.ts';
import type { LocaleSettings } from '../../engine/model/translation/locale.ts';
import type { Group } from '../../engine/scene/nodes.ts';
import type { Edition } from '../../engine/template/edition.ts';
import type { IconLibrary } from '../../engine/template/icons.ts';
import { PLACEHOLDER } from '../../engine/template/pictures/art.ts';
import type { Project } from '../../engine/template/project.ts';
import type { Icon, TextBoxLayout } from '../../engine/template/resources.ts';
import { DEFAULT_FAMILY } from '../../engine/text/fonts/library.ts';
import { byFamily } from '../../engine/text/typesetter.ts';
import { BLEED_MM, SAFE_MM, summaryOf } from './components.ts';
import { Documents, documentKinds } from './documents.ts';
import type { FramedScene } from './pictures.ts';
import { diagnosticKey, problemOf, relativePlace, withUnchecked } from './problem-list.ts';
import type {
  CardDetails,
  CardEntry,
  CardSide,
  DeckSummary,
  DocumentKind,
  Problem,
  Subject,
  TypeSize,
} from './protocol.ts';
import type { DeckCache, DeckSnapshot } from './snapshot.ts';

const QUOTED_CARD = /\bcards\.([\p{L}\p{M}\p{N}_-]+)/gu;

const BROKEN_FILE_CODES = ['syntax', 'template-syntax', 'broken-picture', 'unreadable-file'];

export const isCardSide = (of: Subject['of']): of is CardSide => of === 'face' || of === 'back';

/** One snapshot of the deck in one language. Nothing is drawn until it is asked for. */
export class View {
  readonly entries: readonly CardEntry[];
  readonly facts: DeckSummary;
  isChecked = false;
  /** The latest view in which no file was broken. It stands in for what this one cannot draw. */
  private lastGood: View | undefined;
  private readonly cards: ReadonlyMap<string, Card>;
  private readonly keysBeforeDrawing: ReadonlySet<string>;
  /** The problems that drawing had found before this save. */
  private readonly earlier: readonly Diagnostic[];
  private openedDocuments: Promise<Documents | undefined> | undefined;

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
    this.earlier = previous?.diagnostics().filter((each) => !previous.keysBeforeDrawing.has(diagnosticKey(each))) ?? [];
    this.lastGood = previous?.hasGaps() ? previous.lastGood : previous;
    // Otherwise each view would hold on to all before it.
    if (previous) previous.lastGood = undefined;
  }

  async drawing({
    of,
    id,
    component,
  }: Omit<Subject, 'lang'>): Promise<(FramedScene & { isBroken: boolean }) | undefined> {
    if (!isCardSide(of)) {
      const { documents, isBroken } = await this.documentsFor(of);
      const page = documents?.has({ of, component }) ? await documents.page({ of, component }, Number(id)) : undefined;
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
      place: relativePlace(placeOf(card.fields), this.snapshot.project.files.folder),
      fields: Object.entries(card.fields)
        .filter(([name, value]) => value !== undefined && name !== 'assumed')
        .map(([name, value]) => ({ name, value: valueLines(value), isAssumed: assumed.has(name) })),
      typeSizes: this.drawer.draw(card, 'face').facts.typeSizes,
    };
  }

  /** This view's documents, or the last good ones while a file that they need is broken. */
  async documentsFor(kind: DocumentKind): Promise<{ documents?: Documents; isBroken: boolean }> {
    const isBroken = this.lacksTemplateOf(kind);
    const view = (isBroken && this.lastGood) || this;
    view.openedDocuments ??= view.freshDocuments(view.problems);
    return { documents: view.facts.documents.includes(kind) ? await view.openedDocuments : undefined, isBroken };
  }

  /** The documents need an edition of their own, set up as `build` would set it up. */
  async freshDocuments(problems: Problems): Promise<Documents | undefined> {
    const { project, print } = this.snapshot;
    const edition = await editionIn(project, this.language, problems, { lowInk: print.lowInk, marksFaults: true });
    return edition && new Documents(edition, print);
  }

  problemList(): Problem[] {
    const { files, game } = this.snapshot.project;
    const cardFiles = game.files?.map(({ path }) => files.label(path)) ?? [];
    const hasGaps = this.hasGaps();
    return this.diagnostics().map((each) => {
      const isBroken = each.severity === 'error' && BROKEN_FILE_CODES.includes(each.code);
      return problemOf(each, files.folder, game.cards, hasGaps && isBroken && !cardFiles.includes(each.place.file));
    });
  }

  private diagnostics(): Diagnostic[] {
    const own = this.problems.list();
    const known = new Set(own.map(diagnosticKey));
    const found = [...own, ...this.snapshot.problems.list().filter((each) => !known.has(diagnosticKey(each)))];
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

const SAMPLE_LENGTH = 60;

interface SideFacts {
  /** The side lacks something that is in a broken file. */
  isBroken: boolean;
  readonly typeSizes: TypeSize[];
}

const noFacts = (): SideFacts => ({ isBroken: false, typeSizes: [] });

/** Draws cards, and records each side's type sizes and whether it is broken. */
export class CardDrawer {
  private readonly facts = { face: new Map<string, SideFacts>(), back: new Map<string, SideFacts>() };
  hasBrokenSides = false;

  private constructor(
    readonly edition: Edition,
    /** What the edition has reported since the last side was drawn. */
    private readonly latest: { facts: SideFacts },
  ) {}

  static async open(project: Project, language: string, problems: Problems, cache: DeckCache) {
    const latest = { facts: noFacts() };
    const onIncomplete = () => {
      latest.facts.isBroken = true;
    };
    const icons = reportingBrokenArt(project.icons, onIncomplete);
    const edition = await editionIn({ ...project, icons }, language, problems, {
      marksFaults: true,
      onIncomplete,
      onTextBox(box) {
        const size = typeSizeOf(box, sizes);
        if (size) latest.facts.typeSizes.push(size);
      },
      typesetterFor: cache.typesetterFor,
    });
    const sizes: LocaleSettings['sizes'] = edition && (await localeOf(project, edition.game.language, problems)).sizes;
    return edition && new CardDrawer(edition, latest);
  }

  hasDrawn(id: string, side: CardSide): boolean {
    return this.facts[side].has(id);
  }

  draw(card: Card, side: CardSide): { scene: Group; facts: SideFacts } {
    this.latest.facts = noFacts();
    const scene = this.edition[side](card);
    // A side that the edition still holds is not drawn again, so only the first drawing gives any facts.
    const facts = this.facts[side].get(card.id) ?? this.latest.facts;
    this.latest.facts = noFacts();
    this.facts[side].set(card.id, facts);
    this.hasBrokenSides ||= facts.isBroken;
    return { scene, facts };
  }
}

/** Wraps the library, to call `onBroken` when an icon or a picture is there but cannot be read. */
function reportingBrokenArt(icons: IconLibrary, onBroken: () => void): IconLibrary {
  // A wrong name is reported to the caller, and a broken file to the library.
  const watch = <Art extends Icon | undefined>(report: Report, find: (report: Report) => Art): Art => {
    let isMisnamed = false;
    const found = find((...problem) => {
      isMisnamed = true;
      report(...problem);
    });
    if (!isMisnamed && (found === undefined || found === PLACEHOLDER)) onBroken();
    return found;
  };
  const watched: Pick<IconLibrary, 'need' | 'picture'> = {
    need: (name, place, report, isInText) => watch(report, (own) => icons.need(name, place, own, isInText)),
    picture: (path, place, report) => watch(report, (own) => icons.picture(path, place, own)),
  };
  return Object.assign(Object.create(icons) as IconLibrary, watched);
}

const points = (length: number) => rounded(toPoints(length), 1);

/** Returns undefined for a box with no words. `sizes` says by how much the language enlarges each family of fonts. */
function typeSizeOf({ layout, spans, frame }: TextBoxLayout, sizes: LocaleSettings['sizes']): TypeSize | undefined {
  const words = spans.map(({ text, icon }) => (icon ? ' ' : text)).join('');
  const text = words.replace(/\s+/g, ' ').trim().slice(0, SAMPLE_LENGTH);
  if (text === '' || layout.lines.length === 0) return undefined;
  const scale = byFamily(sizes)(spans[0]?.style.families[0] ?? DEFAULT_FAMILY) ?? 1;
  return {
    text,
    size: points(layout.size),
    full: points(frame.size * scale),
    least: frame.minSize && points(frame.minSize * scale),
    fits: layout.excess <= 0,
  };
}
