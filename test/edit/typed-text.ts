import fc from 'fast-check';

const PIECES = [
  ...['Draw a card', 'word', 'é', '火', '😀', 'yes', 'null', 'true', '007', '3', '1.10', '+1', '~', ':fire:', '---'],
  ...' \n\t:#*&!|>\'"%@`,;=-?{}[]\\\u00a0',
  ' ',
  ' ',
];

/** Text full of the signs that mean something in YAML, JSON and CSV. */
export const typedText = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));
