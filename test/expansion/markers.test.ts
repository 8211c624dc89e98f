import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryDeck, openEdition, ROOT, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { renderPdfPage } from '../support/pdf.ts';

test('each faction has round markers, whose look and number are marked as assumed', async () => {
  const { game, project } = await openEdition(ROOT);
  const markers = game.cards.filter(({ component }) => component.shape.kind === 'circle');
  expect(markers.map(({ fields }) => [fields.faction, fields.assumed])).toEqual(
    Object.keys(project.rules.data.factions).map((faction) => [faction, ['count', 'art']]),
  );
});

test('they fill one sheet, white on the side that a print without backs has', async () => {
  const out = memoryDeck();
  const { stdout } = await scrollwork('build', ROOT, '--component', 'markers', '--out', out, '--strict', '--json');
  expect(JSON.parse(stdout).files).toMatchObject([{ cards: 56, sheets: 1, pages: 2 }]);
  const inked = async (page: number) => {
    const { pixels } = await renderPdfPage(readBytes(join(out, 'en/markers-a4.pdf')), page, 50);
    return pixels.filter((blue, at) => at % 4 === 2 && blue < 200).length / (50 / 25.4) ** 2;
  };
  const area = 56 * Math.PI * (19.05 / 2) ** 2;
  expect((await inked(1)) / area).toBeLessThan(0.5);
  expect((await inked(2)) / area).toBeGreaterThan(0.9);
});
