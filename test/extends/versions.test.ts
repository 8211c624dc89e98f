import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LiveDeck } from '../../src/apps/live/live-deck.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { watchDisk } from '../../src/hosts/node/watcher.ts';
import { diffOf, git } from '../proofing/versions.ts';
import { edit, makeDeck } from '../support/deck.ts';
import { copy, exists, writeFile } from '../support/host.ts';
import { deckIn, expansion, games, OTTER, svg } from './support.ts';

const MARK = 'base/templates/partials/mark.svg.hbs';

function commit(folder) {
  git(folder, 'init', '-q');
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'First');
}

test("a sign-off is the expansion's own, and reopens when the base changes how its cards look", async () => {
  const { root, run, codes } = games();
  expect((await deckIn(root, 'base').run('approve')).status).toBe(0);
  expect(await codes('--approved')).not.toEqual([]);
  expect((await run('approve')).status).toBe(0);
  edit(root, 'base/cards.yaml', 'a fish', 'two fish');
  expect(await codes('--approved')).toEqual([]);
  edit(root, MARK, 'OLD', 'OLDER');
  expect((await run('check', '--approved')).stderr).toContain('Otter');
});

test('a git revision has the base as it then was', async () => {
  const { root, deck, run } = games({}, makeDeck);
  commit(root);
  edit(root, MARK, 'OLD', 'OLDER');
  edit(root, 'base/cards.yaml', 'a fish', 'two fish');
  expect(await diffOf('HEAD', deck, '--root', root)).toMatchObject({
    changed: [{ id: 'otter' }],
    files: ['../base/cards.yaml', `../${MARK}`],
  });
  expect((await run('build', '--since', 'HEAD')).stdout).toContain('1 card');
});

test('an earlier version with no base beside it is drawn with the present one, and says so', async () => {
  const { root, deck, run } = games(
    { 'reef/cards.yaml': expansion(`${OTTER}, ${OTTER.replace('otter', 'pup')}`) },
    makeDeck,
  );
  const backup = makeDeck();
  copy(deck, backup);
  commit(deck);
  edit(deck, 'cards.yaml', 'cost: 2', 'cost: 3');
  for (const old of ['HEAD', backup]) {
    expect(await diffOf(old, deck, '--root', root)).toMatchObject({
      changed: [{ id: 'otter' }],
      files: ['cards.yaml'],
    });
    expect((await run('diff', old)).stderr).toContain('the base game as it is now');
  }
  expect(exists(join(root, 'base/output'))).toBe(false);
});

test("the preview follows the base's files, and a base that is named later", async () => {
  const { root, deck: folder } = games({ 'reef/cards.yaml': expansion().replace('base', 'later') }, makeDeck);
  const deck = await LiveDeck.open(nodeHost, watchDisk, { deck: folder, root });
  onTestFinished(() => deck.close());
  const codesAfter = async (change) => {
    change();
    await deck.refresh();
    const state = await deck.stateOf('en');
    const drawer = state.view?.drawer;
    for (const card of drawer?.edition.game.cards ?? []) drawer.draw(card, 'face');
    return deck.problemsOf(state).map(({ code }) => code);
  };
  expect(await codesAfter(() => {})).toEqual(['missing-file']);
  expect(await codesAfter(() => copy(join(root, 'base'), join(root, 'later')))).toEqual([]);
  expect(await codesAfter(() => edit(folder, 'cards.yaml', 'later', 'base'))).toEqual([]);
  expect(
    await codesAfter(() =>
      writeFile(join(root, 'base/templates/cards/crew.svg.hbs'), svg(':wavelet: <icon name="wavelet"/>')),
    ),
  ).toContain('unknown-icon');
  const icon = '<svg viewBox="0 0 9 9"><rect width="5" height="5"/></svg>';
  expect(await codesAfter(() => writeFile(join(root, 'base/templates/icons/wavelet.svg'), icon))).toEqual([]);
  expect(await codesAfter(() => edit(root, 'base/rules.yaml', 'cost > 0', 'cost != 2'))).toEqual(['free-crew']);
});
