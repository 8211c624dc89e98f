/** No channel of a colour that passes for bare paper is darker than this. */
const PAPER = 250;

/** Whether a colour shows on white paper. Channels are from 0 to 255, and alpha from 0 to 1. */
export const showsOnPaper = (red: number, green: number, blue: number, alpha = 1): boolean =>
  255 - (255 - Math.min(red, green, blue)) * alpha < PAPER;
