import type { Area } from './area.ts';

export const start = {} satisfies Area;
