/** A path as a word of a command that the user is to copy. */
export const asTyped = (path: string): string => (/^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `"${path}"`);
