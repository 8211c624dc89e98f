import { groupBy } from '../../base/collections.ts';
import { closest } from '../../base/messages.ts';
import type { FixedPart, ParsedPair } from './markup.ts';

/** Reports each icon, placeholder, tag and link that was lost, added or altered. */
export function checkChangedMarkup({ original, translation, place, report }: ParsedPair): void {
  const lost = missingFrom(printing(original.fixedParts), printing(translation.fixedParts));
  const added = missingFrom(translation.fixedParts, original.fixedParts);
  const gone = missingFrom(original.fixedParts, translation.fixedParts);
  const takeMeant = (part: FixedPart) => {
    const alike = gone.filter(({ kind }) => kind === part.kind);
    const ids = alike.map(({ id }) => id);
    const nearest = closest(part.id, ids);
    const meant = alike.find(({ id }) => id === nearest) ?? alike[0];
    if (meant) gone.splice(gone.indexOf(meant), 1);
    return meant;
  };
  const explained = new Set<string>();

  for (const part of added) {
    const meant = takeMeant(part);
    const say = (message: string, hint: string) =>
      report('changed-markup', place(part.typed), `the ${part.kind} ${shown(part)} ${message}`, hint);
    if (meant) {
      explained.add(keyOf(meant));
      say('is not in the source text', `did you mean ${shown(meant)}? Keep it as it is there, untranslated`);
    } else if (original.fixedParts.some((each) => keyOf(each) === keyOf(part)))
      say('is here more often than in the source text', 'take the extra one out');
    else {
      const plain = part.kind === 'icon' ? '; for a plain colon, write \\:' : '';
      say('is not in the source text', `take ${shown(part)} out${plain}`);
    }
  }
  for (const part of lost.filter((each) => !explained.has(keyOf(each)))) {
    const silent = translation.plurals.find((plural) => keyOf(plural) === keyOf(part));
    const name = part.kind === 'link' ? `[…]${part.typed}` : shown(part);
    const hint = silent ? 'write # in the forms of the plural, where the number goes' : `put ${name} back`;
    report('changed-markup', place(silent?.typed), `the translation has lost the ${part.kind} ${name}`, hint);
  }
}

const keyOf = ({ kind, id }: FixedPart) => `${kind} ${id}`;

function shown({ kind, id, typed }: FixedPart): string {
  if (kind === 'placeholder') return `{${id}}`;
  return kind === 'tag' && typed.length > id.length + 8 ? typed.replace(/\s+\S+?\s*=\s*["'].*/s, ' …}}') : typed;
}

/** The parts in `some` that `others` lacks, each once. */
function missingFrom(some: readonly FixedPart[], others: readonly FixedPart[]): FixedPart[] {
  const spare = groupBy(others, keyOf);
  // Only block tags are counted: a value says the same however often it is given, and icons have a check of their own.
  const lacking = some.filter((part) =>
    part.kind === 'block tag' ? !spare.get(keyOf(part))?.pop() : !spare.has(keyOf(part)),
  );
  return [...new Map(lacking.map((part) => [keyOf(part), part])).values()];
}

const printing = (parts: readonly FixedPart[]) => parts.filter(({ isSilent }) => !isSilent);
