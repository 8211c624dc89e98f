import { describe, expect, test } from 'vitest';
import { open } from './support.ts';

const csv = (content, others = {}) => open({ 'a.csv': content, ...others }, 'a.csv');
const face = (body) => ({ 'templates/cards/default.svg.hbs': `<svg><textbox>${body}</textbox></svg>` });
const column = (cards, field) => cards.map((card) => card[field]);
const lines = (heading, cells) => [`Name,${heading}`, ...cells.map((cell, row) => `Card ${row},${cell}`)].join('\n');

describe('the count', () => {
  test.each([
    'Amount',
    'Qty.',
    '@count',
    '# in deck',
    'Card Count',
    'No. of cards',
    'copies_per_deck',
    'Qty (base)',
    'Frequency',
    'ANZAHL',
    'Stück',
    'Quantité',
    'Nombre',
    'Cantidad',
    'Quantità',
    'Qtd',
    'Aantal',
    'Ilość w talii',
    'Počet',
    'Кол-во',
    '枚数',
    'カード枚数',
    '数量',
    'Number',
    '#',
  ])('may be headed %s, and a note says so', async (heading) => {
    const { cards, found, notes } = await csv(lines(heading, [3, 2]));
    expect([column(cards, 'count'), found]).toEqual([[3, 2], []]);
    expect(notes).toContain(`"${heading}" is read as the number of copies`);
  });

  test.each([
    ['Number', [1, 2, 3, 1, 2, 3]],
    ['Number', [7, 2, 9, 4, 2, 11, 5, 8, 3]],
    ['No.', [4, 9]],
    ['Amount', [100, 500, 1000]],
    ['Anzahl Antworten', [1, 2, 1]],
    ['Anzahl', ['viele', 'wenige']],
    ['nbCartes', [0, 0, 2, 0]],
  ])('is not %s with %j', async (heading, cells) => {
    expect(new Set(column((await csv(lines(heading, cells))).cards, 'count'))).toEqual(new Set([1]));
  });

  test('might be any column of small numbers, which is said, unless it is known to be something else', async () => {
    const { notes } = await csv('Name,Stack,Attack,Kosten\nA,3,2,1\nB,2,4,2\n');
    expect(notes).toMatch(/each card prints once\. If "Stack" is the number of copies/);
  });

  test('is never passed over in silence for one odd cell', async () => {
    expect((await csv(lines('Anzahl', [3, 'etwa 2']))).found).toEqual(['bad-count 3:2']);
    for (const heading of ['Amount', 'Stack'])
      expect((await csv(lines(heading, [3, 2, '?', 2, 4]))).notes).toContain(`If "${heading}" is the number of copies`);
  });

  test('that is empty all the way down is one note, and no warnings', async () => {
    const { found, notes } = await csv('Name,Count\nA,\nB,\n');
    expect([found, notes]).toEqual([[], expect.stringContaining('no card has a count')]);
  });
});

test.each([
  'Kartenname;Typ;Beschreibung;Bild',
  'Nom de la carte;Type;Effet;Illustration',
  'NOMBRE;TIPO;DESCRIPCIÓN;IMAGEN',
  'Nome;Tipo;Testo;Immagine',
  'Nazwa;Typ karty;Treść;Obrazek',
  'Название;Тип;Описание;Картинка',
  'カード名;種類;効果・説明;イラスト',
  '名称;类型;描述;图片',
  ':title;:type;rules_text;imageFile',
])('%s', async (headings) => {
  const { cards } = await csv(`${headings}\nAxe;Tool;Chop;log\n`);
  expect(cards).toEqual([{ id: 'axe', name: 'Axe', type: 'Tool', text: 'Chop', art: 'log', count: 1 }]);
});

describe('the name', () => {
  test('is the column whose cells are most like names', async () => {
    const { cards, notes } = await csv(
      'Set,Code,Spell,Rules\nCore,A1,Spark,Burn it.\nCore,A2,Flood,Soak it.\nCore,A3,Mend,Heal it.',
    );
    expect(column(cards, 'name')).toEqual(['Spark', 'Flood', 'Mend']);
    expect(cards[0].text).toBe('Burn it.');
    expect(notes).toContain('"Spell" is read as the name');
  });

  test('is found among rows that repeat, and is not the first of numbered clues', async () => {
    const repeated = await csv(`Action,Hint\nready,\n${'fire,Deal 1 damage to an enemy.\n'.repeat(9)}`);
    expect(column(repeated.cards, 'name').slice(0, 2)).toEqual(['ready', 'fire']);
    const clues = await csv('clue1,clue2,Person\nBorn in Ulm,Played violin,Einstein\nBorn in Warsaw,Won twice,Curie\n');
    expect(column(clues.cards, 'name')).toEqual(['Einstein', 'Curie']);
  });

  test('is the first column of text if none tells the cards apart', async () => {
    const rows = ['Cups', 'Coins'].flatMap((suit) =>
      [1, 2, 3, 4, 5, 6, 7].map((rank) => `${suit},${rank},${['Plain', 'Knave', 'King'][rank % 3]}`),
    );
    expect((await csv(['Suit,Rank,Figure', ...rows].join('\n'))).cards[0].name).toBe('Cups');
  });

  test('may be missing from some cards, or from all', async () => {
    expect(column((await csv('Name,Text\nFerry,Cross.\n,Wait.\n')).cards, 'id')).toEqual(['ferry', 'wait']);
    const { cards, found } = await csv('Pile,Text\nA,Go back two fields.\nA,Miss a turn.\nA,Roll again.\n');
    expect([column(cards, 'name'), found]).toEqual([[undefined, undefined, undefined], []]);
  });

  test('may stand under an empty heading', async () => {
    expect(column((await csv(',Cost,Text\nAxe,1,Chop.\nBow,2,Shoot.\n')).cards, 'name')).toEqual(['Axe', 'Bow']);
  });

  test.each(['Front,Back', 'Question,Answer', 'Frage,Antwort'])('is the front of %s', async (headings) => {
    expect((await csv(`${headings}\nCapital of Peru?,Lima\n`)).cards).toMatchObject([
      { name: 'Capital of Peru?', back: 'Lima' },
    ]);
  });
});

describe('a column that the deck reads keeps its meaning', () => {
  const SHEET = 'Name,Amount,Rules\nCoin,3,Spend it.\n';
  const kept = [{ id: 'coin', name: 'Coin', count: 1, amount: 3, rules: 'Spend it.' }];

  test('in a template', async () => {
    expect((await csv(SHEET, face('{{amount}} {{lookup this "rules"}}'))).cards).toEqual(kept);
  });

  test('in the rules model', async () => {
    expect((await csv(SHEET, { 'rules.yaml': 'fields: { amount: integer, rules: text }' })).cards).toEqual(kept);
  });

  test('in card text, the rulebook or a setting', async () => {
    expect((await csv('Name,Amount,Text\nCoin,3,Gain {amount}.')).cards).toMatchObject([{ count: 1, amount: 3 }]);
    const files = {
      'a.csv': SHEET,
      'cards.yaml': 'cards: a.csv\ntranslate: [rules]',
      'rulebook.md': '{{cards.coin.amount}}',
    };
    expect((await open(files)).cards).toEqual(kept);
  });

  test('and with faces of its own, a number or an answer changes nothing', async () => {
    const { cards, notes } = await csv('Name,Number,Answer\nA,4,Yes\nB,2,No\n', face('{{name}}'));
    expect([cards[0], notes]).toEqual([
      { id: 'a', name: 'A', count: 1, number: 4, answer: 'Yes' },
      expect.stringContaining('If "Number"'),
    ]);
  });

  test('and with faces of its own, the first column of text stays the name', async () => {
    const { cards } = await csv('Suit,Motto\nHearts,Love\nHearts,Hope\nHearts,Faith\n', face('{{name}} {{motto}}'));
    expect(column(cards, 'id')).toEqual(['hearts', 'hearts-2', 'hearts-3']);
  });
});

describe('a table', () => {
  test('with no headings has a card in every row', async () => {
    const { cards, found, notes } = await csv('Kiln\t1\tStore up to three cards.\nSail\t2\tDraw a card and play it.\n');
    expect([cards[0], found]).toEqual([
      { id: 'kiln', name: 'Kiln', count: 1, 'column-b': 1, text: 'Store up to three cards.' },
      [],
    ]);
    expect(notes).toContain('no headings were found');
  });

  test.each(['Titanic\nStar Wars\n', 'el perro\tthe dog\nel gato\tthe cat\n'])(
    'of phrases, %j, loses no card',
    async (content) => {
      expect((await csv(content)).cards).toHaveLength(2);
    },
  );

  test('of words and their meanings makes flashcards', async () => {
    const { cards, notes } = await csv('dog,pies\ncat,kot\nbig,duży\nfish,ryba\n');
    expect([cards.length, cards[0]]).toMatchObject([4, { name: 'dog', back: 'pies' }]);
    expect(notes).toContain('column B prints on the back');
  });

  test("takes no picture from a web site's paths", async () => {
    expect((await csv('name,scan\nAxe,/img/axe.png\n')).cards[0]).not.toHaveProperty('art');
  });

  test('whose count has a word in it says how to keep that column as a value', async () => {
    expect((await csv('Name,Anzahl\nAxt,2\nRatte,endlos\n')).notes).toContain('give it another heading');
  });

  test('takes no name from a column in which most cards have the same word', async () => {
    const styles = ['Knight', 'Druid', 'Peasant', 'Page', 'Queen', ...Array(11).fill('Plain')];
    const rows = styles.map((style, row) => `${['Cups', 'Swords'][row % 2]},${1 + (row >> 1)},${style}\n`);
    expect((await csv(`Palo,Puesto,Figura\n${rows.join('')}`)).cards.at(-1).name).not.toBe('Plain');
  });

  test('with numbered headings is sure of them', async () => {
    expect(await csv('Secret,Taboo 1,Taboo 2\nBeach,Sand,Sea\n')).toMatchObject({
      cards: [{ name: 'Beach' }],
      found: [],
    });
  });

  test('may have a card in each column, and its faults keep their cells', async () => {
    const { cards, found } = await csv('Name,Knight,Archer\nCost,3,2\nCopies,2,many\n');
    expect([cards[0], found]).toEqual([{ id: 'knight', name: 'Knight', cost: 3, count: 2 }, ['bad-count 3:3']]);
  });

  test('may have a pile in each column', async () => {
    expect((await csv('Black Cards,White Cards\nWhat is that?,Bees.\n,A goat.\n')).cards).toMatchObject([
      { text: 'What is that?', category: 'Black Cards' },
      { text: 'Bees.', category: 'White Cards' },
      { text: 'A goat.', category: 'White Cards' },
    ]);
  });

  test('with no headings is mapped by letters', async () => {
    const { cards } = await open({ 'a.csv': 'Kiln,3\nSail,2\n', 'cards.yaml': 'cards: a.csv\ncolumns: { B: count }' });
    expect(column(cards, 'count')).toEqual([3, 2]);
  });

  test('may have another below it, with headings of its own', async () => {
    const { cards } = await csv('Deck,Name,Speed\nCars,Van,3\nDeck,Name,Height\nTrees,Oak,20\n');
    expect(cards).toMatchObject([
      { name: 'Van', speed: 3 },
      { name: 'Oak', height: 20 },
    ]);
  });

  test('tells columns of one name apart by the heading above them, or by a number', async () => {
    expect((await csv(',Gives,,Needs,\nName,Wood,Ore,Wood,Ore\nMill,1,2,3,4\n')).cards).toMatchObject([
      { 'gives-wood': 1, 'gives-ore': 2, 'needs-wood': 3, 'needs-ore': 4 },
    ]);
    expect((await csv('Name,Skill,Skill\nScout,Run,Hide\n')).cards).toMatchObject([
      { skill: 'Run', 'skill-2': 'Hide' },
    ]);
  });

  test('has its comments, waiting rows and sum left out, and says which', async () => {
    const { cards, found, notes } = await csv(
      'Name,Qty,Rarity,Text\n# Tools\nAxe,2,C,Chop.\n,,R,\nBow,3,C,Shoot.\n,5,,\n',
    );
    expect([column(cards, 'name'), found]).toEqual([['Axe', 'Bow'], ['total-row 6:2']]);
    expect(notes).toContain('left out: 2 and 4.');
  });

  test('has its subheadings left out', async () => {
    const cards = Array.from({ length: 6 }, (_, row) => `Card ${row},Play it.,2`);
    const { cards: read, found, notes } = await csv(['Name,Text,Qty', 'Tools,,', ...cards].join('\n'));
    expect([read.length, found, notes]).toEqual([6, [], expect.stringContaining('left out: 2.')]);
  });

  test('keeps a nameless row that has a word of its own', async () => {
    expect((await csv('Name,Move,A,B,C,Text\nAxe,chop,1,2,3,Chop.\n,ready,,,,\n')).cards).toHaveLength(2);
  });

  test('takes a first column of small numbers for the count, unless the rows are sorted by it', async () => {
    expect(column((await csv('4,Spark\n1,Flood\n2,Mend\n')).cards, 'count')).toEqual([4, 1, 2]);
    expect(column((await csv('1,Spark\n1,Flood\n3,Mend\n')).cards, 'count')).toEqual([1, 1, 1]);
  });

  test('keeps a card that has only values, if it has a count', async () => {
    expect((await csv('Name,Qty,Colour,Value\nSkip,2,red,\n,1,red,7\n,2,red,8\n')).cards).toHaveLength(3);
  });

  test('has the statistics beside it left out', async () => {
    const rows = Array.from({ length: 20 }, (_, row) => `Card ${row},1${row < 2 ? ',,Spells,40%' : ''}`);
    const { cards, found, notes } = await csv(['Name,Cost,,Shares,', ...rows].join('\n'));
    expect([cards[0], found]).toEqual([{ id: 'card-0', name: 'Card 0', cost: 1, count: 1 }, []]);
    expect(notes).toContain('right of column C');
  });

  test('loses no words of a last column whose commas are not quoted', async () => {
    const { cards, found } = await csv('Name,Text\nAxe,Chop, then rest.\n');
    expect([cards[0].text, found]).toEqual(['Chop, then rest.', ['stray-cell 2:3']]);
  });

  test('takes a broken formula for an empty cell, unless the deck has rules or the card needs it', async () => {
    const { cards, found } = await csv('Name,HP,Text\nAxe,#N/A,Chop.\nBow,2,#N/A\n');
    expect((await csv('Name,HP,Ratio\nAxe,#REF!,#DIV/0!\n')).found).toEqual([
      'formula-error 2:2',
      'skipped-formula 2:3',
    ]);
    expect([cards[0].hp, found]).toEqual([undefined, ['skipped-formula 2:2', 'formula-error 3:3']]);
    expect((await csv('Name,HP\nAxe,#N/A\n', { 'rules.yaml': 'fields: { hp: integer }' })).found).toEqual([
      'formula-error 2:2',
    ]);
  });

  test('takes its art from a column of pictures, and not from one of frames', async () => {
    const { cards } = await csv('Name,Frame,Figure\nAxe,frame.png,axe.png\nBow,frame.png,bow.png\n');
    expect(column(cards, 'art')).toEqual(['axe.png', 'bow.png']);
  });
});

describe('columns in other languages', () => {
  test.each([
    ['name,name_de', 'name_de', 'de'],
    ['Name,Name (French)', 'name-(french)', 'fr'],
    ['NAME,NAME_JP', 'name_jp', 'ja'],
    ['title,pt title', 'pt-title', 'pt'],
    ['name,name-pt-BR', 'name-pt-br', 'pt-BR'],
    ['Name,Nom FR', 'nom-fr', 'fr'],
    ['name_en,name_es', 'name_es', 'es'],
  ])('%s', async (headings, field, language) => {
    const { source, cards } = await csv(`${headings}\nLantern,Laterne\n`);
    expect(cards[0].name).toBe('Lantern');
    expect(source.game.languageFields).toEqual([{ field, of: 'name', language }]);
  });

  test('two by themselves are a flashcard, and three are translations', async () => {
    expect((await csv('English,Deutsch\nRope,Seil\n')).cards).toMatchObject([{ name: 'Rope', back: 'Seil' }]);
    const { source } = await csv('de,en,zh-Hant\nSeil,Rope,繩\n');
    expect(source.game.cards[0].name).toBe('Rope');
    expect(source.game.languageFields.map(({ language }) => language)).toEqual(['de', 'zh-Hant']);
  });

  test('with none in English, the first is the language of the deck', async () => {
    const { source, cards } = await csv('name_fr,name_de\nLanterne,Laterne\n');
    expect([source.game.language, cards[0].name]).toEqual(['fr', 'Lanterne']);
  });

  test.each([
    ['name,card_id,cost,cost_pt\nAxe,a,1,2', {}],
    ['word_en,word_de\nRope,Seil', {}],
    ['name,name_de\nRope,Seil', face('{{name}} {{name_de}}')],
  ])('are not %j', async (content, others) => {
    expect((await csv(content, others)).source.game.languageFields).toEqual([]);
  });
});

describe('a column of sizes', () => {
  test('that differ gets a warning that says what to do', async () => {
    const { diagnostics } = await csv('name,size\nMap,tarot\nCoin,mini-euro\n');
    expect(diagnostics).toMatchObject([
      { code: 'mixed-sizes', line: 2, hint: expect.stringContaining('components: {') },
    ]);
  });

  test('that agree is followed, and other sizes are ordinary values', async () => {
    expect((await csv('name,size\nMap,tarot\nPlan,Tarot\n')).source.game.components[0].size.name).toBe('tarot');
    const { source, found } = await csv('name,size\nOgre,Large\nCube,10x10\n');
    expect([source.game.components[0].size.name, found]).toEqual(['poker', []]);
  });
});

test('defaults fill empty fields, those of a file before those of the deck', async () => {
  const { cards, found, source } = await open({
    'cards.yaml': `defaults: { cost: 0, type: Item, tags: [a] }
cards: [{ file: a.csv, defaults: { Anzahl: 4, type: Hero } }, { name: Rope }]`,
    'a.csv': 'Name,Anzahl,Cost\nAxe,,3\nBow,2,\n',
  });
  expect([cards, found]).toMatchObject([
    [
      { count: 4, cost: 3, type: 'Hero', tags: ['a'] },
      { count: 2, cost: 0, type: 'Hero' },
      { count: 1, cost: 0, type: 'Item' },
    ],
    [],
  ]);
  expect(source.game.cards[0].fields.tags).not.toBe(source.game.cards[1].fields.tags);
});

test('a wrong default is reported where it is written', async () => {
  expect(
    (await open({ 'cards.yaml': 'cards: a.csv\ndefaults: { count: many }', 'a.csv': 'name\nAxe\n' })).found,
  ).toEqual(['bad-count 2:20']);
});
