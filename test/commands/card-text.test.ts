import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const WEB_TEXT = JSON.stringify([
  {
    name: 'Customs',
    text: '<p>Choose one:</p><ul><li>Pay 2&nbsp;coins.</li><li>Crate &amp; ♠.</li></ul><hr><u>Once</u>&mdash;2<sup>nd</sup>',
  },
  { name: 'Audit', text: '<levy>Levy 3</levy> Gain 2[coin].' },
  { name: 'Toll', text: '<levy>Levy 1</levy> <fee>Fee</fee>' },
]);

async function built(path, ...flags) {
  const out = memoryDeck();
  const { status, stderr } = await scrollwork('build', path, '--out', out, ...flags);
  const { pages } = await readPdf(readBytes(join(out, 'en/cards-a4.pdf')));
  return { status, stderr, text: pages[0].text.replace(/\s+/g, ' ') };
}

test("a card database prints, and its one warning's lines mend it", async () => {
  const folder = memoryDeck({ 'web.json': WEB_TEXT });
  const found = await diagnosticsOf(join(folder, 'web.json'));
  expect(found).toMatchObject([{ code: 'unknown-tag', message: expect.stringContaining('<levy> and <fee>') }]);
  const { text } = await built(join(folder, 'web.json'));
  expect(text).toMatch(/Choose one: • Pay 2 coins\. • Crate & ♠ ?\. Once—2 ?nd/);
  expect(text).toContain('<levy>Levy 3</levy> Gain 2[coin].');

  const settings = found[0].hint.replace(/^.*\n/, '');
  const mended = await built(memoryDeck({ 'web.json': WEB_TEXT, 'cards.yaml': settings }), '--strict');
  expect(mended.status).toBe(0);
  expect(mended.text).toContain('Levy 3 Gain 2 .');
});

test('notation on card after card gets a note, which passes --strict', async () => {
  const folder = memoryDeck({ 'c.csv': 'name,text\nA,Pay [coin] [sic]\nB,Gain [coin]\nC,{T}: lose [coin]\n' });
  const { status, stderr } = await built(join(folder, 'c.csv'), '--strict');
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /note: \[coin\] prints as typed.*\n +cards: "c.csv"\n +replace:\n +"\[coin\]": ":two-coins:"\n(?! )/,
  );
});

test('a stray tag is a warning at its cell, and an error for a press', async () => {
  const file = join(
    memoryDeck({ 'c.csv': 'name,needs,text\nKite,Wood:Cloth:String,<b>Fly:</b> pay:coins:now.</i>\n' }),
    'c.csv',
  );
  expect(await diagnosticsOf(file)).toMatchObject([{ code: 'stray-tag', severity: 'warning', line: 2, column: 3 }]);
  const { text } = await built(file);
  expect(text).toContain('Wood:Cloth:String');
  expect(text).toContain('Fly: pay now.');
  const press = await scrollwork('export', 'press', file, '--out', memoryDeck());
  expect(press).toMatchObject({ status: 1, stderr: expect.stringContaining('error[stray-tag]') });
});
