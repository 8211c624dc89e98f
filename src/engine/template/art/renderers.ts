import { execFile, spawnSync } from 'node:child_process';
import { loadPackage } from '../../base/installation.ts';
import { LIMITS } from '../../base/limits.ts';

// Each renderer runs in a process of its own: resvg can abort on a drawing, and neither can be stopped from within.

const INPUT = "const svg = require('node:fs').readFileSync(0), library = require(process.argv[1]);";
const SIMPLIFY = `${INPUT} require('node:fs').createWriteStream('', { fd: 1 })
  .end(new library.Resvg(svg, { font: { loadSystemFonts: false }, logLevel: 'off' }).toString());`;
const PAINT = `${INPUT} library(svg, { unlimited: true, limitInputPixels: false }).ensureAlpha().raw()
  .toBuffer().then((pixels) => require('node:fs').createWriteStream('', { fd: 1 }).end(pixels));`;

const BOUNDS = { timeout: LIMITS.artSeconds * 1000, killSignal: 'SIGKILL' } as const;

const argumentsFor = (script: string, library: string) => ['-e', script, loadPackage.resolve(library)];

/** With markers and style sheets turned into plain paths by resvg. */
export function simplified(svg: string): string | undefined {
  const options = { ...BOUNDS, input: svg, maxBuffer: LIMITS.dataBytes, encoding: 'utf8' } as const;
  const { status, stdout } = spawnSync(process.execPath, argumentsFor(SIMPLIFY, '@resvg/resvg-js'), options);
  return status === 0 ? stdout : undefined;
}

/** RGBA pixels from librsvg. */
export function painted(svg: string): Promise<Uint8Array | 'too slow' | 'failed'> {
  const options = { ...BOUNDS, maxBuffer: 4 * LIMITS.picturePixels, encoding: 'buffer' } as const;
  return new Promise((done) => {
    const child = execFile(process.execPath, argumentsFor(PAINT, 'sharp'), options, (error, pixels) =>
      done(error ? (error.killed ? 'too slow' : 'failed') : pixels),
    );
    child.stdin?.on('error', () => undefined).end(svg);
  });
}
