import type { Problems } from '../../engine/base/problems.ts';
import { editionIn } from '../../engine/commands/open/edition.ts';
import { localeOf } from '../../engine/commands/open/languages.ts';
import type { Card } from '../../engine/model/game.ts';
import type { LocaleSettings } from '../../engine/model/translation/locale.ts';
import type { Group } from '../../engine/scene/nodes.ts';
import type { Edition } from '../../engine/template/edition.ts';
import type { Project } from '../../engine/template/project.ts';
import { noticingBroken } from './broken-art.ts';
import type { Memory } from './memory.ts';
import type { CardSide, TypeSize } from './protocol.ts';
import { typeSizeOf } from './type-sizes.ts';

interface SideFacts {
  /** It lacks something that is in a broken file. */
  isBroken: boolean;
  readonly typeSizes: TypeSize[];
}

const noFacts = (): SideFacts => ({ isBroken: false, typeSizes: [] });

/** Draws cards, and remembers what came to light in the drawing. */
export class CardDrawer {
  private readonly facts = { face: new Map<string, SideFacts>(), back: new Map<string, SideFacts>() };
  hasBrokenSides = false;

  private constructor(
    readonly edition: Edition,
    private readonly latest: { facts: SideFacts },
  ) {}

  /** Undefined if the language's catalogue cannot be read. */
  static async open(project: Project, language: string, problems: Problems, memory: Memory) {
    const latest = { facts: noFacts() };
    const onGap = () => {
      latest.facts.isBroken = true;
    };
    const icons = noticingBroken(project.icons, onGap);
    const edition = await editionIn({ ...project, icons }, language, problems, {
      marksFaults: true,
      onGap,
      onTextBox(box) {
        const size = typeSizeOf(box, sizes);
        if (size) latest.facts.typeSizes.push(size);
      },
      typesetterFor: memory.typesetterFor,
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
    // A side that the edition still holds is not drawn again, so only the first time tells anything.
    const facts = this.facts[side].get(card.id) ?? this.latest.facts;
    this.latest.facts = noFacts();
    this.facts[side].set(card.id, facts);
    this.hasBrokenSides ||= facts.isBroken;
    return { scene, facts };
  }
}
