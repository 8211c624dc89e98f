import { listed } from '../../base/english.ts';
import { rounded, toPoints } from '../../base/length.ts';
import { isFields, isScalar, type Value } from '../../base/values.ts';
import type { ChangedCard, WordChange } from '../../model/changes.ts';
import type { Card } from '../../model/game.ts';
import type { DataString } from '../../model/translation/deck-strings.ts';
import type { SetBox } from '../../template/svg/set-box.ts';
import type { Typesetter } from '../../text/typesetter.ts';
import type { Galley } from './galley.ts';
import { isolated, type Words } from './lettering.ts';
import { VOICES, type Voice } from './style.ts';
import { typed } from './value-text.ts';
import { startOf } from './wording.ts';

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

/** Of the card's `text`, or else its longest, and of all else on the face that is more than a label or had to shrink. */
export function writeTypeSizes(
  galley: Galley,
  { fields }: Card,
  boxes: readonly SetBox[],
  typesetter: Typesetter,
): void {
  const texts = boxes.map(({ spans, frame, layout }) => {
    const words = spans
      .map(({ text, icon }) => (icon ? ' ' : text))
      .join('')
      .trim();
    // A language can have type sizes of its own, so the template's is not the one to compare with.
    const asked = frame.minSize ? typesetter.layout(spans, { ...frame, minSize: undefined }).size : layout.size;
    const isMain = spans.some(({ tag }) => tag.phrase !== undefined && tag.phrase.text === fields.text);
    return { words, layout, asked, isMain, isShrunk: layout.size < asked - 0.01 };
  });
  const long = Math.min(QUOTED_LETTERS, Math.max(1, ...texts.map(({ words }) => words.length)));
  const hasMain = texts.some(({ isMain }) => isMain);
  const told = texts.filter(
    ({ words, layout, isMain, isShrunk }) =>
      isMain || isShrunk || layout.excess > 0 || words.length >= (hasMain ? QUOTED_LETTERS : long),
  );
  const points = (size: number) => `${rounded(toPoints(size))}\u00a0pt`;
  if (told.length > 0) galley.heading('Type size');
  for (const { words, layout, asked, isShrunk } of told)
    galley.row(points(layout.size), [
      [isolated(startOf(words, QUOTED_LETTERS))],
      [isShrunk ? ` (shrunk from ${points(asked)})` : '', VOICES.aside],
      [layout.excess > 0 ? ' does not fit' : '', VOICES.error],
    ]);
}

/** A changed line end would otherwise not show. */
const marked = (words: readonly WordChange[]): Words =>
  words.flatMap(({ kind, text }, index): [string, Voice?][] => {
    if (kind === 'same') return [[text]];
    const space = kind === 'added' && words[index - 1]?.kind === 'removed' ? ' ' : '';
    return [[space], [text.replaceAll('\n', '¶').replace(/^ +$/, '·'), VOICES[kind]]];
  });

export function writeChanges(
  galley: Galley,
  { card, old, fields, sides, printed }: ChangedCard,
  resized?: string,
): void {
  galley.heading('What changed');
  for (const { field, old: was, new: is, words } of fields) {
    const whole = (kind: WordChange['kind'], value: Value | null) =>
      value === null ? [] : [{ kind, text: typed(value) || 'empty' }];
    // A line through a lone digit is easy to miss.
    const arrow: WordChange[] = was !== null && is !== null ? [{ kind: 'same', text: ' → ' }] : [];
    galley.row(field, marked(words ?? [...whole('removed', was), ...arrow, ...whole('added', is)]), DATA);
  }
  if (printed) galley.row('it reads', marked(printed), DATA);
  const note = (text: string) => galley.text([[text, VOICES.aside]]);
  if (card.count === 0) note('It has no copies now, and does not print.');
  else if (old.count === 0) note('It had no copies before.');
  else if (resized) note(resized);
  else if (sides.length === 0) note('It looks as it did.');
  else if (fields.every(({ field }) => field === 'count'))
    note(`Its ${listed(sides, 'and')} changed through a template, a font, a picture or a rule.`);
}
