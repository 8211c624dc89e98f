import { type GlyphRun, glyphsOf } from '../../text/model.ts';

/** The text of a glyph whose characters another carries. Readers make rubbish of an empty one, but skip this. */
const NO_TEXT = '\u2060';

/** A glyph at its place, in ems from the start of its run. */
interface SetGlyph {
  readonly id: number;
  readonly text: string;
  readonly x: number;
  readonly y: number;
}

/** Glyphs to show in a row. With `actualText`, they stand for that together, whatever their own texts say. */
export interface Stretch {
  readonly glyphs: readonly SetGlyph[];
  readonly actualText?: string;
}

/** A run in the form that readers extract best. */
interface ReadableRun {
  readonly stretches: readonly Stretch[];
  /** Accents and the like. Shown among their letters, they would make readers see gaps and new lines there. */
  readonly silent: readonly SetGlyph[];
}

interface Member extends SetGlyph {
  readonly advance: number;
}

export function readableRun(run: GlyphRun): ReadableRun {
  const members = membersOf(run);
  if (members.every(({ text }) => text !== '')) return { stretches: [{ glyphs: members }], silent: [] };
  const stretches: Stretch[] = [];
  const silent: SetGlyph[] = [];
  for (const cluster of clustersOf(members)) {
    const text = cluster[0]?.text ?? '';
    const base = cluster.reduce((widest, member) => (member.advance > widest.advance ? member : widest));
    // pdf.js turns round what lies between two spans on its own, so a span would scramble a right-to-left line.
    const spanned = cluster.length > 1 && !run.rightToLeft;
    const glyphs: SetGlyph[] = [];
    for (const member of cluster) {
      if (text && member === base) glyphs.push({ ...member, text });
      else (text && spanned && member.advance > 0 ? glyphs : silent).push({ ...member, text: NO_TEXT });
    }
    if (text) stretches.push({ glyphs, actualText: spanned ? text : undefined });
  }
  return { stretches, silent };
}

function membersOf(run: GlyphRun): Member[] {
  const { rightToLeft } = run;
  let pen = 0;
  return glyphsOf(run).map(({ id, text, advance, dx, dy }) => {
    const x = pen + dx;
    pen += advance;
    // Readers turn a right-to-left line round character by character, so a ligature's must be in the line's order too.
    return { id, text: rightToLeft && text.length > 1 ? [...text].reverse().join('') : text, x, y: dy, advance };
  });
}

function clustersOf(members: readonly Member[]): Member[][] {
  const clusters: Member[][] = [];
  for (const member of members) {
    const last = clusters.at(-1);
    if (last && member.text === '') last.push(member);
    else clusters.push([member]);
  }
  return clusters;
}

/** Readers expect a line of mixed directions from left to right, but start afresh wherever the font changes. */
export function inExtractionOrder(runs: readonly GlyphRun[]): readonly GlyphRun[] {
  if (!runs.some(({ rightToLeft }) => rightToLeft)) return runs;
  const alike: GlyphRun[][] = [];
  for (const run of runs) {
    const last = alike.at(-1);
    const first = last?.[0];
    if (last && first?.font === run.font && first.size === run.size && first.y === run.y) last.push(run);
    else alike.push([run]);
  }
  return alike.flatMap((each) => each.sort((one, other) => one.x - other.x));
}
