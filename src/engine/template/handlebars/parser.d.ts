declare module 'handlebars/dist/cjs/handlebars/compiler/base.js' {
  type Program = import('./syntax.ts').Program;
  export function parseWithoutProcessing(text: string): Program;
  /** Takes out the white space that `~` and tags on lines of their own ask for. */
  export function parse(program: Program): Program;
}
