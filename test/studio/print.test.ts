import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { makeDeck, scrollwork } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, openBackend, soon } from './support.ts';

const SETTINGS = '# Mine\ntitle: Tools\nsize: poker\ncards: cards.csv\n';
const TABLE = 'Name,Count,Text\nAxe,8,Chop.\nSaw,3,Cut.\n';
const GAME = { 'cards.yaml': SETTINGS, 'cards.csv': TABLE, 'rulebook.md': '# Tools\n\nTake turns.\n' };
const manyCards = (count) => ({
  'cards.yaml': SETTINGS,
  'cards.csv': `Name\n${Array.from({ length: count }, (_, at) => `Tool ${at}\n`).join('')}`,
});

const inBase64 = (entries) =>
  Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]));
const filesIn = ({ name, bytes }) =>
  inBase64(name.endsWith('.zip') ? Object.entries(unzipSync(bytes)) : [[name, bytes]]);

/** What a command writes below a folder of its output. */
async function written(command, folder, below, ...flags) {
  const out = makeDeck();
  const { files } = JSON.parse((await scrollwork(...command, folder, '--out', out, '--json', ...flags)).stdout);
  return inBase64(files.map(({ path }) => [relative(join(out, below), path), readFileSync(path)]));
}

describe('printing from the studio', () => {
  test.each([
    ['sheets', { paper: 'letter', backs: 'separate', lowInk: true }, '--paper letter --backs separate --low-ink'],
    ['sheets', { only: ['saw'], bleed: '2 mm' }, '--only saw --bleed 2mm'],
    ['png', { dpi: 150 }, '--dpi 150'],
    ['tts', { baseUrl: 'https://example.com/a' }, '--base-url https://example.com/a'],
    ['mpc', {}, ''],
    ['press', {}, ''],
    ['box', {}, ''],
    ['cutter', { marks: 'silhouette' }, '--marks silhouette'],
  ])(
    '%s with %o has the bytes that the command writes, and the pages that were shown',
    async (product, choices, flags) => {
      const folder = makeDeck(GAME);
      const { call } = await openBackend(folder);
      const preview = await call('print.preview', { product, ...choices });
      const { download, files } = await call('print.make', { product, ...choices });
      expect(readdirSync(folder).sort()).toEqual(Object.keys(GAME).sort());
      const [command, below] = product === 'sheets' ? [['build'], 'en'] : [['export', product], `en/${product}`];
      expect(filesIn(download)).toEqual(await written(command, folder, below, ...flags.split(' ').filter(Boolean)));
      expect(preview.files.filter(({ pages }) => pages).map(({ name, shown }) => [name, shown.length])).toEqual(
        files.filter(({ pages }) => pages).map(({ name, pages }) => [name, pages]),
      );
    },
  );

  test('the bundle and the calibration page each come as one file', async () => {
    const folder = makeDeck(GAME);
    const { call } = await openBackend(folder);
    const name = 'print-and-play-a4.pdf';
    expect(filesIn((await call('print.make', { product: 'bundle' })).download)).toEqual({
      [name]: (await written(['build'], folder, 'en', '--bundle'))[name],
    });
    const { download } = await call('print.make', { product: 'calibration' });
    await scrollwork('calibrate', folder);
    expect(Buffer.from(download.bytes)).toEqual(readFileSync(join(folder, 'output/calibration-a4.pdf')));
  });

  test('a saved object with no address names pictures that are really there', async () => {
    const folder = makeDeck(GAME);
    const { download } = await (await openBackend(folder)).call('print.make', { product: 'tts' });
    const saved = Buffer.from(filesIn(download)['tools-en.json'], 'base64').toString();
    expect(existsSync(new URL(/"FaceURL": "(.*?)"/.exec(saved)[1]))).toBe(true);
  });

  test('a template that all cards use is broken, so there is no file and no offer of a draft', async () => {
    const broken = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9"><circle r="21/></svg>';
    const { call } = await openBackend(makeDeck({ ...GAME, 'templates/cards/default.svg.hbs': broken }));
    const made = await call('print.make', { product: 'sheets' });
    expect(made).toMatchObject({
      ok: false,
      mayDraft: false,
      download: undefined,
      problems: [{ file: 'templates/cards/default.svg.hbs' }],
    });
  });

  test.each([
    ['sheets', 'laid out', 2],
    ['png', 'checked', 2],
    ['png', 'painted', 136],
  ])('cancelling %s while cards are %s stops the work', async (product, _, moment) => {
    const { backend, studio } = await openBackend(makeDeck(manyCards(135)));
    const { pause } = studio.host;
    let pauses = 0;
    studio.host = Object.assign(Object.create(null), studio.host, {
      async pause() {
        if (++pauses === moment) await backend.call({ id: 'stop', name: 'cancel', args: 'job' });
        await pause();
      },
    });
    const { failure } = await backend.call({ id: 'job', name: 'print.make', args: { product } });
    // Several cards are painted at once.
    expect([failure?.kind, pauses < moment + 10]).toEqual(['cancelled', true]);
  });
});

describeStudio('the print dialog', ({ open }) => {
  test('refuses a faulty card, offers a draft, leads to the card, prints once it is mended, and keeps the choices', async () => {
    const folder = makeDeck({ ...GAME, 'cards.csv': `${TABLE}Awl,many,Poke.\n` });
    const { page } = await open(folder, 'screen=components&print=yes');
    const button = page.getByRole('button', { name: /^Download/ });
    const downloaded = async () => {
      const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
      return filesIn({ name: download.suggestedFilename(), bytes: readFileSync(await download.path()) });
    };
    await page.getByText('This would not print as it should').waitFor();
    expect(await button.isDisabled()).toBe(true);
    await page.getByRole('button', { name: 'Print a draft anyway' }).click();
    await page.getByRole('img', { name: 'Cards, page 1' }).waitFor();
    expect(await downloaded()).toEqual(await written(['build'], folder, 'en', '--draft'));
    await page.getByRole('button', { name: 'No draft' }).click();
    await page.getByRole('button', { name: 'Go to Awl' }).click();
    expect(page.url()).toMatch(/screen=data&card=awl$/);

    writeFileSync(join(folder, 'cards.csv'), TABLE);
    await page.keyboard.press('Control+p');
    await page.getByLabel('Paper', { exact: true }).selectOption('letter');
    await page.getByLabel('Rulebook', { exact: true }).uncheck();
    await page.getByText('cards-letter.pdf').waitFor();
    await page.getByText('11 cards on 2 sheets').waitFor();
    await page.getByRole('button', { name: 'Keep as this game’s settings' }).click();
    await soon(() => fileIn(folder, 'cards.yaml')).toBe(SETTINGS.replace('cards:', 'print:\n  paper: letter\ncards:'));
    const name = 'cards-letter.pdf';
    expect(await downloaded()).toEqual({ [name]: (await written(['build'], folder, 'en'))[name] });
    await page.getByText('Actual size').waitFor();
    expect(await axeFaults(page)).toEqual([]);
  });
});
