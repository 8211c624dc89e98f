import { type Code, type OwnCode, severityOf, UNKNOWN_ICON_IN_TEXT } from '../base/codes.ts';
import type { Report } from '../base/problems.ts';
import { setupData } from '../model/rules/setup-data.ts';
import type { Helper } from './handlebars/helper-call.ts';
import { HELPERS, type Translate, translateHelper } from './handlebars/helpers.ts';
import { runTemplate } from './handlebars/interpreter.ts';
import { hasGap, type TemplateOutput } from './handlebars/output.ts';
import type { Template } from './handlebars/syntax.ts';
import type { Project } from './project.ts';
import type { Resources } from './resources.ts';

/** What one run of a template has beyond what every template has. */
export interface Extras {
  /** Values that a template reads with an `@`. */
  readonly data?: Record<string, unknown>;
  readonly globals?: Readonly<Record<string, unknown>>;
  readonly helpers?: Readonly<Record<string, Helper>>;
}

export interface TemplateRun {
  readonly output: TemplateOutput;
  /** Where the problems of drawing the output should go. */
  readonly report: Report;
}

/** Runs a deck's templates with the helpers and the values that all of them have. */
export class TemplateRunner {
  private readonly helpers: Readonly<Record<string, Helper>>;
  private readonly globals: Readonly<Record<string, unknown>>;

  constructor(
    readonly project: Project,
    readonly resources: Resources,
    label: Translate,
    private readonly lowInk: boolean,
  ) {
    const { game, rules, mechanics } = project;
    this.helpers = { ...HELPERS, ...mechanics?.helpers, t: translateHelper(label) };
    this.globals = {
      ...resources.text.globals,
      deck: { title: game.title, language: game.language },
      ...(rules && { setup: setupData(game.cards, rules) }),
    };
  }

  run(template: Template, { data = {}, globals, helpers }: Extras, report: Report, card: object = {}): TemplateRun {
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
        hasFailed ||= severityOf(problem[0]) === 'error';
        report(...problem);
      },
    });
    return { output, report: hasFailed || hasGap(output) ? withoutCascades(report) : report };
  }
}

const OF_TEXT: readonly (Code | OwnCode)[] = [
  UNKNOWN_ICON_IN_TEXT,
  'text-overflow',
  'unknown-value',
  'bad-placeholder',
  'near-placeholder',
  'broken-markup',
  'stray-tag',
  'stray-stars',
  'template-syntax',
  'over-limit',
];

/** For a drawing whose data or template has an error. Only problems in its text are reported, since the rest follow from that. */
export const withoutCascades =
  (report: Report): Report =>
  (code, place, message, hint) => {
    if (OF_TEXT.includes(code) || (typeof code !== 'string' && code.isOnce)) report(code, place, message, hint);
  };
