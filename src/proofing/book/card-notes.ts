import { rounded, toPoints } from '../../core/length.ts';
import { counted, listed } from '../../core/suggest.ts';
import { sum } from '../../core/sum.ts';
import type { Card } from '../../deck/deck.ts';
import { isFields, isScalar, type Value } from '../../deck/values.ts';
import type { SetBox } from '../../scene/elements/textbox.ts';
import type { DataString } from '../../translate/deck-strings.ts';
import type { ChangedCard } from '../compare.ts';
import type { WordChange } from '../field-changes.ts';
import type { Galley } from './galley.ts';
import { isolated, type Words } from './lettering.ts';
import { VOICES, type Voice } from './style.ts';
import { typed } from './wording.ts';

const DATA = { isData: true };
const QUOTED_LETTERS = 32;

/** Placeholders are grey, so that the eye finds the words between them. */
function withPlaceholders(text: string): Words {
  let depth = 0;
  return text.split(/(?=\{)|(?<=\})/).map((part) => {
    if (part.startsWith('{')) depth++;
    // What a plural form holds is words again.
    const isPlaceholder = depth % 2 === 1;
    if (part.endsWith('}')) depth = Math.max(0, depth - 1);
    return [part, isPlaceholder ? VOICES.quiet : VOICES.plain];
  });
}

function writeValue(galley: Galley, name: string, value: Value | undefined): void {
  if (value === undefined) return;
  const parts = isScalar(value) ? [] : Object.entries(value);
  const isProse = (part: Value | undefined) => typeof part === 'string' && /[\s,]/.test(part);
  if (parts.some(([, part]) => isFields(part) || isProse(part))) {
    for (const [key, part] of parts)
      writeValue(galley, `${name}.${Array.isArray(value) ? Number(key) + 1 : key}`, part);
    return;
  }
  const text = typed(value);
  galley.row(name, text.trim() ? withPlaceholders(text) : [['empty', VOICES.aside]], DATA);
}

export function writeData(galley: Galley, { fields }: Card): void {
  galley.heading('Data');
  for (const [name, value] of Object.entries(fields)) writeValue(galley, name, value);
}

export function writeSource(galley: Galley, language: string, card: Card, strings: readonly DataString[]): void {
  if (strings.length > 0) galley.heading(`Source text (${language})`);
  for (const { key, text } of strings) {
    const path = key.slice(`card.${card.id}.`.length).replace(/(?<=\.)\d+(?=\.|$)/g, (item) => `${Number(item) + 1}`);
    galley.row(path, withPlaceholders(text), DATA);
  }
}

const wordsOf = ({ spans }: SetBox) => spans.map(({ text, icon }) => (icon ? ' ' : text)).join('');

/** Of the face's longest text, and of every other that had to shrink or does not fit. */
export function writeTypeSizes(galley: Galley, boxes: readonly SetBox[]): void {
  const lengthOf = ({ spans }: SetBox) => sum(spans.map(({ text }) => text.length));
  const [longest] = boxes.toSorted((one, other) => lengthOf(other) - lengthOf(one));
  const points = (size: number) => `${rounded(toPoints(size))} pt`;
  const told = boxes.filter((box) => {
    const { layout, frame } = box;
    return layout.lines.length > 0 && (box === longest || layout.excess > 0 || layout.size < frame.size - 0.01);
  });
  if (told.length > 0) galley.heading('Type size');
  for (const box of told) {
    const { layout, frame } = box;
    const letters = [...wordsOf(box).replace(/\s+/g, ' ').trim()];
    const quote = letters.slice(0, QUOTED_LETTERS).join('') + (letters.length > QUOTED_LETTERS ? '…' : '');
    galley.row(points(layout.size), [
      [`“${isolated(quote)}”`],
      [layout.size < frame.size - 0.01 ? ` shrunk from ${points(frame.size)}` : '', VOICES.aside],
      [layout.excess > 0 ? ` about ${counted(layout.excess, 'character')} too long` : '', VOICES.error],
    ]);
  }
}

/** A changed line end would otherwise not show. */
const marked = (words: readonly WordChange[]): Words =>
  words.flatMap(({ kind, text }, index): [string, Voice?][] => {
    if (kind === 'same') return [[text]];
    const space = kind === 'added' && words[index - 1]?.kind === 'removed' ? ' ' : '';
    return [[space], [text.replaceAll('\n', '¶').replace(/^ +$/, '·'), VOICES[kind]]];
  });

export function writeChanges(galley: Galley, { card, old, fields, sides, printed }: ChangedCard): void {
  galley.heading('What changed');
  for (const { field, old: was, new: is, words } of fields) {
    const whole = (kind: WordChange['kind'], value: Value | null) =>
      value === null ? [] : [{ kind, text: typed(value) || 'empty' }];
    galley.row(field, marked(words ?? [...whole('removed', was), ...whole('added', is)]), DATA);
  }
  if (printed) galley.row('it reads', marked(printed), DATA);
  const note = (text: string) => galley.text([[text, VOICES.aside]]);
  if (card.count === 0) note('It has no copies now, and does not print.');
  else if (old.count === 0) note('It had no copies before.');
  else if (sides.length === 0) note('It looks as it did.');
  else if (fields.every(({ field }) => field === 'count'))
    note(`Its ${listed(sides, 'and')} changed through a template, a font, a picture or a rule.`);
}
