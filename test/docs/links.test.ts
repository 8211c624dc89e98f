import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/deck.ts';
import { exists, namesIn } from '../support/host.ts';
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
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ([, path, anchor]) => ({ page, file: path ? posix.join(posix.dirname(page), path) : page, anchor }),
  );

const links = PAGES.flatMap(linksOf);

test('every link leads to a file of the repository, and to a heading that it has', () => {
  expect(links.length).toBeGreaterThan(100);
  const leads = ({ file, anchor }) =>
    !file.startsWith('..') && exists(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
  expect(links.filter((link) => !leads(link))).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});

test('every picture is shown', () => {
  const pictures = namesIn(join(ROOT, 'docs/pictures')).map((name) => `docs/pictures/${name}`);
  expect(links.map(({ file }) => file)).toEqual(expect.arrayContaining(pictures));
});
