import type { DeckFiles } from '../base/files.ts';
import type { Place, Report } from '../base/problems.ts';
import type { PoEntry } from './po.ts';

/** What a translator is sent. */
export interface ExportedStrings {
  readonly language: string;
  readonly sourceLanguage: string;
  readonly entries: readonly PoEntry[];
  /** The catalogue's own comment and headers. */
  readonly metadata?: string;
}

/** An export marks a string `stale`, and an edit clears that. `needs work` is the translator's mark, and stays. */
export type ReviewState = 'done' | 'stale' | 'needs work';

/** One string of a file that a translator has sent back. Whatever the file does not say is undefined. */
export interface ImportedString extends Omit<PoEntry, 'source' | 'isFuzzy' | 'references'> {
  readonly source?: string;
  readonly state?: ReviewState;
  /** The attribute that marks it as needing work, if the translator's tool may have set that unasked. */
  readonly unfinishedBy?: string;
  readonly language?: string;
  readonly metadata?: string;
  place(part: 'key' | 'source' | 'translation' | 'comment' | 'notes' | 'language'): Place;
}

export interface ImportedFile {
  readonly strings: ImportedString[];
  /** The first thing in the file that an import ignores, and a message about it. */
  findIgnored(): [Place, string] | undefined;
}

export interface ExchangeFormat {
  write(strings: ExportedStrings, file: string): string | Promise<string | Uint8Array>;
  read(files: DeckFiles, path: string, language: string, report: Report): Promise<ImportedFile>;
}
