import type { DeckFiles } from '../base/files.ts';
import type { Box } from '../base/geometry.ts';
import type { Place, Report } from '../base/problems.ts';
import type { TextContext } from '../model/card-text/resolve.ts';
import type { Phrase } from '../model/card-text/runs.ts';
import type { Component, Side } from '../model/game.ts';
import type { Group, Paint, Plate, SceneNode, Stroke } from '../scene/nodes.ts';
import type { PictureLibrary } from '../scene/pictures/library.ts';
import type { PictureSource } from '../scene/pictures/source.ts';
import type { FontLibrary } from '../text/fonts/library.ts';
import type { Span, TextFrame, TextLayout } from '../text/model.ts';
import type { Typesetter } from '../text/typesetter.ts';
import type { Continuation } from './continuation.ts';

/** What an edition provides to everything that is drawn for it. */
export interface Resources {
  readonly fonts: FontLibrary;
  readonly typesetter: Typesetter;
  readonly icons: Icons;
  readonly text: TextContext;
  plateNamed(name: string): Plate;
  /** Given to what may show cards. It reports an id that no card has. */
  cardSide?(
    id: string,
    side: Side,
    place: () => Place,
    report: Report,
  ): { scene: Group; component: Component } | undefined;
  /** Given for a face whose text may go on to further cards. */
  readonly continuation?: Continuation;
  /** Gives a note about a place in a template. */
  noteOn?(place: () => Place, sentence: string): void;
  /** Frames each box whose content does not fit. */
  readonly marksFaults?: boolean;
  readonly onTextBox?: (box: TextBoxLayout) => void;
  /** Called for each card text, value or label that a template sets in type. */
  readonly onPhrase?: (phrase: Phrase) => void;
}

export interface Icon {
  readonly name?: string;
  readonly viewBox: Box;
  /** Whether it is a picture, which may run past the cut. */
  readonly isArt?: boolean;
  /** The box that a gradient spans, if that is not its viewBox. */
  inkBox?(): Box | undefined;
  /** In the coordinates of its viewBox. */
  draw(fill: Paint | undefined, outline: Stroke | undefined, resources: Resources): readonly SceneNode[];
  /** The icon as it is drawn when the `<icon>` has a `fill`: `shared` if a template may put other icons in its place too. */
  readonly inFill?: { readonly alone: Icon; readonly shared: Icon };
  /** Only a placeholder has this. It takes the shape of its box. */
  fillBox?(box: Box, unitsPerMm: number, resources: Resources): Group;
  /** Only a raster picture has this. */
  readonly source?: PictureSource;
  /** Only a raster picture has this. Its edges are drawn out where the box reaches past them. */
  part?(shown: Box): SceneNode;
}

export interface Icons {
  readonly files: DeckFiles;
  readonly pictures: PictureLibrary;
  /** Whether a name is that of an icon. A picture that it could stand for does not count. */
  has(name: string): boolean;
  /** Whether a name with no ending is that of a picture, and not of one of the deck's own icons. */
  namesPicture(name: string): boolean;
  /** The icon, sign or picture that a name stands for. Reports a name that stands for none. */
  need(name: string, place: () => Place, report: Report, isInText?: boolean): Icon | undefined;
  /** The picture at a path or in a data URI. One that cannot be drawn is reported, and gives a placeholder. */
  picture(written: string, place: () => Place, report: Report): Icon;
}

/** The card text or the icon that a span of text was made from. */
export interface TextSource {
  readonly phrase?: Phrase;
  readonly icon?: Icon;
}

/** A text box as it was set. Its frame has the most room that it could have taken. */
export interface TextBoxLayout {
  readonly layout: TextLayout<TextSource>;
  readonly spans: readonly Span<TextSource>[];
  readonly frame: TextFrame;
}
