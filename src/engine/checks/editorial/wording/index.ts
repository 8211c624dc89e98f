import type { WordCheck } from '../check.ts';
import { doubledWord } from './doubled-word.ts';
import { draftText } from './draft-text.ts';
import { fullStop } from './full-stop.ts';
import { houseStyle } from './house-style.ts';
import { keywordStyle } from './keyword-style.ts';
import { mentions } from './mentions.ts';
import { mixedQuotes } from './mixed-quotes.ts';
import { nearValue } from './near-value.ts';
import { reminders } from './reminders.ts';
import { sameName } from './same-name.ts';
import { unbalanced } from './unbalanced.ts';

export const WORDING_CHECKS: readonly WordCheck[] = [
  doubledWord,
  draftText,
  unbalanced,
  mixedQuotes,
  fullStop,
  nearValue,
  sameName,
  mentions,
  keywordStyle,
  reminders,
  houseStyle,
];
