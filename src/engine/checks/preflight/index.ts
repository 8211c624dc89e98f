import { cardEdge } from './card-edge.ts';
import type { Check } from './check.ts';
import { hairlines } from './hairlines.ts';
import { ink } from './ink.ts';
import { madeUpBleed } from './made-up-bleed.ts';
import { safeZone } from './safe-zone.ts';
import { shortBleed } from './short-bleed.ts';
import { tinyType } from './tiny-type.ts';

export const CHECKS: readonly Check[] = [safeZone, shortBleed, madeUpBleed, cardEdge, tinyType, hairlines, ink];
