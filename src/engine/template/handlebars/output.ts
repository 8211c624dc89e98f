import { Used } from './helper-call.ts';
import type { Content, Template } from './syntax.ts';

/** A template's own text, between its tags. */
export interface Literal {
  readonly content: Content;
  readonly template: Template;
}

/** What a run of a template gives. */
export type TemplateOutput = readonly (Literal | Used)[];

const NOWHERE = { line: 1, column: 0 };
const GAP: Content = { type: 'ContentStatement', value: '', original: '', loc: { start: NOWHERE, end: NOWHERE } };

/** Stands where a faulty block or partial was left out. */
export const gapIn = (template: Template): Literal => ({ content: GAP, template });

/** What else seems to be missing may then be in the part that was left out. */
export const hasGap = (output: TemplateOutput): boolean =>
  output.some((part) => !(part instanceof Used) && part.content === GAP);
