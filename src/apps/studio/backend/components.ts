import type { Area } from './area.ts';

export const components = {} satisfies Area;
