// Plugins for esbuild that the Node and the browser bundles share.

/** Stands `code` in for each import that is `chosen`. */
export const replacing = (name, chosen, code) => ({
  name,
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, (wanted) =>
      chosen(wanted) ? { path: wanted.path, namespace: name } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: name }, ({ path }) => ({ contents: code(path) }));
  },
});

// pdfkit loads these for its own text layout and pictures, which Scrollwork never uses.
export const unusedByUs = replacing(
  'unused',
  ({ path, importer }) => importer.includes('pdfkit') && ['fontkit', 'png-js', 'linebreak'].includes(path),
  () => 'module.exports = {};',
);
