// Decides how a column's cells are best edited: by the rules model, or else by what the cells hold.

import { countsOf, remember } from '../../base/collections.ts';
import { parseColour } from '../../base/colour.ts';
import { type Fields, isScalar, type Key, numberFrom, valueAt } from '../../base/values.ts';
import { BUILT_IN_FIELDS, cardsInPlay } from '../../model/game.ts';
import { ColumnContent, looksLikeSentence } from '../../model/read/columns.ts';
import { NO_SHAPES, shapeOfField } from '../../model/read/deck-facts.ts';
import { loosely, surelyMeans } from '../../model/read/vocabulary.ts';
import type { Field, FieldSet, Rules } from '../../model/rules/rules.ts';
import type { Project } from '../../template/project.ts';
import type { CellEditor, Column, Option } from './model.ts';
import type { StoredColumn } from './stored.ts';

const MOST_SUGGESTIONS = 40;

/** What the rules, or Scrollwork itself, say that a field or a part of one holds. */
export function shapeAt(rules: Rules | undefined, type: string | undefined, [name, ...parts]: readonly Key[]) {
  const shapes = rules?.types.get(type ?? '')?.fields ?? rules?.commonFields ?? NO_SHAPES;
  return parts.reduce<Field | undefined>(
    (shape, part) => (typeof part === 'number' ? shape?.of : partOf(shape?.fields, part)),
    name === undefined ? undefined : shapeOfField(shapes, String(name)),
  );
}

const partOf = (fields: FieldSet = NO_SHAPES, name: string) =>
  fields.get(name) ?? [...fields].find(([own]) => loosely(own) === loosely(name))?.[1];

const optionOf = (value: string, name: unknown): Option =>
  isScalar(name) && name !== '' && name !== value ? { value, label: String(name) } : { value };

export class Editors {
  private readonly options = new Map<string, Option[]>();

  constructor(private readonly project: Pick<Project, 'game' | 'rules' | 'icons'>) {}

  of(column: StoredColumn, cells: () => readonly string[]): CellEditor & Pick<Column, 'byType'> {
    const { rules } = this.project;
    let guess: CellEditor | undefined;
    const guessed = () => {
      guess ??= this.guessed(column, new ColumnContent(cells().map((cell) => cell.trim())));
      return guess;
    };
    if (!rules || column.fills.length === 0) return guessed();
    const common = this.declared(column, undefined);
    const own = [...rules.types.keys()].map((type) => [type, this.declared(column, type)] as const);
    const usual = common ?? own.find(([, editor]) => editor)?.[1];
    if (!usual) return guessed();
    const isBuiltIn = BUILT_IN_FIELDS.includes(String(column.fills[0]));
    const editor = common ?? { ...usual, isRequired: undefined };
    const others = own.flatMap(([type, each = isBuiltIn ? guessed() : null]) =>
      each?.options === editor.options && JSON.stringify(each) === JSON.stringify(editor) ? [] : [[type, each]],
    );
    return others.length > 0 ? { ...editor, byType: Object.fromEntries(others) } : editor;
  }

  private declared({ fills, holds }: StoredColumn, type: string | undefined): CellEditor | undefined {
    const { rules } = this.project;
    const [field, shape] = [fills.join('.'), shapeAt(rules, type, fills)];
    if (field === 'type' && rules?.types.size)
      return { kind: 'choice', options: this.terms('types'), isRequired: true };
    if (field === 'category' && rules?.vocabulary.has('categories')) {
      const { categories = [] } = rules.types.get(type ?? '') ?? {};
      const all = this.terms('categories');
      const options = categories.length > 0 ? all.filter(({ value }) => categories.includes(value)) : all;
      return { kind: 'choice', options, isRequired: categories.length > 1 || undefined };
    }
    if (field === 'name') return { kind: 'text', isRequired: true };
    const isOnlyBuiltIn = shape === shapeAt(undefined, undefined, fills);
    if (!shape || isOnlyBuiltIn) return undefined;
    const editor = this.ofShape(shape);
    return {
      ...editor,
      ...(holds === 'nested' && { kind: holds }),
      isRequired: shape.required && shapeAt(rules, type, fills.slice(0, 1))?.required,
    };
  }

  private ofShape({ kind, of, min, max, step, refers, options }: Field): CellEditor {
    if (refers !== undefined) return { kind: 'choice', options: this.terms(refers) };
    if (options?.length) return { kind: 'choice', options: options.map((value) => ({ value })) };
    if (kind === 'integer') return { kind: 'number', min, max, step: step ?? 1 };
    if (kind === 'number') return { kind, min, max, step };
    if (kind === 'list') {
      const item = of && this.ofShape(of);
      if (item?.kind === 'long-text') return item;
      return item?.kind === 'nested' || item?.kind === 'list' ? { kind: 'nested' } : { kind, options: item?.options };
    }
    const kinds = { text: 'long-text', boolean: 'yes-no', art: 'picture', group: 'nested' } as const;
    return {
      kind: kind === 'string' || kind === 'choice' ? 'text' : kind === 'colour' || kind === 'icon' ? kind : kinds[kind],
    };
  }

  private terms(vocabulary: string): Option[] {
    const { game, rules } = this.project;
    return remember(this.options, vocabulary, () => {
      if (vocabulary === 'cards') return cardsInPlay(game).map(({ id, name }) => optionOf(id, name));
      const terms = vocabulary === 'types' ? (rules?.file.types as Fields) : rules?.vocabulary.get(vocabulary);
      return Object.entries(terms ?? {}).map(([id, term]) => optionOf(id, valueAt(term, 'name')));
    });
  }

  private guessed({ fills, heading, holds }: StoredColumn, content: ColumnContent): CellEditor {
    const field = fills.join('.');
    const all = (test: (cell: string) => boolean) => content.cells.length > 0 && content.share(test) >= 0.8;
    if (field === 'count') return { kind: 'number', min: 0, step: 1 };
    if (holds === 'nested' || field === 'allow') return { kind: 'nested' };
    if (field === 'text' || field === 'flavor') return { kind: 'long-text' };
    if (field === 'name' || field === 'id') return { kind: 'text' };
    if (field === 'art' || field === 'face' || content.isPictures) return { kind: 'picture' };
    if (content.isProse || content.cells.some((cell) => cell.includes('\n')) || content.share(looksLikeSentence) > 0.2)
      return { kind: 'long-text' };
    if (holds === 'list' || field === 'assumed')
      return { kind: 'list', options: suggestions(content.cells.flatMap((cell) => cell.split(/\s*[,;]\s*/))) };
    if (all((cell) => /^(true|false|yes|no)$/i.test(cell))) return { kind: 'yes-no' };
    if (all((cell) => numberFrom(cell) !== undefined)) return { kind: 'number' };
    const isColour = (cell: string) => parseColour(cell) !== undefined;
    if (
      surelyMeans(heading, 'colour')
        ? content.cells.length === 0 || all(isColour)
        : all((cell) => /^#|\(/.test(cell) && isColour(cell))
    )
      return { kind: 'colour' };
    // Many plain words are the names of icons too.
    const isIcon = (cell: string) => this.project.icons.has(cell);
    const isHeaded = /icon|symbol/i.test(heading);
    if (
      isHeaded
        ? content.cells.length === 0 || content.mostly(isIcon)
        : content.mostly((cell) => /^[a-z\d]+(-[a-z\d]+)+$/.test(cell)) && all(isIcon)
    )
      return { kind: 'icon' };
    return { kind: 'text', options: suggestions(content.cells) };
  }
}

/** The values of a column in which they come again and again. */
function suggestions(cells: readonly string[]): Option[] | undefined {
  const values = [...countsOf(cells).keys()].sort();
  const isFew = values.length <= MOST_SUGGESTIONS && values.length < cells.length;
  return isFew ? values.map((value) => ({ value })) : undefined;
}
