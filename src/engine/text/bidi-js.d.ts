// The package's own types describe this ES module, but are attached to its CommonJS build, where they are wrong.
declare module 'bidi-js/dist/bidi.mjs' {
  export default function createBidi(): import('bidi-js').Bidi;
}
