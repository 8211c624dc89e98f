import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeckFiles } from '../../src/engine/base/files.ts';
import { Problems } from '../../src/engine/base/problems.ts';
import { readDeck } from '../../src/engine/model/read/read-deck.ts';
import { memoryDeck } from '../support/deck.ts';
import { testHost, writeFile } from '../support/host.ts';

const SAMPLES = {
  'cards.yaml':
    'title: T\nprint: { paper: a4 }\ncharts: [a]\ncards:\n  - &a\n    name: A\n    count: 2\n    tags: [a, "b"]\n    text: |\n      Hi\n  - *a\n',
  'cards.json': '{"format": 1, "cards": [{"name": "A", "count": 2},\n {"id": "b", "tags": [1, null]}]}',
  'cards.csv': 'name,count,text\nA,2,"one, two"\nB,1,three\n',
};
const sign = fc.constantFrom(
  ...'\n\t "\'#&*!|>%@,;:-?[]{}\\\u00a0\0é',
  ': ',
  '- ',
  '? ',
  '<<: ',
  '!!set ',
  '\n---\n',
  '',
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), sign), { minLength: 1, maxLength: 5 });

test.each(Object.entries(SAMPLES))('any bytes in %s give cards or an error with a hint', async (file, sample) => {
  const folder = memoryDeck();
  const damaged = edits.map((list) =>
    list.reduce(
      (text, [at, cut, put]) => text.slice(0, at % sample.length) + put + text.slice((at % sample.length) + cut),
      sample,
    ),
  );
  const contents = fc.oneof({ arbitrary: damaged, weight: 4 }, fc.uint8Array({ maxLength: 200 }));
  const isRead = async (content) => {
    writeFile(join(folder, file), content);
    const problems = new Problems();
    const game = await readDeck(new DeckFiles(testHost, folder), file, problems);
    expect(Boolean(game?.cards.length) || problems.fails()).toBe(true);
    for (const { place, message, hint } of problems.list()) {
      expect(place.file).toBe(join(folder, file));
      expect(place.line).toBeGreaterThan(0);
      expect(hint).not.toBe('');
      expect(message + hint).not.toMatch(/undefined|\[object/);
    }
  };
  await fc.assert(fc.asyncProperty(contents, isRead), { numRuns: 300 });
});
