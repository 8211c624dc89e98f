import { describe, expect, test } from 'vitest';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';

type Cards = readonly (string | Record<string, unknown>)[];

const TEMPLATE = `<svg xmlns="http://www.w3.org/2000/svg">
<textbox x="5" y="5" width="50" height="8" font-size="2">{{name}}</textbox>
<textbox x="5" y="15" width="50" height="8" font-size="2">{{subtypes}}</textbox>
<textbox x="5" y="25" width="50" height="50" font-size="2">{{text}}</textbox>
</svg>`;

/** The warnings with one code. A card is its fields, or its text alone. */
async function found(code: string, cards: Cards, settings = '', files = {}, ...flags: string[]) {
  const lines = cards.map((card, at) =>
    JSON.stringify({
      id: `c${at}`,
      name: `No. ${at}`,
      subtypes: '-',
      ...(typeof card === 'string' ? { text: card } : card),
    }),
  );
  const deck = memoryDeck({
    'cards.yaml': `cards:\n${lines.map((line) => `  - ${line}\n`).join('')}${settings}`,
    'templates/cards/default.svg.hbs': TEMPLATE,
    ...files,
  });
  const all = await diagnosticsOf(deck, '--editorial', ...flags);
  expect(all.filter(({ severity }) => severity === 'error')).toEqual([]);
  return all.filter((each) => each.code === code);
}

const hints = async (...args: Parameters<typeof found>) =>
  (await found(...args)).map(({ card, hint }) => `${card} ${hint}`);
const cardsWith = async (...args: Parameters<typeof found>) => (await found(...args)).map(({ card }) => card);

describe('a doubled word', () => {
  test('is found at its place, across styles too', async () => {
    const cards = ['Draw the the top card.', 'Gain gain **1** coin.', 'Sink a **a** ship.'];
    const [first, ...others] = await found('doubled-word', cards);
    expect(first).toMatchObject({ line: 2, column: 59, hint: 'type "the" once' });
    expect(others).toHaveLength(2);
  });

  test('is not a name, a heading, a sound or grammar', async () => {
    const cards = [
      { name: 'Tuk Tuk', text: 'Move Tuk Tuk.' },
      '**Attack** Attack twice.',
      'Go go go now!',
      'Take the card that that player drew.',
      'Raid\nRaid a port.',
    ];
    expect(await found('doubled-word', cards)).toEqual([]);
    expect(
      await cardsWith('doubled-word', ['Die Karte, die die Stadt schützt.', 'Ziehe die die Karte.'], 'language: de'),
    ).toEqual(['c1']);
  });
});

test('marks of a draft are found, but not the Spanish for "all"', async () => {
  const cards = [
    'Costs TBD coins.',
    'Lorem ipsum.',
    'Draw. todo: balance',
    'Deal #REF! damage.',
    'Much to do. What???',
  ];
  expect(await cardsWith('draft-text', cards)).toEqual(['c0', 'c1', 'c2', 'c3']);
  const gaps = ['[flavour to come]', 'Flavour text needed.', 'Trade (see page XX).', 'The worst is yet to come.'];
  expect(await cardsWith('draft-text', gaps)).toEqual(['c0', 'c1', 'c2']);
  expect(await cardsWith('draft-text', ['Pierdes TODO el oro.', 'Roba. TODO: revisar'], 'language: es')).toEqual([
    'c1',
  ]);
});

describe('brackets and quotes', () => {
  test('that lack a partner are found', async () => {
    const cards = [
      'Draw (twice.',
      'Draw twice).',
      '“Halt, he said.',
      'Halt," he said.',
      "'Halt, he said.",
      '« Halte ! Il fuit. « Viens ! »',
      '„Halt“ und Stopp“.',
    ];
    expect((await hints('unbalanced', cards)).map((hint) => hint.split(',')[0])).toEqual([
      'c0 type ) where it ends',
      'c1 type ( where it begins',
      'c2 type ” where it ends',
      'c3 type " where it begins',
      "c4 type ' where it ends",
      'c5 type » where it ends',
      'c6 type „ where it begins',
    ]);
  });

  test('are not lists, inches, apostrophes or the quotes of other languages', async () => {
    const cards = [
      'Choose: 1) draw, 2) pass or b) wait.',
      'Move 6" (or 3").',
      "'Tis the players' turn; get 'em.",
      '„Halt“, ‚ja‘, »nein«, « oui », ”hej”.',
      '"One.\n"Two."',
      '"Wait—" "...no."',
      '"Roll a 6"',
    ];
    expect(await found('unbalanced', cards)).toEqual([]);
  });

  test('are straight or curly throughout', async () => {
    const cards = ['It’s “here”.', 'Don’t go 6".', 'The king’s "men".', "Can't “stay”."];
    expect(await hints('mixed-quotes', cards)).toEqual(['c2 type “ and ”', 'c3 type ’']);
    expect(await found('mixed-quotes', ['It\'s "here".', "Don't."])).toEqual([]);
  });
});

describe('a full stop', () => {
  const stopped = [
    'Draw two more cards.',
    'Sink one enemy ship!',
    '"Hold the line, men."',
    'Pay one coin (or pass).',
    'Take another turn now.',
  ];

  test('is missed where the other cards have one', async () => {
    expect(await hints('missing-stop', [...stopped, 'Lose half your **gold**'])).toEqual(['c5 type "gold."']);
  });

  test("is not missed after an author's name, on lines of keywords, or where few cards have one", async () => {
    expect(
      await found('missing-stop', [...stopped, '"We shall fight." —Old Tom', 'Flying', 'Flying', 'Flying']),
    ).toEqual([]);
    expect(
      await found('missing-stop', [...stopped.map((text) => text.replace('.', '')), 'Lose half your gold.']),
    ).toEqual([]);
  });
});

test('a value that is nearly a common one is found, in a list too', async () => {
  const kinds = [['Pirate', 'Ship'], ['Pirate'], ['Priate', 'Ship'], 'Fort - ship', 'Level 1', 'Level 1', 'Level 2'];
  expect(
    await hints(
      'near-value',
      kinds.map((subtypes) => ({ subtypes })),
    ),
  ).toEqual(['c2 type "Pirate"', 'c3 type "Ship"']);
});

test('costs that differ by a letter are no near values', async () => {
  const costs = ['2WWG', '2WWG', '2WWB', 'BBRR', 'BBRR', 'BBRG'];
  expect(
    await found(
      'near-value',
      costs.map((subtypes) => ({ subtypes })),
    ),
  ).toEqual([]);
});

test('two different cards with one name are found, but not copies or levels', async () => {
  const cards = [
    { name: 'Mill', text: 'Gain a coin.' },
    { name: 'mill', text: 'Sink two ships.' },
    { name: 'Fort', text: 'Stop 1 raid each turn.', level: 1 },
    { name: 'Fort', text: 'Stop 2 raid each turn.', level: 2 },
  ];
  expect(await found('same-name', cards)).toMatchObject([
    { card: 'c1', message: expect.stringContaining('cards.yaml:2') },
  ]);
  expect(await found('same-name', [cards[0], cards[0]])).toEqual([]);
  const suits = ['Ace', 'King', 'Queen'].flatMap((name) => ['Red.', 'Black.'].map((text) => ({ name, text })));
  expect(await found('same-name', suits)).toEqual([]);
  const stages = ['Raid', 'Siege', 'Flood', 'Storm'].flatMap((name) =>
    ['Begin.', 'You lose.'].map((text) => ({ name, text })),
  );
  expect(await found('same-name', [...stages, ...Array(30).fill('Pass.')])).toEqual([]);
});

describe('a mention', () => {
  const named = ['Fire Brigade', 'Old Mill', 'Harbour Chain', 'Night Watch'].map((name) => ({
    name,
    text: `Discard *${name}* now.`,
  }));

  test('is found if it is misspelt, or set as names are', async () => {
    const texts = [
      'Beats Fire Brigades.',
      'Beats Fire Birgade.',
      'Discard *Salt Tax* now.',
      'Beats the night Watch.',
      'Beats the Duke of York.',
    ];
    expect((await found('unknown-mention', [...named, ...texts])).map(({ message }) => message)).toEqual(
      ['Fire Birgade', 'Salt Tax', 'night Watch'].map((name) => `there is no card "${name}"`),
    );
    expect(await found('unknown-mention', [...named, texts[2]], 'style: { words: [Salt Tax] }')).toEqual([]);
  });

  test('is found if only the approvals, a catalogue or an id remember the card', async () => {
    const files = {
      'approvals.yaml': 'languages: { en: { cards: { salt-tax: { count: 1 } } } }',
      'locales/de.po': 'msgctxt "card.c0.name"\nmsgid "Plague"\nmsgstr "Pest"\n',
      'rulebook.md': 'Shuffle the Plague in.',
    };
    const cards = [
      { name: 'Fever' },
      'Cancels Salt Tax, and no other salt tax.',
      { id: 'old-mill', name: 'Granary', text: 'Burn Old Mill.' },
    ];
    expect(
      (await found('unknown-mention', cards, '', files)).map(({ message, hint }) => `${message}: ${hint}`),
    ).toEqual([
      'there is no longer a card "Salt Tax", which approvals.yaml still lists: name another card, or reword this',
      '"Old Mill" is now named "Granary": type {cards.old-mill.name}, which follows the name',
      '"Plague" is now named "Fever": type {{cards.c0.name}}, which follows the name',
    ]);
  });
});

describe('a keyword', () => {
  const raids = ['**Raid:** take a coin.', '**Raid:** sink an enemy Ship.', '**Raid:** move your Ship twice.'];

  test('is found if it is set otherwise than elsewhere', async () => {
    const cards = [...raids, 'Raid: draw a card.', '**RAID:** burn a ship now.', 'You may raid twice this turn.'];
    expect(await hints('keyword-style', cards)).toEqual(['c3 type **Raid**', 'c4 type "Raid"', 'c4 type "Ship"']);
  });

  test('is found in plain small letters if the same word follows it', async () => {
    const cards = ['Bow a *Dark* knight.', 'Move two *Dark* knights.', 'Heal a *Dark* knight.', 'Pay a *Dark* knight.'];
    const plain = ['Take one dark knight.', 'Enter a dark cellar.'];
    expect(await hints('keyword-style', [...cards, plain[0]])).toEqual(['c4 type *Dark*']);
    expect(await hints('keyword-style', [...cards, plain[1]])).toEqual([]);
  });

  test("has the rules model's reminder, whose first word is no keyword in the glossary", async () => {
    const files = {
      'rules.yaml': 'keywords: { Pride: When it wins draw 1 card., Haste: When played attack., Slow: When hit stop. }',
      'rulebook.md': '# Rules\n\nDraw when you win.\n\n{{glossary}}\n',
    };
    const cards = ['(When it wins, draw 1 card.)', '(When it wins, draw 2 cards.)', '(Twice.)'].map(
      (each) => `Pride. *${each}*`,
    );
    expect(await hints('keyword-style', cards, 'rules: rules.yaml', files)).toEqual([
      'c1 type {pride, reminder}, which follows the rules model',
    ]);
  });

  test('is held to the rules model, even if it is used once', async () => {
    const files = { 'rules.yaml': 'keywords: [First Strike, Haste]\nfields: { subtypes: string }' };
    const cards = [
      'This unit has **First strike** in every battle.',
      '{haste, keyword}.',
      '{haste, keyword}.',
      '*Haste*.',
    ];
    expect(await hints('keyword-style', cards, 'rules: rules.yaml', files)).toEqual([
      'c0 type "First Strike"',
      'c3 type **Haste**',
    ]);
  });
});

test("the house's wordings hold in whole words, and in each language", async () => {
  const style = `style:
  avoid: [kill*]
  prefer: { pile: discard pile, victory point: Victory Point }
  languages: { DE: { prefer: { Friedhof: Ablage } } }`;
  const cards = [
    'Kills a skilled man.',
    'Search the pile.',
    'Discard pile: gain a Victory Point.',
    'Gain a victory point.',
  ];
  const files = {
    'locales/de.po': 'msgctxt "card.c1.text"\nmsgid "Search the pile."\nmsgstr "Durchsuche den Friedhof."\n',
  };
  expect(
    (await found('house-style', cards, style, files, '--lang', 'all')).map(({ file, hint }) => `${file} ${hint}`),
  ).toEqual([
    'cards.yaml reword it, or take it out',
    'cards.yaml type "discard pile"',
    'cards.yaml type "Victory Point"',
    'locales/de.po type "Ablage"',
  ]);
});
