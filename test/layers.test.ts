// The rules of the source that no tool holds. biome.json holds the layers and cycles, and knip.jsonc what is unused.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

const files = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => ({ path: name.replaceAll('\\', '/'), text: read(`src/${name}`) }));

const filesWith = (pattern) => files.filter(({ text }) => pattern.test(text)).map(({ path }) => path);
const outside = (folders, paths) => paths.filter((path) => !folders.some((folder) => path.startsWith(folder)));

describe('the source', () => {
  it('has import rules in biome.json for every folder of the engine and every app', () => {
    const ruled = JSON.parse(read('biome.json')).overrides.flatMap(({ includes, linter }) =>
      linter.rules.style?.noRestrictedImports ? includes.map((glob) => glob.replace(/^src\/|\*\*$/g, '')) : [],
    );
    expect(outside(ruled, filesWith(/^/))).toEqual(['index.ts']);
  });

  it('has no two folders side by side that import each other', () => {
    const isApart = (one, other) => !`${one}/`.startsWith(`${other}/`) && !`${other}/`.startsWith(`${one}/`);
    const links = files.flatMap(({ path, text }) =>
      Array.from(text.matchAll(/(?:from |import\()'(\.[^']+)'/g), ([, target]) => [
        posix.dirname(path),
        posix.join(path, '..', target, '..'),
      ]).filter(([from, to]) => isApart(from, to)),
    );
    const known = new Set(links.map((link) => link.join(' → ')));
    expect([...known].filter((link) => known.has(link.split(' → ').reverse().join(' → ')))).toEqual([]);
  });

  it("names no type as `import('./file.ts').Type`, which Biome's import rules do not see", () => {
    // A module declaration has no other way to import.
    expect(
      filesWith(/typeof import\('\.|import\('\.[^']*'\)\.[A-Z]/).filter((path) => !path.endsWith('.d.ts')),
    ).toEqual([]);
  });

  it('does not ask where the engine is installed', () => {
    expect(outside(['hosts/', 'apps/'], filesWith(/import\.meta/))).toEqual([]);
  });

  it('knows pdfkit in one file', () => {
    expect(filesWith(/(from |import\()'pdfkit'/)).toHaveLength(1);
  });

  it('prints only from the command line', () => {
    expect(outside(['apps/cli/'], filesWith(/process\.std(out|err)/))).toEqual([]);
  });

  it('knows Swords & Sails only in its own folders', () => {
    const words = /swords.and.sails|revolt|privateer|calamit|prosperit|\bloot|morale|siege|volley/i;
    expect(outside(['engine/model/games/', 'engine/checks/games/'], filesWith(words))).toEqual([]);
  });

  it('names every package that is installed for users', () => {
    const { dependencies } = JSON.parse(read('package.json'));
    expect(Object.keys(dependencies).filter((name) => !filesWith(RegExp(`['\`]${name}['/]`)).length)).toEqual([]);
  });
});
