// What a theme needs to know of a component: its columns as the built-in face sorts them, and how much they say.
import { remember, sum, unique } from '../../base/collections.ts';
import { numbersAsTyped } from '../../base/language.ts';
import { ignoreProblems } from '../../base/problems.ts';
import { isScalar, placeOf } from '../../base/values.ts';
import { type FaceSlot, facePlanOf, fieldsIn, WIDEST } from '../../model/face-plan.ts';
import type { Card, Component } from '../../model/game.ts';
import {
  type FaceValue,
  faceTintOf,
  faceValuesOf,
  plainLabel,
  shownWidth,
  wordingOf,
} from '../../template/built-in/face-values.ts';
import { textContextOf } from '../../template/edition.ts';
import { isSign } from '../../template/pictures/art.ts';
import type { Project } from '../../template/project.ts';
import { isRightToLeft, parseLocale } from '../../text/scripts.ts';

export interface Column {
  readonly field: string;
  readonly slot: FaceSlot;
  readonly heading: string;
  /** The template's name for its value, which is empty on a card that has none. */
  readonly path: string;
  /** These print the value and the label. A column without a heading has no label. */
  readonly value: string;
  readonly label: string;
  /** For each card, the width of each of its paragraphs in letters. */
  readonly lines: readonly (readonly number[])[];
  readonly widest: number;
  readonly hasLongWord: boolean;
  readonly labelWidth: number;
}

export interface Content {
  readonly component: Component;
  readonly cards: readonly Card[];
  readonly columns: readonly Column[];
  /** `notes` stand for pictures that are still to come. */
  readonly art?: 'icons' | 'pictures' | 'notes';
  /** The usual width of its pictures, divided by their height. */
  readonly aspect?: number;
  /** Whether the cards give their own colours, or have kinds that do. */
  readonly hasColours: boolean;
  readonly isRightToLeft: boolean;
}

/** A field of one of these names cannot be named by itself on a card that lacks it. */
const TAKEN = /^(rules|cards|deck|setup|components|this|else|true|false|null|undefined)$/;
const PICTURES_MEASURED = 12;

const isPlainName = (field: string) => /^[\p{L}_][\p{L}\p{M}\p{N}_-]*$/u.test(field);

/** The value that `share` of them do not exceed. */
export const usual = (values: readonly number[], share: number): number =>
  values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1] ?? 0;

export function contentOf(project: Project, component: Component): Content {
  const { game, rules, icons, files } = project;
  const cards = game.cards.filter((card) => card.component === component);
  const wording = wordingOf(textContextOf(game, rules, numbersAsTyped(game.language), icons));
  const found = new Map<string, FaceValue[][]>();
  for (const [index, card] of cards.entries())
    for (const value of faceValuesOf(card, game, wording, Infinity))
      remember(found, value.field, () => cards.map((): FaceValue[] => []))[index]?.push(value);
  const isTranslated = files.list('locales').length > 0;
  const plan = facePlanOf(game, component);
  const columns = [...plan].flatMap(([field, { slot, label: heading }]): Column | [] => {
    const values = found.get(field);
    if (!values) return [];
    const isGroup = values.some((own) => own.length > 1);
    const texts = values.map((own) =>
      own.map(({ label, value }) => (isGroup ? `${label} ` : '') + value.text).join(', '),
    );
    const lines = texts.map((text) =>
      text
        .split(/\n|[\\%]n|<\/?(?:br|p|li)\b[^>]*>/i)
        .filter(Boolean)
        .map(shownWidth),
    );
    const widest = usual(lines.map(sum), 1);
    const isAsTyped = cards.every(({ fields: { [field]: value = '' } }, index) => {
      const typed = typeof value === 'number' ? wording.number(value) : value;
      return isScalar(value) && (typed === texts[index] || (typed === `${typed}` && typed.trim() === texts[index]));
    });
    const isNamed = isPlainName(field) && !TAKEN.test(field);
    const printed = (part: string) =>
      field.includes(']')
        ? `(lookup @printed ${JSON.stringify(field)} "${part}")`
        : `@printed.${isNamed ? field : `[${field}]`}.${part}`;
    const shown = (path: string) => `{{${path.replace(/^\((.*)\)$/, '$1')}}}`;
    const path = isNamed && isAsTyped ? field : printed('value');
    // A catalogue knows the label "HP" as "Hp".
    const isOwnLabel = !isGroup && !/["\\{}]/.test(heading) && (!isTranslated || heading === plainLabel(field));
    const own = slotFor(slot, widest, isGroup || lines.some((each) => each.length > 1));
    return {
      field,
      slot: own,
      heading: heading || field,
      path,
      value: shown(own === 'kind' && path === field ? `t ${field}` : path),
      label: heading && shown(isOwnLabel ? `t "${heading}"` : printed('label')),
      lines,
      widest,
      hasLongWord: texts.some((text) => /\S{30}/.test(text)),
      labelWidth: isGroup ? 0 : shownWidth(heading),
    };
  });
  return {
    component,
    cards,
    columns,
    ...artOf(project, cards),
    hasColours: fieldsIn(plan, 'colour').length > 0 || unique(cards.map((card) => faceTintOf(card, game))).length > 1,
    isRightToLeft: isRightToLeft(parseLocale(game.language)),
  };
}

/** A template has one place for a column, so the widest value chooses it. */
function slotFor(slot: FaceSlot, widest: number, hasLines: boolean): FaceSlot {
  const most: Partial<Record<FaceSlot, number>> = {
    badge: 9,
    cost: WIDEST.cost,
    colour: 0,
    detail: 36,
    kind: 48,
    subtitle: 48,
  };
  const limit = most[slot];
  if (limit === undefined || (widest <= limit && !hasLines)) return slot;
  return slot === 'detail' ? 'paragraph' : slotFor('detail', widest, hasLines);
}

function artOf({ icons }: Project, cards: readonly Card[]): Pick<Content, 'art' | 'aspect'> {
  const given = cards.flatMap(({ fields }) => (isScalar(fields.art) ? { name: `${fields.art}`.trim(), fields } : []));
  if (given.length === 0) return {};
  const isIcon = (name: string) =>
    isSign(name) || icons.has(name) || icons.has(name.toLowerCase().replace(/[\s_]+/g, '-'));
  const others = given.filter(({ name }) => !isIcon(name));
  const aspects = others.slice(0, PICTURES_MEASURED).flatMap(({ name, fields }) => {
    const art = icons.need(name, () => placeOf(fields, 'art'), ignoreProblems);
    return art?.source || (art && /\.svg$/i.test(name)) ? art.viewBox.width / art.viewBox.height : [];
  });
  const art = others.length < given.length ? 'icons' : aspects.length > 0 ? 'pictures' : 'notes';
  return { art, aspect: aspects.length > 0 ? usual(aspects, 0.5) : undefined };
}
