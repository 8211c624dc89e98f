// Text for the pages and files that no template draws, such as a sheet's label or a list of cards.

import { splitIntoRuns } from '../base/collections.ts';
import { BLACK, type Colour, rgb } from '../base/colour.ts';
import type { Mm, Size } from '../base/geometry.ts';
import { isPicturePath, pictureName } from '../base/picture-paths.ts';
import { attempt, ignoreProblems } from '../base/problems.ts';
import { asList, type Fields, isScalar, placeOf } from '../base/values.ts';
import { phraseAt, plainText, resolvePhrase } from '../model/card-text/resolve.ts';
import { type MarkupRun, Phrase } from '../model/card-text/runs.ts';
import { labelOfHeading } from '../model/face-plan.ts';
import type { Card } from '../model/game.ts';
import { group, type SceneNode } from '../scene/nodes.ts';
import type { Edition } from '../template/edition.ts';
import { PLAIN_STYLE, type TextFrame, type TextLayout, type TextStyle } from '../text/model.ts';
import type { Typesetter } from '../text/typesetter.ts';

/** Words in which nothing is markup. */
export interface PlainSpan extends Partial<TextStyle> {
  readonly text: string;
  readonly colour?: Colour;
}

/** A drawing that starts at 0, 0, with its size. */
export interface SizedNode extends Size {
  readonly node: SceneNode;
}

interface PlainBlock extends SizedNode {
  readonly layout: TextLayout<Colour>;
}

export type PlainFrame = Partial<TextFrame> & Pick<TextFrame, 'size'>;

const DEFAULT_FRAME = { align: 'start', lineHeight: 1.2, paragraphGap: 0, hyphenate: false } as const;

export function setPlain(typesetter: Typesetter, words: readonly PlainSpan[], frame: PlainFrame): PlainBlock {
  const spans = words.flatMap(({ text, colour = BLACK, ...style }) =>
    text
      ? { text, style: Object.keys(style).length > 0 ? { ...PLAIN_STYLE, ...style } : PLAIN_STYLE, tag: colour }
      : [],
  );
  const layout = typesetter.layout(spans, { ...DEFAULT_FRAME, ...frame });
  const runs = layout.lines.flatMap(({ items }) => items).filter((item) => item.kind === 'run');
  const texts = splitIntoRuns(runs, (item, first) => item.tag === first.tag).map(
    (alike): SceneNode => ({ kind: 'text', runs: alike.map(({ run }) => run), fill: alike[0].tag }),
  );
  return { node: (texts.length === 1 && texts[0]) || group(texts), width: layout.width, height: layout.height, layout };
}

const CAPTION_INK = rgb(60, 60, 60);
const LEAST_CAPTION_SCALE = 0.8;

/** One line of small print from 0, 0, shrunk a little if it must be. It returns undefined if the line cannot fit. */
export function setCaption(typesetter: Typesetter, text: string, size: Mm, maxWidth: Mm): PlainBlock | undefined {
  const frame = { size, minSize: size * LEAST_CAPTION_SCALE, width: maxWidth, align: 'left', maxLines: 1 } as const;
  const set = setPlain(typesetter, [{ text: text.replaceAll('\n', ' '), colour: CAPTION_INK }], frame);
  return set.layout.excess > 0 || set.layout.missing.length > 0 ? undefined : set;
}

/** A field as card text, or `words` that stand in for it. */
export function fieldPhrase({ resources: { text } }: Edition, owner: Fields, key: string, words = owner[key]): Phrase {
  const typed = asList(words).filter(isScalar).join(text.numbers.comma);
  return phraseAt(typed, owner, key, text, new Phrase('', owner, () => placeOf(owner, key)));
}

/** Fills in a phrase's values. What is wrong with it is reported where it is drawn. */
export const piecesOf = ({ resources }: Edition, phrase: Phrase): MarkupRun[] =>
  attempt(ignoreProblems, () => resolvePhrase(phrase, resources.text, ignoreProblems)) ?? [];

export const piecesAt = (edition: Edition, owner: Fields, key: string): MarkupRun[] =>
  piecesOf(edition, fieldPhrase(edition, owner, key));

/** A card's name as it prints, in plain text. */
export const printedName = (edition: Edition, card: Card): string =>
  (nameOfPicture(edition, card) ?? (plainField(edition, card.fields, 'name').trim() || card.id)) +
  (card.continues ? ` (${card.continues.part})` : '');

/** A piece that has only a file's name goes by its component's title, or among several by that name in words. */
function nameOfPicture(edition: Edition, { id, component, fields: { face, name } }: Card): string | undefined {
  if (!component.isNamed || !isPicturePath(face) || name !== pictureName(face)) return undefined;
  const isAlone = !edition.project.game.cards.some((card) => card.component === component && card.id !== id);
  return isAlone ? edition.titleOf(component) : labelOfHeading(name.replace(/(?<=\p{L})-|-(?=\p{L})/gu, ' '));
}

export const plainField = (edition: Edition, owner: Fields, key: string): string =>
  plainText(piecesAt(edition, owner, key));

export const plainTitle = (edition: Edition): string => edition.say('{title}', { title: edition.game.title });
