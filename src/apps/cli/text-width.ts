const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const ZERO = /[\p{Mn}\p{Me}\p{Cf}]/gu;

/** How many columns of a terminal the text takes. */
export const widthOf = (text: string): number => [...text.replace(ZERO, '').replace(WIDE, '..')].length;
