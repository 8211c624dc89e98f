import { listed } from '../../../base/messages.ts';
import { asList, placeOf } from '../../../base/values.ts';
import { copiesLeft, describeBracket } from '../../../model/rules/setup.ts';
import { type GameCheck, gameCode } from './check.ts';

/** Finds a card that setup takes out wholly while a card that it counters stays in. */
export const checkCounters: GameCheck = ({ cards, rules }, problems) => {
  const setup = rules.file.setup ?? {};
  const harshestFirst = (setup.brackets ?? []).toSorted((a, b) => b.remove - a.remove);
  for (const counter of cards) {
    if (counter.fields.counters === undefined || counter.count === 0 || problems.hasErrorOn(counter)) continue;
    const countered = cards.filter(({ id }) => asList(counter.fields.counters).includes(id));
    for (const bracket of harshestFirst.filter((each) => copiesLeft(counter, setup, each) === 0)) {
      const staying = countered.filter((card) => copiesLeft(card, setup, bracket) > 0).map(({ name }) => name);
      if (staying.length === 0) continue;
      problems.about(counter)(
        gameCode('counter-removed'),
        placeOf(counter.fields, 'count'),
        `setup removes every copy for ${describeBracket(bracket)} players, which leaves nothing to counter ${listed(staying)}`,
        `raise the count to ${bracket.remove + 1}, or take this card off the setup list in ${rules.fileName}`,
      );
      break;
    }
  }
};
