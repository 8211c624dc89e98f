import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { build } from '../../src/engine/commands/build.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { workersOf } from '../../src/hosts/node/workers.ts';
import { makeDeck } from '../support/deck.ts';

const TEMPLATE = `<svg viewBox="0 0 63.5 88.9"><textbox width="50" height="10" font-size="10pt">{{text}}</textbox></svg>`;
const PREVIOUS = 'the previous build';
const LONG = 'lang '.repeat(60);

/** French and Italian are last, and so go to the workers. Each language has a warning of its own. */
const deckOf = ({ de = 'Zieh', it = 'Pesca' } = {}) =>
  makeDeck({
    'cards.yaml': 'title: Four tongues\ncards: cards.csv',
    'cards.csv': `id,text,text_de,text_fr,text_it\na,Draw,${de},Pioche,${it}\nb,**Pass,**Passe,**Passez,**Passa\n`,
    'templates/cards/default.svg.hbs': TEMPLATE,
    'output/it/cards-a4.pdf': PREVIOUS,
  });

/** `answers` says of each task whether a worker did it. */
async function buildWith(most, deck, script = inject('cli')) {
  const [real, answers] = [workersOf(script, ['--as-worker']), []];
  const start = () => {
    const worker = real.start();
    const run = async (...task) => {
      const answer = await worker.run(...task);
      answers.push(answer !== undefined);
      return answer;
    };
    return { ...worker, run };
  };
  const whenWorthStarting = (begin) => {
    begin();
    return () => undefined;
  };
  const workers = async () => ({ most, start, whenWorthStarting });
  const result = await build({ ...nodeHost, workers }, { deck, lang: 'all' });
  const path = (name) => join(deck, 'output', name);
  const names = readdirSync(path(''), { recursive: true }).filter((name) => statSync(path(name)).isFile());
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(path(name), 'latin1')]));
  return { answers, made: { ...JSON.parse(JSON.stringify(result).replaceAll(deck, '')), written: files } };
}

test('files, warnings and their order are the same whatever the number of cores', async () => {
  const [alone, shared] = [await buildWith(0, deckOf()), await buildWith(2, deckOf())];
  expect(alone.made.diagnostics.map(({ language }) => language)).toEqual(expect.arrayContaining(['de', 'fr', 'it']));
  expect(Object.keys(alone.made.written)).toHaveLength(4);
  expect(shared.answers).toEqual([true, true]);
  expect(shared.made).toEqual(alone.made);
});

test.each(['de', 'it'])('an error in %s is reported alike, and leaves the previous files alone', async (language) => {
  const faulty = () => deckOf({ [language]: LONG });
  const [alone, shared] = [await buildWith(0, faulty()), await buildWith(1, faulty())];
  expect(shared.answers[0]).toBe(language === 'de');
  expect(shared.made).toMatchObject({ ok: false, files: [] });
  expect(shared.made.written).toEqual({ 'it/cards-a4.pdf': PREVIOUS });
  expect(shared.made).toEqual(alone.made);
});

test('a language is built all the same if its worker dies', async () => {
  const shared = await buildWith(1, deckOf(), join(makeDeck({ 'dies.js': 'process.exit(1)' }), 'dies.js'));
  expect(shared.answers).toEqual([false]);
  expect(shared.made).toEqual((await buildWith(0, deckOf())).made);
});
