import { expect } from 'vitest';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';

export const FACE = 'templates/cards/default.svg.hbs';
export const CARD = 'cards:\n  - name: One\n';

export const svg = (body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 63.5 88.9">${body}</svg>`;
export const face = (body) => ({ [FACE]: svg(body) });
export const words = (text) => face(`<textbox width="50" height="50">${text}</textbox>`);
export const icon = (file) => ({ ...face('<icon name="own" size="20"/>'), 'templates/icons/own.svg': file });
export const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

export const smallDeck = (files, newDeck = memoryDeck) => newDeck({ 'cards.yaml': CARD, ...files });

/** Expects an error with a place and a hint, among no more messages than a person would read. */
export async function expectRefusal(folder, code, ...flags) {
  const found = await diagnosticsOf(folder, ...flags);
  expect(found).toContainEqual(
    expect.objectContaining({
      code,
      severity: 'error',
      file: expect.stringMatching(/\w/),
      hint: expect.stringMatching(/\w/),
    }),
  );
  expect(JSON.stringify(found).length).toBeLessThan(5000);
  return found;
}
