import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const RULE = `\n${'-'.repeat(80)}\n`;

/** The licences of the libraries that went into some of esbuild's results, and of the packages in `others`. */
export function noticesOf(results, others = []) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  const bundled = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set([...bundled, ...others.map((name) => `node_modules/${name}`)])].sort().map((library) => {
    const { name, version, license } = JSON.parse(readFileSync(join(library, 'package.json'), 'utf8'));
    const file = readdirSync(library).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(library, file), 'utf8') : ''}`;
  });
  return notices.join(RULE);
}
