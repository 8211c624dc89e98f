import { RecentMap, remember } from '../core/cache.ts';
import { isPicturePath } from '../core/picture-paths.ts';
import { attempt, type Problems } from '../core/problems.ts';
import type { Card } from '../deck/deck.ts';
import { placeOf } from '../deck/values.ts';
import { Continuation } from '../scene/continuation.ts';
import { drawCard } from '../scene/draw-template.ts';
import { Used } from '../scene/handlebars/helper-call.ts';
import { hasGap, type TemplateOutput } from '../scene/handlebars/output.ts';
import { type Group, group } from '../scene/nodes.ts';
import { drawFinished } from '../scene/pictures/finished-card.ts';
import { checkResolution } from '../scene/pictures/placed.ts';
import { elementsOf, shapeOf } from '../scene/svg/markup.ts';
import { cardData } from './card-data.ts';
import { withoutEchoes } from './echoes.ts';
import { isWordy } from './face-data.ts';
import type { TemplateRunner } from './template-runner.ts';
import type { Side } from './templates.ts';

/** Gives the drawing of a template's output, which may be one that was made before. */
type Reuse = (output: TemplateOutput, draw: () => Group) => Group;

/** One of the cards that a face takes. */
interface Part {
  readonly part: number;
  readonly parts: number;
  readonly continuation?: Continuation;
}

const MOST_KEPT_FACES = 200;
const MOST_KEPT_BACKS = 100;
/** A text that needs more is surely a mistake. */
const MOST_PARTS = 20;
const BLANK = group([]);

/** Draws the faces and backs of cards, from their templates or from finished pictures. */
export class CardSides {
  /** Those with a mistake in their data, which their templates would only echo. */
  readonly faultyCards: ReadonlySet<Card>;
  private readonly faces: RecentMap<Card, Group>;
  /** The faces of the few cards whose text goes on. */
  private readonly longFaces = new Map<Card, readonly Group[]>();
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
    const { card: whole, part } = card.continues ?? { card, part: 1 };
    const first =
      this.longFaces.get(whole)?.[0] ?? remember(this.faces, whole, () => this.drawFaces(whole)[0] ?? BLANK);
    return part === 1 ? first : (this.longFaces.get(whole)?.[part - 1] ?? BLANK);
  }

  /** The card, and the further cards to which its text goes on. */
  withFurtherCards(card: Card): Card[] {
    if (card.count === 0 || card.continues || !this.mayContinue(card)) return [card];
    this.face(card);
    return Array.from({ length: this.longFaces.get(card)?.length ?? 1 }, (_, index) =>
      index === 0 ? card : { ...card, id: `${card.id}+${index + 1}`, continues: { card, part: index + 1 } },
    );
  }

  /** Only such a card has to be laid out before the cards are counted. */
  private mayContinue(card: Card): boolean {
    const { project, resources } = this.runner;
    const { templates, deck, translation } = project;
    if (isPicturePath(card.fields.face)) return false;
    return templates.cards.size === 0 ? isWordy(card, deck, resources, translation) : templates.mayContinue;
  }

  private drawFaces(card: Card): Group[] {
    const draw = (part?: Part) => {
      const face = this.draw(card, 'face', (_output, drawn) => drawn(), part);
      return card.count > 1 ? { ...face, repeated: true } : face;
    };
    if (!this.mayContinue(card)) return [draw()];
    const first = new Continuation();
    let faces = [draw({ part: 1, parts: 1, continuation: first })];
    if (first.ends.size === 0) return faces;
    // Each card shows how many there are, which can itself take room from the text.
    for (let parts = 2, tries = 0; tries < 4; parts = Math.max(2, faces.length), tries++) {
      faces = [];
      let starts: Continuation['ends'] | undefined;
      do {
        const continuation = new Continuation(starts);
        faces.push(draw({ part: faces.length + 1, parts, continuation }));
        starts = continuation.ends;
      } while (starts.size > 0 && faces.length <= MOST_PARTS);
      if (faces.length === parts) break;
    }
    if (faces.length > MOST_PARTS) return [draw()];
    const hint = 'to keep it on one card, shorten it, or use larger cards';
    if (first.tooLong)
      this.problems.about(card)(
        'continued-card',
        first.tooLong(),
        `this text is too long for one card, and takes ${faces.length}`,
        hint,
      );
    else this.problems.note('Rather than print in tiny type, long texts go on to further cards, marked as in "1/2".');
    this.longFaces.set(card, faces);
    return faces;
  }

  /** Backs that come out alike are one object, so they are drawn and stored once. */
  back(further: Card): Group {
    const card = further.continues?.card ?? further;
    return this.draw(card, 'back', (output, draw) =>
      remember(this.backs, likenessOf(output, card), () => ({ ...draw(), repeated: true })),
    );
  }

  private draw(card: Card, side: Side, reuse: Reuse, part?: Part): Group {
    const path = card.fields[side];
    const scene = isPicturePath(path) ? this.fromPicture(card, side, path) : this.fromTemplate(card, side, reuse, part);
    if (!scene) this.onGap?.(card, side);
    else if (!this.runner.project.icons.pictures.isEmpty) checkResolution(scene, this.problems.about(card));
    return scene ?? BLANK;
  }

  private fromTemplate(card: Card, side: Side, reuse: Reuse, part?: Part): Group | undefined {
    const { project } = this.runner;
    const resources = part ? { ...this.runner.resources, continuation: part.continuation } : this.runner.resources;
    const { deck, templates, translation } = project;
    const sizePlace = deck.settings.size === undefined ? undefined : () => placeOf(deck.settings, 'size');
    const all = this.problems.about(card);
    const news = this.faultyCards.has(card) ? withoutEchoes(all) : all;
    const template = templates.for(card, side, news);
    if (!template) return undefined;
    return attempt(all, () => {
      const data = cardData(card, deck, resources, translation);
      if (part) Object.assign(data, { part: part.part, parts: part.parts });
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
