import type { Place } from '../../base/place.ts';
import { Interpolation } from './helper-call.ts';
import type { ContentStatement, Template } from './syntax.ts';

/** A template's own text, between its tags. */
export interface TemplateText {
  readonly content: ContentStatement;
  readonly template: Template;
}

/** What a run of a template gives. */
export type TemplateOutput = readonly (TemplateText | Interpolation)[];

const NOWHERE = { line: 1, column: 0 };
const GAP: ContentStatement = {
  type: 'ContentStatement',
  value: '',
  original: '',
  loc: { start: NOWHERE, end: NOWHERE },
};

/** Stands where a faulty block or partial was left out. */
export const gapIn = (template: Template): TemplateText => ({ content: GAP, template });

/** What else seems to be missing may then be in the part that was left out. */
export const hasGap = (output: TemplateOutput): boolean =>
  output.some((part) => !(part instanceof Interpolation) && part.content === GAP);

/** A value stands in the text as its number between two noncharacters, which XML allows in text but not in names. */
export const SLOT = /\ufdd0(\d+)\ufdd1/;

/** A template's output as one text, for a parser that must never see the values. */
export interface JoinedOutput {
  readonly text: string;
  /** Where a part of the text was written. */
  placeAt(offset: number, length: number): Place;
}

export function joinOutput(output: TemplateOutput, whole: Place): JoinedOutput {
  let text = '';
  let slots = 0;
  const literals: { part: TemplateText; start: number }[] = [];
  for (const part of output) {
    if (part instanceof Interpolation) text += `\ufdd0${slots++}\ufdd1`;
    else {
      literals.push({ part, start: text.length });
      text += part.content.value;
    }
  }
  const placeAt = (offset: number, length: number) => {
    const literal = literals.findLast(({ start }) => start <= offset);
    if (!literal) return whole;
    const { content, template } = literal.part;
    const stripped = Math.max(0, content.original.indexOf(content.value));
    const { line, column } = content.loc.start;
    const within = Math.min(offset - literal.start, content.value.length);
    return template.source.placeAt(template.source.offsetOf(line, column + 1) + stripped + within, length);
  };
  return { text, placeAt };
}
