import type { Mm } from '../../base/geometry.ts';
import type { Theme } from './theme.ts';
import type { Slice } from './typesetting.ts';

/** Slices one below another. Positions are from the top left corner of the text area. */
export interface Stack {
  readonly x: Mm;
  readonly items: readonly { readonly slice: Slice; readonly y: Mm; readonly height?: Mm }[];
}

interface Band {
  readonly stacks: readonly Stack[];
  readonly height: Mm;
  /** How many slices it holds. */
  readonly count: number;
}

const TOLERANCE = 1e-6;
/** Below a float, less room than this is left empty. */
const LEAST_BAND = 30;
const FLOAT_GAP = 6;
/** A float shrinks this far rather than wait for the next page. */
const LEAST_FLOAT_SHARE = 0.86;

/** A float must stay in its chapter, and out of a table. */
const stopsFloats = ({ span, heading }: Slice) => span === 'page-break' || span === 'wide' || heading?.level === 1;

/** Pours the slices into columns and pages. */
export function paginate(slices: readonly Slice[], theme: Theme): Stack[][] {
  return new Paginator(slices, theme).run();
}

class Paginator {
  private readonly pages: Stack[][] = [[]];
  private readonly waiting: Slice[] = [];
  private at = 0;
  private used = 0;
  private followsFloat = false;

  constructor(
    private readonly slices: readonly Slice[],
    private readonly theme: Theme,
  ) {}

  run(): Stack[][] {
    for (let slice = this.slices[this.at]; slice || this.waiting.length > 0; slice = this.slices[this.at]) {
      const mustEmpty = !slice || stopsFloats(slice);
      const [float] = this.waiting;
      if (float && (this.used === 0 || this.followsFloat || mustEmpty) && this.tryFloat(float)) this.waiting.shift();
      else if (float && mustEmpty) this.turnPage();
      else if (slice?.span === 'page-break') {
        this.at++;
        this.turnPage();
      } else if (slice?.span === 'float') {
        this.at++;
        if (float || !this.tryFloat(slice)) this.waiting.push(slice);
      } else if (slice) this.pour(slice);
    }
    return this.pages.filter((stacks) => stacks.length > 0);
  }

  private turnPage(): void {
    if (this.used > 0) this.pages.push([]);
    this.used = 0;
    this.followsFloat = false;
  }

  private tryFloat(slice: Slice): boolean {
    const y = this.used === 0 ? 0 : this.used + FLOAT_GAP;
    const height = Math.min(slice.height, this.theme.area.height - y);
    if (this.used > 0 && height < LEAST_FLOAT_SHARE * slice.height - TOLERANCE) return false;
    this.pages.at(-1)?.push({ x: 0, items: [{ slice, y, height }] });
    this.used = y + height;
    this.followsFloat = true;
    return true;
  }

  /** Fills the rest of the page, or as much of it as the slices need before something crosses the columns. */
  private pour(first: Slice): void {
    const columns = first.span === 'wide' ? 1 : this.theme.columns;
    const top = this.used === 0 ? 0 : this.used + Math.max(first.spaceBefore, this.followsFloat ? FLOAT_GAP : 0);
    const room = this.theme.area.height - top;
    const { run, isWhole, beforeFloat } = this.upcoming(first, columns * room);
    const fill = (slices: readonly Slice[], height: Mm) =>
      this.fill(slices, columns, top, height, top === 0 && height === room);
    const balanced = (slices: readonly Slice[]) => {
      let [low, high] = [0, room];
      while (high - low > 0.5) {
        const middle = (low + high) / 2;
        if (fill(slices, middle).count === slices.length) high = middle;
        else low = middle;
      }
      return fill(slices, high);
    };

    const float =
      this.waiting.length === 0 && beforeFloat !== undefined ? this.slices[this.at + beforeFloat] : undefined;
    const short = float && balanced(run.slice(0, beforeFloat));
    const makesRoom =
      float &&
      short &&
      short.count === beforeFloat &&
      short.height + FLOAT_GAP + LEAST_FLOAT_SHARE * float.height <= room;
    const full = makesRoom ? short : fill(run, room);
    const isDone = makesRoom || (isWhole && full.count === run.length);
    if (isDone || room >= LEAST_BAND || top === 0) {
      const band = isDone && !makesRoom && columns > 1 ? balanced(run) : full;
      this.pages.at(-1)?.push(...band.stacks);
      this.advance(band.count);
      if (band.count > 0) this.used = Math.max(TOLERANCE, top + band.height);
    }
    this.followsFloat = false;
    if (!isDone) this.turnPage();
  }

  /** The slices that could go into a band, without the floats among them. */
  private upcoming(first: Slice, capacity: Mm): { run: Slice[]; isWhole: boolean; beforeFloat?: number } {
    const run: Slice[] = [];
    let beforeFloat: number | undefined;
    let height = 0;
    for (let index = this.at; ; index++) {
      const slice = this.slices[index];
      if (slice?.span === 'float') beforeFloat ??= run.length;
      else if (!slice || slice.span !== first.span) return { run, isWhole: true, beforeFloat };
      else if (run.length > 0 && stopsFloats(slice) && (beforeFloat !== undefined || this.waiting.length > 0)) {
        return { run, isWhole: true, beforeFloat };
      } else if (run.length > 0 && height > capacity) return { run, isWhole: false, beforeFloat };
      else {
        run.push(slice);
        height += slice.height;
      }
    }
  }

  private advance(count: number): void {
    for (let left = count; left > 0; this.at++) {
      const slice = this.slices[this.at];
      if (slice?.span === 'float') this.waiting.push(slice);
      else left--;
    }
  }

  /** With `force`, on an empty page, what should stay together is split rather than put off for ever. */
  private fill(slices: readonly Slice[], columns: number, top: Mm, height: Mm, force: boolean): Band {
    const { columnWidth, gutter, rightToLeft } = this.theme;
    const stacks: Stack[] = [];
    let [start, tallest] = [0, 0];
    for (let column = 0; column < columns && start < slices.length; column++) {
      const header = slices[start]?.header;
      const items = header ? [{ slice: header, y: top }] : [];
      let bottom = header?.height ?? 0;
      let end = start;
      for (let slice = slices[end]; slice; slice = slices[++end]) {
        const y = bottom + (end === start ? 0 : slice.spaceBefore);
        if (y + slice.height > height + TOLERANCE && !(force && end === start)) break;
        items.push({ slice, y: top + y });
        bottom = y + slice.height;
      }
      let kept = end;
      while (end < slices.length && kept > start && slices[kept - 1]?.keepWithNext) kept--;
      if (kept === start && force) kept = end;
      if (kept === start) break;
      items.length -= end - kept;
      const last = items.at(-1);
      tallest = Math.max(tallest, last ? last.y + last.slice.height - top : 0);
      stacks.push({ x: (rightToLeft ? columns - 1 - column : column) * (columnWidth + gutter), items });
      start = kept;
    }
    return { stacks, height: tallest, count: start };
  }
}
