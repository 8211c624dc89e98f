import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { OPTIONS } from '../../src/apps/cli/command.ts';
import { COMMANDS } from '../../src/apps/cli/program.ts';
import { TARGETS } from '../../src/engine/output/targets/index.ts';
import { scrollwork } from '../support/deck.ts';
import { blocksOf, PAGES, proseOf, rowsIn, section, spansIn } from './manual.ts';

const PAGE = 'docs/commands.md';
const options = Object.values(OPTIONS);
const nameOf = (usage) => usage.split(' ')[0];
const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];

/** What `--help` lists, which includes the flags that every command with a deck is given. */
const flagsOf = new Map();
for (const name of COMMANDS.map(({ usage }) => nameOf(usage))) {
  const { stdout } = await scrollwork(name, '--help');
  flagsOf.set(name, stdout.match(/(?<=^ {2})--[a-z-]+/gm).sort());
}

/** Of the flags that belong to one target or another, those that this one takes. */
const targetFlags = new Map();
for (const [name, load] of Object.entries(TARGETS))
  targetFlags.set(
    name,
    (await load()).takes.map((choice) => OPTIONS[choice].long),
  );

describe('the page of commands', () => {
  const commands = rowsIn(section(PAGE, 'Commands'));

  test('has exactly the commands, each with its arguments and its flags', () => {
    const reading = rowsIn(section(PAGE, 'Reading the deck')).flatMap(([flag]) => flagsIn(flag));
    const documented = commands.map(([usage, , flags]) => [
      spansIn(usage)[0].toLowerCase(),
      [...flagsIn(flags), ...(usage.includes('[DECK]') ? reading : [])].sort(),
    ]);
    const real = COMMANDS.map(({ usage }) => [usage.replace(/[<>]/g, ''), flagsOf.get(nameOf(usage))]);
    expect(documented.sort()).toEqual(real.sort());
  });

  test('explains every flag once, with its value and all its choices', () => {
    const rows = rowsIn(section(PAGE, 'Flags')).map(([flag, meaning]) => [spansIn(flag)[0].toLowerCase(), meaning]);
    const typed = ({ flags }) => flags.replace(/[<>]/g, '');
    expect(rows.map(([flag]) => flag).sort()).toEqual([...new Set(options.map(typed))].sort());
    for (const option of options.filter(({ argChoices }) => argChoices))
      expect(spansIn(new Map(rows).get(typed(option))).sort()).toEqual([...option.argChoices].sort());
  });

  test('names every target, and export.md gives each its own flags', () => {
    const [, does] = commands.find(([usage]) => usage.startsWith('`export'));
    expect(spansIn(does)).toEqual(Object.keys(TARGETS));
    const rows = rowsIn(section('docs/export.md', 'Printers and exports'));
    expect(rows.map(([target, , flags]) => [spansIn(target)[0], flagsIn(flags)])).toEqual([...targetFlags]);
  });
});

describe('command lines', () => {
  // The real parser reads each line; only the work is left out.
  const ran = vi.fn(async () => true);
  beforeEach(() => {
    for (const command of COMMANDS) vi.spyOn(command, 'run').mockImplementation(ran);
  });
  afterEach(() => vi.restoreAllMocks());

  async function faultOf(line) {
    ran.mockClear();
    const { status, stderr } = await scrollwork(...line.match(/"[^"]*"|\S+/g));
    if (status !== 0) return stderr;
    const target = ran.mock.lastCall?.[0].target;
    if (target === undefined || target === 'TARGET') return undefined;
    if (!targetFlags.has(target)) return `there is no target ${target}`;
    const others = [...targetFlags.values()].flat().filter((flag) => !targetFlags.get(target).includes(flag));
    const stray = line.startsWith('export') && flagsIn(line).find((flag) => others.includes(flag));
    return stray ? `${target} does not take ${stray}` : undefined;
  }

  const linesOf = (page) =>
    [...blocksOf(page).flatMap(({ content }) => content.split('\n')), ...spansIn(proseOf(page))].flatMap(
      (text) =>
        /^\s*(?:- run: )?(?:npx )?scrollwork ([^#]+)/
          .exec(text.replace('npm start --', 'scrollwork build'))?.[1]
          .trim() ?? [],
    );

  test.each(['biuld', 'check --booklet', 'build --backs duplex', 'diff', 'export pdf', 'export mpc --dpi 600'])(
    'the wrong line "%s" is noticed',
    async (line) => expect(await faultOf(line)).toBeTruthy(),
  );

  test('all that the manual and --help show are accepted', async () => {
    const shown = PAGES.flatMap(linesOf);
    expect(shown.length).toBeGreaterThan(60);
    for (const line of new Set([...shown, ...COMMANDS.flatMap(({ examples }) => examples)]))
      expect(await faultOf(line), line).toBeUndefined();
  });

  test('a flag that a sentence names exists, and belongs to the command that it follows', () => {
    const all = [...options.map(({ long }) => long), '--help', '--version'];
    for (const page of PAGES)
      for (const span of spansIn(proseOf(page))) {
        const known = span.startsWith('--') ? all : flagsOf.get(nameOf(span));
        // The pages for programmers name other programs' flags too.
        if (known && !(known === all && /speed|architecture/.test(page)))
          expect(known, `${page}: ${span}`).toEqual(expect.arrayContaining(flagsIn(span)));
      }
  });
});
