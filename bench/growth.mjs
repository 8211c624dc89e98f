// Whether time and memory grow in step with a ten times larger rulebook, catalogue, workbook, text box and deck.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { po } from 'gettext-parser';
import { described, inScratchFolder, measure, printHead, printRow, scrollwork, summary } from './measure.mjs';

// Usage: growth.mjs [PART OF A WORKLOAD'S NAME]
const [only = ''] = process.argv.slice(2);
const RUNS = 3;
const TIMES = 10;

const WORDS = 'ship sail oar mast coin toll levy fleet march siege harbour treaty ransom winter banner'.split(' ');
const words = (count, seed = 0) =>
  Array.from({ length: count }, (_, at) => WORDS[(at * at + seed * 7 + at) % WORDS.length]).join(' ');
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const cards = (count) =>
  `id,name,cost,text\n${lines(count, (n) => `c${n},Card ${n},${n % 9},Pay ${n} and **take** ${words(12, n)}.`)}\n`;
const run = (...args) => execFileSync(process.execPath, scrollwork(...args).slice(1), { stdio: 'ignore' });

function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

const CATALOGUE = 'locales/de.po';

/** Writes a deck with this many strings, all translated. It gives the catalogue as it was before that. */
function translate(deck, strings) {
  write(deck, { 'cards.yaml': 'cards: cards.csv\n', 'cards.csv': cards(strings / 2) });
  run('translate', 'de', deck);
  const untranslated = readFileSync(join(deck, CATALOGUE), 'utf8');
  const table = po.parse(untranslated);
  for (const entry of Object.values(table.translations).flatMap(Object.values))
    if (entry.msgid) entry.msgstr = [`${entry.msgid} ja`];
  write(deck, { [CATALOGUE]: po.compile(table) });
  return untranslated;
}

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
  'Catalogue imported, strings': [
    2000,
    (deck, size) => {
      const untranslated = translate(deck, size);
      run('translate', 'de', deck, '--export', join(deck, 'de.xlsx'));
      const reset = () => write(deck, { [CATALOGUE]: untranslated });
      return { args: ['translate', 'de', deck, '--import', join(deck, 'de.xlsx')], reset };
    },
  ],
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
