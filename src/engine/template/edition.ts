import type { Size } from '../base/geometry.ts';
import { numbersAsTyped, numbersIn } from '../base/language.ts';
import { attempt, ignoreProblems, type Problems, type Report } from '../base/problems.ts';
import { placeOf, valueAt } from '../base/values.ts';
import { Phrase, plainText, resolvePhrase } from '../model/card-text/resolve.ts';
import type { Card, Game, Side } from '../model/game.ts';
import type { LocaleSettings } from '../model/translation/locale.ts';
import type { Group } from '../scene/nodes.ts';
import type { FontLibrary } from '../text/fonts/library.ts';
import type { LanguageSettings } from '../text/language.ts';
import { Typesetter } from '../text/typesetter.ts';
import { CardSides } from './card-sides.ts';
import type { FigureDrawing } from './draw-template.ts';
import { Figures } from './figures.ts';
import type { Translate } from './handlebars/helpers.ts';
import type { Template } from './handlebars/syntax.ts';
import type { Project } from './project.ts';
import type { Resources } from './resources.ts';
import { type Extras, type TemplateRun, TemplateRunner } from './template-runner.ts';
import { textContextOf } from './text-context.ts';

export interface EditionSettings extends Pick<Resources, 'marksFaults' | 'onTextBox'> {
  readonly locale?: LocaleSettings;
  /** What templates see as `@lowInk`. */
  readonly lowInk?: boolean;
  /** Lends a typesetter that already knows the deck's words. */
  readonly typesetterFor?: (fonts: FontLibrary, settings: LanguageSettings) => Typesetter;
  /** Hears of a side that lacks all or a part of its template. */
  readonly onGap?: (card: Card, side: Side) => void;
}

/** A deck in one language, ready to be drawn. Drawing is also checking: what is wrong goes to the problems. */
export class Edition {
  /** Its cards are those that print, so among them are the further cards to which a long text goes on. */
  readonly game: Game;
  readonly resources: Resources;
  /** For the problems of what shows many cards, such as a chart. */
  readonly report: Report;
  /** A label in this language: from the catalogue, or else from the language's settings. */
  readonly label: Translate;
  private readonly runner: TemplateRunner;
  private readonly sides: CardSides;
  private readonly figures: Figures;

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
    this.resources = resourcesOf(project, settings);
    this.label = labelsOf(project, settings);
    this.runner = new TemplateRunner(project, this.resources, this.label, settings.lowInk ?? false);
    this.sides = new CardSides(this.runner, problems, settings.onGap);
    this.figures = new Figures(this.runner, this.sides, problems);
    this.report = this.figures.report;
  }

  get rules(): Project['rules'] {
    return this.project.rules;
  }

  /** The name of its folder in the output. */
  get name(): string {
    return this.project.translation?.name ?? this.game.language;
  }

  face(card: Card): Group {
    return this.sides.face(card);
  }

  back(card: Card): Group {
    return this.sides.back(card);
  }

  chart(template: Template): FigureDrawing | undefined {
    return this.figures.chart(template);
  }

  /** Draws a template that is as large as a page. */
  page(template: Template | undefined, size: Size, data: object): Group {
    return this.figures.page(template, size, data);
  }

  /** For a template that is no drawing, such as the rulebook. */
  run(template: Template, extras: Extras): TemplateRun {
    return this.runner.run(template, extras, this.report);
  }

  /** Scrollwork's own words, such as a sheet's label, with their placeholders filled in. */
  say(words: string, values: object = {}): string {
    const phrase = new Phrase(this.label(words)?.text ?? words, values, () => ({ file: '' }));
    return plainText(attempt(ignoreProblems, () => resolvePhrase(phrase, this.resources.text, ignoreProblems)) ?? []);
  }
}

function resourcesOf({ game, rules, fonts, icons, translation }: Project, settings: EditionSettings): Resources {
  const { locale = {}, marksFaults, onTextBox, typesetterFor } = settings;
  const { language } = game;
  const numbers = translation || locale.digits ? numbersIn(language, locale.digits) : numbersAsTyped(language);
  const typesetting = { ...locale, language };
  const typesetter = typesetterFor?.(fonts, typesetting) ?? new Typesetter(fonts, typesetting);
  return { fonts, icons, text: textContextOf(game, rules, numbers, icons), marksFaults, onTextBox, typesetter };
}

function labelsOf({ translation }: Project, { locale: { words: own = {} } = {} }: EditionSettings): Translate {
  return (words) => {
    const text = valueAt(own, words);
    const place = (snippet?: string) => placeOf(own, words, snippet);
    return translation?.label(words) ?? (typeof text === 'string' ? { text, place } : undefined);
  };
}
