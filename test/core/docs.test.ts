import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CODES } from '../../src/core/codes.ts';
import { LIMITS } from '../../src/core/limits.ts';
import { CARD_SIZES } from '../../src/core/sizes.ts';
import { BUILT_IN_FIELDS } from '../../src/deck/deck.ts';
import { settingsSchema } from '../../src/deck/settings.ts';
import { diagnosticsOf, makeDeck, ROOT } from '../support/deck.ts';

function section(page, heading) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8');
  return text.split(/^##? /m).find((part) => part.startsWith(`${heading}\n`));
}

/** The cells of the table rows that start with a name in backticks. */
const rows = (page, heading) =>
  (section(page, heading).match(/^\| `.*/gm) ?? []).map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll('`', '')),
  );
const names = (page, heading) =>
  rows(page, heading)
    .map(([name]) => name)
    .sort();

test('diagnostics.md has every code once, with its severity, and no other', () => {
  const documented = rows('diagnostics.md', 'Codes').map(([code, severity]) => [code, severity]);
  expect(documented.sort()).toEqual(Object.entries(CODES).sort());
});

test('limits.md has every limit with its value', () => {
  const shown = ([name, value]) => [
    name,
    name.endsWith('Bytes') ? `${value / 2 ** 20} MB` : value.toLocaleString('en'),
  ];
  const documented = rows('limits.md', 'Limits').map(([name, value]) => [name, value]);
  expect(documented.sort()).toEqual(Object.entries(LIMITS).map(shown).sort());
});

test('deck.md has every setting, built-in field and card size', () => {
  expect(names('deck.md', 'Settings')).toEqual(Object.keys(settingsSchema.shape).sort());
  expect(names('deck.md', 'Fields')).toEqual([...BUILT_IN_FIELDS].sort());
  expect(rows('deck.md', 'Card sizes')).toEqual(
    Object.entries(CARD_SIZES).map(([name, { width, height }]) => [name, `${width} × ${height}`]),
  );
});

test("deck.md's first example is a sound deck", async () => {
  const [, example] = /```yaml\n([^`]*)```/.exec(section('deck.md', 'Decks'));
  expect(await diagnosticsOf(makeDeck({ 'cards.yaml': example }))).toEqual([]);
});
