import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { aligned, between, resized, snapped, spread, warped } from '../../src/apps/studio/page/layout/frames.ts';
import { edit, makeDeck, ROOT } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, openBackend, soon } from './support.ts';

const FACE = 'templates/cards/default.svg.hbs';
const CSV = `name,type,cost,colour,art,text
Drake,creature,4,firebrick,dragon-head,Deal 2 damage.
Lance,spell,1,navy,ice-spear,"Freeze a creature until the end of your next turn, and draw two cards."
`;
const DRAWN = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <!-- kept as it is -->
  <rect data-name="Panel" x="10" y="50" width="20" height="10" fill="teal"/>
  <rect data-name="Chip" x="40" y="70" width="8" height="8" fill="gold"/>
  <textbox data-name="Title" x="{{add 8 cost}}" y="8" width="30" height="8">{{name}}</textbox>
</svg>
`;
const deckWith = (files = {}) =>
  makeDeck({ 'cards.yaml': 'title: Embers\ncards: cards.csv\n', 'cards.csv': CSV, ...files });

describe('frames', () => {
  const frame = { x: 10, y: 10, width: 20, height: 10, angle: 0 };

  test('a handle leaves the opposite edge where it is, also on a turned layer', () => {
    expect(resized(frame, { x: -1, y: 0 }, { x: -5, y: 9 }, false)).toEqual({ ...frame, x: 5, width: 25 });
    expect(resized(frame, { x: 1, y: 1 }, { x: 20, y: 0 }, true)).toEqual({ ...frame, width: 40, height: 20 });
    const turned = { ...frame, angle: 90 };
    const longer = resized(turned, { x: 1, y: 0 }, { x: 0, y: 4 }, false);
    for (const [name, value] of Object.entries({ x: 8, y: 12, width: 24, height: 10, angle: 90 }))
      expect(warped(turned, between(turned, longer))[name]).toBeCloseTo(value);
  });

  test('the nearest magnet wins, and boxes line up and spread out', () => {
    expect(snapped([0, 10], 4.6, [5.4, 15], 1, 1)).toEqual({ by: 5, line: 15 });
    expect(snapped([0, 10], 2.4, [15], 1, 1)).toEqual({ by: 2 });
    const boxes = [0, 4, 18].map((x) => ({ x, y: 0, width: 2, height: 2 }));
    expect(spread(boxes, 'x')).toEqual([0, 5, 0]);
    expect(aligned(boxes, frame, 'x', 1)).toEqual([28, 24, 10]);
  });
});

describe('the layout area', () => {
  const name = { card: 'drake', side: 'face' };

  test('tells what each column holds, and which card has the most in it', async () => {
    const { call } = await openBackend(deckWith());
    const { columns } = await call('layout.materials', { component: 'cards' });
    const kinds = { name: 'text', type: 'text', cost: 'number', colour: 'colour', art: 'icon', text: 'text' };
    expect(Object.fromEntries(columns.map(({ name, kind }) => [name, kind]))).toEqual(kinds);
    expect(columns.at(-1).longest.card).toBe('lance');
  });

  test('takes a column of icons for pictures once it has one, so that the picture can fill its box', async () => {
    const { call } = await openBackend(deckWith({ 'cards.csv': `${CSV}Imp,creature,1,red,art/imp.png,Grin.\n` }));
    const { columns } = await call('layout.materials', { component: 'cards' });
    expect(columns.find(({ name }) => name === 'art').kind).toBe('picture');
  });

  test('saves no trial, and no edit of layers that another program has changed', async () => {
    const deck = deckWith({ [FACE]: DRAWN });
    const { call } = await openBackend(deck);
    const { version, layers } = await call('layout.side', name);
    const change = { type: 'set', keys: [layers[0].key], attributes: { fill: '#123456' }, version };
    expect(Buffer.from((await call('layout.trial', { ...name, edit: change })).bytes).toString()).toContain('#123456');
    expect(fileIn(deck, FACE)).toBe(DRAWN);
    edit(deck, FACE, '<!-- kept as it is -->', '<circle r="3"/>');
    await expect(call('layout.change', { ...name, edit: change })).rejects.toThrow('has just changed');
    expect(fileIn(deck, FACE)).not.toContain('#123456');
  });

  test("keeps the words on a back that are another card's name", async () => {
    const { call } = await openBackend(deckWith({ 'cards.csv': 'name,back\nHot,Cold\nCold,Hot\n' }));
    const back = { card: 'hot', side: 'back' };
    const { version, layers } = await call('layout.side', back);
    await call('layout.change', { ...back, edit: { type: 'rename', key: layers[0].key, name: 'Mine', version } });
    expect((await call('components.list', {})).components).toMatchObject([{ isPaired: false, copies: 2 }]);
  });

  test('adds a font, and refuses what is none or would replace another', async () => {
    const deck = deckWith();
    const { call } = await openBackend(deck);
    const font = (file) => readFileSync(join(ROOT, 'test/text/fonts', file));
    const { families } = await call('layout.addFont', { name: 'mine.ttf', bytes: font('plain.ttf') });
    expect((await call('layout.materials', { component: 'cards' })).fonts[0]).toBe(families[0]);
    const refused = (name, bytes) => expect(call('layout.addFont', { name, bytes })).rejects;
    await refused('mine.ttf', font('capitals.ttf')).toThrow('has another font');
    await refused('fonts.zip', font('plain.ttf')).toThrow('is not a font');
    await refused('cut.ttf', font('plain.ttf').subarray(0, 40)).toThrow('cannot be used');
    expect(readFileSync(join(deck, 'fonts/mine.ttf'))).toEqual(font('plain.ttf'));
    expect(fileIn(deck, 'fonts/cut.ttf')).toBeUndefined();
  });
});

describeStudio('the Layout screen', ({ open }) => {
  /** Places are millimetres on the card. */
  async function openLayout(files) {
    const deck = deckWith(files);
    const { page } = await open(deck, 'screen=layout');
    const at = (x, y) =>
      page.locator('.stage .table').evaluate(
        (table, place) => {
          const [corner, scale] = [
            table.getBoundingClientRect(),
            Number.parseFloat(table.style.getPropertyValue('--mm')),
          ];
          return [corner.x + place.x * scale, corner.y + place.y * scale];
        },
        { x, y },
      );
    const carryTo = async (x, y) => {
      await page.mouse.down();
      await page.mouse.move(...(await at(x, y)), { steps: 3 });
    };
    const drag = async (from, to) => {
      await page.mouse.move(...(await at(...from)));
      await carryTo(...to);
      await page.mouse.up();
    };
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const type = async (name, text) => {
      await page.getByRole('textbox', { name, exact: true }).fill(text);
      await press('Enter');
    };
    const button = (name) => page.getByRole('button', { name, exact: true });
    const selected = () => page.getByRole('treeitem', { selected: true }).allInnerTexts();
    const face = () => soon(() => fileIn(deck, FACE));
    await page.locator('.artwork img').waitFor();
    return { deck, page, at, carryTo, drag, press, type, button, selected, face };
  }

  test('drags with the engine’s own pictures, snaps, resizes, turns and aligns', async () => {
    const { deck, page, at, carryTo, drag, press, type, button, selected, face } = await openLayout({ [FACE]: DRAWN });
    await page.mouse.move(...(await at(20, 55)));
    await carryTo(31.4, 55);
    await soon(() => page.locator('.artwork img').count()).toBe(3);
    expect(fileIn(deck, FACE)).toBe(DRAWN);
    await page.mouse.up();
    const centred = DRAWN.replace('x="10"', 'x="21.75"');
    await face().toBe(centred);
    await drag([31.75, 60], [31.75, 69.7]);
    await face().toBe(centred.replace('height="10"', 'height="20"'));
    await page.locator('[data-grip=turn]').hover();
    await page.keyboard.down('Shift');
    await carryTo(51, 42);
    await page.mouse.up();
    await page.keyboard.up('Shift');
    await face().toContain('rotate(45 31.75 60)');
    await press('Control+z', 'Control+z');
    await face().toBe(centred);
    await soon(() => page.getByRole('textbox', { name: 'Height' }).inputValue()).toBe('10');

    await drag([5, 45], [58, 84]);
    expect(await selected()).toEqual(['Chip', 'Panel']);
    await button('Align left').click();
    await face().toContain('x="21.75" y="70"');
    await page.mouse.click(...(await at(20, 12)));
    await type('From the left', '1,5 cm');
    await face().toContain('x="{{add 11 cost}}"');
    await type('Height', '1');
    await page.getByRole('region', { name: 'Problems' }).getByText('does not fit').first().waitFor();
    expect(await axeFaults(page)).toEqual([]);
  });

  test('picks a path by its ink, fills a row with what shows on its ground, and reorders it', async () => {
    const ring = '<path data-name="Ring" d="M8 48H32V62H8Z" fill="none" stroke="red"/>';
    const night = '<rect data-name="Night" x="0" y="0" width="63.5" height="88.9" fill="navy"/>';
    const { page, at, drag, press, button, selected, face } = await openLayout({
      [FACE]: DRAWN.replace('</svg>', `  ${ring}\n</svg>`).replace('<!--', `${night}\n  <!--`),
    });
    await soon(async () => {
      await page.mouse.click(...(await at(20, 55)));
      return selected();
    }).toEqual(['Panel']);
    await page.mouse.click(...(await at(8, 52)));
    expect(await selected()).toEqual(['Ring']);
    await button('Row').click();
    await press('Enter');
    await button('art').click();
    await button('cost').click();
    await face().toMatch(
      /<row .*>\s+<icon name="{{art}}" size="10" fill="white"\/>\s+<textbox .*fill="white">{{cost}}/,
    );
    await soon(selected).toEqual(['Cost']);
    const left = async () => Number(await page.getByRole('textbox', { name: 'From the left' }).inputValue());
    const y = Number(await page.getByRole('textbox', { name: 'From the top' }).inputValue()) + 2;
    await drag([(await left()) + 0.8, y], [6.3, y]);
    await face().toMatch(/<row .*>\s+<textbox .*\s+<icon .*\s+<\/row>/);
  });

  test('works by keyboard, however quickly the keys come', async () => {
    const { page, press, selected, face } = await openLayout({ [FACE]: DRAWN });
    await page.getByRole('tree').focus();
    await press('End', 'Enter', 'ArrowRight', 'ArrowRight', 'Shift+ArrowUp');
    await face().toContain('x="11" y="45"');
    await press('Control+z');
    await face().toBe(DRAWN);
    await press('Control+d', 'Shift+ArrowDown', 'Control+Shift+ArrowUp', 'Control+Shift+h', 'Control+Shift+h', 'F2');
    await page.getByRole('textbox', { name: 'Name' }).fill('Copy');
    await press('Enter');
    await face().toMatch(/<\/textbox>\n {2}<rect data-name="Copy" x="12" y="57" width="20" height="10" fill="teal"\/>/);
    await page.getByRole('tree').focus();
    await press('Shift+ArrowDown', 'Control+g');
    await face().toMatch(/<g>\s+<textbox.*\s+<rect data-name="Copy".*\s+<\/g>/);
    await press('Control+Shift+g');
    await soon(selected).toEqual(['Copy', 'Title']);
    await press('Delete');
    await face().toBe(DRAWN.replace(/ {2}<textbox.*\n/, ''));
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  });

  test('copies the built-in face at its first edit, and makes a face and a back from nothing', async () => {
    const { deck, page, at, carryTo, drag, press, type, button, selected, face } = await openLayout();
    await page.mouse.click(...(await at(25, 10)));
    await page.locator('[data-grip=turn].is-locked').click();
    await page.locator('.toast').getByText('its row').waitFor();
    await drag([54, 10], [12, 78]);
    await page.getByText('now has its own copy').waitFor();
    await soon(selected).toEqual(['Cost']);
    await soon(async () =>
      Number(await page.getByRole('textbox', { name: 'From the top' }).inputValue()),
    ).toBeGreaterThan(70);
    await press('Control+z');
    await face().toBeUndefined();

    await page.mouse.click(...(await at(-10, 40)));
    await button('Start a new front…').click();
    await button('Start from a blank front').click();
    await face().toContain('Background');
    await button('name').hover();
    await carryTo(31, 12);
    await page.mouse.up();
    await soon(selected).toEqual(['Name']);
    await page.getByRole('textbox', { name: 'Words' }).fill('{name} <{cost}>');
    await type('Size', '16');
    await button('Colour: more').click();
    await page.getByRole('combobox', { name: 'Colour: column' }).selectOption('colour');
    await page.getByRole('combobox', { name: 'Show' }).selectOption('cost');
    await page.getByRole('combobox', { name: 'Test' }).selectOption('more');
    await page.getByRole('combobox', { name: 'Value' }).fill('2');
    await press('Enter');
    await face().toMatch(
      /#if \(gt cost 2\).*<textbox x="5.5" y="7.5".*font-size="16pt".*fill="{{colour}}">.*name.*cost/s,
    );
    await button('Longest text').click();
    await press('Enter');
    await page.getByText('not shown on this card').waitFor();

    await button('Back').click();
    await button('Add a back…').click();
    expect(await axeFaults(page)).toEqual([]);
    await button('Start from a blank back').click();
    const png = await sharp({ create: { width: 800, height: 400, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], 'My Logo.png'));
        return transfer;
      },
      [...png],
    );
    const [clientX, clientY] = await at(30, 40);
    await page.locator('.stage').dispatchEvent('drop', { dataTransfer, clientX, clientY });
    await soon(() => fileIn(deck, 'templates/backs/default.svg.hbs')).toMatch(
      /<image href="art\/my-logo.png" x="1[01].* width="38" height="19"/,
    );
    expect(readFileSync(join(deck, 'art/my-logo.png'))).toEqual(png);
  });
});
