// Uses of Scrollwork 0.1.0 (commit 0ea32ff), on the files in stored/, which it wrote or accepted.
// Each takes the compiled program's `dist`, a `folder` with a copy of those files, and a way to `run` a command line
// in a folder. It gives what a user's own program could rely on.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runPreview } from '../preview/chromium.mjs';

/** Only their types are kept: wording may improve, digests vary, and Scrollwork may gain words to translate. */
const FREE = ['message', 'hint', 'note', 'look', 'stamp', 'revision', 'build', 'missing', 'change'];

const portable = (path) => path.replaceAll(sep, '/').replace(/-[\da-f]{10}\.png$/, '-DIGEST.png');
const setOf = (names) => Object.fromEntries(names.map((name) => [name, true]));
const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((path) => /\.\w+$/.test(path));
const replaceIn = (path, from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));

/** Gives the exit status, the JSON if it is asked for, and the files that are new. */
async function command({ run, folder }, line, inside = '') {
  const before = filesIn(folder);
  const { status, stdout } = await run(join(folder, inside), line.split(' '));
  const written = filesIn(folder).filter((path) => !before.includes(path) && !path.includes(`${sep}.`));
  return {
    status,
    ...(line.includes('--json') && { json: stdout && JSON.parse(stdout) }),
    written: setOf(written.map(portable)),
  };
}

const LINES = [
  'list game --json',
  'list game --players 2 --only cog,storm --strict --json',
  'list game/ships.xlsx --sheet Cards --root . --export copy.csv',
  'list game/quays.csv --encoding windows-1252 --export copy.xlsx',
  'list plain/cards.csv --strict --json',
  'list plain/broken.yaml --json',
  'check game --approved --strict --lang all --json',
  'check finished --approved --strict --json',
  'check game --lang pseudo --paper a4 --target png --json',
  'check plain/broken.yaml --json',
  'check plain/warned.yaml --strict --json',
  // This waives every warning of the release, so a code that is gone or has become an error is reported.
  'check plain/waivers.yaml --strict --json',
  'check nowhere --json',
  'build game --lang all --contact-sheet --booklet --strict --json',
  'build game --out o --paper a4 --backs separate --back-offset 1,0 --margin 0.25in --bleed 2 --gap 1 --marks lines --low-ink --players 2 --json',
  'build game --only cog --backs gutterfold --no-low-ink --json',
  'build game --backs sideways',
  'build plain/cards.csv --strict --json',
  'build finished --strict --json',
  'calibrate --paper letter --backs duplex-short --back-offset 1,1 --out o',
  'export png game --dpi 50 --bleed 1mm --lang de --json',
  'export mpc finished --only archer --json',
  'export gamecrafter finished --only archer --json',
  'export drivethru finished --only archer --json',
  'export press game --only hulk --json',
  'export tts game --only hulk --base-url https://example.com/cards/ --json',
  'export box game --thickness 2 --paper a4 --margin 5 --json',
  'translate de game --export de.xlf --json',
  'translate fr game --json',
  'status game --lang de --json',
  'proof game --only cog --json',
  'init new --example starter --json',
];

const importing = (ending) => async (program) => {
  rmSync(join(program.folder, 'game/locales/de.po'));
  const imported = await command(program, `translate de game --import returned/de.${ending} --json`);
  return { imported, checked: await command(program, 'check game --lang de --approved --strict --json') };
};

async function rewriting(program) {
  const read = (path) => readFileSync(join(program.folder, 'game', path), 'utf8');
  const approvals = read('approvals.yaml');
  const approved = await command(program, 'approve --lang all --json', 'game');
  await command(program, 'translate de', 'game');
  const lines = read('locales/de.po').match(/^(msgctxt|msgstr|# ).*/gm);
  return { approved, keepsApprovals: read('approvals.yaml') === approvals, catalogue: setOf(lines) };
}

async function changing(program) {
  const { folder } = program;
  cpSync(join(folder, 'game'), join(folder, 'old'), { recursive: true });
  replaceIn(join(folder, 'game/cards.yaml'), 'Reef the sails', 'Reef the sails now\n    count: 2');
  return {
    diff: await command(program, 'diff old game --json'),
    errata: await command(program, 'build game --since old --json'),
    check: await command(program, 'check game --approved --json'),
    approve: await command(program, 'approve game --only storm --json'),
  };
}

/** Each command with its flags, whether each takes a value, and its choices. */
async function help({ run, folder }) {
  const helpOf = async (...args) => (await run(folder, [...args, '--help'])).stdout;
  const flagsIn = (text) =>
    Object.fromEntries(
      text
        .split(/\n {2}(?=-)/)
        .slice(1)
        .map((entry) => [
          /--[\w-]+/.exec(entry)[0],
          {
            takesValue: /^\S+ </.test(entry),
            choices: setOf(/\(choices:([^)]*)/.exec(entry)?.[1].match(/[\w-]+/g) ?? []),
          },
        ]),
    );
  const main = await helpOf();
  const found = { scrollwork: flagsIn(main) };
  for (const [, name] of main.matchAll(/^ {2}(\w+) \[options\]/gm)) found[name] = flagsIn(await helpOf(name));
  return found;
}

function manifest({ dist }) {
  const { name, type, bin, exports } = JSON.parse(readFileSync(join(dist, '../package.json'), 'utf8'));
  return { name, type, bin, exports };
}

async function api({ dist, folder }) {
  const { load, check, build, ...others } = await import(pathToFileURL(join(dist, 'index.js')).href);
  const game = join(folder, 'game');
  const reading = { root: folder, sheet: 'Cards', strict: true };
  const sheets = { backs: 'separate', backOffset: [0.5, '1mm'], margin: 5, bleed: '0.05in', gap: 1, marks: 'none' };
  return {
    others: setOf(Object.keys(others)),
    loaded: await load(join(game, 'ships.xlsx'), reading),
    broken: await load(join(folder, 'plain/broken.yaml')),
    warned: await check(join(folder, 'plain/warned.yaml')),
    checked: await check(game, { strict: true, lang: 'de', paper: 'a4' }),
    built: await build(game, { ...sheets, out: join(folder, 'o'), lowInk: true, players: 2, only: ['cog'] }),
    misused: await build(game, { papr: 'a4' }).catch(({ name, message, hint }) => ({ name, message, hint })),
  };
}

async function mechanics({ dist }) {
  const game = await import(pathToFileURL(join(dist, 'swords-and-sails.js')).href);
  const values = game.EXPANSION_VALUES;
  const [cities, roll, card] = [
    { minor: 4, major: 2 },
    { dice: 2, sides: 3, plus: 1 },
    { id: 'cog', count: 4 },
  ];
  const bracket = { from: 2, to: 4, remove: 1 };
  const setup = { brackets: [bracket], cards: ['cog'], base: { cards: 60, replaced: [{ card: 'cog', count: 2 }] } };
  const calls = {
    afterFire: [cities, 'major', values],
    baseLeft: [setup],
    bracketFor: [setup, 3],
    cardsForSupporters: [3, values],
    changedIncome: [150, -33, values],
    changedPrice: [10, 2, -25, values],
    commandMorale: [[1, 3, 2, 1], values],
    commandRange: [values],
    copiesLeft: [card, setup, bracket],
    deckSizes: [[card], setup, bracket],
    describeBracket: [bracket],
    distribution: [roll],
    eventDrawn: [13, values],
    eventOdds: [values, 6],
    lootOdds: [[3, 7], 6, values],
    lootTurns: [[3, 7], 11, 6],
    oddsOf: [roll, (total) => total > 5],
    revoltPrice: ['support', cities, values],
    siegeDice: [cities, { minor: 1, major: 1 }, values],
    volleyDamage: [2, values],
    whoIsPaid: [{ cost: 60, shields: ['a', 'b'], hirer: 'c', playing: ['a'] }],
  };
  return Object.fromEntries(
    Object.entries(game).map(([name, value]) => [name, name in calls ? value(...calls[name]) : value]),
  );
}

/** The first event of each kind. Problems count once the whole deck is checked. */
async function firstNews(response) {
  const news = {};
  let text = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    for (const [, data] of text.matchAll(/^data: (.*)\n\n/gm)) {
      const event = JSON.parse(data);
      if (event.isChecked !== false) news[event.kind] ??= event;
    }
    if (news.hello && news.deck && news.problems) return news;
  }
}

async function preview({ dist, folder }) {
  replaceIn(join(folder, 'game/cards.yaml'), /^allow:.*/ms, '');
  const { url, stop } = await runPreview(join(dist, 'cli.js'), join(folder, 'game'), '--lang', 'de', '--paper', 'a4');
  try {
    const { look } = await (await fetch(`${url}look?lang=en&of=face&id=cog`)).json();
    const answers = {};
    for (const route of [
      '/',
      '/page.css',
      '/page.js',
      '/icon.svg',
      '/events?lang=en',
      '/card?lang=de&id=storm',
      '/card?lang=en&id=nobody',
      '/look?lang=en&of=back&id=cog',
      '/look?lang=de&of=rulebook&id=1',
      '/picture.svg?lang=en&of=face&id=cog&look=LOOK',
      '/picture.svg?lang=en&of=face&id=hulk&look=LOOK',
      '/thumbnail.jpg?lang=en&of=face&id=cog&look=LOOK&size=100',
      '/document?lang=en&of=sheets',
      '/document?lang=en&of=charts',
      '/download.pdf?lang=de&of=sheets',
      '/nowhere',
    ]) {
      const response = await fetch(new URL(route.replace('LOOK', look), url));
      const [type, saveAs] = ['content-type', 'content-disposition'].map((name) => response.headers.get(name));
      answers[route] = { status: response.status, type, ...(saveAs && { saveAs }) };
      if (type === 'text/event-stream') answers[route].news = await firstNews(response);
      else if (type === 'application/json') answers[route].json = await response.json();
      else answers[route].isEmpty = (await response.arrayBuffer()).byteLength === 0;
    }
    return answers;
  } finally {
    await stop();
  }
}

export const USES = {
  ...Object.fromEntries(LINES.map((line) => [line, (program) => command(program, line)])),
  ...Object.fromEntries(['xlsx', 'csv', 'xlf'].map((ending) => [`importing its ${ending} file`, importing(ending)])),
  'rewriting its approvals and catalogue': rewriting,
  'following a change to a card': changing,
  'its commands and flags': help,
  'its package': manifest,
  'its API': api,
  'its mechanics of Swords & Sails': mechanics,
  "its preview's routes": preview,
};

/** What a use gives, as plain data that is the same on any computer. */
export async function observe(name, program) {
  const steady = (key, value) => {
    if (FREE.includes(key)) return `any ${typeof value}`;
    // By position, so that more may follow.
    if (key === 'files' && value.length > 0) return { ...value };
    return typeof value === 'string' ? portable(value.replace(program.folder, '.')) : value;
  };
  return JSON.parse(JSON.stringify(await USES[name](program), steady));
}
