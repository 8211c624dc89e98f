import { type Document, type ParsedNode, parseDocument } from 'yaml';
import type { SourceText } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import { layoutMistake } from './layout-slips.ts';
import { otherMistake } from './other-slips.ts';
import { lineAt, linesAfter, type Mistake, type ParseError } from './slip.ts';
import { type QuotingMistake, quotingMistake } from './text-slips.ts';
import { errorsOf } from './troubles.ts';

export interface ParsedYaml {
  readonly root: ParsedNode | null;
  /** Texts that lacked their quotes, by offset. The nodes there hold a stand-in of the same length. */
  readonly mended: ReadonlyMap<number, QuotingMistake>;
}

const COMMENT = /\/(?<=^[ \t]*\/)[/*]/m;
const MOST_PASSES = 30;
const MOST_CHARACTERS_PARSED = 2_000_000;

export type YamlParser = typeof parseYaml;

/** The failsafe schema leaves every value as text, so `007` and `No` are not turned into something else. */
export const documentOf = (text: string): Document.Parsed =>
  parseDocument(text, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });

/**
 * One slip sets off errors on the lines below it and hides others. So each is reported, covered over without moving
 * the rest, and the text is parsed again. Undefined if something had to be left out.
 */
export function parseYaml(source: SourceText, report: Report): ParsedYaml | undefined {
  const say = ({ at, length, message, hint }: Mistake) => report('syntax', source.placeAt(at, length), message, hint);
  const mended = new Map<number, QuotingMistake>();
  const passes = Math.min(MOST_PASSES, 2 + MOST_CHARACTERS_PARSED / (source.text.length + 1));
  let { text } = source;
  const isBracketed = /\.json$/i.test(source.file) || /^\s*[[{]/.test(text);
  let leftOutTo: number | undefined;
  for (let pass = 0; pass < passes; pass++) {
    const document = documentOf(text);
    const troubles = errorsOf(document, text);
    const [first] = troubles;
    if (!first) return leftOutTo === undefined ? { root: document.contents, mended } : undefined;

    const comment = text.search(COMMENT);
    const isAtFault =
      isBracketed ||
      troubles.some(
        ({ at }) =>
          at >= lineAt(text, comment).start - 1 &&
          at <= (linesAfter(text, lineAt(text, comment)).next().value?.end ?? text.length),
      );
    if (comment >= 0 && isAtFault) {
      const [message, hint] = isBracketed
        ? ['JSON has no comments', 'take this one out']
        : ['a comment in YAML starts with #', `write # in place of ${text.slice(comment, comment + 2)}`];
      say({ at: comment, length: 2, message, hint });
      break;
    }
    const texts = isBracketed ? [] : quotingMistakes(text, troubles);
    for (const slip of texts) {
      mended.set(slip.at, slip);
      say(slip);
    }
    if (texts.length > 0) {
      text = covered(text, texts, 'x');
      continue;
    }
    const layout = isBracketed ? undefined : layoutMistake(text, first);
    const slip = layout ?? otherMistake(text, first);
    // Straight after lines that were left out, it is nearly always the same slip.
    if (leftOutTo === undefined || text.slice(leftOutTo, lineAt(text, slip.at).start).trim() !== '') say(slip);
    const block = blockAt(text, slip.at);
    if (isBracketed || first.code === 'MULTIPLE_DOCS' || text.slice(block.at, block.at + block.length).trim() === '')
      break;
    text = covered(text, [block], ' ');
    leftOutTo = block.at + block.length;
  }
  return undefined;
}

/** At most one for each line. */
function quotingMistakes(text: string, troubles: readonly ParseError[]): QuotingMistake[] {
  const slips: QuotingMistake[] = [];
  let doneTo = -1;
  let tried = new Set<string>();
  let lineEnd = -1;
  for (const trouble of troubles) {
    if (trouble.at > lineEnd) [lineEnd, tried] = [lineAt(text, trouble.at).end, new Set()];
    if (trouble.at <= doneTo || tried.has(trouble.code)) continue;
    tried.add(trouble.code);
    const slip = quotingMistake(text, trouble);
    if (!slip) continue;
    slips.push(slip);
    doneTo = lineEnd;
  }
  return slips;
}

type Stretch = Pick<Mistake, 'at' | 'length'>;

/** A line with those that are indented under it. */
function blockAt(text: string, offset: number): Stretch {
  const line = lineAt(text, offset);
  let { end } = line;
  for (const below of linesAfter(text, line)) {
    if (below.indent <= line.indent) break;
    end = below.end;
  }
  return { at: line.start, length: end - line.start };
}

function covered(text: string, stretches: readonly Stretch[], filler: string): string {
  let result = '';
  for (const { at, length } of stretches)
    result += text.slice(result.length, at) + text.slice(at, at + length).replace(/[^\n]/g, filler);
  return result + text.slice(result.length);
}
