import { counted } from '../../base/english.ts';
import type { ReadPair } from './pair.ts';

/** A lost item is a lost choice, and a rule parts two abilities. Where paragraphs break is the translator's affair. */
export function checkLists({ original, translation, place, report }: ReadPair): void {
  for (const [part, noun] of [
    ['item', 'list item'],
    ['rule', 'rule'],
  ] as const) {
    const [was, is] = [original.parts[part], translation.parts[part]];
    if (was === is) continue;
    report(
      'changed-list',
      place(),
      `the translation has ${counted(is, noun)}, and the source text ${was}`,
      `give each its ${part === 'item' ? '<li>' : '<hr>'}; if it is meant, add the comment "allow: changed-list" and the reason`,
    );
  }
}
