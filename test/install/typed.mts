// Type-checked against an installed Scrollwork, and never run.
import { build, check, type Diagnostic, load } from 'scrollwork';
import { EXPANSION_VALUES } from 'scrollwork/swords-and-sails';

export const diagnostics: Diagnostic[] = (await check('x', { strict: true })).diagnostics;
export const ids: string[] = (await load('x')).cards.map(({ id }) => id);
export const paths: string[] = (await build('x', { backs: 'none' })).files.map(({ path }) => path);

// @ts-expect-error
await build('x', { backs: 'sideways' });
// @ts-expect-error
export const coin: string = EXPANSION_VALUES.coin;
