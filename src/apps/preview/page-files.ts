import { readFileSync } from 'node:fs';
import { nodeHost } from '../../hosts/node/index.ts';
import { digest } from './look.ts';

export interface Answer {
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly headers?: Readonly<Record<string, string>>;
}

interface PageFiles {
  /** By address. These are the only files that are ever served. */
  readonly files: ReadonlyMap<string, Answer>;
  readonly build: string;
}

const STYLE_SHEETS = ['base', 'gallery', 'problems', 'large-view'];

export function readPageFiles(): PageFiles {
  const asset = (name: string) => readFileSync(nodeHost.bundled(`assets/preview/${name}`), 'utf8');
  // scripts/compile.mjs puts it beside the program.
  const script = readFileSync(new URL('preview-page.js', import.meta.url), 'utf8');
  const files = new Map([
    ['/', { type: 'text/html; charset=utf-8', body: asset('index.html') }],
    [
      '/page.css',
      { type: 'text/css; charset=utf-8', body: STYLE_SHEETS.map((name) => asset(`${name}.css`)).join('\n') },
    ],
    ['/page.js', { type: 'text/javascript; charset=utf-8', body: script }],
    ['/icon.svg', { type: 'image/svg+xml', body: asset('icon.svg') }],
  ]);
  return { files, build: digest(JSON.stringify([...files])) };
}
