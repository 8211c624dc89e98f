import { rounded, toPoints } from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { type CheckResult, type Diagnostic, Problems } from '../base/problems.ts';
import { drawBooks } from '../layout/books.ts';
import type { Card } from '../model/game.ts';
import { KnownTranslations } from '../model/translation/base-strings.ts';
import type { SourceString } from '../model/translation/strings.ts';
import type { Project } from '../template/project.ts';
import type { TextBoxLayout } from '../template/resources.ts';
import { editionIn, type LanguageOptions, languagesFor } from './open/edition.ts';
import { openProject } from './open/project.ts';
import { stringsOf } from './open/project-strings.ts';
import type { DeckLocation } from './open/source.ts';
import { stringsOn } from './shared/component-strings.ts';
import { checkDrawings, withPictures } from './shared/draw.ts';
import { componentsNamed, ownPaper, type SelectionOptions } from './shared/options.ts';

export type StatusOptions = DeckLocation & LanguageOptions & Pick<SelectionOptions, 'component'>;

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

/** What a translator would be asked for, if the base game were wholly translated. */
function ownStrings(project: Project): readonly SourceString[] {
  const ofBase = project.base ? stringsOf(project.base).all : [];
  return new KnownTranslations(ofBase.map((string) => [string, string])).leftTo([], stringsOf(project).all);
}

/** How far each language has come. Only a deck or a catalogue that cannot be read is a failure. */
export async function status(
  host: Host,
  options: StatusOptions,
): Promise<CheckResult & { languages: LanguageStatus[] }> {
  const problems = new Problems();
  const project = await openProject(host, options, problems);
  if (!project) return { ...problems.result(), languages: [] };
  const components = componentsNamed(project.game, options.component);
  const isChosen = options.component && (await stringsOn(project, components));
  const count = (strings: readonly SourceString[] = []) => strings.filter((each) => isChosen?.(each) ?? true).length;
  const isOurs = ({ component }: Card) => components.includes(component);
  const otherIds = new Set(project.game.cards.flatMap((card) => (isOurs(card) ? [] : card.id)));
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
    await withPictures([edition], async () => checkDrawings(edition, edition.game.cards.filter(isOurs)));
    const smallestType = smallest === Infinity ? null : rounded(toPoints(smallest));
    if (!isChosen) await withPictures([edition], () => drawBooks(edition, ownPaper(project)));
    const states = edition.project.translation?.states;
    const translated = count(states?.translated ?? ownStrings(project));
    const [stale, missing] = [count(states?.stale), count(states?.missing.filter(({ isOptional }) => !isOptional))];
    const diagnostics = own
      .list()
      .filter(({ cards }) => cards.length === 0 || cards.some(({ id }) => !otherIds.has(id)));
    const errors = diagnostics.filter((each) => each.severity === 'error' && !isOverflow(each)).length;
    const overflowing = diagnostics.filter(isOverflow).length;
    languages.push({ language, translated, stale, missing, overflowing, errors, smallestType });
  }
  return { ...problems.result(), languages };
}
