// What a factory needs to know for a quote. It holds only what the deck states, and is in English, as the proof is.

import { unique } from '../../../base/collections.ts';
import { rgb } from '../../../base/colour.ts';
import { boxOf, describeSize, rectangle, rounded, type Size, scaling } from '../../../base/geometry.ts';
import { languageInEnglish } from '../../../base/language.ts';
import { counted, listed } from '../../../base/messages.ts';
import { csvOf } from '../../../formats/write-table.ts';
import { plainTitle } from '../../../layout/plain-text.ts';
import { type SpecifiedItem, specificationSheet } from '../../../layout/proof/specification-sheet.ts';
import { copiesIn } from '../../../layout/selection.ts';
import { cutInWords } from '../../../model/cut.ts';
import type { Component, Side } from '../../../model/game.ts';
import { isCard } from '../../../model/piece-kind.ts';
import { cardPicture, withoutText } from '../../../scene/card-picture.ts';
import { clippedTo, type Group, group, type Page, type SceneNode, solidStroke, stroked } from '../../../scene/nodes.ts';
import { inksIn, joinInks, type SceneInks } from '../../../scene/plates.ts';
import { PressProfile } from '../../press/profile.ts';
import { separator, shadowsIn } from '../../press/separate.ts';
import { describeSheets } from '../shared/cut-sheets.ts';
import type { Book, ExportJob, GameJob } from '../shared/target.ts';
import type { Punchboards } from './punchboards.ts';

/** What prints on the fronts, and on the backs if there are any. */
type Inks = readonly [front: SceneInks, back?: SceneInks];

/** The inks of a drawing of some size, as the press gets it. */
type InkCounter = (nodes: readonly SceneNode[], size: Size) => SceneInks;

/** The trade counts the inks of each side: 4/0 is process colours on one, 1/1 is black on both, and 4+1/4 has a spot ink on the front. */
function inkColumns(sides: Inks) {
  const [front, back = inksIn([])] = sides;
  const count = ({ process, spots }: SceneInks) => [process, spots.length].filter(Boolean).join('+') || '0';
  const named = (of: (inks: SceneInks) => string[]) =>
    unique([front, back].flatMap(of))
      .map(
        (name) => `${name} (${!of(back).includes(name) ? 'front' : of(front).includes(name) ? 'both sides' : 'back'})`,
      )
      .join('; ');
  const finish = ({ name, kind }: SceneInks['plates'][number]) =>
    name.toLowerCase().includes(kind) ? name : `${name}, ${kind}`;
  return {
    inks: `${count(front)}/${count(back)}`,
    spots: named(({ spots }) => spots.map(({ name }) => name)),
    finishes: named(({ plates }) => plates.filter(({ kind }) => kind !== 'die').map(finish)),
  };
}

/** The distinct drawings of one side of a component, and their inks. */
function survey({ edition, cards, component }: ExportJob, side: Side, inksOf: InkCounter) {
  const [seen, inks]: [WeakSet<Group>, SceneInks[]] = [new WeakSet(), []];
  for (const { card } of side === 'face' || edition.project.backed.has(component.name) ? cards : []) {
    const drawn = edition[side](card);
    if (!seen.has(drawn)) inks.push(inksOf([drawn], component.size));
    seen.add(drawn);
  }
  return { count: inks.length, inks: joinInks(inks) };
}

function describeShape(component: Component): string {
  const { shape, settings } = component;
  if (shape.kind === 'outline') return `custom outline${shape.scores ? ', scored' : ''}`;
  const corner =
    shape.kind !== 'circle' && settings.corner !== undefined ? `, corner radius ${rounded(shape.corner)} mm` : '';
  return (cutInWords(component).shape ?? 'rectangle') + corner;
}

function componentItem(part: ExportJob, inksOf: InkCounter, boards?: Punchboards) {
  const { edition, component, cards } = part;
  const [faces, backs] = [survey(part, 'face', inksOf), survey(part, 'back', inksOf)];
  const on = boards?.sheetsWith(component) ?? [];
  const item: SpecifiedItem = {
    name: component.isNamed ? edition.titleOf(component) : 'Cards',
    quantity: copiesIn(cards),
    unit: isCard(part) ? 'card' : 'piece',
    size: component.size,
    shape: describeShape(component),
    faces: faces.count,
    backs: backs.count,
    ...inkColumns([faces.inks, backs.inks]),
    notes: on.length > 0 ? `On punchboard ${describeSheets(on)}` : '',
    picture: (width) =>
      group(cards.slice(0, 1).map(({ card }) => cardPicture(withoutText(edition.face(card)), component, width))),
  };
  return { component, item, inks: [faces.inks, backs.inks] as const };
}

const EDGE = rgb(70, 60, 50);

function pagePicture(page: Page, width: number): Group {
  const scale = width / page.width;
  const edge = stroked(rectangle(boxOf(page)), solidStroke(0.15 / scale, EDGE));
  return group([withoutText(clippedTo(boxOf(page), page.nodes)), edge], { transform: scaling(scale) });
}

function punchboardItem(boards: Punchboards, inks: readonly Inks[], stock?: string): SpecifiedItem {
  const { sheets, dies, blanks, board, sides } = boards;
  const [front, back] = sides.map((_, at) =>
    joinInks([inksIn(boards.ground), ...inks.flatMap((each) => each[at] ?? [])]),
  );
  const notes = [
    `${counted(dies.length, 'die')}: ${dies.map(({ name, numbers }) => `${name} for ${describeSheets(numbers)}`).join('; ')}`,
    blanks > 0 && counted(blanks, 'blank piece'),
    stock,
  ];
  return {
    name: 'Punchboards',
    quantity: sheets.length,
    unit: 'sheet',
    size: board.size,
    shape: 'die-cut',
    ...inkColumns([front ?? inksIn([]), back]),
    notes: notes.filter(Boolean).join('. '),
    picture: (width) =>
      group(
        dies
          .slice(0, 1)
          .map((die) => pagePicture(boards.diePage(die, solidStroke((0.1 * board.size.width) / width, EDGE)), width)),
      ),
  };
}

const BOOK_NAMES: Readonly<Record<string, string>> = {
  rulebook: 'Rulebook',
  charts: 'Charts',
  errata: 'List of swaps',
};

/** A rulebook is bound, so it prints on both sides. Nothing says whether other pages do. */
function bookItem({ name, pages }: Book, inksOf: InkCounter): SpecifiedItem[] {
  const inks = joinInks(pages.map((page) => inksOf(page.nodes, page)));
  const isBound = name === 'rulebook';
  return pages.slice(0, 1).map((first) => ({
    name: BOOK_NAMES[name] ?? name,
    quantity: pages.length,
    unit: 'page',
    size: first,
    shape: '',
    ...inkColumns(isBound ? [inks, inks] : [inks]),
    notes: isBound ? 'Counted with its cover and any blank pages' : 'Inks are given for one page on each sheet',
    picture: (width) => pagePicture(first, width),
  }));
}

const HEADINGS = [
  'item',
  'quantity',
  'unit',
  'width (mm)',
  'height (mm)',
  'shape',
  'distinct faces',
  'distinct backs',
  'inks (front/back)',
  'spot inks',
  'finishes',
  'notes',
  'language',
];

function inWords({
  name,
  quantity,
  unit,
  size,
  shape,
  faces,
  backs,
  inks,
  spots,
  finishes,
  notes,
}: SpecifiedItem): string {
  const facts = [
    counted(quantity, unit),
    describeSize(size),
    shape,
    faces && `${counted(faces, 'distinct face')} and ${backs ? counted(backs, 'distinct back') : 'no back'}`,
    `inks ${inks}`,
    spots && `spot inks: ${spots}`,
    finishes && `finishes: ${finishes}`,
  ];
  return `- ${name}: ${facts.filter(Boolean).join(', ')}.${notes && ` ${notes}.`}`;
}

/** One list in three forms: to print, to open as a spreadsheet, and to paste into an email. */
export async function writeSpecification(job: GameJob, boards?: Punchboards): Promise<void> {
  const { edition, parts, books, languages, sharing, credit } = job;
  const { game } = edition;
  const profile = await PressProfile.open(job.host, job.choices.icc);
  const inksOf: InkCounter = (nodes, size) => inksIn(separator(profile, shadowsIn(nodes, boxOf(size)))(nodes));
  const components = parts.map((part) => componentItem(part, inksOf, boards));
  const punched = components.filter(({ component }) => boards?.sheetsWith(component).length).map(({ inks }) => inks);
  const items = [
    ...components.map(({ item }) => item),
    ...(boards ? [punchboardItem(boards, punched, game.settings.punchboard?.stock)] : []),
    ...books.flatMap((book) => bookItem(book, inksOf)),
  ];
  const [title, own] = [plainTitle(edition), languageInEnglish(game.language)];
  const language = sharing ? listed(sharing.map(languageInEnglish), 'and') : own;
  const others = languages.filter((each) => !(sharing ?? [game.language]).includes(each)).map(languageInEnglish);
  const about = [
    job.isWholeGame ? 'Quantities are for one game.' : 'This is only a part of the game. Quantities are for one set.',
    `These files are in ${language}.`,
    ...(sharing
      ? [
          `They share their art. Where their words differ, each has a black text plate besides the inks below. Pages are counted in ${own}.`,
        ]
      : []),
    ...(others.length > 0 ? [`The game is also in ${listed(others, 'and')}.`] : []),
  ].join(' ');
  const rows = items.map(
    ({ name, quantity, unit, size, shape, faces = '', backs = '', inks, spots, finishes, notes }) => [
      ...[name, quantity, unit, rounded(size.width), rounded(size.height), shape, faces, backs],
      // A spreadsheet would take "4/4" for a date.
      ...[`${inks} colours`, spots, finishes, notes, language],
    ],
  );
  await job.pdf(
    'quote/specification.pdf',
    specificationSheet(edition, { title, about, items, credit }, job.print.paper),
  );
  job.file('quote/specification.csv', await csvOf([HEADINGS, ...rows], ','));
  job.file('quote/specification.txt', `${[`${title}: specification`, about, '', ...items.map(inWords)].join('\n')}\n`);
}
