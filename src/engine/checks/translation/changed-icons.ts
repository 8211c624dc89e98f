import { counted } from '../../base/messages.ts';
import { howToWaive, type Markup, type ParsedPair } from './markup.ts';

const iconsIn = ({ fixedParts }: Markup) => fixedParts.filter(({ kind }) => kind === 'icon');

/** Two coins are not one coin. But another language may name once what the source names twice, so this is no error. */
export function checkIcons({ original, translation, place, report }: ParsedPair): void {
  for (const { id, typed } of new Map(iconsIn(translation).map((icon) => [icon.id, icon])).values()) {
    const timesIn = (markup: Markup) => iconsIn(markup).filter((icon) => icon.id === id).length;
    const [was, is] = [timesIn(original), timesIn(translation)];
    if (was === is) continue;
    const message = `the translation has ${typed} ${counted(is, 'time')}, and the source text ${counted(was, 'time')}`;
    report('changed-icons', place(typed), message, `make them as many; ${howToWaive('changed-icons')}`);
  }
}
