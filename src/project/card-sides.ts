import { RecentMap, remember } from '../core/cache.ts';
import { isPicturePath } from '../core/picture-paths.ts';
import { attempt, type Problems } from '../core/problems.ts';
import type { Card } from '../deck/deck.ts';
import { placeOf } from '../deck/values.ts';
import { drawCard } from '../scene/draw-template.ts';
import { Used } from '../scene/handlebars/helper-call.ts';
import { hasGap, type TemplateOutput } from '../scene/handlebars/output.ts';
import { type Group, group } from '../scene/nodes.ts';
import { drawFinished } from '../scene/pictures/finished-card.ts';
import { checkResolution } from '../scene/pictures/placed.ts';
import { elementsOf, shapeOf } from '../scene/svg/markup.ts';
import { cardData } from './card-data.ts';
import { withoutEchoes } from './echoes.ts';
import type { TemplateRunner } from './template-runner.ts';
import type { Side } from './templates.ts';

/** Gives the drawing of a template's output, which may be one that was made before. */
type Reuse = (output: TemplateOutput, draw: () => Group) => Group;

const MOST_KEPT_FACES = 200;
const MOST_KEPT_BACKS = 100;
const BLANK = group([]);

/** Draws the faces and backs of cards, from their templates or from finished pictures. */
export class CardSides {
  /** Those with a mistake in their data, which their templates would only echo. */
  readonly faultyCards: ReadonlySet<Card>;
  private readonly faces: RecentMap<Card, Group>;
  private readonly backs = new RecentMap<string, Group>(MOST_KEPT_BACKS);

  constructor(
    private readonly runner: TemplateRunner,
    private readonly problems: Problems,
    private readonly onGap?: (card: Card, side: Side) => void,
  ) {
    const { cards } = runner.project.deck;
    this.faultyCards = new Set(cards.filter((card) => problems.hasErrorOn(card)));
    // A large deck is gone through from end to end, so faces that were kept would only be work for the collector.
    this.faces = new RecentMap(cards.length <= MOST_KEPT_FACES ? MOST_KEPT_FACES : 2);
  }

  face(card: Card): Group {
    return remember(this.faces, card, () => {
      const face = this.draw(card, 'face', (_output, draw) => draw());
      return card.count > 1 ? { ...face, repeated: true } : face;
    });
  }

  /** Backs that come out alike are one object, so they are drawn and stored once. */
  back(card: Card): Group {
    return this.draw(card, 'back', (output, draw) =>
      remember(this.backs, likenessOf(output, card), () => ({ ...draw(), repeated: true })),
    );
  }

  private draw(card: Card, side: Side, reuse: Reuse): Group {
    const path = card.fields[side];
    const scene = isPicturePath(path) ? this.fromPicture(card, side, path) : this.fromTemplate(card, side, reuse);
    if (!scene) this.onGap?.(card, side);
    else if (!this.runner.project.icons.pictures.isEmpty) checkResolution(scene, this.problems.about(card));
    return scene ?? BLANK;
  }

  private fromTemplate(card: Card, side: Side, reuse: Reuse): Group | undefined {
    const { project, resources } = this.runner;
    const { deck, templates, translation } = project;
    const sizePlace = deck.settings.size === undefined ? undefined : () => placeOf(deck.settings, 'size');
    const all = this.problems.about(card);
    const news = this.faultyCards.has(card) ? withoutEchoes(all) : all;
    const template = templates.for(card, side, news);
    if (!template) return undefined;
    return attempt(all, () => {
      const data = cardData(card, deck, resources.text, translation);
      const { output, report } = this.runner.run(template, { data }, news, card.fields);
      if (this.onGap && hasGap(output)) this.onGap(card, side);
      return reuse(output, () =>
        drawCard(elementsOf(output, template.source.placeAt(0), report), deck.size, resources, report, sizePlace),
      );
    });
  }

  private fromPicture(card: Card, side: Side, path: string): Group {
    const { project, resources } = this.runner;
    const place = () => placeOf(card.fields, side);
    const draw = () => drawFinished({ path, side, place }, project.deck.size, resources, this.problems.about(card));
    return side === 'back' ? remember(this.backs, path, draw) : draw();
  }
}

/** The same for two backs that print alike. A placeholder is filled in later, from its own card. */
function likenessOf(output: TemplateOutput, card: Card): string {
  const values = output.map((part) => (part instanceof Used ? part.found.value : undefined));
  return `${shapeOf(output)} ${JSON.stringify(values)} ${hasPlaceholder(values) && card.id}`;
}

const hasPlaceholder = (value: unknown): boolean =>
  Array.isArray(value) ? value.some(hasPlaceholder) : typeof value === 'string' && value.includes('{');
