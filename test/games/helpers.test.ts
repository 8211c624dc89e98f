import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { copyExpansion, memoryDeck, openEdition, ROOT } from '../support/deck.ts';
import { readText, writeFile } from '../support/host.ts';
import { contentOf, svg } from '../template/support.ts';

const manual = readText(join(ROOT, 'docs/swords-and-sails.md'));
const examples = Array.from(manual.matchAll(/^\| `(\{\{.*)` \| (.*) \|$/gm), ([, written, prints]) => [
  written,
  prints,
]);

const slips = [
  ['{{who-is-paid 60 "france" hirer="frnace"}}', 'did you mean "france"?'],
  ['{{who-is-paid 60 "france" hirer="france" keep=true}}', 'did you mean "keeping"?'],
  ['{{who-is-paid 60 "france" hirer="france" keeping="no"}}', 'keeping=true'],
  ['{{who-is-paid 60 (list) hirer="france"}}', 'shields'],
  ['{{loot-turns 3 7 6}}', '(list 3 7)'],
  ['{{loot-turns (list 3 7) 19 6}}', 'from 3 to 18'],
  ['{{volley-damage 0}}', 'from 1 to 6'],
  ['{{revolt-price "peasant" 1 1}}', 'did you mean "peasants"?'],
  ['{{revolt-price "cards" -1 1}}', '0 or more'],
  ['{{after-fire 1 1 "capital"}}', 'minor or major'],
  ['{{event-odds 11}}', 'from 1 to 10'],
  ['{{changed-income 100 0.33}}', 'whole number'],
];

const deck = copyExpansion(memoryDeck());
const written = [...examples, ...slips].map(([content]) => content);
for (const [index, content] of written.entries())
  writeFile(join(deck, `templates/charts/try-${index}.svg.hbs`), svg(`<textbox>${content}</textbox>`, 'width="186"'));
const edition = await openEdition(deck);

function draw(content) {
  const name = `try-${written.indexOf(content)}`;
  const chart = edition.chart(edition.project.templates.charts.get(name));
  const problems = edition.problems.list().filter(({ place }) => place.file.endsWith(`${name}.svg.hbs`));
  return { text: chart && contentOf(chart.root).lines.join('\n'), problems };
}

describe("the game's helpers", () => {
  it('are all in the manual, each with an example', () => {
    const names = Object.keys(edition.project.mechanics.helpers);
    expect(
      Array.from(
        manual
          .split(/^##+ /m)
          .find((part) => part.startsWith('Helpers'))
          .matchAll(/^\| `([a-z-]+)/gm),
        ([, name]) => name,
      ),
    ).toEqual(names);
    expect(names.filter((name) => !examples.some(([example]) => example.includes(name)))).toEqual([]);
  });

  it.each(examples)('%s prints %s', (content, text) => {
    expect(draw(content)).toEqual({ text, problems: [] });
  });

  it.each(slips)('refuse %s', (content, hint) => {
    expect(draw(content).problems).toMatchObject([
      { code: 'bad-argument', place: { line: 2 }, hint: expect.stringContaining(hint) },
    ]);
  });
});
