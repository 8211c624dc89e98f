import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/deck.ts';
import { exists, namesIn, readText } from '../support/host.ts';
import { PAGES, proseOf } from './manual.ts';

/** As GitHub names them. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  Array.from(
    proseOf(page)
      .replace(/`[^`]+`/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*?)(?:#([^)]*))?(?: "[^"]*")?\)/g),
    ([, path, anchor]) => ({ page, file: path ? posix.join(posix.dirname(page), path) : page, anchor }),
  );

const links = PAGES.flatMap(linksOf);

test('every link leads to a file of the repository, and to a heading that it has', () => {
  expect(links.length).toBeGreaterThan(100);
  const leads = ({ file, anchor }) =>
    !file.startsWith('..') && exists(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
  expect(links.filter((link) => !leads(link))).toEqual([]);
});

test('the README or the contents of the reference lead to every page', () => {
  const linked = ['README.md', 'docs/reference.md'].flatMap(linksOf).map(({ file }) => file);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});

test('every picture is shown', () => {
  const pictures = namesIn(join(ROOT, 'docs/pictures')).map((name) => `docs/pictures/${name}`);
  expect(links.map(({ file }) => file)).toEqual(expect.arrayContaining(pictures));
});

test("the architecture page has the engine's folders in the order of their import rules, and names only files that exist", () => {
  const page = readText(join(ROOT, 'docs/architecture.md'));
  const ruled = readText(join(ROOT, 'biome.json')).matchAll(/"includes": \["src\/engine\/(\w+)\/\*\*"\]/g);
  const listed = page.matchAll(/^\| `(\w+)\/` \|/gm);
  expect(Array.from(listed, ([, name]) => name)).toEqual(Array.from(ruled, ([, name]) => name));
  const paths = ['src', 'test', 'scripts'].flatMap((top) =>
    namesIn(join(ROOT, top), { recursive: true }).map((path) => `/${top}/${path.replaceAll('\\', '/')}`),
  );
  const named = Array.from(page.matchAll(/`([\w/-]+\.(?:ts|mjs))`/g), ([, name]) => name);
  expect(named.filter((name) => !paths.some((path) => path.endsWith(`/${name}`)))).toEqual([]);
});
