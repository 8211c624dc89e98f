import { RecentMap, remember } from '../core/cache.ts';
import type { Code } from '../core/codes.ts';
import { numbersAsTyped } from '../core/language.ts';
import { attempt, ignoreProblems, type Problems, type Report } from '../core/problems.ts';
import { Phrase, plainText, resolvePhrase } from '../deck/card-text/resolve.ts';
import type { Card, Deck } from '../deck/deck.ts';
import { setupData } from '../rules/setup-data.ts';
import { type Drawing, drawCard, drawFigure } from '../scene/draw-template.ts';
import { type Helper, Used } from '../scene/handlebars/helper-call.ts';
import { HELPERS, translateHelper } from '../scene/handlebars/helpers.ts';
import { type Literal, runTemplate } from '../scene/handlebars/interpreter.ts';
import type { Template } from '../scene/handlebars/syntax.ts';
import { type Group, group } from '../scene/nodes.ts';
import type { Resources } from '../scene/svg/canvas.ts';
import { elementsOf, shapeOf } from '../scene/svg/markup.ts';
import { Typesetter } from '../text/typesetter.ts';
import { cardData } from './card-data.ts';
import type { Project } from './project.ts';
import type { Side } from './templates.ts';
import { textContextOf } from './text-context.ts';

/** What is worth saying about a drawing even when its data or its template is known to be wrong. */
const OF_TEXT: readonly unknown[] = [
  'text-overflow',
  'missing-glyph',
  'unknown-value',
  'bad-placeholder',
  'near-placeholder',
  'broken-markup',
  'stray-stars',
  'template-syntax',
] satisfies Code[];

const textOnly =
  (report: Report): Report =>
  (code, place, message, hint) => {
    const isInlineIcon = code === 'unknown-icon' && place.excerpt?.includes(`:${/"(.*)"/.exec(message)?.[1]}:`);
    if (OF_TEXT.includes(code) || isInlineIcon) report(code, place, message, hint);
  };

const BLANK = group([]);

/** A deck in one language, ready to be drawn. Drawing is also checking: what is wrong goes to the problems. */
export class Edition {
  readonly deck: Deck;
  readonly resources: Resources;
  private readonly helpers: Readonly<Record<string, Helper>>;
  private readonly globals: Readonly<Record<string, unknown>>;
  private readonly faces = new RecentMap<Card, Group>(100);
  private readonly backs = new RecentMap<string, Group>(100);
  /** Those with a mistake in their data, which their templates would only echo. */
  private readonly faultyCards: ReadonlySet<Card>;

  constructor(
    readonly project: Project,
    readonly problems: Problems,
  ) {
    const { deck, rules, fonts, icons, game } = project;
    const { title, language } = deck;
    const text = textContextOf(deck, rules, numbersAsTyped(language));
    this.deck = deck;
    this.resources = { fonts, icons, text, typesetter: new Typesetter(fonts, { language }) };
    this.helpers = { ...HELPERS, ...game?.helpers, t: translateHelper(() => undefined) };
    this.globals = {
      ...text.globals,
      deck: { title, language },
      ...(rules && { setup: setupData(deck.cards, rules) }),
    };
    this.faultyCards = new Set(deck.cards.filter((card) => problems.hasErrorOn(card)));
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
    const whole = template.source.placeAt(0);
    return attempt(this.problems.report, () => {
      const { output, report } = this.run(
        template,
        {},
        {},
        this.faultyCards.size > 0 ? textOnly(this.problems.report) : this.problems.report,
      );
      return drawFigure(elementsOf(output, whole, report), this.resources, report);
    });
  }

  /** Scrollwork's own words, such as a sheet's label, with their placeholders filled in. */
  say(words: string, values: object = {}): string {
    const phrase = new Phrase(words, values, () => ({ file: '' }));
    return plainText(attempt(ignoreProblems, () => resolvePhrase(phrase, this.resources.text, ignoreProblems)) ?? []);
  }

  private drawSide(
    card: Card,
    side: Side,
    reuse: (output: readonly (Literal | Used)[], draw: () => Group) => Group,
  ): Group {
    const { size } = this.deck;
    const all = this.problems.about(card);
    const about = this.faultyCards.has(card) ? textOnly(all) : all;
    const template = this.project.templates.for(card, side, about);
    if (!template) return BLANK;
    const drawn = attempt(all, () => {
      const { output, report } = this.run(template, card.fields, cardData(card, size), about);
      return reuse(output, () =>
        drawCard(elementsOf(output, template.source.placeAt(0), report), size, this.resources, report),
      );
    });
    return drawn ?? BLANK;
  }

  /** Gives the output, and where the problems of drawing it should go. */
  private run(template: Template, card: object, data: Record<string, unknown>, report: Report) {
    const { partials, partialParameters } = this.project.templates;
    let hasFailed = false;
    data.rtl = this.resources.typesetter.rightToLeft;
    const output = runTemplate(template, card, {
      text: this.resources.text,
      helpers: this.helpers,
      globals: this.globals,
      optional: partialParameters,
      partials,
      card,
      data,
      report(...problem) {
        hasFailed = true;
        report(...problem);
      },
    });
    return { output, report: hasFailed ? textOnly(report) : report };
  }
}
