// Import pdf.js from here. As it loads, it replaces these two with polyfills for corner cases that it never meets,
// which are many times slower, and would be so for all the code in the process.
const { push } = Array.prototype;
const { parse } = JSON;

export const { getDocument, OPS, Util } = await import('pdfjs-dist/legacy/build/pdf.mjs');
await import('pdfjs-dist/legacy/build/pdf.worker.mjs');

Array.prototype.push = push;
JSON.parse = parse;
