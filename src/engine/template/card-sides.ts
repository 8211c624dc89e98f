import { RecentMap, remember } from '../base/collections.ts';
import { parseLength } from '../base/geometry.ts';
import { isPicturePath } from '../base/picture-paths.ts';
import { attempt, type Problems, type Report } from '../base/problems.ts';
import { placeOf } from '../base/values.ts';
import { asCardText } from '../model/card-text/parse.ts';
import { type Card, type Component, type Side, wholeCard } from '../model/game.ts';
import { lookOf } from '../model/looks.ts';
import { type Group, group } from '../scene/nodes.ts';
import { isSymmetrical } from '../scene/symmetry.ts';
import { cardData } from './built-in/card-data.ts';
import { isWordy } from './built-in/face-data.ts';
import { wordingOf } from './built-in/face-values.ts';
import { pieceFaceOf } from './built-in/piece-face.ts';
import { Continuation } from './continuation.ts';
import { drawCard, type TemplateRunner, type Watcher, withoutCascades } from './draw-template.ts';
import { hasGap, Interpolation, type TemplateOutput } from './handlebars/output.ts';
import { drawFinished } from './pictures/finished-card.ts';
import { numberingOf, outlineData } from './piece-data.ts';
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

/** What is drawn on a side: a card's own back, or else a face. */
export interface Shown {
  readonly card: Card;
  readonly side: Side;
}

const MOST_KEPT_FACES = 200;
const MOST_KEPT_BACKS = 100;
/** A text that needs more cards than this is surely a mistake. */
const MOST_PARTS = 20;
const NO_SPLIT: Split = [];
const ENDED: Continuation['ends'] = new Map();
const BLANK = group([]);

/** Draws the faces and backs of cards, from their templates or from finished pictures. */
export class CardSides {
  /** The cards with errors in their data. Errors in drawing them would only follow from those. */
  readonly faultyCards: ReadonlySet<Card>;
  private readonly faces: RecentMap<Card, Group>;
  private readonly splits = new Map<Card, Split>();
  private readonly backs = new RecentMap<string, Group>(MOST_KEPT_BACKS);
  /** For each side that has been drawn, whether it read the number of its copy. */
  private readonly isNumbered = { face: new Map<Card, boolean>(), back: new Map<Card, boolean>() };
  private readonly standIns = new WeakMap<Card, { readonly card: Card; readonly copy: number }>();
  /** The kinds of picture of which a note has told. */
  private readonly guesses = new Set<string>();
  private cardsById: ReadonlyMap<string, Card> | undefined;

  constructor(
    private readonly runner: TemplateRunner,
    private readonly problems: Problems,
    private readonly titleOf: (component: Component) => string,
    private readonly onIncomplete?: (card: Card, side: Side) => void,
  ) {
    const { cards } = runner.project.game;
    this.faultyCards = new Set(cards.filter((card) => problems.hasErrorOn(card)));
    // A large deck is drawn once from end to end, so keeping its faces would only cost memory.
    this.faces = new RecentMap(cards.length <= MOST_KEPT_FACES ? MOST_KEPT_FACES : 2);
  }

  face(given: Card, wanted = 1): Group {
    const { card, copy } = this.standIns.get(given) ?? { card: given, copy: wanted };
    const { card: whole, part } = card.continues ?? { card, part: 1 };
    const draw = (split: Split, shown: number) => {
      if (split.length === 0) return this.drawFace(whole, shown);
      return this.drawFace(whole, shown, {
        part,
        parts: split.length,
        continuation: new Continuation(split[part - 1]),
      });
    };
    if (copy > 1 && this.differsByCopy(card, 'face')) return draw(this.splitOfCopy(whole, copy), copy);
    const split = this.splitOf(whole);
    return remember(this.faces, card, () => draw(split, 1));
  }

  /** Backs that come out alike are one object, so they are drawn and stored once. */
  back(given: Card, wanted = 1): Group {
    const { card, copy } = this.standIns.get(given) ?? { card: given, copy: wanted };
    return this.isFaceAgain(card) ? this.face(card, copy) : this.draw(wholeCard(card), 'back', copy);
  }

  watch(card: Card, side: Side, watcher: Watcher): Group | undefined {
    const [whole, part] = [wholeCard(card), card.continues?.part ?? 1];
    const split = side === 'face' ? this.splitOf(whole) : NO_SPLIT;
    const [parts, continuation] = [split.length, new Continuation(split[part - 1])];
    const of = parts > 0 ? { part, parts, continuation, isTrial: true } : undefined;
    return this.fromTemplate(whole, side, this.shownOn(whole, side), 1, of, watcher);
  }

  /** The back of a drawn outline is its mirror image, so there the face's template is drawn anew. */
  private isFaceAgain(card: Card): boolean {
    const shown = this.shownOn(card, 'back');
    return shown.side === 'face' && shown.card === card && card.component.shape.kind !== 'outline';
  }

  shownOn(card: Card, side: Side): Shown {
    const { game, templates, alike } = this.runner.project;
    if (side === 'face' || !(templates.hasFaceBehind(card) || alike.has(card.component.name))) return { card, side };
    if (card.reverse === undefined) return { card, side: 'face' };
    this.cardsById ??= new Map(game.cards.map((each) => [each.id, each]));
    return { card: this.cardsById.get(card.reverse) ?? card, side: 'face' };
  }

  /** Until it reads the copy's number, a template runs alike for every copy. So the first copy tells for all. */
  differsByCopy(card: Card, side: Side): boolean {
    const { templates, backed } = this.runner.project;
    if (!templates.mayNumberCopies || card.count < 2 || (side === 'back' && !backed.has(card.component.name)))
      return false;
    if (side === 'back' && this.isFaceAgain(card)) return this.differsByCopy(card, 'face');
    const [known, whole] = [this.isNumbered[side], wholeCard(card)];
    if (!known.has(whole)) this[side](whole);
    return known.get(whole) ?? false;
  }

  /** A card that stands for one copy of another. */
  copyOf(card: Card, copy: number): Card {
    const standIn = { ...card, count: 1 };
    this.standIns.set(standIn, { card, copy });
    return standIn;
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

  private drawFace(card: Card, copy: number, part?: Part): Group {
    const face = this.draw(card, 'face', copy, part);
    return card.count > 1 && !this.isNumbered.face.get(card) ? { ...face, repeated: true } : face;
  }

  /** Only a card that may continue has to be laid out before the cards are counted. */
  private splitOf(card: Card): Split {
    const { project, resources } = this.runner;
    const { templates, game, translation } = project;
    const isBuiltIn = templates.isBuiltIn(card, 'face');
    const mayContinue = isBuiltIn ? lookOf(card.component) === 'card' : templates.mayContinue;
    if (isPicturePath(card.fields.face) || !mayContinue) return NO_SPLIT;
    return remember(this.splits, card, () =>
      !isBuiltIn || isWordy(card, game, resources, translation) ? this.findSplit(card) : NO_SPLIT,
    );
  }

  private findSplit(card: Card): Split {
    const first = new Continuation();
    const face = this.drawFace(card, 1, { part: 1, parts: 1, continuation: first, isTrial: true });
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

  /** A longer number may move the breaks. A copy that needs more cards than the first is drawn whole, and so reported. */
  private splitOfCopy(card: Card, copy: number): Split {
    const parts = this.splitOf(card).length;
    const split = parts > 0 ? this.trySplit(card, parts, copy) : NO_SPLIT;
    return split.length > parts
      ? NO_SPLIT
      : Array.from({ length: parts }, (_, at) => (at < split.length ? split[at] : ENDED));
  }

  private trySplit(card: Card, parts: number, copy = 1): Split {
    const split: Split[number][] = [undefined];
    while (split.length <= MOST_PARTS) {
      const continuation = new Continuation(split.at(-1));
      this.drawFace(card, copy, { part: split.length, parts, continuation, isTrial: true });
      if (continuation.ends.size === 0) break;
      split.push(continuation.ends);
    }
    return split;
  }

  private draw(card: Card, side: Side, copy: number, part?: Part): Group {
    const shown = this.shownOn(card, side);
    const path = shown.card.fields[shown.side];
    const scene = isPicturePath(path)
      ? this.fromPicture(card, side, shown, path)
      : this.fromTemplate(card, side, shown, copy, part);
    if (!scene) this.onIncomplete?.(card, side);
    else this.runner.checkPictures(scene, this.reportOn(card, shown));
    return scene ?? BLANK;
  }

  /** A fault in the face that another card lends is a fault of both. */
  private reportOn(piece: Card, { card }: Shown): Report {
    if (card === piece) return this.problems.about(card);
    return (...problem) => {
      for (const each of [card, piece]) this.problems.about(each)(...problem);
    };
  }

  private fromTemplate(piece: Card, side: Side, shown: Shown, copy: number, part?: Part, watcher?: Watcher) {
    const { card } = shown;
    const { game, templates, translation } = this.runner.project;
    const shared = this.runner.resources;
    const resources = part
      ? { ...shared, continuation: part.continuation, onTextBox: part.isTrial ? undefined : shared.onTextBox }
      : shared;
    const { settings } = card.component;
    const sizePlace = settings.size === undefined ? undefined : () => placeOf(settings, 'size');
    const about = watcher?.report ?? this.reportOn(piece, shown);
    const all: Report =
      copy === 1 ? about : (code, place, message, hint) => about(code, place, message, `on copy ${copy}: ${hint}`);
    const ownReport = this.faultyCards.has(card) ? withoutCascades(all) : all;
    const template = templates.for(card, shown.side, ownReport);
    if (!template) return undefined;
    return attempt(all, () => {
      const data = Object.assign(
        cardData(card, game, resources, translation),
        this.pieceData(piece, side, shown, copy, ownReport),
      );
      if (part) Object.assign(data, { part: part.part, parts: part.parts });
      const run = this.runner.run(
        template,
        { data, piece: { component: card.component, side }, runs: watcher?.runs },
        ownReport,
        card.fields,
      );
      if (this.onIncomplete && hasGap(run.output)) this.onIncomplete(piece, side);
      const watched = watcher ? { ...run, onElement: watcher.onElement } : run;
      const draw = () =>
        drawCard(watched, card.component.size, resources, sizePlace, () => templates.fileToAdd(card, shown.side));
      if (side === 'face' || watcher) return draw();
      return remember(this.backs, cacheKeyOf(run.output, card), () => ({ ...draw(), repeated: true }));
    });
  }

  /** The two sides of a piece have one number, whichever card lends its face to the back. */
  private pieceData(card: Card, side: Side, shown: Shown, copy: number, report: Report) {
    const { resources, project } = this.runner;
    const { game, templates, translation } = project;
    const { component } = card;
    const known = this.isNumbered[side];
    if (templates.mayNumberCopies && !known.has(card)) known.set(card, false);
    const readCopy = () => {
      known.set(card, true);
      return copy;
    };
    return {
      number: () => numberingOf(card, game)?.number,
      total: () => numberingOf(card, game)?.total,
      copy: readCopy,
      copies: card.count,
      serial() {
        const first = numberingOf(card, game)?.serial;
        return first && first + readCopy() - 1;
      },
      serials: () => numberingOf(card, game)?.serials,
      component: () => ({ name: component.name, title: asCardText(this.titleOf(component)) }),
      outline: () => outlineData(component, side),
      piece: () => {
        const wording = wordingOf(resources.text, translation);
        const title = this.titleOf(component);
        return pieceFaceOf({ card: shown.card, side, shows: shown.side, game, resources, wording, title, report });
      },
    };
  }

  private fromPicture(piece: Card, side: Side, shown: Shown, path: string): Group {
    const { project, resources } = this.runner;
    const { name, shape, size, settings } = piece.component;
    const onGuess = (kind: string, sentence: string) => {
      if (!this.guesses.has(`${name} ${kind}`)) this.problems.note(sentence);
      this.guesses.add(`${name} ${kind}`);
    };
    const typed = settings['picture-bleed'] ?? project.game.settings['picture-bleed'];
    const stated = typed === undefined ? undefined : parseLength(String(typed));
    const draw = () => drawFinished({ ...shown, path, stated, onGuess }, resources, this.reportOn(piece, shown));
    if (side === 'face') return draw();
    return remember(this.backs, `${name} ${shown.side} ${path}`, () => {
      // A face's picture cannot be laid out anew, and only its mirror image fits the outline of the back.
      if (shown.side === 'back' || shape.kind !== 'outline' || isSymmetrical(shape.path, size)) return draw();
      onGuess(
        'mirror',
        `The backs of "${name}" show their pictures mirrored, to fit the outline. If there are words in them, give each a picture of its own as its "back".`,
      );
      return group([draw()], { transform: [-1, 0, 0, 1, size.width, 0] });
    });
  }
}

/** The same for two backs that print alike. A back with a placeholder is its card's own, since that is filled in later. */
function cacheKeyOf(output: TemplateOutput, card: Card): string {
  const values = output.map((part) => (part instanceof Interpolation ? part.located.value : undefined));
  return `${card.component.name} ${markupKeyOf(output)} ${JSON.stringify(values)} ${hasPlaceholder(values) && card.id}`;
}

const hasPlaceholder = (value: unknown): boolean =>
  Array.isArray(value) ? value.some(hasPlaceholder) : typeof value === 'string' && value.includes('{');
