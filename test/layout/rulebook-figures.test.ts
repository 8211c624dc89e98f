import { expect, it } from 'vitest';
import { readPdf } from '../support/pdf.ts';
import { typeset } from './rulebook-support.ts';

it('lets a chart leave out its title in the rulebook, and trims the room that it had', async () => {
  const chart = `<svg width="170" height="150">{{#unless @embedded}}<textbox>Own title</textbox>{{/unless}}
    <textbox y="60">Rows</textbox></svg>`;
  const book = await typeset('Above\n\n{{chart "tides"}}\n\nBelow', { 'templates/charts/tides.svg.hbs': chart });
  expect(book.text.trim()).toBe('Above Rows Below');
  expect(book.at('Below').y - book.at('Above').y).toBeLessThan(25);
  expect((await readPdf(book.bytes('charts-a4.pdf'))).pages[0].text).toContain('Own title');
});
