import type { Passage, WordCheck } from '../check.ts';

interface Mark {
  readonly passage: Passage;
  readonly at: number;
  readonly text: string;
  readonly isStraight: boolean;
}

/** A straight mark after a number stands for feet or inches. */
const APOSTROPHES = /(?<![\d½¼¾])'|[‘’‚]/g;
const DOUBLE_QUOTES = /(?<![\d½¼¾])"|[“”„]|«(?=.*»)|»(?=.*«)/g;

const marksIn = (passages: readonly Passage[], pattern: RegExp): Mark[] =>
  passages.flatMap((passage) =>
    Array.from(passage.text.matchAll(pattern), ({ 0: text, index: at }) => ({
      passage,
      at,
      text,
      isStraight: `"'`.includes(text),
    })),
  );

/** Curly marks win a tie. */
const isMostlyStraight = (marks: readonly Mark[]) =>
  marks.filter(({ isStraight }) => isStraight).length * 2 > marks.length;

function report({ passage, at, text, isStraight }: Mark, message: string, all: readonly Mark[], more = '') {
  const isSingle = "'‘’‚".includes(text);
  const curly = isSingle
    ? '’'
    : [...new Set(all.map((mark) => mark.text).filter((each) => '“”„«'.includes(each)))]
        .slice(0, 2)
        .join(' and ')
        .replace(/^«.*/, '« and »') || '“ and ”';
  const hint = `type ${isStraight ? curly : isSingle ? "'" : '"'}${more}`;
  passage.report('mixed-quotes', passage.place(at), message, hint);
}

export const mixedQuotes: WordCheck = ({ passages }) => {
  const kinds = [APOSTROPHES, DOUBLE_QUOTES].map((pattern) => marksIn(passages, pattern));
  const all = kinds.flat();
  for (const marks of kinds) {
    // Too few marks of one kind show no habit, so the other kind helps to decide.
    const isStraight = isMostlyStraight(marks.length > 2 ? marks : all);
    // Guillemets are no other way to type a straight quote, but another mark.
    const odd = marks.filter((mark) => mark.isStraight !== isStraight && !'«»'.includes(mark.text));
    const firsts = new Map(odd.toReversed().map((mark) => [mark.passage, mark]));
    for (const mark of firsts.values()) {
      const [own, usual] = isStraight ? ['curly', 'straight'] : ['straight', 'curly'];
      report(mark, `this ${mark.text} is ${own}, and most of the game's are ${usual}`, all);
    }
  }
  const [straight, curly] = kinds.toSorted(
    (one, other) => Number(isMostlyStraight(other)) - Number(isMostlyStraight(one)),
  );
  if (!straight || !curly || kinds.some(({ length }) => length <= 2) || isMostlyStraight(curly)) return;
  const first = isMostlyStraight(straight) && straight.find(({ isStraight }) => isStraight);
  const [some, others] = straight === kinds[0] ? ['apostrophes', 'quotes'] : ['quotes', 'apostrophes'];
  if (first)
    report(
      first,
      `the game's ${some} are straight, and its ${others} are curly`,
      all,
      `, here and for every other ${first.text}`,
    );
};
