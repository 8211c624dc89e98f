import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/engine/base/problems.ts';
import { Clash } from '../../src/engine/edit/draft.ts';
import { splitSide } from '../../src/engine/edit/layout/layers.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';
import { writeFile } from '../support/host.ts';
import { inkOf, looksSame, sideOf } from './layout-support.ts';

const FACE = 'templates/cards/default.svg.hbs';
const CARDS = `cards:
  - { id: knight, name: Knight, type: unit, cost: 3, art: broadsword, text: Charge., Hit Points: 4, "a]b": odd, tags: [sun, moon] }
  - { id: spark, name: Spark, type: spell, art: fireball, text: Deal 5 damage to any unit. }
`;
const svg = (body, root = 'viewBox="0 0 63.5 88.9"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${root}>\n${body.replace(/^/gm, '  ')}\n</svg>\n`;
const deckOf = (files) => memoryDeck({ 'cards.yaml': CARDS, ...files });
const face = async (body, files = {}, root = undefined) =>
  sideOf(await openEdition(deckOf({ [FACE]: svg(body, root), ...files })), 'knight');
const bodyOf = (side) => side.text().split('\n').slice(1, -2).join('\n').replace(/^ {2}/gm, '');
const save = (deck, { changes }) => {
  for (const { path, after } of changes) writeFile(`${deck}/${path}`, after);
};

/** Makes each change to the first layer, and gives the template's body. */
async function written(body, ...changes) {
  let side = await face(body);
  for (const change of changes) {
    const { key } = side.layers[0];
    side = await side.after(
      change.type === 'place'
        ? { type: 'place', frames: [{ ...change, type: undefined, key }] }
        : { key, keys: [key], ...change },
    );
  }
  expect(side.faults()).toEqual([]);
  return bodyOf(side);
}

const move = (dx, dy) => ({ type: 'move', dx, dy });
const RECT = '<rect x="5" y="6" width="10" height="4"/>';

describe('the layers', () => {
  it('have names, boxes on the card, conditions and the reason why they draw nothing', async () => {
    const { layers } = await face(`<g transform="translate(10 20) scale(2)" id="g12" font-size="5pt">
  <textbox x="1" y="1" width="20" height="5">{{name}}: {{t "Cost"}}</textbox>
</g>
{{#if (gt cost 3)}}<icon name="{{art}}" x="1" y="2" size="5"/>{{/if}}
{{#each tags}}<circle data-name="Pip" cx="{{add 5 (mul @index 6)}}" cy="5" r="2"/>{{/each}}
<rect display="none" width="1" height="1"/>`);
    expect(layers).toMatchObject([
      {
        label: 'Group',
        children: [
          {
            label: 'Name',
            line: 3,
            box: { x: 12, y: 22, width: 40, height: 10 },
            content: [{ column: 'name' }, { words: ': Cost' }],
            attributes: { 'font-size': { value: '5pt', written: undefined, mm: 3.5278 } },
          },
        ],
      },
      {
        column: 'art',
        absent: 'condition',
        box: { x: 1, y: 2, width: 5 },
        condition: { words: 'cost is more than 3', rule: { column: 'cost', test: 'more', value: 3 }, holds: false },
      },
      { label: 'Each of tags', children: [{ label: 'Pip', box: { x: 3 }, repeats: [{ x: 9 }] }] },
      { absent: 'hidden', isHidden: true },
    ]);
  });

  it('part a side around the selection', async () => {
    const side = await face(`${RECT}\n<g transform="translate(1 1)">${RECT}${RECT}</g>\n${RECT}`);
    const parts = splitSide(side.edition, side.edition.game.cards[0], 'face', [side.layers[1].children[0].key]);
    const lefts = (part) => inkOf(parts[part]).map(({ x }) => x);
    expect(['below', 'selected', 'above'].map(lefts)).toEqual([[5], [6], [6, 5]]);
  });
});

describe('moving and sizing', () => {
  it.each([
    [RECT, '<rect x="7" y="5" width="10" height="4"/>'],
    ['<circle r="2"/>', '<circle cx="2" cy="-1" r="2"/>'],
    [
      '<rect x="1cm" y="{{sub 9 @part}}" width="1" height="1"/>',
      '<rect x="1.2cm" y="{{sub 8 @part}}" width="1" height="1"/>',
    ],
    [
      '<rect x="{{div @width 2}}" width="1" height="1"/>',
      '<rect x="{{add (div @width 2) 2}}" y="-1" width="1" height="1"/>',
    ],
    ['<path d="M0 0H5V5Z"/>', '<path d="M0 0H5V5Z" transform="translate(2 -1)"/>'],
    ['<text transform="matrix(1 0 0 1 9 9)">A</text>', '<text transform="matrix(1 0 0 1 11 8)">A</text>'],
  ])('moves %s in two steps as in one', async (before, after) => {
    expect(await written(before, move(1.5, 0.3), move(0.5, -1.3))).toBe(after);
  });

  it('measures in the units of the viewBox, and through a mirror', async () => {
    const side = await face(
      '<g transform="matrix(-1 0 0 1 635 0)"><rect x="50" width="100" height="40"/></g>',
      {},
      'viewBox="0 0 635 889"',
    );
    const moved = await side.after({ ...move(2, 1), keys: side.keys('Rectangle') });
    expect(moved.text()).toContain('<rect x="30" y="10" width');
  });

  it('turns about the centre, and leaves no trace of a turn that is taken back', async () => {
    const [turn, back] = [30, 0].map((angle) => ({ type: 'place', angle }));
    expect(await written(RECT, turn, move(1, 1))).toBe(
      '<rect x="6" y="7" width="10" height="4" transform="rotate(30 11 9)"/>',
    );
    expect(await written(RECT, turn, { type: 'place', angle: 47 }, back)).toBe(RECT);
  });

  it('says why a handle is locked', async () => {
    const side = await face('<row><rect width="{{cost}}" height="3"/></row>');
    const { key, locked } = side.layer('Rectangle');
    expect(locked).toMatchObject({
      x: expect.stringContaining('row'),
      width: 'Its width comes from the column “cost”',
    });
    await expect(side.after({ type: 'place', frames: [{ key, width: 9 }] })).rejects.toThrow('comes from the column');
  });

  it("changes a partial's argument where it can, and else says who shares the partial", async () => {
    const side = await face('{{> dot x=4}}', {
      'templates/cards/spell.svg.hbs': svg('{{> dot x=9}}'),
      'templates/partials/dot.svg.hbs': '<circle cx="{{x}}" cy="5" r="2"/>\r\n',
    });
    const across = await side.after({ ...move(1, 0), keys: side.keys('Dot') });
    expect([bodyOf(across), across.result.note]).toEqual(['{{> dot x=5}}', undefined]);
    const down = await side.after({ ...move(0, 1), keys: side.keys('Circle') });
    expect(Buffer.from(down.changes[0].after).toString()).toBe('<circle cx="{{x}}" cy="6" r="2"/>\r\n');
    expect(down.result.note).toBe('This changes the part “dot”, which 2 cards in 2 layouts share.');
  });
});

describe('settings, words and conditions', () => {
  it('binds columns of any name, and keeps a value text', async () => {
    const attributes = { 'data-a': { column: 'Hit Points' }, 'data-b': { column: 'a]b' }, 'data-c': '"{{x}}" <&' };
    const side = await face(RECT);
    const { layers, faults } = await side.after({ type: 'set', keys: side.keys('Rectangle'), attributes });
    expect(layers[0].attributes).toMatchObject({
      'data-a': { column: 'Hit Points', value: '4' },
      'data-b': { column: 'a]b', value: 'odd' },
      'data-c': { value: '"{{x}}" <&' },
    });
    expect(faults()).toEqual([]);
  });

  it('gives a size as it prints, and overrules the style of a drawing program', async () => {
    const text = (style, span) =>
      `<text y="9" transform="scale(2)" style="${style}"><tspan x="1"${span}>A</tspan></text>`;
    const set = { type: 'set', attributes: { 'font-size': '12pt', fill: 'red' } };
    expect(await written(text('font-size:3px;fill:#000', ' style="fill:#000"'), set)).toBe(
      text('font-size:6pt;fill:red', ''),
    );
  });

  it('writes words that can be translated', async () => {
    const content = [{ words: 'Cost: ' }, { column: 'cost' }, { words: ' / 9\n' }];
    expect(await written('<textbox/>', { type: 'content', content })).toBe(
      '<textbox>{{t "Cost:"}} {{cost}} / 9<br/></textbox>',
    );
  });

  it('refuses to leave half of a style', async () => {
    await expect(
      written('<textbox><b>A</b></textbox>', { type: 'content', content: [{ code: '<b>' }] }),
    ).rejects.toThrow('lost');
  });

  it('sets, changes and takes away a condition', async () => {
    const group = `<g>\n  ${RECT}\n</g>`;
    const when = (condition) => ({ type: 'condition', condition });
    const [is, empty] = [when({ column: 'type', test: 'is', value: 'a "b"' }), when({ column: 'cost', test: 'empty' })];
    expect(await written(group, is)).toBe(`{{#if (eq type "a \\"b\\"")}}\n  <g>\n    ${RECT}\n  </g>\n{{/if}}`);
    expect(await written(RECT, is, empty)).toBe(`{{#unless cost}}${RECT}{{/unless}}`);
    expect(await written(group, is, empty, when(null))).toBe(group);
  });

  it('hides and shows a loop without a trace', async () => {
    const loop = `{{#each tags}}${RECT}{{/each}}`;
    const [hide, show] = [true, false].map((hidden) => ({ type: 'hide', hidden }));
    expect(await written(loop, hide)).toBe(`<g display="none">${loop}</g>`);
    expect(await written(loop, hide, show)).toBe(loop);
  });
});

describe('arranging', () => {
  const DOT = '<circle cx="30" cy="8" r="2"/>';

  it('groups and ungroups, and selects what results', async () => {
    const side = await face(`${RECT}\n${DOT}`);
    const grouped = await side.after({ type: 'group', keys: side.keys('Circle', 'Rectangle') });
    expect(bodyOf(grouped)).toBe(`<g>\n  ${RECT}\n  ${DOT}\n</g>`);
    const back = await grouped.after({ type: 'ungroup', keys: grouped.result.keys });
    expect([back.text(), back.result.keys]).toEqual([side.text(), side.keys('Rectangle', 'Circle')]);
    const row = await side.after({ type: 'group', as: 'row', keys: side.keys('Circle', 'Rectangle') });
    expect(looksSame(side.scene, row.scene)).toBe(true);
  });

  it('keeps the place and the colour of a layer that leaves its group', async () => {
    const side = await face(`<g transform="translate(1 2)" fill="red">\n  ${RECT}\n  ${DOT}\n</g>`);
    const after = await side.after({ type: 'reorder', keys: side.keys('Rectangle') });
    expect(bodyOf(after)).toBe(
      `<g transform="translate(1 2)" fill="red">\n  ${DOT}\n</g>\n<rect x="6" y="8" width="10" height="4" fill="red"/>`,
    );
  });

  it('keeps the layers of a hidden group hidden', async () => {
    const group = '<g style="display:none"><rect width="1" height="1" style="display:inline"/></g>';
    expect(await written(group, { type: 'ungroup' })).toBe('<rect width="1" height="1" style="display:none"/>');
  });

  it.each([
    ['mask="url(#m)"', 'cuts off'],
    ['style="mix-blend-mode:multiply"', 'effect'],
    ['transform="rotate(9)" transform-origin="center"', 'transform-origin'],
  ])('refuses to undo a group with %s, which its layers would lose', async (attribute, words) => {
    const body = `<mask id="m"><rect width="40" height="40" fill="white"/></mask><g ${attribute}>${RECT}${DOT}</g>`;
    await expect(written(body, { type: 'ungroup' })).rejects.toThrow(words);
  });

  it('refuses to take a layer away from the values that it needs', async () => {
    const side = await face('{{#each tags}}<icon name="{{this}}" size="4"/>{{/each}}');
    await expect(side.after({ type: 'reorder', keys: [side.all[1].key] })).rejects.toThrow('uses values');
  });

  it('duplicates and deletes whole lines', async () => {
    const guarded = (rect) => `{{#if cost}}${rect}{{/if}}`;
    const copy = guarded('<rect x="7" y="8" width="10" height="4"/>');
    expect(await written(guarded(RECT), { type: 'duplicate' }, { type: 'delete' })).toBe(copy);
  });

  it('frees a column, and takes from another card the place of what this one lacks', async () => {
    const column = `<column x="{{add @part 4}}" y="5" width="20" gap="1" background="red">
  <textbox height="6">{{name}}</textbox>
  {{#unless cost}}<icon name="sun" size="4"/>{{/unless}}
</column>`;
    expect(await written(column, { type: 'free' })).toBe(`<g transform="translate({{add @part 4}} 5)">
  <rect data-name="Background" x="0" y="0" width="20" height="6" fill="red"/>
  <textbox width="20" height="6">{{name}}</textbox>
  {{#unless cost}}<icon name="sun" y="7" size="4"/>{{/unless}}
</g>`);
  });

  it('lifts a layer over its neighbours, with the conditions that it was under, and leaves a gap', async () => {
    const row = (first) =>
      `{{#if cost}}<row x="5" y="5">{{#if (gt cost 5)}}${DOT}{{else}}${first}{{/if}}${DOT}</row>{{/if}}`;
    const side = await face(row('<icon name="sun" size="4"/>'));
    expect(
      bodyOf(await side.after({ type: 'free', keys: side.keys('Sun') })),
    ).toBe(`${row('<g data-name="Room for Sun" width="4" height="4"/>')}
{{#if cost}}
  {{#unless (gt cost 5)}}
    <icon name="sun" x="5" y="5" size="4"/>
  {{/unless}}
{{/if}}`);
  });

  it('keeps the own colour of a freed partial, and gives a centred text the width of its column', async () => {
    const partial = { 'templates/partials/title.svg.hbs': '<textbox fill="red">{{name}}</textbox>' };
    const side = await face('<column x="5" width="40" align="center" fill="blue">{{> title}}</column>', partial);
    const after = await side.after({ type: 'free', keys: side.keys('Name') });
    expect([looksSame(side.scene, after.scene), after.layers[1].box.width]).toEqual([true, 40]);
  });

  it('takes a layer out of a column that other templates fill too', async () => {
    const partial = {
      'templates/partials/panel.svg.hbs': '<column x="5" y="9" width="40">{{> @partial-block}}</column>',
    };
    const side = await face('{{#> panel}}\n  <textbox>{{name}}</textbox>\n{{/panel}}', partial);
    const after = await side.after({ type: 'free', keys: side.keys('Name') });
    expect(after.changes.map(({ path }) => path)).toEqual([FACE]);
    expect([looksSame(side.scene, after.scene), after.layer(after.result.keys[0]).locked]).toEqual([true, {}]);
  });

  it('frees a row where it stands in a language that runs from the right', async () => {
    const deck = deckOf({
      'cards.yaml': `language: he\n${CARDS}`,
      [FACE]: svg(`<row x="5" width="50">${DOT}<icon name="sun" size="9"/></row>`),
    });
    const side = await sideOf(await openEdition(deck));
    const after = await side.after({ type: 'free', keys: side.keys('Row') });
    expect([after.layer('Circle').box.x, after.layer('Sun').box.x]).toEqual([51, 42]);
  });

  it.each([
    [{ kind: 'text', content: [{ column: 'name' }] }, 1],
    [{ kind: 'icon', source: { column: 'art' } }, 1],
    [{ kind: 'icons', column: 'cost' }, 3],
    [{ kind: 'icons', column: 'tags' }, 2],
    [{ kind: 'rectangle' }, 1],
    [{ kind: 'circle' }, 1],
    [{ kind: 'line' }, 1],
    [{ kind: 'picture' }, 0],
    [{ kind: 'column' }, 0],
  ])('adds %j where it was asked for, and visibly', async (layer, marks) => {
    const side = await face('', {}, 'viewBox="0 0 635 889" fill="none"');
    const box = { x: 4, y: 5, width: layer.kind === 'icon' ? 8 : 30, height: 8 };
    const after = await side.after({ type: 'add', layer, box });
    const added = after.layer(after.result.keys[0]);
    for (const name in box) expect(added.box[name]).toBeCloseTo(box[name]);
    expect([inkOf(after.scene).length, after.faults()]).toEqual([marks, []]);
  });

  it('refuses an edit of layers that are no longer there', async () => {
    const side = await face(`${RECT}\n${DOT}`);
    const after = await side.after({ type: 'delete', keys: side.keys('Rectangle') });
    await expect(after.after({ ...move(1, 1), keys: side.keys('Rectangle'), version: side.version })).rejects.toThrow(
      Clash,
    );
  });
});

describe("a side that is not the deck's own", () => {
  const drawn = async (deck) => {
    const edition = new Edition((await openEdition(deck)).project, new Problems());
    const sides = (card) => Promise.all(['face', 'back'].map((side) => sideOf(edition, card.id, side)));
    return (await Promise.all(edition.game.cards.map(sides))).flat().map(({ scene }) => inkOf(scene));
  };

  it.each([
    ['cards', { 'cards.yaml': 'cards: cards.csv', 'cards.csv': 'Question,Answer\nWho?,Me\nWhy?,Because\n' }, FACE],
    [
      'tokens',
      {
        'cards.yaml':
          'components:\n  coins: { size: 20x20mm, shape: circle, cards: [{ name: Gold }] }\n  deck: { cards: [{ name: Ace }] }\n',
      },
      'templates/cards/coins.svg.hbs',
    ],
  ])('is copied by the first edit, and all %s draw as before', async (_, files, file) => {
    const deck = memoryDeck(files);
    const [before, problems] = [await drawn(deck), await diagnosticsOf(deck)];
    const side = await sideOf(await openEdition(deck));
    const after = await side.after({ type: 'rename', key: side.layers[0].key, name: 'Mine' });
    expect([side.source, after.source, after.file, after.version]).toEqual(['built-in', 'own', file, side.version]);
    save(deck, after);
    expect([await drawn(deck), await diagnosticsOf(deck)]).toEqual([before, problems]);
  });

  it.each(['Title', 'Cost', 'Text', 'Art', 'Type', 'Badges', 'Value'])(
    'lets its %s be freed and moved',
    async (name) => {
      const side = await sideOf(await openEdition(deckOf({})));
      const { key, box } = side.all.find(({ label, absent }) => label === name && !absent);
      const freed = await side.after({ type: 'free', keys: [key] });
      expect(looksSame(side.scene, freed.scene)).toBe(true);
      const moved = await freed.after({ ...move(1, 2), keys: freed.result.keys });
      const now = moved.layer(moved.result.keys[0]);
      expect([now.label, now.box.x, now.box.y]).toEqual([
        name,
        expect.closeTo(box.x + 1, 1),
        expect.closeTo(box.y + 2, 1),
      ]);
      expect((await sideOf(moved.edition, 'spark')).faults()).toEqual([]);
    },
  );

  it('is copied from a base game, whose own files stay and whose title the back keeps', async () => {
    const folder = memoryDeck({
      'more/base/cards.yaml': `title: Old\n${CARDS}`,
      'more/base/templates/backs/default.svg.hbs': svg('<textbox x="9" y="9">{{deck.title}}</textbox>'),
      'more/cards.yaml': 'title: Newer things\nextends: base\ncards: [{ name: Page }]\n',
    });
    const side = await sideOf(await openEdition(`${folder}/more`), 'page', 'back');
    const after = await side.after({ type: 'rename', key: side.layers[0].key, name: 'Mine' });
    expect([side.source, after.source]).toEqual(['base', 'own']);
    expect(after.changes).toMatchObject([{ path: 'templates/backs/default.svg.hbs', before: undefined }]);
    expect(inkOf(after.scene)).toEqual(inkOf(side.scene));
  });

  it('starts a face for one type and a back for all, and the other cards keep their face', async () => {
    const deck = deckOf({});
    const open = async (id, side) => sideOf(await openEdition(deck), id, side);
    const before = await open('spark');
    save(deck, await (await open('knight')).after({ type: 'start', from: 'blank', audience: 'kind' }));
    expect((await open('knight', 'back')).source).toBe('none');
    save(deck, await (await open('knight', 'back')).after({ type: 'start', from: 'blank', audience: 'same' }));
    expect(await open('knight')).toMatchObject({
      file: 'templates/cards/unit.svg.hbs',
      cards: 1,
      layers: [{ label: 'Background' }],
    });
    expect(await open('spark', 'back')).toMatchObject({ source: 'own', cards: 2 });
    expect(inkOf((await open('spark')).scene)).toEqual(inkOf(before.scene));
    expect((await diagnosticsOf(deck)).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
