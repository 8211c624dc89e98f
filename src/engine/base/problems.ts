import { CODES, type Code, type OwnCode, type Severity } from './codes.ts';
import { remember } from './collections.ts';
import { PSEUDO } from './language.ts';

/** Where something was written. Lines and columns count from 1; in a spreadsheet they are the row and the column. */
export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
  /** The line, or the spreadsheet's cell, as it was written. */
  readonly excerpt?: string;
  /** How many characters of the excerpt are at fault. */
  readonly length?: number;
  /** Names a spreadsheet's cell, as in `sheet "Deck", cell C4`. */
  readonly cell?: string;
  /** Where the fault starts in a cell's text, since its `column` is the sheet's. */
  readonly inCell?: number;
}

/** Where the fault starts in a place's excerpt. */
export const startInExcerpt = ({ cell, inCell = 0, column = 1 }: Place): number => (cell ? inCell : column - 1);

/** A stretch of a file, by offsets into its decoded text, where every line ends in `\n`. `end` is exclusive. */
export interface SourceSpan {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

export class SourceText {
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  placeAt(offset: number, length = 1): Place {
    const starts = this.starts();
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const start = starts[low] ?? 0;
    let end = starts[low + 1] ?? this.text.length;
    while (end > start && '\r\n'.includes(this.text.charAt(end - 1))) end--;
    const excerpt = this.text.slice(start, end);
    const column = offset - start + 1;
    return { file: this.file, line: low + 1, column, excerpt, length: Math.min(length, excerpt.length - column + 1) };
  }

  offsetOf(line: number, column = 1): number {
    return (this.starts()[line - 1] ?? this.text.length) + column - 1;
  }

  private starts(): number[] {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    return this.lineStarts;
  }
}

/** For a problem with a file as a whole. */
export const startOfFile = (file: string): Place => ({ file, line: 1, column: 1 });

/** `cards.yaml:41:26` */
export const describePlace = ({ file, line, column }: Place): string =>
  [file, line, column].filter((part) => part !== undefined).join(':');

export interface CardLabel {
  readonly id: string;
  readonly name: string;
}

export interface Diagnostic {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly place: Place;
  readonly hint: string;
  /** The translation in which it was first found. */
  readonly language?: string;
  readonly isOnce?: boolean;
  /** The cards that it concerns. One fault in a template can concern many. */
  readonly cards: readonly CardLabel[];
}

export interface CheckResult {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** What was guessed or left out. */
  readonly notes?: readonly string[];
}

export type Report = (code: Code | OwnCode, place: Place, message: string, hint: string) => void;

export type Complaint = [message: string, hint: string];

/** Thrown when work on one file or card cannot go on. A caller that can go on without it reports the fault. */
export class Fault extends Error {
  constructor(
    readonly code: Code,
    readonly place: Place,
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

/** A mistake in how Scrollwork was called, and not in the deck. */
export class UsageError extends Error {
  override readonly name = 'UsageError';

  constructor(
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

/** Reports a fault, and lets any other exception through. */
export function reportFault(error: unknown, report: Report): undefined {
  if (!(error instanceof Fault)) throw error;
  report(error.code, error.place, error.message, error.hint);
}

export function attempt<Result>(report: Report, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    return reportFault(error, report);
  }
}

export const ignoreProblems: Report = () => undefined;

const WHOLE_DECK = '';

/** What the collectors of a game's languages have in common. */
class Findings {
  readonly entries = new Map<string, Omit<Diagnostic, 'cards'> & { cards: Map<string, CardLabel> }>();
  readonly waivers = new Set<string>();
  readonly fileWaivers: { code: string; isIn(file: string): boolean }[] = [];
  readonly refused = new Set<string>();
  readonly noted = new Set<string>();
  /** The warnings that the base game gives by itself, by their keys. */
  readonly baseWarnings = new Set<string>();

  /** `expansion` is set for a base game, and collects for the game that extends it. */
  constructor(readonly expansion?: Problems) {}
}

/** What a run has found, as plain data. */
export type Found = Pick<Findings, 'entries' | 'noted' | 'baseWarnings'>;

/** Collects the diagnostics of one run, each once. */
export class Problems {
  private base: Problems | undefined;

  constructor(
    private readonly language?: string,
    private readonly shared = new Findings(),
    private readonly faultyCards = new Set<string>(),
  ) {}

  /** The collector for the game that this one extends. Its errors are errors here, and its warnings are not repeated. */
  ofBase(): Problems {
    this.base ??= new Problems(this.language, new Findings(this));
    return this.base;
  }

  /** A collector for one translation, which adds to the same list. A card with an error there is still sound in the others. */
  inLanguage(language: string): Problems {
    return new Problems(language, this.shared, new Set(this.faultyCards));
  }

  readonly report: Report = (code, place, message, hint) => this.add(code, place, message, hint);

  /** Says what was guessed or left out, where nothing is known to be wrong. A note never fails a run. */
  readonly note = (sentence: string): void => void this.shared.noted.add(sentence);

  notes(): string[] {
    return [...this.shared.noted];
  }

  about(card: CardLabel): Report {
    return (code, place, message, hint) => this.add(code, place, message, hint, card);
  }

  /** Adds a diagnostic from another collector. */
  merge(found: Diagnostic): void {
    const { place, message, hint, cards } = found;
    for (const card of cards.length > 0 ? cards : [undefined]) this.add(found, place, message, hint, card);
  }

  found(): Found {
    const { entries, noted, baseWarnings } = this.shared;
    return { entries, noted, baseWarnings };
  }

  /** Adds the warnings and notes of another run on the same deck, just as if they had been found here. */
  adopt({ entries, noted, baseWarnings }: Found): void {
    for (const [key, entry] of entries) {
      const { cards } = remember(this.shared.entries, key, () => entry);
      for (const [id, card] of entry.cards) cards.set(id, card);
    }
    for (const sentence of noted) this.note(sentence);
    for (const key of baseWarnings) this.shared.baseWarnings.add(key);
  }

  /** Silences a warning on one card, or on the whole deck. */
  waive(code: string, cardId = WHOLE_DECK): void {
    this.shared.waivers.add(`${cardId} ${code}`);
  }

  /** Silences a warning in some files. */
  waiveIn(code: string, isIn: (file: string) => boolean): void {
    this.shared.fileWaivers.push({ code, isIn });
  }

  /** Makes a warning an error wherever it is not waived. */
  refuse(code: string): void {
    this.shared.refused.add(code);
  }

  hasErrorOn(card: CardLabel): boolean {
    return this.faultyCards.has(card.id);
  }

  /** Whether the run must fail. With `strict`, a warning fails it too. */
  fails(strict = false): boolean {
    return this.list().some(({ severity }) => strict || severity === 'error');
  }

  errors(): Diagnostic[] {
    return this.list().filter(({ severity }) => severity === 'error');
  }

  result({ strict }: { readonly strict?: boolean } = {}): CheckResult {
    return { ok: !this.fails(strict), diagnostics: this.list(), notes: this.notes() };
  }

  /** The diagnostics that are not waived, in the order of their files and lines. */
  list(): Diagnostic[] {
    const open = [...this.shared.entries]
      .filter(([key]) => !this.shared.baseWarnings.has(key))
      .map(([, each]) => ({ ...each, cards: [...each.cards.values()] }))
      .filter((each) => !this.isWaived(each))
      .map((each): Diagnostic => (this.shared.refused.has(each.code) ? { ...each, severity: 'error' } : each));
    const ranks = new Map<string, number>();
    const rankOf = ({ file }: Place) => remember(ranks, file, () => ranks.size);
    for (const { place } of open) rankOf(place);
    return open.sort(
      ({ place: a }, { place: b }) =>
        rankOf(a) - rankOf(b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
    );
  }

  private isWaived({ code, severity, cards, place }: Diagnostic): boolean {
    if (severity !== 'warning') return false;
    if (this.shared.fileWaivers.some((each) => each.code === code && each.isIn(place.file))) return true;
    const waivedOn = (id: string) => this.shared.waivers.has(`${id} ${code}`);
    return waivedOn(WHOLE_DECK) || (cards.length > 0 && cards.every(({ id }) => waivedOn(id)));
  }

  private add(kind: Code | OwnCode, place: Place, message: string, hint: string, card?: CardLabel): void {
    const own: OwnCode = typeof kind === 'string' ? { code: kind, severity: CODES[kind] } : kind;
    const { code, isOnce } = own;
    const { language } = this;
    // Pseudo text is there to overflow, and is never sent to print.
    const severity = language === PSEUDO && code.endsWith('-overflow') ? 'warning' : own.severity;
    const key = (isOnce ? [code, message] : [code, describePlace(place), place.cell, message]).join('\n');
    const entry = this.shared.entries.get(key) ?? {
      code,
      severity,
      message,
      place,
      hint,
      language,
      isOnce,
      cards: new Map(),
    };
    this.shared.entries.set(key, entry);
    if (severity === 'error') this.shared.expansion?.add(kind, place, message, hint, card);
    else
      for (let above = this.shared.expansion; above; above = above.shared.expansion) above.shared.baseWarnings.add(key);
    if (!card) return;
    entry.cards.set(card.id, { id: card.id, name: card.name });
    if (severity === 'error') this.faultyCards.add(card.id);
  }
}

/** A diagnostic as JSON gives it. What it lacks is null, so that every entry has the same keys. */
export function plainDiagnostic({ code, severity, message, place, cards, hint, language }: Diagnostic) {
  const { file, line = null, column = null, cell } = place;
  const isNamed = file.endsWith('.po') || code === 'not-approved';
  const within = language === undefined || isNamed ? '' : ` (in ${language})`;
  const said = (cell ? `${cell}: ${message}` : message) + within;
  return { code, severity, message: said, file, line, column, card: cards[0]?.id ?? null, hint };
}
