import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changedAreas } from '../../src/engine/checks/sign-off/compare.ts';
import { wordChanges } from '../../src/engine/model/changes.ts';
import { edit, makeDeck, memoryDeck, openEdition, ROOT, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { committedDeck, diffOf, git, skirmishDeck, swatch } from './versions.ts';

const FACE = 'templates/cards/default.svg.hbs';
const looksOf = ({ changed }) => changed.map(({ id, fields, sides }) => [id, fields.length, ...sides].join(' '));

describe('diff', () => {
  it('finds nothing in a deck that is as it was, however it is written', async () => {
    const deck = await committedDeck();
    edit(deck, 'cards.yaml', 'name: Archer, cost: 2', 'cost: 2, name: "Archer"');
    edit(
      deck,
      FACE,
      '<textbox x="5" y="5" width="50" height="8">{{name}}</textbox>',
      '{{! the title }}<g><textbox x="5.0" y="5" width="50" height="8">{{name}}</textbox></g>',
    );
    expect(await diffOf('HEAD', deck)).toEqual({
      added: [],
      removed: [],
      changed: [],
      books: [],
      files: ['cards.yaml', FACE],
    });
  });

  it('gives cards added, removed and changed, field by field and word by word, and touches nothing', async () => {
    const deck = await committedDeck();
    edit(deck, 'cards.yaml', 'id: wall, name: Wall', 'id: tower, name: Tower');
    edit(
      deck,
      'cards.yaml',
      'count: 2, text: Shoots from afar., note: first draft',
      'count: 3, text: Shoots twice from afar.',
    );
    edit(deck, 'cards.yaml', 'attack: 3', 'attack: 4');
    const state = () =>
      readdirSync(join(deck, '..'), { recursive: true }).map(
        (path) => `${path} ${statSync(join(deck, '..', path)).mtimeMs}`,
      );
    const before = state();
    const { added, removed, changed } = await diffOf('HEAD', deck);
    expect(state()).toEqual(before);
    expect([added, removed]).toMatchObject([[{ id: 'tower', count: 3 }], [{ id: 'wall' }]]);
    const words = [
      { kind: 'same', text: 'Shoots ' },
      { kind: 'added', text: 'twice ' },
      { kind: 'same', text: 'from afar.' },
    ];
    expect(changed).toMatchObject([
      {
        id: 'archer',
        sides: ['face'],
        fields: [
          { field: 'count', old: 2, new: 3 },
          { field: 'text', words },
          { field: 'note', new: null },
        ],
      },
      { id: 'knight', sides: [], fields: [{ field: 'units.1.attack', old: 3, new: 4 }] },
    ]);
    expect((await scrollwork('diff', 'HEAD', deck)).stdout).toBe(`added   Tower (tower), 3 copies
removed Wall (wall), 3 copies
changed Archer (archer)
          count: 2 → 3
          text: Shoots {+twice +}from afar.
          note: first draft → nothing
changed Knight (knight)
          units.1.attack: 3 → 4
          it prints as it did
1 card added, 1 card removed and 2 cards changed.
Files that differ: cards.yaml
`);
  });

  it.each([
    ['a template', (deck) => edit(deck, FACE, 'y="25"', 'y="25.1"'), ['wall 0 face']],
    [
      'a back',
      (deck) => edit(deck, 'templates/backs/default.svg.hbs', 'Common', 'Usual'),
      ['archer 0 back', 'knight 0 back'],
    ],
    ['a picture', async (deck) => writeFileSync(join(deck, 'wall.png'), await swatch('red')), ['wall 0 face']],
    ['another card', (deck) => edit(deck, 'cards.yaml', 'cost: 2', 'cost: 3'), ['archer 1 face', 'knight 0 face']],
  ])('sees a look that changed through %s', async (_, change, expected) => {
    const deck = await committedDeck();
    await change(deck);
    expect(looksOf(await diffOf('HEAD', deck))).toEqual(expected);
  });

  it('sees a look that changed through a font file or a rule', async () => {
    const [from, to] = ['Alegreya', 'Ownforms'].map((name) => Buffer.from(name, 'utf16le').swap16().toString('latin1'));
    const font = (style) =>
      Buffer.from(readFileSync(join(ROOT, `fonts/Alegreya-${style}.ttf`), 'latin1').replaceAll(from, to), 'latin1');
    const deck = await committedDeck({
      'cards.yaml':
        'rules: rules.yaml\ncards:\n  - { id: a, name: A, text: "Draw {rules.hand}." }\n  - { id: b, name: B, template: own }\n',
      'fonts/own.ttf': font('Regular'),
      'rules.yaml': 'values: { hand: 3 }\n',
      [FACE]: '<svg xmlns="http://www.w3.org/2000/svg"><textbox width="50" height="9">{{text}}</textbox></svg>',
      'templates/cards/own.svg.hbs':
        '<svg xmlns="http://www.w3.org/2000/svg"><textbox width="50" height="9" font-family="Ownforms">{{name}}</textbox></svg>',
    });
    edit(deck, 'rules.yaml', '3', '4');
    const { changed } = await diffOf('HEAD', deck);
    expect(changed).toMatchObject([
      { id: 'a', printed: [{ text: 'Draw ' }, { text: '3' }, { text: '4' }, { text: '.' }] },
    ]);
    edit(deck, 'rules.yaml', '4', '3');
    writeFileSync(join(deck, 'fonts/own.ttf'), font('Bold'));
    expect(looksOf(await diffOf('HEAD', deck))).toEqual(['b 0 face']);
  });

  it('compares two decks, and each language by itself', async () => {
    const deck = await committedDeck({ 'rulebook.md': '# Rules\n\nDeal five.\n' });
    await scrollwork('translate', 'de', deck);
    const old = makeDeck();
    cpSync(deck, old, { recursive: true });
    edit(deck, 'locales/de.po', 'msgstr ""', 'msgstr "Ritter"', 'msgid "Knight"');
    edit(deck, 'rulebook.md', 'five', 'six');
    const { changed, books } = await diffOf(old, deck, '--lang', 'all');
    expect(changed).toMatchObject([{ id: 'knight', language: 'de', fields: [{ old: 'Knight', new: 'Ritter' }] }]);
    expect(books).toEqual(['en', 'de'].map((language) => ({ name: 'rulebook', language })));
    expect((await diffOf('HEAD', deck, '--lang', 'de')).added).toHaveLength(3);
  });

  it('reads a picture that Git LFS keeps, and warns of one that git does not keep', async () => {
    const id = 'ab'.repeat(32);
    const deck = await committedDeck({
      'wall.png': `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize 1\n`,
    });
    writeFileSync(join(deck, 'wall.png'), await swatch('grey'));
    expect((await scrollwork('diff', 'HEAD', deck)).stderr).toContain('warning[incomplete-version] HEAD:wall.png');
    mkdirSync(join(deck, '../.git/lfs/objects/ab/ab'), { recursive: true });
    cpSync(join(deck, 'wall.png'), join(deck, '../.git/lfs/objects/ab/ab', id));
    expect(await scrollwork('diff', 'HEAD', deck)).toMatchObject({ stdout: 'No card has changed.\n', stderr: '' });
  });

  it('says what is wrong with the earlier version', async () => {
    const deck = await committedDeck({ 'cards.yaml': 'format: 9\n' });
    writeFileSync(join(deck, 'cards.yaml'), 'cards: [{ name: A }]\n');
    writeFileSync(join(deck, 'new.csv'), 'name\nA\n');
    const said = async (...args) => Object.values(await scrollwork('diff', ...args)).join(' ');
    expect(await said('HEAD', deck, '--json')).toMatch(/^1 {2}error\[newer-format\] HEAD:cards.yaml:1/);
    expect(await said('v9', deck)).toMatch(/^2 .*neither a deck nor a git revision.*such as HEAD/s);
    expect(await said('HEAD', join(deck, 'new.csv'))).toMatch(/^2 .*this deck is not in HEAD/);
    expect(await said('HEAD', makeDeck({ 'cards.yaml': 'cards: [{ name: A }]\n' }))).toMatch(/^2 .*not kept in git/s);
  });

  it('warns when cards of one name are matched by their order', async () => {
    const folder = memoryDeck({ 'a.csv': 'name,cost\nGuard,1\nGuard,2\n', 'b.csv': 'name,cost\nGuard,2\nGuard,1\n' });
    expect((await scrollwork('diff', join(folder, 'a.csv'), join(folder, 'b.csv'))).stderr).toContain(
      'matched by their order',
    );
  });

  it('finds nothing between copies of a spreadsheet, whose names would be their titles', async () => {
    const back = '<svg xmlns="http://www.w3.org/2000/svg"><textbox width="50">{{deck.title}}</textbox></svg>';
    const folder = memoryDeck({
      'old.csv': 'name\nAce\n',
      'new.csv': 'name\nAce\n',
      'templates/backs/default.svg.hbs': back,
    });
    expect((await diffOf(join(folder, 'old.csv'), join(folder, 'new.csv'))).changed).toEqual([]);
  });

  it('loses no word of either text', () => {
    const text = fc.array(fc.constantFrom('a', 'b', 'cd', ' ', ' ', '.', '\n', '龍')).map((parts) => parts.join(''));
    const without = (changes, lost) => changes.flatMap(({ kind, text }) => (kind === lost ? [] : text)).join('');
    fc.assert(
      fc.property(text, text, (old, fresh) => {
        const changes = wordChanges(old, fresh);
        expect([without(changes, 'added'), without(changes, 'removed')]).toEqual([old, fresh]);
      }),
    );
  });

  it('finds the area of a changed number', async () => {
    const deck = await skirmishDeck();
    const faceOf = (edition) => edition.face(edition.game.cards[2]);
    const old = await openEdition(deck);
    const before = faceOf(old);
    edit(deck, 'cards.yaml', 'cost: 1', 'cost: 7');
    const after = faceOf(await openEdition(deck));
    const [area, another] = await changedAreas(old.project.files.host, before, after, old.game.components[0].size);
    expect(another).toBeUndefined();
    expect([area.x > 10, area.y > 14, area.width < 4, area.height < 5]).toEqual([true, true, true, true]);
  });
});

describe('build --since', () => {
  async function errataOf(deck, ...flags) {
    expect(await scrollwork('build', deck, '--since', 'HEAD', ...flags)).toMatchObject({ status: 0, stderr: '' });
    const { pages } = await readPdf(readBytes(join(deck, 'output/en/cards-a4-errata.pdf')));
    const sides = pages.slice(0, -1).map(({ text }) => text.match(/Archer|Knight|Wall|Rampart|(Common|Stone) back/g));
    return { sides, note: pages.at(-1).text.replace(/\s+/g, ' ') };
  }

  it('prints one card for a count raised from 2 to 3, and nothing else', async () => {
    const deck = await committedDeck({ 'rulebook.md': '# Rules\n\nDeal.\n' });
    edit(deck, 'cards.yaml', 'count: 2', 'count: 3');
    edit(deck, 'cards.yaml', 'attack: 3', 'attack: 4');
    const { sides, note } = await errataOf(deck);
    expect(sides).toEqual([['Archer'], ['Common back']]);
    expect(note).toMatch(/Take out Put in Archer – 1$/);
    expect(readdirSync(join(deck, 'output/en'))).toEqual(['cards-a4-errata.pdf']);
  });

  it('prints every copy of a card that looks different, and says what to take out', async () => {
    const deck = await committedDeck({ 'rulebook.md': '# Rules\n\nDeal.\n' });
    edit(deck, 'cards.yaml', 'name: Wall', 'name: Rampart');
    edit(deck, 'cards.yaml', 'count: 2', 'count: 1');
    edit(deck, 'cards.yaml', '- { id: knight', '# { id: knight');
    edit(deck, 'rulebook.md', 'Deal', 'Shuffle');
    const { sides, note } = await errataOf(deck);
    expect(sides).toEqual([Array(3).fill('Rampart'), Array(3).fill('Stone back')]);
    expect(note).toMatch(/Print the new rulebook too.* Archer 1 – Rampart Formerly Wall 3 3 Knight 1 –$/);
  });

  it('replaces an earlier pack with a page that says that nothing changed', async () => {
    const deck = await committedDeck();
    git(deck, 'tag', 'v1');
    expect(await errataOf(deck)).toEqual({ sides: [], note: 'Skirmish · errata No card has changed.' });
  });

  it('lists every card of a long table', async () => {
    const cards = (cost) =>
      `cards:\n${Array.from({ length: 50 }, (_, n) => `  - { id: c${n}, name: Unit${n}x, cost: ${cost}, count: ${cost} }\n`).join('')}`;
    const [old, deck] = [1, 0].map((cost) => memoryDeck({ 'cards.yaml': cards(cost) }));
    expect((await scrollwork('build', deck, '--since', old)).status).toBe(0);
    const { pages } = await readPdf(readBytes(join(deck, 'output/en/cards-a4-errata.pdf')));
    expect([pages.length, pages.flatMap(({ text }) => text.match(/Unit\d+x/g)).length]).toEqual([2, 50]);
  });
});
