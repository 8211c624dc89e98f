import type { DeckFiles } from '../../base/files.ts';
import type { SourceText } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import type { YamlParser } from '../../formats/yaml/parse.ts';

/** Lets one who opens a deck again and again keep what was made of the files that have not changed. */
export interface ProjectCache {
  /** The door to read through, in place of this one. */
  files(files: DeckFiles): DeckFiles;
  readonly parseYaml?: YamlParser;
  /** What `parse` makes of one file. */
  parsed<Result>(source: SourceText, parse: (source: SourceText, report: Report) => Result, report: Report): Result;
  /** A library, which may read files and report their faults at any later time. It goes when `basis` does. */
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
