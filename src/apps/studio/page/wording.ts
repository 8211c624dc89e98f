// The engine's messages are worded for the command line. The studio has controls for much of what they say to type.

import { type Choice, LABELS } from './print/products.ts';

const REWORDED: readonly (readonly [RegExp, string])[] = [
  [/run "scrollwork translate \S+", then /, ''],
  [/run "scrollwork translate \S+" to see what changed/, 'Translate shows what changed'],
  [/run "scrollwork translate \S+"$/, 'they are under Translate'],
  [/^to keep the catalogue's, empty this; .*/, 'empty this cell, or give it the words that Translate shows'],
  [/the catalogue has another/, 'Translate has another'],
  [/is marked fuzzy/, 'needs review'],
  [/clear its "needs work" mark/, 'change or confirm it'],
  [/(lower its|give it a) min-size at (\S+)/, 'let its type shrink further, in $2'],
  [/the nearest is "size: ([^"]+)"/, 'of the sizes that you can set under Pieces, the nearest is $1'],
  [/^set "size:" to/, 'under Pieces, set the size to'],
  [/give the cards' "size:" in a cards\.yaml/, 'set their size under Pieces'],
  [/^write "size: ([^"]+)" (in cards\.yaml|under "[^"]+")/, 'under Pieces, set the size to $1'],
  [/name that in cards\.yaml, as in "language: fr"/, 'choose that under Pieces'],
  [/ "scrollwork list --explain" says how to print one\./, ' Layout can put one on the card.'],
  [
    /(find|use) a name (on|from) game-icons\.net, or .*?\.svg or \.png/,
    'pick an icon under Cards, where Ctrl+E lists them',
  ],
  [/^copy it into the deck's folder, .*/, 'under Cards, drop the picture on its card'],
  [/add it to "words:" under "style:", .*/, 'accept it'],
  [/name their language in cards\.yaml, .*/, 'choose their language under Pieces'],
  [/put them in the deck's folder as/, 'add them under Files as'],
  [/"export press"/, '“A print shop”'],
  [/"scrollwork build"/, '“Sheets to cut”'],
  [/"scrollwork calibrate"/, '“Line up the backs”'],
  [/add --component \S+/, 'choose the “Pieces” in Print'],
  [/(?:add|use) (--(?:backs|marks)) ([\w-]+)/, 'in Print, set $1 to $2'],
];

export const inOurWords = (text: string): string =>
  REWORDED.reduce((text, [typed, ours]) => text.replace(typed, ours), text).replace(
    /--([a-z]+(?:-[a-z]+)?)/g,
    (flag, name: string) => {
      const label = LABELS[name.replace(/-(.)/, (_, letter) => letter.toUpperCase()) as Choice];
      return label ? `“${label}”` : flag;
    },
  );

export const reworded = <Problem extends { message: string; hint: string }>(problem: Problem): Problem => ({
  ...problem,
  message: inOurWords(problem.message),
  hint: inOurWords(problem.hint),
});
