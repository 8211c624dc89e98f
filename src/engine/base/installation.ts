import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Loads a CommonJS dependency at the moment that it is first needed. */
export const loadPackage = createRequire(import.meta.url);

const manifest = loadPackage.resolve('scrollwork/package.json');

/** The path of a file that ships with Scrollwork, whether it runs from source or from its bundle. */
export const shippedPath = (...parts: string[]): string => join(dirname(manifest), ...parts);
