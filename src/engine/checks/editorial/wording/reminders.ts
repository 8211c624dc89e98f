// Finds reminder text that was typed out on a card, and is not what the rules model says.
import { keywordsOf } from '../../../model/rules/keywords.ts';
import type { WordCheck } from '../check.ts';
import { keyOf, Phrases, runAt, wordsOf } from './words.ts';

/** A value, an icon or a tag, which reads otherwise than it is typed. */
const MARKUP = /[{<[&]|:\p{L}/u;
const IN_BRACKETS = /^[.:。]?\s*[(（]([^()（）]+)[)）]/;

export const reminders: WordCheck = ({ edition, passages }) => {
  const keywords = new Phrases(
    keywordsOf(edition.project.rules).flatMap(({ id, name, reminder }) =>
      reminder && !MARKUP.test(reminder) ? [[keyOf(name), { id, name, reminder }] as const] : [],
    ),
  );
  for (const passage of passages) {
    const words = wordsOf(passage);
    for (const { value, to } of keywords.among(words)) {
      const end = words[to - 1]?.end ?? 0;
      const typed = IN_BRACKETS.exec(passage.text.slice(end))?.[1];
      if (!typed || !passage.card) continue;
      const start = passage.text.indexOf(typed, end);
      const [mine, theirs] = [keyOf(typed), keyOf(value.reminder)];
      const known = theirs.split(' ');
      // Brackets that share few of its words say something else.
      const isAlike = known.filter((word) => mine.split(' ').includes(word)).length * 2 > known.length;
      if (mine === theirs || !isAlike || runAt(passage, start)?.isQuoted) continue;
      const message = `in the rules model, the reminder of "${value.name}" is "${value.reminder}"`;
      const hint = `type {${value.id.toLowerCase().replaceAll(' ', '-')}, reminder}, which follows the rules model`;
      passage.report('keyword-style', passage.place(start, typed.length), message, hint);
    }
  }
};
