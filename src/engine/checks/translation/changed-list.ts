import { counted } from '../../base/messages.ts';
import { howToWaive, type ParsedPair } from './markup.ts';

/** A lost item is a lost choice, and a rule separates two abilities. The translator may break paragraphs anywhere. */
export function checkLists({ original, translation, place, report }: ParsedPair): void {
  for (const part of ['item', 'rule'] as const) {
    const [noun, tag] = part === 'item' ? ['list item', '<li>'] : ['rule', '<hr>'];
    const [was, is] = [original.parts[part], translation.parts[part]];
    if (was === is) continue;
    const message = `the translation has ${counted(is, noun)}, and the source text ${was}`;
    report('changed-list', place(), message, `give each its ${tag}; ${howToWaive('changed-list')}`);
  }
}
