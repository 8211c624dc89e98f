import { join } from 'node:path';
import { expect, it } from 'vitest';
import { memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { readBytes, readText } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

it('builds clean in every language that ships, each declared in its PDFs', { tags: 'long' }, async () => {
  const out = memoryDeck();
  const flags = ['--lang', 'all', '--strict', '--only', 'plague,khazar-elite', '--out', out];
  expect(await scrollwork('build', ROOT, ...flags)).toMatchObject({ status: 0, stderr: '' });
  for (const [language, name] of Object.entries({ en: 'Plague', de: 'Pest', ru: 'Чума', ar: 'الطاعون' })) {
    const { metadata, pages } = await readPdf(readBytes(join(out, language, 'cards-a4-selection.pdf')));
    expect([metadata.language, pages[0].text]).toEqual([language, expect.stringContaining(name)]);
    // The first loot number stands where the reader starts.
    expect(pages[0].text).toContain(language === 'ar' ? '10/6' : '6/10');
  }
});

it.each(['de', 'ru', 'ar'])('says that %s is model-translated', (language) => {
  expect(readText(join(ROOT, `locales/${language}.po`)).split('msgid')[0]).toMatch(/model-translated/i);
});
