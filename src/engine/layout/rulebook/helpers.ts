import { PLURAL_FORMS } from '../../base/language.ts';
import { Fault } from '../../base/problems.ts';
import { suggestion } from '../../base/suggest.ts';
import { unknownCard, unknownChart } from '../../base/unknown.ts';
import { isFields, numberFrom } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/resolve.ts';
import type { Card } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import { Found } from '../../template/handlebars/found.ts';
import type { Helper, HelperCall } from '../../template/handlebars/helper-call.ts';
import { Figure } from './blocks.ts';
import { wordsOf } from './card-words.ts';

function allowOnly(call: HelperCall, names: readonly string[]): void {
  const unknown = Object.keys(call.hash).find((name) => !names.includes(name));
  if (unknown) call.refuse(`${call.name} has no setting "${unknown}"`, suggestion(unknown, names));
}

const wordsAt = (call: HelperCall, name: string) =>
  wordsOf(() => call.use(call.hash[name]).phrase(), call.reading.text, call.reading.report);

function plural(call: HelperCall): Phrase {
  allowOnly(call, PLURAL_FORMS);
  if (!call.hash.other) call.refuse('plural needs the form "other"', 'add other="# cards"');
  const forms = Object.entries(call.hash).map(([name, found]) => `${name} {${call.use(found).text()}}`);
  return new Phrase(`{number, plural, ${forms.join(' ')}}`, { number: call.number(0) }, call.place);
}

/** The helpers that only a rulebook has. */
export function rulebookHelpers({ game, project }: Edition): Record<string, Helper> {
  const cards = new Map(game.cards.map((card) => [card.id, card]));
  const { charts } = project.templates;

  /** A card is named by its id, or given whole, as in a loop over `cards`. */
  const cardFor = (given: unknown, call: HelperCall): Card => {
    const id = String(isFields(given) ? given.id : given);
    const card = cards.get(id);
    if (card) return card;
    throw new Fault('unknown-card', call.place(), ...unknownCard(id, cards.keys()));
  };

  return {
    plural,
    card(call) {
      const { name, fields } = cardFor(call.value(0), call);
      return new Found(name, fields, 'name');
    },
    picture(call) {
      allowOnly(call, ['caption', 'width', 'side']);
      call.found(0);
      const { side = 'face', width } = call.named;
      if (side !== 'face' && side !== 'back') return call.refuse(`a card has no side "${side}"`, 'use face or back');
      if (width !== undefined && !((numberFrom(width) ?? 0) >= 5))
        call.refuse(`width cannot be ${width}`, 'give millimetres, such as 40');
      const shown = call.given.flatMap(({ value }) => value).map((given) => cardFor(given, call));
      return new Figure({
        kind: 'pictures',
        cards: shown,
        side,
        width: numberFrom(width),
        caption: wordsAt(call, 'caption'),
      });
    },
    labelled(call) {
      const labels = Object.keys(call.hash).map((part) => ({ part, words: wordsAt(call, part) }));
      return new Figure({ kind: 'labelled', card: cardFor(call.value(0), call), labels, place: call.place });
    },
    chart(call) {
      const name = call.text(0);
      const template = charts.get(name);
      if (charts.has(name)) return new Figure(template && { kind: 'chart', name, template });
      throw new Fault('missing-template', call.place(), ...unknownChart(name, charts.keys()));
    },
  };
}
