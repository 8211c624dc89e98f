import type { SourceText } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';

/** Text that was copied from a chat or a web page often brings its fence along. */
export function refuseCodeFence(source: SourceText): void {
  const at = source.text.search(/^```[a-z]*$/m);
  if (at < 0) return;
  const hint = 'take out the lines of backticks, and whatever stands outside them';
  throw new Fault('syntax', source.placeAt(at, 3), 'this line is Markdown, and no part of the data', hint);
}
