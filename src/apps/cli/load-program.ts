// Importing a built-in module as ESM loads all of its lazy parts, which takes longer than the rest of this file.
const { readFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const { Script } = process.getBuiltinModule('node:vm');

function readIfThere(file: URL): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/**
 * The whole command line is one script, with the bytecode that compiling made of it. Node's module loader and V8's
 * parser would otherwise take a third of a small build. Another version of V8 rejects the bytecode, and parses.
 */
export function loadProgram(folder: URL): { run(): Promise<void>; bytecode(): Buffer } {
  const file = new URL('program.js', folder);
  const cachedData = readIfThere(new URL('program.bytecode', folder));
  const script = new Script(readFileSync(file, 'latin1'), { filename: file.href, cachedData });
  return {
    run: () => script.runInThisContext()(createRequire(file), file.href),
    bytecode: () => script.createCachedData(),
  };
}
