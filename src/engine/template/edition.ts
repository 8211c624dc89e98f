import { remember } from '../base/collections.ts';
import type { Size } from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { type Numbers, numbersAsTyped, numbersIn } from '../base/language.ts';
import { unknownCard } from '../base/messages.ts';
import { attempt, describePlace, ignoreProblems, type Problems, type Report } from '../base/problems.ts';
import { isFields, isObject, isScalar, newFields, placeOf, valueAt } from '../base/values.ts';
import { plainText, resolvePhrase, type TextContext } from '../model/card-text/resolve.ts';
import { Phrase } from '../model/card-text/runs.ts';
import {
  BUILT_IN_FIELDS,
  baseCardsOf,
  type Card,
  type Component,
  cardsInPlay,
  copiesOf,
  type Game,
  SIDES,
  type Side,
} from '../model/game.ts';
import { cardsAmong } from '../model/piece-kind.ts';
import { keywordsOf } from '../model/rules/keywords.ts';
import { type FieldSet, type Rules, termsOf } from '../model/rules/rules.ts';
import { titleText } from '../model/titles.ts';
import type { LocaleSettings } from '../model/translation/locale.ts';
import { type Group, group } from '../scene/nodes.ts';
import type { FontLibrary } from '../text/fonts/library.ts';
import type { LanguageSettings } from '../text/scripts.ts';
import { Typesetter } from '../text/typesetter.ts';
import { CardSides, type Shown } from './card-sides.ts';
import {
  drawCard,
  drawFigure,
  type Extras,
  type FigureDrawing,
  type TemplateRun,
  TemplateRunner,
  type Watcher,
  withoutCascades,
} from './draw-template.ts';
import type { Translate } from './handlebars/helpers.ts';
import type { Template } from './handlebars/syntax.ts';
import type { IconLibrary } from './icons.ts';
import { notationOf, textsIn } from './notation.ts';
import type { Project } from './project.ts';
import type { Resources } from './resources.ts';
import { platesOf } from './svg/plate.ts';

/** A language's settings. An expansion's also have its base game's, for the base's cards. */
export type Locale = LocaleSettings & { readonly base?: Locale };

export interface EditionSettings extends Pick<Resources, 'marksFaults' | 'onTextBox' | 'onPhrase'> {
  readonly locale?: Locale;
  /** What templates see as `@lowInk`. */
  readonly lowInk?: boolean;
  /** Supplies a typesetter whose caches are already warm. */
  readonly typesetterFor?: (fonts: FontLibrary, settings: LanguageSettings) => Typesetter;
  /** Called for a side whose template, or a partial of it, is missing or broken. */
  readonly onIncomplete?: (card: Card, side: Side) => void;
}

interface Copies {
  readonly card: Card;
  readonly copies: number;
}

/** A deck in one language, ready to be drawn. Drawing is also checking: what is wrong goes to the problems. */
export class Edition {
  /** The game with the cards that print, which include the continuation cards of long texts. */
  readonly game: Game;
  readonly resources: Resources;
  /** For what shows many cards, such as a chart. It leaves out the errors that only follow from a card's own. */
  readonly report: Report;
  /** A label in this language: from the catalogue, or else from the language's settings. */
  readonly label: Translate;
  private readonly runner: TemplateRunner;
  private readonly sides: CardSides;
  private readonly charts = new Map<Template, FigureDrawing | undefined>();
  private readonly titles = new Map<Component, string>();
  private base: Edition | undefined;
  private baseCards: ReadonlySet<Card> | undefined;
  private cardsById: ReadonlyMap<string, Card> | undefined;

  constructor(
    readonly project: Project,
    readonly problems: Problems,
    readonly settings: EditionSettings = {},
  ) {
    let cards: readonly Card[] | undefined;
    const printed = () => {
      cards ??= project.game.cards.flatMap((card) => this.sides.withFurtherCards(card));
      return cards;
    };
    this.game = Object.defineProperty({ ...project.game }, 'cards', { get: printed });
    this.resources = {
      ...resourcesOf(project, settings),
      plateNamed: platesOf(project.game, problems.note),
      noteOn: firstNotes(problems),
    };
    const own = settings.locale?.words ?? {};
    this.label = (words) => {
      const text = valueAt(own, words);
      const place = (snippet?: string) => placeOf(own, words, snippet);
      return project.translation?.label(words) ?? (typeof text === 'string' ? { text, place } : undefined);
    };
    this.runner = new TemplateRunner(project, this.resources, this.label, settings.lowInk ?? false);
    this.sides = new CardSides(this.runner, problems, (component) => this.titleOf(component), settings.onIncomplete);
    this.report = this.sides.faultyCards.size > 0 ? withoutCascades(problems.report) : problems.report;
  }

  get host(): Host {
    return this.project.files.host;
  }

  get rules(): Project['rules'] {
    return this.project.rules;
  }

  /** The name of the edition's folder in the output. */
  get name(): string {
    return this.project.translation?.name ?? this.game.language;
  }

  /** `copy` counts from 1. Copies are one object, unless the template reads their number. */
  face(card: Card, copy?: number): Group {
    return this.baseWith(card)?.face(card, copy) ?? this.sides.face(card, copy);
  }

  back(card: Card, copy?: number): Group {
    return this.baseWith(card)?.back(card, copy) ?? this.sides.back(card, copy);
  }

  /** The card and the side whose template or picture draws a side. A back may show a face. */
  shownOn(card: Card, side: Side): Shown {
    return this.sides.shownOn(card, side);
  }

  /** Draws a side anew from its template. Undefined if that is missing or broken. */
  watch(card: Card, side: Side, watcher: Watcher): Group | undefined {
    return this.sides.watch(card, side, watcher);
  }

  /** A base game's card is drawn by that game, so that it looks like the one that players have. */
  private baseWith(card: Card): Edition | undefined {
    const { base, game } = this.project;
    if (!base) return undefined;
    this.baseCards ??= new Set(baseCardsOf(game));
    if (!this.baseCards.has(card)) return undefined;
    const { locale, lowInk, typesetterFor } = this.settings;
    this.base ??= new Edition(base, this.problems.ofBase(), { locale: locale?.base, lowInk, typesetterFor });
    return this.base;
  }

  /** Whether a side shows the number of its copy. */
  differsByCopy(card: Card, side: Side): boolean {
    return this.sides.differsByCopy(card, side);
  }

  /** Makes each numbered copy an entry of its own, with a card whose sides are that copy's. */
  copiesApart(chosen: readonly Copies[]): readonly Copies[] {
    if (!this.project.templates.mayNumberCopies) return chosen;
    return chosen.flatMap(({ card, copies }) =>
      copies > 1 && SIDES.some((side) => this.differsByCopy(card, side))
        ? Array.from({ length: copies }, (_, at) => ({ card: this.sides.copyOf(card, at + 1), copies: 1 }))
        : { card, copies },
    );
  }

  /** What a component is called in print, in plain words. */
  titleOf(component: Component): string {
    return remember(this.titles, component, () => {
      const count = copiesOf(this.project.game.cards.filter((card) => card.component === component));
      return this.say(titleText(component), { count });
    });
  }

  chart(template: Template): FigureDrawing | undefined {
    return remember(this.charts, template, () => this.drawChart(template, () => false));
  }

  /** Draws a chart anew. `embedded` is called only if its template asks whether it stands in the rulebook. */
  drawChart(template: Template, embedded: () => boolean): FigureDrawing | undefined {
    const chart = this.drawWithCards(template, { data: { embedded } }, drawFigure);
    if (chart) this.runner.checkPictures(chart.root, this.problems.report);
    return chart;
  }

  page(template: Template | undefined, size: Size, data: object): Group {
    const draw = (run: TemplateRun, resources: Resources) => drawCard(run, size, resources);
    const page = (template && this.drawWithCards(template, { data: { ...data, ...size } }, draw)) ?? group([]);
    this.runner.checkPictures(page, this.problems.report);
    return page;
  }

  /** Runs a template without drawing it, as the rulebook needs. */
  run(template: Template, extras: Extras): TemplateRun {
    return this.runner.run(template, extras, this.report);
  }

  /** Scrollwork's own words, such as a sheet's label, with their placeholders filled in. */
  say(words: string, values: object = {}): string {
    const phrase = new Phrase(this.label(words)?.text ?? words, values, () => ({ file: '' }));
    return plainText(attempt(ignoreProblems, () => resolvePhrase(phrase, this.resources.text, ignoreProblems)) ?? []);
  }

  /** Only a template that belongs to no card may show cards. */
  private drawWithCards<Drawn>(
    template: Template,
    extras: Extras,
    draw: (run: TemplateRun, resources: Resources) => Drawn,
  ) {
    const resources = { ...this.resources, cardSide: this.cardSide };
    return attempt(this.problems.report, () => draw(this.run(template, extras), resources));
  }

  private readonly cardSide: Resources['cardSide'] = (id, side, place, report) => {
    this.cardsById ??= new Map(cardsInPlay(this.project.game).map((card) => [card.id, card]));
    const card = this.cardsById.get(id);
    if (!card) report('unknown-card', place(), ...unknownCard(id, this.cardsById.keys()));
    return card && { scene: this[side](card), component: card.component };
  };
}

/** Gives each note once, for the first place that it is true of. */
function firstNotes(problems: Problems): Resources['noteOn'] {
  const given = new Set<string>();
  return (place, sentence) => {
    if (!given.has(sentence)) problems.note(`At ${describePlace(place())}, ${sentence}`);
    given.add(sentence);
  };
}

function resourcesOf({ game, rules, fonts, icons, translation }: Project, settings: EditionSettings) {
  const { locale = {}, marksFaults, onTextBox, onPhrase, typesetterFor } = settings;
  const { language } = game;
  const numbers = translation || locale.digits ? numbersIn(language, locale.digits) : numbersAsTyped(language);
  const typesetting = { ...locale, language };
  const typesetter = typesetterFor?.(fonts, typesetting) ?? new Typesetter(fonts, typesetting);
  return {
    fonts,
    icons,
    text: textContextOf(game, rules, numbers, icons),
    marksFaults,
    onTextBox,
    onPhrase,
    typesetter,
  };
}

/** The names that things of one kind have between them, such as all cards or all of their unit lines. */
type Kind = Map<string, Kind>;

const inner = (kind: Kind, name: string) => remember(kind, name, (): Kind => new Map());

export function textContextOf(game: Game, rules: Rules | undefined, numbers: Numbers, icons: IconLibrary): TextContext {
  const kinds = new WeakMap<object, Kind>();
  const references = new Map<Kind | undefined, string>();
  const owners = new WeakMap<object, object>();
  const learn = (value: unknown, kind: Kind, card?: object) => {
    if (!isObject(value)) return;
    if (card) owners.set(value, card);
    kinds.set(value, kind);
    if (Array.isArray(value)) for (const item of value) learn(item, kind, card);
    else if (isFields(value)) for (const name in value) learn(value[name], inner(kind, name), card);
  };

  const declare = (fields: FieldSet | undefined, kind: Kind) => {
    for (const [name, field] of fields ?? []) {
      const { refers, fields: parts } = field.of ?? field;
      if (refers) references.set(inner(kind, name), refers);
      declare(parts, inner(kind, name));
    }
  };
  const cardKind: Kind = new Map(BUILT_IN_FIELDS.map((name) => [name, new Map()]));
  const cards = newFields();
  const looped = new Set(cardsAmong(game.cards));
  const pieces = game.cards.map(({ fields }) => fields);
  for (const card of game.cards) {
    const { id, fields } = card;
    // A token can be named, but is no card to count or to list.
    if (looped.has(card)) cards[id] = fields;
    else Object.defineProperty(cards, id, { value: fields, configurable: true, writable: true });
    learn(fields, cardKind, fields);
  }
  // A base game's cards can be named, but a loop over `cards` passes them over.
  for (const { id, fields } of baseCardsOf(game)) {
    Object.defineProperty(cards, id, { value: fields });
    learn(fields, cardKind, fields);
  }
  if (rules) {
    declare(rules.commonFields, cardKind);
    for (const { fields } of rules.types.values()) declare(fields, cardKind);
    for (const name of rules.vocabulary.keys()) learn(termsOf(rules, name), new Map([['assumed', new Map()]]));
    learn(Object.values(rules.data.types ?? {}), new Map());
    learn(rules.file.setup?.brackets, new Map([['to', new Map()]]));
    for (const value of Object.values(rules.file.values ?? {})) learn(value, new Map());
  }
  const characters = new Map<RegExp, boolean>();
  return {
    globals: rules ? { cards, rules: rules.data } : { cards },
    keywords: keywordsOf(rules),
    pieces,
    language: game.language,
    numbers,
    cardOf: (owner) => owners.get(owner),
    follow(owner, key) {
      const value = valueAt(owner, key);
      const kind = kinds.get(owner);
      const refers = isScalar(value) && references.get(Array.isArray(owner) ? kind : kind?.get(String(key)));
      return (refers && valueAt(refers === 'cards' ? cards : rules?.vocabulary.get(refers), String(value))) || value;
    },
    namesOf: (owner) => kinds.get(owner)?.keys() ?? Object.getOwnPropertyNames(owner),
    hasIcon: (name) => icons.has(name),
    hasPicture: (name) => icons.pictures.mayFind(name),
    hasCharacter: (pattern) =>
      remember(characters, pattern, () => [...textsIn(pieces)].some((text) => pattern.test(text))),
    notation: notationOf(icons.files.host, game),
  };
}
