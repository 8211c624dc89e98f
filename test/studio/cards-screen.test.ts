import { expect, test } from 'vitest';
import { EVERYDAY } from '../preview/support.ts';
import { copyExpansion, edit, makeDeck } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, soon } from './support.ts';

const CSV = 'name,cost,text\nAxe,3,Chop.\nBow,2,Shoot.\nCape,1,Warm.\n';
const csvDeck = (csv = CSV) => makeDeck({ 'cards.yaml': 'title: Tools\ncards: cards.csv\n', 'cards.csv': csv });
const drawing = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="${colour}"/></svg>`;

/** What a test does in the table. `row` counts from 0, as shown. */
async function gridIn(page) {
  await page.waitForSelector('[role=gridcell]');
  const cell = (row, column) => page.locator(`#cell-${row}-${column}`);
  return {
    cell,
    button: (name) => page.getByRole('button', { name, exact: true }),
    item: (name) => page.getByRole('menuitem', { name }).click(),
    active: () => page.locator('.is-active').innerText(),
    title: () => page.locator('.live-card h2').innerText(),
    async type(text) {
      for (const part of text.split(/(\t)/))
        await (part === '\t' ? page.keyboard.press('Tab') : page.keyboard.type(part));
    },
    async press(keys) {
      for (const key of keys.split(' ')) await page.keyboard.press(key);
    },
    /** Gives what the clipboard then holds. */
    clipboard: (type, text = '') =>
      page.evaluate(
        ([type, text]) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData('text/plain', text);
          document.activeElement.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true }));
          return clipboardData.getData('text/plain');
        },
        [type, text],
      ),
    drop: (target, files) =>
      target.evaluate((element, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
        element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }, files),
  };
}

describeStudio('the Cards screen', ({ open }) => {
  test('saves each key, and the card follows it although its id changes', EVERYDAY, async () => {
    const folder = csvDeck();
    const { page, context } = await open(folder, 'card=bow');
    const { type, press, active, title } = await gridIn(page);
    const csv = () => fileIn(folder, 'cards.csv');
    await soon(active).toBe('Bow');
    const look = () => page.locator('.live-card .front .picture').getAttribute('data-look');
    await soon(look).toBeTruthy();
    const first = await look();

    await type('Long bow, yew');
    await soon(title).toBe('Long bow, yew');
    await soon(look).not.toBe(first);
    await soon(() => page.url()).toContain('card=long-bow-yew');
    await type('!');
    await soon(csv).toBe(CSV.replace('Bow', '"Long bow, yew!"'));
    await press('Enter Control+z');
    await soon(csv).toBe(CSV);

    await press('End F2');
    await type(' Very.');
    await soon(csv).toContain('Warm. Very.');
    await press('Escape');
    await soon(csv).toBe(CSV);
    await soon(() => page.locator('#cell-1-0').innerText()).toBe('Bow');

    // An input method starts in a cell that is not open yet, and its Enter is its own.
    const devtools = await context.newCDPSession(page);
    await devtools.send('Input.imeSetComposition', { text: 'け', selectionStart: 1, selectionEnd: 1 });
    await devtools.send('Input.insertText', { text: '剣' });
    await press('Shift+Enter');
    await type(':two-coin');
    await page.getByRole('option').first().waitFor();
    expect(await axeFaults(page)).toEqual([]);
    await press('Enter Enter Home');
    await type('Dirk\t4\t\nEpee\t5\nOops');
    await press('Escape');
    await soon(csv).toBe(`${CSV.replace('Warm.', '"剣\n:two-coins:"')}Dirk,4,\nEpee,5,\n`);

    // Another program adds a row above the one that is being typed in.
    await press('Control+Home ArrowDown End');
    await type('Aim');
    await soon(csv).toContain('Bow,2,Aim');
    edit(folder, 'cards.csv', 'Axe,', 'Awl,9,\nAxe,');
    await page.getByText('6 rows in').waitFor();
    await type(' high.\n');
    await soon(csv).toContain('Awl,9,\nAxe,3,Chop.\nBow,2,Aim high.\n');

    await press('Enter Control+Home Control+e');
    await page.getByRole('combobox').fill('anvil');
    await page.getByRole('option', { name: 'anvil', exact: true }).click();
    await type(' Hit ');
    await soon(csv).toContain('Cape,1,":anvil: Hit 剣');

    // Another program changes this very cell, and is not overwritten.
    edit(folder, 'cards.csv', 'Hit', 'Strike');
    await type('hard');
    await page.getByRole('button', { name: "Keep the file's" }).click();
    await soon(active).toContain('Strike');
    expect(csv()).toContain(':anvil: Strike 剣');
  });

  test('copies, pastes, fills, sorts, and changes rows and columns', async () => {
    const folder = csvDeck();
    const { page } = await open(folder);
    const { cell, type, press, clipboard, button, item } = await gridIn(page);
    const column = (at) => () =>
      fileIn(folder, 'cards.csv')
        .trim()
        .split('\n')
        .map((line) => line.split(',')[at])
        .join(' ');
    await press('Shift+ArrowRight Shift+ArrowDown');
    expect(await clipboard('copy')).toBe('Axe\t3\nBow\t2');
    await press('Control+ArrowDown ArrowDown');
    await clipboard('paste', 'Dirk\t7\t"Cut!"\r\nEpee\t8\t\r\n');
    await soon(() => fileIn(folder, 'cards.csv')).toBe(`${CSV}Dirk,7,"""Cut!"""\nEpee,8,\n`);

    await cell(0, 1).click();
    await press('Control+Shift+ArrowDown Control+d');
    await soon(column(1)).toBe('cost 3 3 3 3 3');
    await clipboard('paste', '9');
    await soon(column(1)).toBe('cost 9 9 9 9 9');
    await type('7\n');
    await cell(0, 1).dragTo(cell(1, 1));
    await page.locator('[data-part=fill]').dragTo(cell(4, 1));
    await soon(column(1)).toBe('cost 7 9 11 13 15');

    await button('Column').click();
    await item('Sort Z to A');
    await soon(() => cell(0, 0).innerText()).toBe('Epee');
    await type('1\n');
    await soon(column(1)).toBe('cost 7 9 11 13 1');
    expect(await cell(0, 0).innerText()).toBe('Epee');
    await button('Keep this order').click();
    await soon(column(0)).toBe('name Epee Dirk Cape Bow Axe');

    await cell(4, 0).click();
    await press('Alt+ArrowUp Alt+ArrowUp Control+Shift+d');
    await soon(column(0)).toBe('name Epee Dirk Axe Axe Cape Bow');
    await press('Control+f');
    await type('e 1\n');
    await press('Control+a');
    await cell(0, 0).click({ button: 'right' });
    await item('Remove 2 rows');
    await soon(column(0)).toBe('name Dirk Axe Axe Bow');
    await button('Show all 4').click();

    await button('Column').click();
    await item('Add a column');
    await type('power\n');
    await soon(column(1)).toMatch(/^power/);
    await type('6\n');
    await button('Column').click();
    await item('Rename column');
    await type('might\n');
    await soon(column(1)).toMatch(/^might 6/);
    await page.getByRole('columnheader', { name: 'might' }).click({ button: 'right' });
    await item('Remove column');
    await soon(column(1)).toBe('cost 13 7 7 9');
  });

  test('takes a whole sheet into an empty game, and pictures onto its cards', async () => {
    const folder = makeDeck({ 'cards.yaml': 'title: Tools\ncards: []\n' });
    const { page } = await open(folder);
    await page.getByText('No cards yet').waitFor();
    const { press, clipboard, drop, title } = await gridIn(page);
    expect(await axeFaults(page)).toEqual([]);
    await clipboard('paste', 'Cost\tName\n3\tWar Axe\n2\tBow\n');
    await soon(title).toBe('War Axe');
    const pasted = fileIn(folder, 'cards.yaml');
    expect(pasted).toMatch(/name: War Axe\s+Cost: 3\s+- name: Bow\s+Cost: 2/);

    await drop(page.locator('.live-card'), { 'photo.svg': drawing('red') });
    await soon(() => fileIn(folder, 'cards.yaml')).toMatch(/art: art\/photo.svg.*Bow/s);
    await press('Control+z');
    await soon(() => [fileIn(folder, 'cards.yaml'), fileIn(folder, 'art/photo.svg')]).toEqual([pasted, undefined]);
    await soon(() => page.getByRole('columnheader', { name: 'art' }).count()).toBe(0);

    await drop(page.locator('.sheet'), {
      '02 bow.svg': drawing('red'),
      'War_Axe.svg': drawing('blue'),
      'x.svg': drawing('tan'),
    });
    await page.getByText('No card is named like x.svg').waitFor();
    expect(fileIn(folder, 'cards.yaml')).toMatch(/art: art\/war-axe.svg.*Bow.*art: art\/02-bow.svg/s);
    expect(fileIn(folder, 'art/war-axe.svg')).toBe(drawing('blue'));
  });

  test('goes on after a letter that the file cannot hold, and after the names turn out to be in another column', async () => {
    const old =
      'Set,Rarity,Spell,Rules\nCore,Common,Épée,Deal 1 damage.\nCore,Rare,Flood,Return all.\nCore,Common,Mend,Heal 2.\n';
    const folder = csvDeck(Buffer.from(old, 'latin1'));
    const { page } = await open(folder);
    const { type, press, button } = await gridIn(page);
    await type('A→');
    await button('Copy what I typed').waitFor();
    await press('Backspace');
    await type('b\nB\t\tRain\n');
    await button('Save as UTF-8').click();
    await soon(() => fileIn(folder, 'cards.csv')).toBe(
      `\ufeff${old.replace('Core', 'Ab').replace('Core,Rare,Flood', 'B,Rare,Rain')}`,
    );
  });

  test('offers the terms of the rules, and shows a problem on its cell', async () => {
    const folder = copyExpansion();
    const before = fileIn(folder, 'cards.yaml');
    const { page } = await open(folder, 'card=royal-marriage');
    const { type, press, active, cell, button } = await gridIn(page);
    await soon(active).toBe('royal-marriage');
    // Typing folds a long text anew, and Escape must not leave it so.
    const text = page.getByRole('gridcell', { name: 'Play at once when {cards.city-fire' });
    await text.dblclick();
    await type(' And then a few words more.');
    await soon(() => fileIn(folder, 'cards.yaml')).toContain('more.');
    await press('Escape');
    await soon(() => fileIn(folder, 'cards.yaml')).toBe(before);
    await soon(() => button('Undo').isDisabled()).toBe(true);

    await cell(4, 3).click();
    await type('esp\t');
    await soon(() => fileIn(folder, 'cards.yaml')).toBe(
      before.replace(/(id: royal-marriage.*?)political/s, '$1espionage'),
    );
    await type('many\n');
    await soon(() => cell(4, 4).getAttribute('aria-invalid')).toBe('true');
    await press('Control+End F8');
    expect(await active()).toBe('many');
    expect(await page.getByRole('tooltip').innerText()).toMatch(/count/i);
    await type('4\n');
    await soon(() => page.locator('[aria-invalid]').count()).toBe(0);
  });
});
