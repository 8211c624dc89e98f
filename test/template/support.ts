import { relative } from 'node:path';
import { expect } from 'vitest';
import { IDENTITY, multiply, transformBox, transformPoint } from '../../src/engine/base/geometry.ts';
import { plainDiagnostic } from '../../src/engine/base/problems.ts';
import { boundsOf } from '../../src/engine/scene/walk.ts';
import { memoryDeck, openEdition } from '../support/deck.ts';

export const FACE = 'templates/cards/default.svg.hbs';
export const PT = 25.4 / 72;

/** The body starts on line 2. */
export const svg = (body, root = 'viewBox="0 0 63.5 88.9"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${root}>\n${body}\n</svg>`;

export const partial = (name, text) => ({ [`templates/partials/${name}.svg.hbs`]: text });

/** Every shape and text of a scene in drawing order, with its box on the card. */
export function leavesOf(node, outer = IDENTITY, opacity = 1) {
  if (node.kind === 'text' && !boundsOf(node)) return [{ ...node, matrix: outer, opacity }];
  if (node.kind !== 'group') return [{ ...node, matrix: outer, opacity, box: transformBox(outer, boundsOf(node)) }];
  const matrix = multiply(outer, node.transform ?? IDENTITY);
  return node.children.flatMap((child) => leavesOf(child, matrix, opacity * (node.opacity ?? 1)));
}

export function contentOf(node) {
  const leaves = leavesOf(node);
  const runs = leaves.flatMap(({ runs = [], matrix, fill, outline, opacity }) =>
    runs.map((run) => {
      const [x, y] = transformPoint(matrix, run.x, run.y);
      const [width, size] = [run.width * matrix[0], run.size * matrix[0]];
      const text = run.words
        .flat()
        .map((glyph) => glyph.text)
        .join('');
      return { ...run, glyphs: run.words.flat(), x, y, width, right: x + width, size, text, fill, outline, opacity };
    }),
  );
  const shapes = leaves.filter(({ kind }) => kind === 'shape');
  const boxes = shapes.map(({ box }) => [box.x, box.y, box.width, box.height].map((each) => +each.toFixed(2) + 0));
  const lines = [...new Set(runs.map(({ y }) => y))].map((y) =>
    runs
      .filter((run) => run.y === y)
      .map(({ text }) => text)
      .join('')
      .trim(),
  );
  return { runs, shapes, boxes, lines };
}

/** Draws every face of a small deck, and gives the first. */
export async function attemptToDraw(body, { card = {}, others = [], deck = {}, files = {}, root } = {}) {
  const cards = [{ name: 'Knight', ...card }, ...others];
  const folder = memoryDeck({
    'cards.yaml': JSON.stringify({ format: 1, title: 'Test', ...deck, cards }, undefined, 1),
    [FACE]: svg(body, root),
    ...files,
  });
  const edition = await openEdition(folder);
  const faces = edition.game.cards.map((each) => edition.face(each));
  const problems = () =>
    edition.problems
      .list()
      .map(plainDiagnostic)
      .map((each) => ({ ...each, file: relative(folder, each.file) }));
  return { ...contentOf(faces[0]), face: faces[0], faces, edition, problems };
}

export async function draw(body, options) {
  const drawn = await attemptToDraw(body, options);
  expect(drawn.problems()).toEqual([]);
  return drawn;
}

/** What a text box with this content prints. */
export const printed = async (content, options) =>
  (await draw(`<textbox>${content}</textbox>`, options)).lines.join('\n');

/** The one problem of a template. */
export async function faultOf(body, options) {
  const problems = (await attemptToDraw(body, options)).problems();
  expect(problems).toHaveLength(1);
  return problems[0];
}

/** Matches a problem in the face's template. */
export const fault = (code, line, hint, file = FACE) => ({ code, file, line, hint: expect.stringContaining(hint) });
