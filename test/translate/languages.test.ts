import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { jsonSchemas } from '../../scripts/json-schemas.ts';
import { diagnosticsOf, ROOT, scrollwork } from '../support/deck.ts';
import { exists, namesIn, readText } from '../support/host.ts';
import { contentOf, PT } from '../template/support.ts';
import { built, editionOf, pdfOf, poLine, textOf, tinyDeck, translated } from './languages-support.ts';

const faceIn = async (folder, language) => {
  const edition = await editionOf(folder, language);
  return contentOf(edition.face(edition.game.cards[0]));
};

describe('--lang', () => {
  it('all builds each language into its folder, and each PDF declares its own', async () => {
    const folder = tinyDeck({ card: { name: 'Mühle' }, deck: { language: 'de' }, files: { 'rulebook.md': 'Text' } });
    await translated(folder, 'en', { Mühle: 'Mill' });
    await translated(folder, 'pt-BR', { Mühle: 'Moinho' });
    expect(await scrollwork('build', folder, '--lang', 'all', '--strict')).toMatchObject({ status: 0 });
    for (const [language, name] of Object.entries({ de: 'Mühle', en: 'Mill', 'pt-BR': 'Moinho' })) {
      const [cards, rulebook] = [await pdfOf(folder, language), await pdfOf(folder, language, 'rulebook-a4')];
      expect(textOf(cards)).toContain(name);
      expect([cards.metadata.language, rulebook.metadata.language]).toEqual([language, language]);
    }
    expect(namesIn(join(folder, 'output')).sort()).toEqual(['de', 'en', 'pt-BR']);
  });

  it('writes nothing if a language has an error, which is at its line of the PO file', async () => {
    const folder = tinyDeck({ face: '<textbox x="5" y="5" width="20" height="5" font-size="9pt">{{name}}</textbox>' });
    await translated(folder, 'de', { Mill: 'Die alte Mühle am rauschenden Bach' });
    for (const language of ['de', 'all'])
      expect((await scrollwork('build', folder, '--lang', language)).status).toBe(1);
    expect(exists(join(folder, 'output'))).toBe(false);
    expect(await diagnosticsOf(folder, '--lang', 'all')).toMatchObject([
      {
        code: 'text-overflow',
        line: poLine(folder, 'de', 'Die alte'),
        hint: expect.stringMatching(/^cut about \d+ char/),
      },
    ]);
    expect((await scrollwork('build', folder)).status).toBe(0);
  });

  it('names the languages that there are', async () => {
    expect(await scrollwork('build', tinyDeck(), '--lang', 'fr')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('en, all or pseudo, or start it with: scrollwork translate fr'),
    });
  });

  it('warns of a file that no language would use', async () => {
    const found = await diagnosticsOf(tinyDeck({ files: { 'locales/german.po': '', 'locales/de.yml': '' } }));
    expect(found.map(({ code, file }) => `${code} ${file}`).sort()).toEqual([
      'misnamed-locale locales/de.yml',
      'misnamed-locale locales/german.po',
    ]);
  });
});

describe('numbers', () => {
  it.each([
    ['en', '', '1066 25000 1.5'],
    ['de', '', '1066 25.000 1,5'],
    ['hi', 'digits: deva', '१०६६ २५,००० १.५'],
  ])('are written in the way of %s', async (language, settings, expected) => {
    const folder = tinyDeck({
      card: { year: 1066, men: 25000, rate: 1.5, text: '{men}' },
      face: '<textbox>{{year}} {{text}} {{rate}}</textbox>',
      files: { [`locales/${language}.yaml`]: settings },
    });
    if (language !== 'en') await translated(folder, language);
    expect((await faceIn(folder, language)).lines).toEqual([expected]);
  });

  it("take the language's plural forms, on cards and in the rulebook", async () => {
    const [text, tag] = ['{n, plural, one {# card} other {# cards}}', '{{plural this one="# turn" other="# turns"}}'];
    const folder = tinyDeck({
      deck: { cards: [1, 3, 5, 21].map((n) => ({ id: `c${n}`, name: 'Mill', n, text })) },
      files: { 'rulebook.md': `{{#each (list 1 3 5)}}\n- ${tag}\n{{/each}}` },
    });
    await translated(folder, 'ru', {
      [text]: '{n, plural, one {# карта} few {# карты} many {# карт} other {# карты}}',
      [tag]: '{{plural this one="# ход" few="# хода" many="# ходов" other="# хода"}}',
    });
    expect(textOf(await built(folder, 'ru')).match(/\d+ карт\S*/g)).toEqual([
      '1 карта',
      '3 карты',
      '5 карт',
      '21 карта',
    ]);
    const rulebook = await pdfOf(folder, 'ru', 'rulebook-a4');
    expect(textOf(rulebook).match(/\d ход\S*/g)).toEqual(['1 ход', '3 хода', '5 ходов']);
  });
});

describe('locales/LANG.yaml', () => {
  const deckWith = async (
    settings,
    face = '<textbox font-family="Grenze Gotisch" font-size="10pt">{{name}}</textbox>',
  ) => {
    const folder = tinyDeck({ face, files: { 'locales/de.yaml': settings } });
    await translated(folder, 'de', { Mill: 'Wassermühle' });
    return folder;
  };

  it('sets fonts and sizes for its language alone', async () => {
    const folder = await deckWith('fonts: { grenze gotisch: Alegreya }\nsizes: { Grenze Gotisch: 1.2, "*": 0.5 }');
    const [[german], [english]] = [(await faceIn(folder, 'de')).runs, (await faceIn(folder, 'en')).runs];
    expect([german.font.family, german.size / PT]).toEqual(['Alegreya', expect.closeTo(12)]);
    expect([english.font.family, english.size / PT]).toEqual(['Grenze Gotisch', expect.closeTo(10)]);
  });

  it('spaces lines further apart, and raises a family', async () => {
    const face = '<textbox width="14" font-size="10pt" line-height="1">{{name}}</textbox>';
    const baselines = async (settings) =>
      (await faceIn(await deckWith(settings, face), 'de')).runs.map(({ y }) => y / PT);
    const [[usual], [raised], wide] = [
      await baselines(''),
      await baselines('raise: { Alegreya: 0.2 }'),
      await baselines('line-height: 1.5'),
    ];
    expect([usual - raised, wide.at(-1) - wide[0]]).toEqual([expect.closeTo(2), expect.closeTo(15)]);
  });

  it.each([
    ['hyphenation: true', ['Wasser-', 'mühle']],
    ['hyphenation: [Was-sermühle]', ['Was-', 'sermühle']],
    ['hyphenation: Was-sermühle', ['Was-', 'sermühle']],
  ])('breaks words with %s', async (settings, lines) => {
    const folder = await deckWith(settings, '<textbox width="14" font-size="10pt">{{name}}</textbox>');
    expect((await faceIn(folder, 'de')).lines).toEqual(lines);
  });

  it("gives Scrollwork's own words in the deck's own language", async () => {
    const files = {
      'locales/de.yaml': 'words: { Rulebook: Spielregel, Total: Summe }',
      'rulebook.md': '{{components}}',
    };
    const text = textOf(await built(tinyDeck({ deck: { language: 'de' }, files }), 'de', 'rulebook-a4'));
    expect(text.replaceAll(' ', '')).toMatch(/Spielregel.*Summe/i);
  });

  it('can switch hyphenation off', async () => {
    const folder = await deckWith('hyphenation: false', '<textbox width="14" font-size="10pt">{{name}}</textbox>');
    expect(await diagnosticsOf(folder, '--lang', 'de')).toMatchObject([{ code: 'text-overflow' }]);
  });

  it.each([
    ['font: {}', 'unknown-setting', 'did you mean "fonts"?'],
    ['fonts: { Alegreia: [Amiri] }', 'unknown-font', 'did you mean "Alegreya"?'],
    ['fonts: { Alegreya: [Amirii] }', 'unknown-font', 'did you mean "Amiri"?'],
    ['sizes: { "*": 12 }', 'out-of-range', 'at most 2'],
    ['words: { Contnets: Inhalt }', 'unknown-setting', 'did you mean "Contents"?'],
    ['sizes: 1.1', 'wrong-kind', 'name: value'],
    ['digits: arabic', 'wrong-kind', 'latn, arab'],
  ])('refuses %s', async (settings, code, hint) => {
    expect(await diagnosticsOf(await deckWith(`\n${settings}`), '--lang', 'de')).toMatchObject([
      { code, file: 'locales/de.yaml', line: 2, hint: expect.stringContaining(hint) },
    ]);
  });

  it('has a JSON Schema that fits the example in the manual', () => {
    const schema = JSON.parse(readText(join(ROOT, 'schemas/locale.schema.json')));
    const [, example] = /```yaml\n(# locales.*?)```/s.exec(readText(join(ROOT, 'docs/translations.md')));
    const fits = new Ajv({ allowUnionTypes: true }).compile(schema);
    expect(schema).toEqual(jsonSchemas()['locale.schema.json']);
    expect([fits(parse(example)), fits({ font: {} }), fits({ sizes: { '*': 12 } })]).toEqual([true, false, false]);
  });
});
