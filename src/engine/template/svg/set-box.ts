import type { Phrase } from '../../model/card-text/resolve.ts';
import type { Span, TextFrame, TextLayout } from '../../text/model.ts';
import type { Icon } from '../icons.ts';
import type { Styled } from './styled.ts';

/** What a piece of set text remembers of where it came from. */
export interface Ink {
  readonly styled: Styled;
  readonly phrase?: Phrase;
  readonly icon?: Icon;
}

/** A text box as it came out. Its frame has the most room that it could have taken. */
export interface SetBox {
  readonly layout: TextLayout<Ink>;
  readonly spans: readonly Span<Ink>[];
  readonly frame: TextFrame;
}
