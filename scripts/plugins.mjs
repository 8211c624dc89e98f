// Plugins for esbuild that the Node and the browser bundles share.
import { readFileSync } from 'node:fs';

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

/** pdfkit works out its tables for encryption as it loads, in 5 ms, and Scrollwork never encrypts. */
export const withoutEncryption = {
  name: 'without-encryption',
  setup(bundler) {
    bundler.onLoad({ filter: /pdfkit\.node\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^const sbox = .*?(?=^function aesCbcEncrypt)/ms, ''),
    }));
  },
};

/** Starts each of these libraries when our code first calls one of its functions. Their classes are not offered. */
export const startedWhenCalled = (libraries) => ({
  name: 'started-when-called',
  setup(bundler) {
    const resolveDir = bundler.initialOptions.absWorkingDir;
    bundler.onResolve({ filter: /^[^.]/, namespace: 'file' }, ({ path, importer }) =>
      libraries.includes(path) && /\.tsx?$/.test(importer) ? { path, namespace: 'callers' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'callers' }, async ({ path }) => {
      const functions = Object.entries(await import(path)).filter(
        ([name, value]) => typeof value === 'function' && /^(?!default$)[a-z]/.test(name),
      );
      const caller = ([name]) =>
        `let $${name}; export const ${name} = (...values) => ($${name} ??= require('${path}#${name}').default)(...values);`;
      return { contents: functions.map(caller).join('\n') };
    });
    // A module for each function, since all of a module that is required stays in the bundle.
    bundler.onResolve({ filter: /#/, namespace: 'callers' }, ({ path }) => ({ path, namespace: 'called' }));
    bundler.onLoad({ filter: /./, namespace: 'called' }, ({ path }) => {
      const [library, name] = path.split('#');
      return { contents: `export { ${name} as default } from '${library}';`, resolveDir };
    });
  },
});
