// Finds the templates that were drawn for another shape than their pieces now have, and lets them stretch.

import { remember } from '../../base/collections.ts';
import { ignoreProblems } from '../../base/problems.ts';
import { type Component, SIDES } from '../../model/game.ts';
import { isForAnotherShape, rootsOf } from '../../template/drawn-for.ts';
import type { Template } from '../../template/handlebars/syntax.ts';
import type { Project } from '../../template/project.ts';
import { ENDING } from '../../template/templates.ts';
import type { Draft } from '../draft.ts';

const STRETCHES = /\spreserveAspectRatio\s*=\s*["']none/;

/** One that is passed over gives way to the built-in side. Any other is an error. */
export function misfitsOf({ game, templates }: Project, component: Component) {
  const cards = game.cards.filter((card) => card.component === component);
  return SIDES.flatMap((side) => {
    const found = new Map<Template, boolean>();
    for (const card of cards) {
      const passed = templates.passedOver(card, side)?.split('/').slice(2).join('/').replace(ENDING, '');
      const folder = side === 'face' ? templates.cards : templates.backs;
      const template = passed ? folder.get(passed) : templates.for(card, side, ignoreProblems);
      if (template) remember(found, template, () => Boolean(passed));
    }
    return Array.from(found).flatMap(([template, isPassedOver]) => {
      // Any later <svg> lies inside the first.
      const [root] = rootsOf(template, templates.partials);
      if (!root || !isForAnotherShape(template, component.size, templates.partials)) return [];
      return isPassedOver || !STRETCHES.test(root.tag) ? { side, isPassedOver, ...root } : [];
    });
  });
}

export function stretchTemplates(draft: Draft, project: Project, component: Component): void {
  for (const { file, tag, isPassedOver } of misfitsOf(project, component)) {
    if (isPassedOver) continue;
    const stretchy = tag
      .replace(/\s+preserveAspectRatio\s*=\s*(["']).*?\1/, '')
      .replace(/\s*\/?>$/, (end) => ` preserveAspectRatio="none"${end}`);
    draft.setText(
      file,
      draft.text(file).replace(tag, () => stretchy),
    );
  }
}
