// What a run of a template writes, and the way back from that text to the templates.
import type { Place } from '../../base/place.ts';
import type { ElementOrigin, TemplateCall } from '../../scene/nodes.ts';
import { Interpolation } from './helper-call.ts';
import { type ContentStatement, spanOfNode, type Template } from './syntax.ts';

/** A template's own text, between its tags. */
export interface TemplateText {
  readonly content: ContentStatement;
  readonly template: Template;
  /** The innermost partial or turn of a loop that led to it. */
  readonly call: TemplateCall | undefined;
}

export type TemplateOutput = readonly (TemplateText | Interpolation)[];

const NOWHERE = { line: 1, column: 0 };
const GAP: ContentStatement = {
  type: 'ContentStatement',
  value: '',
  original: '',
  loc: { start: NOWHERE, end: NOWHERE },
};

/** Stands where a faulty block or partial was left out. */
export const gapIn = (template: Template): TemplateText => ({ content: GAP, template, call: undefined });

/** If so, other things that seem to be missing may be in the part that was left out. */
export const hasGap = (output: TemplateOutput): boolean =>
  output.some((part) => !(part instanceof Interpolation) && part.content === GAP);

/** A value stands in the text as its number between two noncharacters, which XML allows in text but not in names. */
export const SLOT = /\ufdd0(\d+)\ufdd1/;

/** A template's output as one text, for a parser that must never see the values. */
export interface JoinedOutput {
  readonly text: string;
  /** Where a part of the text was written. */
  placeAt(offset: number, length: number): Place;
  /** The span in its template of a part of the text, and the index in the output at which it starts. */
  locate(start: number, end: number): ReturnType<ElementOrigin['locate']>;
}

export function joinOutput(output: TemplateOutput, whole: Place): JoinedOutput {
  let text = '';
  let slots = 0;
  const pieces: { content: ContentStatement; template: Template; outputIndex: number; start: number }[] = [];
  output.forEach((part, outputIndex) => {
    if (part instanceof Interpolation) text += `\ufdd0${slots++}\ufdd1`;
    else {
      pieces.push({ content: part.content, template: part.template, outputIndex, start: text.length });
      text += part.content.value;
    }
  });
  /** Where a character of the text is in its template, and where its piece ends there. */
  const trace = (offset: number) => {
    const piece = pieces.findLast(({ start }) => start <= offset);
    if (!piece) return undefined;
    const { content, template, outputIndex, start } = piece;
    const stripped = Math.max(0, content.original.indexOf(content.value));
    const first = spanOfNode(template, content).start + stripped;
    const end = first + content.value.length;
    return { source: template.source, outputIndex, at: Math.min(first + offset - start, end), end };
  };
  return {
    text,
    placeAt(offset, length) {
      const found = trace(offset);
      return found ? found.source.placeAt(found.at, length) : whole;
    },
    locate(start, end) {
      const [first, last] = [trace(start), trace(end - 1)];
      if (!first) return { span: { file: whole.file, start: 0, end: 0 } };
      // One partial may open an element that another closes. Its span then stops at the first Handlebars tag.
      const endsHere = last?.source === first.source && last.at >= first.at;
      const span = { file: first.source.file, start: first.at, end: endsHere ? last.at + 1 : first.end };
      return { span, outputIndex: first.outputIndex };
    },
  };
}
