import { remember } from '../base/collections.ts';
import { DeckFiles } from '../base/files.ts';
import { suggestion } from '../base/messages.ts';
import { attempt, type Place, type Report } from '../base/problems.ts';
import { placeOf } from '../base/values.ts';
import { type Card, type Component, repeatsFace, type Side } from '../model/game.ts';
import { lookOf } from '../model/looks.ts';
import { isAsBuiltIn } from '../model/read/deck-facts.ts';
import { NO_CACHE } from '../model/read/project-cache.ts';
import type { Settings } from '../model/settings.ts';
import { isForAnotherShape } from './drawn-for.ts';
import { callsIn, parseTemplate, type Template } from './handlebars/syntax.ts';

/** The folder of each side's templates, and the fields that choose one. */
export const TEMPLATE_SIDES = {
  face: { folder: 'cards', named: 'template', implied: 'type' },
  back: { folder: 'backs', named: 'back', implied: 'category' },
} as const;

/** Templates by name. One that is there but broken is undefined. */
type Folder = ReadonlyMap<string, Template | undefined>;

export const ENDING = '.svg.hbs';
const RULEBOOK = 'rulebook.md';
const BOX_PANELS = ['front', 'back', 'side', 'end', 'flap'] as const;

export type BoxPanel = (typeof BOX_PANELS)[number];

export function nameIn(templates: Folder | ReadonlySet<string>, wanted: string): string | undefined {
  if (templates.has(wanted)) return wanted;
  const loose = wanted.toLowerCase().replaceAll(' ', '-');
  for (const name of templates.keys()) if (name.toLowerCase() === loose) return name;
  return undefined;
}

const standsIn = (template: Template | undefined) => template !== undefined && isAsBuiltIn(template.source.text);

const builtIns = new Map<string, Template>();

/** A deck's templates. All are read at once, so that a mistake in one that no card uses yet still shows. */
export class Templates {
  readonly cards: Folder;
  readonly backs: Folder;
  readonly partials: Folder;
  readonly charts: Folder;
  readonly rulebook?: Template;
  /** Leaves out a base game's charts that an expansion does not ask for. */
  private readonly usedCharts: Folder;
  private readonly rulebookPages: Folder;
  private readonly boxPanels: Folder;
  /** Whether a folder has a template that is not named after a component. */
  private readonly hasShared: Readonly<Record<'cards' | 'backs', boolean>>;
  private readonly isOneComponent: boolean;
  /** Whether a text box of the deck's own lets its text go on to further cards. */
  readonly mayContinue: boolean;
  /** Whether a template may read the number of the copy, so that the copies of a card may differ. */
  readonly mayNumberCopies: boolean;
  /** The names that any partial is given anywhere. */
  readonly partialParameters = new Set<string>();

  private readonly hasComponents: boolean;
  private readonly chosen: Record<Side, WeakMap<Component, Map<unknown, string | undefined>>> = {
    face: new WeakMap(),
    back: new WeakMap(),
  };

  constructor(
    private readonly files: DeckFiles,
    { cards, components = {}, rulebook = {}, charts }: Settings,
    report: Report,
    cache = NO_CACHE,
  ) {
    this.hasComponents = Object.keys(components).length > 0;
    const parseFile = (path: string, from?: Place) =>
      attempt(report, () => cache.parsed(files.text(path, from), parseTemplate, report));
    const list = (folder: string, depth?: number) => attempt(report, () => files.list(folder, depth)) ?? [];
    const reportMisnamed = (path: string, hint: string, message = 'this file is not used') =>
      report('misnamed-template', { file: files.label(`templates/${path}`) }, message, hint);
    const read = (folder: string): Folder => {
      const listed = list(`templates/${folder}`);
      const names = listed.filter((name) => name.endsWith(ENDING));
      for (const name of listed.filter((each) => !each.endsWith(ENDING))) {
        const meant = name.replace(/(\.(svg|hbs|txt))+$/i, ENDING);
        if (!listed.includes(meant)) reportMisnamed(`${folder}/${name}`, `rename it to ${meant}`);
      }
      return new Map(names.map((name) => [name.slice(0, -ENDING.length), parseFile(`templates/${folder}/${name}`)]));
    };
    this.cards = read('cards');
    this.backs = read('backs');
    const names = Object.keys(components);
    const isShared = (folder: Folder) =>
      [...folder].some(([own, template]) => !standsIn(template) && !names.some((name) => nameIn(folder, name) === own));
    this.hasShared = { cards: isShared(this.cards), backs: isShared(this.backs) };
    this.isOneComponent = cards === undefined && names.length === 1;
    this.partials = read('partials');
    this.charts = read('charts');
    for (const name of list('templates', 0))
      if (name.endsWith('.hbs')) reportMisnamed(name, 'move it into templates/cards, backs, partials or charts');
    this.rulebookPages = read('rulebook');
    this.boxPanels = read('box');
    for (const name of this.boxPanels.keys())
      if (!BOX_PANELS.some((panel) => panel === name))
        reportMisnamed(`box/${name}${ENDING}`, suggestion(name, BOX_PANELS), 'a box has no panel of this name');
    if (rulebook.file !== undefined || files.has(RULEBOOK)) {
      const from = rulebook.file === undefined ? undefined : placeOf(rulebook, 'file');
      this.rulebook = parseFile(rulebook.file ?? RULEBOOK, from);
    }
    const isUsed = (name: string) =>
      files.holderOf(`templates/charts/${name}${ENDING}`) === files ||
      charts?.includes(name) ||
      [`"${name}"`, `'${name}'`].some((quoted) => this.rulebook?.source.text.includes(quoted));
    this.usedCharts = new Map([...this.charts].filter(([name]) => isUsed(name)));
    this.mayContinue = this.all().some(({ source }) => /\scontinue\s*=/.test(source.text));
    this.mayNumberCopies = this.all().some(({ source }) => /@[^\s}]*(copy|serial)\b/.test(source.text));
    for (const call of this.all().flatMap(({ program }) => [...callsIn(program)])) {
      if ('name' in call) for (const { key } of call.hash?.pairs ?? []) this.partialParameters.add(key);
    }
  }

  all(): Template[] {
    return [this.cards, this.backs, this.partials, this.usedCharts, this.rulebookPages, this.boxPanels].flatMap(
      (folder) => [...folder.values()].flatMap((each) => each ?? []),
    );
  }

  get hasOwnCover(): boolean {
    return this.rulebookPages.has('cover');
  }

  rulebookPage(name: 'cover' | 'page'): Template | undefined {
    return this.rulebookPages.has(name) ? this.rulebookPages.get(name) : this.builtIn(`rulebook/${name}`);
  }

  boxPanel(name: BoxPanel): Template | undefined {
    return this.boxPanels.has(name) ? this.boxPanels.get(name) : this.builtIn(`box/${name}`);
  }

  /** The top-level cards all have backs if any template may be theirs. Other pieces have only those that suit them. */
  hasBackFor(card: Card): boolean {
    return this.hasFaceBehind(card) || !this.isBuiltIn(card, 'back');
  }

  /** Whether a card's `back` asks for a face: its own, or another card's. */
  hasFaceBehind(card: Card): boolean {
    return card.reverse !== undefined || (repeatsFace(card) && this.nameFor(card, 'back') === undefined);
  }

  /** Whether Scrollwork's own template draws a side. A template that is asked for and missing is an error instead. */
  isBuiltIn(card: Card, side: Side): boolean {
    const { folder, named } = TEMPLATE_SIDES[side];
    if (this[folder].size === 0) return true;
    if (this.nameFor(card, side) !== undefined) return false;
    if ([...this[folder].values()].every(standsIn)) return true;
    const isAsked = card.fields[named] !== undefined;
    if (card.component.isNamed) return !isAsked || (side === 'back' && !this.hasShared.backs);
    return !this.hasShared[folder] && (!isAsked || side === 'back');
  }

  /** Whether a side is the built-in one, or has a template that stands in for it and so prints the same fields. */
  isLikeBuiltIn(card: Card, side: Side): boolean {
    return (
      this.isBuiltIn(card, side) || standsIn(this[TEMPLATE_SIDES[side].folder].get(this.nameFor(card, side) ?? ''))
    );
  }

  /** The names of the deck's own templates that a side may have, from the most fitting. */
  private namesFor(card: Card, side: Side): string[] {
    const { fields, component } = card;
    const { folder, named, implied } = TEMPLATE_SIDES[side];
    const templates = this[folder];
    // A deck with no components may have a template named `cards` for another purpose.
    const general = this.hasComponents ? [component.name, 'default'] : ['default', component.name];
    const found = (values: readonly unknown[]) =>
      values
        .map((value) => (value === undefined ? value : nameIn(templates, String(value))))
        .filter((name) => name !== undefined);
    if (fields[named] === undefined) return found([fields[implied], ...general]);
    // The built-in design passes over the names of another program's templates, and prints a `back` of words.
    const isPassedOver = !this.hasShared[folder] && !(side === 'back' && repeatsFace(card));
    return [
      ...found([fields[named]]),
      ...found(general).filter((name) => isPassedOver && standsIn(templates.get(name))),
    ];
  }

  /** A component need not share the shape of the cards that `default` was drawn for, nor a token that of its type. */
  private suits(name: string, { fields, component }: Card, side: Side): boolean {
    const { folder, named } = TEMPLATE_SIDES[side];
    if (!component.isNamed || this.isOneComponent || fields[named] !== undefined) return true;
    const template = this[folder].get(name);
    const isOwn = name === nameIn(this[folder], component.name) || (name !== 'default' && lookOf(component) === 'card');
    return isOwn || !template || !isForAnotherShape(template, component.size, this.partials);
  }

  /** The name of the deck's own template for a side, if it has one. */
  nameFor(card: Card, side: Side): string | undefined {
    const { named, implied } = TEMPLATE_SIDES[side];
    const choose = () => this.namesFor(card, side).find((name) => this.suits(name, card, side));
    if (card.fields[named] !== undefined) return choose();
    // This is asked several times for each card, and most cards leave it to their component and their type.
    const byType = remember(this.chosen[side], card.component, () => new Map());
    return remember(byType, card.fields[implied], choose);
  }

  /** The file that a side would have had, if that were drawn for its shape. */
  passedOver(card: Card, side: Side): string | undefined {
    const [name] = this.isBuiltIn(card, side) ? this.namesFor(card, side) : [];
    return name && `templates/${TEMPLATE_SIDES[side].folder}/${name}${ENDING}`;
  }

  /** The file that would draw a side for this component alone, unless that is there already. */
  fileToAdd({ component: { name, isNamed } }: Card, side: Side): string | undefined {
    const { folder } = TEMPLATE_SIDES[side];
    return isNamed && nameIn(this[folder], name) === undefined ? `templates/${folder}/${name}${ENDING}` : undefined;
  }

  for(card: Card, side: Side, report: Report): Template | undefined {
    const { folder, named, implied } = TEMPLATE_SIDES[side];
    const templates = this[folder];
    const name = this.nameFor(card, side);
    if (name !== undefined) return templates.get(name);
    if (this.isBuiltIn(card, side))
      return this.builtIn(lookOf(card.component) === 'card' ? `${folder}/default` : 'piece');
    const field = card.fields[named] === undefined ? implied : named;
    const wanted = String(card.fields[field] ?? 'default');
    const hint = suggestion(
      wanted,
      templates.keys(),
      `add that file${field === implied && wanted !== 'default' ? `, or default${ENDING}` : ''}`,
    );
    report('missing-template', placeOf(card.fields, field), `there is no templates/${folder}/${wanted}${ENDING}`, hint);
    return undefined;
  }

  private builtIn(name: string): Template {
    const { host } = this.files;
    return remember(builtIns, name, () =>
      parseTemplate(new DeckFiles(host, host.bundled('assets')).text(`templates/${name}${ENDING}`)),
    );
  }
}
