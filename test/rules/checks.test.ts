import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../../src/engine/base/limits.ts';
import { diagnosticsOf, memoryDeck, ROOT } from '../support/deck.ts';
import { readText } from '../support/host.ts';

const MODEL = `vocabulary: { guilds: { free-masons: { dues: 2 }, weavers: { dues: 3 } } }
values: { hand: 5, rate: 1.5 }
types:
  soldier:
    fields: { cost: integer, attack: integer, hit-points: integer, weight: number, guild: { refers: guilds }, gear: { of: { fields: { price: integer } } } }
  spell: { fields: { mana: integer } }
checks:
`;
const FIRST_LINE = 8;

const CARDS = `rules: rules.yaml
cards:
  - { name: Pikeman, type: soldier, count: 3, cost: 7, attack: 4, hit-points: 2, weight: 0.1, guild: free-masons, gear: [{ price: 1 }, { price: 2 }] }
  - { name: Cook, type: soldier, cost: 1 }
  - { name: Spark, type: spell, count: 2, mana: 1 }
`;

const check = (...lines) => `  - ${lines.join('\n    ')}\n`;
const run = (checks, cards = CARDS) => diagnosticsOf(memoryDeck({ 'cards.yaml': cards, 'rules.yaml': MODEL + checks }));

describe('a check of each card', () => {
  it("points at the first field that it names, in the designer's words, and skips a card without that field", async () => {
    const message = 'message: "{name} costs {cost}, too little for {attack} of {rules.hand}"';
    const found = await run(
      check('code: too-cheap', 'each: soldier', 'assert: card.cost >= 2 * attack', message, 'hint: Raise it'),
    );
    expect(found).toEqual([
      {
        code: 'too-cheap',
        severity: 'error',
        file: 'cards.yaml',
        line: 3,
        column: 53,
        card: 'pikeman',
        message: 'Pikeman costs 7, too little for 4 of 5',
        hint: 'Raise it',
      },
    ]);
  });

  it.each([
    [
      ['each: card', 'assert: count == 1'],
      ['pikeman', 'spark'],
    ],
    [
      ['each: [soldier, spell]', 'when: type == "spell" || cost < 2', 'assert: false'],
      ['cook', 'spark'],
    ],
    [['each: soldier', 'assert: has(attack)'], ['cook']],
    [['each: soldier', 'assert: "!has(card.attack)"'], ['pikeman']],
    [['each: soldier', 'when: attack > 1', 'assert: false'], ['pikeman']],
    [['each: soldier', 'assert: gear[2].price > 9'], []],
  ])('%j fails on %j', async (lines, ids) => {
    expect((await run(check(...lines))).map(({ code, card }) => [code, card])).toEqual(
      ids.map((id) => ['failed-check', id]),
    );
  });

  it('points where "at" says, and goes on after another check has failed', async () => {
    const found = await run(
      check('each: spell', 'assert: mana > 1', 'at: count') + check('each: spell', 'assert: mana > 2'),
    );
    expect(found).toMatchObject([{ column: 40 }, { column: 49, message: 'this card fails the check mana > 2' }]);
  });

  it('does not blame a card whose field has already failed', async () => {
    const checks = check('each: spell', 'assert: mana > 1') + check('assert: cards.all(c, !has(c.mana) || c.mana > 1)');
    expect(await run(checks, CARDS.replace('mana: 1', 'mana: lots'))).toMatchObject([{ code: 'wrong-kind' }]);
  });

  it('can be waived if it is a warning, and only then', async () => {
    const waived = CARDS.replace('mana: 1', 'mana: 1, allow: { failed-check: a starter }');
    const lines = ['each: spell', 'assert: mana > 1'];
    expect(await run(check(...lines, 'severity: warning'))).toMatchObject([{ severity: 'warning' }]);
    expect(await run(check(...lines, 'severity: warning'), waived)).toEqual([]);
    expect(await run(check(...lines), waived)).toMatchObject([{ code: 'failed-check' }, { code: 'bad-waiver' }]);
  });
});

it.each([
  'cost / 2 == 3.5 && 12 / (1 + 1) / 4 == 1.5 && cost % 2 == 1 && 7.5 % 2 == 1.5 && gear[2 / 2].price == 2',
  'cost * rules.rate == 10.5 && 1 - weight == 0.9 && weight + 0.2 == 0.3 && cost == 7.0 && 1.0 == 1 && 1 != 1.5',
  '1 / 3 * 3 == 1 && 1 / 49 * 49 == 1 && sum([1 / 6, 1 / 2, 1 / 3]) == 1',
  'size(cards) > 2.5 && 1 in [1.0] && (cost > 1 ? 1 : 2.5) == 1 && -cost < 0 && 9 - (3 - 1) == 7',
  'hit_points == 2 && card.hit_points == 2 && card["hit-points"] == 2 && has(card["hit-points"])',
  'rules.guilds[guild].dues == rules.guilds.free_masons.dues && size(rules.guilds) == 2',
  'sum(gear.map(g, g.price)) == 3 && [0.1, 0.2].sum() == 0.3 && sum([]) == 0 && min([3, 1.5]) == 1.5 && max([1, 3]) == 3',
  'copies(cards) == 6 && cards.filter(c, c.type == type).copies() == 4 && card("spark").mana == 1',
  'distinct(cards.map(c, c.type)) == ["soldier", "spell"] && size(distinct(gear + gear)) == 2',
  'abs(-2) == 2 && floor(cost / 2) == 3 && ceil(cost / 2) == 4 && name.matches("^P") && name + "!" == "Pikeman!"',
  'cards.exists(card, card.name != name) && cel.bind(n, cost + 1, n == 8) && {"a": 1}.a == 1',
])('works out %s', async (expression) => {
  const found = await run(check('each: soldier', 'when: id == "pikeman"', 'assert: >-', `  !(${expression})`));
  expect(found).toMatchObject([{ code: 'failed-check', card: 'pikeman' }]);
});

it('quotes the part that cannot be worked out, and names the card', async () => {
  expect(await run(check('each: soldier', 'assert: (cost + 1) * (name + ")") > 1'))).toMatchObject([
    { message: '(cost + 1) * (name + ")") cannot be worked out with a number and text, for the card pikeman' },
  ]);
});

it('reports a check of the whole deck once, at the check', async () => {
  expect(await run(check('assert: copies(cards) % rules.hand == 0'))).toMatchObject([
    { code: 'failed-check', file: 'rules.yaml', line: FIRST_LINE, card: null },
  ]);
});

// The caret marks where the diagnostic must point.
it.each([
  ['each: soldier\nassert: cost ^= 1', 'bad-check', '=='],
  ['each: soldier\nassert: cost > 1 ^and attack > 1', 'bad-check', '&&'],
  ['each: soldier\nassert: (cost > ^1', 'bad-check', 'missing )'],
  ['each: soldier\nassert: >-\n  cost > 1 &&\n  cost > card.^cots', 'unknown-field', '"cost"'],
  ['each: soldier\nassert: "name != \\"atack\\" && ^atack > 1"', 'unknown-field', '"attack"'],
  ['each: soldier\nassert: ^mana > 1', 'unknown-field', 'name a field'],
  ['each: soldier\nwhen: has(card.^hit_pionts)\nassert: false', 'unknown-field', '"hit_points"'],
  ['each: soldier\nassert: gear.all(g, g.^prize > 1)', 'unknown-field', '"price"'],
  ['each: soldier\nassert: rules.guilds[guild].^deus > 1', 'unknown-field', '"dues"'],
  ['each: soldier\nassert: ^summ([cost]) > 1', 'bad-check', '"sum"'],
  ['each: soldier\nassert: gear.^any(g, g.price > 1)', 'bad-check', '"exists"'],
  ['each: soldier\nassert: ^cost + 1', 'bad-check', 'compare'],
  ['each: soldier\nassert: ^cost', 'bad-check', 'compare'],
  ['each: soldier\nassert: true && ^cost', 'bad-check', 'compare'],
  ['each: soldier\nassert: true && ^name > 1', 'bad-check', 'kind'],
  ['each: soldier\nassert: ^cards.all(c, true) == max([])', 'bad-check', 'when'],
  ['each: ^solider\nassert: cost > 1', 'unknown-type', '"soldier"'],
  ['each: soldier\n^asert: cost > 1', 'unknown-setting', '"assert"'],
  ['each: soldier\n^whne: false\nassert: false', 'unknown-setting', '"when"'],
  ['each: soldier\nassert: true\nat: ^cots', 'unknown-field', '"cost"'],
  ['each: soldier\nassert: true\nmessage: Only ^{cots}', 'unknown-value', '"cost"'],
  ['assert: true\ncode: ^wrong-total', 'bad-rule', 'another'],
  ['assert: ^cost > 1\nmessage: Only {cost}', 'bad-check', 'each:'],
  ['assert: cards.all(c, ^c.cost > 0)', 'bad-check', 'has(c.cost)'],
  ['assert: card(^"sprak").mana > 0', 'unknown-card', '"spark"'],
])('reports %j once, as %s', async (marked, code, hint) => {
  const text = check(...marked.split('\n'));
  const before = text.slice(0, text.indexOf('^')).split('\n');
  const place = { file: 'rules.yaml', line: FIRST_LINE + before.length - 1, column: before.at(-1).length + 1 };
  expect(await run(text.replace('^', ''))).toMatchObject([{ code, ...place, hint: expect.stringContaining(hint) }]);
});

it.each([
  ['loops', `${'cards.all(c, '.repeat(30)}true${')'.repeat(30)} || true`, { checkSteps: 10_000 }],
  ['a list that doubles', `size([[1]]${'.map(x, x + x)'.repeat(40)}) > 0`, {}],
  ['a pattern', `string("${'a'.repeat(60)}!").matches("^(a+)+$")`, { checkSeconds: 0.1 }],
])('stops %s that would never end', async (_name, expression, lower) => {
  const usual = { ...LIMITS };
  Object.assign(LIMITS, lower);
  onTestFinished(() => void Object.assign(LIMITS, usual));
  expect(await run(check(`assert: ${expression}`))).toMatchObject([{ code: 'over-limit', line: FIRST_LINE }]);
});

it('runs the examples of the manual', async () => {
  const blocks = readText(join(ROOT, 'docs/rules.md'))
    .split('```yaml\n')
    .map((part) => part.split('```')[0]);
  const rules = blocks.filter((block) => /^(format|checks):/.test(block)).join('');
  const cards =
    'rules: rules.yaml\ncards: [{ name: Mill, type: building, count: 40, cost: 1, points: 2, guild: masons }]';
  expect(await diagnosticsOf(memoryDeck({ 'rules.yaml': rules, 'cards.yaml': cards }))).toMatchObject([
    { code: 'too-cheap', message: 'Mill costs 1, too little for 2 points' },
    { code: 'uneven-guilds', severity: 'warning' },
  ]);
});
