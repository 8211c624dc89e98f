// The helpers that only the rulebook has.
import { PLURAL_FORMS } from '../../base/language.ts';
import { suggestion, unknownChart } from '../../base/messages.ts';
import { Fault } from '../../base/problems.ts';
import { isFields } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import type { Edition } from '../../template/edition.ts';
import type { Helper, HelperCall } from '../../template/handlebars/helpers.ts';
import { isTruthy, LocatedValue } from '../../template/handlebars/scope.ts';
import { allowOnly, cardFor, sideAndWidth, standingAlone, wordsAt } from './arguments.ts';
import { anchorOf, BlockValue, InlineValue, SIDES_OF_COLUMN } from './blocks.ts';
import { contentsList, countTable } from './contents.ts';
import type { IndexRequest } from './index-entries.ts';
import { listingHelpers } from './listings.ts';

function plural(call: HelperCall): Phrase {
  allowOnly(call, PLURAL_FORMS);
  if (!call.hash.other) call.refuse('plural needs the form "other"', 'add other="# cards"');
  const forms = Object.entries(call.hash).map(([name, form]) => `${name} {${call.interpolate(form).text()}}`);
  return new Phrase(`{number, plural, ${forms.join(' ')}}`, { number: call.number(0) }, call.place);
}

const anchorsOf = (call: HelperCall) => (call.hash.id ? [call.interpolate(call.hash.id).text()] : []);

export function rulebookHelpers(edition: Edition, index: IndexRequest): Record<string, Helper> {
  const { game, project } = edition;
  const { charts } = project.templates;
  return {
    ...listingHelpers(edition, index),
    plural,
    'column-break': standingAlone(() => new BlockValue([{ kind: 'column-break' }])),
    page(call) {
      allowOnly(call, []);
      const pageOf = isFields(call.value(0))
        ? anchorOf('card', cardFor(edition, call.value(0), call).id)
        : call.text(0);
      return new InlineValue({ text: '', pageOf: pageOf.replace(/^#/, ''), place: call.place });
    },
    card(call) {
      const { name, fields } = cardFor(edition, call.value(0), call);
      return new LocatedValue(name, fields, 'name');
    },
    picture(call) {
      allowOnly(call, ['caption', 'width', 'side', 'align', 'id']);
      call.argument(0);
      const { align } = call.named;
      const beside = SIDES_OF_COLUMN.find((side) => side === align);
      if (align !== undefined && !beside) call.refuse(`align cannot be "${align}"`, 'use left or right');
      const look = sideAndWidth(call);
      const cards = call.given.flatMap(({ value }) => value).map((given) => cardFor(edition, given, call));
      const caption = wordsAt(call, 'caption');
      return new BlockValue([
        { kind: 'pictures', cards, ...look, caption, beside, anchors: anchorsOf(call), place: call.place },
      ]);
    },
    labelled(call) {
      const labels = Object.keys(call.hash).map((part) => ({ part, words: wordsAt(call, part) }));
      const card = cardFor(edition, call.value(0), call);
      return new BlockValue([
        { kind: 'labelled', card, labels, place: call.place, anchors: [anchorOf('card', card.id)] },
      ]);
    },
    components(call) {
      allowOnly(call, ['pictures']);
      if (call.count === 0) return new BlockValue([contentsList(edition, isTruthy(call.named.pictures), call.place)]);
      if (call.hash.pictures) call.refuse('the table of one component has no pictures', 'take out its name');
      const name = call.text(0);
      const names = game.components.map((each) => each.name);
      const component =
        game.components.find((each) => each.name === name) ??
        call.refuse(`there is no component "${name}"`, suggestion(name, names));
      const own = game.cards.filter((card) => card.component === component);
      return new BlockValue([countTable(edition, own, edition.titleOf(component), call.place)]);
    },
    chart(call) {
      const name = call.text(0);
      const template = charts.get(name);
      if (charts.has(name))
        return new BlockValue(template ? [{ kind: 'chart', name, template, anchors: [anchorOf('chart', name)] }] : []);
      throw new Fault('missing-template', call.place(), ...unknownChart(name, charts.keys()));
    },
  };
}
