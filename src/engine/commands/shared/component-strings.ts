// Which of a game's strings belong to some of its components.

import { Problems } from '../../base/problems.ts';
import type { Component } from '../../model/game.ts';
import type { SourceString } from '../../model/translation/strings.ts';
import { Edition } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import { checkDrawings, withPictures } from './draw.ts';

/**
 * The pieces' own texts, and the labels that drawing them asks for. The game's title and the words of its rules count
 * for every component, since any template may print them.
 */
export async function stringsOn(project: Project, components: readonly Component[]) {
  const labels = new Set<string>();
  const label = (text: string) => void labels.add(text);
  const translation = {
    name: project.game.language,
    states: { translated: [], stale: [], missing: [] },
    fields: [],
    label,
  };
  const edition = new Edition({ ...project, translation }, new Problems());
  await withPictures([edition], async () => {
    checkDrawings(
      edition,
      edition.game.cards.filter(({ component }) => components.includes(component)),
    );
    for (const component of components) edition.titleOf(component);
  });
  return ({ key, text, components: own }: SourceString): boolean =>
    own
      ? own.some((each) => components.includes(each))
      : /^(deck|rules)\./.test(key) || (key.startsWith('label.') && labels.has(text));
}
