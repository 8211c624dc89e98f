import type { Place } from '../base/place.ts';
import type { Report } from '../base/problems.ts';
import type { TextContext } from '../model/card-text/resolve.ts';
import type { Phrase } from '../model/card-text/runs.ts';
import type { Component } from '../model/component.ts';
import type { SceneNode } from '../scene/nodes.ts';
import type { FontLibrary } from '../text/fonts/library.ts';
import type { Span, TextFrame, TextLayout } from '../text/model.ts';
import type { Typesetter } from '../text/typesetter.ts';
import type { Continuation } from './continuation.ts';
import type { Icon, IconLibrary } from './icons.ts';

/** What an edition lends to all that is drawn for it. */
export interface Resources {
  readonly fonts: FontLibrary;
  readonly typesetter: Typesetter;
  readonly icons: IconLibrary;
  readonly text: TextContext;
  readonly cards?: CardPictures;
  /** Given for a face whose text may go on to further cards. */
  readonly continuation?: Continuation;
  /** Frames each box whose content does not fit. */
  readonly marksFaults?: boolean;
  /** Hears of every text box that is drawn. */
  readonly onTextBox?: (box: TextBoxLayout) => void;
}

/** The deck's cards, for what shows them. */
export interface CardPictures {
  /** Reports an id that no card has. */
  draw(
    id: string,
    side: 'face' | 'back',
    place: () => Place,
    report: Report,
  ): { scene: SceneNode; component: Component } | undefined;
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
