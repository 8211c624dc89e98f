import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { edit, makeDeck, ROOT, scrollwork } from '../support/deck.ts';

const tutorial = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
const BLOCK = /(?:(Save this as|Add this to)\s`([^`]+)`:\n\n)?```(\w+)\n(.*?)```/gs;

test('every step of the tutorial works as it is written', async () => {
  const home = process.cwd();
  onTestFinished(() => process.chdir(home));
  process.chdir(makeDeck());
  for (const [, verb, path, language, content] of tutorial.matchAll(BLOCK)) {
    if (path) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { flag: verb === 'Add this to' ? 'a' : 'w' });
    }
    for (const [line] of content.matchAll(/(?<=^npx scrollwork ).*/gm))
      expect(await scrollwork(...line.split(' ')), line).toMatchObject({ status: 0, stderr: '' });
    if (language === 'text') {
      edit('.', 'cards.csv', 'snack,2', 'snack,5');
      expect((await scrollwork('check')).stderr).toBe(`${content}\n`);
      edit('.', 'cards.csv', 'snack,5', 'snack,2');
    }
  }
  expect(readdirSync('output/en')).toEqual(['cards-a4.pdf', 'charts-a4.pdf', 'rulebook-a4.pdf']);
  edit('.', 'rules.yaml', '2d6', '2d8');
  expect((await scrollwork('check', '--strict')).status).toBe(0);
});
