import { MPC } from './shared/products.ts';
import { vendorTarget } from './shared/vendor.ts';

export const mpc = vendorTarget(MPC);
