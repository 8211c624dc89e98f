import { RecentMap, remember } from '../base/collections.ts';
import { isPicturePath } from '../base/picture-paths.ts';
import { attempt, type Problems } from '../base/problems.ts';
import { placeOf } from '../base/values.ts';
import { type Card, type Side, wholeCard } from '../model/game.ts';
import { type Group, group } from '../scene/nodes.ts';
import { cardData } from './built-in/card-data.ts';
import { isWordy } from './built-in/face-data.ts';
import { Continuation } from './continuation.ts';
import { drawCard, type TemplateRunner, withoutCascades } from './draw-template.ts';
import { hasGap, Interpolation, type TemplateOutput } from './handlebars/output.ts';
import { drawFinished } from './pictures/finished-card.ts';
import { markupKeyOf } from './svg/fill-template.ts';

/** One of the cards that a long face is split into. */
interface Part {
  readonly part: number;
  readonly parts: number;
  readonly continuation: Continuation;
  /** A trial is drawn only to see how far the text gets, so its text boxes are not reported. */
  readonly isTrial?: boolean;
}

/** For each card that a face is split into, where its texts start. Empty if the face cannot be split. */
type Split = readonly (Continuation['ends'] | undefined)[];

const MOST_KEPT_FACES = 200;
const MOST_KEPT_BACKS = 100;
/** A text that needs more cards than this is surely a mistake. */
const MOST_PARTS = 20;
const NO_SPLIT: Split = [];
const BLANK = group([]);

/** Draws the faces and backs of cards, from their templates or from finished pictures. */
export class CardSides {
  /** The cards with errors in their data. Errors in drawing them would only follow from those. */
  readonly faultyCards: ReadonlySet<Card>;
  private readonly faces: RecentMap<Card, Group>;
  private readonly splits = new Map<Card, Split>();
  private readonly backs = new RecentMap<string, Group>(MOST_KEPT_BACKS);

  constructor(
    private readonly runner: TemplateRunner,
    private readonly problems: Problems,
    private readonly onIncomplete?: (card: Card, side: Side) => void,
  ) {
    const { cards } = runner.project.game;
    this.faultyCards = new Set(cards.filter((card) => problems.hasErrorOn(card)));
    // A large deck is drawn once from end to end, so keeping its faces would only cost memory.
    this.faces = new RecentMap(cards.length <= MOST_KEPT_FACES ? MOST_KEPT_FACES : 2);
  }

  face(card: Card): Group {
    const { card: whole, part } = card.continues ?? { card, part: 1 };
    const split = this.splitOf(whole);
    return remember(this.faces, card, () => {
      if (split.length === 0) return this.drawFace(whole);
      return this.drawFace(whole, { part, parts: split.length, continuation: new Continuation(split[part - 1]) });
    });
  }

  withFurtherCards(card: Card): Card[] {
    const further = card.count === 0 ? [] : this.splitOf(card).slice(1);
    return [
      card,
      ...further.map((_, at) => ({
        ...card,
        id: `${card.id}+${at + 2}`,
        name: `${card.name} (${at + 2})`.trim(),
        continues: { card, part: at + 2 },
      })),
    ];
  }

  private drawFace(card: Card, part?: Part): Group {
    const face = this.draw(card, 'face', part);
    return card.count > 1 ? { ...face, repeated: true } : face;
  }

  /** Only a card that may continue has to be laid out before the cards are counted. */
  private splitOf(card: Card): Split {
    const { project, resources } = this.runner;
    const { templates, game, translation } = project;
    if (isPicturePath(card.fields.face) || (templates.cards.size > 0 && !templates.mayContinue)) return NO_SPLIT;
    return remember(this.splits, card, () =>
      templates.cards.size > 0 || isWordy(card, game, resources, translation) ? this.findSplit(card) : NO_SPLIT,
    );
  }

  private findSplit(card: Card): Split {
    const first = new Continuation();
    const face = this.drawFace(card, { part: 1, parts: 1, continuation: first, isTrial: true });
    if (first.ends.size === 0) {
      if (!this.runner.resources.onTextBox) this.faces.set(card, face);
      return [undefined];
    }
    // Each card shows how many there are, which can itself take room from the text.
    let [parts, split] = [1, NO_SPLIT];
    for (let tries = 0; tries < 4 && split.length !== parts; tries++) {
      parts = Math.max(2, split.length);
      split = this.trySplit(card, parts);
    }
    // The face is then drawn whole and reported as too long, so nothing is lost in silence.
    if (split.length !== parts || parts > MOST_PARTS) return NO_SPLIT;
    if (first.tooLong) {
      const message = `this text is too long for one card, and takes ${split.length}`;
      const hint = 'to keep it on one card, shorten it, or use larger cards';
      this.problems.about(card)('continued-card', first.tooLong(), message, hint);
    } else this.problems.note('Rather than print in tiny type, long texts go on to further cards, marked as in "1/2".');
    return split;
  }

  private trySplit(card: Card, parts: number): Split {
    const split: Split[number][] = [undefined];
    while (split.length <= MOST_PARTS) {
      const continuation = new Continuation(split.at(-1));
      this.drawFace(card, { part: split.length, parts, continuation, isTrial: true });
      if (continuation.ends.size === 0) break;
      split.push(continuation.ends);
    }
    return split;
  }

  /** Backs that come out alike are one object, so they are drawn and stored once. */
  back(card: Card): Group {
    return this.draw(wholeCard(card), 'back');
  }

  private draw(card: Card, side: Side, part?: Part): Group {
    const path = card.fields[side];
    const scene = isPicturePath(path) ? this.fromPicture(card, side, path) : this.fromTemplate(card, side, part);
    if (!scene) this.onIncomplete?.(card, side);
    else this.runner.checkPictures(scene, this.problems.about(card));
    return scene ?? BLANK;
  }

  private fromTemplate(card: Card, side: Side, part?: Part): Group | undefined {
    const { game, templates, translation } = this.runner.project;
    const shared = this.runner.resources;
    const resources = part
      ? { ...shared, continuation: part.continuation, onTextBox: part.isTrial ? undefined : shared.onTextBox }
      : shared;
    const { settings } = card.component;
    const sizePlace = settings.size === undefined ? undefined : () => placeOf(settings, 'size');
    const all = this.problems.about(card);
    const ownReport = this.faultyCards.has(card) ? withoutCascades(all) : all;
    const template = templates.for(card, side, ownReport);
    if (!template) return undefined;
    return attempt(all, () => {
      const data = cardData(card, game, resources, translation);
      if (part) Object.assign(data, { part: part.part, parts: part.parts });
      const run = this.runner.run(template, { data }, ownReport, card.fields);
      if (this.onIncomplete && hasGap(run.output)) this.onIncomplete(card, side);
      const draw = () => drawCard(run, card.component.size, resources, sizePlace);
      if (side === 'face') return draw();
      return remember(this.backs, cacheKeyOf(run.output, card), () => ({ ...draw(), repeated: true }));
    });
  }

  private fromPicture(card: Card, side: Side, path: string): Group {
    const draw = () => drawFinished(path, card, side, this.runner.resources, this.problems.about(card));
    return side === 'back' ? remember(this.backs, `${card.component.name} ${path}`, draw) : draw();
  }
}

/** The same for two backs that print alike. A back with a placeholder is its card's own, since that is filled in later. */
function cacheKeyOf(output: TemplateOutput, card: Card): string {
  const values = output.map((part) => (part instanceof Interpolation ? part.located.value : undefined));
  return `${card.component.name} ${markupKeyOf(output)} ${JSON.stringify(values)} ${hasPlaceholder(values) && card.id}`;
}

const hasPlaceholder = (value: unknown): boolean =>
  Array.isArray(value) ? value.some(hasPlaceholder) : typeof value === 'string' && value.includes('{');
