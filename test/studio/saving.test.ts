import fs, { mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { pack, unpack } from '../../src/apps/studio/wire.ts';
import { CARDS, smallDeck } from '../preview/support.ts';
import { edit, makeDeck } from '../support/deck.ts';
import { fileIn, openBackend } from './support.ts';

const cost = (number, base = CARDS) => ({ path: 'cards.yaml', base, text: base.replace('cost: 3', `cost: ${number}`) });
const everything = (folder) =>
  Object.fromEntries(readdirSync(folder, { recursive: true }).map((path) => [path, fileIn(folder, path)]));

/** Has the disk fill up at a write of this content. Gives the function that makes room again. */
function fillDiskAt(content) {
  const real = fs.writeFileSync;
  const spy = vi.spyOn(fs, 'writeFileSync').mockImplementation((path, bytes) => {
    if (Buffer.from(bytes).toString() !== content) return real(path, bytes);
    real(path, content.slice(0, 2));
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
  });
  const makeRoom = () => syncBuiltinESMExports(spy.mockRestore());
  syncBuiltinESMExports();
  onTestFinished(makeRoom);
  return makeRoom;
}

describe('the history', () => {
  test('edits of one step are undone together, however long the pause between them', async () => {
    const folder = makeDeck({ 'a.txt': 'one' });
    const { backend, call } = await openBackend(folder);
    onTestFinished(() => vi.useRealTimers());
    for (const [minute, step] of ['first', 'second', 'second'].entries()) {
      vi.setSystemTime(minute * 60_000);
      const args = { path: 'a.txt', text: `at ${minute}`, force: true };
      await backend.call({ id: args.text, name: 'files.write', args, step });
    }
    await call('undo');
    expect(fileIn(folder, 'a.txt')).toBe('at 0');
  });

  test('any edits, all undone, leave the folder as it was, and done again as it became', async () => {
    const path = fc.constantFrom('a.txt', 'art/b.txt', 'art/deep/c.txt', 'rulebook.md');
    const step = fc.oneof(
      fc.tuple(fc.constant('files.write'), fc.record({ path, text: fc.string(), force: fc.constant(true) })),
      fc.tuple(fc.constant('files.remove'), fc.record({ path })),
      fc.tuple(fc.constant('files.rename'), fc.record({ path, to: path })),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 8 }), async (steps) => {
        const folder = makeDeck({ 'a.txt': 'one\r\ntwo\r\n' });
        const { call, studio } = await openBackend(folder);
        const before = everything(folder);
        for (const [name, args] of steps) await call(name, args).catch(({ kind }) => expect(kind).toBe('refused'));
        const after = everything(folder);
        while (studio.state().undo) await call('undo');
        expect(everything(folder)).toEqual(before);
        while (studio.state().redo) await call('redo');
        expect(everything(folder)).toEqual(after);
      }),
      { numRuns: 25 },
    );
  });

  test('typing is one step, and undoing it keeps what another program changed since', async () => {
    const folder = smallDeck();
    const { call, studio } = await openBackend(folder);
    await call('files.write', cost(31));
    await call('files.write', { ...cost(314), base: cost(31).text });
    edit(folder, 'cards.yaml', 'Warm.', 'Hot.');
    await call('undo');
    expect(fileIn(folder, 'cards.yaml')).toBe(CARDS.replace('Warm.', 'Hot.'));
    expect(studio.state()).toMatchObject({ undo: undefined, redo: 'Edit cards.yaml' });
    await call('redo');
    expect(fileIn(folder, 'cards.yaml')).toBe(cost(314).text.replace('Warm.', 'Hot.'));
  });

  test('undoing never overwrites a line that another program changed', async () => {
    const folder = smallDeck();
    const { call } = await openBackend(folder);
    await call('files.write', cost(4));
    edit(folder, 'cards.yaml', 'cost: 4', 'cost: 9');
    await expect(call('undo')).rejects.toThrow('another program has changed the same part of cards.yaml');
    expect(fileIn(folder, 'cards.yaml')).toBe(cost(9).text);
  });
});

describe('saving', () => {
  test('an edit that is sent twice is made once', async () => {
    const folder = makeDeck();
    const { backend } = await openBackend(folder);
    const call = { id: 'once', name: 'files.add', args: { added: [{ path: 'a.txt', content: 'a' }] } };
    expect(await backend.call(call)).toEqual(await backend.call(call));
    expect(readdirSync(folder)).toEqual(['a.txt']);
  });

  test('a save by another program while an edit is worked out is kept', async () => {
    const folder = smallDeck();
    const { studio } = await openBackend(folder);
    let runs = 0;
    await studio.edit((draft) => {
      draft.setText('cards.yaml', draft.text('cards.yaml').replace('cost: 3', 'cost: 4'));
      if (++runs === 1) edit(folder, 'cards.yaml', 'Warm.', 'Hot.');
      return { label: 'Change cost' };
    });
    expect(fileIn(folder, 'cards.yaml')).toBe(cost(4).text.replace('Warm.', 'Hot.'));
  });

  test('a full disk leaves every file as it was, and the same edit is saved once there is room', async () => {
    const folder = smallDeck();
    const { backend, studio } = await openBackend(folder);
    const before = everything(folder);
    const added = ['first', 'second'].map((content) => ({ path: `art/${content}.txt`, content }));
    const call = { id: 'both', name: 'files.add', args: { added } };
    const makeRoom = fillDiskAt('second');
    expect((await backend.call(call)).failure).toMatchObject({
      kind: 'unsaved',
      message: 'art/second.txt cannot be written: the disk is full',
    });
    expect(everything(folder)).toEqual(before);
    expect(studio.state().undo).toBeUndefined();
    makeRoom();
    await backend.call(call);
    expect(readdirSync(join(folder, 'art'))).toEqual(['first.txt', 'second.txt']);
  });

  test('an edit waits for a folder that was renamed', async () => {
    const folder = smallDeck();
    const { call } = await openBackend(folder);
    renameSync(folder, `${folder}-moved`);
    await expect(call('files.write', cost(4))).rejects.toMatchObject({ kind: 'unsaved' });
    renameSync(`${folder}-moved`, folder);
    await call('files.write', cost(4));
    expect(fileIn(folder, 'cards.yaml')).toBe(cost(4).text);
  });

  test('nothing is written outside the deck or in a hidden folder, not even through a link', async () => {
    const [folder, outside] = [smallDeck(), makeDeck({ 'theirs.txt': 'theirs' })];
    mkdirSync(join(folder, '.git'));
    symlinkSync(outside, join(folder, 'way'));
    symlinkSync(join(outside, 'theirs.txt'), join(folder, 'link.txt'));
    symlinkSync(join(outside, 'new.txt'), join(folder, 'loose.txt'));
    symlinkSync(join(folder, '.git'), join(folder, 'art'));
    const { call } = await openBackend(folder);
    for (const path of ['../x', join(outside, 'x'), 'way/x', 'way/a/x', 'link.txt', 'loose.txt', '.git/x', 'art/x'])
      await expect(call('files.write', { path, text: 'mine', force: true }), path).rejects.toMatchObject({
        kind: 'refused',
        hint: expect.not.stringContaining('fault in Scrollwork'),
      });
    expect(everything(outside)).toEqual({ 'theirs.txt': 'theirs' });
    expect(readdirSync(join(folder, '.git'))).toEqual([]);
  });

  test('a link inside the deck stays a link', async () => {
    const folder = makeDeck();
    writeFileSync(join(folder, 'real.yaml'), CARDS);
    symlinkSync('real.yaml', join(folder, 'cards.yaml'));
    await (await openBackend(folder)).call('files.write', cost(4));
    expect(fileIn(folder, 'real.yaml')).toBe(cost(4).text);
    expect(fs.readlinkSync(join(folder, 'cards.yaml'))).toBe('real.yaml');
  });
});

test('a call crosses the wire with its bytes', () => {
  const value = { text: 'a\nb', all: [Uint8Array.of(10, 0, 255), { empty: new Uint8Array() }], none: null };
  expect(unpack(pack({ ...value, file: Buffer.from('x') }))).toEqual({ ...value, file: Uint8Array.of(120) });
});
