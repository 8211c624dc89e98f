import type { IncomingMessage } from 'node:http';

export const LOOPBACK = '127.0.0.1';

/** With any port, so that one can be forwarded from a container or another computer. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

export const SAFE_HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

/** Why a request gets no answer. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function refuseStrangers({ method, url, headers }: IncomingMessage): void {
  // A web site can point its own name at this computer, but cannot hide that name.
  if (!LOOPBACK_HOST.test(headers.host ?? '')) throw new Refusal(403, 'The preview answers only to localhost.');
  if (method !== 'GET') throw new Refusal(405, 'The preview only shows things.');
  // Another site may link to the page, and no more.
  if (/^(cross|same)-site$/.test(String(headers['sec-fetch-site'])) && url !== '/')
    throw new Refusal(403, 'The preview answers only to its own page.');
}
