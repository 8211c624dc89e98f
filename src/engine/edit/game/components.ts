// Adds, changes and removes a game's components.

import { basename } from 'pathe';
import { rounded, type Size } from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import { UsageError } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { asList, type Fields, isFields, type Key, type Value, valueAt } from '../../base/values.ts';
import { CARDS, type Component } from '../../model/game.ts';
import { isPath } from '../../model/read/collect-cards.ts';
import { OTHER_OUTPUTS } from '../../model/read/components.ts';
import { CUT_SETTINGS, isOutlinePath } from '../../model/settings.ts';
import { CARD_SIZES, namedSize, pieceSize } from '../../model/sizes.ts';
import type { Project } from '../../template/project.ts';
import type { Draft } from '../draft.ts';
import { editSettings, freeName, setSetting } from '../settings.ts';
import { addFile, type CardImport, importCards, type Upload } from './new-game.ts';
import { keysOf, valueUnder, writtenIn, writtenOf } from './written.ts';

/** A component's settings as they are typed. An empty one is not set. */
export interface Design {
  readonly title?: string;
  readonly shape?: string;
  readonly size?: string;
  readonly orientation?: string;
  readonly corner?: string;
  readonly backs?: string;
  /** An SVG file, to be its shape. */
  readonly outline?: Upload;
}

/** Where a new component's pieces come from. */
export type Filling =
  | { readonly rows: string }
  | { readonly from: CardImport }
  | { readonly split: string; readonly field: string; readonly value: string | number };

const bothSides = ({ width, height }: Size) => `${rounded(width)}x${rounded(height)}mm`;

function sizeFor(shape: string, { width, height }: Size): string {
  if (shape === 'rectangle') return bothSides({ width, height });
  return `${rounded(isOutlinePath(shape) ? Math.max(width, height) : Math.min(width, height))}mm`;
}

export function designOf({ size, settings }: Component): Required<Omit<Design, 'outline'>> {
  const { title = '', shape = 'rectangle', corner = '', print } = settings;
  const orientation = size.width > size.height ? 'landscape' : 'portrait';
  return { title, shape, size: sizeFor(shape, size), orientation, corner: String(corner), backs: print?.backs ?? '' };
}

const withOutline = (draft: Draft, { outline, ...design }: Design): Design =>
  outline ? { ...design, shape: addFile(draft, { ...outline, path: `shapes/${basename(outline.path)}` }) } : design;

/** What a change brings with it: a new shape has another kind of size, and both sides as typed say which way is up. */
function completed(component: Component, design: Design): Design {
  const { shape, size } = design;
  if (shape === undefined) return /\d\D*x/.test(size ?? '') ? { orientation: '', ...design } : design;
  const fresh = { size: sizeFor(shape, component.size), orientation: '', corner: '' };
  return { ...fresh, ...design, shape: shape === 'rectangle' ? '' : shape };
}

/** Gives the deck a place for settings, if it has none. */
const mainFileOf = (draft: Draft, project: Project) => editSettings(draft, project, () => undefined);

/** The components that have no cards of their own, and take them out of the top-level ones. */
const takersIn = ({ components }: Fields) =>
  Object.entries(isFields(components) ? components : {}).flatMap(([name, own]) => (valueAt(own, 'cards') ? [] : name));

function refuseIfSplit(written: Fields, what: string): void {
  const takers = takersIn(written);
  if (takers.length === 0) return;
  const message = `these cards cannot ${what} while ${listed(takers, 'and')} are taken out of them`;
  throw new UsageError(message, 'take these out as a set of their own too, or remove the other sets');
}

/** Beside other components, only a named one has a shape. The cards move as text, so that their comments stay. */
function nameTopLevel(draft: Draft, main: string): void {
  const before = writtenIn(draft, main);
  refuseIfSplit(before, 'have a shape of their own');
  const [block = ''] = /^cards:.*\n?(?:(?:(?:#.*)?\r?\n)*[ \t-].*\n?)*/m.exec(draft.text(main)) ?? [];
  const cards = block.trim().includes('\n') ? 'to be moved' : (before.cards ?? '.');
  for (const key of ['cards', ...CUT_SETTINGS]) if (key in before) setSetting(draft, main, [key], undefined);
  const cut = ['size', ...CUT_SETTINGS].flatMap((key) => (before[key] === undefined ? [] : [[key, before[key]]]));
  setSetting(draft, main, ['components', CARDS], { ...Object.fromEntries(cut), cards });
  // The deck's own size, which the other components fall back on, can only be that of a card.
  if (!namedSize(String(before.size ?? 'poker'), CARD_SIZES)) setSetting(draft, main, ['size'], undefined);
  const moved = (_: string, indent: string) => block.trimEnd().replace(/^(?=.)/gm, indent);
  draft.setText(main, draft.text(main).replace(/^( +)cards: to be moved$/m, moved));
  const after = valueUnder(writtenIn(draft, main), ['components', CARDS, 'cards']);
  if (JSON.stringify(after) !== JSON.stringify(before.cards ?? '.'))
    throw new UsageError('the cards cannot be moved into a component', `move them under "components:" in ${main}`);
}

export function changeComponent(draft: Draft, project: Project, component: Component, given: Design): void {
  const main = mainFileOf(draft, project);
  const design = { ...completed(component, withOutline(draft, given)) };
  const isTopLevel = () => keysOf(writtenIn(draft, main), component.name).length === 0;
  const set = (keys: readonly Key[], value: string | undefined) =>
    value !== undefined && setSetting(draft, main, keys, value || undefined);
  const hasOthers = writtenIn(draft, main).components !== undefined;
  if (isTopLevel() && (design.title || (hasOthers && (design.shape || design.corner)))) nameTopLevel(draft, main);
  else if (isTopLevel() && hasOthers) {
    const { width, height } = pieceSize(design.size ?? '') ?? component.size;
    const isTurned = design.orientation && (design.orientation === 'landscape') !== width > height;
    if (isTurned) design.size = bothSides({ width: height, height: width });
    design.orientation = undefined;
    // Those with no size of their own would change too.
    for (const other of design.size ? project.game.components : [])
      if (other.isNamed && other.settings.size === undefined && other.shape.kind === 'rectangle')
        set(['components', other.name, 'size'], other.size.name);
  }
  const keys = keysOf(writtenIn(draft, main), component.name);
  const { title, backs, ...cut } = design;
  if (keys.length > 0) set([...keys, 'title'], title);
  for (const [key, value] of Object.entries(cut)) set([...keys, key], value as string | undefined);
  set([...keys, 'print', 'backs'], backs);
  const written = writtenIn(draft, main);
  const size = keys.length === 0 && !CUT_SETTINGS.some((key) => key in written) && pieceSize(String(written.size));
  if (size && !namedSize(String(written.size), CARD_SIZES)) set(['size'], bothSides(size));
}

/** Says whether a back that names another card shows that card's face, or those words. */
export function setPairing(draft: Draft, project: Project, { name }: Component, isPaired: boolean): void {
  setSetting(draft, project, [...keysOf(writtenOf(draft, project.game), name), 'pair-backs'], isPaired);
}

/** Beside a new template for backs, a word that is some card's name would stand for that card, and two would print as one. */
export async function keepWordsOnBacks(
  draft: Draft,
  before: Project,
  component: Component,
  reopen: () => Promise<Project | undefined>,
): Promise<void> {
  const cardsIn = (read?: Project) => read?.game.cards.filter((card) => card.component.name === component.name) ?? [];
  const isPaired = (read?: Project) => cardsIn(read).some(({ reverse }) => reverse !== undefined);
  const hasWords = cardsIn(before).some(({ fields }) => fields.back) && !isPaired(before);
  if (hasWords && isPaired(await reopen())) setPairing(draft, before, component, false);
}

/** Whether some of a component's cards can be taken out for another. */
export function canSplit(written: Fields, { name, settings }: Component): boolean {
  const isPlainTopLevel = keysOf(written, name).length === 0 && !CUT_SETTINGS.some((key) => key in written);
  const isInFiles = asList(settings.cards).every((item) => isPath(item) || valueAt(item, 'file') !== undefined);
  return isPlainTopLevel || (settings.where === undefined && isInFiles);
}

function settingsFor(draft: Draft, main: string, name: string, filling: Filling): Fields {
  if ('from' in filling) return importCards(draft, filling.from);
  if ('rows' in filling) {
    const cards = freeName(draft, name, '.csv');
    draft.write(cards, filling.rows);
    return { cards };
  }
  const written = writtenIn(draft, main);
  const keys = keysOf(written, filling.split);
  const shared = (keys.length > 0 ? ['cards', 'sheet', 'encoding', 'columns', 'defaults'] : []).flatMap((key) => {
    const value = valueUnder(written, [...keys, key]);
    return value === undefined ? [] : [[key, value as Value]];
  });
  const where = `${filling.field.replace(/[ -]/g, '_')} == ${JSON.stringify(filling.value)}`;
  return { ...Object.fromEntries(shared), where };
}

/** Returns its name, which is made from its title. */
export function addComponent(draft: Draft, project: Project, given: Design, filling: Filling): string {
  const { title = '', backs, ...cut } = withOutline(draft, given);
  const main = mainFileOf(draft, project);
  const before = writtenIn(draft, main);
  const hasPictures = before.cards === undefined && before.components === undefined;
  if (CUT_SETTINGS.some((key) => key in before)) nameTopLevel(draft, main);
  else if (hasPictures) setSetting(draft, main, ['cards'], '.');
  const taken = [CARDS, ...OTHER_OUTPUTS, ...project.game.components.map(({ name }) => name.toLowerCase())];
  const stem = [...slug(title, 'pieces')].slice(0, 40).join('');
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  const own = Object.entries({ title, ...cut }).filter(
    ([key, value]) => value && !(key === 'shape' && value === 'rectangle'),
  );
  const settings = { ...Object.fromEntries(own), ...settingsFor(draft, main, name, filling) } as Fields;
  setSetting(draft, main, ['components', name], { ...settings, ...(backs && { print: { backs } }) });
  return name;
}

/** Its files stay. */
export function removeComponent(draft: Draft, project: Project, { name }: Component): void {
  const { components } = project.game;
  if (components.length === 1) throw new UsageError('a game needs at least one set of pieces', 'add another first');
  const written = writtenOf(draft, project.game);
  const keys = keysOf(written, name);
  if (keys.length === 0) refuseIfSplit(written, 'be removed');
  else if (valueUnder(written, keys) === undefined)
    throw new UsageError(`"${name}" belongs to the game that this one extends`, 'remove it there');
  const main = setSetting(draft, project, keys.length > 0 ? keys : ['cards'], undefined);
  for (const other of components.filter(({ settings }) => settings.print?.with === name))
    setSetting(draft, main, ['components', other.name, 'print', 'with'], undefined);
}
