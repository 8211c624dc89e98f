import type { OwnCode } from '../base/codes.ts';
import { remember } from '../base/collections.ts';
import type { Complaint, Report } from '../base/problems.ts';
import type { Phrase } from '../model/card-text/runs.ts';
import { describeMissing, describeScript, missingBySource, scriptWithoutFont } from '../text/font-problems.ts';
import type { TextLayout } from '../text/model.ts';
import type { Resources } from './resources.ts';

const MISSING_GLYPH: OwnCode = { code: 'missing-glyph', severity: 'error', isOnce: true };
const MIXED_FONTS: OwnCode = { code: 'mixed-fonts', severity: 'warning', isOnce: true };

/** The first message about each script is reused, so that all of an edition's texts make one diagnostic. */
const messagesByScript = new WeakMap<object, Map<string, Complaint>>();

/** Reports the characters that no font has, and the words that are set in two fonts, where they were written. */
export function reportFontProblems<Tag>(
  layout: TextLayout<Tag>,
  sourceOf: (tag: Tag) => Pick<Phrase, 'place'>,
  { fonts, text, icons }: Resources,
  report: Report,
): void {
  for (const [source, characters] of missingBySource(layout, sourceOf)) {
    const others: string[] = [];
    const reported = new Set<string>();
    for (const character of characters) {
      const script = scriptWithoutFont(character, fonts, text);
      if (!script) others.push(character);
      if (!script || reported.has(script.font)) continue;
      reported.add(script.font);
      const complaints = remember(messagesByScript, text, () => new Map<string, Complaint>());
      const complaint = remember(complaints, script.font, () =>
        describeScript(script, character, icons.files.label('fonts')),
      );
      report(MISSING_GLYPH, source.place(character), ...complaint);
    }
    if (others.length > 0) report(MISSING_GLYPH, source.place(others[0]), ...describeMissing(others));
  }
  for (const { word, families, tag } of layout.mixedWords) {
    report(
      MIXED_FONTS,
      sourceOf(tag).place(word),
      `letters are lacking, so this text is set in two fonts, "${families.join('" and "')}"`,
      `use a font that has all the letters of "${word.slice(0, 40)}", or accept it with: allow: { mixed-fonts: your reason }`,
    );
  }
}
