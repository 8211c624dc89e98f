import { RecentMap, remember } from '../core/cache.ts';
import type { Size } from '../core/geometry.ts';
import { numbersAsTyped, numbersIn } from '../core/language.ts';
import { isPicturePath } from '../core/picture-paths.ts';
import { attempt, ignoreProblems, type Problems, type Report } from '../core/problems.ts';
import { unknownCard } from '../core/unknown.ts';
import { Phrase, plainText, resolvePhrase } from '../deck/card-text/resolve.ts';
import type { Card, Deck } from '../deck/deck.ts';
import { placeOf, valueAt } from '../deck/values.ts';
import { setupData } from '../rules/setup-data.ts';
import { type Drawing, drawCard, drawFigure } from '../scene/draw-template.ts';
import { type Helper, Used } from '../scene/handlebars/helper-call.ts';
import { HELPERS, type Translate, translateHelper } from '../scene/handlebars/helpers.ts';
import { runTemplate } from '../scene/handlebars/interpreter.ts';
import { hasGap, type TemplateOutput } from '../scene/handlebars/output.ts';
import type { Template } from '../scene/handlebars/syntax.ts';
import { type Group, group } from '../scene/nodes.ts';
import { drawFinished } from '../scene/pictures/finished-card.ts';
import { checkResolution } from '../scene/pictures/placed.ts';
import type { CardPictures, Resources } from '../scene/resources.ts';
import { elementsOf, shapeOf } from '../scene/svg/markup.ts';
import type { XmlElement } from '../scene/svg/xml.ts';
import type { FontLibrary } from '../text/font-library.ts';
import type { LanguageSettings } from '../text/language.ts';
import { Typesetter } from '../text/typesetter.ts';
import type { LocaleSettings } from '../translate/locale.ts';
import { cardData } from './card-data.ts';
import { withoutEchoes } from './echoes.ts';
import type { Project } from './project.ts';
import type { Side } from './templates.ts';
import { textContextOf } from './text-context.ts';

/** What one run of a template has beyond what every template has. */
export interface Extras {
  /** Seen with an `@`. */
  readonly data?: Record<string, unknown>;
  readonly globals?: Readonly<Record<string, unknown>>;
  readonly helpers?: Readonly<Record<string, Helper>>;
}

export interface EditionSettings extends Pick<Resources, 'marksFaults' | 'onTextBox'> {
  readonly locale?: LocaleSettings;
  /** What templates see as `@lowInk`. */
  readonly lowInk?: boolean;
  /** Lends a typesetter that already knows the deck's words. */
  readonly typesetterFor?: (fonts: FontLibrary, settings: LanguageSettings) => Typesetter;
  /** Hears of a side that lacks all or a part of its template. */
  readonly onGap?: (card: Card, side: Side) => void;
}

const MOST_KEPT_FACES = 200;
const BLANK = group([]);

/** A deck in one language, ready to be drawn. Drawing is also checking: what is wrong goes to the problems. */
export class Edition {
  readonly deck: Deck;
  readonly resources: Resources;
  /** For the problems of what shows many cards, such as a chart. */
  readonly report: Report;
  /** A label in this language: from the catalogue, or else from the language's settings. */
  readonly label: Translate;
  private readonly lowInk: boolean;
  private readonly onGap: EditionSettings['onGap'];
  private readonly helpers: Readonly<Record<string, Helper>>;
  private readonly globals: Readonly<Record<string, unknown>>;
  private readonly faces: RecentMap<Card, Group>;
  private readonly backs = new RecentMap<string, Group>(100);
  private readonly charts = new Map<Template, Drawing | undefined>();
  /** Those with a mistake in their data, which their templates would only echo. */
  private readonly faultyCards: ReadonlySet<Card>;

  constructor(
    readonly project: Project,
    readonly problems: Problems,
    { locale = {}, marksFaults, onTextBox, lowInk = false, typesetterFor, onGap }: EditionSettings = {},
  ) {
    const { deck, rules, fonts, icons, game, translation } = project;
    const { title, language } = deck;
    const text = textContextOf(
      deck,
      rules,
      translation || locale.digits ? numbersIn(language, locale.digits) : numbersAsTyped(language),
    );
    this.deck = deck;
    // A large deck is gone through from end to end, so faces that were kept would only be work for the collector.
    this.faces = new RecentMap(deck.cards.length <= MOST_KEPT_FACES ? MOST_KEPT_FACES : 2);
    this.lowInk = lowInk;
    this.onGap = onGap;
    this.label = (words) => {
      const own = locale.words && valueAt(locale.words, words);
      const place = (snippet?: string) => placeOf(locale.words ?? {}, words, snippet);
      return translation?.label(words) ?? (typeof own === 'string' ? { text: own, place } : undefined);
    };
    this.resources = {
      fonts,
      icons,
      text,
      marksFaults,
      onTextBox,
      typesetter: typesetterFor?.(fonts, { ...locale, language }) ?? new Typesetter(fonts, { ...locale, language }),
    };
    this.helpers = { ...HELPERS, ...game?.helpers, t: translateHelper(this.label) };
    this.globals = {
      ...text.globals,
      deck: { title, language },
      ...(rules && { setup: setupData(deck.cards, rules) }),
    };
    this.faultyCards = new Set(deck.cards.filter((card) => problems.hasErrorOn(card)));
    this.report = this.faultyCards.size > 0 ? withoutEchoes(problems.report) : problems.report;
  }

  /** The name of its folder in the output. */
  get name(): string {
    return this.project.translation?.name ?? this.deck.language;
  }

  face(card: Card): Group {
    return remember(this.faces, card, () => {
      const face = this.drawSide(card, 'face', (_output, draw) => draw());
      return card.count > 1 ? { ...face, repeated: true } : face;
    });
  }

  /** Backs that come out alike are one object, so they are drawn and stored once. */
  back(card: Card): Group {
    return this.drawSide(card, 'back', (output, draw) => {
      const values = output.map((part) => (part instanceof Used ? part.found.value : undefined));
      const printed = JSON.stringify(values);
      const hasPlaceholder = values.some((value) => typeof value === 'string' && value.includes('{'));
      return remember(this.backs, `${shapeOf(output)} ${printed} ${hasPlaceholder && card.id}`, () => ({
        ...draw(),
        repeated: true,
      }));
    });
  }

  chart(template: Template): Drawing | undefined {
    return remember(this.charts, template, () => {
      const chart = this.drawAlone(template, {}, drawFigure);
      return chart && { ...chart, root: this.withResolutionChecked(chart.root) };
    });
  }

  /** Draws a template that is as large as a page. */
  page(template: Template | undefined, size: Size, data: object): Group {
    const draw = (root: XmlElement, resources: Resources, report: Report) => drawCard(root, size, resources, report);
    return this.withResolutionChecked(
      (template && this.drawAlone(template, { data: { ...data, ...size } }, draw)) ?? BLANK,
    );
  }

  /** Scrollwork's own words, such as a sheet's label, with their placeholders filled in. */
  say(words: string, values: object = {}): string {
    const phrase = new Phrase(this.label(words)?.text ?? words, values, () => ({ file: '' }));
    return plainText(attempt(ignoreProblems, () => resolvePhrase(phrase, this.resources.text, ignoreProblems)) ?? []);
  }

  private drawSide(card: Card, side: Side, reuse: (output: TemplateOutput, draw: () => Group) => Group): Group {
    const { size, settings } = this.deck;
    const sizePlace = settings.size === undefined ? undefined : () => placeOf(settings, 'size');
    const all = this.problems.about(card);
    const about = this.faultyCards.has(card) ? withoutEchoes(all) : all;
    const path = card.fields[side];
    if (isPicturePath(path)) return this.withResolutionChecked(this.finishedSide(card, side, path), all);
    const template = this.project.templates.for(card, side, about);
    const drawn =
      template &&
      attempt(all, () => {
        const { output, report } = this.run(
          template,
          { data: cardData(card, this.deck, this.resources.text.numbers, this.project.translation) },
          about,
          card.fields,
        );
        if (this.onGap && hasGap(output)) this.onGap(card, side);
        return reuse(output, () =>
          drawCard(elementsOf(output, template.source.placeAt(0), report), size, this.resources, report, sizePlace),
        );
      });
    if (!drawn) this.onGap?.(card, side);
    return this.withResolutionChecked(drawn ?? BLANK, all);
  }

  private finishedSide(card: Card, side: Side, path: string): Group {
    const place = () => placeOf(card.fields, side);
    const draw = () => drawFinished({ path, side, place }, this.deck.size, this.resources, this.problems.about(card));
    return side === 'back' ? remember(this.backs, path, draw) : draw();
  }

  private withResolutionChecked(scene: Group, report = this.problems.report): Group {
    if (!this.project.icons.pictures.isEmpty) checkResolution(scene, report);
    return scene;
  }

  /** Draws a template that belongs to no card, and may therefore show cards. */
  private drawAlone<Drawn>(
    template: Template,
    extras: Extras,
    draw: (root: XmlElement, resources: Resources, report: Report) => Drawn,
  ): Drawn | undefined {
    const { cards, size } = this.deck;
    const drawNamed: CardPictures['draw'] = (id, side, place, report) => {
      const card = cards.find((each) => each.id === id);
      if (!card)
        report(
          'unknown-card',
          place(),
          ...unknownCard(
            id,
            cards.map((each) => each.id),
          ),
        );
      return card && this[side](card);
    };
    return attempt(this.problems.report, () => {
      const { output, report } = this.run(template, extras);
      return draw(
        elementsOf(output, template.source.placeAt(0), report),
        { ...this.resources, cards: { size, draw: drawNamed } },
        report,
      );
    });
  }

  /** Gives a template's output, and where the problems of drawing it should go. */
  run(
    template: Template,
    { data = {}, globals, helpers }: Extras,
    report = this.report,
    card: object = {},
  ): { output: TemplateOutput; report: Report } {
    const { partials, partialParameters } = this.project.templates;
    let hasFailed = false;
    data.lowInk = this.lowInk;
    data.rtl = this.resources.typesetter.rightToLeft;
    const output = runTemplate(template, card, {
      text: this.resources.text,
      helpers: helpers ? { ...this.helpers, ...helpers } : this.helpers,
      globals: globals ? { ...this.globals, ...globals } : this.globals,
      optional: partialParameters,
      partials,
      card,
      data,
      report(...problem) {
        hasFailed = true;
        report(...problem);
      },
    });
    return { output, report: hasFailed || hasGap(output) ? withoutEchoes(report) : report };
  }
}
