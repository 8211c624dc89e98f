import { rounded, toPoints } from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { type CheckResult, type Diagnostic, Problems } from '../base/problems.ts';
import { drawBooks } from '../layout/books.ts';
import type { TextBoxLayout } from '../template/resources.ts';
import { editionIn, type LanguageOptions, languagesFor } from './open/edition.ts';
import { openProject } from './open/project.ts';
import type { DeckLocation } from './open/source.ts';
import { stringsOf } from './open/translate-project.ts';
import { checkDrawings, withPictures } from './shared/draw.ts';
import { ownPaper } from './shared/options.ts';

interface LanguageStatus {
  readonly language: string;
  readonly translated: number;
  readonly stale: number;
  readonly missing: number;
  readonly overflowing: number;
  /** The errors other than overflow. */
  readonly errors: number;
  /** The smallest size, in points, of any text box on a card that is allowed to shrink. It is null if none is. */
  readonly smallestType: number | null;
}

const isOverflow = ({ code }: Diagnostic) => code === 'text-overflow' || code === 'layout-overflow';

/** How far each language has come. Only a deck or a catalogue that cannot be read is a failure. */
export async function status(
  host: Host,
  options: DeckLocation & LanguageOptions,
): Promise<CheckResult & { languages: LanguageStatus[] }> {
  const problems = new Problems();
  const project = await openProject(host, options, problems);
  if (!project) return { ...problems.result(), languages: [] };
  const languages: LanguageStatus[] = [];
  for (const language of languagesFor(project, { lang: options.lang ?? 'all' }, problems)) {
    const own = new Problems();
    let smallest = Infinity;
    const onTextBox = ({ layout, frame }: TextBoxLayout) => {
      if (frame.minSize !== undefined && layout.lines.length > 0) smallest = Math.min(smallest, layout.size);
    };
    const edition = await editionIn(project, language, own, { onTextBox });
    if (!edition) {
      for (const problem of own.list()) problems.merge(problem);
      continue;
    }
    await withPictures([edition], async () => checkDrawings(edition, edition.game.cards));
    const smallestType = smallest === Infinity ? null : rounded(toPoints(smallest));
    await withPictures([edition], () => drawBooks(edition, ownPaper(project)));
    const { translated = stringsOf(project).all.length, stale = 0, missing = 0 } = edition.project.translation ?? {};
    const diagnostics = own.list();
    const errors = diagnostics.filter((each) => each.severity === 'error' && !isOverflow(each)).length;
    const overflowing = diagnostics.filter(isOverflow).length;
    languages.push({ language, translated, stale, missing, overflowing, errors, smallestType });
  }
  return { ...problems.result(), languages };
}
