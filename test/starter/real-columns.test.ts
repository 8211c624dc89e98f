import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

async function built(csv, ...flags) {
  const folder = memoryDeck({ 'a.csv': csv });
  const result = await scrollwork('build', join(folder, 'a.csv'), ...flags);
  const files = result.stdout ? namesIn(join(folder, 'output/en')) : [];
  const { pages = [] } = files[0] ? await readPdf(readBytes(join(folder, 'output/en', files[0]))) : {};
  return { ...result, files, pages: pages.map(({ text }) => text.replace(/\s+/g, ' ')) };
}

const KEPT = `Card ID,Name,Text,Front Template,Source,Notes,Updated,Sound,Nr,Weight
K-17,Pear,Score one.,FruitFront,https://example.org/pear,too strong?,2024-05-09,crunch.mp3,71,9
K-18,Plum,Score two.,FruitFront,https://example.org/plum,fine,2024-05-10,squish.mp3,72,8
`;

test('bookkeeping stays off the card, and is named', async () => {
  const { pages, stderr } = await built(KEPT, '--strict');
  expect(pages[0]).toMatch(/^Pear Score one\. Weight 9 Plum Score two\. Weight 8 a · sheet/);
  expect(stderr).toContain('bookkeeping: "Card ID", "Front Template", "Source", "Notes", "Updated", "Sound" and "Nr".');
});

test('a set of switches prints as those that are on', async () => {
  const { pages } = await built('Name,Text,Icons.fire,Icons.ice,Icons.air\nImp,Burn.,true,false,true\n');
  expect(pages[0]).toContain('Icons fire, air');
});

test.each([
  ['Not a {{ name }}.', '"{{ name }}": "{name}"'],
  ['Discard @[Name].', '"@[Name]": "{name}"'],
  ['Pay @[coin].', '"@[coin]": ":two-coins:"'],
  ['Pay {{GOLDS}}.', '"{{GOLDS}}": "<b>GOLDS</b>"'],
  ['I saw \\blank.', '"\\\\blank":'],
  ['See \\emph{The Liar}.', '"\\\\emph{": "<i>"\n        "}": "</i>"'],
])("another program's %s gets the lines that replace it", async (text, lines) => {
  expect((await built(`name,text\nA,${text}\nB,${text}\nC,${text}\n`)).stderr).toContain(lines);
});

test('a path is no notation', async () => {
  const path = '\\art\\axe.wav';
  expect((await built(`name,sound\nA,${path}\nB,${path}\nC,${path}\n`)).stderr).not.toContain('replace:');
});

test.each([':art/coin.png:', '<img src="art/coin.png">', ':coin:'])(
  '%s is a picture in a file with no settings',
  async (typed) => {
    const coin = readBytes(join(ROOT, 'test/starter/real-games/silent/templates/icons/coin.png'));
    const folder = memoryDeck({
      'a.json': JSON.stringify([{ name: 'Toll', text: `Pay ${typed} now.` }]),
      'art/coin.png': coin,
    });
    expect((await scrollwork('build', join(folder, 'a.json'), '--strict')).status).toBe(0);
    const pdf = readBytes(join(folder, 'output/en/cards-a4.pdf'));
    expect([pdf.includes('/Image'), (await readPdf(pdf)).pages[0].text.includes('coin')]).toEqual([true, false]);
  },
);

test('a note or a date prints if it is all that the card says', async () => {
  expect((await built('Name,Notes\nPear,Keep it cool.\n')).pages[0]).toContain('Keep it cool.');
  expect((await built('Name,Date\nLaunch,2004-02-04\n')).pages[0]).toContain('2004-02-04');
});

test('list --explain gives the whole reading, and its advice works', async () => {
  const folder = memoryDeck({ 'a.csv': 'Spell,Anzahl,Rules,Notes\nSpark,2,Burn it.,Weak\n' });
  const { stdout } = await scrollwork('list', join(folder, 'a.csv'), '--explain');
  expect(stdout).toMatch(/Spell +name +the title +no heading says "name"/);
  expect(stdout).toMatch(/Anzahl +count +not printed +its heading means that/);
  expect(stdout).toMatch(/Notes +notes +not printed: bookkeeping/);
  const told = memoryDeck({
    'a.csv': readBytes(join(folder, 'a.csv')),
    'cards.yaml': stdout.match(/^ {2}cards:.*\n.*\n.*/m)[0],
  });
  const { columns } = JSON.parse((await scrollwork('list', told, '--explain', '--json')).stdout);
  expect(columns.at(-1)).toMatchObject({ file: 'a.csv', column: 'Notes', prints: 'a line of the table' });
});

test('each answer is on the back of its question', async () => {
  const { pages } = await built('Front,Back\nCapital of Peru?,Lima\nSeven times eight?,Fifty-six\n');
  expect(pages).toEqual([
    expect.stringMatching(/^Capital of Peru\? Seven times eight\?/),
    expect.stringMatching(/Lima.*Fifty-six|Fifty-six.*Lima/),
  ]);
});

test("the names of another tool's backs make no backs", async () => {
  const { pages, stderr } = await built(`Name,Text,Back\n${'Pear,Score one.,blue\n'.repeat(4)}`);
  expect([pages.length, stderr]).toEqual([1, expect.stringContaining('bookkeeping: "Back"')]);
});

test('twenty columns all print, each with its label as typed', async () => {
  const stats = Array.from({ length: 20 }, (_, at) => [`ST${String.fromCharCode(65 + at)}`, 100 + at]);
  const { pages } = await built(`Name,${stats.map(([label]) => label)}\nOgre,${stats.map(([, value]) => value)}\n`);
  for (const [label, value] of stats) expect(pages[0]).toContain(`${label} ${value}`);
});

test('a group of numbers is spread out, under its name unless that says nothing', async () => {
  const { pages } = await built('Name,Stats.Speed,Yield.Ore\nMine,3,2\n');
  expect(pages[0]).toMatch(/^Mine Speed 3 Yield ore 2/);
});

test('an id that is a word is the title of a card that has no other', async () => {
  expect((await built('id,text\nold_mill,Gain flour.\n')).pages[0]).toMatch(/^Old mill Gain flour\./);
});

describe('a deck with faulty cards', () => {
  const FAULTY = 'name,qty,cost,text\nAxe,many,1,Chop.\nBow,2,#REF!,Shoot.\nSaw,1,2,Cut.\n';

  test('is offered a draft in the last line', async () => {
    const { status, stderr } = await built(FAULTY);
    expect([status, stderr.trimEnd().split('\n').at(-1)]).toEqual([1, expect.stringContaining('--draft')]);
  });

  test('prints as a draft, with only those cards marked', async () => {
    const { status, files, pages } = await built(FAULTY, '--draft');
    expect([status, files]).toEqual([0, ['cards-a4-draft.pdf']]);
    expect(pages[0].match(/DRAFT: [a-z-]+/g)).toEqual([
      'DRAFT: bad-count',
      'DRAFT: formula-error',
      'DRAFT: formula-error',
    ]);
    expect(pages[0]).toContain('Saw');
  });

  test('gets no draft, and no offer, if more than its cards is wrong', async () => {
    const folder = memoryDeck({ 'a.csv': FAULTY, 'cards.yaml': 'cards: a.csv\nsize: pokr' });
    expect((await scrollwork('build', folder)).stderr).not.toContain('--draft');
    expect((await scrollwork('build', folder, '--draft')).status).toBe(1);
    expect(namesIn(folder)).not.toContain('output');
  });

  test('has many errors of one kind summed up after the first few, but not in JSON', async () => {
    const csv = `name,qty\n${Array.from({ length: 30 }, (_, at) => `C${at},lots`).join('\n')}`;
    const { stderr } = await built(csv);
    expect(stderr.match(/^error\[bad-count\].*/gm)).toHaveLength(6);
    expect(stderr).toMatch(/25 more like those above, on C5, C6, .*Found 30 errors/s);
    const { stdout } = await scrollwork('check', join(memoryDeck({ 'a.csv': csv }), 'a.csv'), '--json');
    expect(JSON.parse(stdout).diagnostics).toHaveLength(30);
  });
});

test('types that differ from card to card are their titles', async () => {
  const { pages } = await built(
    'type,value\nTempura,two make 5\nSashimi,three make 10\nPudding,most\nWasabi,triples\n',
  );
  expect(pages[0]).toMatch(/^Tempura Value two make 5/);
});

test("another program's icon prints as typed with one warning, and stops a press", async () => {
  const csv = 'name,text\nMill,Gain :flour-sack-9:.\nFarm,Pay :flour-sack-9:.\n';
  const { pages, stderr } = await built(csv);
  expect([pages[0], stderr.match(/^\w+\[.*?\]/gm)]).toEqual([
    expect.stringContaining('Gain :flour-sack-9:.'),
    ['warning[stray-icon]'],
  ]);
  const press = await scrollwork('check', join(memoryDeck({ 'a.csv': csv }), 'a.csv'), '--target', 'press');
  expect(press.stderr).toContain('error[stray-icon]');
});

test('a suit and a rank are the face of a card that has nothing else', async () => {
  expect((await built('Suit,Rank\nCups,1\nCups,2\nCoins,1\nCoins,2\n')).pages[0]).toMatch(/^Cups 1 Cups 1 Cups 2/);
});

test('a draft prints an icon that is not there as it was typed', async () => {
  const folder = memoryDeck({ 'cards.yaml': 'cards: [{ name: A, text: "Gain :gold-9: now" }]' });
  await scrollwork('build', folder, '--draft');
  expect((await readPdf(readBytes(join(folder, 'output/en/cards-a4-draft.pdf')))).pages[0].text).toContain(
    'Gain :gold-9: now',
  );
});
