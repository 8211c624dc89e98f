import type { Area } from './area.ts';

export const print = {} satisfies Area;
