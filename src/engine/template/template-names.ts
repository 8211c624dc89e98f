import type { DeckFiles } from '../base/files.ts';
import { attempt, type Report } from '../base/problems.ts';
import { suggestion } from '../base/suggest.ts';

// How templates must be named, and warnings for the files that would be passed over.

export const ENDING = '.svg.hbs';

const BOX_PANELS = ['front', 'back', 'side', 'end', 'flap'] as const;
export type BoxPanel = (typeof BOX_PANELS)[number];

const UNUSED = 'this file is not used';

/** `names` are those of all the files in one folder of templates. */
export function checkEndings(files: DeckFiles, folder: string, names: readonly string[], report: Report): void {
  for (const name of names.filter((each) => !each.endsWith(ENDING))) {
    const meant = name.replace(/(\.(svg|hbs|txt))+$/i, ENDING);
    if (meant === name || names.includes(meant)) continue;
    report('misnamed-template', { file: files.label(`templates/${folder}/${name}`) }, UNUSED, `rename it to ${meant}`);
  }
}

export function checkLooseTemplates(files: DeckFiles, report: Report): void {
  const names = attempt(report, () => files.list('templates', 0)) ?? [];
  const hint = 'move it into templates/cards, backs, partials or charts';
  for (const name of names.filter((each) => each.endsWith('.hbs')))
    report('misnamed-template', { file: files.label(`templates/${name}`) }, UNUSED, hint);
}

export function checkPanelNames(files: DeckFiles, names: Iterable<string>, report: Report): void {
  for (const name of names) {
    if (BOX_PANELS.some((panel) => panel === name)) continue;
    const place = { file: files.label(`templates/box/${name}${ENDING}`) };
    report('misnamed-template', place, 'a box has no panel of this name', suggestion(name, BOX_PANELS));
  }
}
