import { remember } from '../base/collections.ts';
import { parseColour } from '../base/colour.ts';
import { isFields, type Value } from '../base/values.ts';
import {
  BUILT_IN_FIELDS,
  type Card,
  type ColumnReading,
  type Component,
  filesOf,
  type Game,
  repeatsFace,
} from './game.ts';
import { ColumnContent, widthInLetters } from './read/columns.ts';
import { isLanguageField } from './read/language-columns.ts';
import { certaintyOf, endsAs, headingWords, mayMean, NAMES_BACKS, type Role } from './read/vocabulary.ts';

/** Where the built-in face and back put a field. It is decided for a whole component, so that its cards look alike. */
export type FaceSlot =
  | 'title'
  | 'subtitle'
  | 'cost'
  | 'colour'
  | 'kind'
  | 'art'
  | 'text'
  | 'paragraph'
  | 'flavor'
  /** One of two values that are all that tells a card apart, as a rank and a suit are. */
  | 'index'
  | 'badge'
  | 'detail'
  | 'back'
  /** The field instructs Scrollwork, as `count` does, and does not print. */
  | 'setting'
  | 'translation'
  | 'bookkeeping';

interface Placement {
  readonly slot: FaceSlot;
  /** Made from the heading as it was typed, and empty for a column that has none. */
  readonly label: string;
}

type FacePlan = ReadonlyMap<string, Placement>;

/** The widest value that each slot takes, in letters. */
export const WIDEST = { badge: 7, detail: 30, kind: 40, cost: 14 };

/** With more values than this, each needs its label. */
const MOST_BESIDE_INDEX = 3;

const OWN_SLOTS = new Map<string, FaceSlot>([
  ['name', 'title'],
  ['type', 'kind'],
  ['category', 'kind'],
  ['art', 'art'],
  ['text', 'text'],
  ['flavor', 'flavor'],
  ['cost', 'cost'],
]);
const DATE = /^(20\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d)([ T][\d:.+Z-]+)?$/;
const STATUS = /^(done|wip|draft|final|todo|to do|ok|ready|tested|approved|cut|idea|new|in progress|needs .*)$/i;

export function flatText(value: Value | undefined): string {
  if (typeof value !== 'object') return String(value ?? '').trim();
  return Object.values(value).map(flatText).filter(Boolean).join(', ');
}

/** `hit_points` and `hitPoints` become `Hit points`, and `HP` stays as it is. */
export const labelOfHeading = (heading: string) =>
  heading
    .replace(/^[:@#$](?=\p{L})|\[\]$| \(yaml\)$|^"|"$/gu, '')
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/[_\s]+|(?<=^[\p{Ll}\d-]+)-(?=\p{Ll})/gu, ' ')
    .replace(/(?<=.) code$/, '')
    .trim()
    .replace(/^./u, (letter) => letter.toUpperCase());

const plans = new WeakMap<readonly Card[], Map<Component, FacePlan>>();

export function facePlanOf(game: Game, component: Component): FacePlan {
  const known = remember(plans, game.cards, () => new Map<Component, FacePlan>());
  return remember(known, component, () => planOf(game, component));
}

/** An expansion's cards take their look as if they came after the base game's in one deck, so that the two match. */
export const cardsOfOneLook = (game: Game): readonly Card[] =>
  game.base ? [...cardsOfOneLook(game.base), ...game.cards] : game.cards;

function planOf(game: Game, component: Component): FacePlan {
  const { languageFields } = game;
  const cards = cardsOfOneLook(game).filter((card) => card.component.name === component.name);
  const readings = new Map(
    filesOf(game, component).flatMap(({ columns = [] }) => columns.map((each) => [each.field, each] as const)),
  );
  const names = new Set<string>(readings.keys());
  for (const card of cards) if (card.component === component) for (const name in card.fields) names.add(name);
  const columns = [...names].map((field) => {
    const reading = readings.get(field) ?? { heading: field, isExact: false };
    // The columns `effect.on` and `effect.percent` fill one field.
    const heading = cards.some(({ fields }) => isFields(fields[field])) ? field : reading.heading;
    const content = new ColumnContent(
      cards.map((card) =>
        field === 'back' && (card.reverse !== undefined || repeatsFace(card)) ? '' : flatText(card.fields[field]),
      ),
    );
    return { ...reading, field, heading, content };
  });
  const filled = columns.filter(({ content }) => content.fill > 0);
  const has = (field: string) => filled.some((each) => each.field === field);
  const isWords = (each: Column) =>
    bySize(each.content) === 'paragraph' && !each.content.isReferences && !endsAs(each.heading, 'remark');
  const deck = {
    names: new Set(cards.map(({ name }) => name)),
    hasName: has('name'),
    hasWords: has('text') || filled.some(isWords),
  };
  const plan = new Map<string, Placement>();
  const taken = new Set<FaceSlot>(filled.flatMap(({ field }) => OWN_SLOTS.get(field) ?? []));
  for (const column of filled) {
    const { field, heading, content } = column;
    let slot = OWN_SLOTS.get(field) ?? (isLanguageField(languageFields, field) ? 'translation' : slotOf(column, deck));
    if (!OWN_SLOTS.has(field) && ['cost', 'subtitle', 'colour'].includes(slot) && taken.has(slot))
      slot = bySize(content);
    if (field === 'type' && !deck.hasName && content.isDistinct && !taken.has('title')) slot = 'title';
    if ((slot === 'badge' || slot === 'detail') && isOnlyForChoosing(column, component, game)) slot = 'bookkeeping';
    // Every card has an id, but one that was made from its text is no title.
    if (slot === 'title' && field === 'id' && cards.some(({ hasDerivedId }) => hasDerivedId)) slot = 'setting';
    taken.add(slot);
    plan.set(field, { slot, label: labelOfHeading(heading) });
  }
  const among = (...slots: FaceSlot[]) =>
    filled.filter(({ field }) => slots.some((slot) => plan.get(field)?.slot === slot));
  const values = [...among('title'), ...among('badge', 'detail')];
  const isPlain =
    among('text', 'paragraph', 'art').length === 0 && !among('title').some(({ content }) => content.variety > 0.75);
  const pair = values
    .slice(0, 2)
    .filter(({ content }) => content.cells.every((cell) => widthInLetters(cell) <= WIDEST.cost));
  if (isPlain && pair.length === 2 && values.length <= MOST_BESIDE_INDEX)
    for (const { field } of pair) plan.set(field, { slot: 'index', label: '' });
  return plan;
}

interface Column extends Pick<ColumnReading, 'field' | 'heading' | 'isExact'> {
  readonly content: ColumnContent;
}

/** A field by which a `where:` sorts pieces into components, such as the place of a tab, is the same on all of one. */
function isOnlyForChoosing({ field, heading, isExact, content }: Column, component: Component, game: Game): boolean {
  if (isExact || content.distinct > 1) return false;
  const { where, cards } = component.settings;
  // Without a `where:` of its own, a component has what the others leave of the same cards.
  const listOf = (list: unknown) => JSON.stringify(list ?? game.settings.cards);
  const others = () =>
    Object.values(game.settings.components ?? {}).filter((own) => own.where && listOf(own.cards) === listOf(cards));
  const asked =
    where ??
    others()
      .map((own) => own.where)
      .join(' ');
  const words: readonly string[] =
    asked
      .replace(/"[^"]*"|'[^']*'/g, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu) ?? [];
  return [field, heading].some((name) => words.includes(name.toLowerCase().replace(/[\s-]+/g, '_')));
}

interface CardsSummary {
  readonly hasName: boolean;
  readonly hasWords: boolean;
  readonly names: ReadonlySet<string>;
}

function slotOf(column: Column, deck: CardsSummary): FaceSlot {
  const { field, heading, isExact, content } = column;
  const means = (role: Role) => mayMean(heading, role);
  const words = headingWords(heading);
  if (field === 'id')
    return !deck.hasName && (!deck.hasWords || content.mostly((id) => /^\p{L}[^\d]{2,}$/u.test(id)))
      ? 'title'
      : 'setting';
  // A few words over and over are the names of backs, unless they are all that answers the front.
  const isAnswers = content.variety >= 0.5 || (content.distinct > 1 && (!deck.hasWords || !NAMES_BACKS.test(heading)));
  if (field === 'back') return isAnswers && !content.isReferences ? 'back' : 'setting';
  if (BUILT_IN_FIELDS.includes(field) || (field === 'face' && content.isPictures)) return 'setting';
  if (means('colour') && content.share((cell) => colourIn(cell) !== undefined) > 0) return 'colour';
  if (!isExact && isBookkeeping(column, deck)) return 'bookkeeping';
  const isBack = /^(card )?back /.test(words.join(' ')) || (means('back') && NAMES_BACKS.test(heading));
  if (!isExact && content.isText && isBack)
    return content.variety >= 0.5 && words[0] === 'back' ? 'back' : 'bookkeeping';
  if (means('cost') && content.usualWidth <= WIDEST.cost) return 'cost';
  if ((means('subtitle') || (deck.hasName && certaintyOf(heading, 'name') === 'always')) && !content.isProse)
    return 'subtitle';
  if (content.isText && content.usualWidth <= WIDEST.kind && (means('kind') || (heading === '' && !content.isProse)))
    return 'kind';
  // `line1`, `line2` and so on are one text, broken by hand.
  const stem = /^(.*?)[\s_-]*\d+$/.exec(heading)?.[1];
  if (stem && /^(line$|te?k?xt)/.test(headingWords(stem).join())) return 'text';
  const isRules = content.isText && words.some((word) => mayMean(word.replace(/\d+$/, ''), 'text'));
  return isRules ? 'paragraph' : bySize(content);
}

function bySize(content: ColumnContent): FaceSlot {
  if (content.share((cell) => widthInLetters(cell) > WIDEST.detail || cell.includes('\n')) > 0.2 || content.isProse)
    return 'paragraph';
  const isSign = (cell: string) =>
    widthInLetters(cell) <= WIDEST.badge && (!/\p{L}{3}/u.test(cell) || /^(true|false)$/.test(cell));
  return content.mostly((cell) => isSign(cell) || /^\d{0,2}:[\w-]+:$/.test(cell)) ? 'badge' : 'detail';
}

function isBookkeeping({ heading, content }: Column, deck: CardsSummary): boolean {
  const words = headingWords(heading).join(' ');
  const isNumbering = content.variety > 0.9 && content.cells.length > 1 && (deck.hasName || deck.hasWords);
  const isDate = content.mostly((cell) => DATE.test(cell));
  return (
    content.isReferences ||
    content.mostly((cell) => /^#[\da-f]{6}$/i.test(cell)) ||
    (/\b(style|css)$/.test(words) && content.mostly((cell) => /[:;{]|\bcolou?r\b/.test(cell))) ||
    endsAs(heading, 'bookkeeping') ||
    words.startsWith('url ') ||
    // A database may keep its words a second time, for searching.
    /^(stripped|plain|raw|search|sort|normali[sz]ed) (name|title|text)$/.test(words) ||
    (deck.hasName &&
      content.variety > 0.5 &&
      content.share((cell) => deck.names.has(cell)) > 0.9 &&
      /name|名/.test(words)) ||
    (mayMean(heading, 'art') && content.mostly((cell) => /^[\w-]+$/.test(cell))) ||
    (words === 'links' && content.mostly((cell) => /https?:|\.html?\b/.test(cell))) ||
    (endsAs(heading, 'remark') && deck.hasWords) ||
    (isNumbering && (mayMean(heading, 'serial') || /^(no|nr)$/.test(words))) ||
    (isNumbering && heading === '' && content.isSeries) ||
    // The date is the point of a card that has little else.
    (isDate && (deck.hasWords || words !== 'date')) ||
    (/\b(status|state)$/.test(words) && content.mostly((cell) => STATUS.test(cell))) ||
    (/^(credits?|author|designer|source|link)$/.test(words) && content.usualWidth > WIDEST.badge && deck.hasWords)
  );
}

/** Reads a colour as people type it into a cell, so `Dark Green` and `FF0000` count too. */
export function colourIn(value: Value | undefined) {
  const typed = /^\s*spot\(/i.test(String(value)) ? String(value) : String(value).replaceAll(' ', '');
  return parseColour(typed) ?? (typed.length === 6 ? parseColour(`#${typed}`) : undefined);
}

export const fieldsIn = (plan: FacePlan, slot: FaceSlot) =>
  [...plan].flatMap(([field, placement]) => (placement.slot === slot ? field : []));
