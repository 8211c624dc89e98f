import type { Place } from '../../base/place.ts';
import { Used } from './helper-call.ts';
import type { Literal, TemplateOutput } from './output.ts';

/** A value stands in the text as its number between two noncharacters, which XML allows in text but not in names. */
export const SLOT = /\ufdd0(\d+)\ufdd1/;

/** A template's output as one text, for a parser that must never see the values. */
export interface Joined {
  readonly text: string;
  /** Where a part of the text was written. */
  placeAt(offset: number, length: number): Place;
}

export function joinOutput(output: TemplateOutput, whole: Place): Joined {
  let text = '';
  let slots = 0;
  const literals: { part: Literal; start: number }[] = [];
  for (const part of output) {
    if (part instanceof Used) text += `\ufdd0${slots++}\ufdd1`;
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
