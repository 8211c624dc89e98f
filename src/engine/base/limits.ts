/** Past these a deck is refused, quickly. docs/limits.md states them. */
export const LIMITS = {
  cards: 50_000,
  copies: 100_000,
  dataBytes: 50 * 2 ** 20,
  /** What the parts of a workbook that are read unpack to. */
  workbookBytes: 200 * 2 ** 20,
  /** In one sheet, counting the empty ones between them. */
  cells: 5_000_000,
  fileBytes: 500 * 2 ** 20,
  picturePixels: 100_000_000,
  /** Values that aliases may add to one YAML file. */
  aliasedValues: 1_000_000,
  /** How deeply lists, partials, elements or placeholders may nest. */
  depth: 64,
  /** Loop turns, partials and values in one drawing of a template. */
  templateSteps: 1_000_000,
  /** Elements in one drawing, with each `<use>` expanded. */
  elements: 200_000,
  /** Lines and curves in the file of an outline, and the separate paths that they make. */
  outlineSteps: 20_000,
  outlineLines: 3_000,
  /** Characters in one text, with its placeholders filled. */
  textLength: 1_000_000,
  /** Items and characters that one of the designer's checks goes through, over all cards. */
  checkSteps: 10_000_000,
  checkSeconds: 10,
  /** For painting one SVG file that has effects. */
  artSeconds: 30,
} as const;
