import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

const STATIC = /^(?:import|export) (type )?(?:(?:\w+, )?\{([^}]*)\}|\* as \w+|\w+) from '([^']+)'/gm;
const LATE = /\b(?:import|require|loadPackage|loadPackage\.resolve)\(\s*['`]([^'`]+)['`]/g;
const DECLARED = /^export (?:async |abstract )?(?:function\*?|const|let|class|interface|type) (\w+)/gm;
const LISTED = /^export (?:type )?\{([^}]*)\}/gm;

const itemsOf = (list = '') => list.split(',').flatMap((item) => item.trim().replace(/^type /, '') || []);

/** Each with the file or the package that it names. One that is made as the program runs may take any word. */
function importsIn(path, text) {
  const target = (name) => (name.startsWith('.') ? posix.join(posix.dirname(path), name) : name);
  return [
    ...Array.from(text.matchAll(STATIC), ([, isType, list, name]) => ({
      target: target(name),
      names: list === undefined ? text.match(/\w+/g) : itemsOf(list).map((item) => item.split(' as ')[0]),
      isEager: !isType,
    })),
    ...Array.from(text.matchAll(LATE), ([, name]) => ({ target: target(name), names: text.match(/\w+/g) })),
  ];
}

const exportsOf = ({ text }) => [
  ...Array.from(text.matchAll(DECLARED), ([, name]) => name),
  ...[...text.matchAll(LISTED)].flatMap(([, list]) => itemsOf(list).map((item) => item.split(' as ').at(-1))),
];

const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(ts|mjs)$/.test(name))
    .map((name) => {
      const path = `${folder}/${name.replaceAll('\\', '/')}`;
      const text = read(path);
      return { path, layer: path.split('/')[1], text, imports: importsIn(path, text) };
    });

const files = filesIn('src');
const everything = [...files, ...['test', 'scripts', 'bench'].flatMap(filesIn)];
const layers = Array.from(
  read('docs/architecture.md').matchAll(/^\| `(\w+(?=\/)|\w+\.ts)\/?` \|/gm),
  ([, name]) => name,
);
const manifest = JSON.parse(read('package.json'));

/** What these export is for the users of the package. */
const PUBLIC = ['src/index.ts', 'src/engine/model/games/swords-and-sails/index.ts'];

const pathsOf = (chosen) => chosen.map(({ path }) => path);
const importing = (pattern) => files.filter(({ imports }) => imports.some(({ target }) => pattern.test(target)));

describe('the source', () => {
  it('has exactly the folders that the architecture page lists', () => {
    expect([...new Set(files.map(({ layer }) => layer))].sort()).toEqual(layers.toSorted());
  });

  it('imports only from the folders above', () => {
    const upward = files.flatMap(({ path, layer, imports }) =>
      imports
        .filter(({ target }) => target.startsWith('src/'))
        .filter(({ target }) => layers.indexOf(target.split('/')[1]) > layers.indexOf(layer))
        .map(({ target }) => `${path} imports ${target}`),
    );
    expect(upward).toEqual([]);
  });

  it('has no two folders side by side that import each other', () => {
    const isApart = (one, other) => !`${one}/`.startsWith(`${other}/`) && !`${other}/`.startsWith(`${one}/`);
    const links = files
      .flatMap(({ path, imports }) => imports.map(({ target }) => [posix.dirname(path), posix.dirname(target)]))
      .filter(([from, to]) => isApart(from, to));
    const known = new Set(links.map((link) => link.join(' → ')));
    expect([...known].filter((link) => known.has(link.split(' → ').reverse().join(' → ')))).toEqual([]);
  });

  it('has no files that need each other in order to load', () => {
    const byPath = new Map(files.map((file) => [file.path, file]));
    const visited = new Set();
    const cyclesFrom = (path, trail) => {
      if (trail.includes(path)) return [[...trail.slice(trail.indexOf(path)), path].join(' → ')];
      if (visited.has(path)) return [];
      visited.add(path);
      const needed = byPath.get(path)?.imports.filter(({ isEager }) => isEager) ?? [];
      return needed.flatMap(({ target }) => cyclesFrom(target, [...trail, path]));
    };
    expect(files.flatMap(({ path }) => cyclesFrom(path, []))).toEqual([]);
  });

  it('exports only what another file imports', () => {
    const imports = everything.flatMap((file) => file.imports);
    const unused = files
      .filter(({ path }) => !PUBLIC.includes(path))
      .flatMap((file) => {
        const used = new Set(imports.flatMap(({ target, names }) => (target === file.path ? names : [])));
        return exportsOf(file).flatMap((name) => (used.has(name) ? [] : `${file.path}: ${name}`));
      });
    expect(unused).toEqual([]);
  });

  it('knows pdfkit in one file', () => {
    expect(pathsOf(importing(/^pdfkit$/))).toEqual(['src/engine/output/pdf/pdf-file.ts']);
  });

  it("reaches a deck's files only through core", () => {
    const readers = ['deck', 'rules', 'games', 'translate', 'project', 'documents'];
    expect(pathsOf(importing(/^(node:)?fs\b/).filter(({ layer }) => readers.includes(layer)))).toEqual([]);
  });

  it('prints only from cli', () => {
    const printing = files.filter(
      ({ layer, text }) => layer !== 'cli' && /console\.\w+\(|process\.std(out|err)/.test(text),
    );
    expect(pathsOf(printing)).toEqual([]);
  });

  it('knows Swords & Sails only in games', () => {
    const words = /swords.and.sails|revolt|privateer|calamit|prosperit|\bloot|morale|siege|volley/i;
    expect(pathsOf(files.filter(({ layer, text }) => layer !== 'games' && words.test(text)))).toEqual([]);
  });
});

describe('package.json', () => {
  const packageOf = (target) => /^node:/.exec(target)?.[0].slice(0, -1) ?? /^(@[^/]+\/)?[^/]+/.exec(target)[0];
  const packagesOf = (some) => new Set(some.flatMap(({ imports }) => imports.map(({ target }) => packageOf(target))));

  it('installs only what the source loads', () => {
    const loaded = packagesOf(files);
    expect(Object.keys(manifest.dependencies).filter((name) => !loaded.has(name))).toEqual([]);
  });

  it('has no development dependency that nothing imports or runs', () => {
    const imported = packagesOf(everything);
    const commands = Object.values(manifest.scripts).join(' ').split(' ');
    const isRun = (name) =>
      Object.keys(JSON.parse(read(`node_modules/${name}/package.json`)).bin ?? {}).some((bin) =>
        commands.includes(bin),
      );
    const isUsed = (name) => imported.has(name.replace('@types/', '')) || isRun(name);
    expect(Object.keys(manifest.devDependencies).filter((name) => !isUsed(name))).toEqual([]);
  });
});
