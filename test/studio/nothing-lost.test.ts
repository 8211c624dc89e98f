import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CARDS, FACE, smallDeck } from '../preview/support.ts';
import { edit } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, soon } from './support.ts';

const EDITOR = 'screen=files&file=cards.yaml';

const editor = (page) => page.getByRole('textbox', { name: 'cards.yaml' });
const saveState = (page) => soon(() => page.locator('.save-state').textContent());

/** Types at the end of the first line, which is the title. */
async function addToTitle(page, words) {
  await editor(page).press('Control+Home');
  await page.keyboard.press('End');
  await page.keyboard.type(words);
}

const titled = (title) => CARDS.replace('Tools', title);

describeStudio('no edit is lost', ({ open, serve }) => {
  /** Types while the server is stopped. Gives the function that starts it again, and opens its new address. */
  async function typedOffline(folder, words) {
    const { page, server, context } = await open(folder, EDITOR);
    await editor(page).waitFor();
    await server.stop();
    await addToTitle(page, words);
    await page.getByRole('alert').getByText('not saved yet').waitFor();
    const restart = async (game = folder) => {
      const again = await serve(game, '--port', new URL(server.url).port);
      const tab = await context.newPage();
      await tab.goto(again.url);
      return { tab, again };
    };
    return { page, restart };
  }

  test('what is typed while the server is stopped is shown as unsaved, and saved once when it is back', async () => {
    const folder = smallDeck();
    const { page, restart } = await typedOffline(folder, ' of war');
    await saveState(page).toBe('Not saved');
    expect(await axeFaults(page)).toEqual([]);
    await restart();
    await saveState(page).toBe('Saved');
    expect(fileIn(folder, 'cards.yaml')).toBe(titled('Tools of war'));
  });

  test('a tab asks before it closes on it, and the next tab on that game saves it', async () => {
    const [folder, other] = [smallDeck(), smallDeck()];
    const { page, restart } = await typedOffline(folder, ' of war');
    const asked = page.waitForEvent('dialog');
    await Promise.all([page.close({ runBeforeUnload: true }), asked.then((dialog) => dialog.accept())]);
    const { tab: onOther, again } = await restart(other);
    await saveState(onOther).toBe('Saved');
    await Promise.all([onOther.close(), again.stop()]);
    const { tab } = await restart();
    await tab.getByText('left unsaved last time are saved now').waitFor();
    expect([fileIn(folder, 'cards.yaml'), fileIn(other, 'cards.yaml')]).toEqual([titled('Tools of war'), CARDS]);
  });

  test.each([
    ['Use mine', 'Tools of war'],
    ["Keep the file's", 'Toys'],
  ])('a clash shows both versions, and overwrites nothing until "%s"', async (choice, title) => {
    const folder = smallDeck();
    const { page, restart } = await typedOffline(folder, ' of war');
    const theirs = titled('Toys').replace('Warm.', 'Cosy.');
    writeFileSync(join(folder, 'cards.yaml'), theirs);
    await restart();
    const dialog = page.getByRole('dialog', { name: 'This was changed somewhere else' });
    expect(await dialog.getByLabel('In the file now').inputValue()).toContain('title: Toys');
    expect(await dialog.getByLabel('Yours').inputValue()).toContain('title: Tools of war');
    expect(fileIn(folder, 'cards.yaml')).toBe(theirs);
    await dialog.getByRole('button', { name: choice, exact: true }).click();
    await saveState(page).toBe('Saved');
    expect(fileIn(folder, 'cards.yaml')).toBe(titled(title).replace('Warm.', 'Cosy.'));
    await soon(() => editor(page).innerText()).toMatch(new RegExp(`^title: ${title}\n`));
  });

  test('two tabs follow each other and the disk, and share one history', async () => {
    const folder = smallDeck();
    const { page, server, context } = await open(folder, EDITOR);
    const second = await context.newPage();
    await second.goto(`${server.url}&${EDITOR}`);
    await editor(second).press('Control+End');
    await Promise.all([addToTitle(page, ' of war'), second.keyboard.type('# The end')]);
    await soon(() => fileIn(folder, 'cards.yaml')).toBe(`${titled('Tools of war')}# The end`);
    edit(folder, 'cards.yaml', 'Warm.', 'Cosy.');
    for (const tab of [page, second]) await soon(() => editor(tab).innerText()).toMatch(/of war.*Cosy.*The end/s);
    await second.reload();
    const undo = second.getByRole('button', { name: /^Undo/ });
    await soon(async () => {
      if (await undo.isEnabled()) await second.keyboard.press('Control+z');
      return fileIn(folder, 'cards.yaml');
    }).toBe(CARDS.replace('Warm.', 'Cosy.'));
  });

  test('an edit waits for a folder that was renamed', async () => {
    const folder = smallDeck();
    const { page } = await open(folder, EDITOR);
    await editor(page).waitFor();
    let isMoved = false;
    await page.route('**/call', (route) => {
      const isFirstWrite = !isMoved && route.request().postData().includes('files.write');
      if (isFirstWrite) renameSync(folder, `${folder}-moved`);
      isMoved ||= isFirstWrite;
      return route.continue();
    });
    await addToTitle(page, '!');
    await page
      .getByRole('alert')
      .getByText(/not saved yet.*is gone/)
      .waitFor();
    renameSync(`${folder}-moved`, folder);
    await soon(() => fileIn(folder, 'cards.yaml')).toBe(titled('Tools!'));
  });

  test("a deck's words and drawings stay words and drawings wherever they are shown", async () => {
    const markup = '<img id="ran" src="x" onerror="window.ran = 1">';
    const script = '<script>top.ran = 1</script>';
    const folder = smallDeck({
      'cards.yaml': CARDS.replace(/Tools|Axe(?=\n)|heavy/g, `'${markup}'`),
      'art/mark.svg': `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2" onload="top.ran = 1">${script}<circle r="1"/></svg>`,
      'templates/cards/default.svg.hbs': FACE.replace(
        '</svg>',
        `<image href="art/mark.svg" width="9" height="9"/></svg>`,
      ),
      'rulebook.md': `# Rules\n\n${script}${markup}\n`,
    });
    const { page } = await open(folder, 'card=axe&file=art/mark.svg');
    await page.getByRole('heading', { name: markup, level: 1 }).waitFor();
    for (const name of ['Cards', 'Look', 'Layout', 'Pieces', 'Rulebook', 'Gallery', 'Files']) {
      await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click();
      await page.getByRole('main', { name }).locator('img').first().waitFor();
      expect(await page.evaluate(() => [window.ran, document.querySelector('#ran')])).toEqual([undefined, null]);
    }
  });
});
