import type { DeckFiles } from '../../base/files.ts';
import type { Report, SourceText } from '../../base/problems.ts';
import type { YamlParser } from '../../formats/yaml/parse.ts';
import type { Origin } from './origin.ts';

/** Keeps what was made of unchanged files, for a program that opens a deck again and again. */
export interface ProjectCache {
  /** The files to read through, in place of these. */
  files(files: DeckFiles): DeckFiles;
  readonly parseYaml?: YamlParser;
  /** Is filled with where the cards were found, for an editor that needs that even if the deck then fails. */
  readonly origins?: Origin[];
  parsed<Result>(source: SourceText, parse: (source: SourceText, report: Report) => Result, report: Report): Result;
  /** A library, which may read files and report their faults at any later time. It is dropped when `basis` changes. */
  opened<Library>(
    files: DeckFiles,
    open: (files: DeckFiles, report: Report) => Promise<Library>,
    report: Report,
    basis?: object,
  ): Promise<Library>;
}

export const NO_CACHE: ProjectCache = {
  files: (files) => files,
  parsed: (source, parse, report) => parse(source, report),
  opened: (files, open, report) => open(files, report),
};
