import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CARDS, smallDeck } from '../preview/support.ts';
import { scrollwork } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, soon } from './support.ts';

describeStudio('Files and Rulebook, in a browser', ({ open, serve }) => {
  test('a file is typed in, broken, mended and undone, while another program saves it', async () => {
    const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const folder = smallDeck({ 'cards.yaml': saved(CARDS) });
    const path = join(folder, 'cards.yaml');
    const { page, server, context } = await open(folder, 'screen=files&file=cards.yaml&line=9');
    const { keyboard } = page;
    const hasSaved = (text) => soon(() => readFileSync(path, 'utf8')).toBe(saved(text));
    await page.locator('.cm-focused').waitFor();
    await keyboard.press('End');
    await keyboard.type(' Twice');
    let text = CARDS.replace('Chop.', 'Chop. Twice');
    await hasSaved(text);

    text = `# From elsewhere\n${text}`;
    writeFileSync(path, saved(text));
    await page.getByText('From elsewhere').waitFor();
    await keyboard.type('!');
    text = text.replace('Twice', 'Twice!');
    await hasSaved(text);

    await keyboard.press('Enter');
    await keyboard.type('note: [');
    await page.locator('.cm-lint-marker-error').waitFor();
    expect(await axeFaults(page)).toEqual([]);
    await keyboard.type(']');
    await hasSaved(text.replace('Twice!', 'Twice!\n    note: []'));
    await page.locator('.cm-lint-marker-error').waitFor({ state: 'detached' });
    for (let now = fileIn(folder, 'cards.yaml'); now.includes('Twice'); now = fileIn(folder, 'cards.yaml')) {
      await keyboard.press('Control+z');
      await soon(() => fileIn(folder, 'cards.yaml')).not.toBe(now);
    }
    text = `# From elsewhere\n${CARDS}`;
    await hasSaved(text);
    await page.getByText('Twice').waitFor({ state: 'detached' });

    await server.stop();
    await keyboard.type(' Mine');
    writeFileSync(path, saved(text.replace('Chop.', 'Theirs.')));
    const { url } = await serve(folder, '--port', new URL(server.url).port);
    await (await context.newPage()).goto(`${url}&screen=files`);
    await page.bringToFront();
    await page.getByRole('button', { name: 'Use mine' }).waitFor();
    expect(fileIn(folder, 'cards.yaml')).toContain('Theirs.');
    await page.getByRole('button', { name: 'Use mine' }).click();
    await hasSaved(text.replace('Chop.', 'Chop. Mine'));
  });

  test('a rulebook is started, and written with the toolbar', async () => {
    const folder = smallDeck();
    const { page } = await open(folder, 'screen=rulebook');
    const { keyboard } = page;
    const use = async (name) => {
      await page.getByRole('button', { name, exact: true }).click();
      if (name !== 'Insert') await page.locator('.cm-focused').waitFor();
    };
    await page.getByRole('button', { name: 'Start a rulebook' }).click();
    await page.getByRole('textbox', { name: 'rulebook.md' }).focus();
    await keyboard.press('Control+End');
    await keyboard.type('\nCredits');
    await page.getByLabel('Style of this line').selectOption('Chapter');
    await page.locator('.cm-focused').waitFor();
    await keyboard.type('\n\nThanks');
    await keyboard.press('Control+b');
    await use('List');
    await use('Insert');
    await page.getByRole('menuitem', { name: 'Picture of a card' }).click();
    await keyboard.type('bow\n');
    await soon(() => fileIn(folder, 'rulebook.md')).toMatch(
      /\n## Credits\n\n- \*\*Thanks\*\*\n\n\{\{picture "bow"\}\}\n$/,
    );
    await page.getByRole('img', { name: 'Page 2' }).waitFor();
    expect(await axeFaults(page)).toEqual([]);
    expect((await scrollwork('check', folder)).status).toBe(0);
  });
});
