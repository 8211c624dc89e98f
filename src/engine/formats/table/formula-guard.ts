/** A spreadsheet program runs a CSV cell that starts with one of these signs, unless an apostrophe comes first. */
export const guarded = (text: string): string => (/^'*[=+\-@]/.test(text) ? `'${text}` : text);

export const unguarded = (cell: string): string => (/^'+[=+\-@]/.test(cell) ? cell.slice(1) : cell);
