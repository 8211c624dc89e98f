import { RecentMap, remember } from '../base/cache.ts';
import type { Span, TextFrame, TextLayout, TextStyle } from './model.ts';

const LONGEST_LABEL = 24;
const REMEMBERED_LABELS = 200;
const MOST_FRAMES = 16;

interface Setting {
  readonly frame: TextFrame;
  /** Undefined until it is asked for again, since most names are on one card only. */
  layout: TextLayout<undefined> | undefined;
}

/** Keeps the layouts of short texts and numbers, which come again on card after card, and in cell after cell. */
export class Labels {
  private readonly byStyle = new WeakMap<TextStyle, RecentMap<string, readonly Setting[]>>();

  constructor(private readonly layOut: (spans: Span<undefined>[], frame: TextFrame) => TextLayout<undefined>) {}

  /** Undefined for a text that is no label, or that has not been in this frame lately. */
  layoutOf<Tag>(spans: readonly Span<Tag>[], frame: TextFrame): TextLayout<Tag> | undefined {
    const only = spans[0];
    if (!only || spans.length > 1 || only.icon || only.text.length > LONGEST_LABEL) return undefined;
    const { text, style } = only;
    const byText = remember(this.byStyle, style, () => new RecentMap<string, readonly Setting[]>(REMEMBERED_LABELS));
    const settings = byText.get(text) ?? [];
    const known = settings.find((setting) => isSameFrame(setting.frame, frame));
    if (!known) {
      byText.set(text, settings.slice(1 - MOST_FRAMES).concat({ frame, layout: undefined }));
      return undefined;
    }
    known.layout ??= this.layOut([{ text, style, tag: undefined }], frame);
    return tagged(known.layout, only.tag);
  }
}

const isSameFrame = (one: TextFrame, other: TextFrame) =>
  one.width === other.width &&
  one.height === other.height &&
  one.maxLines === other.maxLines &&
  one.size === other.size &&
  one.minSize === other.minSize &&
  one.align === other.align &&
  one.lineHeight === other.lineHeight &&
  one.paragraphGap === other.paragraphGap &&
  one.hyphenate === other.hyphenate &&
  one.rightToLeft === other.rightToLeft &&
  one.keepsSpaces === other.keepsSpaces;

function tagged<Tag>(layout: TextLayout<undefined>, tag: Tag): TextLayout<Tag> {
  return {
    ...layout,
    lines: layout.lines.map((line) => ({ ...line, items: line.items.map((item) => ({ ...item, tag })) })),
    missing: layout.missing.map(({ character }) => ({ character, tag })),
    mixedWords: layout.mixedWords.map((word) => ({ ...word, tag })),
  };
}
