import { closest } from '../../base/suggest.ts';
import type { Fixture } from './markup.ts';
import type { ReadPair } from './pair.ts';

/** A value says the same however often it is given. Icons are counted by a check of their own. */
const isCounted = ({ kind }: Fixture) => kind === 'block tag';
const keyOf = ({ kind, id }: Fixture) => `${kind} ${id}`;

function shown({ kind, id, typed }: Fixture): string {
  if (kind === 'placeholder') return `{${id}}`;
  return kind === 'tag' && typed.length > id.length + 8 ? typed.replace(/\s+\S+?\s*=\s*["'].*/s, ' …}}') : typed;
}

/** Those of `some` that `others` lacks. */
function beyond(some: readonly Fixture[], others: readonly Fixture[]): Fixture[] {
  const stock = new Map<string, number>();
  for (const other of others) stock.set(keyOf(other), (stock.get(keyOf(other)) ?? 0) + 1);
  const lacking = some.filter((fixture) => {
    const left = stock.get(keyOf(fixture)) ?? 0;
    if (isCounted(fixture)) stock.set(keyOf(fixture), left - 1);
    return left <= 0;
  });
  return [...new Map(lacking.map((fixture) => [keyOf(fixture), fixture])).values()];
}

const printing = (fixtures: readonly Fixture[]) => fixtures.filter(({ isSilent }) => !isSilent);

/** Reports each icon, placeholder, tag and link that was lost, added or altered. */
export function hasChangedMarkup({ original, translation, place, report }: ReadPair): boolean {
  const lost = beyond(printing(original.fixtures), printing(translation.fixtures));
  const added = beyond(translation.fixtures, original.fixtures);
  const hasChanged = lost.length + added.length > 0;
  const gone = beyond(original.fixtures, translation.fixtures);
  const takeMeant = (fixture: Fixture) => {
    const alike = gone.filter(({ kind }) => kind === fixture.kind);
    const nearest = closest(
      fixture.id,
      alike.map(({ id }) => id),
    );
    const meant = alike.find(({ id }) => id === nearest) ?? alike[0];
    if (meant) gone.splice(gone.indexOf(meant), 1);
    return meant;
  };
  const mended = new Set<string>();

  for (const fixture of added) {
    const meant = takeMeant(fixture);
    const say = (message: string, hint: string) =>
      report('changed-markup', place(fixture.typed), `the ${fixture.kind} ${shown(fixture)} ${message}`, hint);
    if (meant) {
      mended.add(keyOf(meant));
      say('is not in the source text', `did you mean ${shown(meant)}? Keep it as it is there, untranslated`);
    } else if (original.fixtures.some((each) => keyOf(each) === keyOf(fixture)))
      say('is here more often than in the source text', 'take the extra one out');
    else {
      const plain = fixture.kind === 'icon' ? '; for a plain colon, write \\:' : '';
      say('is not in the source text', `take ${shown(fixture)} out${plain}`);
    }
  }
  for (const fixture of lost.filter((each) => !mended.has(keyOf(each)))) {
    const silent = translation.plurals.find((plural) => keyOf(plural) === keyOf(fixture));
    const name = fixture.kind === 'link' ? `[…]${fixture.typed}` : shown(fixture);
    const hint = silent ? 'write # in the forms of the plural, where the number goes' : `put ${name} back`;
    report('changed-markup', place(silent?.typed), `the translation has lost the ${fixture.kind} ${name}`, hint);
  }
  return hasChanged;
}
