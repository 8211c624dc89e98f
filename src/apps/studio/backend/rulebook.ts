import { Problems } from '../../../engine/base/problems.ts';
import { isObject, isScalar } from '../../../engine/base/values.ts';
import { addPicture, type PickedPicture } from '../../../engine/edit/add-picture.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { Edition } from '../../../engine/template/edition.ts';
import type { Area } from './area.ts';
import { pageWith } from './shown-on.ts';
import type { Studio } from './studio.ts';

/** The rulebook's text is read and written as any file's is. */
export const rulebook = {
  questions: {
    path: ({ deck }: Studio, _none: object) => deck.snapshot?.project.game.settings.rulebook?.file ?? 'rulebook.md',
    /** What the rulebook can show, besides cards. */
    async offers(studio: Studio, _none: object) {
      const project = studio.project();
      const { templates, rules, game } = project;
      const values = [['deck.title', game.title] as const, ...valuesIn(rules?.data, 'rules')];
      const { readRulebook } = await import('../../../engine/layout/rulebook/read-rulebook.ts');
      const { textOf } = await import('../../../engine/layout/rulebook/blocks.ts');
      const book = project.rulebook && readRulebook(new Edition(project, new Problems()), project.rulebook);
      const headings = (book?.headings ?? []).map(({ anchor, words }) => [anchor, textOf(words)] as const);
      return { charts: [...templates.charts.keys()], values, headings };
    },
    async page({ deck }: Studio, { lang, words }: { lang: string; words: string }) {
      const { view } = await deck.stateOf(lang);
      return view && pageWith(view, 'rulebook', words);
    },
  },
  edits: {
    async addPicture(_studio: Studio, { picture }: { picture: PickedPicture }, draft: Draft) {
      return { label: 'Add a picture', path: await addPicture(draft, picture) };
    },
  },
} satisfies Area;

/** Each value, with the path that prints it in a template. */
function valuesIn(value: unknown, path: string): (readonly [path: string, value: string])[] {
  if (isScalar(value)) return [[path, String(value)]];
  return Object.entries(isObject(value) ? value : {}).flatMap(([name, inner]) =>
    name === 'id' ? [] : valuesIn(inner, `${path}.${/^\p{L}[\p{L}\d_-]*$/u.test(name) ? name : `[${name}]`}`),
  );
}
