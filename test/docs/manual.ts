import { join } from 'node:path';
import { ROOT } from '../support/deck.ts';
import { namesIn, readText } from '../support/host.ts';

const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;

/** Each page's path from the repository's top. */
export const PAGES = [
  'README.md',
  'CREDITS.md',
  ...namesIn(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const read = (page) => readText(join(ROOT, page));

export const blocksIn = (text) => Array.from(text.matchAll(FENCED), ([, language, content]) => ({ language, content }));
export const blocksOf = (page) => blocksIn(read(page));

/** The pages whose every example has a picture. test/reference/examples.test.ts builds them. */
export const PICTURED = ['cookbook.md', 'templates.md', 'effects.md'];

/** A page without its fenced blocks. */
export const proseOf = (page) => read(page).replace(FENCED, '');

/** What stands in backticks. */
export const spansIn = (text) => Array.from(text.matchAll(/`([^`]+)`/g), ([, span]) => span.replace(/\s+/g, ' '));

/** From a heading to the next of the same level or a higher one. The page's title ends at any heading. */
export function section(page, heading) {
  const [, level] = new RegExp(`^(#+) ${heading}$`, 'm').exec(proseOf(page));
  const parts = proseOf(page).split(new RegExp(`^#{1,${Math.max(2, level.length)}} `, 'm'));
  return parts.find((part) => part.startsWith(`${heading}\n`));
}

/** The cells of the table rows that start with a name in backticks. */
export const rowsIn = (text) =>
  (text.match(/^\| `.*/gm) ?? []).map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
