// @module-tag long
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { makeDeck, ROOT } from '../support/deck.ts';

const read = (name) => readFileSync(join(ROOT, name), 'utf8');
const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');

test("the manual's program runs against the compiled package, and its types hold", () => {
  const [, example] = /```js\n(.*?)```/s.exec(read('docs/swords-and-sails.md'));
  const folder = makeDeck({
    'package.json': read('package.json'),
    'example.js': example,
    'typed.ts': `${example}// @ts-expect-error\nrevoltPrice('gold', { minor: 0, major: 0 }, EXPANSION_VALUES);\n`,
  });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const node = (...args) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  };
  cpSync(dirname(inject('cli')), join(folder, 'dist'), { recursive: true });
  node(TSC, '-p', join(ROOT, 'tsconfig.types.json'), '--outDir', join(folder, 'dist/types'));
  expect(node('example.js')).toBe('5\n104\n');
  node(TSC, '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'typed.ts');
});
