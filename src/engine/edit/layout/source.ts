// Which file draws a side, who else uses that file, and which file an edit of it goes to.
import { relative } from 'pathe';
import { countsOf, RecentMap, remember, sum } from '../../base/collections.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { ignoreProblems } from '../../base/problems.ts';
import { type Card, SIDES, type Side } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import { callsIn, nameOfExpression, type Template } from '../../template/handlebars/syntax.ts';
import type { Project } from '../../template/project.ts';
import { ENDING, nameIn, TEMPLATE_SIDES } from '../../template/templates.ts';
import type { Audience, SideLayers } from './model.ts';
import { type Trace, traceSide } from './trace.ts';

export interface OpenSide extends Pick<SideLayers, 'source' | 'notice' | 'file' | 'version'> {
  readonly edition: Edition;
  /** Those whose template draws it, since a back may show a face. */
  readonly card: Card;
  readonly side: Side;
  readonly template?: Template;
  readonly trace?: Trace;
}

const opened = new WeakMap<Edition, RecentMap<string, OpenSide>>();

export function openSide(edition: Edition, card: Card, side: Side): OpenSide {
  const recent = remember(opened, edition, () => new RecentMap<string, OpenSide>(8));
  return remember(recent, `${side} ${card.id}`, () => open(edition, card, side));
}

function open(edition: Edition, piece: Card, asked: Side): OpenSide {
  const { project } = edition;
  const { card, side } = edition.shownOn(piece, asked);
  const plain = { edition, card, side, version: '' };
  if (isPicturePath(card.fields[side])) {
    const notice = `This ${side} is a finished picture. To lay it out here, empty the card’s “${side}” column.`;
    return { ...plain, source: 'picture', notice };
  }
  const template = project.templates.for(card, side, ignoreProblems);
  const isBuiltIn = project.templates.isBuiltIn(card, side);
  const file = template && !isBuiltIn ? pathOf(project, template.source.file) : fileFor(project, card, side);
  if (asked === 'back' && !project.backed.has(piece.component.name))
    return { ...plain, file, source: 'none', notice: 'This card has no back yet.' };
  const trace = template && traceSide(edition, piece, asked, template);
  if (!template || !trace)
    return {
      ...plain,
      file,
      source: 'broken',
      notice: `The layout ${file} is missing, or has a fault that must be mended first.`,
    };
  const source = isBuiltIn ? 'built-in' : isOfBase(project, template.source.file) ? 'base' : 'own';
  const whose = source === 'base' ? 'the base game’s' : 'Scrollwork’s own';
  const notice = source === 'own' ? undefined : `This is ${whose} ${side}. Your first change copies it into your game.`;
  const shapes = trace.markups.map(({ all }) =>
    all.map(({ id, call, branches, tag }) => id + (call ? '>' : branches ? '#' : tag?.name)).join(),
  );
  return { ...plain, file, source, notice, template, trace, version: edition.host.hash([shapes.join(';')]) };
}

export const isOfBase = ({ files }: Project, file: string) => files.ownerOf(file) !== files;

/** From the deck's folder. A file at that path takes the place of a base game's. */
export const pathOf = ({ files }: Project, file: string) => relative(files.ownerOf(file).folder, file);

function fileNamed({ templates }: Project, side: Side, wanted: string): string {
  const { folder } = TEMPLATE_SIDES[side];
  const name = nameIn(templates[folder], wanted) ?? wanted.toLowerCase().replaceAll(' ', '-');
  return `templates/${folder}/${name}${ENDING}`;
}

/** The file that would draw a side which has no template that can be read. */
function fileFor(project: Project, card: Card, side: Side): string {
  const { templates, game } = project;
  const asked = templates.isBuiltIn(card, side) ? undefined : card.fields[TEMPLATE_SIDES[side].named];
  const general = game.settings.components ? card.component.name : 'default';
  return fileNamed(project, side, templates.nameFor(card, side) ?? String(asked ?? general));
}

const sideFiles = new WeakMap<Project, Record<Side, Map<Card, string>>>();

/** For each card that has this side from a template, the file that has it or would get it. */
function filesOf(project: Project, side: Side): ReadonlyMap<Card, string> {
  const of = (side: Side) => {
    const { cards } = project.game;
    const drawn = cards.filter((card) => !isPicturePath(card.fields[side]));
    const own = side === 'face' ? drawn : drawn.filter((card) => !project.templates.hasFaceBehind(card));
    return new Map(own.map((card) => [card, fileFor(project, card, side)]));
  };
  return remember(sideFiles, project, () => ({ face: of('face'), back: of('back') }))[side];
}

export const cardsSharing = ({ edition, side, file }: OpenSide): Card[] =>
  [...filesOf(edition.project, side)].flatMap(([card, its]) => (its === file ? [card] : []));

const IS_FILE_NAME = /^[^\p{C}./\\:*?"<>|][^\p{C}/\\:*?"<>|]{0,80}$/u;

export function audiencesOf(open: OpenSide): (Audience & { readonly file: string })[] {
  const { edition, card, side, file } = open;
  if (file === undefined) return [];
  const { project } = edition;
  const { folder, named, implied } = TEMPLATE_SIDES[side];
  const kindOf = ({ fields }: Card) => String(fields[implied] ?? '');
  const undecided = [...filesOf(project, side).keys()].filter(({ fields }) => fields[named] === undefined);
  const [kind, { component }] = [kindOf(card), card];
  const narrower = (id: Audience['id'], label: string, name: string, isOne: (card: Card) => boolean) => {
    const [its, cards] = [fileNamed(project, side, name), undecided.filter(isOne).length];
    const isOffered = card.fields[named] === undefined && isOne(card) && IS_FILE_NAME.test(name) && its !== file;
    return isOffered ? [{ id, label, cards, file: its }] : [];
  };
  const isOfComponent = (each: Card) =>
    each.component === component && nameIn(project.templates[folder], kindOf(each)) === undefined;
  const label = open.source === 'none' ? 'All of these cards' : `Cards with this ${side}`;
  return [
    { id: 'same', label, cards: cardsSharing(open).length, file },
    ...narrower('kind', `Cards of the ${implied} “${kind}”`, kind, (each) => kindOf(each) === kind),
    ...(project.game.settings.components
      ? narrower('component', `All of “${edition.titleOf(component)}”`, component.name, isOfComponent)
      : []),
  ];
}

/** The partials that a template may reach. A name that is worked out may be any that begins as it does. */
function partialsOf(project: Project, template: Template, found = new Set<Template>()): Set<Template> {
  const { partials } = project.templates;
  for (const call of callsIn(template.program)) {
    if (!('name' in call)) continue;
    const [first] = call.name.type === 'SubExpression' ? call.name.params : [];
    const start = first?.type === 'StringLiteral' ? String(first.value) : '';
    const names = first ? [...partials.keys()].filter((name) => name.startsWith(start)) : [nameOfExpression(call.name)];
    for (const partial of names.map((name) => partials.get(name)))
      if (partial && !found.has(partial)) partialsOf(project, partial, found.add(partial));
  }
  return found;
}

const sharings = new WeakMap<Project, Map<Template, { cards: number; templates: number }>>();

/** How many cards and templates use a partial's file. Undefined for a file that is no partial. */
export function sharingOf(project: Project, partial: Template) {
  const count = () => {
    const { templates, game } = project;
    const reaches = new Map(templates.all().map((each) => [each, partialsOf(project, each)]));
    const partials = new Set(templates.partials.values());
    const callers = [...reaches].filter(([each]) => !partials.has(each));
    const byFile = new Map(callers.map(([each, reached]) => [pathOf(project, each.source.file), reached]));
    const pairs = countsOf(game.cards.map((card) => SIDES.map((side) => filesOf(project, side).get(card)).join('\n')));
    const usersOf = (used: Template) => ({
      cards: sum([...pairs].map(([pair, n]) => (pair.split('\n').some((file) => byFile.get(file)?.has(used)) ? n : 0))),
      templates: callers.filter(([, reached]) => reached.has(used)).length,
    });
    return new Map([...partials].flatMap((each) => (each ? [[each, usersOf(each)] as const] : [])));
  };
  return remember(sharings, project, count).get(partial);
}
