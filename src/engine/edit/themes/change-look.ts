// Tells which look a component has, and gives it another. A template that someone has worked on is set aside, never lost.
import { groupBy, unique } from '../../base/collections.ts';
import { describeSize } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { type Component, SIDES, type Side } from '../../model/game.ts';
import { isAsBuiltIn } from '../../model/read/deck-facts.ts';
import type { Project } from '../../template/project.ts';
import { ENDING } from '../../template/templates.ts';
import type { Draft } from '../draft.ts';
import { keepWordsOnBacks } from '../game/components.ts';
import { type Content, contentOf } from './content.ts';
import { stampOf, THEMES, takesThemes, templatesOf } from './themes.ts';

export const BUILT_IN = 'built-in';
const KEPT = 'earlier-looks';
const FOLDERS = { face: 'cards', back: 'backs' };

export interface Choice {
  /** A theme's id, `built-in`, or the folder of a look that was set aside. */
  readonly look: string;
  readonly colour?: string;
  /** Whether a theme also draws the backs. */
  readonly hasBacks?: boolean;
}

const pathOf = (side: Side, name: string) => `templates/${FOLDERS[side]}/${name}${ENDING}`;
const fileNameOf = ({ name }: Component) => name.toLowerCase().replaceAll(' ', '-');

export function componentNamed({ game }: Project, name: string): Component {
  const component = game.components.find((each) => each.name === name);
  if (!component) throw new UsageError(`there is no component "${name}"`, 'it may have been renamed or removed');
  return component;
}

/** The templates that draw a component, or would if it had the cards for them. */
function templatesFor({ game, templates, files }: Project, component: Component, side: Side) {
  const cardsOf = groupBy(game.cards, (card) => templates.nameFor(card, side));
  return [...templates[side === 'face' ? 'cards' : 'backs'].keys()].flatMap((name) => {
    const all = cardsOf.get(name) ?? [];
    const cards = all.filter((card) => card.component === component);
    if (cards.length === 0 && game.components.length > 1 && name !== fileNameOf(component)) return [];
    const path = pathOf(side, name);
    const { text } = files.text(path);
    const [isOwn, isShared] = [files.holderOf(path) === files, cards.length < all.length];
    return { side, path, text, cards, isOwn, isShared, stamp: stampOf(files.host, text) };
  });
}

type Found = ReturnType<typeof templatesFor>[number];

const isWorkedOn = ({ stamp }: Found) => stamp?.isEdited ?? true;

/** The headings of the columns that some card has a value for, and that its theme's template does not print. */
function missingFrom(found: readonly Found[], { columns, cards: all }: Content): string[] {
  return unique(
    found.flatMap(({ side, text, cards, stamp }) => {
      if (!stamp) return [];
      const code = (text.match(/\{\{[^!][^{}]*/g) ?? []).filter((each) => !each.startsWith('{{t "')).join(' ');
      const names = new Set(
        code.match(/(?<=\[)[^\]]+|(?<=@printed ")[^"]+|(?<![@\p{L}\p{N}_-])[\p{L}\p{M}\p{N}_-]+/gu),
      );
      const drawn = new Set(cards);
      const lost = columns
        .filter(({ field, slot }) => (slot === 'back') === (side === 'back') && !names.has(field))
        .filter(({ lines }) => all.some((card, at) => lines[at]?.length && drawn.has(card)));
      const lacksArt = side === 'face' && !names.has('art') && cards.some(({ fields }) => fields.art !== undefined);
      return [...lost.map(({ heading }) => heading), ...(lacksArt ? ['Art'] : [])];
    }),
  );
}

function keptLooks({ files }: Project, component: Component): string[] {
  const folder = `${KEPT}/${fileNameOf(component)}`;
  const numbers = files.listOwn(folder).flatMap((path) => /^(\d+)\/(cards|backs)\/.*\.hbs$/.exec(path)?.[1] ?? []);
  return unique(numbers.map(Number))
    .sort((one, other) => other - one)
    .map((number) => `${folder}/${number}`);
}

export function lookInUse(project: Project, component: Component) {
  const found = SIDES.flatMap((side) => templatesFor(project, component, side));
  const used = found.filter(({ cards }) => cards.length > 0);
  const faces = used.filter(({ side }) => side === 'face');
  const stamp = faces.find((each) => each.stamp)?.stamp;
  const content = stamp && contentOf(project, component);
  const isEdited = used.some((each) => each.stamp?.isEdited);
  const mayFit = content && !isEdited && takesThemes(component) && THEMES.has(stamp.theme);
  const fresh = mayFit && templatesOf(project.files.host, stamp.theme, content, stamp.colour);
  return {
    /** Undefined for a design of the deck's own. */
    look: stamp?.theme ?? (faces.length === 0 ? BUILT_IN : undefined),
    colour: stamp?.colour,
    hasBacks: used.some((each) => each.side === 'back' && each.stamp),
    isEdited,
    /** The files that another look would set aside. */
    workedOn: found
      .filter((each) => each.isOwn && !each.isShared && isWorkedOn(each))
      .map(({ side, path }) => ({ side, path })),
    /** Whether the rulebook points at parts of a face, which another look will not have. */
    hasPointers: /\{\{\s*labelled\b/.test(project.rulebook?.source.text ?? ''),
    missing: content ? missingFrom(used, content) : [],
    /** The size that the theme was fitted to, if the cards now have another. */
    formerSize: stamp?.size === describeSize(component.size) ? undefined : stamp?.size,
    /** Whether the theme would now share out the room in another way. */
    mayFitBetter: Boolean(
      fresh && used.some((each) => each.stamp && each.text.replaceAll('\r', '') !== fresh[each.side]),
    ),
    /** The latest comes first. */
    kept: keptLooks(project, component),
  };
}

/** Gives the folder into which templates were set aside, if any were. `reopen` reads the deck as the draft has it. */
export async function changeLook(
  draft: Draft,
  project: Project,
  component: Component,
  { look, colour, hasBacks = true }: Choice,
  reopen: () => Promise<Project>,
): Promise<string | undefined> {
  const kept = keptLooks(project, component);
  const isTheme = look !== BUILT_IN && !kept.includes(look);
  if (isTheme && !takesThemes(component))
    throw new UsageError('themes are for rectangular cards', 'tokens, tiles and boards can be changed under Layout');
  const found = SIDES.flatMap((side) => templatesFor(project, component, side)).filter(({ isShared }) => !isShared);
  const returning = kept.includes(look) ? project.files.listOwn(look) : [];
  const keepsBacks = isTheme ? !hasBacks : look !== BUILT_IN && !returning.some((path) => path.startsWith('backs/'));
  const leaving = found.filter((each) => each.isOwn && !(each.side === 'back' && keepsBacks && isWorkedOn(each)));
  // An expansion can only cover its base game's templates, with others of the same names.
  const written = (!isTheme ? [] : hasBacks ? SIDES : (['face'] as const)).flatMap((side) => {
    const ofBase = found.filter((each) => each.side === side && !each.isOwn && each.cards.length > 0);
    return [pathOf(side, fileNameOf(component)), ...ofBase.map(({ path }) => path)].map((path) => ({ side, path }));
  });
  const gone = unique([
    ...[...leaving, ...written].map(({ path }) => path),
    ...returning.map((path) => `templates/${path}`),
  ]).filter((path) => draft.has(path));
  const texts = gone.map((path) => draft.text(path));
  const isKept = texts.some((text) => stampOf(draft.host, text)?.isEdited ?? true);
  const folder = `${KEPT}/${fileNameOf(component)}/${Number(kept[0]?.split('/').at(-1) ?? 0) + 1}`;
  for (const path of gone) {
    // A look is set aside whole, so that its back returns with its face.
    if (isKept) draft.write(path.replace('templates', folder), draft.bytes(path));
    draft.remove(path);
  }
  for (const path of returning) {
    draft.write(`templates/${path}`, draft.bytes(`${look}/${path}`));
    draft.remove(`${look}/${path}`);
  }
  if (isTheme) {
    // Without its own templates, a deck's columns may be read in another way.
    const now = texts.every(isAsBuiltIn) ? project : await reopen();
    const templates = templatesOf(draft.host, look, contentOf(now, componentNamed(now, component.name)), colour);
    for (const { side, path } of written) draft.write(path, templates[side]);
    await keepWordsOnBacks(draft, project, component, reopen);
  }
  return isKept ? folder : undefined;
}
