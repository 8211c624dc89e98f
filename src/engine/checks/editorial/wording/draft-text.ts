import type { WordCheck } from '../check.ts';
import { languageOf } from './words.ts';

const anyOf = (patterns: readonly string[], flags = '') =>
  new RegExp(String.raw`(?<![\p{sc=Latin}\d])(?:${patterns.join('|')})(?![\p{sc=Latin}\d])`, `gu${flags}`);

const MARKS = [
  anyOf(['TODO', 'TO-DO', 'ToDo', 'TO DO(?=:)', 'TBA', 'TBC', 'WIP', 'TKTK', 'X{3,}', 'x{3,}', 'PLACEHOLDER']),
  anyOf(
    [
      'tbd',
      'fixme',
      'lorem ipsum',
      'dolor sit amet',
      String.raw`(?<=[[(<])(?:todo|placeholder|platzhalter)(?=[\])>:])`,
      'todo(?=:)',
      'placeholder(?= text| name|[.]?$)',
      '(?:insert|add|your) (?:\\w+ )?(?:text|name|effect|ability|description) here',
      '(?:text|name|effect|ability|description) goes here',
      String.raw`(?<=[[(<])(?:\w+ ){0,2}(?:to come|needed here)(?=[\])>])`,
      '^(?:(?:flavou?r|rules|card|text|name|art) ){1,2}(?:to come|needed|here|pending)(?=[.]?$)',
      String.raw`(?:page|p\.|Seite|página|pagina) ?(?:xx|00|\?\?)`,
      // What a spreadsheet leaves of a formula that failed.
      String.raw`#(?:REF!|N/A|VALUE!|NAME\?|DIV/0!)`,
    ],
    'i',
  ),
  /(?<=^|\s)\?{3,}(?=\s|[.,]|$)/g,
];

/** In these languages "todo" is a word, so it counts only in capitals, and where it begins no phrase. */
const HAS_TODO = ['es', 'pt', 'gl'];

export const draftText: WordCheck = (wording) => {
  const hasTodo = HAS_TODO.includes(languageOf(wording));
  for (const { text, place, report } of wording.passages) {
    const isWord = ({ 0: mark, index }: RegExpExecArray) =>
      hasTodo &&
      /^todo$/i.test(mark) &&
      (mark !== 'TODO' ||
        /^ \p{L}|^!/u.test(text.slice(index + 4, index + 6)) ||
        /\p{L} $/u.test(text.slice(0, index).slice(-2)));
    const found = MARKS.flatMap((marks) => [...text.matchAll(marks)]).find((each) => !isWord(each));
    if (found)
      report(
        'draft-text',
        place(found.index, found[0].length),
        `"${found[0]}" is left from a draft`,
        'type the final words in its place',
      );
  }
};
