import { DeckFiles } from '../../src/engine/base/files.ts';
import { IDENTITY, multiply, transformBox } from '../../src/engine/base/geometry.ts';
import { whenLoaded } from '../../src/engine/base/loader.ts';
import { Problems } from '../../src/engine/base/problems.ts';
import { Draft } from '../../src/engine/edit/draft.ts';
import { editLayout } from '../../src/engine/edit/layout/edit.ts';
import { layersOf } from '../../src/engine/edit/layout/layers.ts';
import { coloursOf } from '../../src/engine/scene/nodes.ts';
import { boundsOf } from '../../src/engine/scene/walk.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { Templates } from '../../src/engine/template/templates.ts';

export const flat = (layers) => layers.flatMap((layer) => [layer, ...flat(layer.children)]);

/** Every shape, text and picture of a scene, with its box on the card and its colours. */
export function inkOf(node, matrix = IDENTITY) {
  if (node.kind === 'group')
    return node.children.flatMap((child) => inkOf(child, multiply(matrix, node.transform ?? IDENTITY)));
  const box = boundsOf(node);
  const colours = JSON.stringify(coloursOf(node));
  return box ? [{ ...transformBox(matrix, box), colours }] : [];
}

export const isNear = (one, other, dx = 0, dy = 0, within = 0.02) =>
  one.colours === other.colours &&
  [one.x + dx - other.x, one.y + dy - other.y, one.width - other.width, one.height - other.height].every(
    (gap) => Math.abs(gap) <= within,
  );

/** Whether two scenes have the same ink in the same places, in any order. */
export function looksSame(one, other) {
  const [inks, others] = [inkOf(one), inkOf(other)];
  return inks.length === others.length && inks.every((ink) => others.some((each) => isNear(ink, each, 0, 0, 0.03)));
}

/** A side of a card. `after` gives it as an edit leaves it, and saves nothing. */
export async function sideOf(edition, id, side = 'face') {
  const card = edition.game.cards.find((each) => each.id === id) ?? edition.game.cards[0];
  const [shown, scene] = await whenLoaded(() => [layersOf(edition, card, side), edition[side](card)]);
  const { project } = edition;
  const all = flat(shown.layers);
  const layer = (name) => all.find(({ label, key }) => label === name || key === name);
  return {
    ...shown,
    edition,
    scene,
    all,
    layer,
    keys: (...names) => names.map((name) => layer(name).key),
    text: (file = shown.file) => project.files.text(file).text,
    faults: () => edition.problems.list().map(({ code }) => code),
    async after(change) {
      const { folder, root, base, host } = project.files;
      const draft = new Draft(host, folder);
      const edit = { version: shown.version, ...change };
      const result = await whenLoaded(() => editLayout(draft, edition, card, side, edit));
      const files = Object.assign(new DeckFiles(draft.host, folder, root), { base });
      const problems = new Problems();
      const templates = new Templates(files, project.game.settings, problems.report, project.cache);
      const next = new Edition({ ...project, files, templates }, problems, edition.settings);
      return { ...(await sideOf(next, card.id, side)), result, changes: draft.changes() };
    },
  };
}
