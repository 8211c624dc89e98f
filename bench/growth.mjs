// Whether time and memory grow in step with a ten times larger rulebook, catalogue, workbook, text box and deck.
import { join } from 'node:path';
import { cards, lines, run, stringsToImport, translate, words, write } from './decks.mjs';
import { described, inScratchFolder, measure, printHead, printRow, scrollwork, summary } from './measure.mjs';

// Usage: growth.mjs [PART OF A WORKLOAD'S NAME]
const [only = ''] = process.argv.slice(2);
const RUNS = 3;
const TIMES = 10;

const side = (content) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="gold"/>${content}</svg>`;

/** Distinct two-sided pieces, drawn alike whatever their shape. */
const pieces = (shape) => (deck, size) => {
  const name = '<textbox y="12" width="20" align="center" font-size="8pt" min-size="5pt">{{name}}</textbox>';
  write(deck, {
    'cards.yaml': `components: { pieces: { cards: cards.csv, ${shape} } }\n`,
    'cards.csv': cards(size),
    'templates/cards/default.svg.hbs': side(`<icon name="two-coins" x="6" y="3" size="8"/>${name}`),
    'templates/backs/default.svg.hbs': side('<icon name="anchor" x="5" y="5" size="10"/>'),
  });
  return { args: ['build', deck] };
};

/** Each writes its deck, and gives the command to measure and what undoes a run of it. */
const WORKLOADS = {
  'Rulebook, sections': [
    // Ten times as many are nearly the million characters that a rulebook can have.
    80,
    (deck, size) => {
      const section = (n) =>
        `${n % 10 ? '##' : '#'} Rule ${n}\n\n${words(150, n)}.\n\n- ${words(12, n)}\n- ${words(9)}\n\n| A | B |\n|---|---|\n| ${n} | ${words(4)} |\n`;
      write(deck, { 'cards.yaml': 'cards: [{ name: Ace }]\n', 'rulebook.md': lines(size, section) });
      return { args: ['build', deck] };
    },
  ],
  'Catalogue imported, strings': [2000, stringsToImport],
  'Catalogue checked, strings': [
    2000,
    (deck, size) => {
      translate(deck, size);
      return { args: ['check', deck, '--lang', 'de'] };
    },
  ],
  'Workbook, rows': [
    4000,
    (deck, size) => {
      write(deck, { 'cards.csv': cards(size) });
      run('list', join(deck, 'cards.csv'), '--export', join(deck, 'cards.xlsx'));
      return { args: ['list', join(deck, 'cards.xlsx'), '--json'] };
    },
  ],
  'Poker cards built': [2000, pieces('size: poker')],
  'Round tokens built': [2000, pieces('shape: circle, size: 20mm')],
  'One text box, words': [
    10_000,
    (deck, size) => {
      const side = Math.ceil(Math.sqrt(size) * 5);
      const box = `<textbox width="${side}" height="${side}" font-size="12pt" min-size="4pt" align="justify">{{text}}</textbox>`;
      write(deck, {
        'cards.yaml': `size: ${side}x${side}mm\nprint: { paper: ${side + 20}x${side + 20}mm }\ncards: [{ name: Ace, text: "${words(size).replaceAll('coin', '**coin**')}" }]\n`,
        'templates/cards/default.svg.hbs': `<svg xmlns="http://www.w3.org/2000/svg">${box}</svg>`,
      });
      return { args: ['build', deck] };
    },
  ],
};

await inScratchFolder((folder) => {
  printHead('Work', 'Small', `${TIMES} times larger`, 'Time', 'Memory');
  for (const [index, [name, [size, prepare]]] of Object.entries(WORKLOADS).entries()) {
    if (!name.includes(only)) continue;
    const [small, large] = [size, TIMES * size].map((each) => {
      const { args, reset } = prepare(join(folder, `${index}-${each}`), each);
      const once = () => {
        reset?.();
        return measure(scrollwork(...args));
      };
      return summary(Array.from({ length: RUNS }, once));
    });
    const growth = (key) => `${(large[key] / small[key]).toFixed(1)} ×`;
    printRow(
      `${name}: ${size.toLocaleString('en')}`,
      described(small),
      described(large),
      growth('seconds'),
      growth('megabytes'),
    );
  }
});
