import { GAME_CRAFTER } from './shared/products.ts';
import { vendorTarget } from './shared/vendor.ts';

export const gamecrafter = vendorTarget(GAME_CRAFTER);
