/** Unlike gettext-parser's main module, this one needs nothing of Node's. */
declare module 'gettext-parser/lib/shared.js' {
  /** The usual spelling of each standard header, by its name in lower case. */
  export const HEADERS: ReadonlyMap<string, string>;
  export function parseHeader(text?: string): Record<string, string>;
  export function generateHeader(headers: Record<string, string>): string;
  /** Wraps escaped text exactly as GNU gettext does. */
  export function foldLine(text: string, width: number, options: { name: string; obsolete: boolean }): string[];
}
