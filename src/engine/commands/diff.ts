import { strFromU8 } from 'fflate';
import { relative } from 'pathe';
import { unique } from '../base/collections.ts';
import type { Host } from '../base/host.ts';
import { attempt, type CheckResult, ignoreProblems, Problems } from '../base/problems.ts';
import type { Changes } from '../model/changes.ts';
import { hasComponents, nounOf } from '../model/cut.ts';
import type { Project } from '../template/project.ts';
import { editionsFor, type LanguageOptions, languagesLeftOut } from './open/edition.ts';
import { openProject } from './open/project.ts';
import type { DeckLocation } from './open/source.ts';
import { narrowed, SAME_BASE, withEarlierVersion } from './shared/earlier-version.ts';
import { ownPaper, type ProgressOptions, type SelectionOptions } from './shared/options.ts';

export interface DiffOptions
  extends DeckLocation,
    LanguageOptions,
    ProgressOptions,
    Pick<SelectionOptions, 'component'> {
  /** A git revision or another deck. */
  readonly old: string;
}

export interface DiffResult extends CheckResult {
  readonly languages: (Changes & { readonly language: string })[];
  /** The files that either version reads and that differ, as paths from the deck's folder. */
  readonly differingFiles: readonly string[];
  /** Whether either version has `components`. */
  readonly hasComponents: boolean;
  /** What the pieces are called. */
  readonly noun: string;
  /** The languages that were not compared. */
  readonly leftOut: readonly string[];
}

const DIFF_WARNINGS = ['incomplete-version', 'derived-id'];

/** Says what changed. The deck's warnings are left to `check`. */
export function diff(host: Host, options: DiffOptions): Promise<DiffResult> {
  return withEarlierVersion(host, options.old, options, async (earlier) => {
    const problems = new Problems();
    const project = await openProject(host, options, problems);
    const languages: DiffResult['languages'] = [];
    for await (const edition of project ? editionsFor(project, options, problems) : []) {
      const changes = await earlier.compareWith(edition, ownPaper(edition.project), {}, options.progress);
      if (changes) languages.push({ ...narrowed(changes, edition, options), language: edition.name });
    }
    const old = languages.length > 0 ? await earlier.project() : undefined;
    return {
      ok: !problems.fails(),
      diagnostics: problems.list().filter(({ severity, code }) => severity === 'error' || DIFF_WARNINGS.includes(code)),
      notes: problems.notes().filter((note) => note === SAME_BASE),
      languages,
      hasComponents: [old, project].some((each) => each && hasComponents(each.game)),
      noun: project ? nounOf(project.game) : 'card',
      leftOut: project ? languagesLeftOut(project, options) : [],
      differingFiles: old && project ? differingFiles(old, project, project.files.folder) : [],
    };
  });
}

function differingFiles(old: Project, now: Project, folder: string): string[] {
  // Git may have changed the line endings on the way out.
  const contentOf = ({ files }: Project, path: string) =>
    attempt(ignoreProblems, () => strFromU8(files.read(path), true).replaceAll('\r\n', '\n'));
  const paths = new Set([...old.files.used, ...now.files.used]);
  const nameOf = (path: string) =>
    now.files.holderOf(path).folder === folder ? path : relative(folder, now.files.label(path));
  const own = [...paths].filter((path) => contentOf(old, path) !== contentOf(now, path)).map(nameOf);
  return unique([...own, ...(old.base && now.base ? differingFiles(old.base, now.base, folder) : [])]).sort();
}
