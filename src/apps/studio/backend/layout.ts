import { strToU8 } from 'fflate';
import { basename } from 'pathe';
import { sameBytes } from '../../../engine/base/bytes.ts';
import { countsOf } from '../../../engine/base/collections.ts';
import { colourText, WHITE } from '../../../engine/base/colour.ts';
import { DeckFiles } from '../../../engine/base/files.ts';
import {
  type Box,
  boxOf,
  grow,
  IDENTITY,
  type Matrix,
  multiply,
  pathData,
  scaleOf,
  transformPath,
} from '../../../engine/base/geometry.ts';
import { listed } from '../../../engine/base/messages.ts';
import { ignoreProblems, Problems, UsageError } from '../../../engine/base/problems.ts';
import { openProject } from '../../../engine/commands/open/project.ts';
import { addPicture, type PickedPicture } from '../../../engine/edit/add-picture.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { keepWordsOnBacks } from '../../../engine/edit/game/components.ts';
import { columnsOf } from '../../../engine/edit/layout/columns.ts';
import { editLayout } from '../../../engine/edit/layout/edit.ts';
import { layersOf, splitSide } from '../../../engine/edit/layout/layers.ts';
import type { LayoutEdit } from '../../../engine/edit/layout/model.ts';
import { openSide } from '../../../engine/edit/layout/source.ts';
import type { Side } from '../../../engine/model/game.ts';
import { toSvg } from '../../../engine/output/svg.ts';
import { coloursIn, type SceneNode } from '../../../engine/scene/nodes.ts';
import { Edition } from '../../../engine/template/edition.ts';
import { Templates } from '../../../engine/template/templates.ts';
import { FontLibrary } from '../../../engine/text/fonts/library.ts';
import { BLEED_MM } from '../../live/components.ts';
import { lookOf } from '../../live/questions.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';

export interface SideName {
  readonly card: string;
  readonly side: Side;
  readonly lang?: string;
}

export interface Changing extends SideName {
  readonly edit: LayoutEdit;
  /** For the picture that is added, or for those that are set. */
  readonly picture?: PickedPicture;
  /** How far to move the layers afterwards, in the same step. */
  readonly shift?: { readonly x: number; readonly y: number };
  readonly run?: string;
  /** The last note, which is not said again. */
  readonly told?: string;
}

const PALETTE_SIZE = 16;

async function open(studio: Studio, { card: id, lang }: SideName) {
  const { drawer, language } = await studio.view(lang || undefined);
  const card = drawer.edition.game.cards.find((each) => each.id === id);
  if (!card) throw new UsageError(`there is no card "${id}" any more`, 'choose another card');
  return { drawer, edition: drawer.edition, card, language, withBleed: grow(boxOf(card.component.size), BLEED_MM) };
}

const pictureOf = async ({ host }: Studio, scene: SceneNode, view: Box, isOnPaper = false) => ({
  type: 'image/svg+xml',
  bytes: strToU8(await toSvg(host, [scene], view, isOnPaper ? { background: WHITE } : {})),
});

/** Path data on the card, and how far a line along it reaches to each side. */
function silhouetteOf(node: SceneNode, by: Matrix): { path: string; isFilled: boolean; reach: number }[] {
  if (node.kind === 'group')
    return node.children.flatMap((child) => silhouetteOf(child, multiply(by, node.transform ?? IDENTITY)));
  if (node.kind !== 'shape') return [];
  const reach = ((node.stroke?.width ?? 0) * scaleOf(by)) / 2;
  return [{ path: pathData(transformPath(by, node.path), 1), isFilled: node.fill !== undefined, reach }];
}

/** The same deck with the draft's templates. */
function withTemplatesOf(draft: Draft, { project, settings: { locale, typesetterFor } }: Edition): Edition {
  const { folder, root, base } = project.files;
  const files = Object.assign(new DeckFiles(draft.host, folder, root), { base });
  const templates = new Templates(files, project.game.settings, ignoreProblems, project.cache);
  return new Edition({ ...project, templates }, new Problems(), { locale, typesetterFor, marksFaults: true });
}

function withPicture(edit: LayoutEdit, path: string): LayoutEdit {
  if (edit.type === 'add') return { ...edit, layer: { kind: 'picture', source: path } };
  return edit.type === 'set' ? { ...edit, attributes: { href: path } } : edit;
}

export const layout = {
  questions: {
    /** The layers come with their picture, so that the two always agree. The picture is left out if its look is `known`. */
    async side(studio: Studio, name: SideName & { known?: string }) {
      const { drawer, edition, card, language } = await open(studio, name);
      const counts = [...countsOf(coloursIn(drawer.draw(card, name.side).scene).map(colourText))];
      const palette = counts.sort(([, one], [, other]) => other - one).map(([colour]) => colour);
      const layers = layersOf(edition, card, name.side);
      const { look = '', paint } = (await lookOf(studio.deck, { lang: language, of: name.side, id: card.id })) ?? {};
      const picture = look === name.known ? undefined : await paint?.();
      return { ...layers, palette: palette.slice(0, PALETTE_SIZE), look, picture };
    },

    /** The side in three pictures, so that the page can move the middle one by itself. That one shows `view`. */
    async parts(studio: Studio, name: SideName & { keys: readonly string[]; view: Box }) {
      const { edition, card, language, withBleed } = await open(studio, name);
      const { below, selected, above } = splitSide(edition, card, name.side, name.keys);
      return {
        look: (await lookOf(studio.deck, { lang: language, of: name.side, id: card.id }))?.look,
        below: await pictureOf(studio, below, withBleed, true),
        selected: await pictureOf(studio, selected, name.view),
        above: await pictureOf(studio, above, withBleed),
      };
    },

    /** Where each drawn shape has ink, since its box says little of that. */
    async silhouettes(studio: Studio, name: SideName) {
      const { edition, card } = await open(studio, name);
      return [...(openSide(edition, card, name.side).trace?.byKey ?? [])]
        .filter(([, [first]]) => first?.kind === 'shape' || first?.kind === 'line')
        .map(([key, turns]) => ({
          key,
          inks: turns.flatMap(({ drawing, outer }) => (drawing ? silhouetteOf(drawing.marker, outer) : [])),
        }));
    },

    /** How the side would look after an edit. */
    async trial(studio: Studio, name: SideName & { edit: LayoutEdit }) {
      const { edition, card, withBleed } = await open(studio, name);
      const draft = studio.draft();
      editLayout(draft, edition, card, name.side, name.edit);
      return pictureOf(studio, withTemplatesOf(draft, edition)[name.side](card), withBleed, true);
    },

    /** What a component's layouts can be made of. */
    materials(studio: Studio, { component }: { component: string }) {
      const { game, icons, fonts } = studio.project();
      const cards = game.cards.filter((card) => card.component.name === component);
      return {
        columns: columnsOf(cards, icons),
        fonts: fonts.families().filter((family) => fonts.hasOwn(family) || !/Emoji|Math|Symbols/.test(family)),
      };
    },
  },

  edits: {
    async change(studio: Studio, { edit, picture, shift, run, told, ...name }: Changing, draft: Draft) {
      const { edition, card } = await open(studio, name);
      // Its keys may mean other layers now, so there is nothing that the user could choose to keep.
      if (edit.version !== openSide(edition, card, name.side).version)
        throw new UsageError('this layout has just changed, so your last change was not made', 'make it again');
      const first = picture ? withPicture(edit, await addPicture(draft, picture)) : edit;
      const { note, ...made } = editLayout(draft, edition, card, name.side, first);
      const reopen = () => openProject(draft.host, studio.location(), new Problems());
      if (name.side === 'back' && draft.changes().some(({ before }) => !before))
        await keepWordsOnBacks(draft, studio.project(), card.component, reopen);
      const said = { run, told: note, note: note === told ? undefined : note };
      if (!shift) return { ...made, ...said };
      const freed = withTemplatesOf(draft, edition);
      const { version } = openSide(freed, card, name.side);
      const move = { type: 'move', keys: made.keys, dx: shift.x, dy: shift.y, version } as const;
      return { ...editLayout(draft, freed, card, name.side, move), ...said };
    },

    async addFont({ host }: Studio, { name, bytes }: { name: string; bytes: Uint8Array }, draft: Draft) {
      const path = `fonts/${basename(name)}`;
      const hint = 'choose a file that ends in .ttf, .otf, .woff or .woff2; unpack a zip first';
      if (!/\.(ttf|otf|ttc|otc|woff2?)$/i.test(name)) throw new UsageError(`${name} is not a font`, hint);
      const library = await FontLibrary.open(host, [{ name, read: () => bytes }]);
      const [broken] = library.broken;
      if (broken) throw new UsageError(`${name} cannot be used: ${broken.reason}`, 'download it again');
      const families = library.families().filter((family) => library.hasOwn(family));
      if (families.length === 0) throw new UsageError(`${name} comes with Scrollwork`, 'choose it from the list');
      if (draft.has(path) && !sameBytes(draft.bytes(path), bytes))
        throw new UsageError(`the game has another font in ${path}`, 'rename the new file, and add it again');
      draft.write(path, bytes);
      return { label: `Add the font ${listed(families, 'and')}`, families };
    },
  },
} satisfies Area;
