import { remember } from '../base/collections.ts';
import { DeckFiles } from '../base/files.ts';
import type { Host } from '../base/host.ts';
import { suggestion } from '../base/messages.ts';
import type { Place } from '../base/place.ts';
import { attempt, type Report } from '../base/problems.ts';
import { placeOf } from '../base/values.ts';
import type { Card, Side } from '../model/game.ts';
import { NO_CACHE } from '../model/read/project-cache.ts';
import type { Settings } from '../model/settings.ts';
import { callsIn, parseTemplate, type Template } from './handlebars/syntax.ts';

/** The folder of each side's templates, and the fields that choose one. */
const SIDES = {
  face: { folder: 'cards', named: 'template', implied: 'type' },
  back: { folder: 'backs', named: 'back', implied: 'category' },
} as const;

/** Templates by name. One that is there but broken is undefined. */
type Folder = ReadonlyMap<string, Template | undefined>;

const RULEBOOK = 'rulebook.md';

const builtIns = new Map<string, Template>();

const builtIn = (host: Host, name: string) =>
  remember(builtIns, name, () =>
    parseTemplate(new DeckFiles(host, host.bundled('assets')).text(`templates/${name}${ENDING}`)),
  );

/** A deck's templates. All are read at once, so that a mistake in one that no card uses yet still shows. */
export class Templates {
  readonly cards: Folder;
  readonly backs: Folder;
  readonly partials: Folder;
  readonly charts: Folder;
  readonly rulebook?: Template;
  private readonly rulebookPages: Folder;
  private readonly boxPanels: Folder;
  /** Whether a text box of the deck's own lets its text go on to further cards. */
  readonly mayContinue: boolean;
  /** The names that any partial is given anywhere. */
  readonly partialParameters = new Set<string>();

  constructor(
    private readonly files: DeckFiles,
    { rulebook = {} }: Settings,
    report: Report,
    cache = NO_CACHE,
  ) {
    const parseFile = (path: string, from?: Place) =>
      attempt(report, () => cache.parsed(files.text(path, from), parseTemplate, report));
    const read = (folder: string): Folder => {
      const listed = attempt(report, () => files.list(`templates/${folder}`)) ?? [];
      const names = listed.filter((name) => name.endsWith(ENDING));
      checkEndings(files, folder, listed, report);
      return new Map(names.map((name) => [name.slice(0, -ENDING.length), parseFile(`templates/${folder}/${name}`)]));
    };
    this.cards = read('cards');
    this.backs = read('backs');
    this.partials = read('partials');
    this.charts = read('charts');
    checkLooseTemplates(files, report);
    this.rulebookPages = read('rulebook');
    this.boxPanels = read('box');
    checkPanelNames(files, this.boxPanels.keys(), report);
    if (rulebook.file !== undefined || files.has(RULEBOOK)) {
      const from = rulebook.file === undefined ? undefined : placeOf(rulebook, 'file');
      this.rulebook = parseFile(rulebook.file ?? RULEBOOK, from);
    }
    this.mayContinue = this.all().some(({ source }) => /\scontinue\s*=/.test(source.text));
    for (const call of this.all().flatMap(({ program }) => [...callsIn(program)])) {
      if ('name' in call) for (const { key } of call.hash?.pairs ?? []) this.partialParameters.add(key);
    }
  }

  all(): Template[] {
    return [this.cards, this.backs, this.partials, this.charts, this.rulebookPages, this.boxPanels].flatMap((folder) =>
      [...folder.values()].flatMap((each) => each ?? []),
    );
  }

  rulebookPage(name: 'cover' | 'page'): Template | undefined {
    return this.rulebookPages.has(name) ? this.rulebookPages.get(name) : builtIn(this.files.host, `rulebook/${name}`);
  }

  boxPanel(name: BoxPanel): Template | undefined {
    return this.boxPanels.has(name) ? this.boxPanels.get(name) : builtIn(this.files.host, `box/${name}`);
  }

  for(card: Card, side: Side, report: Report): Template | undefined {
    const { folder, named, implied } = SIDES[side];
    const templates = this[folder];
    if (templates.size === 0) return builtIn(this.files.host, `${folder}/default`);
    const field = card.fields[named] === undefined ? implied : named;
    const wanted = String(card.fields[field] ?? 'default');
    if (templates.has(wanted)) return templates.get(wanted);
    const same = [...templates.keys()].find((name) => name.toLowerCase() === wanted.toLowerCase().replaceAll(' ', '-'));
    const name = same ?? (field === implied ? 'default' : wanted);
    if (templates.has(name)) return templates.get(name);
    const hint = suggestion(
      wanted,
      templates.keys(),
      `add that file${field === implied && wanted !== 'default' ? `, or default${ENDING}` : ''}`,
    );
    report('missing-template', placeOf(card.fields, field), `there is no templates/${folder}/${wanted}${ENDING}`, hint);
    return undefined;
  }
}

export const ENDING = '.svg.hbs';

const BOX_PANELS = ['front', 'back', 'side', 'end', 'flap'] as const;
export type BoxPanel = (typeof BOX_PANELS)[number];

const UNUSED = 'this file is not used';

/** `names` are those of all the files in one folder of templates. */
function checkEndings(files: DeckFiles, folder: string, names: readonly string[], report: Report): void {
  for (const name of names.filter((each) => !each.endsWith(ENDING))) {
    const meant = name.replace(/(\.(svg|hbs|txt))+$/i, ENDING);
    if (meant === name || names.includes(meant)) continue;
    report('misnamed-template', { file: files.label(`templates/${folder}/${name}`) }, UNUSED, `rename it to ${meant}`);
  }
}

function checkLooseTemplates(files: DeckFiles, report: Report): void {
  const names = attempt(report, () => files.list('templates', 0)) ?? [];
  const hint = 'move it into templates/cards, backs, partials or charts';
  for (const name of names.filter((each) => each.endsWith('.hbs')))
    report('misnamed-template', { file: files.label(`templates/${name}`) }, UNUSED, hint);
}

function checkPanelNames(files: DeckFiles, names: Iterable<string>, report: Report): void {
  for (const name of names) {
    if (BOX_PANELS.some((panel) => panel === name)) continue;
    const place = { file: files.label(`templates/box/${name}${ENDING}`) };
    report('misnamed-template', place, 'a box has no panel of this name', suggestion(name, BOX_PANELS));
  }
}
