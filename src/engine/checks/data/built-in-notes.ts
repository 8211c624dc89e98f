import { listed } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Problems } from '../../base/problems.ts';
import { facePlanOf, fieldsIn } from '../../model/face-plan.ts';
import { type Component, columnsRead, filesOf, type Game, SIDES } from '../../model/game.ts';
import { MAIN_FILES } from '../../model/read/read-deck.ts';
import { builtInComponents, fieldsOnBuiltInBack, type Project } from '../../template/project.ts';

// Says what the built-in face and back do with a deck's columns, where that could come as a surprise.

export function noteFieldsLeftOff(project: Project, { note }: Problems): void {
  const { game } = project;
  for (const component of builtInComponents(project, 'face')) {
    const [plan, files] = [facePlanOf(game, component), filesOf(game, component)];
    const isUnused = (field: string) =>
      plan.get(field)?.slot === 'setting' &&
      files.some(({ columns = [] }) => columns.some((each) => each.field === field)) &&
      !game.cards.some(({ fields }) => isPicturePath(fields[field]));
    // Someone who lists cards in cards.yaml already knows what an id is for.
    const isOwnList = files.every(({ path, columns }) => !columns?.length || MAIN_FILES.includes(path));
    const settings = isOwnList ? [] : ['id', 'template', 'back'].filter(isUnused);
    const off = [...settings, ...fieldsIn(plan, 'bookkeeping')];
    const how = '"scrollwork list --explain" says how to print one.';
    if (off.length > 0) note(`Left off ${called(component)} as bookkeeping: ${labelsOf(game, off)}. ${how}`);
  }
}

export function noteFieldsOnBacks(project: Project, { note }: Problems): void {
  const { game, templates, backed } = project;
  if (backed.size === 0) return;
  for (const component of builtInComponents(project, 'back').filter(({ name }) => backed.has(name))) {
    const fields = fieldsOnBuiltInBack(game, component, templates);
    const hasPictures = game.cards.some((card) => card.component === component && isPicturePath(card.fields.back));
    if (fields.length === 0 || hasPictures) continue;
    const whose = component.isNamed ? ` of ${called(component)}` : '';
    note(`The backs${whose} show ${labelsOf(game, fields)}. To print the faces alone, add --backs none.`);
  }
}

export function noteTemplatesPassedOver({ game, templates, backed }: Project, { note }: Problems): void {
  for (const card of game.cards.filter(({ component }) => component.isNamed)) {
    const { component } = card;
    for (const side of SIDES) {
      const passed = templates.passedOver(card, side);
      if (
        !passed ||
        isPicturePath(card.fields[side]) ||
        (side === 'back' && component.settings.print?.backs === 'none')
      )
        continue;
      const instead = side === 'face' || backed.has(component.name) ? `the built-in ${side}` : 'no back';
      const remedy = `To draw your own, add ${templates.fileToAdd(card, side)}.`;
      note(`${passed} is drawn for another shape, so ${called(component)} gets ${instead}. ${remedy}`);
    }
  }
}

const called = ({ name, isNamed }: Component) => (isNamed ? `"${name}"` : 'the cards');

function labelsOf(game: Game, fields: readonly string[]): string {
  const columns = columnsRead(game);
  const labelOf = (field: string) => columns.find((each) => each.field === field)?.label ?? `"${field}"`;
  return listed(fields.map(labelOf), 'and');
}
