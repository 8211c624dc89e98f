import type { Phrase } from '../../model/card-text/resolve.ts';
import type { Span, TextFrame, TextLayout } from '../../text/model.ts';
import type { Icon } from '../icons.ts';
import type { StyledElement } from './document.ts';

/** What a piece of set text remembers of where it came from. */
export interface SpanSource {
  readonly styled: StyledElement;
  readonly phrase?: Phrase;
  readonly icon?: Icon;
}

/** A text box as it came out. Its frame has the most room that it could have taken. */
export interface TextBoxLayout {
  readonly layout: TextLayout<SpanSource>;
  readonly spans: readonly Span<SpanSource>[];
  readonly frame: TextFrame;
}
