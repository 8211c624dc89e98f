import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const PIECE =
  '{ name: Mill, type: Place, cost: 2, power: 3, faction: Rebels, tags: [wet, old], back: Ruin, back2: Empty }';
const OTHER = '{ name: Farm, type: Place, cost: 1, power: 4, faction: Crown, tags: [dry], back: Ash, back2: Burnt }';
const CARDS = `[${PIECE}, ${OTHER}]`;
const LOOKS = {
  minis: 'size: 50x80mm',
  tiles: 'shape: hexagon, size: 70mm',
  tokens: 'size: 30x70mm',
  mats: 'size: 180x250mm',
};
const GAME = `title: Harvest
cards: [{ name: Gull, cost: three loaves of white bread, colour: speckled, faction: Crown }, { name: Cod, cost: 1, colour: red }, { name: Eel, cost: 1, colour: blue }]
components:
${Object.entries(LOOKS)
  .map(([name, look]) => `  ${name}: { ${look}, cards: ${CARDS.replace(/Mill|Farm/g, `$& ${name}`)} }`)
  .join('\n')}
  suits: { cards: [{ each: { suit: [hearts], rank: [ace], wind: [north, south] }, name: "{rank} of {suit}" }] }`;

async function textOf(deck, language, name) {
  const { pages } = await readPdf(readBytes(join(deck, `output/${language}/${name}-a4.pdf`)));
  return pages.flatMap(({ items }) => items.map(({ text }) => text)).join(' ');
}

/** Puts every word into Greek letters, and leaves what is in braces. */
function translateAll(deck) {
  const greek = (text) =>
    text.replace(/\{\w+, plural,|(one|other) \{|\{\w+\}|\\n|([a-z])/gi, (all, _, letter) =>
      letter ? 'αβγδεζηθικλμνξοπρστυφχψωάέ'[Number.parseInt(letter, 36) - 10] : all,
    );
  const before = readText(join(deck, 'locales/el.po'));
  const after = before.replace(/^(msgctxt .*\nmsgid )((?:".*"\n)+)msgstr ""/gm, (_, head, id) => {
    return `${head}${id}msgstr ${greek(id.replaceAll('"\n"', '').trim())}`;
  });
  edit(deck, 'locales/el.po', before, after);
}

test.for(['pseudo', 'el'])('no source word is left on any built-in side or sheet in %s', async (language) => {
  const deck = memoryDeck({ 'cards.yaml': GAME });
  if (language === 'el') {
    await scrollwork('translate', 'el', deck);
    translateAll(deck);
  }
  const built = await scrollwork('build', deck, '--lang', language, '--marks', 'silhouette');
  expect(built.status, built.stderr).toBe(0);
  expect(built.stdout).not.toContain('not translated');
  for (const name of ['cards', 'suits', ...Object.keys(LOOKS)]) {
    const text = await textOf(deck, language, name);
    expect(text.length).toBeGreaterThan(50);
    // The pseudo-language stretches "mm" and leaves its letters as they are.
    expect(text.replace(/m{2,}/g, '').match(/(?<![\p{L}\p{M}])[a-z]{3,}(?![\p{L}\p{M}])/giu), name).toBeNull();
  }
});

test("a tile's heading and values count as missing, but not those that a plain deck's catalogue never had", async () => {
  const missing = async (cards) => {
    const deck = memoryDeck({ 'cards.yaml': cards });
    await scrollwork('translate', 'el', deck);
    translateAll(deck);
    const whole = readText(join(deck, 'locales/el.po'));
    edit(deck, 'locales/el.po', whole, whole.replace(/msgctxt "(value\.faction\.\w+|label\.cost)"\n.*\n.*\n/g, ''));
    const { languages } = JSON.parse((await scrollwork('status', deck, '--lang', 'el', '--json')).stdout);
    const warnings = (await diagnosticsOf(deck, '--lang', 'el')).filter(({ code }) => code === 'missing-translation');
    return [languages[0].missing, warnings.length];
  };
  expect(await missing(`cards: ${CARDS}`)).toEqual([0, 0]);
  expect(await missing(`components: { tiles: { ${LOOKS.tiles}, cards: ${CARDS} } }`)).toEqual([3, 1]);
});

test('a template prints the translation of a value, and works with the value itself', async () => {
  const deck = memoryDeck({
    'cards.yaml': 'cards: [{ each: { suit: [hearts], ink: [red] }, name: Ace }]',
    'templates/cards/default.svg.hbs': `<svg xmlns="http://www.w3.org/2000/svg">
      <icon name="{{lower suit}}" x="9" y="9" size="9" fill="{{ink}}"/>
      <textbox x="5" y="30" width="53" height="40" font-size="3">{{suit}} {{upper suit}} {{concat suit "!"}}
        {{#if (eq suit "hearts")}}1{{/if}} {{#if (eq (upper suit) "HEARTS")}}2{{/if}}</textbox></svg>`,
  });
  await scrollwork('translate', 'de', deck);
  expect(readText(join(deck, 'locales/de.po'))).not.toContain('each.ink');
  edit(deck, 'locales/de.po', 'msgstr ""', 'msgstr "Herz"', 'each.suit.hearts');
  expect(await scrollwork('build', deck, '--lang', 'de')).toMatchObject({ status: 0 });
  expect(await textOf(deck, 'de', 'cards')).toMatch(/Herz\s+HERZ\s+Herz!\s+1\s+2/);
});

test('the built-in face does not repeat what the name shows', async () => {
  const deck = memoryDeck({ 'cards.yaml': GAME });
  await scrollwork('build', deck, '--component', 'suits');
  const text = await textOf(deck, 'en', 'suits');
  expect(text.match(/hearts|north/g)).toEqual(['hearts', 'north', 'hearts']);
});

test("sheets say when the cutter's settings are left in English", async () => {
  const deck = memoryDeck({ 'cards.yaml': 'cards: [{ name: Gull }]' });
  await scrollwork('translate', 'de', deck);
  const build = async (...flags) => (await scrollwork('build', deck, '--lang', 'de', ...flags)).stdout;
  expect(await build('--marks', 'silhouette')).toContain('2 of its labels are not translated');
  expect(await build()).not.toContain('not translated');
});
