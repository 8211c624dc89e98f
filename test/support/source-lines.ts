// Vitest puts right the line numbers of only the files that it loads itself. This does the same for src/.
import { findSourceMap } from 'node:module';

const inSource = (frame, url, line, column) => {
  const entry = findSourceMap(url)?.findEntry(line - 1, column - 1);
  return entry?.originalSource ? `${url}:${entry.originalLine + 1}:${entry.originalColumn + 1}` : frame;
};

// This file runs again before each file of tests.
if (!process.sourceMapsEnabled) {
  process.setSourceMapsEnabled(true);
  const prepare = Error.prepareStackTrace;
  Error.prepareStackTrace = (error, stack) => prepare(error, stack).replace(/(file:\S+\.ts):(\d+):(\d+)/g, inSource);
}
