import { remember } from '../base/cache.ts';
import { DeckFiles } from '../base/files.ts';
import type { Host } from '../base/host.ts';
import type { Place } from '../base/place.ts';
import { attempt, type Report } from '../base/problems.ts';
import { suggestion } from '../base/suggest.ts';
import { placeOf } from '../base/values.ts';
import type { Card, Side } from '../model/game.ts';
import { NOTHING_KEPT } from '../model/read/keeper.ts';
import type { Settings } from '../model/settings.ts';
import { callsIn, parseTemplate, type Template } from './handlebars/syntax.ts';
import { type BoxPanel, checkEndings, checkLooseTemplates, checkPanelNames, ENDING } from './template-names.ts';

/** The folder of each side's templates, and the fields that choose one. */
const SIDES = {
  face: { folder: 'cards', named: 'template', implied: 'type' },
  back: { folder: 'backs', named: 'back', implied: 'category' },
} as const;

/** By name. A template that is there but broken is undefined. */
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
    keeper = NOTHING_KEPT,
  ) {
    const parseFile = (path: string, from?: Place) =>
      attempt(report, () => keeper.parsed(files.text(path, from), parseTemplate, report));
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
