import { BUNDLE_WORDS, WORDS, WORDS_WHERE } from '../../model/translation/words.ts';
import type { Edition } from '../../template/edition.ts';
import { reportFontProblems } from '../../template/font-problems.ts';
import { PLAIN_STYLE } from '../../text/model.ts';

/** Reports letters of the sheets' small print that no font has, since a sheet silently omits what it cannot set. */
export function checkSheetWords({ label, resources, problems }: Edition): void {
  const frame = { size: 1, align: 'start', lineHeight: 1, paragraphGap: 0, hyphenate: false } as const;
  const texts = Object.entries(WORDS).flatMap(([name, words]) =>
    ['sheets', 'tiles', 'cutter', 'box'].includes(WORDS_WHERE[name as keyof typeof WORDS]) ? (label(words) ?? []) : [],
  );
  for (const tag of [...texts, ...Object.values(BUNDLE_WORDS).flatMap((words) => label(words) ?? [])]) {
    const layout = resources.typesetter.layout([{ text: tag.text, style: PLAIN_STYLE, tag }], frame);
    reportFontProblems(layout, (source) => source, resources, problems.report);
  }
}
