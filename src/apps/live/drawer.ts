import { rounded, toPoints } from '../../engine/base/geometry.ts';
import { Problems, type Report } from '../../engine/base/problems.ts';
import { fieldsWithSpans, spansOf, typedValue } from '../../engine/base/values.ts';
import { editionIn } from '../../engine/commands/open/edition.ts';
import { localeOf } from '../../engine/commands/open/languages.ts';
import type { Card } from '../../engine/model/game.ts';
import type { LocaleSettings } from '../../engine/model/translation/locale.ts';
import type { Group } from '../../engine/scene/nodes.ts';
import { Edition, type EditionSettings } from '../../engine/template/edition.ts';
import type { IconLibrary } from '../../engine/template/icons.ts';
import { PLACEHOLDER } from '../../engine/template/pictures/art.ts';
import type { Project } from '../../engine/template/project.ts';
import type { Icon, TextBoxLayout } from '../../engine/template/resources.ts';
import { DEFAULT_FAMILY } from '../../engine/text/fonts/library.ts';
import { byFamily } from '../../engine/text/typesetter.ts';
import type { CardSide, Typed, TypeSize } from './protocol.ts';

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

  private constructor(
    readonly edition: Edition,
    /** What the edition has reported since the last side was drawn. */
    private readonly latest: { facts: SideFacts },
    /** The sides that lack something, whoever drew them. A broken icon adds an empty name. */
    private readonly gaps: ReadonlySet<string>,
  ) {}

  static async open(project: Project, language: string, problems: Problems, settings: EditionSettings) {
    const latest = { facts: noFacts() };
    const gaps = new Set<string>();
    const icons = reportingBrokenArt(project.icons, () => {
      latest.facts.isBroken = true;
      gaps.add('');
    });
    const edition = await editionIn({ ...project, icons }, language, problems, {
      ...settings,
      marksFaults: true,
      onIncomplete: ({ id }, side) => gaps.add(`${side} ${id}`),
      onTextBox(box) {
        const size = typeSizeOf(box, sizes);
        if (size) latest.facts.typeSizes.push(size);
      },
    });
    const sizes: LocaleSettings['sizes'] = edition && (await localeOf(project, edition.game.language, problems)).sizes;
    return edition && new CardDrawer(edition, latest, gaps);
  }

  /** Whether anything that has been drawn lacks what is in a broken file. */
  get hasGaps(): boolean {
    return this.gaps.size > 0;
  }

  hasDrawn(id: string, side: CardSide): boolean {
    return this.facts[side].has(id);
  }

  draw(card: Card, side: CardSide, copy?: number): { scene: Group; facts: SideFacts } {
    this.latest.facts = noFacts();
    const scene = this.edition[side](card, copy);
    // A side that the edition still holds is not drawn again, so only the first drawing gives any facts.
    const facts = this.facts[side].get(card.id) ?? this.latest.facts;
    this.latest.facts = noFacts();
    this.facts[side].set(card.id, facts);
    facts.isBroken ||= this.gaps.has(`${side} ${card.id}`);
    return { scene, facts };
  }

  /** A face as it will be once some typing is saved. That takes a fifth of the time of saving and reading the deck again. */
  foresee(card: Card, { field, text }: Typed): Group {
    const { project, settings } = this.edition;
    const fields = fieldsWithSpans({ ...card.fields, [field]: typedValue(text) }, spansOf(card.fields));
    if (text.trim() === '') delete fields[field];
    const changed = { ...card, fields, name: String(fields.name ?? '') };
    const game = { ...project.game, cards: project.game.cards.map((each) => (each === card ? changed : each)) };
    const unwatched = { ...settings, onIncomplete: undefined, onTextBox: undefined };
    return new Edition({ ...project, game }, new Problems(), unwatched).face(changed);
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
