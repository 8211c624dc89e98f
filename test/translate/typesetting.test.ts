import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { contentOf } from '../template/support.ts';
import { built, editionOf, pdfOf, textOf, tinyDeck, translated } from './languages-support.ts';

const box = (attributes = 'width="54"') => `<textbox x="5" y="5" font-size="10pt" ${attributes}>{{text}}</textbox>`;

/** The face of a card whose text is translated. */
async function faceIn(language, text, translation, { face = box(), files = {} } = {}) {
  const folder = tinyDeck({ card: { text, cost: 25 }, face, files });
  await translated(folder, language, { [text]: translation });
  const edition = await editionOf(folder, language);
  const content = contentOf(edition.face(edition.game.cards[0]));
  expect(edition.problems.list()).toEqual([]);
  return { ...content, folder };
}

/** The characters and icons of one line, from left to right. */
function seen({ runs, shapes }) {
  const marks = shapes.map(({ box }) => ({ x: box.x, text: '◆' }));
  for (const { x, size, glyphs } of runs) {
    let pen = x;
    for (const { text, advance } of glyphs) {
      marks.push({ x: pen, text });
      pen += advance * size;
    }
  }
  return marks
    .sort((a, b) => a.x - b.x)
    .map(({ text }) => text)
    .join('');
}

const backwards = (word) => [...word].reverse().join('');

it.each([
  ['ar', 'ادفع', 'من', 'Amiri'],
  ['he', 'שלם', 'אל', 'Frank Ruhl Libre'],
])('orders %s with digits, an icon and Latin words', async (language, pay, to, family) => {
  const face = await faceIn(language, 'Pay {cost} :coins: to Old Rus.', `${pay} {cost} :coins: ${to} Old Rus.`);
  expect(seen(face)).toBe(`.Old Rus ${backwards(to)} ◆ 25 ${backwards(pay)}`);
  const last = face.runs.reduce((a, b) => (a.right > b.right ? a : b));
  expect([last.right, last.font.family]).toEqual([expect.closeTo(59, 1), family]);
});

it('runs Arabic digits from the left, in a row that runs from the right', async () => {
  const face = '<row width="60" gap="2"><textbox>{{text}}</textbox><textbox>{{cost}}</textbox></row>';
  const files = { 'locales/ar.yaml': 'digits: arab' };
  expect(seen(await faceIn('ar', 'Pay', 'ادفع', { face, files }))).toBe(`٢٥${backwards('ادفع')}`);
});

it('parts an Arabic list with its own comma, and keeps a bound before its number', async () => {
  const face = '<textbox>{{text}} {{list 1 2}} {{percent 0.001 symbol=false}}</textbox>';
  const line = seen(await faceIn('ar', 'Pay', 'ادفع', { face }));
  expect(line.replace(/\p{Cf}/gu, '')).toBe(`<1 2 ،1 ${backwards('ادفع')}`);
});

it("mirrors the rulebook's tables, columns and booklet", async () => {
  const filler = Array.from({ length: 70 }, (_, index) => `${1000 + index}\n\n`).join('');
  const folder = tinyDeck({ files: { 'rulebook.md': `| 111 | 222 |\n|---|---|\n| 3 | 4 |\n\n${filler}` } });
  await translated(folder, 'he');
  const sidesIn = async (language) => {
    const { pages } = await built(folder, language, 'rulebook-a4', '--booklet');
    const xOf = (words) => pages[1].items.find(({ text }) => text === words).x;
    const [outside] = (await pdfOf(folder, language, 'rulebook-a4-booklet')).pages;
    const title = outside.items.find(({ text }) => text === 'Mills');
    const halves = [xOf('1000') / pages[1].width, xOf('1050') / pages[1].width, title.x / outside.width];
    return [xOf('111') < xOf('222'), ...halves.map((share) => share < 0.5)].map((isLeft) =>
      isLeft ? 'left' : 'right',
    );
  };
  expect(await sidesIn('en')).toEqual(['left', 'left', 'right', 'right']);
  expect(await sidesIn('he')).toEqual(['right', 'right', 'left', 'left']);
});

it('breaks Thai between words', async () => {
  const { lines } = await faceIn('th', 'Attack', 'ทหารโจมตีเมือง', { face: box('width="11"') });
  expect(lines).toEqual(['ทหาร', 'โจมตี', 'เมือง']);
});

it('draws the Devanagari short i before its consonant', async () => {
  const [{ font, glyphs }] = (await faceIn('hi', 'Fort', 'किला')).runs;
  const [consonant] = (await faceIn('hi', 'Fort', 'क')).runs[0].glyphs;
  expect([font.family, glyphs.findIndex(({ id }) => id === consonant.id)]).toEqual(['Noto Sans Devanagari', 1]);
});

it.each([
  ['tr', 'şehir ılık', 'ŞEHİR ILIK'],
  ['de', 'Straße in', 'STRASSE IN'],
])('upper-cases in %s', async (language, text, expected) => {
  expect((await faceIn(language, 'Road', text, { face: box('text-transform="uppercase"') })).lines).toEqual([expected]);
});

it("sets Japanese in the deck's own font, with no line that starts or ends on the wrong mark", async () => {
  const text = '傭兵は「都市」を攻撃し、カードを受け取る。';
  const files = { 'fonts/japanese.otf': readBytes(join(ROOT, 'test/text/fonts/japanese.otf')) };
  const { lines, runs, folder } = await faceIn('ja', 'Attack', text, { face: box('width="15"'), files });
  expect(lines.join('')).toBe(text);
  expect(lines.length).toBeGreaterThan(5);
  expect(lines.filter((line) => /^[、。」ー]|「$/.test(line))).toEqual([]);
  expect([...new Set(runs.map(({ font }) => font.family))]).toEqual(['Fixture Japanese']);
  const pdf = await built(folder, 'ja');
  expect([pdf.metadata.language, textOf(pdf).replaceAll(' ', '')]).toEqual(['ja', expect.stringContaining(text)]);
});
