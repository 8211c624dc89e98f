import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize, sep } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from './support/deck.ts';

const SOURCE = join(ROOT, 'src');
const files = readdirSync(SOURCE, { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, layer: path.split(sep)[0], text: readFileSync(join(SOURCE, path), 'utf8') }));
const architecture = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');
const layers = Array.from(architecture.matchAll(/^\| `([\w.]+)\/?` \|/gm), ([, name]) => name);

const importsOf = ({ text }) =>
  Array.from(text.matchAll(/(?:from |import\(|loadPackage\()'([^']+)'/g), ([, name]) => name);
const pathsOf = (chosen) => chosen.map(({ path }) => path.replaceAll(sep, '/'));

describe('the source', () => {
  it('has exactly the folders that the architecture page lists', () => {
    expect([...new Set(files.map(({ layer }) => layer))].sort()).toEqual(layers.toSorted());
  });

  it('imports only from the folders above', () => {
    const upward = files.flatMap((file) =>
      importsOf(file)
        .filter((name) => name.startsWith('.'))
        .map((name) => normalize(join(dirname(file.path), name)))
        .filter((target) => layers.indexOf(target.split(sep)[0]) > layers.indexOf(file.layer))
        .map((target) => `${file.path} imports ${target}`),
    );
    expect(upward).toEqual([]);
  });

  it('knows pdfkit in one file', () => {
    expect(pathsOf(files.filter((file) => importsOf(file).includes('pdfkit')))).toEqual(['render/pdf/pdf-file.ts']);
  });

  it('prints only from cli', () => {
    const printing = files.filter(
      ({ layer, text }) => layer !== 'cli' && /console\.\w+\(|process\.std(out|err)/.test(text),
    );
    expect(pathsOf(printing)).toEqual([]);
  });

  it('knows Swords & Sails only in games', () => {
    const knowing = files.filter(
      ({ layer, text }) => layer !== 'games' && /swords.and.sails|revolt|privateer|calamity/i.test(text),
    );
    expect(pathsOf(knowing)).toEqual([]);
  });
});
