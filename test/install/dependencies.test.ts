import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/deck.ts';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

test('a library that is loaded from outside the bundle is installed for users', () => {
  const source = readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => read('src', path))
    .join('');
  const loaded = Array.from(
    source.matchAll(/loadPackage(?:\.resolve)?\(['`]((?:@[\w-]+\/)?[\w-]+)/g),
    ([, name]) => name,
  );
  const external = read('scripts/compile.mjs').match(/(?<=(NATIVE =|external:) \[[^\]]*')[@\w][\w/-]+(?=')/g);
  const { name, dependencies } = JSON.parse(read('package.json'));
  expect([...loaded, ...external]).toEqual(expect.arrayContaining(['hyphen', 'sharp', 'harfbuzzjs']));
  expect([...loaded, ...external].filter((each) => each !== name && !(each in dependencies))).toEqual([]);
});
