// The parts that print a card's columns. A theme places them in its room, and gives them their style.
import { type Box, boxOf } from '../../base/geometry.ts';
import { BADGE_GAP, LINE_HEIGHT, type Measures } from './claims.ts';
import type { Column } from './content.ts';
import { type Attributes, element, inset, type Markup, type Pen, squareIn, unless, when } from './pen.ts';
import { type Room, roomOf } from './room.ts';

export interface Theme {
  readonly name: string;
  readonly about: string;
  /** The colour of its backs, and of faces that have none of their own. */
  readonly colour: string;
  face(pen: Pen): string;
  /** `words` are those of a back that answers its face. */
  back(pen: Pen, title: string, words?: (box: Box, style: Attributes) => string): string;
}

interface WordsStyle extends Attributes {
  /** The colours of the labels, and of the flavour text. */
  readonly accent: string;
  readonly quiet: string;
}

interface BadgeStyle {
  /** What lies behind the value, from the badge's own corner. */
  readonly ground: (box: Box) => Markup;
  readonly value: Attributes;
  readonly label: Attributes;
  readonly justify?: string;
}

interface ArtStyle {
  /** The edge of the window, as path data. */
  readonly outline?: string;
  readonly frame?: Markup;
  /** It shows around an icon. */
  readonly ground?: Markup;
  readonly icon: Attributes;
  /** The icon's box, if that is not the middle of the window. */
  readonly within?: Box;
  readonly initial?: Attributes;
}

/** A picture that would be cropped to less than this share is shown whole instead. */
const LEAST_SHOWN = 0.28;
const LABEL_HEIGHT = 2.7;
const DOT = '&#160;· ';

export const anyOf = (columns: readonly Column[]) =>
  columns.length === 1 ? `${columns[0]?.path}` : `(or ${columns.map(({ path }) => path).join(' ')})`;

const ifFilled = ({ path }: Column, words: string) => `{{#if ${path}}}${words}{{/if}}`;

/** Some values in a line, with a dot between those that the card has. */
const inLine = (columns: readonly Column[], words: (column: Column) => string) =>
  columns.map((column, at) =>
    ifFilled(column, `${at > 0 ? `{{#if ${anyOf(columns.slice(0, at))}}}${DOT}{{/if}}` : ''}${words(column)}`),
  );

export class Face {
  readonly room: Room;

  constructor(
    private readonly pen: Pen,
    measures: Measures,
  ) {
    this.room = roomOf(pen, measures);
  }

  /** The title with its subtitle. `margin` keeps them from the ends of a plate. */
  title(style: Attributes, below: Attributes, margin = 0): Markup {
    const { title, subtitle } = this.room;
    const own = { align: style.align, 'font-size': 2.8, 'font-style': 'italic', ...below };
    return [
      title &&
        this.pen.text('Title', inset(title, margin, 0.5), title.columns.map(({ value }) => value).join(' '), style),
      subtitle && this.pen.text('Subtitle', inset(subtitle, margin, 0), subtitle.column.value, own),
    ];
  }

  cost(ground: (box: Box) => Markup, style: Attributes): Markup {
    const { cost } = this.room;
    if (!cost) return undefined;
    const own = { align: 'center', 'font-size': cost.column.widest > 6 ? 3.2 : 5, 'font-weight': 'bold', ...style };
    const value = this.pen.text(undefined, inset(cost, 1, 0.8), cost.column.value, own);
    return when(cost.column.path, element('g', { layer: cost.column.heading }, ground(cost), value));
  }

  /** `ground` shows only on a card that has a kind. */
  kind(style: Attributes, margin = 0, ground?: (box: Box) => Markup): Markup {
    const { kind } = this.room;
    if (!kind) return undefined;
    const words = inLine(kind.columns, ({ value }) => value).join('');
    const text = this.pen.text(ground ? undefined : 'Type', inset(kind, margin, 0), words, style);
    return ground ? when(anyOf(kind.columns), element('g', { layer: 'Type' }, ground(kind), text)) : text;
  }

  art(box: Box, { outline, frame, ground, icon, within = squareIn(box, 0.76), initial }: ArtStyle): Markup {
    const { pen, room } = this;
    const { art, aspect } = pen.content;
    const stretch = aspect ? (aspect * box.height) / box.width : 1;
    const fit = Math.min(stretch, 1 / stretch) >= LEAST_SHOWN ? 'cover' : 'contain';
    // An upright picture keeps its top, where heads are.
    const preserveAspectRatio = stretch > 0.6 && stretch < 0.9 ? 'xMidYMin' : undefined;
    const clip = outline && 'url(#window)';
    const image = {
      layer: 'Picture',
      href: '{{art}}',
      ...pen.placed(box),
      fit,
      preserveAspectRatio,
      'clip-path': clip,
    };
    const symbol = element('icon', { layer: 'Icon', name: '{{art}}', ...pen.placed(within), ...icon });
    const name = room.title?.columns[0]?.path;
    const style = {
      align: 'center',
      'font-size': within.height * 1.05,
      'line-height': 0.9,
      role: 'art',
      ...icon,
      ...initial,
    };
    const wide = inset(within, -Math.min(within.width, box.width - within.width) / 2, 0);
    const parts = [
      outline && element('clipPath', { id: 'window' }, pen.path(undefined, outline)),
      ground && element('g', { layer: 'Behind the art', role: 'art', 'clip-path': clip }, ground),
      name && initial && unless('art', when(name, pen.text('Initial', wide, `{{upper (slice ${name} 0 1)}}`, style))),
      art === 'pictures' ? element('image', image) : when('@picture', element('image', image), when('art', symbol)),
      frame,
    ];
    // A window moves as one, or its picture would leave its outline behind.
    return outline ? element('g', { layer: 'Art' }, parts) : parts;
  }

  /** The text, the table, and whatever else needs no ornament. */
  body({ accent, quiet, ...style }: WordsStyle, rule: string, label: Attributes): Markup {
    const { pen } = this;
    const { emblem } = this.room;
    return [
      emblem && element('icon', { layer: 'Art', name: '{{art}}', ...pen.placed(inset(emblem, 0.8)), fill: accent }),
      this.words(accent, quiet, style),
      this.table(rule, { fill: accent, ...label }),
    ];
  }

  private words(accent: string, quiet: string, style: Attributes): Markup {
    const { pen } = this;
    const { lead, runIn, columns, size, least, isLong, ...box } = this.room.words;
    if (lead.length + runIn.length + columns.length === 0) return undefined;
    const labelled = ({ label, value, slot, labelWidth }: Column) =>
      label && labelWidth > 0 && slot !== 'text' ? `<tspan fill="${accent}"><b>${label}:</b></tspan> ${value}` : value;
    const shown = (column: Column) =>
      column.slot === 'flavor' ? `<tspan fill="${quiet}"><i>${column.value}</i></tspan>` : labelled(column);
    const paragraphs = [
      lead.length > 0 && `<tspan fill="${accent}"><b>${lead.map(({ value }) => value).join(' ')}</b></tspan>`,
      runIn.length > 0 && inLine(runIn, labelled).join(''),
      ...columns.map((column) => (column.slot === 'text' ? column.value : ifFilled(column, shown(column)))),
    ].filter((each) => each !== false);
    const own = {
      align: isLong ? 'start' : 'center',
      'font-size': size,
      'line-height': size > 5 ? 1.08 : LINE_HEIGHT,
      'paragraph-gap': 0.4,
      continue: least && `${least}pt`,
      ...style,
    };
    const { safe } = pen;
    const corner = { x: safe.x + safe.width - 7, y: safe.y + safe.height - 3, width: 7, height: 3 };
    const mark = { align: 'center', 'font-size': 2.5, background: 'white', fill: 'black', rx: 1.5, direction: 'ltr' };
    return [
      pen.text(
        'Text',
        box,
        paragraphs.map((each, at) => (at < paragraphs.length - 1 ? `${each}<br/>` : each)),
        own,
      ),
      least !== undefined &&
        when('(gt @parts 1)', pen.text('Which card of a long text', corner, '{{@part}}/{{@parts}}', mark)),
    ];
  }

  private table(rule: string, style: Attributes): Markup {
    const { table } = this.room;
    if (!table) return undefined;
    const { width, height } = table.cell;
    const size = this.pen.legible(Math.min(4.4, 1.2 + height * 0.43));
    const cells = table.columns.map(({ heading, path, label, labelWidth, value, widest }) => {
      const split = label ? (width * (labelWidth * 1.15 + 1)) / (labelWidth * 1.15 + widest + 2) : 0;
      const line = { y: 0.3, height: height - 0.4, valign: 'middle' };
      // Only a row turns round in a translation that is read from the right.
      const pair = element(
        'row',
        { y: line.y, height: line.height },
        label &&
          element(
            'textbox',
            { width: split, valign: 'middle', 'font-size': this.pen.legible(size * 0.82), ...style },
            label,
          ),
        element(
          'textbox',
          { width: width - split, valign: 'middle', align: label ? 'end' : 'center', 'font-weight': 'bold' },
          value,
        ),
      );
      return when(
        path,
        element('g', { layer: heading, width, height }, element('rect', { width, height: 0.16, fill: rule }), pair),
      );
    });
    const row = { wrap: 'true', justify: 'space-between', 'font-size': size };
    return element('row', { layer: 'Table', ...this.pen.placed(table), ...row }, cells);
  }

  /** Each is a value above its label. */
  badges({ ground, value, label, justify = 'center' }: BadgeStyle): Markup {
    const { badges } = this.room;
    if (!badges) return undefined;
    const { cell } = badges;
    const small = this.pen.legible(Number(label['font-size'] ?? 2.3));
    const centred = { align: 'center', valign: 'middle' };
    const cells = badges.columns.map((column) => {
      const height = cell.height - LABEL_HEIGHT - 0.6;
      const own = { 'font-size': column.widest > 4 ? 3.4 : 4.8, 'font-weight': 'bold', ...value };
      const below = { x: 0.5, y: height + 0.1, width: cell.width - 1, height: LABEL_HEIGHT };
      return when(
        column.path,
        element(
          'g',
          { layer: column.heading, ...cell },
          ground(boxOf(cell)),
          element(
            'textbox',
            {
              x: 0.8,
              y: 0.5,
              width: cell.width - 1.6,
              height: column.label ? height : cell.height - 1,
              ...centred,
              ...own,
            },
            column.value,
          ),
          column.label && element('textbox', { ...below, ...centred, ...label, 'font-size': small }, column.label),
        ),
      );
    });
    const row = { wrap: 'true', gap: BADGE_GAP, justify };
    return element('row', { layer: 'Numbers', ...this.pen.placed(badges), ...row }, cells);
  }
}
