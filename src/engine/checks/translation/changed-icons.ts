import { counted } from '../../base/english.ts';
import type { Markup } from './markup.ts';
import type { ReadPair } from './pair.ts';

const iconsIn = ({ fixtures }: Markup) => fixtures.filter(({ kind }) => kind === 'icon');

/** Two coins are not one coin. But another language may name once what the source names twice, so this is no error. */
export function checkIcons({ original, translation, place, report }: ReadPair): void {
  for (const { id, typed } of new Map(iconsIn(translation).map((icon) => [icon.id, icon])).values()) {
    const timesIn = (markup: Markup) => iconsIn(markup).filter((icon) => icon.id === id).length;
    const [was, is] = [timesIn(original), timesIn(translation)];
    if (was === is) continue;
    report(
      'changed-icons',
      place(typed),
      `the translation has ${typed} ${counted(is, 'time')}, and the source text ${counted(was, 'time')}`,
      'make them as many; if it is meant, add the comment "allow: changed-icons" and the reason',
    );
  }
}
