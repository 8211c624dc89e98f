// What a run of a template writes, and the way back from that text to the templates.
import { plainNumber } from '../../base/language.ts';
import { Fault, type Place, type Report } from '../../base/problems.ts';
import { describeValue, isScalar, valueAt } from '../../base/values.ts';
import {
  phraseAt,
  plainText,
  printedPhraseAt,
  resolvePhrase,
  type TextContext,
} from '../../model/card-text/resolve.ts';
import { Excerpt, Phrase } from '../../model/card-text/runs.ts';
import type { Component, Side } from '../../model/game.ts';
import type { ElementOrigin, TemplateCall } from '../../scene/nodes.ts';
import { isEmpty, type LocatedValue } from './scope.ts';
import { type ContentStatement, spanOfNode, type Template } from './syntax.ts';

export interface PrintContext {
  readonly text: TextContext;
  /** The fields of the card that is being drawn. */
  readonly card: object;
  /** Set for a face or a back. */
  readonly piece?: { readonly component: Component; readonly side: Side };
  readonly report: Report;
}

/** A value that a template prints or passes to a helper. */
export class Interpolation {
  constructor(
    readonly located: LocatedValue,
    readonly templatePlace: () => Place,
    private readonly context: PrintContext,
  ) {}

  /** Its place in the data if it came from there, and otherwise in the template. */
  place(): Place {
    return this.located.place() ?? this.templatePlace();
  }

  /** As plain text for an attribute or a key. A field's markup is not read. */
  text(): string {
    const { text, report } = this.context;
    const printed = (item: unknown) => {
      if (item instanceof Excerpt) return item.text;
      if (item instanceof Phrase) return plainText(resolvePhrase(item, text, report));
      return typeof item === 'number' ? plainNumber(item) : String(item);
    };
    return this.items().map(printed).join(', ');
  }

  /** As card text, with its markup and placeholders. */
  phrase(): Phrase {
    return this.translation() ?? this.phraseAsWritten();
  }

  /** A value such as a suit has one for print alone. */
  translation(): Phrase | undefined {
    const { value, owner, key, printed } = this.located;
    const own = printed ? undefined : owner && printedPhraseAt(owner, key, this.context.text);
    return own && valueAt(owner, key) === value ? own : printed;
  }

  phraseAsWritten(): Phrase {
    const { value, owner, key } = this.located;
    const { text, card } = this.context;
    if (value instanceof Phrase) return value;
    const items = this.items();
    if (items.some((item) => item instanceof Excerpt)) return new Phrase('{items}', { items }, this.templatePlace);
    const words = items
      .map((item) =>
        typeof item === 'number' ? text.numbers.format(item) : item instanceof Phrase ? item.text : String(item),
      )
      .join(text.numbers.comma);
    const user = { values: card, place: this.templatePlace };
    return owner ? phraseAt(words, owner, key, text, user) : new Phrase(words, card, this.templatePlace, true);
  }

  private items(): readonly unknown[] {
    const { value, whyMissing } = this.located;
    if (whyMissing) throw whyMissing;
    const items = (Array.isArray(value) ? value : [value]).filter((item) => !isEmpty(item));
    const whole = items.find((item) => !isScalar(item) && !(item instanceof Phrase));
    if (whole === undefined) return items;
    const hint = Array.isArray(value)
      ? 'go through it with {{#each}}'
      : `name one part, such as .${Object.keys(whole)[0]}`;
    const message = `this is ${describeValue(value)}, which cannot be printed`;
    throw new Fault('bad-argument', this.templatePlace(), message, hint);
  }
}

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

/** After a gap, other things that seem to be missing may be in the part that was left out. */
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
