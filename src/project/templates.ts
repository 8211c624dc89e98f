import { remember } from '../core/cache.ts';
import { DeckFiles } from '../core/files.ts';
import { shippedPath } from '../core/installation.ts';
import { attempt, type Report } from '../core/problems.ts';
import { suggestion } from '../core/suggest.ts';
import type { Card } from '../deck/deck.ts';
import { placeOf } from '../deck/values.ts';
import { callsIn, parseTemplate, type Template } from '../scene/handlebars/syntax.ts';

const ENDING = '.svg.hbs';

/** The folder of each side's templates, and the fields that choose one. */
const SIDES = {
  face: { folder: 'cards', named: 'template', implied: 'type' },
  back: { folder: 'backs', named: 'back', implied: 'category' },
} as const;

export type Side = keyof typeof SIDES;

/** By name. A template that is there but broken is undefined. */
type Folder = ReadonlyMap<string, Template | undefined>;

const builtIn = new Map<Side, Template>();

/** A deck's templates. All are read at once, so that a mistake in one that no card uses yet still shows. */
export class Templates {
  readonly cards: Folder;
  readonly backs: Folder;
  readonly partials: Folder;
  readonly charts: Folder;
  /** The names that any partial is given anywhere. */
  readonly partialParameters = new Set<string>();

  constructor(files: DeckFiles, report: Report) {
    const read = (folder: string): Folder => {
      const names = (attempt(report, () => files.list(`templates/${folder}`)) ?? []).filter((name) =>
        name.endsWith(ENDING),
      );
      const parse = (name: string) => attempt(report, () => parseTemplate(files.text(`templates/${folder}/${name}`)));
      return new Map(names.map((name) => [name.slice(0, -ENDING.length), parse(name)]));
    };
    [this.cards, this.backs, this.partials, this.charts] = [
      read('cards'),
      read('backs'),
      read('partials'),
      read('charts'),
    ];
    for (const call of this.all().flatMap(({ program }) => [...callsIn(program)])) {
      if ('name' in call) for (const { key } of call.hash?.pairs ?? []) this.partialParameters.add(key);
    }
  }

  all(): Template[] {
    return [this.cards, this.backs, this.partials, this.charts].flatMap((folder) =>
      [...folder.values()].flatMap((each) => each ?? []),
    );
  }

  for(card: Card, side: Side, report: Report): Template | undefined {
    const { folder, named, implied } = SIDES[side];
    const templates = this[folder];
    if (templates.size === 0) {
      return remember(builtIn, side, () =>
        parseTemplate(new DeckFiles(shippedPath('assets')).text(`templates/${folder}/default${ENDING}`)),
      );
    }
    const field = card.fields[named] === undefined ? implied : named;
    const wanted = String(card.fields[field] ?? 'default');
    const same = [...templates.keys()].find((name) => name.toLowerCase() === wanted.toLowerCase().replaceAll(' ', '-'));
    const name = templates.has(wanted) ? wanted : (same ?? (field === implied ? 'default' : wanted));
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
