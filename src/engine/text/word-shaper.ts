import { RecentMap, remember } from '../base/cache.ts';
import type { FontLibrary } from './font-library.ts';
import { type FontRun, FontStack } from './font-stack.ts';
import type { OpenTypeFont } from './fonts/open-type-font.ts';
import type { LanguageSettings } from './language.ts';
import type { TextStyle } from './model.ts';
import { type Script, splitByScript } from './scripts.ts';
import { type ShapedRun, type ShapingStyle, shape, shapingStyle } from './shape.ts';
import { SmallCapitals } from './small-capitals.ts';

const REMEMBERED_WORDS = 10_000;
const REMEMBERED_STYLES = 200;

/** It is its own first run, since nearly every word has only one. That has no glyphs if the word is invisible. */
interface ShapedWord extends ShapedRun {
  /** In reading order. */
  readonly laterRuns: readonly ShapedRun[];
  readonly missing: readonly string[];
}

const NONE: readonly never[] = [];

/** Shapes words of one style in paragraphs of one script, each word once. */
export class WordShaper {
  readonly mainFont: OpenTypeFont;
  private readonly companion: OpenTypeFont;
  private readonly known = new RecentMap<string, ShapedWord>(REMEMBERED_WORDS);

  constructor(
    private readonly fonts: FontStack,
    private readonly style: ShapingStyle,
    private readonly script: Script,
    private readonly smallCapitals?: SmallCapitals,
  ) {
    this.mainFont = fonts.main;
    this.companion = fonts.companionOf(script);
  }

  /** `before` and `after` are the letters that the text joins on to, where a word changes style midway. */
  shape(text: string, rightToLeft: boolean, before = '', after = ''): ShapedWord {
    const key = rightToLeft || before || after ? `${rightToLeft}\n${before}\n${after}\n${text}` : text;
    let word = this.known.get(key);
    if (!word) {
      word = this.shapeAnew(text, rightToLeft, before, after);
      this.known.set(key, word);
    }
    return word;
  }

  private shapeAnew(word: string, rightToLeft: boolean, before: string, after: string): ShapedWord {
    const parts: { script: Script; run: FontRun }[] = [];
    const missing: string[] = [];
    for (const { text, script = this.script } of splitByScript(word)) {
      const split = this.fonts.split(text, script, this.companion);
      for (const whole of split.runs)
        for (const run of this.smallCapitals?.split(whole, script) ?? [whole]) parts.push({ script, run });
      for (const character of split.missing) missing.push(character);
    }
    const runs = parts.map(({ script, run }, index) => {
      const left = index > 0 ? (parts[index - 1]?.run.text ?? '') : before;
      const right = parts[index + 1]?.run.text ?? after;
      return shape(run, { script, rightToLeft, before: left, after: right }, this.style);
    });
    const [first, ...later] = runs.filter(({ glyphs }) => glyphs.length > 0);
    return {
      font: first?.font ?? this.mainFont,
      glyphs: first?.glyphs ?? NONE,
      width: first?.width ?? 0,
      spacing: first?.spacing ?? 0,
      scale: first?.scale ?? 1,
      isSign: first?.isSign ?? false,
      displaced: first?.displaced,
      laterRuns: later.length > 0 ? later : NONE,
      missing: missing.length > 0 ? missing : NONE,
    };
  }
}

/** Hands out one shaper for all styles that shape alike. */
export class Shapers {
  private readonly styleKeys = new WeakMap<TextStyle, string>();
  private readonly byStyle = new RecentMap<string, Map<Script, WordShaper>>(REMEMBERED_STYLES);

  constructor(
    private readonly library: FontLibrary,
    private readonly settings: LanguageSettings,
  ) {}

  for(style: TextStyle, script: Script): WordShaper {
    const key = remember(this.styleKeys, style, () =>
      JSON.stringify([
        style.families,
        style.weight,
        style.italic,
        style.letterSpacing,
        style.smallCaps,
        style.features,
      ]),
    );
    const byScript = remember(this.byStyle, key, () => new Map<Script, WordShaper>());
    return remember(byScript, script, () => {
      const fonts = new FontStack(this.library, style, this.settings.fonts);
      const { language } = this.settings;
      const shaping = shapingStyle(style, language);
      const smallCapitals =
        style.smallCaps && style.features.smcp !== 0
          ? new SmallCapitals(shaping, shapingStyle({ ...style, features: { ...style.features, smcp: 0 } }, language))
          : undefined;
      return new WordShaper(fonts, shaping, script, smallCapitals);
    });
  }
}
